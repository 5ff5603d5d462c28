//! Every move of a game, graded by the winning chances that it lost.

mod annotate;
mod note;
mod order;
mod quick;
mod read;
mod study;
#[cfg(test)]
mod tests;

use arbiter::{
    bot::Score,
    engine::{Color, Move},
    game::{Game, NodeId},
};

pub use annotate::evaluation;
pub use quick::{explain_mistakes, quick_review};
pub use study::{Plan, review};

use super::{
    chances::{Grade, accuracy, winning},
    reason::Reason,
    sentence::Sentence,
    verdict::Quality,
};

/// How many moments decide a game, at most.
const MOST_DECISIVE: usize = 3;

#[derive(Debug, Clone)]
pub struct Review {
    pub moves: Vec<Judged>,
    /// White's and Black's, if they made a move.
    pub accuracy: [Option<f32>; 2],
    /// For White, before the first move. It is known only if that move is graded.
    start: Option<Score>,
}

#[derive(Debug, Clone)]
pub struct Judged {
    pub node: NodeId,
    pub mover: Color,
    /// White's, after the move.
    pub chances: f32,
    /// For White, after the move.
    pub score: Score,
    pub lost: f32,
    pub quality: Quality,
    /// The best line from the position before, as far as it is worth showing.
    pub best: Vec<Move>,
    /// Its text is the whole message.
    pub reason: Option<Reason>,
    /// The chance that a player of the mover's rating avoids a mistake here.
    pub findable: Option<f32>,
}

impl Review {
    /// Accuracy comes from what a reviewed game records, so that it is the same when reopened.
    fn new(game: &Game, start: Option<Score>, moves: Vec<Judged>) -> Review {
        let mut review = Review { moves, start, accuracy: [None; 2] };
        review.accuracy = Color::ALL.map(|side| {
            accuracy(review.losses(game).filter(|(it, _)| it.mover == side).map(|(_, lost)| lost))
        });
        review
    }

    /// Each move but a null move, with the loss that counts for accuracy.
    pub fn losses<'a>(&'a self, game: &'a Game) -> impl Iterator<Item = (&'a Judged, f32)> {
        let before = [self.start.map(winning)]
            .into_iter()
            .chain(self.moves.iter().map(|it| Some(it.chances)));
        let moves =
            self.moves.iter().zip(before).filter(|(it, _)| game[it.node].last_move().is_some());
        moves.map(|(judged, before)| {
            let (least, most) = Grade::range(judged.grade());
            (judged, judged.drop_from(before).clamp(least, most))
        })
    }

    /// The same review for another game that has the same main line as `from`.
    pub fn moved_to(mut self, from: &Game, to: &Game) -> Review {
        for (judged, node) in self.moves.iter_mut().zip(to.main_line()) {
            let siblings = from[judged.node].parent().map_or(&[][..], |it| from[it].children());
            let better =
                siblings.iter().find(|&&it| from[it].last_move() == judged.best.first().copied());
            let line =
                std::iter::successors(better.copied(), |&it| from[it].children().first().copied());
            (judged.best, judged.node) =
                (line.map_while(|it| from[it].last_move()).collect(), node);
        }
        self
    }

    /// The few moves that lost the most, in the order of play. A chance that was missed for several
    /// moves running is one moment.
    pub fn decisive<'a>(&'a self, game: &'a Game) -> Vec<&'a Judged> {
        let mut worst =
            Vec::from_iter(self.losses(game).enumerate().filter(|(_, (it, _))| it.is_mistake()));
        worst
            .sort_unstable_by(|one, other| other.1.1.total_cmp(&one.1.1).then(one.0.cmp(&other.0)));
        let mut chosen: Vec<(usize, &Judged)> = Vec::new();
        for (ply, (judged, _)) in worst {
            let is_same = |(at, it): &(usize, &Judged)| {
                at.abs_diff(ply) <= 4 && it.best.first() == judged.best.first()
            };
            if chosen.len() < MOST_DECISIVE && !chosen.iter().any(is_same) {
                chosen.push((ply, judged));
            }
        }
        chosen.sort_unstable_by_key(|(ply, _)| *ply);
        chosen.into_iter().map(|(_, judged)| judged).collect()
    }

    /// "The game turned on 12. Nxd3 (fork) and 19... Qa4 (pin)."
    pub fn turning_points(&self, game: &Game) -> Option<Sentence> {
        note::turning_points(game, &self.decisive(game))
    }
}

impl Judged {
    pub fn grade(&self) -> Option<Grade> {
        self.quality.grade()
    }

    /// Or a blunder.
    pub fn is_mistake(&self) -> bool {
        self.grade() >= Some(Grade::Mistake)
    }

    /// The mover's loss, given White's chances before the move.
    fn drop_from(&self, before: Option<f32>) -> f32 {
        let change = self.chances - before.unwrap_or(self.chances);
        if self.mover == Color::White { -change } else { change }
    }
}
