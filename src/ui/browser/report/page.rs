//! The lines of a report. Each leads to examples and to practice.

use crate::{
    coach::{
        habit::Habit,
        report::{Change, Division, Example, Group, HabitFigures, Report, Tally, newest_in_words},
        sentence::capitalized,
    },
    counted::counted,
    ui::services::reporter::Progress,
};

const MOST_OPENINGS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Habit(Habit),
    ThrownAway,
    Clock,
    Games(Group),
}

pub enum Figures {
    Habit(HabitFigures, Change),
    Words(String),
    Games(Tally),
}

pub struct Row {
    pub topic: Topic,
    pub figures: Figures,
    /// What the figures mean, in a sentence or two.
    pub about: String,
}

/// Worked out once for each state of the report, and not for each frame.
#[derive(Default)]
pub struct Page {
    pub report: Report,
    pub summary: Vec<String>,
    pub rows: Vec<Row>,
    pub costliest: Option<Habit>,
    pub weakness: Option<Habit>,
}

impl Topic {
    pub fn title(self) -> String {
        match self {
            Topic::Habit(habit) => habit.title().to_owned(),
            Topic::ThrownAway => "Won games thrown away".to_owned(),
            Topic::Clock => "The clock".to_owned(),
            Topic::Games(Group::Color(side)) => format!("All games as {side}"),
            Topic::Games(group) => capitalized(&group.name()),
        }
    }

    pub fn examples(self, report: &Report) -> Vec<Example> {
        let examples = match self {
            Topic::Habit(habit) => report.examples(habit),
            Topic::ThrownAway => report.examples_thrown_away(),
            Topic::Clock => report.examples_short_of_time(),
            Topic::Games(group) => report.first_mistakes(group),
        };
        examples.into_iter().cloned().collect()
    }

    /// Its own, or else the commonest among its examples.
    pub fn habit(self, examples: &[Example]) -> Option<Habit> {
        if let Topic::Habit(habit) = self {
            return Some(habit);
        }
        let count = |habit: &Habit| examples.iter().filter(|it| it.habit == *habit).count();
        Habit::ALL.into_iter().rev().filter(|it| count(it) > 0).max_by_key(count)
    }
}

impl Page {
    pub fn new(Progress { report, total, faulty }: Progress) -> Page {
        if report.games() == 0 {
            return Page { report, ..Page::default() };
        }
        let mut summary = vec![report.results_in_words()];
        summary.extend(report.findings());
        let taken = report.games() + report.waiting;
        let newest = newest_in_words(taken, total).map(|it| it + ".");
        let faulty = (faulty > 0).then(|| format!("{} had a fault.", counted(faulty, "game")));
        let limits = Vec::from_iter(newest.into_iter().chain(faulty)).join(" ");
        summary.extend(Some(limits).filter(|it| !it.is_empty()));
        let (costliest, weakness) = (report.costliest(), report.weakness());
        Page { summary, rows: rows(&report), costliest, weakness, report }
    }
}

fn rows(report: &Report) -> Vec<Row> {
    let mut rows = Vec::from(Habit::ALL.map(|habit| {
        let (figures, (with, of)) = (report.figures(habit), report.games_with(habit, usize::MAX));
        let about = format!(
            "{} in {with} of {}. Cost is the points of winning chances lost a game.",
            capitalized(habit.in_the_past()),
            counted(of, "game")
        );
        let figures = Figures::Habit(figures, report.trend(habit, None).change);
        Row { topic: Topic::Habit(habit), figures, about }
    }));
    let beside = [
        (
            Topic::ThrownAway,
            report.thrown_away_in_words(),
            "Games drawn or lost after being about four pawns ahead. Each example is the worst \
             move after that.",
        ),
        (
            Topic::Clock,
            report.clock_in_words(),
            "Short of time is under a fifth of the clock. It is set against half or more.",
        ),
    ];
    rows.extend(beside.into_iter().filter_map(|(topic, words, about)| {
        Some(Row { topic, figures: Figures::Words(words?), about: about.to_owned() })
    }));
    let openings = report.groups(Division::Opening).into_iter().take(MOST_OPENINGS);
    rows.extend(openings.chain(report.groups(Division::Color)).map(|(group, tally)| {
        let Tally { wins, draws, losses, .. } = tally;
        let about = format!(
            "{wins} won, {draws} drawn, {losses} lost. Each example is the first mistake of a game."
        );
        Row { topic: Topic::Games(group), figures: Figures::Games(tally), about }
    }));
    rows
}

/// "12. Nxd3 against Bo, 2026-12-30".
pub fn heading(example: &Example) -> String {
    let other = example.game.tag(&(!example.before().turn()).to_string());
    let other = other.filter(|it| !it.trim_matches(['?', ' ']).is_empty());
    let against = other.map(|name| format!(" against {name}")).unwrap_or_default();
    let when = example.date.map_or_else(|| format!("game {}", example.number), |it| it.to_string());
    format!("{}{against}, {when}", example.name())
}
