//! Hand-ins: one pupil's work with its assignment, and collecting those of a class.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use serde::{Deserialize, Serialize};

use super::assignment;
use crate::{
    files::{
        input::{Input, ReadError},
        listing,
        stored::{Unreadable, from_json, versioned},
        toml_file::Mistake,
    },
    training::homework::{Assignment, Class, Pupil, Unplayable, Work},
};

/// An assignment of the largest size fits, with its answers.
const SIZE_LIMIT: u64 = 3 << 20;
const MOST_FILES: usize = 20_000;
/// Mail programs and shared drives give each pupil a folder.
const DEEPEST_FOLDER: usize = 3;
/// In characters.
pub const LONGEST_NAME: usize = 100;

#[derive(Serialize, Deserialize)]
pub struct HandIn {
    pub pupil: String,
    pub work: Work,
    /// The assignment's file, line by line, since mail programs break long lines.
    pub assignment: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum HandInError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("{0}: This is a device or a pipe, not a file.")]
    NotAFile(String),
    #[error("{0}: This is not a hand-in, or it is damaged: {1}.")]
    Damaged(String, String),
    #[error("{0}: This hand-in is in format {1}, which needs a newer Arbiter.")]
    Newer(String, u64),
    #[error("{}: The assignment in this hand-in is damaged. {}", .0.file, .0.message)]
    Assignment(Mistake),
    #[error("{0}: This hand-in is damaged at exercise {1}: {2}.")]
    Answer(String, usize, Unplayable),
    #[error("{0}: This hand-in needs a name of 1 to {LONGEST_NAME} characters.")]
    Name(String),
    #[error("{0}: This folder lies too deep, and is not searched.")]
    TooDeep(String),
    #[error("There are more than {MOST_FILES} files, and the rest are not read.")]
    TooMany,
}

/// With single spaces. Nothing if it is empty or too long.
pub fn tidy_name(name: &str) -> Option<String> {
    let name = Vec::from_iter(name.split_whitespace()).join(" ");
    (1..=LONGEST_NAME).contains(&name.chars().count()).then_some(name)
}

impl HandIn {
    pub fn new(pupil: String, work: Work, assignment: &Assignment) -> HandIn {
        HandIn {
            pupil,
            work,
            assignment: assignment::text_of(assignment).lines().map(str::to_owned).collect(),
        }
    }

    /// Nothing for an assignment, which often lies beside its hand-ins.
    pub fn read(path: &Path) -> Result<Option<HandIn>, HandInError> {
        let name = path.to_string_lossy().into_owned();
        if fs::metadata(path).is_ok_and(|it| !it.is_file()) {
            return Err(HandInError::NotAFile(name));
        }
        let input = Input::open_within(path, SIZE_LIMIT)?;
        if !input.head().trim_start().starts_with('{') && assignment::looks_like(&input) {
            return Ok(None);
        }
        from_json(input.text(SIZE_LIMIT)?.as_bytes()).map(Some).map_err(|why| match why {
            Unreadable::Newer(format) => HandInError::Newer(name, format),
            Unreadable::Damaged(cause) => {
                HandInError::Damaged(name, cause.to_string().chars().take(100).collect())
            }
        })
    }

    /// Other work on the same assignment under the same name is a namesake's.
    pub fn may_replace(&self, old: &HandIn) -> bool {
        self.work.id == old.work.id || self.pupil == old.pupil && self.assignment != old.assignment
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let text =
            serde_json::to_string_pretty(&versioned(self)).expect("text and numbers are JSON");
        (text + "\n").into()
    }
}

/// The hand-ins that have been read so far.
#[derive(Default)]
pub struct Collection {
    classes: Vec<Class>,
    /// Each text of an assignment is read once. It gives the class's index.
    texts: HashMap<Vec<String>, usize>,
    /// By the class, the work's id and the name: how far the work had come, and its marks.
    pupils: HashMap<(usize, String, String), (u64, Pupil)>,
    files: usize,
    pub problems: Vec<HandInError>,
}

impl Collection {
    /// A file, or a folder of them.
    pub fn add_path(&mut self, path: &Path, stop: &AtomicBool) {
        let mut pending: Vec<(PathBuf, usize)> = vec![(path.to_owned(), 0)];
        while let Some((path, depth)) =
            pending.pop().filter(|_| !stop.load(Relaxed) && self.files <= MOST_FILES)
        {
            self.files += 1;
            let name = path.to_string_lossy();
            let read = match path.is_dir() {
                _ if self.files > MOST_FILES => Err(HandInError::TooMany),
                true if depth > DEEPEST_FOLDER => Err(HandInError::TooDeep(name.into_owned())),
                true => listing::list(&path).map_err(Into::into).map(|entries| {
                    let shown = entries
                        .into_iter()
                        .rev()
                        .filter(|it| !it.name.as_encoded_bytes().starts_with(b"."));
                    pending.extend(shown.map(|it| (path.join(it.name), depth + 1)));
                }),
                false => {
                    HandIn::read(&path).and_then(|it| it.map_or(Ok(()), |it| self.add(it, &name)))
                }
            };
            self.problems.extend(read.err());
        }
    }

    /// `source` is what a message calls it.
    pub fn add(
        &mut self,
        HandIn { pupil, work, assignment }: HandIn,
        source: &str,
    ) -> Result<(), HandInError> {
        let name = tidy_name(&pupil).ok_or_else(|| HandInError::Name(source.to_owned()))?;
        let at = match self.texts.get(&assignment) {
            Some(&at) => at,
            None => {
                let read = assignment::parse(source, &assignment.join("\n"))
                    .map_err(HandInError::Assignment)?;
                let known = self.classes.iter().position(|it| it.assignment.id == read.id);
                self.classes.extend(known.is_none().then(|| Class::new(Arc::new(read))));
                *self.texts.entry(assignment).or_insert(known.unwrap_or(self.classes.len() - 1))
            }
        };
        let marked = self.classes[at].mark(name.clone(), &work);
        let marked =
            marked.map_err(|(place, why)| HandInError::Answer(source.to_owned(), place, why))?;
        let (extent, key) = (work.extent(), (at, work.id, name));
        if self.pupils.get(&key).is_none_or(|it| it.0 <= extent) {
            self.pupils.insert(key, (extent, marked));
        }
        Ok(())
    }

    /// By their titles, each with its pupils by name.
    pub fn finish(mut self) -> (Vec<Class>, Vec<HandInError>) {
        let mut pupils = Vec::from_iter(self.pupils);
        pupils.sort_by_cached_key(|((_, id, name), _)| {
            (name.to_lowercase(), name.clone(), id.clone())
        });
        pupils.into_iter().for_each(|((at, ..), (_, pupil))| self.classes[at].pupils.push(pupil));
        self.classes.retain(|it| !it.pupils.is_empty());
        self.classes.sort_by_cached_key(|it| {
            (it.assignment.title.to_lowercase(), it.assignment.id.clone())
        });
        (self.classes, self.problems)
    }
}
