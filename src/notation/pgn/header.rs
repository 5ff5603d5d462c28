//! The tags of a game, as places in its text, and the position that they start it from.

use std::{borrow::Cow, ops::Range, sync::LazyLock};

use super::{
    escape,
    fault::{Flaw, Problem},
};
use crate::{
    engine::Position,
    game::Variant,
    notation::{
        fen,
        text::{decode, excerpt},
    },
};

#[derive(Debug, Clone)]
pub(super) struct Tag {
    pub name: Range<usize>,
    pub value: Range<usize>,
}

impl Tag {
    pub fn name(&self, text: &[u8]) -> String {
        escape::tag_name(decode(&text[self.name.clone()]).as_ref())
    }

    pub fn value<'a>(&self, text: &'a [u8]) -> Cow<'a, str> {
        escape::read_tag(decode(&text[self.value.clone()]))
    }
}

/// Kept from game to game, for the sake of its memory.
#[derive(Debug, Default)]
pub(super) struct Header {
    pub tags: Vec<Tag>,
    pub flaw: Option<Flaw>,
}

impl Header {
    /// The last tag of this name, in any letter case.
    #[inline]
    pub fn find(&self, text: &[u8], name: &[u8]) -> Option<&Tag> {
        self.tags.iter().rfind(|tag| text[tag.name.clone()].eq_ignore_ascii_case(name))
    }

    pub fn start(&self, text: &[u8]) -> Result<Position, Flaw> {
        if let Some(tag) = self.find(text, b"Variant") {
            let name = tag.value(text);
            if Variant::from_name(&name).is_none() {
                return Err(Problem::Variant(excerpt(&name)).at(tag.name.start));
            }
        }
        match self.find(text, b"FEN").map(|tag| (tag, tag.value(text))) {
            Some((tag, value)) if !matches!(value.trim(), "" | "?") => {
                fen::parse(&value).map_err(|error| Problem::Fen(error).at(tag.name.start))
            }
            _ => Ok(usual_start()),
        }
    }
}

pub(super) fn usual_start() -> Position {
    static START: LazyLock<Position> = LazyLock::new(Position::start);
    *START
}
