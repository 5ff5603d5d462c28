//! Preparing for one opponent: what they play, where it goes badly, and where it meets the person's lines.

use std::{cmp::Reverse, collections::HashSet};

use arbiter::{
    bot::Situation,
    engine::{Color, Position},
    game::Game,
};
use serde::Serialize;

use super::repertoire::{PlayerTree, Reached, Repertoire, fault, followed_by, game_of};
use crate::{
    coach::{
        analyst::Analyst, chances::Grade, openings, report::Entry, searcher::SearchError,
        sentence::numbered, verdict::Verdict,
    },
    counted::counted,
};

/// Of each kind, for each colour.
const MOST_FINDINGS: usize = 4;
/// No score is given for fewer games.
const FEWEST_FOR_A_SCORE: usize = 4;
/// A score is bad if it is this low, and so many standard errors under the player's own.
const BAD_SCORE: f32 = 0.4;
const STANDARD_ERRORS: f32 = 2.0;
/// Of one game's result.
const DEVIATION: f32 = 0.46;
/// So many of the most repeated moves are searched.
const MOST_SEARCHED: usize = 150;
const LEAST_LOST: f32 = 7.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Plays,
    ScoresBadly,
    RepeatsMistake,
    MeetsRepertoire,
}

pub struct Finding {
    pub topic: Topic,
    /// The opponent's.
    pub side: Color,
    pub line: Situation,
    pub games: usize,
    /// The opponent's, in per cent, if the games are enough.
    pub score: Option<u32>,
    /// A few words, to follow the line.
    pub words: String,
    /// On a mistake, which is the line's last move.
    pub verdict: Option<Verdict>,
}

pub struct Preparation {
    pub player: String,
    /// In the latest game that says.
    pub rating: Option<u16>,
    pub tree: PlayerTree,
    /// By colour, and then by topic.
    pub findings: Vec<Finding>,
}

impl Topic {
    pub fn title(self) -> &'static str {
        match self {
            Topic::Plays => "plays",
            Topic::ScoresBadly => "scores badly after",
            Topic::RepeatsMistake => "repeats these mistakes",
            Topic::MeetsRepertoire => "meets your lines",
        }
    }
}

impl Finding {
    fn at(reached: &Reached, topic: Topic, more: &str) -> Finding {
        let score = (reached.finished >= FEWEST_FOR_A_SCORE)
            .then(|| (100.0 * reached.points / reached.finished as f32).round() as u32);
        let scoring = score.map(|it| format!(", scoring {it}%")).unwrap_or_default();
        let (line, words) =
            (reached.situation(), format!("{}{scoring}{more}", counted(reached.games, "game")));
        Finding {
            topic,
            side: reached.side,
            line,
            games: reached.games,
            score,
            words,
            verdict: None,
        }
    }

    pub fn game(&self) -> Game {
        game_of(&self.line)
    }

    pub fn moves(&self) -> String {
        numbered(self.line.start(), self.line.moves())
    }

    /// The words, with the opening's name or the coach's reason.
    pub fn message(&self) -> String {
        let name = || openings::name(&self.game()).map(|it| format!(" {}.", it.name));
        let more = self.verdict.as_ref().map(|it| format!(" {}", it.whole().text)).or_else(name);
        format!("{}.{}", self.words, more.unwrap_or_default())
    }
}

impl Preparation {
    /// The games are the newest first. `progress` hears how much is done, from 0 to 1.
    pub fn new(
        player: String,
        games: &[Entry],
        repertoires: &[&Repertoire],
        analyst: &mut Analyst,
        progress: &dyn Fn(f32),
    ) -> Result<Preparation, SearchError> {
        let mut tree = PlayerTree::default();
        games.iter().for_each(|it| tree.add(&it.game, it.side));
        let mut findings = repeated_mistakes(&tree, analyst, progress)?;
        for side in Color::ALL {
            findings.extend(usual_lines(&tree, side));
            findings.extend(bad_scores(&tree, side));
            findings.extend(meetings(&tree, side, repertoires));
        }
        findings.sort_by_key(|it| (it.side as u8, it.topic));
        Ok(Preparation { player, rating: games.iter().find_map(Entry::rating), tree, findings })
    }

    /// "Ann, rated 1500: 12 games as White and 9 as Black".
    pub fn title(&self) -> String {
        let rating = self.rating.map(|it| format!(", rated {it}")).unwrap_or_default();
        let [white, black] = Color::ALL.map(|it| self.tree.games(it));
        format!("{}{rating}: {} as White and {black} as Black", self.player, counted(white, "game"))
    }

    /// All of it as text.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![format!("{}.", self.title())];
        for (heading, findings) in self.sections() {
            lines.extend([String::new(), format!("{heading}:")]);
            lines.extend(findings.iter().map(|it| format!("  {}: {}", it.moves(), it.message())));
        }
        lines
    }

    /// Each heading, with its findings.
    pub fn sections(&self) -> impl Iterator<Item = (String, &[Finding])> {
        let sections = self.findings.chunk_by(|a, b| (a.side, a.topic) == (b.side, b.topic));
        sections.map(|it| (format!("As {}, {}", it[0].side, it[0].topic.title()), it))
    }
}

fn of_side(tree: &PlayerTree, side: Color) -> impl Iterator<Item = &Reached> {
    tree.reached.iter().filter(move |it| it.side == side && !it.way.is_empty())
}

/// Keeps the first few, less any that lies on the way to an earlier one or follows from it.
fn apart(all: Vec<&Reached>) -> Vec<&Reached> {
    let mut kept: Vec<&Reached> = Vec::new();
    for it in all {
        let is_near =
            |other: &&Reached| it.way.starts_with(&other.way) || other.way.starts_with(&it.way);
        if kept.len() < MOST_FINDINGS && !kept.iter().any(is_near) {
            kept.push(it);
        }
    }
    kept
}

/// Their first moves, and then the longest lines that are a good part of their games.
fn usual_lines(tree: &PlayerTree, side: Color) -> Vec<Finding> {
    let after_own_move = || of_side(tree, side).filter(|it| !it.is_own_turn());
    let mut first = Vec::from_iter(after_own_move().filter(|it| it.way.len() <= 2));
    first.sort_by_key(|it| Reverse(it.games));
    let fewest = (tree.games(side) / 10).max(3);
    let mut long =
        Vec::from_iter(after_own_move().filter(|it| it.way.len() > 2 && it.games >= fewest));
    long.sort_by_key(|it| Reverse(it.way.len()));
    let mut long = apart(long);
    long.sort_by_key(|it| Reverse(it.games));
    apart(first).into_iter().chain(long).map(|it| Finding::at(it, Topic::Plays, "")).collect()
}

fn bad_scores(tree: &PlayerTree, side: Color) -> Vec<Finding> {
    let all = || tree.reached.iter().filter(|it| it.way.is_empty());
    let finished = all().map(|it| it.finished).sum::<usize>().max(1);
    let usual = all().map(|it| it.points).sum::<f32>() / finished as f32;
    let mean = |it: &Reached| it.points / it.finished as f32;
    let shortfall = |it: &Reached| (usual - mean(it)) * (it.finished as f32).sqrt() / DEVIATION;
    let is_bad = |it: &&Reached| {
        it.finished >= FEWEST_FOR_A_SCORE
            && mean(it) <= BAD_SCORE
            && shortfall(it) >= STANDARD_ERRORS
    };
    let mut bad = Vec::from_iter(of_side(tree, side).filter(is_bad));
    // Of equals, one that ends with their own move says more.
    bad.sort_by(|a, b| {
        shortfall(b).total_cmp(&shortfall(a)).then(a.is_own_turn().cmp(&b.is_own_turn()))
    });
    let against = format!(" against {:.0}% in all", 100.0 * usual);
    apart(bad).into_iter().map(|it| Finding::at(it, Topic::ScoresBadly, &against)).collect()
}

fn repeated_mistakes(
    tree: &PlayerTree,
    analyst: &mut Analyst,
    progress: &dyn Fn(f32),
) -> Result<Vec<Finding>, SearchError> {
    let own_turns = tree.reached.iter().filter(|it| it.is_own_turn());
    let moves = own_turns.flat_map(|at| at.moves.iter().map(move |&(mv, games)| (at, mv, games)));
    let mut repeated = Vec::from_iter(moves.filter(|it| it.2 > 1));
    repeated.sort_by_key(|it| Reverse(it.2));
    repeated.truncate(MOST_SEARCHED);
    let mut found: Vec<Finding> = Vec::new();
    for (done, &(at, mv, games)) in repeated.iter().enumerate() {
        progress(done as f32 / repeated.len() as f32);
        if found.iter().filter(|it| it.side == at.side).count() == MOST_FINDINGS {
            continue;
        }
        let situation = at.situation();
        let verdict = fault(analyst, &situation, mv, Grade::Inaccuracy)?;
        found.extend(verdict.filter(|it| it.lost >= LEAST_LOST).map(|verdict| Finding {
            topic: Topic::RepeatsMistake,
            side: at.side,
            line: followed_by(&situation, mv),
            games,
            score: None,
            words: format!(
                "{}, in {games} of {} games",
                verdict.quality.name().to_lowercase(),
                at.games
            ),
            verdict: Some(verdict),
        }));
    }
    Ok(found)
}

/// Follows the person's moves and the opponent's, as far as both are known.
fn meetings(tree: &PlayerTree, side: Color, repertoires: &[&Repertoire]) -> Vec<Finding> {
    let (start, mut found, mut seen) = (Position::start(), Vec::new(), HashSet::new());
    let answers =
        |at: &Position| Vec::from_iter(repertoires.iter().flat_map(|it| it.moves(!side, at)));
    let mut pending =
        Vec::from_iter(tree.get(side, &start).filter(|_| !answers(&start).is_empty()));
    while let Some(here) = pending.pop() {
        if !seen.insert(here.position.key()) {
            continue;
        }
        let after = |mv| tree.get(side, &here.position.play(mv).ok()?);
        if here.is_own_turn() {
            pending.extend(here.moves.iter().filter_map(|it| after(it.0)));
            continue;
        }
        let moves = answers(&here.position);
        pending.extend(moves.iter().filter_map(|&mv| after(mv)));
        let more = match moves.iter().find(|&&mv| after(mv).is_none()) {
            Some(&new) => format!("; none has your {}", numbered(&here.position, &[new])),
            None if moves.is_empty() => "; you have no answer".to_owned(),
            None => continue,
        };
        found.push(Finding::at(here, Topic::MeetsRepertoire, &more));
    }
    found.sort_by_key(|it| Reverse(it.games));
    found.truncate(MOST_FINDINGS);
    found
}
