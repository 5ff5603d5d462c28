//! A question with a few answers.

use ratatui::{layout::Rect, text::Span};
use unicode_width::UnicodeWidthStr;

use crate::ui::{
    activity::{Command, Context, Dialog, Question, Reply},
    canvas::{Canvas, below, right_of, window},
    commands::{Action, Group, Spec},
    input::{key::Key, mouse::Target},
    layout::Layout,
    widgets::{frame::frame, selection::moved_selection},
};

pub struct Menu {
    title: String,
    /// What Esc does, in a few words.
    decline: String,
    items: Vec<Item>,
    /// Past the last item, none is selected.
    selected: usize,
    is_in_panel: bool,
    /// Each stands above the item with that index.
    headings: Vec<(usize, String)>,
}

#[derive(Default)]
struct Item {
    label: String,
    /// Shown beside the label where there is room.
    about: &'static str,
    /// Until it is chosen.
    command: Option<Command>,
    /// What plain mode takes in place of its number.
    word: Option<&'static str>,
    /// In a list with ticks, whether it has one.
    is_done: Option<bool>,
    /// In a list with keys, the one that chooses it, if any does.
    key: Option<Option<char>>,
}

#[derive(PartialEq)]
enum Row<'a> {
    Heading(&'a str),
    Item(usize),
}

impl Item {
    fn shown(&self) -> String {
        let tick = self.is_done.map_or("", |is_done| if is_done { "✓ " } else { "  " });
        let indent = if self.key.is_some() { "  " } else { "" };
        format!(" {tick}{indent}{}", self.label)
    }
}

impl Menu {
    pub fn new(title: impl Into<String>, decline: &str) -> Menu {
        let decline =
            decline.chars().take(1).flat_map(char::to_lowercase).chain(decline.chars().skip(1));
        Menu {
            title: title.into(),
            decline: decline.collect(),
            items: Vec::new(),
            selected: 0,
            is_in_panel: false,
            headings: Vec::new(),
        }
    }

    /// At the foot of the panel, where it takes the place of a card and leaves the board in view.
    pub fn in_panel(self) -> Menu {
        Menu { is_in_panel: true, ..self }
    }

    pub fn of_group(group: Group) -> Menu {
        let mut menu = Menu::new(group.title(), "Close");
        group.menu().for_each(|spec| menu.add_command(spec));
        menu
    }

    pub fn add_command(&mut self, spec: &Spec) {
        let item = self.insert(spec.title.to_owned(), Command::act(spec.action));
        (item.about, item.word) = (spec.about, spec.word);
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

    pub fn add_with_key(&mut self, key: Option<char>, label: String, command: Command) {
        self.insert(label, command).key = Some(key);
    }

    /// For the items that follow.
    pub fn add_heading(&mut self, text: String) {
        self.headings.push((self.items.len(), text));
    }

    pub fn select_last(&mut self) {
        self.select(self.items.len());
    }

    /// The headings and the indices of the items, in order.
    fn rows(&self) -> Vec<Row<'_>> {
        let rows = (0..self.items.len()).flat_map(|index| {
            let above = self.headings.iter().filter(move |it| it.0 == index);
            above.map(|it| Row::Heading(&it.1)).chain([Row::Item(index)])
        });
        rows.collect()
    }

    fn insert(&mut self, label: String, command: Command) -> &mut Item {
        let at = self.items.len();
        self.items.push(Item { label, command: Some(command), ..Item::default() });
        &mut self.items[at]
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index.min(self.items.len().saturating_sub(1));
    }

    /// Selects no answer, so that a second Enter, pressed out of habit, declines and destroys nothing.
    pub fn select_decline(&mut self) {
        self.selected = self.items.len();
    }
}

impl Dialog for Menu {
    fn key(&mut self, key: Key, action: Option<Action>, _: &mut Context) -> Reply {
        let has_key = |it: &Item| it.key.flatten().is_some_and(|it| key.character() == Some(it));
        if let Some(index) = self.items.iter().position(has_key) {
            return self.answer(index);
        }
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
            let words: &[&str] = if index == 0 { &["yes", "y"] } else { &[] };
            let words = words.iter().chain(&item.word).map(ToString::to_string);
            let words = words.chain(item.key.flatten().map(String::from));
            let done = if item.is_done == Some(true) { ", done" } else { "" };
            let label = format!("{}{done}", item.label.trim());
            let label = match item.about {
                "" => label,
                about => format!("{}. {about}", label.trim_end_matches('?')),
            };
            (label, words.collect())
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
        let palette = &canvas.look.palette;
        let widest = |width: fn(&Item) -> usize| self.items.iter().map(width).max().unwrap_or(0);
        let (labels, abouts) = (widest(|it| it.shown().width() + 1), widest(|it| it.about.width()));
        let has_abouts = abouts > 0 && labels + abouts + 6 <= canvas.area().width.into();
        let width = if has_abouts { labels + abouts + 2 } else { labels };
        let width = width.max(self.title.width() + 2).max(self.decline.width() + 20).max(26);
        let rows = self.rows();
        let size = (width as u16, rows.len() as u16);
        let over = if self.is_in_panel {
            let body = Rect { height: layout.panel.height.saturating_sub(2), ..layout.panel };
            let foot = |rows| below(body, body.height.saturating_sub(rows));
            canvas.clear(foot(size.1 + 6));
            Rect { width: size.0 + 6, ..foot(size.1 + 4) }
        } else if size.0 > layout.grid.area().width {
            canvas.area()
        } else {
            layout.grid.area()
        };
        let choose = if self.selected < self.items.len() { "Enter" } else { "↑↓" };
        let hints = [(choose, "choose"), ("Esc", &self.decline)];
        let inside = frame(canvas, over, size, &self.title, &hints);
        let selected = rows.iter().position(|it| *it == Row::Item(self.selected));
        let shown = window(rows.len(), selected.unwrap_or(rows.len()), inside.height);
        for (area, row) in inside.rows().zip(&rows[shown.start..]) {
            let index = match *row {
                Row::Heading(text) => {
                    canvas.line(area, Span::styled(text, palette.accent));
                    continue;
                }
                Row::Item(index) => index,
            };
            let item = &self.items[index];
            canvas.line(area, item.shown());
            if let Some(Some(key)) = item.key {
                canvas.put_char(area.x + 1, area.y, key, palette.accent);
            }
            if has_abouts {
                canvas.line(
                    right_of(area, labels as u16 + 1),
                    Span::styled(item.about, palette.muted),
                );
            }
            if index == self.selected {
                canvas.restyle(area, palette.chosen());
            }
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
        let selected = self.menu.items.get(self.menu.selected).map(|it| &it.label);
        menu.select(menu.items.iter().position(|it| Some(&it.label) == selected).unwrap_or(0));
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
