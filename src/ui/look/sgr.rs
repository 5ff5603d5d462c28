//! Colours as the parameters of a terminal's "select graphic rendition" sequence.

use std::io::Write;

use ratatui::style::Color;

/// Appends the shortest parameters for a colour, without the `ESC [`, `;` or `m` around them.
/// The first 16 colours get the codes that a 16-colour terminal knows.
pub fn write_color(out: &mut Vec<u8>, color: Color, is_background: bool) {
    let base = if is_background { 40 } else { 30 };
    let index = match color {
        Color::Reset => return put(out, format_args!("{}", base + 9)),
        Color::Rgb(r, g, b) => return put(out, format_args!("{};2;{r};{g};{b}", base + 8)),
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
        0..8 => put(out, format_args!("{}", base + index)),
        8..16 => put(out, format_args!("{}", base + 60 + (index - 8))),
        _ => put(out, format_args!("{};5;{index}", base + 8)),
    }
}

fn put(out: &mut Vec<u8>, parameters: std::fmt::Arguments) {
    out.write_fmt(parameters).expect("a vector takes any bytes");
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
