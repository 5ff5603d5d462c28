//! What an activity or a dialog asks to have done.

use std::{any::Any, path::PathBuf};

use super::{Activity, Context, Dialog};
use crate::{
    collections::{
        in_file::{GameInFile, Written},
        source::Source,
    },
    profile::{
        name::Profile,
        saved_games::{Origin, SavedGame},
    },
    ui::{commands::Action, sound::Sound, user::User},
};

/// What is to be done once a dialog is answered or a wait is over.
pub struct Command(Box<Run>);

type Run = dyn FnOnce(&mut dyn Activity, &mut Context);

pub type Poll = dyn FnMut(&mut Context) -> Option<Command>;

pub type OnResult = dyn FnOnce(Box<dyn Any>) -> Option<Command>;

impl Command {
    pub fn new(run: impl FnOnce(&mut Context) + 'static) -> Command {
        Command(Box::new(|_, cx| run(cx)))
    }

    pub fn on_board(run: impl FnOnce(&mut dyn Activity, &mut Context) + 'static) -> Command {
        Command(Box::new(run))
    }

    /// For the activity that opened the dialog, which is still the one on the board.
    pub fn on<A: Activity>(run: impl FnOnce(&mut A, &mut Context) + 'static) -> Command {
        Command::on_board(|activity, cx| {
            if let Some(activity) = (activity as &mut dyn Any).downcast_mut() {
                run(activity, cx);
            }
        })
    }

    pub fn request(request: Request) -> Command {
        Command::new(|cx| cx.request(request))
    }

    pub fn act(action: Action) -> Command {
        Command::request(Request::Act(action))
    }

    pub fn run(self, activity: &mut dyn Activity, cx: &mut Context) {
        self.0(activity, cx);
    }
}

/// What only the shell can do. It does so before the next event.
pub enum Request {
    Act(Action),
    Dialog(Box<dyn Dialog>),
    CloseDialogs,
    /// Puts something else on the board, once what is there is saved.
    Switch(Switch),
    /// Does so whether or not it is saved.
    SwitchNow(Switch),
    /// Puts an activity over the present one, which waits with its jobs and then gets any result.
    Cover(Box<dyn Activity>, Box<OnResult>),
    Uncover(Option<Box<dyn Any>>),
    /// Pauses what is on the board, and saves its last state.
    Pause,
    /// Comes after the requests before it.
    Run(Command),
    /// The game that was on the board after so many switches has been written to a file.
    SavedTo(u64, GameInFile, Written),
    /// Goes back to one of My games by the name of its file, and then does this.
    Resume(PathBuf, Command),
    /// What is on the board has a change to save.
    Autosave,
    /// The person has saved it elsewhere, or given it up, so a failing autosave can stop.
    ForgetUnsaved,
    /// Is asked after each event, until it has a command.
    Later(Box<Poll>),
    /// Offers text to the terminal's clipboard.
    Copy(String),
    /// Is played if the person has chosen sound.
    Sound(Sound),
    /// Changes the person, once all that is the present one's is saved.
    Profile(Profile),
    ProfileNow(Profile),
    /// That person has been read, with their unfinished game and what was wrong in their files.
    Become(Box<(User, Option<SavedGame>, Vec<String>)>),
    QuitNow,
}

pub struct Switch {
    pub activity: Box<dyn Activity>,
    pub provenance: Provenance,
    /// Done once it is on the board.
    pub then: Option<Command>,
}

pub enum Provenance {
    /// It exists nowhere else.
    New,
    /// It is only looked at, and has no file of its own.
    Shown,
    Opened(Source),
    Reloaded(Source),
    Saved(Origin),
    /// It is only looked at, until a change is saved in this file.
    Unwritten(Origin),
}
