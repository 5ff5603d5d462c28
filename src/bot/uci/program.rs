//! Where an engine is, and how it is started.

use std::{
    env,
    path::{self, Path, PathBuf},
};

/// File name, label, and the flag that makes it speak UCI.
const KNOWN: &[(&str, &str, Option<&str>)] = &[
    ("stockfish", "Stockfish", None),
    ("gnuchess", "GNU Chess", Some("--uci")),
    ("toga2", "Toga II", None),
    ("fruit", "Fruit", None),
    ("glaurung", "Glaurung", None),
    ("ethereal-chess", "Ethereal", None),
    ("lc0", "Leela Chess Zero", None),
];
/// Where Debian puts engines. It is often not on `PATH`.
const GAMES: &str = "/usr/games";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Program {
    pub path: PathBuf,
    pub args: Vec<String>,
}

impl Program {
    /// A bare name is looked for on `PATH` and among the games. A known engine gets its flag.
    pub fn new(path: impl Into<PathBuf>, extra_args: Vec<String>) -> Program {
        let (path, mut args) = (path.into(), extra_args);
        let is_bare = path.file_name() == Some(path.as_os_str());
        let path = if is_bare { find(&path).unwrap_or(path) } else { path };
        if let Some(&(_, _, Some(flag))) = known(&path)
            && !args.iter().any(|arg| arg == flag || *arg == flag[1..3])
        {
            args.insert(0, flag.into());
        }
        Program { path, args }
    }

    /// The known engines on this machine. None is started.
    pub fn installed() -> Vec<Program> {
        let paths = KNOWN.iter().filter_map(|(name, ..)| find(name.as_ref()));
        paths.map(|path| Program::new(path, Vec::new())).collect()
    }

    pub(super) fn has_relative_path(&self) -> bool {
        self.args.iter().any(|arg| may_be_relative_path(arg.split_once('=').map_or(arg, |it| it.1)))
    }

    /// With the files that its arguments name made absolute, to be started later from any folder.
    pub fn anchored(mut self) -> Program {
        for arg in &mut self.args {
            let start = arg.find('=').filter(|_| !Path::new(arg).exists()).map_or(0, |at| at + 1);
            let name = &arg[start..];
            let is_file = name.contains(['.', '/', '\\']) && Path::new(name).exists();
            if is_file
                && let Some(path) = path::absolute(name).ok().as_deref().and_then(Path::to_str)
            {
                arg.replace_range(start.., path);
            }
        }
        self
    }

    /// The name under which its options are remembered.
    pub fn key(&self) -> String {
        let file = self.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        file.trim_end_matches(".exe").to_owned()
    }

    pub fn label(&self) -> String {
        let file = self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy();
        known(&self.path).map_or_else(|| super::text::quoted(&file), |&(_, label, _)| label.into())
    }
}

/// The file need not exist: the engine may be meant to write it.
pub(super) fn may_be_relative_path(text: &str) -> bool {
    let is_name = text.contains(['.', '/', '\\']) && !text.contains(char::is_whitespace);
    let path = Path::new(text);
    path.is_relative() && (path.exists() || is_name && text.parse::<f64>().is_err())
}

fn known(path: &Path) -> Option<&'static (&'static str, &'static str, Option<&'static str>)> {
    let file = path.file_name()?.to_str()?.to_ascii_lowercase();
    KNOWN.iter().find(|(name, ..)| *name == file.trim_end_matches(".exe"))
}

fn find(name: &Path) -> Option<PathBuf> {
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut suffixed = name.as_os_str().to_owned();
    suffixed.push(env::consts::EXE_SUFFIX);
    env::split_paths(&folders)
        .chain([GAMES.into()])
        .filter(|folder| folder.is_absolute())
        .flat_map(|folder| [folder.join(&suffixed), folder.join(name)])
        .find(|path| is_executable(path))
}

fn is_executable(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| {
        #[cfg(unix)]
        if std::os::unix::fs::PermissionsExt::mode(&file.permissions()) & 0o111 == 0 {
            return false;
        }
        file.is_file()
    })
}
