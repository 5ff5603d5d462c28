//! Text from files and file names, made safe to send to a terminal.

use std::borrow::Cow;

/// Replaces whatever a terminal would act on instead of showing. Tabs and line ends become spaces.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let shown = |c: char| match c {
        _ if !is_control(c) => c,
        _ if c.is_whitespace() => ' ',
        _ => char::REPLACEMENT_CHARACTER,
    };
    Cow::Owned(text.chars().map(shown).collect())
}

/// Control characters, line separators, and the marks that reorder the text around them.
pub fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::printable;

    #[test]
    fn escapes_and_reordering_marks_are_replaced() {
        assert_eq!(printable("a\x1b[2J\u{9b}b\u{202E}\tc\n"), "a\u{FFFD}[2J\u{FFFD}b\u{FFFD} c ");
        assert_eq!(printable("Réti 国"), "Réti 国");
    }
}
