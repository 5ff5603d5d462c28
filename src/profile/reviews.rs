//! `reviews/`: the reviews that reports have made, so that none is made twice. Losing them loses
//! only time.

use std::{fs, path::PathBuf};

use arbiter::{
    engine::Move,
    game::{Game, NodeId},
    notation::{fen, pgn, uci},
};

use super::folders::Folders;
use crate::{coach::report::ReviewCache, files::atomic};

pub struct Reviews(Option<PathBuf>);

impl Reviews {
    pub fn new(folders: Option<&Folders>) -> Reviews {
        Reviews(folders.map(|it| it.data.join("reviews")))
    }

    fn path(&self, game: &Game) -> Option<PathBuf> {
        let mut checksum = flate2::Crc::new();
        checksum.update(moves(game).as_bytes());
        Some(self.0.as_ref()?.join(format!("{:08x}.pgn", checksum.sum())))
    }
}

/// The start and the main line.
fn moves(game: &Game) -> String {
    let word = |mv: Option<Move>| mv.map_or("0000".to_owned(), uci::write_chess960);
    let words = game.main_line().map(|id| word(game[id].last_move()));
    words.fold(fen::write(game[NodeId::START].position()), |text, word| text + " " + &word)
}

impl ReviewCache for Reviews {
    fn load(&self, game: &Game) -> Option<Game> {
        let bytes = fs::read(self.path(game)?).ok()?;
        let twin = pgn::Reader::new(&bytes[..]).next()?.ok()?.game;
        (moves(&twin) == moves(game)).then_some(twin)
    }

    fn store(&self, reviewed: &Game) {
        if let Some(path) = self.path(reviewed) {
            atomic::write(&path, pgn::write(reviewed)).ok();
        }
    }
}
