//! Whether help is allowed in a match, and whether the match counts for a rating.

use arbiter::bot::Rating;

use super::{Match, MatchError, Permission, Seat, fair_play::FairPlayLimit};

/// A game that ends sooner was called off.
const LEAST_PLIES: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Help {
    Coach,
    /// The opening tree.
    Tree,
    /// Any that is about another position.
    Practice,
}

impl Match {
    /// `elsewhere` is what another game of the person's forbids.
    pub fn check_help(
        &self,
        help: Help,
        elsewhere: Option<FairPlayLimit>,
    ) -> Result<(), MatchError> {
        let own = FairPlayLimit::of(&self.game).filter(|_| help != Help::Practice);
        match (elsewhere.or(own), help) {
            (Some(FairPlayLimit::Correspondence), Help::Tree) | (None, Help::Practice) => Ok(()),
            (Some(limit), _) => Err(limit.into()),
            (None, _) => Ok(self.permissions.check(Permission::Coach)?),
        }
    }

    /// A game that is helped before its end no longer counts.
    pub fn note_help(&mut self, help: Help) {
        self.is_rated &= help == Help::Practice || self.game.result().is_some();
    }

    /// Whether the result is still to count for the person's rating.
    pub fn is_rated(&self) -> bool {
        self.is_rated
    }

    /// Only a game against the rated opponent can be.
    pub fn rated_if(mut self, is_rated: bool) -> Match {
        self.is_rated = is_rated && self.rated_opponent().is_some();
        self
    }

    /// The rating that the person's opponent plays at, if it has one.
    pub fn rated_opponent(&self) -> Option<Rating> {
        match self.seat(!self.lone_person()?) {
            Seat::Rated(rating) => Some(*rating),
            _ => None,
        }
    }

    /// The opponent and the person's score, once, if the game has ended and counts.
    pub fn take_rated_result(&mut self) -> Option<(Rating, f64)> {
        let (winner, side) = (self.game.result()?.winner(), self.lone_person()?);
        let counts =
            std::mem::take(&mut self.is_rated) && self.game.main_line().count() >= LEAST_PLIES;
        let score = winner.map_or(0.5, |it| if it == side { 1.0 } else { 0.0 });
        counts.then_some((self.rated_opponent()?, score))
    }
}
