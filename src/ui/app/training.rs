//! The way in to lessons, drills and puzzles.

use super::App;
use crate::ui::dialog::{Command, Dialog, Menu};

impl App {
    pub(super) fn open_training(&mut self) {
        self.pause_clock();
        let choices: Vec<(&str, Command)> = vec![];
        let choices = choices.into_iter().map(|(label, it)| (label.to_owned(), it)).collect();
        self.dialogs.push(Dialog::Menu(Menu::new("Learn and practise", choices, "Not now")));
    }
}
