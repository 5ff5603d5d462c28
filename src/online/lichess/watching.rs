//! Other people's games as they are played: Lichess TV, and broadcasts.

use std::time::Duration;

use arbiter::{
    engine::Color,
    game::Game,
    notation::{fen, pgn, san},
};
use serde::Deserialize;

use super::{
    Lichess, NAME, NDJSON, PGN,
    model::{Player, Text, position},
    reconnecting::keep_listening,
};
use crate::{
    online::{
        error::{BadData, NetError, tidy},
        game::Side,
        pacing::Allowance,
    },
    play::Id,
};

/// Players over the board may think for long.
const SILENT_ROUND: Duration = Duration::from_secs(300);
const SILENT_TV: Duration = Duration::from_secs(60);
/// In bytes.
const LONGEST_GAME: usize = 256 << 10;
const MOST_ROUNDS: usize = 30;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Channel {
    Tv,
    Round(Id),
}

pub enum BroadcastUpdate {
    /// A game as it now stands, with what tells it from the others.
    Game(String, Box<Game>),
    Warning(NetError),
    Down(NetError),
    Closed(NetError),
}

#[derive(Deserialize)]
pub(super) struct Top {
    active: Vec<Broadcast>,
}

#[derive(Deserialize)]
struct Broadcast {
    tour: Named,
    round: Named,
}

#[derive(Deserialize)]
struct Named {
    id: Id,
    name: Text,
}

#[derive(Deserialize)]
pub(super) struct Feed {
    t: String,
    #[serde(default)]
    d: serde_json::Value,
}

#[derive(Deserialize)]
struct Shown {
    fen: String,
    #[serde(default)]
    players: Vec<Seated>,
    #[serde(default)]
    lm: Text,
    wc: Option<u32>,
    bc: Option<u32>,
}

#[derive(Deserialize)]
struct Seated {
    color: Side,
    #[serde(default)]
    user: Player,
    rating: Option<u16>,
}

impl Feed {
    /// Says whether the game has changed.
    pub(super) fn change(self, game: &mut Game) -> Result<bool, BadData> {
        if !["featured", "fen"].contains(&&*self.t) {
            return Ok(false);
        }
        game.set_ends_when_dead(false);
        let shown = Shown::deserialize(self.d).map_err(BadData::malformed)?;
        let mv = san::parse_in_game(game, &shown.lm.0).ok().filter(|_| self.t == "fen");
        let after = mv.and_then(|it| game.position().play(it).ok());
        let pieces = |fen: &str| fen.split(' ').next().map(str::to_owned);
        let follows = after.is_some_and(|it| pieces(&fen::write(&it)) == pieces(&shown.fen));
        if let Some(mv) = mv.filter(|_| follows) {
            game.play(mv).map_err(BadData::malformed)?;
            let seconds = [shown.wc, shown.bc][!game.position().turn() as usize];
            game.notes_mut(game.current()).clock = seconds.map(|it| Duration::from_secs(it.into()));
            return Ok(true);
        }
        // A new game, or a move was missed.
        let mut next = Game::new(position(&shown.fen, false)?);
        game.tags().filter(|_| self.t == "fen").for_each(|(name, value)| next.set_tag(name, value));
        next.set_tag("Event", "Lichess TV");
        for Seated { color, user, rating } in shown.players {
            let side = Color::from(color);
            next.set_tag(&side.to_string(), user.name());
            rating.inspect(|it| next.set_tag(&format!("{side}Elo"), it.to_string()));
        }
        *game = next;
        Ok(true)
    }
}

/// Gathers lines into games. Each ends with its result, outside any comment.
#[derive(Default)]
pub(super) struct Gatherer {
    text: String,
    is_in_comment: bool,
}

impl Gatherer {
    pub(super) fn take(&mut self, line: &str) -> Option<BroadcastUpdate> {
        let warning = |why| Some(BroadcastUpdate::Warning(NetError::Unusable(NAME, why)));
        if self.text.len() + line.len() > LONGEST_GAME {
            *self = Gatherer::default();
            return warning(BadData::LongGame);
        }
        self.text += line;
        if !self.is_in_comment && line.trim_start().starts_with('[') {
            return None;
        }
        self.is_in_comment =
            line.rfind(['{', '}']).map_or(self.is_in_comment, |at| line[at..].starts_with('{'));
        let last = line.split_whitespace().last()?;
        if self.is_in_comment || !["*", "1-0", "0-1", "1/2-1/2", "½-½", "0-0"].contains(&last) {
            return None;
        }
        let text = std::mem::take(&mut self.text);
        let record = pgn::Reader::new(text.as_bytes()).flatten().next()?;
        if let Some(fault) = record.fault {
            return warning(BadData::Game(fault));
        }
        let tag = |name| tidy(record.game.tag(name).unwrap_or_default(), 300);
        let key = Some(tag("GameURL")).filter(|it| !it.is_empty());
        Some(BroadcastUpdate::Game(
            key.unwrap_or_else(|| tag("White") + &tag("Black")),
            Box::new(record.game),
        ))
    }
}

impl Lichess {
    /// The rounds that are on now, with their names.
    pub fn rounds(&self) -> Result<Vec<(Id, String)>, NetError> {
        let top: Top = self.network.lichess.get("/api/broadcast/top").json()?;
        let named =
            |it: Broadcast| (it.round.id, format!("{}, {}", it.tour.name.0, it.round.name.0));
        Ok(top.active.into_iter().take(MOST_ROUNDS).map(named).collect())
    }

    /// Runs until it is stopped, or cannot work again.
    pub fn watch(
        &self,
        channel: &Channel,
        is_stopped: &dyn Fn() -> bool,
        tell: &dyn Fn(BroadcastUpdate),
    ) -> BroadcastUpdate {
        let listen = || match channel {
            Channel::Tv => self.watch_tv(is_stopped, tell),
            Channel::Round(id) => self.watch_round(id, is_stopped, tell),
        };
        let error = keep_listening(listen, is_stopped, |error| tell(BroadcastUpdate::Down(error)));
        BroadcastUpdate::Closed(error.about("broadcast"))
    }

    fn watch_tv(
        &self,
        is_stopped: &dyn Fn() -> bool,
        tell: &dyn Fn(BroadcastUpdate),
    ) -> Result<(), NetError> {
        let mut stream =
            self.network.lichess.get("/api/tv/feed").accept(NDJSON).stream(SILENT_TV)?;
        let mut game = Game::default();
        while let Some(feed) = stream.json::<Feed>(is_stopped)? {
            match feed.change(&mut game) {
                Ok(true) => tell(BroadcastUpdate::Game(String::new(), Box::new(game.clone()))),
                Ok(false) => {}
                Err(why) => tell(BroadcastUpdate::Warning(NetError::Unusable(NAME, why))),
            }
        }
        Ok(())
    }

    fn watch_round(
        &self,
        id: &Id,
        is_stopped: &dyn Fn() -> bool,
        tell: &dyn Fn(BroadcastUpdate),
    ) -> Result<(), NetError> {
        let call = self.get("/api/stream/broadcast/round/{}.pgn").at(id).public();
        let (mut stream, mut gatherer) =
            (call.accept(PGN).stream(SILENT_ROUND)?.unthrottled(), Gatherer::default());
        let mut allowance = Allowance::for_messages();
        while let Some(line) = stream.line(is_stopped)? {
            if let Some(update) = gatherer.take(&line) {
                allowance.wait_and_take();
                tell(update);
            }
        }
        Ok(())
    }
}
