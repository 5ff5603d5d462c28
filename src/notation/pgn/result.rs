//! How PGN says who won, and how.

use super::{score::Score, warning::Doubt};
use crate::{
    engine::{Color, Position},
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

/// The result of a game that has a `Result` tag, a closing score, or both. The closing one counts,
/// unless the tag says more.
pub(super) fn settle(tagged: Option<Score>, closing: Option<Score>) -> Score {
    match (tagged, closing) {
        (Some(tagged), Some(closing)) if closing == tagged.standard() => tagged,
        (_, Some(closing)) if closing != Score::Unfinished => closing,
        _ => tagged.unwrap_or(Score::Unfinished),
    }
}

/// The result that the last position leaves no doubt of, if the score is another.
pub(super) fn contradicted(score: Score, end: &Position) -> Option<Doubt> {
    if score == Score::Unfinished || end.count_moves() > 0 {
        return None;
    }
    let mater = end.is_check().then_some(!end.turn());
    let agrees = score.agrees_with(mater.map_or(Score::Draw, Score::Win));
    (!agrees).then(|| Doubt::AgainstBoard { score: score.text(), mater })
}

/// Gives a game the score that its record states.
pub(super) fn declare(game: &mut Game, score: Score) {
    let named = DECLARED.into_iter().find(|ending| game.tag(ENDING_TAG) == Some(ending.code()));
    game.remove_tag(ENDING_TAG);
    let stated = |winner| {
        let ending = named.filter(|&ending| ending == Ending::Resignation || fits(ending, winner));
        Outcome {
            winner,
            ending: ending.unwrap_or_else(|| implied(game.tag("Termination"), winner)),
        }
    };
    let outcome = match score {
        Score::Unfinished => return,
        Score::Win(winner) => stated(Some(winner)),
        Score::Draw => stated(None),
        Score::Forfeit(winner) => Outcome::win(winner, Ending::Forfeit),
        Score::DoubleForfeit => Outcome::draw(Ending::DoubleForfeit),
        Score::HalfPoint(side) => Outcome::draw(Ending::HalfPoint(side)),
    };
    game.record_result(outcome);
}

/// The `Termination` tag and the [`ENDING_TAG`] that say how a game stands now.
pub(super) fn ending_tags(game: &Game, result: Option<Outcome>) -> [Option<&str>; 2] {
    let read = game.tag("Result").and_then(|tag| Score::of_tag(tag.as_bytes()));
    let (read, now) = (read.filter(|&it| it != Score::Unfinished), result.map(Score::of_outcome));
    // A termination that came with another result is about a game that has since been changed.
    let is_same = read.is_none_or(|read| now.is_some_and(|now| now.agrees_with(read)));
    let mut termination = if is_same { game.tag("Termination") } else { None };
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
