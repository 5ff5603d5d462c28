//! The panel beside a lesson, and its marks.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, below, cut, row, wrap},
    layout::Layout,
    marks::{Mark, Marks},
};
use crate::ui::{
    app::App,
    keymap::Action,
    message::Target,
    notice::Notice,
    screen::{Class, Phase},
};

/// The title, a rule, the steps and a gap.
const HEAD: u16 = 4;
/// A gap, and the line that counts moves or leads on.
const FOOT: u16 = 2;

pub fn draw(canvas: &mut Canvas, area: Rect, class: &Class, app: &App) {
    let palette = &canvas.look.palette;
    canvas.line(area, Span::styled(cut(&class.lesson.title, area.width), Style::new().bold()));
    canvas.rule(row(area, 1));
    let count = format!("Step {} of {} ", class.at + 1, class.solved.len());
    let signs = class.solved.iter().enumerate().map(|(step, &is_solved)| match is_solved {
        true => Span::styled(" ✓", palette.good),
        false if step == class.at => Span::styled(" ●", palette.accent),
        false => Span::styled(" ○", palette.muted),
    });
    let has_room = count.len() + 2 * class.solved.len() <= area.width.into();
    let count = [Span::styled(count, palette.muted)].into_iter();
    canvas.line(row(area, 2), Line::from_iter(count.chain(signs.filter(|_| has_room))));

    let lines = text(class, area).unwrap_or_else(|| wrap(&Line::raw(class.task()), area.width));
    let foot = row(area, (HEAD + lines.len() as u16 + 1).min(area.height - 1));
    canvas.lines(below(area, HEAD), lines);
    match (&class.phase, class.step().within) {
        (Phase::Solved, _) => button(canvas, foot, app, Action::Choose, "go on"),
        (_, Some(most @ 2..)) => {
            let left = format!("Moves left: {}", most - class.trial.moves());
            canvas.line(foot, Span::styled(left, palette.muted));
        }
        _ => button(canvas, foot, app, Action::Hint, "hint"),
    }
}

/// A key and what it does here, which a click does too.
pub fn button(canvas: &mut Canvas, area: Rect, app: &App, action: Action, label: &str) {
    let key = Span::styled(app.keymap.label(action), canvas.look.palette.accent);
    canvas.line(area, Line::from_iter([key, " ".into(), label.into()]));
    app.keymap.keys(action).take(1).for_each(|key| canvas.target(area, Target::Key(key)));
}

/// The step's text, if the panel can hold all of it.
fn text(class: &Class, panel: Rect) -> Option<Vec<Line<'static>>> {
    let lines = wrap(&Line::raw(&class.step().text), panel.width);
    (lines.len() + usize::from(HEAD + FOOT) <= panel.height.into()).then_some(lines)
}

/// What the status line shows: the task in place of a text that is in the panel already.
pub fn status(canvas: &Canvas, app: &App) -> Option<Notice> {
    let status = app.status()?;
    let repeats = |class: &&Class| {
        let layout = Layout::new(canvas.area(), canvas.look);
        status == Notice::plain(&class.step().text)
            && layout.is_some_and(|it| text(class, it.panel).is_some())
    };
    Some(app.class().filter(repeats).map_or(status, |class| Notice::plain(class.task())))
}

pub fn mark(marks: &mut Marks, class: &Class) {
    marks.set(class.targets(), Mark::Target);
    if let Phase::Hinted(ply) = class.phase {
        marks.set([ply.squares().0], Mark::Selected);
        marks.set([ply.squares().1], Mark::Target);
    }
}
