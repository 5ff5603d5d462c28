//! Fits the weights that make `findable` agree with what people played, and measures them on other
//! games. Both sets come from the games that the human-like network was not trained on.

use std::{
    error::Error,
    fs::{self, File},
    hash::{DefaultHasher, Hash, Hasher},
    io::BufReader,
    path::{Path, PathBuf},
    process::Command,
};

use arbiter::notation::pgn::Skimmer;
use clap::Parser;
use serde_json::Value;

type Fallible<T> = Result<T, Box<dyn Error>>;
/// Of a constant, the log-odds of the estimate, the player's strength, and the log-odds again if
/// they are negative.
type Weights = [f64; 4];

/// The trainer holds out one game in this many.
const HELD_OUT: u64 = 20;

#[derive(Parser)]
struct Args {
    /// The games that the network was trained from, as plain PGN
    games: PathBuf,
    #[arg(long, default_value = "target/release/arbiter")]
    arbiter: PathBuf,
    /// The file that the program was built with. It is replaced
    #[arg(long, default_value = "assets/findable.txt")]
    weights: PathBuf,
    /// How many games to fit on. As many others measure the fit
    #[arg(long, default_value_t = 300)]
    count: usize,
    /// Where the reviews are kept, so that a second run searches nothing
    #[arg(long, default_value = "target/findable")]
    keep: PathBuf,
}

struct RatedGame {
    number: u64,
    text: Vec<u8>,
    ratings: [f64; 2],
}

struct Turn {
    /// The log-odds of the coach's estimate. A certainty has none, and no weight changes it.
    estimate: Option<f64>,
    strength: f64,
    is_avoided: bool,
}

impl Turn {
    /// Undoes the weights that the program was built with.
    fn new(findable: f64, strength: f64, is_avoided: bool, built_with: Weights) -> Turn {
        let [constant, above, of_strength, below] = built_with;
        let estimate = (findable < 1.0).then(|| {
            let findable = findable.max(0.0005);
            let rest = (findable / (1.0 - findable)).ln() - constant - of_strength * strength;
            rest / if rest < 0.0 { above + below } else { above }
        });
        Turn { estimate, strength, is_avoided }
    }

    fn terms(&self) -> Option<Weights> {
        self.estimate.map(|it| [1.0, it, self.strength, it.min(0.0)])
    }

    fn findable(&self, by: Weights) -> f64 {
        let Some(terms) = self.terms() else { return 1.0 };
        let sum: f64 = terms.iter().zip(by).map(|(term, weight)| term * weight).sum();
        1.0 / (1.0 + (-sum).exp())
    }
}

/// Shuffled the same way each time.
fn held_out_games(path: &Path) -> Fallible<Vec<RatedGame>> {
    let file = File::open(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let (mut skimmer, mut games, mut number) = (Skimmer::new(BufReader::new(file)), Vec::new(), 0);
    while skimmer.next_with_moves()?.is_some() {
        number += 1;
        let (game, text) = skimmer.current();
        let ratings = ["WhiteElo", "BlackElo"].map(|it| game.tag(it)?.parse().ok());
        let is_usual = game.tag("FEN").is_none() && !game.main_line.is_faulty;
        if let ([Some(white), Some(black)], true) = (ratings, is_usual && number % HELD_OUT == 0) {
            games.push(RatedGame { number, text: text.to_vec(), ratings: [white, black] });
        }
    }
    fastrand::Rng::with_seed(0).shuffle(&mut games);
    Ok(games)
}

fn turns(
    game: &RatedGame,
    program: &Path,
    built_with: Weights,
    keep: &Path,
) -> Fallible<Vec<Turn>> {
    let [pgn, rows] = ["pgn", "jsonl"].map(|it| keep.join(format!("{}.{it}", game.number)));
    if !rows.exists() {
        fs::write(&pgn, &game.text)?;
        let ran = Command::new(program).args(["review", "--json"]).arg(&pgn).output()?;
        if !ran.status.success() {
            return Err(String::from_utf8_lossy(&ran.stderr).into());
        }
        fs::write(&rows, ran.stdout)?;
    }
    let mut turns = Vec::new();
    for (line, rating) in fs::read_to_string(rows)?.lines().zip(game.ratings.iter().cycle()) {
        let row: Value = serde_json::from_str(line)?;
        let strength = (rating.clamp(600.0, 2400.0) - 1600.0) / 400.0;
        let is_avoided = row["grade"] != "mistake" && row["grade"] != "blunder";
        turns.extend(
            row["findable"].as_f64().map(|it| Turn::new(it, strength, is_avoided, built_with)),
        );
    }
    Ok(turns)
}

/// Logistic regression, by Newton's method on one weight at a time.
fn fit(turns: &[Turn]) -> Weights {
    let mut weights = Weights::default();
    for at in (0..weights.len()).cycle().take(800) {
        let (mut slope, mut curve) = (0.0, 1e-9);
        for turn in turns {
            let Some(terms) = turn.terms() else { continue };
            let (chance, term) = (turn.findable(weights), terms[at]);
            slope += (f64::from(turn.is_avoided) - chance) * term;
            curve += chance * (1.0 - chance) * term * term;
        }
        weights[at] += slope / curve;
    }
    weights
}

fn print_table(turns: &[Turn], weights: Weights) {
    println!("| Findable | Moves | Mean findable | Avoided a mistake |\n|---|---|---|---|");
    for fifth in 0..5 {
        let is_in = |it: &&Turn| ((it.findable(weights) * 5.0) as usize).min(4) == fifth;
        let inside = Vec::from_iter(turns.iter().filter(is_in));
        let percent = |sum: f64| 100.0 * sum / inside.len() as f64;
        println!(
            "| {} to {}% | {} | {:.1}% | {:.1}% |",
            20 * fifth,
            20 * fifth + 20,
            inside.len(),
            percent(inside.iter().map(|it| it.findable(weights)).sum()),
            percent(inside.iter().map(|it| f64::from(it.is_avoided)).sum()),
        );
    }
}

fn main() -> Fallible<()> {
    let args = Args::parse();
    let (built_with, program) = (fs::read_to_string(&args.weights)?, fs::read(&args.arbiter)?);
    if built_with.is_empty()
        || !program.windows(built_with.len()).any(|it| it == built_with.as_bytes())
    {
        return Err("The program was built with other weights. Build it again.".into());
    }
    let numbers = built_with.lines().filter(|it| !it.starts_with('#'));
    let old: Vec<f64> =
        numbers.flat_map(str::split_whitespace).map(str::parse).collect::<Result<_, _>>()?;
    let old = Weights::try_from(old).map_err(|_| "Expected four weights.")?;
    let mut hasher = DefaultHasher::new();
    program.hash(&mut hasher);
    let keep = args.keep.join(format!("{:016x}", hasher.finish()));
    fs::create_dir_all(&keep)?;

    // The trainer watches these during a run, so only the others measure.
    let (to_fit, to_measure): (Vec<_>, Vec<_>) =
        held_out_games(&args.games)?.into_iter().partition(|it| it.number % (2 * HELD_OUT) == 0);
    let (mut fitted, mut measured, mut count) = (Vec::new(), Vec::new(), 0);
    for (one, other) in to_fit.iter().zip(&to_measure).take(args.count) {
        count += 1;
        eprint!("\rPair {count} of {}", args.count);
        fitted.extend(turns(one, &args.arbiter, old, &keep)?);
        measured.extend(turns(other, &args.arbiter, old, &keep)?);
    }
    eprintln!();
    if fitted.iter().all(|it| it.is_avoided) {
        return Err("These games have no rated mistake to fit on.".into());
    }
    let weights @ [constant, estimate, strength, below] = fit(&fitted);
    let text = format!(
        "# Fitted by the tool `findable` to {count} games of the Lichess open database (CC0).\n\
        # The log-odds of avoiding a mistake are the sum of four terms times these weights.\n\
        # constant, log-odds of the estimate, strength, the log-odds again if negative\n\
        {constant:.3} {estimate:.3} {strength:.3} {below:.3}\n"
    );
    fs::write(&args.weights, text)?;
    print_table(&measured, weights);
    Ok(())
}

#[test]
fn the_fit_finds_the_weights_that_made_the_moves() {
    let (truth, mut rng) = ([0.5, 0.7, -0.3, -0.4], fastrand::Rng::with_seed(1));
    let turns = Vec::from_iter((0..5000).map(|_| {
        let (estimate, strength) = (Some(8.0 * rng.f64() - 4.0), 4.0 * rng.f64() - 2.0);
        let findable = Turn { estimate, strength, is_avoided: false }.findable(truth);
        Turn::new(findable, strength, rng.f64() < findable, truth)
    }));
    let found = fit(&turns);
    assert!(found.iter().zip(truth).all(|(found, it)| (found - it).abs() < 0.15), "{found:?}");
}
