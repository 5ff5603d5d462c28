//! On seeded damaged files: a change to one game leaves the others, and loses no word unasked.

use std::fs;

use fastrand::Rng;

use super::*;

/// Every `@` becomes a word or a number that is nowhere else in the file.
const TAGS: [&str; 9] = [
    "[Event \"w@\"]\n",
    "[White \"w@\"]\n",
    "[White \"w@\"]\n",
    "[Black \"w@\"]\n",
    "[Mood \"w@\"]\n",
    "[Site \"w@\n",
    "[Round w@]\n",
    "% w@\n",
    "; w@\n",
];
const ASIDES: [&str; 13] = [
    "{w@}",
    "{w@} {w@}",
    "{[%clk @:00:00]}",
    "{[%clk @:00:00] [%clk @:00:00]}",
    "{[%emt @:00:00] w@}",
    "{[%eval @.00]} {[%eval @.00]}",
    "\n% w@\n",
    "; w@\n",
    "w@",
    "<w@>",
    "({w@})",
    "{w@",
    "w@}",
];
const MOVES: [&str; 5] = ["1. e4", "e5", "2. Nf3", "(2. Bc4 {w@})", "Nc6"];
const ENDS: [&str; 6] = ["", "", " *", " 1-0", " 1-0 {w@}", " 0-1 w@"];

fn damaged_file(rng: &mut Rng) -> String {
    let mut text = String::new();
    for _ in 0..rng.usize(2..5) {
        for _ in 0..rng.usize(..4) {
            text += rng.choice(TAGS).unwrap();
        }
        for mv in &MOVES[..rng.usize(..=MOVES.len())] {
            text += &format!("{mv} ");
            if rng.u8(..5) == 0 {
                text += &format!("{} ", rng.choice(ASIDES).unwrap());
            }
        }
        text += rng.choice(ENDS).unwrap();
        text += rng.choice(["\n\n", "\n\n", "\n", " "]).unwrap();
    }
    let parts = text.split('@').zip(100..).map(|(part, n)| format!("{n}{part}"));
    parts.collect::<String>().split_off(3).replace('\n', rng.choice(["\n", "\r\n"]).unwrap())
}

/// Each game's place, its text, and the game.
fn games(path: &Path) -> Vec<(GameInFile, String, Game)> {
    let bytes = fs::read(path).unwrap();
    let (mut skimmer, mut games) = (pgn::Skimmer::new(&bytes[..]), Vec::new());
    for (row, record) in pgn::Reader::new(&bytes[..]).map(Result::unwrap).enumerate() {
        skimmer.next_game().unwrap();
        let text = skimmer.current().1;
        games.push((GameInFile::new(path, row, text, &record), decode(text).into(), record.game));
    }
    games
}

fn written(path: &Path) -> Vec<String> {
    games(path).iter().map(|it| pgn::write(&it.2)).collect()
}

/// Runs a change on a game of each of many files. Nearly none may be refused.
fn on_damaged_files(change: impl Fn(&Path, usize) -> Result<(), InFileError>) {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut refused) = (folder.path().join("club.pgn"), 0);
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let text = damaged_file(&mut rng);
        println!("seed {seed}: {text:?}");
        fs::write(&path, &text).unwrap();
        let Some(row) = rng.choice(0..games(&path).len()) else { continue };
        if let Err(error) = change(&path, row) {
            assert!(matches!(error, InFileError::Entangled(_)), "{error}");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
            refused += 1;
        }
    }
    assert!(refused < 8, "{refused}");
}

#[test]
fn saving_keeps_the_other_games_and_every_word_that_was_not_asked_about() {
    on_damaged_files(|path, row| {
        let (before, (place, text, game)) = (written(path), games(path).swap_remove(row));
        let mut kept = String::new();
        place.replace(&game, LegacyEncoding::Guess, |text| {
            kept.push_str(text);
            Ok(())
        })?;
        assert_eq!(written(path), before);
        let saved = games(path).swap_remove(row).1;
        for word in text.split(|c: char| !c.is_ascii_digit()).filter(|it| it.len() == 3) {
            let was_asked = place.unread.is_some() && kept.contains(word);
            assert!(saved.contains(word) || was_asked, "{word} is lost from {saved}");
        }
        Ok(())
    });
}

#[test]
fn deleting_keeps_the_other_games_and_putting_back_restores_all() {
    on_damaged_files(|path, row| {
        let before = written(path);
        let removed = games(path)[row].0.remove(LegacyEncoding::Guess, |_| Ok(()))?;
        assert_eq!(written(path), [&before[..row], &before[row + 1..]].concat());
        removed.put_back(LegacyEncoding::Guess).unwrap();
        assert_eq!(written(path), before);
        Ok(())
    });
}

#[test]
fn a_game_without_tags_is_kept_from_joining_one_without_a_result() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.pgn");
    fs::write(&path, "[White \"Ann\"]\n\n1. e4 e5\n\n[Event \"B\"]\n\n1. c4 *\n\n1. d4 *\n")
        .unwrap();
    games(&path)[1].0.remove(LegacyEncoding::Guess, |_| Ok(())).unwrap();
    let moves = games(&path).into_iter().map(|it| it.2.main_line().count());
    assert_eq!(Vec::from_iter(moves), [2, 1]);
}
