//! Opening and reloading files.

use super::App;
use crate::{
    store::document::{Document, OpenError, Source},
    ui::{
        dialog::{Dialog, Picker},
        notice::{Notice, Tone},
        screen::Screen,
    },
};

impl App {
    pub(super) fn open_picker(&mut self) {
        let (picker, list) = Picker::new(self.places.clone());
        self.dialogs.push(Dialog::Picker(Box::new(picker)));
        self.effects.push(list);
    }

    /// A file that cannot be read leaves the board as it was.
    pub(super) fn opened(&mut self, source: Source, document: Result<Document, OpenError>) {
        let document = match document {
            Ok(document) => document,
            Err(error) => {
                self.dialogs.clear();
                self.notice = Some(Notice::new(Tone::Bad, "Cannot open", error.to_string()));
                return;
            }
        };
        let is_reload = self.dialogs.is_empty() && self.source.as_ref() == Some(&source);
        let cursor = self.hand.cursor;
        self.show(Screen::new(document, &source.name()));
        if is_reload {
            self.hand.cursor = cursor;
            let standing = self.status().unwrap_or_else(|| Notice::plain(source.name()));
            self.notice = Some(match standing.tone {
                Tone::Bad => standing,
                _ => Notice { tone: Tone::Good, heading: "Reloaded", ..standing },
            });
        }
        self.source = Some(source);
    }
}
