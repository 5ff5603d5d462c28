//! Holds the grades in PGN files that `arbiter review` wrote against another engine's scores.

use std::{
    collections::HashMap, error::Error, fmt, fs::File, io::BufReader, iter, path::PathBuf,
    sync::atomic::AtomicBool,
};

use arbiter::{
    bot::{
        Limits, Score, Situation,
        uci::{Engine, Program},
    },
    engine::{Position, Role},
    game::NodeId,
    notation::{fen, pgn::Reader},
};
use clap::Parser;

/// Lichess's published curve, so that the judge does not share the review's own.
const SLOPE: f64 = 0.003_682_08;
/// An ending has at most so many pieces, besides kings and pawns.
const MOST_PIECES: usize = 6;

#[derive(Parser)]
struct Args {
    /// A position that is in several of them is searched once
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[arg(long, default_value = "stockfish")]
    engine: PathBuf,
    #[arg(long, default_value_t = 14)]
    depth: u8,
    /// Also print each move: the chances lost, its glyphs, both scores after it, and the position
    #[arg(long)]
    moves: bool,
}

#[derive(Default)]
struct Rate {
    marked: u32,
    all: u32,
}

/// How many moves were marked as a mistake or blunder, by what they lose.
#[derive(Default)]
struct Agreement {
    from_25: Rate,
    from_10: Rate,
    under_5: Rate,
}

impl Agreement {
    fn count(&mut self, lost: f64, is_marked: bool) {
        let rates = [
            (&mut self.from_25, lost >= 25.0),
            (&mut self.from_10, lost >= 10.0),
            (&mut self.under_5, lost < 5.0),
        ];
        for (rate, _) in rates.into_iter().filter(|it| it.1) {
            rate.marked += u32::from(is_marked);
            rate.all += 1;
        }
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.marked, self.all)
    }
}

fn chances(score: Score) -> f64 {
    100.0 / (1.0 + (-SLOPE * f64::from(score.value())).exp())
}

fn is_ending(position: &Position) -> bool {
    let board = position.board();
    board.pieces().filter(|it| !matches!(it.1.role(), Role::King | Role::Pawn)).count()
        <= MOST_PIECES
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let mut engine = Engine::start(&Program::new(&args.engine, Vec::new()))?;
    let limits = Limits { depth: Some(args.depth), ..Limits::default() };
    let (mut scores, stop) = (HashMap::new(), AtomicBool::new(false));
    for path in &args.files {
        let mut phases: [Agreement; 2] = Default::default();
        for record in Reader::new(BufReader::new(File::open(path)?)) {
            let record = record?;
            if let Some(fault) = record.fault {
                return Err(format!("game {}: {fault}", record.number).into());
            }
            let (game, mut before) = (record.game, None);
            engine.new_game();
            for id in iter::once(NodeId::START).chain(game.main_line()) {
                let (node, name) = (&game[id], fen::write(game[id].position()));
                if !scores.contains_key(&name) {
                    let situation = Situation::of(&game, id);
                    let report = engine.think(
                        &situation,
                        &limits,
                        game.is_chess960(),
                        &stop,
                        &mut |_| {},
                    )?;
                    let ended = if node.position().is_check() {
                        Score::Mate(0)
                    } else {
                        Score::Centipawns(0)
                    };
                    scores.insert(name.clone(), report.score().unwrap_or(ended));
                }
                let score = scores[&name];
                let (Some(before), Some(_)) = (before.replace(score), node.last_move()) else {
                    continue;
                };
                let (lost, notes) = (chances(before) + chances(score) - 100.0, node.notes());
                let is_marked = notes.shown_nags().any(|nag| [2, 4].contains(&nag));
                phases[usize::from(is_ending(node.position()))].count(lost, is_marked);
                if args.moves {
                    let (nags, eval) = (Vec::from_iter(notes.shown_nags()), notes.shown_eval());
                    println!("{lost:.1}\t{nags:?}\t{eval:?}\t{score:?}\t{name}");
                }
            }
        }
        for (phase, Agreement { from_25, from_10, under_5 }) in
            ["before the ending", "in the ending"].into_iter().zip(phases)
        {
            println!(
                "{}, {phase}: marked ? or ?? are {from_25} that lose 25 or more, {from_10} that lose 10 or more, and {under_5} that lose under 5",
                path.display()
            );
        }
    }
    Ok(())
}
