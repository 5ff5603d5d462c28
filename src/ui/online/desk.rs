//! Hosting a game for the next desk, and joining one.

use std::sync::atomic::Ordering::Relaxed;

use arbiter::engine::Position;

use super::{
    access::{network, or_tell},
    games::wait_for_game,
};
use crate::{
    online::desk::{
        Code,
        guest::{Guest, Ticket},
        host::{Host, Invitation},
        table::Terms,
    },
    online::game::News,
    play::{Plan, StartPosition, Venue},
    profile::desk,
    ui::{
        activities::play::choices::{chosen_side, clock_field, side_field, start_field, starts},
        activity::{Command, Context},
        dialogs::{
            form::{Choices, FormDialog},
            waiting::wait_for,
        },
        links::link::Link,
        notice::Notice,
        widgets::form::{Field, Form},
    },
};

/// Opens on the choices of a plan. `here` is the position on the board.
pub fn host_form(plan: &Plan, here: Option<Position>) -> FormDialog {
    let starts = starts(here);
    let fields = vec![
        clock_field(plan.clock, None),
        side_field(plan.side),
        start_field(&starts, &plan.start),
        Field::switch("Takebacks", true).about("Either may ask, and the other must agree."),
        Field::switch("Coach", false).about("Hints and analysis during the game, for both."),
    ];
    FormDialog::new(
        Form { title: "Game for the next desk", verb: "host", fields, selected: 0 },
        Hosting(starts),
    )
}

struct Hosting(Vec<StartPosition>);

impl Choices for Hosting {
    fn command(&self, form: &Form) -> Command {
        let mut terms = Terms::new(
            form.field("Clock").value().parse().ok(),
            chosen_side(form),
            self.0[form.field("Start").chosen],
        );
        [terms.takebacks, terms.coach] =
            ["Takebacks", "Coach"].map(|it| form.field(it).chosen == 1);
        Command::new(|cx| host(Some(Invitation::new(terms, &cx.settings().name)), cx))
    }
}

/// Without an invitation, it takes up the stored one.
pub fn host(invitation: Option<Invitation>, cx: &mut Context) {
    if network(cx).is_none() || is_taken(Venue::Hosted, cx) {
        return;
    }
    let folders = cx.person.folders.clone();
    let open = move |_: &_| {
        let stored =
            || folders.as_ref().map_or(Ok(None), desk::invitation).map_err(|it| it.to_string());
        let invitation = invitation.map_or_else(stored, |it| Ok(Some(it)))?.ok_or(NO_WAY_BACK)?;
        Host::open(invitation, None).map_err(|it| it.to_string())
    };
    wait_for(cx, "Opening a port", open, |host| or_tell("No game", host, run_host));
}

const NO_WAY_BACK: &str = "Only the last game at the next desk can be taken up again.";

/// One link of each kind at a time, since one game of each is stored. An idle one makes way.
fn is_taken(venue: Venue, cx: &mut Context) -> bool {
    cx.links.games.retain(|it| it.venue != venue || it.is_live());
    let is_taken = cx.links.games.iter().any(|it| it.venue == venue);
    if is_taken {
        cx.notify(Notice::plain("Finish or resign your game at the next desk first."));
    }
    is_taken
}

pub fn run_host(host: Host, cx: &mut Context) {
    let (folders, join_lines) = (cx.person.folders.clone(), host.join_lines.clone());
    let mut link =
        Link::start(Venue::Hosted, None, (&mut cx.jobs, cx.now), move |deeds, _, tell| {
            let keep = |it: &Invitation| {
                folders.iter().try_for_each(|folders| desk::keep_invitation(folders, it))
            };
            host.run(deeds, &keep, tell)
        });
    link.join_lines = join_lines;
    cx.links.games.push(link);
    wait_for_game(Venue::Hosted, None, cx);
}

pub fn ask_to_join(cx: &mut Context) {
    let fields = vec![
        Field::text("Address", "", 300)
            .about("As the host shows it: 192.168.1.7:7464. Or paste the whole line."),
        Field::text("Code", "", 40).about("The six digits that the host shows."),
    ];
    cx.open(FormDialog::new(
        Form { title: "Game at the next desk", verb: "join", fields, selected: 0 },
        Joining,
    ));
}

struct Joining;

/// The error is a sentence.
fn address_and_code(form: &Form) -> Result<(String, Code), String> {
    let typed = ["Address", "Code"].map(|it| form.field(it).value()).join(" ");
    let mut words = typed.split_whitespace().skip_while(|it| ["arbiter", "join"].contains(it));
    let address = words.next().ok_or("Type the address that the host shows.")?;
    Ok((address.to_owned(), words.collect::<String>().parse().map_err(|it| format!("{it}"))?))
}

impl Choices for Joining {
    fn problem(&self, form: &Form) -> Option<String> {
        address_and_code(form).err()
    }

    fn command(&self, form: &Form) -> Command {
        let typed = address_and_code(form).ok();
        Command::new(|cx| join(typed, cx))
    }
}

/// Without an address and a code, it uses the last ones.
pub fn join(typed: Option<(String, Code)>, cx: &mut Context) {
    if network(cx).is_none() || is_taken(Venue::Joined, cx) {
        return;
    }
    let (folders, name) = (cx.person.folders.clone(), cx.settings().name.clone());
    let call = move |_: &_| {
        let last = folders.as_ref().and_then(|it| desk::ticket(it).ok()?);
        let known = last.clone().map(|Ticket { address, code, .. }| (address, code));
        let (address, code) = typed.or(known).ok_or(NO_WAY_BACK)?;
        Guest::join(&address, code, &name, last).map_err(|it| it.to_string())
    };
    wait_for(cx, "Calling the host", call, |guest| or_tell("No game", guest, run_guest));
}

pub fn run_guest(guest: Guest, cx: &mut Context) {
    let folders = cx.person.folders.clone();
    let link =
        Link::start(Venue::Joined, None, (&mut cx.jobs, cx.now), move |deeds, stop, tell| {
            if let Some(Err(why)) = folders.map(|it| desk::keep_ticket(&it, &guest.ticket)) {
                tell(News::Warning(format!(
                    "After a restart, only the code leads back to this game. {why}"
                )));
            }
            guest.run(deeds, &|| stop.load(Relaxed), tell)
        });
    cx.links.games.push(link);
    wait_for_game(Venue::Joined, None, cx);
}
