//! A class's work on one assignment: each pupil's marks, and what went wrong most.

use std::{
    cmp::Reverse,
    collections::HashMap,
    sync::{Arc, atomic::AtomicBool},
};

use arbiter::{
    engine::{Coords, Square},
    notation::san,
};

use super::{Assignment, Error, Question, State, Unplayable, Work};
use crate::{
    coach::{theme::Theme, verdict::judge_in},
    training::lesson::{Goal, Ply, Stage, TryResult},
};

pub struct Class {
    pub assignment: Arc<Assignment>,
    pub pupils: Vec<Pupil>,
    /// Many pupils give the same answer, which is marked once.
    marked: HashMap<(usize, String), Option<Arc<[Error]>>>,
}

#[derive(Clone)]
pub struct Pupil {
    pub name: String,
    /// For each exercise.
    marks: Vec<Mark>,
}

#[derive(Clone, Default)]
struct Mark {
    is_tried: bool,
    /// None if the first try was right, or is not over.
    errors: Option<Arc<[Error]>>,
    has_help: bool,
    seconds: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub size: usize,
    pub tried: usize,
    /// Right at the first try, with no help.
    pub first_try: usize,
    pub with_help: usize,
    pub seconds: u64,
}

/// An exercise that someone did not get at the first try.
pub struct Trouble {
    pub index: usize,
    pub tally: Tally,
    /// With how many pupils made it.
    pub commonest: Option<(Error, usize)>,
}

/// An error, ready to be shown.
pub struct Explained {
    /// Before the wrong move.
    pub stage: Stage,
    pub arrow: Option<(Square, Square)>,
    /// What the pupils did: "played Nf3".
    pub deed: String,
    pub why: String,
    /// The right move there, if it is written down.
    pub right: Option<(Square, Square)>,
    /// The coach's reason, which has a lesson.
    pub theme: Option<Theme>,
}

impl Tally {
    pub fn minutes(&self) -> u64 {
        self.seconds.div_ceil(60)
    }

    /// The share of what was tried that was not right at the first try.
    pub fn missed(&self) -> f32 {
        (self.tried - self.first_try) as f32 / self.tried.max(1) as f32
    }

    fn of<'a>(marks: impl Iterator<Item = &'a Mark>) -> Tally {
        marks.fold(Tally::default(), |sum, it| Tally {
            size: sum.size + 1,
            tried: sum.tried + usize::from(it.is_tried),
            first_try: sum.first_try
                + usize::from(it.is_tried && it.errors.is_none() && !it.has_help),
            with_help: sum.with_help + usize::from(it.has_help),
            seconds: sum.seconds + u64::from(it.seconds),
        })
    }
}

impl Class {
    pub fn new(assignment: Arc<Assignment>) -> Class {
        Class { assignment, pupils: Vec::new(), marked: HashMap::new() }
    }

    /// The error has the exercise's place in the file, from 1.
    pub fn mark(&mut self, name: String, work: &Work) -> Result<Pupil, (usize, Unplayable)> {
        let mut marks = vec![Mark::default(); self.assignment.exercises.len()];
        for (index, answer) in work.answers.iter().map(|(place, answer)| (place.0, answer)) {
            let exercise = self.assignment.exercises.get(index).ok_or((index + 1, Unplayable))?;
            let (is_tried, key) =
                (answer.state > State::Begun, (index, answer.moves.trim().to_owned()));
            let errors = match self.marked.get(&key) {
                _ if !is_tried || exercise.is_text() => None,
                Some(known) => known.clone(),
                None => {
                    let errors = exercise.question.mark(&key.1).map_err(|it| (index + 1, it))?;
                    self.marked.entry(key).or_insert(errors.map(Arc::from)).clone()
                }
            };
            marks[index] =
                Mark { is_tried, errors, has_help: answer.hints > 0, seconds: answer.seconds };
        }
        Ok(Pupil { name, marks })
    }

    /// Of some pupils, in one theme or in all.
    pub fn tally(&self, pupils: &[Pupil], theme: Option<&str>) -> Tally {
        let questions =
            self.assignment.questions().filter(|it| theme.is_none_or(|theme| it.1.theme == theme));
        Tally::of(questions.flat_map(|(index, _)| pupils.iter().map(move |it| &it.marks[index])))
    }

    /// Of some pupils, the most missed first.
    pub fn troubles(&self, pupils: &[Pupil]) -> Vec<Trouble> {
        let trouble = |index: usize| {
            let marks = || pupils.iter().map(|it| &it.marks[index]);
            let mut counts: Vec<(&Error, usize)> = Vec::new();
            for error in marks().flat_map(|it| it.errors.as_deref()).flatten() {
                match counts.iter_mut().find(|it| it.0 == error) {
                    Some(known) => known.1 += 1,
                    None => counts.push((error, 1)),
                }
            }
            let commonest =
                counts.into_iter().min_by_key(|it| Reverse(it.1)).map(|it| (it.0.clone(), it.1));
            Trouble { index, tally: Tally::of(marks()), commonest }
        };
        let mut troubles = Vec::from_iter(self.assignment.questions().map(|it| trouble(it.0)));
        troubles.retain(|it| it.tally.first_try < it.tally.tried);
        troubles.sort_by_key(|it| Reverse(it.tally.tried - it.tally.first_try));
        troubles
    }

    /// The second pupil of one name is "Ann (2)". The pupils are in the order of their names.
    pub fn labels(&self) -> Vec<String> {
        let namesakes = self.pupils.chunk_by(|one, other| one.name == other.name);
        let label = |(number, it): (usize, &Pupil)| match number {
            1 => it.name.clone(),
            _ => format!("{} ({number})", it.name),
        };
        namesakes.flat_map(|it| (1..).zip(it).map(label)).collect()
    }
}

impl Question {
    /// It searches.
    pub fn explain(&self, error: Option<&Error>, stop: &AtomicBool) -> Explained {
        let right = self.solution().first().map(|it| it.squares());
        let plain = |arrow, deed, why| Explained {
            stage: self.stage(),
            arrow,
            deed,
            why,
            right,
            theme: None,
        };
        match (error, self) {
            (Some(Error::Move(plies)), _) => self.explain_move(plies, stop),
            (Some(&Error::Square(to)), Question::Reach(stage, from)) => match stage
                .refusal(*from, to)
            {
                Some(refusal) => {
                    plain(Some((*from, to)), format!("marked {to}"), refusal.message(Coords::Names))
                }
                None => {
                    plain(Some((*from, to)), format!("missed {to}"), "It can go there.".to_owned())
                }
            },
            (Some(&Error::Choice(choice)), Question::Attempted(it)) => {
                plain(it.squares, format!("said \"{}\"", it.choices()[choice].1), self.answer())
            }
            _ => plain(None, String::new(), self.task()),
        }
    }

    /// The coach speaks where the goal is a good move. Any other goal says itself what is missing.
    fn explain_move(&self, plies: &[Ply], stop: &AtomicBool) -> Explained {
        let (mut trial, wrong) = (self.trial(), plies[plies.len() - 1]);
        plies[..plies.len() - 1].iter().for_each(|&it| _ = self.advance(&mut trial, it));
        let (stage, (from, to)) = (trial.stage.clone(), wrong.squares());
        let is_coached = match self {
            Question::Step(step) => matches!(
                step.goal,
                Goal::Play(_) | Goal::Best(_) | Goal::Win(_) | Goal::Mate | Goal::Ending(_)
            ),
            _ => true,
        };
        let (name, verdict) = match (&stage, wrong) {
            (Stage::Game(game), Ply::Game(mv)) => (
                san::write(game.position(), mv),
                is_coached.then(|| judge_in(game, mv, None, stop).ok()).flatten(),
            ),
            _ => (format!("{from} to {to}"), None),
        };
        let reason = verdict.filter(|it| it.quality.grade().is_some()).map(|it| it.whole());
        let why = match (&reason, self.advance(&mut trial, wrong)) {
            (Some(reason), _) => reason.text.to_string(),
            (None, TryResult::Missed(why)) => why,
            (None, _) => "It does not reach the goal.".to_owned(),
        };
        let right = self
            .solution()
            .strip_prefix(&plies[..plies.len() - 1])
            .and_then(|it| Some(it.first()?.squares()));
        let (deed, theme) = (format!("played {name}"), reason.and_then(|it| it.theme));
        Explained { stage, arrow: Some((from, to)), deed, why, right, theme }
    }
}
