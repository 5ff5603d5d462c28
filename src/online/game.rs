//! What passes between a player and the server of a game, which is Lichess or a host.

use std::{sync::Arc, time::Duration};

use arbiter::{
    engine::{Color, Move, Position},
    game::{Clock, Game, TimeControl},
    notation::san,
};
use serde::{Deserialize, Serialize};

use super::{
    error::{BadData, tidy},
    offers::OfferRules,
};
use crate::play::{End, Match, Remote, Seat, Standing};

/// In characters.
pub const LONGEST_CHAT: usize = 140;
pub const LONGEST_NAME: usize = 40;

/// A colour as JSON has it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        if side == Side::White { Color::White } else { Color::Black }
    }
}

impl From<Color> for Side {
    fn from(color: Color) -> Side {
        [Side::White, Side::Black][color as usize]
    }
}

/// What does not change during a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Heading {
    pub remote: Remote,
    /// The side of the player at this computer.
    pub side: Color,
    pub names: [String; 2],
    pub start: Position,
    pub control: Option<TimeControl>,
    pub tags: Vec<(&'static str, String)>,
    /// Only for Lichess, which ignores an offer without saying why. A host gives its reason.
    pub offer_rules: Option<OfferRules>,
}

impl Heading {
    pub fn opponent(&self) -> &str {
        &self.names[!self.side as usize]
    }

    pub fn turn_after(&self, plies: usize) -> Color {
        if plies.is_multiple_of(2) { self.start.turn() } else { !self.start.turn() }
    }

    /// The match, before its first move.
    pub fn begin(&self) -> Match {
        let mut game = Game::new(self.start);
        for (side, name) in Color::ALL.into_iter().zip(&self.names) {
            game.set_tag(&side.to_string(), name);
        }
        if let Some(control) = self.control {
            game.set_tag("TimeControl", control.tag());
        }
        self.tags.iter().for_each(|(name, value)| game.set_tag(name, value));
        let seat =
            |it| if it == self.side { Seat::Person } else { Seat::Remote(self.remote.clone()) };
        Match::new(game, None, Color::ALL.map(seat), self.control.map(Clock::new))
    }
}

/// What a player asks of the server.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PlayerAction {
    /// Valid only when exactly `after` half-moves have been played, so that resending it is safe.
    Move {
        after: usize,
        uci: String,
        offers_draw: bool,
    },
    /// `true` offers, accepts or claims a draw. `false` declines one.
    Draw(bool),
    TakeBack(bool),
    Abort,
    Resign,
    ClaimVictory,
    ClaimDraw,
    Rematch,
    Say(String),
    /// Another stream has said that the game is over.
    #[serde(skip)]
    Confirm(End),
}

/// A message from the server, or about the connection to it.
#[derive(Debug, Clone)]
pub enum GameUpdate {
    Game(Arc<Heading>, Standing),
    /// The game is over, though the last state never came.
    Ended(End),
    Chat {
        name: String,
        text: String,
    },
    /// The opponent has gone, and a win may be claimed after this long.
    Gone(Option<Duration>),
    Back,
    /// The server has answered the player's last action.
    Done,
    Refused {
        is_move: bool,
        why: String,
    },
    Warning(String),
    /// The connection is being made again.
    Down(String),
    /// The connection is closed for good.
    Closed(Option<String>),
}

impl GameUpdate {
    pub fn chat(name: &str, text: &str) -> GameUpdate {
        GameUpdate::Chat { name: tidy(name, LONGEST_NAME), text: tidy(text, 2 * LONGEST_CHAT) }
    }
}

/// Replays moves that came as text.
pub fn replay<'a>(
    start: Position,
    words: impl IntoIterator<Item = &'a str>,
) -> Result<(Game, Vec<Move>), BadData> {
    let (mut game, mut moves) = (Game::new(start), Vec::new());
    game.set_ends_when_dead(false);
    for word in words {
        let word = tidy(word, 12);
        let illegal = |why| BadData::Move(word.clone(), Box::new(why));
        let mv = san::parse_in_game(&game, &word).map_err(illegal)?;
        game.play(mv).map_err(|it| illegal(it.into()))?;
        moves.push(mv);
    }
    game.set_ends_when_dead(true);
    Ok((game, moves))
}

/// A control that can be stored and read back. Lichess allows one with no time but its increment.
pub fn control_of(base: Duration, increment: Duration) -> Option<TimeControl> {
    let base = if base.is_zero() { increment } else { base };
    TimeControl::from_tag(&TimeControl { base, increment }.tag()).ok()
}
