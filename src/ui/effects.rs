//! The effects that need files.

use std::fs;

use super::message::{Effect, Message};
use crate::store::{document::Source, folder};

/// Reading more than this would make the list lag behind the keys.
const LARGEST_PREVIEW: u64 = 256 << 10;

/// Does an effect that needs no terminal, and gives its result.
pub fn perform(effect: Effect) -> Option<Message> {
    match effect {
        Effect::Open(source) => {
            let document = source.open_without_waiting();
            Some(Message::Opened(source, document))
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
        Effect::Suspend | Effect::Quit => None,
    }
}
