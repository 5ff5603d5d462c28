//! The computer's turn: starting its engine, and asking for its move.

use std::{
    mem,
    sync::{Arc, atomic::AtomicBool},
    time::Instant,
};

use arbiter::{
    bot::{Situation, tablebase::Tablebases, uci::Options},
    engine::Color,
    game::NodeId,
};

use crate::{
    coach::searcher::{SearchError, Searcher},
    play::{Answer, Match, MoveRequest, Objection, Seat, objection_to_a_draw},
    ui::{
        activity::{Context, Request},
        commands::Action,
        game_view::engine::SharedEngine,
        job::{Job, Jobs, newest},
        notice::{Notice, Tone},
    },
};

/// The one move being waited for.
struct Awaited {
    after: NodeId,
    job: Job<Result<Answer, SearchError>>,
    asked: Instant,
    answer: Option<Answer>,
}

impl Awaited {
    fn due(&self) -> Option<Instant> {
        Some(self.asked + self.answer.as_ref()?.pace)
    }
}

/// An engine that is loading.
struct Starting {
    side: Color,
    name: String,
    job: Job<Result<(), SearchError>>,
}

#[derive(Default)]
pub struct Opponent {
    engines: [Option<SharedEngine>; 2],
    /// Whether each side's engine has been waited for, which is done before it is asked to move.
    is_ready: [bool; 2],
    starting: Option<Starting>,
    awaited: Option<Awaited>,
    draw_answer: Option<Job<Option<Objection>>>,
}

fn start(
    request: &MoveRequest,
    options: &Options,
    tablebases: Option<Arc<Tablebases>>,
    stop: &AtomicBool,
) -> Result<Searcher, SearchError> {
    request.start_searcher(options, stop)?.with_tablebases(tablebases.as_ref(), options, stop)
}

impl Opponent {
    pub fn is_thinking(&self) -> bool {
        self.starting.is_some() || self.awaited.is_some() || self.draw_answer.is_some()
    }

    /// The name of the engine that is being waited for.
    pub fn starting(&self) -> Option<&str> {
        self.starting.as_ref().map(|it| it.name.as_str())
    }

    pub fn cancel_start(&mut self, state: &mut Match, cx: &mut Context) {
        if let Some(Starting { name, .. }) = self.starting.take() {
            let why = format!("{name} was stopped before it was ready.");
            let notice = self.give_up(state, &why, cx);
            cx.notify(Notice { heading: "Stopped", ..notice });
        }
    }

    /// When an answer that came too quickly is to be played.
    pub fn answer_due(&self) -> Option<Instant> {
        self.awaited.as_ref()?.due()
    }

    pub fn close(&mut self, jobs: &mut Jobs) {
        for engine in mem::take(self).engines.into_iter().flatten() {
            engine.close(jobs);
        }
    }

    /// Plays the reply if it is due. `may_move` is false while something else holds the game up.
    pub fn take_reply(&mut self, state: &mut Match, may_move: bool, cx: &mut Context) {
        self.answer_offer(state, cx);
        let end = state.game().main_end();
        if !may_move || state.is_paused() || state.computer_to_move().is_none() {
            (self.awaited, self.starting) = (None, None);
        }
        if let Some(Starting { side, job, .. }) = &mut self.starting
            && let Some(started) = job.take()
        {
            self.is_ready[*side as usize] = started.is_ok();
            self.starting = None;
            if let Err(why) = started {
                return self.fail(state, &why, cx);
            }
        }
        self.awaited.take_if(|it| it.after != end);
        let Some(awaited) = &mut self.awaited else { return };
        match awaited.job.take() {
            Some(Ok(answer)) => awaited.answer = Some(answer),
            Some(Err(why)) => return self.fail(state, &why, cx),
            None => {}
        }
        let is_due = awaited.due().is_some_and(|due| due <= cx.now) && state.draw_offer().is_none();
        if is_due && let Some(answer) = awaited.answer.take() {
            self.awaited = None;
            if !state.take_answer(&answer) {
                return self.fail(state, &SearchError::NoLine, cx);
            }
            cx.request(Request::Autosave);
        }
    }

    /// Starts the search for the next reply, if one is needed.
    pub fn ask(&mut self, state: &Match, may_move: bool, cx: &mut Context) {
        let Some(side) = state.computer_to_move() else { return };
        if !may_move || state.is_paused() || self.awaited.is_some() || self.starting.is_some() {
            return;
        }
        let mut request = MoveRequest::new(state, side, cx.rng.u64(..));
        request.other_rating = cx.user.rating.filter(|_| state.has_person()).map(|it| it.number);
        let engine = self.engines[side as usize].get_or_insert_default().clone();
        let (mut options, tables) = (Options::default(), cx.user.tablebases.clone());
        if let Seat::Engine(program) = state.seat(side) {
            options = cx.settings().engines.options(program);
            if !self.is_ready[side as usize] {
                let job = cx.jobs.start(move |worker| {
                    let stop = &*worker.stop;
                    engine.ask(stop, || start(&request, &options, tables, stop), |_| Ok(()))
                });
                return self.starting = Some(Starting { side, name: program.label(), job });
            }
        }
        let job = cx.jobs.start(move |worker| {
            let stop = &*worker.stop;
            engine.ask(
                stop,
                || start(&request, &options, tables, stop),
                |it| request.answer(it, stop),
            )
        });
        self.awaited =
            Some(Awaited { after: state.game().main_end(), job, asked: cx.now, answer: None });
    }

    fn answer_offer(&mut self, state: &mut Match, cx: &mut Context) {
        let Some(side) = state.draw_offer() else { return self.draw_answer = None };
        if self.draw_answer.is_none() {
            let situation = Situation::of(state.game(), state.game().main_end());
            self.draw_answer = Some(cx.jobs.start(move |_| objection_to_a_draw(&situation, side)));
        }
        let Some(objection) = newest(&mut self.draw_answer) else { return };
        match (state.answer_draw_offer(objection.is_none()), objection) {
            (Err(error), _) => cx.notify(Notice::plain(error.to_string())),
            (_, Some(why)) => {
                let name = state.seat(!side).name().unwrap_or_default();
                cx.notify(Notice::new(Tone::Plain, "No draw", format!("{name} declines: {why}.")));
            }
            (_, None) => {
                cx.hand.held = None;
                cx.request(Request::Autosave);
            }
        }
    }

    fn fail(&mut self, state: &mut Match, why: &SearchError, cx: &mut Context) {
        let notice = self.give_up(state, &why.to_string(), cx);
        cx.notify(notice);
    }

    fn give_up(&mut self, state: &mut Match, why: &str, cx: &Context) -> Notice {
        (self.awaited, self.is_ready) = (None, [false; 2]);
        state.set_paused(true).ok();
        let [again, new] = [Action::Pause, Action::NewGame].map(|it| cx.key_for(it));
        let text = format!(
            "{why} The game is kept: {again} tries again, and {new} can go on from here with another opponent."
        );
        Notice::bad("Engine failed", text)
    }
}
