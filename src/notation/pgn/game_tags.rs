//! Giving a game its tags and its result, and finding the tags that writing it would not keep.

use super::{
    header::{Header, Tag},
    result::{self, ENDING_TAG},
    score::Score,
    warning::{Doubt, Doubts},
};
use crate::{
    engine::Square,
    game::{Game, NodeId},
    notation::{
        fen,
        text::{decode, excerpt},
    },
};

pub(super) fn apply(
    game: &mut Game,
    header: &Header,
    text: &[u8],
    score: Option<Score>,
    doubts: &mut Doubts,
) {
    let quoted = |tag: &Tag| {
        let (name, value) = (decode(&text[tag.name.clone()]), tag.value(text));
        format!("[{} \"{}\"]", excerpt(&name), excerpt(&value))
    };
    for (index, tag) in header.tags.iter().enumerate() {
        let (name, value) = (tag.name(text), tag.value(text));
        if game.tag(&name).is_some_and(|earlier| earlier != value && !is_blank(earlier))
            && let Some(earlier) =
                header.tags[..index].iter().rfind(|it| it.name(text).eq_ignore_ascii_case(&name))
        {
            doubts.add(earlier.name.start, Doubt::RepeatedTag(quoted(earlier)));
        }
        if name.contains('_') && name != decode(&text[tag.name.clone()]) {
            doubts.add(tag.name.start, Doubt::RewrittenTag(quoted(tag)));
        }
        game.set_tag(&name, value);
    }
    if let Some(score) = score {
        result::declare(game, score);
    }
    for name in ["Result", "Termination", ENDING_TAG, "Variant", "SetUp", "FEN"] {
        if let Some(tag) = header.find(text, name.as_bytes())
            && let value = tag.value(text)
            && !is_blank(&value)
            && !is_kept(game, name, value.trim())
        {
            doubts.add(tag.name.start, Doubt::RewrittenTag(quoted(tag)));
        }
    }
}

fn is_blank(value: &str) -> bool {
    value.trim_matches(['?', '.', ' ']).is_empty()
}

/// Whether the writer, which makes this tag from the game, says all that its value does.
fn is_kept(game: &Game, name: &str, value: &str) -> bool {
    match name {
        "Result" => Score::of_tag(value.as_bytes()).is_some(),
        "Termination" => result::ending_tags(game, game.result())[0].is_some(),
        ENDING_TAG => game.result().is_some_and(|it| it.ending.code() == value),
        "Variant" => !game.is_chess960() || value.eq_ignore_ascii_case("Chess960"),
        "SetUp" => matches!(value, "0" | "1"),
        _ => is_fen_kept(game, value),
    }
}

fn is_fen_kept(game: &Game, value: &str) -> bool {
    let written = fen::write(game[NodeId::START].position());
    // Castling, en passant and the move number each have more than one spelling.
    value.split_whitespace().enumerate().all(|(index, word)| match index {
        2 if game.is_chess960() && word.len() <= 4 => true,
        3 if word.parse::<Square>().is_ok() => true,
        5 if word == "0" => true,
        _ => written.split(' ').any(|it| it == word),
    })
}
