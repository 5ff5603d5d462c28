//! Adding a player's games from a site to a store, with none twice and none left out.

mod recoding;
mod tally;

mod download;

mod file;

mod chesscom;
mod lichess;

use std::path::Path;

use serde::{Deserialize, Serialize};

use self::{download::Download, file::GameFile};
pub use self::{
    download::{FetchError, Limits, Mark, Offered, Store},
    file::UUID_TAG,
    tally::Tally,
};
use super::lichess::{Lichess, terms::Name};
use crate::files::decoding::LegacyEncoding;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Provider {
    Lichess,
    Chesscom,
}

impl Provider {
    pub const ALL: [Provider; 2] = [Provider::Lichess, Provider::Chesscom];

    pub fn name(self) -> &'static str {
        match self {
            Provider::Lichess => "Lichess",
            Provider::Chesscom => "Chess.com",
        }
    }
}

/// Whose games are wanted, and how the work is followed.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub provider: Provider,
    pub player: &'a Name,
    pub limits: Limits,
    /// Its network also reaches Chess.com.
    pub lichess: &'a Lichess,
    pub is_stopped: &'a dyn Fn() -> bool,
    pub progress: &'a dyn Fn(&Tally),
}

/// What was added stays added, whatever stopped it.
pub type Fetched = (Tally, Result<(), FetchError>);

/// Goes on from a mark.
pub fn fetch(order: Order, mark: Mark, store: &mut dyn Store) -> Fetched {
    let Order { player, limits, lichess, is_stopped, progress, .. } = order;
    let mut download = Download { tally: Tally::default(), mark, limits, store, progress };
    let fetched = match order.provider {
        Provider::Lichess => lichess::fetch(lichess, player, &mut download, is_stopped),
        Provider::Chesscom => {
            chesscom::fetch(&lichess.network.chesscom, player, &mut download, is_stopped)
        }
    };
    let written = download.store.finish(&download.mark, fetched.is_ok());
    (download.tally.added, download.tally.games) = download.store.counts();
    (download.tally, fetched.and(written))
}

/// `cache` is the folder that remembers how far it came.
pub fn fetch_to_file(
    order: Order,
    path: &Path,
    encoding: LegacyEncoding,
    cache: Option<&Path>,
) -> Fetched {
    let subject = format!("{} {}", order.provider.name(), order.player).to_lowercase();
    match GameFile::open(path, encoding, order.limits.is_none().then_some(&subject), cache) {
        Ok(mut file) => fetch(order, file.mark.clone(), &mut file),
        Err(error) => (Tally::default(), Err(error)),
    }
}
