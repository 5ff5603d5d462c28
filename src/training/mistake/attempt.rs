//! Going through one mistake: seeing what is wrong with the move, and then finding a better one.

use std::sync::atomic::AtomicBool;

use arbiter::{engine::Move, game::Game};

use super::Mistake;
use crate::{
    coach::{
        chances::Grade,
        habit::Habit,
        searcher::SearchError,
        verdict::{Verdict, judge_in},
    },
    training::puzzle::Answer,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// The move is shown, and not yet made.
    Looking,
    /// It has been made, and the other side's answer is asked for.
    Punishing,
    /// That answer is on the board.
    Punished,
    /// A better move is asked for.
    Improving,
    Over,
}

#[derive(Debug, Clone)]
pub struct MistakeAttempt {
    pub mistake: Mistake,
    pub played: Move,
    /// Of the move that was played.
    pub verdict: Verdict,
    /// What is on the board.
    pub game: Game,
    /// Up to the mistake.
    before: Game,
    stage: Stage,
    /// For the move that is asked for now, and in all.
    hints: (u8, u8),
    answer: Option<Answer>,
}

impl MistakeAttempt {
    /// Gives nothing if a deeper search than the report's finds no mistake. It searches.
    pub fn new(
        mistake: Mistake,
        rating: Option<u16>,
        stop: &AtomicBool,
    ) -> Result<Option<MistakeAttempt>, SearchError> {
        let Some((game, played)) = mistake.game() else { return Ok(None) };
        let verdict = judge_in(&game, played, rating, stop)?;
        if verdict.quality.grade() < Some(Grade::Mistake) {
            return Ok(None);
        }
        let is_oversight = matches!(mistake.habit, Habit::LoosePieces | Habit::AllowsTactics);
        let has_answer = verdict.refutation.is_some() && verdict.played.moves.len() > 1;
        let stage = if is_oversight && has_answer { Stage::Looking } else { Stage::Improving };
        let before = game.clone();
        Ok(Some(MistakeAttempt {
            mistake,
            played,
            verdict,
            game,
            before,
            stage,
            hints: (0, 0),
            answer: None,
        }))
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The game up to the mistake.
    pub fn before(&self) -> &Game {
        &self.before
    }

    /// How the first try went, once that is known.
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    /// The coach's own choice for the move that is asked for.
    pub fn solution(&self) -> Option<Move> {
        match self.stage {
            Stage::Punishing => {
                let told = self.verdict.refutation.as_ref().and_then(|it| it.line.first());
                let told = told.filter(|&&mv| self.game.position().play(mv).is_ok());
                told.or(self.verdict.played.moves.get(1)).copied()
            }
            Stage::Improving => self.verdict.best.moves.first().copied(),
            Stage::Looking | Stage::Punished | Stage::Over => None,
        }
    }

    /// Leaves a stage that asks for no move.
    pub fn go_on(&mut self) {
        match self.stage {
            Stage::Looking => self.advance(self.played, Stage::Punishing),
            Stage::Punished => (self.game, self.stage) = (self.before.clone(), Stage::Improving),
            _ => {}
        }
    }

    /// Judges a try in the position on the board. It searches, unless the mistake's own verdict covers it.
    pub fn judge(&self, mv: Move, stop: &AtomicBool) -> Result<Verdict, SearchError> {
        let is_its_answer = self.stage == Stage::Punishing && Some(mv) == self.solution();
        if is_its_answer || self.stage == Stage::Improving && mv == self.played {
            return Ok(self.verdict.clone());
        }
        judge_in(&self.game, mv, None, stop)
    }

    /// Plays a try if it is any good move, and says whether it is.
    pub fn play(&mut self, mv: Move, verdict: &Verdict) -> bool {
        let is_right = verdict.quality.grade().is_none() || Some(mv) == self.solution();
        if !is_right || self.stage == Stage::Improving {
            self.decide(is_right, Some(mv));
        }
        if is_right {
            self.accept(mv);
        }
        is_right
    }

    /// How many hints this move has had now. The second gives the move away.
    pub fn hint(&mut self) -> u8 {
        self.hints = (self.hints.0.saturating_add(1), self.hints.1.saturating_add(1));
        if self.hints.0 > 1 {
            self.decide(false, None);
        }
        self.hints.0
    }

    /// Plays the move that is asked for.
    pub fn reveal(&mut self) {
        if let Some(mv) = self.solution() {
            self.decide(false, None);
            self.accept(mv);
        }
    }

    /// After a hint, there is no first try to come.
    pub fn give_up(&mut self) {
        if self.hints.1 > 0 {
            self.answer.get_or_insert(Answer::left(self.hints.1));
        }
    }

    fn accept(&mut self, mv: Move) {
        self.advance(
            mv,
            if self.stage == Stage::Punishing { Stage::Punished } else { Stage::Over },
        );
    }

    fn advance(&mut self, mv: Move, stage: Stage) {
        self.game.play(mv).ok();
        (self.stage, self.hints.0) = (stage, 0);
    }

    fn decide(&mut self, is_right: bool, played: Option<Move>) {
        self.answer.get_or_insert_with(|| Answer::new(is_right, played, self.hints.1));
    }
}
