//! The guest's check that the host does nothing in the guest's name.

use arbiter::{
    engine::Move,
    game::{Game, Outcome},
    notation::uci,
};

use crate::{
    online::{
        error::BadData,
        game::{Heading, PlayerAction},
    },
    play::{Cause, End, Standing},
};

#[derive(Default)]
pub struct Audit {
    /// The game as it last passed.
    known: Option<(Heading, Standing)>,
    /// What the guest has asked for or agreed to.
    actions: Vec<PlayerAction>,
}

impl Audit {
    pub fn note(&mut self, action: &PlayerAction) {
        let is_replaced =
            |old: &PlayerAction| std::mem::discriminant(old) == std::mem::discriminant(action);
        self.actions.retain(|old| !is_replaced(old));
        self.actions.push(action.clone());
    }

    pub fn heading(&self) -> Option<&Heading> {
        self.known.as_ref().map(|it| &it.0)
    }

    pub fn is_over(&self) -> bool {
        self.known.as_ref().is_some_and(|it| it.1.end.is_some())
    }

    /// The guest's last move, while the host has not shown it.
    pub fn unanswered_move(&self) -> Option<&PlayerAction> {
        self.actions.iter().find(|it| matches!(it, PlayerAction::Move { .. }))
    }

    pub fn forget_move(&mut self) {
        self.actions.retain(|it| !matches!(it, PlayerAction::Move { .. }));
    }

    /// `game` has the moves of `now`, which are legal.
    pub fn check(&mut self, heading: &Heading, now: &Standing, game: &Game) -> Result<(), BadData> {
        match self.known.clone() {
            None => {}
            Some((old, before)) if old.remote.id == heading.remote.id => {
                if (old.side, old.start, old.control, &old.remote)
                    != (heading.side, heading.start, heading.control, &heading.remote)
                {
                    return Err(BadData::OtherTerms);
                }
                if before.end.is_some() && (before.end, &before.moves) != (now.end, &now.moves) {
                    return Err(BadData::ChangeAfterEnd);
                }
                self.check_moves(heading, &before.moves, &now.moves)?;
                now.end
                    .filter(|_| before.end.is_none())
                    .map_or(Ok(()), |end| self.check_end(heading, end, now, game))?;
            }
            Some(_) if self.is_over() && self.actions.contains(&PlayerAction::Rematch) => {
                self.actions.clear();
                self.check_moves(heading, &[], &now.moves)?;
            }
            Some(_) => return Err(BadData::OtherGame),
        }
        self.actions.retain(
            |it| !matches!(it, PlayerAction::Move { after, .. } if *after != now.moves.len()),
        );
        self.known = Some((heading.clone(), now.clone()));
        Ok(())
    }

    fn check_moves(
        &mut self,
        heading: &Heading,
        before: &[Move],
        now: &[Move],
    ) -> Result<(), BadData> {
        let same = before.iter().zip(now).take_while(|(old, new)| old == new).count();
        if same < before.len() {
            if before.len() - same > 2 || !self.actions.contains(&PlayerAction::TakeBack(true)) {
                return Err(BadData::ForgedTakeback);
            }
            self.actions.retain(|it| *it != PlayerAction::TakeBack(true));
        }
        let was_sent = |ply: usize| {
            let text = uci::write_chess960(now[ply]);
            matches!(self.unanswered_move(), Some(PlayerAction::Move { after, uci, .. }) if (*after, uci) == (ply, &text))
        };
        if !(same..now.len()).filter(|&ply| heading.turn_after(ply) == heading.side).all(was_sent) {
            return Err(BadData::ForgedMove);
        }
        if matches!(self.unanswered_move(), Some(PlayerAction::Move { offers_draw: true, .. })) {
            self.note(&PlayerAction::Draw(true));
        }
        Ok(())
    }

    fn check_end(
        &self,
        heading: &Heading,
        end: End,
        now: &Standing,
        game: &Game,
    ) -> Result<(), BadData> {
        let has_lost = end.winner == Some(!heading.side);
        let is_true = match end.cause {
            Cause::Board => game.result().map(Outcome::winner) == Some(end.winner),
            Cause::Resignation => !has_lost || self.actions.contains(&PlayerAction::Resign),
            Cause::Time => {
                let turn = game.position().turn();
                end.winner != Some(turn) && now.clocks.is_some_and(|it| it[turn as usize].is_zero())
            }
            Cause::Draw => {
                end.winner.is_none()
                    && (self.actions.contains(&PlayerAction::Draw(true))
                        || !game.claims().is_empty())
            }
            Cause::Aborted => now.moves.len() < 2,
            Cause::Left | Cause::Other => false,
        };
        if is_true { Ok(()) } else { Err(BadData::ForgedResult) }
    }
}
