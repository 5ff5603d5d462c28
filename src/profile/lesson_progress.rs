//! The lessons that are done, and the best streak in each drill.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::folders::Folders;
use crate::files::{atomic, input::describe};

const FORMAT: u64 = 1;

/// It only ever grows, so two copies of the program merge theirs with no conflict.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub lessons: BTreeSet<String>,
    pub streaks: BTreeMap<String, u32>,
}

#[derive(Serialize)]
struct Stored<'a> {
    format: u64,
    #[serde(flatten)]
    progress: &'a Progress,
}

impl Progress {
    pub fn best(&self, drill: &str) -> u32 {
        self.streaks.get(drill).copied().unwrap_or(0)
    }

    pub fn merge(&mut self, other: Progress) {
        self.lessons.extend(other.lessons);
        for (drill, streak) in other.streaks {
            let best = self.best(&drill).max(streak);
            self.streaks.insert(drill, best);
        }
    }

    /// Adds what is stored to this, stores the sum, and says what went wrong, if anything did.
    pub fn sync(&mut self, folders: Option<&Folders>) -> Option<String> {
        let Some(folders) = folders else {
            return Some("There is no home folder to keep your progress in.".into());
        };
        let path = folders.data.join("progress.json");
        // Where locks do not work, only a write in the same instant can be lost.
        let _lock = lock(&folders.data);
        let remark = self.sync_with(&path).unwrap_or_else(|error| Some(describe(&error)));
        remark.map(|remark| format!("{}: {remark}", path.display()))
    }

    fn sync_with(&mut self, path: &Path) -> io::Result<Option<String>> {
        let (mut stored, mut remark) = (Progress::default(), None);
        match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            bytes => {
                let value: serde_json::Value = serde_json::from_slice(&bytes?).unwrap_or_default();
                match (value["format"].as_u64(), Progress::deserialize(&value)) {
                    (Some(FORMAT), Ok(progress)) => stored = progress,
                    (Some(format), _) if format > FORMAT => {
                        let why = "A newer Arbiter wrote this file, so progress is not stored.";
                        return Ok(Some(why.into()));
                    }
                    _ => {
                        let aside = set_aside(path)?;
                        let name = aside.file_name().unwrap_or_default().display();
                        remark = Some(format!("This file was damaged, and is kept as {name}."));
                    }
                }
            }
        }
        self.merge(stored.clone());
        if *self != stored {
            let text = serde_json::to_string_pretty(&Stored { format: FORMAT, progress: self })?;
            atomic::write(path, text + "\n")?;
        }
        Ok(remark)
    }
}

fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::options().create(true).append(true).open(folder.join("progress.lock"))?;
    // Another copy may be suspended while it holds the lock, so the wait is short.
    for _ in 0..20 {
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
            _ => break,
        }
    }
    Ok(file)
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.json")));
    let free = names.find(|it| it.symlink_metadata().is_err()).expect("the numbers never end");
    fs::rename(path, &free).map(|()| free)
}
