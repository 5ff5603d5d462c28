//! The statements of a setup file, to step through and to add moves to.

use arbiter::{
    engine::{Coords, Piece},
    game::Game,
    notation::setup::{Entry, Reader, Spot, Statement, Table, Verdict},
};

use crate::{printable::printable, profile::saved_games::ExerciseSnapshot, ui::rules::Legal};

/// A statement and what comes of it.
#[derive(Debug, Clone)]
pub struct Step {
    /// Its line in the file; a move made by hand has none.
    pub line: Option<u64>,
    pub statement: Statement,
    pub verdict: Verdict,
    /// The piece that it places or tries to move.
    pub piece: Option<Piece>,
}

#[derive(Debug, Clone)]
pub struct Exercise {
    pub title: String,
    steps: Vec<Step>,
    /// The steps that are listed: all but the opening placements that succeed.
    rows: Vec<usize>,
    /// How many steps come before the first move. They are always carried out.
    opening: usize,
    /// How many rows have been stepped through.
    reached: usize,
    pub table: Table,
    /// The steps that were made by hand, oldest first, and those taken back.
    by_hand: Vec<usize>,
    taken_back: Vec<(usize, Step)>,
}

impl Step {
    fn new(line: Option<u64>, statement: Statement) -> Step {
        Step { line, statement, verdict: Verdict::Accepted, piece: None }
    }

    fn is_move(&self) -> bool {
        matches!(self.statement, Statement::Move { .. })
    }

    pub fn failed(&self) -> bool {
        matches!(self.verdict, Verdict::Refused(..)) || self.verdict.is_fault()
    }

    /// Where the statement puts its piece, or from where to where it moves it.
    pub fn spots(&self) -> Vec<&Spot> {
        match &self.statement {
            Statement::Place { at, .. } => vec![at],
            Statement::Move { from, to, .. } => vec![from, to],
            _ => Vec::new(),
        }
    }
}

impl Exercise {
    pub fn new(mut entries: Vec<Entry>, name: &str) -> Exercise {
        let mut table = Table::default();
        entries.retain(|entry| table.follow(entry).is_some());
        let title = entries.iter().find_map(|entry| match &entry.statement {
            Statement::Title(title) => Some(printable(title).into_owned()),
            _ => None,
        });
        let is_move = |entry: &Entry| matches!(entry.statement, Statement::Move { .. });
        let mut exercise = Exercise {
            title: title.unwrap_or_else(|| name.to_owned()),
            opening: entries.iter().position(is_move).unwrap_or(entries.len()),
            steps: entries.into_iter().map(|it| Step::new(Some(it.line), it.statement)).collect(),
            rows: Vec::new(),
            reached: 0,
            table: Table::default(),
            by_hand: Vec::new(),
            taken_back: Vec::new(),
        };
        exercise.judge();
        exercise.go_to(exercise.opening_rows());
        exercise
    }

    pub fn resumed(ExerciseSnapshot { title, text, moves_done }: ExerciseSnapshot) -> Exercise {
        let mut exercise = Exercise::new(Reader::new(text.chars()).collect(), &title);
        exercise.go_to_moves_done(moves_done);
        exercise
    }

    /// The game, if the file does nothing but set one up.
    pub fn as_bare_game(&self) -> Option<&Game> {
        if self.rows.is_empty() { self.table.game() } else { None }
    }

    pub fn coords(&self) -> Coords {
        self.table.coords()
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &Step> {
        self.rows.iter().map(|&index| &self.steps[index])
    }

    pub fn row(&self, row: usize) -> &Step {
        &self.steps[self.rows[row]]
    }

    pub fn reached(&self) -> usize {
        self.reached
    }

    /// The row that was stepped to last.
    pub fn current(&self) -> Option<&Step> {
        Some(self.row(self.reached.checked_sub(1)?))
    }

    /// Shows the board after that many rows.
    pub fn go_to(&mut self, reached: usize) {
        self.reached = reached.min(self.rows.len());
        let mut table = Table::default();
        for step in &self.steps[..self.done()] {
            table.apply(&step.statement);
        }
        self.table = table;
    }

    /// All its statements, with the moves made by hand, as a setup file.
    pub fn text(&self) -> String {
        self.steps.iter().map(|step| format!("{}\n", step.statement)).collect()
    }

    /// How many moves, refused or not, have been stepped through.
    pub fn moves_done(&self) -> usize {
        self.rows().take(self.reached).filter(|step| step.is_move()).count()
    }

    fn go_to_moves_done(&mut self, count: usize) {
        let moves = self.rows().enumerate().filter(|(_, step)| step.is_move());
        let reached = moves.take(count).last().map_or(self.opening_rows(), |(row, _)| row + 1);
        self.go_to(reached);
    }

    pub fn opening_rows(&self) -> usize {
        self.rows.partition_point(|&index| index < self.opening)
    }

    /// How many steps the board shows.
    fn done(&self) -> usize {
        self.reached.checked_sub(1).map_or(0, |row| self.rows[row] + 1).max(self.opening)
    }

    /// Gives every step its verdict. A move made by hand can change those after it.
    fn judge(&mut self) {
        let mut table = Table::default();
        self.rows.clear();
        for (index, step) in self.steps.iter_mut().enumerate() {
            step.piece = match &step.statement {
                Statement::Place { piece, .. } => Some(*piece),
                Statement::Move { named, from, .. } => {
                    named.or_else(|| table.board().piece_at(from.square().ok()?))
                }
                _ => None,
            };
            step.verdict = table.apply(&step.statement);
            let acts = step.statement.has_squares() || matches!(step.statement, Statement::Turn(_));
            if step.failed() || acts && index >= self.opening {
                self.rows.push(index);
            }
        }
    }

    /// Goes to the board as it is before a step.
    fn rejudge_and_stop_before(&mut self, index: usize) {
        self.judge();
        self.go_to(self.rows.partition_point(|&row| row < index));
    }

    fn insert(&mut self, index: usize, step: Step) {
        self.steps.insert(index, step);
        self.by_hand.push(index);
        self.rejudge_and_stop_before(index + 1);
    }

    /// Adds a move by hand where the board stands.
    pub fn add_move(&mut self, legal: Legal) {
        let (from, to) = legal.squares();
        let [from, to] = [from, to].map(|square| Spot::new(square, self.coords()));
        let promotion = match legal {
            Legal::Game(mv) => mv.promotion(),
            Legal::Exercise { .. } => None,
        };
        self.taken_back.clear();
        self.insert(
            self.done(),
            Step::new(None, Statement::Move { named: None, from, to, promotion }),
        );
    }

    /// Takes back the last move by hand, and says whether there was one.
    pub fn take_back(&mut self) -> bool {
        let Some(index) = self.by_hand.pop() else { return false };
        self.taken_back.push((index, self.steps.remove(index)));
        self.rejudge_and_stop_before(index);
        true
    }

    /// Says whether there was a move to make again.
    pub fn redo(&mut self) -> bool {
        let Some((index, step)) = self.taken_back.pop() else { return false };
        self.insert(index, step);
        true
    }

    /// Says whether there was another row.
    pub fn step_forward(&mut self) -> bool {
        let Some(&next) = self.rows.get(self.reached) else { return false };
        for step in self.steps.get(self.done()..=next).unwrap_or_default() {
            self.table.apply(&step.statement);
        }
        self.reached += 1;
        true
    }

    /// The statements that have made the board what it is.
    pub fn text_so_far(&self) -> String {
        let steps = self.steps[..self.done()].iter().filter(|step| !step.failed());
        steps.map(|step| format!("{}\n", step.statement)).collect()
    }
}
