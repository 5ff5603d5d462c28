//! Every command, in a list that narrows as one types.

use crossterm::event::KeyCode;
use ratatui::{
    style::Style,
    text::{Line, Span},
};

use crate::ui::{
    activity::{Command, Context, Dialog, Reply},
    canvas::{Canvas, below, row, window},
    commands::{Action, Spec},
    input::{key::Key, mouse::Target},
    layout::Layout,
    widgets::{
        frame::frame,
        line_field::LineField,
        selection::{chooses, moved_selection},
    },
};

const LONGEST_SEARCH: usize = 60;

pub struct CommandList {
    /// Each with whether it works. One that does not is listed last, and says why when it is chosen.
    entries: Vec<(&'static Spec, bool)>,
    search: LineField,
    selected: usize,
}

impl CommandList {
    pub fn new(mut entries: Vec<(&'static Spec, bool)>) -> CommandList {
        entries.sort_unstable_by_key(|&(it, works)| (!works, it.title));
        CommandList { entries, search: LineField::new(LONGEST_SEARCH), selected: 0 }
    }

    /// The entries that have every word typed. Those that begin with the first come first.
    fn matches(&self) -> Vec<usize> {
        let typed = self.search.text().trim().to_lowercase();
        let text = |index: usize| {
            let Spec { title, id, hint, word, search, .. } = self.entries[index].0;
            format!("{title} {id} {hint} {} {search}", word.unwrap_or_default()).to_lowercase()
        };
        let has_all =
            |&index: &usize| typed.split_whitespace().all(|word| text(index).contains(word));
        let found = (0..self.entries.len()).filter(has_all);
        let (first, rest): (Vec<_>, Vec<_>) = found.partition(|&it| text(it).starts_with(&typed));
        [first, rest].concat()
    }

    fn choose(&mut self, line: usize) -> Reply {
        self.matches()
            .get(line)
            .map_or(Reply::Stay, |&it| Reply::Done(Command::act(self.entries[it].0.action)))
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

    fn draw(&self, canvas: &mut Canvas, _: &Layout, cx: &Context) {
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
            let (spec, works) = self.entries[matches[line]];
            let (name, key) = (spec.title, cx.keymap.label(spec.action));
            let [name_style, key_style] =
                if works { [Style::new(), palette.accent] } else { [palette.muted; 2] };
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
