//! What a move spoils for the side that plays it, and a better move does not.

use arbiter::{
    bot::{lead, worth},
    engine::{Bitboard, Color, Move, Position, Role, Square, attack_queries},
};

use super::{Point, facts::*, point};
use crate::coach::{
    danger::{en_prise, officers, role_on},
    played_line::PlayedLine,
    sentence::{Sentence, file_of, listed, named, sentence, some, the, this, variation},
    theme::Theme,
};

/// Two lines from one position. Each has a move.
pub struct Comparison<'a> {
    pub played: &'a PlayedLine,
    pub best: &'a PlayedLine,
}

pub fn flaws(lines: &Comparison) -> Vec<Point> {
    let found = [
        lines.lost_castling(),
        lines.loosened_king(),
        lines.broken_shelter(),
        lines.king_hunt(),
        lines.lost_time(),
        lines.neglected_development(),
        lines.weak_square(),
        lines.spoilt_pawns(),
        lines.passed_pawn(),
        lines.bishop_pair(),
        lines.shut_in(),
        lines.bad_trade(),
        lines.passive_move(),
    ];
    found.into_iter().flatten().collect()
}

impl Comparison<'_> {
    fn side(&self) -> Color {
        self.played.attacker()
    }

    fn mv(&self) -> Move {
        self.played.moves[0]
    }

    fn before(&self) -> &Position {
        &self.played.positions[0]
    }

    fn after(&self) -> &Position {
        &self.played.positions[1]
    }

    /// The positions once any exchange that each move begins or allows is over.
    fn ends(&self) -> [&Position; 2] {
        [self.played, self.best].map(|line| line.calm_after(1))
    }

    /// "This ...", or "After 12... Bxf3 13. gxf3, this ..." if it takes those moves to show.
    fn this_once(&self, has_happened: impl Fn(&Position) -> bool, deed: String) -> Sentence {
        match self.played.positions.iter().position(has_happened).unwrap_or(1) {
            ..=1 => this(deed),
            plies => {
                let moves = variation(self.after(), &self.played.moves[1..plies]);
                this(deed).with_subject(sentence!["After ", moves, ", this"])
            }
        }
    }

    /// The pieces whose way the move blocks, so that they have hardly a square left.
    fn blocked(&self) -> Bitboard {
        let pieces = officers(self.before(), self.side()) & officers(self.after(), self.side());
        let is_blocked = |&it: &Square| {
            let [old, new] = [self.before(), self.after()].map(|position| scope(position, it));
            role_on(self.after(), it) != Some(Role::Knight) && new <= 2 && old >= new + 3
        };
        pieces.into_iter().filter(is_blocked).collect()
    }

    fn lost_castling(&self) -> Option<Point> {
        let (side, [played, best]) = (self.side(), self.ends());
        let castles =
            |line: &PlayedLine| line.moves.iter().step_by(2).take(2).any(|it| it.wing().is_some());
        let is_lost = |position: &Position| !may_castle(position, side);
        if is_lost(self.before())
            || !is_lost(played)
            || castles(self.played)
            || is_lost(best) && !castles(self.best)
        {
            return None;
        }
        let (king, blocked) = (played.king(side), self.blocked());
        let mut deed = "gives up castling".to_owned();
        if (2..=5).contains(&king.file()) {
            deed += " and leaves the king in the centre";
        }
        let mut text = self.this_once(is_lost, deed);
        if !blocked.is_empty() {
            let pieces = listed(blocked.into_iter().map(|it| the(self.after(), it)));
            text = text.with(format!(" It also blocks {pieces}."));
        }
        point(Theme::Castling, if has_queen(played, !side) { 75 } else { 25 }, text, blocked | king)
    }

    fn loosened_king(&self) -> Option<Point> {
        let (side, mv, king) = (self.side(), self.mv(), self.after().king(self.side()));
        if !has_queen(self.after(), !side)
            || mv.wing().is_some() && shelter(self.after(), side).len() > 1
        {
            return None;
        }
        let [played, best] =
            [self.played, self.best].map(|line| shelter(&line.positions[1], side).len());
        let is_central = (3..=4).contains(&king.file());
        let was_cover = shelter(self.before(), side).contains(mv.from());
        let deed = match mv.role() {
            Role::Pawn if is_central && mv.from().file() == 5 && was_cover && king.file() == 4 => {
                let far = if side == Color::White { Square::H4 } else { Square::H5 };
                let is_open = attack_queries::between(king, far)
                    .into_iter()
                    .all(|it| self.after().piece_at(it).is_none());
                let text = this(format!("opens the diagonal from {far} to the king on {king}"));
                return point(Theme::KingSafety, 55, text, Bitboard::from(king) | far)
                    .filter(|_| is_open && rank_for(side, king) == 0);
            }
            Role::Pawn
                if was_cover && !is_central && (played < best || mv.from().file() % 7 != 0) =>
            {
                "loosens the pawns in front of the king"
            }
            Role::King if mv.wing().is_some() => {
                "castles to a side where the king has few pawns to shelter behind"
            }
            Role::King
                if rank_for(side, king) > rank_for(side, self.best.positions[1].king(side))
                    && !is_ending(self.after()) =>
            {
                "brings the king out into the open"
            }
            Role::Knight | Role::Bishop | Role::Queen
                if mv.from().distance(king) <= 2
                    && mv.to().distance(king) > 3
                    && king_attackers(self.played.calm_after(2), side).len() > 1
                    && !is_central =>
            {
                return point(
                    Theme::KingSafety,
                    42,
                    this(format!("takes the {} away from the king's defence", mv.role())),
                    Bitboard::from(king) | mv.from(),
                );
            }
            _ => return None,
        };
        point(Theme::KingSafety, 46, this(deed), Bitboard::from(king) | mv.from())
    }

    fn broken_shelter(&self) -> Option<Point> {
        let (side, [played, best]) = (self.side(), self.ends());
        let king = played.king(side);
        let is_bare = |position: &Position| {
            !has_pawn_on_file(position, side, king) && position.king(side) == king
        };
        let is_broken = self.is_even(played)
            && is_bare(played)
            && !is_bare(self.before())
            && !is_bare(best)
            && has_queen(played, !side);
        let text =
            self.this_once(is_bare, format!("opens the {} in front of the king", file_of(king)));
        point(Theme::KingSafety, 56, text, king)
            .filter(|_| is_broken && self.mv().role() != Role::King)
    }

    fn king_hunt(&self) -> Option<Point> {
        let side = self.side();
        let checks =
            |line: &PlayedLine| [1, 3, 5, 7].into_iter().filter(|&it| line.is_check(it)).count();
        let last = [5, 3].into_iter().find(|&it| self.played.is_check(it))?;
        let fits = (1..=last).step_by(2).filter(|&it| self.played.is_check(it)).count() >= 2
            && checks(self.best) == 0
            && has_queen(&self.played.positions[last], !side);
        let moves = variation(self.after(), &self.played.moves[1..=last]);
        let text = this(sentence!["exposes the king to a run of checks: ", moves]);
        point(
            Theme::KingSafety,
            58,
            text,
            Bitboard::from(self.after().king(side)) | self.played.moves[1].to(),
        )
        .filter(|_| fits)
    }

    /// The piece that moved is attacked, and has to move again.
    fn lost_time(&self) -> Option<Point> {
        let [mv, reply, again, ..] = self.played.moves[..] else { return None };
        let then = &self.played.positions[2];
        let fits = again.from() == mv.to()
            && self.played.capture(2).is_none()
            && !matches!(mv.role(), Role::Pawn | Role::King)
            && attack_queries::attacks(then, reply.to()).contains(mv.to())
            && en_prise(then, self.side()).contains(mv.to());
        let attack = format!(" attacks the {}, which has to move again", mv.role());
        let text = this(sentence!["loses time: ", named(self.after(), reply), attack]);
        point(Theme::Tempo, 48, text, Bitboard::from(mv.to()) | reply.to()).filter(|_| fits)
    }

    fn neglected_development(&self) -> Option<Point> {
        let (side, mv, better) = (self.side(), self.mv(), self.best.moves[0]);
        let home = undeveloped(self.after(), side);
        let is_constructive = undeveloped(self.before(), side).contains(better.from())
            || better.wing().is_some()
            || better.role() == Role::Pawn && (3..=4).contains(&better.to().file());
        if home.len() < 2
            || !is_constructive
            || self.played.capture(0).is_some()
            || self.before().is_check()
        {
            return None;
        }
        let deed = match mv.role() {
            Role::Queen if rank_for(side, mv.from()) == 0 && rank_for(side, mv.to()) > 1 => {
                "brings the queen out early".to_owned()
            }
            Role::Pawn if !(2..=4).contains(&mv.to().file()) => {
                "spends a move on a pawn away from the centre".to_owned()
            }
            Role::Knight | Role::Bishop
                if rank_for(side, mv.from()) > 0
                    && !en_prise(self.before(), side).contains(mv.from()) =>
            {
                format!("moves the {} a second time", mv.role())
            }
            _ => return None,
        };
        point(
            Theme::Development,
            42,
            this(format!("{deed}, with {} still at home", some(home.len(), "minor piece"))),
            home,
        )
    }

    fn weak_square(&self) -> Option<Point> {
        let (side, after) = (self.side(), self.after());
        let is_hole = |&it: &Square| {
            (2..=3).contains(&rank_for(side, it))
                && (1..=6).contains(&it.file())
                && after.piece_at(it).is_none()
                && pawn_can_guard(&self.best.positions[1], side, it)
                && !pawn_can_guard(after, side, it)
                && !attack_queries::attackers(after, it, !side).is_empty()
        };
        let is_used = |square| {
            self.played.moves.iter().skip(1).step_by(2).take(4).any(|it| it.to() == square)
        };
        let hole = Square::all()
            .filter(is_hole)
            .max_by_key(|&it| (is_used(it), 3 - ring(it)))
            .filter(|_| self.mv().role() == Role::Pawn && !is_ending(after))?;
        let weight = if is_used(hole) { 52 } else { 36 };
        let text = format!("weakens {hole}, which no pawn can guard any more");
        match ahead(!side, hole).filter(|&it| {
            after.pieces(side, Role::Pawn).contains(it) && is_backward(after, side, it)
        }) {
            Some(pawn) => point(
                Theme::BackwardPawn,
                weight + 8,
                this(format!("{text}, and leaves the pawn on {pawn} backward")),
                Bitboard::from(hole) | pawn,
            ),
            None => point(Theme::WeakSquare, weight, this(text), hole),
        }
    }

    /// A change that comes of losing material is not what is wrong with it.
    fn is_even(&self, position: &Position) -> bool {
        lead(position, self.side()) >= lead(self.before(), self.side())
    }

    fn spoilt_pawns(&self) -> Option<Point> {
        let (side, [played, best]) = (self.side(), self.ends());
        let grown = |find: fn(&Position, Color) -> Bitboard| {
            let (old, new) = (find(self.before(), side), find(played, side));
            let has_grown =
                self.is_even(played) && new.len() > old.len() && new.len() > find(best, side).len();
            let pawn = (new & !old).into_iter().next().filter(|_| has_grown)?;
            Some((pawn, new & !old, move |it: &Position| find(it, side).len() > old.len()))
        };
        if let Some((pawn, pawns, has_grown)) = grown(doubled_pawns) {
            let (weight, kind) = match isolated_pawns(played, side).contains(pawn) {
                true => (52, "doubled and isolated"),
                false => (38, "doubled"),
            };
            let deed = format!("leaves {kind} pawns on the {}", file_of(pawn));
            return point(Theme::DoubledPawns, weight, self.this_once(has_grown, deed), pawns);
        }
        let (pawn, _, has_grown) = grown(isolated_pawns)?;
        let text = self.this_once(has_grown, format!("leaves the pawn on {pawn} isolated"));
        point(Theme::IsolatedPawn, 36, text, pawn)
    }

    fn passed_pawn(&self) -> Option<Point> {
        let enemy = !self.side();
        let [played, best] =
            [self.played, self.best].map(|line| passed_pawns(line.calm_after(2), enemy));
        let old = passed_pawns(self.before(), enemy);
        let is_new = |&it: &Square| old.into_iter().all(|known| known.file() != it.file());
        let pawn = played.into_iter().filter(is_new).max_by_key(|&it| rank_for(enemy, it)).filter(
            |_| played.len() > old.len().max(best.len()) && self.is_even(self.played.calm_after(2)),
        )?;
        let deed = format!("gives {enemy} a passed pawn on the {}", file_of(pawn));
        let text = self.this_once(|it| passed_pawns(it, enemy).len() > old.len(), deed);
        point(Theme::PassedPawn, 26 + 7 * i32::from(rank_for(enemy, pawn)), text, pawn)
    }

    fn bishop_pair(&self) -> Option<Point> {
        let (side, [played, best]) = (self.side(), self.ends());
        let knights = |position: &Position| position.pieces(!side, Role::Knight).len();
        let fits = self.is_even(played)
            && has_bishop_pair(self.before(), side)
            && has_bishop_pair(best, side)
            && !has_bishop_pair(played, side)
            && knights(played) < knights(self.before());
        let deed = "gives up the pair of bishops for a knight".to_owned();
        let text = self.this_once(|it| !has_bishop_pair(it, side), deed);
        point(Theme::BishopPair, 40, text, self.before().pieces(side, Role::Bishop))
            .filter(|_| fits)
    }

    fn shut_in(&self) -> Option<Point> {
        let is_free_otherwise = |&it: &Square| {
            scope(&self.best.positions[1], it) > 2 || self.best.moves[0].from() == it
        };
        let piece = self
            .blocked()
            .into_iter()
            .filter(is_free_otherwise)
            .min_by_key(|&it| scope(self.after(), it))?;
        let weight = if role_on(self.after(), piece) == Some(Role::Bishop) { 40 } else { 24 };
        point(Theme::ShutIn, weight, this(format!("shuts in {}", the(self.after(), piece))), piece)
    }

    fn bad_trade(&self) -> Option<Point> {
        let (side, before, [played, best]) = (self.side(), self.before(), self.ends());
        let count = |position| officers(position, side).len();
        let is_even = lead(played, side) == lead(before, side);
        if count(played) >= count(before) || count(best) <= count(played) || !is_even {
            return None;
        }
        let both = |it: &Position| officers(it, side).len() + officers(it, !side).len();
        let once_traded = |deed| self.this_once(|it| both(it) < both(before), deed);
        let to = self.mv().to();
        let has_lost_queen = has_queen(before, side) && !has_queen(played, side);
        let what = if has_lost_queen { "queens" } else { "pieces" };
        let recapture = self.played.capture(0).and(self.played.capture(1));
        let (weight, text) = if is_pawn_ending(played) {
            (60, once_traded(format!("trades into a pawn ending, which suits {}", !side)))
        } else if lead(before, side) <= -1 {
            (46, once_traded(format!("trades {what} while behind in material")))
        } else if has_lost_queen && !king_attackers(before, !side).is_empty() {
            (
                44,
                once_traded(format!(
                    "trades queens, which takes the pressure off {}'s king",
                    !side
                )),
            )
        } else if let Some(back) = recapture.filter(|it| {
            rank_for(!side, it.from()) == 0 && worth(it.role()) > 100 && it.role() != Role::King
        }) {
            let helps = format!("This trade helps {}: ", !side);
            let brings = format!(" brings the {} into play.", back.role());
            (38, sentence![helps, named(self.after(), back), brings])
        } else if recapture.is_some() && scope(before, self.mv().from()) > scope(before, to) {
            (33, this(format!("trades the {} for a less active piece", self.mv().role())))
        } else {
            (20, once_traded(format!("trades {what}, which eases {}'s game", !side)))
        };
        point(Theme::Trade, weight, text, to)
    }

    fn passive_move(&self) -> Option<Point> {
        let (side, mv) = (self.side(), self.mv());
        let [old, new] = [scope(self.before(), mv.from()), scope(self.after(), mv.to())];
        let (weight, theme, text) = match mv.role() {
            _ if self.played.capture(0).is_some() || mv.wing().is_some() => return None,
            Role::Pawn => return None,
            Role::King
                if is_ending(self.after())
                    && ring(mv.to()) > ring(self.best.positions[1].king(side)) =>
            {
                (30, Theme::KingActivity, this("takes the king away from the centre"))
            }
            Role::King => return None,
            Role::Knight if ring(mv.to()) == 3 && new <= 3 => {
                (34, Theme::Activity, this("puts the knight on the edge, where it has few squares"))
            }
            role if new * 3 <= old * 2 && old >= new + 2 => (
                20 + 2 * (old - new).min(6),
                Theme::Activity,
                this(format!("makes the {role} passive: it has fewer squares on {}", mv.to())),
            ),
            _ => return None,
        };
        point(theme, weight, text, mv.to())
    }
}
