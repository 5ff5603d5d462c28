//! Every move of a game, with its variations and comments, flowing like a book's text.

use arbiter::game::{Game, NodeId};
use ratatui::{layout::Rect, style::Style, text::Span};
use unicode_width::UnicodeWidthStr;

use crate::{
    printable::printable,
    ui::{
        canvas::{Canvas, cut, right_of, window},
        game_view::outline::{Item, Outline, Role},
        input::mouse::Target,
        narration,
        widgets::move_list::grade_style,
    },
};

/// Only about this many moves to each side of the current one are laid out.
const REACH: usize = 400;
/// In characters.
const LONGEST_COMMENT: usize = 500;

struct Word {
    column: u16,
    span: Span<'static>,
    target: Target,
}

/// Words, filled into rows.
struct Flow {
    rows: Vec<Vec<Word>>,
    width: u16,
    indent: u16,
    column: u16,
}

impl Flow {
    fn paragraph(&mut self, indent: u16) {
        if self.rows.last().is_none_or(|row| !row.is_empty()) {
            self.rows.push(Vec::new());
        }
        (self.indent, self.column) = (indent, indent);
    }

    fn word(&mut self, text: &str, style: Style, target: Target) {
        let text = cut(text, self.width.saturating_sub(self.indent));
        if self.column + text.width() as u16 > self.width {
            self.paragraph(self.indent);
        }
        let column = self.column;
        self.column += text.width() as u16 + 1;
        if let Some(row) = self.rows.last_mut() {
            row.push(Word { column, span: Span::styled(text, style), target });
        }
    }

    fn comment(&mut self, text: &str, style: Style, node: NodeId) {
        let mut start: String = text.chars().take(LONGEST_COMMENT).collect();
        start.extend((start.len() < text.len()).then_some('…'));
        for word in start.split_whitespace() {
            self.word(&printable(word), style, Target::Node(node));
        }
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, game: &Game, outline: &Outline) {
    let (look, items) = (canvas.look, outline.items(game));
    let (palette, prose) = (&look.palette, look.palette.muted.italic());
    let current = items.iter().position(|it| it.node == game.current()).unwrap_or(0);
    let first = (current / REACH).saturating_sub(1) * REACH;
    let (mut flow, mut focus) =
        (Flow { rows: vec![Vec::new()], width: area.width, indent: 0, column: 0 }, 0);
    if first == 0 {
        flow.comment(&game[NodeId::START].notes().comment, prose, NodeId::START);
    }
    for item @ &Item { node, depth, role } in items.iter().skip(first).take(3 * REACH) {
        let indent = (2 * depth.min(8) as u16).min(area.width / 3);
        match role {
            Role::Continues => flow.indent = indent,
            Role::Resumes => flow.paragraph(indent),
            Role::Opens | Role::Folded => {
                flow.paragraph(indent.saturating_sub(2));
                flow.word(
                    if role == Role::Folded { "▸" } else { "▾" },
                    palette.accent,
                    Target::Fold(node),
                );
                flow.indent = indent;
            }
        }
        let (notes, graded) = (game[node].notes(), grade_style(palette, game[node].notes()));
        let style = match graded {
            _ if node == game.current() => graded.map_or(palette.chosen(), |it| palette.chip(it)),
            _ if depth == 0 => graded.unwrap_or_default().bold(),
            _ => graded.unwrap_or_default(),
        };
        if role != Role::Folded {
            flow.comment(&notes.before, prose, node);
        }
        flow.word(&item.name(game, look.unicode), style, Target::Node(node));
        if node == game.current() {
            focus = flow.rows.len() - 1;
        }
        match role {
            Role::Folded => flow.word("…", palette.muted, Target::Fold(node)),
            _ => {
                flow.comment(&notes.comment, prose, node);
                flow.comment(&notes.after_variations, prose, node);
                let review = narration::review_comment(notes).unwrap_or_default();
                flow.comment(&review, palette.muted, node);
            }
        }
    }
    let shown = window(flow.rows.len(), focus, area.height);
    for (area, row) in area.rows().zip(flow.rows.drain(shown)) {
        for Word { column, span, target } in row {
            let rest = right_of(area, column);
            canvas.target(Rect { width: rest.width.min(span.width() as u16 + 1), ..rest }, target);
            canvas.line(rest, span);
        }
    }
}
