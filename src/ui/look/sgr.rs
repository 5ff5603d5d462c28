//! Colours as the parameters of a terminal's "select graphic rendition" sequence.

use ratatui::style::Color;

/// Appends the shortest parameters for a colour, without the `ESC [`, `;` or `m` around them.
/// The first 16 colours get the codes that a 16-colour terminal knows.
pub fn write_color(out: &mut Vec<u8>, color: Color, is_background: bool) {
    let base = if is_background { 40 } else { 30 };
    let index = match color {
        Color::Reset => return put(out, &[base + 9]),
        Color::Rgb(r, g, b) => return put(out, &[base + 8, 2, r, g, b]),
        Color::Indexed(index) => index,
        Color::Black => 0,
        Color::Red => 1,
        Color::Green => 2,
        Color::Yellow => 3,
        Color::Blue => 4,
        Color::Magenta => 5,
        Color::Cyan => 6,
        Color::Gray => 7,
        Color::DarkGray => 8,
        Color::LightRed => 9,
        Color::LightGreen => 10,
        Color::LightYellow => 11,
        Color::LightBlue => 12,
        Color::LightMagenta => 13,
        Color::LightCyan => 14,
        Color::White => 15,
    };
    match index {
        0..8 => put(out, &[base + index]),
        8..16 => put(out, &[base + 60 + (index - 8)]),
        _ => put(out, &[base + 8, 5, index]),
    }
}

/// A frame has thousands of these numbers, and `write!` is slow at them.
fn put(out: &mut Vec<u8>, parameters: &[u8]) {
    for &number in parameters {
        let digits = [number / 100, number / 10 % 10, number % 10].map(|digit| b'0' + digit);
        out.extend(&digits[usize::from(number < 100) + usize::from(number < 10)..]);
        out.push(b';');
    }
    out.pop();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_colour_has_its_shortest_form() {
        for (color, expected) in [
            (Color::Reset, ["39", "49"]),
            (Color::Black, ["30", "40"]),
            (Color::Gray, ["37", "47"]),
            (Color::DarkGray, ["90", "100"]),
            (Color::White, ["97", "107"]),
            (Color::Indexed(9), ["91", "101"]),
            (Color::Indexed(16), ["38;5;16", "48;5;16"]),
            (Color::Rgb(0, 20, 255), ["38;2;0;20;255", "48;2;0;20;255"]),
        ] {
            let written = [false, true].map(|is_background| {
                let mut out = Vec::new();
                write_color(&mut out, color, is_background);
                String::from_utf8(out).unwrap()
            });
            assert_eq!(written, expected);
        }
    }
}
