//! The actions that mean the same in every activity.

use arbiter::engine::Coords;

use super::{
    app::{App, Effect},
    move_line, moving, profiles,
};
use crate::ui::{
    activity::{Context, Event, Offer},
    commands::{Action, Group, InHelp, Listed, Scope, Spec, entries},
    dialogs::{
        commands::CommandList, copying::copy_position, help, save::SaveAs, settings::open_settings,
    },
    notice::Notice,
    rules::Rules,
};

const MOST_LIKELY: usize = 6;
const CONVENTIONS: [(Coords, &str); 4] = [
    (Coords::Names, "Squares have their chess names, a1 to h8."),
    (Coords::Xy0, "Squares are (x,y) from 0 to 7, and (0,0) is a1."),
    (Coords::Xy1, "Squares are (x,y) from 1 to 8, and (1,1) is a1."),
    (Coords::RowCol, "Squares are (row,column) from 1 to 8, and (1,1) is a8."),
];

impl App {
    /// Whether an action works now. The help and the footer list no other.
    pub fn offers(&self, action: Action) -> Offer {
        use Action::*;
        if let Some(why) = action.spec().help.and(self.cx.fair_play_limit()) {
            return Offer::Because(why.to_string().into());
        }
        match action {
            _ if ![Scope::Any, self.activity.scope()].contains(&action.scope()) => Offer::No,
            Type | Flip | Labels | Copy | Edit if self.activity.board().is_none() => Offer::No,
            Up | Down | Left | Right | Choose | Cancel | Flip | Labels | Settings | Commands
            | Help | Quit => Offer::Yes,
            Home => Offer::Yes,
            Lesson if self.activity.status(None, &self.cx).is_none_or(|it| it.theme.is_none()) => {
                Offer::Because(
                    "That needs a reason from the coach, as after a review or a puzzle.".into(),
                )
            }
            Suspend => Offer::only_if(cfg!(unix), "This system cannot suspend a program."),
            _ => match (self.hooks.objection)(action, &self.cx) {
                Some(why) => Offer::Because(why.into()),
                None => self.activity.offers(action, &self.cx),
            },
        }
    }

    /// Does an action, or says why not.
    pub fn act(&mut self, action: Action) {
        use Action::*;
        match self.offers(action) {
            Offer::Yes => {}
            Offer::No => return self.cx.notify(Notice::plain(action.scope().why_not())),
            Offer::Because(why) => return self.cx.notify(Notice::plain(why)),
        }
        let (activity, cx) = (&mut *self.activity, &mut self.cx);
        // A refusal stays on the screen while the person only looks around.
        if !matches!(action, Up | Down | Left | Right | Next | Previous | Flip | Help | Suspend) {
            cx.notice = None;
        }
        cx.hand.is_busy = matches!(action, Up | Down | Left | Right | Next | Previous | Choose);
        if activity.act(action, cx) {
            self.revision += 1;
            return;
        }
        if action.spec().leaves || action == Edit {
            activity.handle(Event::Pause, cx);
        }
        match action {
            Up => cx.hand.step(0, 1),
            Down => cx.hand.step(0, -1),
            Left => cx.hand.step(-1, 0),
            Right => cx.hand.step(1, 0),
            Next | Previous => cx.hand.jump(activity.rules(), action == Next),
            Choose => moving::choose(activity, cx),
            Cancel => cx.hand.held = None,
            Type => move_line::open(cx),
            Flip => cx.hand.flipped ^= true,
            Labels => switch_labels(cx),
            Save => {
                if let Some(dialog) = SaveAs::new(activity, cx) {
                    cx.open(dialog);
                }
            }
            Copy => {
                if let Rules::Game(game) = activity.rules() {
                    copy_position(game.position(), cx);
                }
            }
            Profile => profiles::ask_who(cx),
            Settings => open_settings(cx),
            Commands => {
                let list = CommandList::new(self.commands());
                self.cx.open(list);
            }
            Help => {
                let help = help::Help::new(self.commands(), &self.cx.keymap);
                self.cx.open(help);
            }
            Suspend => self.effects.push(Effect::Suspend),
            Quit => self.quit(),
            _ => (self.hooks.act)(action, activity, cx),
        }
    }

    /// The commands that mean something here, or that say why not. The likely ones come first.
    fn commands(&self) -> Vec<Listed> {
        let scope = self.activity.scope();
        let listed = |group, spec: &'static Spec| Listed {
            group,
            spec,
            works: self.offers(spec.action) == Offer::Yes,
        };
        let likely = self.activity.footer().into_iter().map(|it| listed(Group::Here, it.spec()));
        let mut all = Vec::from_iter(likely.filter(|it| it.works).take(MOST_LIKELY));
        all.push(listed(Group::Here, Action::Commands.spec()));
        for (section, spec) in
            entries().filter(|it| it.0.scope == scope || !it.0.scope.has_fixed_keys())
        {
            if spec.action != Action::Line && all.iter().all(|it| it.spec.action != spec.action) {
                all.push(listed(section.group, spec));
            }
        }
        all.retain(|it| it.spec.in_help != InHelp::Hidden);
        all
    }
}

fn switch_labels(cx: &mut Context) {
    let now = CONVENTIONS.iter().position(|&(coords, _)| coords == cx.labels).unwrap_or(0);
    let (labels, meaning) = CONVENTIONS[(now + 1) % CONVENTIONS.len()];
    cx.labels = labels;
    cx.notify(Notice::plain(meaning));
}
