//! What a pawn move is aimed at, and what is done for or against a passed pawn.

use arbiter::engine::{Bitboard, Role, Square, attack_queries};

use super::Change;
use crate::coach::{
    danger::{officers, role_on},
    sentence::{file_of, listed, some, the},
    strategy::{Point, facts::*, point},
    theme::Theme,
};

impl Change<'_> {
    /// The other side's pawn that this one attacks, or will first if it goes on, and from where.
    fn lever(&self) -> Option<(Square, Square)> {
        let mut square = Some(self.mv.to()).filter(|_| self.is_quiet(&[Role::Pawn]))?;
        loop {
            let met = pawns_met(self.after, self.side, square).into_iter();
            // A pawn that guards something is the better target.
            let wards = |&it: &Square| {
                let own = attack_queries::side(self.after, !self.side);
                ((attack_queries::attacks(self.after, it) & own).len(), 3 - ring(it))
            };
            if let Some(target) = met.max_by_key(wards) {
                return Some((target, square));
            }
            square = ahead(self.side, square)
                .filter(|&it| role_on(self.after, it) != Some(Role::Pawn))?;
        }
    }

    pub(super) fn pawn_break(&self) -> Option<Point> {
        let (target, _) = self.lever().filter(|it| it.1 == self.mv.to())?;
        let (other, to) = (!self.side, self.mv.to());
        let guarded = attack_queries::attacks(self.after, target);
        let head = (guarded & self.after.pieces(other, Role::Pawn)).into_iter().next();
        let piece = (guarded & officers(self.after, other)).into_iter().next();
        let (theme, weight, text, ward) = match (head, piece) {
            (Some(head), _) => {
                let is_base = !pawn_guards(self.after, other, target);
                let part = if is_base { "the base of the pawn chain" } else { "the pawn chain" };
                let text = format!("strikes at {part} on {target}, to loosen the pawn on {head}");
                (Theme::PawnChain, 50, text, head)
            }
            (_, Some(piece)) if rank_for(other, piece) >= 3 => {
                let name = the(self.after, piece);
                let text = format!("strikes at the pawn on {target}, to undermine {name}");
                (Theme::PawnBreak, 50, text, piece)
            }
            _ => {
                let aim = if shelter(self.after, other).contains(target)
                    && has_queen(self.after, self.side)
                {
                    "to open up the king".to_owned()
                } else if ring(target) <= 1 && rank_for(other, target) >= 3 {
                    format!("to break up {other}'s centre")
                } else if self.after.pieces(self.side, Role::Rook).is_empty() {
                    format!("to break up the {}", wing_of(target))
                } else {
                    format!("to open the {} for a rook", file_of(to))
                };
                (Theme::PawnBreak, 44, format!("strikes at the pawn on {target}, {aim}"), target)
            }
        };
        point(theme, weight, text, Bitboard::from(target) | ward)
    }

    /// The a- and b-pawns against three, beside a half-open c-file.
    pub(super) fn minority_attack(&self) -> Option<Point> {
        let (other, to) = (!self.side, self.mv.to());
        let count = |side| pawns(self.after, side).filter(|it| it.file() <= 2).count();
        let target =
            pawns(self.after, other).find(|&it| it.file() == 2 && rank_for(other, it) <= 2)?;
        let fits = self.is_quiet(&[Role::Pawn])
            && to.file() <= 1
            && rank_for(self.side, to) >= 3
            && (1..count(other)).contains(&count(self.side))
            && pawns(self.after, self.side).any(|it| it.file() == 1)
            && !has_pawn_on_file(self.after, self.side, target)
            && self.after.king(other).file() > 2;
        let text = format!(
            "pushes on with a minority attack, to leave {other} a weak pawn on the {}",
            file_of(target)
        );
        point(Theme::MinorityAttack, 52, text, Bitboard::from(target) | to).filter(|_| fits)
    }

    pub(super) fn storm(&self) -> Option<Point> {
        let (king, to) = (self.after.king(!self.side), self.mv.to());
        let is_cover =
            |it: Square| it.file().abs_diff(king.file()) <= 1 && rank_for(!self.side, it) <= 3;
        let lever = self.lever().filter(|it| is_cover(it.0));
        let is_away = self.after.king(self.side).file().abs_diff(king.file()) >= 3;
        let fits = self.is_quiet(&[Role::Pawn])
            && (lever.is_some() || is_away && to.file().abs_diff(king.file()) <= 1)
            && !(3..=4).contains(&king.file())
            && !(3..=4).contains(&to.file())
            && rank_for(self.side, to) >= 3
            && has_queen(self.after, self.side)
            && !is_ending(self.after);
        let text = match lever {
            Some((target, from)) if from == to => {
                format!("storms the king: it strikes at the pawn on {target}, to open a file")
            }
            Some((target, _)) => {
                format!(
                    "sends a pawn against the king, to reach the pawn on {target} and open a file"
                )
            }
            None => "sends a pawn against the king, to drive off its defenders and open a file"
                .to_owned(),
        };
        let weight = if is_away { 54 } else { 25 + 4 * i32::from(rank_for(self.side, to)) };
        point(Theme::PawnStorm, weight, text, Bitboard::from_iter(lever.map(|it| it.0)) | king)
            .filter(|_| fits)
    }

    pub(super) fn majority(&self) -> Option<Point> {
        let to = self.mv.to();
        let on_its_wing =
            |side| pawns(self.after, side).filter(move |it| (it.file() < 4) == (to.file() < 4));
        let fits = self.is_quiet(&[Role::Pawn])
            && is_ending(self.after)
            && on_its_wing(self.side).count() > on_its_wing(!self.side).count()
            && on_its_wing(self.side).all(|it| !passed_pawns(self.after, self.side).contains(it))
            && doubled_pawns(self.after, self.side).is_empty();
        let text = format!("advances the majority on the {}, to make a passed pawn", wing_of(to));
        point(Theme::PassedPawn, 36, text, to).filter(|_| fits)
    }

    /// It stops a pawn on the colour of that side's only bishop.
    pub(super) fn fixing(&self) -> Option<Point> {
        let other = !self.side;
        let pawn = ahead(self.side, self.mv.to())
            .filter(|&it| self.after.pieces(other, Role::Pawn).contains(it))?;
        let [bishop] = Vec::from_iter(self.after.pieces(other, Role::Bishop))[..] else {
            return None;
        };
        let text =
            format!("fixes the pawn on {pawn} on the colour of {other}'s bishop, in its way");
        point(Theme::BadBishop, 34, text, Bitboard::from(pawn) | bishop).filter(|_| {
            self.is_quiet(&[Role::Pawn]) && self.stays() && pawn.is_light() == bishop.is_light()
        })
    }

    pub(super) fn space(&self) -> Option<Point> {
        let to = self.mv.to();
        if !self.is_quiet(&[Role::Pawn]) || !self.stays() || rank_for(self.side, to) < 2 {
            return None;
        }
        let taken = self.newly_attacked();
        let denied = |&piece: &Square| {
            let squares = attack_queries::attacks(self.after, piece) & taken;
            Vec::from_iter(squares.into_iter().filter(|&it| self.after.piece_at(it).is_none()))
        };
        let minors = [Role::Knight, Role::Bishop].map(|it| self.after.pieces(!self.side, it));
        let piece = minors.into_iter().flatten().find(|it| !denied(it).is_empty());
        let gains = if rank_for(self.side, to) >= 3 { "gains space, and " } else { "" };
        let names = |squares: Vec<Square>| listed(squares.iter().map(Square::to_string));
        let (weight, text, squares) = match (piece, self.lever()) {
            (Some(piece), _) => {
                let (squares, name) = (names(denied(&piece)), the(self.after, piece));
                (26, format!("{gains}keeps {name} out of {squares}"), Bitboard::from(piece))
            }
            (_, Some((target, from))) if from != to && !gains.is_empty() => {
                let text =
                    format!("gains space, to go on to {from} and strike at the pawn on {target}");
                (22, text, target.into())
            }
            _ => (13, format!("{gains}takes control of {}", names(Vec::from_iter(taken))), taken),
        };
        point(Theme::Space, weight, text, squares).filter(|_| !taken.is_empty())
    }

    pub(super) fn passed_pawn(&self) -> Option<Point> {
        let (side, from, to) = (self.side, self.mv.from(), self.mv.to());
        if self.mv.promotion().is_some() {
            return point(Theme::Promotion, 60, "promotes the pawn", to);
        }
        let old = passed_pawns(self.before, side);
        let settled = self.line.calm_after(self.ply + 1);
        let is_outside = |pawn: Square| {
            outside_passed_pawn(settled, side).is_some_and(|it| it.file() == pawn.file())
        };
        let decoy = "to draw the king away from the other pawns";
        if self.mv.role() == Role::Pawn && old.contains(from) {
            let steps = usize::from(7 - rank_for(side, to));
            let weight = 72 - 8 * steps as i32;
            return match is_outside(to) && steps > 1 {
                true => {
                    let text = format!("pushes the outside passed pawn, {decoy}");
                    point(Theme::OutsidePassedPawn, weight + 10, text, to)
                }
                false => {
                    let text =
                        format!("pushes the passed pawn to {} from queening", some(steps, "step"));
                    point(Theme::PassedPawn, weight, text, to)
                }
            };
        }
        let now = passed_pawns(settled, side);
        let is_new = |&it: &Square| old.into_iter().all(|known| known.file() != it.file());
        let pawn = now.into_iter().filter(is_new).max_by_key(|&it| rank_for(side, it))?;
        let is_cause = self.mv.role() == Role::Pawn
            || self.is_capture() && !self.is_guarded() && is_ending(self.before);
        let (theme, text) = match is_outside(pawn) {
            _ if now.len() <= old.len() || !is_cause || pawn.file().abs_diff(to.file()) > 1 => {
                return None;
            }
            true => (Theme::OutsidePassedPawn, format!("makes an outside passed pawn, {decoy}")),
            false => (Theme::PassedPawn, format!("makes a passed pawn on the {}", file_of(pawn))),
        };
        point(theme, 30 + 5 * i32::from(rank_for(side, pawn)), text, pawn)
    }

    pub(super) fn against_a_passed_pawn(&self) -> Option<Point> {
        let (from, to, enemy) = (self.mv.from(), self.mv.to(), !self.side);
        let pawn =
            passed_pawns(self.after, enemy).into_iter().max_by_key(|&it| rank_for(enemy, it))?;
        let (name, weight) =
            (format!("the passed pawn on {pawn}"), 12 + 8 * i32::from(rank_for(enemy, pawn)));
        let stop = ahead(enemy, pawn).filter(|_| self.stays())?;
        let (theme, text) = match self.mv.role() {
            Role::Pawn => return None,
            _ if to == stop => {
                let text = format!("blockades {name}, so that it cannot advance");
                return point(Theme::Blockade, weight + 8, text, pawn);
            }
            Role::King if to.distance(stop) < from.distance(stop) && is_ending(self.before) => {
                (Theme::KingActivity, format!("brings the king over to stop {name}"))
            }
            _ if self.newly_attacked().contains(stop) && rank_for(enemy, pawn) >= 4 => {
                (Theme::PassedPawn, format!("guards the square in front of {name}"))
            }
            _ => return None,
        };
        point(theme, weight, text, pawn)
    }
}
