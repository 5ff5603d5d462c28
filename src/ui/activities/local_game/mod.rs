//! A game that is played here: for two, or against the computer.

mod opponent;
mod rating;

use arbiter::{
    bot::Rating,
    engine::{Color, Move, Position},
    game::{Game, NodeId},
};

use self::{opponent::Opponent, rating::RatingChange};
use crate::{
    coach::{chances::Grade, verdict::Verdict},
    play::{Help, Match, MatchError, Plan, Seat, StartPosition},
    profile::new_game,
    training::repertoire::Sparring,
    ui::{
        activity::{Command, Context, Event, Offer, Pending, Request},
        commands::Action,
        game_view::{Additions, GameView, Judgement, ShowsGame},
        home,
        input::mouse::{Gesture, Target},
        notice::Notice,
        rules::Rules,
    },
};

#[derive(Default)]
pub struct LocalGame {
    view: GameView,
    opponent: Opponent,
    rating_change: RatingChange,
    /// The person's last move that the guard has let pass.
    guarded: Option<NodeId>,
}

/// Starts a game, and stores the choices for the next.
pub fn begin(plan: Plan, cx: &mut Context) {
    show(plan.clone(), cx);
    if let Some(folders) = cx.user.folders.clone() {
        // These are no work to lose. If the folder cannot be written, saving the game says so.
        cx.jobs.start_to_finish(move || new_game::save(&folders, &plan).ok());
    }
}

pub fn show(plan: Plan, cx: &mut Context) {
    show_then(plan, None, cx);
}

pub fn show_then(plan: Plan, then: Option<Command>, cx: &mut Context) {
    let (state, side) = plan.begin(&mut cx.rng);
    cx.user.last_plan = Some(plan);
    cx.show(LocalGame::new(GameView { bottom: Some(side), ..GameView::new(state) }), then);
}

/// A game in which the opponent knows its opening. It is not rated, since that is no free choice.
pub fn spar(Sparring { start, side, replies }: Sparring, rating: u16, cx: &mut Context) {
    let start = if start == Position::start() {
        StartPosition::Standard
    } else {
        StartPosition::Position(start)
    };
    let plan = Plan {
        start,
        side: Some(side),
        opponent: Seat::Rated(Rating::near(rating)),
        ..Plan::default()
    };
    let state = plan.begin(&mut cx.rng).0.sparring(replies);
    cx.show(LocalGame::new(GameView { bottom: Some(side), ..GameView::new(state) }), None);
}

impl ShowsGame for LocalGame {
    fn view(&self) -> &GameView {
        &self.view
    }

    fn view_mut(&mut self) -> &mut GameView {
        &mut self.view
    }

    fn own_offer(&self, action: Action, cx: &Context) -> Option<Offer> {
        self.plan_for(action, cx).map(|_| Offer::Yes)
    }

    fn own_act(&mut self, action: Action, cx: &mut Context) -> bool {
        if action == Action::Cancel {
            self.opponent.cancel_start(&mut self.view.state, cx);
        }
        self.plan_for(action, cx).map(|plan| begin(plan, cx)).is_some()
    }

    fn own_event(&mut self, event: &Event, cx: &mut Context) -> bool {
        match event {
            Event::Enter => self.rating_change.enter(&self.view.state, cx),
            Event::Leave => self.opponent.close(&mut cx.jobs),
            // An engine loads off the clock.
            Event::Time(_) => return self.opponent.starting().is_some(),
            Event::Mouse(Gesture::Press, Target::Item(row)) if self.view.shows_home(cx) => {
                cx.request(Request::Run(
                    home::Home::new(Rules::Game(self.view.game())).choose(*row),
                ));
                return true;
            }
            Event::Update => self.update(cx),
            _ => {}
        }
        matches!(event, Event::Update)
    }

    fn own_pending(&self) -> Pending {
        let is_thinking = self.opponent.is_thinking() && self.view.state.has_person();
        Pending {
            tick: self.opponent.answer_due(),
            is_working: is_thinking || self.rating_change.is_loading(),
        }
    }

    fn additions(&self, cx: &Context) -> Additions {
        let status = self.opponent.starting().map(|name| {
            let key = cx.key_for(Action::Cancel);
            Notice::plain(format!("Waiting for {name} to get ready, off the clock. {key} cancels."))
        });
        let mut own =
            Additions { status, rating: self.rating_change.sentence(), ..Additions::default() };
        let next = self.plan_for(Action::NextLevel, cx).and_then(|plan| match plan.opponent {
            Seat::Level(level) => Some(format!("level {level}")),
            seat => seat.name(),
        });
        own.next.extend(cx.workout_step().map(|_| (Action::Today, "Go on with today".to_owned())));
        if self.view.state.is_sparring() {
            own.next.push((Action::Repertoire, "Drill, or spar again".to_owned()));
            return own;
        }
        own.next.extend(next.map(|name| (Action::NextLevel, format!("Play {name}"))));
        own.next.extend(
            self.plan_for(Action::Rematch, cx).map(|_| (Action::Rematch, "Rematch".to_owned())),
        );
        own
    }
}

impl LocalGame {
    pub fn new(view: GameView) -> LocalGame {
        LocalGame { view, ..LocalGame::default() }
    }

    pub fn for_two(game: Game, title: &str) -> LocalGame {
        LocalGame::new(GameView::new(Match::for_two(game, title)))
    }

    /// The game that an action goes on to, once this one is over.
    fn plan_for(&self, action: Action, cx: &Context) -> Option<Plan> {
        let (state, result) = (&self.view.state, self.view.game().result()?);
        let bottom = if cx.hand.flipped { Color::Black } else { Color::White };
        match action {
            Action::Rematch => Plan::rematch(state, bottom),
            Action::NextLevel => {
                let side = state.lone_person()?;
                let has_won = result.winner().map(|it| it == side);
                Plan::rematch(state, bottom)?
                    .next_opponent(has_won, self.rating_change.suggestion())
            }
            _ => None,
        }
    }

    fn update(&mut self, cx: &mut Context) {
        if self.view.shows_home(cx) {
            home::refresh(cx);
        }
        let state = &mut self.view.state;
        // A computer's move from any position would be help too.
        if state.computer_to_move().is_some()
            && !state.is_paused()
            && let Err(MatchError::Unfair(why)) =
                state.check_help(Help::Coach, cx.fair_play_limit())
        {
            state.set_paused(true).ok();
            cx.notify(Notice::plain(format!("{why} The computer waits.")));
        }
        if let Some(judgement) = self.view.hear_coach(self.unguarded_move(cx), cx) {
            self.guarded = Some(self.view.game().main_end());
            if let Judgement::Given(verdict) = judgement {
                self.guard(&verdict, cx);
            }
        }
        let may_move = self.unguarded_move(cx).is_none();
        self.opponent.take_reply(&mut self.view.state, may_move, cx);
        self.rating_change.update(&mut self.view.state, cx);
        self.opponent.ask(&self.view.state, self.unguarded_move(cx).is_none(), cx);
        self.view.update(self.unguarded_move(cx), cx);
    }

    /// The person's last move, while the guard has yet to let it pass. The computer waits for that.
    fn unguarded_move(&self, cx: &Context) -> Option<(NodeId, Move)> {
        let (state, end) = (&self.view.state, self.view.game().main_end());
        let is_on = cx.settings().guard && self.view.may_coach(cx);
        if !is_on
            || self.guarded == Some(end)
            || !state.has_person()
            || state.computer_to_move().is_none()
        {
            return None;
        }
        self.view.game()[end].parent().zip(self.view.game()[end].last_move())
    }

    fn guard(&mut self, verdict: &Verdict, cx: &mut Context) {
        if verdict.quality.grade() == Some(Grade::Blunder) {
            self.view.change(cx, |state| state.set_paused(true));
            self.view.state.note_help(Help::Coach);
            self.view.premoves.queue.clear();
            cx.prompt = None;
            let [back, on] = [Action::TakeBack, Action::Pause].map(|it| cx.key_for(it));
            // The better move is left to be found.
            let why =
                verdict.refutation.as_ref().or(Some(&verdict.reason).filter(|it| !it.is_missed));
            let said = why.map_or("There is a much better move.".to_owned(), |it| {
                it.text.said(self.view.voice(cx))
            });
            let notice =
                Notice::bad("Blunder", format!("{said} {back} takes it back, and {on} plays on."));
            cx.notify(match why {
                Some(reason) => notice.pointing_at(reason, true, None),
                None => notice,
            });
        }
    }
}
