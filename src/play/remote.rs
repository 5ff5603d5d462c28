//! A match that is kept elsewhere: at Lichess, or by a host. Its server says how it stands.

use std::time::Duration;

use arbiter::{
    engine::{Color, Move, Refusal},
    game::{Ending, Game, History, NodeId, Outcome},
};
use serde::{Deserialize, Serialize};

use super::{seat::Seat, state::Match};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Venue {
    Lichess,
    /// On the local network, with this computer as the host.
    Hosted,
    Joined,
}

/// Letters and digits only, so that it is safe in an address and in a file's name.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Id(String);

#[derive(Debug, thiserror::Error)]
#[error("an id is not 1 to 16 letters and digits")]
pub struct BadId;

impl TryFrom<String> for Id {
    type Error = BadId;

    fn try_from(text: String) -> Result<Id, BadId> {
        let is_plain = text.bytes().all(|it| it.is_ascii_alphanumeric());
        if is_plain && (1..=16).contains(&text.len()) { Ok(Id(text)) } else { Err(BadId) }
    }
}

impl std::fmt::Display for Id {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl Id {
    pub fn random() -> Id {
        Id(std::iter::repeat_with(fastrand::alphanumeric).take(8).collect())
    }
}

/// The seat of someone at another computer.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remote {
    pub venue: Venue,
    pub id: Id,
    pub allows_coach: bool,
    pub allows_takebacks: bool,
    /// By the server's word. A game that was called off is over, and has no result.
    pub is_over: bool,
}

impl Remote {
    pub fn is(&self, other: &Remote) -> bool {
        (self.venue, &self.id) == (other.venue, &other.id)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// Mate, stalemate, or a draw that needs no claim.
    Board,
    Resignation,
    Time,
    /// Agreed or claimed.
    Draw,
    /// A player went away.
    Left,
    Aborted,
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct End {
    pub cause: Cause,
    pub winner: Option<Color>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Standing {
    pub moves: Vec<Move>,
    pub clocks: Option<[Duration; 2]>,
    pub is_ticking: bool,
    pub end: Option<End>,
    pub draw_offer: Option<Color>,
    pub takeback_offer: Option<Color>,
    pub rematch_offer: Option<Color>,
    /// The time that the side to move has left for its first move.
    pub first_move_within: Option<Duration>,
}

/// From a `TimeControl` tag like `3 days per move`, which Lichess gives a correspondence game.
pub fn days_per_move(tag: &str) -> Option<u8> {
    let (days, unit) = tag.split_once(' ')?;
    days.parse().ok().filter(|_| matches!(unit, "day per move" | "days per move"))
}

impl Match {
    /// The other side's seat, if it is at another computer.
    pub fn remote(&self) -> Option<&Remote> {
        self.seats.iter().find_map(Seat::remote)
    }

    /// The same, while the game goes on.
    pub fn live_remote(&self) -> Option<&Remote> {
        self.remote().filter(|it| !it.is_over)
    }

    /// Takes the server's word for the moves, the clocks and the end.
    pub fn take_standing(&mut self, standing: &Standing) -> Result<(), Refusal> {
        self.set_main_line(&standing.moves)?;
        self.set_clocks(standing.clocks, standing.is_ticking);
        if let Some(end) = standing.end {
            self.finish(end);
        }
        Ok(())
    }

    pub fn set_clocks(&mut self, left: Option<[Duration; 2]>, is_ticking: bool) {
        let Some((clock, left)) = self.clock.as_mut().zip(left) else { return };
        Color::ALL.into_iter().for_each(|side| clock.set(side, left[side as usize]));
        self.is_paused = !is_ticking;
        self.note_clock();
    }

    /// Makes these moves the main line. Someone who is looking at an earlier move stays there.
    pub fn set_main_line(&mut self, moves: &[Move]) -> Result<(), Refusal> {
        self.game.set_ends_when_dead(self.remote().is_some_and(|it| it.venue != Venue::Lichess));
        let (looking_at, game) = (self.looking_back_at(), &mut self.game);
        let (known, line) = (game.main_line().zip(moves), &*game);
        let same = known.take_while(|&(id, &mv)| line[id].last_move() == Some(mv));
        let (count, last) = same.fold((0, NodeId::START), |(count, _), (id, _)| (count + 1, id));
        game.set_result(None);
        game.go_to(last);
        let is_cut = !game.at_main_end();
        let played = moves[count..].iter().try_for_each(|&mv| {
            drop_continuations(game);
            game.play(mv)
        });
        drop_continuations(game);
        game.go_to(looking_at.filter(|_| !is_cut).unwrap_or(game.main_end()));
        played
    }

    /// Takes the moves, clock times and result of a newer record of a game that is being watched.
    pub fn take_record(&mut self, record: &Game) -> Result<(), Refusal> {
        let nodes = Vec::from_iter(record.main_line().map(|id| &record[id]));
        self.set_main_line(&Vec::from_iter(nodes.iter().map_while(|it| it.last_move())))?;
        for (id, node) in Vec::from_iter(self.game.main_line()).into_iter().zip(nodes) {
            if let Some(left) = node.notes().clock {
                self.game.notes_mut(id).clock = Some(left);
            }
        }
        self.game.set_result(record.result());
        Ok(())
    }

    fn looking_back_at(&self) -> Option<NodeId> {
        Some(self.game.current()).filter(|_| !self.game.at_main_end())
    }

    fn finish(&mut self, End { cause, winner }: End) {
        let game = &mut self.game;
        game.go_to(game.main_end());
        let (ending, termination) = match cause {
            Cause::Resignation => (Ending::Resignation, "Normal"),
            Cause::Time => (Ending::Time, "Time forfeit"),
            Cause::Draw => (
                game.claims().first().map_or(Ending::Agreement, |&it| Ending::Claimed(it)),
                "Normal",
            ),
            Cause::Left | Cause::Aborted => (Ending::Unstated, "Abandoned"),
            Cause::Board | Cause::Other => (Ending::Unstated, "Normal"),
        };
        game.set_result((cause != Cause::Aborted).then(|| Outcome::stated(winner, ending)));
        game.set_tag("Termination", termination);
        for seat in &mut self.seats {
            if let Seat::Remote(remote) = seat {
                remote.is_over = true;
            }
        }
        (self.permissions, self.history) = (Default::default(), History::keeping(&self.game));
    }
}

fn drop_continuations(game: &mut Game) {
    while let Some(&next) = game[game.current()].children().first() {
        game.delete(next);
    }
}
