//! Home: the day's next step, and the way to everything else.
//!
//! It stands beside an untouched board. With the focus it is a dialog over any panel, so that going
//! home loses nothing.

mod outlook;
#[cfg(test)]
mod tests;
mod view;

pub use outlook::{refresh, remind};
pub use view::draw_beside_board;

use super::{
    activity::{Command, Context, Dialog, Question, Reply},
    board::marks::Marks,
    canvas::Canvas,
    commands::{Action, Group},
    dialogs::menu::Menu,
    experience::ask_once,
    input::{key::Key, mouse::Target},
    layout::Layout,
    narration,
    rules::Rules,
    widgets::selection::moved_selection,
};

/// The rows under Today, each with a few words about it.
const GROUPS: [(Group, &str); 4] = [
    (Group::Play, "the computer, or people"),
    (Group::Learn, "lessons and puzzles"),
    (Group::Study, "my games and progress"),
    (Group::Teach, "homework and lessons"),
];

pub struct Home {
    /// Whose turn it is on the board beneath.
    turn: String,
    selected: usize,
    /// That of the selected row, while it is open.
    menu: Option<Menu>,
}

impl Home {
    pub fn new(rules: Rules) -> Home {
        let turn =
            if let Rules::Game(game) = rules { narration::turn(game) } else { String::new() };
        Home { turn, selected: 0, menu: None }
    }

    /// What a row does. Today is the first.
    pub fn choose(&self, row: usize) -> Command {
        let Some(&(group, _)) = row.checked_sub(1).and_then(|it| GROUPS.get(it)) else {
            return Command::act(Action::Today);
        };
        let home =
            Home { turn: self.turn.clone(), selected: row, menu: Some(Menu::of_group(group)) };
        Command::new(move |cx| {
            cx.open(home);
            // The question stands over the menu, which is there however it is closed.
            if matches!(group, Group::Play | Group::Learn) {
                ask_once(cx, |_| {});
            }
        })
    }
}

impl Dialog for Home {
    fn key(&mut self, key: Key, action: Option<Action>, cx: &mut Context) -> Reply {
        if action == Some(Action::Home) && self.steps_back() {
            return Reply::Stay;
        }
        if let Some(menu) = &mut self.menu {
            return menu.key(key, action, cx);
        }
        if let Some(selected) = moved_selection(self.selected, 1 + GROUPS.len(), key, action) {
            self.selected = selected;
            return Reply::Stay;
        }
        match action {
            Some(Action::Choose) => self.answer(self.selected),
            Some(Action::Cancel | Action::Home) => Reply::Close,
            Some(action) => Reply::Done(Command::act(action)),
            None => Reply::Stay,
        }
    }

    fn steps_back(&mut self) -> bool {
        self.menu.take().is_some()
    }

    fn click(&mut self, target: Target, _: &mut Context) -> Reply {
        if let Target::Item(row) = target { self.answer(row) } else { Reply::Stay }
    }

    /// The cursor would look like the focus.
    fn mark(&self, marks: &mut Marks, _: Rules) {
        marks.cursor = None;
    }

    fn update(&mut self, cx: &mut Context) -> Reply {
        refresh(cx);
        Reply::Stay
    }

    fn question(&self) -> Option<Question> {
        if let Some(menu) = &self.menu {
            return menu.question();
        }
        let groups = GROUPS.iter().map(|(group, about)| (group.title(), format!(": {about}")));
        let answer = |(title, about): (&str, String)| {
            (format!("{title}{about}"), vec![title.to_lowercase()])
        };
        let answers = [("Today", String::new())].into_iter().chain(groups).map(answer).collect();
        Some(Question { title: "Home".to_owned(), answers })
    }

    fn answer(&mut self, index: usize) -> Reply {
        match &mut self.menu {
            Some(menu) => menu.answer(index),
            None => Reply::Done(self.choose(index)),
        }
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context) {
        canvas.target(canvas.area(), Target::OutsideDialog);
        // An open menu has the only highlighted row.
        let selected = self.menu.is_none().then_some(self.selected);
        view::draw_with_focus(canvas, layout, selected, &self.turn, cx);
        if let Some(menu) = &self.menu {
            menu.draw(canvas, layout, cx);
        }
    }
}

/// Gives home the focus. Plain mode first says what the day holds.
pub fn open(rules: Rules, cx: &mut Context) {
    let home = Home::new(rules);
    if cx.is_spoken {
        outlook::say(cx, Command::new(|cx| cx.open(home)));
    } else {
        cx.open(home);
    }
}
