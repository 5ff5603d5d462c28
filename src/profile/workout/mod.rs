//! `today.json`: the workout that has been begun, so that it can be left and resumed.

mod facts;
mod mistakes;

pub use facts::{Gathered, gather_facts, name_of};
use jiff::civil::Date;

use super::{folders::Folders, recent_games::CatchUp, settings::Settings};
use crate::{
    files::stored::{StoreError, StoredFile, Unreadable, from_json, versioned},
    training::workout::{Workout, plan},
};

/// Which workout is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// The one that is begun, or else a new one.
    Todays,
    /// The same, made shorter or longer.
    OfLength(u16),
    Another,
}

/// With what could not be read, in sentences.
pub fn find(
    wanted: Wanted,
    folders: Option<&Folders>,
    settings: &Settings,
    today: Date,
    catch_up: CatchUp,
) -> (Workout, Vec<String>) {
    let begun = folders.map(|it| load(it, today)).transpose();
    let damage = begun.as_ref().err().map(ToString::to_string);
    let fits = |it: &Workout| wanted == Wanted::Todays || wanted == Wanted::OfLength(it.minutes);
    let mut begun = begun.ok().flatten().flatten();
    if let Some(begun) = begun.take_if(|it| fits(it)) {
        return (begun, Vec::new());
    }
    let Gathered { facts, mut problems, .. } =
        gather_facts(folders, settings, today, Some(catch_up));
    problems.extend(damage);
    let fresh = |minutes| plan(&facts, today, minutes);
    let workout = match (wanted, begun) {
        (Wanted::OfLength(minutes), Some(begun)) => begun.with_length(minutes, fresh),
        (Wanted::OfLength(minutes), None) => fresh(minutes),
        _ => fresh(settings.minutes.0),
    };
    (workout, problems)
}

/// That of an earlier day is over.
pub fn load(folders: &Folders, today: Date) -> Result<Option<Workout>, StoreError> {
    Ok(file(folders).read(decode)?.filter(|it| it.date == today))
}

pub fn save(folders: &Folders, workout: &Workout) -> Result<Option<StoreError>, StoreError> {
    file(folders)
        .update(|bytes| decode(bytes).map(Some), |_| serde_json::to_vec(&versioned(workout)))
}

/// The next workout is then planned afresh.
pub fn forget(folders: &Folders) -> Result<(), StoreError> {
    file(folders).remove()
}

fn decode(bytes: &[u8]) -> Result<Workout, Unreadable> {
    const MOST_STEPS: usize = 10_000;
    let workout: Workout = from_json(bytes)?;
    match workout.parts.iter().all(|it| (it.done..=MOST_STEPS).contains(&it.task.count())) {
        true => Ok(workout),
        false => Err(Unreadable::Damaged("its counts of steps are impossible".into())),
    }
}

fn file(folders: &Folders) -> StoredFile {
    StoredFile::new(&folders.data, "today.json", "today.lock")
}
