//! Where the program keeps its own files.

use std::path::PathBuf;

use etcetera::BaseStrategy;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Folders {
    /// What the user edits: settings and themes.
    pub config: PathBuf,
    /// What the program remembers.
    pub data: PathBuf,
    /// What it can make again.
    pub cache: PathBuf,
}

impl Folders {
    /// The XDG folders, or `AppData` on Windows. Without a home folder there are none.
    pub fn from_environment() -> Option<Folders> {
        let base = etcetera::choose_base_strategy().ok()?;
        let [config, data, cache] =
            [base.config_dir(), base.data_dir(), base.cache_dir()].map(|it| it.join("arbiter"));
        Some(Folders { config, data, cache })
    }

    #[cfg(test)]
    pub fn all_in(folder: &std::path::Path) -> Folders {
        Folders { config: folder.into(), data: folder.into(), cache: folder.into() }
    }
}
