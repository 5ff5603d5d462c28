//! The rules of a hosted game. The host's own actions pass the same checks as the guest's.

use std::time::Duration;

use arbiter::{
    engine::Color,
    game::{Clock, Game, Outcome},
    notation::{
        san::{self, MoveError},
        uci,
    },
};

use super::hosted_game::HostedGame;
use crate::{
    online::{
        error::{BadData, tidy},
        game::{PlayerAction, Side},
    },
    play::{Cause, Venue},
};

pub struct Referee {
    pub table: HostedGame,
    game: Game,
    clock: Option<Clock>,
    is_guest_here: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Objection {
    #[error("The game is over.")]
    Over,
    #[error("That comes once the game is over.")]
    NotOver,
    #[error("It is not your turn.")]
    NotYourTurn,
    #[error("{0} is an illegal move. {1}")]
    Illegal(String, Box<MoveError>),
    #[error("The host has not allowed takebacks in this game.")]
    NoTakebacks,
    #[error("You have no move to take back.")]
    NothingToTakeBack,
    #[error("A game can be aborted only before both sides have moved.")]
    TooLateToAbort,
    #[error("There is nothing to claim.")]
    NoClaim,
}

impl Referee {
    pub fn new(table: HostedGame) -> Result<Referee, BadData> {
        let (heading, standing, game) = table.read(Venue::Hosted)?;
        let clock = heading.control.zip(standing.clocks).map(|(control, left)| {
            let mut clock = Clock::new(control);
            Color::ALL.into_iter().for_each(|side| clock.set(side, left[side as usize]));
            clock
        });
        let mut referee = Referee { table, game, clock, is_guest_here: false };
        referee.settle();
        Ok(referee)
    }

    /// The clocks wait while the guest is away.
    pub fn set_guest_here(&mut self, is_here: bool) {
        self.is_guest_here = is_here;
        self.settle();
    }

    /// Says whether that ended the game.
    pub fn pass_time(&mut self, time: Duration) -> bool {
        let (turn, is_ticking) = (self.game.position().turn(), self.table.is_ticking);
        let Some(clock) = self.clock.as_mut().filter(|_| is_ticking) else { return false };
        let has_fallen = !clock.spend(turn, time) && self.game.run_out_of_time(turn).is_ok();
        if has_fallen {
            self.end(Cause::Time);
        }
        self.settle();
        has_fallen
    }

    pub fn apply(&mut self, side: Color, action: &PlayerAction) -> Result<(), Objection> {
        let (own, other) = (Some(Side::from(side)), Some(Side::from(!side)));
        let has_moved = self.plies_to_take_back(side) <= self.table.moves.len();
        let table = &mut self.table;
        match action {
            PlayerAction::Say(_) | PlayerAction::Confirm(_) => {}
            PlayerAction::Rematch if table.end.is_none() => return Err(Objection::NotOver),
            PlayerAction::Rematch if table.rematch_offer == other => self.begin_again(),
            PlayerAction::Rematch => table.rematch_offer = own,
            // It was sent again, after the link was cut.
            PlayerAction::Move { after, uci, .. } if table.moves.get(*after) == Some(uci) => {}
            _ if table.end.is_some() => return Err(Objection::Over),
            PlayerAction::Move { after, uci, offers_draw } => {
                self.play(side, *after, uci)?;
                if *offers_draw && self.table.end.is_none() {
                    self.apply(side, &PlayerAction::Draw(true))?;
                }
            }
            PlayerAction::Draw(true)
                if table.draw_offer == other || !self.game.claims().is_empty() =>
            {
                self.end(Cause::Draw)
            }
            PlayerAction::Draw(yes) => table.draw_offer = own.filter(|_| *yes),
            PlayerAction::TakeBack(_) if !table.terms.takebacks => {
                return Err(Objection::NoTakebacks);
            }
            PlayerAction::TakeBack(true) if table.takeback_offer == other => self.take_back(!side),
            PlayerAction::TakeBack(true) if !has_moved => {
                return Err(Objection::NothingToTakeBack);
            }
            PlayerAction::TakeBack(yes) => self.table.takeback_offer = own.filter(|_| *yes),
            PlayerAction::Abort if table.moves.len() >= 2 => return Err(Objection::TooLateToAbort),
            PlayerAction::Abort => self.end(Cause::Aborted),
            PlayerAction::Resign => {
                self.game.resign(side).map_err(|_| Objection::Over)?;
                self.end(Cause::Resignation);
            }
            PlayerAction::ClaimVictory | PlayerAction::ClaimDraw => return Err(Objection::NoClaim),
        }
        self.settle();
        Ok(())
    }

    fn play(&mut self, side: Color, after: usize, text: &str) -> Result<(), Objection> {
        if side != self.game.position().turn() || after != self.table.moves.len() {
            return Err(Objection::NotYourTurn);
        }
        let text = tidy(text, 12);
        let illegal = |why| Objection::Illegal(text.clone(), Box::new(why));
        let mv = san::parse_in_game(&self.game, &text).map_err(illegal)?;
        self.game.play(mv).map_err(|it| illegal(it.into()))?;
        if let Some(clock) = self.clock.as_mut().filter(|_| after >= 2) {
            clock.press(side);
        }
        let table = &mut self.table;
        table.moves.push(uci::write_chess960(mv));
        // A move declines the other side's offer.
        table.draw_offer.take_if(|it| *it != side.into());
        table.takeback_offer = None;
        self.settle();
        Ok(())
    }

    fn plies_to_take_back(&self, asker: Color) -> usize {
        1 + usize::from(self.game.position().turn() == asker)
    }

    fn take_back(&mut self, asker: Color) {
        for _ in 0..self.plies_to_take_back(asker) {
            self.game.take_back();
            self.table.moves.pop();
        }
        (self.table.draw_offer, self.table.takeback_offer) = (None, None);
    }

    fn begin_again(&mut self) {
        let old = &self.table;
        let (host_side, guest_name) =
            ((!Color::from(old.host_side)).into(), old.guest_name.clone());
        let table = HostedGame {
            host_side,
            guest_name,
            ..HostedGame::new(old.terms.clone(), old.host_name.clone())
        };
        if let Ok(next) = Referee::new(table) {
            *self = Referee { is_guest_here: self.is_guest_here, ..next };
        }
    }

    fn end(&mut self, cause: Cause) {
        let winner = self.game.result().and_then(Outcome::winner).map(Side::from);
        let table = &mut self.table;
        (table.end, table.is_ticking) = (Some((cause, winner)), false);
        (table.draw_offer, table.takeback_offer) = (None, None);
    }

    /// Brings the table up to date with the game and the clock. Each side's first move is free.
    fn settle(&mut self) {
        if self.table.end.is_none() && self.game.result().is_some() {
            self.end(Cause::Board);
        }
        let table = &mut self.table;
        table.is_ticking = self.is_guest_here && table.end.is_none() && table.moves.len() >= 2;
        let millis = |time: Duration| time.as_millis().try_into().unwrap_or(u32::MAX);
        table.clocks = self.clock.map(|clock| Color::ALL.map(|side| millis(clock.left(side))));
    }
}
