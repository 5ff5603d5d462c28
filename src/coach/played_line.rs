//! A line played out on the board, and the material that it wins.

use std::fmt;

use arbiter::{
    bot::lead,
    engine::{Bitboard, Color, Move, Position, Role, Square},
};

use super::{
    danger::{best_profit, material_won},
    sentence::{listed, some},
};

/// Material that changes hands later than this half-move is no part of the point.
const HORIZON: usize = 10;
/// How many half-moves a gain has to last before it is believed.
const LASTING: usize = 5;

/// The side that starts is the attacker, and plays the even half-moves.
#[derive(Debug, Clone)]
pub struct PlayedLine {
    pub moves: Vec<Move>,
    /// The position before each move, and the last.
    pub positions: Vec<Position>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gain {
    /// In pawns, and net.
    pub pawns: i32,
    /// The half-moves that it takes.
    pub plies: usize,
}

impl PlayedLine {
    /// As much of the line as is legal.
    pub fn new(start: &Position, line: &[Move]) -> PlayedLine {
        let mut positions = vec![*start];
        for &mv in line {
            let Ok(next) = positions[positions.len() - 1].play(mv) else { break };
            positions.push(next);
        }
        PlayedLine { moves: line[..positions.len() - 1].to_vec(), positions }
    }

    pub fn attacker(&self) -> Color {
        self.positions[0].turn()
    }

    pub fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The first so many half-moves.
    pub fn cut(&self, plies: usize) -> PlayedLine {
        let plies = plies.min(self.moves.len());
        PlayedLine {
            moves: self.moves[..plies].to_vec(),
            positions: self.positions[..=plies].to_vec(),
        }
    }

    /// In how many moves the attacker mates.
    pub fn mate(&self) -> Option<usize> {
        let plies = self.moves.len();
        (plies % 2 == 1 && self.end().is_checkmate()).then_some(plies.div_ceil(2))
    }

    /// The move at `ply`, if it captures.
    pub fn capture(&self, ply: usize) -> Option<Move> {
        self.moves.get(ply).copied().filter(|&mv| self.positions[ply].captured_by(mv).is_some())
    }

    pub fn is_check(&self, ply: usize) -> bool {
        self.positions.get(ply + 1).is_some_and(Position::is_check)
    }

    /// Whether each of the attacker's moves from `ply` on takes, promotes or checks.
    pub fn is_forcing(&self, ply: usize) -> bool {
        (ply..self.moves.len()).step_by(2).all(|it| self.material_won(it) > 0 || self.is_check(it))
    }

    pub fn material_won(&self, ply: usize) -> i32 {
        self.moves.get(ply).map_or(0, |&mv| material_won(&self.positions[ply], mv))
    }

    /// What the move at `ply` takes, and the exchange that follows, less what it only takes back.
    pub fn profit(&self, ply: usize) -> i32 {
        let square = |ply: usize| self.moves.get(ply).map(|it| it.to());
        let on_its_square = |other: usize| {
            let is_there = square(other) == square(ply);
            if is_there { self.material_won(other) } else { 0 }
        };
        let last = (ply + 1..).find(|&it| on_its_square(it) == 0).unwrap_or(ply);
        let sign = |it: usize| if it % 2 == ply % 2 { 1 } else { -1 };
        let owed = ply.checked_sub(1).map_or(0, on_its_square);
        (ply..last).map(|it| sign(it) * self.material_won(it)).sum::<i32>() - owed
    }

    /// Whether the attacker takes or promotes.
    pub fn takes_something(&self) -> bool {
        (0..self.moves.len()).step_by(2).any(|it| self.material_won(it) > 0)
    }

    /// The attacker's first move if it gains, or else the capture that gains most, with the square on which that piece stood at first.
    pub fn prize(&self) -> Option<(usize, Square)> {
        let captures = (0..self.moves.len()).step_by(2).filter(|&it| self.capture(it).is_some());
        let ply =
            captures.rev().max_by_key(|&it| (it == 0 && self.profit(0) > 0, self.profit(it)))?;
        let earlier = (1..ply).step_by(2).rev().map(|it| self.moves[it]);
        let back = |square, mv: Move| if mv.to() == square { mv.from() } else { square };
        Some((ply, earlier.fold(self.moves[ply].to(), back)))
    }

    /// Whether the fighting pauses after so many half-moves.
    fn is_calm(&self, plies: usize) -> bool {
        let position = &self.positions[plies];
        match plies < self.moves.len() {
            _ if position.is_check() => false,
            // A late check that wins nothing does not hold up the count.
            true if self.is_check(plies) => {
                plies >= 4 && self.material_won(plies) + self.material_won(plies + 2) == 0
            }
            true => self.material_won(plies) == 0,
            false => best_profit(position, position.turn(), !Bitboard::EMPTY) == 0,
        }
    }

    /// The position at the first pause after so many half-moves, or else the last.
    pub fn calm_after(&self, plies: usize) -> &Position {
        let pause = (plies..self.moves.len()).find(|&it| self.is_calm(it));
        &self.positions[pause.unwrap_or(self.moves.len())]
    }

    /// What the attacker has more than in `base` at each pause, and at the end. A line that breaks
    /// off in an exchange has that finished.
    fn balances(&self, base: &Position) -> Vec<Gain> {
        let (side, length) = (self.attacker(), self.moves.len());
        let at =
            |plies| Gain { pawns: lead(&self.positions[plies], side) - lead(base, side), plies };
        let mut gains = Vec::from_iter((0..length).filter(|&it| self.is_calm(it)).map(at));
        let pending = best_profit(self.end(), self.end().turn(), !Bitboard::EMPTY) / 100;
        let pending = if self.end().turn() == side { pending } else { -pending };
        gains.push(Gain { pawns: at(length).pawns + pending, plies: length });
        gains
    }

    /// What the attacker wins for good, counted from `base`. It is negative for a loss.
    pub fn net(&self, base: &Position) -> i32 {
        let gains = self.balances(base);
        let at = horizon(&gains);
        let lasting = gains[at..].iter().take_while(|it| it.plies <= gains[at].plies + LASTING);
        let (least, most) = lasting.fold((i32::MAX, i32::MIN), |(least, most), it| {
            (least.min(it.pawns), most.max(it.pawns))
        });
        0.clamp(least, most)
    }

    /// The same if it is a gain, as soon as nearly all of it is in hand.
    pub fn gain(&self, base: &Position) -> Option<Gain> {
        let net = Some(self.net(base)).filter(|&net| net > 0)?;
        let enough = net - (net + 1) / 3;
        let gains = self.balances(base);
        let near = &gains[..=horizon(&gains)];
        let first = near.iter().rposition(|it| it.pawns < enough).map_or(0, |at| at + 1);
        let gain = near.get(first).filter(|it| it.plies > 0)?;
        Some(Gain { pawns: gain.pawns.min(net), plies: gain.plies })
    }
}

/// The last pause that counts. A fight that is still on at the horizon is followed to its end.
fn horizon(gains: &[Gain]) -> usize {
    let last = gains.iter().rposition(|it| it.plies <= HORIZON).unwrap_or(0);
    let is_fighting = gains[last].plies + LASTING <= HORIZON;
    last + usize::from(
        is_fighting && gains.get(last + 1).is_some_and(|it| it.plies <= HORIZON + LASTING),
    )
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Winnings {
    Queening,
    /// "a rook for a piece"
    Named(String),
    /// It is too long to list, or depends on the defence.
    Unnamed,
}

impl fmt::Display for Winnings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Winnings::Queening => f.write_str("makes a queen"),
            Winnings::Named(pieces) => write!(f, "wins {pieces}"),
            Winnings::Unnamed => f.write_str("wins material"),
        }
    }
}

/// What a side has in `end` and had not in `base`, if that comes to `pawns`.
pub fn winnings(base: &Position, end: &Position, side: Color, pawns: i32) -> Winnings {
    let count = |position: &Position, side, roles: &[Role]| {
        roles.iter().map(|&role| position.pieces(side, role).len() as i32).sum::<i32>()
    };
    if count(end, side, &[Role::Queen]) > count(base, side, &[Role::Queen]) && pawns >= 5 {
        return Winnings::Queening;
    }
    let kinds: [(&str, &[Role]); 4] = [
        ("queen", &[Role::Queen]),
        ("rook", &[Role::Rook]),
        ("piece", &[Role::Knight, Role::Bishop]),
        ("pawn", &[Role::Pawn]),
    ];
    let (mut won, mut given) = (Vec::new(), Vec::new());
    for (noun, roles) in kinds {
        let ahead = |position| count(position, side, roles) - count(position, !side, roles);
        let change = ahead(end) - ahead(base);
        let words = match (roles, change.unsigned_abs()) {
            (_, 0) => continue,
            ([Role::Queen], 1) => "the queen".to_owned(),
            (_, count) => some(count as usize, noun),
        };
        if change > 0 { won.push(words) } else { given.push(words) }
    }
    match (won.len(), given.len()) {
        _ if lead(end, side) - lead(base, side) != pawns => Winnings::Unnamed,
        (1 | 2, 0) => Winnings::Named(listed(won)),
        (1, 1 | 2) | (2, 1) => Winnings::Named(format!("{} for {}", listed(won), listed(given))),
        _ => Winnings::Unnamed,
    }
}
