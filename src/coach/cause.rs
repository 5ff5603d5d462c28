//! What a move did to let the other side's reply in.

use arbiter::{
    bot::exchange,
    engine::{Bitboard, Move, Position, Role, Square, attack_queries},
};

use super::{
    danger::{en_prise, is_undefended, passed, role_on, worth_on},
    played_line::PlayedLine,
    sentence::{Sentence, the},
    theme::Theme,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// The piece that moved was guarding this square.
    LeftGuard(Square),
    /// It came between a guard and its square.
    BlockedGuard { guard: Square, square: Square },
    /// It stood in front of the pawn on this square.
    LeftBlockade(Square),
    /// It stood between the other side's piece and this square.
    OpenedLine(Square),
    /// It took the last safe square from the piece on this one.
    TookRetreat(Square),
}

/// A move and what the other side then does.
pub struct Slip<'a> {
    pub before: &'a Position,
    pub played: Move,
    /// From after the move. It has a move.
    pub replies: &'a PlayedLine,
    /// The pieces and squares that suffer.
    pub victims: Bitboard,
}

impl Slip<'_> {
    fn after(&self) -> &Position {
        &self.replies.positions[0]
    }

    fn reply(&self) -> Move {
        self.replies.moves[0]
    }

    pub fn cause(&self) -> Option<Cause> {
        // A piece that is simply taken where it went needs no other cause.
        if self.reply().to() == self.played.to() || self.played.wing().is_some() {
            return None;
        }
        self.left_blockade()
            .or_else(|| self.lost_guard(self.reply().to()).filter(|_| self.was_reply_worse()))
            .or_else(|| self.opened_line())
            .or_else(|| self.loosened().into_iter().find_map(|it| self.lost_guard(it)))
    }

    /// The same for a piece that it leaves to be taken, whatever else was threatened.
    pub fn left_hanging(&self) -> Option<Cause> {
        let hanging = self.loosened() & en_prise(self.after(), self.before.turn());
        hanging.into_iter().find_map(|it| self.lost_guard(it))
    }

    /// Whether the reply would have cost something, had the piece stayed.
    fn was_reply_worse(&self) -> bool {
        let Some(waited) = passed(self.before) else { return false };
        let Some(reply) = waited.legal_moves().into_iter().find(|&it| it == self.reply()) else {
            return false;
        };
        let then = exchange(&waited, reply);
        then < exchange(self.after(), reply) && then <= 0
    }

    /// The victims that were safe enough before the move.
    fn loosened(&self) -> Bitboard {
        let side = self.before.turn();
        let own =
            attack_queries::side(self.before, side) & attack_queries::side(self.after(), side);
        let was_safe = own & !en_prise(self.before, side) & !Bitboard::from(self.before.king(side));
        let hangs = en_prise(self.after(), side);
        // No guard helps against a cheaper attacker.
        let is_loose = |&it: &Square| {
            let attackers = attack_queries::attackers(&self.replies.positions[1], it, !side);
            (hangs.contains(it) || is_undefended(self.after(), it, side))
                && attackers.into_iter().all(|by| {
                    worth_on(&self.replies.positions[1], by) >= worth_on(self.after(), it)
                })
        };
        (self.victims & was_safe).into_iter().filter(is_loose).collect()
    }

    fn lost_guard(&self, square: Square) -> Option<Cause> {
        let (side, from, to) = (self.before.turn(), self.played.from(), self.played.to());
        let [old, new] =
            [self.before, self.after()].map(|it| attack_queries::attackers(it, square, side));
        if old.contains(from) && !new.contains(to) && square != to {
            return Some(Cause::LeftGuard(square));
        }
        let is_blocked = |&guard: &Square| attack_queries::between(guard, square).contains(to);
        let guard = (old & !new & !Bitboard::from(from)).into_iter().find(is_blocked)?;
        Some(Cause::BlockedGuard { guard, square })
    }

    fn left_blockade(&self) -> Option<Cause> {
        let reply = self.reply();
        (reply.role() == Role::Pawn && reply.to() == self.played.from() && !reply.is_en_passant())
            .then_some(Cause::LeftBlockade(reply.from()))
    }

    fn opened_line(&self) -> Option<Cause> {
        let (reply, from) = (self.reply(), self.played.from());
        let then = &self.replies.positions[1];
        let own = attack_queries::side(self.after(), self.before.turn());
        if own.contains(reply.to())
            && attack_queries::between(reply.from(), reply.to()).contains(from)
        {
            return Some(Cause::OpenedLine(reply.to()));
        }
        let hit = attack_queries::attacks(then, reply.to())
            & own
            & (self.victims | then.king(then.turn()))
            & !Bitboard::from(self.played.to());
        let is_behind = |&it: &Square| attack_queries::between(reply.to(), it).contains(from);
        hit.into_iter().find(is_behind).map(Cause::OpenedLine)
    }

    /// For a piece that is then trapped.
    pub fn took_retreat(&self) -> Option<Cause> {
        let could_go = |&it: &Square| {
            it != self.played.to()
                && it != self.played.from()
                && attack_queries::attacks(self.before, it).contains(self.played.to())
        };
        let own = attack_queries::side(self.before, self.before.turn());
        (self.victims & own).into_iter().find(could_go).map(Cause::TookRetreat)
    }

    /// A whole sentence, which "Now ..." can follow.
    pub fn in_words(&self, cause: Cause) -> Sentence {
        let mover = match self.played.role() {
            Role::Pawn => format!("{}-pawn", char::from(b'a' + self.played.from().file())),
            role => role.to_string(),
        };
        // The other side's piece on a square is not what is guarded.
        let name = |square: Square| match attack_queries::side(self.after(), self.before.turn())
            .contains(square)
        {
            true => the(self.after(), square),
            false => square.to_string(),
        };
        let to = self.played.to();
        match cause {
            Cause::LeftGuard(square)
                if self.reply().role() == Role::Pawn
                    && self.reply().to() == square
                    && self.after().piece_at(square).is_none() =>
            {
                format!("The {mover} was holding back the pawn on {}", self.reply().from())
            }
            Cause::LeftGuard(square) => format!("The {mover} was guarding {}", name(square)),
            Cause::BlockedGuard { guard, square } => {
                let guard = role_on(self.before, guard).unwrap_or(Role::Queen);
                format!("On {to} the {mover} cuts the {guard} off from {}", name(square))
            }
            Cause::LeftBlockade(pawn) => format!("The {mover} was blocking the pawn on {pawn}"),
            Cause::OpenedLine(square) => format!("The {mover} was shielding {}", name(square)),
            Cause::TookRetreat(piece) => {
                format!("On {to} the {mover} takes a square from {}", name(piece))
            }
        }
        .into()
    }
}

impl Cause {
    pub fn theme(self) -> Option<Theme> {
        match self {
            Cause::LeftGuard(_) | Cause::BlockedGuard { .. } => Some(Theme::AbandonsGuard),
            Cause::LeftBlockade(_) => Some(Theme::Blockade),
            Cause::OpenedLine(_) | Cause::TookRetreat(_) => None,
        }
    }

    pub fn square(self) -> Square {
        match self {
            Cause::BlockedGuard { square, .. }
            | Cause::LeftGuard(square)
            | Cause::LeftBlockade(square)
            | Cause::OpenedLine(square)
            | Cause::TookRetreat(square) => square,
        }
    }
}
