//! `accounts.json`: the person's name at each site, and how far their games have been fetched.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::folders::Folders;
use crate::{
    files::stored::{StoreError, StoredFile, from_json, versioned},
    online::{
        fetch::{Mark, Provider},
        lichess::terms::Name,
    },
};

pub type Accounts = BTreeMap<Provider, Account>;

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    accounts: Accounts,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Account {
    pub name: Name,
    /// Every game before it has been fetched.
    #[serde(default)]
    pub all: Mark,
    /// If only the latest games were asked for, where the new ones start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub latest: Option<Mark>,
}

impl Account {
    pub fn new(name: Name) -> Account {
        Account { name, all: Mark::default(), latest: None }
    }

    pub fn is_of(&self, name: &Name) -> bool {
        self.name.to_string().eq_ignore_ascii_case(&name.to_string())
    }
}

pub fn load(folders: &Folders) -> Result<Accounts, StoreError> {
    Ok(file(folders).read(from_json::<Stored>)?.unwrap_or_default().accounts)
}

/// Replaces the account at a site, or forgets it. Gives the warning, if a damaged file was set aside.
pub fn set(
    folders: &Folders,
    site: Provider,
    account: Option<Account>,
) -> Result<Option<StoreError>, StoreError> {
    let change = |Stored { mut accounts }| {
        accounts.remove(&site);
        accounts.extend(account.map(|it| (site, it)));
        serde_json::to_vec(&versioned(Stored { accounts }))
    };
    file(folders).update(from_json, change)
}

fn file(folders: &Folders) -> StoredFile {
    StoredFile::new(&folders.data, "accounts.json", "accounts.lock")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn setting_an_account_tells_of_a_damaged_file() {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::all_in(home.path());
        std::fs::write(folders.data.join("accounts.json"), "{ cut").unwrap();
        let forget = || set(&folders, Provider::Lichess, None).unwrap();
        assert!(matches!([forget(), forget()], [Some(StoreError::SetAside(..)), None]));
    }
}
