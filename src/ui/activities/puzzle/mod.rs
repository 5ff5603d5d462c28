//! Solving puzzles, one after another.

mod supply;

mod state;

mod of_theme;
mod running;
mod speech;
mod start;
#[cfg(test)]
pub mod tests;
mod view;

pub use of_theme::start_of_theme;
pub use start::{start, start_as, start_missed, start_new};

use std::time::{Duration, Instant};

use arbiter::{game::NodeId, notation::san};
use ratatui::layout::Rect;

use self::{
    speech::{hint_notice, solution},
    start::choice_dialog,
    state::PuzzleActivity,
};
use crate::{
    files::save::Format,
    training::puzzle::{Attempt, Hint, Stage},
    ui::{
        activity::{Activity, BoardView, Command, Context, Event, Intent, Layer, Offer, Pending},
        board::marks::Marks,
        canvas::Canvas,
        commands::{Action, Scope},
        dialogs::waiting::wait_for,
        export::Export,
        input::mouse::{Gesture, Target},
        layout::Layout,
        notice::{Notice, Tone},
        rules::{Legal, Rules, last_move},
    },
};

fn hint(attempt: &mut Attempt, is_rated: bool, cx: &mut Context) {
    let (hint, position) = (attempt.hint(), attempt.game.position());
    let cost = if is_rated && attempt.next_hint_fails() {
        " Another hint gives the move, and costs rating."
    } else {
        ""
    };
    match hint {
        Hint::Idea => {
            let attempt = attempt.clone();
            wait_for(
                cx,
                "Thinking",
                move |_| attempt.idea(),
                |idea| Command::new(|cx| cx.notify(hint_notice(idea, &[]))),
            );
        }
        Hint::Piece(square) => {
            let role = position.piece_at(square).map_or("piece", |it| it.role().name());
            cx.notify(hint_notice(
                format!("Move the {role} on {}.{cost}", cx.labels.label(square)),
                &[square],
            ));
        }
        Hint::Move(mv) => cx.notify(hint_notice(
            format!("Play {}.", san::write(position, mv)),
            &[mv.from(), mv.to()],
        )),
    }
}

impl PuzzleActivity {
    fn update(&mut self, cx: &mut Context) {
        self.count(cx);
        self.advance_run(cx);
        self.take_point();
        if let Some(warning) = self.supply.as_mut().and_then(|it| it.update(&mut cx.jobs)) {
            cx.notify(Notice::bad("Warning", warning));
        }
    }

    fn mouse(&mut self, gesture: Gesture, target: Target, cx: &mut Context) -> bool {
        let (Gesture::Press, Target::Move(index)) = (gesture, target) else { return false };
        if let Some(&id) = self.attempt.game.current_line().get(index) {
            self.attempt.game.go_to(id);
        }
        (cx.hand.held, cx.notice) = (None, None);
        true
    }

    /// The move line closes when there is nothing to type, so that the keys work again.
    fn play(&mut self, legal: Legal, cx: &mut Context) {
        let Legal::Game(mv) = legal else { return };
        self.attempt.play(mv);
        match self.attempt.stage() {
            Stage::Solved if self.run.is_some() => {}
            Stage::Solved if self.attempt.game.current() == self.attempt.front() => {
                cx.prompt = None;
                self.explain(cx);
            }
            // A run goes straight on, with no word on a wrong try.
            Stage::Wrong(_) if self.run.is_some() => {}
            _ if self.attempt.needs_judgement() => {
                let attempt = self.attempt.clone();
                cx.prompt = None;
                wait_for(
                    cx,
                    "Thinking",
                    move |_| attempt.judgement(mv),
                    |judgement| {
                        Command::on(|solving: &mut PuzzleActivity, _| {
                            solving.attempt.apply(judgement)
                        })
                    },
                );
            }
            _ => {}
        }
    }
}

impl Activity for PuzzleActivity {
    fn title(&self) -> Option<&str> {
        Some(&self.title)
    }

    fn scope(&self) -> Scope {
        Scope::Puzzle
    }

    fn offers(&self, action: Action, _: &Context) -> Offer {
        let is_over = self.attempt.is_over();
        match action {
            Action::Hint | Action::Solution | Action::NextPuzzle if self.run.is_some() => {
                Offer::Because(
                    "A run has no hints and no skips. Your misses come back at its end.".into(),
                )
            }
            Action::Hint | Action::Solution => Offer::only_if(!is_over, "This puzzle is over."),
            Action::TakeBack => Offer::only_if(
                is_over || matches!(self.attempt.stage(), Stage::Checking | Stage::Wrong(_)),
                "There is no wrong try to take back.",
            ),
            Action::Redo => Offer::No,
            Action::ChoosePuzzles if self.supply.is_none() => Offer::No,
            _ => Offer::Yes,
        }
    }

    fn footer(&self) -> Vec<Action> {
        use Action::*;
        match self.attempt.stage() {
            Stage::Solving => vec![Choose, Hint, Solution, NextPuzzle, ChoosePuzzles, Type, Up],
            Stage::Checking | Stage::Wrong(_) => {
                vec![TakeBack, Hint, Solution, NextPuzzle, ChoosePuzzles]
            }
            Stage::Solved => vec![NextPuzzle, StepBack, ChoosePuzzles],
            Stage::Shown => vec![StepForward, StepBack, NextPuzzle, ChoosePuzzles],
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        let (is_over, game) = (self.attempt.is_over(), &mut self.attempt.game);
        match action {
            Action::NextPuzzle => self.next(cx),
            Action::Choose if is_over && cx.hand.held.is_none() => self.next(cx),
            Action::Type => {
                self.return_to_puzzle();
                return false;
            }
            Action::Hint => {
                let is_rated = self.attempt.puzzle.rating.is_some() && !self.is_back;
                hint(&mut self.attempt, is_rated, cx);
            }
            Action::Solution => {
                self.attempt.reveal();
                cx.notify(Notice::new(Tone::Plain, "Solution", solution(self)));
                self.explain(cx);
            }
            Action::ChoosePuzzles => {
                if let Some(supply) = &self.supply {
                    cx.open(choice_dialog(&supply.selection, &supply.pool.themes, &self.record));
                }
            }
            Action::TakeBack if !is_over => self.attempt.retry(),
            Action::TakeBack | Action::StepBack => {
                if !game.step_back() {
                    cx.notify(Notice::plain("The puzzle starts here."));
                }
            }
            Action::StepForward => {
                if !game.step_forward() {
                    cx.notify(Notice::plain("There is no later move."));
                }
            }
            Action::ToStart => game.go_to(NodeId::START),
            Action::ToEnd => game.go_to_end(),
            _ => return false,
        }
        cx.hand.held = None;
        true
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> bool {
        match event {
            Event::Enter => self.face_solver(&mut cx.hand),
            Event::Time(time) => self.run.iter_mut().for_each(|it| it.pass_time(time)),
            Event::Update => self.update(cx),
            Event::Leave => {
                self.attempt.give_up();
                self.count(cx);
            }
            Event::Mouse(gesture, target) => return self.mouse(gesture, target, cx),
            // A typed move is tried in the position that it leads back to.
            Event::Intent(intent) => {
                return self.return_to_puzzle() && !matches!(intent, Intent::Typed(_));
            }
            Event::Move(legal) => self.play(legal, cx),
            _ => return false,
        }
        true
    }

    fn pending(&self, now: Instant) -> Pending {
        let left = self.run.as_ref().and_then(|it| it.time_left());
        let to_next_second =
            |left: Duration| Duration::from_millis(u64::from(left.subsec_millis()) + 1);
        Pending { tick: left.map(|it| now + to_next_second(it)), is_working: self.is_explaining() }
    }

    fn board(&self) -> Option<BoardView<'_>> {
        Some(BoardView::of(Rules::Game(&self.attempt.game)))
    }

    fn mark(&self, marks: &mut Marks, layer: Layer) {
        if layer == Layer::Under {
            marks.last_move(last_move(&self.attempt.game));
        }
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context) {
        view::draw(canvas, layout.panel, self, cx);
    }

    fn status(&self, _: Option<Rect>, cx: &Context) -> Option<Notice> {
        speech::status(self, cx)
    }

    fn speech(&self, cx: &Context) -> Vec<String> {
        speech::lines(self, cx)
    }

    /// The screen has it in the panel.
    fn advice(&self, cx: &Context) -> Option<Notice> {
        self.point.as_ref().map(|it| Notice::plain(it.text.said(self.voice(cx))))
    }

    fn export(&self, format: Format) -> Option<Export> {
        Export::of_game(&self.attempt.game, format)
    }
}
