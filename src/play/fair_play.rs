//! The games in which help would be cheating.

use arbiter::game::Game;

use super::remote::days_per_move;

pub const LICHESS: &str = "https://lichess.org";
/// Lichess's `Termination` for a game that goes on.
pub const UNTERMINATED: &str = "Unterminated";
/// Its `TimeControl` for a game with no clock.
pub const NO_CLOCK: &str = "-";

/// It displays as the reason for refusing help.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum FairPlayLimit {
    #[error("For fair play, there is no help while your Lichess game is going.")]
    RealTime,
    #[error("For fair play, there is no help with a Lichess game that is not finished.")]
    Unfinished,
    #[error("For fair play, a correspondence game allows the opening tree and no other help.")]
    Correspondence,
}

impl FairPlayLimit {
    /// It is read from the tags, so that it stays with a game that is saved to a file.
    pub fn of(game: &Game) -> Option<FairPlayLimit> {
        let id = game.tag("Site")?.strip_prefix(LICHESS)?.strip_prefix('/')?;
        let goes_on = game.tag("Termination")?.eq_ignore_ascii_case(UNTERMINATED);
        if id.contains('/') || !goes_on || game.result().is_some() {
            return None;
        }
        let is_slow =
            game.tag("TimeControl").is_some_and(|it| it == NO_CLOCK || days_per_move(it).is_some());
        Some(if is_slow { FairPlayLimit::Correspondence } else { FairPlayLimit::Unfinished })
    }
}

/// Whether a game began so lately that it could still be going, at the slowest clock.
pub fn is_recent(game: &Game, today: jiff::civil::Date) -> bool {
    let began = game.tag("UTCDate").and_then(|it| jiff::civil::Date::strptime("%Y.%m.%d", it).ok());
    began.is_none_or(|day| (today - day).get_days() <= 2)
}
