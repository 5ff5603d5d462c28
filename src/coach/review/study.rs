//! The searches of a review: a glance at every position, and a close look at each suspect move.
//!
//! The work is cut into pieces that each start with an empty table, so the result is the same on
//! any number of cores.

use std::{
    iter,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use arbiter::{
    bot::{Line, Score, Situation},
    engine::{Color, Move},
    game::{Ending, Game, NodeId, Outcome},
};

use super::{Judged, Review};
use crate::coach::{
    analyst::{Analyst, preceded_by, without_first},
    chances::winning,
    findable::tagged_rating,
    glance::{Glance, glance},
    searcher::{SearchError, Searcher},
    verdict::{
        self, LONG_LOOK, Quality, Verdict,
        giveaway::Giveaway,
        looks::{self, Compared},
    },
};

/// A move that seems to lose this much gets the close look.
const SUSPECT: f32 = 4.0;
/// The same for the glance's own choice, whose flaw may show only a move later.
const SURPRISE: f32 = 10.0;
/// The effort for each test of what a good move is for.
const PRAISE: u64 = 3_000;
/// The half-moves of the better line that are kept, unless it mates.
const SHOWN: usize = 8;

pub struct Plan<'a> {
    pub movetime: Option<Duration>,
    /// White's and Black's.
    pub ratings: [Option<u16>; 2],
    /// Only the built-in engine uses more than one.
    pub threads: usize,
    pub stop: &'a AtomicBool,
    /// Is told how much is done, from 0 to 1.
    pub progress: &'a (dyn Fn(f32) + Sync),
}

impl<'a> Plan<'a> {
    /// On every core, for players of the ratings in the game's tags.
    pub fn new(game: &Game, stop: &'a AtomicBool) -> Plan<'a> {
        let threads = thread::available_parallelism().map_or(1, usize::from);
        let ratings = Color::ALL.map(|side| tagged_rating(game, side));
        Plan { movetime: None, ratings, threads, stop, progress: &|_| {} }
    }
}

/// Reviews the main line.
pub fn review(game: &Game, searcher: &mut Searcher, plan: &Plan) -> Result<Review, SearchError> {
    let nodes: Vec<NodeId> = iter::once(NodeId::START).chain(game.main_line()).collect();
    let study = Study { game, plan, nodes: &nodes };
    let glances = study
        .share_out(searcher, nodes.len(), 0.0, |analyst, index| study.glance(analyst, index))?;
    let verdicts = study.share_out(searcher, nodes.len() - 1, 0.5, |analyst, index| {
        study.verdict(analyst, index, &glances)
    })?;

    // For the side to move. A close look at the move out of a position knows its score best.
    let score = |index: usize| {
        let looked = |index: usize| {
            verdicts.get(index)?.as_ref().filter(|(_, is_close)| *is_close).map(|it| &it.0)
        };
        let reached =
            index.checked_sub(1).and_then(looked).map(|it| without_first(&it.played).score);
        reached.or(looked(index).map(|it| it.best.score)).unwrap_or(glances[index].best.score)
    };
    let for_white = |index: usize| match game[nodes[index]].position().turn() {
        Color::White => score(index),
        Color::Black => -score(index),
    };
    let judged = |(index, verdict): (usize, &Option<(Verdict, bool)>)| {
        let (node, score) = (nodes[index + 1], for_white(index + 1));
        let verdict = verdict.as_ref().map(|it| &it.0);
        Judged {
            node,
            mover: !game[node].position().turn(),
            chances: winning(score),
            score,
            lost: verdict.map_or(0.0, |it| it.lost),
            quality: verdict.map_or(Quality::Good, |it| it.quality),
            best: verdict.map_or(Vec::new(), |it| shown(&it.best)),
            reason: verdict.map(Verdict::whole),
            findable: verdict.and_then(|it| it.findable),
        }
    };
    let moves: Vec<Judged> = verdicts.iter().enumerate().map(judged).collect();
    let is_start_needed = moves.first().is_some_and(|first| first.grade().is_some());
    Ok(Review::new(game, is_start_needed.then(|| for_white(0)), moves))
}

pub(super) fn shown(line: &Line) -> Vec<Move> {
    let most = if matches!(line.score, Score::Mate(1..)) { usize::MAX } else { SHOWN };
    line.moves.iter().take(most).copied().collect()
}

/// The best line from a position of a game.
pub(super) fn look(
    analyst: &mut Analyst,
    game: &Game,
    node: NodeId,
    effort: u64,
) -> Result<Line, SearchError> {
    if is_drawn(game, node) {
        return Ok(drawn());
    }
    analyst.line(&Situation::of(game, node), effort)
}

fn drawn() -> Line {
    Line { score: Score::Centipawns(0), moves: Vec::new() }
}

/// Whether the game ends here in a draw that the position alone does not show.
pub(super) fn is_drawn(game: &Game, node: NodeId) -> bool {
    use Ending::{
        Claimed, DeadPosition, FivefoldRepetition, InsufficientMaterial, SeventyFiveMoves,
    };
    let is_by_rule = |result: Outcome| match result.ending() {
        Claimed(_) | DeadPosition | FivefoldRepetition | InsufficientMaterial
        | SeventyFiveMoves => true,
        // A file seldom says how a game was drawn.
        _ => result.winner().is_none() && Situation::of(game, node).claim().is_some(),
    };
    node == game.main_end() && game.result().is_some_and(is_by_rule)
}

struct Study<'a> {
    game: &'a Game,
    plan: &'a Plan<'a>,
    nodes: &'a [NodeId],
}

impl Study<'_> {
    /// Does so many pieces of work, which are half of the review, and gives their results in order.
    fn share_out<T: Send>(
        &self,
        searcher: &mut Searcher,
        count: usize,
        done_before: f32,
        work: impl Fn(&mut Analyst, usize) -> Result<T, SearchError> + Sync,
    ) -> Result<Vec<T>, SearchError> {
        let Plan { movetime, stop, progress, threads, .. } = *self.plan;
        let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let is_built_in = matches!(searcher, Searcher::BuiltIn(_));
        let tablebases = searcher.tablebases().cloned();
        let fresh = || Searcher::for_the_coach_with(tablebases.as_ref());
        let take_turns = |searcher: &mut Searcher| {
            for index in
                iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&it| it < count)
            {
                if !is_built_in && index == 0 {
                    searcher.new_game();
                }
                let mut analyst =
                    Analyst { movetime, ..Analyst::for_game(self.game, searcher, stop) };
                let result = work(&mut analyst, index)?;
                let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
                results.push((index, result));
                progress(done_before + results.len() as f32 / count as f32 / 2.0);
            }
            Ok::<(), SearchError>(())
        };
        #[cfg(test)]
        let threads = crate::coach::searcher::tests::MOST_NODES.get().map_or(threads, |_| 1);
        thread::scope(|scope| {
            let helpers = if is_built_in { threads.min(count) } else { 1 };
            let helpers =
                Vec::from_iter((1..helpers).map(|_| scope.spawn(|| take_turns(&mut fresh()))));
            let own = if is_built_in { take_turns(&mut fresh()) } else { take_turns(searcher) };
            helpers
                .into_iter()
                .try_for_each(|it| it.join().unwrap_or(Err(SearchError::NoLine)))
                .and(own)
        })?;
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_unstable_by_key(|(index, _)| *index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }

    fn glance(&self, analyst: &mut Analyst, index: usize) -> Result<Glance, SearchError> {
        let node = self.nodes[index];
        if is_drawn(self.game, node) {
            return Ok(Glance { best: drawn(), choices: None });
        }
        let rating = self.plan.ratings[self.game[node].position().turn() as usize];
        glance(
            analyst,
            &Situation::of(self.game, node),
            rating.filter(|_| node != self.game.main_end()),
        )
    }

    /// With whether it had the close look. A null move has none.
    fn verdict(
        &self,
        analyst: &mut Analyst,
        index: usize,
        glances: &[Glance],
    ) -> Result<Option<(Verdict, bool)>, SearchError> {
        let (from, to) = (self.nodes[index], self.nodes[index + 1]);
        let Some(mv) = self.game[to].last_move() else { return Ok(None) };
        let situation = Situation::of(self.game, from);
        let Glance { best, choices } = &glances[index];
        let played = preceded_by(mv, glances[index + 1].best.clone());
        let suspect = if best.moves.first() == Some(&mv) { SURPRISE } else { SUSPECT };
        let is_close = winning(best.score) - winning(played.score) >= suspect
            || Giveaway::between(situation.position(), best, &played).is_some();
        analyst.searcher.forget();
        let compared = if is_close && !is_drawn(self.game, to) {
            looks::compare(analyst, &situation, mv, LONG_LOOK)?
        } else {
            let best = if is_close { looks::best_line(analyst, &situation)? } else { best.clone() };
            Compared::of(best, played)
        };
        let verdict =
            verdict::explain_for(analyst, &situation, compared, choices.as_ref(), PRAISE)?;
        Ok(Some((verdict, is_close)))
    }
}
