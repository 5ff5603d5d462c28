//! What the coach is asked, and how it works out each answer.

use std::{sync::atomic::AtomicBool, time::Duration};

use arbiter::{
    bot::{Limits, Line, Report, Score, Situation},
    engine::Move,
    game::{Game, NodeId},
};

use super::{
    chances::winning,
    danger,
    explain::{self, Explanation},
    review::{self, Review},
    searcher::{SearchError, Searcher},
};

/// For a hint, a threat or a verdict. Some engines ignore the nodes.
const QUICK: (u64, Duration) = (250_000, Duration::from_millis(800));
/// Analysis rests after this long on one position.
const LONGEST_ANALYSIS: Duration = Duration::from_secs(30);
pub const ANALYSIS_LINES: usize = 3;

/// What is wanted about a node of the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// The main line, which ends at the node.
    Review,
    /// How much this move, played at the node, loses.
    Judgement(Move),
    Hint,
    Threat,
    Analysis,
}

#[derive(Debug, Clone)]
pub struct AdviceRequest {
    pub topic: Topic,
    pub game: Game,
    pub node: NodeId,
}

#[derive(Debug, Clone)]
pub enum Advice {
    /// The engine of this name is loading, or none is any more.
    Starting(Option<String>),
    /// So many of so many positions are reviewed.
    Reviewed(usize, usize),
    Review(Review),
    Judgement(Judgement),
    Hint(Move, String),
    Threat(Option<Explanation>),
    Lines {
        report: Report,
        is_final: bool,
    },
}

#[derive(Debug, Clone)]
pub struct Judgement {
    /// In points of winning chance.
    pub lost: f32,
    pub why: Explanation,
}

/// Gives the answer. `tell` hears what comes before it.
pub fn advise(
    searcher: &mut Searcher,
    asked: &AdviceRequest,
    stop: &AtomicBool,
    tell: &dyn Fn(Advice),
) -> Result<Advice, SearchError> {
    let AdviceRequest { game, node, .. } = asked;
    let mut situation = Situation::of(game, *node);
    let position = *situation.position();
    let mut best_line = |situation: &Situation| -> Result<Option<Line>, SearchError> {
        if situation.position().legal_moves().is_empty() {
            return Ok(None);
        }
        let limits = Limits { nodes: Some(QUICK.0), ..Limits::move_time(QUICK.1) };
        Ok(searcher
            .think(situation, &limits, game.is_chess960(), stop, &mut |_| {})?
            .lines
            .into_iter()
            .next())
    };
    let no_move = || SearchError::NoLine;
    Ok(match asked.topic {
        Topic::Hint => {
            let line = best_line(&situation)?.ok_or_else(no_move)?;
            Advice::Hint(*line.moves.first().ok_or_else(no_move)?, explain::idea(&position, &line))
        }
        Topic::Threat => match danger::passed(&position) {
            Some(passed) => Advice::Threat(
                best_line(&Situation::new(passed))?.and_then(|it| explain::threat(&passed, &it)),
            ),
            None => Advice::Threat(None),
        },
        Topic::Judgement(played) => {
            let best = best_line(&situation)?.ok_or_else(no_move)?;
            situation.play(played).map_err(|_| no_move())?;
            let ended =
                if situation.position().is_check() { Score::Mate(0) } else { Score::Centipawns(0) };
            let reply = best_line(&situation)?.unwrap_or(Line { score: ended, moves: Vec::new() });
            let is_best = best.moves.first() == Some(&played);
            let lost = if is_best { 0.0 } else { winning(best.score) - winning(-reply.score) };
            Advice::Judgement(Judgement {
                lost,
                why: explain::mistake(&position, played, &reply, Some(&best)),
            })
        }
        Topic::Analysis => {
            let limits = Limits { lines: ANALYSIS_LINES, ..Limits::move_time(LONGEST_ANALYSIS) };
            // The first iterations come faster than anyone can read.
            let mut tell = |report: &Report| {
                if report.depth >= 5 {
                    tell(Advice::Lines { report: report.clone(), is_final: false });
                }
            };
            let report =
                searcher.think(&situation, &limits, game.is_chess960(), stop, &mut tell)?;
            Advice::Lines { report, is_final: true }
        }
        Topic::Review => {
            Advice::Review(review::review(game, searcher, None, stop, &mut |done, all| {
                tell(Advice::Reviewed(done, all))
            })?)
        }
    })
}
