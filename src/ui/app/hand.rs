//! The cursor: picking a piece up and putting it down.

use arbiter::engine::{Refusal, Role, Square};

use super::{App, opponent::Premove};
use crate::ui::{
    dialog::{Dialog, Promotion},
    narration,
    notice::Notice,
    rules::{Attempt, Legal, Rules},
};

#[derive(Debug, Clone, Copy)]
pub struct Hand {
    pub cursor: Square,
    /// The square of the piece that has been picked up.
    pub held: Option<Square>,
    /// Whether rank 8 is at the bottom.
    pub flipped: bool,
    pub(super) grip: Grip,
}

/// What letting go of the mouse button will do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Grip {
    /// Nothing: the button is up, or its press picked nothing up.
    None,
    /// Move the piece, or keep it in hand if it has not left its square.
    Fresh,
    /// Move the piece, or put it down: it was in hand before the press.
    Again,
}

impl Default for Hand {
    fn default() -> Hand {
        Hand { cursor: Square::E2, held: None, flipped: false, grip: Grip::None }
    }
}

impl Hand {
    /// The square of the piece that the mouse is carrying.
    pub fn dragged(&self) -> Option<Square> {
        self.held.filter(|_| self.grip != Grip::None)
    }

    /// Turns the board to a side, with the cursor on the pawn before its king.
    pub(super) fn face(&mut self, black: bool) {
        (self.flipped, self.cursor) = (black, if black { Square::E7 } else { Square::E2 });
    }

    /// Moves the cursor as it looks on the screen. It stops at the edge.
    pub(super) fn step(&mut self, right: i8, up: i8) {
        let sign = if self.flipped { -1 } else { 1 };
        self.cursor = self.cursor.offset(right * sign, up * sign).unwrap_or(self.cursor);
    }
}

impl App {
    /// Goes to the next destination of the piece in hand, or else the next piece that can move.
    pub(super) fn jump(&mut self, forward: bool) {
        let rules = self.screen.rules();
        let stops = match self.hand.held {
            Some(from) => rules.destinations(from).iter().map(|it| it.to).collect(),
            None => rules.movable(),
        };
        let mut order: Vec<Square> = Square::all().collect();
        if forward == self.hand.flipped {
            order.reverse();
        }
        let after = order.iter().cycle().skip_while(|&&square| square != self.hand.cursor).skip(1);
        let next = after.take(64).find(|&&square| stops.contains(square));
        self.hand.cursor = next.copied().unwrap_or(self.hand.cursor);
    }

    pub(super) fn choose(&mut self) {
        let (rules, to) = (self.screen.rules(), self.hand.cursor);
        match self.hand.held.take() {
            None => self.pick_up(),
            Some(from) if from == to => {}
            Some(from) if !self.is_computers_turn() && is_change_of_mind(rules, from, to) => {
                self.pick_up()
            }
            Some(from) => self.attempt(from, to),
        }
    }

    pub(super) fn attempt(&mut self, from: Square, to: Square) {
        if self.is_computers_turn() {
            return self.premove(Premove::ByHand(from, to));
        }
        match self.screen.rules().attempt(from, to) {
            Ok(attempt) => self.follow(attempt),
            Err(refusal) => self.notice = Some(Notice::refusal(&refusal, self.labels)),
        }
    }

    pub(super) fn pick_up(&mut self) {
        if self.return_to_puzzle() {
            return;
        }
        let (rules, square) = (self.screen.rules(), self.hand.cursor);
        let owner = rules.piece_at(square).and_then(|piece| piece.color());
        if self.is_computers_turn() {
            self.hand.held =
                Some(square).filter(|_| owner.is_some() && owner == self.waiting_side());
            self.notice = self.hand.held.is_none().then(|| {
                Notice::plain(match self.waiting_side() {
                    Some(_) => {
                        "It is the computer's turn. You can choose your next move meanwhile."
                    }
                    None => "The computer plays both sides of this game.",
                })
            });
        } else if rules.may_pick_up(square) {
            self.hand.held = Some(square);
        } else {
            self.notice = Some(narration::destinations(rules, square, self.labels));
        }
    }

    pub(super) fn follow(&mut self, attempt: Attempt) {
        match (attempt, self.screen.rules()) {
            (Attempt::Legal(legal), _) => self.play(legal),
            (Attempt::Promotion(moves), Rules::Game(game)) => {
                let color = game.position().turn();
                self.dialogs.push(Dialog::Promotion(Promotion { color, moves, selected: 0 }));
            }
            (Attempt::Promotion(_), Rules::Exercise(_)) => {}
        }
    }

    pub(super) fn play(&mut self, legal: Legal) {
        if !matches!(legal, Legal::Game(mv) if self.try_instead(mv)) {
            self.screen.play(legal);
            self.close_prompt_after_try();
            self.changed();
        }
        (self.hand.held, self.notice) = (None, None);
    }
}

/// Choosing another piece of one's own picks that up, unless it looks like a move: the piece in
/// hand does go that way, or it is a king that wants to castle.
fn is_change_of_mind(rules: Rules, from: Square, to: Square) -> bool {
    let roles = [from, to].map(|square| rules.piece_at(square).map(|piece| piece.role()));
    matches!(rules, Rules::Game(_))
        && rules.may_pick_up(to)
        && matches!(rules.attempt(from, to), Err(Refusal::IllegalMove(_)))
        && roles != [Some(Role::King), Some(Role::Rook)]
}
