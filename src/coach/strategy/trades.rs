//! Whom a trade of two pieces helps, and why.

use arbiter::{
    bot::{lead, worth},
    engine::{Bitboard, Color, Position, Role, Square, attack_queries},
};

use super::{
    Point,
    facts::*,
    point,
    standing::{is_bad_bishop, is_outpost, standing},
};
use crate::coach::{
    danger::{officers, role_on},
    sentence::file_of,
    theme::Theme,
};

/// A piece of `side` on `own`, and one of the same worth on `other`.
pub struct Trade<'a> {
    pub position: &'a Position,
    pub side: Color,
    pub own: Square,
    pub other: Square,
}

impl Trade<'_> {
    /// "queens", "the knight for the bishop on e7"
    pub fn what(&self) -> String {
        let [own, other] = self.roles();
        match own == other {
            true => format!("{own}s"),
            false => format!("the {own} for the {other} on {}", self.other),
        }
    }

    /// The same trade as the other side sees it.
    pub fn reversed(&self) -> Trade<'_> {
        Trade { position: self.position, side: !self.side, own: self.other, other: self.own }
    }

    /// The weightiest way in which it helps `side`. The text can follow "helps White: ".
    pub fn gain(&self) -> Option<Point> {
        let found = [
            self.lead(),
            self.bishops(),
            self.attack(),
            self.duty(),
            self.better_piece(),
            self.ending(),
        ];
        found.into_iter().flatten().rev().max_by_key(|it| it.weight)
    }

    fn roles(&self) -> [Role; 2] {
        [self.own, self.other].map(|it| role_on(self.position, it).unwrap_or(Role::Pawn))
    }

    fn says(&self, theme: Theme, weight: i32, text: String) -> Option<Point> {
        point(theme, weight, text, self.other)
    }

    /// "Black's knight"
    fn theirs(&self) -> String {
        format!("{}'s {}", !self.side, self.roles()[1])
    }

    fn lead(&self) -> Option<Point> {
        let (weight, extra) = match lead(self.position, self.side) {
            ..=0 => return None,
            1 => (45, "pawn"),
            _ => (56, "material"),
        };
        self.says(
            Theme::Trade,
            weight,
            format!("the extra {extra} counts for more with fewer pieces"),
        )
    }

    fn bishops(&self) -> Option<Point> {
        let (position, side, [own, other]) = (self.position, self.side, self.roles());
        let minors =
            |side| position.pieces(side, Role::Knight) | position.pieces(side, Role::Bishop);
        let left = Vec::from_iter(minors(!side).into_iter().filter(|&it| it != self.other));
        if is_bad_bishop(position, side, self.own) && !is_bad_bishop(position, !side, self.other) {
            let text = format!("{side}'s bishop was a bad one, behind pawns on its own colour");
            return point(Theme::BadBishop, 52, text, self.own);
        }
        if let [bishop] = left[..]
            && minors(!side).contains(self.other)
            && is_bad_bishop(position, !side, bishop)
        {
            let text = format!("{} is left with the bad bishop on {bishop}", !side);
            return point(Theme::BadBishop, 52, text, bishop);
        }
        if (own, other) != (Role::Knight, Role::Bishop) || !has_bishop_pair(position, !side) {
            return None;
        }
        self.says(Theme::BishopPair, 47, format!("{} loses the pair of bishops", !side))
    }

    fn attack(&self) -> Option<Point> {
        let (position, side) = (self.position, self.side);
        let [against, with] = [side, !side].map(|it| king_attackers(position, it));
        let is_queens = self.roles()[0] == Role::Queen;
        let is_exposed = |side| shelter(position, side).len() <= 1 && !is_ending(position);
        if has_queen(position, !side) && against.contains(self.other) && against.len() > 1 {
            let text = format!("{} was attacking the king", self.theirs());
            return self.says(Theme::Trade, 55, text);
        }
        if is_queens && (against.len() > with.len() || is_exposed(side) && !is_exposed(!side)) {
            return self.says(
                Theme::Trade,
                50,
                format!("{side}'s king is far safer without queens"),
            );
        }
        let is_defender = self.other.distance(position.king(!side)) <= 2
            && matches!(self.roles()[1], Role::Knight | Role::Bishop);
        let text = format!("{} was defending the king", self.theirs());
        self.says(Theme::Trade, 44, text).filter(|_| {
            is_defender && has_queen(position, side) && !is_ending(position) && !with.is_empty()
        })
    }

    /// What the other side's piece was there to do.
    fn duty(&self) -> Option<Point> {
        let (position, side) = (self.position, self.side);
        let stops = |&pawn: &Square| ahead(side, pawn) == Some(self.other);
        if let Some(pawn) = passed_pawns(position, side).into_iter().find(stops) {
            let text = format!("{} was blocking the passed pawn on {pawn}", self.theirs());
            return point(Theme::Trade, 54, text, pawn);
        }
        let knights = position.pieces(side, Role::Knight) & !Bitboard::from(self.own);
        let is_wanted = |&it: &Square| {
            is_outpost(position, side, it)
                && !(attack_queries::attackers(position, it, side) & knights).is_empty()
        };
        let watched =
            attack_queries::attacks(position, self.other) & !attack_queries::side(position, !side);
        if let Some(square) = watched
            .into_iter()
            .find(is_wanted)
            .filter(|_| worth(self.roles()[1]) == worth(Role::Knight))
        {
            let text = format!("{} was guarding the outpost on {square}", self.theirs());
            return point(Theme::Trade, 53, text, square);
        }
        let backers = attack_queries::attackers(position, self.own, side)
            & (position.pieces(side, Role::Rook) | position.pieces(side, Role::Queen));
        let is_for_the_file = self.roles()[0] == Role::Rook
            && self.own.file() == self.other.file()
            && backers.into_iter().any(|it| it.file() == self.own.file());
        let text = format!("{} was contesting the {}", self.theirs(), file_of(self.other));
        self.says(Theme::Trade, 43, text).filter(|_| is_for_the_file)
    }

    fn better_piece(&self) -> Option<Point> {
        let (position, side, [_, other]) = (self.position, self.side, self.roles());
        let lead = match (standing(position, !side, self.other), standing(position, side, self.own))
        {
            (Some(theirs), Some(ours)) => theirs - ours,
            _ => (scope(position, self.other) - scope(position, self.own)) / 2,
        };
        let is_minor = matches!(other, Role::Knight | Role::Bishop);
        let text = match is_minor && is_outpost(position, !side, self.other) {
            true => format!("no pawn could have driven {} from {}", self.theirs(), self.other),
            false => format!("{} was the more active piece", self.theirs()),
        };
        self.says(Theme::Trade, 35 + 3 * lead.min(6), text).filter(|_| lead > 0)
    }

    /// What counts for more once the pieces are gone.
    fn ending(&self) -> Option<Point> {
        let (position, side) = (self.position, self.side);
        let is_near = self.roles()[0] == Role::Queen || officers(position, side).len() <= 3;
        let furthest =
            |side| passed_pawns(position, side).into_iter().max_by_key(|&it| rank_for(side, it));
        let rank = |side| furthest(side).map(|it| rank_for(side, it));
        let faults = |side| (isolated_pawns(position, side) | doubled_pawns(position, side)).len();
        let text = match furthest(side) {
            Some(pawn) if is_near && rank(side) > rank(!side) => {
                format!("the passed pawn on {pawn} is harder to stop with fewer pieces")
            }
            _ if has_more_room(position, !side) => format!("{side} has less room for pieces"),
            _ if is_near && faults(!side) > faults(side) => {
                format!("{}'s weak pawns are harder to defend in an ending", !side)
            }
            _ if is_ending(position) && ring(position.king(side)) < ring(position.king(!side)) => {
                format!("{side} has the more active king")
            }
            _ => return None,
        };
        self.says(Theme::Trade, 42, text)
    }
}
