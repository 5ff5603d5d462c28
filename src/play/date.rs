//! The date of a game.

use arbiter::game::Game;

/// Gives a game that was played here today's date.
pub fn dated(game: &mut Game) {
    if game.tag("Date").is_none() && game.tag("Event").is_none() {
        game.set_tag("Date", jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string());
    }
}
