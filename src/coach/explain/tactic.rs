//! The one tactic that accounts for what a line wins, and the words for it.

use arbiter::{
    bot::{Line, Score, worth},
    engine::{Bitboard, Position, Role, Square, attack_queries},
    notation::san,
};

use super::line;
use crate::coach::{
    danger::{Lineup, worth_on},
    motif::{Finding, Motif, PlayedLine, find_in},
};

/// A tactic that starts later than this half-move is too far off to be pointed at.
const LATEST: usize = 4;

pub struct Tactic {
    pub played_line: PlayedLine,
    pub finding: Finding,
    /// The material won. A mate is worth the king.
    pub gain: i32,
}

impl Tactic {
    /// A mate, or a tactic that wins material even though `owed` has just been lost.
    pub fn of(position: &Position, line: &Line, owed: i32) -> Option<Tactic> {
        let played_line = PlayedLine::new(position, &line.moves);
        let found = find_in(&played_line);
        let is_forced = matches!(line.score, Score::Mate(1..)) || played_line.moves.len() == 1;
        if is_forced && played_line.mate().is_some() {
            return Some(Tactic { finding: found[0], played_line, gain: worth(Role::King) });
        }
        if matches!(line.score, Score::Mate(..=0)) {
            return None;
        }
        let paying = found.into_iter().filter_map(|finding| {
            if matches!(finding.motif, Motif::Mate(_)) {
                return None;
            }
            let payoff = finding.payoff?;
            let gain = played_line.gain(payoff + 1) - owed;
            // Taking back what was just taken, or a pawn on the way, is not what wins a piece.
            let prize = played_line.material_won(payoff);
            let is_even = payoff == 0 && prize <= owed;
            (finding.ply <= LATEST && gain > 0 && !is_even).then_some((finding, gain, prize))
        });
        let is_plain = |motif| matches!(motif, Motif::Hanging | Motif::Promotion);
        let (finding, gain, _) = paying.min_by_key(|&(finding, gain, prize)| {
            (prize * 2 < gain, finding.ply, -prize, !is_plain(finding.motif))
        })?;
        Some(Tactic { played_line, finding, gain })
    }

    pub fn before(&self) -> &Position {
        &self.played_line.positions[self.finding.ply]
    }

    pub fn after(&self) -> &Position {
        &self.played_line.positions[self.finding.ply + 1]
    }

    /// Where the tactic's move lands.
    pub fn square(&self) -> Square {
        self.played_line.moves[self.finding.ply].to()
    }

    pub fn san(&self) -> String {
        san::write(self.before(), self.played_line.moves[self.finding.ply])
    }

    pub fn name(&self) -> String {
        match self.finding.motif {
            Motif::Hanging | Motif::Exchange => "a win of material".into(),
            Motif::Fork { .. } => "a fork".into(),
            Motif::Pin(pin) if pin.by == self.square() => "a pin".into(),
            Motif::Pin(_) => "a tactic with a pin".into(),
            Motif::Skewer(_) => "a skewer".into(),
            Motif::Discovered { .. } => "a discovered attack".into(),
            Motif::Mate(moves) => format!("mate in {moves}"),
            Motif::Promotion => "a promotion".into(),
        }
    }

    /// What happens, to follow a colon.
    pub fn clause(&self) -> String {
        let (start, moves) = (&self.played_line.positions[0], &self.played_line.moves);
        let (ply, san, square) = (self.finding.ply, self.san(), self.square());
        let the = |square| the(self.after(), square);
        let (with_move, before_move) = (line(start, &moves[..=ply]), line(start, &moves[..ply]));
        let mover = if ply == 0 { san } else { format!("after {before_move}, {san}") };
        let subject = |by| {
            if by == square { mover.clone() } else { format!("after {with_move}, {}", the(by)) }
        };
        match self.finding.motif {
            Motif::Mate(1) => mover,
            Motif::Mate(_) => line(start, moves),
            Motif::Hanging => {
                format!("{mover} takes {}, which is undefended", self::the(self.before(), square))
            }
            Motif::Exchange => {
                format!("{mover} takes {} at a profit", self::the(self.before(), square))
            }
            Motif::Fork { targets } => {
                let mut targets = Vec::from_iter(targets);
                targets.sort_by_key(|&target| -worth_on(self.after(), target));
                let names: Vec<String> = targets.into_iter().map(the).collect();
                let (others, last) = names.split_at(names.len() - 1);
                format!("{mover} attacks {} and {}", others.join(", "), last[0])
            }
            Motif::Pin(Lineup { by, front, behind }) => {
                format!("{} pins {} to {}", subject(by), the(front), the(behind))
            }
            Motif::Skewer(Lineup { by, front, behind }) => {
                format!("{} skewers {} and {}", subject(by), the(front), the(behind))
            }
            Motif::Discovered { by, target } => {
                format!("{mover} uncovers {}, which attacks {}", the(by), the(target))
            }
            Motif::Promotion => format!("{mover} promotes a pawn"),
        }
    }

    /// The squares to mark. Those of a later position would point at the wrong pieces.
    pub fn squares(&self) -> Bitboard {
        let first = self.played_line.moves[0];
        let actors = match self.finding.motif {
            _ if self.finding.ply > 0 => Bitboard::EMPTY,
            Motif::Fork { targets } => targets,
            Motif::Pin(it) | Motif::Skewer(it) => Bitboard::from(it.by) | it.front | it.behind,
            Motif::Discovered { by, target } => Bitboard::from(by) | target,
            Motif::Mate(_) => self.after().king(self.after().turn()).into(),
            Motif::Hanging | Motif::Exchange | Motif::Promotion => Bitboard::EMPTY,
        };
        actors | first.from() | first.to()
    }

    /// The piece that a fork with check wins at once, if it had no defender.
    pub fn loose_piece(&self) -> Option<Square> {
        let Motif::Fork { targets } = self.finding.motif else { return None };
        let victim = self.after().turn();
        let prize = self.played_line.moves[self.finding.payoff?].to();
        let fits = self.finding.ply == 0
            && targets == Bitboard::from(prize) | self.after().king(victim)
            && attack_queries::attackers(self.before(), prize, victim).is_empty();
        fits.then_some(prize)
    }
}

/// "the knight on e5", or "the king".
pub fn the(position: &Position, square: Square) -> String {
    match position.piece_at(square).map(|piece| piece.role()) {
        Some(Role::King) => "the king".into(),
        Some(role) => format!("the {} on {square}", role.name()),
        None => square.to_string(),
    }
}
