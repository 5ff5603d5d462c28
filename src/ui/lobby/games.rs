//! Opening the link to a game, and waiting for that game to come.

use std::time::{Duration, Instant};

use crate::{
    online::lichess::{Session, playing},
    play::{Id, Venue},
    ui::{
        activity::{Command, Context},
        dialogs::progress::{Progress, Wait},
        notice::Notice,
        services::links::link::{Health, Link, Place},
    },
};

/// After this, plain mode lets the person give up.
const SOON: Duration = Duration::from_secs(10);

/// The link to a Lichess game, which is opened if there is none that works.
pub fn link_to<'a>(session: &Session, id: &Id, cx: &'a mut Context) -> &'a mut Link {
    let is_it = |it: &Link| it.venue == Venue::Lichess && it.id.as_ref() == Some(id);
    cx.services.links.games.retain(|it| !is_it(it) || !it.is_closed() || it.is_over());
    let at =
        cx.services.links.games.iter().position(is_it).unwrap_or(cx.services.links.games.len());
    if at == cx.services.links.games.len() {
        let (session, own) = (session.clone(), id.clone());
        let mut link = Link::start(
            Venue::Lichess,
            Some(id.clone()),
            (&mut cx.jobs, cx.now),
            move |actions, stop, tell| playing::play(&session, &own, actions, stop, tell),
        );
        link.place = Place::Aside;
        cx.services.links.games.push(link);
    }
    &mut cx.services.links.games[at]
}

/// Puts a Lichess game on the board.
pub fn open_game(session: &Session, id: &Id, cx: &mut Context) {
    link_to(session, id, cx).want_board();
    wait_for_game(Venue::Lichess, Some(id.clone()), cx);
}

pub fn wait_for_game(venue: Venue, id: Option<Id>, cx: &mut Context) {
    let title = if venue == Venue::Hosted { "Waiting for a guest" } else { "Opening the game" };
    cx.open(Progress::new(title, Coming { venue, id, since: cx.now }));
}

struct Coming {
    venue: Venue,
    id: Option<Id>,
    since: Instant,
}

impl Coming {
    fn is(&self, link: &Link) -> bool {
        link.venue == self.venue && (self.id.is_none() || link.id == self.id)
    }

    fn link<'a>(&self, cx: &'a Context) -> Option<&'a Link> {
        cx.services.links.games.iter().find(|it| self.is(it))
    }
}

impl Wait for Coming {
    fn poll(&mut self, cx: &mut Context) -> Option<Command> {
        let failure = match self.link(cx).map(|it| (&it.place, &it.health, it.heading.is_some())) {
            None | Some((Place::OnBoard | Place::Offered, ..)) => None,
            Some((_, Health::Closed(why), false)) => why.clone(),
            Some(_) => return None,
        };
        self.cancel(cx);
        Some(Command::new(|cx| {
            failure.into_iter().for_each(|why| cx.notify(Notice::bad("No game", why)))
        }))
    }

    fn lines(&self, cx: &Context) -> Vec<String> {
        match self.link(cx).map(|it| (&it.health, &it.join_lines[..])) {
            Some((Health::Down(why), _)) => vec![format!("{why} Arbiter is reconnecting…")],
            Some((_, [first, others @ ..])) => {
                let mut lines =
                    vec!["On the other computer, type:".to_owned(), String::new(), first.clone()];
                if !others.is_empty() {
                    lines.extend([
                        String::new(),
                        "Or, if that is not on the guest's network:".to_owned(),
                    ]);
                }
                [lines, others.to_vec()].concat()
            }
            _ => vec!["Connecting…".to_owned()],
        }
    }

    fn is_to_type(&self, line: &String, cx: &Context) -> bool {
        self.link(cx).is_some_and(|it| it.join_lines.contains(line))
    }

    fn ends_by_itself(&self, cx: &Context) -> bool {
        let has_game = self.link(cx).is_some_and(|it| it.heading.is_some());
        has_game || self.venue != Venue::Hosted && cx.now < self.since + SOON
    }

    fn cancel(&mut self, cx: &mut Context) {
        cx.services.links.games.retain(|it| !self.is(it) || it.heading.is_some());
    }
}
