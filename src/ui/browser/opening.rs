//! Opening a file, a sample or a paste. What cannot be read leaves the board as it was.

use super::game_list;
use crate::{
    collections::{
        collection::{Collection, Indexer},
        document::Document,
        puzzles::Selection,
        source::Source,
    },
    profile::saved_games::Origin,
    training::homework::Assignment,
    ui::{
        activities::{for_document, homework, puzzle},
        activity::{Activity, Command, Context, Provenance, Request},
        commands::Action,
        dialogs::waiting::wait_for,
        job::Worker,
        notice::{Notice, Tone},
    },
};

/// A document, made ready for the screen.
pub enum Opened {
    /// With what was wrong in it, or had to be guessed.
    Board(Box<dyn Activity>, Option<Notice>),
    /// A game of a list, as it was left under My games.
    Edited(Box<dyn Activity>, Origin),
    List(Collection, Option<Box<Indexer>>),
    Puzzles,
    Homework(Box<Assignment>),
}

impl Opened {
    /// It takes a while for a long document, so it belongs in a job.
    pub fn new(document: Document, name: &str) -> Opened {
        let warnings = document.warnings().join(" ");
        let trouble = match document.fault() {
            Some(fault) => Some(Notice::bad("Faulty game", fault)),
            None => (!warnings.is_empty()).then(|| Notice::bad("Warning", warnings)),
        };
        match document {
            Document::Collection(collection, indexer) => Opened::List(collection, indexer),
            Document::Assignment(assignment) => Opened::Homework(assignment),
            single => match for_document(single, name) {
                Some(activity) => Opened::Board(activity, trouble),
                None => Opened::Puzzles,
            },
        }
    }

    pub fn show(self, source: Source, is_reload: bool, cx: &mut Context) {
        match self {
            Opened::List(collection, indexer) => {
                game_list::show(source, (collection, indexer), None, cx)
            }
            Opened::Edited(activity, origin) => {
                let then = Command::new(|cx| {
                    let [save, revert] = [Action::Save, Action::Revert].map(|it| cx.key_for(it));
                    let text = format!(
                        "Your edits are not in the file yet. {save} saves them, and {revert} drops them."
                    );
                    cx.notify(Notice::new(Tone::Plain, "Unsaved", text));
                });
                cx.switch(activity, Provenance::Saved(origin), Some(then));
            }
            Opened::Homework(assignment) => homework::open(
                *assignment,
                if let Source::File(path) = source { Some(path) } else { None },
                cx,
            ),
            Opened::Puzzles => {
                puzzle::start(Selection { source: Some(source), ..Selection::default() }, cx)
            }
            Opened::Board(activity, trouble) => {
                let provenance = if is_reload {
                    Provenance::Reloaded(source)
                } else {
                    Provenance::Opened(source)
                };
                let then = trouble.map(|notice| Command::new(|cx| cx.notify(notice)));
                cx.switch(activity, provenance, then);
            }
        }
    }
}

pub fn open(source: Source, cx: &mut Context) {
    read(format!("Opening {}", source.name()), || source, false, cx);
}

pub fn reload(source: Source, cx: &mut Context) {
    read(format!("Opening {}", source.name()), || source, true, cx);
}

/// Opens the file that a paste names, or else the text itself.
pub fn open_pasted(text: String, cx: &mut Context) {
    let places = cx.user.places.clone();
    read("Opening the paste".to_owned(), move || Source::from_paste(text, &places), false, cx);
}

fn read(
    label: String,
    source: impl FnOnce() -> Source + Send + 'static,
    is_reload: bool,
    cx: &mut Context,
) {
    let encoding = cx.user.places.encoding;
    let work = move |worker: &Worker<_>| {
        let source = source();
        let document = Document::open_until(&source, encoding, worker.stop.clone());
        (document.map(|document| Opened::new(document, &source.name())), source)
    };
    wait_for(cx, label, work, move |(opened, source)| {
        Command::new(move |cx| match opened {
            Ok(opened) => opened.show(source, is_reload, cx),
            Err(error) => {
                cx.request(Request::CloseDialogs);
                cx.notify(Notice::bad("Cannot open", error));
            }
        })
    });
}
