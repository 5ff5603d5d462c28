//! The games, once for each of their players.

use std::{collections::HashSet, fs::File, io::BufReader, path::Path, rc::Rc};

use arbiter::{engine::Color, game::TimeControl, notation::pgn::Skimmer};

use crate::Fallible;

/// One game in this many is never fitted on, so that it can be measured on.
const HELD_OUT: u64 = 20;

/// One player's part in one game.
pub struct Seat {
    pub text: Rc<[u8]>,
    pub number: u64,
    pub side: Color,
    pub player: String,
    pub rating: u16,
    /// Each side's time for forty moves.
    pub seconds: f64,
}

impl Seat {
    pub fn is_held_out(&self) -> bool {
        self.number.is_multiple_of(HELD_OUT)
    }
}

/// Of people with a name, a rating and a clock, shuffled the same way each time.
pub fn read(path: &Path) -> Fallible<Vec<Seat>> {
    let file = File::open(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let (mut skimmer, mut seats, mut number) = (Skimmer::new(BufReader::new(file)), Vec::new(), 0);
    while skimmer.next_with_moves()?.is_some() {
        number += 1;
        let (game, text) = skimmer.current();
        let control = game.tag("TimeControl").and_then(|it| TimeControl::from_tag(&it).ok());
        // A report would take the grades of a game that Lichess has reviewed.
        let is_reviewed = text.windows(5).any(|it| it == b"%eval");
        let is_sound = game.main_line.positions.len() > 2 && !game.main_line.is_faulty;
        let Some(control) = control.filter(|_| is_sound && !is_reviewed) else { continue };
        let text = Rc::<[u8]>::from(text);
        seats.extend(Color::ALL.into_iter().filter_map(|side| {
            let is_bot = game.tag(&format!("{side}Title")).is_some_and(|it| it == "BOT");
            Some(Seat {
                text: text.clone(),
                number,
                side,
                player: game.tag(&side.to_string()).filter(|it| it != "?" && !is_bot)?.into_owned(),
                rating: game.tag(&format!("{side}Elo"))?.parse().ok()?,
                seconds: (control.base + control.increment * 40).as_secs_f64(),
            })
        }));
    }
    fastrand::Rng::with_seed(0).shuffle(&mut seats);
    Ok(seats)
}

/// No player and no game comes twice.
pub fn of_different_people<'a>(
    seats: impl Iterator<Item = &'a Seat>,
) -> impl Iterator<Item = &'a Seat> {
    let (mut players, mut games) = (HashSet::new(), HashSet::new());
    seats.filter(move |it| players.insert(&it.player) && games.insert(it.number))
}
