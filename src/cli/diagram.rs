//! `arbiter diagram`.

use std::{
    num::NonZero,
    path::{Path, PathBuf},
};

use arbiter::{
    engine::{Board, Position},
    game::{Game, NodeId},
    notation::loose_fen::Rules,
};

use super::{
    Error, Exit, Output,
    destination::{Destination, Force, Proof},
    one_game,
    options::position,
};
use crate::{
    collections::{document::Document, source::Source},
    files::{
        decoding::LegacyEncoding,
        save::Format,
        seal::{Seal, Syntax},
    },
    picture::{
        diagram::{Diagram, Style},
        file::{self, Animation},
    },
    ui::Start,
};

const EXAMPLES: &str = "\
Examples:
  arbiter diagram game.pgn -o game.gif
  arbiter diagram games.pgn --game 3 --ply 24 -o position.svg
  arbiter diagram --fen \"4k3/8/8/4K3/4P3/8/8/8 w - - 0 1\" -o ending.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A PGN, a FEN, an EPD or a setup file, or - for standard input [default: the usual start]
    file: Option<PathBuf>,
    /// Draw this position: a FEN in quotes, or "startpos"
    #[arg(long, conflicts_with = "file")]
    fen: Option<String>,
    /// The file to write: .svg or .png for a position, .gif for a whole game
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    /// Put Black at the bottom
    #[arg(long)]
    flip: bool,
    /// Which of the file's games or positions
    #[arg(long, value_name = "N", default_value = "1", requires = "file")]
    game: NonZero<usize>,
    /// The position after so many half-moves [default: the last]
    #[arg(long, value_name = "N", requires = "file")]
    ply: Option<usize>,
    /// The width in pixels, from 128 to 4096, rounded down to whole squares
    #[arg(long, value_name = "PIXELS", default_value_t = 640)]
    #[arg(value_parser = clap::value_parser!(u32).range(128..=4096))]
    size: u32,
}

enum Subject {
    Game(Box<Game>),
    Board(Box<Board>),
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let name = args.output.to_string_lossy();
    let format = Format::of(&args.output).filter(|it| it.is_picture());
    let format = format.ok_or_else(|| {
        Error::new(format!("{name}: a diagram's name ends in .svg, .png or .gif."))
    })?;
    if args.output.parent().is_some_and(|it| !it.as_os_str().is_empty() && !it.is_dir()) {
        return Err(Error::new(format!("{name}: its folder does not exist.")));
    }
    let syntax = match format {
        Format::Gif => Syntax::Gif,
        Format::Png => Syntax::Png,
        _ => Syntax::Markup,
    };
    let proof = Proof::Seal(Seal { command: "diagram", syntax });
    let destination = Destination::claim(&args.output, proof, args.force)?;
    let (subject, exit) = match (&args.file, &args.fen) {
        (Some(path), _) => read(path, encoding, args.game.get(), out)?,
        (_, Some(fen)) => (of_position(position(fen, Rules::Unstated)?), Exit::Done),
        (None, None) => (of_position(Position::start()), Exit::Done),
    };
    let style = Style { is_flipped: args.flip, side: args.size / 8, ..Style::default() };
    let bytes = match (format, &subject) {
        (Format::Gif, Subject::Game(game)) if args.ply.is_none() => {
            file::gif(&Animation::of_game(game).map_err(|it| Error::new(it.to_string()))?, style)
        }
        (Format::Gif, _) => file::gif(&Animation::still(diagram(subject, args.ply)?), style),
        (Format::Png, _) => file::png(&diagram(subject, args.ply)?, style),
        _ => file::svg(&diagram(subject, args.ply)?, style).into(),
    };
    destination.write(bytes)?;
    Ok(exit)
}

fn of_position(position: Position) -> Subject {
    Subject::Game(Box::new(Game::new(position)))
}

/// A faulty game is drawn as far as it could be read.
fn read(
    path: &Path,
    encoding: LegacyEncoding,
    number: usize,
    out: &mut Output,
) -> Result<(Subject, Exit), Error> {
    let source = Source::file(path);
    let refusal = |why: String| Error::new(format!("{}: {why}", source.name()));
    let (document, exit) = one_game::read(&source, encoding, number, out)?;
    let subject = match document {
        Document::Game(record, ..) => Subject::Game(Box::new(record.game)),
        Document::Position(position, _) => of_position(position),
        Document::Setup(entries) => Subject::Board(Box::new(Start::last_board(entries))),
        _ => return Err(refusal("a diagram needs a game, a position or a setup file.".to_owned())),
    };
    Ok((subject, exit))
}

fn diagram(subject: Subject, ply: Option<usize>) -> Result<Diagram, Error> {
    match (subject, ply) {
        (Subject::Board(board), None) => Ok(Diagram::of_board(*board)),
        (Subject::Board(_), Some(_)) => {
            Err(Error::new("--ply needs a game, and this is a setup file."))
        }
        (Subject::Game(game), None) => Ok(Diagram::of_game(&game, game.main_end())),
        (Subject::Game(game), Some(ply)) => {
            match [NodeId::START].into_iter().chain(game.main_line()).nth(ply) {
                Some(id) => Ok(Diagram::of_game(&game, id)),
                None => Err(Error::new(format!(
                    "--ply {ply} is past the game's end, which is {}.",
                    game.main_line().count()
                ))),
            }
        }
    }
}
