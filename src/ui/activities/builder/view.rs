//! The panel beside a lesson that is being built, and the same in words.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::state::Builder;
use crate::{
    collections::lesson_draft::Lack,
    printable::printable,
    ui::{
        activity::Context,
        canvas::{Canvas, below, cut, row, wrap},
        commands::Action,
        widgets::hints::button,
    },
};

const UNTITLED: &str = "A new lesson";

pub fn draw(canvas: &mut Canvas, area: Rect, builder: &Builder, cx: &Context) {
    let (palette, step) = (&canvas.look.palette, builder.step());
    let title = Some(&*builder.draft.title).filter(|it| !it.is_empty()).unwrap_or(UNTITLED);
    canvas.line(area, Span::styled(cut(&printable(title), area.width), Style::new().bold()));
    canvas.rule(row(area, 1));
    canvas.line(row(area, 2), Span::styled(place(builder), palette.muted));

    let buttons = [
        (Action::Edit, "Set up the position"),
        (Action::StepText, "Write the text"),
        (Action::Praise, "Write the praise"),
        (Action::AddStep, "Add the next step"),
        (Action::Title, "Name the lesson"),
        (Action::Save, "Save it"),
    ];
    let shown = if area.height >= 14 { buttons.len() as u16 } else { 0 };
    for (line, (action, label)) in below(area, area.height - shown).rows().zip(buttons) {
        button(canvas, line, &cx.keymap, action, label);
    }
    let parts = [
        (printable(&step.text).into_owned(), Style::new()),
        (builder.task.clone().unwrap_or_default(), palette.accent),
        (step.solution().join(" "), Style::new().bold()),
        (printable(&step.praise).into_owned(), palette.good),
    ];
    let lines = parts
        .into_iter()
        .filter(|it| !it.0.is_empty())
        .flat_map(|(text, style)| wrap(&Line::styled(text, style), area.width));
    canvas.lines(below(Rect { height: area.height - shown, ..area }, 3), lines);
}

fn place(builder: &Builder) -> String {
    format!("Step {} of {}", builder.at + 1, builder.draft.steps.len())
}

/// What to do next.
pub fn advice(builder: &Builder, cx: &Context) -> String {
    let name = |action, words: &str| {
        if cx.is_spoken { format!("\"{words}\"") } else { cx.key_for(action) }
    };
    let (step, text) = (builder.step(), name(Action::StepText, "text WORDS"));
    match &builder.lesson {
        _ if step.text.is_empty() && step.solution().is_empty() => {
            let edit = name(Action::Edit, "position FEN");
            format!("Set up the position ({edit}), play the solution, and write the text ({text}).")
        }
        _ if step.ends_with_reply() => {
            "Play the learner's next move, or add a step for it.".to_owned()
        }
        Err(lack @ Lack::Text(_)) => format!("{lack} {text} writes it."),
        Err(lack @ Lack::Title) => format!(
            "{lack} {} gives it one, and {} adds a step.",
            name(Action::Title, "title WORDS"),
            cx.key_for(Action::AddStep)
        ),
        Err(lack) => lack.to_string(),
        Ok(_) => format!(
            "{} adds the next step, and {} saves the lesson.",
            cx.key_for(Action::AddStep),
            name(Action::Save, "save FILE.toml")
        ),
    }
}

pub fn speech(builder: &Builder, cx: &Context) -> Vec<String> {
    let step = builder.step();
    let solution = Some(step.solution().join(" ")).filter(|it| !it.is_empty());
    let solution =
        solution.map(|it| format!("Solution: {it}. {}", builder.task.clone().unwrap_or_default()));
    let head = format!("{}. {}", place(builder), step.text).trim_end().to_owned();
    [head].into_iter().chain(solution).chain([advice(builder, cx)]).collect()
}
