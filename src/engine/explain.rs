//! Finding the reason for a move that is not allowed.
//!
//! This runs only after the generator has said no. It applies the rules in the order a teacher
//! would, and the test below holds it to the generator.

use super::{
    Bitboard, Board, Cause, Piece, Position, Refusal, Role, Square, Wing, attacks,
    castling::Castling,
    movement::{Mover, attacked_by, pawn_attacks, reach},
    position::Passed,
    refusal::PieceAt,
};

pub(super) const TOTAL: &str = "every move that is not allowed has a reason";

/// Why a move is not allowed on the exercise board.
pub(super) fn on_board(board: &Board, from: Square, to: Square) -> Option<Cause> {
    let Some(mover) = board.mover(from) else { return Some(Cause::NoPiece(from)) };
    wrong_way(mover, to, board.capturable(from)).or_else(|| obstacle(board, mover, to))
}

/// Why a move is not legal in a position.
pub(super) fn in_position(
    position: &Position,
    from: Square,
    to: Square,
    promotion: Option<Role>,
) -> Option<Cause> {
    let board = position.board();
    let Some(mover) = board.mover(from) else { return Some(Cause::NoPiece(from)) };
    if let Some(cause) = out_of_turn(position, mover) {
        return Some(cause);
    }
    let cause = if let Some(wing) = castling_attempt(position, from, to) {
        no_castling(position, wing)
    } else if let Some(victim) = en_passant_attempt(position, mover, to) {
        match position.passed {
            Passed::Safe(square) | Passed::Capturable(square) if square == to => {
                king_danger(position, mover, to, victim)
            }
            _ => Some(Cause::EnPassantExpired(victim)),
        }
    } else {
        on_board(&board, from, to).or_else(|| king_danger(position, mover, to, to))
    };
    cause.or_else(|| wrong_promotion(mover, to, promotion))
}

/// Why a piece that has no destination on the exercise board has none.
pub(super) fn no_move_on_board(board: &Board, from: Square) -> Cause {
    let Some(mover) = board.mover(from) else { return Cause::NoPiece(from) };
    let nearest = reach(Mover { unmoved: false, ..mover }, Bitboard::EMPTY, Bitboard::EMPTY)
        & (attacks::king(from) | attacks::knight(from));
    if nearest.is_empty() {
        return Cause::PawnAtTheEnd(from);
    }
    Cause::Surrounded { piece: (mover.role, from), by: pieces_at(board, nearest) }
}

/// Why a piece that has no legal move in a position has none.
pub(super) fn no_move_in_position(position: &Position, from: Square) -> Cause {
    let board = position.board();
    let Some(mover) = board.mover(from) else { return Cause::NoPiece(from) };
    if let Some(cause) = out_of_turn(position, mover) {
        return cause;
    }
    let unsafe_moves = board.destinations(from);
    if mover.role == Role::King && unsafe_moves.any() {
        let guards = unsafe_moves.into_iter().flat_map(|to| {
            position.placement.attackers(to, !position.turn, position.occupied() ^ from)
        });
        return Cause::NoSafeSquare { king: from, by: pieces_at(&board, guards.collect()) };
    }
    let danger = unsafe_moves.into_iter().find_map(|to| king_danger(position, mover, to, to));
    danger.unwrap_or_else(|| no_move_on_board(&board, from))
}

impl Position {
    /// Why the side to move cannot castle on a wing.
    pub(crate) fn why_no_castling(&self, wing: Wing) -> Option<Refusal> {
        no_castling(self, wing).map(Refusal::from)
    }
}

impl Board {
    /// The refusal for a move that names a promotion: the move's own, if it has one.
    pub(crate) fn refuse_promotion(&self, from: Square, to: Square) -> Refusal {
        let promotion = || piece_at(self, from).map(Cause::PromotionOnExerciseBoard);
        on_board(self, from, to).or_else(promotion).expect(TOTAL).into()
    }

    /// Checks that the piece on a square is the one that a statement names.
    pub(crate) fn check_named(&self, named: Piece, square: Square) -> Result<(), Refusal> {
        let found = self.piece_at(square).ok_or(Cause::NoPiece(square))?;
        if found == named || found.role() == named.role() && named.color().is_none() {
            Ok(())
        } else {
            Err(Cause::WrongPiece { named, found, square }.into())
        }
    }
}

fn pieces_at(board: &Board, squares: Bitboard) -> Vec<PieceAt> {
    squares.in_reading_order().filter_map(|square| piece_at(board, square)).collect()
}

fn piece_at(board: &Board, square: Square) -> Option<PieceAt> {
    Some((board.piece_at(square)?.role(), square))
}

fn nearest(squares: Bitboard, from: Square) -> Option<Square> {
    squares.into_iter().min_by_key(|&square| from.distance(square))
}

fn out_of_turn(position: &Position, mover: Mover) -> Option<Cause> {
    let owner = !position.turn;
    let theirs = position.placement.color(owner).contains(mover.from);
    theirs.then_some(Cause::NotYourTurn { piece: (mover.role, mover.from), owner })
}

/// Why the piece would not move that way even with a clear path.
fn wrong_way(mover: Mover, to: Square, capturable: Bitboard) -> Option<Cause> {
    let Mover { role, from, facing, .. } = mover;
    if reach(mover, Bitboard::EMPTY, capturable).contains(to) {
        return None;
    }
    let ranks_ahead = (to.rank() as i8 - from.rank() as i8) * facing.pick(1, -1);
    let files_aside = from.file().abs_diff(to.file());
    Some(match (role, ranks_ahead, files_aside) {
        (_, 0, 0) => Cause::NoMove((role, from)),
        (Role::Pawn, ..0, _) => Cause::PawnBackwards { from, to },
        (Role::Pawn, 0, _) => Cause::PawnSideways { from, to },
        (Role::Pawn, 1, 1) => Cause::PawnNothingToCapture { from, to },
        (Role::Pawn, 2, 0) => Cause::PawnDoubleStep(from),
        (Role::Pawn, _, 0) => Cause::PawnTooFar { from, to },
        _ => Cause::WrongShape { piece: (role, from), to },
    })
}

/// The first piece on the path, or one on the destination that cannot be captured.
fn obstacle(board: &Board, mover: Mover, to: Square) -> Option<Cause> {
    let from = mover.from;
    if let Some(square) = nearest(attacks::between(from, to) & board.placement.occupied(), from) {
        return piece_at(board, square).map(Cause::Blocked);
    }
    let occupant = piece_at(board, to)?;
    let colored = board.placement.colored();
    if !colored.contains(from) || !colored.contains(to) {
        Some(Cause::NoColor(occupant))
    } else if !board.capturable(from).contains(to) {
        Some(Cause::OwnPiece(occupant))
    } else if !attacked_by(mover.role, from, mover.facing, Bitboard::EMPTY).contains(to) {
        Some(Cause::PawnBlocked(occupant))
    } else {
        None
    }
}

/// How the move, which removes whatever stands on `victim`, would leave its king attacked.
fn king_danger(position: &Position, mover: Mover, to: Square, victim: Square) -> Option<Cause> {
    let board = position.board();
    let Mover { role, from, .. } = mover;
    let king = if role == Role::King { to } else { position.king(position.turn) };
    let attackers = |occupied| position.placement.attackers(king, !position.turn, occupied);
    let survivors = !Bitboard::of(victim);
    let danger = attackers(position.occupied() & survivors ^ from | to) & survivors;
    if danger.is_empty() {
        return None;
    }
    let by = pieces_at(&board, danger);
    if role == Role::King {
        return Some(match piece_at(&board, to) {
            Some(piece) => Cause::Protected { piece, by },
            None => Cause::IntoCheck { to, by },
        });
    }
    let Some(unveiled) = (danger & !position.checkers()).first() else {
        return Some(Cause::StillInCheck { king, by });
    };
    let by = piece_at(&board, unveiled)?;
    Some(if attackers(position.occupied() ^ from).contains(unveiled) {
        Cause::Pinned { piece: (role, from), king, by }
    } else {
        Cause::EnPassantExposes(by)
    })
}

/// The square of the pawn that this move tries to take en passant.
fn en_passant_attempt(position: &Position, mover: Mover, to: Square) -> Option<Square> {
    let us = position.turn;
    let victim = Square::at(to.file(), mover.from.rank());
    let attempted = mover.role == Role::Pawn
        && mover.from.rank() == us.rank(4)
        && (pawn_attacks(mover.from.into(), us) & !position.occupied()).contains(to)
        && position.pieces(!us, Role::Pawn).contains(victim);
    attempted.then_some(victim)
}

/// The wing on which this move tries to castle, whether or not the right is still there.
fn castling_attempt(position: &Position, from: Square, to: Square) -> Option<Wing> {
    let us = position.turn;
    if from != position.king(us) || from.rank() != us.rank(0) || to.rank() != from.rank() {
        return None;
    }
    let wing = Wing::towards(from, to);
    let with_right = position
        .castlings(us)
        .find(|castling| to == castling.rook || to == castling.king_to() && from.distance(to) > 1);
    let onto_rook = matches!(to.file(), 0 | 7) && position.pieces(us, Role::Rook).contains(to);
    let classical = from.file() == 4 && (from.distance(to) == 2 || onto_rook);
    let right_gone = classical && position.castling_rook(us, wing).is_none();
    with_right.map(Castling::wing).or(right_gone.then_some(wing))
}

fn no_castling(position: &Position, wing: Wing) -> Option<Cause> {
    let board = position.board();
    let color = position.turn;
    let king = position.king(color);
    let Some(rook) = position.castling_rook(color, wing) else {
        let home = Bitboard::rank(color.rank(0));
        let mut rooks = (position.pieces(color, Role::Rook) & home).into_iter();
        let no_rook = home.contains(king) && !rooks.any(|rook| Wing::towards(king, rook) == wing);
        return Some(if no_rook {
            Cause::CastlingNoRook { color, wing, king }
        } else {
            Cause::CastlingRightGone { color, wing, king }
        });
    };
    let castling = Castling { king, rook };
    if let Some(square) = nearest(castling.clearance() & position.occupied(), king) {
        return piece_at(&board, square).map(Cause::CastlingBlocked);
    }
    if position.is_check() {
        return Some(Cause::CastlingInCheck(pieces_at(&board, position.checkers())));
    }
    let attackers = |square| {
        position.placement.attackers(square, !color, position.occupied() ^ castling.pair())
    };
    let attacked = castling.king_path().into_iter().filter(|&square| attackers(square).any());
    let square = nearest(attacked.collect(), king)?;
    let by = pieces_at(&board, attackers(square));
    Some(if square == castling.king_to() {
        Cause::CastlingIntoCheck { square, by }
    } else {
        Cause::CastlingThroughCheck { square, by }
    })
}

fn wrong_promotion(mover: Mover, to: Square, promotion: Option<Role>) -> Option<Cause> {
    let due = mover.role == Role::Pawn && Bitboard::BACK_RANKS.contains(to);
    match (due, promotion) {
        (true, None) => Some(Cause::PromotionNeeded(mover.from)),
        (true, Some(choice @ (Role::Pawn | Role::King))) => {
            Some(Cause::PromotionChoice { pawn: mover.from, choice })
        }
        (false, Some(_)) => Some(Cause::PromotionNotDue((mover.role, mover.from))),
        (true, Some(_)) | (false, None) => None,
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::engine::{Color, Coords};

    fn assert_names_its_squares(cause: Cause) {
        let refusal = Refusal::from(cause);
        for coords in [Coords::Names, Coords::RowCol] {
            let message = refusal.message(coords);
            for square in refusal.squares() {
                assert!(message.contains(&coords.label(square)), "{message} omits {square}");
            }
        }
    }

    fn assert_reasons_match_generator(position: &Position) {
        for from in Square::all() {
            let is_pawn = position.pieces(position.turn, Role::Pawn).contains(from);
            let choices = if is_pawn { &Role::ALL[..] } else { &[Role::Queen] };
            for promotion in choices.iter().copied().map(Some).chain([None]) {
                for to in Square::all() {
                    let cause = in_position(position, from, to, promotion);
                    let legal = position.generated(from, to, promotion).is_some();
                    assert_eq!(cause.is_none(), legal, "{from}{to} {promotion:?} in {position:?}");
                    if let Some(cause) = cause
                        && position.occupied().contains(from)
                        && promotion.is_none()
                        && from.distance(to) <= 2
                    {
                        assert_names_its_squares(cause);
                    }
                }
            }
            if position.moves_from(from).is_empty() {
                assert_names_its_squares(no_move_in_position(position, from));
            }
        }
    }

    #[test]
    fn a_position_has_a_reason_exactly_when_the_generator_has_no_move() {
        let mut rng = Rng::with_seed(1);
        for game in 0..16 {
            let number = if game % 2 == 0 { 518 } else { rng.u16(..960) };
            let mut position = Position::chess960(number).unwrap();
            for ply in 0..160 {
                if ply % 8 == 0 || position.is_check() || position.en_passant().is_some() {
                    assert_reasons_match_generator(&position);
                }
                // Kings and rooks wait at first, so that castling stays in play.
                let moves = position.legal_moves();
                let patient = moves.iter().filter(|mv| !matches!(mv.role, Role::King | Role::Rook));
                let patient = rng.choice(patient.collect::<Vec<_>>());
                let any = rng.choice(moves.iter());
                let Some(&mv) = (if ply < 60 { patient.or(any) } else { any }) else { break };
                position = position.after(mv);
            }
        }
    }

    #[test]
    fn the_exercise_board_has_a_reason_exactly_when_a_square_is_no_destination() {
        let mut rng = Rng::with_seed(2);
        for _ in 0..100 {
            let mut board = Board::new();
            for _ in 0..rng.usize(1..60) {
                let color = rng.choice([None, Some(Color::White), Some(Color::Black)]).unwrap();
                let piece = Piece::with_color(rng.choice(Role::ALL).unwrap(), color);
                let square = Square::from_index(rng.u8(..64));
                board.put(piece, square);
                if rng.bool() {
                    board.moved |= square;
                }
            }
            for from in Square::all() {
                for to in Square::all() {
                    let allowed = board.destinations(from).contains(to);
                    assert_eq!(
                        on_board(&board, from, to).is_none(),
                        allowed,
                        "{from}{to} {board:?}"
                    );
                }
                if board.destinations(from).is_empty() {
                    assert_names_its_squares(no_move_on_board(&board, from));
                }
            }
        }
    }
}
