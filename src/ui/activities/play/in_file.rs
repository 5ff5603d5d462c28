//! A game's place in a file, and whether it now differs from what the file has.

use arbiter::game::Game;

use super::state::Play;
use crate::{
    library::in_file::{Fingerprint, GameInFile, InFileError},
    play::Match,
    ui::{
        activity::{Command, Context, Provenance, Request, Switch},
        dialogs::waiting::wait_for,
        job::{Job, Jobs, newest},
        notice::Notice,
    },
};

#[derive(Default)]
pub struct InFile {
    pub place: Option<GameInFile>,
    pub is_unsaved: bool,
    comparing: Option<Job<bool>>,
}

impl InFile {
    pub fn new(place: Option<GameInFile>) -> InFile {
        InFile { place, ..InFile::default() }
    }

    /// Writing a long game takes a while, so that is left to a job.
    pub fn compare(&mut self, game: &Game, jobs: &mut Jobs) {
        if let Some(place) = &self.place {
            let (saved, game) = (place.game, game.clone());
            self.comparing = Some(jobs.start(move |_| Fingerprint::of_game(&game) != saved));
        }
    }

    pub fn follow(&mut self) {
        self.is_unsaved = newest(&mut self.comparing).unwrap_or(self.is_unsaved);
    }
}

/// Goes back to the game as its file has it. The edits stay under My games, as a game of their own.
pub fn revert(play: &Play, cx: &mut Context) {
    let Some(place) = play.in_file.place.clone() else { return };
    let title = play.state.title.clone().unwrap_or_else(|| place.file_name());
    let encoding = cx.person.places.encoding;
    let read = move |_: &_| {
        let game = place.read(encoding)?.game;
        let place = Some(GameInFile { game: Fingerprint::of_game(&game), ..place });
        Ok::<_, InFileError>(Play::new(Match::for_two(game, &title)).placed(place))
    };
    wait_for(cx, "Reading the game", read, |read| {
        Command::on(|edited: &mut Play, cx| match read {
            Ok(play) => {
                edited.in_file = InFile::default();
                cx.request(Request::Autosave);
                let said = "This is the game as its file has it. Your edits stay under My games.";
                let then = Some(Command::new(move |cx| cx.notify(Notice::plain(said))));
                cx.request(Request::Switch(Switch {
                    activity: Box::new(play),
                    provenance: Provenance::Shown,
                    then,
                }));
            }
            Err(error) => cx.notify(Notice::bad("Cannot open", error)),
        })
    });
}
