//! Verdicts for a player of some rating, and their agreement with hints.

use std::sync::atomic::AtomicBool;

use arbiter::notation::{fen, san};

use super::{giveaway::Giveaway, *};
use crate::coach::{hint::hint, searcher::Searcher};

fn with_analyst<T>(
    position: &str,
    work: impl FnOnce(&mut Analyst, &Situation) -> Result<T, SearchError>,
) -> T {
    let (mut searcher, stop) = (Searcher::for_the_coach(), AtomicBool::new(false));
    let situation = Situation::new(fen::parse(position).unwrap());
    work(&mut Analyst::new(&mut searcher, &stop), &situation).unwrap()
}

fn verdict(position: &str, mv: &str, rating: Option<u16>) -> Verdict {
    with_analyst(position, |analyst, situation| {
        judge_for(analyst, situation, san::parse(situation.position(), mv).unwrap(), rating)
    })
}

const THREAT: &str = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq -";

#[test]
fn findable_is_the_same_whatever_is_played_and_the_grade_whatever_the_rating() {
    let [good, bad, slight] = ["g6", "Nf6", "Nh6"].map(|it| verdict(THREAT, it, Some(1000)));
    assert!(good.findable.is_some() && [bad.findable, slight.findable] == [good.findable; 2]);
    let unrated = verdict(THREAT, "Nh6", None);
    assert_eq!((unrated.findable, unrated.lost), (None, slight.lost));
}

#[test]
fn a_hint_names_the_move_that_a_verdict_calls_better() {
    for rating in [None, Some(1000)] {
        let hinted = with_analyst(THREAT, |analyst, situation| hint(analyst, situation, rating));
        assert_eq!(hinted.mv, verdict(THREAT, "Nf6", rating).best.moves[0]);
    }
}

#[test]
fn mate_and_a_lost_queen_are_told_even_in_a_decided_game() {
    for (position, mv, kind, words) in [
        ("1r2r1k1/p4p2/n2p2pp/2bq4/8/5N1P/5PP1/3R1RK1 b - -", "Rb4", Giveaway::Queen, "queen away"),
        ("6k1/5ppp/8/8/8/1N6/PP3PPP/2BR2K1 b - -", "Kh8", Giveaway::Mate, "mate in 1"),
    ] {
        let found = verdict(position, mv, None);
        let text = found.whole().text.to_string();
        assert!(found.lost < 10.0 && found.quality.grade().is_some(), "{text}");
        assert!(text.contains(words), "{text}");
        let before = fen::parse(position).unwrap();
        assert_eq!(Giveaway::told_by(&before, found.played.moves[0], &found.reason), Some(kind));
    }
}

#[test]
fn trading_queens_gives_none_away() {
    let found = verdict("3qk3/5ppp/8/8/8/8/PPP2PPP/R2QK2R w - -", "Qxd8+", None);
    assert_eq!(found.quality.grade(), None);
}

#[test]
fn a_mate_that_no_move_stops_is_told_and_not_blamed() {
    let found = verdict("7k/R7/8/7p/8/8/8/1R4K1 b - -", "h4", None);
    let text = found.whole().text.to_string();
    assert!(found.quality.grade().is_none() && text.contains("mate in 1: Rb8#"), "{text}");
}
