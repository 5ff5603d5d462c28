//! Every built-in step, held against Stockfish.

use std::{path::Path, sync::atomic::AtomicBool};

use arbiter::{
    bot::{
        Limits, Line, Score, Situation,
        uci::{Engine, Program},
    },
    engine::Move,
    game::Game,
    notation::san,
};

use super::*;
use crate::training::{
    endgame::{Aim, Judge},
    lesson::{Goal, Ply, Stage, Step, Trial, TryResult, check},
};

/// In points of winning chances: an inaccuracy, a mistake, and what makes no difference.
const INACCURATE: f32 = 5.0;
const MISTAKEN: f32 = 10.0;
const AS_GOOD: i32 = 25;

struct Prover(Engine);

/// On Lichess's curve.
fn chances(score: Score) -> f32 {
    100.0 / (1.0 + (-0.003_682 * score.value().clamp(-3000, 3000) as f32).exp())
}

impl Prover {
    fn lines(&mut self, game: &Game, limits: Limits) -> Vec<Line> {
        let situation = Situation::of(game, game.current());
        let stop = AtomicBool::new(false);
        self.0.think(&situation, &limits, false, &stop, &mut |_| {}).unwrap().lines
    }

    fn best(&mut self, game: &Game, lines: usize, only: Vec<Move>) -> Vec<Line> {
        self.lines(game, Limits { depth: Some(12), lines, only, ..Limits::default() })
    }

    /// What is wrong with a step that is played in a game.
    fn fault(&mut self, step: &Step, game: &Game) -> Option<String> {
        self.0.new_game();
        let name = |mv| san::write(game.position(), mv);
        if let Goal::Ending(aim) = step.goal {
            let value = self.lines(game, Limits::nodes(400_000))[0].score.value();
            let holds = if aim == Aim::Win { value >= 200 } else { value.abs() <= 100 };
            return (!holds).then(|| format!("the score is {value}"));
        }
        let Some(&Ply::Game(first)) = step.solution.first() else { return None };
        let top = self.best(game, 4, Vec::new());
        let mut lost = |mv| chances(top[0].score) - chances(self.best(game, 1, vec![mv])[0].score);
        match &step.goal {
            Goal::Play(moves) | Goal::Best(moves) => {
                let most = |mv| if mv == first { INACCURATE } else { MISTAKEN };
                if let Some(&mv) = moves.iter().find(|&&mv| lost(mv) >= most(mv)) {
                    return Some(format!("{} is not good", name(mv)));
                }
            }
            Goal::Win(_) if lost(first) >= INACCURATE => {
                return Some("the solution is poor".into());
            }
            Goal::Win(_) => {}
            // A mate is proved by trying every defence, and the other goals by the rules.
            _ => return None,
        }
        let is_as_good = |it: &&Line| top[0].score.value() - it.score.value() <= AS_GOOD;
        let is_refused = |mv: &Move| {
            let result = Trial::new(step).play(step, Ply::Game(*mv), &Judge::default());
            matches!(result, TryResult::Missed(_))
        };
        let refused = top.iter().filter(is_as_good).map(|it| it.moves[0]).find(is_refused);
        refused.map(|mv| format!("{} is as good, and is refused", name(mv)))
    }
}

fn steps() -> impl Iterator<Item = (String, Step)> {
    let all =
        [Course::Lessons, Course::Tests, Course::Endgames].into_iter().flat_map(Course::lessons);
    all.flat_map(|it| {
        (1..).zip(it.lesson().steps).map(|(at, step)| (format!("{} {at}", it.name), step))
    })
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_proves_every_step_and_finds_no_good_answer_refused() {
    let mut prover =
        Prover(Engine::start(&Program::new(Path::new("stockfish"), Vec::new())).unwrap());
    // The steps that teach the rules ask for a kind of move, whatever it is worth.
    let is_rule =
        |name: &str| BuiltIn::named(name.split(' ').next().unwrap()).unwrap().is_before("values");
    let faults = steps().filter(|it| !is_rule(&it.0)).filter_map(|(name, step)| {
        let Stage::Game(game) = &step.start else { return None };
        Some(format!("{name}: {}", prover.fault(&step, game)?))
    });
    assert_eq!(Vec::from_iter(faults), [""; 0]);
}

#[test]
#[ignore = "searches 300 positions, which takes a minute in a debug build"]
fn the_check_of_a_teachers_lesson_finds_no_fault_in_ours() {
    let faults =
        steps().filter_map(|(name, step)| Some(format!("{name}: {}", check::fault(&step)?)));
    assert_eq!(Vec::from_iter(faults), [""; 0]);
}
