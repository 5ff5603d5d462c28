//! Going through a game that was played elsewhere, with the coach, and annotating it.

use arbiter::{engine::Color, game::Game};

use crate::{
    collections::in_file::{Fingerprint, GameInFile, InFileError},
    play::Match,
    ui::{
        activity::{Command, Context, Provenance, Request},
        dialogs::waiting::wait_for,
        game_view::{GameView, ShowsGame},
        notice::Notice,
    },
};

pub struct Analysis(pub GameView);

impl Analysis {
    pub fn new(game: Game, title: &str, place: Option<GameInFile>) -> Analysis {
        let mut view = GameView::new(Match::for_two(game, title));
        view.in_file.place = place;
        Analysis(view)
    }

    pub fn facing(mut self, side: Color) -> Analysis {
        self.0.bottom = Some(side);
        self
    }
}

impl ShowsGame for Analysis {
    fn view(&self) -> &GameView {
        &self.0
    }

    fn view_mut(&mut self) -> &mut GameView {
        &mut self.0
    }
}

/// Opens a game as its file has it. The edits stay under My games, as a game of their own.
pub fn revert(place: GameInFile, title: String, cx: &mut Context) {
    let encoding = cx.user.places.encoding;
    let read = move |_: &_| {
        let game = place.read(encoding)?.game;
        let place = GameInFile { game: Fingerprint::of_game(&game), ..place };
        Ok::<_, InFileError>(Analysis::new(game, &title, Some(place)))
    };
    wait_for(cx, "Reading the game", read, |read| match read {
        Ok(analysis) => GameView::command(|edited, cx| {
            edited.in_file = Default::default();
            cx.request(Request::Autosave);
            let said = "This is the game as its file has it. Your edits stay under My games.";
            let then = Command::new(move |cx| cx.notify(Notice::plain(said)));
            cx.switch(Box::new(analysis), Provenance::Shown, Some(then));
        }),
        Err(error) => Command::new(|cx| cx.notify(Notice::bad("Cannot open", error))),
    });
}
