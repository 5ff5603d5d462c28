//! Sets of squares as bare bits, numbered from a1, which the solver shifts and mirrors whole.

use std::iter;

use arbiter::engine::Role;

const NOT_A_FILE: u64 = 0xfefe_fefe_fefe_fefe;
const NOT_H_FILE: u64 = NOT_A_FILE >> 1;
/// What a square's number is XORed with to mirror it.
pub const MIRROR_FILES: u8 = 7;
pub const MIRROR_RANKS: u8 = 56;

struct Lines {
    straight: [u64; 64],
    diagonal: [u64; 64],
    /// The squares beyond the second, seen from the first.
    behind: [[u64; 64]; 64],
    between: [[u64; 64]; 64],
}

static LINES: Lines = lines();

const fn ray(from: usize, files: i32, ranks: i32) -> u64 {
    match (from as i32 % 8 + files, from as i32 / 8 + ranks) {
        (file @ 0..8, rank @ 0..8) => {
            1 << (rank * 8 + file) | ray((rank * 8 + file) as usize, files, ranks)
        }
        _ => 0,
    }
}

const fn lines() -> Lines {
    let none = [0; 64];
    let mut all = Lines { straight: none, diagonal: none, behind: [none; 64], between: [none; 64] };
    let mut count = 0;
    while count < 64 * 9 {
        let (from, files, ranks) = (count / 9, count as i32 % 3 - 1, count as i32 / 3 % 3 - 1);
        let whole = if files == 0 && ranks == 0 { 0 } else { ray(from, files, ranks) };
        match files * ranks {
            0 => all.straight[from] |= whole,
            _ => all.diagonal[from] |= whole,
        }
        let mut left = whole;
        while left != 0 {
            let to = left.trailing_zeros() as usize;
            all.behind[from][to] = ray(to, files, ranks);
            all.between[from][to] = whole ^ all.behind[from][to] ^ 1 << to;
            left &= left - 1;
        }
        count += 1;
    }
    all
}

#[inline(always)]
pub fn each(mut set: u64) -> impl Iterator<Item = u8> {
    iter::from_fn(move || {
        let first = (set != 0).then_some(set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        first
    })
}

#[inline(always)]
fn sideways(set: u64) -> u64 {
    (set & NOT_H_FILE) << 1 | (set & NOT_A_FILE) >> 1
}

/// The squares a king's step from any of these.
#[inline(always)]
pub fn around(set: u64) -> u64 {
    let row = sideways(set) | set;
    sideways(set) | row << 8 | row >> 8
}

#[inline(always)]
pub fn between(one: u8, other: u8) -> u64 {
    LINES.between[usize::from(one % 64)][usize::from(other % 64)]
}

#[inline(always)]
pub fn attacks(role: Role, moves_up: bool, from: u8, occupied: u64) -> u64 {
    let (at, own) = (usize::from(from % 64), 1 << (from % 64));
    let mut reach = match role {
        Role::King => return around(own),
        Role::Pawn => return sideways(if moves_up { own << 8 } else { own >> 8 }),
        Role::Knight => {
            return around(around(own)) & !(LINES.straight[at] | LINES.diagonal[at] | own);
        }
        Role::Bishop => LINES.diagonal[at],
        Role::Rook => LINES.straight[at],
        Role::Queen => LINES.straight[at] | LINES.diagonal[at],
    };
    for blocker in each(reach & occupied) {
        reach &= !LINES.behind[at][usize::from(blocker % 64)];
    }
    reach
}

#[inline(always)]
pub fn mirrored(set: u64, mirror: u8) -> u64 {
    let set = if mirror & MIRROR_FILES == 0 { set } else { set.reverse_bits().swap_bytes() };
    if mirror & MIRROR_RANKS == 0 { set } else { set.swap_bytes() }
}
