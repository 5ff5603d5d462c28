//! The computer's turn: asking for its move, and what the person does meanwhile.

use std::{collections::VecDeque, time::Instant};

use arbiter::{
    bot::{Report, Situation},
    engine::{Color, Square},
    game::NodeId,
};

use super::App;
use crate::ui::{
    keymap::Action,
    message::{Effect, Question},
    notice::{Notice, Tone},
    rules::{Attempt, Legal},
    screen::Screen,
    worker::Leash,
};

/// A move chosen while the computer thinks, to be tried after its reply.
#[derive(Debug, Clone)]
pub(super) enum Premove {
    ByHand(Square, Square),
    Typed(String),
}

/// The one move being waited for. Dropping it stops the search, and its answer is then ignored.
#[derive(Debug)]
struct Awaited {
    ticket: u64,
    after: NodeId,
    _leash: Leash,
    not_before: Instant,
    answer: Option<Report>,
}

#[derive(Debug, Default)]
pub(super) struct Opponent {
    tickets: u64,
    awaited: Option<Awaited>,
    /// Whether engines may be running for the game on the board.
    is_up: bool,
    pub premoves: VecDeque<Premove>,
}

impl App {
    pub fn is_thinking(&self) -> bool {
        self.opponent.awaited.is_some()
    }

    /// Whether the position on the board is one in which the computer is to move.
    pub fn is_computers_turn(&self) -> bool {
        self.screen
            .play_ref()
            .is_some_and(|play| play.computer_to_move().is_some() && play.game.at_main_end())
    }

    /// The side that may choose a premove now.
    pub(super) fn waiting_side(&self) -> Option<Color> {
        self.screen.play_ref()?.lone_person().filter(|_| self.is_computers_turn())
    }

    pub fn premove_squares(&self) -> Option<[Square; 2]> {
        let Premove::ByHand(from, to) = self.opponent.premoves.front()? else { return None };
        Some([*from, *to])
    }

    pub(super) fn premove(&mut self, premove: Premove) {
        if self.waiting_side().is_none() {
            self.notice = Some(Notice::plain("The computer plays both sides of this game."));
            return;
        }
        if matches!(premove, Premove::ByHand(..)) {
            self.opponent.premoves.clear();
        }
        self.opponent.premoves.push_back(premove);
    }

    pub(super) fn premove_status(&self) -> Option<Notice> {
        self.waiting_side()?;
        let label = |square| self.labels.label(square);
        let text = match (self.hand.held, self.opponent.premoves.front()) {
            (Some(from), _) => {
                format!("Choose where the piece on {} goes after the reply.", label(from))
            }
            (None, Some(Premove::ByHand(from, to))) => {
                format!("{} to {} follows the reply.", label(*from), label(*to))
            }
            (None, Some(Premove::Typed(text))) => format!("{text} follows the reply."),
            (None, None) => return None,
        };
        Some(Notice::new(Tone::Plain, "Premove", text))
    }

    /// When an answer that came too quickly is to be played.
    pub(super) fn answer_due(&self) -> Option<Instant> {
        self.opponent.awaited.as_ref().filter(|it| it.answer.is_some()).map(|it| it.not_before)
    }

    pub(super) fn answered(&mut self, ticket: u64, answer: Result<Report, String>) {
        let Some(awaited) = self.opponent.awaited.as_mut().filter(|it| it.ticket == ticket) else {
            return;
        };
        match answer {
            Ok(report) => awaited.answer = Some(report),
            Err(why) => {
                self.change_game(|play| play.is_paused = true);
                let [again, new] = [Action::Pause, Action::NewGame].map(|it| self.key_for(it));
                let text = format!(
                    "{why} The game is kept: {again} tries again, and {new} can go on from here with another opponent."
                );
                self.notice = Some(Notice::new(Tone::Bad, "Engine failed", text));
            }
        }
    }

    pub(super) fn dismiss_opponent(&mut self) {
        self.opponent.awaited = None;
        self.opponent.premoves.clear();
        if std::mem::take(&mut self.opponent.is_up) {
            self.effects.push(Effect::DismissPlayers);
        }
    }

    /// Brings the search in line with the game, whatever has happened to that.
    pub(super) fn tend_opponent(&mut self) {
        let wanted = |app: &App| {
            let play = app
                .screen
                .play_ref()
                .filter(|play| !play.is_paused && app.unguarded_move().is_none())?;
            Some((play.computer_to_move()?, play.main_end()))
        };
        let after = wanted(self).map(|(_, after)| after);
        self.opponent.awaited.take_if(|it| Some(it.after) != after);
        let now = self.now;
        if let Some(mut due) =
            self.opponent.awaited.take_if(|it| it.answer.is_some() && it.not_before <= now)
        {
            due.answer.take().into_iter().for_each(|report| self.play_answer(&report));
        }
        if !self.is_computers_turn() {
            self.opponent.premoves.clear();
        }
        let Some(((side, after), play)) =
            wanted(self).zip(self.screen.play_ref()).filter(|_| !self.is_thinking())
        else {
            return;
        };
        self.opponent.tickets += 1;
        let (ticket, leash) = (self.opponent.tickets, Leash::default());
        self.effects.push(Effect::Think(Box::new(Question {
            ticket,
            player: play.player(side).clone(),
            situation: Situation::of(&play.game, after),
            limits: play.limits(side),
            chess960: play.game.is_chess960(),
            seed: self.lots.u64(..),
            stop: leash.0.clone(),
        })));
        self.opponent.awaited = Some(Awaited {
            ticket,
            after,
            _leash: leash,
            not_before: now + play.pace(side),
            answer: None,
        });
        self.opponent.is_up = true;
    }

    fn play_answer(&mut self, report: &Report) {
        let (Screen::Play(play), Some(mv)) = (&mut self.screen, report.best_move()) else { return };
        let was_watching = play.game.at_main_end();
        play.answer(mv, report.score().is_some_and(|score| score.value() > 0));
        self.changed();
        if !was_watching {
            return;
        }
        let rules = self.screen.rules();
        self.hand.held = self.hand.held.filter(|&square| rules.may_pick_up(square));
        let attempt =
            match self.opponent.premoves.pop_front().filter(|_| !rules.movable().is_empty()) {
                Some(Premove::ByHand(from, to)) => rules.attempt(from, to).map_err(Into::into),
                Some(Premove::Typed(text)) => rules.attempt_typed(&text),
                None => return self.notice = None,
            };
        match attempt {
            Ok(Attempt::Legal(legal)) => self.play(legal),
            // There is no time to ask, and the queen comes first.
            Ok(Attempt::Promotion(moves)) => self.play(Legal::Game(moves[0])),
            Err(error) => {
                self.notice = Some(Notice {
                    heading: "Premove refused",
                    ..Notice::move_error(&error, self.labels)
                });
            }
        }
    }

    pub(super) fn offer_draw(&mut self) {
        let Some(play) = self.screen.play_ref() else { return };
        let name = play.lone_person().map(|side| play.name(!side)).unwrap_or_default();
        match play.objection_to_a_draw() {
            Some(why) => {
                self.notice = Some(Notice::plain(format!("{name} declines the draw: {why}.")))
            }
            None => self.change_game(|play| _ = play.game.agree_draw()),
        }
    }
}
