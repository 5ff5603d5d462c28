//! The panel beside homework, and its marks.

use arbiter::game::ShapeColor;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    speech::{place, score, theme, where_handed_in},
    state::{HomeworkActivity, Phase},
};
use crate::{
    printable::printable,
    training::homework::Question,
    ui::{
        activity::Context,
        board::marks::{Mark, Marks},
        canvas::{Canvas, below, cut, row, wrap},
        commands::Action,
        input::mouse::Target,
        widgets::hints::button,
    },
};

const WIDEST: u16 = 48;

pub fn draw(canvas: &mut Canvas, area: Rect, it: &HomeworkActivity, cx: &Context) {
    let (palette, area) = (&canvas.look.palette, Rect { width: area.width.min(WIDEST), ..area });
    let assignment = &it.homework.assignment;
    canvas.line(area, Span::styled(cut(&assignment.title, area.width), Style::new().bold()));
    // The rule is also how far the pupil has come.
    canvas.rule(row(area, 1));
    let done = usize::from(area.width) * (assignment.size() - it.left()) / assignment.size();
    canvas.fill(Rect { width: done as u16, ..row(area, 1) }, "━", palette.good);
    let mut rest = below(area, 2);
    let gap = u16::from(rest.height >= 12);
    let paragraph = |canvas: &mut Canvas, rest: &mut Rect, line: Line, kept: u16| {
        let lines = wrap(&line, rest.width);
        let height = (lines.len() as u16).min(rest.height.saturating_sub(kept));
        canvas.lines(Rect { height, ..*rest }, lines);
        *rest = below(*rest, height + gap.min(height));
    };
    if it.phase == Phase::Finished {
        rest = below(rest, gap);
        paragraph(canvas, &mut rest, Line::styled(score(it), palette.good), 1);
        paragraph(canvas, &mut rest, Line::raw(printable(&where_handed_in(it, cx))), 1);
        let label =
            if cx.workout_step().is_some() { "go on with today" } else { "go through the answers" };
        return button(canvas, rest, &cx.keymap, Action::Choose, label);
    }
    let test = if it.is_sealed() { ". A test: one try" } else { "" };
    canvas.line(rest, Span::styled(cut(&(place(it) + test), rest.width), palette.muted));
    if gap > 0 {
        canvas.line(
            row(rest, 1),
            Span::styled(cut(&theme(it).unwrap_or_default(), rest.width), palette.muted),
        );
    }
    rest = below(rest, 1 + 2 * gap);
    let choices =
        if let Question::Attempted(asked) = it.question() { asked.choices() } else { Vec::new() };
    let kept = 1 + choices.len() as u16;
    match it.exercise().text.as_str() {
        "" => {
            paragraph(canvas, &mut rest, Line::styled(it.question().task(), palette.accent), kept)
        }
        text => paragraph(canvas, &mut rest, Line::raw(text), kept),
    }
    if let (Question::Attempted(asked), false) = (it.question(), it.phase == Phase::Taken) {
        for (index, (line, (_, label))) in rest.rows().zip(&choices).enumerate() {
            let (sign, style) = match it.is_over() {
                true if asked.accepts(index) => ("✓", palette.good),
                true => (" ", palette.muted),
                false if index == it.chosen => ("▸", palette.chosen()),
                false => (" ", Style::new()),
            };
            canvas.line(line, Line::styled(cut(&format!("{sign} {label}"), line.width), style));
            canvas.target(line, Target::Item(index));
        }
        rest = below(rest, choices.len() as u16 + gap);
    }
    let buttons: &[_] = match it.question() {
        _ if it.is_over() => &[(Action::Choose, "go on")],
        Question::Reach(..) if it.marked.is_empty() => &[(Action::Choose, "mark a square")],
        Question::Reach(..) => {
            &[(Action::Choose, "mark, unmark"), (Action::StepForward, "that is all")]
        }
        Question::Attempted(_) => &[(Action::Choose, "answer")],
        _ if it.is_sealed() => &[(Action::StepForward, "skip for now")],
        _ => &[(Action::Hint, "hint"), (Action::StepForward, "skip for now")],
    };
    for (line, &(action, label)) in rest.rows().zip(buttons) {
        button(canvas, line, &cx.keymap, action, label);
    }
}

pub fn mark(marks: &mut Marks, it: &HomeworkActivity) {
    match (it.question(), &it.phase) {
        (_, Phase::Finished) => marks.cursor = None,
        (Question::Reach(stage, from), Phase::Solved | Phase::Answered) => {
            marks.set([*from], Mark::Selected);
            marks.set(stage.destinations(*from), Mark::Noted(ShapeColor::Green, "✓"));
        }
        (Question::Reach(_, from), _) => {
            marks.set([*from], Mark::Selected);
            marks.set(it.marked, Mark::Target);
        }
        (Question::Attempted(asked), _) => {
            marks.cursor = None;
            asked
                .squares
                .into_iter()
                .for_each(|(from, to)| marks.arrow(from, to, ShapeColor::Blue));
        }
        (_, Phase::Hinted(ply)) => marks.arrow(ply.squares().0, ply.squares().1, ShapeColor::Green),
        (question, Phase::Answered) => {
            let first = question.solution().first().map(|it| it.squares());
            first.into_iter().for_each(|(from, to)| marks.arrow(from, to, ShapeColor::Green));
        }
        _ => {}
    }
    if !it.is_over() || it.exercise().is_text() {
        marks.set(it.trial.targets, Mark::Target);
    }
}
