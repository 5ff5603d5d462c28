//! `homework/`: each assignment that the person has opened, with their work on it.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{folders::Folders, settings};
use crate::{
    collections::{
        assignment,
        hand_in::{Collection, HandIn, tidy_name},
    },
    files::{
        atomic,
        input::{ReadError, fault},
        places::plain_name,
        stored::{StoreError, StoredFile, Unreadable, from_json, versioned},
    },
    training::homework::{Assignment, Listed, Work},
};

const FOLDER: &str = "homework";

#[derive(Clone)]
pub struct Homework {
    pub assignment: Arc<Assignment>,
    pub work: Work,
    /// Where it was last opened from. Its hand-in goes beside that.
    pub file: Option<PathBuf>,
    /// Whether the person has taken it out of their day.
    pub is_put_aside: bool,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    /// These three spare a list the reading of the assignment.
    title: String,
    size: usize,
    left: usize,
    file: Option<PathBuf>,
    put_aside: bool,
    work: Work,
    assignment: String,
}

fn file(folders: &Folders, id: &str) -> StoredFile {
    StoredFile::new(&folders.data, Path::new(FOLDER).join(format!("{id}.json")), "homework.lock")
}

fn decode(bytes: &[u8]) -> Result<Homework, Unreadable> {
    let stored: Stored = from_json(bytes)?;
    let read = assignment::parse(FOLDER, &stored.assignment)
        .map_err(|it| Unreadable::Damaged(it.to_string().into()))?;
    Ok(Homework {
        assignment: Arc::new(read),
        work: stored.work,
        file: stored.file,
        is_put_aside: stored.put_aside,
    })
}

pub fn load(folders: &Folders, id: &str) -> Result<Option<Homework>, StoreError> {
    file(folders, id).read(decode)
}

/// The ids of the stored ones, the longest untouched first.
fn ids(folders: &Folders) -> Vec<String> {
    let id = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.strip_suffix(".json")?.to_owned();
        id.bytes()
            .all(|it| it.is_ascii_hexdigit())
            .then_some((entry.metadata().ok()?.modified().ok(), id))
    };
    let mut ids = Vec::from_iter(
        fs::read_dir(folders.data.join(FOLDER)).into_iter().flatten().flatten().filter_map(id),
    );
    ids.sort();
    ids.into_iter().map(|it| it.1).collect()
}

/// Each with its id, the longest untouched first. What cannot be read joins the errors.
fn all_stored(
    folders: &Folders,
    errors: &mut Vec<StoreError>,
) -> impl Iterator<Item = (String, Stored)> {
    ids(folders).into_iter().filter_map(|id| {
        let stored = file(folders, &id).read(from_json).map_err(|it| errors.push(it)).ok()??;
        Some((id, stored))
    })
}

/// With what cannot be read.
pub fn list(folders: &Folders) -> (Vec<Listed>, Vec<StoreError>) {
    let mut errors = Vec::new();
    let all = all_stored(folders, &mut errors).map(|(id, it)| Listed {
        id,
        title: it.title,
        size: it.size,
        left: it.left.min(it.size),
        is_put_aside: it.put_aside,
    });
    (all.collect(), errors)
}

/// The work of every profile on this computer, as if each had handed it in.
pub fn of_all_profiles(folders: &Folders) -> (Collection, Vec<StoreError>) {
    let ((profiles, mut errors), mut collection) = (folders.profiles(), Collection::default());
    for folders in profiles.into_iter().map(|it| folders.of(it)) {
        let name =
            tidy_name(&settings::load(&folders).0.name).unwrap_or(folders.profile.to_string());
        let begun = all_stored(&folders, &mut errors).filter(|it| !it.1.work.answers.is_empty());
        for (_, Stored { work, assignment, .. }) in begun {
            let hand_in = HandIn {
                pupil: name.clone(),
                work,
                assignment: assignment.lines().map(str::to_owned).collect(),
            };
            let added = collection.add(hand_in, &folders.profile.to_string());
            collection.problems.extend(added.err());
        }
    }
    (collection, errors)
}

impl Homework {
    /// With what the person has done on an assignment of that content, and any fault in what is stored.
    pub fn of(
        folders: Option<&Folders>,
        assignment: Assignment,
        file: Option<&Path>,
    ) -> (Homework, Option<StoreError>) {
        let (stored, error) = match folders.map(|it| load(it, &assignment.id)) {
            Some(Err(error)) => (None, Some(error)),
            stored => (stored.and_then(Result::ok).flatten(), None),
        };
        // JSON cannot hold a path that is not Unicode.
        let file = file.filter(|it| it.is_absolute() && it.to_str().is_some()).map(Path::to_owned);
        let (work, earlier) = stored
            .map_or_else(|| (Work::new(&mut fastrand::Rng::new()), None), |it| (it.work, it.file));
        (
            Homework {
                assignment: Arc::new(assignment),
                work,
                file: file.or(earlier),
                is_put_aside: false,
            },
            error,
        )
    }

    /// Adds this to what is stored.
    pub fn save(&self, folders: &Folders) -> Result<Option<StoreError>, StoreError> {
        file(folders, &self.assignment.id).update(
            |bytes| from_json(bytes).map(Some),
            |stored: Option<Stored>| {
                let mut work = stored.map_or_else(|| self.work.clone(), |it| it.work);
                work.merge(&self.work);
                serde_json::to_vec(&versioned(Stored {
                    title: self.assignment.title.clone(),
                    size: self.assignment.size(),
                    left: work.left(&self.assignment),
                    file: self.file.clone(),
                    put_aside: self.is_put_aside,
                    work,
                    assignment: assignment::text_of(&self.assignment),
                }))
            },
        )
    }

    /// Writes the hand-in in the first of these folders that takes it: the assignment's, and `others`.
    /// Its name has a part of the work's id, so that in a shared folder no pupil replaces another's.
    pub fn hand_in(&self, pupil: &str, others: &[PathBuf]) -> Result<PathBuf, ReadError> {
        let id = plain_name(&self.work.id).chars().take(6).collect::<String>();
        let name =
            format!("{}-{}-{id}.json", plain_name(&self.assignment.title), plain_name(pupil));
        let bytes = HandIn::new(pupil.to_owned(), self.work.clone(), &self.assignment).to_bytes();
        let own = self.file.as_deref().and_then(Path::parent).filter(|it| it.is_dir());
        let mut written = Err(fault(&name, std::io::Error::from(std::io::ErrorKind::NotFound)));
        for path in
            own.into_iter().chain(others.iter().map(PathBuf::as_path)).map(|it| it.join(&name))
        {
            written = written.or_else(|_| match atomic::write(&path, &bytes) {
                Ok(()) => Ok(path),
                Err(error) => Err(fault(&path.to_string_lossy(), error)),
            });
        }
        written
    }
}
