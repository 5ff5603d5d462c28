//! Drawing arrows and circles, by key or with the right button.

use arbiter::{
    engine::Square,
    game::{NodeId, Shape, ShapeColor},
};

use crate::ui::{
    activity::Context,
    commands::Action,
    notice::{Notice, Tone},
};

const COLORS: [(ShapeColor, &str); 4] = [
    (ShapeColor::Green, "Green"),
    (ShapeColor::Red, "Red"),
    (ShapeColor::Yellow, "Yellow"),
    (ShapeColor::Blue, "Blue"),
];

#[derive(Default)]
pub struct Pen {
    /// The move that is being drawn on, and the square where the arrow starts.
    start: Option<(NodeId, Square)>,
    color: usize,
}

impl Pen {
    pub fn is_down(&self) -> bool {
        self.start.is_some()
    }

    pub fn put_down(&mut self, node: NodeId, square: Square) {
        self.start = Some((node, square));
    }

    pub fn next_color(&mut self) {
        self.color = (self.color + 1) % COLORS.len();
    }

    /// What would be drawn if it were lifted on a square.
    pub fn shape(&self, to: Square) -> Option<Shape> {
        self.start.map(|(_, from)| Shape { from, to, color: COLORS[self.color].0 })
    }

    /// What has been drawn, and on which move. With no square, nothing has.
    pub fn lift(&mut self, to: Option<Square>) -> Option<(NodeId, Shape)> {
        let shape = to.and_then(|to| self.shape(to));
        self.start.take().map(|(node, _)| node).zip(shape)
    }

    /// An arrow is about one position, so it is given up when that goes.
    pub fn lift_unless_at(&mut self, current: NodeId) {
        self.start.take_if(|(node, _)| *node != current);
    }

    pub fn status(&self, cx: &Context) -> Option<Notice> {
        let (_, from) = self.start?;
        let [end, color] = [Action::Arrow, Action::Next].map(|it| cx.key_for(it));
        let text = format!(
            "{} from {}. {end} ends it, and {color} changes the colour. Drawing it again takes it away.",
            COLORS[self.color].1,
            cx.labels.label(from)
        );
        Some(Notice::new(Tone::Plain, "Arrow", text))
    }
}
