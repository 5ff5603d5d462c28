//! What the person asks of a remote game's server, besides moves.

use std::time::Instant;

use super::{
    OnlineGame,
    chat::{self, Chat},
};
use crate::{
    online::{
        game::{LONGEST_CHAT, PlayerAction},
        lichess::terms::Terms,
        offers::{OfferKind, OfferRefusal},
    },
    play::Venue,
    ui::{
        activity::{Command, Context, Offer},
        commands::Action,
        dialogs::menu::Menu,
        lobby::lichess,
        notice::Notice,
        services::links::link::Link,
    },
};

fn send(action: PlayerAction) -> Command {
    Command::on(|play: &mut OnlineGame, cx| play.send(action, cx))
}

impl OnlineGame {
    /// Its link, while that still leads somewhere.
    fn open_link<'a>(&self, cx: &'a Context) -> Option<&'a Link> {
        self.link(cx).filter(|it| it.heading.is_some() && !it.is_closed())
    }

    /// Why Lichess would drop it, unless it accepts an offer or claims a draw.
    fn offer_refusal(&self, kind: OfferKind, link: &Link) -> Option<OfferRefusal> {
        let (standing, opponent) = (link.standing(), self.view.state.lone_person().map(|it| !it));
        let is_new = match kind {
            OfferKind::Draw => {
                standing.draw_offer != opponent && self.view.state.claims().is_empty()
            }
            OfferKind::Takeback => standing.takeback_offer != opponent,
        };
        link.offer_refusal(kind).filter(|_| is_new)
    }

    pub fn send(&mut self, action: PlayerAction, cx: &mut Context) {
        let offer = match action {
            PlayerAction::Draw(true) => Some(OfferKind::Draw),
            PlayerAction::TakeBack(true) => Some(OfferKind::Takeback),
            _ => None,
        };
        let link = self.open_link(cx);
        if let Some(why) = offer.zip(link).and_then(|(kind, link)| self.offer_refusal(kind, link)) {
            return cx.notify(Notice::plain(why.to_string()));
        }
        let said = match action {
            // The status tells of it once Lichess has shown that it passed it on.
            _ if offer.is_some() && link.is_some_and(|it| it.venue == Venue::Lichess) => None,
            PlayerAction::Draw(false) | PlayerAction::TakeBack(false) => Some("Declined."),
            _ => cx.is_spoken.then_some("Sent."),
        };
        match self
            .view
            .state
            .remote()
            .and_then(|it| cx.services.links.of_mut(it))
            .filter(|it| !it.is_closed())
        {
            Some(link) => {
                link.send(action);
                cx.notice = said.map(Notice::plain);
            }
            None => cx.notify(self.not_connected(cx)),
        }
    }

    /// Nothing where the game is like any other.
    pub fn remote_offer(&self, action: Action, cx: &Context) -> Option<Offer> {
        let (remote, link) = (self.view.state.remote()?, self.open_link(cx));
        let no_link = || Offer::Because(self.not_connected(cx).text.into());
        Some(match action {
            Action::Chat if remote.is_over && link.is_none() => {
                Offer::Because("The chat has ended with the game.".into())
            }
            Action::Rematch if remote.is_over && remote.venue == Venue::Lichess => Offer::Yes,
            Action::Rematch if remote.is_over => {
                Offer::only_if(link.is_some_and(|it| it.gone.is_none()), "Your opponent has left.")
            }
            Action::Chat => link.map_or_else(no_link, |_| Offer::Yes),
            Action::Draw | Action::Resign if remote.is_over => {
                Offer::Because("That needs a game in progress.".into())
            }
            _ if remote.is_over => return None,
            Action::TakeBack if !remote.allows_takebacks => return None,
            Action::Draw | Action::Resign | Action::TakeBack => {
                link.map_or_else(no_link, |_| Offer::Yes)
            }
            _ => return None,
        })
    }

    /// Does an action that is the server's to carry out, and says so.
    pub fn act_remote(&mut self, action: Action, cx: &mut Context) -> bool {
        let Some((remote, side)) = self.view.state.remote().zip(self.view.state.lone_person())
        else {
            return false;
        };
        match (action, self.link(cx).filter(|_| !remote.is_over)) {
            (Action::Chat, _) => cx.open(Chat::new(remote.clone())),
            (Action::Rematch, _) if remote.venue != Venue::Lichess => {
                self.send(PlayerAction::Rematch, cx)
            }
            (Action::Rematch, _) => match Terms::rematch(self.view.game(), side) {
                Some(terms) => lichess::go(lichess::Purpose::Rematch(terms), cx),
                None => cx.notify(Notice::plain("That player cannot be challenged.")),
            },
            (Action::Draw, Some(link)) => match self.offer_refusal(OfferKind::Draw, link) {
                Some(why) if !link.may_claim(cx.now) => cx.notify(Notice::plain(why.to_string())),
                _ => cx.open(self.draw_menu(link, cx.now)),
            },
            (Action::Resign, Some(link)) => cx.open(resign_menu(link, cx.now)),
            (Action::TakeBack, Some(link)) if link.standing().takeback_offer == Some(!side) => {
                let mut menu = Menu::new("Takeback", "Not now");
                menu.add_named(
                    "Accept the takeback",
                    Some("accept"),
                    send(PlayerAction::TakeBack(true)),
                );
                menu.add_named("Decline it", Some("decline"), send(PlayerAction::TakeBack(false)));
                cx.open(menu);
            }
            (Action::TakeBack, Some(_)) => self.send(PlayerAction::TakeBack(true), cx),
            _ => return false,
        }
        true
    }

    fn draw_menu(&self, link: &Link, now: Instant) -> Menu {
        let mut menu = Menu::new("Draw", "Play on");
        if let Some(claim) = self.view.state.claims().first() {
            menu.add(format!("Claim a draw by {claim}"), send(PlayerAction::Draw(true)));
        } else if link
            .standing()
            .draw_offer
            .is_some_and(|it| Some(it) != self.view.state.lone_person())
        {
            menu.add_named("Accept the draw", Some("accept"), send(PlayerAction::Draw(true)));
            menu.add_named("Decline it", Some("decline"), send(PlayerAction::Draw(false)));
        } else if link.offer_refusal(OfferKind::Draw).is_none() {
            menu.add("Offer a draw", send(PlayerAction::Draw(true)));
            // A premove could else come before the claim of a repetition.
            let with_move = Command::on(|play: &mut OnlineGame, cx| {
                if let Some(link) =
                    play.view.state.remote().and_then(|it| cx.services.links.of_mut(it))
                {
                    link.offers_draw_with_move = true;
                    cx.notify(Notice::plain("Your next move offers a draw, or claims one."));
                }
            });
            menu.add("Offer it with my next move", with_move);
        }
        if link.may_claim(now) {
            menu.add("Call it a draw: my opponent has left", send(PlayerAction::ClaimDraw));
        }
        menu
    }

    /// Takes a line of plain mode that is about the opponent, and says so.
    pub fn hear_remote(&mut self, line: &str, cx: &mut Context) -> bool {
        let Some(side) = self.view.state.remote().and(self.view.state.lone_person()) else {
            return false;
        };
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let say = |text: &str, cx: &mut Context| {
            cx.notify(Notice::plain(text));
            true
        };
        let action = match (&*word.to_lowercase(), rest.trim()) {
            ("say" | "chat", "") => return say(&chat::spoken(self.link(cx)), cx),
            ("say" | "chat", text) if text.chars().count() > LONGEST_CHAT => {
                return say(&format!("A line of chat has up to {LONGEST_CHAT} characters."), cx);
            }
            ("say" | "chat", text) => PlayerAction::Say(text.to_owned()),
            (word @ ("mute" | "unmute"), "") => {
                return say(chat::set_muted(word == "mute", cx), cx);
            }
            ("abort", "") => PlayerAction::Abort,
            ("claim", "" | "victory") => PlayerAction::ClaimVictory,
            ("takeback", "") => PlayerAction::TakeBack(true),
            (word @ ("accept" | "decline"), "") => match self.link(cx).map(Link::standing) {
                Some(it) if it.draw_offer == Some(!side) => PlayerAction::Draw(word == "accept"),
                Some(it) if it.takeback_offer == Some(!side) => {
                    PlayerAction::TakeBack(word == "accept")
                }
                Some(it) if it.rematch_offer == Some(!side) && word == "accept" => {
                    PlayerAction::Rematch
                }
                _ => return say("There is no offer to answer.", cx),
            },
            _ => return false,
        };
        self.send(action, cx);
        true
    }
}

fn resign_menu(link: &Link, now: Instant) -> Menu {
    let mut menu = Menu::new("Resign", "Play on");
    if link.may_claim(now) {
        menu.add("Claim the win: my opponent has left", send(PlayerAction::ClaimVictory));
    }
    menu.add("Resign", send(PlayerAction::Resign));
    if link.standing().moves.len() < 2 {
        menu.add("Abort the game, with no result", send(PlayerAction::Abort));
    }
    menu
}
