//! An analyst that is set up for one game.

use std::sync::atomic::AtomicBool;

use arbiter::game::Game;

use super::{analyst::Analyst, searcher::Searcher};

impl<'a> Analyst<'a> {
    pub fn for_game(game: &Game, searcher: &'a mut Searcher, stop: &'a AtomicBool) -> Analyst<'a> {
        Analyst { is_chess960: game.is_chess960(), ..Analyst::new(searcher, stop) }
    }
}
