//! Every command, the likely ones first, in a list that narrows as one types.

use crossterm::event::KeyCode;
use ratatui::{
    style::Style,
    text::{Line, Span},
};

use crate::ui::{
    activity::{Command, Context, Dialog, Reply},
    canvas::{Canvas, below, right_of, row, window},
    commands::{Action, Group, Listed, Spec},
    input::{key::Key, mouse::Target},
    layout::Layout,
    widgets::{
        frame::frame,
        line_field::LineField,
        selection::{chooses, moved_selection},
    },
};

const LONGEST_SEARCH: usize = 60;
const GROUP_COLUMN: u16 = 13;

pub struct CommandList {
    entries: Vec<Listed>,
    search: LineField,
    selected: usize,
}

impl CommandList {
    pub fn new(mut entries: Vec<Listed>) -> CommandList {
        use Action::*;
        // Keys that only move about, and a menu of commands that are listed themselves.
        entries
            .retain(|it| !matches!(it.spec.action, Up | Choose | Cancel | Next | Commands | Train));
        entries.sort_by_key(|it| (it.group != Group::Here, !it.group.leads_away()));
        CommandList { entries, search: LineField::new(LONGEST_SEARCH), selected: 0 }
    }

    /// The entries that have every word typed, and first those whose titles do. One that does not work
    /// is only found by typing: it comes last, and says why when it is chosen.
    fn matches(&self) -> Vec<Listed> {
        let typed = self.search.text().trim().to_lowercase();
        let has_all = |text: &str| {
            let text = text.to_lowercase();
            typed.split_whitespace().all(|word| text.contains(word))
        };
        let is_found = |it: &Listed| {
            let Spec { title, id, hint, word, search, .. } = it.spec;
            (it.works || !typed.is_empty())
                && has_all(&format!("{title} {id} {hint} {} {search}", word.unwrap_or_default()))
        };
        let mut found = Vec::from_iter(self.entries.iter().copied().filter(is_found));
        found.sort_by_key(|Listed { spec, works, .. }| {
            (!works, !spec.title.to_lowercase().starts_with(&typed), !has_all(spec.title))
        });
        found
    }

    fn choose(&mut self, line: usize) -> Reply {
        self.matches().get(line).map_or(Reply::Stay, |it| Reply::Done(Command::act(it.spec.action)))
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
        let size = (screen.width.min(54) - 4, screen.height.min(34) - 6);
        let inside =
            frame(canvas, screen, size, "Commands", &[("Enter", "do it"), ("Esc", "close")]);
        self.search.draw(canvas, inside, "› ", "Type a word, like review");
        canvas.rule(row(inside, 1));
        let (list, matches) = (below(inside, 2), self.matches());
        if matches.is_empty() {
            canvas.line(list, Span::styled(" No command has those words.", palette.muted));
        }
        let shown = window(matches.len(), self.selected, list.height);
        let has_groups = list.width >= GROUP_COLUMN + 36;
        for (area, line) in list.rows().zip(shown.clone()) {
            let Listed { group, spec, works } = matches[line];
            let [name_style, key_style] =
                if works { [Style::new(), palette.accent] } else { [palette.muted; 2] };
            if has_groups && (line == shown.start || matches[line - 1].group != group) {
                canvas.line(right_of(area, 1), Span::styled(group.title(), palette.muted));
            }
            let name = right_of(area, if has_groups { GROUP_COLUMN } else { 1 });
            canvas.line(name, Span::styled(spec.title, name_style));
            let key = Span::styled(format!("{} ", cx.keymap.label(spec.action)), key_style);
            canvas.line(area, Line::from(key).right_aligned());
            canvas.target(area, Target::Item(line));
            if line == self.selected {
                canvas.restyle(area, palette.chosen());
            }
        }
    }
}
