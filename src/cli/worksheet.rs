//! `arbiter worksheet`: diagrams to print.

use std::path::PathBuf;

use super::{
    Error, Exit, Output,
    destination::{Destination, Force, Proof},
    online::Own,
};
use crate::{
    coach::sentence::capitalized,
    collections::{
        puzzles::built_in,
        worksheet::{Choice, Found, SEAL, is_page, read},
    },
    files::{decoding::LegacyEncoding, input::Input},
    letters::Letters,
    training::{
        drill::Reach,
        puzzle::{Filter, Ratings},
        worksheet::{Exercise, page::html},
    },
};

/// The default number of exercises: from a file, and from an endless source.
const FROM_A_FILE: usize = 120;
const WITHOUT_A_FILE: usize = 12;

const EXAMPLES: &str = "\
Examples:
  arbiter worksheet club-night.pgn -o sheet.html
  arbiter worksheet --theme fork --rating 600-1000 -o forks.html
  arbiter worksheet --reach -o pieces.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A PGN, an EPD, a list of FENs, a CSV of puzzles, a lesson, an assignment or a setup file [default: the built-in puzzles]
    file: Option<PathBuf>,
    /// The page to write, to print from a browser
    #[arg(short, long, value_name = "OUT.html")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    /// The heading of each sheet [default: a lesson's title, or the file's name]
    #[arg(long)]
    title: Option<String>,
    /// Only puzzles with this theme, like fork or mateIn2
    #[arg(long)]
    theme: Option<String>,
    /// Only puzzles with these ratings, like 1200-1600
    #[arg(long, value_name = "MIN-MAX", allow_hyphen_values = true)]
    rating: Option<Ratings>,
    /// Ask where a piece can go. With no file, the positions are random.
    #[arg(long)]
    reach: bool,
    /// How many diagrams, up to 600 [default: 120 of a file, or else 12]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=600))]
    count: Option<u16>,
    /// Leave out the first so many, as for the next week's sheet
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: usize,
    /// The piece letters of the answers [default: those of your settings]
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    letters: Option<Letters>,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let page = args.output.to_string_lossy();
    if !is_page(&args.output) {
        return Err(Error::new(format!(
            "{page}: a worksheet's name ends in .html. A browser prints it, or makes a PDF."
        )));
    }
    if args.output.parent().is_some_and(|it| !it.as_os_str().is_empty() && !it.is_dir()) {
        return Err(Error::new(format!("{page}: its folder does not exist.")));
    }
    let destination = Destination::claim(&args.output, Proof::Seal(SEAL), args.force)?;
    let count = args
        .count
        .map_or(if args.file.is_some() { FROM_A_FILE } else { WITHOUT_A_FILE }, usize::from);
    let filter = Filter { theme: args.theme.clone(), ratings: args.rating };
    let choice = Choice { filter, is_reach: args.reach, skip: args.skip, count };
    let input = args.file.as_deref().map_or_else(built_in, Input::open)?;
    let source = input.name.clone();
    let is_random = args.file.is_none() && args.reach && choice.filter == Filter::default();
    let found = if is_random { random_pieces(count) } else { read(input, encoding, &choice)? };
    found.faults.iter().try_for_each(|it| out.note(it))?;
    if found.fault_count > found.faults.len() {
        out.note(&format!("{} more entries have faults.", found.fault_count - found.faults.len()))?;
    }
    if found.exercises.is_empty() {
        return Err(Error::new(format!("{source}: {}", found.lack(&choice))));
    }
    let title = args.title.clone().or(found.title).unwrap_or_else(|| usual_title(&args));
    let letters = args.letters.unwrap_or_else(|| Own::load().settings.letters);
    destination.write(html(&title, &found.exercises, letters).into())?;
    if found.has_more && args.file.is_some() && args.count.is_none() {
        out.note(&format!("The sheet has {count} diagrams, and the file has more. --count and --skip choose others."))?;
    }
    Ok(if found.fault_count == 0 { Exit::Done } else { Exit::No })
}

fn random_pieces(count: usize) -> Found {
    let mut rng = fastrand::Rng::new();
    let reaches = std::iter::repeat_with(|| Reach::generate(&mut rng));
    Found::of(
        reaches
            .filter_map(|it| Exercise::of_piece_in_game(&it.position, it.from))
            .take(count)
            .collect(),
    )
}

fn usual_title(args: &Args) -> String {
    let name = args.file.as_ref().and_then(|it| it.file_name()).map(|it| it.to_string_lossy());
    let stem =
        name.as_ref().and_then(|it| it.split('.').next()).map(|it| it.replace(['-', '_'], " "));
    let usual = if args.reach { "Where can it go?" } else { "Chess puzzles" };
    stem.filter(|it| !it.trim().is_empty()).map_or(usual.to_owned(), |it| capitalized(&it))
}
