//! What each action and each dialog's decision does.

use arbiter::engine::Coords;
use tui_input::Input;

use super::App;
use crate::ui::{
    dialog::{Command, Dialog, Help},
    keymap::{Action, BINDINGS, TOOLS},
    message::Effect,
    notice::Notice,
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
            Action::Games => self.games.is_some() && self.editor().is_none(),
            Action::Tool(_) => self.editor().is_some(),
            Action::Threats | Action::Analysis | Action::Review => self.screen.play_ref().is_some(),
            Action::PreviousMistake | Action::NextMistake | Action::Retry => self.has_review(),
            Action::Solution | Action::NextPuzzle | Action::ChoosePuzzles => {
                self.solving().is_some() && self.screen.offers(action)
            }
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
        if self.edit(action)
            || self.study(action)
            || self.drill(action)
            || self.act_on_puzzle(action)
        {
            return;
        }
        match action {
            Games => self.open_list(),
            Edit => self.open_editor(),
            Train => self.open_training(),
            Tool(_) | Solution | NextPuzzle | ChoosePuzzles => {}
            Up => self.hand.step(0, 1),
            Down => self.hand.step(0, -1),
            Left => self.hand.step(-1, 0),
            Right => self.hand.step(1, 0),
            Next | Previous => self.jump(action == Next),
            Choose => self.choose(),
            Cancel => {
                self.hand.held = None;
                self.opponent.premoves.clear();
                self.cancel_advice();
            }
            Type => (self.hand.held, self.prompt) = (None, Some(Input::default())),
            Flip => self.hand.flipped ^= true,
            Labels => self.switch_labels(),
            Open => self.open_picker(),
            Copy => self.copy_position(),
            Settings => self.effects.push(Effect::FindEngines),
            Hint | Threats | Analysis => self.coach(action),
            Review => self.switch_review(),
            PreviousMistake | NextMistake => self.jump_to_mistake(action == NextMistake),
            Retry => self.retry_next(),
            Reload => self.effects.extend(self.source.clone().map(Effect::Open)),
            NewGame => self.effects.push(Effect::GatherChoices),
            Draw | Resign | Annotate | Comment => self.ask(action),
            Save => self.open_save(),
            CopyGame => self.copy_game(),
            Help => self.open_help(),
            Suspend => {
                self.pause_clock();
                self.effects.push(Effect::Suspend);
            }
            Quit => self.effects.push(Effect::Quit),
            TakeBack | Redo | Pause | StepBack | StepForward | ToStart | ToEnd | NextVariation
            | PreviousVariation => {
                self.hand.held = None;
                self.notice = self.screen.act(action);
                if matches!(action, TakeBack | Redo | Pause) && self.notice.is_none() {
                    self.changed();
                }
            }
        }
    }

    pub(super) fn carry_out(&mut self, command: Command) {
        match command {
            Command::Act(action) => self.act(action),
            Command::Play(legal) => self.play(legal),
            Command::Begin(plan) => {
                self.effects.push(Effect::Remember(plan.remembered()));
                self.begin(*plan);
            }
            Command::Lessons => self.list_lessons(),
            Command::Lesson(lesson) => self.start_lesson(lesson),
            Command::Drill(kind) => self.start_drill(kind),
            Command::Solve(selection) => self.solve(selection),
            Command::Resume(kept) => self.return_to(*kept),
            Command::SaveSettings(settings) => self.save_settings(settings),
            Command::SaveAs(name, format) => self.save_as(&name, format),
            Command::Save(saving) => self.effects.push(Effect::Save(saving)),
            Command::Claim(claim) => self.change_game(|play| _ = play.game.claim(claim)),
            Command::AgreeDraw => self.offer_draw(),
            Command::Resign(color) => self.change_game(|play| _ = play.game.resign(color)),
            Command::Annotate(annotation) => self.change_game(|play| play.annotate(annotation)),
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
}
