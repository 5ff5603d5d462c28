//! Three players go through a month on the real screen. `--nocapture` prints each day's plan.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    mem,
    path::Path,
};

use arbiter::{
    engine::Color,
    game::Game,
    notation::{pgn, uci},
};
use fastrand::Rng;
use jiff::ToSpan;

use crate::{
    profile::my_games::Import,
    training::{practice::Kind, workout::Workout},
    ui::{
        activities::{lesson, mistake, puzzle, repertoire},
        tests::driver::Driver,
    },
};

const LINES: &str = "1. e4 e5 (1... c5 2. c3 d5 (2... Nf6 3. e5 Nd5 4. d4 cxd4 5. Nf3) 3. exd5 Qxd5 4. d4 Nf6 5. Nf3) \
    (1... e6 2. d4 d5 3. e5 c5 4. c3 Nc6 5. Nf3 Qb6 6. a3) (1... c6 2. d4 d5 3. e5 Bf5 4. Nf3 e6 5. Be2) \
    2. Nf3 Nc6 3. Bc4 Bc5 (3... Nf6 4. d3 Be7 5. O-O O-O 6. Re1) 4. c3 Nf6 5. d3 d6 6. O-O *";

struct Player {
    driver: Driver,
    strength: u16,
    /// Real games by people of that rating, who have White.
    games: Vec<Game>,
    rng: Rng,
}

impl Player {
    fn new(experience: &str, strength: u16) -> Player {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../shared/data/games/lichess-rated.pgn.zst");
        let text = BufReader::new(zstd::Decoder::new(File::open(path).unwrap()).unwrap());
        // Only the games that are wanted are parsed.
        let tag = format!("[WhiteElo \"{}", strength.max(900) / 100);
        let is_near =
            |line: &str| line.strip_prefix(&tag).is_some_and(|it| it.len() == "00\"]".len());
        let (mut games, mut game) = (Vec::new(), String::new());
        for line in text.lines().map(Result::unwrap) {
            if line.starts_with("[Event ") {
                let last = mem::take(&mut game);
                if last.lines().any(is_near) {
                    games.push(pgn::Reader::new(last.as_bytes()).next().unwrap().unwrap().game);
                }
                if games.len() == 70 {
                    break;
                }
            }
            game += &(line + "\n");
        }
        let mut driver = Driver::new();
        driver.write("config/settings.toml", format!("experience = {experience}"));
        driver.restart();
        println!("\nExperience: {experience}");
        Player { driver, strength, games, rng: Rng::with_seed(strength.into()) }
    }

    fn play_a_game(&mut self, days_ago: i64) {
        let mut game = self.games.pop().unwrap();
        let date = (self.driver.today - days_ago.days()).strftime("%Y.%m.%d").to_string();
        for (tag, value) in
            [(&*Color::White.to_string(), "Me"), ("Date", &date), ("UTCDate", &date)]
        {
            game.set_tag(tag, value);
        }
        let mut import = Import::of("Me");
        import.read("game", pgn::write(&game).as_bytes(), 1).unwrap();
        import.finish(self.driver.user.folders.as_ref(), "").unwrap();
    }

    /// Gives the day's plan.
    fn work_out(&mut self, day: usize) -> Workout {
        let workout = self.driver.press("1").workout_step().unwrap().workout.clone();
        println!("Day {day}: {}", workout.contents());
        workout
            .parts
            .iter()
            .for_each(|it| println!("  {:2} min  {}. {}", it.minutes, it.contents(), it.why));
        for steps in 0.. {
            let Some(running) = self.driver.workout_step() else { break };
            assert!(steps < 100, "{}", self.driver.text());
            self.take_step(running.part().task.kind());
        }
        self.driver.shows("Today is done").shows("Tomorrow").press("Esc");
        self.driver.today += 1.day();
        workout
    }

    fn take_step(&mut self, kind: Kind) {
        let (driver, luck) = (self.driver.after(45.0), self.rng.f64());
        match kind {
            Kind::Puzzle => {
                let gap = f64::from(puzzle::tests::rating(driver)) - f64::from(self.strength);
                let is_solved = luck * (1.0 + 10_f64.powf(gap / 400.0)) < 1.0;
                if is_solved { puzzle::tests::solve(driver) } else { driver.press("V") }.press("N");
            }
            Kind::Mistake => {
                while let Some(mv) = mistake::tests::next_move(driver) {
                    if luck < 0.7 {
                        driver.play(&uci::write(mv))
                    } else {
                        driver.press("V")
                    };
                }
                driver.press("N");
            }
            Kind::Repertoire => repertoire::tests::answer(driver, luck < 0.85),
            Kind::Homework => unreachable!("nobody here has homework"),
            Kind::Lesson | Kind::Endgame | Kind::Drill => lesson::tests::take_step(driver),
            Kind::Review => _ = driver.press("1"),
            Kind::Game => {
                self.play_a_game(0);
                self.driver.press("1");
            }
        }
    }
}

fn days_with(month: &[Workout], kind: Kind) -> usize {
    month.iter().filter(|it| it.parts.iter().any(|it| it.task.kind() == kind)).count()
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_beginner_learns_the_rules_and_then_plays_and_learns_from_that() {
    let mut player = Player::new("\"new\"", 650);
    let month = Vec::from_iter((1..=30).map(|day| player.work_out(day)));
    assert_eq!(days_with(&month[..2], Kind::Puzzle), 0);
    assert!(days_with(&month[15..], Kind::Lesson) >= 8 && days_with(&month, Kind::Game) >= 8);
    assert!(days_with(&month, Kind::Mistake) >= 10);
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_1200_who_plays_every_other_day_comes_to_a_habit() {
    let mut player = Player::new("1200", 1200);
    let month = Vec::from_iter((1..=30).map(|day| {
        if day % 2 == 0 {
            player.play_a_game(0);
        }
        player.work_out(day)
    }));
    let has_habit = |it: &Workout| {
        it.parts.iter().any(|it| it.task.kind() == Kind::Puzzle && it.habit.is_some())
    };
    assert!(!has_habit(&month[10]) && has_habit(&month[29]));
    assert!(days_with(&month, Kind::Game) == 0 && days_with(&month, Kind::Lesson) >= 15);
}

#[test]
#[ignore = "needs ../shared/data"]
fn an_1800_with_games_and_a_repertoire_comes_back_after_a_month_away() {
    let mut player = Player::new("1800", 1800);
    (1..=30).for_each(|days_ago| player.play_a_game(days_ago));
    let file = player.driver.write("e4.pgn", LINES);
    player.driver.paste(file.to_str().unwrap()).press("B Enter");
    let month = Vec::from_iter((1..=30).map(|day| {
        player.play_a_game(0);
        player.work_out(day)
    }));
    assert!(days_with(&month, Kind::Mistake) == 30 && days_with(&month, Kind::Repertoire) > 10);
    player.driver.today += 30.days();
    for day in 61..=64 {
        assert_eq!(player.work_out(day).parts.iter().map(|it| it.minutes).sum::<u16>(), 15);
    }
}
