//! Whether the person is improving, from their practice and their games.

use jiff::civil::Date;

use super::{
    folders::Folders,
    my_games::MyGames,
    practice,
    recent_games::{self, CatchUp},
    reviews::Reviews,
    settings::Settings,
};
use crate::{
    coach::{
        habit::Habit,
        report::{FEWEST_GAMES, Trend, USUAL_GAMES, stored},
    },
    training::practice::Record,
};

pub struct Improvement {
    pub record: Record,
    /// The rating from games on each day that has one, the earliest first.
    pub game_ratings: Vec<(Date, u16)>,
    /// Whether those are from games played elsewhere, for want of rated ones here.
    pub is_rated_elsewhere: bool,
    pub habits: Vec<HabitTrend>,
    /// What could not be read, in sentences.
    pub problems: Vec<String>,
}

pub struct HabitTrend {
    pub habit: Habit,
    /// The day that its training began, if there are enough games before that to compare with.
    /// Without one, the newer half of the games is set against the older.
    pub since: Option<Date>,
    pub trend: Trend,
}

impl Improvement {
    pub fn of(
        folders: Option<&Folders>,
        settings: &Settings,
        catch_up: Option<CatchUp>,
    ) -> Improvement {
        let (record, errors) = practice::load(folders, settings.experience);
        let mine = MyGames::load(folders, &settings.name);
        let problems =
            errors.iter().map(ToString::to_string).chain(mine.problems().iter().cloned()).collect();
        recent_games::catch_up(&mine, folders, catch_up);
        let first = record.trained_since.values().min().copied();
        // However many games have come since, the ones before the training stay in view.
        let older = mine.iter().skip(USUAL_GAMES).filter(|it| it.date.is_some() && it.date < first);
        let games = mine.iter().take(USUAL_GAMES).chain(older.take(USUAL_GAMES / 2));
        let report = stored(recent_games::entries(games), &Reviews::new(folders), None);
        let trend = |habit| {
            let has_enough =
                |since: &Date| report.trend(habit, Some(*since)).earlier_games >= FEWEST_GAMES;
            let since = record.trained_since.get(&habit).copied().filter(has_enough);
            HabitTrend { habit, since, trend: report.trend(habit, since) }
        };
        let habits = Habit::ALL.map(trend).into();
        let here =
            Vec::from_iter(record.days.iter().filter_map(|(date, it)| Some((*date, it.rating?))));
        let is_rated_elsewhere = here.is_empty();
        let game_ratings = if is_rated_elsewhere { ratings_elsewhere(&mine) } else { here };
        Improvement { record, game_ratings, is_rated_elsewhere, habits, problems }
    }

    pub fn puzzle_ratings(&self) -> Vec<(Date, u16)> {
        self.record.days.iter().filter_map(|(date, it)| Some((*date, it.puzzle_rating?))).collect()
    }
}

/// Each site and pace has its own scale, so only games like the latest count.
fn ratings_elsewhere(mine: &MyGames) -> Vec<(Date, u16)> {
    // In seconds: where Lichess parts bullet, blitz, rapid and slower games.
    const PACES: [u64; 3] = [180, 480, 1500];
    let (mut ratings, mut latest) = (Vec::new(), None);
    for entry in recent_games::entries(mine.iter()).take(USUAL_GAMES) {
        let Some(point) = entry.date().zip(entry.rating()) else { continue };
        // The address of a game ends in its own name.
        let site =
            entry.game.tag("Site").map(|it| it.rsplit_once('/').map_or(it, |it| it.0).to_owned());
        let pace =
            entry.time_allowed().map(|time| PACES.partition_point(|&it| it <= time.as_secs()));
        if *latest.get_or_insert_with(|| (site.clone(), pace)) == (site, pace) {
            ratings.push(point);
        }
    }
    ratings.dedup_by_key(|it| it.0);
    ratings.sort_by_key(|it| it.0);
    ratings
}
