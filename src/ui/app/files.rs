//! Opening, reloading, pasting and copying.

use crossterm::event::KeyCode;
use tui_input::InputRequest;

use super::App;
use crate::{
    files::save::Format,
    library::{
        document::{Document, OpenError, Source, looks_like_fen},
        puzzles::Selection,
    },
    printable::printable,
    ui::{
        dialog::{Dialog, Picker},
        message::Effect,
        notice::{Notice, Tone},
        screen::Screen,
    },
};

impl App {
    pub(super) fn open_picker(&mut self) {
        self.pause_clock();
        self.keep_last_state();
        let (picker, list) = Picker::new(self.places.clone());
        self.dialogs.push(Dialog::Picker(Box::new(picker)));
        self.effects.push(list);
    }

    /// A line goes into the text being typed, if there is one. Anything else is opened.
    pub(super) fn paste(&mut self, text: String) {
        if let Some(input) = self.dialogs.last_mut().and_then(Dialog::input) {
            printable(&text).chars().for_each(|c| _ = input.handle(InputRequest::InsertChar(c)));
            return;
        }
        let line = Some(text.trim()).filter(|it| !it.contains(['\n', '\r']) && !looks_like_fen(it));
        match (self.dialogs.last_mut(), line) {
            (_, Some("")) => {}
            (Some(Dialog::Picker(picker)), Some(line)) => self.effects.extend(picker.paste(line)),
            (Some(Dialog::Games), Some(line)) if !line.starts_with(['[', '/', '~']) => {
                self.games.iter_mut().for_each(|games| games.paste(line));
            }
            (None, Some(line)) if self.prompt.is_some() && !line.contains([' ', '/', '.']) => {
                line.chars().for_each(|c| self.type_key(KeyCode::Char(c).into()));
            }
            _ => self.effects.push(Effect::OpenPasted(text, self.places.clone())),
        }
    }

    pub(super) fn copy_position(&mut self) {
        let (text, format) = self.screen.position_text();
        // Not every terminal lets a program set the clipboard, so a FEN is shown as well.
        let shown =
            if text.contains('\n') { format!("The board, as {format}.") } else { text.clone() };
        self.notice = Some(Notice::new(Tone::Good, "Copied", shown));
        self.effects.push(Effect::Copy(text));
    }

    pub(super) fn copy_game(&mut self) {
        self.effects.extend(self.screen.text(Format::Pgn).map(Effect::Copy));
        self.notice = Some(Notice::new(Tone::Good, "Copied", "The game, as PGN."));
    }

    /// A file that cannot be read leaves the board as it was.
    pub(super) fn opened(&mut self, source: Source, document: Result<Document, OpenError>) {
        let name = source.name().into_owned();
        match document {
            Ok(Document::Collection(collection)) => self.list(source, collection),
            Ok(Document::Puzzles(_)) if self.editor().is_none() => {
                self.solve(Selection { source: Some(source), ..Selection::default() });
            }
            Ok(document) => self.put_on_board(source, document, &name),
            Err(error) => {
                self.dialogs.clear();
                self.notice = Some(Notice::new(Tone::Bad, "Cannot open", error.to_string()));
            }
        }
    }

    pub(super) fn put_on_board(&mut self, source: Source, document: Document, name: &str) {
        let fault = document.fault().map(|fault| Notice::new(Tone::Bad, "Faulty game", fault));
        if let Screen::Editor(editor) = &mut self.screen {
            (self.hand.held, self.notice) = (None, fault);
            return editor.load(Screen::new(document, "").rules());
        }
        let is_reload = self.dialogs.is_empty() && self.source.as_ref() == Some(&source);
        let (cursor, step) = (self.hand.cursor, self.class().map(|class| class.at));
        self.show(Screen::new(document, name));
        // A teacher who reloads wants to see the step that they have just changed.
        if let (Screen::Lesson(class), Some(step), true) = (&mut self.screen, step, is_reload) {
            class.go_to(step);
        }
        self.face_step();
        self.notice = fault;
        if is_reload {
            self.hand.cursor = cursor;
            let standing = self.status().unwrap_or_else(|| Notice::plain(source.name()));
            self.notice = Some(match standing.tone {
                Tone::Bad => standing,
                _ => Notice { tone: Tone::Good, heading: "Reloaded", ..standing },
            });
        }
        if matches!(source, Source::Pasted(_)) {
            self.changed();
        }
        self.source = Some(source).filter(|source| !matches!(source, Source::Pasted(_)));
    }
}
