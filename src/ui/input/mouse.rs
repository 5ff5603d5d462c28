//! What the mouse does, and where.

use arbiter::{
    engine::{Move, Piece, Square},
    game::{NodeId, ShapeColor},
};

use super::key::Key;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gesture {
    Press,
    Drag,
    Release,
    RightPress,
    RightDrag,
    /// With the colour that the keys held down ask for.
    RightRelease(Option<ShapeColor>),
    WheelUp,
    WheelDown,
}

/// What is drawn under the mouse.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Nothing,
    Square(Square),
    /// A piece of the editor's palette.
    Piece(Piece),
    /// A move in the panel's list, counted from 0.
    Move(usize),
    /// A move of the main line, on the review's graph.
    MainMove(usize),
    /// A move of the whole tree, and the sign that folds the variation that starts with one.
    Node(NodeId),
    Fold(NodeId),
    /// A move that the opening tree lists.
    Branch(Move),
    /// The heading of a column, counted from 0.
    Column(usize),
    /// A line or choice of the topmost dialog.
    Item(usize),
    /// The arrow before the value on a form's line.
    Earlier(usize),
    /// The name of a key, which a click presses.
    Key(Key),
    OutsideDialog,
}
