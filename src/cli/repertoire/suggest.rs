//! `arbiter repertoire --suggest`: having a repertoire made.

use std::{path::PathBuf, sync::atomic::AtomicBool};

use arbiter::{
    bot::Situation,
    engine::{Color, Position},
    game::Game,
    notation::pgn,
};

use crate::{
    cli::{
        Error, Exit, Output,
        destination::{Destination, Force, Proof},
        online::failed,
        options, progress_bar,
    },
    coach::{analyst::Analyst, searcher::Searcher},
    counted::counted,
    training::repertoire::{Draft, MOVES_COUNTED, Repertoire, new_chapter},
};

const USUAL_SIZE: u16 = 100;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The moves that it begins with, like 'e4' or 'e4 c5'
    #[arg(long, requires = "suggest")]
    moves: Option<String>,
    /// At most so many moves of your own to learn [default: 100]
    #[arg(long, value_name = "N", requires = "suggest", value_parser = clap::value_parser!(u16).range(1..=1000))]
    size: Option<u16>,
    /// The PGN to write
    #[arg(short, long, value_name = "FILE", requires = "suggest")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args, side: Color, rating: u16, out: &mut Output) -> Result<Exit, Error> {
    let start = options::line(
        Situation::new(Position::start()),
        args.moves.as_deref().unwrap_or_default(),
    )?;
    let path = args.output.as_deref().ok_or(Error::new("Name the file to write, with -o."))?;
    let destination = Destination::claim(path, Proof::None, args.force)?;
    let size = usize::from(args.size.unwrap_or(USUAL_SIZE));
    let given = (start.moves().len() + usize::from(side == Color::White)) / 2;
    let left = size.checked_sub(given).ok_or_else(|| {
        Error::new(format!(
            "--moves has {given} moves of {side}'s, which is more than --size {size}."
        ))
    })?;

    let (mut searcher, stop) = (Searcher::for_the_coach(), AtomicBool::new(false));
    let empty = Repertoire::new(vec![new_chapter(side, Game::default())], None);
    let mut draft = Draft::new(&empty, side, rating, Analyst::new(&mut searcher, &stop));
    draft.add_line(&start).map_err(failed)?;
    for losing in draft.losing_moves().map_err(failed)? {
        out.note(&format!("warning: {}", losing.in_words()))?;
    }
    out.flush()?;
    let bar = progress_bar::of_share("Choosing moves");
    draft.fill(&start, left, &|it| bar.set(it)).map_err(failed)?;
    drop(bar);

    let moves = draft.repertoire.questions();
    if moves == 0 {
        return Err(Error::new(format!("After those moves, {side} has none to learn.")));
    }
    destination.write(pgn::write(&draft.repertoire.games[0]).into())?;
    out.line(&format!(
        "{}: {} to learn as {side}. They answer about {:.0}% of the next {MOVES_COUNTED} moves that you will meet.",
        path.display(),
        counted(moves, "move"),
        100.0 * draft.covered(&start)
    ))?;
    Ok(Exit::Done)
}
