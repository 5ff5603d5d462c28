//! What a move does for the side that plays it.

use arbiter::{
    bot::{exchange, lead, worth},
    engine::{Bitboard, Color, Move, Position, Role, Square, attack_queries},
};

use super::{Point, facts::*, point};
use crate::coach::{
    danger::{
        self, best_profit, en_prise, is_trapped, is_undefended, mate_in_one, officers, role_on,
        worth_on,
    },
    sentence::{file_of, listed, takes, the},
    theme::Theme,
};

/// The weightiest first.
pub fn merits(before: &Position, mv: Move) -> Vec<Point> {
    let Ok(after) = &before.play(mv) else { return Vec::new() };
    let it = Change { before, after, mv, side: before.turn() };
    let found = [
        it.trap(),
        it.fork(),
        it.capture(),
        it.mate_threat(),
        it.castling(),
        it.trade(),
        it.threat(),
        it.pin(),
        it.defence(),
        it.development(),
        it.centre(),
        it.pawn_break(),
        it.passed_pawn(),
        it.against_a_passed_pawn(),
        it.rook_line(),
        it.outpost(),
        it.attack(),
        it.guard(),
        it.active_king(),
        it.activity(),
        it.freeing(),
    ];
    let mut found = Vec::from_iter(found.into_iter().flatten());
    found.sort_by_cached_key(|it| -it.weight);
    found
}

struct Change<'a> {
    before: &'a Position,
    after: &'a Position,
    mv: Move,
    side: Color,
}

impl Change<'_> {
    fn is_safe(&self) -> bool {
        exchange(self.before, self.mv) >= 0
    }

    fn is_quiet(&self, roles: &[Role]) -> bool {
        roles.contains(&self.mv.role()) && self.before.captured_by(self.mv).is_none()
    }

    fn is_even_trade(&self) -> bool {
        self.before.captured_by(self.mv).is_some() && exchange(self.before, self.mv) == 0
    }

    fn trap(&self) -> Option<Point> {
        let attacked =
            attack_queries::attacks(self.after, self.mv.to()) & officers(self.after, !self.side);
        let piece = attacked
            .into_iter()
            .find(|&it| is_trapped(self.after, it))
            .filter(|_| self.is_safe())?;
        point(Theme::TrappedPiece, 130, format!("traps {}", the(self.after, piece)), piece)
    }

    fn fork(&self) -> Option<Point> {
        let king = self.after.king(!self.side);
        let is_target = |&it: &Square| {
            it == king
                || worth_on(self.after, it) > worth(self.mv.role())
                || is_undefended(self.after, it, !self.side)
        };
        let attacked = attack_queries::attacks(self.after, self.mv.to())
            & (officers(self.after, !self.side) | king);
        let targets: Bitboard = attacked.into_iter().filter(is_target).collect();
        let text = format!("forks {}", listed(targets.into_iter().map(|it| the(self.after, it))));
        point(Theme::Fork, 80, text, targets).filter(|_| {
            targets.len() > 1 && best_profit(self.after, !self.side, self.mv.to().into()) == 0
        })
    }

    fn capture(&self) -> Option<Point> {
        let gain = exchange(self.before, self.mv);
        let text = takes(the(self.before, self.mv.to()));
        point(Theme::Material, 45 + gain.min(300) / 10, text, self.mv.to())
            .filter(|_| gain > 0 && self.before.piece_at(self.mv.to()).is_some())
    }

    fn mate_threat(&self) -> Option<Point> {
        let mate = mate_in_one(self.after, self.side).filter(|_| self.is_safe())?;
        point(Theme::MateThreat, 70, format!("threatens mate on {}", mate.to()), mate.to())
    }

    fn castling(&self) -> Option<Point> {
        self.mv.wing()?;
        match has_queen(self.after, !self.side) && shelter(self.after, self.side).len() > 1 {
            true => point(Theme::KingSafety, 45, "brings the king to safety", self.mv.to()),
            false => point(Theme::Development, 30, "brings the rook into play", self.mv.to()),
        }
    }

    fn trade(&self) -> Option<Point> {
        let (taken, to) = (self.before.captured_by(self.mv)?, self.mv.to());
        if worth(taken) != worth(self.mv.role()) || exchange(self.before, self.mv) != 0 {
            return None;
        }
        let (prize, what) =
            (the(self.before, to), if taken == Role::Queen { "queens" } else { "pieces" });
        let pair = |position| has_bishop_pair(position, !self.side);
        match taken {
            Role::Pawn if ring(to) <= 1 => {
                point(Theme::Centre, 28, format!("removes {prize} from the centre"), to)
            }
            Role::Pawn
                if shelter(self.before, !self.side).contains(to)
                    && has_queen(self.after, self.side) =>
            {
                point(Theme::KingAttack, 40, "opens up the king", to)
            }
            Role::Pawn => point(Theme::Trade, 14, format!("trades off {prize}"), to),
            _ if lead(self.before, self.side) >= 2 => {
                point(Theme::Trade, 45, format!("trades {what} while ahead in material"), to)
            }
            _ if king_attackers(self.before, self.side).contains(to)
                && has_queen(self.before, !self.side) =>
            {
                point(
                    Theme::KingSafety,
                    42,
                    format!("trades off {prize}, an attacker of the king"),
                    to,
                )
            }
            _ if pair(self.before) && !pair(self.after) => {
                point(Theme::BishopPair, 30, "breaks up the pair of bishops", to)
            }
            _ if scope(self.before, to) > scope(self.before, self.mv.from()) => {
                point(Theme::Trade, 26, format!("trades off {prize}, the more active piece"), to)
            }
            _ => point(Theme::Trade, 14, format!("trades {what}"), to),
        }
    }

    fn threat(&self) -> Option<Point> {
        let old = en_prise(self.before, !self.side);
        // A check forbids most captures, so an attack from before it would pass for a new one.
        let was_held_up = |&it: &Square| {
            self.before.is_check()
                && !attack_queries::attackers(self.before, it, self.side).is_empty()
        };
        let new = (en_prise(self.after, !self.side) & !old).into_iter();
        let target =
            new.filter(|it| !was_held_up(it)).max_by_key(|&it| worth_on(self.after, it))?;
        let weight = if role_on(self.after, target) == Some(Role::Pawn) { 27 } else { 36 };
        let verb = match attack_queries::attacks(self.after, self.mv.to()).contains(target) {
            true => "attacks",
            false if self.after.is_check() => return None,
            false => "threatens to take",
        };
        point(Theme::Tempo, weight, format!("{verb} {}", the(self.after, target)), target)
            .filter(|_| self.is_safe() && !self.is_even_trade())
    }

    fn pin(&self) -> Option<Point> {
        let mut pins = danger::pins(self.after, !self.side);
        let pin = pins.find(|it| {
            it.by == self.mv.to() && role_on(self.after, it.front) != Some(Role::Pawn)
        })?;
        let text =
            format!("pins {} to {}", the(self.after, pin.front), the(self.after, pin.behind));
        point(Theme::Pin, 37, text, Bitboard::from(pin.front) | pin.behind)
            .filter(|_| self.is_safe() && !self.is_even_trade())
    }

    fn defence(&self) -> Option<Point> {
        // In check nothing can take back, so every attacked piece would seem to hang.
        if self.before.is_check() || self.after.is_check() {
            return None;
        }
        let still = en_prise(self.after, self.side);
        let saved = (en_prise(self.before, self.side) & !still).into_iter();
        let square = saved.max_by_key(|&it| worth_on(self.before, it))?;
        let piece = the(self.before, square);
        match square == self.mv.from() {
            _ if self.before.captured_by(self.mv).is_some() || still.contains(self.mv.to()) => None,
            true => point(Theme::Defence, 29, format!("moves {piece} out of attack"), square),
            false => point(Theme::Defence, 33, format!("protects {piece}"), square),
        }
    }

    fn development(&self) -> Option<Point> {
        let is_new = undeveloped(self.before, self.side).contains(self.mv.from())
            && rank_for(self.side, self.mv.to()) > 0;
        point(Theme::Development, 31, format!("develops the {}", self.mv.role()), self.mv.to())
            .filter(|_| is_new)
    }

    fn centre(&self) -> Option<Point> {
        let (from, to) = (self.mv.from(), self.mv.to());
        match self.mv.role() {
            _ if !self.is_safe() || self.before.captured_by(self.mv).is_some() => None,
            Role::Pawn if ring(to) == 0 && !is_ending(self.before) => {
                point(Theme::Centre, 32, takes("space in the centre"), to)
            }
            Role::Pawn if rank_for(self.side, to) >= 3 => {
                point(Theme::Space, 15, "gains space", to)
            }
            Role::Knight | Role::Bishop | Role::Queen if ring(to) == 0 && ring(from) > 0 => {
                point(Theme::Centre, 25, format!("brings the {} to the centre", self.mv.role()), to)
            }
            _ => None,
        }
    }

    fn pawn_break(&self) -> Option<Point> {
        let met = attack_queries::attacks(self.after, self.mv.to())
            & self.after.pieces(!self.side, Role::Pawn);
        let target =
            met.into_iter().min_by_key(|&it| ring(it)).filter(|_| self.is_quiet(&[Role::Pawn]))?;
        let is_at_king =
            shelter(self.after, !self.side).contains(target) && has_queen(self.after, self.side);
        let place = if is_at_king { " in front of the king" } else { "" };
        point(
            Theme::PawnBreak,
            35,
            format!("strikes at {}{place}", the(self.after, target)),
            target,
        )
    }

    fn passed_pawn(&self) -> Option<Point> {
        let (from, to) = (self.mv.from(), self.mv.to());
        let [old, new] = [self.before, self.after].map(|it| passed_pawns(it, self.side));
        let behind = attack_queries::attacks(self.after, to) & new;
        let pushed = behind.into_iter().find(|&it| {
            it.file() == to.file() && rank_for(self.side, it) > rank_for(self.side, to)
        });
        match self.mv.role() {
            _ if self.mv.promotion().is_some() => {
                point(Theme::Promotion, 60, "promotes the pawn", to)
            }
            Role::Pawn if old.contains(from) => point(
                Theme::PassedPawn,
                14 + 8 * i32::from(rank_for(self.side, to)),
                "pushes the passed pawn",
                to,
            ),
            Role::Pawn if new.contains(to) && self.is_safe() => {
                point(Theme::PassedPawn, 45, "makes a passed pawn", to)
            }
            Role::Rook if from.file() != to.file() => {
                point(Theme::PassedPawn, 38, "puts the rook behind the passed pawn", pushed?)
            }
            _ => None,
        }
    }

    fn against_a_passed_pawn(&self) -> Option<Point> {
        let (from, to, enemy) = (self.mv.from(), self.mv.to(), !self.side);
        let pawn =
            passed_pawns(self.after, enemy).into_iter().max_by_key(|&it| rank_for(enemy, it))?;
        let (name, weight) =
            (format!("the passed pawn on {pawn}"), 12 + 8 * i32::from(rank_for(enemy, pawn)));
        let stop = ahead(enemy, pawn)?;
        let watches = |position, square| attack_queries::attacks(position, square).contains(stop);
        let verb = match self.mv.role() {
            Role::Pawn => return None,
            _ if to == stop => "blocks",
            Role::King if to.distance(stop) < from.distance(stop) && is_ending(self.before) => {
                "brings the king nearer to"
            }
            Role::Rook
                if to.file() == pawn.file()
                    && from.file() != to.file()
                    && attack_queries::attacks(self.after, to).contains(pawn) =>
            {
                "puts the rook on the file of"
            }
            _ if watches(self.after, to)
                && !watches(self.before, from)
                && rank_for(enemy, pawn) >= 4 =>
            {
                "guards the square in front of"
            }
            _ => return None,
        };
        point(Theme::PassedPawn, weight, format!("{verb} {name}"), pawn)
    }

    fn rook_line(&self) -> Option<Point> {
        let (from, to) = (self.mv.from(), self.mv.to());
        let has_pawn = |side| has_pawn_on_file(self.after, side, to);
        let has_targets = pawns(self.after, !self.side).any(|it| it.rank() == to.rank())
            || rank_for(self.side, self.after.king(!self.side)) == 7;
        match (has_pawn(self.side), has_pawn(!self.side)) {
            _ if !self.is_quiet(&[Role::Rook]) || !self.is_safe() => None,
            _ if rank_for(self.side, to) == 6 && from.rank() != to.rank() && has_targets => point(
                Theme::OpenFile,
                44,
                format!(
                    "brings the rook to the {} rank",
                    if self.side == Color::White { "seventh" } else { "second" }
                ),
                to,
            ),
            _ if from.file() == to.file() || pawns(self.after, self.side).count() < 3 => None,
            (false, false) => {
                point(Theme::OpenFile, 35, format!("puts the rook on the open {}", file_of(to)), to)
            }
            (false, true) => point(
                Theme::OpenFile,
                26,
                format!("puts the rook on the half-open {}", file_of(to)),
                to,
            ),
            _ => None,
        }
    }

    fn outpost(&self) -> Option<Point> {
        let to = self.mv.to();
        let fits = self.is_quiet(&[Role::Knight, Role::Bishop])
            && (3..=5).contains(&rank_for(self.side, to))
            && (1..=6).contains(&to.file())
            && self.is_safe()
            && !pawn_can_guard(self.after, !self.side, to)
            && pawns(self.after, !self.side).count() > 3;
        let weight = if pawn_guards(self.after, self.side, to) { 40 } else { 26 };
        let text = format!("plants the {} on {to}, where no pawn can attack it", self.mv.role());
        point(Theme::WeakSquare, weight, text, to).filter(|_| fits)
    }

    fn attack(&self) -> Option<Point> {
        let [old, new] = [self.before, self.after].map(|it| king_attackers(it, !self.side));
        let king = self.after.king(!self.side);
        if self.after.is_check()
            && self
                .after
                .legal_moves()
                .iter()
                .all(|it| it.role() == Role::King && it.to() != self.mv.to())
        {
            return match may_castle(self.after, !self.side) {
                true => point(
                    Theme::Castling,
                    60,
                    "forces the king to move, so that it can never castle",
                    king,
                ),
                false => point(Theme::KingAttack, 30, "checks, and forces the king to move", king),
            };
        }
        let joins = new.contains(self.mv.to()) && !old.contains(self.mv.from()) && new.len() > 1;
        let text = format!("brings the {} into the attack on the king", self.mv.role());
        point(Theme::KingAttack, 22 + 8 * new.len() as i32, text, king)
            .filter(|_| joins && has_queen(self.after, self.side) && !self.is_even_trade())
    }

    fn guard(&self) -> Option<Point> {
        let (king, attackers) =
            (self.after.king(self.side), king_attackers(self.before, self.side).len());
        if !has_queen(self.after, !self.side) || attackers == 0 || self.mv.wing().is_some() {
            return None;
        }
        let comes_near = self.mv.to().distance(king) <= 2 && self.mv.from().distance(king) > 2;
        let is_relief = king_attackers(self.after, self.side).len() < attackers;
        match self.mv.role() {
            Role::King if is_relief => {
                point(Theme::KingSafety, 34, takes("the king away from its attackers"), king)
            }
            Role::King => None,
            _ if is_relief && self.before.captured_by(self.mv).is_none() => {
                point(Theme::KingSafety, 30, "closes a line to the king", king)
            }
            role if comes_near && attackers > 1 => point(
                Theme::KingSafety,
                30,
                format!("brings the {role} to the king's defence"),
                king,
            ),
            _ => None,
        }
    }

    fn active_king(&self) -> Option<Point> {
        let (from, to) = (self.mv.from(), self.mv.to());
        if !self.is_quiet(&[Role::King]) || !is_ending(self.before) {
            return None;
        }
        let nearest = pawns(self.after, !self.side).min_by_key(|&it| to.distance(it));
        match nearest.filter(|&it| to.distance(it) < from.distance(it)) {
            _ if ring(to) < ring(from) => {
                point(Theme::KingActivity, 34, "brings the king towards the centre", to)
            }
            pawn => point(
                Theme::KingActivity,
                28,
                format!("brings the king nearer to {}", the(self.after, pawn?)),
                pawn?,
            ),
        }
    }

    fn activity(&self) -> Option<Point> {
        let gain = scope(self.after, self.mv.to()) - scope(self.before, self.mv.from());
        let is_officer = officers(self.before, self.side).contains(self.mv.from());
        let text = format!("gives the {} more scope", self.mv.role());
        point(Theme::Activity, 12 + 2 * gain.min(6), text, self.mv.to())
            .filter(|_| is_officer && gain >= 2 && self.is_safe() && !self.is_even_trade())
    }

    fn freeing(&self) -> Option<Point> {
        let others = officers(self.after, self.side) & officers(self.before, self.side);
        let gain = |square| scope(self.after, square) - scope(self.before, square);
        let freed = others.into_iter().max_by_key(|&it| gain(it)).filter(|&it| gain(it) >= 3)?;
        let weight = if scope(self.before, freed) <= 1 { 26 } else { 18 };
        point(
            Theme::Activity,
            weight,
            format!("opens a line for {}", the(self.after, freed)),
            freed,
        )
    }
}
