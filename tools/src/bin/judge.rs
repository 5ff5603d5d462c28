//! Holds the grades in a PGN file that `arbiter review` wrote against another engine's scores.

use std::{error::Error, fs::File, io::BufReader, iter, path::PathBuf, sync::atomic::AtomicBool};

use arbiter::{
    bot::{
        Limits, Score, Situation,
        uci::{Engine, Program},
    },
    game::NodeId,
    notation::{fen, pgn::Reader},
};
use clap::Parser;

/// Lichess's published curve, so that the judge does not share the review's own.
const SLOPE: f64 = 0.003_682_08;

#[derive(Parser)]
struct Args {
    file: PathBuf,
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

impl Rate {
    fn count(&mut self, is_marked: bool) {
        self.marked += u32::from(is_marked);
        self.all += 1;
    }

    fn text(&self) -> String {
        let percent = 100.0 * f64::from(self.marked) / f64::from(self.all.max(1));
        format!("{} of {} ({percent:.1}%)", self.marked, self.all)
    }
}

fn chances(score: Score) -> f64 {
    100.0 / (1.0 + (-SLOPE * f64::from(score.value())).exp())
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let mut engine = Engine::start(&Program::new(&args.engine, Vec::new()))?;
    let limits = Limits { depth: Some(args.depth), ..Limits::default() };
    let (mut bad, mut sound, stop) = (Rate::default(), Rate::default(), AtomicBool::new(false));
    for record in Reader::new(BufReader::new(File::open(&args.file)?)) {
        let record = record?;
        if let Some(fault) = record.fault {
            return Err(format!("game {}: {fault}", record.number).into());
        }
        let (game, mut before) = (record.game, None);
        engine.new_game();
        for id in iter::once(NodeId::START).chain(game.main_line()) {
            let (node, situation) = (&game[id], Situation::of(&game, id));
            let report =
                engine.think(&situation, &limits, game.is_chess960(), &stop, &mut |_| {})?;
            let ended =
                if node.position().is_check() { Score::Mate(0) } else { Score::Centipawns(0) };
            let score = report.score().unwrap_or(ended);
            let (Some(before), Some(_)) = (before.replace(score), node.last_move()) else {
                continue;
            };
            let (lost, notes) = (chances(before) + chances(score) - 100.0, node.notes());
            let is_marked = notes.shown_nags().any(|nag| [2, 4].contains(&nag));
            if lost >= 25.0 {
                bad.count(is_marked);
            } else if lost < 2.0 {
                sound.count(is_marked);
            }
            if args.moves {
                let (nags, eval) = (Vec::from_iter(notes.shown_nags()), notes.shown_eval());
                println!(
                    "{lost:.1}\t{nags:?}\t{eval:?}\t{score:?}\t{}",
                    fen::write(node.position())
                );
            }
        }
        println!(
            "{} games: marked ? or ?? are {} that lose 25 or more, and {} that lose under 2",
            record.number,
            bad.text(),
            sound.text()
        );
    }
    Ok(())
}
