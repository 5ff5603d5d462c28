//! The cursor, and the piece in hand.

use arbiter::engine::Square;

use crate::ui::rules::Rules;

#[derive(Debug, Clone, Copy)]
pub struct Hand {
    pub cursor: Square,
    /// The square of the piece that has been picked up.
    pub held: Option<Square>,
    /// Whether rank 8 is at the bottom.
    pub flipped: bool,
    pub grip: Grip,
    /// Whether the last thing done was done with the cursor, and made no move.
    pub is_busy: bool,
}

/// What letting go of the mouse button will do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grip {
    /// Nothing: the button is up, or its press picked nothing up.
    None,
    /// Move the piece, or keep it in hand if it has not left its square.
    Fresh,
    /// Move the piece, or put it down: it was in hand before the press.
    Again,
}

impl Default for Hand {
    fn default() -> Hand {
        Hand { cursor: Square::E2, held: None, flipped: false, grip: Grip::None, is_busy: false }
    }
}

impl Hand {
    /// The square of the piece that the mouse is carrying.
    pub fn dragged(&self) -> Option<Square> {
        if self.grip == Grip::None { None } else { self.held }
    }

    /// Turns the board to a side, with the cursor on the pawn before its king.
    pub fn face(&mut self, black: bool) {
        (self.flipped, self.cursor) = (black, if black { Square::E7 } else { Square::E2 });
    }

    /// Moves the cursor as it looks on the screen. It stops at the edge.
    pub fn step(&mut self, right: i8, up: i8) {
        let sign = if self.flipped { -1 } else { 1 };
        self.cursor = self.cursor.offset(right * sign, up * sign).unwrap_or(self.cursor);
    }

    /// Goes to the next destination of the piece in hand, or else the next piece that can move.
    pub fn jump(&mut self, rules: Rules, forward: bool) {
        let stops = match self.held {
            Some(from) => rules.destinations(from).iter().map(|it| it.to).collect(),
            None => rules.movable(),
        };
        let mut order: Vec<Square> = Square::all().collect();
        if forward == self.flipped {
            order.reverse();
        }
        let after = order.iter().cycle().skip_while(|&&square| square != self.cursor).skip(1);
        let next = after.take(64).find(|&&square| stops.contains(square));
        self.cursor = next.copied().unwrap_or(self.cursor);
    }
}
