//! The lines of the open dialog, and which of them match what is typed.

use std::{
    path::{self, Path, PathBuf},
    sync::Arc,
};

use crate::{
    collections::{samples::SAMPLES, source::Source},
    files::{
        input::ReadError,
        listing,
        places::{Places, unquote},
    },
    printable::printable,
    ui::widgets::file_names::{best_first, is_hidden, is_named, split_typed},
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Leads {
    MyGames,
    Folder(PathBuf),
    Document(Source),
}

#[derive(Debug, PartialEq, Eq)]
pub struct Item {
    /// Safe to print, as is the note at the end of its line.
    pub name: String,
    pub note: String,
    pub leads: Leads,
}

pub type Items = Vec<Arc<Item>>;

pub fn item(name: &str, note: &str, leads: Leads) -> Arc<Item> {
    Arc::new(Item { name: printable(name).into_owned(), note: note.to_owned(), leads })
}

/// Reads a folder.
pub fn of_folder(folder: &Path) -> Result<Items, ReadError> {
    let entries = listing::list(folder)?.into_iter().map(|entry| {
        let (name, path) = (entry.name.to_string_lossy(), folder.join(&entry.name));
        if entry.is_folder {
            item(&format!("{name}/"), "", Leads::Folder(path))
        } else {
            item(&name, "", Leads::Document(Source::File(path)))
        }
    });
    Ok(entries.collect())
}

/// What to list for a typed text, given the entries of the folder that it names.
pub fn matching_files(entries: &[Arc<Item>], typed: &str, places: &Places) -> Items {
    let ((folder, name), mut items) = (split_typed(typed), Vec::new());
    if folder.is_empty() {
        items.extend(
            SAMPLES.map(|it| item(it.title(), "sample", Leads::Document(Source::Sample(it)))),
        );
        items.push(item("My games", "", Leads::MyGames));
    }
    items.push(item("../", "", Leads::Folder(parent(&places.resolve(folder)))));
    items.extend(entries.iter().filter(|it| !is_hidden(&it.name, name)).cloned());
    let mut items = best_first(items, name, |it| &it.name);
    let is_exact = |item: &Arc<Item>| is_named(&item.name, name);
    // A path means that very file: a similar name must not open in its place.
    let is_path = name.contains('.') || name.is_empty() && !folder.is_empty() || name == "~";
    if !items.first().is_some_and(is_exact) && (is_path || items.is_empty()) {
        let path = places.resolve(unquote(typed));
        let leads = if ["", ".", "~"].contains(&name) {
            Leads::Folder(path)
        } else {
            Leads::Document(Source::File(path))
        };
        items.insert(0, item(if name.is_empty() { "./" } else { name }, "", leads));
    }
    items
}

pub fn parent(folder: &Path) -> PathBuf {
    match folder.components().next_back() {
        Some(path::Component::Normal(_)) => folder.parent().unwrap_or(folder).to_owned(),
        Some(path::Component::RootDir) => folder.to_owned(),
        _ => folder.join(".."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_name_comes_first_then_its_start_a_part_and_scattered_letters() {
        let names = ["tactical", "Petal", "lat", "Tallinn", "tal"];
        let entries = names.map(|name| item(name, "", Leads::MyGames));
        let found = matching_files(&entries, "club/tal", &Places::default());
        let found = Vec::from_iter(found.iter().map(|it| it.name.as_str()));
        assert_eq!(found, ["tal", "Tallinn", "Petal", "tactical"]);
    }
}
