//! The panel beside a drill, and its marks.

use arbiter::game::ShapeColor;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, below, row},
    lesson::button,
    marks::{Mark, Marks},
};
use crate::{
    training::drill::Ruling,
    ui::{
        app::App,
        keymap::Action,
        message::Target,
        screen::{Drill, Task},
    },
};

const WIDE: u16 = 30;

pub fn draw(canvas: &mut Canvas, area: Rect, drill: &Drill, app: &App) {
    let palette = &canvas.look.palette;
    canvas.line(area, Span::styled(drill.kind.title(), Style::new().bold()));
    canvas.rule(row(area, 1));
    let best = app.progress.best(drill.kind.name());
    let score = format!("Streak {}, best {best}", drill.streak);
    // The lowest panel has room for the answers and little else.
    let gap = u16::from(area.height >= 11);
    canvas.line(row(area, 1 + u16::from(area.height >= 8)), Span::styled(score, palette.muted));
    let mut rest = below(area, 2 + u16::from(area.height >= 8) + gap);
    match drill.task {
        Task::Reach { .. } if drill.is_answered => {
            let legend =
                [("✓ right", palette.good), ("○ missed", Style::new()), ("✗ wrong", palette.bad)];
            canvas.lines(rest, legend.map(|(text, style)| Line::styled(text, style)));
            rest = below(rest, 3 + gap);
        }
        Task::Reach { marked, .. } => {
            canvas.line(rest, format!("Marked: {}", marked.len()));
            button(canvas, row(rest, 1 + gap), app, Action::Choose, "mark, unmark");
            button(canvas, row(rest, 2 + gap), app, Action::StepForward, "check");
        }
        Task::Legality { case, chosen } => {
            for (index, (line, ruling)) in rest.rows().zip(Ruling::ALL).enumerate() {
                let (sign, style) = match (drill.is_answered, index == chosen) {
                    (false, true) => ("▸", palette.chosen()),
                    (false, false) => (" ", Style::new()),
                    (true, true) if !case.accepts(ruling) => ("✗", palette.bad),
                    (true, is_chosen) if is_chosen || ruling == case.ruling() => {
                        ("✓", palette.good)
                    }
                    (true, _) => (" ", palette.muted),
                };
                let label = answer(ruling)[usize::from(area.width >= WIDE)];
                canvas.line(line, Line::styled(format!("{sign} {label}"), style));
                canvas.target(line, Target::Item(index));
            }
            rest = below(rest, Ruling::ALL.len() as u16 + gap);
            if !drill.is_answered && rest.height > 0 {
                button(canvas, row(rest, 0), app, Action::Choose, "answer");
            }
        }
    }
    if drill.is_answered && rest.height > 0 {
        button(canvas, row(rest, 0), app, Action::Choose, "go on");
    }
}

/// In short, and in full.
fn answer(ruling: Ruling) -> [&'static str; 2] {
    match ruling {
        Ruling::Legal => ["Yes", "Yes, it is legal"],
        Ruling::Shape => ["No: not its move", "No: it does not move so"],
        Ruling::Blocked => ["No: blocked", "No: a piece is in the way"],
        Ruling::Pinned => ["No: pinned", "No: it is pinned"],
        Ruling::KingAttacked => ["No: king unsafe", "No: the king is not safe"],
    }
}

pub fn mark(marks: &mut Marks, drill: &Drill) {
    marks.set([drill.piece()], Mark::Selected);
    match drill.task {
        Task::Reach { reach, marked } if drill.is_answered => {
            marks.set(reach.squares(), Mark::Noted(ShapeColor::Yellow, "○"));
            marks.set(marked, Mark::Noted(ShapeColor::Red, "✗"));
            marks.set(marked & reach.squares(), Mark::Noted(ShapeColor::Green, "✓"));
        }
        Task::Reach { marked, .. } => marks.set(marked, Mark::Target),
        Task::Legality { case, .. } => {
            marks.cursor = None;
            if marks.mark(case.to) != Mark::Blame {
                marks.set([case.to], Mark::Target);
            }
        }
    }
}
