//! The date of a game.

use arbiter::game::Game;
use jiff::civil::Date;

pub fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

/// Gives a game that was played here its date.
pub fn dated(game: &mut Game, today: Date) {
    if game.tag("Date").is_none() && game.tag("Event").is_none() {
        game.set_tag("Date", today.strftime("%Y.%m.%d").to_string());
    }
}
