//! A puzzle's themes, which the coach names, and an estimate of its rating.

use std::sync::atomic::AtomicBool;

use arbiter::{
    bot::{Line, Situation},
    engine::{Color, Move, Position, Role},
    notation::puzzle::Puzzle,
};

use super::difficulty::{self, Features};
use crate::coach::{
    analyst::{Analyst, GLANCE, preceded_by},
    danger::officers,
    phase::Phase,
    played_line::PlayedLine,
    searcher::{SearchError, Searcher},
    tactics,
    theme::Theme,
    verdict::draws::zugzwang,
};

/// The theme of a puzzle in which the solver only keeps the game level.
pub const DEFENCE: &str = "defensiveMove";
/// Enough to tell an advantage from a rout.
const END_NODES: u64 = 500;

/// The themes that Lichess's puzzles have too.
pub const NAMED: [Theme; 15] = {
    use Theme::*;
    [
        HangingPiece,
        Fork,
        Pin,
        Skewer,
        DiscoveredAttack,
        DoubleCheck,
        TrappedPiece,
        CapturingDefender,
        Deflection,
        Attraction,
        Intermezzo,
        Promotion,
        BackRankMate,
        SmotheredMate,
        Zugzwang,
    ]
};

pub struct Description {
    pub themes: Vec<String>,
    pub features: Features,
}

/// The position with the solver to move, after the move that led to it.
pub fn situation(puzzle: &Puzzle) -> Situation {
    let mut situation = Situation::new(*puzzle.start());
    if let Some(mv) = puzzle.lead_in() {
        situation.play(mv).ok();
    }
    situation
}

/// Some moves of a solution, with what the engine expects after them.
pub fn as_line(
    analyst: &mut Analyst,
    situation: &Situation,
    moves: &[Move],
) -> Result<Line, SearchError> {
    let mut end = situation.clone();
    moves.iter().try_for_each(|&mv| end.play(mv)).map_err(|_| SearchError::NoLine)?;
    Ok(moves.iter().rfold(analyst.line(&end, GLANCE / 2)?, |line, &mv| preceded_by(mv, line)))
}

pub fn describe(puzzle: &Puzzle) -> Result<Description, SearchError> {
    let (mut searcher, stop, situation) =
        (Searcher::for_the_coach(), AtomicBool::new(false), situation(puzzle));
    let mut analyst = Analyst::new(&mut searcher, &stop);
    let solution = PlayedLine::new(puzzle.position(), puzzle.solution());
    let moves = solution.moves.len().div_ceil(2);
    let end = -analyst.line(&Situation::new(*solution.end()), END_NODES)?.score;

    let mut shown = tactics::shown(&solution, situation.last());
    shown.extend(zugzwang(&mut analyst, &solution)?.map(|it| it.theme));
    let named = NAMED.iter().filter(|it| shown.contains(it));
    let mut themes = Vec::from_iter(named.map(|it| it.in_camel_case()));
    let mut features = Vec::from_iter(themes.iter().map(|it| (it.clone(), 1.0)));
    features.extend(difficulty::features(&situation, &solution, end));
    match solution.mate() {
        Some(moves) => themes.extend(["mate".to_owned(), format!("mateIn{moves}")]),
        None => themes.push(if end.value() >= 600 { "crushing" } else { "advantage" }.to_owned()),
    }
    let length = ["oneMove", "short", "long", "veryLong"][moves.min(4) - 1];
    let kinds = [length, Phase::of(puzzle.position()).code()].into_iter();
    themes.extend(kinds.chain(kind_of_ending(puzzle.position())).map(str::to_owned));
    Ok(Description { themes, features })
}

/// Lichess's name for an ending with one kind of piece, or none.
fn kind_of_ending(position: &Position) -> Option<&'static str> {
    let count =
        |role| Color::ALL.into_iter().map(|it| position.pieces(it, role).len()).sum::<usize>();
    let all: usize = Color::ALL.into_iter().map(|it| officers(position, it).len()).sum();
    let kinds = [
        (Role::Rook, "rookEndgame"),
        (Role::Bishop, "bishopEndgame"),
        (Role::Knight, "knightEndgame"),
        (Role::Queen, "queenEndgame"),
    ];
    match all {
        0 => Some("pawnEndgame"),
        _ => kinds.into_iter().find(|&(role, _)| count(role) == all).map(|it| it.1),
    }
}

impl Description {
    pub fn mark_as_defence(&mut self) {
        self.themes.retain(|it| it != "advantage" && it != "crushing");
        self.themes.extend([DEFENCE, "equality"].map(str::to_owned));
    }

    /// Gives a puzzle its name, its themes and its rating.
    pub fn apply_to(mut self, mut puzzle: Puzzle) -> Puzzle {
        self.themes.sort_unstable();
        puzzle.id = format!("{:08x}", super::key(&puzzle));
        (puzzle.rating, puzzle.themes) = (Some(difficulty::rating(&self.features)), self.themes);
        puzzle
    }
}
