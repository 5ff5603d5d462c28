//! The piece letters that a person reads and types. Files and the program itself have the English ones.

use std::borrow::Cow;

use arbiter::{
    engine::{Position, Role},
    notation::san,
};

use crate::coach::sentence::capitalized;

const ROLES: [Role; 5] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Letters {
    #[default]
    English,
    German,
    Spanish,
    French,
    Italian,
    Dutch,
    Figurines,
}

/// A text that is a legal move in another language than the one in use.
#[derive(Debug, thiserror::Error)]
#[error("{letter} is the {role} in {languages}. Type {instead}.")]
pub struct OtherLanguage {
    letter: char,
    role: Role,
    languages: String,
    instead: String,
}

fn has_square(text: &str) -> bool {
    text.as_bytes().windows(2).any(|it| matches!(it, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']))
}

/// Whether a word is a move in SAN, if its capitals are pieces.
fn is_move(word: &str) -> bool {
    let (body, promotion) = word.split_once('=').map_or((word, None), |it| (it.0, Some(it.1)));
    let route = match promotion {
        Some(letter) => Some(body).filter(|_| letter.chars().count() == 1),
        None => body.strip_prefix(|c: char| c.is_ascii_uppercase()),
    };
    let Some([origin @ .., b'a'..=b'h', b'1'..=b'8']) = route.map(str::as_bytes) else {
        return false;
    };
    matches!(
        origin.strip_suffix(b"x").unwrap_or(origin),
        [] | [b'a'..=b'h' | b'1'..=b'8'] | [b'a'..=b'h', b'1'..=b'8']
    )
}

/// Changes each word of a text. A part of a FEN or of a file's name is no word.
fn by_words<'a>(text: &'a str, change: impl Fn(&str) -> Option<String>) -> Cow<'a, str> {
    let (mut changed, mut rest) = (String::with_capacity(text.len()), text);
    let is_part = |c: char| c.is_alphanumeric() || "=/\\_-".contains(c);
    while !rest.is_empty() {
        let (gap, start) = rest.split_at(rest.find(is_part).unwrap_or(rest.len()));
        let (word, after) = start.split_at(start.find(|c| !is_part(c)).unwrap_or(start.len()));
        let is_file = after
            .strip_prefix('.')
            .is_some_and(|it| it.starts_with(|c: char| c.is_ascii_lowercase()));
        changed += gap;
        changed += change(word).filter(|_| !is_file).as_deref().unwrap_or(word);
        rest = after;
    }
    changed.into()
}

impl Letters {
    pub const ALL: [Letters; 7] = {
        use Letters::*;
        [English, German, Spanish, French, Italian, Dutch, Figurines]
    };

    /// The word for it in the settings file.
    pub fn name(self) -> &'static str {
        ["english", "german", "spanish", "french", "italian", "dutch", "figurines"][self as usize]
    }

    /// For the king, queen, rook, bishop and knight.
    pub fn all(self) -> &'static str {
        match self {
            Letters::English => "KQRBN",
            Letters::German => "KDTLS",
            Letters::Spanish | Letters::Italian => "RDTAC",
            Letters::French => "RDTFC",
            Letters::Dutch => "KDTLP",
            Letters::Figurines => "♔♕♖♗♘",
        }
    }

    fn role(self, letter: char) -> Option<Role> {
        self.all().chars().position(|it| it == letter).map(|at| ROLES[at])
    }

    fn replaced(self, word: &str, other: Letters) -> Option<String> {
        let letter = |c| {
            self.all().chars().zip(other.all().chars()).find(|it| it.0 == c).map_or(c, |it| it.1)
        };
        is_move(word).then(|| word.chars().map(letter).collect())
    }

    /// A text whose moves have English letters, with these.
    pub fn shown(self, text: &str) -> Cow<'_, str> {
        if self == Letters::English {
            return text.into();
        }
        by_words(text, |word| Letters::English.replaced(word, self))
    }

    /// The reverse, for a comment.
    pub fn stored(self, text: &str) -> Cow<'_, str> {
        let english = |c| self.role(c).map_or(c, Role::letter);
        match self {
            Letters::English => text.into(),
            Letters::Figurines => text.chars().map(english).collect(),
            _ => by_words(text, |word| self.replaced(word, Letters::English)),
        }
    }

    /// Moves as they are typed, with English letters. Those work too, unless they mean another piece.
    pub fn typed(self, text: &str) -> Cow<'_, str> {
        by_words(text, |word| has_square(word).then(|| self.begun(word)))
    }

    /// The same for one move, or for its start.
    pub fn begun(self, word: &str) -> String {
        if matches!(self, Letters::English | Letters::Figurines) {
            return word.to_owned();
        }
        let mut chars = Vec::from_iter(word.trim_start().chars());
        // `D4` and `D2D4` are pawns' moves in capitals, and a small letter is a file if it can be.
        let is_square =
            chars.get(1).is_some_and(char::is_ascii_digit) && !word.contains(char::is_lowercase);
        if let Some(first) = chars.first_mut().filter(|it| !is_square && !('a'..='h').contains(it))
        {
            *first = self.role(first.to_ascii_uppercase()).map_or(*first, Role::letter);
        }
        if let [.., '1' | '8' | '=', last] = &mut chars[..]
            && has_square(word)
        {
            let role = self.role(last.to_ascii_uppercase()).filter(|&it| it != Role::King);
            *last = role.map_or(*last, Role::letter);
        }
        chars.into_iter().collect()
    }

    /// Says so if a word that starts with a capital is a legal move only in other letters.
    pub fn other_language(self, position: &Position, word: &str) -> Option<OtherLanguage> {
        let letter =
            word.chars().next().filter(|it| it.is_ascii_uppercase() && !"KQRBN".contains(*it))?;
        let reading = |other: Letters| {
            let mv = san::parse(position, &other.begun(word)).ok()?;
            (other != self && other.role(letter) == Some(mv.role())).then_some((other, mv))
        };
        let readings = Vec::from_iter(Letters::ALL.into_iter().filter_map(reading));
        let &(_, mv) = readings.first()?;
        let names = Vec::from_iter(readings.iter().map(|it| capitalized(it.0.name())));
        let (last, others) = names.split_last()?;
        let languages = if others.is_empty() {
            last.clone()
        } else {
            format!("{} and {last}", others.join(", "))
        };
        Some(OtherLanguage {
            letter,
            role: mv.role(),
            languages,
            instead: san::write(position, mv),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{Letters::*, *};

    #[test]
    fn moves_are_shown_in_other_letters_and_nothing_else_is() {
        let text = "1...Nbxd7+ (Re1, Kg2?) e8=Q#. Be brave: Ra1.pgn, 8/8/Kb6/8, B22, O-O, Qh4.";
        let french = "1...Cbxd7+ (Te1, Rg2?) e8=D#. Be brave: Ra1.pgn, 8/8/Kb6/8, B22, O-O, Dh4.";
        assert_eq!(French.shown(text), french);
        assert_eq!(Figurines.shown("Nf3 a1=R"), "♘f3 a1=♖");
        for letters in Letters::ALL {
            assert_eq!(letters.stored(&letters.shown(text)), text);
        }
    }

    #[test]
    fn every_move_that_is_shown_can_be_typed() {
        let text = "r3k2r/1P3ppp/2n2q2/1b1p4/2P1P3/2NB1N2/P3QPPP/R3K2R w KQkq - 0 1";
        let position = arbiter::notation::fen::parse(text).unwrap();
        for (letters, mv) in Letters::ALL
            .into_iter()
            .flat_map(|it| position.legal_moves().to_vec().into_iter().map(move |mv| (it, mv)))
        {
            let shown = letters.shown(&san::write(&position, mv)).into_owned();
            assert_eq!(san::parse(&position, &letters.typed(&shown)), Ok(mv), "{shown}");
        }
    }

    #[test]
    fn a_small_letter_is_a_file_if_it_can_be_and_english_letters_still_work() {
        assert_eq!(
            German.typed("sf3 dxe5 Dxe5 D4 D2D4 Nf3 e8d e7e8q why not"),
            "Nf3 dxe5 Qxe5 D4 D2D4 Nf3 e8Q e7e8q why not"
        );
        assert_eq!(French.typed("Re2 Te1 cxd4 Cxd4 e7e8r T1e2"), "Ke2 Re1 cxd4 Nxd4 e7e8r R1e2");
    }

    #[test]
    fn a_move_in_another_language_is_known() {
        let cause =
            |word| English.other_language(&Position::start(), word).map(|it| it.to_string());
        assert!(cause("Sf3").unwrap().starts_with("S is the knight in German. Type Nf3"));
        assert!(
            cause("Cf3").unwrap().starts_with("C is the knight in Spanish, French and Italian.")
        );
        assert_eq!(
            [cause("Sf6"), cause("C4"), cause("Pe4"), cause("Nf3")],
            [None, None, None, None]
        );
    }
}
