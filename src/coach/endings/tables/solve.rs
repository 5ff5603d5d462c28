//! One table, worked backwards from the mates and from the tables that captures and pawn moves lead to.
//!
//! Each placing of the other men has one word with a bit for each square of the defending king, so
//! that 64 positions are settled at a time.

use std::mem;

use super::{
    distances::{Bits, Distances},
    men::{Layout, Men},
    squares::{around, each, mirrored},
};

/// By the number of a placing: how many moves the attacker needs, after the one to be played now.
pub struct EndingTable {
    pub attacker_to_move: Vec<Bits>,
    pub defender_to_move: Vec<Bits>,
}

/// The distances in another table, for some men and whether the attacker is to move.
pub type Lookup<'a> = dyn FnMut(&Men, bool) -> Distances + 'a;

/// The quickest mate that starts with a capture or a pawn move.
pub fn best_conversion(men: &Men, lookup: &mut Lookup) -> Distances {
    let mut best = Distances::NEVER;
    men.conversions(true, |after, path| {
        let next = lookup(after, false);
        best = best.with(next.sooner_than(&best) & !path, &next);
    });
    best.only(men.legal_for_attacker())
}

/// Where the defender has a capture or a pawn move, and the slowest mate after one.
pub fn longest_conversion(men: &Men, lookup: &mut Lookup) -> (u64, Distances) {
    let (mut possible, mut longest) = (0, Distances::all(0));
    let mut add = |from: u64, next: Distances| {
        possible |= from;
        longest = longest.with(longest.sooner_than(&next) & from, &next);
    };
    men.conversions(false, |after, path| {
        add(after.legal_for_attacker() & !path, lookup(after, true));
    });
    let own = men.all().iter().filter(|it| it.is_attacker).fold(0, |all, it| all | 1 << it.square);
    for prey in each(own & !men.attacked() & !(1 << men.all()[0].square)) {
        let next = lookup(&men.without(prey), true).at(prey);
        add(around(1 << prey), next.map_or(Distances::NEVER, Distances::all));
    }
    (possible, longest)
}

/// Squares gathered for some of the placings.
struct Batch {
    numbers: Vec<u32>,
    squares: Vec<u64>,
}

impl Batch {
    fn new(size: usize) -> Batch {
        Batch { numbers: Vec::new(), squares: vec![0; size] }
    }

    #[inline(always)]
    fn add(&mut self, number: usize, squares: u64) {
        if squares != 0 {
            if self.squares[number] == 0 {
                self.numbers.push(number as u32);
            }
            self.squares[number] |= squares;
        }
    }

    /// In order, which is kinder to the cache.
    fn take(&mut self) -> Vec<(usize, u64)> {
        self.numbers.sort_unstable();
        let numbers = self.numbers.drain(..).map(|it| it as usize);
        numbers.map(|number| (number, mem::take(&mut self.squares[number]))).collect()
    }
}

/// For each distance, the placings in which a conversion is settled at that distance.
struct Agenda(Vec<Vec<u32>>);

impl Agenda {
    fn new() -> Agenda {
        Agenda(vec![Vec::new(); 256])
    }

    fn add(&mut self, number: usize, distances: Bits, squares: u64) {
        if let Some((moves, _)) = Distances(distances).least(squares) {
            self.0[usize::from(moves)].push(number as u32);
        }
    }

    /// Visits the open squares that are due, and puts the others down for later.
    fn settle(&mut self, now: u8, all: &[Bits], open: &[u64], mut visit: impl FnMut(usize, u64)) {
        for number in mem::take(&mut self.0[usize::from(now)]).into_iter().map(|it| it as usize) {
            let least = Distances(all[number]).least(open[number]);
            let due = least.filter(|it| it.0 == now).map_or(0, |it| it.1);
            visit(number, due);
            self.add(number, all[number], open[number] & !due);
        }
    }

    fn is_empty(&self) -> bool {
        self.0.iter().all(Vec::is_empty)
    }
}

struct Solver<'a> {
    layout: &'a Layout,
    /// Until a position is settled, this holds the distance of its conversions.
    table: EndingTable,
    /// With the attacker to move, the legal squares that are not yet won.
    not_won: Vec<u64>,
    /// With the defender to move, those that may yet be lost.
    not_lost: Vec<u64>,
    /// Those of them where a conversion holds out for longer.
    delayed: Vec<u64>,
    wins_due: Agenda,
    delays_due: Agenda,
    batch: Batch,
}

pub fn solve(layout: &Layout, lookup: &mut Lookup) -> EndingTable {
    let size = layout.size();
    let mut solver = Solver {
        layout,
        table: EndingTable {
            attacker_to_move: vec![[0; 8]; size],
            defender_to_move: vec![[0; 8]; size],
        },
        not_won: vec![0; size],
        not_lost: vec![0; size],
        delayed: vec![0; size],
        wins_due: Agenda::new(),
        delays_due: Agenda::new(),
        batch: Batch::new(size),
    };
    let mut lost = solver.start(lookup);
    for moves in 0..u8::MAX - 1 {
        if lost.is_empty() && solver.wins_due.is_empty() && solver.delays_due.is_empty() {
            break;
        }
        let won = solver.wins(&lost, moves);
        lost = solver.losses(&won, moves);
    }
    for (bits, &drawn) in solver.table.defender_to_move.iter_mut().zip(&solver.not_lost) {
        if Distances(*bits).mated() & drawn != 0 {
            set(bits, drawn, &Distances::NEVER);
        }
    }
    solver.table
}

#[inline(always)]
fn set(bits: &mut Bits, squares: u64, distances: &Distances) {
    if squares != 0 {
        *bits = Distances(*bits).with(squares, distances).0;
    }
}

impl Solver<'_> {
    /// Looks up the conversions, and gives the checkmates.
    fn start(&mut self, lookup: &mut Lookup) -> Vec<(usize, u64)> {
        let layout = self.layout;
        let placings = || (0..layout.size()).filter_map(|it| Some((it, layout.placing(it)?)));
        for (number, men) in placings() {
            self.not_won[number] = men.legal_for_attacker();
        }
        let mut mates = Vec::new();
        for (number, men) in placings() {
            let best = best_conversion(&men, lookup);
            set(&mut self.table.attacker_to_move[number], best.mated(), &best);
            self.wins_due.add(number, best.0, !0);

            let (legal, (converts, longest)) =
                (men.legal_for_defender(), longest_conversion(&men, lookup));
            let stuck = self.trapped(number, legal & !converts);
            let delayed = legal & converts & longest.mated();
            self.not_lost[number] = legal & !converts & !stuck | delayed;
            self.delayed[number] = delayed;
            set(&mut self.table.defender_to_move[number], delayed, &longest);
            self.delays_due.add(number, longest.0, delayed);

            let mated = stuck & men.attacked();
            if mated != 0 {
                set(&mut self.table.defender_to_move[number], mated, &Distances::all(0));
                mates.push((number, mated));
            }
        }
        mates
    }

    /// Those of the squares on which every quiet move of the defender is known to lose.
    #[inline(always)]
    fn trapped(&self, number: usize, squares: u64) -> u64 {
        let mut left = squares & !around(self.not_won[number]);
        if left != 0 {
            self.layout.steps(number, false, |next, _, path| left &= !self.not_won[next] | path);
        }
        left
    }

    /// The positions that are won by a move to one that is lost in so many moves.
    fn wins(&mut self, lost: &[(usize, u64)], moves: u8) -> Vec<(usize, u64)> {
        let Solver { batch, not_won, table, .. } = self;
        for &(number, squares) in lost {
            self.layout.steps(number, true, |before, mirror, path| {
                batch.add(before, mirrored(squares & !path, mirror) & not_won[before]);
            });
        }
        self.wins_due.settle(moves, &table.attacker_to_move, not_won, |it, due| batch.add(it, due));
        let (won, distance) = (batch.take(), Distances::all(moves));
        for &(number, squares) in &won {
            not_won[number] &= !squares;
            set(&mut table.attacker_to_move[number], squares, &distance);
        }
        won
    }

    /// The positions that have lost their last defence to these wins.
    fn losses(&mut self, won: &[(usize, u64)], moves: u8) -> Vec<(usize, u64)> {
        let Solver { batch, not_lost, delayed, table, .. } = self;
        self.delays_due
            .settle(moves, &table.defender_to_move, delayed, |it, due| batch.add(it, due));
        for &number in &batch.numbers {
            delayed[number as usize] &= !batch.squares[number as usize];
        }
        for &(number, squares) in won {
            batch.add(number, around(squares) & not_lost[number]);
            self.layout.steps(number, false, |before, _, _| {
                batch.add(before, squares & not_lost[before]);
            });
        }
        let (mut lost, distance) = (batch.take(), Distances::all(moves + 1));
        lost.retain_mut(|(number, squares)| {
            *squares = self.trapped(*number, *squares & !self.delayed[*number]);
            self.not_lost[*number] &= !*squares;
            set(&mut self.table.defender_to_move[*number], *squares, &distance);
            *squares != 0
        });
        lost
    }
}
