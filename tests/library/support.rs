//! Short ways to make positions and to describe what the library answers.

use arbiter::{
    engine::{Bitboard, Position, Square},
    game::Game,
    notation::{
        fen, pgn, san,
        setup::{Reader, Table, Verdict},
    },
};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[track_caller]
pub fn position(text: &str) -> Position {
    fen::parse(text).unwrap()
}

#[track_caller]
pub fn square(name: &str) -> Square {
    name.parse().unwrap()
}

/// The squares in reading order, parted by spaces.
pub fn names(squares: Bitboard) -> String {
    squares.in_reading_order().map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
}

pub fn play(game: &mut Game, moves: &str) {
    for text in moves.split_whitespace() {
        let mv = san::parse_in_game(game, text).unwrap_or_else(|error| panic!("{text}: {error}"));
        game.play(mv).unwrap();
    }
}

pub fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(position(fen));
    play(&mut game, moves);
    game
}

/// The games of a PGN text, which must also keep the laws that hold for any text.
pub fn records(text: impl AsRef<[u8]>) -> Vec<pgn::Record> {
    crate::pgn_laws::check(text.as_ref())
}

/// The one game of a PGN text that has no fault.
#[track_caller]
pub fn read(text: impl AsRef<[u8]>) -> Game {
    let [record] = records(text).try_into().expect("there is one game");
    assert_eq!(record.fault, None);
    record.game
}

/// A game's export without its tags, on one line.
pub fn movetext(game: &Game) -> String {
    pgn::write(game).split_once("\n\n").unwrap().1.trim().replace('\n', " ")
}

/// The table at the end of a setup file, and the verdict on each of its entries.
pub fn run(file: &str) -> (Table, Vec<Verdict>) {
    let mut table = Table::default();
    let verdicts = Reader::new(file.chars()).map(|entry| table.apply(&entry.statement)).collect();
    (table, verdicts)
}

pub fn last_verdict(file: &str) -> Verdict {
    run(file).1.pop().expect("the file has an entry")
}

/// A refusal's reason code, or else the verdict's own name.
pub fn reason(verdict: &Verdict) -> &'static str {
    match verdict {
        Verdict::Refused(refusal, _) => refusal.code(),
        other => other.code().unwrap_or("accepted"),
    }
}
