//! Keeping the terminal's pictures in step with the frames. Only what has changed is sent.

mod protocols;
#[cfg(test)]
mod tests;

use std::{
    collections::HashMap,
    io::{self, Write},
    mem,
};

use ratatui::{buffer::Buffer, layout::Rect};

pub use protocols::KITTY_DELETE_ALL;

use crate::{
    picture::{
        figure::Placed,
        pixels::{Pixels, View},
    },
    ui::{
        canvas::{PICTURED, Picture},
        look::{Graphics, Protocol},
    },
};

/// Past this many, the images that are not on the screen are forgotten.
const MOST_IMAGES: usize = 600;

/// What is seen of one square.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Content {
    figures: Vec<Placed>,
    view: View,
}

struct Image {
    id: u32,
    /// What draws it at the cursor. Kitty has the image already, and needs none.
    bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Gallery {
    graphics: Option<Graphics>,
    images: HashMap<Content, Image>,
    /// The id of the image that the terminal shows in each place.
    shown: HashMap<Rect, u32>,
    last_id: u32,
}

/// Kitty's name for one use of an image.
fn placement(cells: Rect) -> u32 {
    (u32::from(cells.y) << 16 | u32::from(cells.x)) + 1
}

impl Gallery {
    pub fn graphics(&self) -> Option<Graphics> {
        self.graphics
    }

    /// For a screen that is about to be cleared.
    pub fn start_over(&mut self, graphics: Option<Graphics>, out: &mut Vec<u8>) -> io::Result<()> {
        self.shown.clear();
        self.forget_unseen(out)?;
        self.graphics = graphics;
        Ok(())
    }

    /// Follows the text of the same frame, since text that is written erases a sixel picture.
    pub fn show(
        &mut self,
        pictures: Vec<Picture>,
        text: &Buffer,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let Some(Graphics { protocol, cell }) = self.graphics else { return Ok(()) };
        let pixels = |columns: u16, rows: u16| {
            (u32::from(columns) * u32::from(cell.0), u32::from(rows) * u32::from(cell.1))
        };
        let earlier = mem::take(&mut self.shown);
        for (index, Picture { cells, figures }) in pictures.iter().enumerate() {
            for part in visible_parts(*cells, &pictures[index + 1..], text) {
                let view = View {
                    square: pixels(cells.width, cells.height),
                    corner: pixels(part.x - cells.x, part.y - cells.y),
                    size: pixels(part.width, part.height),
                };
                let image =
                    self.image(Content { figures: figures.clone(), view }, part, protocol, out)?;
                let id = image.id;
                if earlier.get(&part) != Some(&id) {
                    write!(out, "\x1b[{};{}H", part.y + 1, part.x + 1)?;
                    match protocol {
                        Protocol::Kitty => protocols::kitty_place(id, placement(part), part, out)?,
                        Protocol::Sixel | Protocol::Iterm2 => out.extend(&image.bytes),
                    }
                }
                self.shown.insert(part, id);
            }
        }
        if protocol == Protocol::Kitty {
            // A placement that was made again under the same name has replaced the old one.
            let is_kept = |part, id| {
                self.shown
                    .iter()
                    .any(|(&it, &shown)| shown == id && placement(it) == placement(part))
            };
            for (&part, &id) in
                earlier.iter().filter(|&(part, id)| self.shown.get(part) != Some(id))
            {
                if !is_kept(part, id) {
                    protocols::kitty_remove(id, placement(part), out)?;
                }
            }
        }
        if self.images.len() > MOST_IMAGES { self.forget_unseen(out) } else { Ok(()) }
    }

    fn image(
        &mut self,
        content: Content,
        cells: Rect,
        protocol: Protocol,
        out: &mut Vec<u8>,
    ) -> io::Result<&Image> {
        if !self.images.contains_key(&content) {
            self.last_id += 1;
            let (pixels, mut bytes) = (Pixels::of(&content.figures, content.view), Vec::new());
            match protocol {
                Protocol::Kitty => protocols::kitty_send(self.last_id, &pixels, out)?,
                Protocol::Sixel => protocols::sixel(&pixels, content.view.size, &mut bytes)?,
                Protocol::Iterm2 => protocols::iterm2(&pixels, cells, &mut bytes)?,
            }
            self.images.insert(content.clone(), Image { id: self.last_id, bytes });
        }
        Ok(&self.images[&content])
    }

    fn forget_unseen(&mut self, out: &mut Vec<u8>) -> io::Result<()> {
        let is_kitty = self.graphics.is_some_and(|it| it.protocol == Protocol::Kitty);
        for (_, image) in
            self.images.extract_if(|_, image| !self.shown.values().any(|&id| id == image.id))
        {
            if is_kitty {
                protocols::kitty_forget(image.id, out)?;
            }
        }
        Ok(())
    }
}

/// The cells of a picture that nothing covers, as a few rectangles.
fn visible_parts(cells: Rect, later: &[Picture], text: &Buffer) -> Vec<Rect> {
    let covers = Vec::from_iter(later.iter().map(|it| it.cells).filter(|it| it.intersects(cells)));
    let mut parts: Vec<Rect> = Vec::new();
    for row in cells.intersection(text.area).rows() {
        let is_seen =
            |at| text[at].modifier.contains(PICTURED) && !covers.iter().any(|it| it.contains(at));
        let (seen, mut x) = (Vec::from_iter(row.positions().map(is_seen)), row.x);
        for run in seen.chunk_by(|one, other| one == other) {
            let part = Rect { x, width: run.len() as u16, ..row };
            x = part.right();
            match parts
                .iter_mut()
                .find(|it| (it.x, it.width, it.bottom()) == (part.x, part.width, part.y))
            {
                _ if !run[0] => {}
                Some(above) => above.height += 1,
                None => parts.push(part),
            }
        }
    }
    parts
}
