//! `arbiter check`: whether moves are legal, and if not, why.

use arbiter::{
    engine::{Bitboard, Coords, Role},
    game::Game,
    notation::{fen, san},
};
use serde_json::json;

use super::{
    Error, Exit, Output,
    lone::LoneOptions,
    options::{self, PositionOptions, SquareOptions},
    refusal::RefusalOutput,
    text_board,
};

const USAGE: &str = "\
arbiter check [OPTIONS] PIECE FROM TO
       arbiter check [OPTIONS] [--fen FEN] [MOVE]...";

const EXAMPLES: &str = "\
Examples:
  arbiter check bishop c1 c4
  arbiter check knight 8 7 6 6
  arbiter check \"1. d4 e6 2. Nc3 Bb4 3. Ne4\"
  arbiter check --fen \"7k/8/6K1/8/8/8/8/R7 w - - 0 1\" a1a8";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, override_usage = USAGE, after_help = EXAMPLES)]
pub struct Args {
    /// Moves like Nf3 or g1f3; or a piece and two squares, as names or numbers
    #[arg(value_name = "MOVE")]
    words: Vec<String>,
    #[command(flatten)]
    lone: LoneOptions,
    #[command(flatten)]
    squares: SquareOptions,
    #[command(flatten)]
    position: PositionOptions,
    /// Also draw the lone piece's destinations, or the position reached
    #[arg(long, conflicts_with = "json")]
    board: bool,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit, Error> {
    let words = options::words(&args.words);
    match words.first().and_then(|word| Role::from_name(word)) {
        Some(role) if args.position.fen.is_some() => Err(Error::new(format!(
            "With --fen, give moves like Nf3 or g1f3: \"{role}\" asks about a piece that is alone."
        ))),
        Some(role) => alone(&args, role, &words[1..], out),
        None if args.lone.any_given() => Err(Error::new(
            "--color and --moved describe a lone piece, as in \"arbiter check pawn e7 e5\".",
        )),
        None => in_game(&args, &words, out),
    }
}

fn alone(args: &Args, role: Role, words: &[&str], out: &mut Output) -> Result<Exit, Error> {
    let (from_spot, to_spot) = args.squares.two(words)?;
    let coords = from_spot.coords();
    let placed = from_spot.square().and_then(|from| Ok((from, args.lone.board(role, from)?)));
    if let (true, Ok((from, board))) = (args.board, &placed) {
        text_board::draw(out, board, board.destinations(*from), coords)?;
    }
    let checked = placed.and_then(|(from, board)| {
        let to = to_spot.square()?;
        board.check_move(from, to).map(|()| (from, to))
    });
    match checked {
        Ok((from, to)) if args.json => {
            out.json(&json!({"verdict": "moved", "from": from.to_string(), "to": to.to_string()}))?
        }
        Ok((from, to)) => {
            let (piece, from, to) = (args.lone.piece(role), coords.label(from), coords.label(to));
            out.line(&format!("Legal move: The {piece} can go from {from} to {to}."))?
        }
        Err(refusal) => return refuse(args, &RefusalOutput::of(&refusal, coords), out),
    }
    Ok(Exit::Done)
}

fn in_game(args: &Args, words: &[&str], out: &mut Output) -> Result<Exit, Error> {
    let mut game = Game::new(args.position.position()?);
    let mut exit = Exit::Done;
    for text in words.iter().filter_map(|word| move_text(word)) {
        let before = *game.position();
        let played = san::parse_in_game(&game, text).and_then(|mv| {
            game.play(mv)?;
            Ok(mv)
        });
        let san = played.as_ref().map_or_else(|_| text.to_owned(), |&mv| san::write(&before, mv));
        if !args.json {
            out.line(&format!("{} {san}", san::number(&before)))?;
        }
        match played {
            Ok(mv) if args.json => {
                out.json(&json!({"verdict": "moved", "san": san, "uci": args.position.uci(mv)}))?
            }
            Ok(_) => {}
            Err(error) => {
                exit = refuse(args, &RefusalOutput::of_move(&before, text, &error), out)?;
                break;
            }
        }
    }
    if args.board {
        text_board::draw(out, &game.position().board(), Bitboard::EMPTY, Coords::Names)?;
    }
    standing(args, &game, out)?;
    Ok(exit)
}

/// The move in a word of pasted move text: none in `12.`, `...` or `e.p.`, and `e4` in `12.e4`.
pub(super) fn move_text(word: &str) -> Option<&str> {
    let dots = ['.', '…'];
    let after_number = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let text =
        if after_number.starts_with(dots) { after_number.trim_start_matches(dots) } else { word };
    Some(text.trim_end_matches([',', ';'])).filter(|text| !matches!(*text, "" | "e.p."))
}

fn refuse(args: &Args, output: &RefusalOutput, out: &mut Output) -> Result<Exit, Error> {
    if args.json {
        out.json(output)?;
    } else {
        out.line(&output.to_string())?;
    }
    Ok(Exit::No)
}

fn standing(args: &Args, game: &Game, out: &mut Output) -> Result<(), Error> {
    let (position, outcome, claims) = (game.position(), game.outcome(), game.claims());
    if args.json {
        return out.json(&json!({
            "fen": fen::write(position),
            "result": outcome.map_or("*", |outcome| outcome.score()),
            "ending": outcome.map(|outcome| outcome.ending().code()),
            "claims": claims.iter().map(|claim| claim.code()).collect::<Vec<_>>(),
        }));
    }
    out.line(&match outcome {
        Some(outcome) => format!("{outcome} ({}).", outcome.score()),
        None if position.is_check() => format!("{} to move, in check.", position.turn()),
        None => format!("{} to move.", position.turn()),
    })?;
    if let Some(why) = game.why_no_mate() {
        out.line(&why.to_string())?;
    }
    for claim in claims {
        out.line(&format!("A draw may be claimed by {claim}."))?;
    }
    out.line(&format!("FEN: {}", fen::write(position)))
}
