//! What the commands that go online share.

use std::error::Error as StdError;

use super::Error;
use crate::{
    online::{lichess::Lichess, site::Network},
    profile::{
        folders::Folders,
        login,
        my_games::MyGames,
        settings::{self, Settings},
    },
};

pub struct Own {
    pub folders: Option<Folders>,
    pub settings: Settings,
}

impl Own {
    pub fn load() -> Own {
        let folders = Folders::from_environment();
        Own {
            settings: folders.as_ref().map(|it| settings::load(it).0).unwrap_or_default(),
            folders,
        }
    }

    pub fn my_games(&self) -> MyGames {
        MyGames::load(self.folders.as_ref(), &self.settings.name)
    }

    pub fn network(&self) -> Network {
        Network::from_environment(&self.settings.contact)
    }

    pub fn lichess(&self) -> Result<Lichess, Error> {
        Ok(Lichess {
            network: self.network(),
            token: login::token(self.folders.as_ref()).map_err(failed)?,
        })
    }
}

pub fn failed(error: impl StdError) -> Error {
    Error::new(error.to_string())
}
