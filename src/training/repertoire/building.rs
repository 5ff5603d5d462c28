//! Building a repertoire by choosing: what is offered at each position, and which comes next.

use std::{collections::HashSet, sync::Arc};

use arbiter::{
    bot::{Situation, book},
    engine::{Color, Move, Position},
};

use super::{
    PlayerTree, Repertoire,
    candidates::Candidate,
    coverage::{Odds, followed_by},
};
use crate::coach::{analyst::Analyst, searcher::SearchError};

const MOST_OFFERED: usize = 5;
const MOST_REPLIES: usize = 8;

#[derive(Clone)]
pub struct Building {
    pub repertoire: Arc<Repertoire>,
    /// The person's.
    pub side: Color,
    pub rating: u16,
    pub own_games: Arc<PlayerTree>,
    /// The keys of the positions that were left for another day.
    pub skipped: HashSet<u64>,
}

pub struct Page {
    pub situation: Situation,
    /// The share of games that get here, and the share of the other side's first moves that is answered.
    pub reach: f32,
    pub covered: f32,
    pub choices: Choices,
}

pub enum Choices {
    Own(Vec<Choice>),
    Theirs(Vec<Reply>),
}

pub struct Choice {
    pub candidate: Candidate,
    pub is_known: bool,
    /// How many of the person's games have it.
    pub own_games: usize,
    /// About how many more moves there are to learn after it.
    pub to_learn: usize,
}

pub struct Reply {
    pub mv: Move,
    pub chance: f32,
    /// At the person's level.
    pub games: u64,
    pub is_answered: bool,
}

impl Building {
    /// With no position, the likeliest that has no answer, or else the start.
    pub fn page(&self, at: Option<Situation>, analyst: &mut Analyst) -> Result<Page, SearchError> {
        let (start, mut odds) = (Situation::new(Position::start()), Odds::new(self.rating));
        let coverage = self.repertoire.coverage(self.side, &start, &mut odds);
        let mut open = coverage.unanswered.into_iter().map(|it| it.situation);
        let next = open.find(|it| !self.skipped.contains(&it.position().key()));
        let situation = at.or(next).unwrap_or(start);
        let reach = odds.of_line(&situation, self.side);
        let choices = match situation.position().turn() == self.side {
            true => Choices::Own(self.own_choices(&situation, reach, analyst, &mut odds)?),
            false => Choices::Theirs(self.replies(&situation, &mut odds)),
        };
        Ok(Page { situation, reach, covered: coverage.share, choices })
    }

    /// What the repertoire has comes first, and then what the person plays, if that is sound.
    fn own_choices(
        &self,
        situation: &Situation,
        reach: f32,
        analyst: &mut Analyst,
        odds: &mut Odds,
    ) -> Result<Vec<Choice>, SearchError> {
        let known = self.repertoire.moves(self.side, situation.position());
        let played = self.own_games.moves(self.side, situation.position());
        let own_games = |mv| played.iter().find(|it| it.0 == mv).map_or(0, |it| it.1);
        let usual = played.first().map(|it| it.0);
        let wanted = Vec::from_iter(known.iter().copied().chain(usual));
        let mut found = self.repertoire.candidates(analyst, situation, &wanted, odds)?;
        found.retain(|it| it.is_sound() || known.contains(&it.mv));
        found.sort_by_key(|it| (!known.contains(&it.mv), Some(it.mv) != usual));
        found.truncate(MOST_OFFERED.max(known.len()));
        let choice = |candidate: Candidate| {
            let after = followed_by(situation, candidate.mv);
            Choice {
                is_known: known.contains(&candidate.mv),
                own_games: own_games(candidate.mv),
                to_learn: self.repertoire.left_to_learn(self.side, after, reach, odds),
                candidate,
            }
        };
        Ok(found.into_iter().map(choice).collect())
    }

    fn replies(&self, situation: &Situation, odds: &mut Odds) -> Vec<Reply> {
        let (position, played) =
            (situation.position(), book::played(situation.position(), odds.players));
        let reply = |&(mv, chance): &(Move, f32)| Reply {
            mv,
            chance,
            games: played.iter().find(|it| it.mv == mv).map_or(0, |it| it.games()),
            is_answered: position
                .play(mv)
                .is_ok_and(|it| !self.repertoire.moves(self.side, &it).is_empty()),
        };
        let replies = odds.of(situation).iter().map(reply).enumerate();
        replies.filter(|(rank, it)| *rank < MOST_REPLIES || it.is_answered).map(|it| it.1).collect()
    }
}
