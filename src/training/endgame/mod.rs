//! Playing an ending out: whether the result still stands, why it slipped, and what each side plays.

mod choice;
mod judge;
mod slip;
#[cfg(test)]
mod tests;

use arbiter::{
    engine::{Color, Position, Role, attack_queries},
    game::{Claim, Game, NodeId},
};

pub use choice::{answer, hint};
pub use judge::Judge;
pub use slip::Slip;

use self::judge::Outlook;

/// What the learner plays for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Win,
    Draw,
}

/// How a game stands for the learner, who moved first.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Standing {
    Open,
    Reached,
    /// The last move is to blame.
    Slipped(Slip),
    /// No one move is, and this is why the aim is out of reach.
    Failed(String),
}

impl Aim {
    /// Whether the aim can still be reached, unless a search cannot tell.
    fn is_kept(self, start: &Position, position: &Position, judge: &Judge) -> Option<bool> {
        let learner = start.turn();
        let (side, wanted) = match self {
            Aim::Win => (learner, Outlook::Wins),
            Aim::Draw => (!learner, Outlook::CannotWin),
        };
        Some(judge.outlook_since(start, position, side))
            .filter(|&it| it != Outlook::Unclear)
            .map(|it| it == wanted)
    }

    /// Judges the game after a move by either side. `is_last` says that the learner has no more.
    pub fn standing(self, game: &Game, is_last: bool, judge: &Judge) -> Standing {
        let (start, now) = (game[NodeId::START].position(), game.position());
        let learner = start.turn();
        if let Some(outcome) = game.outcome()
            && now.turn() == learner
        {
            return match (self, outcome.winner()) {
                (Aim::Draw, None) => Standing::Reached,
                _ => Standing::Failed(format!("{outcome}.")),
            };
        }
        let node = &game[game.current()];
        let Some((parent, mv)) =
            node.parent().zip(node.last_move()).filter(|_| now.turn() != learner)
        else {
            return Standing::Open;
        };
        let (before, is_kept) = (game[parent].position(), self.is_kept(start, now, judge));
        if is_kept == Some(false) {
            match self.is_kept(start, before, judge) {
                Some(true) => {
                    return Standing::Slipped(slip::explain(self, before, mv, now, judge));
                }
                Some(false) => return Standing::Failed(self.already_gone()),
                None => {}
            }
        }
        match self {
            _ if now.is_checkmate() => Standing::Reached,
            Aim::Win if is_kept == Some(true) && is_routine(start, now) => Standing::Reached,
            Aim::Win => match game.outcome() {
                Some(outcome) => Standing::Failed(format!("{outcome}.")),
                None if game.claims().contains(&Claim::FiftyMoves) => {
                    Standing::Failed(format!("{} claims a draw by the fifty-move rule.", !learner))
                }
                None if is_last => Standing::Failed("That was your last move.".into()),
                None => Standing::Open,
            },
            Aim::Draw if is_last && is_kept == Some(false) => Standing::Failed(self.already_gone()),
            Aim::Draw if self.looks_reached(game, is_last) => Standing::Reached,
            Aim::Draw => Standing::Open,
        }
    }

    /// As far as the moves show it, with no search or table.
    pub fn looks_reached(self, game: &Game, is_last: bool) -> bool {
        let (start, now) = (game[NodeId::START].position(), game.position());
        match self {
            _ if now.turn() == start.turn() => {
                self == Aim::Draw && game.outcome().is_some_and(|it| it.winner().is_none())
            }
            Aim::Win => now.is_checkmate() || game.outcome().is_none() && is_routine(start, now),
            Aim::Draw => {
                let is_drawn = game.outcome().is_some() || !game.claims().is_empty();
                is_drawn || is_last || !now.has_mating_material(now.turn())
            }
        }
    }

    fn already_gone(self) -> String {
        match self {
            Aim::Win => "The win was gone before that move.".into(),
            Aim::Draw => "The game was lost before that move.".into(),
        }
    }
}

/// Whether the learner, who has just moved in a won game, has gained enough for the rest to teach
/// nothing new: a queen or rook against a bare king, or a new queen that nothing can match.
fn is_routine(start: &Position, now: &Position) -> bool {
    let (learner, other) = (start.turn(), !start.turn());
    let has = |position: &Position, side, role| !position.pieces(side, role).is_empty();
    let is_basic_mate = |it: &Position| {
        attack_queries::side(it, other).len() == 1
            && (has(it, learner, Role::Queen) || has(it, learner, Role::Rook))
    };
    let far_ranks = if other == Color::White { 5..=6 } else { 1..=2 };
    let is_race =
        now.pieces(other, Role::Pawn).into_iter().any(|it| far_ranks.contains(&it.rank()));
    let has_new_queen = has(now, learner, Role::Queen) && !has(start, learner, Role::Queen);
    let is_quiet = now.legal_moves().iter().all(|&mv| now.captured_by(mv).is_none());
    let is_ahead = has_new_queen && !has(now, other, Role::Queen) && !is_race;
    is_quiet && !is_basic_mate(start) && (is_basic_mate(now) || is_ahead)
}
