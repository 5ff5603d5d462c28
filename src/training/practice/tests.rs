use arbiter::notation::puzzle::Puzzle;
use fastrand::Rng;
use jiff::{
    ToSpan,
    civil::{Date, date},
};

use super::{
    choice::{Difficulty, choose},
    elo::expected,
    *,
};
use crate::training::{
    experience::Experience,
    puzzle::{Answer, key, tests::built_in},
};

pub fn day(number: i64) -> Date {
    date(2027, 1, 1) + number.days()
}

pub fn attempt(exercise: Exercise, is_right: bool, hints: u8, date: Date) -> Entry {
    Entry {
        date,
        seconds: 40,
        work: Work::Attempt { exercise, answer: Answer::new(is_right, None, hints) },
    }
}

fn tried(puzzle: &Puzzle, is_right: bool, number: i64) -> Entry {
    attempt(Exercise::puzzle(puzzle, PuzzleSource::BuiltIn), is_right, 0, day(number))
}

fn record(experience: Experience) -> Record {
    Record::new(experience, Undated::default())
}

fn pool() -> Vec<(u32, Puzzle)> {
    built_in().into_iter().step_by(3).map(|it| (key(&it), it)).collect()
}

/// Solves so many by Elo's odds, and gives how many were right.
fn solve(
    record: &mut Record,
    strength: f64,
    count: usize,
    pool: &[(u32, Puzzle)],
    rng: &mut Rng,
) -> usize {
    let one = |_: &usize| {
        let puzzle = choose(pool.iter(), Difficulty::ThreeInFour, record, rng).unwrap();
        assert!(!record.has_met_puzzle(key(puzzle)));
        let is_right = rng.f64() < expected(strength, puzzle.rating.unwrap().into());
        record.add(&tried(puzzle, is_right, 0));
        is_right
    };
    (0..count).filter(one).count()
}

#[test]
fn a_rating_settles_within_ten_puzzles_even_if_nothing_is_known() {
    let (pool, mut rng) = (pool(), Rng::with_seed(1));
    for (strength, is_told) in
        [(700, false), (1200, false), (1600, false), (1600, true), (1900, false)]
    {
        let error = |_| {
            let mut record =
                record(if is_told { Experience::Rated(strength) } else { Experience::Unknown });
            solve(&mut record, strength.into(), 10, &pool, &mut rng);
            record.puzzle_rating.number.abs_diff(strength)
        };
        let mut errors = Vec::from_iter((0..61).map(error));
        errors.sort_unstable();
        println!("{strength}, told: {is_told}: the median error is {}", errors[30]);
        assert!(errors[30] < 150, "{strength}: {errors:?}");
    }
}

#[test]
fn a_workouts_puzzles_are_solved_about_three_times_in_four() {
    let (pool, mut rng) = (pool(), Rng::with_seed(2));
    for strength in [1000.0, 1400.0, 1800.0] {
        let mut record = record(Experience::Unknown);
        solve(&mut record, strength, 10, &pool, &mut rng);
        let right = solve(&mut record, strength, 200, &pool, &mut rng);
        assert!((136..=166).contains(&right), "{right} of 200 at {strength}");
    }
}

#[test]
fn a_beginners_first_puzzles_are_easy_and_for_white() {
    let (pool, record) = (pool(), record(Experience::New));
    for seed in 0..20 {
        let first =
            choose(pool.iter(), Difficulty::Even, &record, &mut Rng::with_seed(seed)).unwrap();
        assert!(
            first.rating < Some(700) && first.position().turn() == arbiter::engine::Color::White
        );
    }
}

#[test]
fn a_missed_puzzle_comes_back_until_it_is_solved_on_a_later_day_and_is_never_a_first_try() {
    let (puzzle, mut record) = (&built_in()[0], record(Experience::Unknown));
    record.add(&tried(puzzle, false, 0));
    let rating = record.puzzle_rating.number;
    assert!(rating < 900);
    record.add(&tried(puzzle, true, 0));
    let mut asked = Vec::new();
    for number in 0..60 {
        if !record.due(day(number)).is_empty() {
            asked.push(number);
            record.add(&tried(puzzle, number > 1, number));
        }
    }
    assert_eq!(asked, [1, 2]);
    assert_eq!((record.solved, record.puzzle_rating.number), (0, rating));
    assert_eq!(record.days[&day(0)].total(), Tally { tried: 2, right: 1, first_try: 0 });
    assert_eq!(record.days[&day(2)].total(), Tally { tried: 1, right: 1, first_try: 0 });
}

#[test]
fn a_hint_keeps_the_rating_and_brings_the_puzzle_back() {
    let (puzzles, mut record) = (built_in(), record(Experience::Rated(1500)));
    record.add(&attempt(Exercise::puzzle(&puzzles[0], PuzzleSource::BuiltIn), true, 1, day(0)));
    assert_eq!((record.earned_puzzle_rating(), record.due(day(1)).len()), (None, 1));
    record.add(&tried(&puzzles[1], true, 0));
    assert!(record.puzzle_rating.number > 1500);
    assert_eq!((record.due(day(400)).len(), record.days[&day(0)].total().first_try), (1, 1));
}

#[test]
fn days_running_end_at_a_gap_and_last_through_today() {
    let mut record = record(Experience::Unknown);
    for number in [0, 2, 3, 4] {
        record.add(&attempt(Exercise::Drill("reach".into()), true, 0, day(number)));
    }
    assert_eq!([0, 3, 4, 5, 6].map(|it| record.days_running(day(it))), [1, 2, 3, 3, 0]);
}

#[test]
fn an_answer_moves_an_old_rating_that_has_not_settled() {
    let number = |counted, experience| {
        Record::new(
            experience,
            Undated { puzzle_rating: Some((736, counted)), ..Undated::default() },
        )
        .puzzle_rating
        .number
    };
    assert_eq!([3, 20].map(|it| number(it, Experience::Rated(1600))), [1173, 736]);
    assert_eq!(number(3, Experience::Unknown), 736);
}
