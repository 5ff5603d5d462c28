//! `draft.json`: the lesson that is being built.

use super::folders::Folders;
use crate::{
    collections::lesson_draft::Draft,
    files::stored::{StoreError, StoredFile, from_json, versioned},
};

pub fn load(folders: &Folders) -> Result<Option<Draft>, StoreError> {
    file(folders).read(from_json)
}

pub fn save(folders: &Folders, draft: &Draft) -> Result<Option<StoreError>, StoreError> {
    file(folders).update(from_json, |_: Draft| serde_json::to_vec(&versioned(draft)))
}

fn file(folders: &Folders) -> StoredFile {
    StoredFile::new(&folders.data, "draft.json", "draft.lock")
}
