//! How what is on the board stands with My games.

use std::{
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use crate::{
    profile::{
        folders::Folders,
        saved_games::{Autosaver, Origin, SavedGames, Written},
    },
    ui::{
        activity::{Activity, Context},
        notice::Notice,
        services::saver::{Save, Subject},
    },
};

pub const GAME: Subject = Subject("the game");

pub struct Autosave {
    /// Tells this game's states from those of the games before it.
    number: u64,
    /// Only jobs lock it.
    file: Arc<Mutex<Autosaver>>,
    /// Whether it has a file under My games, or is to have one. A file that is only looked at gets none.
    is_wanted: bool,
}

impl Default for Autosave {
    fn default() -> Autosave {
        Autosave { number: 0, file: Arc::new(Mutex::new(Autosaver::new(None))), is_wanted: false }
    }
}

impl Autosave {
    /// For the next thing on the board, which may come from a saved file.
    pub fn next(&self, origin: Option<Origin>) -> Autosave {
        Autosave {
            number: self.number + 1,
            file: Arc::new(Mutex::new(Autosaver::new(origin))),
            is_wanted: false,
        }
    }

    /// Saves something that has just been put on the board, so that the next start finds it.
    pub fn save_new(&mut self, activity: &dyn Activity, cx: &mut Context) {
        if !activity.snapshot(false).is_some_and(|snapshot| snapshot.is_blank()) {
            return self.save(activity, cx);
        }
        let write = |folders: &Folders, _| {
            // If this fails, no move is lost.
            SavedGames::new(folders).set_current(None).ok();
            Ok(None)
        };
        if cx.user.folders.is_some() {
            cx.services.saver.save(GAME, Save::state(self.number, write));
        }
    }

    pub fn save(&mut self, activity: &dyn Activity, cx: &mut Context) {
        let Some(snapshot) = activity.snapshot(cx.hand.flipped) else { return };
        let file = self.file.clone();
        let write = move |folders: &Folders, if_locked| {
            let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
            let written = file.write(&SavedGames::new(folders), snapshot.clone(), if_locked)?;
            let both =
                "This game was changed elsewhere meanwhile. Both versions are under My games.";
            Ok((written == Written::BesideAnother).then(|| Notice::bad("Warning", both)))
        };
        cx.services.saver.save(GAME, Save::state(self.number, write));
        self.is_wanted = true;
    }

    /// The clocks and the place in the game change with no move, and are saved on leaving it.
    pub fn save_last_state(&mut self, activity: &dyn Activity, cx: &mut Context) {
        if self.is_wanted {
            self.save(activity, cx);
        }
    }

    /// Stops trying to save what cannot be saved, until it next changes.
    pub fn forget_unsaved(&mut self, cx: &mut Context) {
        if cx.services.saver.failure(Some(GAME)).is_some() {
            cx.services.saver.discard(GAME);
            self.is_wanted = false;
        }
    }

    /// The work of telling whether a saved file is this game's.
    pub fn is_in(&self) -> impl Fn(&Path) -> bool + use<> {
        let (file, is_wanted) = (self.file.clone(), self.is_wanted);
        move |name| {
            is_wanted && file.lock().unwrap_or_else(PoisonError::into_inner).name() == Some(name)
        }
    }
}
