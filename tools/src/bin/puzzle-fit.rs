//! Fits the network of the puzzle rating to the features of a sample (see docs/tools.md), and
//! writes it as `assets/puzzle-rating.txt` has it. Every fifth puzzle is kept back to measure on.

use std::{array, collections::BTreeSet, error::Error, io};

use serde_json::Value;

const UNITS: usize = 32;
const EPOCHS: usize = 60;
const RATE: f32 = 0.004;
/// Pulls each weight towards nothing, at each step.
const DECAY: f32 = 0.001;
/// The network learns ratings in thousands.
const SCALE: f32 = 1000.0;
/// A smaller error counts by its square, and a larger one as it is.
const SMALL_ERROR: f32 = 0.1;
/// The feature that is always 1.
const BASE: &str = "base";

type Units = [f32; UNITS];

#[derive(Clone)]
struct Sample {
    features: Vec<f32>,
    rating: f32,
}

struct Network {
    /// For each feature.
    hidden: Vec<Units>,
    output: Units,
}

impl Network {
    fn units(&self, sample: &Sample) -> Units {
        let mut units = [0.0; UNITS];
        for (weights, value) in self.hidden.iter().zip(&sample.features) {
            units.iter_mut().zip(weights).for_each(|(unit, weight)| *unit += weight * value);
        }
        units.map(|it| it.max(0.0))
    }

    fn rating(&self, units: &Units) -> f32 {
        units.iter().zip(&self.output).map(|(unit, weight)| unit * weight).sum()
    }

    fn learn(&mut self, sample: &Sample, rate: f32) {
        let units = self.units(sample);
        let error = (self.rating(&units) - sample.rating / SCALE) / SMALL_ERROR;
        let (step, keep) = (rate * error.clamp(-1.0, 1.0), 1.0 - rate * DECAY);
        let slopes: Units =
            array::from_fn(|it| if units[it] > 0.0 { step * self.output[it] } else { 0.0 });
        for (weights, value) in self.hidden.iter_mut().zip(&sample.features) {
            weights
                .iter_mut()
                .zip(&slopes)
                .for_each(|(it, slope)| *it = *it * keep - slope * value);
        }
        self.output.iter_mut().zip(&units).for_each(|(it, unit)| *it = *it * keep - step * unit);
    }
}

/// `base` is the index of the feature that is always 1.
fn fit(samples: &[Sample], base: usize) -> Network {
    let (mut samples, mut rng) = (samples.to_vec(), fastrand::Rng::with_seed(0));
    // Each feature is learnt with a mean of 0 and a spread near 1.
    let mean_of =
        |of: &dyn Fn(&Sample) -> f32| samples.iter().map(of).sum::<f32>() / samples.len() as f32;
    let scales = Vec::from_iter((0..samples[0].features.len()).map(|at| {
        let mean = mean_of(&|it| it.features[at]);
        let spread = mean_of(&|it| (it.features[at] - mean).powi(2)).sqrt().max(0.25);
        if at == base { (0.0, 1.0) } else { (mean, spread) }
    }));
    for sample in &mut samples {
        sample
            .features
            .iter_mut()
            .zip(&scales)
            .for_each(|(it, (mean, spread))| *it = (*it - mean) / spread);
    }
    let mut random = || array::from_fn(|_| 0.2 * rng.f32() - 0.1);
    let mut network =
        Network { hidden: scales.iter().map(|_| random()).collect(), output: random() };
    for epoch in 0..EPOCHS {
        rng.shuffle(&mut samples);
        let rate = RATE * (1.0 - epoch as f32 / EPOCHS as f32).powi(2);
        samples.iter().for_each(|it| network.learn(it, rate));
    }
    for (at, (mean, spread)) in scales.into_iter().enumerate() {
        for unit in 0..UNITS {
            network.hidden[at][unit] /= spread;
            network.hidden[base][unit] -= network.hidden[at][unit] * mean;
        }
    }
    network.output = network.output.map(|it| it * SCALE);
    network
}

fn mean_error(samples: &[Sample], guess: impl Fn(&Sample) -> f32) -> f32 {
    samples.iter().map(|it| (guess(it) - it.rating).abs()).sum::<f32>() / samples.len() as f32
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut rows: Vec<Value> = Vec::new();
    for line in io::stdin().lines() {
        rows.push(serde_json::from_str(&line?)?);
    }
    let names = BTreeSet::from_iter(
        rows.iter().filter_map(|row| row["features"].as_object()).flat_map(|it| it.keys()),
    );
    let (mut fitted, mut kept) = (Vec::new(), Vec::new());
    for (index, row) in rows.iter().enumerate() {
        let value = |name: &&String| row["features"][name.as_str()].as_f64().unwrap_or(0.0) as f32;
        let rating = row["rating"].as_f64().ok_or("a puzzle has no rating")? as f32;
        let sample = Sample { features: names.iter().map(value).collect(), rating };
        if index % 5 == 4 { kept.push(sample) } else { fitted.push(sample) }
    }
    let network = fit(&fitted, names.iter().position(|it| *it == BASE).ok_or("there is no base")?);
    let lines = names.iter().map(|it| it.as_str()).zip(&network.hidden);
    for (name, weights) in lines.chain([("output", &network.output)]) {
        println!("{name} {}", weights.map(|it| format!("{it:.4}")).join(" "));
    }
    let mean = fitted.iter().map(|it| it.rating).sum::<f32>() / fitted.len() as f32;
    eprintln!(
        "Fitted to {}. The mean error on {} others is {:.0}, and {:.0} for the mean rating.",
        fitted.len(),
        kept.len(),
        mean_error(&kept, |it| network.rating(&network.units(it))),
        mean_error(&kept, |_| mean)
    );
    Ok(())
}

#[test]
fn the_fit_learns_a_rating_that_no_sum_of_the_features_gives() {
    let mut rng = fastrand::Rng::with_seed(1);
    let samples = Vec::from_iter((0..600).map(|_| {
        let value = 10.0 * rng.f32();
        Sample { features: vec![value, 1.0], rating: 800.0 + 300.0 * (value - 5.0).abs() }
    }));
    let network = fit(&samples[..500], 1);
    let error = mean_error(&samples[500..], |it| network.rating(&network.units(it)));
    assert!(error < 60.0, "{error}");
}
