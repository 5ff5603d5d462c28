//! What the keys, the mouse and other events do in any game.

use std::time::{Duration, Instant};

use arbiter::{
    bot::Situation,
    engine::{Color, Move},
    game::{Game, NodeId},
};

use super::{
    clock::{is_short_of_time, time_to_next_digit},
    exploring, in_file, outline, plans,
    questions::{annotate, comment, draw_menu, resign_menu},
    state::{GameView, Message},
    tag_form, whole_lines,
};
use crate::{
    collections::in_file::{GameInFile, Written},
    ui::{
        activity::{Command, Context, Event, Pending, Request},
        commands::Action::{self, *},
        dialogs::{copying::copy, waiting::wait_for},
        export::dated_pgn,
        input::mouse::{Gesture, Target},
        notice::Notice,
        rules::Legal,
        sound::Sound,
    },
};

const MOST_SPOKEN_MOVES: usize = 2000;

impl GameView {
    pub(super) fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        let (at, state) = (self.game().current(), &mut self.state);
        action.spec().help.into_iter().for_each(|it| state.note_help(it));
        match action {
            Arrow | Choose if self.pen.is_down() => self.lift_pen(Some(cx.hand.cursor), None, cx),
            Next if self.pen.is_down() => self.pen.next_color(),
            Arrow => self.pen.put_down(at, cx.hand.cursor),
            Cancel => {
                if cx.hand.held.is_none() {
                    self.replacing = None;
                }
                self.wants_line = None;
                self.pen.lift(None);
                self.premoves.queue.clear();
                self.coach.cancel();
                self.review.cancel(state.game());
            }
            TakeBack => self.take_back(cx),
            Redo => self.redo(cx),
            StepBack => match state.game()[at].parent() {
                Some(earlier) => state.go_to(earlier),
                None => cx.notify(Notice::plain("This is the start of the game.")),
            },
            StepForward => match state.game()[at].children().first() {
                Some(&later) => state.go_to(later),
                None if state.game().outcome().is_some() => {}
                None => cx.notify(Notice::plain("There is no later move.")),
            },
            ToStart => state.go_to(NodeId::START),
            ToEnd => state.go_to(state.game().current_line().last().copied().unwrap_or(at)),
            NextVariation | PreviousVariation => self.switch_variation(action == NextVariation),
            Annotate => annotate(state, cx),
            Comment => cx.open(comment(state.game(), at, cx)),
            Draw => cx.open(draw_menu(state)),
            Resign => cx.open(resign_menu(state)),
            Pause => self.change(cx, |state| state.set_paused(!state.is_paused())),
            Hint => self.coach.next_hint(),
            Plan => plans::open(self.game(), self.voice(cx), cx),
            Why if cx.hand.held.is_some() => self.ask_about_held(cx),
            Why => self
                .coach
                .ask_why(self.review.remark(state.game(), true), self.review.clears(state.game())),
            Show => {
                match self.remark().and_then(|it| it.demonstration(self.game(), self.voice(cx))) {
                    Some(shown) if cx.is_spoken => {
                        cx.notify(Notice::plain(shown.sentences(cx).join(" ")))
                    }
                    Some(shown) => {
                        self.pause(cx);
                        cx.start(shown, |()| Command::new(|_| ()));
                    }
                    None => {
                        if let Some(report) = self.coach.analysis().flatten() {
                            whole_lines::open(self.game().position(), report, cx);
                        }
                    }
                }
            }
            Threats => self.coach.switch_threats(),
            Analysis => self.coach.switch_analysis(),
            Review if state.game().main_end() == NodeId::START => {
                cx.notify(Notice::plain("There is no move to review yet."))
            }
            Review => {
                self.review.switch(state.game());
                self.pause(cx);
            }
            PreviousMistake | NextMistake => {
                self.review.go_to_mistake(action == NextMistake, state, cx)
            }
            Retry => self.review.retry_next(state, cx),
            Tags if cx.is_spoken => cx.notify(tag_form::spoken(state.game())),
            Tags => cx.open(tag_form::TagForm::new(self, cx)),
            AllLines if cx.is_spoken => {
                cx.notify(Notice::plain(outline::spoken(state.game(), MOST_SPOKEN_MOVES)))
            }
            AllLines => self.outline.is_shown ^= true,
            Fold => self.outline.fold_all(),
            AddLine => self.wants_line = Some(at),
            Explore => exploring::explore(Situation::of(state.game(), at), cx),
            CopyGame => copy_game(state.game(), cx),
            _ => return false,
        }
        true
    }

    pub(super) fn footer(&self, own: Option<Vec<Action>>) -> Vec<Action> {
        let game = self.game();
        let mut actions = if game.outcome().is_some() {
            vec![NextMistake, Show, Retry, Review, NewGame, TakeBack, StepBack, Save, Open]
        } else if let Some(own) = own {
            own
        } else if !game.claims().is_empty() || self.state.is_draw_offered() {
            vec![Draw, Choose, Up, Type, TakeBack]
        } else if !game.at_main_end() {
            vec![
                NextMistake,
                Show,
                Retry,
                StepForward,
                StepBack,
                Why,
                NextVariation,
                Analysis,
                Annotate,
                Choose,
                Open,
                Flip,
            ]
        } else {
            vec![Show, Up, Choose, Type, Pause, Open, TakeBack, NewGame, Flip]
        };
        actions.extend([Explore, AllLines, Tags]);
        // The analysis names this key itself.
        actions.retain(|&it| it != Show || self.remark().is_some_and(|it| it.has_line()));
        if self.in_file.is_unsaved {
            actions.retain(|&it| it != Save);
            actions.insert(0, Save);
        }
        actions
    }

    pub(super) fn handle(&mut self, event: Event, cx: &mut Context) -> bool {
        match event {
            Event::Enter => {
                self.bottom.into_iter().for_each(|side| cx.hand.face(side == Color::Black));
                self.in_file.compare(self.state.game(), &mut cx.jobs);
            }
            Event::Leave => self.coach.close(&mut cx.jobs),
            Event::Pause => self.pause(cx),
            Event::Time(time) => self.pass_time(time, cx),
            Event::Update => {
                self.hear_coach(None, cx);
                self.update(None, cx);
            }
            Event::Mouse(gesture, target) => return self.mouse(gesture, target, cx),
            Event::Line(line) => return self.hear_why(line, cx) || self.hear_edit(line, cx),
            Event::Intent(intent) if self.state.is_others_turn() => self.premove(intent, cx),
            Event::Move(Legal::Game(mv)) => self.play(mv, cx),
            Event::Result(outcome) => self.record_result(outcome, cx),
            Event::Changed => self.in_file.compare(self.state.game(), &mut cx.jobs),
            Event::SavedTo(place, how) => self.saved_to(place.clone(), how, cx),
            Event::Message(message) => match message.downcast_mut().and_then(Message::take) {
                Some(run) => run(self, cx),
                None => return false,
            },
            _ => return false,
        }
        true
    }

    pub(super) fn pending(&self, own: Pending, now: Instant) -> Pending {
        let digit = time_to_next_digit(&self.state).map(|time| now + time);
        Pending {
            tick: digit.into_iter().chain(own.tick.filter(|&it| it > now)).min(),
            is_working: own.is_working
                || self.coach.is_working()
                || self.wants_line.is_some()
                || self.against_repertoire.is_working(),
        }
    }

    fn pause(&mut self, cx: &mut Context) {
        if self.state.running_clock().is_some() && self.state.set_paused(true).is_ok() {
            cx.request(Request::Autosave);
        }
    }

    fn pass_time(&mut self, time: Duration, cx: &mut Context) {
        let was_short = is_short_of_time(&self.state);
        if self.state.pass_time(time) {
            (cx.hand.held, cx.notice) = (None, None);
            cx.request(Request::Autosave);
        }
        if !was_short && is_short_of_time(&self.state) {
            cx.request(Request::Sound(Sound::LowTime));
        }
    }

    fn mouse(&mut self, gesture: Gesture, target: Target, cx: &mut Context) -> bool {
        let square = if let Target::Square(square) = target { Some(square) } else { None };
        // The right button cancels if there is anything to cancel, and else draws.
        let is_free =
            cx.hand.held.is_none() && cx.prompt.is_none() && self.premoves.queue.is_empty();
        match (gesture, square) {
            (Gesture::RightPress, Some(square)) if is_free => {
                self.pen.put_down(self.state.game().current(), square);
                (cx.hand.cursor, cx.notice) = (square, None);
                return true;
            }
            (Gesture::RightDrag, Some(square)) if self.pen.is_down() => cx.hand.cursor = square,
            (Gesture::RightRelease(color), _) => self.lift_pen(square, color, cx),
            (Gesture::Press, _) => _ = self.pen.lift(None),
            _ => {}
        }
        let id = match (gesture, target) {
            (Gesture::Press, Target::Move(index)) => self.game().current_line().get(index).copied(),
            (Gesture::Press | Gesture::Drag, Target::MainMove(index)) => {
                self.game().main_line().nth(index)
            }
            (Gesture::Press, Target::Node(id)) => Some(id),
            (Gesture::Press, Target::Fold(id)) => {
                self.outline.fold(id, self.state.game()).or(Some(self.game().current()))
            }
            (Gesture::Press, Target::Branch(mv)) if !self.state.is_others_turn() => {
                (cx.notice, self.clicked) = (None, Some(mv));
                return true;
            }
            _ => None,
        };
        let Some(id) = id else { return false };
        self.state.go_to(id);
        (cx.hand.held, cx.notice) = (None, None);
        true
    }

    fn play(&mut self, mv: Move, cx: &mut Context) {
        if let Some(old) = self.replacing.take() {
            self.replace(old, mv, cx);
        } else if !self.review.try_move(mv) {
            let was_over = self.game().outcome().is_some();
            self.change(cx, |state| state.play(mv));
            if was_over && !self.game().at_main_end() {
                cx.notify(Notice::plain(
                    "The game is over, so this is a variation. The result stays.",
                ));
            }
        }
    }

    fn saved_to(&mut self, place: GameInFile, how: Written, cx: &mut Context) {
        let was_unsaved = self.in_file.is_unsaved;
        if how == Written::Added {
            // As it was written.
            self.state.add_date(cx.today);
        }
        self.in_file = in_file::InFile::new(Some(place));
        self.in_file.compare(self.state.game(), &mut cx.jobs);
        // A game that was only looked at stays out of My games.
        if (was_unsaved || self.state.title.is_none()) && cx.services.saver.failure(None).is_none()
        {
            cx.request(Request::Autosave);
        }
    }
}

fn copy_game(game: &Game, cx: &mut Context) {
    let game = game.clone();
    wait_for(
        cx,
        "Copying",
        |_| dated_pgn(game),
        |text| Command::new(|cx| copy(text, "The game, as PGN.".to_owned(), cx)),
    );
}
