//! Moving through a list by key.

use crossterm::event::KeyCode;

use crate::ui::{commands::Action, input::key::Key};

/// Where a key moves the selection in a list, if it is a key that does.
pub fn moved_selection(
    selected: usize,
    len: usize,
    key: Key,
    action: Option<Action>,
) -> Option<usize> {
    const PAGE: usize = 10;
    let last = len.saturating_sub(1);
    Some(match (key.code, action) {
        (KeyCode::Up, _) | (_, Some(Action::Up | Action::Left | Action::Previous)) => {
            selected.checked_sub(1).unwrap_or(last)
        }
        (KeyCode::Down, _) | (_, Some(Action::Down | Action::Right | Action::Next)) => {
            if selected < last { selected + 1 } else { 0 }
        }
        (KeyCode::PageUp, _) => selected.saturating_sub(PAGE),
        (KeyCode::PageDown, _) => (selected + PAGE).min(last),
        (_, Some(Action::ToStart)) => 0,
        (_, Some(Action::ToEnd)) => last,
        _ => return None,
    })
}

/// Whether a key is for the list, and not for the text above it.
pub fn chooses(key: Key) -> bool {
    use KeyCode::*;
    matches!(key.code, Enter | Tab | BackTab | Up | Down | PageUp | PageDown)
}
