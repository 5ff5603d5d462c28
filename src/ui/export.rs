//! What is on the board, ready to become a file.

use arbiter::{
    engine::{Coords, Position},
    game::Game,
    notation::{
        fen, pgn,
        setup::{Spot, Statement},
    },
};

use super::rules::Rules;
use crate::{
    files::save::Format,
    picture::{
        diagram::{Diagram, Style},
        file::{self, Animation},
    },
    play::{dated, today},
};

#[derive(Clone)]
pub enum Export {
    Text(String),
    /// Writing a long game takes a while, so that is left to a job.
    Pgn(Box<Game>),
    Svg(Box<Diagram>, Style),
    Png(Box<Diagram>, Style),
    Gif(Animation, Style),
    Bytes(Vec<u8>),
}

impl Export {
    /// The game, or its current position, if the format can hold that.
    pub fn of_game(game: &Game, format: Format) -> Option<Export> {
        match format {
            Format::Pgn => Some(Export::Pgn(Box::new(game.clone()))),
            Format::Fen => Some(Export::Text(fen::write(game.position()) + "\n")),
            Format::Setup => Some(Export::Text(setup_of(game.position()))),
            _ => None,
        }
    }

    /// The board as a picture, or its game as an animation.
    pub fn of_picture(rules: Rules, format: Format, style: Style) -> Option<Export> {
        let (diagram, game) = match rules {
            Rules::Game(game) => (Diagram::of_game(game, game.current()), Some(game)),
            Rules::Exercise(_) => (Diagram::of_board(rules.board()), None),
        };
        match format {
            Format::Svg => Some(Export::Svg(Box::new(diagram), style)),
            Format::Png => Some(Export::Png(Box::new(diagram), style)),
            Format::Gif => Some(Export::Gif(Animation::of_game(game?).ok()?, style)),
            _ => None,
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        match self {
            Export::Text(text) => text.into(),
            Export::Pgn(game) => dated_pgn(*game).into(),
            Export::Svg(diagram, style) => file::svg(&diagram, style).into(),
            Export::Png(diagram, style) => file::png(&diagram, style),
            Export::Gif(animation, style) => file::gif(&animation, style),
            Export::Bytes(bytes) => bytes,
        }
    }
}

pub fn dated_pgn(mut game: Game) -> String {
    dated(&mut game, today());
    pgn::write(&game)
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
