//! The panel beside a lesson, and its marks.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::state::{LessonActivity, Phase};
use crate::{
    training::{endgame::Aim, lesson::Goal},
    ui::{
        board::marks::{Mark, Marks},
        canvas::{Canvas, below, cut, row, wrap},
        commands::{Action, keymap::Keymap},
        widgets::hints::button,
    },
};

/// The title, a rule, the steps and a gap.
const HEAD: u16 = 4;
/// A gap, and the line that counts moves or leads on.
const FOOT: u16 = 2;

pub fn draw(canvas: &mut Canvas, area: Rect, lesson: &LessonActivity, keymap: &Keymap) {
    let palette = &canvas.look.palette;
    canvas.line(area, Span::styled(cut(&lesson.lesson.title, area.width), Style::new().bold()));
    canvas.rule(row(area, 1));
    let noun = if lesson.is_test() { "Question" } else { "Step" };
    let count = format!("{noun} {} of {} ", lesson.at + 1, lesson.solved.len());
    let signs = lesson.solved.iter().enumerate().map(|(step, &is_solved)| match is_solved {
        true => Span::styled(" ✓", palette.good),
        false if lesson.is_test() && lesson.hints[step].is_none() => {
            Span::styled(" ✗", palette.bad)
        }
        false if step == lesson.at => Span::styled(" ●", palette.accent),
        false => Span::styled(" ○", palette.muted),
    });
    let mut steps = Line::from(Span::styled(count, palette.muted));
    if steps.width() + 2 * lesson.solved.len() <= area.width.into() {
        steps.extend(signs);
    }
    canvas.line(row(area, 2), steps);

    let lines =
        text(lesson, area).unwrap_or_else(|| wrap(&Line::raw(lesson.step().task()), area.width));
    let foot = row(area, (HEAD + lines.len() as u16 + 1).min(area.height - 1));
    canvas.lines(below(area, HEAD), lines);
    match (&lesson.phase, lesson.step().within) {
        _ if lesson.leads_on() => button(canvas, foot, keymap, Action::Choose, "go on"),
        (Phase::Slipped(_), _) => button(canvas, foot, keymap, Action::TakeBack, "take it back"),
        (_, Some(most @ 2..)) => {
            let is_held = lesson.step().goal == Goal::Ending(Aim::Draw);
            let label = if is_held { "Moves to hold" } else { "Moves left" };
            let left = format!("{label}: {}", most.saturating_sub(lesson.trial.moves()));
            canvas.line(foot, Span::styled(left, palette.muted));
        }
        _ if lesson.is_test() => button(canvas, foot, keymap, Action::StepForward, "give up"),
        _ => button(canvas, foot, keymap, Action::Hint, "hint"),
    }
}

/// The step's text, if the panel can hold all of it.
pub fn text(lesson: &LessonActivity, panel: Rect) -> Option<Vec<Line<'static>>> {
    let lines = wrap(&Line::raw(&lesson.step().text), panel.width);
    (lines.len() + usize::from(HEAD + FOOT) <= panel.height.into()).then_some(lines)
}

pub fn mark(marks: &mut Marks, lesson: &LessonActivity) {
    marks.set(lesson.targets(), Mark::Target);
    let shown = match lesson.phase {
        Phase::Hinted(ply) => Some(ply),
        Phase::Failed(_) => lesson.step().solution.first().copied(),
        _ => None,
    };
    if let Some(ply) = shown {
        marks.set([ply.squares().0], Mark::Selected);
        marks.set([ply.squares().1], Mark::Target);
    }
}
