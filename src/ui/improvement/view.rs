//! Drawing the page of progress. Its blocks stand in pairs where there is room.

use jiff::civil::Date;
use ratatui::{
    style::Style,
    text::{Line, Span},
};

use super::{
    chart,
    wording::{DAYS_SHOWN, days_practised, game_rating_title, rates, themes, verdict},
};
use crate::{
    coach::report::Change,
    profile::improvement::{HabitTrend, Improvement},
    training::{practice::Record, schedule::day_of},
    ui::{
        activity::Context,
        canvas::{Canvas, cut, wrap},
        commands::Action,
        look::Palette,
        widgets::frame::frame,
    },
};

type Block = Vec<Line<'static>>;

const WIDEST: u16 = 104;
const GAP: u16 = 3;
/// What a habit's whole line needs.
const HABITS: u16 = 48;

/// Gives how far it can be scrolled.
pub fn draw(canvas: &mut Canvas, it: &Improvement, top: usize, cx: &Context) -> usize {
    let (screen, palette) = (canvas.area(), &canvas.look.palette);
    let width = screen.width.saturating_sub(if screen.width > 90 { 8 } else { 4 }).min(WIDEST);
    let is_wide = width >= 74;
    let half = if is_wide { (width - GAP) / 2 } else { width };
    let (left, right) = if is_wide {
        ((width * 3 / 5).max(HABITS), width - GAP - (width * 3 / 5).max(HABITS))
    } else {
        (width, width)
    };
    let size = (half, screen.height.saturating_sub(17).clamp(5, 12));
    let puzzles =
        rating("Puzzle rating", &it.puzzle_ratings(), "Solve a puzzle to get one.", size, cx);
    let games = rating(
        game_rating_title(it),
        &it.game_ratings,
        "Play the human-like opponent to get one.",
        size,
        cx,
    );
    let (habits, themes) = (habits(it, left, palette), theme_results(&it.record, right, palette));
    let pair = |one: Block, other: Block, column: u16| match is_wide {
        true => side_by_side(one, other, column + GAP),
        false => [one, other].join(&Line::default()),
    };
    let blocks = [
        pair(puzzles, games, half),
        days(&it.record, cx.today, width, palette),
        pair(habits, themes, left),
    ];
    let lines = blocks.join(&Line::default());
    let keys = [Action::Today, Action::Report, Action::Home].map(|it| cx.keymap.label(it));
    let mut hints =
        vec![(&*keys[0], "today"), (&*keys[1], "report"), (&*keys[2], "home"), ("Esc", "close")];
    if lines.len() + 2 > screen.height.into() {
        hints.insert(0, ("↑↓", "more"));
    }
    let inside = frame(canvas, screen, (width, lines.len() as u16), "My progress", &hints);
    let most = lines.len().saturating_sub(inside.height.into());
    canvas.lines(inside, lines.into_iter().skip(top.min(most)));
    most
}

fn side_by_side(one: Block, other: Block, column: u16) -> Block {
    let line = |at: usize| {
        let styled = |line: Option<&Line<'static>>| {
            let line = line.cloned().unwrap_or_default();
            line.spans
                .into_iter()
                .map(move |it| Span::styled(it.content, line.style.patch(it.style)))
        };
        let gap = usize::from(column).saturating_sub(one.get(at).map_or(0, Line::width));
        styled(one.get(at)).chain([" ".repeat(gap).into()]).chain(styled(other.get(at))).collect()
    };
    (0..one.len().max(other.len())).map(line).collect()
}

fn heading(title: &str, rest: String, palette: &Palette) -> Line<'static> {
    Line::from_iter([
        Span::styled(title.to_owned(), Style::new().bold()),
        Span::styled(rest, palette.muted),
    ])
}

fn rating(
    title: &str,
    ratings: &[(Date, u16)],
    lack: &str,
    size: (u16, u16),
    cx: &Context,
) -> Block {
    let palette = &cx.look.palette;
    let (title, body) = match ratings {
        [] => (title.to_owned(), wrap(&Line::styled(lack, palette.muted), size.0)),
        [(_, now)] => (
            format!("{title} {now}"),
            wrap(&Line::styled("Its line starts on the second day.", palette.muted), size.0),
        ),
        [.., (_, now)] => {
            (format!("{title} {now}"), chart::lines(ratings, cx.today, size, palette))
        }
    };
    [heading(&title, String::new(), palette)].into_iter().chain(body).collect()
}

fn days(record: &Record, today: Date, width: u16, palette: &Palette) -> Block {
    let practised = Vec::from_iter(
        record.days.range(..=today).rev().take(DAYS_SHOWN as usize).map(|it| day_of(*it.0)),
    );
    let gap = if i64::from(width) >= 2 * DAYS_SHOWN + 4 { " " } else { "" };
    let day = |back: i64| {
        let gap = gap.repeat(1 + usize::from(back % 7 == 0));
        match practised.contains(&(day_of(today) - back)) {
            true => Span::styled(format!("●{gap}"), palette.good),
            false => Span::styled(format!("·{gap}"), palette.muted),
        }
    };
    let mut lines = wrap(
        &heading("Practised", format!(" on {}", days_practised(record, today)), palette),
        width,
    );
    lines.push((0..DAYS_SHOWN).rev().map(day).collect());
    lines
}

fn habits(it: &Improvement, width: u16, palette: &Palette) -> Block {
    let about = if width < HABITS { "" } else { " in 100 moves, before → lately" };
    let mut lines = vec![heading("Habits", about.to_owned(), palette)];
    for HabitTrend { habit, since, trend } in &it.habits {
        let style = match trend.change {
            Change::Better => palette.good.bold(),
            Change::Worse => palette.bad,
            Change::Unclear => palette.muted,
        };
        let rates = rates(trend).map(|(earlier, recent)| format!("{earlier:.1} → {recent:.1}"));
        let name = match width {
            HABITS.. => format!("{:<20}{:>10} ", habit.title(), rates.unwrap_or_default()),
            _ => format!("{:<18} ", cut(habit.title(), 18)),
        };
        let mut line = Line::from_iter([name.into(), Span::styled(verdict(trend), style)]);
        let since = since.map(|it| it.strftime(" (from %-d %b)").to_string());
        let fits = |it: &String| line.width() + it.len() <= width.into();
        line.extend(since.filter(fits).map(|it| Span::styled(it, palette.muted)));
        lines.push(line);
    }
    lines
}

fn theme_results(record: &Record, width: u16, palette: &Palette) -> Block {
    const MOST: usize = 6;
    let mut lines = vec![heading("Themes", " solved at once".to_owned(), palette)];
    let (names, bar) =
        (width.saturating_sub(8).min(18), usize::from(width.saturating_sub(28).min(16)));
    for (name, tally) in themes(record).into_iter().take(MOST) {
        let (name, filled) =
            (cut(&name, names), (bar * tally.right + tally.tried / 2) / tally.tried);
        let pad = " ".repeat(usize::from(names).saturating_sub(Span::raw(&name).width()));
        lines.push(Line::from_iter([
            format!("{name}{pad}{:>8}", format!("{}/{}", tally.right, tally.tried)).into(),
            " ".repeat(bar.min(2)).into(),
            Span::styled("━".repeat(filled), palette.good),
            Span::styled("·".repeat(bar - filled), palette.muted),
        ]));
    }
    if lines.len() == 1 {
        lines.push(Line::styled("No puzzle yet.", palette.muted));
    }
    lines
}
