//! King and pawn against king, worked out to the end when it is first asked about.

use std::sync::LazyLock;

use arbiter::{
    bot::{Line, Score},
    engine::{Color, Move, Position, Role, Square, attack_queries},
};

/// The score of a win that is a move from a safe promotion. Each half-move more costs a little.
const WON: i32 = 1200;
const LONGEST_LINE: usize = 24;
const DRAWN: u8 = u8::MAX;

/// Squares are numbered from a1, with the pawn moving up the board.
#[derive(Clone, Copy)]
struct State {
    pawn: u8,
    king: u8,
    defender: u8,
    pawn_side_moves: bool,
}

/// The half-moves to a promotion that wins.
static TABLE: LazyLock<Vec<u8>> = LazyLock::new(solve);

fn distance(one: u8, other: u8) -> u8 {
    (one % 8).abs_diff(other % 8).max((one / 8).abs_diff(other / 8))
}

fn steps(from: u8) -> impl Iterator<Item = u8> {
    let near =
        [-9, -8, -7, -1, 1, 7, 8, 9].into_iter().filter_map(move |it| from.checked_add_signed(it));
    near.filter(move |&to| to < 64 && distance(from, to) == 1)
}

impl State {
    fn index(self) -> usize {
        let squares = [self.pawn, self.king, self.defender].map(usize::from);
        ((squares[0] * 64 + squares[1]) * 64 + squares[2]) * 2 + usize::from(self.pawn_side_moves)
    }

    fn pawn_attacks(self, square: u8) -> bool {
        square / 8 == self.pawn / 8 + 1 && (square % 8).abs_diff(self.pawn % 8) == 1
    }

    /// A rook serves where a queen would stalemate, so a promotion wins unless the piece is taken.
    fn promotes(self) -> bool {
        let to = self.pawn + 8;
        to >= 56
            && ![self.king, self.defender].contains(&to)
            && (distance(self.defender, to) > 1 || distance(self.king, to) == 1)
    }

    fn value(self, table: &[u8]) -> u8 {
        let next = State { pawn_side_moves: !self.pawn_side_moves, ..self };
        let at = |state: State| table[state.index()].saturating_add(1);
        if !self.pawn_side_moves {
            let moves = steps(self.defender)
                .filter(|&to| distance(to, self.king) > 1 && !self.pawn_attacks(to));
            let after =
                |to| if to == self.pawn { DRAWN } else { at(State { defender: to, ..next }) };
            return moves.map(after).max().unwrap_or(DRAWN);
        }
        if self.promotes() {
            return 1;
        }
        let is_free = |&to: &u8| to < 56 && to != self.king && to != self.defender;
        let pushes =
            [8, 16].into_iter().take(if self.pawn < 16 { 2 } else { 1 }).map(|it| self.pawn + it);
        let pushes = pushes.take_while(is_free).map(|pawn| at(State { pawn, ..next }));
        let walks =
            steps(self.king).filter(|&to| to != self.pawn && distance(to, self.defender) > 1);
        walks.map(|king| at(State { king, ..next })).chain(pushes).min().unwrap_or(DRAWN)
    }
}

/// A pawn never goes back, so each of its squares is settled before the one behind it. The board is
/// mirrored to keep it on the left half.
fn solve() -> Vec<u8> {
    let mut table = vec![DRAWN; 56 * 64 * 64 * 2];
    for pawn in (8..56).rev().filter(|pawn| pawn % 8 < 4) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for index in 0..64 * 64 * 2_u16 {
                let (king, defender) = ((index / 128) as u8, (index / 2 % 64) as u8);
                let state = State { pawn, king, defender, pawn_side_moves: index % 2 == 1 };
                if distance(king, defender) > 1 && ![king, defender].contains(&pawn) {
                    let value = state.value(&table);
                    has_changed |= std::mem::replace(&mut table[state.index()], value) != value;
                }
            }
        }
    }
    table
}

/// The side with the pawn, and its square, if this is that ending.
pub fn lone_pawn(position: &Position) -> Option<(Color, Square)> {
    let men: usize =
        Color::ALL.into_iter().map(|it| attack_queries::side(position, it).len()).sum();
    let pawn = |side| Some((side, position.pieces(side, Role::Pawn).into_iter().next()?));
    Color::ALL.into_iter().find_map(pawn).filter(|_| men == 3)
}

fn plies_to_win(position: &Position, side: Color, pawn: Square) -> u8 {
    let number = |square: Square| {
        let rank = if side == Color::White { square.rank() } else { 7 - square.rank() };
        rank * 8 + if pawn.file() < 4 { square.file() } else { 7 - square.file() }
    };
    let [pawn, king, defender] = [pawn, position.king(side), position.king(!side)].map(number);
    TABLE[State { pawn, king, defender, pawn_side_moves: position.turn() == side }.index()]
}

/// The same after a move, which may promote or take the pawn.
fn plies_after(position: &Position, mv: Move) -> u8 {
    let Ok(after) = position.play(mv) else { return DRAWN };
    let is_safe = after.legal_moves().iter().all(|it| it.to() != mv.to()) && !after.is_stalemate();
    match (lone_pawn(&after), mv.promotion()) {
        (Some((side, pawn)), _) => plies_to_win(&after, side, pawn).saturating_add(1),
        (None, Some(Role::Queen)) if is_safe => 0,
        (None, Some(Role::Rook)) if is_safe => 1,
        _ => DRAWN,
    }
}

/// Perfect play, if this is that ending. Among equal moves, the kings keep to the pawn's path.
pub fn line(start: &Position) -> Option<Line> {
    let (side, pawn) = lone_pawn(start)?;
    let value = match plies_to_win(start, side, pawn) {
        DRAWN => 0,
        plies => WON - 5 * i32::from(plies),
    };
    let (mut position, mut moves) = (*start, Vec::new());
    while let Some((_, pawn)) = lone_pawn(&position).filter(|_| moves.len() < LONGEST_LINE) {
        let rank = |mv: &Move| {
            let plies = i32::from(plies_after(&position, *mv));
            let other = position.king(!position.turn());
            let faces =
                mv.to().file() == other.file() && mv.to().rank().abs_diff(other.rank()) == 2;
            let tidiness = (
                position.captured_by(*mv).is_none(),
                !faces,
                mv.to().file().abs_diff(pawn.file()),
                mv.to().rank().abs_diff(other.rank()),
            );
            (if position.turn() == side { plies } else { -plies }, tidiness)
        };
        let Some(mv) = position.legal_moves().into_iter().min_by_key(rank) else { break };
        position = position.play(mv).ok()?;
        moves.push(mv);
    }
    Some(Line {
        score: Score::Centipawns(if start.turn() == side { value } else { -value }),
        moves,
    })
}
