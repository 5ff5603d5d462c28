//! The ASCII stand-in for everything that is drawn.

use ratatui::buffer::Buffer;

/// Views draw in Unicode; this is the one place that knows the terminal may not show it.
pub fn transliterate(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let stand_in = cell.symbol().chars().next().map_or('?', stand_in);
        cell.set_char(stand_in);
    }
}

fn stand_in(c: char) -> char {
    match c {
        '─' | '━' | '–' | '—' => '-',
        '│' | '┃' => '|',
        '┌'..='╋' | '╭'..='╰' | '✓' => '+',
        '✗' | '×' => 'x',
        '●' | '•' => '*',
        '·' | '…' | '░' => '.',
        '‹' | '◂' | '←' => '<',
        '›' | '▸' | '→' => '>',
        '↑' => '^',
        '↓' | '▾' => 'v',
        '↗' | '↙' => '/',
        '↖' | '↘' => '\\',
        '○' => 'o',
        '◆' => '@',
        '▲' => '!',
        '▀'..='▟' => '#',
        _ => '?',
    }
}
