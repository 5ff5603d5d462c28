//! Asking Lichess for a game: the form, and the wait.

use std::time::{Duration, Instant};

use arbiter::{engine::Position, game::TimeControl};

use super::games::{open_game, wait_for_game};
use crate::{
    online::{
        error::NetError,
        lichess::{
            Sent, Session,
            terms::{AI_LEVELS, Against, DAYS, Pace, Terms},
        },
    },
    play::{Id, StartPosition, Venue},
    ui::{
        activity::{Command, Context},
        dialogs::{
            form::FormDialog,
            game_fields::{side_field, start_field},
            progress::{Progress, Wait},
        },
        job::Job,
        notice::Notice,
        widgets::form::{Field, Form},
    },
};

const CLOCKS: [&str; 11] =
    ["3+0", "3+2", "5+0", "5+3", "5+5", "8+0", "10+0", "10+5", "15+10", "30+0", "30+20"];
const USUAL_CLOCK: TimeControl =
    TimeControl { base: Duration::from_secs(600), increment: Duration::from_secs(5) };

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Seek,
    Friend,
    Ai,
}

/// It offers only what Lichess allows. `here` is the position on the board.
pub fn form(kind: Kind, session: Session, here: Option<Position>) -> FormDialog {
    let against = if kind == Kind::Seek { Against::Anyone } else { Against::Ai(1) };
    let is_allowed = |&pace: &Pace| {
        Terms {
            against: against.clone(),
            pace,
            side: None,
            start: StartPosition::Standard,
            is_rated: false,
        }
        .check()
        .is_ok()
    };
    let clocks = CLOCKS.iter().filter_map(|it| it.parse().ok()).map(Pace::Clock);
    let paces = Vec::from_iter(
        clocks.chain(DAYS.map(Pace::Days)).chain([Pace::Unlimited]).filter(is_allowed),
    );
    let (mut form, about) = match kind {
        Kind::Seek => (Form::new("Seek", "post"), "Lichess lets a program seek rapid or slower."),
        Kind::Friend => (Form::new("Challenge", "send"), "Blitz or slower."),
        Kind::Ai => (Form::new("Game against the AI", "start"), "Blitz or slower."),
    };
    let name = (kind == Kind::Friend)
        .then(|| form.add(Field::text("Name", "", 50).about("Your friend's name at Lichess.")));
    let level = (kind == Kind::Ai)
        .then(|| form.add(Field::choice("Level", Vec::from_iter(AI_LEVELS), &1, u8::to_string)));
    let pace = form.add(
        Field::choice("Clock", paces, &Pace::Clock(USUAL_CLOCK), Pace::to_string).about(about),
    );
    let side = form.add(side_field(None));
    let start =
        form.add(start_field(here.filter(|_| kind != Kind::Seek), &StartPosition::Standard));
    let rated = Field::switch("Rated", false).about("A rated game changes your rating at Lichess.");
    let rated = (kind != Kind::Ai).then(|| form.add(rated));
    FormDialog::new(form, move |form| {
        let against = match (&name, &level) {
            (Some(name), _) => Against::Friend(name.get(form).parse()?),
            (_, Some(level)) => Against::Ai(level.get(form)),
            _ => Against::Anyone,
        };
        let (pace, side, start) = (pace.get(form), side.get(form), start.get(form));
        let is_rated = rated.as_ref().is_some_and(|it| it.get(form));
        let (terms, session) = (Terms { against, pace, side, start, is_rated }, session.clone());
        terms.check()?;
        Ok(Command::new(move |cx| ask(session, terms, cx)))
    })
}

pub fn ask(session: Session, terms: Terms, cx: &mut Context) {
    let (own, asked) = (session.clone(), terms.clone());
    let job = cx.jobs.start(move |worker| {
        own.ask_for(&asked, || worker.is_stopped(), |it| worker.report(Ok(it)))
    });
    let title = if terms.against == Against::Anyone { "Seeking a game" } else { "Challenge" };
    cx.open(Progress::new(title, Asked { session, terms, job, challenge: None, ended_at: None }));
}

struct Asked {
    session: Session,
    terms: Terms,
    job: Job<Result<Sent, NetError>>,
    challenge: Option<Id>,
    ended_at: Option<Instant>,
}

/// The game that a seek has found is announced on another stream, a moment later.
const ANNOUNCEMENT: Duration = Duration::from_secs(3);

impl Wait for Asked {
    fn poll(&mut self, cx: &mut Context) -> Option<Command> {
        let tell = |notice| Some(Command::new(|cx: &mut Context| cx.notify(notice)));
        while let Some(sent) = self.job.take() {
            match sent {
                Ok(Sent::Waiting(id)) => self.challenge = Some(id),
                Ok(Sent::Begun(id)) => {
                    let session = self.session.clone();
                    return Some(Command::new(move |cx| open_game(&session, &id, cx)));
                }
                Ok(Sent::Posted) => {
                    return tell(Notice::plain(
                        "It is posted at Lichess. The lobby will list the game once it is taken.",
                    ));
                }
                Ok(Sent::Declined) if cx.notice.is_some() => return Some(Command::new(|_| ())),
                Ok(Sent::Declined) => return tell(Notice::plain("The challenge was declined.")),
                Ok(Sent::Over) => self.ended_at = Some(cx.now),
                Err(error) => return tell(Notice::bad("No game", error)),
            }
        }
        let is_coming =
            cx.services.links.games.iter().find(|it| it.is_coming()).map(|it| it.id.clone());
        if let Some(id) = is_coming {
            return Some(Command::new(|cx| wait_for_game(Venue::Lichess, id, cx)));
        }
        self.ended_at
            .filter(|&it| cx.now >= it + ANNOUNCEMENT)
            .and_then(|_| tell(Notice::plain("Nobody took the game.")))
    }

    fn lines(&self, _: &Context) -> Vec<String> {
        let Terms { against, pace, .. } = &self.terms;
        vec![match against {
            Against::Anyone => format!("Waiting for an opponent at {pace}…"),
            Against::Friend(name) => format!("Waiting for {name} to answer…"),
            Against::Ai(level) => format!("Asking for level {level}…"),
        }]
    }

    fn ends_by_itself(&self, _: &Context) -> bool {
        self.ended_at.is_some()
            || matches!(self.terms.against, Against::Ai(_))
            || !matches!(self.terms.pace, Pace::Clock(_))
    }

    /// Withdrawing a challenge that has been taken would abort its game.
    fn cancel(&mut self, cx: &mut Context) {
        let is_taken = |id: &Id| {
            cx.services.links.lobby.as_ref().is_some_and(|it| it.has_heard_of.contains(id))
        };
        if let Some(id) = self.challenge.take().filter(|it| !is_taken(it)) {
            let session = self.session.clone();
            cx.jobs.start_to_finish(move || session.withdraw(&id).ok());
        }
    }
}
