//! Putting an assignment together from the course, the teacher's files and the puzzles.

use std::collections::{BTreeSet, HashSet};

use arbiter::{
    bot::{Bot, Limits, Situation},
    engine::{Coords, Move, Position},
    notation::{
        fen, loose_fen,
        puzzle::Puzzle,
        san,
        setup::{self, Statement, Table, Verdict},
    },
};
use fastrand::Rng;

use super::{
    MOST_EXERCISES, looks_like, parse, read,
    writing::{self, lines, placements, shortened},
};
use crate::{
    coach::sentence::capitalized,
    collections::{
        document::read_setup,
        error::OpenError,
        lesson_file::{TomlTable, parse_toml},
        lessons,
        puzzles::{Entry, Pool, Reader, Unusable},
    },
    files::{
        decoding::LegacyEncoding,
        input::{Input, fault},
        toml_file::Mistake,
    },
    training::{
        drill::{Case, Reach},
        endgame::Judge,
        homework::Assignment,
        lesson::{Goal, Lesson, Ply, Stage, Step, Trial, TryResult},
        puzzle::{EpdError, Filter, Ratings, is_telling, key, note_themes},
    },
};

const MOST_FAULTS: usize = 10;
/// So many rows of a CSV give plenty to choose from.
const MOST_ROWS: usize = 200_000;
/// The search for the moves that are as good as a step's own.
const OTHER_MOVES: usize = 5;
const NODES: u64 = 120_000;
/// With no ratings asked for, harder puzzles are taken only if the others are too few.
const EASY: u16 = 1200;

/// Which puzzles are wanted.
#[derive(Clone, Default)]
pub struct Puzzles {
    /// They share the count. With none, any theme will do.
    pub themes: Vec<String>,
    pub ratings: Option<Ratings>,
    pub count: usize,
}

pub struct Gathering {
    exercises: Vec<String>,
    /// What CSV files hold. It takes the place of the built-in puzzles.
    rows: Option<Vec<(u32, Puzzle)>>,
    /// The keys of the puzzles that are not to be added.
    pub taken: HashSet<u32>,
    /// The first few entries that were left out, with their places, and any shortage.
    pub faults: Vec<String>,
    rng: Rng,
}

#[derive(Debug, thiserror::Error)]
pub enum GatheringError {
    #[error("{0}")]
    NoPuzzles(String),
    #[error(
        "This would have more than the {MOST_EXERCISES} exercises that an assignment can hold."
    )]
    TooMany,
    #[error("There is no exercise to assign.")]
    Nothing,
    #[error("{}", .0.message)]
    Unfit(Mistake),
    #[error(transparent)]
    Open(OpenError),
}

/// `club-night.pgn` as `Club night`.
pub fn title_of(file: &str) -> String {
    let stem = file.rsplit(['/', '\\']).next().and_then(|it| it.split('.').next()).unwrap_or(file);
    shortened(&capitalized(&stem.replace(['-', '_'], " ")))
}

fn best_moves(position: &Position, count: usize) -> Vec<Move> {
    let report = Bot::new(2)
        .choose(&Situation::new(*position), &Limits { lines: count, ..Limits::nodes(NODES) });
    report.lines.iter().filter_map(|it| it.moves.first().copied()).collect()
}

/// A lesson takes any move that is as good as its own. Homework is marked with no search, so it lists them.
fn good_moves(step: &Step) -> Option<String> {
    let (Goal::Best(own), Stage::Game(game)) = (&step.goal, &step.start) else { return None };
    let is_good = |&mv: &Move| {
        !own.contains(&mv)
            && Trial::new(step).play(step, Ply::Game(mv), &Judge::default()) == TryResult::Reached
    };
    let others = best_moves(game.position(), OTHER_MOVES)
        .into_iter()
        .take_while(|mv| own.contains(mv) || is_good(mv));
    let moves = own.iter().copied().chain(others.filter(|it| !own.contains(it)));
    Some(Vec::from_iter(moves.map(|mv| san::write(game.position(), mv))).join(" "))
}

impl Gathering {
    pub fn new(rng: Rng) -> Gathering {
        Gathering {
            exercises: Vec::new(),
            rows: None,
            taken: HashSet::new(),
            faults: Vec::new(),
            rng,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.exercises.is_empty()
    }

    /// How many puzzles the CSV files have.
    pub fn rows(&self) -> Option<usize> {
        self.rows.as_ref().map(Vec::len)
    }

    fn is_full(&self) -> bool {
        self.exercises.len() > MOST_EXERCISES
    }

    fn fault(&mut self, text: String) {
        match self.faults.len() {
            ..MOST_FAULTS => self.faults.push(text),
            MOST_FAULTS => self.faults.push("More entries have faults.".to_owned()),
            _ => {}
        }
    }

    /// By its lines in an assignment's file.
    pub(super) fn add(&mut self, exercise: String) {
        self.exercises.push(exercise);
    }

    pub fn add_lesson(&mut self, lesson: &Lesson) -> Result<(), Mistake> {
        let file = parse_toml(&lesson.title, &lesson.source)?;
        let tables = TomlTable::top(&file, "A lesson", "lesson")?.children("step", "This step");
        for (mut table, step) in tables.into_iter().zip(&lesson.steps).take(MOST_EXERCISES + 1) {
            let moves = good_moves(step);
            table.entries.retain(|it| moves.is_none() || it.name != "moves");
            let [theme, moves] = [("theme", &*lesson.title), ("moves", &moves.unwrap_or_default())]
                .map(|it| lines(&[it]));
            self.add(theme + &table.lines() + &moves);
        }
        Ok(())
    }

    /// A lesson, an assignment, puzzles, positions or a setup file.
    pub fn add_file(&mut self, input: Input, encoding: LegacyEncoding) -> Result<(), OpenError> {
        let name = input.name.clone();
        if looks_like(&input) {
            self.exercises.extend(read(input)?.exercises.into_iter().map(|it| it.source));
            return Ok(());
        }
        match Reader::new(input, encoding) {
            Ok(reader) => self.add_entries(reader, &name),
            Err(input) if lessons::looks_like(&input) => {
                self.add_lesson(&lessons::read(*input)?).map_err(OpenError::Lesson)
            }
            Err(input) => {
                self.add_setup(&read_setup(*input)?, &name);
                Ok(())
            }
        }
    }

    fn add_entries(&mut self, mut reader: Reader, name: &str) -> Result<(), OpenError> {
        let title = title_of(name);
        while !self.is_full()
            && self.rows.as_ref().is_none_or(|it| it.len() < MOST_ROWS)
            && let Some((place, entry)) = reader.next().map_err(|error| fault(name, error))?
        {
            let why = match entry {
                Entry::Blank => continue,
                Entry::Row(row) => match row.puzzle() {
                    Ok(puzzle) => {
                        self.rows.get_or_insert_default().push((key(&puzzle), puzzle));
                        continue;
                    }
                    Err(why) => why.into(),
                },
                Entry::Puzzle(puzzle) => {
                    self.add(writing::puzzle(
                        puzzle.themes.iter().find(|it| is_telling(it)).unwrap_or(&title),
                        &puzzle,
                    ));
                    continue;
                }
                Entry::Faulty(why) => why,
            };
            let position =
                reader.line().and_then(|it| loose_fen::read_epd(it).ok()).map(|it| it.epd.position);
            match (&why, position.and_then(|it| position_with_no_answer(&title, &it))) {
                (Unusable::Epd(EpdError::NoTask), Some(lesson)) => {
                    self.add_lesson(&lesson).map_err(OpenError::Lesson)?
                }
                _ => self.fault(format!("{}: {why}", place.in_file(name))),
            }
        }
        Ok(())
    }

    /// Each move is a question. In a file with none, each piece is.
    fn add_setup(&mut self, entries: &[setup::Entry], name: &str) {
        let (mut table, title, mut so_far, before) =
            (Table::default(), title_of(name), String::new(), self.exercises.len());
        for entry in entries {
            if self.is_full() {
                return;
            }
            // A game's board does not show who may castle or take en passant, so its moves are kept.
            if table.game().is_none() && !matches!(entry.statement, Statement::Place { .. }) {
                so_far = placements(&table.board());
            }
            let line = match &entry.statement {
                Statement::Move { from, .. } if from.coords() != Coords::Names => {
                    format!("{}\n{}\n", Statement::Coords(from.coords()), entry.statement)
                }
                statement => format!("{statement}\n"),
            };
            let Some(verdict) = table.follow(entry) else { continue };
            if verdict.is_fault() {
                self.fault(format!(
                    "{name}:{}: {}",
                    entry.line,
                    verdict.message().unwrap_or_default()
                ));
            } else if matches!(entry.statement, Statement::Move { .. }) {
                self.add(lines(&[
                    ("theme", &title),
                    ("goal", "run"),
                    ("setup", &format!("{so_far}{line}")),
                ]));
            }
            if verdict == Verdict::Moved
                || matches!(entry.statement, Statement::Turn(_)) && !verdict.is_fault()
            {
                so_far += &line;
            }
        }
        let (board, turn) = (table.board(), table.game().map(|it| it.position().turn()));
        let setup = if turn.is_some() { so_far } else { placements(&board) };
        if self.exercises.len() == before {
            for (from, _) in board.pieces().filter(|it| turn.is_none() || it.1.color() == turn) {
                self.add(lines(&[
                    ("theme", &title),
                    ("goal", "reach"),
                    ("setup", &setup),
                    ("from", &from.to_string()),
                ]));
            }
        }
    }

    /// Random positions: where can a piece go, and is a move legal?
    pub fn add_drills(&mut self, reach: usize, legal: usize) {
        for _ in 0..reach {
            self.exercises.push(writing::reach(Reach::generate(&mut self.rng)));
        }
        for _ in 0..legal {
            self.exercises.push(writing::legal(Case::generate(&mut self.rng)));
        }
    }

    /// Drawn at random, and the easiest of each theme first.
    pub fn add_puzzles(&mut self, wanted: &Puzzles) -> Result<(), GatheringError> {
        let all = self
            .rows
            .as_deref()
            .or(Pool::of_built_in().map(|it| &it.puzzles[..]))
            .unwrap_or_default();
        let themes = Vec::from_iter(
            wanted.themes.iter().cloned().map(Some).chain(wanted.themes.is_empty().then_some(None)),
        );
        let (kinds, mut short) = (themes.len(), Vec::new());
        for (at, theme) in themes.into_iter().enumerate() {
            let (filter, count) = (
                Filter { theme, ratings: wanted.ratings },
                (wanted.count + kinds - 1 - at) / kinds,
            );
            let mut fitting = Vec::from_iter(all.iter().filter(|it| filter.admits(&it.1)));
            if fitting.is_empty() {
                let mut known = BTreeSet::new();
                all.iter()
                    .for_each(|it| note_themes(&mut known, it.1.themes.iter().map(String::as_str)));
                return Err(GatheringError::NoPuzzles(filter.lack(&known)));
            }
            self.rng.shuffle(&mut fitting);
            fitting
                .sort_by_key(|it| it.1.rating.filter(|&it| it > EASY && wanted.ratings.is_none()));
            let mut chosen = Vec::from_iter(
                fitting
                    .into_iter()
                    .filter(|it| self.taken.insert(it.0))
                    .take(count)
                    .map(|it| &it.1),
            );
            chosen.sort_by_key(|it| it.rating);
            if chosen.len() < count && (self.rows.is_none() || filter != Filter::default()) {
                let theme = filter
                    .theme
                    .as_ref()
                    .map(|it| format!(" with the theme \"{it}\""))
                    .unwrap_or_default();
                short.push(format!("Only {} of {count} puzzles{theme} were found.", chosen.len()));
            }
            for puzzle in chosen {
                let is_named = |it: &&String| {
                    filter.fits_themes([it.as_str()].into_iter())
                        && (filter.theme.is_some() || is_telling(it))
                };
                self.exercises.push(writing::puzzle(
                    puzzle.themes.iter().find(is_named).map_or("puzzles", |it| it),
                    puzzle,
                ));
            }
        }
        self.faults.extend(short);
        Ok(())
    }

    /// It is read back, so that it is known to open.
    pub fn finish(&self, title: &str, is_test: bool) -> Result<Assignment, GatheringError> {
        match self.exercises.len() {
            0 => Err(GatheringError::Nothing),
            _ if self.is_full() => Err(GatheringError::TooMany),
            _ => {
                let text = writing::file(title, is_test, self.exercises.iter());
                let assignment = parse("", &text).map_err(GatheringError::Unfit)?;
                if text.len() as u64 > super::SIZE_LIMIT {
                    Err(GatheringError::TooMany)
                } else {
                    Ok(assignment)
                }
            }
        }
    }
}

/// A lesson of one step, whose answer is the engine's.
fn position_with_no_answer(title: &str, position: &Position) -> Option<Lesson> {
    let best = san::write(position, *best_moves(position, 1).first()?);
    let text = format!("{} to move.", position.turn());
    let step = lines(&[
        ("text", &text),
        ("goal", "best"),
        ("fen", &fen::write(position)),
        ("moves", &best),
        ("solution", &best),
    ]);
    lessons::parse(title, &format!("format = 1\n{}[[step]]\n{step}", lines(&[("lesson", title)])))
        .ok()
}
