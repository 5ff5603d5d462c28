//! `arbiter guess`.

use std::{num::NonZero, path::PathBuf};

use arbiter::engine::Color;

use super::{Error, Exit, Output, one_game, options::color_parser, play};
use crate::{
    collections::{
        classics::{Classic, classics},
        document::Document,
        source::Source,
    },
    files::decoding::LegacyEncoding,
    training::guess::Guessing,
    ui::Start,
};

#[derive(clap::Args)]
pub struct Args {
    /// A PGN [default: the built-in games]
    file: Option<PathBuf>,
    /// Which game, counted from 1 [default: a file's first, or the next built-in one]
    #[arg(long, value_name = "N")]
    game: Option<NonZero<usize>>,
    /// Whose moves to guess [default: the winner's]
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = color_parser())]
    color: Option<Color>,
    /// Guess line by line, in sentences
    #[arg(long)]
    plain: bool,
}

pub fn run(args: Args, encoding: LegacyEncoding, out: &mut Output) -> Result<Exit, Error> {
    let Some(source) = args.file.as_deref().map(Source::file) else {
        let start = Start::Classic(args.game.map(built_in).transpose()?.map(Box::new), args.color);
        return play::show(start, encoding, args.plain, false);
    };
    let refusal = |why: String| Error::new(format!("{}: {why}", source.name()));
    let (document, read) =
        one_game::read(&source, encoding, args.game.map_or(1, NonZero::get), out)?;
    let Document::Game(record, ..) = document else {
        return Err(refusal("there is no game in it to guess.".to_owned()));
    };
    let guessing = Guessing::new(record.game, args.color).map_err(|it| refusal(it.to_string()))?;
    out.flush()?;
    play::show(Start::Guess(Box::new(guessing)), encoding, args.plain, false).map(|_| read)
}

fn built_in(number: NonZero<usize>) -> Result<Classic, Error> {
    let all = classics();
    let count = all.len();
    let lack = || Error::new(format!("There is no built-in game {number}. The last is {count}."));
    all.into_iter().nth(number.get() - 1).ok_or_else(lack)
}
