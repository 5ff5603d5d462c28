use std::{
    sync::{Mutex, atomic::AtomicBool},
    time::Duration,
};

use arbiter::{
    engine::Color,
    game::{Game, NodeId},
    notation::pgn,
};
use jiff::civil::Date;

use super::{
    played::{GameResult, PlayedMove},
    *,
};
use crate::coach::{chances::Grade, habit::Habit, phase::Phase, review::Review};

const FOOL: &str = "1. f3 e5 2. g4 Qh4# 0-1";

#[derive(Default)]
struct Memory(Mutex<Vec<(Game, Color)>>);

impl ReviewCache for Memory {
    fn load(&self, game: &Game, side: Color) -> Option<Game> {
        let end = |game: &Game| *game[game.main_end()].position();
        let kept = self.0.lock().unwrap();
        kept.iter().find(|it| it.1 == side && end(&it.0) == end(game)).map(|it| it.0.clone())
    }

    fn store(&self, reviewed: &Game, side: Color) {
        self.0.lock().unwrap().push((read(&pgn::write(reviewed)), side));
    }
}

fn read(text: &str) -> Game {
    pgn::Reader::new(text.as_bytes()).next().unwrap().unwrap().game
}

fn entry(text: &str, side: Color) -> Entry {
    Entry { number: 1, game: read(text), side }
}

fn gathered(text: &str, side: Color, cache: &Memory) -> Report {
    gather([entry(text, side)], cache, None, &Analysis::new(&AtomicBool::new(false))).unwrap()
}

/// Games of 30 moves at 1500, the newest first, each with so many mistakes of one habit.
fn made_up(habit: Habit, seconds: u64, counts: impl IntoIterator<Item = usize>) -> Report {
    let fool = gathered(FOOL, Color::White, &Memory::default());
    let example = Example { habit, ..fool.mistakes().next().unwrap().clone() };
    let mv = PlayedMove { lost: 0.0, grade: None, phase: Phase::Middlegame, time_left: None };
    let mut report = Report::default();
    for (age, count) in counts.into_iter().enumerate() {
        report.add(PlayedGame {
            age,
            side: Color::White,
            date: Date::new(2026 - age as i16, 1, 1).ok(),
            rating: Some(1500),
            time_allowed: Some(Duration::from_secs(seconds)),
            opening: None,
            result: Some(GameResult::Lost),
            is_lost_on_time: false,
            winning_from: None,
            moves: vec![mv; 30],
            mistakes: vec![example.clone(); count],
        });
    }
    report
}

#[test]
fn each_kind_of_mistake_has_its_habit() {
    for (game, habit) in [
        ("1. e4 e5 2. Ba6 *", Habit::LoosePieces),
        (FOOL, Habit::AllowsTactics),
        ("[FEN \"r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1\"]\n\n1. h3 *", Habit::MissesTactics),
        ("[FEN \"4k3/8/8/4K3/4P3/8/8/8 w - - 0 1\"]\n\n1. Kf4 *", Habit::Endgame),
    ] {
        let report = gathered(game, Color::White, &Memory::default());
        assert_eq!(report.mistakes().last().map(|it| it.habit), Some(habit), "{game}");
    }
    for habit in Habit::ALL {
        assert_eq!(serde_json::json!(habit), habit.code());
    }
}

#[test]
fn a_quick_review_serves_again_but_never_as_a_whole_one() {
    let cache = Memory::default();
    assert_eq!(stored([entry(FOOL, Color::White)], &cache, None).waiting, 1);
    let first = gathered(FOOL, Color::White, &cache);
    let again = stored([entry(FOOL, Color::White)], &cache, None);
    assert_eq!((first.analysed, again.analysed, again.games()), (1, 0, 1));
    assert_eq!(first.tally(Group::All).accuracy, again.tally(Group::All).accuracy);
    for report in [first, again] {
        let example = report.examples(Habit::AllowsTactics)[0];
        assert!(example.message.contains("Qh4#") && example.better.is_some(), "{example:?}");
        assert!(Review::read(&read(&pgn::write(&example.game))).is_none());
        assert!(example.game[NodeId::START].notes().review.is_none());
    }
}

#[test]
fn the_mistakes_that_another_program_marked_get_their_habits() {
    let game = "1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} 2. Ba6?? {[%eval -4]} *";
    let cache = Memory::default();
    let report = gathered(game, Color::White, &cache);
    assert_eq!((report.analysed, report.figures(Habit::LoosePieces).count), (0, 1));
    let again = stored([entry(game, Color::White)], &cache, None);
    assert_eq!(again.played[0].moves[1].grade, Some(Grade::Blunder));
}

#[test]
fn a_won_game_that_is_lost_is_thrown_away() {
    let game = "[FEN \"4k3/8/8/8/8/7r/8/Q3K3 w - - 0 1\"]\n[Termination \"Time forfeit\"]\n\n\
                1. Qe5+ Kf7 2. Qg3 Rxg3 0-1";
    let report = gathered(game, Color::White, &Memory::default());
    assert_eq!(report.thrown_away_in_words().unwrap(), "1 of 1, 1 on time");
    assert_eq!(report.examples_thrown_away()[0].name(), "2. Qg3");
    assert_eq!(gathered(FOOL, Color::White, &Memory::default()).thrown_away_in_words(), None);
}

#[test]
fn stronger_players_and_slower_games_have_fewer_loose_pieces() {
    let minutes = |it: u64| Some(Duration::from_secs(60 * it));
    let rate = |rating, time| peers::rate(Habit::LoosePieces, rating, minutes(time));
    assert!(rate(1000, 5) > rate(1500, 5) && rate(1500, 5) > rate(2000, 5));
    assert!(rate(1500, 1) > rate(1500, 30));
    for habit in Habit::ALL {
        let rate = peers::rate(habit, 1500, None);
        assert!((0.001..0.1).contains(&rate) && peers::variance(habit, 1.0) >= 1.0);
    }
}

#[test]
fn a_weakness_takes_enough_games_a_rating_and_a_clear_excess() {
    let habit = Habit::LoosePieces;
    let found = |report: Report| (report.costliest(), report.weakness());
    assert_eq!(found(made_up(habit, 600, [4; FEWEST_GAMES - 1])), (None, None));
    assert_eq!(found(made_up(habit, 600, [4; FEWEST_GAMES])), (Some(habit), Some(habit)));
    assert_eq!(found(made_up(habit, 600, [1, 0].repeat(15))), (Some(habit), None));

    let one_bad_game = made_up(habit, 600, [vec![1; 11], vec![20]].concat());
    assert_eq!(found(one_bad_game), (Some(habit), None));

    let mut unrated = made_up(habit, 600, [4; 20]);
    unrated.played.iter_mut().for_each(|it| Arc::get_mut(it).unwrap().rating = None);
    assert_eq!((unrated.weakness(), unrated.figures(habit).peers_per_100), (None, None));
    unrated.stated_rating = Some(1500);
    assert_eq!(unrated.weakness(), Some(habit));
}

#[test]
fn a_trend_takes_enough_games_and_a_clear_change() {
    let habit = Habit::AllowsTactics;
    let change = |recent: &[usize], earlier: &[usize]| {
        made_up(habit, 600, [recent, earlier].concat()).trend(habit, None).change
    };
    assert_eq!(change(&[0; 15], &[2; 15]), Change::Better);
    assert_eq!(change(&[2; 15], &[0; 15]), Change::Worse);
    assert_eq!(change(&[0; 9], &[5; 9]), Change::Unclear);
    assert_eq!(change(&[1, 1, 0].repeat(5), &[1; 15]), Change::Unclear);
    assert_eq!(change(&[0; 15], &[0; 15]), Change::Unclear);

    let report = made_up(habit, 600, [vec![0; 12], vec![3; 28]].concat());
    let trend = report.trend(habit, Date::new(2015, 1, 1).ok());
    assert_eq!((trend.recent_games, trend.recent, trend.earlier), (12, Some(0.0), Some(10.0)));
    assert_eq!((trend.change, report.games_with(habit, 20)), (Change::Better, (8, 20)));
}

#[test]
fn turning_to_slower_games_is_no_progress() {
    let habit = Habit::LoosePieces;
    let at = |seconds| {
        let mean = 30.0 * peers::rate(habit, 1500, Some(Duration::from_secs(seconds)));
        let so_far = move |games: u32| (mean * f64::from(games)) as usize;
        (0..1000).map(move |it| so_far(it + 1) - so_far(it))
    };
    let mut report = made_up(habit, 1800, at(1800).chain(at(60)));
    assert_eq!(report.trend(habit, None).change, Change::Better);
    for game in &mut report.played[1000..] {
        Arc::get_mut(game).unwrap().time_allowed = Some(Duration::from_secs(60));
    }
    assert_eq!(report.trend(habit, None).change, Change::Unclear);
}
