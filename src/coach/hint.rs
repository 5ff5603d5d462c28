//! The idea of the best move, without its piece or square; and what the other side threatens.

use arbiter::{
    bot::{Line, Situation},
    engine::{Move, Position},
};

use super::{
    analyst::{Analyst, GLANCE, Prize, Win},
    chances::Grade,
    danger::role_on,
    glance::glance,
    plans,
    reason::Reason,
    searcher::SearchError,
    theme::Theme,
    verdict::{
        LONG_LOOK, looks,
        purpose::{Purpose, purpose},
    },
};

#[derive(Debug, Clone)]
pub struct Hint {
    pub mv: Move,
    pub idea: String,
    /// The engine's choice, if that is another move.
    pub best: Option<Move>,
}

/// Where nothing is urgent, it is the first move of a sound plan. Otherwise it is the move that a
/// verdict for a player of this rating would name.
pub fn hint(
    analyst: &mut Analyst,
    situation: &Situation,
    rating: Option<u16>,
) -> Result<Hint, SearchError> {
    let position = situation.position();
    let choices = glance(analyst, situation, rating)?.choices;
    let best = looks::best_line(analyst, situation)?;
    let easier =
        choices.map(|it| looks::easier_line(analyst, situation, &best, &it)).transpose()?;
    let advised = analyst.completed(position, easier.flatten().as_ref().unwrap_or(&best))?;
    let first = *advised.moves.first().ok_or(SearchError::NoLine)?;
    let found = purpose(analyst, situation, &advised, GLANCE)?;
    let is_quiet = matches!(found, Purpose::Other(_) | Purpose::Unknown)
        && position.captured_by(first).is_none();
    let plans =
        if is_quiet { plans::for_the_mover(analyst, situation, &advised, 1)? } else { Vec::new() };
    let (mv, idea) = match plans.first().map(|it| (it.moves[0].1, it.idea.to_string())) {
        Some((mv, idea)) if mv == first || is_good(analyst, situation, mv)? => (mv, idea),
        _ => (first, in_words(found, situation, &advised)),
    };
    Ok(Hint { mv, idea, best: best.moves.first().copied().filter(|&it| it != mv) })
}

/// A plan has its own test, but a hinted move must never be graded as bad.
fn is_good(analyst: &mut Analyst, situation: &Situation, mv: Move) -> Result<bool, SearchError> {
    let compared = looks::compare(analyst, situation, mv, LONG_LOOK)?;
    Ok(Grade::of(compared.lost).is_none())
}

pub fn idea(
    analyst: &mut Analyst,
    situation: &Situation,
    best: &Line,
) -> Result<String, SearchError> {
    Ok(in_words(purpose(analyst, situation, best, GLANCE)?, situation, best))
}

fn in_words(purpose: Purpose, situation: &Situation, best: &Line) -> String {
    let other = !situation.position().turn();
    match purpose {
        Purpose::Wins(win) => match (&win.prize, win.point()) {
            (Prize::Mate(moves), _) => format!("Look for mate in {moves}."),
            (_, Some(point)) if point.ply > 0 => {
                format!("Look a few moves ahead for {}.", win.theme().sought())
            }
            _ => format!("Look for {}.", win.theme().sought()),
        },
        Purpose::Stops(threat) => {
            format!("{other} threatens {}. Find a defence.", in_general(&threat))
        }
        Purpose::Threatens(threat) => {
            format!("Look for a move that threatens {}.", in_general(&threat))
        }
        _ if situation.position().is_check() => "Think about each way out of the check.".to_owned(),
        Purpose::Other(_) if best.moves[0].wing().is_some() => "Think about castling.".to_owned(),
        Purpose::Other(reason) => {
            format!("Look for {}.", reason.theme.unwrap_or(Theme::Activity).sought())
        }
        Purpose::Unknown => "Nothing is urgent: find a small improvement.".to_owned(),
    }
}

fn in_general(threat: &Win) -> String {
    let prize = role_on(&threat.line.positions[0], threat.line.moves[0].to());
    match (&threat.prize, threat.theme(), prize) {
        (Prize::Mate(moves), ..) => format!("mate in {moves}"),
        (_, Theme::HangingPiece | Theme::LosingExchange | Theme::Outnumbered, Some(role)) => {
            format!("to take a {role}")
        }
        (
            _,
            theme @ (Theme::Fork
            | Theme::Pin
            | Theme::Skewer
            | Theme::DiscoveredAttack
            | Theme::DiscoveredCheck),
            _,
        ) => theme.sought().to_owned(),
        _ => "to win material".to_owned(),
    }
}

/// What the side that is not to move would do if it could.
pub fn threat(analyst: &mut Analyst, position: &Position) -> Result<Option<Reason>, SearchError> {
    let found = analyst.threat(position, 4 * GLANCE)?;
    Ok(found.map(|threat| {
        let line = Vec::from_iter(threat.line.moves.first().copied());
        let reason = Purpose::Threatens(threat).reason(position, &[]);
        Reason { line, text: reason.text.with_subject((!position.turn()).to_string()), ..reason }
    }))
}
