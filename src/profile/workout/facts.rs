//! Reading all that a day's plan is made from.

use std::{collections::BTreeSet, path::Path};

use jiff::civil::Date;

use super::mistakes::{most_avoidable, worst_of_each_game};
use crate::profile::homework;
use crate::{
    coach::{
        report::{GameResult, Report},
        review::Review,
    },
    collections::{
        courses::{BuiltIn, Course, UNITS, Unit, endgames_for, still_to_do},
        repertoire::RepertoireFile,
    },
    profile::{
        folders::Folders,
        lesson_progress::LessonProgress,
        my_games::MyGames,
        practice,
        recent_games::{self, CatchUp},
        repertoire_progress::RepertoireProgress,
        repertoires::{self, Shown},
        settings::Settings,
    },
    training::{
        experience::Experience,
        lesson::Goal,
        mistake::{self, Mistake},
        practice::{LessonStep, Record},
        repertoire::Session,
        schedule::day_of,
        workout::{Facts, Focus, GameToReview, Games, LessonName, NextLesson, RepertoireDue},
    },
};

/// A reason speaks of so many games.
const GAMES_CITED: usize = 20;
/// After so many days, a loss is too far back to go through.
const DAYS_TO_REVIEW: i64 = 3;

pub struct Gathered {
    pub facts: Facts,
    /// How many of the latest games have not been analysed, and so are not in the facts.
    pub new_games: usize,
    /// What could not be read, in sentences.
    pub problems: Vec<String>,
}

/// With `catch_up`, it first analyses the latest games that need it.
pub fn gather_facts(
    folders: Option<&Folders>,
    settings: &Settings,
    today: Date,
    catch_up: Option<CatchUp>,
) -> Gathered {
    let (mut record, errors) = practice::load(folders, settings.experience);
    let mut problems = Vec::from_iter(errors.iter().map(ToString::to_string));
    let progress = folders.map(LessonProgress::load).transpose();
    let progress =
        progress.map_err(|it| problems.push(it.to_string())).ok().flatten().unwrap_or_default();
    let mine = MyGames::load(folders, &settings.name);
    problems.extend_from_slice(mine.problems());
    let rating = settings.experience.rating();
    let new_games = recent_games::catch_up(&mine, folders, catch_up);
    let report = recent_games::report(&mine, folders, rating);
    // Only when a workout is made, since home's warning could pass unseen.
    problems.extend(
        folders.filter(|_| catch_up.is_some()).map(forget_missing_files).unwrap_or_default(),
    );
    let lessons = lessons(settings.experience, &progress);
    let mut worst = worst_of_each_game(&report);
    let mut games = games(&mine, &report, today);
    // Home shows only how many there are, and must not wait for searches.
    if let Some((rating, catch_up)) = rating.or(games.rating).zip(catch_up) {
        // The plan takes the costliest habit first, so those are the ones to look at.
        worst.sort_by_key(|it| Some(it.habit) != games.focus.map(|focus| focus.habit));
        worst = most_avoidable(&worst, rating, &record, catch_up.analysis.stop);
    }
    games.mistakes = worst.into_iter().filter_map(Mistake::of).collect();
    let files = folders.map(repertoires::known).unwrap_or_default();
    let shown =
        repertoires::follow_games(folders, &Vec::from_iter(&files), &mine, &mut record, today);
    let repertoires =
        files.iter().filter_map(|it| what_is_due(it, &shown, &record, today)).collect();
    games.replies = shown.replies;
    let (mut homework, errors) = folders.map(homework::list).unwrap_or_default();
    problems.extend(errors.iter().map(ToString::to_string));
    homework.retain(|it| it.is_due());
    let facts = Facts {
        homework,
        rules_left: lessons.iter().filter(|it| it.is_first_rules()).count(),
        lacks_rules: lessons.iter().any(|it| it.is_rules()),
        lessons: with_weak_themes_first(lessons, &record, &progress),
        endgames: endgames(&record, &progress, today),
        repertoires,
        games,
        record,
    };
    Gathered { facts, new_games, problems }
}

pub fn name_of(built_in: BuiltIn) -> LessonName {
    LessonName { name: built_in.name.to_owned(), title: built_in.title().to_owned() }
}

/// Someone who has not said what they know goes on from their last lesson, if they took any.
fn lessons(experience: Experience, progress: &LessonProgress) -> Vec<BuiltIn> {
    let left = still_to_do(experience, &progress.lessons);
    if experience.rating().is_some() {
        return left;
    }
    let mut all = UNITS.into_iter().flat_map(Unit::path).collect::<Vec<_>>();
    let last = all.iter().rposition(|it| progress.lessons.contains(it.name));
    all.drain(..last.unwrap_or(all.len()));
    all.retain(|it| left.contains(it));
    all
}

/// Once the rules are known, a lesson whose puzzles are often missed comes before its turn.
fn with_weak_themes_first(
    mut lessons: Vec<BuiltIn>,
    record: &Record,
    progress: &LessonProgress,
) -> Vec<NextLesson> {
    let weak = weak_lesson(record, progress).filter(|_| !lessons.iter().any(|it| it.is_rules()));
    if let Some((lesson, _)) = weak {
        lessons.retain(|it| *it != lesson);
        lessons.insert(0, lesson);
    }
    let next = |it: BuiltIn| NextLesson {
        lesson: name_of(it),
        has_puzzles: it.puzzle_theme().is_some(),
        misses: weak.filter(|weak| weak.0 == it).map(|it| it.1),
    };
    lessons.into_iter().map(next).collect()
}

/// Of the lessons that are not done, the one with most puzzles missed, if those are enough.
fn weak_lesson(record: &Record, progress: &LessonProgress) -> Option<(BuiltIn, usize)> {
    let weak = record
        .themes
        .keys()
        .filter_map(|theme| Some((BuiltIn::for_puzzle_theme(theme)?, record.often_missed(theme)?)));
    weak.filter(|it| !progress.lessons.contains(it.0.name)).max_by_key(|it| it.1)
}

/// Those of the themes that are not done, and any others that are due.
fn endgames(record: &Record, progress: &LessonProgress, today: Date) -> Vec<(LessonName, usize)> {
    let due = Vec::from_iter(record.due(today).into_iter().filter_map(|it| it.endgame()));
    let mut positions = Vec::new();
    for built_in in Course::Endgames.lessons() {
        let is_open = endgames_for(record.experience).contains(built_in)
            && !progress.lessons.contains(built_in.name);
        let is_due = |step| due.contains(&&LessonStep { name: built_in.name.to_owned(), step });
        let lesson = built_in.lesson();
        let name = LessonName { name: built_in.name.to_owned(), title: lesson.title };
        let steps = (0..lesson.steps.len())
            .filter(|&step| lesson.steps[step].goal != Goal::Read)
            .filter(|&step| is_open || is_due(step));
        positions.extend(steps.map(|step| (name.clone(), step)));
    }
    positions
}

/// Says so once for each. What is known of its moves is kept.
fn forget_missing_files(folders: &Folders) -> Vec<String> {
    let known = RepertoireProgress::load(folders).unwrap_or_default();
    let missing = BTreeSet::from_iter(known.files().map(|it| it.0).filter(|it| !it.exists()));
    if !missing.is_empty() {
        RepertoireProgress::update(folders, |it| {
            missing.iter().for_each(|path| it.forget_file(path))
        })
        .ok();
    }
    let say = |path: &&Path| {
        format!(
            "{} has gone. Drill that repertoire again to have it back in your workouts.",
            path.display()
        )
    };
    missing.iter().map(say).collect()
}

fn what_is_due(
    file: &RepertoireFile,
    shown: &Shown,
    record: &Record,
    today: Date,
) -> Option<RepertoireDue> {
    let (path, day) = (file.path()?, day_of(today));
    let (due, new) = Session::new(file.repertoire.clone(), record.moves.clone(), day).left();
    let forgotten = shown.forgotten.iter().find(|it| it.0 == path).map(|it| it.1.clone());
    Some(RepertoireDue { path: path.into(), sides: file.repertoire.sides, due, new, forgotten })
}

fn games(mine: &MyGames, report: &Report, today: Date) -> Games {
    let focus = |habit| Focus { habit, games: report.games_with(habit, GAMES_CITED) };
    Games {
        rating: recent_games::entries(mine.iter()).next().and_then(|it| it.rating()),
        last_played: mine.iter().find_map(|it| it.date),
        focus: report.costliest().map(focus),
        mistakes: Vec::new(),
        replies: Vec::new(),
        to_review: last_loss(mine, report, today),
    }
}

fn last_loss(mine: &MyGames, report: &Report, today: Date) -> Option<GameToReview> {
    let is_recent = |date: Date| day_of(today) - day_of(date) < DAYS_TO_REVIEW;
    let mut recent = mine.iter().take_while(|it| it.date.is_some_and(is_recent));
    let has_mistake = |number: usize| report.mistakes().any(|it| it.number == number as u64);
    let lost = recent.find(|it| it.result == Some(GameResult::Lost) && has_mistake(it.number))?;
    let game = lost.load().ok().filter(|it| Review::read(it).is_none())?;
    let opponent = mistake::name_of(&game, !lost.side);
    Some(GameToReview { key: lost.key.to_string(), opponent })
}
