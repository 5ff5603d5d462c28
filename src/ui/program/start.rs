//! What the program opens on.

use std::path::PathBuf;

use arbiter::{
    engine::{Board, Color, Position},
    notation::setup::Entry,
};

use super::{hooks::HOOKS, preparing};
use crate::{
    collections::{
        classics::Classic, document::Document, puzzles::Selection, repertoire::RepertoireFile,
        source::Source,
    },
    files::{decoding::LegacyEncoding, places::Places},
    online::{
        lichess::{Session, address::Address},
        local_network::{guest::Guest, host::Host},
    },
    play::{Plan, Remote, Venue},
    profile::{folders::Folders, workout::Wanted},
    training::{guess::Guessing, preparation::Preparation, puzzle::RunKind, repertoire::Sides},
    ui::{
        activities::{
            exercise::Exercise,
            guess::{self, GuessActivity},
            local_game, puzzle, repertoire,
            repertoire_builder::{self, Target},
        },
        activity::{Command, Context, Now},
        browser::opening::Opened,
        clipboard::Clipboard,
        home,
        lobby::{
            lichess::{self, Purpose},
            local_network,
        },
        look::Environment,
        online::reading::open_address,
        shell::{app::App, runtime::RunError, screen, surroundings::Surroundings},
        workout,
    },
};

pub enum Start {
    /// The unfinished game, or else a new one for two.
    AsLeft,
    NewGame(Box<Plan>),
    Document(Source, Box<Document>),
    Puzzles(Selection, Option<RunKind>),
    Guess(Box<Guessing>),
    /// A built-in game to guess, or else the next one.
    Classic(Option<Box<Classic>>, Option<Color>),
    Today(Wanted),
    Repertoire(Box<RepertoireFile>),
    /// A file with its sides, or else the person's own repertoire, and the side to build.
    Building(Option<(PathBuf, Sides)>, Color),
    /// With the opponent's rating, if it is not to be the person's.
    Sparring(Box<RepertoireFile>, Option<u16>),
    /// With the person's side.
    SparringAgainst(Box<Preparation>, Color),
    Lichess(Box<(Session, Purpose)>),
    /// The same, once the person has logged in.
    LichessLogin(Box<Purpose>),
    Address(Address),
    Host(Box<Host>),
    Guest(Box<Guest>),
}

impl Start {
    /// The position that a document ends in, if it holds one game or one legal position.
    pub fn last_position(document: Document) -> Option<Position> {
        let game = match document {
            Document::Position(position, _) => return Some(position),
            Document::Game(record, ..) => record.game,
            Document::Setup(entries) => {
                let mut exercise = Exercise::new(entries, "");
                exercise.go_to(usize::MAX);
                return exercise.table.game().map(|game| *game.position());
            }
            _ => return None,
        };
        Some(*game[game.main_end()].position())
    }

    /// The board after every statement of a setup file.
    pub fn last_board(entries: Vec<Entry>) -> Board {
        let mut exercise = Exercise::new(entries, "");
        exercise.go_to(usize::MAX);
        exercise.table.board()
    }
}

pub fn run(start: Start, encoding: LegacyEncoding) -> Result<(), RunError> {
    screen::run(start.launch(encoding, false))
}

impl Start {
    /// Reads the person's files, and looks at their terminal.
    pub(in crate::ui) fn launch(self, encoding: LegacyEncoding, is_spoken: bool) -> App {
        let (folders, places) =
            (Folders::from_environment(), Places { encoding, ..Places::from_environment() });
        let mut found = Surroundings::load(folders, self.resumes(), Environment::detect(), places);
        found.user.clipboard = Clipboard::detect();
        found.user.network = Some(match &self {
            Start::Lichess(entry) => entry.0.lichess.network.clone(),
            _ => found.user.own_network(),
        });
        if matches!(self, Start::Lichess(_) | Start::LichessLogin(_)) {
            let is_at_lichess = |it: &Remote| it.venue == Venue::Lichess;
            found.unfinished.take_if(|it| !it.snapshot.remote().is_some_and(is_at_lichess));
        }
        self.within(found, is_spoken, Now::read())
    }

    pub(in crate::ui) fn resumes(&self) -> bool {
        matches!(self, Start::AsLeft | Start::Lichess(_) | Start::LichessLogin(_))
    }

    pub(in crate::ui) fn within(self, found: Surroundings, is_spoken: bool, now: Now) -> App {
        App::new(&HOOKS, found, Command::new(|cx| self.open(cx)), is_spoken, now)
    }

    fn open(self, cx: &mut Context) {
        match self {
            // Home is hidden if a game has been put back on the board.
            Start::AsLeft if cx.switches() > 0 => home::remind(cx),
            Start::AsLeft => {}
            Start::Today(wanted) => workout::start(wanted, cx),
            Start::Lichess(entry) => lichess::enter(entry.0, entry.1, cx),
            Start::LichessLogin(purpose) => lichess::log_in(*purpose, cx),
            Start::Address(address) => open_address(address, cx),
            Start::Host(host) => local_network::run_host(*host, cx),
            Start::Guest(guest) => local_network::run_guest(*guest, cx),
            Start::NewGame(plan) => local_game::show(*plan, cx),
            Start::Puzzles(selection, run) => puzzle::start_as(selection, run, cx),
            Start::Guess(guessing) => cx.show(GuessActivity::new(*guessing, None), None),
            Start::Classic(classic, side) => guess::start_next(classic.map(|it| *it), side, cx),
            Start::Repertoire(file) => repertoire::start(*file, cx),
            Start::Building(None, side) => repertoire_builder::own(side, cx),
            Start::Building(Some((path, sides)), side) => {
                Target::new(path, sides, side, None).show(cx)
            }
            Start::Sparring(file, rating) => repertoire::spar_at(*file, rating, cx),
            Start::SparringAgainst(prepared, side) => preparing::spar(&prepared, side, cx),
            Start::Document(source, document) => {
                Opened::new(*document, &source.name()).show(source, false, cx)
            }
        }
    }
}
