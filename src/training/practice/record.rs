//! What the entries add up to: ratings, what is due, and the results by day and by theme.

use std::collections::{BTreeMap, BTreeSet};

use arbiter::{bot::Rating, notation::puzzle::Puzzle};
use jiff::civil::Date;

use super::{Entry, Exercise, Kind, LessonStep, OwnRating, PuzzleRating, PuzzleSource, Work};
use crate::{
    coach::habit::Habit,
    training::{
        experience::Experience,
        puzzle::{FirstTry, is_telling},
        repertoire::{Cards, MoveName},
        schedule::{Card, Day, day_of},
    },
};

/// A mistake or an endgame stops coming back once it is right on so many occasions running.
const RIGHTS_TO_LEARN: u8 = 2;
const MISSES_FOR_A_LESSON: usize = 3;

/// What a person had achieved before attempts were dated.
#[derive(Default)]
pub struct Undated {
    /// With how many puzzles counted towards it.
    pub puzzle_rating: Option<(u16, u32)>,
    pub solved: u32,
    /// The keys of the puzzles tried.
    pub seen: Vec<u32>,
    pub missed: Vec<Puzzle>,
    pub rating: Option<OwnRating>,
    pub moves: Cards,
}

#[derive(Debug, Clone)]
pub struct Record {
    pub experience: Experience,
    pub puzzle_rating: PuzzleRating,
    /// From games against the rated opponent.
    pub rating: Option<OwnRating>,
    /// The puzzles that were solved when first met.
    pub solved: u32,
    /// Those of every repertoire.
    pub moves: Cards,
    pub days: BTreeMap<Date, DayRow>,
    /// Of puzzles, when first met.
    pub themes: BTreeMap<String, Tally>,
    pub trained_since: BTreeMap<Habit, Date>,
    /// The keys of the games that were gone through.
    pub reviewed: BTreeSet<String>,
    /// The keys of the games whose forgotten move has been made due.
    pub forgot_in: BTreeSet<String>,
    /// The new replies that have been offered.
    pub replies: BTreeSet<MoveName>,
    met: BTreeMap<Key, Met>,
}

#[derive(Debug, Clone, Default)]
pub struct DayRow {
    pub seconds: u64,
    pub kinds: BTreeMap<Kind, Tally>,
    pub games: usize,
    pub reviews: usize,
    /// At the end of the day.
    pub puzzle_rating: Option<u16>,
    pub rating: Option<u16>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub tried: usize,
    /// Without help.
    pub right: usize,
    /// Of those, the ones whose solution had not been seen before.
    pub first_try: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Puzzle(u32),
    Mistake(u32),
    Lesson(LessonStep),
    Endgame(LessonStep),
}

#[derive(Debug, Clone, Default)]
struct Met {
    was_missed: bool,
    /// Since the last miss.
    rights: u8,
    /// Until it is learnt.
    waiting: Option<Box<(Exercise, Card)>>,
}

impl Key {
    fn of(exercise: &Exercise) -> Option<Key> {
        match exercise {
            Exercise::Puzzle { key, .. } => Some(Key::Puzzle(*key)),
            Exercise::Mistake(mistake) => Some(Key::Mistake(mistake.key)),
            Exercise::Lesson(step) => Some(Key::Lesson(step.clone())),
            Exercise::Endgame(step) => Some(Key::Endgame(step.clone())),
            Exercise::Repertoire { .. } | Exercise::Drill(_) => None,
        }
    }
}

impl Tally {
    fn count(&mut self, is_right: bool, is_fresh: bool) {
        self.tried += 1;
        self.right += usize::from(is_right);
        self.first_try += usize::from(is_right && is_fresh);
    }
}

impl DayRow {
    pub fn total(&self) -> Tally {
        self.kinds.values().fold(Tally::default(), |sum, it| Tally {
            tried: sum.tried + it.tried,
            right: sum.right + it.right,
            first_try: sum.first_try + it.first_try,
        })
    }

    /// A day on which anything was done has at least one.
    pub fn minutes(&self) -> u64 {
        ((self.seconds + 30) / 60).max(1)
    }
}

impl Record {
    pub fn new(experience: Experience, undated: Undated) -> Record {
        let Undated { puzzle_rating, solved, seen, missed, rating, moves } = undated;
        let mut met =
            BTreeMap::from_iter(seen.into_iter().map(|it| (Key::Puzzle(it), Met::default())));
        for puzzle in missed {
            let exercise = Exercise::puzzle(&puzzle, PuzzleSource::Missed);
            let key = Key::of(&exercise);
            let waiting = Some(Box::new((exercise, Card::after(None, 0, false))));
            met.extend(key.map(|key| (key, Met { was_missed: true, rights: 0, waiting })));
        }
        let puzzle_rating = match puzzle_rating {
            Some((number, counted)) => PuzzleRating::resumed(number, counted, experience.rating()),
            None => PuzzleRating::first(experience.rating()),
        };
        let (days, themes, trained_since, reviewed, forgot_in, replies) = Default::default();
        Record {
            experience,
            puzzle_rating,
            rating,
            solved,
            moves,
            days,
            themes,
            trained_since,
            reviewed,
            forgot_in,
            replies,
            met,
        }
    }

    pub fn add(&mut self, Entry { date, seconds, work }: &Entry) {
        match work {
            Work::Attempt { exercise, answer } => {
                self.add_attempt(exercise, answer.first_try, *date)
            }
            Work::Game { opponent, score } => {
                if let Some(opponent) = opponent.and_then(Rating::new) {
                    self.rating = Some(OwnRating::after(self.rating, opponent, *score));
                }
                self.days.entry(*date).or_default().games += 1;
            }
            Work::Review { game } => {
                self.reviewed.insert(game.clone());
                self.days.entry(*date).or_default().reviews += 1;
            }
            Work::FalseAlarm { key } => {
                self.met.insert(Key::Mistake(*key), Met::default());
                return;
            }
            Work::Forgot { game, name } => {
                if self.forgot_in.insert(game.clone()) {
                    self.moves.forget(name, day_of(*date));
                }
                return;
            }
            Work::Reply { name } => _ = self.replies.insert(name.clone()),
        }
        let (puzzle_rating, rating) =
            (self.earned_puzzle_rating(), self.rating.map(|it| it.number));
        let row = self.days.entry(*date).or_default();
        row.seconds += u64::from(*seconds);
        (row.puzzle_rating, row.rating) = (puzzle_rating, rating);
    }

    fn add_attempt(&mut self, exercise: &Exercise, first_try: FirstTry, date: Date) {
        let (day, is_right) = (day_of(date), first_try == FirstTry::Solved);
        let mut is_fresh = !self.has_met(exercise);
        match exercise {
            Exercise::Puzzle { text, source, .. } if is_fresh => {
                let is_decided = is_right || first_try == FirstTry::Failed;
                if let Some(rating) =
                    text.rating.filter(|_| is_decided && *source != PuzzleSource::Run)
                {
                    self.puzzle_rating.count(rating, is_right);
                }
                self.solved = self.solved.saturating_add(first_try.is_solved().into());
                for theme in text.themes.iter().filter(|it| is_telling(it)) {
                    self.themes.entry(theme.clone()).or_default().count(is_right, true);
                }
            }
            // A move is there to be remembered, so each day that it is asked has a first try.
            Exercise::Repertoire { name, .. } => {
                is_fresh = self.moves.get(name, day).is_none_or(|it| it.asked != day);
                self.moves.record(name, day, is_right);
            }
            _ => {}
        }
        if let Some(habit) = exercise.habit() {
            self.trained_since.entry(habit).or_insert(date);
        }
        let row = self.days.entry(date).or_default();
        row.kinds.entry(exercise.kind()).or_default().count(is_right, is_fresh);
        self.schedule(exercise, day, is_right);
    }

    fn schedule(&mut self, exercise: &Exercise, day: Day, is_right: bool) {
        let Some(key) = Key::of(exercise) else { return };
        let met = self.met.entry(key).or_default();
        let card = met.waiting.as_ref().map(|it| it.1);
        // An answer that comes before its day shows little.
        if is_right && card.is_some_and(|it| it.as_of(day).due > day) {
            return;
        }
        met.was_missed |= !is_right;
        met.rights = if is_right { met.rights.saturating_add(1) } else { 0 };
        let comes_back = match exercise.kind() {
            // There are always more, and each return takes the place of a new one.
            Kind::Puzzle => !is_right,
            Kind::Mistake | Kind::Endgame => met.rights < RIGHTS_TO_LEARN,
            _ => false,
        };
        met.waiting =
            comes_back.then(|| Box::new((exercise.clone(), Card::after(card, day, is_right))));
    }

    /// None until a puzzle has counted.
    pub fn earned_puzzle_rating(&self) -> Option<u16> {
        (self.puzzle_rating.counted > 0).then_some(self.puzzle_rating.number)
    }

    /// How many puzzles of a theme were missed, if that is enough to call for its lesson.
    pub fn often_missed(&self, theme: &str) -> Option<usize> {
        self.themes.get(theme).map(|it| it.tried - it.right).filter(|&it| it >= MISSES_FOR_A_LESSON)
    }

    pub fn has_met(&self, exercise: &Exercise) -> bool {
        Key::of(exercise).is_some_and(|key| self.met.contains_key(&key))
    }

    pub fn has_met_puzzle(&self, key: u32) -> bool {
        self.met.contains_key(&Key::Puzzle(key))
    }

    pub fn has_missed_puzzle(&self, key: u32) -> bool {
        self.met.get(&Key::Puzzle(key)).is_some_and(|it| it.was_missed)
    }

    /// Whether the last try at an endgame was right.
    pub fn has_solved_endgame(&self, step: LessonStep) -> bool {
        self.met.get(&Key::Endgame(step)).is_some_and(|it| it.rights > 0)
    }

    /// The puzzles, mistakes and endgames whose day has come, the longest waiting first.
    pub fn due(&self, today: Date) -> Vec<&Exercise> {
        let today = day_of(today);
        let waiting = self.met.values().filter_map(|it| it.waiting.as_deref());
        let mut due =
            Vec::from_iter(waiting.map(|(exercise, card)| (card.as_of(today).due, exercise)));
        due.retain(|it| it.0 <= today);
        due.sort_by_key(|it| it.0);
        due.into_iter().map(|it| it.1).collect()
    }

    /// How many days running there has been practice, up to today or yesterday.
    pub fn days_running(&self, today: Date) -> usize {
        let days = Vec::from_iter(self.days.range(..=today).rev().map(|it| day_of(*it.0)));
        let last = days.first().copied().filter(|it| day_of(today) - it <= 1);
        (0..).zip(days).take_while(|(back, day)| Some(day + back) == last).count()
    }
}
