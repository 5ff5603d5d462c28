//! One of the person's own mistakes, to be seen through and put right.

mod speech;
#[cfg(test)]
pub mod tests;
mod view;

use arbiter::{
    engine::{Color, Move},
    game::ShapeColor,
};
use ratatui::layout::Rect;

use crate::{
    coach::verdict::Verdict,
    files::save::Format,
    training::{
        mistake::{MistakeAttempt, Stage},
        practice::Exercise,
    },
    ui::{
        activity::{Activity, BoardView, Command, Context, Event, Intent, Layer, Offer},
        board::marks::Marks,
        canvas::Canvas,
        commands::{Action, Scope},
        dialogs::waiting::{or_tell, wait_for},
        export::Export,
        job::Worker,
        layout::Layout,
        notice::Notice,
        practice::{finish_step, leave_step, note_attempt},
        rules::{Legal, Rules, last_move},
    },
};

pub struct MistakeActivity {
    attempt: MistakeAttempt,
    /// The verdict on the move that is on the board, if the person found it.
    found: Option<Verdict>,
    is_counted: bool,
}

impl MistakeActivity {
    pub fn new(attempt: MistakeAttempt) -> MistakeActivity {
        MistakeActivity { attempt, found: None, is_counted: false }
    }

    fn side(&self) -> Color {
        self.attempt.before().position().turn()
    }

    fn asks_for_a_move(&self) -> bool {
        self.attempt.solution().is_some()
    }

    fn count(&mut self, cx: &mut Context) {
        if let Some(answer) = self.attempt.answer().filter(|_| !self.is_counted) {
            self.is_counted = true;
            note_attempt(Exercise::Mistake(self.attempt.mistake.clone()), answer.clone(), cx);
        }
        if self.attempt.stage() == Stage::Over {
            finish_step(cx);
        }
    }

    fn go_on(&mut self, cx: &mut Context) {
        match self.attempt.stage() {
            Stage::Over => leave_step(cx),
            _ => self.next_stage(cx),
        }
    }

    /// The cursor goes to the side whose move is asked for.
    fn next_stage(&mut self, cx: &mut Context) {
        if self.attempt.stage() != Stage::Over {
            self.attempt.go_on();
            let position = self.attempt.game.position();
            (self.found, cx.hand.cursor) = (None, position.king(position.turn()));
        }
    }

    fn judge(&mut self, mv: Move, cx: &mut Context) {
        let attempt = self.attempt.clone();
        let judge = move |worker: &Worker<_>| attempt.judge(mv, &worker.stop);
        wait_for(cx, "Thinking", judge, move |verdict| match verdict {
            Ok(verdict) => {
                Command::on(move |it: &mut MistakeActivity, cx| it.take_verdict(mv, verdict, cx))
            }
            failed => or_tell("Warning", failed, |_, _| {}),
        });
    }

    fn take_verdict(&mut self, mv: Move, verdict: Verdict, cx: &mut Context) {
        if !self.attempt.play(mv, &verdict) {
            return cx.notify(speech::wrong_try(self, mv, &verdict, cx));
        }
        cx.prompt = None;
        self.found = Some(verdict);
    }
}

impl Activity for MistakeActivity {
    fn title(&self) -> Option<&str> {
        Some("Your own mistake")
    }

    fn scope(&self) -> Scope {
        Scope::Puzzle
    }

    fn offers(&self, action: Action, _: &Context) -> Offer {
        use Action::*;
        match action {
            Hint | Solution => {
                Offer::only_if(self.asks_for_a_move(), "There is no move to find now.")
            }
            StepForward => {
                Offer::only_if(!self.asks_for_a_move(), "Play your move first, or ask for a hint.")
            }
            TakeBack => {
                Offer::Because("A wrong try is not played, so just try another move.".into())
            }
            ChoosePuzzles | Redo | StepBack | ToStart | ToEnd => Offer::No,
            _ => Offer::Yes,
        }
    }

    fn footer(&self) -> Vec<Action> {
        use Action::*;
        if self.asks_for_a_move() {
            vec![Choose, Hint, Solution, NextPuzzle, Type, Up]
        } else {
            vec![NextPuzzle]
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        match action {
            Action::Choose | Action::StepForward if !self.asks_for_a_move() => self.go_on(cx),
            Action::NextPuzzle => leave_step(cx),
            Action::Hint => {
                let count = self.attempt.hint();
                cx.notice = speech::hint(self, count, cx);
            }
            Action::Solution => self.attempt.reveal(),
            _ => return false,
        }
        cx.hand.held = None;
        true
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> bool {
        match event {
            Event::Enter => {
                cx.hand.face(self.side() == Color::Black);
                cx.hand.cursor = self.attempt.game.position().king(self.side());
            }
            Event::Update => self.count(cx),
            Event::Leave => {
                self.attempt.give_up();
                self.count(cx);
            }
            // A typed move is tried in the position that comes next.
            Event::Intent(intent) if !self.asks_for_a_move() => {
                self.next_stage(cx);
                return !self.asks_for_a_move() || !matches!(intent, Intent::Typed(_));
            }
            Event::Move(Legal::Game(mv)) if self.asks_for_a_move() => self.judge(mv, cx),
            _ => return false,
        }
        true
    }

    fn board(&self) -> Option<BoardView<'_>> {
        Some(BoardView::of(Rules::Game(&self.attempt.game)))
    }

    fn mark(&self, marks: &mut Marks, layer: Layer) {
        if layer == Layer::Under {
            marks.last_move(last_move(&self.attempt.game));
            if matches!(self.attempt.stage(), Stage::Looking | Stage::Improving) {
                marks.arrow(self.attempt.played.from(), self.attempt.played.to(), ShapeColor::Red);
            }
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

    fn export(&self, format: Format) -> Option<Export> {
        Export::of_game(&self.attempt.game, format)
    }
}
