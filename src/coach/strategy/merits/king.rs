//! What a move does for its own king, and against the other.

use arbiter::{
    bot::exchange,
    engine::{Bitboard, Position, Role, Square},
};

use super::Change;
use crate::coach::{
    danger::{mate_in_one, officers, passed, role_on},
    sentence::{sentence, takes, the, variation},
    strategy::{Point, facts::*, point},
    theme::Theme,
};

impl Change<'_> {
    pub(super) fn castling(&self) -> Option<Point> {
        self.mv.wing()?;
        match has_queen(self.after, !self.side) && shelter(self.after, self.side).len() > 1 {
            true => point(Theme::KingSafety, 45, "brings the king to safety", self.mv.to()),
            false => point(Theme::Development, 30, "brings the rook into play", self.mv.to()),
        }
    }

    pub(super) fn greek_gift(&self) -> Option<Point> {
        let (side, to, king) = (self.side, self.mv.to(), self.after.king(!self.side));
        let fits = self.mv.role() == Role::Bishop
            && (to.file(), rank_for(side, to)) == (7, 6)
            && (king.file(), rank_for(side, king)) == (6, 7)
            && role_on(self.before, to) == Some(Role::Pawn)
            && !self.is_guarded()
            && has_queen(self.after, side);
        let take = self.after.find_move(king, to, None).ok().filter(|_| fits)?;
        let taken = self.after.play(take).ok()?;
        let check = taken.legal_moves().into_iter().find(|it| {
            it.role() == Role::Knight && (it.to().file(), rank_for(side, it.to())) == (6, 4)
        })?;
        // If the knight would just be taken, the sacrifice must have some other point.
        let is_lost = exchange(&taken, check) < 0;
        let is_played = self.later(1) == Some(take) && self.later(2) == Some(check);
        if !is_played && (is_lost || self.later(1) == Some(take)) {
            return None;
        }
        let text = sentence![
            "is the Greek gift, a bishop given to draw the king out: after ",
            variation(self.after, &[take, check]),
            " the queen joins the attack"
        ];
        point(Theme::GreekGift, 150, text, Bitboard::from(king) | to | check.to())
    }

    /// A run of checks, threats of mate and captures of the king's pawns, which this move begins.
    pub(super) fn king_hunt(&self) -> Option<Point> {
        let (side, line) = (self.side, self.line);
        let is_blow = |ply: usize| {
            // A pawn that comes forward to be taken is no longer the king's shelter.
            let stays = shelter(&line.positions[ply], !side) & shelter(self.before, !side);
            let breaks_in = line.capture(ply).is_some_and(|it| stays.contains(it.to()));
            line.is_check(ply) || breaks_in || mate_in_one(&line.positions[ply + 1], side).is_some()
        };
        let own = (self.ply..line.moves.len()).step_by(2).take(4);
        let own = own.take_while(|&it| {
            has_queen(&line.positions[it + 1], side)
                && officers(&line.positions[it], side).len() > 1
        });
        let blows = Vec::from_iter(own.filter(|&it| is_blow(it)));
        let is_aimed = king_attackers(self.after, !side).contains(self.mv.to())
            || self.mv.to().distance(self.after.king(!side)) <= 3;
        let is_soon =
            blows.first() == Some(&self.ply) || is_aimed && blows.first() == Some(&(self.ply + 2));
        let last = *blows.iter().rfind(|&&it| it <= self.ply + 4 && it > self.ply)?;
        if !is_soon || blows.len() < 2 {
            return None;
        }
        let mate = mate_in_one(&line.positions[last + 1], side)
            .map(|it| format!(", threatening mate on {}", it.to()));
        let verb = if self.is_safe() { "starts" } else { "gives material for" };
        let text = sentence![
            format!("{verb} an attack on the king: "),
            variation(self.after, &line.moves[self.ply + 1..=last]),
            mate.unwrap_or_default()
        ];
        point(Theme::KingAttack, 44 + 10 * blows.len() as i32, text, self.after.king(!side))
    }

    pub(super) fn attack(&self) -> Option<Point> {
        let [old, new] = [self.before, self.after].map(|it| king_attackers(it, !self.side));
        let (king, to) = (self.after.king(!self.side), self.mv.to());
        let replies = self.after.legal_moves();
        if self.after.is_check()
            && replies.iter().all(|it| it.role() == Role::King && it.to() != to)
        {
            let text = "forces the king to move, so that it can never castle";
            let flight = self.later(1).map_or(String::new(), |it| format!(" to {}", it.to()));
            return match may_castle(self.after, !self.side) {
                true => point(Theme::Castling, 60, text, king),
                false if has_queen(self.after, self.side) => point(
                    Theme::KingAttack,
                    26,
                    format!("drives the king{flight} with check"),
                    king,
                ),
                false => {
                    point(Theme::Tempo, 16, format!("checks, and makes the king go{flight}"), king)
                        .filter(|_| !flight.is_empty())
                }
            };
        }
        let partner = (new & !Bitboard::from(to)).into_iter().next()?;
        let joins = new.contains(to) && !old.contains(self.mv.from());
        let (role, partner) = (self.mv.role(), the(self.after, partner));
        let text = format!("brings the {role} into the attack on the king, beside {partner}");
        point(Theme::KingAttack, 20 + 8 * new.len() as i32, text, king)
            .filter(|_| joins && has_queen(self.after, self.side) && self.stays())
    }

    pub(super) fn guard(&self) -> Option<Point> {
        let (king, old) = (self.after.king(self.side), king_attackers(self.before, self.side));
        if !has_queen(self.after, !self.side) || old.is_empty() || self.mv.wing().is_some() {
            return None;
        }
        let comes_near = self.mv.to().distance(king) <= 2 && self.mv.from().distance(king) > 2;
        let new = king_attackers(self.after, self.side);
        let shut_out = (old & !new).into_iter().next().filter(|_| new.len() < old.len());
        let text = match (self.mv.role(), shut_out.map(|it| the(self.before, it))) {
            _ if self.is_capture() => return None,
            (Role::King, attacker) => takes(format!("the king away from {}", attacker?)),
            (_, Some(attacker)) => format!("shields the king from {attacker}").into(),
            (role, _) if comes_near && old.len() > 1 => {
                format!("brings the {role} to the king's defence").into()
            }
            _ => return None,
        };
        point(Theme::KingSafety, 31, text, king)
    }

    /// Out of the way of checks, before they come.
    pub(super) fn king_step(&self) -> Option<Point> {
        let (side, king) = (self.side, self.before.king(self.side));
        if self.is_quiet(&[Role::Pawn]) {
            let is_airless = rank_for(side, king) == 0
                && pawns(self.before, side).filter(|it| it.distance(king) == 1).count() == 3;
            let has_heavy = !(self.after.pieces(!side, Role::Rook)).is_empty();
            let text = "gives the king a way off the back rank";
            return point(Theme::KingSafety, 24, text, king)
                .filter(|_| is_airless && has_heavy && self.mv.from().distance(king) == 1);
        }
        let waited = passed(self.before).filter(|_| self.is_quiet(&[Role::King]))?;
        let checks = |position: &Position| {
            let moves = position.legal_moves();
            Vec::from_iter(
                moves.into_iter().filter(|&it| position.play(it).is_ok_and(|it| it.is_check())),
            )
        };
        let (old, new) = (checks(&waited), checks(self.after));
        let Some(check) = old.iter().find(|it| !new.contains(it)).filter(|_| new.len() < old.len())
        else {
            let to_the_edge = |it: Square| it.file().min(7 - it.file());
            let is_outwards = to_the_edge(self.mv.to()) < to_the_edge(king);
            let text = "tucks the king further away, before lines open";
            return point(Theme::KingSafety, 15, text, self.mv.to())
                .filter(|_| is_outwards && !is_safe_for_kings(self.after));
        };
        let text = format!("takes the king out of the way of a check on {}", check.to());
        point(Theme::KingSafety, 25, text, check.to())
    }

    pub(super) fn active_king(&self) -> Option<Point> {
        let (side, from, to) = (self.side, self.mv.from(), self.mv.to());
        if !self.is_quiet(&[Role::King]) {
            return None;
        }
        // Where the line takes it tells what it is going for.
        let mut steps = [2, 4, 6, 8].into_iter().filter_map(|it| self.later(it));
        let goal = steps.rfind(|it| it.role() == Role::King).map_or(to, |it| it.to());
        let is_nearer =
            |it: &Square| to.distance(*it) < from.distance(*it) && goal.distance(*it) <= 2;
        let is_loose = |it: &Square| !pawn_guards(self.after, !side, *it);
        let nearest = |it: &Square| goal.distance(*it);
        let target =
            pawns(self.after, !side).filter(is_loose).filter(is_nearer).min_by_key(nearest);
        let passer = passed_pawns(self.after, side).into_iter().find(is_nearer);
        let (text, square) = match (target, passer) {
            (Some(pawn), _) => (format!("sends the king after the pawn on {pawn}"), pawn),
            (_, Some(pawn)) => {
                (format!("brings the king up to escort the passed pawn on {pawn}"), pawn)
            }
            _ if ring(to) < ring(from) || ring(goal) < ring(from) => {
                ("brings the king towards the centre, nearer to both wings".to_owned(), to)
            }
            _ if rank_for(side, to) > rank_for(side, from) => {
                (format!("brings the king forward on the {}", wing_of(to)), to)
            }
            _ if goal.file().abs_diff(from.file()) > 1 => {
                (format!("walks the king over towards {goal}"), goal)
            }
            _ => return None,
        };
        // With queens on, it is a small improvement if it is one at all.
        let is_thinned = officers(self.before, !side).len() <= 4 && !self.before.is_check();
        let weight = if is_safe_for_kings(self.before) { 45 } else { 27 };
        point(Theme::KingActivity, weight, text, square)
            .filter(|_| is_safe_for_kings(self.before) || is_thinned)
    }
}
