//! Guess the move: one side's moves through a whole game, each marked by the coach.

mod menus;
mod speech;
#[cfg(test)]
mod tests;
mod view;

use arbiter::{
    engine::{Color, Move},
    game::ShapeColor,
};
pub use menus::{list_games, start_next};
use ratatui::layout::Rect;

use crate::{
    coach::verdict::Verdict,
    collections::classics::Classic,
    files::save::Format,
    training::{
        guess::{Guess, Guessing, MOST_POINTS, Marked},
        practice::Exercise,
        puzzle::Answer,
    },
    ui::{
        activities::progress::save_progress,
        activity::{Activity, BoardView, Command, Context, Event, Layer, Offer},
        board::marks::Marks,
        canvas::Canvas,
        commands::{Action, Scope},
        dialogs::waiting::{or_tell, wait_for},
        export::Export,
        job::{Job, Worker, newest},
        layout::Layout,
        notice::Notice,
        practice::note_attempt,
        rules::{Legal, Rules, last_move},
    },
};

/// Its name in the record of practice.
const EXERCISE: &str = "guess";

pub struct GuessActivity {
    guessing: Guessing,
    title: String,
    /// A built-in game keeps a best score, and leads to its lesson.
    classic: Option<Classic>,
    /// The last guess.
    marked: Option<Marked>,
    has_hint: bool,
    /// The game's move is judged while the person thinks.
    ahead: Option<Job<Option<Verdict>>>,
}

impl GuessActivity {
    pub fn new(guessing: Guessing, classic: Option<Classic>) -> GuessActivity {
        let title = classic.as_ref().map_or("Guess the move", Classic::title).to_owned();
        GuessActivity { guessing, title, classic, marked: None, has_hint: false, ahead: None }
    }

    fn asks_for_a_move(&self) -> bool {
        self.guessing.wanted().is_some()
    }

    /// The last guess, while the game's move for it is the last on the board.
    fn shown(&self) -> Option<&Marked> {
        self.marked.as_ref().filter(|it| it.node == self.guessing.at())
    }

    fn look_ahead(&mut self, cx: &mut Context) {
        let guessing = self.guessing.clone();
        self.ahead = guessing
            .wanted()
            .map(|mv| cx.jobs.start(move |worker| guessing.judge(mv, &worker.stop).ok()));
    }

    fn judge(&mut self, guess: Option<Move>, cx: &mut Context) {
        let guessing = self.guessing.clone();
        let of_played = newest(&mut self.ahead.take()).flatten();
        let mark = move |worker: &Worker<_>| guessing.mark(guess, of_played, &worker.stop);
        wait_for(cx, "Thinking", mark, |marked| match marked {
            Ok(marked) => Command::on(|it: &mut GuessActivity, cx| it.take(marked, cx)),
            failed => or_tell("Warning", failed, |_, _| {}),
        });
    }

    fn take(&mut self, mut marked: Marked, cx: &mut Context) {
        let played = if let Guess::Other(mv, _) = marked.guess { Some(mv) } else { None };
        let answer = Answer::new(marked.points + 1 >= MOST_POINTS, played, self.has_hint.into());
        note_attempt(Exercise::Drill(EXERCISE.to_owned()), answer, cx);
        marked.points = marked.points.saturating_sub(self.has_hint.into());
        self.guessing.take(&marked);
        (self.marked, self.has_hint, cx.prompt) = (Some(marked), false, None);
    }

    /// Makes the other side's move, and ends the game if it has no other to guess.
    fn go_on(&mut self, cx: &mut Context) {
        self.guessing.play_reply();
        if self.asks_for_a_move() {
            return self.look_ahead(cx);
        }
        if let Some(classic) = &self.classic {
            let score = 100 * self.guessing.points / self.guessing.most_points().max(1);
            let best = cx.user.progress.classics.entry(classic.title().to_owned()).or_default();
            *best = score.max(*best);
            save_progress(cx);
        }
        cx.open(menus::finished(self));
    }
}

impl Activity for GuessActivity {
    fn title(&self) -> Option<&str> {
        Some(&self.title)
    }

    fn scope(&self) -> Scope {
        Scope::Puzzle
    }

    fn offers(&self, action: Action, _: &Context) -> Offer {
        use Action::*;
        match action {
            Hint | Solution => {
                Offer::only_if(self.asks_for_a_move(), "There is no move to guess now.")
            }
            StepForward => Offer::only_if(!self.asks_for_a_move(), "Play your guess first."),
            TakeBack => {
                Offer::Because("A guess stands. The game goes on with its own move.".into())
            }
            NextPuzzle | ChoosePuzzles | Redo | StepBack | ToStart | ToEnd => Offer::No,
            _ => Offer::Yes,
        }
    }

    fn footer(&self) -> Vec<Action> {
        use Action::*;
        if self.asks_for_a_move() {
            vec![Choose, Hint, Solution, Type, Up]
        } else {
            vec![StepForward]
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        match action {
            Action::Choose | Action::StepForward if !self.asks_for_a_move() => self.go_on(cx),
            Action::Hint => {
                self.has_hint = true;
                cx.notice = speech::hint(self, cx);
            }
            Action::Solution => self.judge(None, cx),
            Action::Type if !self.asks_for_a_move() => {
                self.go_on(cx);
                return !self.asks_for_a_move();
            }
            _ => return false,
        }
        cx.hand.held = None;
        true
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> bool {
        match event {
            Event::Enter => {
                cx.hand.face(self.guessing.side == Color::Black);
                cx.hand.cursor = self.guessing.game.position().king(self.guessing.side);
                self.look_ahead(cx);
            }
            // Nobody is held to a guess that was made before they saw the reply.
            Event::Intent(_) if !self.asks_for_a_move() => self.go_on(cx),
            Event::Move(Legal::Game(mv)) if self.asks_for_a_move() => self.judge(Some(mv), cx),
            _ => return false,
        }
        true
    }

    fn board(&self) -> Option<BoardView<'_>> {
        Some(BoardView::of(Rules::Game(&self.guessing.game)))
    }

    fn mark(&self, marks: &mut Marks, layer: Layer) {
        if layer == Layer::Under {
            marks.last_move(last_move(&self.guessing.game));
            if let Some(Marked { guess: Guess::Other(mv, verdict), .. }) = self.shown() {
                let is_bad = verdict.quality.grade().is_some();
                let color = if is_bad { ShapeColor::Red } else { ShapeColor::Blue };
                marks.arrow(mv.from(), mv.to(), color);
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
        Export::of_game(&self.guessing.game, format)
    }
}
