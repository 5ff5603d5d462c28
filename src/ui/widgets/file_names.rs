//! Matching the names in a folder to a path that is being typed. A folder's name ends in `/`.

use std::path;

use unicode_segmentation::UnicodeSegmentation;

use crate::{files::places::unquote, ui::canvas::cut};

/// A typed text, split into a folder (with its last separator) and the start of a name.
pub fn split_typed(typed: &str) -> (&str, &str) {
    let typed = unquote(typed);
    typed.split_at(typed.rfind(path::is_separator).map_or(0, |at| at + 1))
}

/// A name that starts with a dot is listed only once that is typed.
pub fn is_hidden(name: &str, typed: &str) -> bool {
    name.starts_with('.') && !typed.starts_with('.')
}

pub fn is_named(name: &str, typed: &str) -> bool {
    name.trim_end_matches('/') == typed
}

/// Those whose names have what is typed: the very name first, and then by how well they fit.
pub fn best_first<T>(
    items: impl IntoIterator<Item = T>,
    typed: &str,
    name: impl Fn(&T) -> &str,
) -> Vec<T> {
    let wanted = typed.to_lowercase();
    let rank = |it: &T| Some((!is_named(name(it), typed), fit(name(it), &wanted)?));
    let mut found = Vec::from_iter(items.into_iter().filter_map(|it| Some((rank(&it)?, it))));
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, item)| item).collect()
}

/// How a name has what is typed, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Prefix,
    Substring,
    Subsequence,
}

/// `wanted` is in lower case.
fn fit(name: &str, wanted: &str) -> Option<Fit> {
    let name = name.to_lowercase();
    let mut rest = name.chars();
    match name.find(wanted) {
        Some(0) => Some(Fit::Prefix),
        Some(_) => Some(Fit::Substring),
        None => wanted.chars().all(|c| rest.any(|it| it == c)).then_some(Fit::Subsequence),
    }
}

/// The end of a path says more than its start.
pub fn tail(path: &str, width: u16) -> String {
    let reversed = |text: &str| text.graphemes(true).rev().collect::<String>();
    reversed(&cut(&reversed(path), width))
}
