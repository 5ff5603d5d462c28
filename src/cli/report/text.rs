//! A report as lines of text.

use super::MOST_EXAMPLES;
use crate::coach::{
    habit::Habit,
    report::{Division, Example, Report, newest_in_words},
    sentence::capitalized,
};

const MOST_ROWS: usize = 8;

/// `total` is the number of games from which the newest were taken.
pub fn as_text(player: &str, total: usize, report: &Report) -> Vec<String> {
    let mut lines = vec![player.to_owned()];
    lines.extend(newest_in_words(report.games(), total).map(|it| it + "."));
    lines.push(report.results_in_words());
    lines.extend(report.findings());
    let mut section = |title: &str, rows: Vec<String>| {
        if !rows.is_empty() {
            lines.extend([String::new(), title.to_owned()]);
            lines.extend(rows.into_iter().map(|row| format!("  {row}")));
        }
    };
    let with_examples = |row: String, examples: Vec<&Example>| {
        let examples = examples.into_iter().take(MOST_EXAMPLES);
        Vec::from_iter([row].into_iter().chain(examples.map(|it| format!("  {}", it.in_words()))))
    };
    let habit = |habit: Habit| {
        let figures = report.figures(habit).in_words(report.trend(habit, None).change);
        let row = format!("{}: {figures}", habit.title());
        with_examples(row, report.examples(habit))
    };
    section("Habits", Habit::ALL.into_iter().flat_map(habit).collect());
    let thrown_away =
        report.thrown_away_in_words().map(|row| with_examples(row, report.examples_thrown_away()));
    section("Won games thrown away", thrown_away.unwrap_or_default());
    let clock =
        report.clock_in_words().map(|row| with_examples(row, report.examples_short_of_time()));
    section("The clock", clock.unwrap_or_default());
    for division in [Division::Opening, Division::Color, Division::Phase, Division::TimeLeft] {
        let rows = report.groups(division).into_iter().take(MOST_ROWS).map(|(group, tally)| {
            let score = match division {
                Division::Opening | Division::Color => tally.score_in_words() + ". ",
                Division::Phase | Division::TimeLeft => String::new(),
            };
            format!("{}: {score}{}", capitalized(&group.name()), tally.in_words())
        });
        section(division.title(), rows.collect());
    }
    lines
}
