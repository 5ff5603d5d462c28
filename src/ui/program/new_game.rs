//! The new-game dialog.

use std::time::Duration;

use arbiter::{
    bot::{Level, Rating, uci::Program},
    engine::{Color, Position},
    game::TimeControl,
};

use super::engine_options;
use crate::{
    play::{Plan, Seat},
    profile::{new_game, practice, settings::Settings},
    training::practice::OwnRating,
    ui::{
        activities::local_game::begin,
        activity::{Command, Context},
        commands::Action,
        dialogs::{
            form::FormDialog,
            game_fields::{ClockChoice, clock_field, position_here, side_name, start_field},
            settings::{ABOUT_GUARD, adopt},
            waiting::wait_for,
        },
        lobby::local_network::host_form,
        practice::warning,
        rules::Rules,
        user::User,
        widgets::form::{Field, Form},
    },
};

const MINUTES: [f64; 21] = [
    0.25, 0.5, 1., 2., 3., 4., 5., 6., 7., 8., 10., 12., 15., 20., 25., 30., 45., 60., 90., 120.,
    180.,
];
const INCREMENTS: [f64; 13] = [0., 1., 2., 3., 4., 5., 6., 8., 10., 15., 20., 30., 60.];
const FIRST_RATING: u16 = 1200;

#[derive(Clone, PartialEq)]
enum Opponent {
    Here(Seat),
    /// These have dialogs of their own.
    Host,
    Join,
    Lichess,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Play(Option<Color>),
    Watch,
}

fn seat_name(seat: &Seat) -> String {
    match seat {
        Seat::Level(level) => format!("level {level}"),
        Seat::Rated(_) => "human-like".to_owned(),
        _ => seat.name().unwrap_or("a person".to_owned()),
    }
}

fn opponent_name(opponent: &Opponent) -> String {
    match opponent {
        Opponent::Here(seat) => seat_name(seat),
        Opponent::Host => "network: host".to_owned(),
        Opponent::Join => "network: join".to_owned(),
        Opponent::Lichess => "at Lichess".to_owned(),
    }
}

/// Opens the dialog on the last choices, and offers to start from the position on the board.
pub fn ask_for_new_game(rules: Rules, cx: &mut Context) {
    let here = position_here(rules);
    let is_untouched = matches!(rules, Rules::Game(game) if game.main_line().next().is_none() && here == Some(Position::start()));
    let User { last_plan, folders, find_engines, rating, .. } = &cx.user;
    let (last, folders, find_engines) = (last_plan.clone(), folders.clone(), *find_engines);
    let (known, experience) = (*rating, cx.settings().experience);
    let gather = move |_: &_| {
        let (record, errors) =
            practice::load(folders.as_ref().filter(|_| known.is_none()), experience);
        (
            last.or_else(|| new_game::load(&folders?)),
            (record.rating, warning(&errors)),
            find_engines(),
        )
    };
    wait_for(cx, "Looking for engines", gather, move |(last, (rating, warning), engines)| {
        let is_known = last.is_some();
        Command::new(move |cx| {
            (cx.user.rating, cx.notice) = (cx.user.rating.or(rating), warning);
            let mut plan = last.unwrap_or_default();
            // A board for two needs no dialog, so someone who asks from there wants the computer.
            if plan.opponent.is_person() && (is_untouched || !is_known) {
                let first = Level::all().next().map(Seat::Level);
                plan.opponent = Seat::suited_to(experience).or(first).unwrap_or_default();
            }
            cx.open(dialog(&plan, here, engines, cx.user.rating, cx.settings()))
        })
    });
}

fn dialog(
    last: &Plan,
    here: Option<Position>,
    engines: Vec<Program>,
    own_rating: Option<OwnRating>,
    settings: &Settings,
) -> FormDialog {
    // The rated opponent has one place in the list, and its rating has a line of its own.
    let listed = |seat: &Seat| match seat {
        Seat::Rated(_) => Seat::Rated(Rating::USUAL),
        other => other.clone(),
    };
    let mut seats = vec![Seat::Person, Seat::Rated(Rating::USUAL)];
    let others = Level::all().map(Seat::Level).chain(engines.into_iter().map(Seat::Engine));
    for seat in others.chain([&last.opponent, &last.own].map(listed)) {
        if !seats.contains(&seat) {
            seats.push(seat);
        }
    }
    let ratings: Vec<_> = Rating::round_ones().collect();
    let rating_of = |seat: &Seat| match seat {
        Seat::Rated(rating) => Rating::near(rating.number()),
        _ => Rating::near(settings.experience.rating().unwrap_or(FIRST_RATING)),
    };
    let suggested = own_rating.filter(|_| last.own.is_person()).map(OwnRating::suggestion);
    let about_rating = match own_rating {
        Some(own) => format!("Yours is {own}, so {} is an even game.", own.suggestion()),
        None => "On Lichess's scale. These games give you your own.".to_owned(),
    };
    let mut form = Form::new("New game", "start");
    let elsewhere = [Opponent::Host, Opponent::Join, Opponent::Lichess];
    let opponents = Vec::from_iter(seats.iter().cloned().map(Opponent::Here).chain(elsewhere));
    let field = Field::choice(
        "Opponent",
        opponents,
        &Opponent::Here(listed(&last.opponent)),
        opponent_name,
    );
    let opponent = form.add(field.about("Human-like, levels 1 to 10, or a person anywhere."));
    let now = suggested.unwrap_or(rating_of(&last.opponent));
    let field =
        Field::choice("Rating", ratings.clone(), &now, Rating::to_string).about(about_rating);
    let rating =
        form.add(field.only_if(&opponent, |it| matches!(it, Opponent::Here(Seat::Rated(_)))));
    let mut options = Vec::new();
    for seat in &seats {
        let Seat::Engine(program) = seat else { continue };
        for (name, field) in engine_options::fields(&settings.engines.options(program)) {
            options.push((
                name,
                form.add(field.only_if(&opponent, |it| *it == Opponent::Here(seat.clone()))),
            ));
        }
    }
    let parts = [Some(Color::White), Some(Color::Black), None]
        .map(Part::Play)
        .into_iter()
        .chain([Part::Watch]);
    let now = if last.own.is_person() { Part::Play(last.side) } else { Part::Watch };
    let name =
        |it: &Part| if let Part::Play(side) = it { side_name(*side) } else { "watch".to_owned() };
    let part = form.add(
        Field::choice("You play", Vec::from_iter(parts), &now, name)
            .about("Watch lets the computer play both sides."),
    );
    let now = if last.own.is_person() { seats[2].clone() } else { listed(&last.own) };
    let against = form.add(
        Field::choice("Against", &seats[1..], &now, seat_name)
            .only_if(&part, |it| *it == Part::Watch),
    );
    let field = Field::choice("Its rating", ratings, &rating_of(&last.own), Rating::to_string);
    let its_rating = form.add(field.only_if(&against, |it| matches!(it, Seat::Rated(_))));
    let (start, clock) =
        (form.add(start_field(here, &last.start)), form.add(clock_field(last.clock, true)));
    let is_custom = |it: &ClockChoice| *it == ClockChoice::Custom;
    let minutes = form
        .add(Field::choice("Minutes", MINUTES, &10., f64::to_string).only_if(&clock, is_custom));
    let field = Field::choice("Increment", INCREMENTS, &5., |it| format!("{it} s"));
    let increment = form.add(field.only_if(&clock, is_custom));
    let is_guarded = |it: &Opponent| matches!(it, Opponent::Here(seat) if seat.is_for_beginners() || matches!(seat, Seat::Rated(_)));
    let guard = form.add(
        Field::switch("Guard", settings.guard).about(ABOUT_GUARD).only_if(&opponent, is_guarded),
    );

    FormDialog::new(form, move |form| {
        let clock = match clock.get(form) {
            ClockChoice::Set(control) => control,
            ClockChoice::Custom => Some(TimeControl {
                base: Duration::from_secs_f64(minutes.get(form) * 60.0),
                increment: Duration::from_secs_f64(increment.get(form)),
            }),
        };
        let side = if let Part::Play(side) = part.get(form) { side } else { Some(Color::White) };
        let plan = Plan { start: start.get(form), side, clock, ..Plan::default() };
        let opponent = match opponent.get(form) {
            Opponent::Here(seat) => rating.if_shown(form).map_or(seat, Seat::Rated),
            Opponent::Host => return Ok(Command::new(move |cx| cx.open(host_form(&plan, here)))),
            Opponent::Join => return Ok(Command::act(Action::Join)),
            Opponent::Lichess => return Ok(Command::act(Action::Lichess)),
        };
        let own = its_rating
            .if_shown(form)
            .map(Seat::Rated)
            .or(against.if_shown(form))
            .unwrap_or_default();
        // With no opponent chosen there would be nothing to watch, so one seat takes both sides.
        let opponent = if opponent.is_person() { own.clone() } else { opponent };
        let options = Vec::from_iter(
            options.iter().filter_map(|(name, it)| Some((*name, it.if_shown(form)?))),
        );
        let guard = guard.if_shown(form);
        Ok(Command::new(move |cx| start_with(Plan { opponent, own, ..plan }, &options, guard, cx)))
    })
}

/// The engine's options and the guard become settings.
fn start_with(plan: Plan, chosen: &[(&str, String)], guard: Option<bool>, cx: &mut Context) {
    let mut settings = cx.settings().clone();
    if let Seat::Engine(program) = &plan.opponent {
        let mut options = settings.engines.options(program);
        chosen.iter().for_each(|(name, value)| engine_options::set(&mut options, name, value));
        settings.engines.set(program, options);
    }
    settings.guard = guard.unwrap_or(settings.guard);
    if settings != *cx.settings() {
        adopt(settings, cx);
    }
    begin(plan, cx);
}
