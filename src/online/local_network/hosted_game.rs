//! What the two sides say to each other. The host always sends the whole game, so a message that
//! was lost needs no repeating.

use std::time::Duration;

use arbiter::{
    engine::{Color, Position},
    game::{Game, TimeControl},
    notation::fen,
};
use serde::{Deserialize, Serialize};

use crate::{
    online::{
        error::{BadData, tidy},
        game::{Heading, LONGEST_NAME, PlayerAction, Side, replay},
    },
    play::{Cause, End, Id, Remote, Standing, StartPosition, Venue},
};

/// What the host chooses.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// As in PGN: `300+3`.
    clock: Option<String>,
    /// The host's. Without one, it is random.
    side: Option<Side>,
    fen: Option<String>,
    chess960: bool,
    pub takebacks: bool,
    pub coach: bool,
}

impl Terms {
    /// With takebacks, and without the coach.
    pub fn new(clock: Option<TimeControl>, side: Option<Color>, start: StartPosition) -> Terms {
        let position = match start {
            StartPosition::Position(position) => Some(position),
            StartPosition::Chess960(number) => number.and_then(Position::chess960),
            StartPosition::Standard => None,
        };
        Terms {
            clock: clock.map(TimeControl::tag),
            side: side.map(Side::from),
            fen: position.as_ref().map(fen::write),
            chess960: matches!(start, StartPosition::Chess960(_)),
            takebacks: true,
            coach: false,
        }
    }

    pub fn control(&self) -> Option<TimeControl> {
        TimeControl::from_tag(self.clock.as_ref()?).ok()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostedGame {
    pub id: Id,
    pub terms: Terms,
    pub fen: String,
    pub host_side: Side,
    pub host_name: String,
    pub guest_name: String,
    pub moves: Vec<String>,
    /// In milliseconds, for White and Black.
    pub clocks: Option<[u32; 2]>,
    pub is_ticking: bool,
    /// With the winner.
    pub end: Option<(Cause, Option<Side>)>,
    pub draw_offer: Option<Side>,
    pub takeback_offer: Option<Side>,
    pub rematch_offer: Option<Side>,
}

impl HostedGame {
    pub fn new(terms: Terms, host_name: String) -> HostedGame {
        let shuffled = Position::chess960(fastrand::u16(..960)).filter(|_| terms.chess960);
        HostedGame {
            id: Id::random(),
            fen: terms.fen.clone().unwrap_or_else(|| fen::write(&shuffled.unwrap_or_default())),
            host_side: terms.side.unwrap_or_else(|| Color::ALL[fastrand::usize(..2)].into()),
            host_name,
            guest_name: String::new(),
            moves: Vec::new(),
            clocks: terms.control().map(|it| [it.base.as_millis() as u32; 2]),
            is_ticking: false,
            end: None,
            draw_offer: None,
            takeback_offer: None,
            rematch_offer: None,
            terms,
        }
    }

    /// The game as one side sees it, with every move checked.
    pub fn read(&self, venue: Venue) -> Result<(Heading, Standing, Game), BadData> {
        let start = fen::parse(&self.fen).map_err(|why| BadData::Position(why.into()))?;
        let (game, moves) = replay(start, self.moves.iter().map(|it| &**it))?;
        let host = Color::from(self.host_side);
        let name = |side| {
            let (name, unnamed) =
                if side == host { (&self.host_name, "Host") } else { (&self.guest_name, "Guest") };
            Some(tidy(name, LONGEST_NAME)).filter(|it| !it.is_empty()).unwrap_or(unnamed.to_owned())
        };
        let heading = Heading {
            remote: Remote {
                venue,
                id: self.id.clone(),
                allows_coach: self.terms.coach,
                allows_takebacks: self.terms.takebacks,
                is_over: false,
            },
            side: if venue == Venue::Hosted { host } else { !host },
            names: Color::ALL.map(name),
            start,
            control: self.terms.control(),
            tags: Vec::from_iter(self.terms.chess960.then(|| ("Variant", "Chess960".to_owned()))),
            offer_rules: None,
        };
        let standing = Standing {
            moves,
            clocks: self.clocks.map(|both| both.map(|it| Duration::from_millis(it.into()))),
            is_ticking: self.is_ticking,
            end: self.end.map(|(cause, winner)| End { cause, winner: winner.map(Color::from) }),
            draw_offer: self.draw_offer.map(Color::from),
            takeback_offer: self.takeback_offer.map(Color::from),
            rematch_offer: self.rematch_offer.map(Color::from),
            first_move_within: None,
        };
        Ok((heading, standing, game))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum ToHost {
    Hello {
        name: String,
        secret: String,
    },
    /// With the game that it is meant for.
    PlayerAction(Id, PlayerAction),
    Ping,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum ToGuest {
    HostedGame(Box<HostedGame>),
    Said(String),
    Refused { is_move: bool, why: String },
    Full,
    Ping,
}
