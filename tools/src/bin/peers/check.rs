//! How often the report claims what is not so, and how often it agrees with itself.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use crate::{
    Fallible, Reporter,
    seats::{Seat, of_different_people},
};

const SETS: usize = 100;
const SET: usize = 30;
/// How far a rating may be from the one that is asked for.
const NEAR: u16 = 100;
const SHUFFLES: usize = 10;

fn has_trend(report: &Value) -> bool {
    report["trend"].as_array().into_iter().flatten().any(|it| it["change"] != "unclear")
}

/// Different people share no weakness, and games in a random order have no trend.
pub fn strangers(seats: &[Seat], rating: u16, pool: usize, reporter: &Reporter) -> Fallible<()> {
    let near = seats.iter().filter(|it| it.is_held_out() && it.rating.abs_diff(rating) <= NEAR);
    let mut pool = Vec::from_iter(of_different_people(near).take(pool));
    if pool.len() < 2 * SET {
        return Err(format!("only {} people are rated near {rating}", pool.len()).into());
    }
    reporter.each(&pool)?;
    let (mut rng, mut weaknesses, mut trends) = (fastrand::Rng::with_seed(0), 0, 0);
    for _ in 0..SETS {
        rng.shuffle(&mut pool);
        weaknesses += usize::from(!reporter.report(&pool[..SET])?["weakness"].is_null());
        trends += usize::from(has_trend(&reporter.report(&pool[..2 * SET])?));
    }
    println!("Drawn from {} games near {rating}:", pool.len());
    println!("{weaknesses} of {SETS} sets of {SET} games have a weakness.");
    println!("{trends} of {SETS} sets of {} games have a trend in some habit.", 2 * SET);
    for habit in reporter.report(&pool)?["habits"].as_array().into_iter().flatten() {
        println!("{}: {} against {}", habit["habit"], habit["per_100"], habit["peers_per_100"]);
    }
    Ok(())
}

/// It prints the counts so far after each player.
pub fn players(seats: &[Seat], count: usize, reporter: &Reporter) -> Fallible<()> {
    let mut games: BTreeMap<&str, Vec<&Seat>> = BTreeMap::new();
    for seat in seats {
        games.entry(&seat.player).or_default().push(seat);
    }
    let (mut met, mut rng) = (HashSet::new(), fastrand::Rng::with_seed(0));
    let names = seats.iter().map(|it| it.player.as_str()).filter(|&it| met.insert(it));
    let mut regulars = Vec::from_iter(names.filter(|it| games[it].len() >= 2 * SET));
    rng.shuffle(&mut regulars);
    let (mut costliest, mut weakness, mut named, mut both_named, mut trends) = (0, 0, 0, 0, 0);
    for (done, name) in (1..).zip(regulars.into_iter().take(count)) {
        let mut own = games[name][..2 * SET].to_vec();
        reporter.each(&own)?;
        let (one, other) = (reporter.report(&own[..SET])?, reporter.report(&own[SET..])?);
        let is_named = !one["weakness"].is_null() || !other["weakness"].is_null();
        costliest += usize::from(one["costliest"] == other["costliest"]);
        weakness += usize::from(one["weakness"] == other["weakness"]);
        named += usize::from(is_named);
        both_named += usize::from(is_named && one["weakness"] == other["weakness"]);
        for _ in 0..SHUFFLES {
            rng.shuffle(&mut own);
            trends += usize::from(has_trend(&reporter.report(&own)?));
        }
        println!(
            "{done} players: the halves agree on the costliest habit for {costliest}, and on the \
             weakness or its lack for {weakness}. A half names one for {named}, and the other the \
             same for {both_named}. {trends} of {} shuffles have a trend.",
            done * SHUFFLES
        );
    }
    Ok(())
}
