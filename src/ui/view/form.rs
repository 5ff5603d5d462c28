//! A form, drawn where it leaves the board in view.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    canvas::{Canvas, cut, right_of},
    dialog::frame,
};
use crate::ui::{dialog::Form, message::Target};

const LABEL: u16 = 11;
const VALUE: u16 = 18;

pub fn draw(canvas: &mut Canvas, panel: Rect, form: &Form) {
    let (screen, palette) = (canvas.area(), &canvas.look.palette);
    let size = (LABEL + VALUE, form.shown().len() as u16);
    let beside = panel.width >= size.0 + 3;
    let over = if beside {
        Rect { x: panel.x + 1, ..panel }
    } else {
        Rect { y: screen.bottom(), ..screen }
    };
    if beside {
        canvas.clear(panel);
    }
    let hints = [("←→", "change"), ("Enter", form.verb)];
    let inside = frame(canvas, over, size, form.title, &hints);
    for (area, index) in inside.rows().zip(form.shown()) {
        let field = &form.fields[index];
        let is_selected = index == form.selected;
        let label = if is_selected { Style::new().bold() } else { Style::new() };
        canvas.line(area, Span::styled(field.label, label));
        let place = right_of(area, LABEL);
        let value = cut(field.value(), place.width.saturating_sub(4));
        canvas.line(place, Line::raw(value).centered());
        canvas.put(place.x + 1, place.y, "‹", palette.muted);
        canvas.put(place.right().saturating_sub(2), place.y, "›", palette.muted);
        if is_selected {
            canvas.restyle(place, palette.chosen());
        }
        canvas.target(area, Target::Item(index));
        canvas.target(Rect { width: 3, ..place }, Target::Earlier(index));
    }
}
