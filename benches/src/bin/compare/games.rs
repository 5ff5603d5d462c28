//! Seeded games of random legal moves, written as Lichess writes them.

use std::{
    fmt::Write as _,
    fs,
    io::{BufWriter, Write},
    path::Path,
};

use fastrand::Rng;
use shakmaty::{Chess, Move, Position, Role, san::SanPlus};
use tempfile::NamedTempFile;

use crate::Result;

const COLLECTION_BYTES: usize = 100_000_000;

pub struct File {
    file: NamedTempFile,
    pub bytes: usize,
    pub games: usize,
    pub plies: usize,
}

impl File {
    fn new() -> Result<File> {
        Ok(File { file: NamedTempFile::with_suffix(".pgn")?, bytes: 0, games: 0, plies: 0 })
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }
}

/// A file of so many times 100 MB.
pub fn collection(times: usize) -> Result<File> {
    let (mut file, mut rng) = (File::new()?, Rng::with_seed(1));
    let mut out = BufWriter::new(file.file.reopen()?);
    while file.bytes < times * COLLECTION_BYTES {
        let length = rng.usize(30..110);
        let (moves, plies) = moves(&mut rng, length, |mv| match mv.role() {
            _ if mv.is_castle() || mv.is_capture() => 8,
            Role::King => 1,
            _ => 2,
        });
        // Every game is recorded as a resignation.
        if plies < length || moves.contains('#') {
            continue;
        }
        let game = format!("{}\n{moves}1-0\n\n", tags(&mut rng));
        out.write_all(game.as_bytes())?;
        file.bytes += game.len();
        file.games += 1;
        file.plies += plies;
    }
    out.flush()?;
    Ok(file)
}

/// One unfinished game of 300 moves.
pub fn long_game() -> Result<File> {
    let (mut file, mut rng) = (File::new()?, Rng::with_seed(1));
    let weight = |mv: &Move| if mv.is_zeroing() { 1 } else { 8 };
    let text = loop {
        if let (text, 600) = moves(&mut rng, 600, weight) {
            break text;
        }
    };
    writeln!(file.file, "[Event \"Long\"]\n\n{text}*")?;
    Ok(file)
}

/// So many games of one move each, in which no player appears twice.
pub fn unique_players(games: usize) -> Result<File> {
    let (mut file, mut rng) = (File::new()?, Rng::with_seed(1));
    let mut out = BufWriter::new(file.file.reopen()?);
    for game in 0..games {
        let [white, black] = ["w", "b"].map(|side| {
            let name: String = (0..8).map(|_| rng.lowercase()).collect();
            format!("player {name} {side}{game}")
        });
        writeln!(out, "[Event \"Open\"]\n[Date \"2024.01.01\"]\n[White \"{white}\"]")?;
        writeln!(out, "[Black \"{black}\"]\n[Result \"1-0\"]\n\n1. e4 1-0\n")?;
    }
    out.flush()?;
    file.games = games;
    Ok(file)
}

/// One unfinished game whose last move has a comment of so many bytes.
pub fn long_comment(bytes: usize) -> Result<File> {
    let mut file = File::new()?;
    let comment = words(&mut Rng::with_seed(1), bytes);
    writeln!(file.file, "[Event \"Long\"]\n\n1. e4 e5 2. Nf3 {{ {comment}}} *")?;
    Ok(file)
}

/// Fills a folder with saved games of 150 moves, each of which has a comment: 25 KB a game.
pub fn write_saved(folder: &Path, games: usize) -> Result<()> {
    let mut rng = Rng::with_seed(1);
    let weight = |mv: &Move| if mv.is_zeroing() { 1 } else { 8 };
    let mut texts = Vec::new();
    while texts.len() < 100 {
        if let (text, 300) = moves(&mut rng, 300, weight) {
            texts.push(text.replace('}', &format!("{}}}", words(&mut rng, 50))));
        }
    }
    fs::create_dir_all(folder)?;
    for (game, moves) in texts.iter().cycle().take(games).enumerate() {
        let tags = format!("[White \"player{game}\"]\n[Black \"rival\"]\n[ArbiterFormat \"1\"]");
        fs::write(
            folder.join(format!("2024-01-01-{game:04}.pgn")),
            format!("{tags}\n\n{moves}*\n"),
        )?;
    }
    Ok(())
}

/// Random words, each with a space after it, of at least so many bytes.
fn words(rng: &mut Rng, bytes: usize) -> String {
    let mut text = String::new();
    while text.len() < bytes {
        for _ in 0..rng.usize(2..9) {
            text.push(rng.lowercase());
        }
        text.push(' ');
    }
    text
}

fn tags(rng: &mut Rng) -> String {
    let site: String = (0..8).map(|_| rng.alphanumeric()).collect();
    let [white, black] = [(); 2].map(|()| rng.u32(..200_000));
    let [white_elo, black_elo] = [(); 2].map(|()| rng.u32(800..2600));
    let (day, minute) = (rng.u8(1..29), rng.u8(..60));
    format!(
        "[Event \"Rated Blitz game\"]\n[Site \"https://example.org/{site}\"]\n\
         [Date \"2024.01.{day:02}\"]\n[Round \"-\"]\n[White \"player{white}\"]\n\
         [Black \"player{black}\"]\n[Result \"1-0\"]\n[UTCDate \"2024.01.{day:02}\"]\n\
         [UTCTime \"12:{minute:02}:00\"]\n[WhiteElo \"{white_elo}\"]\n[BlackElo \"{black_elo}\"]\n\
         [WhiteRatingDiff \"+6\"]\n[BlackRatingDiff \"-6\"]\n[ECO \"A00\"]\n\
         [Opening \"Irregular Opening\"]\n[TimeControl \"300+0\"]\n[Termination \"Normal\"]\n"
    )
}

/// The text and number of at most `length` half-moves, each drawn by its weight.
fn moves(rng: &mut Rng, length: usize, weight: impl Fn(&Move) -> usize) -> (String, usize) {
    let (mut position, mut text, mut clocks) = (Chess::new(), String::new(), [300_u32; 2]);
    for ply in 0..length {
        let legal = position.legal_moves();
        let weighted = || legal.iter().flat_map(|mv| std::iter::repeat_n(*mv, weight(mv)));
        let Some(mv) = weighted().nth(rng.usize(..weighted().count().max(1))) else {
            return (text, ply);
        };
        let san = SanPlus::from_move_and_play_unchecked(&mut position, mv);
        let clock = &mut clocks[ply % 2];
        *clock = clock.saturating_sub(rng.u32(..9));
        let (number, dots) = (ply / 2 + 1, [".", "..."][ply % 2]);
        let (minutes, seconds) = (*clock / 60, *clock % 60);
        _ = write!(text, "{number}{dots} {san} {{ [%clk 0:{minutes:02}:{seconds:02}] }} ");
    }
    (text, length)
}
