//! Making a worksheet of the built-in puzzles.

use std::{error::Error, path::Path};

use crate::{
    collections::{
        puzzles::built_in,
        worksheet::{Choice, SEAL, is_page, read},
    },
    counted::counted,
    files::{atomic, decoding::LegacyEncoding, input::fault, places::unquote, save::ending},
    training::{
        puzzle::{Filter, Ratings, in_words},
        worksheet::page::html,
    },
    ui::{
        activity::{Command, Context},
        dialogs::{form::FormDialog, waiting::wait_to_the_end},
        notice::{Notice, Tone, capitalized},
        widgets::{
            form::{Field, Form},
            line_field::LONGEST_PATH,
        },
    },
};

const THEMES: [&str; 11] = [
    "mateIn1",
    "mateIn2",
    "backRankMate",
    "hangingPiece",
    "fork",
    "pin",
    "skewer",
    "discoveredAttack",
    "deflection",
    "promotion",
    "endgame",
];
const DIFFICULTIES: [(&str, Ratings); 4] = [
    ("beginner", Ratings(0, 799)),
    ("easy", Ratings(800, 1199)),
    ("medium", Ratings(1200, 1699)),
    ("hard", Ratings(1700, u16::MAX)),
];
const COUNTS: [usize; 6] = [6, 12, 18, 24, 36, 48];

#[derive(Debug, thiserror::Error)]
enum Unmade {
    #[error("Give the file a name that ends in .html.")]
    Name,
    #[error("{0} exists, and is no worksheet or has been edited. Choose another name.")]
    Taken(String),
    #[error("{0}")]
    NoPuzzles(String),
}

pub fn ask(cx: &mut Context) {
    let mut form = Form::new("Worksheet", "make");
    let themes = Vec::from_iter([None].into_iter().chain(THEMES.map(Some)));
    let theme = form.add(
        Field::choice("Theme", themes, &None, |it| it.map_or("any".to_owned(), in_words))
            .about("What the puzzles have in common."),
    );
    let difficulty = form.add(
        Field::choice("Difficulty", DIFFICULTIES, &DIFFICULTIES[1], |it| it.0.to_owned())
            .about("The steps are at ratings of 800, 1200 and 1700."),
    );
    let count = form.add(
        Field::choice("Puzzles", COUNTS, &12, usize::to_string)
            .about("The answers get a page of their own."),
    );
    let file = form.add(
        Field::text("File", "worksheet.html", LONGEST_PATH)
            .about("A page to print from a browser."),
    );
    cx.open(FormDialog::new(form, move |form| {
        let name = match unquote(file.get(form)) {
            name if !name.is_empty() && ending(Path::new(name)).is_none() => format!("{name}.html"),
            name if is_page(Path::new(name)) => name.to_owned(),
            _ => return Err(Unmade::Name.into()),
        };
        let (theme, ratings) = (theme.get(form).map(str::to_owned), Some(difficulty.get(form).1));
        let filter = Filter { theme, ratings };
        let choice = Choice { filter, is_reach: false, skip: 0, count: count.get(form) };
        Ok(Command::new(move |cx| make(&name, choice, cx)))
    }));
}

fn make(name: &str, choice: Choice, cx: &mut Context) {
    let path = cx.user.places.resolve(name);
    let job = cx.jobs.start_to_finish(move || match write(&path, &choice) {
        Ok(count) => {
            let (puzzles, path) = (counted(count, "puzzle"), path.display());
            let text = format!("{path} has {puzzles}. Open it in a browser to print it.");
            Notice::new(Tone::Good, "Saved", text)
        }
        Err(error) => Notice::not_saved(error),
    });
    wait_to_the_end(cx, "Making the worksheet", job, |it| Command::new(|cx| cx.notify(it)));
}

/// Gives the number of puzzles. Like the command, it replaces only a worksheet that nobody has edited.
fn write(path: &Path, choice: &Choice) -> Result<usize, Box<dyn Error>> {
    let found = read(built_in()?, LegacyEncoding::Guess, choice)?;
    if found.exercises.is_empty() {
        return Err(Unmade::NoPuzzles(choice.filter.lack(&Default::default())).into());
    }
    let name = path.to_string_lossy();
    if path.exists() && !(path.is_file() && SEAL.is_on(path).unwrap_or(false)) {
        return Err(Unmade::Taken(name.into_owned()).into());
    }
    let theme = choice.filter.theme.as_deref().map(|it| capitalized(&in_words(it)));
    let page = html(theme.as_deref().unwrap_or("Chess puzzles"), &found.exercises);
    atomic::write(path, SEAL.put_on(page.as_bytes())).map_err(|it| fault(&name, it))?;
    Ok(found.exercises.len())
}
