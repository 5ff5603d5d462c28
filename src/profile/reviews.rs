//! `reviews/`: the reviews that reports have made, so that none is made twice. Losing them loses
//! only time. A file whose name ends in a side holds a quick review, which serves only that side.

use std::{fs, path::PathBuf};

use arbiter::{
    engine::{Color, Move},
    game::{Game, NodeId},
    notation::{fen, pgn, uci},
};

use super::folders::Folders;
use crate::{
    coach::{report::ReviewCache, review::Review},
    files::atomic,
};

pub struct Reviews(Option<PathBuf>);

impl Reviews {
    pub fn new(folders: Option<&Folders>) -> Reviews {
        Reviews(folders.map(|it| it.data.join("reviews")))
    }

    /// With no side, that of a review of every move, as the first release stored them.
    fn path(&self, moves: &str, side: Option<Color>) -> Option<PathBuf> {
        let mut checksum = flate2::Crc::new();
        checksum.update(moves.as_bytes());
        let side = match side {
            Some(Color::White) => "-white",
            Some(Color::Black) => "-black",
            None => "",
        };
        Some(self.0.as_ref()?.join(format!("{:08x}{side}.pgn", checksum.sum())))
    }
}

/// The start and the main line.
fn moves(game: &Game) -> String {
    let word = |mv: Option<Move>| mv.map_or("0000".to_owned(), uci::write_chess960);
    let words = game.main_line().map(|id| word(game[id].last_move()));
    words.fold(fen::write(game[NodeId::START].position()), |text, word| text + " " + &word)
}

impl ReviewCache for Reviews {
    fn load(&self, game: &Game, side: Color) -> Option<Game> {
        let wanted = moves(game);
        [None, Some(side)].into_iter().find_map(|side| {
            let bytes = fs::read(self.path(&wanted, side)?).ok()?;
            let twin = pgn::Reader::new(&bytes[..]).next()?.ok()?.game;
            (moves(&twin) == wanted && Review::read(&twin).is_some()).then_some(twin)
        })
    }

    fn store(&self, reviewed: &Game, side: Color) {
        if let Some(path) = self.path(&moves(reviewed), Some(side)) {
            atomic::write(&path, pgn::write(reviewed)).ok();
        }
    }
}
