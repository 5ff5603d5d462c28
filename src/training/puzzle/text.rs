//! A puzzle as it is stored: whole, since its file may be gone when it is due.

use arbiter::{
    engine::{Move, Position},
    notation::{
        fen,
        puzzle::{Puzzle, PuzzleError},
        uci,
    },
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PuzzleText {
    id: String,
    fen: String,
    moves: String,
    opponent_first: bool,
    also: Vec<String>,
    /// Other whole solutions, written like `moves`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variations: Vec<String>,
    pub rating: Option<u16>,
    pub themes: Vec<String>,
}

/// The same for a position in any file, and in any release.
pub fn key(puzzle: &Puzzle) -> u32 {
    position_key(puzzle.position())
}

pub fn position_key(position: &Position) -> u32 {
    let mut checksum = flate2::Crc::new();
    for field in fen::write(position).split(' ').take(2) {
        checksum.update(field.as_bytes());
    }
    checksum.sum()
}

impl PuzzleText {
    pub fn of(puzzle: &Puzzle) -> PuzzleText {
        let line = |moves: &Vec<Move>| {
            Vec::from_iter(puzzle.lead_in().iter().chain(moves).map(|&mv| uci::write(mv))).join(" ")
        };
        PuzzleText {
            id: puzzle.id.clone(),
            fen: fen::write(puzzle.start()),
            moves: puzzle.moves_text(),
            opponent_first: puzzle.lead_in().is_some(),
            also: puzzle.alternatives().iter().map(|&mv| uci::write(mv)).collect(),
            variations: puzzle.variations.iter().map(line).collect(),
            rating: puzzle.rating,
            themes: puzzle.themes.clone(),
        }
    }

    pub fn puzzle(&self) -> Result<Puzzle, PuzzleError> {
        let read = |moves| Puzzle::from_text(&self.fen, moves, self.opponent_first);
        let mut puzzle = read(&self.moves)?;
        self.also.iter().try_for_each(|word| puzzle.accept(word))?;
        for moves in &self.variations {
            puzzle.variations.push(read(moves)?.solution().to_vec());
        }
        (puzzle.id, puzzle.rating, puzzle.themes) =
            (self.id.clone(), self.rating, self.themes.clone());
        Ok(puzzle)
    }
}
