//! What a game's text says without its moves being read: its date, its time, and whether it is whole.

use jiff::civil::Date;

/// Whether a game's text goes as far as its result, and so was not cut off.
pub fn ends_with_result(text: &[u8]) -> bool {
    ["1-0", "0-1", "1/2-1/2", "*"].iter().any(|it| text.trim_ascii_end().ends_with(it.as_bytes()))
}

/// The year, month and day of a date tag, with 0 for what is not known.
pub fn day(text: &str) -> (i16, i8, i8) {
    match numbers(text, [9999, 12, 31]) {
        [..1000, ..] => (0, 0, 0),
        [year, month, day] => (year, month as i8, day as i8),
    }
}

/// If all of it is known.
pub fn date((year, month, day): (i16, i8, i8)) -> Option<Date> {
    Date::new(year, month, day).ok().filter(|_| year > 0)
}

/// The hour, minute and second of a time tag, with 0 for what is not known.
pub fn time(text: &str) -> (i8, i8, i8) {
    numbers(text, [23, 59, 59]).map(|it| it as i8).into()
}

fn numbers(text: &str, largest: [i16; 3]) -> [i16; 3] {
    let mut parts = text.trim().split(['.', '-', '/', ':', ' ']);
    largest.map(|largest| {
        let number = parts.next().and_then(|it| it.parse().ok());
        number.filter(|it| (0..=largest).contains(it)).unwrap_or(0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_as_far_as_it_is_known() {
        let days = ["2024.01.31", "2024-01-31", "2024.??.??", "31.01.2024", "?"].map(day);
        assert_eq!(days, [(2024, 1, 31), (2024, 1, 31), (2024, 0, 0), (0, 0, 0), (0, 0, 0)]);
        assert_eq!(days.map(|it| date(it).is_some()), [true, true, false, false, false]);
    }
}
