//! What the words of a filter ask for.

use std::{array, iter, ops::RangeInclusive};

use arbiter::{engine::Role, notation::pgn::Summary};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{
    dates::Dates,
    index::{Field, SLOTS, as_listed},
    scan::columns_of,
};

/// The first name of a column is the one that is written for it.
const COLUMNS: [(&str, &[Field]); 15] = [
    ("white", &[Field::White]),
    ("black", &[Field::Black]),
    ("result", &[Field::Result]),
    ("date", &[Field::Date]),
    ("event", &[Field::Event]),
    ("whiteelo", &[Field::WhiteElo]),
    ("blackelo", &[Field::BlackElo]),
    ("eco", &[Field::Eco]),
    ("opening", &[Field::Opening]),
    ("me", &[Field::Me]),
    ("id", &[Field::Id]),
    ("turn", &[Field::Turn]),
    ("player", &[Field::White, Field::Black]),
    ("rating", &[Field::WhiteElo, Field::BlackElo]),
    ("elo", &[Field::WhiteElo, Field::BlackElo]),
];
/// Ratings are left out, since they look like years.
const ANYWHERE: &[Field] = {
    use Field::*;
    &[White, Black, Result, Date, Event, Eco, Opening]
};

const DASHES: [char; 2] = ['-', '–'];
const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "0-0", "*"];

/// A set of the conditions, one bit each.
pub(super) type Conditions = u64;
/// As `Position::material` gives it.
pub type Material = [[u8; 5]; 2];

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum QueryError {
    #[error("\"{0}\" is no range of ratings. Write one like 1800-2000, 2200+ or -1400.")]
    Rating(String),
    #[error("\"{0}\" is no material. Write both sides, like KRP-KR.")]
    Material(String),
    #[error(
        "\"{0}\" is no column. Sort by white, black, result, date, event, rating, eco or opening."
    )]
    Column(String),
    #[error(
        "\"{0}\" is no date or range of dates. Write one like 1972, 1972.07, 1970-1979, 2013.01.01-2013.01.05 or 2020+."
    )]
    Date(String),
    #[error("\"{0}\" is no result. Write 1-0, 0-1, draw or *.")]
    Result(String),
    #[error("\"{0}\" is no ECO code or range of codes. Write one like B90, B9 or B20-B99.")]
    Eco(String),
    #[error("\"{0}\" is no side to move. Write white or black.")]
    Turn(String),
    #[error("\"{0}\" is no number of a game. Write one like #120, or a range like #1-20.")]
    Number(String),
    #[error(
        "A filter cannot look in \"{0}\". It has white, black, player, result, date, event, rating, eco, opening and material."
    )]
    Prefix(String),
    #[error("\"id:\" and \"turn:\" choose among positions, and these are games.")]
    OnlyForPositions,
    #[error("A filter takes up to {} words.", Conditions::BITS / 2)]
    TooLong,
}

#[derive(Debug, Clone)]
enum Condition {
    Contains(String),
    Rating(RangeInclusive<u32>),
    /// The value starts with something between these, as `B20-B99` asks.
    Between(String, String),
    Dates(Dates),
    /// A word with no prefix, like `2019-2020`, may be a range of dates or part of an event's name.
    DatesOrText(Dates, String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sort {
    /// Two ratings are added.
    pub fields: &'static [Field],
    pub is_descending: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Query {
    conditions: Vec<Condition>,
    /// The conditions that each column may meet.
    allowed: [Conditions; SLOTS],
    /// The numbers that `#12` or `#1-20` asks for, from 1.
    only: Option<RangeInclusive<usize>>,
    is_for_positions: bool,
    /// A game has had one of each group on the board.
    pub materials: Vec<Vec<Material>>,
    pub sort: Option<Sort>,
}

impl Query {
    pub fn parse(typed: &str) -> Result<Query, QueryError> {
        let (mut query, mut folded) = (Query::default(), String::new());
        fold(typed, &mut folded);
        for (count, word) in (0..).zip(words(&folded)) {
            if count == Conditions::BITS / 2 {
                return Err(QueryError::TooLong);
            }
            query.add_word(&word)?;
        }
        Ok(query)
    }

    /// For a command that reads only games.
    pub fn for_games(typed: &str) -> Result<Query, QueryError> {
        Some(Query::parse(typed)?)
            .filter(|it| !it.is_for_positions)
            .ok_or(QueryError::OnlyForPositions)
    }

    fn add_word(&mut self, Word { name, text, is_quoted }: &Word) -> Result<(), QueryError> {
        let (name, text) = (*name, *text);
        self.is_for_positions |= ["id", "turn"].contains(&name);
        if name.is_empty() && *is_quoted {
            self.add(ANYWHERE, Condition::Contains(text.into()));
            return Ok(());
        }
        let fields = fields_of(name).unwrap_or(ANYWHERE);
        match (name, material(text)) {
            _ if text.is_empty() => {}
            ("" | "material", Some([one, other])) => {
                self.materials.push(vec![[one, other], [other, one]])
            }
            ("white", Some([white, black])) | ("black", Some([black, white])) => {
                self.materials.push(vec![[white, black]])
            }
            ("material", None) => return Err(QueryError::Material(text.to_owned())),
            ("sort", _) => {
                let column = text.trim_start_matches('-');
                let fields = fields_of(column).ok_or(QueryError::Column(column.to_owned()))?;
                self.sort = Some(Sort { fields, is_descending: column != text });
            }
            ("whiteelo" | "blackelo" | "rating" | "elo", _) => {
                let range = ratings(text).ok_or(QueryError::Rating(text.to_owned()))?;
                for field in fields {
                    self.add(&[*field], Condition::Rating(range.clone()));
                }
            }
            ("result", _) => {
                let result =
                    result(text).or(RESULTS.iter().any(|it| it.contains(text)).then_some(text));
                let result = result.ok_or(QueryError::Result(text.to_owned()))?;
                self.add(fields, Condition::Contains(result.into()))
            }
            ("eco", _) => self.add(fields, codes(text).ok_or(QueryError::Eco(text.to_owned()))?),
            ("date", _) => {
                let dates = Dates::parse(text).map(Condition::Dates);
                // What is unknown in a date is written as question marks.
                let unknown = || text.contains('?').then(|| Condition::Contains(text.into()));
                self.add(fields, dates.or_else(unknown).ok_or(QueryError::Date(text.to_owned()))?)
            }
            ("turn", _) if !["white", "black", "faulty"].iter().any(|it| it.starts_with(text)) => {
                return Err(QueryError::Turn(text.to_owned()));
            }
            ("", _) => self.add_bare_word(text)?,
            _ => self.add(fields, Condition::Contains(text.into())),
        }
        Ok(())
    }

    fn add_bare_word(&mut self, text: &str) -> Result<(), QueryError> {
        let is_number = |it: &&str| it.starts_with(|c: char| c.is_ascii_digit());
        let is_name = |it: &str| !it.is_empty() && it.chars().all(|c| c.is_ascii_alphabetic());
        let prefix = text
            .split_once(':')
            .filter(|(name, rest)| is_name(name) && !rest.is_empty() && !rest.starts_with('/'));
        let is_code_range = text.split_once(DASHES).is_some_and(|(first, last)| {
            [first, last].iter().all(|it| it.len() == 3 && is_eco(it))
        });
        let is_dated = text.len() > 4 && text.bytes().take(4).all(|it| it.is_ascii_digit());
        if let Some(range) = text.strip_prefix('#').filter(is_number) {
            self.only = Some(numbers(range).ok_or(QueryError::Number(text.to_owned()))?);
        } else if let Some((name, _)) = prefix {
            return Err(QueryError::Prefix(name.to_owned()));
        } else if let Some(result) = result(text) {
            self.add(&[Field::Result], Condition::Contains(result.into()));
        } else if is_code_range {
            self.add(&[Field::Eco], codes(text).ok_or(QueryError::Eco(text.to_owned()))?);
        } else if let Some(dates) = Dates::parse(text).filter(|_| is_dated) {
            self.add(ANYWHERE, Condition::DatesOrText(dates, text.into()));
        } else {
            self.add(ANYWHERE, Condition::Contains(text.into()));
        }
        Ok(())
    }

    fn add(&mut self, fields: &[Field], condition: Condition) {
        for field in fields {
            self.allowed[field.slot()] |= 1 << self.conditions.len();
        }
        self.conditions.push(condition);
    }

    /// Whether it lets every row through.
    pub fn is_empty(&self) -> bool {
        self.conditions.is_empty() && self.only.is_none() && self.materials.is_empty()
    }

    /// For a game that was skimmed with its moves, counted from 0.
    pub fn accepts_game(&self, row: usize, game: &Summary) -> bool {
        let has_had =
            |group: &Vec<Material>| group.iter().any(|it| game.main_line.materials.contains(it));
        self.materials.iter().all(has_had) && {
            let columns = columns_of(game);
            self.accepts_values(row, columns.each_ref().map(|it| as_listed(it)), &mut String::new())
        }
    }

    /// It leaves out the material, and searches no column that the words do not ask about.
    pub(super) fn accepts_values(
        &self,
        row: usize,
        values: [&str; SLOTS],
        folded: &mut String,
    ) -> bool {
        let met = |slot: usize| match self.allowed[slot] {
            0 => 0,
            _ => self.met_by(values[slot], folded),
        };
        self.accepts(row, array::from_fn(met))
    }

    /// The conditions that a value meets, whichever column it is in.
    pub(super) fn met_by(&self, value: &str, folded: &mut String) -> Conditions {
        if !self.conditions.is_empty() {
            fold(value, folded);
        }
        let is_met = |condition: &Condition| match condition {
            Condition::Contains(text) => folded.contains(text),
            Condition::Rating(range) => {
                folded.trim().parse().is_ok_and(|it| it > 0 && range.contains(&it))
            }
            Condition::Between(first, last) => {
                folded.len() >= 3
                    && first <= folded
                    && folded.get(..last.len()).is_some_and(|it| it <= &last[..])
            }
            Condition::Dates(dates) => dates.has(folded),
            Condition::DatesOrText(dates, text) => dates.has(folded) || folded.contains(text),
        };
        self.conditions
            .iter()
            .enumerate()
            .map(|(bit, it)| Conditions::from(is_met(it)) << bit)
            .sum()
    }

    /// Given what each of its columns meets. It leaves out the material.
    pub(super) fn accepts(&self, row: usize, met: [Conditions; SLOTS]) -> bool {
        let met =
            met.into_iter().zip(self.allowed).fold(0, |all, (it, allowed)| all | it & allowed);
        met.count_ones() as usize == self.conditions.len()
            && self.only.as_ref().is_none_or(|it| it.contains(&(row + 1)))
    }
}

impl Sort {
    /// The word of a filter that asks for a column.
    pub fn word(field: Field, is_descending: bool) -> String {
        let name = COLUMNS.iter().find(|it| it.1 == [field]).map_or("", |it| it.0);
        format!("sort:{}{name}", if is_descending { "-" } else { "" })
    }
}

fn fields_of(name: &str) -> Option<&'static [Field]> {
    COLUMNS.iter().find(|it| it.0 == name).map(|it| it.1)
}

/// A word of a filter, or several within double quotes.
struct Word<'a> {
    /// Its prefix without the colon, or nothing.
    name: &'a str,
    text: &'a str,
    is_quoted: bool,
}

fn words(mut rest: &str) -> impl Iterator<Item = Word<'_>> {
    let is_prefix = |name: &str| fields_of(name).is_some() || ["sort", "material"].contains(&name);
    iter::from_fn(move || {
        let start = Some(rest.trim_start()).filter(|it| !it.is_empty())?;
        let (name, value) =
            start.split_once(':').filter(|it| is_prefix(it.0)).unwrap_or(("", start));
        // "white: tal" means "white:tal".
        let value = value.trim_start();
        let quoted = value.strip_prefix('"');
        let text;
        (text, rest) = match quoted {
            Some(inside) => inside.split_once('"').unwrap_or((inside, "")),
            None => value.split_once(char::is_whitespace).unwrap_or((value, "")),
        };
        Some(Word { name, text, is_quoted: quoted.is_some() })
    })
}

/// A whole result, as the list has it.
fn result(text: &str) -> Option<&'static str> {
    match &*text.replace(['–', ':'], "-") {
        "1-0" => Some("1-0"),
        "0-1" => Some("0-1"),
        "draw" | "=" | "½" | "½-½" | "0.5-0.5" => Some("1/2"),
        _ => None,
    }
}

fn numbers(text: &str) -> Option<RangeInclusive<usize>> {
    let (first, last) = text.split_once(DASHES).unwrap_or((text, text));
    let last = if last.is_empty() { usize::MAX } else { last.parse().ok()? };
    Some(first.parse().ok().filter(|&it| it > 0)?..=last).filter(|it| !it.is_empty())
}

/// A code or its start, or a range between two of those.
fn codes(text: &str) -> Option<Condition> {
    let Some((first, last)) = text.split_once(DASHES) else {
        // Some programs add a letter to the code.
        return is_eco(text.get(..3).unwrap_or(text))
            .then_some(text)
            .filter(|it| it.chars().all(char::is_alphanumeric))
            .map(|it| Condition::Contains(it.into()));
    };
    let last = if last.is_empty() { "e" } else { last };
    let is_range = is_eco(first) && is_eco(last) && (first <= last || first.starts_with(last));
    is_range.then(|| Condition::Between(first.into(), last.into()))
}

fn is_eco(text: &str) -> bool {
    matches!(text.as_bytes(), [b'a'..=b'e', digits @ ..] if digits.len() <= 2 && digits.iter().all(u8::is_ascii_digit))
}

/// A number alone means that or more.
fn ratings(text: &str) -> Option<RangeInclusive<u32>> {
    let text = text.trim_start_matches(['>', '=']).trim_end_matches('+').replace('<', "-");
    let (low, high) = text.split_once(DASHES).unwrap_or((&text, ""));
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    Some(end(low, 0)?..=end(high, u32::MAX)?).filter(|it| !it.is_empty())
}

/// `krp-kr`, or `krpvkr` as tablebases write it.
fn material(text: &str) -> Option<Material> {
    let side = |letters: &str| {
        let mut counts = [0_u8; 5];
        for letter in letters.strip_prefix('k')?.chars() {
            let count = counts.get_mut(Role::from_letter(letter.to_ascii_uppercase())? as usize)?;
            *count = count.saturating_add(1);
        }
        Some(counts)
    };
    let (one, other) = text.split_once(['-', '–', 'v'])?;
    Some([side(one)?, side(other)?])
}

/// Lower case, with no accents.
pub(super) fn fold(text: &str, folded: &mut String) {
    folded.clear();
    if text.is_ascii() {
        folded.push_str(text);
        return folded.make_ascii_lowercase();
    }
    for c in text.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase) {
        // These letters do not come apart into a letter and an accent.
        match c {
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' | 'ð' => folded.push('d'),
            'ı' => folded.push('i'),
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'þ' => folded.push_str("th"),
            _ => folded.push(c),
        }
    }
}

#[cfg(test)]
mod tests;
