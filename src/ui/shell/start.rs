//! What the program finds when it starts, before there is a screen to keep waiting.

use arbiter::{
    bot::uci::Program,
    engine::{Board, Position},
    notation::setup::Entry,
};
use fastrand::Rng;

use crate::{
    files::{decoding::LegacyEncoding, places::Places},
    library::{document::Document, puzzles::Selection, repertoire::RepertoireFile, source::Source},
    online::{
        desk::{guest::Guest, host::Host},
        lichess::{Session, address::Address},
    },
    play::{Plan, Venue},
    profile::{
        folders::Folders,
        lesson_progress::LessonProgress,
        saved_games::{SavedGame, SavedGames, Snapshot},
        tablebases,
    },
    ui::{
        activities::{KEYS, exercise::Exercise},
        clipboard::Clipboard,
        input::keymap::Keymap,
        look::Environment,
        online::Purpose,
        person::Person,
        preferences::Preferences,
    },
};

/// What the program opens on.
pub enum Start {
    /// The unfinished game, or else a new one for two.
    AsLeft,
    NewGame(Box<Plan>),
    Document(Source, Box<Document>),
    Puzzles(Selection),
    Repertoire(Box<RepertoireFile>),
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

pub struct Surroundings {
    pub person: Person,
    /// What was wrong with the stored files, in sentences.
    pub problems: Vec<String>,
    /// What was on the board last, unless it is finished.
    pub unfinished: Option<SavedGame>,
    pub rng: Rng,
}

impl Surroundings {
    pub fn from_environment(start: &Start, encoding: LegacyEncoding) -> Surroundings {
        let folders = Folders::from_environment();
        let places = Places { encoding, ..Places::from_environment() };
        let mut surroundings = Surroundings::load(folders, start, Environment::detect(), places);
        surroundings.person.clipboard = Clipboard::detect();
        let person = &mut surroundings.person;
        person.network = Some(match start {
            Start::Lichess(entry) => entry.0.lichess.network.clone(),
            _ => person.own_network(),
        });
        surroundings
    }

    pub fn load(
        folders: Option<Folders>,
        start: &Start,
        environment: Environment,
        places: Places,
    ) -> Surroundings {
        let (preferences, mut problems) =
            Preferences::load(folders.as_ref(), environment, Keymap::new(KEYS));
        problems
            .extend(folders.as_ref().and_then(|it| it.register().err()).map(|it| it.to_string()));
        let mut unfinished = None;
        if let (Start::AsLeft | Start::Lichess(_) | Start::LichessLogin(_), Some(folders)) =
            (start, &folders)
        {
            match SavedGames::new(folders).current() {
                Ok(Some(SavedGame { snapshot: Snapshot::Game(last), .. }))
                    if last.game.result().is_some() => {}
                Ok(last) => unfinished = last,
                Err(error) => problems.insert(0, error.to_string()),
            }
        }
        if matches!(start, Start::Lichess(_) | Start::LichessLogin(_)) {
            unfinished
                .take_if(|it| !it.snapshot.remote().is_some_and(|it| it.venue == Venue::Lichess));
        }
        unfinished.take_if(|it| it.snapshot.remote().is_some_and(|it| it.is_over));
        let tablebases = folders
            .as_ref()
            .and_then(|it| tablebases::named_in(&preferences.settings, it, &places));
        let person = Person {
            preferences,
            folders,
            places,
            tablebases,
            clipboard: Clipboard::default(),
            network: None,
            unstored_login: None,
            progress: LessonProgress::default(),
            rating: None,
            last_plan: None,
            find_engines: Program::installed,
        };
        Surroundings { person, problems, unfinished, rng: Rng::new() }
    }
}
