//! The order in which a player goes through their bad moves.

use arbiter::engine::Color;

use super::{Judged, Review};
use crate::coach::findable::RARE;

impl Review {
    /// A side's bad moves. With a rating, those that the player could best have avoided come first,
    /// and otherwise they are in the order of play.
    pub fn lessons(&self, side: Color) -> Vec<&Judged> {
        let is_lesson = |it: &&Judged| it.mover == side && it.grade().is_some();
        let mut lessons = Vec::from_iter(self.moves.iter().filter(is_lesson));
        if self.is_ranked(side) {
            lessons.sort_by(|one, other| {
                let by_grade = other.is_mistake().cmp(&one.is_mistake());
                by_grade.then(other.avoidable().total_cmp(&one.avoidable()))
            });
        }
        lessons
    }

    pub fn is_ranked(&self, side: Color) -> bool {
        self.moves.iter().any(|it| it.mover == side && it.findable.is_some())
    }
}

impl Judged {
    /// The points that a player of this rating would have kept, on average.
    fn avoidable(&self) -> f32 {
        self.lost * self.findable.unwrap_or(1.0)
    }

    /// A good move where few avoid a mistake.
    pub fn is_well_found(&self) -> bool {
        self.grade().is_none() && self.findable.is_some_and(|it| it < RARE)
    }
}
