//! Where a document comes from.

use std::{
    borrow::Cow,
    env, fs,
    path::{self, Path, PathBuf},
    sync::Arc,
};

use url::Url;

use super::{error::OpenError, samples::Sample};
use crate::{
    files::{
        input::{Input, ReadError},
        places::{Places, unquote},
    },
    printable::printable,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Source {
    /// The path is absolute, so that it can be compared and stored.
    File(PathBuf),
    Sample(Sample),
    Pasted(String),
    /// Text that the program has made, with its title.
    Made(&'static str, Arc<str>),
}

impl Source {
    /// For a path that may be relative. `-` stays, since it stands for standard input.
    pub fn file(path: &Path) -> Source {
        let absolute = path::absolute(path).ok().filter(|_| path != Path::new("-"));
        Source::File(absolute.unwrap_or(path.to_owned()))
    }

    /// What a paste means: the file that it names, or else the text itself.
    pub fn from_paste(text: String, places: &Places) -> Source {
        let line = unquote(&text);
        if line.is_empty() || line.contains(['\n', '\r']) {
            return Source::Pasted(text);
        }
        // Dropping a file on a terminal pastes its path, escaped for a shell or as a URL.
        let url = Url::parse(line).ok().filter(|it| it.scheme() == "file");
        let from_url = url.and_then(|it| it.to_file_path().ok());
        let paths =
            [from_url.unwrap_or(places.resolve(line)), places.resolve(&line.replace('\\', ""))];
        let is_path =
            ["/", "~/", "./", "../", "file://"].iter().any(|start| line.starts_with(start));
        match paths.iter().find(|path| path.exists()) {
            Some(path) => Source::File(path.clone()),
            None if is_path => Source::File(paths[0].clone()),
            None => Source::Pasted(text),
        }
    }

    /// A short name, safe to print.
    pub fn name(&self) -> Cow<'_, str> {
        match self {
            Source::File(path) => {
                let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
                printable(&name).into_owned().into()
            }
            Source::Sample(sample) => sample.title().into(),
            Source::Pasted(_) => "Pasted text".into(),
            Source::Made(title, _) => (*title).into(),
        }
    }

    /// Like [`input`](Source::input), and refuses what could keep a reader waiting.
    pub fn input_without_waiting(&self) -> Result<Input, OpenError> {
        match self {
            Source::File(path) if could_block(path) => {
                Err(OpenError::NotAFile(self.name().into_owned()))
            }
            _ => Ok(self.input()?),
        }
    }

    pub fn input(&self) -> Result<Input, ReadError> {
        match self {
            Source::File(path) => Input::open(as_typed(path)),
            Source::Sample(sample) => Input::from_text(sample.title(), sample.text),
            Source::Pasted(text) => Input::from_text(&self.name(), text),
            Source::Made(title, text) => Input::from_text(title, text),
        }
    }
}

/// Messages name a file from the current folder, as the command line did.
fn as_typed(path: &Path) -> &Path {
    let relative = env::current_dir().ok().and_then(|it| path.strip_prefix(it).ok());
    relative.filter(|it| !["", "-"].map(Path::new).contains(it)).unwrap_or(path)
}

fn could_block(path: &Path) -> bool {
    path == Path::new("-") || fs::metadata(path).is_ok_and(|kind| !kind.is_file() && !kind.is_dir())
}
