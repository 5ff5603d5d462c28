//! A line played out move by move over the game, which it leaves as it is.

use std::time::{Duration, Instant};

use arbiter::{
    engine::{Move, Position},
    game::{Game, NodeId},
};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use crate::ui::{
    activity::{Activity, BoardView, Context, Event, Layer, Offer, Pending, Subactivity},
    board::marks::Marks,
    canvas::{Canvas, below, row, wrap},
    commands::{Action, Scope},
    layout::Layout,
    narration,
    notice::Notice,
    rules::{Rules, last_move},
    widgets::move_list::draw_moves,
};

const BETWEEN_MOVES: Duration = Duration::from_millis(1100);

pub struct Demonstration {
    game: Game,
    text: String,
    /// When the next move is played, until the person steps by hand.
    due: Option<Instant>,
}

impl Demonstration {
    pub fn new(start: Position, moves: &[Move], text: String) -> Demonstration {
        let mut game = Game::for_exercise(start);
        moves.iter().try_for_each(|&mv| game.play(mv)).ok();
        game.go_to(NodeId::START);
        Demonstration { game, text, due: None }
    }

    /// Each move in a sentence.
    pub fn sentences(&self, cx: &Context) -> Vec<String> {
        self.game
            .main_line()
            .filter_map(|id| narration::move_sentence(&self.game, id, cx.labels))
            .collect()
    }

    fn update(&mut self, cx: &mut Context) {
        if self.due.is_some_and(|due| due <= cx.now) {
            self.game.step_forward();
            self.due = (!self.game.at_main_end()).then_some(cx.now + BETWEEN_MOVES);
        }
    }
}

impl Subactivity for Demonstration {
    type Output = ();
}

impl Activity for Demonstration {
    fn title(&self) -> Option<&str> {
        Some("The point")
    }

    fn scope(&self) -> Scope {
        Scope::Game
    }

    fn offers(&self, action: Action, cx: &Context) -> Offer {
        use Action::*;
        let is_step = matches!(action, StepBack | StepForward | ToStart | ToEnd | Copy | Show);
        Offer::only_if(is_step, format!("{} goes back to the game first.", cx.key_for(Cancel)))
    }

    fn footer(&self) -> Vec<Action> {
        vec![Action::StepForward, Action::StepBack, Action::Cancel]
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        match action {
            Action::Show | Action::Choose if self.game.at_main_end() => cx.finish::<Self>(None),
            Action::Cancel => cx.finish::<Self>(None),
            Action::Show | Action::Choose | Action::StepForward => _ = self.game.step_forward(),
            Action::StepBack => _ = self.game.step_back(),
            Action::ToStart => self.game.go_to(NodeId::START),
            Action::ToEnd => self.game.go_to_end(),
            _ => return false,
        }
        self.due = None;
        true
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> bool {
        match event {
            Event::Enter => self.due = Some(cx.now + BETWEEN_MOVES / 2),
            Event::Update => self.update(cx),
            Event::Intent(_) => return true,
            _ => return false,
        }
        true
    }

    fn pending(&self, _: Instant) -> Pending {
        Pending { tick: self.due, is_working: false }
    }

    fn board(&self) -> Option<BoardView<'_>> {
        Some(BoardView::of(Rules::Game(&self.game)))
    }

    fn mark(&self, marks: &mut Marks, layer: Layer) {
        if layer == Layer::Under {
            marks.last_move(last_move(&self.game));
        }
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, _: &Context) {
        let area = layout.panel;
        canvas.line(area, Span::styled("The point", Style::new().bold()));
        canvas.rule(row(area, 1));
        let (body, mut text) = (below(area, 2), wrap(&Line::raw(&self.text), area.width));
        text.truncate(usize::from(body.height.saturating_sub(4)));
        let height = text.len() as u16;
        canvas.lines(Rect { height, ..body }, text);
        draw_moves(canvas, below(body, height + 1), &self.game);
    }

    fn status(&self, _: Option<Rect>, cx: &Context) -> Option<Notice> {
        narration::standing(&self.game, cx.labels)
    }

    fn speech(&self, cx: &Context) -> Vec<String> {
        self.sentences(cx)
    }
}
