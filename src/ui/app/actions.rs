//! What each action and each dialog's decision does.

use arbiter::engine::Coords;
use tui_input::Input;

use super::App;
use crate::ui::{
    dialog::{Command, Dialog, Help, Menu},
    keymap::{Action, BINDINGS, TOOLS},
    message::Effect,
    notice::Notice,
    screen::{Play, Screen},
};

const CONVENTIONS: [(Coords, &str); 4] = [
    (Coords::Names, "Squares have their chess names, a1 to h8."),
    (Coords::Xy0, "Squares are (x,y) from 0 to 7, and (0,0) is a1."),
    (Coords::Xy1, "Squares are (x,y) from 1 to 8, and (1,1) is a1."),
    (Coords::RowCol, "Squares are (row,column) from 1 to 8, and (1,1) is a8."),
];

impl App {
    /// Whether an action works now. The help and the footer list no other.
    pub fn offers(&self, action: Action) -> bool {
        match action {
            Action::Reload => self.source.is_some() && self.editor().is_none(),
            Action::Tool(_) => self.editor().is_some(),
            Action::Suspend => cfg!(unix),
            _ => self.screen.offers(action),
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        use Action::*;
        if !self.offers(action) {
            return;
        }
        // A refusal stays on the screen while the person only looks around.
        if !matches!(action, Up | Down | Left | Right | Next | Previous | Flip | Help | Suspend) {
            self.notice = None;
        }
        if self.edit(action) {
            return;
        }
        match action {
            Edit => self.open_editor(),
            Tool(_) => {}
            Up => self.hand.step(0, 1),
            Down => self.hand.step(0, -1),
            Left => self.hand.step(-1, 0),
            Right => self.hand.step(1, 0),
            Next | Previous => self.jump(action == Next),
            Choose => self.choose(),
            Cancel => self.hand.held = None,
            Type => (self.hand.held, self.prompt) = (None, Some(Input::default())),
            Flip => self.hand.flipped ^= true,
            Labels => self.switch_labels(),
            Open => self.open_picker(),
            Copy => self.copy_position(),
            Settings => self.open_settings(),
            Reload => self.effects.extend(self.source.clone().map(Effect::Open)),
            NewGame | Draw | Resign => self.ask(action),
            Help => self.open_help(),
            Suspend => self.effects.push(Effect::Suspend),
            Quit => self.effects.push(Effect::Quit),
            TakeBack | Redo | StepBack | StepForward | ToStart | ToEnd => {
                self.hand.held = None;
                self.notice = self.screen.act(action);
            }
        }
    }

    pub(super) fn carry_out(&mut self, command: Command) {
        let ended = match (command, &mut self.screen) {
            (Command::Act(action), _) => return self.act(action),
            (Command::Play(legal), _) => return self.play(legal),
            (Command::StartNewGame, _) => return self.show(Screen::Play(Play::default())),
            (Command::SaveSettings(settings), _) => return self.save_settings(settings),
            (Command::Claim(claim), Screen::Play(play)) => {
                play.game.go_to_end();
                play.game.claim(claim)
            }
            (Command::AgreeDraw, Screen::Play(play)) => play.game.agree_draw().is_ok(),
            (Command::Resign(color), Screen::Play(play)) => play.game.resign(color).is_ok(),
            _ => false,
        };
        if ended {
            self.hand.held = None;
        }
    }

    fn switch_labels(&mut self) {
        let now = CONVENTIONS.iter().position(|&(coords, _)| coords == self.labels).unwrap_or(0);
        let (labels, meaning) = CONVENTIONS[(now + 1) % CONVENTIONS.len()];
        self.labels = labels;
        self.notice = Some(Notice::plain(meaning));
    }

    fn open_help(&mut self) {
        let listed =
            TOOLS.iter().chain(BINDINGS).filter(|it| !it.help.is_empty() && self.offers(it.action));
        let actions = listed.map(|binding| binding.action).collect();
        self.dialogs.push(Dialog::Help(Help { actions, selected: 0 }));
    }

    fn ask(&mut self, action: Action) {
        let menu = match (action, &self.screen) {
            (Action::Draw, Screen::Play(Play { game, .. })) => {
                let claims = game.claims().into_iter().filter(|_| game.at_main_end());
                let claims = claims.map(|it| (format!("Claim a draw by {it}"), Command::Claim(it)));
                let agree = ("Both sides agree to a draw".to_owned(), Command::AgreeDraw);
                Menu::new("Draw", claims.chain([agree]).collect(), "Play on")
            }
            (Action::Resign, Screen::Play(Play { game, .. })) => {
                let turn = game.position().turn();
                let sides = [turn, !turn].map(|it| (format!("{it} resigns"), Command::Resign(it)));
                Menu::new("Resign", sides.into(), "Play on")
            }
            _ => {
                let start = ("Start a new game for two".to_owned(), Command::StartNewGame);
                Menu::new("New game", vec![start], "Stay here")
            }
        };
        self.dialogs.push(Dialog::Menu(menu));
    }
}
