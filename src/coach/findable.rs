//! The chance that a player of some rating avoids a mistake in a position.
//!
//! The human-like network says which moves such a player considers, and a short search says what
//! each loses. The tool `findable` fits the weights that make the sum agree with real games.

use std::sync::LazyLock;

use arbiter::{
    bot::{Line, Rating, Situation, human},
    engine::{Color, Move},
    game::Game,
};

use super::{
    analyst::Analyst,
    chances::{Grade, winning},
    searcher::SearchError,
    sentence::Sentence,
};

const FITTED: &str = include_str!("../../assets/findable.txt");
/// Below this chance, a mistake is excused and a good move is praised.
pub const RARE: f32 = 0.4;
/// The likeliest moves are searched until they make up this share of people's choices.
const COVERED: f32 = 0.9;
const MOST_SEARCHED: usize = 6;
const EFFORT: u64 = 1_500;
/// In points of winning chances: how far off so short a search may be.
const NOISE: f32 = 2.5;
/// A short search is never surer than this, one way or the other.
const SUREST: f32 = 0.995;
/// A move is much easier to find if it is chosen so many times as often, and by this share at least.
const EASIER: (f32, f32) = (4.0, 0.12);

static WEIGHTS: LazyLock<[f32; 4]> = LazyLock::new(|| {
    let lines = FITTED.lines().filter(|it| !it.starts_with('#'));
    let mut numbers = lines.flat_map(str::split_whitespace).filter_map(|it| it.parse().ok());
    std::array::from_fn(|_| numbers.next().unwrap_or(f32::NAN))
});

/// What players of one rating do in a position.
#[derive(Debug, Clone)]
pub struct Choices {
    rating: Rating,
    /// From 0 to 1: the chance of a move that is no mistake or blunder.
    pub findable: f32,
    /// The likeliest first.
    moves: Vec<Choice>,
}

#[derive(Debug, Clone, Copy)]
struct Choice {
    mv: Move,
    chance: f32,
    /// In points of winning chances, if the move was searched.
    lost: Option<f32>,
}

/// A side's rating as the game's tags give it.
pub fn tagged_rating(game: &Game, side: Color) -> Option<u16> {
    let tag = game.tag(&format!("{side}Elo"))?;
    tag.trim().parse().ok().filter(|it| (100..4000).contains(it))
}

impl Choices {
    pub(super) fn of(
        analyst: &mut Analyst,
        situation: &Situation,
        rating: u16,
        best: &Line,
    ) -> Result<Choices, SearchError> {
        let known = rating.clamp(Rating::LOWEST.number(), Rating::HIGHEST.number());
        let rating = Rating::new(known).unwrap_or(Rating::USUAL);
        let chances = human::chances(situation, rating).into_iter();
        let mut moves =
            Vec::from_iter(chances.map(|(mv, chance)| Choice { mv, chance, lost: None }));
        moves.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        let at_stake = winning(best.score);
        // With next to nothing left to lose, no move is a mistake.
        if moves.len() == 1 || Grade::of(at_stake).is_none() {
            return Ok(Choices { rating, findable: 1.0, moves });
        }
        let mut covered = 0.0;
        for (rank, choice) in moves.iter_mut().enumerate() {
            if best.moves.first() == Some(&choice.mv) {
                choice.lost = Some(0.0);
            } else if rank < MOST_SEARCHED && covered < COVERED {
                let line = analyst.line_with(situation, choice.mv, EFFORT)?;
                choice.lost = Some(at_stake - winning(line.score));
            }
            covered += choice.chance;
        }
        let estimate = estimate(&moves, best.moves.first().copied());
        Ok(Choices { rating, findable: calibrated(estimate, rating), moves })
    }

    /// The likeliest move that seems to lose under `most_lost`, if it is much easier to find than `best`.
    pub fn easier_than(&self, best: Move, most_lost: f32) -> Option<Move> {
        let own = self.moves.iter().find(|it| it.mv == best)?.chance;
        let mut likely =
            self.moves.iter().take_while(|it| it.chance >= (own * EASIER.0).max(EASIER.1));
        likely.find(|it| it.lost.is_some_and(|lost| lost < most_lost)).map(|it| it.mv)
    }

    /// An excuse for a mistake or praise for a good move, where few avoid a mistake.
    pub fn remark(&self, grade: Option<Grade>) -> Sentence {
        let opening = match grade {
            _ if self.findable >= RARE => return Sentence::default(),
            Some(Grade::Inaccuracy) => return Sentence::default(),
            Some(_) => "Hard to see",
            None => "Well found",
        };
        let who = format!("players rated {}", Rating::near(self.rating.number()));
        match (self.findable * 10.0).round() as u8 {
            0 => format!("{opening}: hardly any {who} avoid a mistake here."),
            tenths => format!("{opening}: about {tenths} in 10 {who} avoid a mistake here."),
        }
        .into()
    }
}

fn logistic(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

/// A move that was not searched is taken to be like those that were, the best one aside.
fn estimate(moves: &[Choice], best: Option<Move>) -> f32 {
    let (mistake, _) = Grade::range(Some(Grade::Mistake));
    let safety = |it: &Choice| it.lost.map(|lost| logistic((mistake - lost) / NOISE));
    let others = Vec::from_iter(moves.iter().filter(|it| Some(it.mv) != best).filter_map(safety));
    let usual = (others.iter().sum::<f32>() + 0.25) / (others.len() as f32 + 0.5);
    let share = |it: &Choice| if Some(it.mv) == best { 1.0 } else { safety(it).unwrap_or(usual) };
    moves.iter().map(|it| it.chance * share(it)).sum()
}

fn calibrated(estimate: f32, rating: Rating) -> f32 {
    let estimate = estimate.clamp(1.0 - SUREST, SUREST);
    let strength = (f32::from(rating.number()) - 1600.0) / 400.0;
    let log_odds = (estimate / (1.0 - estimate)).ln();
    // A very low estimate is often the search's own error, so it has a weight of its own.
    let terms = [1.0, log_odds, strength, log_odds.min(0.0)];
    logistic(terms.iter().zip(*WEIGHTS).map(|(term, weight)| term * weight).sum())
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use arbiter::notation::fen;

    use super::*;
    use crate::coach::{glance::glance, searcher::Searcher};

    fn choices(position: &str, rating: u16) -> Choices {
        let (mut searcher, stop) = (Searcher::for_the_coach(), AtomicBool::new(false));
        let situation = Situation::new(fen::parse(position).unwrap());
        let seen = glance(&mut Analyst::new(&mut searcher, &stop), &situation, Some(rating));
        seen.unwrap().choices.unwrap()
    }

    #[test]
    fn a_stronger_player_is_likelier_to_stop_a_mate() {
        let threat = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq -";
        let [weak, strong] = [600, 2200].map(|it| choices(threat, it).findable);
        assert!(0.0 < weak && weak + 0.05 < strong && strong < 1.0, "{weak} {strong}");
    }

    #[test]
    fn nobody_goes_wrong_with_one_legal_move() {
        assert_eq!(choices("R5k1/5pp1/7p/8/8/2n1n2P/5PP1/6K1 b - -", 600).findable, 1.0);
    }

    #[test]
    fn only_a_rare_find_is_excused_or_praised() {
        let said = |findable, grade| {
            Choices { rating: Rating::USUAL, findable, moves: Vec::new() }.remark(grade).to_string()
        };
        assert!(said(0.18, Some(Grade::Blunder)).starts_with("Hard to see: about 2 in 10"));
        assert!(said(0.03, None).starts_with("Well found: hardly any players rated 1500"));
        assert_eq!([said(0.6, None), said(0.1, Some(Grade::Inaccuracy))], ["", ""]);
    }
}
