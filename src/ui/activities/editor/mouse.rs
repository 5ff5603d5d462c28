//! The mouse in the editor: the palette, dragging, and taking pieces off.

use arbiter::engine::{Piece, Square};

use super::state::{Editor, SIDES, piece};
use crate::ui::{
    activity::Context,
    board::hand::{Grip, Hand},
    input::mouse::{Gesture, Target},
};

/// A piece that is put down off the board is gone.
pub fn put_down(editor: &mut Editor, hand: &mut Hand, from: Square, to: Option<Square>) {
    match to {
        Some(to) => editor.carry(from, to),
        None => editor.set(from, None),
    }
    (hand.held, hand.cursor) = (None, to.unwrap_or(from));
}

/// Places the palette's piece, or takes it away if it stands there already.
fn stamp(editor: &mut Editor, hand: &mut Hand, square: Square, piece: Piece) {
    let is_there = editor.board().piece_at(square) == Some(piece);
    editor.set(square, if is_there { None } else { Some(piece) });
    (hand.held, hand.cursor) = (None, square);
}

pub fn take(editor: &mut Editor, gesture: Gesture, target: Target, cx: &mut Context) {
    let hand = &mut cx.hand;
    let brush = editor.brush.map(|role| piece(editor.side, role));
    let grip = hand.grip;
    if matches!(gesture, Gesture::Press | Gesture::RightPress) {
        cx.notice = None;
    }
    if matches!(gesture, Gesture::Press | Gesture::RightPress | Gesture::Release) {
        hand.grip = Grip::None;
    }
    let square = if let Target::Square(square) = target { Some(square) } else { None };
    match (gesture, target, hand.held) {
        (Gesture::Press, Target::Item(row), _) => editor.side = SIDES[row % 3],
        (Gesture::Press, Target::Piece(piece), _) => {
            (editor.side, editor.brush) = (piece.color(), Some(piece.role()));
            let grip = if brush == Some(piece) { Grip::Again } else { Grip::Fresh };
            (hand.held, hand.grip) = (None, grip);
        }
        (Gesture::Press, Target::Square(to), Some(from)) => put_down(editor, hand, from, Some(to)),
        (Gesture::Press, Target::Square(square), None) => {
            hand.cursor = square;
            if editor.board().piece_at(square).is_some() {
                (hand.held, hand.grip) = (Some(square), Grip::Fresh);
            } else if let Some(piece) = brush {
                stamp(editor, hand, square, piece);
            }
        }
        (Gesture::RightPress, Target::Square(square), _) => put_down(editor, hand, square, None),
        (Gesture::Press | Gesture::RightPress, ..) => {
            (editor.brush, hand.held) = (None, None);
        }
        _ if grip == Grip::None => {}
        (Gesture::Drag, Target::Square(square), _) => hand.cursor = square,
        (Gesture::Release, _, Some(from)) if square == Some(from) => {
            hand.cursor = from;
            if let Some(piece) = brush {
                stamp(editor, hand, from, piece);
            }
        }
        (Gesture::Release, _, Some(from)) => put_down(editor, hand, from, square),
        // With nothing in hand, the press was on the palette.
        (Gesture::Release, Target::Square(square), None) => {
            editor.set(square, brush);
            (editor.brush, hand.cursor) = (None, square);
        }
        (Gesture::Release, _, None) if grip == Grip::Again => editor.brush = None,
        _ => {}
    }
}
