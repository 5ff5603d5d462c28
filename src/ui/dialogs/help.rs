//! The help: every key that works now, and what the marks mean.

use arbiter::engine::{Color, Piece, Role};
use crossterm::event::KeyCode;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use crate::ui::{
    activity::{Command, Context, Dialog, Reply},
    board::{draw::draw_tile, marks::Mark, tile::Tile},
    canvas::{Canvas, below, right_of, row, window},
    commands::{Action, Group, InHelp, Spec},
    input::{key::Key, mouse::Target},
    layout::Layout,
    widgets::{frame::frame, selection::moved_selection},
};

const COLUMN: u16 = 36;
const LEGEND: [(Mark, &str); 7] = [
    (Mark::Plain, "cursor"),
    (Mark::Selected, "in hand"),
    (Mark::Destination, "can go here"),
    (Mark::Capture, "can capture"),
    (Mark::LastMove, "last move"),
    (Mark::Check, "in check"),
    (Mark::Blame, "to blame"),
];

/// Enter does what the chosen line says.
pub struct Help {
    commands: Vec<(Group, &'static Spec)>,
    selected: usize,
}

impl Help {
    pub fn new(commands: Vec<(Group, &'static Spec)>) -> Help {
        Help { commands, selected: 0 }
    }

    /// The places of the commands, with a heading before each group unless only they would overflow.
    fn lines(&self, room: usize) -> Vec<(Group, Option<usize>)> {
        let mut lines: Vec<(Group, _)> = Vec::new();
        for (index, &(group, _)) in self.commands.iter().enumerate() {
            if lines.last().is_none_or(|it| it.0 != group) {
                lines.push((group, None));
            }
            lines.push((group, Some(index)));
        }
        if (self.commands.len()..lines.len()).contains(&room) {
            lines.retain(|it| it.1.is_some());
        }
        lines
    }
}

impl Dialog for Help {
    fn key(&mut self, key: Key, action: Option<Action>, _: &mut Context) -> Reply {
        if let Some(selected) = moved_selection(self.selected, self.commands.len(), key, action) {
            self.selected = selected;
            return Reply::Stay;
        }
        let chosen = self.commands[self.selected].1.action;
        match action {
            Some(Action::Choose) if !matches!(chosen, Action::Up | Action::Help) => {
                Reply::Done(Command::act(chosen))
            }
            Some(Action::Choose | Action::Help | Action::Cancel) => Reply::Close,
            Some(action) => Reply::Done(Command::act(action)),
            None => Reply::Stay,
        }
    }

    /// A line is chosen first, and done by a second click.
    fn click(&mut self, target: Target, cx: &mut Context) -> Reply {
        match target {
            Target::Item(item) if item == self.selected => {
                return self.key(KeyCode::Enter.into(), Some(Action::Choose), cx);
            }
            Target::Item(item) => self.selected = item,
            _ => {}
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas, _: &Layout, cx: &Context) {
        let (screen, palette) = (canvas.area(), &canvas.look.palette);
        let columns = if screen.width >= 2 * COLUMN + 4 { 2 } else { 1 };
        let legend_rows = LEGEND.len().div_ceil(2 * usize::from(columns)) as u16;
        // The frame takes two rows, and the gap above the legend one.
        let lines = self.lines((screen.height.saturating_sub(legend_rows + 3) * columns).into());
        let rows = lines.len().div_ceil(columns.into());
        let size = (columns * COLUMN, rows as u16 + 1 + legend_rows);
        let hints = [("↑↓", "choose"), ("Enter", "do it"), ("Esc", "close")];
        let inside = frame(canvas, screen, size, "Keys", &hints);
        let height = inside.height.saturating_sub(legend_rows + 1);
        let at = lines.iter().position(|it| it.1 == Some(self.selected)).unwrap_or(0);
        let shown = window(rows, at % rows, height);
        for (at, (group, index)) in
            lines.into_iter().enumerate().filter(|(i, _)| shown.contains(&(i % rows)))
        {
            let area = right_of(
                row(inside, (at % rows - shown.start) as u16),
                (at / rows) as u16 * COLUMN,
            );
            let area = Rect { width: area.width.min(COLUMN), ..area };
            let Some(index) = index else {
                canvas.line(right_of(area, 1), Span::styled(group.title(), palette.muted.bold()));
                continue;
            };
            let spec = self.commands[index].1;
            let keys = Span::styled(
                format!(" {:<13} ", cx.keymap.help_label(spec.action)),
                palette.accent,
            );
            let text = if let InHelp::Text(text) = spec.in_help { text } else { spec.title };
            canvas.line(area, Line::from_iter([keys, text.into()]));
            canvas.target(area, Target::Item(index));
            if index == self.selected {
                canvas.restyle(area, palette.chosen());
            }
        }
        if shown.end < rows {
            canvas.line(row(inside, height), Span::styled(" ↓ more", palette.muted));
        }
        draw_legend(canvas, below(inside, height + 1), 2 * columns);
    }
}

fn draw_legend(canvas: &mut Canvas, area: Rect, per_row: u16) {
    for (index, (mark, meaning)) in (0..).zip(LEGEND) {
        let place = right_of(row(area, index / per_row), index % per_row * COLUMN / 2 + 1);
        let piece = match mark {
            Mark::Destination => None,
            Mark::Check => Some(Piece::new(Color::White, Role::King)),
            Mark::Capture | Mark::Blame => Some(Piece::new(Color::Black, Role::Bishop)),
            _ => Some(Piece::new(Color::White, Role::Knight)),
        };
        let has_cursor = mark == Mark::Plain;

        let cells = match canvas.look.graphics {
            Some(_) => Rect { width: 2, height: 1, ..right_of(place, 3) },
            None => Rect { width: 5, height: 1, ..place },
        };
        draw_tile(canvas, cells, Tile { piece, is_light: true, mark, cursor: has_cursor.into() });
        canvas.line(right_of(place, 6), Span::styled(meaning, Style::new()));
    }
}
