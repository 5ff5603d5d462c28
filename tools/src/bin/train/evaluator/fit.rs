//! Trains the network that scores positions.

use std::{fs, path::PathBuf};

use arbiter::{
    bot::evaluator::network::{
        BASE, MEN, OFFSETS, ONE, OUTPUT_ONE, OUTPUTS, ROWS, Viewpoint, WIDTH, phase,
    },
    engine::{Color, Role},
};

use super::labels::{self, Family, Leaf, Man};
use crate::{
    Fallible,
    descent::{self, Model, Schedule, Tally, noise},
    games,
};

/// The labels' centipawns that an output of one stands for.
const UNIT: f32 = 320.0;
/// The output at which a larger lead starts to matter less.
const KNEE: f32 = 1.25;
/// The search compares near relatives, so an error counts this much more if they do not share it.
const UNSHARED: f32 = 1.0;
/// A larger error pulls no harder, since it mostly comes from a tactic that no evaluation sees.
const LARGEST_ERROR: f32 = 0.16;
const WATCHED: usize = 20_000;
const LANES: usize = 16;
const PART: usize = 96;

type Row = [f32; WIDTH];

#[derive(clap::Args)]
pub struct Args {
    /// What `label` wrote. Several files may be given.
    #[arg(long, required = true)]
    labels: Vec<PathBuf>,
    #[command(flatten)]
    schedule: Schedule,
}

struct Scorer;

/// A row that starts on a cache line.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Lined(Row);

#[derive(Clone)]
#[repr(align(64))]
struct Views([Row; 2]);

/// A leaf's way through the network.
struct Pass<'a> {
    leaf: Leaf<'a>,
    points: [Viewpoint; 2],
    phase: usize,
    /// For White, on the curve.
    error: f32,
    /// How much the output moves the error.
    slope: f32,
}

fn add(sum: &mut Row, row: &Row, factor: f32) {
    sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += value * factor);
}

/// A score on a curve that flattens, and the curve's slope there.
fn curve(output: f32) -> (f32, f32) {
    let fall = (1.0 + (output / KNEE).powi(2)).sqrt().recip();
    (output * fall, fall.powi(3))
}

fn viewpoint(men: &[Man], side: Color) -> Option<Viewpoint> {
    let king = men.iter().find(|&&it| it / 64 == side as u16 * 6 + Role::King as u16)?;
    Some(Viewpoint::new(side, usize::from(king % 64)))
}

fn output_row(phase: usize, turn: Color, side: usize) -> usize {
    OUTPUTS + 2 * phase + usize::from(turn as usize != side)
}

/// The rows of a whole board, as one side sees it.
fn rows(men: &[Man], point: Viewpoint) -> impl Iterator<Item = usize> {
    men.iter().map(move |&man| point.row(man.into())).chain([BASE])
}

fn changes<'a>(leaf: &Leaf<'a>, point: Viewpoint) -> impl Iterator<Item = (usize, f32)> + use<'a> {
    let signed = |men: &'a [Man], sign| men.iter().map(move |&it| (point.row(it.into()), sign));
    signed(leaf.added, 1.0).chain(signed(leaf.removed, -1.0))
}

fn sum_of(weights: &[Row], men: &[Man], point: Viewpoint) -> Row {
    let mut sum = [0.0; WIDTH];
    // A part at a time, which stays in the registers.
    for (at, part) in sum.as_chunks_mut::<PART>().0.iter_mut().enumerate() {
        let mut total = [0.0; PART];
        for row in rows(men, point) {
            total
                .iter_mut()
                .zip(&weights[row].as_chunks::<PART>().0[at])
                .for_each(|(a, b)| *a += b);
        }
        *part = total;
    }
    sum
}

/// The rows that the program uses. In training, a piece's row is its own plus one that all the
/// king's places share, so that a rare place learns from the common ones.
fn joined(weights: &[Row]) -> Vec<Lined> {
    let (own, shared) = weights.split_at(ROWS);
    let mut rows: Vec<_> = own.iter().copied().map(Lined).collect();
    for (row, shared) in rows[..BASE].iter_mut().zip(shared.iter().cycle()) {
        add(&mut row.0, shared, 1.0);
    }
    rows
}

/// Fills in the views of each leaf.
fn forward<'a>(
    weights: &[Row],
    family: Family<'a>,
    points: [Viewpoint; 2],
    views: &mut [Views],
) -> Vec<Pass<'a>> {
    let men = family.men();
    let parent = Views(points.map(|point| sum_of(weights, men, point)));
    let pass = |(leaf, views): (Leaf<'a>, &mut Views)| {
        let own =
            Color::ALL.map(|side| viewpoint(leaf.added, side).unwrap_or(points[side as usize]));
        let phase = phase(men.len() + leaf.added.len() - leaf.removed.len());
        let mut sums = [0.0; LANES];
        for (side, view) in views.0.iter_mut().enumerate() {
            if own[side] == points[side] {
                *view = parent.0[side];
            } else {
                *view = sum_of(weights, men, own[side]);
            }
            changes(&leaf, own[side]).for_each(|(row, sign)| add(view, &weights[row], sign));
            let output = weights[output_row(phase, leaf.turn, side)].as_chunks::<LANES>().0;
            for (values, output) in view.as_chunks::<LANES>().0.iter().zip(output) {
                for at in 0..LANES {
                    sums[at] += values[at].clamp(0.0, 1.0).powi(2) * output[at];
                }
            }
        }
        let sign = if leaf.turn == Color::White { 1.0 } else { -1.0 };
        let (value, slope) = curve(sign * (sums.iter().sum::<f32>() + weights[OFFSETS][phase]));
        let error = value - curve(f32::from(leaf.score) / UNIT).0;
        Pass { leaf, points: own, phase, error, slope: sign * slope }
    };
    family.leaves().zip(views).map(pass).collect()
}

fn learn(weights: &[Row], family: Family, views: &mut [Views], gradient: &mut [Row]) -> Tally {
    let men = family.men();
    let points = Color::ALL.map(|side| viewpoint(men, side).expect("each side has a king"));
    let passes = forward(weights, family, points, views);
    let pull = |error: f32| error.clamp(-LARGEST_ERROR, LARGEST_ERROR);
    let shared = passes.iter().map(|it| pull(it.error)).sum::<f32>() / passes.len() as f32;
    let (mut parent, mut tally) = (Views([[0.0; WIDTH]; 2]), Tally::default());
    for (Pass { leaf, points: own, phase, error, slope }, views) in passes.into_iter().zip(views) {
        let slope = slope * (pull(error) + UNSHARED * (pull(error) - shared));
        gradient[OFFSETS][phase] += slope;
        for (side, view) in views.0.iter_mut().enumerate() {
            let row = output_row(phase, leaf.turn, side);
            // From here on a view holds its own gradient.
            for ((value, sum), weight) in view.iter_mut().zip(&mut gradient[row]).zip(&weights[row])
            {
                let cut = value.clamp(0.0, 1.0);
                *sum += slope * cut * cut;
                *value = if *value < 1.0 { 2.0 * slope * cut * weight } else { 0.0 };
            }
            changes(&leaf, own[side]).for_each(|(row, sign)| add(&mut gradient[row], view, sign));
            if own[side] == points[side] {
                add(&mut parent.0[side], view, 1.0);
            } else {
                rows(men, own[side]).for_each(|row| add(&mut gradient[row], view, 1.0));
            }
        }
        let (loss, figure) = (f64::from(error * error), f64::from(error.abs() * UNIT));
        tally += Tally { count: 1.0, loss, figure };
    }
    for (point, view) in points.into_iter().zip(&parent.0) {
        rows(men, point).for_each(|row| add(&mut gradient[row], view, 1.0));
    }
    tally
}

impl Model for Scorer {
    type Example = Family<'static>;
    const FIGURE: &str = "mean error";

    fn first_weights(rng: &mut fastrand::Rng) -> Vec<f32> {
        let mut rows: Vec<Row> =
            (0..ROWS + MEN).map(|_| [(); WIDTH].map(|()| noise(rng, 0.06))).collect();
        rows[..BASE].fill([0.0; WIDTH]);
        // The phases start alike, so that they come to use the views alike.
        for row in OUTPUTS + 2..OFFSETS {
            rows[row] = rows[row - 2];
        }
        (rows[BASE], rows[OFFSETS]) = ([0.1; WIDTH], [0.0; WIDTH]);
        rows.into_flattened()
    }

    fn learn(weights: &[f32], examples: &[&Family], gradient: &mut [f32]) -> Tally {
        let (weights, gradient) = (joined(weights.as_chunks().0), gradient.as_chunks_mut().0);
        let (mut views, mut tally) = (vec![Views([[0.0; WIDTH]; 2]); 16], Tally::default());
        // Families with their kings in the same places use the same rows, which stay in the cache.
        let mut families: Vec<Family> = examples.iter().map(|it| **it).collect();
        let first_row = |it: &Family, side| viewpoint(it.men(), side).map(|it| it.row(0) / MEN);
        families.sort_by_cached_key(|it| Color::ALL.map(|side| first_row(it, side)));
        for family in families {
            tally += learn(bytemuck::cast_slice(&weights), family, &mut views, gradient);
        }
        let (own, shared) = gradient.split_at_mut(ROWS);
        for (at, row) in own[..BASE].iter().enumerate() {
            add(&mut shared[at % MEN], row, 1.0);
        }
        tally
    }

    fn confine(weights: &mut [f32]) {
        for weight in &mut weights[OUTPUTS * WIDTH..OFFSETS * WIDTH] {
            *weight = weight.clamp(-1.0, 1.0);
        }
    }

    fn file(weights: &[f32]) -> Vec<u8> {
        let whole = |(at, weight): (usize, &f32)| {
            let one = if (OUTPUTS..OFFSETS).contains(&(at / WIDTH)) { OUTPUT_ONE } else { ONE };
            ((weight * f32::from(one)).round() as i16).to_le_bytes()
        };
        let rows = joined(weights.as_chunks().0);
        rows.iter().flat_map(|it| &it.0).enumerate().flat_map(whole).collect()
    }
}

pub fn run(args: &Args) -> Fallible<()> {
    let (mut examples, mut held_out) = (Vec::new(), Vec::new());
    for path in &args.labels {
        let bytes = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
        for (number, game) in labels::games(bytemuck::pod_collect_to_vec(&bytes).leak()) {
            let part = if games::is_held_out(number) { &mut held_out } else { &mut examples };
            part.extend(labels::families(game).filter(|it| it.leaves().next().is_some()));
        }
    }
    held_out.truncate(WATCHED);
    descent::train::<Scorer>(&args.schedule, &examples, &held_out)
}

#[cfg(test)]
mod tests {
    use arbiter::{
        bot::evaluator::{Network, evaluate, network::CENTIPAWNS},
        notation::fen,
    };

    use super::*;

    #[test]
    fn the_program_gives_the_scores_that_were_learnt() {
        let parent = fen::parse("r3k2r/pp3ppp/2n5/8/3q4/2N2N2/PP3PPP/R3K2R w KQkq - 0 1").unwrap();
        // Among them are captures, castling, and king moves that turn the board round.
        let moves = parent.legal_moves();
        let chosen = moves.iter().filter(|it| matches!(it.role(), Role::King | Role::Knight));
        let label = |(at, &mv): (i16, _)| (parent.play(mv).unwrap(), 40 * at - 300);
        let leaves: Vec<_> = (0..16).zip(chosen).map(label).collect();
        let mut words = Vec::new();
        labels::write_family(&mut words, &parent, &leaves);
        let family = labels::families(words.leak()).next().unwrap();

        let mut weights = Scorer::first_weights(&mut fastrand::Rng::with_seed(0));
        for _ in 0..300 {
            let mut gradient = vec![0.0; weights.len()];
            Scorer::learn(&weights, &[&family], &mut gradient);
            weights.iter_mut().zip(gradient).for_each(|(weight, slope)| *weight -= 0.005 * slope);
        }
        let numbers = bytemuck::pod_collect_to_vec(&Scorer::file(&weights)).leak();
        let network = Network::of(numbers).unwrap();
        for (leaf, label) in leaves {
            let expected = -f32::from(label) / UNIT * CENTIPAWNS as f32;
            let score = evaluate(&leaf, network) as f32;
            assert!((score - expected).abs() < 45.0, "{score} for {expected}");
        }
    }
}
