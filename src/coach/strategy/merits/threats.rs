//! What a move attacks or defends.

use arbiter::{
    bot::{exchange, worth},
    engine::{Bitboard, Role, Square, attack_queries},
};

use super::Change;
use crate::coach::{
    danger::{
        self, best_profit, en_prise, is_trapped, is_undefended, kept_safe_by, mate_in_one,
        officers, role_on, worth_on,
    },
    sentence::{listed, takes, the},
    strategy::{Point, facts::*, point},
    theme::Theme,
};

impl Change<'_> {
    /// Whether the piece that moved would gladly take the one on a square.
    fn is_target(&self, square: Square) -> bool {
        worth_on(self.after, square) > worth(self.mv.role())
            || is_undefended(self.after, square, !self.side)
    }

    /// A piece is called trapped only if it then falls.
    pub(super) fn trap(&self) -> Option<Point> {
        let attacked =
            attack_queries::attacks(self.after, self.mv.to()) & officers(self.after, !self.side);
        let piece = attacked
            .into_iter()
            .find(|&it| is_trapped(self.after, it) && self.takes_later(it.into()))?;
        point(Theme::TrappedPiece, 130, format!("traps {}", the(self.after, piece)), piece)
            .filter(|_| self.stays())
    }

    pub(super) fn fork(&self) -> Option<Point> {
        let king = self.after.king(!self.side);
        let attacked = attack_queries::attacks(self.after, self.mv.to())
            & (officers(self.after, !self.side) | king);
        let targets: Bitboard =
            attacked.into_iter().filter(|&it| it == king || self.is_target(it)).collect();
        let text = format!("forks {}", listed(targets.into_iter().map(|it| the(self.after, it))));
        let is_safe = best_profit(self.after, !self.side, self.mv.to().into()) == 0;
        point(Theme::Fork, 80, text, targets)
            .filter(|_| targets.len() > 1 && is_safe && self.stays())
    }

    pub(super) fn skewer(&self) -> Option<Point> {
        let skewer = danger::lineups(self.after, !self.side).find(|it| {
            let [front, behind] = [it.front, it.behind].map(|it| worth_on(self.after, it));
            it.by == self.mv.to() && front >= behind && behind > worth(self.mv.role())
        })?;
        let [front, behind] = [skewer.front, skewer.behind].map(|it| the(self.after, it));
        let squares = Bitboard::from(skewer.front) | skewer.behind;
        point(Theme::Skewer, 78, format!("skewers {front} and {behind}"), squares)
            .filter(|_| self.stays())
    }

    pub(super) fn discovery(&self) -> Option<Point> {
        let (from, to) = (self.mv.from(), self.mv.to());
        let hanging = en_prise(self.after, !self.side) & officers(self.after, !self.side);
        let uncovered = |by: Square| {
            let target = attack_queries::behind(self.before, by, from)?;
            let is_hit = attack_queries::attacks(self.after, by).contains(target);
            (is_hit && hanging.contains(target)).then_some((by, target))
        };
        let sliders = attack_queries::attackers(self.before, from, self.side).into_iter();
        let (by, target) = sliders.filter(|_| self.mv.wing().is_none()).find_map(uncovered)?;
        let attacked = attack_queries::attacks(self.after, to) & hanging & !Bitboard::from(target);
        let deed = format!("uncovers {} against {}", the(self.after, by), the(self.after, target));
        let (weight, text) = match attacked.into_iter().next() {
            Some(other) => (84, format!("attacks {} and {deed}", the(self.after, other))),
            None => (46, deed),
        };
        // An attack that the recapture meets is no threat.
        let lasts = self.stays() || self.takes_later(attacked | target);
        let can_trade = attack_queries::attacks(self.after, target).contains(by)
            && worth_on(self.after, target) <= worth_on(self.after, by);
        point(Theme::DiscoveredAttack, weight, text, attacked | target | by)
            .filter(|_| lasts && !can_trade)
    }

    pub(super) fn capture(&self) -> Option<Point> {
        let (gain, to) = (exchange(self.before, self.mv), self.mv.to());
        let prize = worth(role_on(self.before, to)?);
        let is_outnumbered = gain < prize && prize <= worth(self.mv.role());
        let how = if is_outnumbered { ", where it has too few defenders" } else { "" };
        let text = takes(format!("{}{how}", the(self.before, to)));
        point(Theme::Material, 50 + gain.min(300) / 10, text, to).filter(|_| gain > 0)
    }

    pub(super) fn mate_threat(&self) -> Option<Point> {
        let mate = mate_in_one(self.after, self.side).filter(|_| self.stays())?;
        point(Theme::MateThreat, 70, format!("threatens mate on {}", mate.to()), mate.to())
    }

    pub(super) fn threat(&self) -> Option<Point> {
        let old = en_prise(self.before, !self.side);
        // A check forbids most captures, so an attack from before it would pass for a new one.
        let was_held_up = |&it: &Square| {
            self.before.is_check()
                && !attack_queries::attackers(self.before, it, self.side).is_empty()
        };
        // A piece that can take its attacker for no loss is only offered a trade.
        let can_trade = |&it: &Square| {
            let attackers = attack_queries::attackers(self.after, it, self.side);
            let reached = attack_queries::attacks(self.after, it) & attackers;
            reached.into_iter().any(|by| worth_on(self.after, it) <= worth_on(self.after, by))
        };
        let new = (en_prise(self.after, !self.side) & !old).into_iter();
        let target = new
            .filter(|it| !was_held_up(it) && !can_trade(it) && self.stays())
            .max_by_key(|&it| worth_on(self.after, it))?;
        let name = the(self.after, target);
        if !attack_queries::attacks(self.after, self.mv.to()).contains(target) {
            return point(Theme::Tempo, 30, format!("threatens to take {name}"), target)
                .filter(|_| !self.after.is_check());
        }
        if role_on(self.after, target) == Some(Role::Pawn) {
            let weight = if self.takes_later(target.into()) { 46 } else { 27 };
            return point(Theme::Tempo, weight, format!("attacks {name}"), target);
        }
        if let Some(ward) = kept_safe_by(self.after, !self.side, target) {
            let text = format!("attacks {name}, a defender of {}", the(self.after, ward));
            let weight = if self.takes_later(ward.into()) { 70 } else { 40 };
            return point(Theme::DrivesOffDefender, weight, text, Bitboard::from(target) | ward);
        }
        if let Some(take) = self.line.capture(self.ply + 1).filter(|it| it.from() == target) {
            let text = format!("asks {name} to decide, and it takes on {}", take.to());
            return point(Theme::Tempo, 18, text, target);
        }
        let retreat = self.later(1).filter(|it| it.from() == target).and_then(|flight| {
            let then = &self.line.positions[self.ply + 2];
            let is_back = rank_for(!self.side, flight.to()) < rank_for(!self.side, target);
            (is_back && scope(then, flight.to()) < scope(self.before, target))
                .then_some(flight.to())
        });
        match retreat {
            Some(to) => point(Theme::Tempo, 39, format!("drives {name} back to {to}"), target),
            None => point(Theme::Tempo, 34, format!("gains time by attacking {name}"), target),
        }
    }

    pub(super) fn pin(&self) -> Option<Point> {
        let pins = Vec::from_iter(danger::pins(self.after, !self.side));
        let mut pins = pins.iter().filter(|it| role_on(self.after, it.front) != Some(Role::Pawn));
        let pin =
            pins.find(|it| it.by == self.mv.to() || self.newly_attacked().contains(it.front))?;
        let [front, behind] = [pin.front, pin.behind].map(|it| the(self.after, it));
        // A piece that can take the one that pins it is free to go.
        let can_trade = attack_queries::attacks(self.after, pin.front).contains(self.mv.to());
        let text = match pin.by == self.mv.to() {
            true => format!("pins {front} to {behind}"),
            false => format!("attacks {front}, pinned as it is to {behind}"),
        };
        let is_lost = en_prise(self.after, !self.side).contains(pin.front);
        let weight = match (is_lost, self.takes_later(pin.front.into())) {
            (true, _) => 76,
            (false, true) => 54,
            (false, false) => 37,
        };
        point(Theme::Pin, weight, text, Bitboard::from(pin.front) | pin.behind)
            .filter(|_| self.stays() && !can_trade)
    }

    /// Against a pawn that no pawn defends, so that pieces have to.
    pub(super) fn pressure(&self) -> Option<Point> {
        let attackers = |it| attack_queries::attackers(self.after, it, self.side).len();
        let is_weak = |&it: &Square| {
            !pawn_guards(self.after, !self.side, it)
                && (attackers(it) > 1 || weak_pawns(self.after, !self.side).contains(it))
        };
        let met = self.newly_attacked() & self.after.pieces(!self.side, Role::Pawn);
        let pawn = met.into_iter().filter(is_weak).max_by_key(|&it| attackers(it))?;
        let weight = if self.takes_later(pawn.into()) { 42 } else { 28 };
        point(Theme::Activity, weight, format!("adds pressure on the pawn on {pawn}"), pawn)
            .filter(|_| self.stays() && officers(self.after, self.side).contains(self.mv.to()))
    }

    pub(super) fn defence(&self) -> Option<Point> {
        // In check nothing can take back, so every attacked piece would seem to hang.
        if self.before.is_check() || self.after.is_check() {
            return None;
        }
        let still = en_prise(self.after, self.side);
        let saved = (en_prise(self.before, self.side) & !still).into_iter();
        let square = saved.max_by_key(|&it| worth_on(self.before, it))?;
        let piece = the(self.before, square);
        match square == self.mv.from() {
            _ if self.is_capture() || still.contains(self.mv.to()) => None,
            true => point(Theme::Defence, 29, format!("moves {piece} out of attack"), square),
            false => point(Theme::Defence, 33, format!("protects {piece}"), square),
        }
    }

    pub(super) fn unpin(&self) -> Option<Point> {
        let is_freed = |front| danger::pins(self.after, self.side).all(|it| it.front != front);
        let pin = danger::pins(self.before, self.side)
            .find(|it| officers(self.after, self.side).contains(it.front) && is_freed(it.front))?;
        let text = format!("breaks the pin of {}", the(self.after, pin.front));
        point(Theme::Defence, 32, text, pin.front).filter(|_| !self.is_capture())
    }

    /// One more guard for something that is attacked, or that has none.
    pub(super) fn support(&self) -> Option<Point> {
        let own = attack_queries::side(self.after, self.side);
        let guarded = self.newly_attacked()
            & own
            & !(self.after.pieces(self.side, Role::Queen) | self.after.king(self.side));
        let attackers = |it| attack_queries::attackers(self.after, it, !self.side).len();
        let square = guarded.into_iter().max_by_key(|&it| (attackers(it), 3 - ring(it)))?;
        let name = the(self.after, square);
        match attackers(square) {
            _ if !self.stays() => None,
            0 if self.mv.role() == Role::Pawn => {
                point(Theme::Defence, 12, format!("supports {name}"), square)
            }
            0 => point(Theme::Defence, 10, format!("guards {name}"), square)
                .filter(|_| is_undefended(self.before, square, self.side)),
            _ => point(Theme::Defence, 21, format!("adds a guard to {name}"), square),
        }
    }
}
