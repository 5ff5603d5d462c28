//! The file of labelled positions.
//!
//! Positions come in families: a parent, and the calm positions that some of its moves lead to.
//! Each of those is stored as its difference from the parent, which also makes it quick to train on.
//!
//! The file is 16-bit words. A game is its number and its length, two words each, and then its
//! families. A family is `men, leaves`, its men and its leaves. A leaf is
//! `score, turn, removed, added` packed in two words, and then those men.

use arbiter::engine::{Color, Position, Role};

/// A game's number and length.
const GAME_HEAD: usize = 4;

/// A piece on a square: 384 for Black, 64 for each role, and the square.
pub type Man = u16;

/// The pieces of a position, less those that another has too.
pub fn men(position: &Position, without: Option<&Position>) -> Vec<Man> {
    let mut men = Vec::with_capacity(32);
    for color in Color::ALL {
        for role in Role::ALL {
            let mut squares = position.pieces(color, role);
            if let Some(other) = without {
                squares &= !other.pieces(color, role);
            }
            let first = color as u16 * 384 + role as u16 * 64;
            men.extend(squares.into_iter().map(|it| first + u16::from(it.rank() * 8 + it.file())));
        }
    }
    men
}

/// The scores are centipawns for White.
pub fn write_family(words: &mut Vec<u16>, parent: &Position, leaves: &[(Position, i16)]) {
    let all = men(parent, None);
    words.push((all.len() << 8 | leaves.len()) as u16);
    words.extend(all);
    for (leaf, score) in leaves {
        let (removed, added) = (men(parent, Some(leaf)), men(leaf, Some(parent)));
        let shape = (leaf.turn() as usize) << 12 | removed.len() << 6 | added.len();
        words.extend([*score as u16, shape as u16].into_iter().chain(removed).chain(added));
    }
}

pub fn game_head(number: u64, words: usize) -> [u16; GAME_HEAD] {
    bytemuck::cast([number as u32, words as u32])
}

/// Each whole game's number and families. A game that an interruption cut short is left out.
pub fn games(mut words: &[u16]) -> impl Iterator<Item = (u64, &[u16])> {
    std::iter::from_fn(move || {
        let (head, rest) = words.split_first_chunk::<GAME_HEAD>()?;
        let [number, len]: [u32; 2] = bytemuck::cast(*head);
        let (game, rest) = rest.split_at_checked(len as usize)?;
        words = rest;
        Some((number.into(), game))
    })
}

/// The last whole game's number, and the words up to its end.
pub fn whole_part(words: &[u16]) -> (u64, usize) {
    games(words).fold((0, 0), |(_, len), (number, game)| (number, len + GAME_HEAD + game.len()))
}

pub fn families(mut game: &[u16]) -> impl Iterator<Item = Family<'_>> {
    std::iter::from_fn(move || {
        let head = usize::from(*game.first()?);
        let first_leaf = 1 + (head >> 8);
        let end = (0..head & 255).fold(first_leaf, |at, _| at + Leaf::read(&game[at..]).len());
        let (family, rest) = game.split_at(end);
        game = rest;
        Some(Family(family))
    })
}

#[derive(Clone, Copy)]
pub struct Family<'a>(&'a [u16]);

impl<'a> Family<'a> {
    pub fn men(self) -> &'a [Man] {
        &self.0[1..][..usize::from(self.0[0] >> 8)]
    }

    pub fn leaves(self) -> impl Iterator<Item = Leaf<'a>> {
        let mut words = &self.0[1 + self.men().len()..];
        (0..self.0[0] & 255).map(move |_| {
            let leaf = Leaf::read(words);
            words = &words[leaf.len()..];
            leaf
        })
    }
}

pub struct Leaf<'a> {
    pub score: i16,
    pub turn: Color,
    pub removed: &'a [Man],
    pub added: &'a [Man],
}

impl<'a> Leaf<'a> {
    fn read(words: &'a [u16]) -> Leaf<'a> {
        let shape = usize::from(words[1]);
        let (removed, rest) = words[2..].split_at(shape >> 6 & 63);
        let (turn, added) = (Color::ALL[shape >> 12], &rest[..shape & 63]);
        Leaf { score: words[0] as i16, turn, removed, added }
    }

    fn len(&self) -> usize {
        2 + self.removed.len() + self.added.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_that_was_cut_short_is_left_out() {
        let (start, mut family) = (Position::start(), Vec::new());
        write_family(&mut family, &start, &[(start.play(start.legal_moves()[0]).unwrap(), -7)]);
        let words = [1, 2].map(|number| [&game_head(number, family.len())[..], &family].concat());
        let (words, len) = (words.concat(), words[0].len());
        assert_eq!(whole_part(&words), (2, 2 * len));
        for end in len..2 * len {
            assert_eq!(whole_part(&words[..end]), (1, len));
        }
        let leaf = families(&family).next().unwrap().leaves().next().unwrap();
        assert_eq!((leaf.score, leaf.turn, leaf.added.len()), (-7, Color::Black, 1));
    }
}
