//! What plain mode asks of the state: whole requests, where the screen sends keys.

use std::time::Instant;

use super::App;
use crate::{
    files::{places, save::Format},
    library::document::Source,
    ui::{
        dialog::{Command, Dialog, Reply},
        keymap::Action,
        message::{Effect, Purpose},
        notice::Notice,
        rules::Legal,
    },
};

#[derive(Debug, Clone)]
pub enum Request {
    Act(Action),
    Move(String),
    Open(Source),
    /// Filters the list of a file's games by these words.
    List(String),
    /// Opens a row of that list.
    Row(usize),
    ListKept,
    Save(String),
    /// Closes the open question, with the command of the chosen answer.
    Answer(Option<Command>),
}

/// An open dialog, as a list to choose from.
#[derive(Debug)]
pub struct Question {
    pub title: &'static str,
    pub answers: Vec<Answer>,
}

#[derive(Debug)]
pub struct Answer {
    pub label: String,
    /// What may be typed instead of its number, in lower case.
    pub words: Vec<String>,
    pub command: Option<Command>,
}

impl App {
    /// Like [`update`](App::update), for a request.
    pub fn hear(&mut self, request: Request, now: Instant) -> Vec<Effect> {
        self.pass_time(now);
        self.notice = None;
        match request {
            Request::Act(action) => self.act(action),
            Request::Move(text) => self.play_typed(&text),
            Request::Open(source) => self.effects.push(Effect::Open(source)),
            Request::ListKept => {
                self.pause_clock();
                self.keep_last_state();
                self.effects.push(Effect::ListKept);
            }
            Request::Save(name) => {
                let fullest =
                    if self.screen.play_ref().is_some() { Format::Pgn } else { Format::Setup };
                let fullest = self.class().map_or(fullest, |_| Format::Lesson);
                let name = places::unquote(&name);
                self.save_as(name, Format::of(name.as_ref()).unwrap_or(fullest));
            }
            Request::List(words) => {
                self.dialogs.clear();
                for games in self.games.iter_mut() {
                    games.input.reset();
                    games.paste(&words);
                }
            }
            Request::Row(row) => self.fetch(Some(row), Purpose::Open),
            Request::Answer(command) => self.obey(command.map_or(Reply::Close, Reply::Done)),
        }
        self.settle()
    }

    pub fn use_words(&mut self, words: Vec<(Action, &'static str)>) {
        self.words = words;
    }

    /// How a sentence names what the person presses, or types, for an action.
    pub(super) fn key_for(&self, action: Action) -> String {
        let word = self.words.iter().find(|(known, _)| *known == action);
        word.map_or_else(|| self.keymap.label(action), |(_, word)| format!("\"{word}\""))
    }

    /// What the last request got in reply, apart from any change on the board.
    pub fn reply(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn file_named(&self, typed: &str) -> Source {
        Source::File(self.places.resolve(places::unquote(typed)))
    }

    pub fn question(&self) -> Option<Question> {
        match self.dialogs.last()? {
            Dialog::Menu(menu) => {
                let answer = |(index, (label, command)): (usize, &(String, Option<Command>))| {
                    let words: &[&str] = match (index, command) {
                        (_, None) => &["no", "n"],
                        (0, _) => &["yes", "y"],
                        _ => &[],
                    };
                    let words = words.iter().map(ToString::to_string).collect();
                    Answer { label: label.clone(), words, command: command.clone() }
                };
                let answers = menu.items.iter().enumerate().map(answer).collect();
                Some(Question { title: menu.title, answers })
            }
            Dialog::NewGame(form) => {
                let answer = |label: &str, words: [&str; 2], command| Answer {
                    label: label.to_owned(),
                    words: words.map(str::to_owned).into(),
                    command,
                };
                let begin = Some(Command::Begin(Box::new(form.plan())));
                let answers = vec![
                    answer("Start a new game", ["yes", "y"], begin),
                    answer("Stay here", ["no", "n"], None),
                ];
                Some(Question { title: "New game", answers })
            }
            Dialog::Promotion(promotion) => {
                let answers = promotion.moves.iter().filter_map(|&mv| {
                    let role = mv.promotion()?;
                    Some(Answer {
                        label: role.to_string(),
                        words: vec![role.to_string(), role.letter().to_ascii_lowercase().into()],
                        command: Some(Command::Play(Legal::Game(mv))),
                    })
                });
                Some(Question { title: "Promote the pawn", answers: answers.collect() })
            }
            _ => None,
        }
    }
}
