//! The dates that a filter asks for.

use std::ops::RangeInclusive;

const SEPARATORS: [char; 3] = ['.', '-', '/'];

/// From a first day to a last, each written like 20240131.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dates(RangeInclusive<u32>);

impl Dates {
    /// One date, or two with a dash or two dots between them. Either of the two may be left out.
    pub fn parse(text: &str) -> Option<Dates> {
        let start =
            |text: &str| if text.is_empty() { Some(0) } else { Some(*typed(text)?.start()) };
        let end =
            |text: &str| if text.is_empty() { Some(u32::MAX) } else { Some(*typed(text)?.end()) };
        let range = if let Some(first) = text.strip_suffix('+').or(text.strip_prefix(">=")) {
            *typed(first)?.start()..=u32::MAX
        } else if let Some(last) = text.strip_prefix("<=") {
            0..=*typed(last)?.end()
        } else if let Some(before) = text.strip_prefix('>') {
            typed(before)?.end() + 1..=u32::MAX
        } else if let Some(after) = text.strip_prefix('<') {
            0..=typed(after)?.start().checked_sub(1)?
        } else {
            // A dash may also stand within a date, so each one is tried.
            let mut joints = ["..", "-", "–"].into_iter().flat_map(|it| text.match_indices(it));
            let around = |(at, joint): (usize, &str)| {
                Some(start(&text[..at])?..=end(&text[at + joint.len()..])?)
            };
            typed(text).or_else(|| joints.find_map(around))?
        };
        (!range.is_empty()).then_some(Dates(range))
    }

    /// Whether a game's date is surely among them: `2013.??.??` is in 2013, and in no month of it.
    pub fn has(&self, value: &str) -> bool {
        let mut parts = value.trim().split(SEPARATORS);
        let year = |text: &str| number(text, 1..=9999).filter(|_| text.len() == 4);
        let days = match parts.next().and_then(year) {
            Some(year) => {
                let mut part = |range| number(parts.next()?, range);
                Some(days_of(year, part(1..=12), part(1..=31)))
            }
            // With the year last, the day cannot be told from the month.
            None => parts.next_back().and_then(year).map(|it| days_of(it, None, None)),
        };
        days.is_some_and(|it| self.0.contains(it.start()) && self.0.contains(it.end()))
    }
}

fn number(text: &str, range: RangeInclusive<u32>) -> Option<u32> {
    text.parse().ok().filter(|it| range.contains(it) && !text.starts_with('+'))
}

fn days_of(year: u32, month: Option<u32>, day: Option<u32>) -> RangeInclusive<u32> {
    let (first, last) = match month {
        Some(month) => (month * 100 + day.unwrap_or(1), month * 100 + day.unwrap_or(31)),
        None => (101, 1231),
    };
    year * 10_000 + first..=year * 10_000 + last
}

/// A year, a month or a day. The list is filtered while a year is typed, so `197` is the 1970s.
fn typed(text: &str) -> Option<RangeInclusive<u32>> {
    let parts = Vec::from_iter(text.trim_end_matches(['.', '/', '?']).split(SEPARATORS));
    let year = || number(parts[0], 0..=9999).filter(|_| parts[0].len() == 4);
    Some(match parts[1..] {
        [] if parts[0].len() < 4 => {
            let years = 10_u32.pow(4 - parts[0].len() as u32);
            let first =
                number(parts[0], 1..=999).filter(|_| parts[0].starts_with(['1', '2']))? * years;
            first * 10_000 + 101..=(first + years - 1) * 10_000 + 1231
        }
        [] => days_of(year()?, None, None),
        [month] => days_of(year()?, Some(number(month, 1..=12)?), None),
        [month, day] => days_of(year()?, Some(number(month, 1..=12)?), Some(number(day, 1..=31)?)),
        _ => return None,
    })
}
