//! Home in the panel, with the focus or without.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{GROUPS, outlook::headline};
use crate::{
    counted::counted,
    printable::printable,
    training::{experience::Experience, workout::Task},
    ui::{
        activity::Context,
        canvas::{Canvas, below, cut, right_of, row, wrap},
        commands::Action,
        input::mouse::Target,
        layout::Layout,
        services::today::Outlook,
        widgets::hints::{button, draw_hints},
    },
};

/// A wider panel only puts a row's ends far apart.
const WIDEST: u16 = 46;
/// Where a row's name starts, after its key or the pointer.
const INDENT: u16 = 2;

pub fn draw_beside_board(canvas: &mut Canvas, area: Rect, turn: String, cx: &Context) {
    let (area, palette) = (Rect { width: area.width.min(WIDEST), ..area }, &canvas.look.palette);
    let last = row(area, area.height.saturating_sub(1));
    draw(canvas, area, false, None, cx);
    let key = [(cx.keymap.label(Action::Home), "choose above")];
    let room = (key[0].0.width() + key[0].1.width() + 1) as u16;
    if turn.width() as u16 + 2 + room <= last.width && !key[0].0.is_empty() {
        draw_hints(canvas, right_of(last, last.width - room), &key, 1);
    }
    canvas.line(last, Span::styled(turn, palette.accent));
}

pub fn draw_with_focus(
    canvas: &mut Canvas,
    layout: &Layout,
    selected: Option<usize>,
    turn: &str,
    cx: &Context,
) {
    canvas.clear(layout.panel);
    canvas.target(layout.panel, Target::Nothing);
    let area = Rect { width: layout.panel.width.min(WIDEST), ..layout.panel };
    draw(canvas, area, true, selected, cx);
    let last = row(area, area.height.saturating_sub(1));
    canvas.line(last, Span::styled(cut(turn, area.width), canvas.look.palette.muted));
    let arrows = if canvas.look.unicode { "↑↓" } else { "Arrows" };
    let keys = [
        (arrows.to_owned(), "choose"),
        ("Enter".to_owned(), "open"),
        ("Esc".to_owned(), "back to the board"),
    ];
    canvas.clear(layout.footer);
    canvas.target(layout.footer, Target::Nothing);
    draw_hints(canvas, layout.footer, &keys, 1);
}

/// The last row is left free.
fn draw(canvas: &mut Canvas, area: Rect, has_focus: bool, selected: Option<usize>, cx: &Context) {
    let mut body = Rect { height: area.height.saturating_sub(1), ..area };
    if area.height >= 12 {
        draw_title(canvas, area, has_focus, cx);
        canvas.rule(row(area, area.height - 2));
        body = below(Rect { height: area.height - 2, ..area }, 2);
    }
    let (palette, rows) = (&canvas.look.palette, GROUPS.len() as u16);
    let pitch = if body.height >= 20 { 2 } else { 1 };
    body = below(body, pitch - 1);
    let (length, contents) = today(cx);
    let mut contents = wrap_at_commas(&contents, body.width.saturating_sub(INDENT));
    let room = usize::from(body.height.saturating_sub(rows + 1));
    if contents.drain(room.min(contents.len())..).count() > 0
        && let Some(last) = contents.last_mut()
    {
        *last = cut(&format!("{last}…"), body.width.saturating_sub(INDENT)).into();
    }
    let key = Span::styled(cx.keymap.label(Action::Today), palette.accent);
    canvas.line(body, key);
    draw_row(canvas, row(body, 0), "Today", &length, selected == Some(0));
    let height = 1 + contents.len() as u16;
    canvas.lines(right_of(below(body, 1), INDENT), contents);
    canvas.target(Rect { height: height.min(body.height), ..body }, Target::Item(0));
    // The rows hold still when the day's contents arrive.
    let kept = if body.height >= 12 { height.max(3) } else { height };
    body = below(body, kept + u16::from(body.height > kept + rows));
    for (index, (group, about)) in (1..).zip(GROUPS) {
        draw_row(canvas, row(body, 0), group.title(), about, selected == Some(index));
        canvas.target(row(body, 0), Target::Item(index));
        body = below(body, pitch);
    }
    if let Some(label) = homework(body.width.saturating_sub(INDENT), cx).filter(|_| body.height > 0)
    {
        body = below(body, u16::from(pitch == 1 && body.height > 3));
        button(canvas, row(body, 0), &cx.keymap, Action::Homework, &label);
        body = below(body, 2 * pitch - 2);
    }
    // A beginner has no games elsewhere.
    if body.height >= 4 && !cx.user.is_beginner() && !cx.keymap.label(Action::Fetch).is_empty() {
        let has_accounts = cx.services.today.outlook.as_ref().is_some_and(|it| it.has_accounts);
        let label = if has_accounts { "Fetch my new games" } else { "Fetch my games from a site" };
        button(
            canvas,
            row(body, 2 - pitch),
            &cx.keymap,
            Action::Fetch,
            &cut(label, body.width - INDENT),
        );
        body = below(body, 1);
    }
    let standing = wrap(&Line::styled(standing(has_focus, cx), palette.muted), body.width);
    if let Some(spare) = body.height.checked_sub(standing.len() as u16).filter(|&it| it > 0) {
        canvas.lines(below(body, spare), standing);
    }
}

/// A number stays with its noun.
fn wrap_at_commas(text: &str, width: u16) -> Vec<Line<'static>> {
    let mut lines: Vec<String> = Vec::new();
    for item in text.split_inclusive(", ") {
        match lines.last_mut().filter(|it| it.width() + item.trim_end().width() <= width.into()) {
            Some(line) => line.push_str(item),
            None => lines.push(item.to_owned()),
        }
    }
    lines.into_iter().flat_map(|it| wrap(&it.into(), width)).collect()
}

fn draw_title(canvas: &mut Canvas, area: Rect, has_focus: bool, cx: &Context) {
    let palette = &canvas.look.palette;
    let name = cut(&printable(&cx.settings().name), area.width.saturating_sub(6));
    canvas.line(area, Line::styled(name, palette.muted).right_aligned());
    if has_focus {
        canvas.line(area, Span::styled("Home", palette.accent.bold()));
        canvas.fill(row(area, 1), "━", palette.accent);
    } else {
        canvas.line(area, Span::styled("Home", Style::new().bold()));
        canvas.rule(row(area, 1));
    }
}

fn draw_row(canvas: &mut Canvas, area: Rect, name: &str, about: &str, is_chosen: bool) {
    let palette = &canvas.look.palette;
    let (name_style, about_style) = if is_chosen {
        (palette.chosen(), palette.chosen())
    } else {
        (Style::new().bold(), palette.muted)
    };
    if is_chosen {
        canvas.fill(area, " ", name_style);
        canvas.line(area, Span::styled("›", name_style));
    }
    let mut line = Line::from(Span::styled(format!("{name:<7}"), name_style));
    if line.width() + about.width() <= area.width.saturating_sub(INDENT).into() {
        line.push_span(Span::styled(about, about_style));
    }
    canvas.line(right_of(area, INDENT), line);
}

fn homework(width: u16, cx: &Context) -> Option<String> {
    let all = &cx.services.today.outlook.as_ref()?.homework;
    let left = format!(", {} left", all.iter().map(|it| it.left).sum::<usize>());
    let title = if all.len() > 1 {
        "Homework".to_owned()
    } else {
        format!("Homework: {}", all.first()?.title)
    };
    Some(cut(&printable(&title), width.saturating_sub(left.len() as u16)) + &left)
}

fn today(cx: &Context) -> (String, String) {
    let length = || counted(cx.settings().minutes.0, "minute");
    match &cx.services.today.outlook {
        Some(outlook) if is_first_day(outlook, cx) => {
            (length(), "Practice that is made from your own games".to_owned())
        }
        Some(outlook) => headline(outlook),
        None => (length(), String::new()),
    }
}

/// Whether nothing at all is known of the person, so that the plan would be a guess.
fn is_first_day(outlook: &Outlook, cx: &Context) -> bool {
    let is_bare = outlook.workout.parts.iter().all(|it| matches!(it.task, Task::NewPuzzles(_)));
    is_bare
        && !outlook.has_practised
        && outlook.new_games == 0
        && cx.settings().experience == Experience::Unasked
}

/// What has been achieved, or else how to begin.
fn standing(has_focus: bool, cx: &Context) -> String {
    let Some(outlook) = &cx.services.today.outlook else { return String::new() };
    let rating = outlook.puzzle_rating.map(|it| format!("Puzzles {it}"));
    let days = (outlook.days_running > 1).then(|| format!("{} days running", outlook.days_running));
    match Vec::from_iter(rating.into_iter().chain(days)).join(" · ") {
        _ if !outlook.has_practised && !has_focus => {
            "Or just move a piece, with the arrow keys and Enter.".to_owned()
        }
        achieved => achieved,
    }
}
