//! The files that some folders have. Each is opened when it is first needed.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, Once, OnceLock, PoisonError, Weak,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::Sender,
    },
    thread,
};

use super::{
    checksum::verify,
    fault::{Cause, Fault, in_words},
    material::{Kind, Material, TableName},
    source::{Budget, Source},
    table::{LARGEST_VERIFIED_AT_ONCE, SyzygyTable, is_whole_length},
};

/// A table that an answer needs is missing, or has been given up.
#[derive(Debug, Clone, Copy)]
pub(super) struct Lacking(pub TableName);

struct TableFile {
    path: PathBuf,
    table: OnceLock<Result<SyzygyTable, Cause>>,
    is_given_up: Arc<AtomicBool>,
    background_check: Once,
}

pub(super) struct Files {
    files: BTreeMap<TableName, TableFile>,
    /// Of the largest table of results.
    pub most_men: usize,
    budget: Budget,
    faults: Sender<Fault>,
    told_missing: Mutex<BTreeSet<TableName>>,
}

impl Files {
    /// Of two files with one name, that of the earlier folder counts.
    pub fn list(folders: &[PathBuf], faults: Sender<Fault>) -> Files {
        let (files, budget, told_missing) = Default::default();
        let mut all = Files { files, most_men: 0, budget, faults, told_missing };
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
            let ((table, is_given_up), background_check) = (Default::default(), Once::new());
            self.files.entry(name).or_insert(TableFile {
                path,
                table,
                is_given_up,
                background_check,
            });
        }
    }

    /// How many have not been given up.
    pub fn count(&self, kind: Kind) -> usize {
        let usable = self.files.iter().filter(|(_, file)| !file.is_given_up.load(Relaxed));
        usable.filter(|(name, _)| name.kind == kind).count()
    }

    pub fn has_bad_file_in(&self, folder: &Path) -> bool {
        let mut bad = self.files.values().filter(|file| file.is_given_up.load(Relaxed));
        bad.any(|file| file.path.parent() == Some(folder))
    }

    /// A table that fails is told of once, and never asked again.
    pub fn ask<T>(
        &self,
        name: TableName,
        question: impl FnOnce(&SyzygyTable) -> Result<T, Cause>,
    ) -> Result<T, Lacking> {
        let file = self.files.get(&name).filter(|it| !it.is_given_up.load(Relaxed));
        let file = file.ok_or(Lacking(name))?;
        let table = file.table.get_or_init(|| SyzygyTable::open(&file.path, name, &self.budget));
        table.as_ref().map_err(Cause::clone).and_then(question).map_err(|cause| {
            if !file.is_given_up.swap(true, Relaxed) {
                self.tell(Fault::File { path: file.path.clone(), cause });
            }
            Lacking(name)
        })
    }

    /// Starts to verify the files of an ending that are too large to wait for. They answer meanwhile.
    /// This is for an ending that is on the board: a search touches more gigabytes than can be read.
    pub fn verify_large_ones(&self, material: Material) {
        for file in Kind::ALL.iter().filter_map(|&it| self.files.get(&TableName::new(material, it)))
        {
            file.background_check.call_once(|| {
                if fs::metadata(&file.path).is_ok_and(|it| it.len() > LARGEST_VERIFIED_AT_ONCE) {
                    let (path, is_given_up) =
                        (file.path.clone(), Arc::downgrade(&file.is_given_up));
                    let faults = self.faults.clone();
                    thread::spawn(move || verify_file(path, &is_given_up, &faults));
                }
            });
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

/// It stops once the tables have been dropped.
fn verify_file(path: PathBuf, is_given_up: &Weak<AtomicBool>, faults: &Sender<Fault>) {
    let source = Source::open(&path, &Budget::default());
    if let Err(cause) = source.and_then(|it| verify(&it, || is_given_up.strong_count() > 0))
        && is_given_up.upgrade().is_some_and(|it| !it.swap(true, Relaxed))
    {
        faults.send(Fault::File { path, cause }).ok();
    }
}
