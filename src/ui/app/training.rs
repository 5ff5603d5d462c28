//! The way in to lessons, drills and puzzles.

use super::App;
use crate::ui::{
    dialog::{Command, Dialog, Menu},
    screen::DrillKind,
};

impl App {
    pub(super) fn open_training(&mut self) {
        self.pause_clock();
        self.sync_progress();
        let choices: Vec<(&str, Command)> = vec![
            ("Lessons", Command::Lessons),
            ("Solve puzzles", Command::Solve(Default::default())),
            ("Drill: where can it go?", Command::Drill(DrillKind::Reach)),
            ("Drill: is it legal?", Command::Drill(DrillKind::Legality)),
        ];
        let choices = choices.into_iter().map(|(label, it)| (label.to_owned(), it)).collect();
        self.dialogs.push(Dialog::Menu(Menu::new("Learn and practise", choices, "Not now")));
    }
}
