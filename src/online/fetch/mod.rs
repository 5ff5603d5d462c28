//! Adding a player's games from a site to a file, with none twice and none left out.

mod recoding;
mod tally;

mod file;

mod chesscom;
mod lichess;

use std::path::{Path, PathBuf};

use self::file::GameFile;
pub use self::{file::FetchError, tally::Tally};
use super::lichess::{Lichess, terms::Name};
use crate::files::decoding::LegacyEncoding;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Provider {
    Lichess,
    Chesscom,
}

impl Provider {
    pub fn name(self) -> &'static str {
        match self {
            Provider::Lichess => "Lichess",
            Provider::Chesscom => "Chess.com",
        }
    }
}

#[derive(Debug, Clone)]
pub struct Order {
    pub provider: Provider,
    pub player: Name,
    pub path: PathBuf,
    pub encoding: LegacyEncoding,
}

/// What was added stays added, whatever stops it. `cache` is the folder that remembers how far it came.
pub fn fetch(
    order: &Order,
    lichess: &Lichess,
    cache: Option<&Path>,
    is_stopped: &dyn Fn() -> bool,
    progress: &dyn Fn(&Tally),
) -> (Tally, Result<(), FetchError>) {
    let subject = format!("{} {}", order.provider.name(), order.player).to_lowercase();
    let mut file = match GameFile::open(&order.path, order.encoding, &subject, cache, progress) {
        Ok(file) => file,
        Err(error) => return (Tally::default(), Err(error)),
    };
    let fetched = match order.provider {
        Provider::Lichess => lichess::fetch(lichess, &order.player, &mut file, is_stopped),
        Provider::Chesscom => {
            chesscom::fetch(&lichess.network.chesscom, &order.player, &mut file, is_stopped)
        }
    };
    let written = file.finish(fetched.is_ok());
    (file.tally, fetched.and(written))
}
