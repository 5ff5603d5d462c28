//! The boxes that open over the board. The topmost takes the keys.

mod entry;
mod form;
mod games;
mod help;
mod menu;
mod new_game;
mod picker;
mod promotion;
mod puzzles;
mod settings;

use arbiter::{engine::Color, game::Claim};
use crossterm::event::KeyCode;

use super::{
    key::Key,
    keymap::Action,
    message::Effect,
    rules::Legal,
    screen::{Annotation, DrillKind, Plan},
};
use crate::{
    files::save::{Format, Saving},
    library::{lessons::BuiltIn, puzzles::Selection},
    profile::{saved_games::Kept, settings::Settings},
};

pub use entry::{Comment, SaveAs};
pub use form::Form;
pub use games::Games;
pub use help::Help;
pub use menu::Menu;
pub use new_game::NewGameForm;
pub use picker::{Item, Picker, Preview, describe};
pub use promotion::Promotion;
pub use puzzles::PuzzleForm;
pub use settings::SettingsForm;

#[derive(Debug)]
pub enum Dialog {
    Comment(Comment),
    /// Its state is the app's, which also takes its keys and clicks.
    Games,
    Help(Help),
    NewGame(Box<NewGameForm>),
    SaveAs(SaveAs),
    Menu(Menu),
    Picker(Box<Picker>),
    Promotion(Promotion),
    Puzzles(Box<PuzzleForm>),
    Settings(Box<SettingsForm>),
}

/// What a dialog decided.
#[derive(Debug, Clone)]
pub enum Command {
    Act(Action),
    Play(Legal),
    Claim(Claim),
    /// Two people agree; the computer is asked.
    AgreeDraw,
    Resign(Color),
    Begin(Box<Plan>),
    Resume(Box<Kept>),
    Lessons,
    Lesson(BuiltIn),
    Drill(DrillKind),
    Annotate(Annotation),
    SaveAs(String, Format),
    Save(Saving),
    SaveSettings(Settings),
    Solve(Selection),
}

/// A dialog's answer to a key.
#[derive(Debug, Clone)]
pub enum Reply {
    Stay(Vec<Effect>),
    Close,
    /// Close, and carry this out.
    Done(Command),
}

impl Reply {
    pub const STAY: Reply = Reply::Stay(Vec::new());
}

impl Dialog {
    /// Takes a key, with the action that it is bound to.
    pub fn key(&mut self, key: Key, action: Option<Action>) -> Reply {
        match self {
            _ if key.code == KeyCode::Esc => Reply::Close,
            Dialog::Games => Reply::STAY,
            Dialog::Help(help) => help.key(key, action),
            Dialog::Comment(comment) => comment.key(key),
            Dialog::NewGame(form) => form.key(key, action),
            Dialog::Puzzles(form) => form.key(key, action),
            Dialog::SaveAs(save) => save.key(key),
            Dialog::Menu(menu) => menu.key(key, action),
            Dialog::Picker(picker) => picker.key(key),
            Dialog::Promotion(promotion) => promotion.key(key, action),
            Dialog::Settings(settings) => settings.key(key, action),
        }
    }

    /// Takes a click on one of its items. A file or a line of help is chosen first, and opened by
    /// a second click.
    pub fn click(&mut self, item: usize) -> Reply {
        match self {
            Dialog::Help(help) if help.selected != item => {
                help.selected = item;
                return Reply::STAY;
            }
            Dialog::Picker(picker) if picker.selected != item => {
                return Reply::Stay(picker.select(item));
            }
            Dialog::Games | Dialog::Help(_) | Dialog::Picker(_) => {}
            Dialog::Menu(menu) => menu.selected = item,
            Dialog::Promotion(promotion) => promotion.selected = item,
            Dialog::SaveAs(save) => {
                save.choose(save.formats[item]);
                return Reply::STAY;
            }
            Dialog::Settings(_) | Dialog::NewGame(_) | Dialog::Comment(_) | Dialog::Puzzles(_) => {
                self.form().into_iter().for_each(|form| form.turn(item, true));
                return Reply::STAY;
            }
        }
        self.key(KeyCode::Enter.into(), Some(Action::Choose))
    }

    /// The text being typed, into which a paste goes.
    pub fn input(&mut self) -> Option<&mut tui_input::Input> {
        match self {
            Dialog::Comment(comment) => Some(&mut comment.input),
            Dialog::SaveAs(save) => Some(&mut save.input),
            _ => None,
        }
    }

    pub fn form(&mut self) -> Option<&mut Form> {
        match self {
            Dialog::Settings(settings) => Some(&mut settings.form),
            Dialog::Puzzles(puzzles) => Some(&mut puzzles.form),
            Dialog::NewGame(new_game) => Some(&mut new_game.form),
            _ => None,
        }
    }
}

/// Where a key moves the selection in a list, if it is a key that does.
pub fn moved_selection(
    selected: usize,
    len: usize,
    key: Key,
    action: Option<Action>,
) -> Option<usize> {
    const PAGE: usize = 10;
    let last = len.saturating_sub(1);
    Some(match (key.code, action) {
        (KeyCode::Up, _) | (_, Some(Action::Up | Action::Left | Action::Previous)) => {
            selected.checked_sub(1).unwrap_or(last)
        }
        (KeyCode::Down, _) | (_, Some(Action::Down | Action::Right | Action::Next)) => {
            if selected < last { selected + 1 } else { 0 }
        }
        (KeyCode::PageUp, _) => selected.saturating_sub(PAGE),
        (KeyCode::PageDown, _) => (selected + PAGE).min(last),
        (_, Some(Action::ToStart)) => 0,
        (_, Some(Action::ToEnd)) => last,
        _ => return None,
    })
}
