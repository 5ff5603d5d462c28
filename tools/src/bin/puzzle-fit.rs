//! Fits the weights of the puzzle rating to the features of a sample (see docs/tools.md), and
//! writes them as `assets/puzzle-rating.txt` has them. Every fifth puzzle is kept back to measure on.

use std::{collections::BTreeSet, error::Error, io};

use serde_json::Value;

/// Pulls the weight of a rare feature towards nothing.
const RIDGE: f64 = 3.0;
const SWEEPS: usize = 20_000;

struct Sample {
    features: Vec<f64>,
    rating: f64,
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// Least squares, by Gauss-Seidel on the normal equations.
fn fit(samples: &[Sample], count: usize) -> Vec<f64> {
    let (mut products, mut targets) = (vec![vec![0.0; count]; count], vec![0.0; count]);
    for sample in samples {
        for (row, value) in sample.features.iter().enumerate() {
            targets[row] += value * sample.rating;
            for (product, other) in products[row].iter_mut().zip(&sample.features) {
                *product += value * other;
            }
        }
    }
    let mut weights = vec![0.0; count];
    for _ in 0..SWEEPS {
        for row in 0..count {
            let others = dot(&products[row], &weights) - products[row][row] * weights[row];
            weights[row] = (targets[row] - others) / (products[row][row] + RIDGE);
        }
    }
    weights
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
        let value = |name: &&String| row["features"][name.as_str()].as_f64().unwrap_or(0.0);
        let rating = row["rating"].as_f64().ok_or("a puzzle has no rating")?;
        let sample = Sample { features: names.iter().map(value).collect(), rating };
        if index % 5 == 4 { kept.push(sample) } else { fitted.push(sample) }
    }
    let weights = fit(&fitted, names.len());
    for (name, weight) in names.iter().zip(&weights) {
        println!("{name} {weight:.1}");
    }
    let mean = fitted.iter().map(|it| it.rating).sum::<f64>() / fitted.len() as f64;
    let error = |guess: &dyn Fn(&Sample) -> f64| {
        kept.iter().map(|it| (guess(it) - it.rating).abs()).sum::<f64>() / kept.len() as f64
    };
    eprintln!(
        "Fitted to {}. The mean error on {} others is {:.0}, and {:.0} for the mean rating.",
        fitted.len(),
        kept.len(),
        error(&|it| dot(&weights, &it.features)),
        error(&|_| mean)
    );
    Ok(())
}
