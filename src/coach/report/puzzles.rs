//! A player's mistakes as puzzles.

use arbiter::{
    bot::{Line, Situation},
    notation::{fen, san},
};

use super::Example;
use crate::coach::{
    analyst::{Analyst, GLANCE},
    chances::{Grade, winning},
    searcher::SearchError,
};

const MOST_PUZZLES: usize = 100;

/// The first mistakes as lines of EPD. Any move that loses less than an inaccuracy solves one.
pub fn puzzles<'a>(
    examples: impl IntoIterator<Item = &'a Example>,
    analyst: &mut Analyst,
) -> Result<String, SearchError> {
    let mut text = String::new();
    for example in examples.into_iter().take(MOST_PUZZLES) {
        let (before, played) = (example.before(), example.game[example.node].last_move());
        let lines = analyst.lines(&Situation::new(*before), 3 * GLANCE, 4)?;
        let is_good = |it: &&Line| Grade::of(winning(lines[0].score) - winning(it.score)).is_none();
        let good = Vec::from_iter(
            lines.iter().take_while(is_good).filter_map(|it| it.moves.first().copied()),
        );
        // With so many good moves there may be more, and the puzzle would refuse them.
        if (1..4).contains(&good.len()) && played.is_none_or(|it| !good.contains(&it)) {
            let moves = Vec::from_iter(good.into_iter().map(|mv| san::write(before, mv))).join(" ");
            text += &format!(
                "{} bm {moves}; id \"from game {}, for {}\";\n",
                fen::write(before),
                example.number,
                example.name()
            );
        }
    }
    Ok(text)
}
