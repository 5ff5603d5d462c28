//! The list of a file's games, in sentences.

use crate::{library::collection::Field, ui::dialog::Games};

const MOST_LINES: usize = 20;

pub fn list(games: &Games) -> Vec<String> {
    let (index, kind) = (games.collection.index(), games.collection.kind());
    let mut lines = vec![format!("{}: {}.", games.source.name(), games.count())];
    lines.extend(games.trouble());
    for row in games.filter.matches().iter().take(MOST_LINES).map(|&row| row as usize) {
        let parts = kind.columns().iter().filter_map(|&(field, _)| {
            let value = index.value(row, field);
            Some(match (field, &*value) {
                (_, "") => return None,
                (Field::White | Field::Black, name) => format!("{name} as {field:?}"),
                (Field::Result, "1-0") => "White won".to_owned(),
                (Field::Result, "0-1") => "Black won".to_owned(),
                (Field::Result, "1/2-1/2") => "drawn".to_owned(),
                (Field::Result, "*") => "unfinished".to_owned(),
                (Field::Date, date) => date.trim_end_matches(['?', '.']).to_owned(),
                (Field::Turn, side @ ("White" | "Black")) => format!("{side} to move"),
                (_, text) => text.to_owned(),
            })
        });
        let parts = parts.collect::<Vec<_>>().join("; ");
        lines.push(format!("{}: {}.", row + 1, if parts.is_empty() { "no names" } else { &parts }));
    }
    if let Some(more @ 1..) = games.filter.matches().len().checked_sub(MOST_LINES) {
        lines.push(format!("And {more} more."));
    }
    lines.push("Type \"game\" and a number to open one, or \"list\" and words to search.".into());
    lines
}
