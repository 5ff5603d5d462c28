//! What the coach is asked, and how it works out each answer.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::Duration,
};

use arbiter::{
    bot::{
        Limits, Report, Situation,
        tablebase::{self, Tablebases},
    },
    engine::Move,
    game::{Game, NodeId},
};

use super::{
    analyst::Analyst,
    hint::{self, Hint},
    reason::Reason,
    review::{self, Plan, Review},
    searcher::{SearchError, Searcher},
    verdict::{LONG_LOOK, Verdict, judge_for},
};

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
    /// The same, asked about a move of the game.
    Why(Move),
    Hint,
    Threat,
    Analysis,
    /// Analysis that ends soon, for someone who waits to hear it.
    BriefAnalysis,
}

#[derive(Clone)]
pub struct AdviceRequest {
    pub topic: Topic,
    pub game: Game,
    pub node: NodeId,
    /// White's and Black's.
    pub ratings: [Option<u16>; 2],
    pub tablebases: Option<Arc<Tablebases>>,
}

#[derive(Debug, Clone)]
pub enum Advice {
    /// The engine of this name is loading, or none is any more.
    Starting(Option<String>),
    /// How much of a review is done, from 0 to 1.
    Reviewed(f32),
    Review(Review),
    Judgement(Box<Verdict>),
    Why(Box<Verdict>),
    Hint(Hint),
    Threat(Option<Reason>),
    /// What the tablebases say, which comes before the lines.
    Exact(tablebase::Verdict),
    Lines {
        report: Report,
        is_final: bool,
    },
}

/// Gives the answer. `tell` hears what comes before it.
pub fn advise(
    searcher: &mut Searcher,
    asked: &AdviceRequest,
    stop: &AtomicBool,
    tell: &(dyn Fn(Advice) + Sync),
) -> Result<Advice, SearchError> {
    let AdviceRequest { game, node, .. } = asked;
    let situation = Situation::of(game, *node);
    let tell_exact = || {
        if let Some(verdict) = asked.tablebases.as_ref().and_then(|it| it.verdict(&situation)) {
            tell(Advice::Exact(verdict));
        }
    };
    let rating = asked.ratings[situation.position().turn() as usize];
    // A table of another size would give other results than a review's.
    let is_graded = matches!(asked.topic, Topic::Hint | Topic::Judgement(_) | Topic::Why(_));
    let mut small = (is_graded && matches!(searcher, Searcher::BuiltIn(_)))
        .then(|| Searcher::for_the_coach_with(asked.tablebases.as_ref()));
    let searcher = small.as_mut().unwrap_or(searcher);
    let mut analyst = Analyst::for_game(game, searcher, stop);
    Ok(match asked.topic {
        Topic::Hint => Advice::Hint(hint::hint(&mut analyst, &situation, rating)?),
        Topic::Threat => Advice::Threat(hint::threat(&mut analyst, situation.position())?),
        Topic::Judgement(played) => {
            Advice::Judgement(Box::new(judge_for(&mut analyst, &situation, played, rating)?))
        }
        Topic::Why(played) => {
            Advice::Why(Box::new(judge_for(&mut analyst, &situation, played, rating)?))
        }
        Topic::BriefAnalysis => {
            tell_exact();
            let lines = analyst.lines(&situation, LONG_LOOK, 1)?;
            Advice::Lines { report: Report { lines, ..Report::default() }, is_final: true }
        }
        Topic::Analysis => {
            tell_exact();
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
            let progress = &|share| tell(Advice::Reviewed(share));
            let plan = Plan { progress, ratings: asked.ratings, ..Plan::new(game, stop) };
            Advice::Review(review::review(game, searcher, &plan)?)
        }
    })
}
