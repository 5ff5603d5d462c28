//! A review written into its game.

use arbiter::{
    bot::Score,
    game::{Evaluation, Game, NodeId},
};

use super::{Grade, Judged, Review};

/// The half-moves of the better line that are kept, unless it mates.
const SHOWN: usize = 8;

impl Review {
    /// Adds glyphs, sentences and better lines to the game that was reviewed, and sets its
    /// evaluations. Other notes stay, and doing it again changes nothing.
    pub fn annotate(&self, game: &mut Game) {
        let current = game.current();
        if let Some(start) = self.start {
            game.notes_mut(NodeId::START).eval = Some(evaluation(start));
        }
        for judged in &self.moves {
            judged.write_notes(game);
            if judged.grade.is_some() {
                judged.write_better_line(game);
            }
        }
        game.go_to(current);
    }
}

pub fn evaluation(for_white: Score) -> Evaluation {
    match for_white {
        Score::Centipawns(value) => Evaluation::Centipawns(value),
        Score::Mate(moves) => Evaluation::Mate(moves),
    }
}

impl Judged {
    fn write_notes(&self, game: &mut Game) {
        let is_mate = game[self.node].position().is_checkmate();
        let notes = game.notes_mut(self.node);
        notes.depth = None;
        notes.eval = (!is_mate).then_some(evaluation(self.score));
        let (Some(grade), Some(explanation)) = (self.grade, &self.explanation) else { return };
        if !Grade::ALL.iter().any(|grade| notes.nags.contains(&grade.nag())) {
            notes.nags.push(grade.nag());
        }
        let sentence = format!("{}. {}", grade.name(), explanation.text);
        // A comment that has been through a file may have been wrapped.
        if !Vec::from_iter(notes.comment.split_whitespace()).join(" ").contains(&sentence) {
            notes.comment = format!("{} {sentence}", notes.comment).trim_start().into();
        }
    }

    fn write_better_line(&self, game: &mut Game) {
        let Some(parent) = game[self.node].parent() else { return };
        let first = self.best.moves.first().copied();
        if game[parent].children().iter().any(|&child| game[child].last_move() == first) {
            return;
        }
        let shown = if matches!(self.best.score, Score::Mate(1..)) { usize::MAX } else { SHOWN };
        game.go_to(parent);
        for &mv in self.best.moves.iter().take(shown) {
            if game.play(mv).is_err() {
                break;
            }
        }
    }
}
