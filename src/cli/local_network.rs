//! `arbiter host` and `arbiter join`: a game on the local network.

use std::net::SocketAddr;

use arbiter::{engine::Color, game::TimeControl};

use super::{
    Error, Exit,
    online::{Own, failed},
    options::{StartOptions, color_parser},
    play,
};
use crate::{
    files::decoding::LegacyEncoding,
    online::local_network::{
        guest::Guest,
        host::{Host, Invitation},
        hosted_game::Terms,
    },
    play::StartPosition,
    profile::local_network,
    ui::Start,
};

#[derive(clap::Args)]
pub struct HostArgs {
    /// Where to wait for the guest [default: port 7464 of every address, or any that is free]
    #[arg(long, value_name = "ADDRESS:PORT")]
    listen: Option<SocketAddr>,
    /// Minutes, plus seconds for each move [default: no clock]
    #[arg(long, value_name = "5+3")]
    clock: Option<TimeControl>,
    /// Your side [default: by lot]
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = color_parser())]
    color: Option<Color>,
    #[command(flatten)]
    start: StartOptions,
    /// Let neither side ask to take a move back
    #[arg(long)]
    no_takebacks: bool,
    /// Let both sides use hints and analysis during the game
    #[arg(long)]
    coach: bool,
    /// Start a new game, even if the last one on these terms is not finished
    #[arg(long)]
    new: bool,
    /// Play line by line, in sentences
    #[arg(long)]
    plain: bool,
}

#[derive(clap::Args)]
pub struct JoinArgs {
    /// As the host shows it, like 192.168.1.7:7464
    #[arg(value_name = "ADDRESS:PORT")]
    address: String,
    /// The six digits that the host shows
    #[arg(required = true)]
    code: Vec<String>,
    /// Play line by line, in sentences
    #[arg(long)]
    plain: bool,
}

pub fn host(args: HostArgs, encoding: LegacyEncoding) -> Result<Exit, Error> {
    play::check_terminal(args.plain, false)?;
    let (own, mut terms) =
        (Own::load(), Terms::new(args.clock, args.color, args.start.position()?));
    (terms.takebacks, terms.coach) = (!args.no_takebacks, args.coach);
    let has_no_terms = terms == Terms::new(None, None, StartPosition::Standard);
    let last = own
        .folders
        .as_ref()
        .filter(|_| !args.new)
        .map(local_network::invitation)
        .transpose()
        .map_err(failed)?;
    let last = last.flatten().filter(|it| has_no_terms || it.table.terms == terms);
    let invitation = last.unwrap_or_else(|| Invitation::new(terms, &own.settings.name));
    play::show(
        Start::Host(Box::new(Host::open(invitation, args.listen).map_err(failed)?)),
        encoding,
        args.plain,
        false,
    )
}

pub fn join(args: JoinArgs, encoding: LegacyEncoding) -> Result<Exit, Error> {
    play::check_terminal(args.plain, false)?;
    let (own, code) = (Own::load(), args.code.concat().parse().map_err(failed)?);
    // Without the ticket, the code alone still leads in.
    let last = own.folders.as_ref().and_then(|it| local_network::ticket(it).ok()?);
    let guest = Guest::join(&args.address, code, &own.settings.name, last).map_err(failed)?;
    play::show(Start::Guest(Box::new(guest)), encoding, args.plain, false)
}
