//! A review written into its game.

use arbiter::{
    bot::Score,
    game::{Evaluation, Game, NodeId},
};

use super::{Grade, Judged, Quality, Review, note};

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
            if judged.grade().is_some() {
                judged.write_better_line(game);
            }
        }
        if let Some(sentence) = self.turning_points(game) {
            let notes = game.notes_mut(game.main_end());
            add(&mut notes.comment, &sentence.to_string());
        }
        if !self.moves.is_empty() && Review::read(game).is_none() {
            game.notes_mut(game.main_end()).commands.push(note::REVIEWED.to_owned());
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

fn add(comment: &mut String, sentence: &str) {
    // A comment that has been through a file may have been wrapped.
    if !Vec::from_iter(comment.split_whitespace()).join(" ").contains(sentence) {
        *comment = format!("{comment} {sentence}").trim_start().into();
    }
}

impl Judged {
    fn write_notes(&self, game: &mut Game) {
        let is_mate = game[self.node].position().is_checkmate();
        let notes = game.notes_mut(self.node);
        notes.depth = None;
        notes.eval = (!is_mate).then_some(evaluation(self.score));
        let nag = match self.quality {
            Quality::Bad(grade) => grade.nag(),
            Quality::Great => 1,
            Quality::Brilliant => 3,
            Quality::Best | Quality::Good => return note::write(None, notes),
        };
        let Some(reason) = &self.reason else { return };
        let is_judged = match self.grade() {
            Some(_) => Grade::ALL.iter().any(|grade| notes.nags.contains(&grade.nag())),
            None => notes.nags.iter().any(|nag| (1..=6).contains(nag)),
        };
        if !is_judged {
            notes.nags.push(nag);
        }
        note::write(Some(reason), notes);
        add(&mut notes.comment, &format!("{}. {}", self.quality.name(), reason.text));
    }

    fn write_better_line(&self, game: &mut Game) {
        let Some(parent) = game[self.node].parent() else { return };
        let first = self.best.first().copied();
        if game[parent].children().iter().any(|&child| game[child].last_move() == first) {
            return;
        }
        game.go_to(parent);
        for &mv in &self.best {
            if game.play(mv).is_err() {
                break;
            }
        }
    }
}
