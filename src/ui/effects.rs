//! The effects that need no terminal.

use std::fs;

use super::message::{Effect, Message, Post};
use crate::store::{document::Source, folder, folders::Folders, settings};

/// Reading more than this would make the list lag behind the keys.
const LARGEST_PREVIEW: u64 = 256 << 10;

pub struct Services {
    folders: Option<Folders>,
    #[allow(dead_code)]
    post: Post,
}

impl Services {
    pub fn new(folders: Option<Folders>, post: Post) -> Services {
        Services { folders, post }
    }

    /// Does an effect, and gives its result if it has one.
    pub fn perform(&mut self, effect: Effect) -> Option<Message> {
        match effect {
            Effect::Open(source) => {
                let document = source.open_without_waiting();
                Some(Message::Opened(source, document))
            }
            Effect::OpenPasted(text, places) => {
                self.perform(Effect::Open(Source::from_paste(text, &places)))
            }
            Effect::List(folder) => {
                let entries = folder::list(&folder);
                Some(Message::Listed(folder, entries))
            }
            Effect::Preview(Source::File(path))
                if fs::metadata(&path).is_ok_and(|file| file.len() > LARGEST_PREVIEW) =>
            {
                None
            }
            Effect::Preview(source) => {
                let document = source.open_without_waiting();
                Some(Message::Previewed(source, document))
            }
            Effect::SaveSettings(chosen) => match &self.folders {
                Some(folders) => settings::save(folders, &chosen)
                    .err()
                    .map(|it| Message::NotSaved(it.to_string())),
                None => {
                    Some(Message::NotSaved("There is no home folder to keep settings in.".into()))
                }
            },
            Effect::Copy(_) | Effect::Suspend | Effect::Quit => None,
        }
    }
}
