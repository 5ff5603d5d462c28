//! An engine to ask: the built-in one, or another program.

use std::{
    env,
    sync::{Arc, atomic::AtomicBool},
};

use arbiter::bot::{
    Bot, Human, Level, Limits, Rating, Report, Situation,
    tablebase::Tablebases,
    uci::{Engine, EngineError, Options, Program, SYZYGY_PATH},
};

pub enum Searcher {
    BuiltIn(Box<Bot>),
    External(Box<Engine>),
}

#[derive(Debug, thiserror::Error)]
pub enum SearchError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("The engine gave no line.")]
    NoLine,
    #[error("The search was stopped.")]
    Stopped,
}

impl Searcher {
    /// At full strength.
    pub fn built_in() -> Searcher {
        Searcher::level(Level::TOP, None)
    }

    /// The same with a small table, which suits many short searches and is quick to clear.
    pub fn for_the_coach() -> Searcher {
        Searcher::for_the_coach_with(None)
    }

    pub fn for_the_coach_with(tablebases: Option<&Arc<Tablebases>>) -> Searcher {
        let mut bot = Bot::new(4);
        bot.tablebases = tablebases.cloned();
        Searcher::BuiltIn(Box::new(bot))
    }

    /// Waits until the engine is ready to search.
    pub fn external(
        program: &Program,
        options: &Options,
        stop: &AtomicBool,
    ) -> Result<Searcher, SearchError> {
        Ok(Searcher::External(Box::new(Engine::start_for_a_game(
            program,
            options,
            Engine::PATIENCE,
            stop,
        )?)))
    }

    pub fn level(level: Level, seed: Option<u64>) -> Searcher {
        // The lower levels search too little to fill more.
        let mebibytes = if level == Level::TOP { 32 } else { 2 };
        let mut bot = Bot::new(mebibytes);
        (bot.level, bot.seed) = (level, seed);
        Searcher::BuiltIn(Box::new(bot))
    }

    pub fn rated(rating: Rating, seed: u64) -> Searcher {
        let mut bot = Bot::new(2);
        (bot.human, bot.seed) = (Some(Human::rated(rating)), Some(seed));
        Searcher::BuiltIn(Box::new(bot))
    }

    /// Another program is told their folders, if it can use them and its `options` name none.
    pub fn with_tablebases(
        mut self,
        tablebases: Option<&Arc<Tablebases>>,
        options: &Options,
        stop: &AtomicBool,
    ) -> Result<Searcher, SearchError> {
        match (&mut self, tablebases) {
            (Searcher::BuiltIn(bot), _) => bot.tablebases = tablebases.cloned(),
            (Searcher::External(engine), Some(tables)) if options.get(SYZYGY_PATH).is_none() => {
                // Stockfish quits when it meets a file that is cut.
                let list = env::join_paths(tables.sound_folders()).unwrap_or_default();
                if !list.is_empty() && engine.set_option(SYZYGY_PATH, list.display()) {
                    engine.get_ready(stop)?;
                }
            }
            (Searcher::External(_), _) => {}
        }
        Ok(self)
    }

    /// Those of the built-in engine.
    pub fn tablebases(&self) -> Option<&Arc<Tablebases>> {
        match self {
            Searcher::BuiltIn(bot) => bot.tablebases.as_ref(),
            Searcher::External(_) => None,
        }
    }

    /// Forgets earlier searches.
    pub fn new_game(&mut self) {
        match self {
            Searcher::BuiltIn(bot) => bot.new_game(),
            Searcher::External(engine) => engine.new_game(),
        }
    }

    /// Makes the next search independent of the earlier ones. Another program keeps its table, which
    /// may be slow to clear, and its searches by time are never the same twice.
    pub fn forget(&mut self) {
        if let Searcher::BuiltIn(bot) = self {
            bot.new_game();
        }
    }

    pub fn think(
        &mut self,
        situation: &Situation,
        limits: &Limits,
        chess960: bool,
        stop: &AtomicBool,
        tell: &mut dyn FnMut(&Report),
    ) -> Result<Report, SearchError> {
        #[cfg(test)]
        let limits = &tests::capped(limits);
        Ok(match self {
            Searcher::BuiltIn(bot) => bot.think(situation, limits, stop, tell),
            Searcher::External(engine) => engine.think(situation, limits, chess960, stop, tell)?,
        })
    }
}

/// Tests of the screen run each search to its end, so they keep it short.
#[cfg(test)]
pub mod tests {
    use std::cell::Cell;

    use arbiter::bot::Limits;

    thread_local! {
        pub static MOST_NODES: Cell<Option<u64>> = const { Cell::new(None) };
    }

    pub(super) fn capped(limits: &Limits) -> Limits {
        match MOST_NODES.get() {
            Some(most) => Limits {
                lines: limits.lines,
                only: limits.only.clone(),
                ..Limits::nodes(limits.nodes.map_or(most, |it| it.min(most)))
            },
            None => limits.clone(),
        }
    }
}
