//! `arbiter moves`: where a lone piece can go, or the legal moves of a position.

use std::cmp::Reverse;

use arbiter::{
    engine::{Coords, Move, Position, Refusal, Role, Square},
    notation::san,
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
arbiter moves [OPTIONS] PIECE SQUARE
       arbiter moves [OPTIONS] --fen FEN [SQUARE]";

const EXAMPLES: &str = "\
Examples:
  arbiter moves knight g1
  arbiter moves bishop 4 6 --board
  arbiter moves pawn e7 --color black
  arbiter moves --fen \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\" e1";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true, override_usage = USAGE, after_help = EXAMPLES)]
pub struct Args {
    /// A piece and its square, as a name or two numbers; with --fen, only a square
    #[arg(value_name = "PIECE SQUARE")]
    words: Vec<String>,
    #[command(flatten)]
    lone: LoneOptions,
    #[command(flatten)]
    squares: SquareOptions,
    #[command(flatten)]
    position: PositionOptions,
    /// Write moves as e2e4 instead of SAN
    #[arg(long, requires = "fen")]
    uci: bool,
    /// Draw the destinations on a board
    #[arg(long, conflicts_with_all = ["json", "uci"])]
    board: bool,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit, Error> {
    let words = options::words(&args.words);
    if args.position.fen.is_some() {
        in_position(&args, &words, out)
    } else {
        alone(&args, &words, out)
    }
}

fn alone(args: &Args, words: &[&str], out: &mut Output) -> Result<Exit, Error> {
    let first = words.first().copied().unwrap_or_default();
    let role = Role::from_name(first).ok_or_else(|| {
        options::expected("a piece (king, queen, rook, bishop, knight or pawn) or --fen", first)
    })?;
    let spot = args.squares.one(&words[1..])?;
    let coords = spot.coords();
    let (from, board) = match spot.square().and_then(|at| Ok((at, args.lone.board(role, at)?))) {
        Ok(placed) => placed,
        Err(refusal) => return refuse(args, &refusal, coords, out),
    };
    if let Some(refusal) = board.why_no_moves(from) {
        out.note(&refusal.message(coords))?;
    }
    let destinations = board.destinations(from);
    if args.board {
        text_board::draw(out, &board, destinations, coords)?;
        return Ok(Exit::Done);
    }
    for to in destinations.in_reading_order() {
        match coords.numbers(to) {
            _ if args.json => out.json(&json!({"from": from.to_string(), "to": to.to_string()}))?,
            Some((first, second)) => out.line(&format!("{first},{second}"))?,
            None => out.line(&to.to_string())?,
        }
    }
    Ok(Exit::Done)
}

fn in_position(args: &Args, words: &[&str], out: &mut Output) -> Result<Exit, Error> {
    let position = args.position.position()?;
    if words.is_empty() {
        return list(args, &position, &position.legal_moves(), Coords::Names, out);
    }
    let spot = args.squares.one(words)?;
    let from = match spot.square() {
        Ok(from) => from,
        Err(refusal) => return refuse(args, &refusal, spot.coords(), out),
    };
    if let Some(refusal) = position.why_no_moves(from) {
        out.note(&refusal.message(spot.coords()))?;
    }
    list(args, &position, &position.moves_from(from), spot.coords(), out)
}

fn list(
    args: &Args,
    position: &Position,
    moves: &[Move],
    coords: Coords,
    out: &mut Output,
) -> Result<Exit, Error> {
    if args.board {
        text_board::draw(out, &position.board(), moves.iter().map(|mv| mv.to()).collect(), coords)?;
        return Ok(Exit::Done);
    }
    let place = |square: Square| (Reverse(square.rank()), square.file());
    let mut moves = moves.to_vec();
    moves.sort_unstable_by_key(|mv| (place(mv.from()), place(mv.to()), Reverse(mv.promotion())));
    for mv in moves {
        let (san, uci) = (san::write(position, mv), args.position.uci(mv));
        if args.json {
            let (from, to) = (mv.from().to_string(), mv.to().to_string());
            out.json(&json!({"from": from, "to": to, "san": san, "uci": uci}))?;
        } else {
            out.line(if args.uci { &uci } else { &san })?;
        }
    }
    Ok(Exit::Done)
}

/// In text, standard output holds destinations and nothing else.
fn refuse(args: &Args, refusal: &Refusal, coords: Coords, out: &mut Output) -> Result<Exit, Error> {
    let output = RefusalOutput::of(refusal, coords);
    if args.json {
        out.json(&output)?;
    } else {
        out.note(&output.to_string())?;
    }
    Ok(Exit::No)
}
