//! Options and arguments that several commands share.

use std::io::{self, Write};

use arbiter::{
    bot::Situation,
    engine::{Color, Coords, Move, Position},
    notation::{
        loose_fen::{self, Rules},
        san,
        setup::{Reader, Spot, Statement},
        uci,
    },
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use super::Error;
use crate::{files::kind::names_the_start, play::StartPosition, training::experience::Experience};

#[derive(clap::Args)]
pub struct PositionOptions {
    /// The position: a FEN in quotes, or "startpos"
    #[arg(long)]
    pub fen: Option<String>,
    /// Write castling in UCI as the king taking its rook: e1h1
    #[arg(long)]
    chess960: bool,
}

impl PositionOptions {
    /// The position given, or else the usual start.
    pub fn position(&self) -> Result<Position, Error> {
        match self.fen.as_deref() {
            None => Ok(Position::start()),
            Some(text) => {
                position(text, if self.chess960 { Rules::Chess960 } else { Rules::Unstated })
            }
        }
    }

    pub fn uci(&self, mv: Move) -> String {
        if self.chess960 { uci::write_chess960(mv) } else { uci::write(mv) }
    }
}

/// Where a game against someone else starts.
#[derive(clap::Args)]
pub struct StartOptions {
    /// Start from this position: a FEN in quotes, or "startpos"
    #[arg(long)]
    fen: Option<String>,
    /// Play Chess960
    #[arg(long, conflicts_with = "fen")]
    chess960: bool,
}

impl StartOptions {
    pub fn position(&self) -> Result<StartPosition, Error> {
        match self.fen.as_deref().map(|it| position(it, Rules::Unstated)).transpose()? {
            Some(position) if position.legal_moves().is_empty() => {
                Err(Error::new("That position has no move."))
            }
            Some(position) if position == Position::start() => Ok(StartPosition::Standard),
            Some(position) => Ok(StartPosition::Position(position)),
            None if self.chess960 => Ok(StartPosition::Chess960(None)),
            None => Ok(StartPosition::Standard),
        }
    }
}

#[derive(clap::Args)]
pub struct SquareOptions {
    /// How two numbers name a square: g1 is 8 7 in rowcol, 6 0 in xy0 and 7 1 in xy1
    #[arg(long, value_name = "NAME", default_value = "rowcol", ignore_case = true)]
    #[arg(value_parser = named([Coords::RowCol, Coords::Xy0, Coords::Xy1], Coords::name))]
    coords: Coords,
}

impl SquareOptions {
    /// The one square that the words give.
    pub fn one(&self, words: &[&str]) -> Result<Spot, Error> {
        let text = words.join(" ");
        // The grammar has no lone square, so it is read as the end of a move.
        let spots = self.read(&format!("a1 to {text}"));
        spots.map(|(_, to)| to).ok_or_else(|| expected("one square, like g1 or 8 7", &text))
    }

    /// The two squares that the words give.
    pub fn two(&self, words: &[&str]) -> Result<(Spot, Spot), Error> {
        let text = words.join(" ");
        self.read(&text).ok_or_else(|| expected("two squares, like g1 f3 or 8 7 6 6", &text))
    }

    /// Squares are read by the grammar of setup files, so that both accept the same forms.
    fn read(&self, squares: &str) -> Option<(Spot, Spot)> {
        let mut entries = Reader::continuing("move ".chars().chain(squares.chars()), self.coords);
        match (entries.next()?.statement, entries.next()) {
            (Statement::Move { from, to, promotion: None, .. }, None) => Some((from, to)),
            _ => None,
        }
    }
}

/// Reads the value of `--fen`, and warns of what had to be guessed.
pub fn position(text: &str, rules: Rules) -> Result<Position, Error> {
    if names_the_start(text) {
        return Ok(Position::start());
    }
    // Without quotes, the shell passes the pieces alone.
    if !text.trim().contains(|c: char| c.is_whitespace() || "_%+".contains(c)) {
        return Err(Error::new(
            "This is not a FEN: it needs at least the pieces and the side to move. \
             Put the whole FEN in quotes.",
        ));
    }
    let reading = loose_fen::read(text, rules)?;
    for guess in reading.guesses {
        writeln!(io::stderr(), "warning: {guess}").ok();
    }
    Ok(reading.epd.position)
}

/// Plays the moves of `--moves`.
pub fn line(mut line: Situation, moves: &str) -> Result<Situation, Error> {
    let words = moves.split([' ', '\t', '\n', ',']);
    // "1.e4" and "1. e4" are both e4.
    for word in words.filter_map(|it| it.rsplit('.').next()).filter(|it| !it.is_empty()) {
        let refused =
            |error: &dyn std::fmt::Display| Error::new(format!("--moves: {word}: {error}"));
        let mv = san::parse(line.position(), word).map_err(|error| refused(&error))?;
        line.play(mv).map_err(|error| refused(&error))?;
    }
    Ok(line)
}

#[derive(Debug, thiserror::Error)]
#[error("expected an encoding like windows-1250, windows-1251, koi8-r, gbk or shift_jis")]
pub struct UnknownEncoding;

pub fn encoding(name: &str) -> Result<&'static Encoding, UnknownEncoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or(UnknownEncoding)
}

/// Reads `white` or `black`.
pub fn color_parser() -> impl TypedValueParser<Value = Color> {
    named(Color::ALL, Color::name)
}

/// Splits arguments on white space, so that quoting them makes no difference.
pub fn words(arguments: &[String]) -> Vec<&str> {
    arguments.iter().flat_map(|argument| argument.split_whitespace()).collect()
}

pub fn expected(what: &str, found: &str) -> Error {
    Error::new(match found {
        "" => format!("Expected {what}, but the arguments end."),
        _ => format!("Expected {what}, but found \"{found}\"."),
    })
}

/// Reads one of a library type's values by its name, and lists the names in the help.
fn named<T: Copy + Send + Sync + 'static, const N: usize>(
    values: [T; N],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.map(name)).try_map(move |text| {
        values.into_iter().find(|&value| name(value).eq_ignore_ascii_case(&text)).ok_or("unknown")
    })
}

#[derive(Debug, thiserror::Error)]
#[error("Expected a rating from {} to {}.", Experience::RATINGS.start(), Experience::RATINGS.end())]
pub struct NotARating;

pub fn rating(text: &str) -> Result<u16, NotARating> {
    text.parse().ok().filter(|it| Experience::RATINGS.contains(it)).ok_or(NotARating)
}
