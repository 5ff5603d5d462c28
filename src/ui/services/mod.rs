//! What outlives an activity: connections, the open file, the opening tree and the saver.

pub mod explorer;
pub mod links;
pub mod reporter;
pub mod saver;
pub mod today;

use std::{any::Any, sync::Arc};

use self::{explorer::Explorer, links::Links, reporter::Reporter, saver::Saver};
use crate::{
    collections::{in_file::GameInFile, source::Source},
    profile::folders::Folders,
    training::preparation::Preparation,
};

pub struct Services {
    pub links: Links,
    pub explorer: Explorer,
    pub reporter: Reporter,
    pub saver: Saver,
    pub today: today::Today,
    pub file: OpenFile,
    /// The last opponent that was prepared for.
    pub prepared: Option<Arc<Preparation>>,
}

#[derive(Default)]
pub struct OpenFile {
    /// What Reload reads again.
    pub source: Option<Source>,
    /// The dialog that lists a file's games, while it is closed.
    pub closed_list: Option<Box<dyn Any>>,
    /// A game that was saved, until that list has heard of it.
    pub written: Option<GameInFile>,
}

impl Services {
    pub fn new(folders: Option<Folders>) -> Services {
        let (links, explorer, file) = Default::default();
        Services {
            today: Default::default(),
            links,
            explorer,
            reporter: Reporter::default(),
            saver: Saver::new(folders),
            file,
            prepared: None,
        }
    }
}
