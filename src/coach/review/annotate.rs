//! A review written into its game.

use arbiter::{
    bot::Score,
    engine::Color,
    game::{Evaluation, Game, NodeId, ReviewGrade, ReviewNote},
};

use super::{Grade, Judged, Quality, Review, note};

impl Review {
    /// Puts this review in the place of all that an earlier one wrote. People's notes stay as they are.
    pub fn annotate(&self, game: &mut Game) {
        game.notes_mut(NodeId::START).review = self.start.map(|start| {
            let mut note = ReviewNote::default();
            note.eval = Some(evaluation(start));
            Box::new(note)
        });
        let summary = self.turning_points(game).unwrap_or_default();
        for judged in &self.moves {
            // Another program may have made a variation of a line that was reviewed.
            let siblings = game[judged.node].parent().map_or(&[][..], |it| game[it].children());
            for variation in Vec::from_iter(siblings.iter().skip(1).copied()) {
                game.clear_review_from(variation);
            }
            let mut note = judged.note(game);
            if judged.node == game.main_end() {
                note.summary = summary.to_string();
            }
            game.set_review(judged.node, note, judged.grade().map_or(&[], |_| &judged.best));
        }
    }

    /// Writes only the notes on one side's mistakes, with which a game does not count as reviewed.
    pub fn mark_mistakes(&self, game: &mut Game, side: Color) {
        for judged in self.moves.iter().filter(|it| it.mover == side && it.is_mistake()) {
            let mut note = judged.note(game);
            note.eval = None;
            game.set_review(judged.node, note, &judged.best);
        }
    }
}

pub fn evaluation(for_white: Score) -> Evaluation {
    match for_white {
        Score::Centipawns(value) => Evaluation::Centipawns(value),
        Score::Mate(moves) => Evaluation::Mate(moves),
    }
}

impl Judged {
    fn note(&self, game: &Game) -> ReviewNote {
        let mut note = ReviewNote::default();
        note.eval = (!game[self.node].position().is_checkmate()).then_some(evaluation(self.score));
        note.grade = match self.quality {
            Quality::Bad(Grade::Inaccuracy) => Some(ReviewGrade::Inaccuracy),
            Quality::Bad(Grade::Mistake) => Some(ReviewGrade::Mistake),
            Quality::Bad(Grade::Blunder) => Some(ReviewGrade::Blunder),
            Quality::Great => Some(ReviewGrade::Great),
            Quality::Brilliant => Some(ReviewGrade::Brilliant),
            Quality::Best | Quality::Good => None,
        };
        let is_notable = note.grade.is_some() || self.is_well_found();
        if let Some(reason) = self.reason.as_ref().filter(|_| is_notable) {
            // Rounded down, so that a rare find is still one when it is read back.
            note.findable = self.findable.map(|it| (it * 100.0) as u8);
            (note.text, note.reason) = (reason.text.to_string(), note::write(reason));
        }
        note
    }
}
