//! The moves that are worth having in a repertoire at one position, and what each is for.

use arbiter::{
    bot::{
        Line, Situation,
        book::{self, Played, Players},
    },
    engine::Move,
};

use super::{
    Repertoire,
    coverage::{Odds, followed_by},
};
use crate::coach::{
    analyst::{Analyst, GLANCE},
    chances::winning,
    searcher::SearchError,
    sentence::Sentence,
    verdict::purpose::purpose,
};

/// So many of people's moves are searched.
const MOST_TRIED: usize = 6;
/// The points of winning chances that a sound move may lose. A move that masters trust may lose more,
/// since they see further than a short search does.
const TOLERANCE: f32 = 3.0;
const MASTERS_TOLERANCE: f32 = 4.5;
/// A score from fewer games is not given.
const FEWEST_FOR_A_SCORE: u64 = 10;

#[derive(Debug, Clone)]
pub struct Candidate {
    pub mv: Move,
    pub line: Line,
    /// In points of winning chances.
    pub lost: f32,
    /// At the person's level.
    pub played: Played,
    /// The share of masters' games, if there are enough of them.
    pub masters: Option<f32>,
    /// The higher, the better it suits a repertoire.
    appeal: f32,
}

impl Candidate {
    pub fn is_sound(&self) -> bool {
        self.is_sound_at(self.lost)
    }

    pub(super) fn is_sound_at(&self, lost: f32) -> bool {
        lost < if self.masters.is_some_and(|it| it >= 0.03) { MASTERS_TOLERANCE } else { TOLERANCE }
    }

    /// In per cent, for the side that plays it from this position.
    pub fn score(&self, situation: &Situation) -> Option<f32> {
        let (games, points) =
            (self.played.games(), self.played.points(situation.position().turn()));
        (games >= FEWEST_FOR_A_SCORE).then(|| 100.0 * points / games as f32)
    }
}

impl Repertoire {
    /// The best for this repertoire first, sound or not. `wanted` are among them in any case.
    pub fn candidates(
        &self,
        analyst: &mut Analyst,
        situation: &Situation,
        wanted: &[Move],
        odds: &mut Odds,
    ) -> Result<Vec<Candidate>, SearchError> {
        let position = situation.position();
        let [rated, masters] =
            [odds.players, Players::Masters].map(|it| book::played(position, it));
        let of_masters: u64 = masters.iter().map(Played::games).sum();
        let mut usual = book::likely(situation, Players::Masters);
        for (mv, appeal) in &mut usual {
            *appeal = ((*appeal + 0.02).ln() + (odds.of_move(situation, *mv) + 0.02).ln()) / 2.0;
        }
        usual.sort_by(|one, other| other.1.total_cmp(&one.1));
        let best = analyst.line(situation, GLANCE / 2)?.moves.first().copied();
        let mut found = Vec::new();
        for (rank, (mv, appeal)) in usual.into_iter().enumerate() {
            if rank >= MOST_TRIED && Some(mv) != best && !wanted.contains(&mv) {
                continue;
            }
            let find = |all: &[Played]| {
                all.iter().find(|it| it.mv == mv).copied().unwrap_or(Played { mv, results: [0; 3] })
            };
            let played = find(&rated);
            // As if it had also scored a half in a hundred more games.
            let score = (played.points(position.turn()) + 50.0) / (played.games() as f32 + 100.0);
            found.push(Candidate {
                mv,
                line: analyst.line_with(situation, mv, GLANCE / 3)?,
                lost: 0.0,
                played,
                masters: (of_masters >= 2 * FEWEST_FOR_A_SCORE)
                    .then(|| find(&masters).games() as f32 / of_masters as f32),
                appeal: appeal + 4.0 * score + self.ease(&followed_by(situation, mv), odds),
            });
        }
        let most = found.iter().map(|it| winning(it.line.score)).fold(0.0, f32::max);
        for it in &mut found {
            it.lost = most - winning(it.line.score);
            it.appeal -= it.lost / 5.0;
        }
        found.sort_by(|one, other| other.appeal.total_cmp(&one.appeal));
        Ok(found)
    }

    /// Higher if the other side has few likely replies, or if they lead to what is known already.
    fn ease(&self, after: &Situation, odds: &mut Odds) -> f32 {
        let (position, replies) = (after.position(), odds.of(after));
        let is_answered =
            |mv| position.play(mv).is_ok_and(|it| !self.moves(it.turn(), &it).is_empty());
        let answered: f32 = replies.iter().filter(|it| is_answered(it.0)).map(|it| it.1).sum();
        let focus: f32 = replies.iter().map(|it| it.1 * it.1).sum();
        2.0 * answered + focus.max(0.01).ln()
    }
}

/// What a line's first move is for.
pub fn purpose_of(
    analyst: &mut Analyst,
    situation: &Situation,
    line: &Line,
) -> Result<Sentence, SearchError> {
    let line = analyst.completed(situation.position(), line)?;
    let found = purpose(analyst, situation, &line, GLANCE / 4)?;
    Ok(found.reason(situation.position(), &line.moves).text)
}
