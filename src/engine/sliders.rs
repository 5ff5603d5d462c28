//! What bishops and rooks attack, in one multiplication and one look into a table.
//!
//! The multiplication gathers the squares that could block the piece into the top bits of a word,
//! which index its part of the table. Unlike PEXT, this is quick on every processor.

use super::{Bitboard, Square, attacks::line};

/// For bishops and then rooks, from a1 to h8: the first sparse random number under which two sets
/// of blockers share an index only if they share an answer. The build fails on any other.
#[rustfmt::skip]
const MULTIPLIERS: [u64; 128] = [
    0x0048084800444209, 0x0009311802004000, 0x0010008210430800, 0x2004041084100011,
    0x0001114002000232, 0x4103042340100804, 0x0004020104200018, 0x0020808048024082,
    0x8902202210822880, 0x0000500200c10208, 0x84082200810e0000, 0x0020080843010820,
    0x0800540c20800800, 0x0002111002100210, 0x8002086d04104008, 0x43022124240c0402,
    0x0150401421420400, 0x001000280e081048, 0x20a0401000828410, 0x0288001022404000,
    0x3004200202010000, 0x0110881202100201, 0x02a202010802020a, 0x0800208086191040,
    0x042004614b100400, 0x0809040050542808, 0x4004040002102400, 0x4040040022110010,
    0x4488840008802000, 0x0228020049088a02, 0x0282208104108802, 0x8211004002120482,
    0x2010901022088201, 0x1144220280481008, 0x1410140200100080, 0x0280020082180080,
    0x40022002000d0084, 0x0120140901202080, 0x4a04140040040100, 0x040a008712012400,
    0x00090820100a2434, 0x3040480208101000, 0x4005221402091000, 0x0004012011008800,
    0x0000420204108200, 0x0040100040401480, 0x0120010101000202, 0x0144180040481100,
    0x820052102420080c, 0x82a08204b0046820, 0x0040822404120400, 0x30000a0242020000,
    0x40000220d2440000, 0x0004c05102288000, 0x0014180848308202, 0x0004101441002184,
    0x0440110410040444, 0x0080002602502401, 0x8040000244040402, 0xd004402020411080,
    0x800842a009130400, 0x40005a2002124200, 0x180204e004010230, 0x2004200802471040,
    0x4180018020400050, 0x1080102000844004, 0x0900200100c84010, 0x2080048801100080,
    0x0600120004601018, 0x0100010084000248, 0x01004e8100020004, 0x8200042082104104,
    0x3400800080204000, 0x2021400060005000, 0x4400802008801000, 0x0002004200201009,
    0x8000800400800800, 0x101200080c108601, 0x00040042100f0884, 0x50050005000088c2,
    0x004001800020c086, 0x41010a0040220080, 0x100c410010200500, 0x2100890010002100,
    0x4400110004080100, 0x3a00818002000400, 0x004004000810c201, 0x0004020001568104,
    0x0064a18880084004, 0x2031008100204000, 0x8201200480100480, 0x0400220900100100,
    0x0001080100100500, 0x00402008011004c0, 0x1004690400300a08, 0x0300800080004100,
    0x5042400081800030, 0x0000200084804009, 0x0008150041002002, 0x0010848802801000,
    0xe000140081801800, 0x2a00400408012050, 0xa00a000442000108, 0x104a010082000044,
    0x4080002000404008, 0x9350022000494000, 0x0010002408002000, 0x0019400a01120020,
    0x000a0030200a0014, 0x1040020004008080, 0x4104480201140010, 0x2201027084020001,
    0x0080004000209080, 0x0042400020100440, 0x40a4408022001200, 0x0440090010002100,
    0x0440880080040180, 0x0004040082008080, 0x2042c11210080400, 0x00a4011483440200,
    0x0001001080006841, 0x040d00108020400f, 0x1c21201209820042, 0xc300082100041001,
    0x0022001004202806, 0x029500020400d801, 0x1008d28610080904, 0x41080c064189002a,
];

/// More than is filled: a power of two lets a mask stand in for the bounds check.
const SIZE: usize = 1 << 17;

#[derive(Clone, Copy)]
struct Key {
    blockers: u64,
    multiplier: u64,
    shift: u32,
    start: u32,
}

impl Key {
    #[inline(always)]
    const fn index(&self, occupied: u64) -> usize {
        let gathered = (occupied & self.blockers).wrapping_mul(self.multiplier);
        (self.start as usize + gathered.wrapping_shr(self.shift) as usize) % SIZE
    }
}

/// The square of a slot in `MULTIPLIERS`, and the two lines that its piece moves along.
const fn lines(slot: usize) -> (u64, [u64; 2]) {
    let from = slot as u8 % 64;
    let steps = if slot < 64 { [(1, 1), (1, -1)] } else { [(1, 0), (0, 1)] };
    (1 << from, [line(from, steps[0]), line(from, steps[1])])
}

static KEYS: [Key; 128] = {
    let mut keys = [Key { blockers: 0, multiplier: 0, shift: 0, start: 0 }; 128];
    let (mut slot, mut start) = (0, 0);
    while slot < keys.len() {
        let (from, [one, other]) = lines(slot);
        let blockers = without_ends(one | from) & one | without_ends(other | from) & other;
        let shift = 64 - blockers.count_ones();
        keys[slot] = Key { blockers, multiplier: MULTIPLIERS[slot], shift, start };
        start += 1 << blockers.count_ones();
        slot += 1;
    }
    keys
};

/// A piece at the end of a line hides nothing.
const fn without_ends(line: u64) -> u64 {
    line & (line - 1) & !(1 << line.ilog2())
}

#[allow(long_running_const_eval)]
static ATTACKS: [u64; SIZE] = {
    let mut attacks = [0; SIZE];
    let mut slot = 0;
    while slot < KEYS.len() {
        let (key, (from, [one, other])) = (&KEYS[slot], lines(slot));
        let mut occupied = key.blockers;
        loop {
            let reached = along(one, from, occupied) | along(other, from, occupied);
            let entry = &mut attacks[key.index(occupied)];
            assert!(*entry == 0 || *entry == reached, "a multiplier confuses two sets of blockers");
            *entry = reached;
            if occupied == 0 {
                break;
            }
            occupied = (occupied - 1) & key.blockers;
        }
        slot += 1;
    }
    attacks
};

/// The part of a line from the nearest blocker below `from` to the nearest above.
const fn along(line: u64, from: u64, occupied: u64) -> u64 {
    let below = occupied & line & (from - 1);
    let above = occupied & line ^ below;
    line & (above ^ above.wrapping_sub(1 << (below | 1).ilog2()))
}

#[inline(always)]
pub(crate) fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(ATTACKS[KEYS[from.index()].index(occupied.0)])
}

#[inline(always)]
pub(crate) fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(ATTACKS[KEYS[64 + from.index()].index(occupied.0)])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walk(from: Square, steps: [(i8, i8); 4], occupied: Bitboard) -> Bitboard {
        let ray = |(files, ranks)| {
            let next = move |at: &Square| {
                if occupied.contains(*at) { None } else { at.offset(files, ranks) }
            };
            std::iter::successors(from.offset(files, ranks), next)
        };
        steps.into_iter().flat_map(ray).collect()
    }

    #[test]
    fn the_table_agrees_with_walking_the_board() {
        let mut random = fastrand::Rng::with_seed(1);
        for from in Square::all() {
            for _ in 0..500 {
                let occupied = Bitboard(random.u64(..) & random.u64(..));
                let diagonally = walk(from, [(1, 1), (1, -1), (-1, 1), (-1, -1)], occupied);
                assert_eq!(bishop(from, occupied), diagonally);
                let straight = walk(from, [(1, 0), (-1, 0), (0, 1), (0, -1)], occupied);
                assert_eq!(rook(from, occupied), straight);
            }
        }
    }
}
