//! The theme files: those built into the program, and the user's own.

use std::{fs, path::PathBuf};

use super::folders::Folders;
use crate::printable::printable;

/// Names and texts. The first is the default.
pub const BUILT_IN: [(&str, &str); 6] = [
    ("walnut", include_str!("../../assets/themes/walnut.toml")),
    ("slate", include_str!("../../assets/themes/slate.toml")),
    ("ocean", include_str!("../../assets/themes/ocean.toml")),
    ("moss", include_str!("../../assets/themes/moss.toml")),
    ("heather", include_str!("../../assets/themes/heather.toml")),
    ("high-contrast", include_str!("../../assets/themes/high-contrast.toml")),
];

/// The user's theme files, in order of their names, which are safe to print.
pub fn own(folders: &Folders) -> Vec<(String, PathBuf)> {
    let named = |path: PathBuf| {
        let name = printable(&path.file_stem()?.to_string_lossy()).into_owned();
        let is_theme = path.extension()?.eq_ignore_ascii_case("toml") && !name.starts_with('.');
        is_theme.then_some((name, path))
    };
    let entries = fs::read_dir(folders.config.join("themes")).into_iter().flatten().flatten();
    let mut themes: Vec<_> = entries.filter_map(|entry| named(entry.path())).collect();
    themes.sort_unstable();
    themes
}

/// The name of every theme, once. The built-in ones come first.
pub fn names(folders: Option<&Folders>) -> Vec<String> {
    let mut names = Vec::from(BUILT_IN.map(|(name, _)| name.to_owned()));
    for (name, _) in folders.map(own).unwrap_or_default() {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
