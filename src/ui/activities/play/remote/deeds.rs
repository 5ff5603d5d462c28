//! What the person asks of a remote game's keeper, besides moves.

use std::time::Instant;

use arbiter::game::Claim;

use super::chat::{self, Chat};
use crate::{
    online::{
        game::Deed,
        lichess::terms::Terms,
        offers::{OfferKind, OfferRefusal},
    },
    play::Venue,
    ui::{
        activities::play::{
            keys::{CHAT, DRAW, REMATCH, RESIGN, REVERT, TAGS},
            state::Play,
        },
        activity::{Command, Context, Offer, Request, Wish},
        dialogs::menu::Menu,
        input::keymap::Action,
        links::link::Link,
        notice::Notice,
    },
};

fn send(deed: Deed) -> Command {
    Command::on(|play: &mut Play, cx| play.send(deed, cx))
}

impl Play {
    /// Its link, while that still leads somewhere.
    fn open_link<'a>(&self, cx: &'a Context) -> Option<&'a Link> {
        self.link(cx).filter(|it| it.heading.is_some() && !it.is_closed())
    }

    /// Why Lichess would drop it, unless it accepts an offer or claims a draw.
    fn offer_refusal(&self, kind: OfferKind, link: &Link) -> Option<OfferRefusal> {
        let (standing, opponent) = (link.standing(), self.state.lone_person().map(|it| !it));
        let is_new = match kind {
            OfferKind::Draw => standing.draw_offer != opponent && self.draw_claim().is_none(),
            OfferKind::Takeback => standing.takeback_offer != opponent,
        };
        link.offer_refusal(kind).filter(|_| is_new)
    }

    fn draw_claim(&self) -> Option<Claim> {
        self.game().claims().first().copied().filter(|_| self.game().at_main_end())
    }

    pub fn send(&mut self, deed: Deed, cx: &mut Context) {
        let offer = match deed {
            Deed::Draw(true) => Some(OfferKind::Draw),
            Deed::TakeBack(true) => Some(OfferKind::Takeback),
            _ => None,
        };
        let link = self.open_link(cx);
        if let Some(why) = offer.zip(link).and_then(|(kind, link)| self.offer_refusal(kind, link)) {
            return cx.notify(Notice::plain(why.to_string()));
        }
        let said = match deed {
            // The status tells of it once Lichess has shown that it passed it on.
            _ if offer.is_some() && link.is_some_and(|it| it.venue == Venue::Lichess) => None,
            Deed::Draw(false) | Deed::TakeBack(false) => Some("Declined."),
            _ => cx.is_spoken.then_some("Sent."),
        };
        match self.state.remote().and_then(|it| cx.links.of_mut(it)).filter(|it| !it.is_closed()) {
            Some(link) => {
                link.send(deed);
                cx.notice = said.map(Notice::plain);
            }
            None => cx.notify(self.not_connected(cx)),
        }
    }

    /// Nothing where the game is like any other.
    pub fn remote_offer(&self, action: Action, cx: &Context) -> Option<Offer> {
        let (remote, link) = (self.state.remote()?, self.open_link(cx));
        let no_link = || Offer::Because(self.not_connected(cx).text.into());
        Some(match action {
            CHAT if remote.is_over && link.is_none() => {
                Offer::Because("The chat has ended with the game.".into())
            }
            REMATCH if remote.is_over && remote.venue == Venue::Lichess => Offer::Yes,
            REMATCH if remote.is_over => {
                Offer::only_if(link.is_some_and(|it| it.gone.is_none()), "Your opponent has left.")
            }
            CHAT => link.map_or_else(no_link, |_| Offer::Yes),
            DRAW | RESIGN if remote.is_over => {
                Offer::Because("That needs a game in progress.".into())
            }
            _ if remote.is_over => return None,
            Action::TakeBack if !remote.allows_takebacks => return None,
            DRAW | RESIGN | Action::TakeBack => link.map_or_else(no_link, |_| Offer::Yes),
            TAGS | REVERT | Action::Edit | Action::Redo => {
                Offer::Because("That comes once the game is over.".into())
            }
            _ => return None,
        })
    }

    /// Does an action that is the keeper's to carry out, and says so.
    pub fn act_remote(&mut self, action: Action, cx: &mut Context) -> bool {
        let Some((remote, side)) = self.state.remote().zip(self.state.lone_person()) else {
            return false;
        };
        match (action, self.link(cx).filter(|_| !remote.is_over)) {
            (CHAT, _) => cx.open(Chat::new(remote.clone())),
            (REMATCH, _) if remote.venue != Venue::Lichess => self.send(Deed::Rematch, cx),
            (REMATCH, _) => match Terms::rematch(self.game(), side) {
                Some(terms) => cx.request(Request::Online(Wish::Rematch(Box::new(terms)))),
                None => cx.notify(Notice::plain("That player cannot be challenged.")),
            },
            (DRAW, Some(link)) => match self.offer_refusal(OfferKind::Draw, link) {
                Some(why) if !link.may_claim(cx.now) => cx.notify(Notice::plain(why.to_string())),
                _ => cx.open(self.draw_menu(link, cx.now)),
            },
            (RESIGN, Some(link)) => cx.open(resign_menu(link, cx.now)),
            (Action::TakeBack, Some(link)) if link.standing().takeback_offer == Some(!side) => {
                let mut menu = Menu::new("Takeback", "Not now");
                menu.add("Accept the takeback", send(Deed::TakeBack(true)));
                menu.add("Decline it", send(Deed::TakeBack(false)));
                cx.open(menu);
            }
            (Action::TakeBack, Some(_)) => self.send(Deed::TakeBack(true), cx),
            _ => return false,
        }
        true
    }

    fn draw_menu(&self, link: &Link, now: Instant) -> Menu {
        let mut menu = Menu::new("Draw", "Play on");
        if let Some(claim) = self.draw_claim() {
            menu.add(format!("Claim a draw by {claim}"), send(Deed::Draw(true)));
        } else if link.standing().draw_offer.is_some_and(|it| Some(it) != self.state.lone_person())
        {
            menu.add("Accept the draw", send(Deed::Draw(true)));
            menu.add("Decline it", send(Deed::Draw(false)));
        } else if link.offer_refusal(OfferKind::Draw).is_none() {
            menu.add("Offer a draw", send(Deed::Draw(true)));
            // A premove could else come before the claim of a repetition.
            let with_move = Command::on(|play: &mut Play, cx| {
                if let Some(link) = play.state.remote().and_then(|it| cx.links.of_mut(it)) {
                    link.offers_draw_with_move = true;
                    cx.notify(Notice::plain("Your next move offers a draw, or claims one."));
                }
            });
            menu.add("Offer it with my next move", with_move);
        }
        if link.may_claim(now) {
            menu.add("Call it a draw: my opponent has left", send(Deed::ClaimDraw));
        }
        menu
    }

    /// Takes a line of plain mode that is about the opponent, and says so.
    pub fn hear_remote(&mut self, line: &str, cx: &mut Context) -> bool {
        let Some(side) = self.state.remote().and(self.state.lone_person()) else { return false };
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let deed = match (&*word.to_lowercase(), rest.trim()) {
            ("say" | "chat", "") => Err(chat::spoken(self.link(cx))),
            ("say" | "chat", text) => chat::deed(text),
            (word @ ("mute" | "unmute"), "") => Err(chat::set_muted(word == "mute", cx).to_owned()),
            ("abort", "") => Ok(Deed::Abort),
            ("claim", "" | "victory") => Ok(Deed::ClaimVictory),
            ("takeback", "") => Ok(Deed::TakeBack(true)),
            (word @ ("accept" | "decline"), "") => match self.link(cx).map(Link::standing) {
                Some(it) if it.draw_offer == Some(!side) => Ok(Deed::Draw(word == "accept")),
                Some(it) if it.takeback_offer == Some(!side) => {
                    Ok(Deed::TakeBack(word == "accept"))
                }
                Some(it) if it.rematch_offer == Some(!side) && word == "accept" => {
                    Ok(Deed::Rematch)
                }
                _ => Err("There is no offer to answer.".to_owned()),
            },
            _ => return false,
        };
        match deed {
            Ok(deed) => self.send(deed, cx),
            Err(reply) => cx.notify(Notice::plain(reply)),
        }
        true
    }
}

fn resign_menu(link: &Link, now: Instant) -> Menu {
    let mut menu = Menu::new("Resign", "Play on");
    if link.may_claim(now) {
        menu.add("Claim the win: my opponent has left", send(Deed::ClaimVictory));
    }
    menu.add("Resign", send(Deed::Resign));
    if link.standing().moves.len() < 2 {
        menu.add("Abort the game, with no result", send(Deed::Abort));
    }
    menu
}
