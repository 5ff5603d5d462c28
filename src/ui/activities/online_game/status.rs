//! A remote game's link and offers, in words.

use super::OnlineGame;
use crate::{
    counted::counted,
    play::{Cause, Venue},
    ui::{
        activity::Context,
        commands::Action,
        game_view::speech::tag,
        notice::{Notice, Tone},
        services::links::link::Health,
    },
};

/// In seconds.
const DAY: u64 = 24 * 3600;

impl OnlineGame {
    pub fn not_connected(&self, cx: &Context) -> Notice {
        let why = match self.link(cx).map(|it| &it.health) {
            Some(Health::Closed(Some(why))) => why,
            _ => "This game is played online.",
        };
        Notice::bad(
            "Not connected",
            format!("{why} {} goes back to it.", cx.key_for(Action::Online)),
        )
    }

    /// How the link stands, or what waits for an answer.
    pub fn remote_status(&self, cx: &Context) -> Option<Notice> {
        let (remote, side) = self.view.state.remote().zip(self.view.state.lone_person())?;
        let link = self.link(cx).filter(|it| !it.is_closed());
        let name = tag(self.view.game(), &(!side).to_string()).unwrap_or_default();
        let ask = |heading, text: String| Some(Notice::new(Tone::Plain, heading, text));
        if remote.is_over {
            let is_challenged = remote.venue == Venue::Lichess
                && cx
                    .services
                    .links
                    .lobby
                    .as_ref()
                    .is_some_and(|it| it.challenge_from(&name).is_some());
            return match (link.and_then(|it| it.standing().rematch_offer), self.end?.cause) {
                (offer, _) if offer == Some(!side) || is_challenged => ask(
                    "Rematch?",
                    format!("{name} offers another game. {} accepts.", cx.key_for(Action::Rematch)),
                ),
                (Some(_), _) => ask("", "You have offered a rematch.".to_owned()),
                (_, Cause::Aborted) => {
                    ask("Aborted", "The game was called off, with no result.".to_owned())
                }
                (_, Cause::Left) => ask("", "A player left the game.".to_owned()),
                _ => None,
            };
        }
        let Some(link) = link else { return Some(self.not_connected(cx)) };
        let (standing, [draw, back, resign]) = (
            link.standing(),
            [Action::Draw, Action::TakeBack, Action::Resign].map(|it| cx.key_for(it)),
        );
        match (&link.health, link.gone.map(|it| it.claim)) {
            (Health::Down(why), _) => {
                Some(Notice::bad("Offline", format!("{why} Arbiter is reconnecting…")))
            }
            (Health::Connecting, _) => ask("", "Connecting…".to_owned()),
            _ if link.may_claim(cx.now) => {
                ask("Gone", format!("{name} has left. {resign} claims the win."))
            }
            (_, Some(Some((_, wait)))) => {
                let wait = counted(wait.as_secs(), "second");
                ask("Gone", format!("{name} has left. After {wait} you can claim the win."))
            }
            (_, Some(None)) => match link.join_lines.first() {
                Some(line) => {
                    ask("Away", format!("The clocks wait for {name}, who can return with: {line}"))
                }
                None => ask("Gone", format!("{name} has left, and may come back.")),
            },
            _ if standing.draw_offer == Some(!side) => {
                ask("Draw?", format!("{name} offers a draw. {draw} answers."))
            }
            _ if standing.takeback_offer == Some(!side) => {
                ask("Takeback?", format!("{name} asks to take a move back. {back} answers."))
            }
            _ if standing.draw_offer.is_some() => ask("", "You have offered a draw.".to_owned()),
            _ if standing.takeback_offer.is_some() => {
                ask("", "You have asked to take a move back.".to_owned())
            }
            _ => None,
        }
    }

    /// On the person's turn, a time limit that no clock shows: for the first move, or in correspondence.
    pub fn time_to_move(&self, cx: &Context) -> Option<String> {
        let link = self.link(cx)?;
        if let Some(left) = link.time_for_first_move(cx.now) {
            return Some(format!("{} left for your first move", counted(left.as_secs(), "second")));
        }
        if !link.is_own_turn() || self.view.state.clock().is_some() {
            return None;
        }
        let left = link.clocks_at(cx.now)?[self.view.state.lone_person()? as usize].as_secs();
        Some(match left {
            DAY.. => format!("{} left", counted((left + DAY / 2) / DAY, "day")),
            _ => format!("{} left", counted(left / 3600, "hour")),
        })
    }
}
