//! What the coach is asked, and how it works out each answer.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use arbiter::{
    bot::{Limits, Line, Report, Score, Situation, uci::Program},
    engine::Move,
    game::{Game, NodeId},
};

use crate::coach::{
    chances::winning,
    danger,
    explain::{self, Explanation},
    review::{self, Review},
    searcher::Searcher,
};

/// For a hint, a threat or a verdict. Some engines ignore the nodes.
const QUICK: (u64, Duration) = (250_000, Duration::from_millis(800));
/// Analysis rests after this long on one position.
const LONGEST_ANALYSIS: Duration = Duration::from_secs(30);
pub const ANALYSIS_LINES: usize = 3;

/// What is wanted about a node of the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// The main line, which ends at the node.
    Review,
    /// How much this move, played at the node, loses.
    Verdict(Move),
    Hint,
    Threat,
    Analysis,
}

#[derive(Debug, Clone)]
pub struct Consultation {
    pub ticket: u64,
    pub need: Need,
    pub game: Game,
    pub node: NodeId,
    /// Without one, the built-in engine answers.
    pub engine: Option<Program>,
    pub stop: Arc<AtomicBool>,
}

#[derive(Debug, Clone)]
pub enum Advice {
    /// So many of so many positions are reviewed.
    Progress(usize, usize),
    Review(Review),
    Verdict(Verdict),
    Hint(Move, String),
    Threat(Option<Explanation>),
    Lines {
        report: Report,
        is_final: bool,
    },
    Failed(String),
}

#[derive(Debug, Clone)]
pub struct Verdict {
    /// In points of winning chance.
    pub lost: f32,
    pub why: Explanation,
}

/// Gives the answer. `tell` hears what comes before it.
pub fn advise(
    searcher: &mut Searcher,
    asked: &Consultation,
    tell: &dyn Fn(Advice),
) -> Result<Advice, String> {
    let Consultation { game, node, stop, .. } = asked;
    let mut situation = Situation::of(game, *node);
    let position = *situation.position();
    let mut best_line = |situation: &Situation| -> Result<Option<Line>, String> {
        if situation.position().legal_moves().is_empty() {
            return Ok(None);
        }
        let limits = Limits { nodes: Some(QUICK.0), ..Limits::move_time(QUICK.1) };
        Ok(searcher
            .think(situation, &limits, game.is_chess960(), stop, &mut |_| {})
            .map_err(|it| it.to_string())?
            .lines
            .into_iter()
            .next())
    };
    let no_move = || "There is no move here.".to_owned();
    Ok(match asked.need {
        Need::Hint => {
            let line = best_line(&situation)?.ok_or_else(no_move)?;
            Advice::Hint(*line.moves.first().ok_or_else(no_move)?, explain::idea(&position, &line))
        }
        Need::Threat => match danger::passed(&position) {
            Some(passed) => Advice::Threat(
                best_line(&Situation::new(passed))?.and_then(|it| explain::threat(&passed, &it)),
            ),
            None => Advice::Threat(None),
        },
        Need::Verdict(played) => {
            let best = best_line(&situation)?.ok_or_else(no_move)?;
            situation.play(played).map_err(|refusal| refusal.to_string())?;
            let ended =
                if situation.position().is_check() { Score::Mate(0) } else { Score::Centipawns(0) };
            let reply = best_line(&situation)?.unwrap_or(Line { score: ended, moves: Vec::new() });
            let is_best = best.moves.first() == Some(&played);
            let lost = if is_best { 0.0 } else { winning(best.score) - winning(-reply.score) };
            Advice::Verdict(Verdict {
                lost,
                why: explain::mistake(&position, played, &reply, Some(&best)),
            })
        }
        Need::Analysis => {
            let limits = Limits { lines: ANALYSIS_LINES, ..Limits::move_time(LONGEST_ANALYSIS) };
            // The first iterations come faster than anyone can read.
            let mut tell = |report: &Report| {
                if report.depth >= 5 {
                    tell(Advice::Lines { report: report.clone(), is_final: false });
                }
            };
            let report = searcher
                .think(&situation, &limits, game.is_chess960(), stop, &mut tell)
                .map_err(|it| it.to_string())?;
            Advice::Lines { report, is_final: true }
        }
        Need::Review => Advice::Review(
            review::review(game, searcher, None, stop, &mut |done, all| {
                tell(Advice::Progress(done, all))
            })
            .map_err(|it| it.to_string())?,
        ),
    })
}
