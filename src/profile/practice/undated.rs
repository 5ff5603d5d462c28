//! Where the record starts: `puzzles.json`, `rating.json` and the cards of `repertoire.json`, in which
//! earlier releases kept totals. They are read, and never changed.

use serde::Deserialize;

use crate::{
    files::stored::{StoreError, StoredFile, Unreadable, from_json},
    profile::{folders::Folders, repertoire_progress::RepertoireProgress},
    training::{
        practice::{OwnRating, Undated},
        puzzle::PuzzleText,
    },
};

#[derive(Deserialize)]
struct Puzzles {
    rating: u16,
    rated: u32,
    solved: u32,
    failures: Vec<PuzzleText>,
    seen: Vec<u32>,
}

#[derive(Deserialize)]
struct GameRating {
    rating: u16,
    games: u32,
}

pub fn load(folders: &Folders, errors: &mut Vec<StoreError>) -> Undated {
    let file = |name: &str| {
        StoredFile::new(&folders.data, format!("{name}.json"), &format!("{name}.lock"))
    };
    let puzzles = file("puzzles").read(read_puzzles).map_err(|it| errors.push(it));
    let rating = file("rating").read(from_json::<GameRating>).map_err(|it| errors.push(it));
    let repertoire = RepertoireProgress::load(folders).map_err(|it| errors.push(it));
    Undated {
        rating: rating.ok().flatten().map(|it| OwnRating { number: it.rating, games: it.games }),
        moves: repertoire.unwrap_or_default().cards,
        ..puzzles.ok().flatten().unwrap_or_default()
    }
}

fn read_puzzles(bytes: &[u8]) -> Result<Undated, Unreadable> {
    let Puzzles { rating, rated, solved, failures, seen } = from_json(bytes)?;
    let missed = failures.iter().map(PuzzleText::puzzle);
    let missed = missed.collect::<Result<_, _>>().map_err(|it| Unreadable::Damaged(it.into()))?;
    let puzzle_rating = (rated > 0).then_some((rating, rated));
    Ok(Undated { puzzle_rating, solved, seen, missed, ..Undated::default() })
}
