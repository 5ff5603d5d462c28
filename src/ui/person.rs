//! What is known of the person at the keyboard, and of their computer.

use arbiter::bot::uci::Program;

use super::{clipboard::Clipboard, preferences::Preferences};
use crate::{
    files::places::Places,
    play::Plan,
    profile::{folders::Folders, lesson_progress::LessonProgress},
};

pub struct Person {
    pub preferences: Preferences,
    /// Without a home folder there are none.
    pub folders: Option<Folders>,
    pub places: Places,
    pub clipboard: Clipboard,
    /// What has been achieved or loaded so far.
    pub progress: LessonProgress,
    /// The last game that was begun since the program started.
    pub last_plan: Option<Plan>,
    /// Looks for the engines that are installed. It reads folders.
    pub find_engines: fn() -> Vec<Program>,
}
