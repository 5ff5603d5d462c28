//! The help: the keys that work now, by group and with the likely ones first, and what the marks mean.

use std::{cell::Cell, ops::Range};

use arbiter::engine::{Color, Piece, Role};
use crossterm::event::KeyCode;
use ratatui::{layout::Rect, style::Style, text::Span};
use unicode_width::UnicodeWidthStr;

use crate::ui::{
    activity::{Command, Context, Dialog, Reply},
    board::{draw::draw_tile, marks::Mark, tile::Tile},
    canvas::{Canvas, below, cut, right_of, row},
    commands::{Action, Group, InHelp, Listed, Spec, keymap::Keymap},
    input::{key::Key, mouse::Target},
    layout::Layout,
    widgets::{frame::frame, selection::moved_selection},
};

const COLUMN: u16 = 35;
const GAP: u16 = 3;
const MOST_COLUMNS: u16 = 3;
const WIDEST_KEYS: u16 = 11;
const MARK_WIDTH: u16 = 5;
const LEGEND: [(Mark, &str); 7] = [
    (Mark::Plain, "The cursor"),
    (Mark::Selected, "In hand"),
    (Mark::Destination, "It can go here"),
    (Mark::Capture, "It can capture this"),
    (Mark::LastMove, "The last move"),
    (Mark::Check, "In check"),
    (Mark::Blame, "To blame for a refusal"),
];

/// Enter does what the chosen line says.
pub struct Help {
    lines: Vec<HelpLine>,
    /// Each heading, with the lines under it.
    blocks: Vec<Block>,
    selected: usize,
    /// The first lines of the columns and of the pages, as they were last drawn.
    column_starts: Cell<Vec<usize>>,
    page_starts: Cell<Vec<usize>>,
}

type Block = (&'static str, Range<usize>);

enum HelpLine {
    Command(&'static Spec),
    Mark(Mark, &'static str),
}

impl Help {
    pub fn new(commands: Vec<Listed>, keymap: &Keymap) -> Help {
        let (lines, blocks, column_starts, page_starts) = Default::default();
        let mut help = Help { lines, blocks, selected: 0, column_starts, page_starts };
        for Listed { group, spec, works } in commands {
            // Commands that share a line have one of their own where they are likely.
            let has_line = spec.in_help != InHelp::Shared || group == Group::Here;
            let has_key = keymap.keys(spec.action).next().is_some();
            if works && has_line && has_key && spec.action != Action::Help {
                let heading = if group.leads_away() { "Go to" } else { group.title() };
                help.push(heading, HelpLine::Command(spec));
            }
        }
        for (mark, meaning) in LEGEND {
            help.push("Marks", HelpLine::Mark(mark, meaning));
        }
        help
    }

    fn push(&mut self, heading: &'static str, line: HelpLine) {
        let at = self.lines.len();
        self.lines.push(line);
        match self.blocks.last_mut() {
            Some((last, lines)) if *last == heading => lines.end += 1,
            _ => self.blocks.push((heading, at..at + 1)),
        }
    }

    /// Fills columns of a height. A block is split only if no column holds it, and then evenly.
    fn columns(&self, height: usize) -> Vec<Vec<Block>> {
        let mut columns: Vec<Vec<Block>> = Vec::new();
        for (heading, lines) in &self.blocks {
            let length = lines.len().div_ceil(lines.len().div_ceil(height - 1));
            for start in lines.clone().step_by(length) {
                let part = (*heading, start..lines.end.min(start + length));
                match columns.last_mut() {
                    Some(column) if rows_of(column) + 2 + part.1.len() <= height => {
                        column.push(part)
                    }
                    _ => columns.push(vec![part]),
                }
            }
        }
        columns
    }

    fn draw_block(&self, canvas: &mut Canvas, area: Rect, block: &Block, keys: u16, cx: &Context) {
        let palette = &canvas.look.palette;
        canvas.rule(row(area, 0));
        canvas.restyle(Rect { width: block.0.len() as u16, ..row(area, 0) }, Style::reset());
        canvas.line(area, Span::styled(format!("{} ", block.0), Style::new().bold()));
        for (area, index) in area.rows().skip(1).zip(block.1.clone()) {
            let words = right_of(area, keys + 2);
            let text = match self.lines[index] {
                HelpLine::Command(spec) => {
                    let label = cut(&cx.keymap.help_label(spec.action), keys);
                    canvas.line(area, Span::styled(label, palette.accent));
                    if let InHelp::Text(text) = spec.in_help { text } else { spec.title }
                }
                HelpLine::Mark(mark, meaning) => {
                    draw_mark(canvas, area, mark);
                    meaning
                }
            };
            canvas.line(words, cut(text, words.width));
            canvas.target(area, Target::Item(index));
            if index == self.selected {
                let is_mark = matches!(self.lines[index], HelpLine::Mark(..));
                canvas.restyle(if is_mark { words } else { area }, palette.chosen());
            }
        }
    }

    /// The width of the keys in a column.
    fn keys_width(&self, column: &[Block], keymap: &Keymap) -> u16 {
        let width = |index: usize| match self.lines[index] {
            HelpLine::Command(spec) => keymap.help_label(spec.action).width() as u16,
            HelpLine::Mark(..) => MARK_WIDTH,
        };
        column.iter().flat_map(|it| it.1.clone()).map(width).max().unwrap_or(0).min(WIDEST_KEYS)
    }
}

/// With the headings, and a blank row between two blocks.
fn rows_of(column: &[Block]) -> usize {
    column.iter().map(|it| it.1.len() + 2).sum::<usize>() - 1
}

impl Dialog for Help {
    fn key(&mut self, key: Key, action: Option<Action>, _: &mut Context) -> Reply {
        let sideways = match (key.code, action) {
            (KeyCode::Tab, _) => Some((&mut self.page_starts, true)),
            (KeyCode::BackTab, _) => Some((&mut self.page_starts, false)),
            (_, Some(Action::Right)) => Some((&mut self.column_starts, true)),
            (_, Some(Action::Left)) => Some((&mut self.column_starts, false)),
            _ => None,
        };
        if let Some((starts, is_forward)) = sideways {
            let starts = starts.get_mut().iter().copied();
            let (earlier, later): (Vec<_>, Vec<_>) = starts.partition(|&it| it <= self.selected);
            let start = match is_forward {
                true => later.first().or(earlier.first()),
                false => earlier.iter().nth_back(1).or(later.last()),
            };
            self.selected = start.copied().unwrap_or(0);
            return Reply::Stay;
        }
        if let Some(selected) = moved_selection(self.selected, self.lines.len(), key, action) {
            self.selected = selected;
            return Reply::Stay;
        }
        match (action, &self.lines[self.selected]) {
            (Some(Action::Choose), HelpLine::Command(spec)) if spec.action != Action::Up => {
                Reply::Done(Command::act(spec.action))
            }
            (Some(Action::Choose | Action::Help | Action::Cancel), _) => Reply::Close,
            (Some(action), _) => Reply::Done(Command::act(action)),
            (None, _) => Reply::Stay,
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
        let screen = canvas.area();
        let per_page = ((screen.width - 4 + GAP) / (COLUMN + GAP)).clamp(1, MOST_COLUMNS);
        let room = usize::from(screen.height - 2);
        let pages = |height| self.columns(height).len().div_ceil(per_page.into());
        // On one page, the lowest columns are the most even. Of several pages, the first is filled.
        let tallest = self.blocks.iter().map(|it| it.1.len() + 1).max().unwrap_or(room);
        let lowest = if pages(room) == 1 { tallest } else { tallest.max(room - 2) };
        let height = (lowest..room).find(|&it| pages(it) == pages(room)).unwrap_or(room);
        let columns = self.columns(height);
        let starts = Vec::from_iter(columns.iter().map(|it| it[0].1.start));
        let page = (starts.partition_point(|&it| it <= self.selected) - 1) / usize::from(per_page);
        self.page_starts.set(starts.iter().copied().step_by(per_page.into()).collect());
        self.column_starts.set(starts);

        let title = match pages(height) {
            1 => "Keys".to_owned(),
            count => format!("Keys, page {} of {count}", page + 1),
        };
        let hints = [("Tab", "more"), ("Enter", "do it"), ("Esc", "close")];
        let hints = &hints[usize::from(pages(height) == 1)..];
        let size = (per_page * (COLUMN + GAP) - GAP, height as u16);
        let inside = frame(canvas, screen, size, &title, hints);
        for (place, column) in (0..per_page).zip(&columns[page * usize::from(per_page)..]) {
            let mut area = Rect { width: COLUMN, ..right_of(inside, place * (COLUMN + GAP)) };
            let keys = self.keys_width(column, &cx.keymap);
            for block in column {
                self.draw_block(canvas, area, block, keys, cx);
                area = below(area, block.1.len() as u16 + 2);
            }
        }
    }
}

fn draw_mark(canvas: &mut Canvas, place: Rect, mark: Mark) {
    let piece = match mark {
        Mark::Destination => None,
        Mark::Check => Some(Piece::new(Color::White, Role::King)),
        Mark::Capture | Mark::Blame => Some(Piece::new(Color::Black, Role::Bishop)),
        _ => Some(Piece::new(Color::White, Role::Knight)),
    };
    let width = if canvas.look.graphics.is_some() { 2 } else { MARK_WIDTH };
    let tile = Tile { piece, is_light: true, mark, cursor: (mark == Mark::Plain).into() };
    draw_tile(canvas, Rect { width, ..place }, tile);
}
