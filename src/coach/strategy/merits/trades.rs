//! A move that trades, or offers to.

use arbiter::{
    bot::{exchange, worth},
    engine::{Bitboard, Color, Position, Role, Square, attack_queries},
};

use super::Change;
use crate::coach::{
    danger::{best_profit, kept_safe_by, officers, role_on, worth_on},
    sentence::{file_of, sentence, the},
    strategy::{Point, facts::*, point, trades::Trade},
    theme::Theme,
};

impl Change<'_> {
    /// The position once the piece has been taken back, if the line does that.
    fn after_recapture(&self) -> Option<&Position> {
        self.later(1).filter(|it| it.to() == self.mv.to())?;
        Some(&self.line.positions[self.ply + 2])
    }

    fn worded(&self, verb: &str, trade: &Trade, gain: Option<Point>) -> Option<Point> {
        let deed = format!("{verb} {}", trade.what());
        let Some(gain) = gain else { return point(Theme::Trade, 36, deed, trade.other) };
        let text = sentence![format!("{deed}, and that helps {}: ", self.side), gain.text];
        Some(Point { text, ..gain })
    }

    pub(super) fn trade(&self) -> Option<Point> {
        let (own, other) = (self.mv.from(), self.mv.to());
        let is_even = worth_on(self.before, other) == worth(self.mv.role())
            && officers(self.before, !self.side).contains(other)
            && (exchange(self.before, self.mv) == 0 || self.after_recapture().is_some());
        if !is_even {
            return None;
        }
        if let Some(ward) = kept_safe_by(self.before, !self.side, other)
            && self.takes_later(ward.into())
        {
            let [guard, name] = [other, ward].map(|it| the(self.before, it));
            let text = format!("trades off {guard}, a defender of {name}");
            return point(Theme::CapturingDefender, 66, text, Bitboard::from(other) | ward);
        }
        let trade = Trade { position: self.before, side: self.side, own, other };
        let gain = [self.spoilt_pawns(), self.freed_pawn(), trade.gain()].into_iter().flatten();
        let is_of_a_kind = role_on(self.before, other) == Some(self.mv.role());
        let gain = gain.max_by_key(|it| it.weight).map(|it| match is_of_a_kind {
            true => Point { theme: Theme::Trade, ..it },
            false => it,
        });
        self.worded("trades", &trade, gain)
    }

    fn freed_pawn(&self) -> Option<Point> {
        let new = passed_pawns(self.after_recapture()?, self.side)
            & !passed_pawns(self.before, self.side);
        let pawn = new.into_iter().next()?;
        point(Theme::Trade, 50, format!("the pawn on {pawn} becomes a passed pawn"), pawn)
    }

    /// It attacks a piece of its own worth, and takes it next.
    pub(super) fn coming_trade(&self) -> Option<Point> {
        let take = self.line.capture(self.ply + 2).filter(|it| it.from() == self.mv.to())?;
        let fits = !self.is_capture()
            && officers(self.after, !self.side).contains(take.to())
            && worth_on(self.after, take.to()) == worth(self.mv.role())
            && self.line.profit(self.ply + 2) == 0;
        let trade =
            Trade { position: self.before, side: self.side, own: self.mv.from(), other: take.to() };
        let found = self.worded("prepares to trade", &trade, trade.gain()).filter(|_| fits)?;
        Some(Point { theme: Theme::Trade, weight: found.weight - 10, ..found })
    }

    /// What taking back does to the other side's pawns.
    fn spoilt_pawns(&self) -> Option<Point> {
        let (then, other) = (self.after_recapture()?, !self.side);
        let new = |find: fn(&Position, Color) -> Bitboard| {
            let (old, new) = (find(self.before, other), find(then, other));
            (new & !old).into_iter().next().filter(|_| new.len() > old.len())
        };
        let is_bared = shelter(then, other).len() < shelter(self.before, other).len()
            || !has_pawn_on_file(then, other, then.king(other))
                && has_pawn_on_file(self.before, other, then.king(other));
        let (weight, text) = match (new(doubled_pawns), new(isolated_pawns)) {
            _ if self.later(1)?.role() != Role::Pawn => return None,
            _ if is_bared && has_queen(then, self.side) => {
                (55, format!("taking back opens up {other}'s king"))
            }
            (Some(pawn), _) => (49, format!("{other} gets doubled pawns on the {}", file_of(pawn))),
            (_, Some(pawn)) => (46, format!("{other} gets an isolated pawn on {pawn}")),
            _ => return None,
        };
        point(Theme::Trade, weight, text, self.mv.to())
    }

    pub(super) fn offer(&self) -> Option<Point> {
        let to = self.mv.to();
        let is_like = |&it: &Square| {
            let is_mutual = attack_queries::attacks(self.after, to).contains(it);
            let is_taken = self.later(1).is_some_and(|mv| (mv.from(), mv.to()) == (it, to));
            worth_on(self.after, it) == worth(self.mv.role()) && (is_mutual || is_taken)
        };
        let takers = attack_queries::attackers(self.after, to, !self.side);
        let other = (takers & officers(self.after, !self.side)).into_iter().find(is_like)?;
        if self.is_capture() || best_profit(self.after, !self.side, to.into()) > 0 {
            return None;
        }
        // The piece is judged as it stood, before it came forward to be traded.
        let trade = Trade { position: self.before, side: self.side, own: self.mv.from(), other };
        let found = self.worded("offers to trade", &trade, trade.gain())?;
        Some(Point { theme: Theme::Trade, weight: found.weight + 3, ..found })
    }

    pub(super) fn pawn_trade(&self) -> Option<Point> {
        let (from, to, other) = (self.mv.from(), self.mv.to(), !self.side);
        let fits = self.mv.role() == Role::Pawn
            && self.before.captured_by(self.mv) == Some(Role::Pawn)
            && exchange(self.before, self.mv) == 0;
        if !fits {
            return None;
        }
        let then = self.after_recapture().unwrap_or(self.after);
        let weak = (weak_pawns(then, other) & !weak_pawns(self.before, other)).into_iter().next();
        let has_rook = !self.after.pieces(self.side, Role::Rook).is_empty();
        let deed = format!("trades off {}", the(self.before, to));
        let (theme, weight, text) = match weak {
            _ if shelter(self.before, other).contains(to) && has_queen(self.after, self.side) => {
                (Theme::KingAttack, 48, format!("{deed}, to open up the king"))
            }
            Some(pawn) => {
                (Theme::PawnBreak, 42, format!("{deed}, and leaves {other} a weak pawn on {pawn}"))
            }
            _ if en_prise_before(self.before, self.side, from) => {
                (Theme::Trade, 33, format!("{deed}, before the pawn on {from} is lost"))
            }
            _ if has_rook && !has_pawn_on_file(self.after, self.side, from) => {
                (Theme::OpenFile, 34, format!("{deed}, and opens the {} for a rook", file_of(from)))
            }
            _ if ring(to) <= 1 => (Theme::Centre, 30, format!("{deed}, in the centre")),
            _ => (Theme::Trade, 20, deed),
        };
        point(theme, weight, text, to)
    }
}

fn en_prise_before(position: &Position, side: Color, square: Square) -> bool {
    !position.is_check() && best_profit(position, !side, square.into()) > 0
}
