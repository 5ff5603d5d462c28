//! What only a game has: its beginning, its clock, its end by agreement, and its notes.

use std::time::Instant;

use arbiter::{bot::uci::Program, engine::Color, game::NodeId};
use tui_input::Input;

use super::App;
use crate::{
    play::seat::LastChoice,
    printable::printable,
    ui::{
        dialog::{Command, Comment, Dialog, Menu, NewGameForm},
        keymap::Action,
        narration::JUDGEMENTS,
        rules::Rules,
        screen::{Annotation, Plan, Play, Screen},
    },
};

impl App {
    pub(super) fn open_new_game(&mut self, last: Option<LastChoice>, engines: Vec<Program>) {
        let last = self.last_plan.clone().or(last.as_ref().map(Plan::recalled)).unwrap_or_default();
        let here = match self.screen.rules() {
            Rules::Game(game) => Some(*game.position()).filter(|it| !it.legal_moves().is_empty()),
            Rules::Exercise(_) => None,
        };
        self.dialogs.push(Dialog::NewGame(Box::new(NewGameForm::new(&last, here, engines))));
    }

    pub(super) fn begin(&mut self, plan: Plan) {
        let (play, side) = plan.begin(&mut self.lots);
        self.show_new(Screen::Play(Box::new(play)));
        self.hand.face(side == Color::Black);
        self.last_plan = Some(plan);
    }

    pub(super) fn pass_time(&mut self, now: Instant) {
        let time = now.saturating_duration_since(std::mem::replace(&mut self.now, now));
        if let Screen::Play(play) = &mut self.screen
            && play.pass_time(time)
        {
            (self.hand.held, self.notice) = (None, None);
            self.dialogs.retain(|it| !matches!(it, Dialog::Promotion(_) | Dialog::Menu(_)));
            self.changed();
        }
    }

    /// When the screen next changes by itself.
    pub fn next_tick(&self) -> Option<Instant> {
        let digit = self.screen.play_ref()?.time_to_next_digit().map(|time| self.now + time);
        digit.into_iter().chain(self.answer_due()).min()
    }

    /// Changes the game, if one is on the board.
    pub(super) fn change_game(&mut self, change: impl FnOnce(&mut Play)) {
        if let Screen::Play(play) = &mut self.screen {
            change(play);
            self.hand.held = None;
            self.changed();
        }
    }

    pub(super) fn pause_clock(&mut self) {
        if self.screen.play_ref().is_some_and(|play| play.running().is_some()) {
            self.change_game(|play| play.is_paused = true);
        }
    }

    pub(super) fn ask(&mut self, action: Action) {
        let Some(play) = self.screen.play_ref() else { return };
        let game = &play.game;
        self.dialogs.push(match action {
            Action::Draw => {
                let claims = game.claims().into_iter().filter(|_| game.at_main_end());
                let claims = claims.map(|it| (format!("Claim a draw by {it}"), Command::Claim(it)));
                let label =
                    if play.has_computer() { "Offer a draw" } else { "Both sides agree to a draw" };
                let agree = (label.to_owned(), Command::AgreeDraw);
                Dialog::Menu(Menu::new("Draw", claims.chain([agree]).collect(), "Play on"))
            }
            Action::Resign => {
                let turn = game.position().turn();
                let people =
                    [turn, !turn].into_iter().filter(|&side| play.player(side).is_person());
                let sides = people.map(|it| (format!("{it} resigns"), Command::Resign(it)));
                Dialog::Menu(Menu::new("Resign", sides.collect(), "Play on"))
            }
            Action::Annotate if game.current() != NodeId::START => Dialog::Menu(move_menu(play)),
            _ => {
                let before = printable(&game[game.current()].notes().comment).into_owned();
                Dialog::Comment(Comment { input: Input::new(before.clone()), before })
            }
        });
    }
}

fn move_menu(play: &Play) -> Menu {
    let annotate = |label: &str, annotation| (label.to_owned(), Command::Annotate(annotation));
    let promote =
        play.is_in_variation().then(|| annotate("Promote this variation", Annotation::Promote));
    let comment = ("Comment on it".to_owned(), Command::Act(Action::Comment));
    let judgements = (1..).zip(JUDGEMENTS).map(|(number, (sign, word))| {
        annotate(&format!("{sign:<2} {word}"), Annotation::Judge(number))
    });
    let delete = annotate("Delete it and what follows", Annotation::Delete);
    let choices = promote.into_iter().chain([comment]).chain(judgements).chain([delete]);
    Menu::new("This move", choices.collect(), "Leave it")
}
