//! A Poisson regression of each habit's count on rating and pace.

use serde_json::Value;

use crate::{
    Fallible, Reporter,
    seats::{Seat, of_different_people},
};

/// The games are drawn evenly from bands of this width.
const BAND: u16 = 200;
const RATINGS: (u16, u16) = (800, 2400);
const SWEEPS: usize = 500;

/// One habit in one game.
struct Case {
    terms: [f64; 4],
    moves: f64,
    count: f64,
}

/// `src/coach/report/peers.rs` has the same.
fn terms(seat: &Seat) -> [f64; 4] {
    let strength = (f64::from(seat.rating) - 1600.0) / 400.0;
    [1.0, strength, strength * strength, (seat.seconds.clamp(60.0, 1800.0) / 600.0).ln()]
}

pub fn run(seats: &[Seat], count: usize, reporter: &Reporter) -> Fallible<()> {
    let chosen = evenly(seats, count);
    let reports = reporter.each(&chosen)?;
    let number = |value: &Value| value.as_f64().ok_or("a report lacks a number");
    let first = reports.first().and_then(|it| it["habits"].as_array()).ok_or("no game fits")?;
    println!(
        "# Fitted by the tool `peers` to {} games of the Lichess open database (CC0).",
        chosen.len()
    );
    println!(
        "# The logarithm of a habit's rate for each move is the sum of four terms times these weights."
    );
    println!(
        "# habit, constant, strength, strength squared, slowness; and the spread between games"
    );
    for (index, habit) in first.iter().enumerate() {
        let case = |(seat, report): (&&Seat, &Value)| {
            let (moves, count) =
                (number(&report["moves"])?, number(&report["habits"][index]["count"])?);
            Ok(Case { terms: terms(seat), moves, count })
        };
        let cases: Vec<Case> = chosen.iter().zip(&reports).map(case).collect::<Fallible<_>>()?;
        let weights = fit(&cases);
        let numbers = weights.into_iter().chain([spread(&cases, &weights)]);
        let numbers = String::from_iter(numbers.map(|it| format!(" {it:.3}")));
        println!("{}{numbers}", habit["habit"].as_str().ok_or("a habit has no code")?);
    }
    Ok(())
}

/// One from each band in turn, so that a larger count keeps the games of a smaller one.
fn evenly(seats: &[Seat], count: usize) -> Vec<&Seat> {
    let usable =
        seats.iter().filter(|it| !it.is_held_out() && (RATINGS.0..RATINGS.1).contains(&it.rating));
    let mut taken = [0; (RATINGS.1 / BAND) as usize];
    let mut ranked = Vec::from_iter(of_different_people(usable).map(|seat| {
        let in_band = &mut taken[usize::from(seat.rating / BAND)];
        *in_band += 1;
        (*in_band, seat)
    }));
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, seat)| seat).take(count).collect()
}

fn mean(case: &Case, weights: &[f64; 4]) -> f64 {
    case.moves
        * case.terms.iter().zip(weights).map(|(term, weight)| term * weight).sum::<f64>().exp()
}

/// Newton's method, one weight at a time.
fn fit(cases: &[Case]) -> [f64; 4] {
    let mut weights = [-3.0, 0.0, 0.0, 0.0];
    for index in (0..weights.len()).cycle().take(SWEEPS * weights.len()) {
        let (mut slope, mut curve) = (0.0, 0.0);
        for case in cases {
            let (mean, term) = (mean(case, &weights), case.terms[index]);
            slope += (case.count - mean) * term;
            curve += mean * term * term;
        }
        weights[index] += if curve > 0.0 { slope / curve } else { 0.0 };
    }
    weights
}

/// A game's count has the variance `mean + spread * mean * mean`.
fn spread(cases: &[Case], weights: &[f64; 4]) -> f64 {
    let means = || cases.iter().map(|it| (it.count, mean(it, weights)));
    let excess: f64 = means().map(|(count, mean)| (count - mean).powi(2) - mean).sum();
    (excess / means().map(|(_, mean)| mean * mean).sum::<f64>()).max(0.0)
}

#[test]
fn the_weights_that_made_the_counts_are_found_again() {
    let truth = [-4.0, -0.3, 0.05, -0.2];
    let cases = Vec::from_iter((0..35).map(|index| {
        let (strength, slowness) = (f64::from(index % 7 - 3) / 2.0, f64::from(index / 7 - 3) / 2.0);
        let case =
            Case { terms: [1.0, strength, strength * strength, slowness], moves: 30.0, count: 0.0 };
        Case { count: mean(&case, &truth), ..case }
    }));
    let found = fit(&cases);
    assert!(
        found.iter().zip(truth).all(|(found, truth)| (found - truth).abs() < 1e-6),
        "{found:?}"
    );
}
