//! The one rule for `-o`: without `--force`, a command replaces only what it wrote itself, unedited.

use std::{fs, path::Path};

use super::Error;
use crate::{
    collections::hand_in::HandIn,
    files::{atomic, input::fault, receipt, seal::Seal, stamp::Stamp},
};

#[derive(clap::Args, Clone, Copy)]
pub struct Force {
    /// Replace the output file even if this command did not write it, or it has been edited
    #[arg(long)]
    force: bool,
}

impl Force {
    /// For a place of the program's own, which no `-o` named.
    pub const OWN_FOLDER: Force = Force { force: true };
}

/// How a command knows a file of its own.
#[derive(Clone, Copy)]
pub enum Proof<'a> {
    Seal(Seal),
    /// In this cache folder, if there is one.
    Receipt(Option<&'a Path>),
    /// An earlier hand-in of the pupil whose this one is.
    HandIn(&'a HandIn),
    /// For what people go on to edit, which is never replaced unasked.
    None,
}

/// A file that may be written.
pub struct Destination<'a> {
    path: &'a Path,
    proof: Proof<'a>,
    force: Force,
    /// Of the file that was there when it was claimed.
    stamp: Option<Stamp>,
}

impl<'a> Destination<'a> {
    /// To be called before the work, so that a refusal comes at once.
    pub fn claim(path: &'a Path, proof: Proof<'a>, force: Force) -> Result<Self, Error> {
        let (name, stamp) = (path.to_string_lossy(), stamp_of(path));
        let is_own = || match proof {
            Proof::Seal(seal) => seal.is_on(path),
            Proof::Receipt(cache) => cache.map_or(Ok(false), |it| receipt::exists(path, it)),
            Proof::HandIn(new) => {
                Ok(matches!(HandIn::read(path), Ok(Some(old)) if new.may_replace(&old)))
            }
            Proof::None => Ok(false),
        };
        if stamp.is_some() && !force.force && !is_own().unwrap_or(false) {
            let why = match proof {
                Proof::None => "exists, and may have been edited",
                Proof::HandIn(_) => "is not a hand-in of yours",
                _ => "was not written by this command, or has been edited since",
            };
            return Err(Error::new(format!(
                "{name}: This file {why}. It is left as it is. Choose another name, or add --force \
                 to replace it."
            )));
        }
        Ok(Destination { path, proof, force, stamp })
    }

    /// Holds the rule against a file that has appeared or changed during the work.
    pub fn confirm(&self) -> Result<(), Error> {
        match stamp_of(self.path) == self.stamp {
            true => Ok(()),
            false => Destination::claim(self.path, self.proof, self.force).map(drop),
        }
    }

    pub fn write(self, bytes: Vec<u8>) -> Result<(), Error> {
        self.confirm()?;
        let bytes = if let Proof::Seal(seal) = self.proof { seal.put_on(&bytes) } else { bytes };
        atomic::write(self.path, bytes).map_err(|it| fault(&self.path.to_string_lossy(), it))?;
        self.note_written();
        Ok(())
    }

    /// For a file that was written piece by piece. A receipt that cannot be kept only means that
    /// replacing the file takes `--force`.
    pub fn note_written(self) {
        if let Proof::Receipt(Some(cache)) = self.proof {
            receipt::keep(self.path, cache).ok();
        }
    }
}

/// A folder or a device has none. Writing refuses those, even with `--force`.
fn stamp_of(path: &Path) -> Option<Stamp> {
    fs::metadata(path).ok().filter(|it| it.is_file()).map(Stamp::from)
}
