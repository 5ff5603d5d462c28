//! The table of pupils by themes, and the panel beside a mistake.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::state::{ClassActivity, Mistake, pupils};
use crate::{
    counted::counted,
    printable::printable,
    training::homework::{Tally, theme_title},
    ui::{
        activity::Context,
        canvas::{Canvas, below, cut, right_of, row, window, wrap},
        commands::Action,
        input::mouse::Target,
        widgets::hints::{button, draw_hints},
    },
};

const NAME: u16 = 16;
const TOTALS: [(&str, u16); 4] = [("Tried", 7), ("First try", 7), ("Help", 6), ("Min", 5)];
const NARROWEST_THEME: u16 = 7;
const WIDEST_THEME: u16 = 12;
/// A theme stands out if less than this share of it was right at the first try.
const WEAK: f32 = 0.5;

/// One pupil's are counts. Those of a class are shares, and the minutes that a pupil took.
fn totals(tally: Tally, pupils: usize, is_class: bool) -> [String; 4] {
    let minutes = tally.minutes().div_ceil(pupils as u64).to_string();
    match is_class {
        true => [
            share(tally.tried, tally.size),
            share(tally.first_try, tally.tried),
            share(tally.with_help, tally.size),
            minutes,
        ],
        false => [
            format!("{}/{}", tally.tried, tally.size),
            tally.first_try.to_string(),
            tally.with_help.to_string(),
            minutes,
        ],
    }
}

fn share(part: usize, whole: usize) -> String {
    (100 * part + whole / 2).checked_div(whole).map_or("-".to_owned(), |it| format!("{it}%"))
}

pub fn draw_table(canvas: &mut Canvas, area: Rect, it: &ClassActivity, cx: &Context) {
    let (palette, class) = (&canvas.look.palette, it.class());
    let which = match it.classes.len() {
        1 => String::new(),
        count => format!(", assignment {} of {count}", it.at + 1),
    };
    let about = counted(class.pupils.len(), "pupil") + &which;
    let title = cut(&it.titles[it.at], area.width.saturating_sub(about.width() as u16 + 2));
    canvas.line(area, Line::styled(about, palette.muted).right_aligned());
    canvas.line(area, Span::styled(title, Style::new().bold()));
    canvas.rule(row(area, 1));

    let (themes, mut columns) = (class.assignment.themes(), Vec::new());
    let mut rest = right_of(area, if area.width >= 70 { NAME } else { NAME - 6 });
    let name_width = rest.x - area.x - 1;
    let totals_widths = TOTALS.iter().map(|&(heading, width)| (heading.to_owned(), width));
    let theme_widths = themes[it.column..].iter().map(|theme| {
        let heading = theme_title(theme);
        let longest = heading
            .split(' ')
            .map(|it| it.width())
            .max()
            .unwrap_or(0)
            .max(heading.width().div_ceil(2) + 1);
        (heading, (longest as u16 + 2).clamp(NARROWEST_THEME, WIDEST_THEME))
    });
    for (heading, width) in totals_widths.chain(theme_widths) {
        if width > rest.width {
            break;
        }
        // A heading has two lines, and a short one is on the lower.
        let lines = wrap(&Line::raw(heading), width - 1).into_iter().take(2);
        let lines = Vec::from_iter(
            lines.map(|it| Span::styled(it.to_string().trim_end().to_owned(), palette.muted)),
        );
        let place = below(Rect { width, ..rest }, 4 - lines.len() as u16);
        canvas.lines(place, lines.into_iter().map(Span::into_right_aligned_line));
        columns.push(Rect { width, ..rest });
        rest = right_of(rest, width);
    }
    let shown = &themes[it.column..it.column + columns.len().saturating_sub(TOTALS.len())];
    if shown.len() < themes.len() {
        let more = format!(
            " {} {} more ",
            if canvas.look.unicode { "←→" } else { "<>" },
            themes.len() - shown.len()
        );
        canvas.line(row(area, 1), Line::from(Span::styled(more, palette.accent)).right_aligned());
    }

    let keys = [
        (Action::Choose, "mistakes"),
        (Action::FollowUp, "make a follow-up"),
        (Action::Save, "spreadsheet"),
    ];
    let last = area.height.saturating_sub(1);
    draw_hints(canvas, row(area, last), &keys.map(|it| (cx.keymap.label(it.0), it.1)), 0);
    // The whole class stays in view.
    let body = below(Rect { height: last, ..area }, 4);
    let pupils_shown =
        window(class.pupils.len(), it.row.saturating_sub(1), body.height.saturating_sub(1));
    for (line, at) in body.rows().zip([0].into_iter().chain(pupils_shown.map(|it| it + 1))) {
        let (pupils, name) = (pupils(class, at), printable(it.name(at).unwrap_or("Whole class")));
        let plain = if at == 0 { Style::new().bold() } else { Style::new() };
        canvas.line(right_of(line, 1), Span::styled(cut(&name, name_width), plain));
        let totals = totals(class.tally(pupils, None), pupils.len(), at == 0).map(|it| (it, plain));
        let by_theme = shown.iter().map(|theme| match class.tally(pupils, Some(theme)) {
            Tally { tried: 0, .. } => ("-".to_owned(), palette.muted),
            tally => (
                if at == 0 {
                    share(tally.first_try, tally.tried)
                } else {
                    format!("{}/{}", tally.first_try, tally.tried)
                },
                if tally.missed() > WEAK { plain.patch(palette.bad) } else { plain },
            ),
        });
        for (column, (text, style)) in columns.iter().zip(totals.into_iter().chain(by_theme)) {
            canvas.line(
                column.intersection(line),
                Line::from(Span::styled(text, style)).right_aligned(),
            );
        }
        if at == it.row {
            canvas.restyle(line, palette.chosen());
        }
        canvas.target(line, Target::Item(at));
    }
}

/// Who did what: "5 of 12 played Nf3."
pub fn deed(it: &ClassActivity, mistake: &Mistake) -> String {
    let (tally, deed) = (mistake.trouble.tally, &mistake.explained.deed);
    match (it.name(it.row), &mistake.trouble.commonest) {
        (Some(name), Some(_)) => format!("{name} {deed}."),
        (Some(name), None) => format!("{name} took help or gave up."),
        (None, Some((_, count))) => format!("{count} of {} {deed}.", tally.tried),
        (None, None) => {
            format!("{} of {} took help or gave up.", tally.tried - tally.first_try, tally.tried)
        }
    }
}

pub fn place(it: &ClassActivity, mistake: &Mistake) -> String {
    let (assignment, index) = (&it.class().assignment, mistake.trouble.index);
    format!(
        "Question {}: {}",
        assignment.number(index),
        theme_title(&assignment.exercises[index].theme)
    )
}

pub fn draw_mistake(
    canvas: &mut Canvas,
    area: Rect,
    it: &ClassActivity,
    mistake: &Mistake,
    cx: &Context,
) {
    let (palette, tally) = (&canvas.look.palette, mistake.trouble.tally);
    let question = &it.class().assignment.exercises[mistake.trouble.index].question;
    let which = format!("{} of {}", mistake.at + 1, mistake.count);
    canvas.line(area, Line::styled(&which, palette.muted).right_aligned());
    let title = cut(&it.titles[it.at], area.width.saturating_sub(which.len() as u16 + 1));
    canvas.line(area, Span::styled(title, Style::new().bold()));
    canvas.rule(row(area, 1));
    let right = format!("{} of {} got it at the first try.", tally.first_try, tally.tried);
    let paragraphs = [
        vec![Line::styled(place(it, mistake), palette.muted), Line::raw(question.task())],
        [Line::styled(printable(&deed(it, mistake)).into_owned(), palette.bad.bold())]
            .into_iter()
            .chain((it.row == 0).then(|| Line::raw(right)))
            .collect(),
        Vec::from_iter(mistake.shows_answer.then(|| Line::styled(question.answer(), palette.good))),
    ];
    let mut rest = below(area, 2);
    for paragraph in paragraphs.iter().filter(|it| !it.is_empty()) {
        let lines = Vec::from_iter(paragraph.iter().flat_map(|it| wrap(it, area.width)));
        let height = lines.len() as u16 + u16::from(area.height >= 14);
        canvas.lines(rest, lines);
        rest = below(rest, height);
    }
    let label = if mistake.shows_answer { "next" } else { "show the answer" };
    button(canvas, rest, &cx.keymap, Action::Choose, label);
}

/// The table, for plain mode.
pub fn sentences(it: &ClassActivity) -> Vec<String> {
    let (class, themes) = (it.class(), it.class().assignment.themes());
    let sentence = |row| {
        let (pupils, name) = (pupils(class, row), it.name(row).unwrap_or("Whole class"));
        let all = class.tally(pupils, None);
        let by_theme = themes.iter().map(|theme| {
            let tally = class.tally(pupils, Some(theme));
            format!(" {}: {} of {}.", theme_title(theme), tally.first_try, tally.tried)
        });
        format!(
            "{row}: {name}. {} of {} tried, {} at the first try, {} with help, {}.{}",
            all.tried,
            all.size,
            all.first_try,
            all.with_help,
            counted(all.minutes() as usize, "minute"),
            String::from_iter(by_theme)
        )
    };
    let how =
        "Type a number for its mistakes. Then \"follow up\" makes the next assignment.".to_owned();
    let rows = (0..=class.pupils.len()).map(sentence);
    [format!("{}.", it.titles[it.at])]
        .into_iter()
        .chain(rows)
        .chain(it.problems.clone())
        .chain([how])
        .collect()
}
