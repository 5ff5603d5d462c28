//! The engine's best lines at full length.

use arbiter::{bot::Report, engine::Position};
use ratatui::{
    style::Style,
    text::{Line, Span},
};

use super::analysis;
use crate::{
    coach::sentence::numbered,
    ui::{
        activity::{Command, Context, Dialog, Reply},
        canvas::{Canvas, wrap},
        commands::Action,
        input::key::Key,
        layout::Layout,
        notice::Notice,
        widgets::frame::frame,
    },
};

const WIDEST: u16 = 64;

/// They hold still, while the search goes on beneath.
struct WholeLines {
    title: String,
    /// Each with its score.
    lines: Vec<(String, String)>,
}

pub fn open(position: &Position, report: &Report, cx: &mut Context) {
    let line = |it: &arbiter::bot::Line| {
        (analysis::score(position, it.score), numbered(position, &it.moves))
    };
    let (title, lines) =
        (analysis::heading(report, cx), Vec::from_iter(report.lines.iter().map(line)));
    if cx.is_spoken {
        let lines = lines.iter().map(|(score, moves)| format!(" {score}: {moves}."));
        return cx.notify(Notice::plain(format!("{title}.{}", lines.collect::<String>())));
    }
    cx.open(WholeLines { title, lines });
}

impl Dialog for WholeLines {
    fn key(&mut self, _: Key, action: Option<Action>, _: &mut Context) -> Reply {
        match action {
            Some(Action::Choose | Action::Show) => Reply::Close,
            Some(action @ (Action::AddLine | Action::Quit)) => Reply::Done(Command::act(action)),
            _ => Reply::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context) {
        let is_beside = layout.panel.width >= 50;
        let over = if is_beside { layout.panel } else { canvas.area() };
        let width = over.width.saturating_sub(6).min(WIDEST);
        let paragraph = |(score, moves): &(String, String)| {
            let score = Span::styled(format!("{score} "), Style::new().bold());
            wrap(&Line::from_iter([score, moves.into()]), width)
        };
        let lines = Vec::from_iter(self.lines.iter().map(paragraph)).join(&Line::default());
        let add = cx.keymap.label(Action::AddLine);
        let hints = [(&*add, "add the best"), ("Esc", "close")];
        let inside = frame(canvas, over, (width, lines.len() as u16), &self.title, &hints);
        canvas.lines(inside, lines);
    }
}
