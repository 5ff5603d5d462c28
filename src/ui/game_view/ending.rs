//! What is said and offered at the end of a game, on its card and in plain mode.

use arbiter::game::{Ending, Game, Outcome};

use super::state::{Additions, GameView};
use crate::ui::{activity::Command, board::hand::Hand, commands::Action, dialogs::menu::Menu};

/// It speaks to the person if one side alone was theirs.
pub fn headline(outcome: Outcome, view: &GameView) -> String {
    let Some((winner, side)) = outcome.winner().zip(view.own_side()) else {
        return outcome.to_string();
    };
    let how = match outcome.ending() {
        Ending::Checkmate => " by checkmate",
        Ending::Resignation => " by resignation",
        Ending::Time => " on time",
        Ending::Forfeit => " by forfeit",
        _ => "",
    };
    format!("You {}{how}", if winner == side { "won" } else { "lost" })
}

/// Whether the coach is at work on the game, and needs the room.
pub fn is_studying(view: &GameView) -> bool {
    view.review.done().is_some()
        || view.review.progress().is_some()
        || view.coach.analysis().is_some()
}

/// Where to go on from the last move.
pub fn offers(view: &GameView, own: &Additions) -> Vec<(Action, String)> {
    if is_studying(view) || !view.game().at_main_end() {
        return Vec::new();
    }
    let mut offers = vec![(Action::Review, "Review the game".to_owned())];
    offers.extend(own.next.iter().cloned());
    offers.extend(view.state.lone_person().map(|_| (Action::Home, "Home".to_owned())));
    offers
}

/// Whether a key has nothing to do on the board, and so is for the card.
pub fn takes_focus(game: &Game, action: Action, hand: &Hand) -> bool {
    let position = game.position();
    match action {
        _ if hand.held.is_some() => false,
        Action::Choose => {
            position.piece_at(hand.cursor).is_none_or(|it| it.color() != Some(position.turn()))
        }
        Action::Next => game.is_over_on_board(),
        _ => false,
    }
}

/// The card's offers with the focus, if it has any.
pub fn menu(view: &GameView, own: &Additions) -> Option<Menu> {
    let (outcome, offers) = (view.game().outcome()?, offers(view, own));
    let mut menu = Menu::new(headline(outcome, view), "Close");
    let has_offers = !offers.is_empty();
    offers.into_iter().for_each(|(action, name)| menu.add(name, Command::act(action)));
    has_offers.then(|| menu.in_panel())
}
