//! The files that some folders have. Each is opened when it is first needed.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock, PoisonError, atomic::Ordering::Relaxed, mpsc::Sender},
};

use super::{
    background::{Condition, Verifier},
    fault::{Cause, Fault, in_words},
    material::{Kind, TableName},
    source::Budget,
    table::{SyzygyTable, is_whole_length},
};

/// A table that an answer needs is missing, not verified yet, or given up.
#[derive(Debug, Clone, Copy)]
pub(super) struct Lacking(pub TableName);

struct TableFile {
    path: PathBuf,
    table: OnceLock<Result<SyzygyTable, Cause>>,
    condition: Arc<Condition>,
}

impl TableFile {
    fn is_given_up(&self) -> bool {
        self.condition.is_given_up.load(Relaxed)
    }
}

pub(super) struct Files {
    files: BTreeMap<TableName, TableFile>,
    /// Of the largest table of results.
    pub most_men: usize,
    budget: Budget,
    verifier: Verifier,
    faults: Sender<Fault>,
    told_missing: Mutex<BTreeSet<TableName>>,
}

impl Files {
    /// Of two files with one name, that of the earlier folder counts.
    pub fn list(folders: &[PathBuf], faults: Sender<Fault>) -> Files {
        let (files, budget, told_missing) = Default::default();
        let verifier = Verifier::new(faults.clone());
        let mut all = Files { files, most_men: 0, budget, verifier, faults, told_missing };
        for folder in folders {
            all.add(folder);
        }
        let results = all.files.keys().filter(|name| name.kind == Kind::Results);
        all.most_men = results.map(|name| name.material().men()).max().unwrap_or(0);
        // Most bad files show by their length, and are best told of before a game depends on them.
        for (&name, file) in &all.files {
            if !fs::metadata(&file.path).is_ok_and(|it| is_whole_length(it.len())) {
                all.ask(name, |_| Ok(())).ok();
            }
        }
        all
    }

    fn add(&mut self, folder: &Path) {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries.map_while(Result::ok),
            Err(error) => {
                return self.tell(Fault::Folder { folder: folder.into(), why: in_words(&error) });
            }
        };
        let named =
            |it: fs::DirEntry| Some((TableName::read(it.file_name().to_str()?)?, it.path()));
        let tables = BTreeSet::from_iter(entries.filter_map(named));
        if tables.is_empty() {
            self.tell(Fault::NoTables(folder.into()));
        }
        for (name, path) in tables {
            let (table, condition) = Default::default();
            self.files.entry(name).or_insert(TableFile { path, table, condition });
        }
    }

    /// How many have not been given up.
    pub fn count(&self, kind: Kind) -> usize {
        let usable = self.files.iter().filter(|(_, file)| !file.is_given_up());
        usable.filter(|(name, _)| name.kind == kind).count()
    }

    pub fn has_bad_file_in(&self, folder: &Path) -> bool {
        let mut bad = self.files.values().filter(|file| file.is_given_up());
        bad.any(|file| file.path.parent() == Some(folder))
    }

    /// A table that fails is told of once, and never asked again. A large one has no answer until it
    /// has been verified in the background.
    pub fn ask<T>(
        &self,
        name: TableName,
        question: impl FnOnce(&SyzygyTable) -> Result<T, Cause>,
    ) -> Result<T, Lacking> {
        let file = self.files.get(&name).filter(|it| !it.is_given_up());
        let file = file.ok_or(Lacking(name))?;
        let table = file.table.get_or_init(|| SyzygyTable::open(&file.path, name, &self.budget));
        if table.as_ref().is_ok_and(|it| !it.is_verified)
            && !file.condition.is_verified.load(Relaxed)
        {
            self.verifier.queue(&file.path, &file.condition);
            return Err(Lacking(name));
        }
        table.as_ref().map_err(Cause::clone).and_then(question).map_err(|cause| {
            if !file.condition.is_given_up.swap(true, Relaxed) {
                self.tell(Fault::File { path: file.path.clone(), cause });
            }
            Lacking(name)
        })
    }

    /// Starts at once to verify a table, if that is all that it lacks.
    pub fn hurry(&self, Lacking(name): Lacking) {
        if let Some(file) = self.files.get(&name).filter(|it| !it.is_given_up()) {
            self.verifier.start(&file.path, &file.condition);
        }
    }

    pub fn tell_if_missing(&self, Lacking(name): Lacking) {
        let mut told = self.told_missing.lock().unwrap_or_else(PoisonError::into_inner);
        if !self.files.contains_key(&name) && told.insert(name) {
            self.tell(Fault::Missing(name.to_string()));
        }
    }

    fn tell(&self, fault: Fault) {
        self.faults.send(fault).ok();
    }
}
