//! Preparing for an opponent from a file of games.

use std::sync::atomic::AtomicBool;

use arbiter::notation::pgn::Fault;

use super::{
    players::{PlayerError, newest_games_of},
    repertoire::RepertoireFile,
};
use crate::{
    coach::{
        analyst::Analyst,
        report::MOST_GAMES,
        searcher::{SearchError, Searcher},
    },
    files::{decoding::LegacyEncoding, input::Input},
    training::preparation::Preparation,
};

#[derive(Debug, thiserror::Error)]
pub enum PrepareError {
    #[error("{0}: {1}")]
    Player(String, PlayerError),
    #[error(transparent)]
    Search(#[from] SearchError),
}

/// From the player's newest games. It also gives their faults, each with its game's number.
pub fn prepare(
    input: Input,
    encoding: LegacyEncoding,
    player: &str,
    repertoires: &[RepertoireFile],
    stop: &AtomicBool,
    progress: &dyn Fn(f32),
) -> Result<(Preparation, Vec<(u64, Fault)>), PrepareError> {
    let name = input.name.clone();
    let games = newest_games_of(input.games(encoding).0, player, MOST_GAMES, |_, _| true)
        .map_err(|error| PrepareError::Player(name, error))?;
    let repertoires = Vec::from_iter(repertoires.iter().map(|it| &*it.repertoire));
    let mut searcher = Searcher::for_the_coach();
    let analyst = &mut Analyst::new(&mut searcher, stop);
    Ok((
        Preparation::new(games.player, &games.entries, &repertoires, analyst, progress)?,
        games.faults,
    ))
}
