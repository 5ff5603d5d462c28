//! Comparing two programs on a noisy machine: runs alternate, and medians are reported.

use crate::Result;

const PAIRS: usize = 15;

/// How a cost, in seconds or bytes, is shown.
#[derive(Clone, Copy)]
pub enum Unit {
    Milliseconds,
    Kilobytes,
    Mebibytes,
    /// Millions of things a second, for a run that handles this many.
    Rate(f64, &'static str),
}

impl Unit {
    pub fn show(self, cost: f64) -> String {
        let (figure, unit) = match self {
            Unit::Milliseconds => (cost * 1e3, "ms"),
            Unit::Kilobytes => (cost / 1e3, "KB"),
            Unit::Mebibytes => (cost / f64::from(1 << 20), "MiB"),
            Unit::Rate(things, unit) => (things / cost / 1e6, unit),
        };
        let decimals = usize::from(figure < 10.0) + usize::from(figure < 1.0);
        format!("{figure:.decimals$} {unit}")
    }
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints a row for each of the costs that a run gives.
pub fn compare<const N: usize>(
    rows: [(&str, Unit); N],
    rival: &str,
    mut ours: impl FnMut() -> Result<[f64; N]>,
    mut theirs: impl FnMut() -> Result<[f64; N]>,
) -> Result<()> {
    let pair = |index: usize| {
        if index.is_multiple_of(2) {
            Ok((ours()?, theirs()?))
        } else {
            theirs().and_then(|theirs| Ok((ours()?, theirs)))
        }
    };
    let pairs: Vec<_> = (0..PAIRS).map(pair).collect::<Result<_>>()?;
    for (row, (work, unit)) in rows.into_iter().enumerate() {
        let ours = unit.show(median(pairs.iter().map(|pair| pair.0[row])));
        let theirs = unit.show(median(pairs.iter().map(|pair| pair.1[row])));
        let ratio = median(pairs.iter().map(|pair| pair.1[row] / pair.0[row]));
        println!("| {work} | {ours} | {rival} | {theirs} | {ratio:.2}× |");
    }
    Ok(())
}
