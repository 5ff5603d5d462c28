//! The engine that the coach asks: the built-in one, or another program.

use std::sync::atomic::AtomicBool;

use arbiter::bot::{
    Bot, Limits, Report, Situation,
    uci::{Engine, Program},
};

const TABLE_MEGABYTES: usize = 32;

pub enum Analyst {
    BuiltIn(Box<Bot>),
    External(Box<Engine>),
}

impl Analyst {
    /// The built-in engine, if no program is given.
    pub fn start(program: Option<&Program>, stop: &AtomicBool) -> Result<Analyst, String> {
        let Some(program) = program else {
            return Ok(Analyst::BuiltIn(Box::new(Bot::new(TABLE_MEGABYTES))));
        };
        let engine = Engine::start_with(program, Engine::PATIENCE, stop);
        Ok(Analyst::External(Box::new(engine.map_err(|error| error.to_string())?)))
    }

    /// Forgets earlier searches.
    pub fn new_game(&mut self) {
        match self {
            Analyst::BuiltIn(bot) => bot.new_game(),
            Analyst::External(engine) => engine.new_game(),
        }
    }

    pub fn think(
        &mut self,
        situation: &Situation,
        limits: &Limits,
        chess960: bool,
        stop: &AtomicBool,
        tell: &mut dyn FnMut(&Report),
    ) -> Result<Report, String> {
        match self {
            Analyst::BuiltIn(bot) => Ok(bot.think(situation, limits, stop, tell)),
            Analyst::External(engine) => engine
                .think(situation, limits, chess960, stop, tell)
                .map_err(|error| error.to_string()),
        }
    }
}
