//! A question with a few answers.

use ratatui::{style::Style, text::Line};
use unicode_width::UnicodeWidthStr;

use crate::ui::{
    activity::{Command, Context, Dialog, Question, Reply},
    canvas::{Canvas, window},
    commands::Action,
    input::{key::Key, mouse::Target},
    layout::Layout,
    widgets::{frame::frame, selection::moved_selection},
};

pub struct Menu {
    title: String,
    /// The answers. The last has no command, and closes the menu.
    items: Vec<Item>,
    selected: usize,
}

#[derive(Default)]
struct Item {
    label: String,
    command: Option<Command>,
    /// What plain mode takes in place of its number.
    word: Option<&'static str>,
    /// In a list with ticks, whether it has one.
    is_done: Option<bool>,
}

impl Item {
    fn shown(&self) -> String {
        let tick = self.is_done.map_or("", |is_done| if is_done { "✓ " } else { "  " });
        format!(" {tick}{}", self.label)
    }
}

impl Menu {
    pub fn new(title: impl Into<String>, decline: &str) -> Menu {
        Menu {
            title: title.into(),
            items: vec![Item { label: decline.to_owned(), ..Item::default() }],
            selected: 0,
        }
    }

    pub fn add(&mut self, label: impl Into<String>, command: Command) {
        self.insert(label.into(), command);
    }

    /// One that plain mode also takes by a word.
    pub fn add_named(&mut self, label: &str, word: Option<&'static str>, command: Command) {
        self.insert(label.to_owned(), command).word = word;
    }

    pub fn add_with_tick(&mut self, label: &str, is_done: bool, command: Command) {
        self.insert(label.to_owned(), command).is_done = Some(is_done);
    }

    fn insert(&mut self, label: String, command: Command) -> &mut Item {
        let at = self.items.len() - 1;
        self.items.insert(at, Item { label, command: Some(command), ..Item::default() });
        &mut self.items[at]
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index.min(self.items.len() - 1);
    }

    /// So that a second Enter, pressed out of habit, destroys nothing.
    pub fn select_decline(&mut self) {
        self.select(usize::MAX);
    }
}

impl Dialog for Menu {
    fn key(&mut self, key: Key, action: Option<Action>, _: &mut Context) -> Reply {
        if let Some(selected) = moved_selection(self.selected, self.items.len(), key, action) {
            self.selected = selected;
        }
        match action {
            Some(Action::Choose) => self.answer(self.selected),
            Some(Action::Cancel) => Reply::Close,
            Some(Action::Quit) => Reply::Done(Command::act(Action::Quit)),
            _ => Reply::Stay,
        }
    }

    fn click(&mut self, target: Target, _: &mut Context) -> Reply {
        if let Target::Item(index) = target { self.answer(index) } else { Reply::Stay }
    }

    fn question(&self) -> Option<Question> {
        let answers = self.items.iter().enumerate().map(|(index, item)| {
            let words: &[&str] = match (index, &item.command) {
                (_, None) => &["no", "n"],
                (0, _) => &["yes", "y"],
                _ => &[],
            };
            let done = if item.is_done == Some(true) { ", done" } else { "" };
            let words = words.iter().chain(&item.word).map(ToString::to_string);
            (format!("{}{done}", item.label.trim()), words.collect())
        });
        Some(Question { title: self.title.clone(), answers: answers.collect() })
    }

    fn answer(&mut self, index: usize) -> Reply {
        self.items
            .get_mut(index)
            .and_then(|item| item.command.take())
            .map_or(Reply::Close, Reply::Done)
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, _: &Context) {
        let widest = self.items.iter().map(|it| it.shown().width() - 1).max().unwrap_or(0);
        let size = (widest.max(self.title.width()).max(24) as u16 + 2, self.items.len() as u16);
        let inside = frame(
            canvas,
            if size.0 > layout.grid.area().width { canvas.area() } else { layout.grid.area() },
            size,
            &self.title,
            &[("Enter", "choose"), ("Esc", "close")],
        );
        let shown = window(self.items.len(), self.selected, inside.height);
        for (area, (index, item)) in
            inside.rows().zip(self.items.iter().enumerate().skip(shown.start))
        {
            let style =
                if index == self.selected { canvas.look.palette.chosen() } else { Style::new() };
            canvas.line(area, Line::styled(item.shown(), style));
            canvas.target(area, Target::Item(index));
        }
    }
}

/// Gives nothing when the menu is to close.
type Make = dyn Fn(&Context) -> Option<Menu>;

/// A menu whose answers come and go. The selection stays with its answer.
pub struct LiveMenu {
    make: Box<Make>,
    menu: Menu,
}

impl LiveMenu {
    pub fn new(make: impl Fn(&Context) -> Option<Menu> + 'static) -> LiveMenu {
        LiveMenu { make: Box::new(make), menu: Menu::new("", "") }
    }
}

impl Dialog for LiveMenu {
    fn update(&mut self, cx: &mut Context) -> Reply {
        let Some(mut menu) = (self.make)(cx) else { return Reply::Close };
        let selected = &self.menu.items[self.menu.selected].label;
        menu.select(menu.items.iter().position(|it| it.label == *selected).unwrap_or(0));
        self.menu = menu;
        Reply::Stay
    }

    fn key(&mut self, key: Key, action: Option<Action>, cx: &mut Context) -> Reply {
        self.menu.key(key, action, cx)
    }

    fn click(&mut self, target: Target, cx: &mut Context) -> Reply {
        self.menu.click(target, cx)
    }

    fn question(&self) -> Option<Question> {
        self.menu.question()
    }

    fn answer(&mut self, index: usize) -> Reply {
        self.menu.answer(index)
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context) {
        self.menu.draw(canvas, layout, cx);
    }
}
