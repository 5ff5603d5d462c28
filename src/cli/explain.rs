//! `arbiter explain`: how good the last of some moves is, and why.

use std::sync::atomic::AtomicBool;

use arbiter::{bot::Situation, game::Game, notation::san};

use super::{
    Error, Exit, Output,
    check::move_text,
    engine::{EngineArgs, MoveTime},
    judged::JudgedOutput,
    options::{self, PositionOptions},
    refusal::RefusalOutput,
    tablebases,
};
use crate::coach::{
    analyst::Analyst,
    sentence::{Voice, numbered},
    verdict::judge_for,
};

const EXAMPLES: &str = "\
Examples:
  arbiter explain --rating 1200 e4 e5 Qh5 Nc6 Bc4 Nf6
  arbiter explain --fen \"4k3/8/8/4K3/4P3/8/8/8 w - - 0 1\" Kd5";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Moves like Nf3 or g1f3. The last is judged
    #[arg(value_name = "MOVE", required = true)]
    moves: Vec<String>,
    #[command(flatten)]
    position: PositionOptions,
    #[command(flatten)]
    engine: EngineArgs,
    #[command(flatten)]
    time: MoveTime,
    /// Judge for a player of this rating, on Lichess's scale
    #[arg(long, value_name = "N", value_parser = super::options::rating)]
    rating: Option<u16>,
    /// Say each move in words before its notation
    #[arg(long, conflicts_with = "json")]
    words: bool,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

/// Gives nothing if a move is refused, and prints why.
pub(super) fn play_moves(
    start: &PositionOptions,
    moves: &[String],
    is_json: bool,
    out: &mut Output,
) -> Result<Option<Game>, Error> {
    let mut game = Game::new(start.position()?);
    for text in options::words(moves).into_iter().filter_map(move_text) {
        let number = san::number(game.position());
        if let Err(error) = san::parse_in_game(&game, text).and_then(|mv| Ok(game.play(mv)?)) {
            let refusal = RefusalOutput::of_move(game.position(), text, &error);
            match is_json {
                true => out.json(&refusal)?,
                false => [format!("{number} {text}"), refusal.to_string()]
                    .iter()
                    .try_for_each(|it| out.line(it))?,
            }
            return Ok(None);
        }
    }
    Ok(Some(game))
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit, Error> {
    let Some(game) = play_moves(&args.position, &args.moves, args.json, out)? else {
        return Ok(Exit::No);
    };
    let last = &game[game.current()];
    let (from, mv) =
        last.parent().zip(last.last_move()).ok_or_else(|| options::expected("a move", ""))?;
    let tables = tablebases::from_settings();
    let (mut searcher, stop, before) =
        (args.engine.judge(tables.as_ref())?, AtomicBool::new(false), game[from].position());
    let mut analyst =
        Analyst { movetime: args.time.get(), ..Analyst::for_game(&game, &mut searcher, &stop) };
    let verdict = judge_for(&mut analyst, &Situation::of(&game, from), mv, args.rating)
        .map_err(|error| Error::new(error.to_string()))?;
    tablebases::note_faults(tables.as_ref(), out)?;
    let reason = verdict.whole();
    if args.json {
        let best = verdict.best.moves.first().copied();
        out.json(&JudgedOutput::new(
            before,
            Some(mv),
            verdict.quality,
            verdict.lost,
            verdict.findable,
            best,
            &reason,
        ))?;
        return Ok(Exit::Done);
    }
    let loss = verdict
        .quality
        .grade()
        .map(|_| format!(", losing {:.0} points of winning chances", verdict.lost));
    out.line(&format!(
        "{}: {}{}.",
        numbered(before, &[mv]),
        verdict.quality.name(),
        loss.unwrap_or_default()
    ))?;
    out.line(&reason.text.said(if args.words { Voice::Words } else { Voice::Notation }))?;
    if !reason.line.is_empty() {
        let start = if reason.is_missed { before } else { last.position() };
        out.line(&format!("Line: {}", numbered(start, &reason.line)))?;
    }
    if let Some((rating, findable)) = args.rating.zip(verdict.findable) {
        out.line(&format!("Findable at {rating}: {:.0}%", findable * 100.0))?;
    }
    Ok(Exit::Done)
}
