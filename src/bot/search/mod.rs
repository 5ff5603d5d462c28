//! The search. Its threads share only a table and a few counters.

mod endings;
mod history;
mod node;
mod picker;
mod quiescence;
mod root;
mod selective;
mod table;
mod threats;
mod worker;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Instant,
};

use endings::Endings;
use history::History;
use table::TranspositionTable;
use worker::{Shared, Worker};

use super::{
    Human, Level, Limits, Report, Situation, evaluator::Network, level::Handicap,
    tablebase::Tablebases,
};

/// The built-in engine. It remembers what it has searched, which helps with the next move.
pub struct Bot {
    pub level: Level,
    /// Takes the place of the level.
    pub human: Option<Human>,
    /// The same seed, moves and node limits give the same game.
    pub seed: Option<u64>,
    pub network: Network,
    /// Only the top level uses them.
    pub tablebases: Option<Arc<Tablebases>>,
    table: TranspositionTable,
    /// One for each thread.
    histories: Vec<History>,
}

impl Bot {
    /// The top level on one thread, with a table of this size.
    pub fn new(megabytes: usize) -> Bot {
        let (table, histories) = (TranspositionTable::new(megabytes), vec![History::new()]);
        Bot {
            level: Level::TOP,
            human: None,
            seed: None,
            network: Network::trained(),
            tablebases: None,
            table,
            histories,
        }
    }

    pub fn set_table_size(&mut self, megabytes: usize) {
        self.table = TranspositionTable::new(megabytes);
    }

    /// Levels below the top use only one, to be the same on every machine.
    pub fn set_threads(&mut self, threads: usize) {
        self.histories.resize_with(threads.max(1), History::new);
    }

    /// Forgets all earlier searches.
    pub fn new_game(&mut self) {
        self.table.clear();
        self.histories.fill_with(History::new);
    }

    /// Searches until a limit is reached, with no way to stop it and no word on the way.
    pub fn choose(&mut self, situation: &Situation, limits: &Limits) -> Report {
        self.think(situation, limits, &AtomicBool::new(false), &mut |_| {})
    }

    /// Searches until a limit is reached or `stop` is set, and tells of each iteration.
    pub fn think(
        &mut self,
        situation: &Situation,
        limits: &Limits,
        stop: &AtomicBool,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        let Some(human) = self.human else {
            return self.search(situation, limits, None, stop, on_report);
        };
        let report = human.choose(situation, limits, self.seed.unwrap_or(0), |limits| {
            self.search(situation, limits, Some(Handicap::NONE), stop, &mut |_| {})
        });
        on_report(&report);
        report
    }

    /// With a handicap other than the level's, it uses one thread and nothing but the search.
    fn search(
        &mut self,
        situation: &Situation,
        limits: &Limits,
        handicap: Option<Handicap>,
        stop: &AtomicBool,
        on_report: &mut dyn FnMut(&Report),
    ) -> Report {
        let (started, position) = (Instant::now(), situation.position());
        let is_at_full_strength = handicap.is_none() && self.level == Level::TOP;
        let handicap = handicap.unwrap_or_else(|| self.level.handicap(position, self.seed));
        self.table.next_generation();
        let tables = self.tablebases.as_deref().filter(|_| is_at_full_strength);
        let shared = &Shared {
            endings: Endings::new(tables, situation, limits),
            table: &self.table,
            network: self.network,
            handicap,
            deadline: limits.longest_time().and_then(|time| started.checked_add(time)),
            most_nodes: limits.nodes.unwrap_or(u64::MAX).min(handicap.nodes),
            stop,
            is_done: AtomicBool::new(false),
            nodes: 0.into(),
        };
        let helpers = if is_at_full_strength { usize::MAX } else { 0 };
        let (first, others) = self.histories.split_at_mut(1);
        thread::scope(|scope| {
            for history in others.iter_mut().take(helpers) {
                let limits = Limits { only: limits.only.clone(), ..Limits::default() };
                let help = move || {
                    Worker::new(shared, history, situation).deepen(
                        position,
                        &limits,
                        started,
                        &mut |_| {},
                    )
                };
                // With fewer threads than asked for, the search is only slower.
                thread::Builder::new().spawn_scoped(scope, help).ok();
            }
            let report = Worker::new(shared, &mut first[0], situation)
                .deepen(position, limits, started, on_report);
            shared.is_done.store(true, Relaxed);
            report
        })
    }
}
