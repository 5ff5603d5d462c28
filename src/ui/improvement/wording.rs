//! Progress in words.

use jiff::civil::Date;

use crate::{
    coach::report::{Change, Trend},
    counted::counted,
    printable::printable,
    profile::improvement::{HabitTrend, Improvement},
    training::{
        practice::{Record, Tally},
        puzzle::in_words,
        schedule::day_of,
    },
    ui::notice::capitalized,
};

/// The days that the calendar looks back over.
pub const DAYS_SHOWN: i64 = 28;

pub fn verdict(trend: &Trend) -> &'static str {
    match trend.change {
        Change::Better => "better",
        Change::Worse => "worse",
        Change::Unclear => "too early to tell",
    }
}

/// A rate from a game or two would only mislead.
pub fn rates(trend: &Trend) -> Option<(f64, f64)> {
    const FEWEST: usize = 5;
    trend
        .earlier
        .zip(trend.recent)
        .filter(|_| trend.earlier_games.min(trend.recent_games) >= FEWEST)
}

pub fn game_rating_title(improvement: &Improvement) -> &'static str {
    if improvement.is_rated_elsewhere && !improvement.game_ratings.is_empty() {
        "Rating in my games"
    } else {
        "Game rating"
    }
}

/// "12 of the last 28 days, 190 minutes".
pub fn days_practised(record: &Record, today: Date) -> String {
    let recent =
        record.days.range(..=today).filter(|it| day_of(today) - day_of(*it.0) < DAYS_SHOWN);
    let (days, minutes) =
        recent.fold((0, 0), |(days, minutes), it| (days + 1, minutes + it.1.minutes()));
    format!("{days} of the last {DAYS_SHOWN} days, {}", counted(minutes, "minute"))
}

/// The most tried first.
pub fn themes(record: &Record) -> Vec<(String, Tally)> {
    let mut themes = Vec::from_iter(
        record.themes.iter().map(|(name, it)| (capitalized(&printable(&in_words(name))), *it)),
    );
    themes.sort_by_key(|it| usize::MAX - it.1.tried);
    themes
}

/// The whole page, for plain mode.
pub fn sentences(improvement: &Improvement, today: Date) -> Vec<String> {
    const MOST_THEMES: usize = 8;
    let rating = |title: &str, ratings: &[(Date, u16)]| match ratings {
        [] => format!("{title}: none yet."),
        [(_, now)] => format!("{title}: {now}."),
        [(date, first), .., (_, now)] => format!("{title}: {now}. It was {first} on {date}."),
    };
    let mut lines = vec![
        rating("Puzzle rating", &improvement.puzzle_ratings()),
        rating(game_rating_title(improvement), &improvement.game_ratings),
        format!("Practised on {}.", days_practised(&improvement.record, today)),
    ];
    for HabitTrend { habit, since, trend } in &improvement.habits {
        let rates = rates(trend).map(|(earlier, recent)| {
            let (before, after) = (counted(trend.earlier_games, "game"), trend.recent_games);
            match since {
                Some(_) => format!(" {earlier:.1} times in 100 moves in {before} before you trained it, and {recent:.1} in {after} since."),
                None => format!(" {earlier:.1} times in 100 moves in your earlier {before}, and {recent:.1} in the latest {after}."),
            }
        });
        lines.push(format!("{}: {}.{}", habit.title(), verdict(trend), rates.unwrap_or_default()));
    }
    let themes = themes(&improvement.record).into_iter().take(MOST_THEMES);
    lines.extend(themes.map(|(name, it)| format!("{name}: {} of {} solved.", it.right, it.tried)));
    lines
}
