//! `arbiter assign`: one file that holds a whole assignment.

use std::path::PathBuf;

use super::{
    Error, Exit, Output,
    destination::{Destination, Force, Proof},
    online::failed,
};
use crate::{
    collections::{
        assignment::{Order, text_of, title_of},
        courses::{BuiltIn, Course, UNITS, Unit},
    },
    counted::counted,
    files::{decoding::LegacyEncoding, toml_file::UnknownChoice},
    training::puzzle::{Ratings, RatingsError},
};

const EXAMPLES: &str = "\
Examples:
  arbiter assign --theme fork,pin --rating 600-1000 --title 'Week 1' -o week1.toml
  arbiter assign club-night.toml --unit 'First mates' --legal 4 -o week2.toml
  arbiter assign positions.pgn --test -o test.toml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Your own lessons, positions, puzzles, setup files or assignments
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The assignment to write
    #[arg(short, long, value_name = "OUT.toml")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    /// What pupils see [default: the name of the output]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Puzzles with these themes, like fork,mateIn2
    #[arg(long, value_delimiter = ',')]
    theme: Vec<String>,
    /// Puzzles with these ratings, like 600-1000, or near one
    #[arg(long, value_name = "MIN-MAX", allow_hyphen_values = true, value_parser = ratings)]
    rating: Option<Ratings>,
    /// How many puzzles in all [default: 12]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=600))]
    count: Option<u16>,
    /// A unit of the course, by its title or number
    #[arg(long, value_name = "NAME", value_parser = unit)]
    unit: Vec<Unit>,
    /// A lesson of the course, by its title
    #[arg(long, value_name = "NAME", value_parser = |it: &str| built_in(it, Course::Lessons, "a lesson"))]
    lesson: Vec<BuiltIn>,
    /// An endgame, by its title
    #[arg(long, value_name = "NAME", value_parser = |it: &str| built_in(it, Course::Endgames, "an endgame"))]
    endgame: Vec<BuiltIn>,
    /// So many questions about where a piece can go
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u16).range(0..=600))]
    reach: u16,
    /// So many questions about whether a move is legal
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u16).range(0..=600))]
    legal: u16,
    /// One try for each exercise, and no help until the end
    #[arg(long)]
    test: bool,
}

fn ratings(text: &str) -> Result<Ratings, RatingsError> {
    text.parse().map(Ratings::near).or_else(|_| text.parse())
}

fn unit(name: &str) -> Result<Unit, UnknownChoice> {
    let is_named =
        |it: &(usize, Unit)| name.parse() == Ok(it.0) || it.1.title.eq_ignore_ascii_case(name);
    let found = (1..).zip(UNITS).find(is_named).map(|it| it.1);
    found.ok_or_else(|| UnknownChoice::new(name, "a unit", &UNITS.map(|it| it.title)))
}

fn built_in(name: &str, course: Course, kind: &str) -> Result<BuiltIn, UnknownChoice> {
    let all = course.lessons().iter().copied();
    let found = all.clone().find(|it| it.name == name || it.title().eq_ignore_ascii_case(name));
    found.ok_or_else(|| UnknownChoice::new(name, kind, &Vec::from_iter(all.map(BuiltIn::title))))
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let (destination, name) =
        (Destination::claim(&args.output, Proof::None, args.force)?, args.output.to_string_lossy());
    let of_units = args.unit.iter().flat_map(|it| it.lessons());
    let order = Order {
        title: args.title.clone().unwrap_or_else(|| title_of(&name)),
        is_test: args.test,
        built_in: of_units.chain(&args.lesson).chain(&args.endgame).copied().collect(),
        files: args.files.clone(),
        reach: args.reach.into(),
        legal: args.legal.into(),
        themes: args.theme.iter().map(|it| it.trim().to_owned()).collect(),
        ratings: args.rating,
        count: args.count.map(usize::from),
    };
    let (assignment, faults) = order.assignment(encoding, fastrand::Rng::new()).map_err(failed)?;
    destination.write(text_of(&assignment).into())?;
    faults.iter().try_for_each(|it| out.note(it))?;
    out.note(&format!(
        "{name} has {}. A pupil opens it in Arbiter.",
        counted(assignment.size(), "exercise")
    ))?;
    Ok(if faults.is_empty() { Exit::Done } else { Exit::No })
}
