//! Saving to a file of the person's choice.

use tui_input::Input;

use super::App;
use crate::{
    files::{
        input::ReadError,
        save::{Format, IfExists, Saved, Saving},
    },
    printable::printable,
    ui::{
        dialog::{Command, Dialog, Menu, SaveAs},
        message::Effect,
        notice::{Notice, Tone},
    },
};

impl App {
    pub(super) fn open_save(&mut self) {
        let all = [Format::Pgn, Format::Fen, Format::Setup, Format::Lesson].into_iter();
        let formats = all.filter(|&format| self.screen.text(format).is_some()).collect();
        self.dialogs.push(Dialog::SaveAs(SaveAs { input: Input::default(), formats }));
    }

    pub(super) fn save_as(&mut self, name: &str, format: Format) {
        let path = self.places.resolve(name);
        match self.screen.text(format) {
            Some(text) => self.effects.push(Effect::Save(Saving {
                path,
                format,
                text,
                if_exists: IfExists::Ask,
            })),
            None => {
                let why = match (self.class(), format) {
                    (Some(_), _) => "A lesson can only be saved as a lesson file (.toml).",
                    (None, Format::Lesson) => {
                        "Only a lesson can be saved as a lesson file (.toml)."
                    }
                    (None, _) => {
                        "An exercise board has no turns, so it can only be saved as a setup file (.txt)."
                    }
                };
                self.notice = Some(Notice::new(Tone::Bad, "Not saved", why));
            }
        }
    }

    pub(super) fn saved(&mut self, saving: Saving, result: Result<Saved, ReadError>) {
        let path = saving.path.display();
        self.notice = Some(match result {
            Ok(Saved::Done) => Notice::new(Tone::Good, "Saved", path.to_string()),
            Err(error) => Notice::new(Tone::Bad, "Not saved", error.to_string()),
            Ok(Saved::Exists { may_replace: false, may_append: false }) => {
                let why = "holds several games or positions, and this cannot be added to them.";
                Notice::new(Tone::Bad, "Not saved", format!("{path} {why} Choose another name."))
            }
            Ok(Saved::Exists { may_replace, may_append }) => {
                let ways = [
                    (may_append, "Add this at its end", IfExists::Append),
                    (may_replace, "Replace it", IfExists::Replace),
                ];
                let choice = |(_, label, if_exists): (bool, &str, _)| {
                    (label.to_owned(), Command::Save(Saving { if_exists, ..saving.clone() }))
                };
                let choices = ways.into_iter().filter(|way| way.0).map(choice).collect();
                let mut menu = Menu::new("That file exists", choices, "Leave it as it is");
                // A second Enter, pressed out of habit, must not destroy anything.
                menu.selected = if may_append { 0 } else { 1 };
                self.dialogs.push(Dialog::Menu(menu));
                Notice::plain(printable(&format!("{path} exists already.")))
            }
        });
    }
}
