//! Scores positions with Stockfish 15.1's network, from the file that its `export_net` writes.
//!
//! Asking Stockfish itself gives the same scores, but takes thirty times as long.

use std::{fs, path::Path};

use arbiter::engine::{Color, Position, Role};

use super::labels::{Man, men};
use crate::Fallible;

const WIDTH: usize = 1024;
/// Eleven kinds of piece on each square, for each of the king's 32 squares.
const INPUTS: usize = 32 * 11 * 64;
const PHASES: usize = 8;
/// What the pieces other than pawns are worth to Stockfish, which scales its scores by their sum.
const PIECES: [(Role, i32); 4] =
    [(Role::Knight, 781), (Role::Bishop, 825), (Role::Rook, 1276), (Role::Queen, 2538)];

pub struct Teacher {
    base: Vec<i16>,
    rows: Vec<i16>,
    material: Vec<i32>,
    phases: Vec<[Layer; 3]>,
}

struct Layer {
    offsets: Vec<i32>,
    weights: Vec<i16>,
}

/// One side's sums over the pieces.
#[derive(Clone)]
struct View {
    sums: [i16; WIDTH],
    material: [i32; PHASES],
}

/// A position whose near relatives are quick to score.
pub struct Parent<'a> {
    teacher: &'a Teacher,
    position: Position,
    views: [View; 2],
}

fn take<T: bytemuck::Pod>(bytes: &mut &[u8], count: usize) -> Option<Vec<T>> {
    Some(bytemuck::pod_collect_to_vec(bytes.split_off(..count * size_of::<T>())?))
}

impl Layer {
    fn read(bytes: &mut &[u8], inputs: usize, outputs: usize) -> Option<Layer> {
        let offsets = take(bytes, outputs)?;
        let weights = take::<i8>(bytes, inputs * outputs)?.into_iter().map(i16::from).collect();
        Some(Layer { offsets, weights })
    }

    fn run<const I: usize, const O: usize>(&self, inputs: &[i16; I]) -> [i32; O] {
        let rows = self.weights.as_chunks::<I>().0;
        std::array::from_fn(|at| {
            let products = rows[at].iter().zip(inputs).map(|(&a, &b)| i32::from(a) * i32::from(b));
            products.fold(self.offsets[at], i32::wrapping_add)
        })
    }
}

fn input(position: &Position, side: Color, man: Man) -> usize {
    let (king, man) = (position.king(side), usize::from(man));
    let flip = (side as usize * 56) | if king.file() < 4 { 7 } else { 0 };
    let place = (king.rank() ^ (7 - side as u8 * 7)) * 4 + king.file().min(7 - king.file());
    let kind = (man % 384 / 64 * 2 + usize::from(man / 384 != side as usize)).min(10);
    (usize::from(place) * 11 + kind) * 64 + ((man % 64) ^ flip)
}

impl Teacher {
    pub fn open(path: &Path) -> Fallible<Teacher> {
        let bytes = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
        let other = || format!("{} is not a network of Stockfish 15.1", path.display());
        Ok(Teacher::read(&bytes).ok_or_else(other)?)
    }

    fn read(mut bytes: &[u8]) -> Option<Teacher> {
        let bytes = &mut bytes;
        // A description, and then a checksum before each part.
        let description = take::<u32>(bytes, 3)?[2] as usize;
        take::<u8>(bytes, description + 4)?;
        let (base, rows) = (take(bytes, WIDTH)?, take(bytes, INPUTS * WIDTH)?);
        let material = take(bytes, INPUTS * PHASES)?;
        let phase = |_| {
            take::<u32>(bytes, 1)?;
            let mut layer = |inputs, outputs| Layer::read(bytes, inputs, outputs);
            Some([layer(WIDTH, 16)?, layer(32, 32)?, layer(32, 1)?])
        };
        let phases = (0..PHASES).map(phase).collect::<Option<_>>()?;
        bytes.is_empty().then_some(Teacher { base, rows, material, phases })
    }

    fn change<const SIGN: i16>(&self, view: &mut View, input: usize) {
        for (sum, value) in view.sums.iter_mut().zip(&self.rows.as_chunks::<WIDTH>().0[input]) {
            *sum = sum.wrapping_add(SIGN.wrapping_mul(*value));
        }
        for (sum, value) in view.material.iter_mut().zip(&self.material[input * PHASES..]) {
            *sum += i32::from(SIGN) * value;
        }
    }

    fn view(&self, position: &Position, side: Color) -> View {
        let mut view = View { sums: self.base.as_chunks().0[0], material: [0; PHASES] };
        for man in men(position, None) {
            self.change::<1>(&mut view, input(position, side, man));
        }
        view
    }

    pub fn parent(&self, position: Position) -> Parent<'_> {
        Parent { teacher: self, position, views: Color::ALL.map(|it| self.view(&position, it)) }
    }

    /// In centipawns, for the side to move, whose view is first.
    fn score(&self, position: &Position, views: [&View; 2]) -> i32 {
        let count =
            |role| Color::ALL.iter().map(|&it| position.pieces(it, role).len() as i32).sum::<i32>();
        let phase = (Role::ALL.into_iter().map(count).sum::<i32>() as usize - 1) / 4;
        let [first, second, third] = &self.phases[phase];
        let mut products = [0; WIDTH];
        for (half, view) in products.as_chunks_mut::<{ WIDTH / 2 }>().0.iter_mut().zip(views) {
            let pairs = view.sums.iter().zip(&view.sums[WIDTH / 2..]);
            for (product, (&a, &b)) in half.iter_mut().zip(pairs) {
                *product = (a.clamp(0, 127) * b.clamp(0, 127)) >> 7;
            }
        }
        let cut = |sum: i32| (sum >> 6).clamp(0, 127) as i16;
        let (sums, mut inner): ([i32; 16], _) = (first.run(&products), [0; 32]);
        for at in 0..15 {
            inner[at] = (i64::from(sums[at]).pow(2) >> 19).min(127) as i16;
            inner[15 + at] = cut(sums[at]);
        }
        let [last] = third.run(&second.run::<32, 32>(&inner).map(cut));
        let placing = i64::from(last) + i64::from(sums[15]) * 9600 / (127 * 64);
        let material = i64::from(views[0].material[phase] - views[1].material[phase]) / 2;

        let worth = |(role, worth): (Role, i32)| worth * count(role);
        let pieces = i64::from(PIECES.into_iter().map(worth).sum::<i32>());
        let lean = 24 - pieces / 9560;
        let value = ((1024 - lean) * material + (1024 + lean) * placing) / (1024 * 16);
        (value * (1064 + 106 * pieces / 5120) / 1024 * 195 / 211 * 100 / 361) as i32
    }
}

impl Parent<'_> {
    /// In centipawns, for White.
    pub fn score(&self, leaf: &Position) -> i16 {
        let (teacher, parent) = (self.teacher, &self.position);
        let (added, removed) = (men(leaf, Some(parent)), men(parent, Some(leaf)));
        let [own, other] = [leaf.turn(), !leaf.turn()].map(|side| {
            if leaf.king(side) != parent.king(side) {
                return teacher.view(leaf, side);
            }
            let mut view = self.views[side as usize].clone();
            added.iter().for_each(|&it| teacher.change::<1>(&mut view, input(leaf, side, it)));
            removed.iter().for_each(|&it| teacher.change::<-1>(&mut view, input(leaf, side, it)));
            view
        });
        let score = teacher.score(leaf, [&own, &other]).clamp(-10_000, 10_000) as i16;
        if leaf.turn() == Color::White { score } else { -score }
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use arbiter::notation::fen;

    use super::*;

    #[test]
    #[ignore = "needs Debian's Stockfish 15.1"]
    fn the_scores_are_those_that_stockfish_gives() {
        let folder = tempfile::tempdir().unwrap();
        let ask = |commands: &str| {
            let file = folder.path().join("commands");
            fs::write(&file, commands).unwrap();
            let mut engine = Command::new("stockfish");
            let output = engine.current_dir(&folder).stdin(fs::File::open(file).unwrap()).output();
            String::from_utf8(output.unwrap().stdout).unwrap()
        };
        ask("export_net teacher.nnue\n");
        let teacher = Teacher::open(&folder.path().join("teacher.nnue")).unwrap();
        let (mut commands, mut scores) = (String::new(), Vec::new());
        for board in [
            "r3k2r/pp3ppp/2n2q2/8/8/2N2N2/PP2QPPP/R3K2R b KQkq",
            "8/5pk1/6p1/R7/5P2/r5P1/6K1/8 w -",
            "2kr1b1r/ppq2ppp/2p1pn2/8/3P4/5N2/PPP1QPPP/R1B2RK1 w -",
        ] {
            let mut start = fen::parse(&format!("{board} - 0 1")).unwrap();
            start = start.play(start.legal_moves()[0]).unwrap();
            let moves = start.legal_moves();
            let leaves = moves.iter().map(|&mv| start.play(mv).unwrap());
            for leaf in leaves.filter(|it| !it.is_check()) {
                let text = fen::write(&leaf);
                commands +=
                    &format!("position fen {} 0 1\neval\n", text.rsplitn(3, ' ').last().unwrap());
                scores.push(teacher.parent(start).score(&leaf));
            }
        }
        let answers = ask(&commands);
        let pawns = |line: &str| {
            line.strip_prefix("Final evaluation")?.split_whitespace().next()?.parse().ok()
        };
        let theirs: Vec<f32> = answers.lines().filter_map(pawns).collect();
        assert_eq!(theirs.len(), scores.len());
        for (ours, theirs) in scores.into_iter().zip(theirs) {
            assert!((f32::from(ours) - theirs * 100.0).abs() < 4.0, "{ours} for {theirs}");
        }
    }
}
