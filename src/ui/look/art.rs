//! The pixel pieces, drawn in block characters.

use std::sync::OnceLock;

use arbiter::engine::Role;

/// One file for each height of square, from three rows up.
const SETS: [&str; 6] = [
    include_str!("../../../assets/pieces/3.txt"),
    include_str!("../../../assets/pieces/4.txt"),
    include_str!("../../../assets/pieces/5.txt"),
    include_str!("../../../assets/pieces/6.txt"),
    include_str!("../../../assets/pieces/7.txt"),
    include_str!("../../../assets/pieces/8.txt"),
];

/// The rows of a piece for squares of a height, if it is drawn in that size.
pub fn piece(role: Role, height: u16) -> Option<&'static [&'static str]> {
    static READ: [[OnceLock<Vec<&str>>; 6]; SETS.len()] =
        [const { [const { OnceLock::new() }; 6] }; _];
    let size = usize::from(height.checked_sub(3)?);
    Some(READ.get(size)?[role as usize].get_or_init(|| {
        let rows = SETS[size].lines().skip_while(|&line| line != role.name()).skip(1);
        rows.take(height.into()).map(|row| row.trim_matches('|')).collect()
    }))
}

/// The round mark of a quiet destination, to be centred in a square of an even width.
pub fn dot(height: u16) -> &'static [&'static str] {
    if height.is_multiple_of(2) {
        &["▗▆▆▖", "▝🮅🮅▘"]
    } else {
        &[" ▂▂ ", "▐██▌", " 🮂🮂 "]
    }
}

/// How to print a block: the character, and whether its two colours change places.
///
/// Blocks that hang from the top of a cell leave seams in many fonts, or are missing from them, so
/// each is printed as its opposite. Under a solid edge, so are those that reach half of the top.
pub fn printed(block: char, above: char) -> (char, bool) {
    let hangs = matches!(above, '▁'..='█' | '▟' | '▙');
    let opposite = match block {
        '█' => ' ',
        '▀' => '▄',
        '▐' if hangs => '▌',
        '▛' => '▗',
        '▜' => '▖',
        '🮂' => '▆',
        '🮅' => '▂',
        '▟' if hangs => '▘',
        '▙' if hangs => '▝',
        '▘' if hangs => '▟',
        '▝' if hangs => '▙',
        '▌' if hangs => '▐',
        _ => return (block, false),
    };
    (opposite, true)
}
