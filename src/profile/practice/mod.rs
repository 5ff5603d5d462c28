//! `practice/`: the record of practice, in a file for each month.

mod undated;

use std::{fs, path::PathBuf};

use serde::{Deserialize, Serialize};

use super::folders::Folders;
use crate::{
    files::stored::{StoreError, StoredFile, from_json, versioned},
    training::{
        experience::Experience,
        practice::{Entry, Record, Undated},
    },
};

const FOLDER: &str = "practice";

#[derive(Default, Serialize, Deserialize)]
struct Month {
    entries: Vec<Entry>,
}

/// What cannot be read counts as nothing, and is named among the errors.
pub fn load(folders: Option<&Folders>, experience: Experience) -> (Record, Vec<StoreError>) {
    let mut errors = Vec::new();
    let Some(folders) = folders else {
        return (Record::new(experience, Undated::default()), errors);
    };
    let mut record = Record::new(experience, undated::load(folders, &mut errors));
    for name in months(folders) {
        match file(folders, name).read(from_json::<Month>) {
            Ok(month) => month.iter().flat_map(|it| &it.entries).for_each(|it| record.add(it)),
            Err(error) => errors.push(error),
        }
    }
    (record, errors)
}

/// Adds an entry to what is stored.
pub fn add(folders: &Folders, entry: &Entry) -> Result<Option<StoreError>, StoreError> {
    let name = entry.date.strftime("%Y-%m.json").to_string();
    file(folders, name.into()).update(from_json, |mut month: Month| {
        month.entries.push(entry.clone());
        serde_json::to_vec(&versioned(month))
    })
}

/// The earliest first. A copy that a sync program has left beside one must not count it twice.
fn months(folders: &Folders) -> Vec<PathBuf> {
    let is_month = |name: &String| {
        name.strip_suffix(".json")
            .is_some_and(|it| format!("{it}-01").parse::<jiff::civil::Date>().is_ok())
    };
    let entries = fs::read_dir(folders.data.join(FOLDER)).into_iter().flatten().flatten();
    let names = entries.filter_map(|it| it.file_name().into_string().ok()).filter(is_month);
    let mut names = Vec::from_iter(names.map(PathBuf::from));
    names.sort_unstable();
    names
}

fn file(folders: &Folders, name: PathBuf) -> StoredFile {
    StoredFile::new(&folders.data, PathBuf::from(FOLDER).join(name), "practice.lock")
}
