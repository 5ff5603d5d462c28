//! The computer's turn: asking for its move, and what the person does meanwhile.

use std::{
    collections::VecDeque,
    mem,
    sync::{Arc, atomic::AtomicBool},
    time::Instant,
};

use arbiter::{
    bot::{Situation, human::manners::Manner, tablebase::Tablebases, uci::Options},
    engine::{Color, Move, Position, Role, Square},
    game::NodeId,
};

use super::{engine::SharedEngine, keys::PAUSE, state::Play};
use crate::{
    coach::searcher::{SearchError, Searcher},
    play::{Answer, Match, MoveRequest, Objection, Seat, objection_to_a_draw},
    ui::{
        activity::{Activity, Command, Context, Intent, Request},
        dialogs::promotion::Promotion,
        input::keymap::Action,
        job::{Job, Jobs, newest},
        notice::{Notice, Tone},
        rules::{Allowed, Legal, Rules},
    },
};

/// A move chosen while the computer thinks, to be tried after its reply.
#[derive(Debug, Clone)]
pub enum Premove {
    /// With what a pawn is to become.
    ByHand(Square, Square, Option<Role>),
    Typed(String),
}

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
    pub premoves: VecDeque<Premove>,
    engines: [Option<SharedEngine>; 2],
    /// Whether each side's engine has been waited for, which is done before it is asked to move.
    is_ready: [bool; 2],
    starting: Option<Starting>,
    awaited: Option<Awaited>,
    draw_answer: Option<Job<Option<Objection>>>,
    /// Whether it failed, and waits to be told to try again.
    pub has_failed: bool,
}

/// Whether the position on the board is one in which the computer, or someone at another, is to move.
pub fn is_others_turn(state: &Match) -> bool {
    state.game().at_main_end() && state.other_to_move().is_some()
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
            self.play(state, &answer, cx);
        }
    }

    /// Starts the search for the next reply, if one is needed.
    pub fn ask(&mut self, state: &Match, may_move: bool, cx: &mut Context) {
        if !is_others_turn(state) {
            self.premoves.clear();
        }
        let Some(side) = state.computer_to_move() else { return };
        if !may_move
            || state.is_paused()
            || self.has_failed
            || self.awaited.is_some()
            || self.starting.is_some()
        {
            return;
        }
        let mut request = MoveRequest::new(state, side, cx.rng.u64(..));
        request.other_rating = cx.person.rating.filter(|_| state.has_person()).map(|it| it.number);
        let engine = self.engines[side as usize].get_or_insert_default().clone();
        let (mut options, tables) = (Options::default(), cx.person.tablebases.clone());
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
        (self.awaited, self.is_ready, self.has_failed) = (None, [false; 2], true);
        state.set_paused(true).ok();
        let [again, new] = [PAUSE, Action::NewGame].map(|it| cx.key_for(it));
        let text = format!(
            "{why} The game is kept: {again} tries again, and {new} can go on from here with another opponent."
        );
        Notice::bad("Engine failed", text)
    }

    fn play(&mut self, state: &mut Match, answer: &Answer, cx: &mut Context) {
        let (report, side) = (&answer.report, state.computer_to_move());
        if let Some(side) = side.filter(|_| answer.manner == Manner::Resign) {
            state.resign(side).ok();
            cx.hand.held = None;
            return cx.request(Request::Autosave);
        }
        let Some(mv) = report.best_move() else {
            return self.fail(state, &SearchError::NoLine, cx);
        };
        let was_watching = state.game().at_main_end();
        state.play_reply(mv, report.score().is_some_and(|score| score.value() > 0));
        if answer.manner == Manner::OfferDraw {
            state.offer_with_reply();
        }
        cx.request(Request::Autosave);
        if was_watching && let Some(mv) = self.follow_reply(state, cx) {
            state.play(mv).ok();
        }
    }

    /// Follows the other side's move, and gives the premove that answers it.
    pub fn follow_reply(&mut self, state: &Match, cx: &mut Context) -> Option<Move> {
        let rules = Rules::Game(state.game());
        // What was said about the position is out of date, and other news is not.
        cx.notice.take_if(|it| it.heading.is_empty() || !it.blame.is_empty());
        cx.hand.held = cx.hand.held.filter(|&square| rules.may_pick_up(square));
        let allowed = match self.premoves.pop_front() {
            _ if state.game().result().is_some() => return None,
            Some(Premove::ByHand(from, to, None)) => rules.attempt(from, to).map_err(Into::into),
            Some(Premove::ByHand(from, to, role)) => {
                let found = state.game().find_move(from, to, role);
                found.map(|mv| Allowed::Legal(Legal::Game(mv))).map_err(Into::into)
            }
            Some(Premove::Typed(text)) => rules.attempt_typed(&text),
            None => return None,
        };
        cx.hand.held = None;
        match allowed {
            Ok(Allowed::Legal(Legal::Game(mv))) => Some(mv),
            Ok(Allowed::Promotion(moves)) => {
                cx.open(Promotion::among(*state.game().position(), moves));
                None
            }
            Ok(Allowed::Legal(Legal::Exercise { .. })) => None,
            Err(error) => {
                cx.notify(Notice {
                    heading: "Premove refused",
                    ..Notice::move_error(&error, cx.labels)
                });
                None
            }
        }
    }

    /// Takes what the person does on the computer's turn.
    pub fn premove(&mut self, state: &Match, intent: Intent, cx: &mut Context) {
        let Some(side) = state.lone_person() else {
            return cx.notify(Notice::plain("The computer plays both sides of this game."));
        };
        let owner = |square| state.game().position().piece_at(square)?.color();
        match intent {
            Intent::PickUp(square) if owner(square) == Some(side) => cx.hand.held = Some(square),
            Intent::PickUp(_) => {
                let whose =
                    if state.remote().is_some() { "your opponent's" } else { "the computer's" };
                cx.notify(Notice::plain(format!(
                    "It is {whose} turn. You can choose your next move meanwhile."
                )))
            }
            Intent::Move(from, to) if may_promote(state.game().position(), side, from, to) => {
                let reply_to = state.game().main_end();
                cx.open(Promotion::new(side, move |role| {
                    Command::on(move |play: &mut Play, cx| {
                        play.promote_by_premove(reply_to, (from, to, role), cx)
                    })
                }));
            }
            Intent::Move(from, to) => self.premoves = [Premove::ByHand(from, to, None)].into(),
            Intent::Typed(text) => self.premoves.push_back(Premove::Typed(text.to_owned())),
        }
        if let (Intent::Typed(text), true) = (intent, cx.is_spoken) {
            cx.notify(Notice::new(Tone::Plain, "Premove", format!("{text} follows the reply.")));
        }
    }

    pub fn premove_status(&self, cx: &Context) -> Option<Notice> {
        let label = |square| cx.labels.label(square);
        let text = match (cx.hand.held, self.premoves.front()) {
            (Some(from), _) => {
                format!("Choose where the piece on {} goes after the reply.", label(from))
            }
            (None, Some(Premove::ByHand(from, to, role))) => {
                let becoming = role.map(|it| format!(", as a {it},")).unwrap_or_default();
                format!("{} to {}{becoming} follows the reply.", label(*from), label(*to))
            }
            (None, Some(Premove::Typed(text))) => format!("{text} follows the reply."),
            (None, None) => return None,
        };
        Some(Notice::new(Tone::Plain, "Premove", text))
    }
}

impl Play {
    /// The reply may have come while the piece was being chosen, and then the pawn moves at once.
    fn promote_by_premove(
        &mut self,
        reply_to: NodeId,
        (from, to, role): (Square, Square, Role),
        cx: &mut Context,
    ) {
        self.opponent.premoves = [Premove::ByHand(from, to, Some(role))].into();
        let game = self.state.game();
        if game.at_main_end()
            && game[game.current()].parent() == Some(reply_to)
            && let Some(mv) = self.opponent.follow_reply(&self.state, cx)
        {
            self.play(Legal::Game(mv), cx);
        }
    }
}

/// Whether a pawn could promote by this move, after some reply.
fn may_promote(position: &Position, side: Color, from: Square, to: Square) -> bool {
    let ranks = if side == Color::White { (6, 7) } else { (1, 0) };
    position.pieces(side, Role::Pawn).contains(from)
        && (from.rank(), to.rank()) == ranks
        && from.file().abs_diff(to.file()) <= 1
}
