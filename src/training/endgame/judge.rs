//! Who wins a position: by the tables where they reach, and else by a search.

use std::{
    fmt,
    sync::{Arc, Mutex, PoisonError},
};

use arbiter::{
    bot::{Bot, Limits, Report, Situation},
    engine::{Color, Move, Position},
};

use crate::coach::endings::tables::{Covered, Tables};

const NODES: u64 = 150_000;
/// In centipawns. Between the two, a search is not trusted either way.
const SURELY_WINS: i32 = 450;
const SURELY_NOT: i32 = 60;

/// For one side, with the best play by both.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outlook {
    Wins,
    CannotWin,
    Unclear,
}

/// Its copies share their tables, which are freed with the last. Any question may take seconds.
#[derive(Clone, Default)]
pub struct Judge(Arc<Mutex<Tables>>);

impl fmt::Debug for Judge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Judge")
    }
}

impl Judge {
    /// Solves the tables that a game from here will need.
    pub fn prepare(&self, position: &Position, side: Color) {
        if let Some(covered) = Covered::new(position) {
            self.mate_in(&covered, side);
        }
    }

    pub(super) fn mate_in(&self, position: &Covered, side: Color) -> Option<u8> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).mate_in(position, side)
    }

    pub(super) fn outlook(&self, position: &Position, side: Color) -> Outlook {
        let wins = |it| if it { Outlook::Wins } else { Outlook::CannotWin };
        if position.legal_moves().is_empty() || !position.has_mating_material(side) {
            return wins(position.is_checkmate() && position.turn() != side);
        }
        if let Some(covered) = Covered::new(position) {
            return wins(self.mate_in(&covered, side).is_some());
        }
        let score = search(&Situation::new(*position), Vec::new()).score();
        match score.map(|it| if position.turn() == side { it.value() } else { -it.value() }) {
            Some(SURELY_WINS..) => Outlook::Wins,
            Some(..=SURELY_NOT) => Outlook::CannotWin,
            _ => Outlook::Unclear,
        }
    }
}

/// Among these moves, or among all. A new engine each time gives the same answer each time.
pub(super) fn search(situation: &Situation, only: Vec<Move>) -> Report {
    // Among moves that are known to be as good as each other, a glance picks a natural one.
    let nodes = if only.is_empty() { NODES } else { NODES / 20 };
    Bot::new(4).choose(situation, &Limits { only, ..Limits::nodes(nodes) })
}
