//! `hosted.json` and `joined.json`: what is needed to resume the last game on the local network.

use super::folders::Folders;
use crate::{
    files::stored::{StoreError, StoredFile, from_json, versioned},
    online::local_network::{guest::Ticket, host::Invitation},
};

const HOSTED: &str = "hosted.json";
const JOINED: &str = "joined.json";

/// The hosted game, if it is not over.
pub fn invitation(folders: &Folders) -> Result<Option<Invitation>, StoreError> {
    Ok(file(folders, HOSTED).read(from_json)?.filter(Invitation::is_under_way))
}

pub fn keep_invitation(folders: &Folders, invitation: &Invitation) -> Result<(), StoreError> {
    file(folders, HOSTED).write_secret(&versioned(invitation))
}

pub fn ticket(folders: &Folders) -> Result<Option<Ticket>, StoreError> {
    file(folders, JOINED).read(from_json)
}

pub fn keep_ticket(folders: &Folders, ticket: &Ticket) -> Result<(), StoreError> {
    file(folders, JOINED).write_secret(&versioned(ticket))
}

fn file(folders: &Folders, name: &str) -> StoredFile {
    StoredFile::new(&folders.data, name, "desk.lock")
}
