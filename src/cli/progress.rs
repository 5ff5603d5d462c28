//! `arbiter progress`: what one person has done, or the whole class.

use std::collections::BTreeSet;

use jiff::civil::Date;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::{Error, Exit, Output};
use crate::{
    collections::courses::Course,
    printable::printable,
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
    let mut people = Vec::new();
    for profile in profiles {
        let (summary, faults) = Summary::of(&folders.of(profile));
        people.push(summary);
        errors.extend(faults);
    }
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

/// The first column is set to the left, and the others to the right.
fn table<const N: usize>(rows: &[[String; N]]) -> Vec<String> {
    let widths =
        Vec::from_iter((0..N).map(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0)));
    let line = |row: &[String; N]| {
        let padded = row.iter().zip(&widths).enumerate().map(|(at, (cell, width))| {
            let gap = " ".repeat(width - cell.width());
            if at == 0 { format!("{cell}{gap}") } else { format!("  {gap}{cell}") }
        });
        String::from_iter(padded).trim_end().to_owned()
    };
    rows.iter().map(line).collect()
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

/// A spreadsheet runs a cell that starts with a sign, unless an apostrophe comes first. Some split
/// at a semicolon too, even within quotes, so what follows one gets the same.
fn harmless(cell: &str) -> String {
    let is_sign = |c| matches!(c, '=' | '+' | '-' | '@' | '＝' | '＋' | '－' | '＠');
    let guard = |part: &str| match part
        .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
        .starts_with(is_sign)
    {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    Vec::from_iter(printable(cell).split(';').map(guard)).join(";")
}

fn csv_line(row: Vec<String>) -> String {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(row.iter().map(|it| harmless(it))).expect(IN_MEMORY);
    String::from_utf8_lossy(&writer.into_inner().expect(IN_MEMORY))
        .trim_end_matches('\n')
        .to_owned()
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
