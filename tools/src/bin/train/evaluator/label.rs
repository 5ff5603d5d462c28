//! Scores positions from games, and from self-play that branches off them.

use std::{
    fs::{self, File},
    io::Write,
    path::PathBuf,
};

use arbiter::{
    bot::{Bot, Limits, Situation, exchange, worth},
    engine::{Color, Move, Position, Role},
    game::Game,
};

use super::{labels, teacher::Teacher};
use crate::{Fallible, games};

/// The moves that are tried from each parent.
const MOVES: usize = 8;
/// The chance that the best of their positions is a parent too. A search meets many like it.
const STRAYS: f32 = 0.55;
const MOST_TO_CALM: usize = 8;
/// The share of a game's positions that are labelled, and of those with a rook's lead or more.
const SHARE: f32 = 0.55;
const LOPSIDED_SHARE: f32 = 0.15;
/// People's games seldom reach level endings, so one in this many is also played on by the engine.
const PLAYED_ON: u64 = 3;
const MOST_PLAYED_ON: usize = 70;

#[derive(clap::Args)]
pub struct Args {
    /// A PGN file
    games: PathBuf,
    /// The file of labels, which is carried on if it exists
    labels: PathBuf,
    /// The file that Stockfish 15.1 writes for `export_net FILE`
    #[arg(long)]
    teacher: PathBuf,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn lead(position: &Position) -> i32 {
    let count = |color, role| position.pieces(color, role).len() as i32;
    let more = |role| worth(role) * (count(Color::White, role) - count(Color::Black, role));
    Role::ALL.into_iter().map(more).sum::<i32>().abs()
}

fn played_on(start: Position, bot: &mut Bot) -> Vec<Position> {
    let (mut situation, mut positions) = (Situation::new(start), Vec::new());
    let limits = Limits { depth: Some(2), ..Limits::default() };
    while positions.len() < MOST_PLAYED_ON
        && let Some(mv) = bot.choose(&situation, &limits).best_move()
        && situation.play(mv).is_ok()
        && situation.position().halfmove_clock() < 24
        && lead(situation.position()) < worth(Role::Queen)
    {
        positions.push(*situation.position());
    }
    positions
}

fn parents(game: &Game, bot: &mut Bot, rng: &mut fastrand::Rng) -> Vec<Position> {
    let mut positions: Vec<_> = game.main_line().map(|id| *game[id].position()).collect();
    let level = positions.iter().rfind(|it| lead(it) <= worth(Role::Pawn));
    if let Some(&start) = level.filter(|_| rng.u64(..PLAYED_ON) == 0) {
        positions.extend(played_on(start, bot));
    }
    positions.retain(|it| {
        let share = if lead(it) >= worth(Role::Rook) { LOPSIDED_SHARE } else { SHARE };
        // The first moves are the same in many games.
        rng.f32() < share * (it.move_number() as f32 / 6.0).min(1.0) && !it.legal_moves().is_empty()
    });
    positions
}

/// Plays on until there is no check to answer and no capture that wins something.
fn calmed(mut position: Position) -> Option<Position> {
    for _ in 0..MOST_TO_CALM {
        let moves = position.legal_moves();
        if moves.is_empty() {
            return None;
        }
        let is_due = |mv: &Move| position.is_check() || position.captured_by(*mv).is_some();
        let gains = moves.into_iter().filter(is_due).map(|mv| (exchange(&position, mv), mv));
        match gains.max_by_key(|it| it.0) {
            Some((gain, mv)) if gain > 0 || position.is_check() => {
                position = position.play(mv).ok()?
            }
            _ => return Some(position),
        }
    }
    None
}

/// The calm positions after some of the moves, with their scores for White.
fn leaves(parent: Position, teacher: &Teacher, rng: &mut fastrand::Rng) -> Vec<(Position, i16)> {
    let moves = rng.choose_multiple(parent.legal_moves().iter().copied(), MOVES);
    let scorer = teacher.parent(parent);
    let calm = moves.into_iter().filter_map(|mv| calmed(parent.play(mv).ok()?));
    calm.map(|leaf| (leaf, scorer.score(&leaf))).collect()
}

pub fn run(args: &Args) -> Fallible<()> {
    let mut file = File::options().create(true).append(true).open(&args.labels)?;
    let (done, whole) = labels::whole_part(&bytemuck::pod_collect_to_vec(&fs::read(&args.labels)?));
    file.set_len(2 * whole as u64)?;
    let (teacher, mut bot, mut count) = (Teacher::open(&args.teacher)?, Bot::new(1), 0);
    for game in games::read(&args.games)?.skip(done as usize) {
        let (number, game) = game?;
        let (mut rng, mut words) = (fastrand::Rng::with_seed(args.seed << 32 | number), Vec::new());
        let mut parents = parents(&game, &mut bot, &mut rng);
        while let Some(parent) = parents.pop() {
            let leaves = leaves(parent, &teacher, &mut rng);
            labels::write_family(&mut words, &parent, &leaves);
            count += leaves.len();
            let sign = if parent.turn() == Color::White { 1 } else { -1 };
            let best = leaves.iter().max_by_key(|it| sign * it.1);
            parents.extend(best.filter(|_| rng.f32() < STRAYS).map(|it| it.0));
        }
        words.splice(..0, labels::game_head(number, words.len()));
        file.write_all(bytemuck::cast_slice(&words))?;
        if number.is_multiple_of(5000) {
            println!("{number} games, {count} more positions");
        }
    }
    Ok(())
}
