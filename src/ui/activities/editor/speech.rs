//! Whether the edited position is legal, in words.

use super::state::{Editor, is_colorless};
use crate::ui::{
    activity::Context,
    notice::{Notice, Tone, capitalized},
};

pub fn status(editor: &Editor, cx: &Context) -> Notice {
    // A piece in hand goes anywhere, so it has no destinations to list.
    if let Some(from) = cx.hand.held
        && let Some(piece) = editor.board().piece_at(from)
    {
        let (piece, from) = (capitalized(&piece.to_string()), cx.labels.label(from));
        return Notice::plain(format!(
            "{piece} on {from}: put it down on any square, or remove it."
        ));
    }
    let is_colorless = is_colorless(&editor.board());
    match editor.position() {
        Err(_) if is_colorless => Notice::plain(
            "Pieces with no colour make an exercise board. A game needs colours, or a \
                 complete set.",
        ),
        Err(faults) => {
            Notice::new(Tone::Bad, "Not legal", faults.message(cx.labels)).blaming(faults.squares())
        }
        Ok(position) => {
            let state = match (position.is_checkmate(), position.is_stalemate()) {
                (true, _) => "is checkmated",
                (_, true) => "is stalemated",
                _ => "to move",
            };
            let halves = " In a game, the half with a1 is White and the other Black.";
            let halves = if is_colorless { halves } else { "" };
            Notice::new(Tone::Good, "Legal", format!("{} {state}.{halves}", position.turn()))
        }
    }
}
