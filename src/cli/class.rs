//! `arbiter class`: what a class did on its assignments.

use std::{path::PathBuf, slice, sync::atomic::AtomicBool};

use serde_json::json;

use super::{
    Error, Exit, Output,
    destination::{Destination, Force, Proof},
    online::failed,
    table::table,
};
use crate::{
    collections::{
        assignment::{follow_up, text_of},
        class_table::{csv, titles},
        hand_in::Collection,
    },
    counted::counted,
    files::input::fault,
    profile::{folders::Folders, homework},
    training::homework::{Class, Pupil, Tally, theme_title},
};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what"))]
pub struct Args {
    /// Hand-ins, or folders of them [default: the homework of this computer's profiles]
    #[arg(value_name = "FILE_OR_FOLDER")]
    paths: Vec<PathBuf>,
    /// Print CSV, for a spreadsheet
    #[arg(long, group = "what")]
    csv: bool,
    /// Print a JSON object for each pupil and assignment
    #[arg(long, group = "what")]
    json: bool,
    /// Print each exercise's commonest wrong answer, with the reason
    #[arg(long, group = "what")]
    mistakes: bool,
    /// Write the next assignment, from what went wrong
    #[arg(long, group = "what", requires = "output")]
    follow_up: bool,
    /// The follow-up to write
    #[arg(short, long, value_name = "OUT.toml", requires = "follow_up")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Make the follow-up for this pupil alone, named as in the table
    #[arg(long, value_name = "NAME", requires = "follow_up")]
    pupil: Option<String>,
    /// Only the assignment with this title
    #[arg(long, value_name = "TITLE")]
    assignment: Option<String>,
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit, Error> {
    if let [only] = &args.paths[..] {
        only.metadata().map_err(|error| fault(&only.to_string_lossy(), error))?;
    }
    let profiles = Folders::from_environment().filter(|_| args.paths.is_empty());
    let (mut collection, errors): (Collection, _) =
        profiles.as_ref().map(homework::of_all_profiles).unwrap_or_default();
    args.paths.iter().for_each(|it| collection.add_path(it, &AtomicBool::new(false)));
    let (mut classes, problems) = collection.finish();
    let problems = Vec::from_iter(
        problems.iter().map(ToString::to_string).chain(errors.iter().map(ToString::to_string)),
    );
    if let Some(wanted) = &args.assignment {
        let all = titles(&classes);
        let at = all.iter().position(|it| it.to_lowercase() == wanted.to_lowercase());
        let at = at.ok_or_else(|| {
            Error::new(format!("No hand-in is for \"{wanted}\". They are for: {}.", all.join("; ")))
        })?;
        classes = vec![classes.swap_remove(at)];
    }
    let printed = match &args.output {
        Some(_) => write_follow_up(&classes, &args, out),
        None if args.csv => csv(&classes).iter().try_for_each(|it| out.line(it)),
        None if args.json => classes.iter().try_for_each(|it| print_json(it, out)),
        None => print_text(&classes, args.mistakes, out),
    };
    problems.iter().try_for_each(|it| out.note(it))?;
    printed?;
    if classes.is_empty() {
        out.note("There is no hand-in.")?;
    }
    Ok(if problems.is_empty() && !classes.is_empty() { Exit::Done } else { Exit::No })
}

fn print_json(class: &Class, out: &mut Output) -> Result<(), Error> {
    let themes = class.assignment.themes();
    for pupil in &class.pupils {
        let tally = |theme| class.tally(slice::from_ref(pupil), theme);
        let of_theme = |&theme: &&str| {
            let it = class.tally(slice::from_ref(pupil), Some(theme));
            json!({"theme": theme, "tried": it.tried, "first_try": it.first_try, "size": it.size, "with_help": it.with_help})
        };
        let all = tally(None);
        out.json(&json!({
            "pupil": pupil.name,
            "assignment": class.assignment.title,
            "id": class.assignment.id,
            "size": all.size,
            "tried": all.tried,
            "first_try": all.first_try,
            "with_help": all.with_help,
            "minutes": all.minutes(),
            "themes": Vec::from_iter(themes.iter().map(of_theme)),
        }))?;
    }
    Ok(())
}

fn print_text(classes: &[Class], has_mistakes: bool, out: &mut Output) -> Result<(), Error> {
    for (at, (class, title)) in classes.iter().zip(titles(classes)).enumerate() {
        let head = format!(
            "{title}: {}, {}",
            counted(class.assignment.size(), "exercise"),
            counted(class.pupils.len(), "pupil")
        );
        let lines = if has_mistakes { mistakes(class) } else { rows(class) };
        (at > 0)
            .then(String::new)
            .into_iter()
            .chain([head])
            .chain(lines)
            .try_for_each(|it| out.line(&it))?;
    }
    Ok(())
}

/// A theme's cell has the first tries that were right, of all that were made.
fn rows(class: &Class) -> Vec<String> {
    let themes = class.assignment.themes();
    let row = |name: String, pupils: &[Pupil]| {
        let all @ Tally { tried, first_try, with_help, .. } = class.tally(pupils, None);
        let totals = [tried, first_try, with_help, all.minutes() as usize].map(|it| it.to_string());
        let by_theme = themes
            .iter()
            .map(|it| class.tally(pupils, Some(it)))
            .map(|it| format!("{}/{}", it.first_try, it.tried));
        Vec::from_iter([name].into_iter().chain(totals).chain(by_theme))
    };
    let head = ["Pupil", "Tried", "First try", "With help", "Minutes"].map(str::to_owned);
    let mut rows =
        vec![Vec::from_iter(head.into_iter().chain(themes.iter().map(|it| theme_title(it))))];
    rows.extend(
        class
            .labels()
            .into_iter()
            .zip(&class.pupils)
            .map(|(label, it)| row(label, slice::from_ref(it))),
    );
    rows.push(row("Whole class".to_owned(), &class.pupils));
    table(&rows)
}

fn mistakes(class: &Class) -> Vec<String> {
    let mut lines = Vec::new();
    for trouble in class.troubles(&class.pupils) {
        let (exercise, tally) = (&class.assignment.exercises[trouble.index], trouble.tally);
        let (number, theme) =
            (class.assignment.number(trouble.index), theme_title(&exercise.theme));
        let mut line = format!(
            "Question {number}, {theme}: {} of {} at the first try.",
            tally.first_try, tally.tried
        );
        if let Some((error, count)) = &trouble.commonest {
            let explained = exercise.question.explain(Some(error), &AtomicBool::new(false));
            line += &format!(" {count} {}. {}", explained.deed, explained.why);
        } else {
            line += " The others took help or gave up.";
        }
        lines.push(line);
    }
    lines
}

fn write_follow_up(classes: &[Class], args: &Args, out: &mut Output) -> Result<(), Error> {
    let (class, path) = match (classes, &args.output) {
        ([class], Some(path)) => (class, path),
        ([], _) => return Err(Error::new("There is no hand-in to follow up.")),
        _ => {
            return Err(Error::new(format!(
                "Choose one with --assignment: {}.",
                titles(classes).join("; ")
            )));
        }
    };
    let (destination, labels) =
        (Destination::claim(path, Proof::None, args.force)?, class.labels());
    let chosen = args.pupil.as_ref().map(|name| {
        let at = labels.iter().position(|it| it.to_lowercase() == name.to_lowercase());
        at.ok_or_else(|| Error::new(format!("No pupil is called \"{name}\".")))
    });
    let chosen = chosen.transpose()?;
    let pupils = chosen.map_or(&class.pupils[..], |at| slice::from_ref(&class.pupils[at]));
    let made = follow_up(class, pupils, chosen.map(|at| &*labels[at]), fastrand::Rng::new())
        .map_err(failed)?;
    destination.write(text_of(&made).into())?;
    out.note(&format!("{} has {}.", path.display(), counted(made.size(), "exercise")))
}
