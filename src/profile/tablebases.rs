//! The tablebases that the settings name.

use std::sync::Arc;

use arbiter::bot::tablebase::{Tablebases, folders_in};

use super::{folders::Folders, settings::Settings};
use crate::files::places::Places;

/// It reads nothing. A relative path starts beside the settings file.
pub fn named_in(
    settings: &Settings,
    folders: &Folders,
    places: &Places,
) -> Option<Arc<Tablebases>> {
    let places = Places { current: folders.config.clone(), ..places.clone() };
    let named = folders_in(&settings.tablebases);
    let named = Vec::from_iter(named.iter().map(|it| places.resolve(&it.to_string_lossy())));
    (!named.is_empty()).then(|| Arc::new(Tablebases::new(named)))
}
