//! What matters in a position, and what each side should aim for.
//!
//! The pawn structure and the rules of thumb propose plans. A search then keeps those whose first
//! move is sound here.

mod endings;
mod general;
mod imbalances;
mod pieces;
mod route;
mod structures;
#[cfg(test)]
mod tests;

use arbiter::{
    bot::{Line, Score, Situation},
    engine::{Bitboard, Color, Move, Position, Square},
    notation::san,
};
pub use structures::Structure;

use self::route::{Route, own_turn};
use super::{
    analyst::{Analyst, GLANCE},
    chances::winning,
    searcher::SearchError,
    sentence::{Sentence, Voice, listed, named},
    strategy::is_pawn_ending,
    verdict::{
        CLOSE_LOOK,
        purpose::{Purpose, purpose},
    },
};

/// The effort for the best move, which every plan is held against.
const BEST: u64 = 16 * GLANCE;
const MOST_PLANS: usize = 2;
const MOST_SQUARES: usize = 4;
/// So many first moves are tested for a side, and so many for one aim.
const MOST_TESTS: usize = 16;
const TESTS_FOR_AN_AIM: usize = 3;
/// The points of winning chances that a plan's first move may lose. A grade starts at five, and the
/// search is not that exact.
const TOLERANCE: f32 = 2.0;
/// A structure's own plans are what a player should learn, so they may lose a little more.
const TEXTBOOK_TOLERANCE: f32 = 3.0;
/// In an ending that is known to be drawn the score wavers, and only a real loss matters.
const DRAWN_TOLERANCE: f32 = 8.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    MinorityAttack,
    PawnStorm,
    PawnChain,
    PawnBreak,
    Space,
    PassedPawn,
    PawnMajority,
    Outpost,
    Blockade,
    PieceRoute,
    OpenFile,
    SeventhRank,
    Development,
    KingActivity,
    KingCutOff,
    LucenaBridge,
    Philidor,
    /// No longer plan is sound, and this is the best move.
    BestMove,
}

impl Aim {
    /// Its code, which never changes, and its name.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Aim::MinorityAttack => ("minority-attack", "minority attack"),
            Aim::PawnStorm => ("pawn-storm", "pawn storm"),
            Aim::PawnChain => ("pawn-chain", "attack on the pawn chain"),
            Aim::PawnBreak => ("pawn-break", "pawn break"),
            Aim::Space => ("space", "more space"),
            Aim::PassedPawn => ("passed-pawn", "passed pawn"),
            Aim::PawnMajority => ("pawn-majority", "pawn majority"),
            Aim::Outpost => ("outpost", "outpost"),
            Aim::Blockade => ("blockade", "blockade"),
            Aim::PieceRoute => ("piece-route", "a better square"),
            Aim::OpenFile => ("open-file", "a file for a rook"),
            Aim::SeventhRank => ("seventh-rank", "seventh rank"),
            Aim::Development => ("development", "development"),
            Aim::KingActivity => ("king-activity", "active king"),
            Aim::KingCutOff => ("king-cut-off", "cutting off the king"),
            Aim::LucenaBridge => ("lucena-bridge", "building a bridge"),
            Aim::Philidor => ("philidor", "Philidor's defence"),
            Aim::BestMove => ("best-move", "the move at hand"),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Plan {
    pub side: Color,
    pub aim: Aim,
    /// Each with the position that it is played in, as if the other side passed.
    pub moves: Vec<(Position, Move)>,
    pub squares: Vec<Square>,
    /// What it is for, without its moves.
    pub idea: Sentence,
}

#[derive(Debug, Clone, Default)]
pub struct Explanation {
    pub structure: Option<&'static Structure>,
    /// What matters in the position, in sentences.
    pub overview: Vec<String>,
    /// The mover's come first, and a side's better one first.
    pub plans: Vec<Plan>,
}

/// A plan that has not been tested, with the ways to carry it out in order of preference.
struct Candidate {
    aim: Aim,
    routes: Vec<Route>,
    /// What it is aimed at, besides where its moves go.
    targets: Bitboard,
    idea: String,
    is_textbook: bool,
}

impl Candidate {
    fn new(aim: Aim, route: Route, targets: impl Into<Bitboard>, idea: String) -> Candidate {
        Candidate { aim, routes: vec![route], targets: targets.into(), idea, is_textbook: false }
    }

    fn plan(&self, route: Route) -> Plan {
        let others = self.targets.in_reading_order().filter(|&it| Some(it) != route.goal());
        let squares = route.goal().into_iter().chain(others).take(MOST_SQUARES).collect();
        Plan {
            side: route.0[0].0.turn(),
            aim: self.aim,
            moves: route.0,
            squares,
            idea: self.idea.clone().into(),
        }
    }
}

impl Plan {
    /// "White: minority attack".
    pub fn title(&self) -> String {
        format!("{}: {}", self.side, self.aim.names().1)
    }

    fn is_like(&self, other: &Plan) -> bool {
        self.aim == other.aim
            || self.moves[0].1 == other.moves[0].1
            || self.squares[0] == other.squares[0]
    }

    /// In SAN. A check is not marked, since the other side's moves are left out.
    pub fn move_names(&self) -> Vec<String> {
        let name =
            |(position, mv): &(Position, Move)| san::write(position, *mv).replace(['+', '#'], "");
        self.moves.iter().map(name).collect()
    }

    pub fn message(&self, voice: Voice) -> String {
        let (idea, names) = (self.idea.said(voice), self.move_names());
        match names.len() {
            _ if self.aim == Aim::BestMove => idea,
            1 => format!("{idea} The move is {}.", names[0]),
            _ => format!("{idea} The moves are {}.", listed(names)),
        }
    }
}

impl Explanation {
    pub fn sentences(&self, voice: Voice) -> Vec<String> {
        let plans = self.plans.iter().map(|it| format!("{}. {}", it.title(), it.message(voice)));
        self.overview.iter().cloned().chain(plans).collect()
    }
}

pub fn explain(analyst: &mut Analyst, situation: &Situation) -> Result<Explanation, SearchError> {
    let position = situation.position();
    if position.legal_moves().is_empty() {
        let how = if position.is_check() { "checkmate" } else { "stalemate" };
        return Ok(Explanation {
            overview: vec![format!("The game is over: it is {how}.")],
            ..Explanation::default()
        });
    }
    let best = analyst.line(situation, BEST)?;
    let best = analyst.completed(position, &best)?;
    let structure = structures::find(position);
    let mut overview = Vec::from_iter(structure.map(|(it, side)| it.in_words(side)));
    overview.extend(imbalances::in_words(position));
    overview.extend(Color::ALL.into_iter().filter_map(|side| pieces::in_words(position, side)));
    let mut plans = for_the_mover(analyst, situation, &best, MOST_PLANS)?;
    if plans.is_empty() {
        plans.extend(best_move(analyst, situation, &best)?);
    }
    // The other side's plan must not make things worse for it than they are now.
    if let Some(passed) = own_turn(position, !position.turn()) {
        plans.extend(sound_plans(analyst, &Situation::new(passed), -best.score, None, MOST_PLANS)?);
    }
    if overview.is_empty() {
        overview.push("Neither side has a lasting advantage in pawns or pieces.".to_owned());
    }
    Ok(Explanation { structure: structure.map(|it| it.0), overview, plans })
}

/// Those that are about as good as the best line.
pub fn for_the_mover(
    analyst: &mut Analyst,
    situation: &Situation,
    best: &Line,
    most: usize,
) -> Result<Vec<Plan>, SearchError> {
    let mut plans = sound_plans(analyst, situation, best.score, best.moves.first().copied(), most)?;
    if plans.is_empty() && has_plans(situation.position(), best.score) {
        plans.extend(along_the_line(situation.position(), best));
    }
    Ok(plans)
}

/// In a pawn ending the exact move is all that matters.
fn has_plans(position: &Position, score: Score) -> bool {
    !position.is_check() && !matches!(score, Score::Mate(_)) && !is_pawn_ending(position)
}

fn candidates(position: &Position) -> impl Iterator<Item = Candidate> {
    [endings::candidates, structures::candidates, general::candidates]
        .map(|it| it(position))
        .into_iter()
        .flatten()
}

/// Where no plan is sound at once, the best line may prepare one and then begin it.
fn along_the_line(position: &Position, best: &Line) -> Option<Plan> {
    let own = Vec::from_iter(best.moves.iter().copied().step_by(2));
    let first = *own.first().filter(|&&it| position.captured_by(it).is_none())?;
    let start = Route(vec![(*position, first)]);
    let follows = |candidate: Candidate| {
        let is_played = |it: &Route| {
            own[1..].iter().take(2).any(|&mv| mv == it.0[0].1) && it.0[0].1.from() != first.to()
        };
        let route = candidate.routes.iter().find(|it| is_played(it))?.clone();
        Some(candidate.plan(start.clone().then(route)))
    };
    let regrouping = || general::regrouping(position, &own).map(|it| it.plan(it.routes[0].clone()));
    start.end(position).and_then(|next| candidates(&next).find_map(follows)).or_else(regrouping)
}

fn sound_plans(
    analyst: &mut Analyst,
    situation: &Situation,
    standard: Score,
    best: Option<Move>,
    most: usize,
) -> Result<Vec<Plan>, SearchError> {
    let position = situation.position();
    if !has_plans(position, standard) {
        return Ok(Vec::new());
    }
    let (mut plans, mut tested) = (Vec::<Plan>::new(), Vec::<(Move, Score, Aim)>::new());
    for candidate in candidates(position) {
        let tolerance = match candidate.aim {
            Aim::Philidor => DRAWN_TOLERANCE,
            _ if candidate.is_textbook => TEXTBOOK_TOLERANCE,
            _ => TOLERANCE,
        };
        for route in &candidate.routes {
            let (plan, first) = (candidate.plan(route.clone()), route.0[0].1);
            if plans.len() == most || plans.iter().any(|it| it.is_like(&plan)) {
                break;
            }
            let for_its_aim = tested.iter().filter(|it| it.2 == plan.aim).count();
            let score = match tested.iter().find(|it| it.0 == first) {
                _ if Some(first) == best => standard,
                Some(&(_, score, _)) => score,
                None if tested.len() >= MOST_TESTS
                    || for_its_aim >= TESTS_FOR_AN_AIM && !candidate.is_textbook =>
                {
                    continue;
                }
                None => {
                    let score = test(analyst, situation, first, standard, tolerance)?;
                    tested.push((first, score, plan.aim));
                    score
                }
            };
            if is_sound(score, standard, tolerance) {
                plans.push(plan);
                break;
            }
        }
    }
    Ok(plans)
}

/// A glance throws most unsound moves out, and the others get a closer look.
fn test(
    analyst: &mut Analyst,
    situation: &Situation,
    mv: Move,
    standard: Score,
    tolerance: f32,
) -> Result<Score, SearchError> {
    let glance = analyst.line_with(situation, mv, GLANCE / 3)?.score;
    if !is_sound(glance, standard, tolerance.max(2.0 * TEXTBOOK_TOLERANCE)) {
        return Ok(glance);
    }
    Ok(analyst.line_with(situation, mv, CLOSE_LOOK)?.score)
}

/// In a game that is decided every move keeps the chances, so the score itself must hold too.
fn is_sound(score: Score, standard: Score, tolerance: f32) -> bool {
    let most_lost = (20.0 * tolerance) as i32 + standard.value().abs() / 8;
    winning(standard) - winning(score) < tolerance && standard.value() - score.value() <= most_lost
}

fn best_move(
    analyst: &mut Analyst,
    situation: &Situation,
    best: &Line,
) -> Result<Option<Plan>, SearchError> {
    let (position, Some(&mv)) = (situation.position(), best.moves.first()) else { return Ok(None) };
    let found = purpose(analyst, situation, best, GLANCE)?;
    let start = match found {
        Purpose::Wins(_) | Purpose::Stops(_) => "Tactics come before plans here. ",
        _ => "",
    };
    let reason = found.reason(position, &best.moves);
    let idea = Sentence::from(start).with(reason.text.with_subject(named(position, mv)));
    let others = reason.victims.in_reading_order().filter(|&it| it != mv.to());
    let squares = [mv.to()].into_iter().chain(others).take(MOST_SQUARES).collect();
    Ok(Some(Plan {
        side: position.turn(),
        aim: Aim::BestMove,
        moves: vec![(*position, mv)],
        squares,
        idea,
    }))
}
