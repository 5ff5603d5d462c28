//! How PGN says who won, and how.

use super::word::with_hyphens;
use crate::{
    engine::Color,
    game::{Claim, Ending, Game, Outcome},
};

/// Names the ending where the standard `Termination` tag does not.
pub(super) const ENDING_TAG: &str = "ArbiterEnding";

const DECLARED: [Ending; 6] = [
    Ending::Resignation,
    Ending::Agreement,
    Ending::Time,
    Ending::Claimed(Claim::ThreefoldRepetition),
    Ending::Claimed(Claim::FiftyMoves),
    Ending::Unstated,
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Score {
    Win(Color),
    Draw,
    Unfinished,
}

impl Score {
    pub fn read(word: &[u8]) -> Option<Score> {
        if word.len() > 16 {
            return None;
        }
        match with_hyphens(word).as_slice() {
            b"1-0" | b"1:0" => Some(Score::Win(Color::White)),
            b"0-1" | b"0:1" => Some(Score::Win(Color::Black)),
            b"1/2-1/2" | b"1/2" | b"1/2:1/2" | b"\xBD-\xBD" | b"\xC2\xBD-\xC2\xBD" => {
                Some(Score::Draw)
            }
            _ => None,
        }
    }
}

/// Gives a game the score after its moves, or else that of its `Result` tag.
pub(super) fn declare(game: &mut Game, score: Score) {
    let named = DECLARED.into_iter().find(|ending| game.tag(ENDING_TAG) == Some(ending.code()));
    game.remove_tag(ENDING_TAG);
    let tagged = game.tag("Result").and_then(|tag| Score::read(tag.trim().as_bytes()));
    let winner = match Some(score).filter(|&score| score != Score::Unfinished).or(tagged) {
        Some(Score::Win(color)) => Some(color),
        Some(Score::Draw) => None,
        _ => return,
    };
    let ending = named.filter(|&ending| fits(ending, winner));
    let ending = ending.unwrap_or_else(|| implied(game.tag("Termination"), winner));
    game.record_result(Outcome { winner, ending });
}

/// The `Termination` tag and the [`ENDING_TAG`] that say how a game stands now.
pub(super) fn ending_tags(game: &Game, result: Option<Outcome>) -> [Option<&str>; 2] {
    let read = game.tag("Result").and_then(|tag| Score::read(tag.trim().as_bytes()));
    let now = result.map(|result| result.winner.map_or(Score::Draw, Score::Win));
    // A termination that came with another result is about a game that has since been changed.
    let mut termination =
        if read.is_none() || read == now { game.tag("Termination") } else { None };
    termination.take_if(|said| now.is_some() && said.eq_ignore_ascii_case("unterminated"));
    let Some(Outcome { winner, ending }) = result.filter(|now| DECLARED.contains(&now.ending))
    else {
        return [termination, None];
    };
    if ![ending, Ending::Unstated].contains(&implied(termination, winner)) {
        termination = None;
    }
    if ending == Ending::Time {
        termination = termination.or(Some("time forfeit"));
    }
    [termination, (implied(termination, winner) != ending).then(|| ending.code())]
}

/// The ending in a `Termination` tag as the standard, Lichess or Chess.com words it.
fn implied(termination: Option<&str>, winner: Option<Color>) -> Ending {
    let termination = termination.unwrap_or_default().to_ascii_lowercase();
    let phrases = [
        ("time forfeit", Ending::Time),
        (" on time", Ending::Time),
        ("by timeout", Ending::Time),
        ("resignation", Ending::Resignation),
        ("agreement", Ending::Agreement),
        ("repetition", Ending::Claimed(Claim::ThreefoldRepetition)),
        ("50-move", Ending::Claimed(Claim::FiftyMoves)),
    ];
    let mut said = phrases.into_iter().filter(|(phrase, _)| termination.contains(phrase));
    said.find(|&(_, ending)| fits(ending, winner)).map_or(Ending::Unstated, |(_, ending)| ending)
}

fn fits(ending: Ending, winner: Option<Color>) -> bool {
    match ending {
        Ending::Resignation => winner.is_some(),
        Ending::Agreement | Ending::Claimed(_) => winner.is_none(),
        _ => true,
    }
}
