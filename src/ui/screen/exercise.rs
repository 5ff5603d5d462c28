//! A setup file on the screen: its statements, to step through and to add moves to.

use arbiter::{
    engine::{Coords, Piece, Square},
    game::Game,
    notation::{
        fen,
        setup::{Entry, Spot, Statement, Table, Verdict},
    },
};

use super::Activity;
use crate::{
    printable::printable,
    ui::{
        keymap::Action,
        narration,
        notice::{Notice, Tone, capitalized},
        rules::{Legal, Rules},
    },
};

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
    table: Table,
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

    fn notice(&self, labels: Coords) -> Notice {
        let spots: Vec<String> = self.spots().iter().map(|spot| spot.label(labels)).collect();
        let piece = capitalized(&self.piece.map_or("move".to_owned(), |piece| piece.to_string()));
        let attempt = format!("{piece} {}", spots.join(" to "));
        let line = self.line.map(|line| format!("Line {line}: ")).unwrap_or_default();
        let notice = match &self.verdict {
            Verdict::Refused(refusal, _) => {
                let notice = Notice::refusal(refusal, labels);
                Notice { text: format!("{attempt}. {}", notice.text), ..notice }
            }
            Verdict::BadPosition(faults, _) => {
                Notice::new(Tone::Bad, "Bad position", line + &faults.message(labels))
            }
            Verdict::Unreadable(message) => Notice::new(Tone::Bad, "Unreadable", line + message),
            Verdict::Moved => Notice::new(Tone::Good, "Moved", attempt + "."),
            Verdict::Placed => Notice::new(Tone::Good, "Placed", attempt + "."),
            _ => Notice::plain("From here on this is a game, under the full rules."),
        };
        notice.blaming(self.verdict.squares())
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

    /// The game, if the file does nothing but set one up.
    pub fn as_bare_game(&self) -> Option<&Game> {
        self.table.game().filter(|_| self.rows.is_empty())
    }

    pub fn coords(&self) -> Coords {
        self.table.coords()
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &Step> {
        self.rows.iter().map(|&index| &self.steps[index])
    }

    pub fn reached(&self) -> usize {
        self.reached
    }

    /// The row that was stepped to last.
    pub fn current(&self) -> Option<&Step> {
        Some(&self.steps[self.rows[self.reached.checked_sub(1)?]])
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

    pub fn go_to_moves_done(&mut self, count: usize) {
        let moves = self.rows().enumerate().filter(|(_, step)| step.is_move());
        let reached = moves.take(count).last().map_or(self.opening_rows(), |(row, _)| row + 1);
        self.go_to(reached);
    }

    fn opening_rows(&self) -> usize {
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

    fn take_back(&mut self) -> Option<()> {
        let index = self.by_hand.pop()?;
        self.taken_back.push((index, self.steps.remove(index)));
        self.rejudge_and_stop_before(index);
        Some(())
    }

    fn step_back(&mut self) -> Option<Notice> {
        let earlier = self.reached.checked_sub(1);
        self.go_to(earlier.unwrap_or(0));
        earlier.is_none().then(|| Notice::plain("This is the start of the file."))
    }
}

impl Activity for Exercise {
    fn rules(&self) -> Rules<'_> {
        self.table.game().map_or(Rules::Exercise(self.table.board()), Rules::Game)
    }

    /// A refused move is marked too, to show what was tried.
    fn last_move(&self) -> Option<(Square, Square)> {
        let Statement::Move { from, to, .. } = &self.current()?.statement else { return None };
        let from = from.square().ok()?;
        Some((from, to.square().unwrap_or(from)))
    }

    fn play(&mut self, legal: Legal) {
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

    fn offers(&self, action: Action) -> bool {
        !action.needs_game()
    }

    fn act(&mut self, action: Action) -> Option<Notice> {
        match action {
            Action::TakeBack => {
                return self.take_back().map_or_else(|| self.step_back(), |()| None);
            }
            Action::Redo => match self.taken_back.pop() {
                Some((index, step)) => self.insert(index, step),
                None => return self.act(Action::StepForward),
            },
            Action::StepBack => return self.step_back(),
            Action::StepForward => match self.rows.get(self.reached) {
                Some(&next) => {
                    for step in self.steps.get(self.done()..=next).unwrap_or_default() {
                        self.table.apply(&step.statement);
                    }
                    self.reached += 1;
                }
                None => return Some(Notice::plain("This is the end of the file.")),
            },
            Action::ToStart => self.go_to(self.opening_rows()),
            Action::ToEnd => self.go_to(self.rows.len()),
            _ => {}
        }
        None
    }

    fn go_to_move(&mut self, index: usize) {
        self.go_to(index + 1);
    }

    fn position_text(&self) -> (String, &'static str) {
        if let Some(game) = self.table.game() {
            return (fen::write(game.position()), "FEN");
        }
        let steps = self.steps[..self.done()].iter().filter(|step| !step.failed());
        (steps.map(|step| format!("{}\n", step.statement)).collect(), "a setup file")
    }

    fn standing(&self, labels: Coords) -> Option<Notice> {
        match (self.current(), self.table.game()) {
            (Some(step), Some(game)) if step.verdict == Verdict::Moved => {
                narration::standing(game, labels)
            }
            (Some(step), _) => Some(step.notice(labels)),
            (None, _) => {
                let pieces = self.table.board().pieces().count();
                let pieces =
                    if pieces == 1 { "1 piece".into() } else { format!("{pieces} pieces") };
                let next = if self.rows.is_empty() { "" } else { "Step through the moves, or " };
                let advice = capitalized(&format!("{next}move any piece yourself."));
                Some(Notice::plain(format!("{pieces} placed. {advice}")))
            }
        }
    }

    fn hints(&self) -> Vec<Action> {
        use Action::*;
        vec![StepForward, StepBack, Choose, Reload, Open, Labels, TakeBack, NewGame]
    }
}
