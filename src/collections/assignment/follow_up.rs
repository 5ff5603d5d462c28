//! The next assignment, from what went wrong in the last.

use fastrand::Rng;

use super::{
    gathering::{Gathering, GatheringError, Puzzles},
    writing::{LEGAL, REACH, shortened},
};
use crate::{
    collections::courses::Course,
    training::{
        homework::{Assignment, Class, Pupil, Question},
        puzzle::{Ratings, key},
    },
};

/// So many of the missed exercises come again, and each brings a new one of its kind.
const MOST_AGAIN: usize = 6;
/// For a class, an exercise counts if this share missed it, or else if it is among the few hardest.
const OFTEN_MISSED: f32 = 0.25;
const FEWEST_AGAIN: usize = 3;

#[derive(Debug, thiserror::Error)]
pub enum FollowUpError {
    #[error("Nothing went wrong, so there is nothing to follow up.")]
    NothingWrong,
    #[error(transparent)]
    Gathering(#[from] GatheringError),
}

/// For some pupils of the class. `name` says in the title whom it is for.
pub fn follow_up(
    class: &Class,
    pupils: &[Pupil],
    name: Option<&str>,
    rng: Rng,
) -> Result<Assignment, FollowUpError> {
    let (assignment, mut troubles, mut gathering) =
        (&class.assignment, class.troubles(pupils), Gathering::new(rng));
    let often = troubles.iter().filter(|it| it.tally.missed() >= OFTEN_MISSED).count();
    troubles.truncate(often.clamp(FEWEST_AGAIN, MOST_AGAIN));
    if troubles.is_empty() {
        return Err(FollowUpError::NothingWrong);
    }
    troubles.sort_by_key(|it| it.index);
    let old = assignment.exercises.iter().filter_map(|it| {
        if let Question::Puzzle(puzzle) = &it.question { Some(key(puzzle)) } else { None }
    });
    gathering.taken.extend(old);
    for exercise in troubles.iter().map(|it| &assignment.exercises[it.index]) {
        gathering.add(exercise.source.clone());
        let lesson = Course::Lessons.lessons().iter().find(|it| it.title() == exercise.theme);
        let (theme, rating) = match &exercise.question {
            Question::Puzzle(puzzle) => (Some(&*exercise.theme), puzzle.rating),
            _ => (lesson.and_then(|it| it.puzzle_theme()), None),
        };
        let ratings = rating.map(Ratings::near);
        // A teacher's own theme has no puzzles.
        theme.map(|it| {
            gathering.add_puzzles(&Puzzles { themes: vec![it.to_owned()], ratings, count: 1 })
        });
        gathering
            .add_drills(usize::from(exercise.theme == REACH), usize::from(exercise.theme == LEGAL));
    }
    let whom = name.map(|it| format!(" for {it}")).unwrap_or_default();
    Ok(gathering.finish(&shortened(&format!("{}: follow-up{whom}", assignment.title)), false)?)
}
