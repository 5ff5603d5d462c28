//! How much of what a person will meet their repertoire answers, and what it does not.

use std::collections::{HashMap, hash_map::Entry};

use arbiter::{
    bot::{
        Situation,
        book::{self, Players},
    },
    engine::{Color, Move, Position},
};

use super::Repertoire;

/// The share that is covered counts so many of the other side's moves.
pub const MOVES_COUNTED: usize = 4;
/// What comes up in a smaller share of games is not looked at.
const RAREST: f32 = 0.0003;
pub(super) const MOST_PLIES: usize = 60;
/// A move is worth learning if it is needed in this share of games.
const WORTH_LEARNING: f32 = 0.01;

/// What players of one rating are likely to play. It remembers what it has worked out.
pub struct Odds {
    pub players: Players,
    known: HashMap<u64, Vec<(Move, f32)>>,
}

/// A position that has no move of the person's.
#[derive(Debug, Clone)]
pub struct Unanswered {
    pub situation: Situation,
    /// The share of games that get there.
    pub reach: f32,
    /// How many moves the other side has made on the way.
    pub replies: usize,
}

pub struct Coverage {
    /// The share of the other side's first moves that has an answer.
    pub share: f32,
    /// The likeliest first.
    pub unanswered: Vec<Unanswered>,
}

impl Odds {
    pub fn new(rating: u16) -> Odds {
        Odds { players: Players::Rated(rating), known: HashMap::new() }
    }

    /// The likeliest first.
    pub fn of(&mut self, situation: &Situation) -> &[(Move, f32)] {
        let (key, players) = (situation.position().key(), self.players);
        self.known.entry(key).or_insert_with(|| book::likely(situation, players))
    }

    pub fn of_move(&mut self, situation: &Situation, mv: Move) -> f32 {
        self.of(situation).iter().find(|it| it.0 == mv).map_or(0.0, |it| it.1)
    }

    /// The share of games in which the other side plays its moves of this line.
    pub fn of_line(&mut self, line: &Situation, side: Color) -> f32 {
        let (mut at, mut reach) = (Situation::new(*line.start()), 1.0);
        for &mv in line.moves() {
            if at.position().turn() != side {
                reach *= self.of_move(&at, mv);
            }
            at = followed_by(&at, mv);
        }
        reach
    }
}

/// For a legal move.
pub fn followed_by(situation: &Situation, mv: Move) -> Situation {
    let mut next = situation.clone();
    next.play(mv).ok();
    next
}

/// For legal moves.
pub fn line_from(start: Position, moves: &[Move]) -> Situation {
    let mut line = Situation::new(start);
    moves.iter().for_each(|&mv| _ = line.play(mv));
    line
}

/// Adds up the ways to one position. Each keeps the way that came first.
fn joined(ways: Vec<Unanswered>) -> Vec<Unanswered> {
    let (mut all, mut places) = (Vec::<Unanswered>::new(), HashMap::new());
    for way in ways {
        match places.entry(way.situation.position().key()) {
            Entry::Occupied(known) => all[*known.get() as usize].reach += way.reach,
            Entry::Vacant(new) => {
                new.insert(all.len() as u32);
                all.push(way);
            }
        }
    }
    all.sort_by(|one, other| other.reach.total_cmp(&one.reach));
    all
}

impl Repertoire {
    /// Of the games that get to `start`.
    pub fn coverage(&self, side: Color, start: &Situation, odds: &mut Odds) -> Coverage {
        let (mut answered, mut unanswered) = (0.0, Vec::new());
        let mut reached = vec![Unanswered { situation: start.clone(), reach: 1.0, replies: 0 }];
        for _ in 0..MOST_PLIES {
            let mut next = Vec::new();
            for here in reached {
                let (position, mut replies) = (here.situation.position(), here.replies);
                let moves = if position.turn() == side {
                    let answers = self.moves(side, position);
                    Vec::from_iter(answers.iter().map(|&mv| (mv, 1.0 / answers.len() as f32)))
                } else {
                    replies += 1;
                    odds.of(&here.situation).to_vec()
                };
                if moves.is_empty() && !position.legal_moves().is_empty() {
                    unanswered.push(here);
                    continue;
                }
                if position.turn() == side && (1..=MOVES_COUNTED).contains(&replies) {
                    answered += here.reach;
                }
                let common = moves.into_iter().filter(|it| here.reach * it.1 >= RAREST);
                next.extend(common.map(|(mv, chance)| Unanswered {
                    situation: followed_by(&here.situation, mv),
                    reach: here.reach * chance,
                    replies,
                }));
            }
            reached = joined(next);
        }
        Coverage { share: answered / MOVES_COUNTED as f32, unanswered: joined(unanswered) }
    }

    /// About how many more moves it would take to answer what is common from here on, in a position
    /// that this share of games reach. It supposes that the person will choose the usual moves.
    pub(super) fn left_to_learn(
        &self,
        side: Color,
        start: Situation,
        reach: f32,
        odds: &mut Odds,
    ) -> usize {
        let (mut count, mut pending) = (0, vec![(start, reach)]);
        while let Some((here, reach)) = pending.pop() {
            if here.moves().len() >= MOST_PLIES {
                continue;
            }
            if here.position().turn() == side {
                let known = self.moves(side, here.position()).first().copied();
                let mv = known.or(odds.of(&here).first().map(|it| it.0));
                count += usize::from(mv != known);
                pending.extend(mv.map(|mv| (followed_by(&here, mv), reach)));
            } else {
                let common = odds.of(&here).iter().filter(|it| reach * it.1 >= WORTH_LEARNING);
                pending
                    .extend(common.map(|&(mv, chance)| (followed_by(&here, mv), reach * chance)));
            }
        }
        count
    }
}
