//! Sharing a day's minutes between what is due and what is new.
//!
//! Each kind of due work has a share of the day and no more, so a backlog is spread over many days.

use std::{collections::HashSet, path::PathBuf};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{NewReply, Part, Task, Workout, wording};
use crate::{
    coach::habit::Habit,
    training::{
        homework::Listed,
        mistake::Mistake,
        practice::{Exercise, LessonStep, Record},
        repertoire::Sides,
    },
};

/// In minutes. A puzzle or a mistake takes one.
const LESSON: usize = 3;
const ENDGAME: usize = 3;
const REVIEW: usize = 3;
const GAME: usize = 10;
const MOVES_A_MINUTE: usize = 4;
const MOST_NEW_MOVES: usize = 5;
const MOST_REPLIES: usize = 2;
/// The puzzles that follow a lesson.
const PRACTICE: usize = 3;
/// Days of practice between games, and between new endgames.
const ROUND: usize = 3;

/// All that a plan is made from.
pub struct Facts {
    pub record: Record,
    /// Those still to do, in order.
    pub lessons: Vec<NextLesson>,
    /// How many of them come before a puzzle makes sense.
    pub rules_left: usize,
    /// Whether any of them teaches a rule that a whole game needs.
    pub lacks_rules: bool,
    /// The positions that are not done, in order.
    pub endgames: Vec<(LessonName, usize)>,
    pub repertoires: Vec<RepertoireDue>,
    pub games: Games,
    /// What is due, the oldest first.
    pub homework: Vec<Listed>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LessonName {
    pub name: String,
    pub title: String,
}

#[derive(Debug, Clone)]
pub struct NextLesson {
    pub lesson: LessonName,
    pub has_puzzles: bool,
    /// How many puzzles of its theme were missed, if that is why it comes now.
    pub misses: Option<usize>,
}

pub struct RepertoireDue {
    pub path: PathBuf,
    pub sides: Sides,
    pub due: usize,
    pub new: usize,
    /// A move that is due because it was not played in a game, like `3. Bb5`.
    pub forgotten: Option<String>,
}

/// What the person's latest games show.
#[derive(Default)]
pub struct Games {
    pub last_played: Option<Date>,
    /// The person's in the latest, if it says.
    pub rating: Option<u16>,
    /// The costliest habit.
    pub focus: Option<Focus>,
    /// The most worth learning first.
    pub mistakes: Vec<Mistake>,
    pub to_review: Option<GameToReview>,
    /// The latest first.
    pub replies: Vec<NewReply>,
}

#[derive(Debug, Clone, Copy)]
pub struct Focus {
    pub habit: Habit,
    /// In how many of how many recent games it shows.
    pub games: (usize, usize),
}

/// A recent loss.
pub struct GameToReview {
    pub key: String,
    pub opponent: Option<String>,
}

struct Planner<'a> {
    facts: &'a Facts,
    today: Date,
    due: Vec<&'a Exercise>,
    /// The minutes that no part has yet.
    left: usize,
    parts: Vec<Part>,
}

pub fn plan(facts: &Facts, today: Date, minutes: u16) -> Workout {
    let (due, left) = (facts.record.due(today), minutes.into());
    let mut planner = Planner { facts, today, due, left, parts: Vec::new() };
    planner.add_homework();
    let left = planner.left;
    if facts.rules_left > 0 {
        planner.add_lessons(facts.rules_left.min((left / LESSON).max(1)));
    }
    if facts.rules_left * LESSON < left {
        planner.add_practice();
    } else if let Some(last) = planner.parts.last_mut() {
        last.minutes += planner.left as u16;
    }
    planner.parts.sort_by_key(|it| it.task.kind());
    Workout { date: today, minutes, parts: planner.parts }
}

/// A short workout on one habit alone.
pub fn for_habit(habit: Habit, mistakes: Vec<Mistake>, record: &Record, today: Date) -> Workout {
    const EACH: usize = 5;
    let mut mistakes = distinct(mistakes.iter());
    mistakes.sort_by_key(|it| record.has_met(&Exercise::Mistake(it.clone())));
    mistakes.truncate(EACH);
    let part = |task: Task, why: String| Part {
        minutes: task.count() as u16,
        task,
        done: 0,
        habit: Some(habit),
        why,
    };
    let parts = vec![
        part(Task::Mistakes(mistakes), wording::OWN_POSITIONS.to_owned()),
        part(Task::NewPuzzles(EACH), wording::puzzles_for(habit).to_owned()),
    ];
    Workout { date: today, minutes: parts.iter().map(|it| it.minutes).sum(), parts }
}

/// The puzzles that follow a lesson, by themselves.
pub fn for_lesson(lesson: LessonName, today: Date) -> Workout {
    let (why, minutes) = (wording::lesson_puzzles(&lesson), PRACTICE as u16);
    let task = Task::LessonPuzzles { lesson, count: PRACTICE };
    Workout { date: today, minutes, parts: vec![Part { task, done: 0, minutes, habit: None, why }] }
}

/// The same position may have come up in several games.
fn distinct<'a>(mistakes: impl Iterator<Item = &'a Mistake>) -> Vec<Mistake> {
    let mut keys = HashSet::new();
    mistakes.filter(|it| keys.insert(it.key)).cloned().collect()
}

impl Planner<'_> {
    fn add(&mut self, task: Task, minutes: usize, habit: Option<Habit>, why: String) {
        let minutes = minutes.min(self.left);
        if task.count() > 0 && minutes > 0 {
            self.left -= minutes;
            self.parts.push(Part { task, done: 0, minutes: minutes as u16, habit, why });
        }
    }

    /// A question takes a minute. A third of the time stays for the person's own practice.
    fn add_homework(&mut self) {
        let mut minutes = (2 * self.left).div_ceil(3);
        for it in &self.facts.homework {
            let count = it.left.min(minutes);
            minutes -= count;
            self.add(
                Task::Homework { id: it.id.clone(), count },
                count,
                None,
                wording::homework(it),
            );
        }
    }

    fn add_practice(&mut self) {
        let has_game = self.add_game();
        // Past the rules, a day with a game or an endgame has no lesson unless there is time for both.
        let is_beginner = self.facts.record.experience.is_beginner() || self.facts.lacks_rules;
        let is_full =
            !is_beginner && (has_game || self.is_endgame_day()) && self.left <= 5 * LESSON;
        if self.facts.rules_left == 0 && self.left >= 2 * LESSON && !is_full {
            self.add_lessons(if is_beginner && self.left >= 5 * LESSON { 2 } else { 1 });
        }
        // A day has one long part. Someone who loses a game every day still gets to endgames.
        let has_endgame = !has_game && self.is_endgame_day() && self.add_endgame();
        if !has_game && !has_endgame && !self.add_review() {
            self.add_endgame();
        }
        let share = self.left.div_ceil(3);
        self.add_repertoires(share.min(self.left.div_ceil(4)));
        self.add_replies(MOST_REPLIES.min(self.left / 5));
        self.add_mistakes(share);
        self.add_missed_puzzles(self.left.div_ceil(2).min(share));
        self.add_new_puzzles();
    }

    fn add_lessons(&mut self, count: usize) {
        let next = &self.facts.lessons[..count.min(self.facts.lessons.len())];
        let lessons = Vec::from_iter(next.iter().map(|it| it.lesson.clone()));
        let why = wording::lessons(next, self.facts.rules_left > 0);
        self.add(Task::Lessons(lessons), next.len() * LESSON, None, why);
        if let Some(NextLesson { lesson, .. }) = next.iter().rfind(|it| it.has_puzzles) {
            let (count, why) = (PRACTICE.min(self.left / 3), wording::lesson_puzzles(lesson));
            self.add(Task::LessonPuzzles { lesson: lesson.clone(), count }, count, None, why);
        }
    }

    /// The days of practice after a date and before today.
    fn days_practised_since(&self, date: Option<Date>) -> usize {
        self.facts.record.days.range(..self.today).filter(|it| Some(*it.0) > date).count()
    }

    /// One that is passed over is not owed again until the next round.
    fn add_game(&mut self) -> bool {
        let last = self.facts.games.last_played;
        let is_owed =
            !self.facts.lacks_rules && self.days_practised_since(last) % ROUND == ROUND - 1;
        let fits = self.left >= GAME + GAME / 2;
        if is_owed && fits {
            self.add(Task::Game, GAME, None, wording::game(last, self.today));
        }
        is_owed && fits
    }

    fn add_review(&mut self) -> bool {
        let game = self.facts.games.to_review.as_ref();
        let game = game
            .filter(|it| self.left >= 3 * REVIEW && !self.facts.record.reviewed.contains(&it.key));
        if let Some(GameToReview { key, opponent }) = game {
            self.add(
                Task::Review { game: key.clone() },
                REVIEW,
                None,
                wording::review(opponent.as_deref()),
            );
        }
        game.is_some()
    }

    fn is_endgame_day(&self) -> bool {
        self.days_practised_since(None) % ROUND == 1
    }

    fn add_endgame(&mut self) -> bool {
        let Facts { endgames, lessons, record, games, .. } = self.facts;
        let is_too_early =
            !lessons.is_empty() && (record.experience.is_beginner() || self.facts.lacks_rules);
        if self.left < 3 * ENDGAME || is_too_early {
            return false;
        }
        let step_of = |(lesson, step): &(LessonName, usize)| {
            Exercise::Endgame(LessonStep { name: lesson.name.clone(), step: *step })
        };
        let focus = games.focus.filter(|it| it.habit == Habit::Endgame);
        let wants_new = focus.is_some() || self.is_endgame_day();
        let due = endgames.iter().find(|it| self.due.contains(&&step_of(it)));
        let new = endgames.iter().find(|it| wants_new && !record.has_met(&step_of(it)));
        if let Some((lesson, step)) = due.or(new).cloned() {
            let why = wording::endgame(&lesson, due.is_some(), focus);
            self.add(Task::Endgame { lesson, step }, ENDGAME, focus.map(|it| it.habit), why);
        }
        due.or(new).is_some()
    }

    /// The file with the most due comes first. New moves wait until none is left due.
    fn add_repertoires(&mut self, mut minutes: usize) {
        let mut files = Vec::from_iter(&self.facts.repertoires);
        files.sort_by_key(|it| usize::MAX - it.due);
        let is_behind = files.iter().map(|it| it.due).sum::<usize>() >= minutes * MOVES_A_MINUTE;
        let mut most_new = if is_behind { 0 } else { MOST_NEW_MOVES };
        for file in files {
            let due = file.due.min(minutes * MOVES_A_MINUTE);
            let new = file.new.min(most_new).min(minutes * MOVES_A_MINUTE - due);
            let (path, sides, taken) =
                (file.path.clone(), file.sides, (due + new).div_ceil(MOVES_A_MINUTE));
            self.add(
                Task::Repertoire { path, sides, due, new },
                taken,
                None,
                wording::repertoire(file, due, new),
            );
            (minutes, most_new) = (minutes - taken, most_new - new);
        }
    }

    fn add_replies(&mut self, most: usize) {
        let replies = Vec::from_iter(self.facts.games.replies.iter().take(most).cloned());
        let (count, why) = (replies.len(), wording::replies(&replies));
        self.add(Task::Replies(replies), count, None, why);
    }

    /// Those that are due leave room for a new one, so that the latest games are always worked on.
    fn add_mistakes(&mut self, most: usize) {
        let Facts { record, games, .. } = self.facts;
        let focus = games.focus.map(|it| it.habit);
        // What a quiet move gave up is no lesson for a beginner yet.
        let is_apt = |it: &&Mistake| {
            !record.experience.is_beginner()
                || !matches!(it.habit, Habit::Opening | Habit::Planning)
        };
        let is_new = |it: &&Mistake| !record.has_met(&Exercise::Mistake((*it).clone()));
        let mut new = distinct(games.mistakes.iter().filter(is_apt).filter(is_new));
        new.sort_by_key(|it| Some(it.habit) != focus);
        let due = Vec::from_iter(self.due.iter().filter_map(|it| match it {
            Exercise::Mistake(mistake) => Some(mistake),
            _ => None,
        }));
        let again = due.len().min(most - usize::from(most > 1 && !new.is_empty()));
        let mistakes = Vec::from_iter(due[..again].iter().copied().chain(&new).take(most).cloned());
        let habit = mistakes.first().map(|it| it.habit);
        let habit = habit.filter(|&habit| mistakes.iter().all(|it| it.habit == habit));
        let (count, why) = (mistakes.len(), wording::mistakes(mistakes.len(), again, due.len()));
        self.add(Task::Mistakes(mistakes), count, habit, why);
    }

    fn add_missed_puzzles(&mut self, most: usize) {
        let mut puzzles = Vec::from_iter(self.due.iter().filter_map(|it| match it {
            Exercise::Puzzle { text, .. } => Some(&**text),
            _ => None,
        }));
        let due = puzzles.len();
        puzzles.truncate(most);
        let (count, why) = (puzzles.len(), wording::missed_puzzles(puzzles.len(), due));
        self.add(Task::MissedPuzzles(puzzles.into_iter().cloned().collect()), count, None, why);
    }

    /// In a game nobody names the theme, so a long run of puzzles ends with mixed ones.
    fn add_new_puzzles(&mut self) {
        let focus = self.facts.games.focus;
        if let Some(focus) = focus {
            let count = if self.left >= 6 { self.left - self.left / 3 } else { self.left };
            self.add(Task::NewPuzzles(count), count, Some(focus.habit), wording::focus(focus));
        }
        let why = wording::mixed_puzzles(&self.facts.record, focus.is_some());
        self.add(Task::NewPuzzles(self.left), self.left, None, why.to_owned());
    }
}
