//! One thread's state in a search, and what it does at every node.

use std::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::Instant,
};

use arrayvec::ArrayVec;

use super::{
    endings::{Endings, MATES},
    history::{Circumstances, History, PieceTo},
    picker::is_noisy,
    table::{Entry, TranspositionTable},
};
use crate::{
    bot::{
        Score, Situation,
        evaluator::{Evaluator, Network, centipawns},
        level::Handicap,
    },
    engine::{Move, Position, Role, Square},
};

pub(super) const MOST_PLIES: usize = 120;
/// The score for giving mate at once. Each ply further away costs one.
pub(super) const MATE: i32 = 32_000;
pub(super) const INFINITE: i32 = MATE + 1;
/// Scores at least this large are mates, or wins by the tablebases.
pub(super) const DECIDED: i32 = MATE - 1000;
/// How often the clock and the other threads are heard, in nodes.
const POLL: u64 = 512;

pub(super) fn public(score: i32) -> Score {
    match score {
        MATES.. => Score::Mate((MATE - score + 1) / 2),
        DECIDED.. => Score::TABLE_WIN,
        _ if score <= -MATES => Score::Mate(-(MATE + score) / 2),
        _ if score <= -DECIDED => -Score::TABLE_WIN,
        _ => Score::Centipawns(centipawns(score)),
    }
}

/// What all threads of a search share.
pub(super) struct Shared<'a> {
    pub endings: Endings<'a>,
    pub table: &'a TranspositionTable,
    pub network: Network,
    pub handicap: Handicap,
    pub deadline: Option<Instant>,
    pub most_nodes: u64,
    /// The caller's flag, and the one by which the first thread ends the others.
    pub stop: &'a AtomicBool,
    pub is_done: AtomicBool,
    pub nodes: AtomicU64,
}

/// What is known of one ply of the line being searched.
#[derive(Debug, Clone)]
pub(super) struct Frame {
    pub eval: Option<i32>,
    /// The move that led here, and where it captured if it did.
    pub piece_to: PieceTo,
    pub contested: Option<Square>,
    /// That move, if it was quiet.
    pub quiet: Option<Move>,
    /// They are noted when the moves from here are about to be tried.
    pub circumstances: Circumstances,
    /// How many plies back a repetition could lie: none lies before a null move.
    pub reversible: usize,
    pub killer: Option<Move>,
    /// How many searches at this ply have been cut off since its grandparent began.
    pub cutoffs: u32,
    pub line: ArrayVec<Move, MOST_PLIES>,
}

pub(super) struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub history: &'a mut History,
    pub frames: Vec<Frame>,
    evaluator: Evaluator,
    /// The positions of the game and then of the line being searched.
    keys: Vec<u64>,
    pub nodes: u64,
    /// The depth of the iteration. The first is never cut off, so there is always a move.
    pub iteration: i32,
    pub is_stopped: bool,
}

impl<'a> Worker<'a> {
    pub fn new(
        shared: &'a Shared<'a>,
        history: &'a mut History,
        situation: &Situation,
    ) -> Worker<'a> {
        let frame = Frame {
            eval: None,
            piece_to: PieceTo::NONE,
            contested: None,
            quiet: None,
            circumstances: Circumstances::NONE,
            reversible: situation.moves().len(),
            killer: None,
            cutoffs: 0,
            line: ArrayVec::new(),
        };
        let mut frames = vec![frame; MOST_PLIES + 3];
        let was_capture = situation.position().halfmoves == 0;
        if was_capture {
            frames[0].contested = situation.moves().last().map(|mv| mv.target);
        }
        frames[0].circumstances = Circumstances::new(situation.position(), [PieceTo::NONE; 3]);
        let keys = situation.keys().collect();
        let evaluator = Evaluator::new(shared.network, situation.position());
        Worker {
            shared,
            history,
            frames,
            evaluator,
            keys,
            nodes: 0,
            iteration: 0,
            is_stopped: false,
        }
    }

    pub fn all_nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed) + self.nodes % POLL
    }

    /// Makes a move, or passes, for the search of the next ply. [`leave`](Worker::leave) undoes it.
    #[inline]
    pub fn enter(&mut self, position: &Position, mv: Option<Move>, ply: usize) -> Position {
        let next = mv.map_or_else(|| position.with_turn_passed(), |mv| position.after(mv));
        self.shared.table.prefetch(next.key ^ self.shared.handicap.salt());
        self.evaluator.enter(position, mv, &next, ply);
        let reversible = mv.map_or(0, |_| self.frames[ply].reversible + 1);
        let frame = &mut self.frames[ply + 1];
        frame.piece_to = mv.map_or(PieceTo::NONE, |mv| PieceTo::new(position.turn, mv));
        frame.contested =
            mv.map(|mv| mv.target).filter(|&square| position.occupied().contains(square));
        frame.quiet = mv.filter(|&mv| !is_noisy(position, mv));
        frame.reversible = reversible;
        frame.line.clear();
        self.keys.push(next.key);
        self.count_node();
        next
    }

    #[inline]
    pub fn leave(&mut self) {
        self.keys.pop();
    }

    #[inline]
    fn count_node(&mut self) {
        self.nodes += 1;
        let shared = self.shared;
        let mut is_over = self.nodes >= shared.most_nodes;
        if self.nodes.is_multiple_of(POLL) {
            is_over |= shared.nodes.fetch_add(POLL, Relaxed) + POLL >= shared.most_nodes
                || shared.stop.load(Relaxed)
                || shared.is_done.load(Relaxed)
                || shared.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        }
        // Even the first iteration ends in time where captures never seem to.
        self.is_stopped |= is_over && (self.iteration > 1 || self.nodes > 50_000);
    }

    /// One repetition inside the search counts as a draw, since it could be repeated again.
    #[inline]
    pub fn is_draw(&self, position: &Position, ply: usize) -> bool {
        if position.halfmoves >= 100 {
            return !position.is_checkmate();
        }
        let placement = &position.placement;
        let mating = placement.role(Role::Pawn) | placement.straight_sliders();
        if mating.is_empty() && position.is_insufficient_material() {
            return true;
        }
        let reach = self.frames[ply].reversible.min(position.halfmoves as usize);
        let mut repeats = (4..=reach)
            .step_by(2)
            .filter(|back| self.keys[self.keys.len() - 1 - back] == position.key);
        repeats.next().is_some_and(|back| back < ply || repeats.next().is_some())
    }

    /// The moves that led to so many plies before this one.
    #[inline]
    pub fn earlier<const N: usize>(&self, ply: usize, back: [usize; N]) -> [PieceTo; N] {
        back.map(|it| ply.checked_sub(it).map_or(PieceTo::NONE, |ply| self.frames[ply].piece_to))
    }

    #[inline]
    pub fn circumstances(&self, position: &Position, ply: usize) -> Circumstances {
        Circumstances::new(position, self.earlier(ply, [0, 1, 3]))
    }

    #[inline]
    pub fn raw_eval(&self, position: &Position, ply: usize, entry: Option<Entry>) -> i32 {
        entry.map_or_else(
            || self.evaluator.evaluate(position, ply).clamp(-DECIDED / 2, DECIDED / 2),
            |it| it.eval,
        )
    }

    /// An advantage fades as the fifty moves run out.
    #[inline]
    pub fn corrected(&self, position: &Position, ply: usize, raw: i32) -> i32 {
        raw * (240 - position.halfmoves.min(100) as i32) / 240
            + self.history.correction(position, self.earlier(ply, [0, 1]))
    }

    #[inline]
    pub fn overlooks(&self, position: &Position, mv: Move, ply: usize) -> bool {
        self.shared.handicap.overlooks(position, mv, self.frames[ply].contested)
    }

    /// The table counts mates from the position, and the search from the root.
    #[inline]
    pub fn probe(&self, position: &Position, ply: usize) -> Option<Entry> {
        let entry = self.shared.table.probe(position.key ^ self.shared.handicap.salt())?;
        Some(Entry { score: shift_mate(entry.score, -(ply as i32)), ..entry })
    }

    #[inline]
    pub fn store(&self, position: &Position, ply: usize, entry: Entry) {
        let entry = Entry { score: shift_mate(entry.score, ply as i32), ..entry };
        self.shared.table.store(position.key ^ self.shared.handicap.salt(), entry);
    }

    /// The line from a ply becomes a move and the line after it.
    #[inline]
    pub fn extend_line(&mut self, ply: usize, mv: Move) {
        let (here, later) = self.frames.split_at_mut(ply + 1);
        here[ply].line.clear();
        here[ply]
            .line
            .extend([mv].into_iter().chain(later[0].line.iter().copied()).take(MOST_PLIES));
    }
}

#[inline]
fn shift_mate(score: i32, plies: i32) -> i32 {
    if score.abs() >= DECIDED { score + plies * score.signum() } else { score }
}
