//! One game, from its opening to its result.

use std::time::{Duration, Instant};

use arbiter::{
    bot::{Limits, Score, Situation, TimeLeft, uci::EngineFailure},
    engine::{Color, Position},
    game::{Evaluation, Game},
};

use crate::player::Player;

/// A game is won when the scores of this many half-moves all favour one side by this much.
const WON: (usize, i32) = (8, 800);
/// It is drawn when this many are within this much of level, after `EARLIEST_DRAW` half-moves.
const LEVEL: (usize, i32) = (20, 10);
const EARLIEST_DRAW: usize = 80;

pub struct Terms {
    /// The time for the game, and the increment.
    pub clock: Option<(Duration, Duration)>,
    pub move_time: Option<Duration>,
    pub nodes: Option<u64>,
    pub adjudicate: bool,
}

#[derive(Clone, Copy)]
pub enum Offence {
    IllegalMove,
    Time,
    Failure,
}

pub struct Forfeit {
    pub side: Color,
    pub offence: Offence,
    pub message: String,
}

pub struct Played {
    pub game: Game,
    pub forfeit: Option<Forfeit>,
}

/// White is the first of the players.
pub fn play(start: Position, players: [&mut Player; 2], terms: &Terms) -> Played {
    let mut game = Game::new(start);
    game.set_tag("White", players[0].spec.to_string());
    game.set_tag("Black", players[1].spec.to_string());
    let forfeit = play_out(&mut game, players, terms).err();
    if let Some(Forfeit { side, offence, message }) = &forfeit {
        game.notes_mut(game.current()).comment.clone_from(message);
        let (ended, termination) = match offence {
            Offence::Time => (game.run_out_of_time(*side), "time forfeit"),
            Offence::IllegalMove => (game.resign(*side), "rules infraction"),
            Offence::Failure => (game.resign(*side), "abandoned"),
        };
        ended.expect("only a running game is forfeited");
        game.set_tag("Termination", termination);
    }
    Played { game, forfeit }
}

fn play_out(game: &mut Game, players: [&mut Player; 2], terms: &Terms) -> Result<(), Forfeit> {
    let (mut situation, chess960) = (Situation::new(*game.position()), game.is_chess960());
    let mut clocks = [terms.clock; 2].map(|it| {
        it.map(|(time, increment)| TimeLeft { time, other: time, increment, moves_to_go: None })
    });
    // After each move, for White.
    let mut scores = Vec::new();
    while game.outcome().is_none() {
        let side = game.position().turn();
        let index = usize::from(side == Color::Black);
        if let [Some(white), Some(black)] = &mut clocks {
            (white.other, black.other) = (black.time, white.time);
        }
        let (player, clock) = (&mut *players[index], &mut clocks[index]);
        let spec = player.spec;
        let forfeit =
            |offence, what: &str| Forfeit { side, offence, message: format!("{spec} {what}.") };
        let Terms { move_time, nodes, .. } = *terms;
        let limits = Limits { clock: *clock, move_time, nodes, ..Limits::default() };

        let started = Instant::now();
        let (mv, score) = player.choose(&situation, &limits, chess960).map_err(|error| {
            let is_illegal =
                matches!(error.failure, EngineFailure::IllegalMove(_) | EngineFailure::NoMove);
            let offence = if is_illegal { Offence::IllegalMove } else { Offence::Failure };
            forfeit(offence, &error.failure.to_string())
        })?;
        if let Some(clock) = clock {
            let left = clock.time.checked_sub(started.elapsed());
            clock.time =
                left.ok_or_else(|| forfeit(Offence::Time, "ran out of time"))? + clock.increment;
        }
        if !mv.is_some_and(|mv| game.play(mv).is_ok() && situation.play(mv).is_ok()) {
            return Err(forfeit(Offence::IllegalMove, "gave no legal move"));
        }

        let score = score.map(|score| if side == Color::White { score } else { -score });
        scores.push(score.map(Score::value));
        let notes = game.notes_mut(game.current());
        notes.clock = clock.map(|clock| Duration::from_millis(clock.time.as_millis() as u64));
        notes.eval = score.map(|score| match score {
            Score::Centipawns(value) => Evaluation::Centipawns(value),
            Score::Mate(moves) => Evaluation::Mate(moves),
        });
        if let Some(&claim) = game.claims().first() {
            game.claim(claim);
        } else if terms.adjudicate && game.outcome().is_none() {
            adjudicate(game, &scores);
        }
    }
    Ok(())
}

fn adjudicate(game: &mut Game, scores: &[Option<i32>]) {
    let lately = |count: usize, holds: &dyn Fn(i32) -> bool| {
        scores.iter().rev().take_while(|score| score.is_some_and(holds)).count() >= count
    };
    let ended = if lately(WON.0, &|score| score >= WON.1) {
        game.resign(Color::Black)
    } else if lately(WON.0, &|score| score <= -WON.1) {
        game.resign(Color::White)
    } else if scores.len() >= EARLIEST_DRAW && lately(LEVEL.0, &|score| score.abs() <= LEVEL.1) {
        game.agree_draw()
    } else {
        return;
    };
    ended.expect("only a running game is adjudicated");
    game.set_tag("Termination", "adjudication");
}

#[cfg(test)]
mod tests {
    use super::*;

    fn adjudicated(scores: &[Option<i32>]) -> Option<&'static str> {
        let mut game = Game::default();
        adjudicate(&mut game, scores);
        game.outcome().map(|outcome| outcome.score())
    }

    #[test]
    fn adjudication_needs_both_sides_to_agree_for_long_enough() {
        assert_eq!(adjudicated(&[Some(800); 8]), Some("1-0"));
        assert_eq!(adjudicated(&[Some(-800); 8]), Some("0-1"));
        assert_eq!(adjudicated(&[Some(0); 80]), Some("1/2-1/2"));
        assert_eq!(adjudicated(&[Some(800); 7]), None);
        assert_eq!(adjudicated(&[Some(0); 79]), None);
        for other in [None, Some(799), Some(-900)] {
            assert_eq!(adjudicated(&[Some(900), other].repeat(50)), None);
        }
    }
}
