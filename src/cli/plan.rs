//! `arbiter plan`: what matters in a position, and what each side should aim for.

use std::sync::atomic::AtomicBool;

use arbiter::bot::Situation;
use serde_json::{Value, json};

use super::{Error, Exit, Output, explain::play_moves, options::PositionOptions, tablebases};
use crate::coach::{
    analyst::Analyst,
    plans::{Plan, explain},
    searcher::Searcher,
    sentence::Voice,
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  arbiter plan d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7")]
pub struct Args {
    /// Moves like Nf3 or g1f3. The position after them is explained
    #[arg(value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    position: PositionOptions,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit, Error> {
    let Some(game) = play_moves(&args.position, &args.moves, args.json, out)? else {
        return Ok(Exit::No);
    };
    let tables = tablebases::from_settings();
    let (mut searcher, stop) =
        (Searcher::for_the_coach_with(tables.as_ref()), AtomicBool::new(false));
    let mut analyst = Analyst::for_game(&game, &mut searcher, &stop);
    let found = explain(&mut analyst, &Situation::of(&game, game.current()))
        .map_err(|it| Error::new(it.to_string()))?;
    tablebases::note_faults(tables.as_ref(), out)?;
    if args.json {
        let plan = |it: &Plan| {
            json!({
                "side": it.side.name(),
                "plan": it.aim.names().0,
                "moves": it.move_names(),
                "squares": Vec::from_iter(it.squares.iter().map(ToString::to_string)),
                "message": it.message(Voice::Notation),
            })
        };
        let (structure, plans) =
            (found.structure.map(|it| &it.code), Value::from_iter(found.plans.iter().map(plan)));
        out.json(
            &json!({"structure": structure, "message": found.overview.join(" "), "plans": plans}),
        )?;
    } else {
        found.sentences(Voice::Notation).iter().try_for_each(|it| out.line(it))?;
    }
    Ok(Exit::Done)
}
