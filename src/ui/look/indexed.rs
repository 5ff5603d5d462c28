//! A theme in 256 colours: the nearest ones that keep what the theme's own colours achieve.

use super::rgb::{ColorVisions, Light, Oklab, Rgb};

/// The first fixed colour. Those before it differ from one terminal to the next.
pub const BLACK: u8 = 16;
pub const WHITE: u8 = 231;

pub const PIECE_CONTRAST: f32 = 3.0;
pub const TEXT_CONTRAST: f32 = 4.0;
/// The distance in Oklab that tells two squares apart.
pub const DISTINCT: f32 = 0.05;

/// The colour of an index from [`BLACK`] up.
pub fn rgb(index: u8) -> Rgb {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    if index > WHITE {
        return Rgb([8 + 10 * (index - WHITE - 1); 3]);
    }
    let cube = usize::from(index - BLACK);
    Rgb([cube / 36, cube / 6 % 6, cube % 6].map(|level| LEVELS[level]))
}

struct Entry {
    index: u8,
    light: Light,
    oklab: Oklab,
}

pub struct ColorTable(Vec<Entry>);

impl ColorTable {
    pub fn new() -> ColorTable {
        let entry = |index| {
            let light = rgb(index).light();
            Entry { index, light, oklab: light.oklab() }
        };
        ColorTable((BLACK..=u8::MAX).map(entry).collect())
    }

    pub fn nearest(&self, color: Rgb) -> u8 {
        self.nearest_where(color, |_| true)
    }

    /// A colour that reads on white and on black, as far as the wanted one does.
    pub fn text(&self, color: Rgb) -> u8 {
        let needs = [Rgb::WHITE, Rgb::BLACK]
            .map(|ground| (ground.light(), color.contrast(ground).min(TEXT_CONTRAST)));
        self.nearest_where(color, |entry| has_contrast(entry, needs))
    }

    /// Pairs of squares, the plain one first. Both sides stand out on each, no wash looks like a
    /// plain square, and no two washes that differ share a colour.
    pub fn squares<const N: usize>(&self, wanted: [[Rgb; 2]; N], sides: [Rgb; 2]) -> [[u8; 2]; N] {
        let sides = sides.map(|side| (side, rgb(self.nearest(side)).light()));
        let mut plain: Vec<(ColorVisions, ColorVisions)> = Vec::new();
        let mut taken: Vec<(Oklab, u8)> = Vec::new();
        let mut choose = |color: Rgb| {
            let (visions, oklab) = (color.light().visions(), color.light().oklab());
            let needs =
                sides.map(|(side, shown)| (shown, color.contrast(side).min(PIECE_CONTRAST)));
            let index = self.nearest_where(color, |entry| {
                let is_another = |&(other, index): &(Oklab, u8)| {
                    index == entry.index && other.distance(oklab) > 2.0 * DISTINCT
                };
                let is_distinct = |&(wanted, shown): &(ColorVisions, ColorVisions)| {
                    entry.light.visions().distance(shown) >= visions.distance(wanted).min(DISTINCT)
                };
                has_contrast(entry, needs)
                    && !taken.iter().any(is_another)
                    && plain.iter().all(is_distinct)
            });
            if plain.len() < 2 {
                plain.push((visions, rgb(index).light().visions()));
            }
            taken.push((oklab, index));
            index
        };
        wanted.map(|pair| pair.map(&mut choose))
    }

    /// If no colour suits, the nearest of all.
    fn nearest_where(&self, color: Rgb, suits: impl Fn(&Entry) -> bool) -> u8 {
        let wanted = color.light().oklab();
        let mut best: Option<(f32, u8)> = None;
        for entry in &self.0 {
            let mismatch = wanted.mismatch(entry.oklab);
            if best.is_none_or(|(least, _)| mismatch < least) && suits(entry) {
                best = Some((mismatch, entry.index));
            }
        }
        best.map_or_else(|| self.nearest(color), |(_, index)| index)
    }
}

fn has_contrast(entry: &Entry, needs: [(Light, f32); 2]) -> bool {
    needs.iter().all(|&(other, least)| entry.light.contrast(other) >= least)
}
