//! What a release stored opens whole. The files in `tests/fixtures/stored` are never edited.

use std::{fs, path::Path};

use arbiter::{engine::Color, game::NodeId, notation::pgn};
use tempfile::TempDir;

use super::{
    folders::Folders,
    lesson_progress::LessonProgress,
    repertoire_progress::RepertoireProgress,
    saved_games::{GameSnapshot, SavedGames, Snapshot},
    settings::{Pictures, Wording},
    summary::Summary,
    *,
};
use crate::{
    coach::{chances::Grade, report::ReviewCache, review::Review},
    collections::{assignment, hand_in::Collection, puzzles::Pool},
    files::{input::Input, stored::versioned},
    training::{
        experience::Experience,
        practice::{Entry, Work},
    },
};

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let to = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &to)
        } else {
            fs::copy(entry.path(), to).map(drop).unwrap()
        }
    }
}

/// A copy, since a file that is taken for damaged is moved.
fn stored() -> (TempDir, Folders) {
    fixture("stored")
}

fn fixture(name: &str) -> (TempDir, Folders) {
    let home = tempfile::tempdir().unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name), home.path());
    let folders = Folders::all_in(home.path());
    (home, folders)
}

fn game(snapshot: Snapshot) -> GameSnapshot {
    let Snapshot::Game(game) = snapshot else { panic!("{snapshot:?}") };
    *game
}

/// Whatever the file has is still there when the value is written again.
#[track_caller]
fn is_whole(value: impl serde::Serialize, folders: &Folders, name: &str) {
    let parse = |bytes: Vec<u8>| serde_json::from_slice::<serde_json::Value>(&bytes).unwrap();
    let again = parse(serde_json::to_vec(&versioned(value)).unwrap());
    for (key, stored) in parse(fs::read(folders.data.join(name)).unwrap()).as_object().unwrap() {
        assert_eq!(&again[key], stored, "{key} of {name}");
    }
}

#[test]
fn stored_games_open_with_their_players_clocks_and_files() {
    let (_home, folders) = stored();
    let games = SavedGames::new(&folders);
    let load = |name: &str| {
        game(games.load(Path::new(&format!("2026-12-29-{name}.pgn"))).unwrap().snapshot)
    };
    let rated = load("054952-44b63c79");
    assert!(rated.is_rated && rated.clock.is_some());
    assert_eq!(rated.seats.each_ref().map(stored_seat::write), ["person", "elo 1200"]);
    assert!(load("054952-4193e2bc").game.result().is_some());

    let in_file = load("054953-4156d7a5").in_file.unwrap();
    let [edit] = &games.edits_in(Path::new("/chess/club.pgn"))[..] else { panic!() };
    assert_eq!((edit.row, edit.text), (1, in_file.text));
    assert_eq!(game(games.load(&edit.name).unwrap().snapshot).game.main_line().count(), 3);

    let hosted = games.current().unwrap().unwrap().snapshot;
    let remote = hosted.remote().unwrap();
    assert_eq!(remote.id.to_string(), "h2XU58bA");
    assert!(games.of_remote(remote).unwrap().is_some());
}

#[test]
fn stored_choices_progress_and_logins_open() {
    let (_home, folders) = stored();
    let plan = new_game::load(&folders).unwrap();
    assert_eq!((plan.side, plan.clock.unwrap().to_string()), (Some(Color::White), "5+3".into()));
    assert_eq!(stored_seat::write(&plan.opponent), "elo 1200");
    let rating = practice::load(Some(&folders), Experience::Unknown).0.rating.unwrap();
    assert_eq!((rating.number, rating.games), (1000, 1));
    is_whole(RepertoireProgress::load(&folders).unwrap(), &folders, "repertoire.json");
    is_whole(local_network::invitation(&folders).unwrap().unwrap(), &folders, "hosted.json");
    let draft = lesson_draft::load(&folders).unwrap().unwrap();
    assert!(draft.lesson().unwrap().contains("goal = \"mate\""));
    is_whole(draft, &folders, "draft.json");
    assert_eq!(login::load(&folders).unwrap().unwrap().reveal(), "lip_example");

    let (it, mistakes) = settings::load(&folders);
    assert_eq!(mistakes, []);
    assert_eq!((it.pictures, it.wording), (Pictures::Sixel, Wording::Words));
    assert_eq!((it.sound, it.guard, it.chat), (true, true, false));
    assert_eq!(
        [it.name, it.coach, it.tablebases, it.contact],
        ["Ann", "stockfish", "/chess/syzygy", "ann@example.org"]
    );
    assert_ne!(it.engines, settings::Engines::default());
}

#[test]
fn a_stored_review_is_found_again_and_a_deleted_game_reads() {
    let (_home, folders) = stored();
    let read = |bytes: &[u8]| pgn::Reader::new(bytes).next().unwrap().unwrap().game;
    let review = reviews::Reviews::new(Some(&folders))
        .load(&read(b"1. f3 e5 2. g4 Qh4#"), Color::White)
        .unwrap();
    let moments = Review::read(&review).unwrap().turning_points(&review);
    assert_eq!(moments.unwrap().to_string(), "The game turned on 2. g4 (mate).");
    let deleted = read(&fs::read(deleted::path(&folders)).unwrap());
    assert!(deleted.tag("White") == Some("Cy") && deleted.main_end() != NodeId::START);
}

#[test]
fn a_quick_review_is_found_again_for_its_own_side_only() {
    let (_home, folders) = stored();
    let game = pgn::Reader::new(&b"1. e4 e5 2. Ba6 Nxa6"[..]).next().unwrap().unwrap().game;
    let load = |side| reviews::Reviews::new(Some(&folders)).load(&game, side);
    let review = Review::read(&load(Color::White).unwrap()).unwrap();
    assert_eq!(review.moves[2].grade(), Some(Grade::Blunder));
    assert!(load(Color::Black).is_none());
}

#[test]
fn a_game_saved_with_an_old_review_opens_as_reviewed() {
    let (_home, folders) = stored();
    let text = fs::read_to_string(folders.data.join("reviews/b79f39ea.pgn")).unwrap();
    let text = format!("[ArbiterFormat \"1\"]\n{text}");
    fs::write(folders.data.join("games/old.pgn"), text).unwrap();
    let saved = game(SavedGames::new(&folders).load(Path::new("old.pgn")).unwrap().snapshot);
    let grades = Review::read(&saved.game).unwrap().moves.into_iter().map(|it| it.grade());
    assert!(grades.eq([Some(Grade::Inaccuracy), None, Some(Grade::Blunder), None]));
}

#[test]
fn a_stored_review_opens_apart_from_the_persons_comment() {
    let (_home, folders) = stored();
    let saved = SavedGames::new(&folders).load(Path::new("2026-12-30-120000-7e51e3ed.pgn"));
    let saved = game(saved.unwrap().snapshot).game;
    let blunder = Review::read(&saved).unwrap().moves.swap_remove(2);
    assert_eq!(
        (blunder.grade(), &*saved[blunder.node].notes().comment),
        (Some(Grade::Blunder), "Mine")
    );
}

#[test]
fn a_stored_profile_is_found_by_its_name() {
    let (_home, folders) = stored();
    assert_eq!(
        Vec::from_iter(folders.profiles().0.iter().map(|it| it.to_string())),
        ["default", "Bo"]
    );
    let folders = folders.of("bo".parse().unwrap());
    let (mut all, errors) = Summary::of_each([folders.clone()].into_iter());
    let summary = all.remove(0);
    assert!(errors.is_empty());
    assert_eq!((summary.own_lessons, summary.puzzle_rating), (vec!["Back rank".into()], Some(918)));
    is_whole(lesson_progress::LessonProgress::load(&folders).unwrap(), &folders, "progress.json");
    is_whole(RepertoireProgress::load(&folders).unwrap(), &folders, "repertoire.json");
    is_whole(local_network::ticket(&folders).unwrap().unwrap(), &folders, "joined.json");
    assert!(game(SavedGames::new(&folders).current().unwrap().unwrap().snapshot).flipped);
}

#[test]
fn a_game_is_deleted_from_the_deleted_games_for_good() {
    let (_home, folders) = stored();
    let (path, text) = (deleted::path(&folders), "1. e4 *");
    deleted::keep(Some(&folders), Path::new("club.pgn"), text).unwrap();
    let place = crate::collections::in_file::GameInFile::last_of(&path, text.as_bytes());
    place
        .remove(Default::default(), |text| deleted::keep(Some(&folders), &place.path, text))
        .unwrap();
    let left = fs::read_to_string(&path).unwrap();
    assert!(left.contains("Cy") && !left.contains(text), "{left}");
}

#[test]
fn a_stored_record_of_practice_and_a_workout_open() {
    let (_home, folders) = fixture("practice");
    let (settings, date) = (settings::load(&folders).0, jiff::civil::date(2026, 12, 31));
    assert_eq!((settings.experience, settings.minutes.0), (Experience::Rated(1300), 20));
    // A sync program's copy must not count twice.
    let month = folders.data.join("practice/2026-12.json");
    fs::copy(&month, month.with_file_name("2026-12 (copy).json")).unwrap();
    let (record, errors) = practice::load(Some(&folders), settings.experience);
    let day = &record.days[&date];
    assert!(errors.is_empty(), "{errors:?}");
    assert_eq!((day.total().tried, day.total().first_try, day.games, day.reviews), (8, 2, 1, 1));
    assert_eq!((day.puzzle_rating, day.rating), (Some(1184), Some(1100)));
    assert_eq!(record.due(date.tomorrow().unwrap()).len(), 3);
    is_whole(workout::load(&folders, date).unwrap().unwrap(), &folders, "today.json");
}

#[test]
fn stored_runs_guesses_and_a_workout_with_a_lesson_open() {
    let (_home, folders) = fixture("course");
    let progress = LessonProgress::load(&folders).unwrap();
    assert_eq!((progress.best("puzzles"), progress.classics["The Opera Game"]), (1, 5));
    is_whole(progress, &folders, "progress.json");
    let (record, errors) = practice::load(Some(&folders), Experience::Rated(1000));
    let date = jiff::civil::date(2026, 12, 31);
    assert!(errors.is_empty(), "{errors:?}");
    assert_eq!((record.days[&date].total().tried, record.puzzle_rating.number), (19, 1000));
    is_whole(workout::load(&folders, date).unwrap().unwrap(), &folders, "today.json");
}

#[test]
fn a_stored_repertoire_and_what_games_showed_of_it_open() {
    let (_home, folders) = fixture("repertoire");
    assert_eq!(repertoires::known(&folders)[0].repertoire.questions_as(Color::White), 2);
    let (record, errors) = practice::load(Some(&folders), Experience::Rated(1400));
    assert!(errors.is_empty() && record.forgot_in.len() == 1, "{errors:?}");
    let date = jiff::civil::date(2026, 12, 31);
    is_whole(workout::load(&folders, date).unwrap().unwrap(), &folders, "today.json");
}

#[test]
fn a_stored_assignment_with_its_work_and_its_hand_in_open() {
    let (_home, folders) = fixture("homework");
    let read = assignment::read(Input::open(&folders.data.join("week1.toml")).unwrap()).unwrap();
    let (homework, error) = homework::Homework::of(Some(&folders), read, None);
    assert!(error.is_none() && homework.work.left(&homework.assignment) == 0, "{error:?}");
    let mut collection = Collection::default();
    collection.add_path(&folders.data.join("ann.json"), &Default::default());
    let class = collection.finish().0.remove(0);
    let tally = class.tally(&class.pupils, None);
    assert_eq!((tally.tried, tally.first_try, tally.with_help), (4, 2, 1));
    is_whole(LessonProgress::load(&folders).unwrap(), &folders, "progress.json");
    let date = jiff::civil::date(2026, 12, 31);
    is_whole(workout::load(&folders, date).unwrap().unwrap(), &folders, "today.json");
}

#[test]
fn a_set_that_was_known_by_its_name_goes_on_in_a_renamed_file() {
    let (_home, folders) = stored();
    let folders = folders.of("bo".parse().unwrap());
    let mut progress = LessonProgress::load(&folders).unwrap();
    let old = progress.puzzle_sets.values().next().unwrap().clone();
    let any = &Pool::of_built_in().unwrap().puzzles[0].1;
    let pool = |id: &str, name: &str, keys: Vec<u32>| Pool {
        id: id.to_owned(),
        name: name.to_owned(),
        puzzles: keys.into_iter().map(|key| (key, any.clone())).collect(),
        is_whole: true,
        ..Pool::default()
    };
    let name = progress.puzzle_sets.keys().next().unwrap().clone();
    assert!(progress.puzzle_set(&pool("aaaa", &name, vec![1])).tried.is_empty());
    assert_eq!(
        *progress.puzzle_set(&pool("bbbb", "new.csv", old.tried.iter().copied().collect())),
        old
    );
    progress.save(&folders).unwrap();
    let sets = Summary::of_each([folders].into_iter()).0.remove(0).puzzle_sets;
    let tried = |name: &str| sets.iter().find(|it| it.name == name).map(|it| it.tried);
    assert_eq!((sets.len(), tried(&name), tried("new.csv")), (2, Some(0), Some(old.tried.len())));
}

#[test]
fn the_record_goes_on_from_the_totals_of_format_1() {
    let (_home, folders) = stored();
    let before = fs::read(folders.data.join("rating.json")).unwrap();
    let work = Work::Game { opponent: Some(1000), score: 1.0 };
    practice::add(&folders, &Entry { date: jiff::civil::date(2027, 1, 1), seconds: 1, work })
        .unwrap();
    let (record, _) = practice::load(Some(&folders), Experience::Rated(2000));
    assert_eq!(record.rating.map(|it| (it.number, it.games)), Some((1137, 2)));
    assert_eq!(record.moves, RepertoireProgress::load(&folders).unwrap().cards);
    assert_ne!(record.moves, Default::default());
    assert_eq!(fs::read(folders.data.join("rating.json")).unwrap(), before);
}

#[test]
fn a_stored_review_for_a_rating_keeps_its_order_and_its_praise() {
    let text = include_bytes!("../../tests/fixtures/rated-review.pgn");
    let game = pgn::Reader::new(&text[..]).next().unwrap().unwrap().game;
    let review = Review::read(&game).unwrap();
    let found = review.moves.iter().find(|it| it.is_well_found()).unwrap();
    assert!(found.reason.as_ref().unwrap().text.to_string().contains("Well found"));
    assert!(review.is_ranked(Color::Black) && game[found.node].notes().comment.is_empty());
    assert_eq!(pgn::write(&game).trim_end().as_bytes(), text.trim_ascii_end());
}
