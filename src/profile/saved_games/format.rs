//! What a saved file holds: standard PGN or a setup file, with what is needed to resume.

use std::{path::Path, time::Duration};

use arbiter::{
    engine::Color,
    game::{Clock, Game, NodeId, TimeControl},
    notation::{pgn, setup::Reader, text},
};

use super::super::stored_seat;
use crate::{
    collections::in_file::GameInFile,
    files::stored::{self, Unreadable},
    game_text::ends_with_result,
    play::{Remote, Seat},
};

const FORMAT: &str = "ArbiterFormat";
const TITLE: &str = "ArbiterTitle";
const CLOCKS: &str = "ArbiterClocks";
const BOTTOM: &str = "ArbiterBottom";
const PLACE: &str = "ArbiterPlace";
const SEATS: [&str; 2] = ["ArbiterWhite", "ArbiterBlack"];
const IN_FILE: &str = "ArbiterInFile";
const RATED: &str = "ArbiterRated";
const OWN_TAGS: [&str; 9] =
    [FORMAT, RATED, TITLE, CLOCKS, BOTTOM, PLACE, IN_FILE, SEATS[0], SEATS[1]];
const SETUP_FORMAT: &str = "# Arbiter format ";
const SETUP_TITLE: &str = "# Arbiter title ";
const SETUP_MOVES: &str = "# Arbiter moves done ";
const SETUP_END: &str = "# Arbiter end";

#[derive(Debug, Clone)]
pub enum Snapshot {
    Game(Box<GameSnapshot>),
    Exercise(ExerciseSnapshot),
}

#[derive(Debug, Clone)]
pub struct GameSnapshot {
    pub game: Game,
    pub title: Option<String>,
    pub clock: Option<Clock>,
    pub flipped: bool,
    pub seats: [Seat; 2],
    /// Whether its result is still to count for the person's rating.
    pub is_rated: bool,
    /// The place in a file of the person's that it came from, or was saved to.
    pub in_file: Option<GameInFile>,
}

#[derive(Debug, Clone)]
pub struct ExerciseSnapshot {
    pub title: String,
    /// The setup file.
    pub text: String,
    pub moves_done: usize,
}

#[derive(Debug, thiserror::Error)]
enum Damage {
    #[error("it is empty")]
    Empty,
    #[error("on line {}, {}", .0.line(), .0)]
    Fault(pgn::Fault),
    #[error("it does not end with its one game's result")]
    NoResult,
    #[error("its clocks cannot be read")]
    Clocks,
    #[error("its players cannot be read")]
    Seats,
    #[error("its end is missing")]
    NoEnd,
}

impl From<Damage> for Unreadable {
    fn from(damage: Damage) -> Unreadable {
        Unreadable::Damaged(damage.into())
    }
}

impl GameSnapshot {
    /// As against a game from elsewhere that was opened, and then changed.
    pub fn is_played_here(&self) -> bool {
        self.title.is_none() || self.clock.is_some() || !self.seats.iter().all(Seat::is_person)
    }
}

impl Snapshot {
    /// A new game for two with no move yet, which is not worth a file.
    pub fn is_blank(&self) -> bool {
        let Snapshot::Game(saved) = self else { return false };
        saved.seats.iter().all(Seat::is_person)
            && saved.game.main_end() == NodeId::START
            && *saved.game.position() == Default::default()
    }

    /// The seat of an opponent at another computer.
    pub fn remote(&self) -> Option<&Remote> {
        let Snapshot::Game(saved) = self else { return None };
        saved.seats.iter().find_map(Seat::remote)
    }

    pub(super) fn extension(&self) -> &'static str {
        if matches!(self, Snapshot::Game(_)) { "pgn" } else { "txt" }
    }

    pub(super) fn into_text(self) -> String {
        match self {
            Snapshot::Game(saved) => write_game(*saved),
            Snapshot::Exercise(ExerciseSnapshot { title, text, moves_done }) => format!(
                "{SETUP_FORMAT}{}\n{SETUP_TITLE}{title}\n{SETUP_MOVES}{moves_done}\n{text}{SETUP_END}\n",
                stored::FORMAT
            ),
        }
    }
}

fn write_game(
    GameSnapshot { mut game, title, clock, flipped, seats, is_rated, in_file }: GameSnapshot,
) -> String {
    for tag in OWN_TAGS {
        game.remove_tag(tag);
    }
    // The moves were played under our rules, whatever the file that they came from called its own.
    if !game.is_chess960() {
        game.remove_tag("Variant");
    }
    game.set_tag(FORMAT, stored::FORMAT.to_string());
    if let Some(title) = title {
        game.set_tag(TITLE, title);
    }
    if let Some(clock) = clock {
        let [white, black] = Color::ALL.map(|side| clock.left(side).as_millis());
        game.set_tag("TimeControl", clock.control.tag());
        game.set_tag(CLOCKS, format!("{white} {black}"));
    }
    for (tag, seat) in SEATS.into_iter().zip(seats).filter(|(_, it)| !it.is_person()) {
        game.set_tag(tag, stored_seat::write(&seat));
    }
    if let Some(json) = in_file.and_then(|it| serde_json::to_string(&it).ok()) {
        game.set_tag(IN_FILE, json);
    }
    if is_rated {
        game.set_tag(RATED, "yes");
    }
    if flipped {
        game.set_tag(BOTTOM, Color::Black.name());
    }
    if !game.at_main_end() {
        game.set_tag(PLACE, place(&game));
    }
    pgn::write(&game)
}

/// How many moves lead to the current place, then `ply:variation` wherever they leave a main line.
fn place(game: &Game) -> String {
    let line = game.current_line();
    let plies = line.iter().position(|&id| id == game.current()).map_or(0, |at| at + 1);
    let branch = |(ply, &id): (usize, &NodeId)| {
        let variation = game[game[id].parent()?].children().iter().position(|&it| it == id)?;
        (variation > 0).then(|| format!(" {}:{variation}", ply + 1))
    };
    format!("{plies}{}", line[..plies].iter().enumerate().filter_map(branch).collect::<String>())
}

fn find_place(game: &Game, place: &str) -> Option<NodeId> {
    let mut words = place.split(' ');
    let plies: usize = words.next()?.parse().ok()?;
    let mut branches = words.filter_map(|word| word.split_once(':')).peekable();
    (1..=plies).try_fold(NodeId::START, |id, ply| {
        let branch = branches.next_if(|(at, _)| at.parse() == Ok(ply));
        game[id].children().get(branch.map_or(Ok(0), |(_, it)| it.parse()).ok()?).copied()
    })
}

pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Snapshot, Unreadable> {
    if path.extension().is_some_and(|it| it == "pgn") {
        read_game(bytes)
    } else {
        read_exercise(bytes)
    }
}

fn check_version(version: Option<&str>) -> Result<(), Unreadable> {
    stored::check_format(version.and_then(|version| version.trim().parse().ok()))
}

fn read_game(bytes: &[u8]) -> Result<Snapshot, Unreadable> {
    let mut records = pgn::Reader::new(bytes).flatten();
    let record = records.next().ok_or(Damage::Empty)?;
    let mut game = record.game;
    check_version(game.tag(FORMAT))?;
    if let Some(fault) = record.fault {
        return Err(Damage::Fault(fault).into());
    }
    if !ends_with_result(bytes) || records.next().is_some() {
        return Err(Damage::NoResult.into());
    }
    let clock = game.tag(CLOCKS).map(|left| read_clock(game.tag("TimeControl"), left));
    let clock = clock.map(|clock| clock.ok_or(Damage::Clocks)).transpose()?;
    let [Some(white), Some(black)] =
        SEATS.map(|tag| game.tag(tag).map_or(Some(Seat::Person), stored_seat::read))
    else {
        return Err(Damage::Seats.into());
    };
    let place = game.tag(PLACE).and_then(|place| find_place(&game, place));
    game.go_to(place.unwrap_or(game.main_end()));
    let (title, flipped) = (game.tag(TITLE).map(str::to_owned), game.tag(BOTTOM) == Some("black"));
    let is_rated = game.tag(RATED) == Some("yes");
    let in_file = game.tag(IN_FILE).and_then(|json| serde_json::from_str(json).ok());
    for tag in OWN_TAGS {
        game.remove_tag(tag);
    }
    Ok(Snapshot::Game(Box::new(GameSnapshot {
        game,
        title,
        clock,
        flipped,
        seats: [white, black],
        is_rated,
        in_file,
    })))
}

fn read_clock(control: Option<&str>, left: &str) -> Option<Clock> {
    let mut clock = Clock::new(TimeControl::from_tag(control?).ok()?);
    let (white, black) = left.split_once(' ')?;
    clock.set(Color::White, Duration::from_millis(white.parse().ok()?));
    clock.set(Color::Black, Duration::from_millis(black.parse().ok()?));
    Some(clock)
}

fn read_exercise(bytes: &[u8]) -> Result<Snapshot, Unreadable> {
    let text = text::decode(bytes).into_owned();
    let header = |start: &str| text.lines().find_map(|line| line.strip_prefix(start));
    check_version(header(SETUP_FORMAT))?;
    if header(SETUP_END).is_none()
        || !Reader::new(text.chars()).any(|it| it.statement.has_squares())
    {
        return Err(Damage::NoEnd.into());
    }
    let title = header(SETUP_TITLE).unwrap_or("Exercise").to_owned();
    let moves_done = header(SETUP_MOVES).and_then(|count| count.parse().ok()).unwrap_or(0);
    Ok(Snapshot::Exercise(ExerciseSnapshot { title, text, moves_done }))
}
