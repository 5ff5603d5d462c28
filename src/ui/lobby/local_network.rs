//! Hosting a game on the local network, and joining one.

use std::sync::atomic::Ordering::Relaxed;

use arbiter::engine::Position;

use super::{
    access::{AnyError, network},
    games::wait_for_game,
};
use crate::{
    online::{
        game::GameUpdate,
        local_network::{
            Code,
            guest::{Guest, Ticket},
            host::{Host, Invitation},
            hosted_game::Terms,
        },
    },
    play::{Plan, Venue},
    profile::local_network,
    ui::{
        activity::{Command, Context},
        dialogs::{
            form::FormDialog,
            game_fields::{ClockChoice, clock_field, side_field, start_field},
            waiting::{or_tell, wait_for},
        },
        notice::Notice,
        services::links::link::Link,
        widgets::form::{Field, Form},
    },
};

/// Opens on the choices of a plan. `here` is the position on the board.
pub fn host_form(plan: &Plan, here: Option<Position>) -> FormDialog {
    let mut form = Form::new("Game on the network", "host");
    let (clock, side) = (form.add(clock_field(plan.clock, false)), form.add(side_field(plan.side)));
    let start = form.add(start_field(here, &plan.start));
    let takebacks = form
        .add(Field::switch("Takebacks", true).about("Either may ask, and the other must agree."));
    let coach = form
        .add(Field::switch("Coach", false).about("Hints and analysis during the game, for both."));
    FormDialog::new(form, move |form| {
        let clock = if let ClockChoice::Set(control) = clock.get(form) { control } else { None };
        let mut terms = Terms::new(clock, side.get(form), start.get(form));
        (terms.takebacks, terms.coach) = (takebacks.get(form), coach.get(form));
        Ok(Command::new(|cx| host(Some(Invitation::new(terms, &cx.settings().name)), cx)))
    })
}

/// Without an invitation, it takes up the stored one.
pub fn host(invitation: Option<Invitation>, cx: &mut Context) {
    if network(cx).is_none() || is_taken(Venue::Hosted, cx) {
        return;
    }
    let folders = cx.user.folders.clone();
    let open = move |_: &_| {
        let stored = || folders.as_ref().map_or(Ok(None), local_network::invitation);
        let invitation =
            invitation.map_or_else(stored, |it| Ok(Some(it)))?.ok_or(NoGame::NotStored)?;
        Ok::<_, AnyError>(Host::open(invitation, None)?)
    };
    wait_for(cx, "Opening a port", open, |host| or_tell("No game", host, run_host));
}

#[derive(Debug, thiserror::Error)]
enum NoGame {
    #[error("Type the address that the host shows.")]
    NoAddress,
    #[error("Only the last game on the local network can be taken up again.")]
    NotStored,
}

/// One link of each kind at a time, since one game of each is stored. An idle one makes way.
fn is_taken(venue: Venue, cx: &mut Context) -> bool {
    cx.services.links.games.retain(|it| it.venue != venue || it.is_live());
    let is_taken = cx.services.links.games.iter().any(|it| it.venue == venue);
    if is_taken {
        cx.notify(Notice::plain("Finish or resign your game on the local network first."));
    }
    is_taken
}

pub fn run_host(host: Host, cx: &mut Context) {
    let (folders, join_lines) = (cx.user.folders.clone(), host.join_lines.clone());
    let mut link =
        Link::start(Venue::Hosted, None, (&mut cx.jobs, cx.now), move |actions, _, tell| {
            let keep = |it: &Invitation| {
                folders.iter().try_for_each(|folders| local_network::keep_invitation(folders, it))
            };
            host.run(actions, &keep, tell)
        });
    link.join_lines = join_lines;
    cx.services.links.games.push(link);
    wait_for_game(Venue::Hosted, None, cx);
}

pub fn ask_to_join(cx: &mut Context) {
    let mut form = Form::new("Game on the network", "join");
    let about = "As the host shows it: 192.168.1.7:7464. Or paste the whole line.";
    let address = form.add(Field::text("Address", "", 300).about(about));
    let code = form.add(Field::text("Code", "", 40).about("The six digits that the host shows."));
    cx.open(FormDialog::new(form, move |form| {
        let typed = [address.get(form), code.get(form)].join(" ");
        let mut words = typed.split_whitespace().skip_while(|it| ["arbiter", "join"].contains(it));
        let address = words.next().ok_or(NoGame::NoAddress)?.to_owned();
        let code = words.collect::<String>().parse()?;
        Ok(Command::new(move |cx| join(Some((address, code)), cx)))
    }));
}

/// Without an address and a code, it uses the last ones.
pub fn join(typed: Option<(String, Code)>, cx: &mut Context) {
    if network(cx).is_none() || is_taken(Venue::Joined, cx) {
        return;
    }
    let (folders, name) = (cx.user.folders.clone(), cx.settings().name.clone());
    let call = move |_: &_| {
        let last = folders.as_ref().and_then(|it| local_network::ticket(it).ok()?);
        let known = last.clone().map(|Ticket { address, code, .. }| (address, code));
        let (address, code) = typed.or(known).ok_or(NoGame::NotStored)?;
        Ok::<_, AnyError>(Guest::join(&address, code, &name, last)?)
    };
    wait_for(cx, "Calling the host", call, |guest| or_tell("No game", guest, run_guest));
}

pub fn run_guest(guest: Guest, cx: &mut Context) {
    let folders = cx.user.folders.clone();
    let link =
        Link::start(Venue::Joined, None, (&mut cx.jobs, cx.now), move |actions, stop, tell| {
            if let Some(Err(why)) = folders.map(|it| local_network::keep_ticket(&it, &guest.ticket))
            {
                tell(GameUpdate::Warning(format!(
                    "After a restart, only the code leads back to this game. {why}"
                )));
            }
            guest.run(actions, &|| stop.load(Relaxed), tell)
        });
    cx.services.links.games.push(link);
    wait_for_game(Venue::Joined, None, cx);
}
