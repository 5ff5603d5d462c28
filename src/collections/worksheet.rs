//! The exercises that a file holds, for a worksheet.

use std::{collections::BTreeSet, path::Path};

use arbiter::{
    engine::Position,
    game::{Game, NodeId},
    notation::{
        loose_fen, pgn,
        puzzle::Puzzle,
        setup::{self, Statement, Table, Verdict},
    },
};

use super::{
    assignment,
    document::read_setup,
    error::OpenError,
    lessons,
    puzzles::{Entry, Reader, Unusable},
};
use crate::{
    files::{
        decoding::LegacyEncoding,
        input::{Input, fault},
        seal::{Seal, Syntax},
    },
    picture::diagram::Diagram,
    training::{
        homework::Attempted,
        lesson::{Lesson, Stage},
        puzzle::{EpdError, Filter, Finder, describe::DEFENCE, from_game, note_themes},
        worksheet::Exercise,
    },
};

/// ChessBase's glyph for a diagram, and Scid's.
const DIAGRAM_NAGS: [u8; 2] = [220, 201];
const MOST_FAULTS: usize = 10;

/// By this, a worksheet that nobody has edited is known, and may be replaced.
pub const SEAL: Seal = Seal { command: "worksheet", syntax: Syntax::Markup };

/// Whether a name is that of a web page, as a worksheet's must be.
pub fn is_page(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| ["html", "htm"].iter().any(|end| it.eq_ignore_ascii_case(end)))
}

pub struct Choice {
    pub filter: Filter,
    /// Whether to ask where a piece can go.
    pub is_reach: bool,
    pub skip: usize,
    pub count: usize,
}

#[derive(Default)]
pub struct Found {
    pub exercises: Vec<Exercise>,
    /// What the file calls them all.
    pub title: Option<String>,
    pub has_more: bool,
    /// The first few, with their places.
    pub faults: Vec<String>,
    pub fault_count: usize,
    skipped: usize,
    /// Those of the rows that the filter turned away.
    themes: BTreeSet<String>,
}

impl Found {
    pub fn of(exercises: Vec<Exercise>) -> Found {
        Found { exercises, ..Found::default() }
    }

    /// Why there is no exercise.
    pub fn lack(&self, choice: &Choice) -> String {
        if self.skipped > 0 {
            format!("--skip {} leaves nothing, out of {}.", choice.skip, self.skipped)
        } else if choice.filter == Filter::default() {
            "There is nothing to make a worksheet of.".to_owned()
        } else {
            choice.filter.lack(&self.themes)
        }
    }

    /// An exercise may take a search, so only one that is wanted is made.
    fn offer(&mut self, choice: &Choice, make: impl FnOnce() -> Option<Exercise>) {
        if self.skipped < choice.skip {
            self.skipped += 1;
        } else if self.exercises.len() == choice.count {
            self.has_more = true;
        } else {
            self.exercises.extend(make());
        }
    }

    /// A position has no theme or rating, so it passes no filter.
    fn offer_position(
        &mut self,
        choice: &Choice,
        position: &Position,
        title: &str,
        make: impl FnOnce() -> Exercise,
    ) {
        if choice.filter == Filter::default() {
            let made = || {
                if choice.is_reach { Exercise::of_busiest_piece(position) } else { Some(make()) }
            };
            self.offer(choice, || made().map(|it| Exercise { title: title.to_owned(), ..it }));
        }
    }

    fn offer_puzzle(&mut self, choice: &Choice, puzzle: &Puzzle) {
        if choice.filter.admits(puzzle) {
            self.offer(choice, || match choice.is_reach {
                true => Exercise::of_busiest_piece(puzzle.position()),
                false => Some(Exercise::of_puzzle(puzzle)),
            });
        }
    }

    fn fault(&mut self, text: String) {
        self.fault_count += 1;
        self.faults.extend((self.fault_count <= MOST_FAULTS).then_some(text));
    }
}

/// It reads only as far as it needs.
pub fn read(input: Input, encoding: LegacyEncoding, choice: &Choice) -> Result<Found, OpenError> {
    let (name, mut found) = (input.name.clone(), Found::default());
    if assignment::looks_like(&input) {
        let assignment = assignment::read(input)?;
        for exercise in assignment.exercises.iter().filter(|_| choice.filter == Filter::default()) {
            found.offer(choice, || Exercise::of_homework(exercise));
        }
        return Ok(Found { title: Some(assignment.title), ..found });
    }
    match Reader::new(input, encoding) {
        Ok(Reader::Games(games)) => {
            for record in *games {
                read_game(&record.map_err(|error| fault(&name, error))?, &name, choice, &mut found);
                if found.has_more {
                    break;
                }
            }
        }
        Ok(mut lines) => {
            while !found.has_more && read_line(&mut lines, &name, choice, &mut found)? {}
        }
        Err(input) if lessons::looks_like(&input) => {
            read_lesson(lessons::read(*input)?, choice, &mut found)
        }
        Err(input) => read_statements(&read_setup(*input)?, &name, choice, &mut found),
    }
    Ok(found)
}

fn read_lesson(lesson: Lesson, choice: &Choice, found: &mut Found) {
    for step in lesson.steps.iter().filter(|_| choice.filter == Filter::default()) {
        found.offer(choice, || match (&step.start, choice.is_reach) {
            (_, false) => Some(Exercise::of_step(step)),
            (Stage::Game(game), true) => Exercise::of_busiest_piece(game.position()),
            (Stage::Board(board), true) => Exercise::of_busiest_white_piece(*board),
        });
    }
    found.title = Some(lesson.title);
}

/// Says whether there was one.
fn read_line(
    reader: &mut Reader,
    name: &str,
    choice: &Choice,
    found: &mut Found,
) -> Result<bool, OpenError> {
    let Some((place, entry)) = reader.next().map_err(|error| fault(name, error))? else {
        return Ok(false);
    };
    let puzzle = match entry {
        Entry::Blank => return Ok(true),
        Entry::Row(row) if row.rating().is_ok_and(|it| !choice.filter.fits(it, row.themes())) => {
            note_themes(&mut found.themes, row.themes());
            return Ok(true);
        }
        Entry::Row(row) => row.puzzle().map_err(Unusable::from),
        // An EPD's id is its name, where a CSV's is only a key.
        Entry::Puzzle(mut puzzle) => {
            puzzle.title = puzzle.id.clone();
            Ok(*puzzle)
        }
        Entry::Faulty(why) => Err(why),
    };
    match (puzzle, reader.line().and_then(|it| loose_fen::read_epd(it).ok())) {
        (Ok(puzzle), _) => found.offer_puzzle(choice, &puzzle),
        (Err(Unusable::Epd(EpdError::NoTask)), Some(loose_fen::Reading { epd, .. })) => found
            .offer_position(choice, &epd.position, epd.id().unwrap_or_default(), || {
                Exercise::of_position(&epd.position)
            }),
        (Err(why), _) => found.fault(format!("{}: {why}", place.in_file(name))),
    }
    Ok(true)
}

fn read_game(record: &pgn::Record, name: &str, choice: &Choice, found: &mut Found) {
    if let Some(fault) = &record.fault {
        return found.fault(format!("{name}:{}: game {}: {fault}", fault.line(), record.number));
    }
    let game = &record.game;
    let (title, start) =
        (Diagram::of_game(game, NodeId::START).title, game[NodeId::START].position());
    let nodes = Vec::from_iter([NodeId::START].into_iter().chain(game.main_line()));
    let from = |at: usize| {
        let played = Vec::from_iter(nodes[at + 1..].iter().map_while(|&id| game[id].last_move()));
        Exercise::of_game(game[nodes[at]].position(), &played)
    };
    let marked = Vec::from_iter((0..nodes.len()).filter(|&at| asks_for_diagram(game, nodes[at])));
    if !marked.is_empty() {
        for at in marked {
            found.offer_position(choice, game[nodes[at]].position(), &title, || from(at));
        }
    } else if *start == Position::start() && nodes.len() > 1 {
        // The mate, or else the first tactic, or else the last move.
        let (at, is_mate) = (nodes.len() - 2, game[game.main_end()].position().is_checkmate());
        let is_a_win = |it: &Puzzle| !it.themes.iter().any(|it| it == DEFENCE);
        let tactic = || Finder::new().puzzles(game, &is_a_win).first().map(Exercise::of_puzzle);
        found.offer_position(choice, game[nodes[at]].position(), &title, || {
            (!is_mate).then(tactic).flatten().unwrap_or_else(|| from(at))
        });
    } else {
        match from_game(game) {
            Ok(puzzle) => found.offer_puzzle(choice, &puzzle),
            Err(_) => found.offer_position(choice, start, &title, || from(0)),
        }
    }
}

fn asks_for_diagram(game: &Game, id: NodeId) -> bool {
    let notes = game[id].notes();
    notes.nags.iter().any(|it| DIAGRAM_NAGS.contains(it))
        || notes.comment.contains("[#]")
        || notes.commands.iter().any(|it| it.starts_with("diagram"))
}

/// Each move is a question. In a file with none, each piece is.
fn read_statements(entries: &[setup::Entry], name: &str, choice: &Choice, found: &mut Found) {
    let (mut table, mut title) = (Table::default(), String::new());
    let is_move = |it: &setup::Entry| matches!(it.statement, Statement::Move { .. });
    let asks_moves = !choice.is_reach && entries.iter().any(is_move);
    let offer = |found: &mut Found, title: &mut String, exercise: Option<Exercise>| {
        if choice.filter == Filter::default() && exercise.is_some() {
            found.offer(choice, || {
                exercise.map(|it| Exercise { title: std::mem::take(title), ..it })
            });
        }
    };
    for entry in entries.iter().take_while(|it| asks_moves || !is_move(it)) {
        let stage = Stage::of_table(&table);
        match (table.follow(entry), &entry.statement) {
            (Some(Verdict::Title(text)), _) => title = text,
            (Some(verdict), _) if verdict.is_fault() => found.fault(format!(
                "{name}:{}: {}",
                entry.line,
                verdict.message().unwrap_or_default()
            )),
            (Some(verdict), Statement::Move { from, to, .. }) => {
                let asked = Attempted::of_setup(stage, [from, to], verdict);
                offer(found, &mut title, Some(Exercise::of_attempt(&asked)));
            }
            _ => {}
        }
    }
    let board = table.board();
    for (from, piece) in board.pieces().filter(|_| !asks_moves) {
        let exercise = match table.game().map(Game::position) {
            Some(position) if piece.color() != Some(position.turn()) => None,
            Some(position) => Exercise::of_piece_in_game(position, from),
            None => Exercise::of_piece(board, from),
        };
        offer(found, &mut title, exercise);
    }
}
