//! The computer's players and the coach, as they live on their threads.

use arbiter::bot::{
    Bot, Level, Report,
    uci::{Engine, Program},
};

use super::{
    advice::{Advice, Consultation, advise},
    message::Question,
};
use crate::{coach::searcher::Searcher, play::seat::Player};

/// In MiB. The lower levels search too little to fill more.
const TABLE: [usize; 2] = [2, 32];

/// One mind for each side, kept for the whole game.
#[derive(Default)]
pub struct Players([Option<Mind>; 2]);

impl Players {
    pub fn answer(&mut self, question: &Question) -> Result<Report, String> {
        let mind = &mut self.0[question.situation.position().turn() as usize];
        answer(mind, question).inspect_err(|_| *mind = None)
    }
}

/// The searcher, and the engine that it was started for.
#[derive(Default)]
pub struct Coach(Option<(Option<Program>, Searcher)>);

impl Coach {
    pub fn advise(
        &mut self,
        asked: &Consultation,
        tell: &dyn Fn(Advice),
    ) -> Result<Advice, String> {
        let mut searcher = match self.0.take().filter(|(engine, _)| *engine == asked.engine) {
            Some((_, searcher)) => searcher,
            None => {
                let program = asked.engine.clone().map(|it| Program::new(it.path, it.args));
                Searcher::start(program.as_ref(), &asked.stop).map_err(|it| it.to_string())?
            }
        };
        let advice = advise(&mut searcher, asked, tell)?;
        self.0 = Some((asked.engine.clone(), searcher));
        Ok(advice)
    }
}

enum Mind {
    BuiltIn(Box<Bot>),
    Engine(Box<Engine>),
}

fn answer(mind: &mut Option<Mind>, question: &Question) -> Result<Report, String> {
    let Question { player, situation, limits, chess960, seed, stop, .. } = question;
    let mind = match (mind, player) {
        (Some(mind), _) => mind,
        (mind, Player::Engine(program)) => {
            let engine = Engine::start_with(program, Engine::PATIENCE, stop)
                .map_err(|error| error.to_string())?;
            mind.insert(Mind::Engine(Box::new(engine)))
        }
        (mind, _) => {
            let level = if let Player::Level(level) = player { *level } else { Level::TOP };
            let mut bot = Bot::new(TABLE[usize::from(level == Level::TOP)]);
            (bot.level, bot.seed) = (level, Some(*seed));
            mind.insert(Mind::BuiltIn(Box::new(bot)))
        }
    };
    match mind {
        Mind::BuiltIn(bot) => Ok(bot.think(situation, limits, stop, &mut |_| {})),
        Mind::Engine(engine) => engine
            .think(situation, limits, *chess960, stop, &mut |_| {})
            .map_err(|it| it.to_string()),
    }
}
