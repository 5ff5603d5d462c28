//! Choosing the mistakes that are worth bringing back.

use std::{collections::HashSet, sync::atomic::AtomicBool};

use arbiter::{bot::Situation, game::NodeId};

use crate::{
    coach::{
        analyst::Analyst,
        findable::RARE,
        glance::glance,
        report::{Example, Report},
        searcher::Searcher,
    },
    training::{
        mistake::Mistake,
        practice::{Exercise, Record},
    },
};

const MISTAKES_A_GAME: usize = 3;
/// So many that the player could have avoided are enough for a day.
const ENOUGH: usize = 10;
const MOST_SEARCHED: usize = 30;

/// The newest game's first, and a game's worst first.
pub fn worst_of_each_game(report: &Report) -> Vec<&Example> {
    let mut worst = Vec::new();
    for of_one_game in
        Vec::from_iter(report.mistakes()).chunk_by_mut(|one, other| one.number == other.number)
    {
        of_one_game.sort_by(|one, other| other.lost.total_cmp(&one.lost));
        // A chance that was missed for several moves running is one mistake.
        let mut answers = HashSet::new();
        let distinct =
            of_one_game.iter().filter(|it| it.better.is_none_or(|mv| answers.insert(mv)));
        worst.extend(distinct.take(MISTAKES_A_GAME));
    }
    worst
}

/// The first few that are new to the player, by the points that a player of this rating would have
/// kept. Those that hardly anyone avoids are left out, unless there are no others. It searches.
pub fn most_avoidable<'a>(
    examples: &[&'a Example],
    rating: u16,
    record: &Record,
    stop: &AtomicBool,
) -> Vec<&'a Example> {
    let is_new = |it: &&Example| {
        Mistake::of(it).is_some_and(|mistake| !record.has_met(&Exercise::Mistake(mistake)))
    };
    let mut searcher = Searcher::for_the_coach();
    let mut findable = |example: &Example| {
        let before = example.game[example.node].parent().unwrap_or(NodeId::START);
        let mut analyst = Analyst::for_game(&example.game, &mut searcher, stop);
        let seen = glance(&mut analyst, &Situation::of(&example.game, before), Some(rating));
        Some(seen.ok()?.choices?.findable)
    };
    let mut new = examples.iter().copied().filter(is_new);
    let searched = new.by_ref().take(MOST_SEARCHED).filter_map(|it| Some((it, findable(it)?)));
    let mut fair = Vec::from_iter(searched.filter(|(_, findable)| *findable >= RARE).take(ENOUGH));
    if fair.is_empty() {
        return examples.to_vec();
    }
    fair.sort_by(|one, other| (other.0.lost * other.1).total_cmp(&(one.0.lost * one.1)));
    fair.into_iter().map(|(example, _)| example).chain(new).collect()
}

#[cfg(test)]
mod tests {
    use arbiter::{engine::Color, notation::pgn};

    use super::*;
    use crate::{
        coach::report::{Analysis, Entry, gather},
        profile::reviews::Reviews,
        training::{experience::Experience, practice::Undated},
    };

    #[test]
    fn a_mistake_that_hardly_anyone_avoids_makes_way_for_one_that_most_do() {
        let games = [HARD, "1. e4 e5 2. Ba6 Nxa6 0-1"].into_iter().zip(1..);
        let entries = games.map(|(text, number)| {
            let game = pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap().game;
            Entry { number, game, side: Color::White }
        });
        let stop = AtomicBool::new(false);
        let report = gather(entries, &Reviews::new(None), None, &Analysis::new(&stop)).unwrap();
        let worst = worst_of_each_game(&report);
        let record = Record::new(Experience::Rated(1000), Undated::default());
        let chosen = |examples: &[&Example]| {
            Vec::from_iter(
                most_avoidable(examples, 1000, &record, &stop).iter().map(|it| it.number),
            )
        };
        assert_eq!((worst.len(), chosen(&worst), chosen(&worst[..1])), (2, vec![2], vec![1]));
    }

    /// White misses a mate that starts by giving up the queen.
    const HARD: &str =
        "[FEN \"r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w - - 0 1\"]\n\n1. h3 c6 0-1";
}
