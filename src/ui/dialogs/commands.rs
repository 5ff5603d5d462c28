//! Every command, in a list that narrows as one types.

use crossterm::event::KeyCode;
use ratatui::{
    style::Style,
    text::{Line, Span},
};

use crate::ui::{
    activity::{Command, Context, Dialog, Reply},
    canvas::{Canvas, below, row, window},
    input::{key::Key, keymap::Action, mouse::Target},
    layout::Layout,
    widgets::{
        frame::frame,
        line_field::LineField,
        selection::{chooses, moved_selection},
    },
};

const LONGEST_SEARCH: usize = 60;

pub struct Entry {
    pub name: String,
    /// More words that find it.
    pub words: String,
    pub key: String,
    /// One that does not is listed last, and says why when it is chosen.
    pub works: bool,
    pub command: Option<Command>,
}

pub struct CommandList {
    entries: Vec<Entry>,
    search: LineField,
    selected: usize,
}

impl CommandList {
    pub fn new(mut entries: Vec<Entry>) -> CommandList {
        entries.sort_by_key(|it| (!it.works, it.name.clone()));
        CommandList { entries, search: LineField::new(LONGEST_SEARCH), selected: 0 }
    }

    /// The entries that have every word typed. Those that begin with the first come first.
    fn matches(&self) -> Vec<usize> {
        let typed = self.search.text().trim().to_lowercase();
        let text = |index: usize| {
            format!("{} {}", self.entries[index].name, self.entries[index].words).to_lowercase()
        };
        let has_all =
            |&index: &usize| typed.split_whitespace().all(|word| text(index).contains(word));
        let mut found = Vec::from_iter((0..self.entries.len()).filter(has_all));
        found.sort_by_key(|&index| !text(index).starts_with(&typed));
        found
    }

    fn choose(&mut self, line: usize) -> Reply {
        let command = self.matches().get(line).and_then(|&it| self.entries[it].command.take());
        command.map_or(Reply::Stay, Reply::Done)
    }
}

impl Dialog for CommandList {
    fn key(&mut self, key: Key, action: Option<Action>, _: &mut Context) -> Reply {
        if key.code == KeyCode::Enter {
            return self.choose(self.selected);
        }
        if chooses(key) {
            self.selected = moved_selection(self.selected, self.matches().len(), key, action)
                .unwrap_or(self.selected);
        } else if self.search.key(key) {
            self.selected = 0;
        }
        Reply::Stay
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> bool {
        self.selected = 0;
        self.search.paste(text).is_ok()
    }

    fn click(&mut self, target: Target, _: &mut Context) -> Reply {
        if let Target::Item(line) = target { self.choose(line) } else { Reply::Stay }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Layout, _: &Context) {
        let (screen, palette) = (canvas.area(), &canvas.look.palette);
        let size = (screen.width.min(48) - 4, screen.height.min(34) - 6);
        let inside =
            frame(canvas, screen, size, "Commands", &[("Enter", "do it"), ("Esc", "close")]);
        self.search.draw(canvas, inside, "› ", "Type a word, like review");
        canvas.rule(row(inside, 1));
        let (list, matches) = (below(inside, 2), self.matches());
        if matches.is_empty() {
            canvas.line(list, Span::styled(" No command has those words.", palette.muted));
        }
        for (area, line) in list.rows().zip(window(matches.len(), self.selected, list.height)) {
            let Entry { name, key, works, .. } = &self.entries[matches[line]];
            let [name_style, key_style] =
                if *works { [Style::new(), palette.accent] } else { [palette.muted; 2] };
            canvas.line(area, Span::styled(format!(" {name}"), name_style));
            canvas
                .line(area, Line::from(Span::styled(format!("{key} "), key_style)).right_aligned());
            canvas.target(area, Target::Item(line));
            if line == self.selected {
                canvas.restyle(area, palette.chosen());
            }
        }
    }
}
