//! A picture in few colours, for GIF and sixel.
//!
//! A general quantiser averages, so that two squares of one colour come out different when they are
//! drawn apart. This keeps the commonest colours exactly, and only the edges of shapes are rounded.

use std::{cmp::Reverse, collections::HashMap};

use super::pixels::Pixels;

/// A rare colour gets its own place only if no other is as near as this, squared.
const NEAR: i32 = 40;
const COMMON: usize = 64;

pub struct Indexed {
    pub palette: Vec<[u8; 3]>,
    /// Row by row.
    pub indices: Vec<u8>,
}

fn distance(one: [u8; 3], other: [u8; 3]) -> i32 {
    one.into_iter().zip(other).map(|(a, b)| (i32::from(a) - i32::from(b)).pow(2)).sum()
}

impl Indexed {
    pub fn of(pixels: &Pixels) -> Indexed {
        let colors = Vec::from_iter(pixels.colors());
        let runs = || colors.chunk_by(|one, other| one == other);
        let mut counts: HashMap<[u8; 3], usize> = HashMap::new();
        for run in runs() {
            *counts.entry(run[0]).or_default() += run.len();
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_unstable_by_key(|&(color, count)| (Reverse(count), color));

        let (mut palette, mut places) = (Vec::<[u8; 3]>::new(), HashMap::new());
        for (color, count) in counts {
            let nearest = palette.iter().map(|&it| distance(it, color)).zip(0..=u8::MAX).min();
            let place = match nearest {
                Some((gap, place)) if palette.len() == 256 || gap <= NEAR && count < COMMON => {
                    place
                }
                _ => {
                    palette.push(color);
                    (palette.len() - 1) as u8
                }
            };
            places.insert(color, place);
        }
        let indices =
            runs().flat_map(|run| std::iter::repeat_n(places[&run[0]], run.len())).collect();
        Indexed { palette, indices }
    }
}
