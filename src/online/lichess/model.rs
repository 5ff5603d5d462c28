//! Lichess's JSON, as far as it is used. Other fields and kinds of event are ignored.

use std::time::Duration;

use arbiter::{
    engine::{Color, Position},
    game::TimeControl,
    notation::loose_fen::{self, Rules},
};
use serde::{Deserialize, Deserializer};

use super::terms::{AI_NAME, DAYS_TAG, RATED_EVENT};
use crate::{
    online::{
        error::{BadData, tidy},
        game::{Heading, LONGEST_NAME, Side, control_of, replay},
        offers::OfferRules,
    },
    play::{
        Cause, End, Id, Remote, Standing, Venue,
        fair_play::{LICHESS, NO_CLOCK, UNTERMINATED},
    },
};

const CORRESPONDENCE: &str = "correspondence";

/// Text that is short and safe to print. Null reads as empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
        let text = Option::<String>::deserialize(deserializer)?;
        Ok(Text(tidy(&text.unwrap_or_default(), 2 * LONGEST_NAME)))
    }
}

#[derive(Debug, Clone, Deserialize)]
pub struct Account {
    pub id: Text,
    pub username: Text,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Player {
    pub id: Text,
    name: Text,
    username: Text,
    pub rating: Option<u16>,
    #[serde(alias = "aiLevel")]
    pub ai: Option<u8>,
}

impl Player {
    pub fn name(&self) -> String {
        match self.ai {
            Some(level) => format!("{AI_NAME}{level}"),
            None => {
                let mut names = [&self.name, &self.username, &self.id].into_iter();
                names.find(|it| !it.0.is_empty()).map_or("Anonymous", |it| &it.0).to_owned()
            }
        }
    }

    pub fn with_rating(&self) -> String {
        self.rating.map_or(self.name(), |rating| format!("{} ({rating})", self.name()))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Variant {
    pub key: Text,
    pub name: Text,
}

pub fn is_played_here(variant: &str) -> bool {
    ["", "standard", "chess960", "fromPosition"].contains(&variant)
}

impl Variant {
    pub fn is_chess960(&self) -> bool {
        self.key.0 == "chess960"
    }

    /// Why it cannot be played.
    fn objection(&self) -> Option<BadData> {
        let name = if self.name.0.is_empty() { &self.key.0 } else { &self.name.0 };
        (!is_played_here(&self.key.0)).then(|| BadData::Variant(name.clone()))
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(untagged)]
pub enum Status {
    Name(Text),
    Object { name: Text },
}

impl Status {
    pub fn end(&self, winner: Option<Side>) -> Option<End> {
        let (Status::Name(name) | Status::Object { name }) = self;
        let cause = match name.0.as_str() {
            "created" | "started" => return None,
            "mate" | "stalemate" => Cause::Board,
            "resign" => Cause::Resignation,
            "outoftime" => Cause::Time,
            "draw" => Cause::Draw,
            // This is no fall of the flag.
            "timeout" => Cause::Left,
            "noStart" if winner.is_some() => Cause::Left,
            "aborted" | "noStart" => Cause::Aborted,
            _ => Cause::Other,
        };
        Some(End { cause, winner: winner.map(Color::from) })
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Compat {
    board: Option<bool>,
}

const TOO_FAST: &str = "Lichess allows no program to play at that pace";

fn is_too_fast(speed: &Text, compat: Option<&Compat>) -> bool {
    speed.0.to_lowercase().ends_with("bullet") || compat.is_some_and(|it| it.board == Some(false))
}

/// One of the account's games.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub game_id: Id,
    #[serde(default)]
    pub opponent: Player,
    #[serde(default)]
    pub speed: Text,
    #[serde(default)]
    variant: Variant,
    pub is_my_turn: Option<bool>,
    compat: Option<Compat>,
    status: Option<Status>,
    winner: Option<Side>,
}

impl Summary {
    pub fn is_real_time(&self) -> bool {
        self.speed.0 != CORRESPONDENCE
    }

    /// Why it cannot be played here, as a clause.
    pub fn objection(&self) -> Option<String> {
        let is_too_fast = is_too_fast(&self.speed, self.compat.as_ref());
        self.variant
            .objection()
            .map(|why| why.to_string())
            .or(is_too_fast.then(|| TOO_FAST.to_owned()))
    }

    pub fn end(&self) -> Option<End> {
        self.status.as_ref()?.end(self.winner)
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Playing {
    pub now_playing: Vec<Summary>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Pace {
    limit: Option<u32>,
    increment: u32,
    days_per_turn: Option<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Challenge {
    pub id: Id,
    pub challenger: Option<Player>,
    pub dest_user: Option<Player>,
    #[serde(default)]
    variant: Variant,
    #[serde(default)]
    rated: bool,
    #[serde(default)]
    speed: Text,
    #[serde(default)]
    time_control: Pace,
    /// The challenger's.
    #[serde(default)]
    color: Text,
    #[serde(default)]
    pub decline_reason: Text,
}

impl Challenge {
    pub fn sender(&self) -> Player {
        self.challenger.clone().unwrap_or_default()
    }

    /// Why it is declined: Lichess's word for that, and a clause.
    pub fn objection(&self, compat: Option<&Compat>) -> Option<(&'static str, String)> {
        let too_fast = is_too_fast(&self.speed, compat).then(|| ("tooFast", TOO_FAST.to_owned()));
        self.variant.objection().map(|why| ("variant", why.to_string())).or(too_fast)
    }

    /// `5+3, casual, you play Black`
    pub fn terms(&self) -> String {
        let Pace { limit, increment, days_per_turn } = self.time_control;
        let mut words = vec![match (limit, days_per_turn) {
            (Some(seconds), _) => format!("{}+{increment}", f64::from(seconds) / 60.0),
            (_, Some(days)) => super::terms::Pace::Days(days).to_string(),
            _ => "no clock".to_owned(),
        }];
        words.push(if self.rated { "rated" } else { "casual" }.to_owned());
        words.extend(
            ["chess960", "fromPosition"]
                .contains(&&*self.variant.key.0)
                .then(|| self.variant.name.0.clone()),
        );
        let theirs = Color::ALL.into_iter().find(|it| it.name() == self.color.0);
        words.extend(theirs.map(|it| format!("you play {}", !it)));
        words.join(", ")
    }
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum AccountEvent {
    GameStart {
        game: Summary,
    },
    GameFinish {
        game: Summary,
    },
    Challenge {
        challenge: Challenge,
        compat: Option<Compat>,
    },
    ChallengeCanceled {
        challenge: Challenge,
    },
    ChallengeDeclined {
        challenge: Challenge,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum GameEvent {
    GameFull(Box<Full>),
    GameState(State),
    ChatLine {
        room: Option<String>,
        username: Text,
        text: String,
    },
    OpponentGone {
        gone: bool,
        claim_win_in_seconds: Option<u16>,
    },
    #[serde(other)]
    Unknown,
}

/// In milliseconds.
#[derive(Debug, Deserialize)]
struct Control {
    initial: u32,
    increment: u32,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Full {
    id: Id,
    #[serde(default)]
    variant: Variant,
    #[serde(default)]
    speed: Text,
    #[serde(default)]
    rated: bool,
    created_at: Option<i64>,
    white: Player,
    black: Player,
    initial_fen: Option<String>,
    clock: Option<Control>,
    days_per_turn: Option<u8>,
    tournament_id: Option<Text>,
    pub state: State,
}

impl Full {
    fn control(&self) -> Option<TimeControl> {
        let time = |it: u32| Duration::from_millis(it.into());
        self.clock.as_ref().and_then(|it| control_of(time(it.initial), time(it.increment)))
    }

    pub fn heading(&self, account: &Account) -> Result<Heading, BadData> {
        if let Some(why) = self.variant.objection() {
            return Err(why);
        }
        let players = [&self.white, &self.black];
        let side = Color::ALL.into_iter().find(|&it| players[it as usize].id == account.id);
        let side = side.ok_or(BadData::NotYourGame)?;
        let start = match self.initial_fen.as_deref() {
            None | Some("startpos") => Position::start(),
            Some(text) => position(text, self.variant.is_chess960())?,
        };
        let kind = if self.rated { RATED_EVENT } else { "Casual" };
        let began = self.created_at.and_then(|it| jiff::Timestamp::from_millisecond(it).ok());
        let stamp = |form| began.unwrap_or_else(jiff::Timestamp::now).strftime(form).to_string();
        let mut tags = vec![
            ("Event", format!("{kind} {} game", self.speed.0)),
            ("Site", format!("{LICHESS}/{}", self.id)),
            ("Date", stamp("%Y.%m.%d")),
            ("UTCDate", stamp("%Y.%m.%d")),
            ("UTCTime", stamp("%H:%M:%S")),
            ("Termination", UNTERMINATED.to_owned()),
        ];
        for (tag, player) in ["WhiteElo", "BlackElo"].into_iter().zip(players) {
            tags.extend(player.rating.map(|it| (tag, it.to_string())));
        }
        tags.extend(self.variant.is_chess960().then(|| ("Variant", "Chess960".to_owned())));
        let is_slow = self.clock.is_none() && self.speed.0 == CORRESPONDENCE;
        tags.extend(is_slow.then(|| ("TimeControl", NO_CLOCK.to_owned())));
        tags.extend(self.days_per_turn.map(|it| (DAYS_TAG, it.to_string())));
        let remote = Remote {
            venue: Venue::Lichess,
            id: self.id.clone(),
            allows_coach: false,
            allows_takebacks: true,
            is_over: false,
        };
        let names = players.map(Player::name);
        let offer_rules = Some(OfferRules {
            is_against_ai: players[!side as usize].ai.is_some(),
            is_tournament: self.tournament_id.is_some(),
        });
        Ok(Heading { remote, side, names, start, control: self.control(), tags, offer_rules })
    }
}

pub fn position(fen: &str, is_chess960: bool) -> Result<Position, BadData> {
    let reading = loose_fen::read(
        &tidy(fen, 200),
        if is_chess960 { Rules::Chess960 } else { Rules::Unstated },
    );
    reading.map(|it| it.epd.position).map_err(|why| BadData::Position(why.into()))
}

#[derive(Debug, Deserialize)]
pub struct State {
    moves: String,
    wtime: Option<i64>,
    btime: Option<i64>,
    status: Status,
    winner: Option<Side>,
    wdraw: Option<bool>,
    bdraw: Option<bool>,
    wtakeback: Option<bool>,
    btakeback: Option<bool>,
    expiration: Option<Expiration>,
}

/// The deadline for a side's first move.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Expiration {
    idle_millis: i64,
    millis_to_move: i64,
}

impl State {
    pub fn standing(&self, heading: &Heading) -> Result<Standing, BadData> {
        let (_, moves) = replay(heading.start, self.moves.split_whitespace())?;
        // The largest number stands for no clock.
        let time = |it: Option<i64>| {
            it.filter(|&it| it < i32::MAX.into()).map(|it| Duration::from_millis(it.max(0) as u64))
        };
        let asking = |flags: [Option<bool>; 2]| {
            Color::ALL.into_iter().find(|&it| flags[it as usize] == Some(true))
        };
        let end = self.status.end(self.winner);
        let expiration = self.expiration.as_ref().filter(|_| moves.len() < 2 && end.is_none());
        Ok(Standing {
            first_move_within: time(
                expiration.map(|it| it.millis_to_move.saturating_sub(it.idle_millis)),
            ),
            // Each side's first move is free.
            is_ticking: moves.len() >= 2 && end.is_none(),
            moves,
            clocks: time(self.wtime).zip(time(self.btime)).map(Into::into),
            end,
            draw_offer: asking([self.wdraw, self.bdraw]),
            takeback_offer: asking([self.wtakeback, self.btakeback]),
            rematch_offer: None,
        })
    }
}
