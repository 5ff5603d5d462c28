//! The parts of games in which a puzzle is likely, found without a search.

use arbiter::{
    bot::{exchange, lead},
    engine::{Color, Move, Position, Role},
    game::{Game, NodeId},
    notation::{fen, san},
};
use std::ops::Range;

/// The half-moves within which a combination pays.
const SPAN: usize = 9;
const LONGEST_ENDING: usize = 24;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Kind {
    /// Forcing moves that won material or mated
    Combinations,
    /// Material that was given up, and came back with interest
    Sacrifices,
    /// Close endings with at most one piece each
    Endings,
}

struct Played {
    moves: Vec<Move>,
    /// The position before each move, and the last.
    positions: Vec<Position>,
    winner: Option<Color>,
}

/// Each as a game of its own, in PGN.
pub fn stretches(game: &Game, kind: Kind) -> Vec<String> {
    let nodes = Vec::from_iter([NodeId::START].into_iter().chain(game.main_line()));
    let played = Played {
        moves: nodes.iter().filter_map(|&it| game[it].last_move()).collect(),
        positions: nodes.iter().map(|&it| *game[it].position()).collect(),
        winner: match game.tag("Result") {
            Some("1-0") => Some(Color::White),
            Some("0-1") => Some(Color::Black),
            _ => None,
        },
    };
    let (mut found, mut ply) = (Vec::new(), 8);
    while ply < played.moves.len() {
        let stretch = match kind {
            Kind::Combinations => played.combination(ply).filter(|_| !played.is_sacrifice(ply)),
            Kind::Sacrifices => played.combination(ply).filter(|_| played.is_sacrifice(ply)),
            Kind::Endings => played.ending(ply),
        };
        ply = stretch.as_ref().map_or(ply + 1, |it| it.end + 2);
        found.extend(stretch.map(|it| played.text(it)));
    }
    found
}

impl Played {
    fn is_sacrifice(&self, ply: usize) -> bool {
        exchange(&self.positions[ply], self.moves[ply]) <= -150
    }

    /// The move at `ply` starts something that has paid a few moves later, and not at once.
    fn combination(&self, ply: usize) -> Option<Range<usize>> {
        let side = self.positions[ply].turn();
        let ahead = |ply: usize| lead(&self.positions[ply.min(self.moves.len())], side);
        let had = ahead(ply - 1).max(ahead(ply));
        let is_forcing = |ply: usize| {
            self.positions[ply].captured_by(self.moves[ply]).is_some()
                || self.positions[ply + 1].is_check()
                || self.is_sacrifice(ply)
        };
        let has_paid = |ply: usize| {
            let is_won = ply + 2 >= self.moves.len() && self.winner == Some(side);
            is_won || [2, 4].into_iter().all(|it| ahead(ply + it) >= had + 2)
        };
        if had > 2 || has_paid(ply) && !self.is_sacrifice(ply) {
            return None;
        }
        let later = (ply..self.moves.len().min(ply + SPAN)).step_by(2);
        let payoff = later.clone().find(|&it| has_paid(it))?;
        // A quiet first move counts if the very next one collects.
        let holds_together = payoff == ply + 2 && is_forcing(payoff)
            || is_forcing(ply)
                && (ply..payoff).step_by(2).filter(|&it| !is_forcing(it)).count() <= 1;
        holds_together.then(|| ply - 1..payoff.max(ply + 1))
    }

    fn ending(&self, ply: usize) -> Option<Range<usize>> {
        let position = &self.positions[ply];
        let officers = |side| {
            let roles = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
            roles.into_iter().map(|it| position.pieces(side, it).len()).sum::<usize>()
        };
        let fits = Color::ALL.into_iter().all(|it| officers(it) <= 1)
            && lead(position, Color::White).abs() <= 1;
        fits.then(|| ply..self.moves.len().min(ply + LONGEST_ENDING))
    }

    fn text(&self, plies: Range<usize>) -> String {
        let start = fen::write(&self.positions[plies.start]);
        let moves = Vec::from_iter(plies.map(|it| san::write(&self.positions[it], self.moves[it])));
        format!("[FEN \"{start}\"]\n\n{} *\n", moves.join(" "))
    }
}
