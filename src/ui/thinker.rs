//! The thread on which the computer's players think.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Sender},
    },
    thread::{self, JoinHandle},
};

use arbiter::bot::{Bot, Level, Report, uci::Engine};

use super::message::{Message, Post, Question};
use crate::store::players::Player;

/// In MiB. The lower levels search too little to fill more.
const TABLE: [usize; 2] = [2, 32];

enum Request {
    Think(Box<Question>),
    /// The game is over, so its engines can go.
    Rest,
}

/// Dropping it stops the search, and waits until every engine has ended.
pub struct Thinker {
    line: Option<(Sender<Request>, JoinHandle<()>)>,
    stop: Arc<AtomicBool>,
}

impl Thinker {
    pub fn start(post: Post) -> Thinker {
        let (sender, requests) = mpsc::channel();
        let thread = thread::spawn(move || {
            // One for each side, kept for the whole game.
            let mut minds: [Option<Mind>; 2] = [None, None];
            for request in requests {
                match request {
                    Request::Rest => minds = [None, None],
                    Request::Think(question) if question.stop.load(Relaxed) => {}
                    Request::Think(question) => {
                        let mind = &mut minds[question.situation.position().turn() as usize];
                        let answer = answer(mind, &question);
                        if answer.is_err() {
                            *mind = None;
                        }
                        post(Message::Answered(question.ticket, answer));
                    }
                }
            }
        });
        Thinker { line: Some((sender, thread)), stop: Arc::default() }
    }

    pub fn ask(&mut self, question: Box<Question>) {
        self.stop = question.stop.clone();
        self.send(Request::Think(question));
    }

    pub fn rest(&self) {
        self.send(Request::Rest);
    }

    fn send(&self, request: Request) {
        if let Some((sender, _)) = &self.line {
            sender.send(request).ok();
        }
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.stop.store(true, Relaxed);
        if let Some((sender, thread)) = self.line.take() {
            drop(sender);
            thread.join().ok();
        }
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
