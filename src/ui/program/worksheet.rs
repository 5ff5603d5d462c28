//! Making a worksheet of the built-in puzzles, or of a file.

use std::{error::Error, path::Path};

use crate::{
    collections::{
        assignment::MOST_EXERCISES,
        puzzles::built_in,
        worksheet::{Choice, SEAL, is_page, read},
    },
    counted::counted,
    files::{
        atomic,
        decoding::LegacyEncoding,
        input::{Input, fault},
        places::unquote,
        save::ending,
    },
    letters::Letters,
    training::{
        puzzle::{Filter, Ratings, in_words},
        worksheet::page::html,
    },
    ui::{
        activity::{Command, Context},
        dialogs::{form::FormDialog, waiting::write_and_tell},
        narration::first_of,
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

/// `none` is what it says for no theme.
pub fn theme_field(label: &'static str, none: &'static str) -> Field<Vec<Option<&'static str>>> {
    let themes = Vec::from_iter([None].into_iter().chain(THEMES.map(Some)));
    Field::choice(label, themes, &None, |it| it.map_or(none.to_owned(), in_words))
        .about("What the puzzles have in common.")
}

pub fn difficulty_field() -> Field<Vec<(&'static str, Ratings)>> {
    Field::choice("Difficulty", DIFFICULTIES, &DIFFICULTIES[1], |it| it.0.to_owned())
        .about("The steps are at ratings of 800, 1200 and 1700.")
}

pub fn ask(cx: &mut Context) {
    let mut form = Form::new("Worksheet", "make");
    let theme = form.add(theme_field("Theme", "any"));
    let difficulty = form.add(difficulty_field());
    let count = form.add(
        Field::choice("Puzzles", COUNTS, &12, usize::to_string)
            .about("The answers get a page of their own."),
    );
    let file = form.add(
        Field::text("File", "worksheet.html", LONGEST_PATH)
            .about("A page to print from a browser."),
    );
    let source = form.add(
        Field::text("From", "", LONGEST_PATH)
            .about("An assignment or other file, in place of these puzzles."),
    );
    cx.open(FormDialog::new(form, move |form| {
        let name = match unquote(file.get(form)) {
            name if !name.is_empty() && ending(Path::new(name)).is_none() => format!("{name}.html"),
            name if is_page(Path::new(name)) => name.to_owned(),
            _ => return Err(Unmade::Name.into()),
        };
        let (theme, ratings) = (theme.get(form).map(str::to_owned), Some(difficulty.get(form).1));
        let source = Some(unquote(source.get(form)).to_owned()).filter(|it| !it.is_empty());
        let (filter, count) = match source {
            Some(_) => (Filter::default(), MOST_EXERCISES),
            None => (Filter { theme, ratings }, count.get(form)),
        };
        let choice = Choice { filter, is_reach: false, skip: 0, count };
        Ok(Command::new(move |cx| make(&name, source, choice, cx)))
    }));
}

fn make(name: &str, source: Option<String>, choice: Choice, cx: &mut Context) {
    let (places, letters) = (&cx.user.places, cx.settings().letters);
    let (path, source, encoding) =
        (places.resolve(name), source.map(|it| places.resolve(&it)), places.encoding);
    write_and_tell(cx, "Making the worksheet", move || {
        match write(&path, source.as_deref(), encoding, &choice, letters) {
            Ok((count, fault)) => {
                let (puzzles, path) = (counted(count, "puzzle"), path.display());
                let text = format!("{path} has {puzzles}. Open it in a browser to print it.");
                fault.map_or(Notice::new(Tone::Good, "Saved", &text), |it| {
                    Notice::bad("Saved", format!("{text} {it}"))
                })
            }
            Err(error) => Notice::not_saved(error),
        }
    });
}

/// Gives the number of puzzles, and why any were left out. It replaces only a worksheet that nobody has edited.
fn write(
    path: &Path,
    source: Option<&Path>,
    encoding: LegacyEncoding,
    choice: &Choice,
    letters: Letters,
) -> Result<(usize, Option<String>), Box<dyn Error>> {
    let found = read(source.map_or_else(built_in, Input::open)?, encoding, choice)?;
    if found.exercises.is_empty() {
        return Err(Unmade::NoPuzzles(found.lack(choice)).into());
    }
    let name = path.to_string_lossy();
    if path.exists() && !(path.is_file() && SEAL.is_on(path).unwrap_or(false)) {
        return Err(Unmade::Taken(name.into_owned()).into());
    }
    let theme = choice.filter.theme.as_deref().map(|it| capitalized(&in_words(it)));
    let page = html(
        found.title.or(theme).as_deref().unwrap_or("Chess puzzles"),
        &found.exercises,
        letters,
    );
    atomic::write(path, SEAL.put_on(page.as_bytes())).map_err(|it| fault(&name, it))?;
    Ok((found.exercises.len(), found.faults.first().map(|it| first_of(it, found.fault_count))))
}
