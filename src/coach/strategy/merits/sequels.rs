//! What a quiet move is for: a later move that it makes possible, or one that it stops.

use arbiter::{
    bot::exchange,
    engine::{Bitboard, Move, Position, Role, Square, attack_queries},
};

use super::Change;
use crate::coach::{
    danger::passed,
    played_line::PlayedLine,
    sentence::{file_of, named, sentence, the},
    strategy::{
        Point,
        facts::*,
        point,
        standing::{is_outpost, standing},
    },
    theme::Theme,
};

/// A move with a merit of this weight is worth preparing, or stopping.
const WORTHWHILE: i32 = 32;

/// The weightiest thing that a move does by itself.
fn chief_merit(line: &PlayedLine, ply: usize) -> Option<Point> {
    let merits = Change::new(line, ply)?.own_merits().into_iter();
    merits.rev().max_by_key(|it| it.weight).filter(|it| it.weight >= WORTHWHILE)
}

fn is_playable(position: &Position, mv: Move) -> bool {
    position.play(mv).is_ok() && exchange(position, mv) >= 0
}

impl Change<'_> {
    /// Where the piece goes next.
    pub(super) fn route(&self) -> Option<Point> {
        if !self.is_quiet(&[Role::Knight, Role::Bishop, Role::Rook, Role::Queen]) || !self.stays() {
            return None;
        }
        let (mut square, mut found) = (self.mv.to(), Vec::new());
        for ply in [2, 4, 6].map(|it| self.ply + it) {
            let Some(step) = Change::new(self.line, ply).filter(|it| it.mv.from() == square) else {
                continue;
            };
            square = step.mv.to();
            if step.is_capture() || square == self.mv.from() {
                break;
            }
            found.extend(self.heading_for(&step).map(|it| (it.weight - ply as i32, it)));
        }
        found.into_iter().max_by_key(|it| it.0).map(|it| it.1).or_else(|| self.knight_prospect())
    }

    fn heading_for(&self, step: &Change) -> Option<Point> {
        let (role, goal) = (self.mv.role(), step.mv.to());
        let sends = |why: String| format!("sends the {role} towards {goal}, {why}");
        let (weight, text) = if step.seventh_rank().is_some() && role == Role::Rook {
            let (file, rank) = (file_of(goal), seventh(self.side));
            let text = format!("takes the {file}, to bring the rook in on the {rank} rank");
            return point(Theme::OpenFile, 52, text, goal).filter(|_| {
                self.mv.to().file() == goal.file() && self.mv.from().file() != goal.file()
            });
        } else if step.outpost().is_some() {
            (46, sends("where no pawn can attack it".to_owned()))
        } else if step.against_a_passed_pawn().is_some_and(|it| it.theme == Theme::Blockade) {
            (44, sends("to blockade the passed pawn".to_owned()))
        } else if step.attack().is_some() {
            (38, sends("to attack the king".to_owned()))
        } else if let Some(target) = step.threat().or_else(|| step.pressure()) {
            let target =
                target.squares.into_iter().find(|&it| step.newly_attacked().contains(it))?;
            // A piece that has only just come there is not what the move was aimed at.
            self.after.piece_at(target).filter(|&it| Some(it) == step.after.piece_at(target))?;
            (35, sends(format!("to attack {}", the(step.after, target))))
        } else if standing(step.after, self.side, goal)?
            > standing(self.before, self.side, self.mv.from())?
        {
            (if role == Role::Knight { 36 } else { 25 }, sends("where it does more".to_owned()))
        } else {
            return None;
        };
        point(Theme::PieceRoute, weight, text, goal)
    }

    /// A good square that the knight can reach next, and could not before.
    fn knight_prospect(&self) -> Option<Point> {
        let again = passed(self.after).filter(|_| self.mv.role() == Role::Knight)?;
        let now = standing(self.before, self.side, self.mv.from())?;
        let gain = |mv: Move| Some(standing(&again.play(mv).ok()?, self.side, mv.to())? - now);
        let jumps = again.moves_from(self.mv.to());
        let jump = jumps
            .into_iter()
            .filter(|&it| again.captured_by(it).is_none() && is_playable(&again, it))
            .max_by_key(|&it| gain(it))
            .filter(|&it| gain(it) >= Some(2))?;
        let (weight, why) = match is_outpost(self.after, self.side, jump.to()) {
            true => (40, "where no pawn can attack it"),
            false => (29, "where it would do more"),
        };
        let text = format!("brings the knight within reach of {}, {why}", jump.to());
        point(Theme::PieceRoute, weight, text, jump.to())
    }

    /// A later move of another piece, for which this one gives support or makes way.
    pub(super) fn preparation(&self) -> Option<Point> {
        let again = passed(self.after).filter(|_| !self.is_capture() && self.stays())?;
        let in_the_line = [2, 4].into_iter().filter_map(|plies| {
            let found = self.prepared(self.line, self.ply + plies)?;
            Some(Point { weight: (found.weight - 3 * plies as i32).min(38), ..found })
        });
        // A pawn break is a plan even if the line puts it off.
        let pushes = again.legal_moves();
        let pushes =
            pushes.into_iter().filter(|&it| it.role() == Role::Pawn && is_playable(&again, it));
        let on_the_board = pushes.filter_map(|mv| {
            let found = self.prepared(&PlayedLine::new(&again, &[mv]), 0)?;
            Some(Point { weight: found.weight.min(50) - 22, ..found })
        });
        in_the_line.chain(on_the_board).max_by_key(|it| it.weight)
    }

    fn prepared(&self, line: &PlayedLine, ply: usize) -> Option<Point> {
        let next = Change::new(line, ply).filter(|it| !it.is_capture())?;
        let (from, to) = (next.mv.from(), next.mv.to());
        let stands_behind = (self.mv.role(), next.mv.role()) == (Role::Rook, Role::Pawn)
            && self.newly_attacked().contains(from)
            && self.mv.to().file() == from.file();
        let supports = self.newly_attacked().contains(to) || stands_behind;
        let makes_way = (attack_queries::between(from, to) | to).contains(self.mv.from());
        let was_there = self.after.piece_at(from) == next.before.piece_at(from);
        if from == self.mv.to() || !was_there || !supports && !makes_way {
            return None;
        }
        let is_aim = |theme: Theme| {
            theme == Theme::Centre
                || theme.is_positional() && !matches!(theme, Theme::Trade | Theme::KingActivity)
        };
        let merit = chief_merit(line, ply).filter(|it| is_aim(it.theme))?;
        let text =
            sentence!["prepares ", named(next.before, next.mv), ", a move that ", merit.text];
        point(merit.theme, merit.weight, text, merit.squares | to)
    }

    /// A good move that the other side had, and has no more.
    pub(super) fn prevention(&self) -> Option<Point> {
        let waited = passed(self.before)
            .filter(|_| !self.is_capture() && !self.after.is_check() && self.is_safe())?;
        let covered = self.newly_attacked() | self.mv.to();
        let is_stopped = |&mv: &Move| {
            covered.contains(mv.to())
                && waited.captured_by(mv).is_none()
                && is_playable(&waited, mv)
                && !is_playable(self.after, mv)
        };
        let moves = waited.legal_moves();
        let with_merit = |mv| Some((mv, chief_merit(&PlayedLine::new(&waited, &[mv]), 0)?));
        // The other side's aims against the piece that moved went with it.
        let (mv, merit) = moves
            .into_iter()
            .filter(is_stopped)
            .filter_map(with_merit)
            .filter(|(_, it)| {
                !it.squares.contains(self.mv.from())
                    && !matches!(it.theme, Theme::Development | Theme::Centre | Theme::OpenDiagonal)
            })
            .max_by_key(|(_, it)| it.weight)?;
        let retreat = self.retreat();
        let aside = retreat.map(|(piece, square)| {
            format!(", and gives {} a retreat on {square}", the(self.after, piece))
        });
        let stops = format!("stops {}'s ", !self.side);
        let text = sentence![
            stops,
            named(&waited, mv),
            ", a move that ",
            merit.text,
            aside.unwrap_or_default()
        ];
        let weight = (merit.weight - 4).min(40) - if self.mv.role() == Role::Pawn { 0 } else { 8 };
        point(
            Theme::Prevention,
            weight,
            text,
            Bitboard::from_iter(retreat.map(|it| it.1)) | mv.to(),
        )
    }

    /// A bishop in front of its pawns that can now go back to the square that this pawn left.
    fn retreat(&self) -> Option<(Square, Square)> {
        let from = Some(self.mv.from()).filter(|_| self.mv.role() == Role::Pawn)?;
        let bishops = self.after.pieces(self.side, Role::Bishop);
        let mut bishops =
            (attack_queries::attackers(self.after, from, self.side) & bishops).into_iter();
        Some((bishops.find(|&it| rank_for(self.side, it) > rank_for(self.side, from))?, from))
    }
}
