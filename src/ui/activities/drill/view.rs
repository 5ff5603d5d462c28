//! The panel beside a drill, and its marks.

use arbiter::game::ShapeColor;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::state::{Drill, Problem};
use crate::{
    training::drill::Ruling,
    ui::{
        activity::Context,
        board::marks::{Mark, Marks},
        canvas::{Canvas, below, row},
        commands::Action,
        input::mouse::Target,
        widgets::hints::button,
    },
};

const WIDE: u16 = 30;

pub fn draw(canvas: &mut Canvas, area: Rect, drill: &Drill, cx: &Context) {
    let palette = &canvas.look.palette;
    canvas.line(area, Span::styled(drill.kind.title(), Style::new().bold()));
    canvas.rule(row(area, 1));
    let best = cx.user.progress.best(drill.kind.name());
    let score = format!("Streak {}, best {best}", drill.streak);
    // The lowest panel has room for the answers and little else.
    let gap = u16::from(area.height >= 11);
    canvas.line(row(area, 1 + u16::from(area.height >= 8)), Span::styled(score, palette.muted));
    let mut rest = below(area, 2 + u16::from(area.height >= 8) + gap);
    match drill.problem {
        Problem::Reach { .. } if drill.is_answered => {
            let legend =
                [("✓ right", palette.good), ("○ missed", Style::new()), ("✗ wrong", palette.bad)];
            canvas.lines(rest, legend.map(|(text, style)| Line::styled(text, style)));
            rest = below(rest, 3 + gap);
        }
        Problem::Reach { marked, .. } => {
            canvas.line(rest, format!("Marked: {}", marked.len()));
            button(canvas, row(rest, 1 + gap), &cx.keymap, Action::Choose, "mark, unmark");
            button(canvas, row(rest, 2 + gap), &cx.keymap, Action::StepForward, "check");
        }
        Problem::Legality { case, chosen } => {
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
                let label = ruling.words()[usize::from(area.width >= WIDE)];
                canvas.line(line, Line::styled(format!("{sign} {label}"), style));
                canvas.target(line, Target::Item(index));
            }
            rest = below(rest, Ruling::ALL.len() as u16 + gap);
            if !drill.is_answered && rest.height > 0 {
                button(canvas, row(rest, 0), &cx.keymap, Action::Choose, "answer");
            }
        }
    }
    if drill.is_answered && rest.height > 0 {
        button(canvas, row(rest, 0), &cx.keymap, Action::Choose, "go on");
    }
}

pub fn mark(marks: &mut Marks, drill: &Drill) {
    marks.set([drill.piece()], Mark::Selected);
    match drill.problem {
        Problem::Reach { reach, marked } if drill.is_answered => {
            marks.set(reach.squares(), Mark::Noted(ShapeColor::Yellow, "○"));
            marks.set(marked, Mark::Noted(ShapeColor::Red, "✗"));
            marks.set(marked & reach.squares(), Mark::Noted(ShapeColor::Green, "✓"));
        }
        Problem::Reach { marked, .. } => marks.set(marked, Mark::Target),
        Problem::Legality { case, .. } => {
            marks.cursor = None;
            if marks.mark(case.to) != Mark::Blame {
                marks.set([case.to], Mark::Target);
            }
        }
    }
}
