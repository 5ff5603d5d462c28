//! `arbiter progress`: what one person has done, or the whole class.

use std::collections::BTreeSet;

use jiff::civil::Date;
use serde_json::{Value, json};

use super::{Error, Exit, Output, table::table};
use crate::{
    collections::courses::Course,
    files::csv_text::csv_line,
    profile::{folders::Folders, practice, settings, summary::Summary},
    training::practice::DayRow,
};

#[derive(clap::Args)]
pub struct Args {
    /// Every profile on this computer
    #[arg(long)]
    all: bool,
    /// One row for each day on which something was done
    #[arg(long, conflicts_with = "all")]
    history: bool,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print a JSON object for each person, or day
    #[arg(long)]
    json: bool,
}

/// Each with its name in CSV, and in text.
const COLUMNS: [(&str, &str); 7] = [
    ("profile", "Profile"),
    ("lessons", "Lessons"),
    ("endgames", "Endgames"),
    ("puzzles_solved", "Puzzles"),
    ("puzzle_rating", "Puzzle rating"),
    ("games", "Games"),
    ("rating", "Game rating"),
];

pub fn run(args: Args, out: &mut Output) -> Result<Exit, Error> {
    let folders = Folders::from_environment()
        .ok_or(Error::new("There is no home folder, so nothing is stored."))?;
    if args.history {
        return history(&folders, &args, out);
    }
    let (profiles, mut errors) =
        if args.all { folders.profiles() } else { (vec![folders.profile.clone()], Vec::new()) };
    let (people, faults) = Summary::of_each(profiles.into_iter().map(|it| folders.of(it)));
    errors.extend(faults);
    match (args.json, args.csv) {
        (true, _) => people.iter().try_for_each(|it| out.json(it))?,
        (_, true) => csv_rows(&people).into_iter().try_for_each(|row| out.line(&csv_line(row)))?,
        _ => text(&people).iter().try_for_each(|line| out.line(line))?,
    }
    errors.iter().try_for_each(|it| out.note(&it.to_string()))?;
    Ok(if errors.is_empty() { Exit::Done } else { Exit::No })
}

fn history(folders: &Folders, args: &Args, out: &mut Output) -> Result<Exit, Error> {
    const KEYS: [&str; 6] = ["date", "minutes", "tried", "first_try", "puzzle_rating", "rating"];
    let (record, errors) = practice::load(Some(folders), settings::load(folders).0.experience);
    let values = |(date, day): (&Date, &DayRow)| {
        let total = day.total();
        [
            json!(date.to_string()),
            json!(day.minutes()),
            json!(total.tried),
            json!(total.first_try),
            json!(day.puzzle_rating),
            json!(day.rating),
        ]
    };
    let cell = |value: Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        number => number.to_string(),
    };
    let mut days = record.days.iter().map(values);
    if args.json {
        days.try_for_each(|it| out.json(&Value::from_iter(KEYS.into_iter().zip(it))))?;
    } else if args.csv {
        let mut rows = [KEYS.map(str::to_owned)].into_iter().chain(days.map(|it| it.map(cell)));
        rows.try_for_each(|row| out.line(&csv_line(row.into())))?;
    } else {
        let head = ["Date", "Minutes", "Tried", "First try", "Puzzle rating", "Game rating"];
        let rows = [head.map(str::to_owned)].into_iter().chain(days.map(|it| it.map(cell)));
        table(&Vec::from_iter(rows)).iter().try_for_each(|line| out.line(line))?;
    }
    errors.iter().try_for_each(|it| out.note(&it.to_string()))?;
    Ok(if errors.is_empty() { Exit::Done } else { Exit::No })
}

fn cells(it: &Summary) -> [String; 7] {
    let rating = |it: Option<u16>| it.map(|it| it.to_string()).unwrap_or_default();
    let [lessons, endgames, games] =
        [it.lessons.len(), it.endgames.len(), it.games].map(|it| it.to_string());
    [
        it.profile.clone(),
        lessons,
        endgames,
        it.puzzles_solved.to_string(),
        rating(it.puzzle_rating),
        games,
        rating(it.rating),
    ]
}

/// The lessons and the puzzle sets from files that anyone has worked on.
fn from_files(people: &[Summary]) -> (BTreeSet<&String>, BTreeSet<&String>) {
    let sets = people.iter().flat_map(|it| &it.puzzle_sets).map(|it| &it.name);
    (people.iter().flat_map(|it| &it.own_lessons).collect(), sets.collect())
}

fn csv_rows(people: &[Summary]) -> Vec<Vec<String>> {
    let (lessons, sets) = from_files(people);
    let mut head = Vec::from(COLUMNS.map(|it| it.0.to_owned()));
    head.extend(lessons.iter().map(|it| format!("lesson: {it}")));
    head.extend(sets.iter().flat_map(|it| [format!("solved: {it}"), format!("tried: {it}")]));
    let row = |person: &Summary| {
        let done = lessons.iter().map(|it| usize::from(person.own_lessons.contains(it)));
        let counts = |&name: &&String| {
            person
                .puzzle_sets
                .iter()
                .find(|it| it.name == *name)
                .map_or([0; 2], |it| [it.solved, it.tried])
        };
        cells(person)
            .into_iter()
            .chain(done.chain(sets.iter().flat_map(counts)).map(|it| it.to_string()))
            .collect()
    };
    [head].into_iter().chain(people.iter().map(row)).collect()
}

fn text(people: &[Summary]) -> Vec<String> {
    let mut rows = vec![COLUMNS.map(|it| it.1.to_owned())];
    for mut row in people.iter().map(cells) {
        row[1] += &format!(" of {}", Course::Lessons.lessons().len());
        row[2] += &format!(" of {}", Course::Endgames.lessons().len());
        rows.push(row);
    }
    let mut lines = table(&rows);
    let (lessons, sets) = from_files(people);
    for title in lessons {
        let done = Vec::from_iter(
            people.iter().filter(|it| it.own_lessons.contains(title)).map(|it| &*it.profile),
        );
        lines.extend([
            String::new(),
            format!("The lesson \"{title}\" is done by: {}", done.join(", ")),
        ]);
    }
    for name in sets {
        lines.extend([String::new(), format!("The puzzles of {name}")]);
        for (person, set) in people
            .iter()
            .filter_map(|it| Some((it, it.puzzle_sets.iter().find(|set| set.name == *name)?)))
        {
            let size = set.size.map(|it| format!(", of {it}")).unwrap_or_default();
            lines.push(format!(
                "  {}: {} solved and {} tried{size}",
                person.profile, set.solved, set.tried
            ));
        }
    }
    lines
}
