//! Counts the built-in opening tree, and tests a repertoire on the games that it leaves out.

use std::{
    collections::HashMap,
    error::Error,
    fs::File,
    io::{self, BufReader, Write},
    path::{Path, PathBuf},
};

use arbiter::{
    bot::book::{Counter, Players},
    engine::{Color, Move},
    game::{Game, NodeId},
    notation::pgn::Reader,
};
use clap::Parser;

type Fallible<T> = Result<T, Box<dyn Error>>;

/// The same games as the networks never see.
const HELD_OUT: u64 = 20;

#[derive(Parser)]
enum Step {
    /// Write the tree to standard output, unpacked
    Count {
        rated: PathBuf,
        masters: PathBuf,
        /// Leave out a position that fewer games went on from
        #[arg(long, default_value_t = 7)]
        fewest_games: usize,
    },
    /// Say how often a repertoire has an answer to the other side's first moves
    Coverage {
        rated: PathBuf,
        repertoire: PathBuf,
        #[arg(long)]
        rating: u16,
    },
}

/// Each with whether it is held out.
fn for_each_game(path: &Path, mut take: impl FnMut(&Game, bool)) -> Fallible<()> {
    let file = File::open(path).map_err(|error| format!("{}: {error}", path.display()))?;
    for record in Reader::new(BufReader::new(file)) {
        let record = record?;
        take(&record.game, record.number.is_multiple_of(HELD_OUT));
    }
    Ok(())
}

fn mean_rating(game: &Game) -> Option<u16> {
    let rating = |tag| game.tag(tag)?.parse::<u16>().ok();
    Some(rating("WhiteElo")?.midpoint(rating("BlackElo")?))
}

fn count(rated: &Path, masters: &Path, fewest_games: usize) -> Fallible<()> {
    let (mut counter, mut counted) = (Counter::default(), [0; 2]);
    for_each_game(rated, |game, is_held_out| {
        let rating = mean_rating(game).filter(|_| !is_held_out);
        counted[0] += usize::from(rating.is_some_and(|it| counter.add(game, Players::Rated(it))));
    })?;
    for_each_game(masters, |game, _| {
        counted[1] += usize::from(counter.add(game, Players::Masters))
    })?;
    eprintln!("{} rated games, and {} of masters", counted[0], counted[1]);
    Ok(io::stdout().write_all(&counter.into_bytes(fewest_games)?)?)
}

/// A game counts for as long as it has the repertoire's own moves.
fn coverage(rated: &Path, repertoire: &Path, rating: u16) -> Fallible<()> {
    let (mut answers, mut side) = (HashMap::<u64, Move>::new(), Color::White);
    for_each_game(repertoire, |game, _| {
        side = if game.tag("Orientation") == Some("black") { Color::Black } else { Color::White };
        let mut pending = vec![NodeId::START];
        while let Some(node) = pending.pop().map(|it| &game[it]) {
            let first = node.children().first().and_then(|&it| game[it].last_move());
            answers.extend(first.map(|mv| (node.position().key(), mv)));
            pending.extend(node.children());
        }
    })?;
    let (mut met, mut answered) = ([0; 6], [0; 6]);
    for_each_game(rated, |game, is_held_out| {
        let is_wanted =
            is_held_out && mean_rating(game).is_some_and(|it| it.abs_diff(rating) <= 200);
        let (mut before, mut replies) = (game[NodeId::START].position(), 0);
        for node in game.main_line().map(|it| &game[it]).take_while(|_| is_wanted) {
            if before.turn() != side && replies < met.len() {
                met[replies] += 1;
                answered[replies] += usize::from(answers.contains_key(&node.position().key()));
                replies += 1;
            } else if answers.get(&before.key()).copied() != node.last_move() {
                break;
            }
            before = node.position();
        }
    })?;
    let (mut chance, mut missed) = (100.0, 0);
    for (number, (met, answered)) in (1..).zip(met.into_iter().zip(answered)) {
        chance *= answered as f64 / met.max(1) as f64;
        missed += met - answered;
        let share = 100.0 * answered as f64 / (answered + missed).max(1) as f64;
        println!(
            "move {number}: {answered} of {met} answered; so far {share:.1}% of the games that follow \
             it, and {chance:.1}% for someone who always does"
        );
    }
    Ok(())
}

fn main() -> Fallible<()> {
    match Step::parse() {
        Step::Count { rated, masters, fewest_games } => count(&rated, &masters, fewest_games),
        Step::Coverage { rated, repertoire, rating } => coverage(&rated, &repertoire, rating),
    }
}
