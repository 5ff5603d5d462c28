//! What is on the board, ready to become the text of a file.

use arbiter::{
    engine::{Coords, Position},
    game::Game,
    notation::{
        fen, pgn,
        setup::{Spot, Statement},
    },
};

use crate::{files::save::Format, play::dated};

#[derive(Clone)]
pub enum Export {
    Text(String),
    /// Writing a long game takes a while, so that is left to a job.
    Pgn(Box<Game>),
}

impl Export {
    /// The game, or its current position, if the format can hold that.
    pub fn of_game(game: &Game, format: Format) -> Option<Export> {
        match format {
            Format::Pgn => Some(Export::Pgn(Box::new(game.clone()))),
            Format::Fen => Some(Export::Text(fen::write(game.position()) + "\n")),
            Format::Setup => Some(Export::Text(setup_of(game.position()))),
            Format::Lesson => None,
        }
    }

    pub fn into_text(self) -> String {
        match self {
            Export::Text(text) => text,
            Export::Pgn(mut game) => {
                dated(&mut game);
                pgn::write(&game)
            }
        }
    }
}

fn setup_of(position: &Position) -> String {
    let board = position.board();
    let placements = board.pieces().map(|(square, piece)| Statement::Place {
        piece,
        at: Spot::new(square, Coords::Names),
        moved: board.has_moved(square),
    });
    placements.chain([Statement::Turn(position.turn())]).map(|it| format!("{it}\n")).collect()
}
