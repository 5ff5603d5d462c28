//! The rival libraries as commands: `cozy-chess DEPTH FEN`, `gigachess DEPTH FEN`, `pgn-reader FILE`.

use std::{env, error::Error, fs::File, ops::ControlFlow};

use pgn_reader::{Reader, SanPlus, Visitor};
use shakmaty::{Chess, Position};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let count = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["cozy-chess", depth, fen] => cozy_perft(&fen.parse()?, depth.parse()?),
        ["gigachess", depth, fen] => gigachess::fen::parse_fen(fen)?.perft(depth.parse()?),
        ["pgn-reader", path] => {
            let (mut reader, mut plies) = (Reader::new(File::open(path)?), Plies(0));
            while let Some(game) = reader.read_game(&mut plies)? {
                game?;
            }
            plies.0
        }
        _ => return Err("unknown command".into()),
    };
    println!("{count}");
    Ok(())
}

fn cozy_perft(board: &cozy_chess::Board, depth: u8) -> u64 {
    let mut nodes = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            nodes += moves.len() as u64;
            false
        });
        return nodes;
    }
    board.generate_moves(|moves| {
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            nodes += cozy_perft(&next, depth - 1);
        }
        false
    });
    nodes
}

/// Checks and counts the moves of games from the usual start.
struct Plies(u64);

impl Visitor for Plies {
    type Tags = ();
    type Movetext = Chess;
    type Output = Result<(), shakmaty::san::SanError>;

    fn begin_tags(&mut self) -> ControlFlow<Self::Output> {
        ControlFlow::Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<Self::Output, Chess> {
        ControlFlow::Continue(Chess::new())
    }

    fn san(&mut self, position: &mut Chess, written: SanPlus) -> ControlFlow<Self::Output> {
        match written.san.to_move(position) {
            Ok(mv) => position.play_unchecked(mv),
            Err(error) => return ControlFlow::Break(Err(error)),
        }
        self.0 += 1;
        ControlFlow::Continue(())
    }

    fn end_game(&mut self, _: Chess) -> Self::Output {
        Ok(())
    }
}
