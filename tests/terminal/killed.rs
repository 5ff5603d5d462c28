//! The program killed at random moments.

use std::{fs, thread, time::Duration};

use arbiter::{
    game::Game,
    notation::{pgn, san},
};

use crate::session::{Session, arbiter};

/// The moves of a long game that does not end.
fn script(random: &mut fastrand::Rng) -> Vec<String> {
    let (mut game, mut moves) = (Game::default(), Vec::new());
    while moves.len() < 200 {
        let position = *game.position();
        let mv = *random.choice(position.legal_moves().iter()).unwrap();
        game.play(mv).unwrap();
        if game.outcome().is_some() {
            return script(random);
        }
        moves.push(san::write(&position, mv));
    }
    moves
}

fn kept_moves(home: &std::path::Path) -> Vec<String> {
    let files = fs::read_dir(home.join(".local/share/arbiter/games")).into_iter().flatten();
    let paths =
        files.map(|it| it.unwrap().path()).filter(|it| it.extension() == Some("pgn".as_ref()));
    let texts: Vec<Vec<u8>> = paths.map(|path| fs::read(path).unwrap()).collect();
    let [text] = &texts[..] else {
        assert!(texts.is_empty(), "the game was split over {} files", texts.len());
        return Vec::new();
    };
    let record = pgn::Reader::new(&text[..]).next().unwrap().unwrap();
    assert!(record.fault.is_none() && text.ends_with(b"*\n\n"));
    let game = record.game;
    let name =
        |id| san::write(game[game[id].parent().unwrap()].position(), game[id].last_move().unwrap());
    game.main_line().map(name).collect()
}

#[test]
fn sigkill_at_any_moment_leaves_an_intact_game() {
    let (home, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(4));
    let script = script(&mut random);
    let mut played: usize = 0;
    for round in 0..50 {
        let mut session = Session::start(arbiter(home.path()));
        session.shows("quit").press(&["/"]);
        assert!(!session.text().contains("damaged"));
        if let Some(last) = played.checked_sub(1) {
            session.shows(&format!("{}: ", script[last]));
        }
        session.shows("Move ›");
        for text in &script[played..played + 3] {
            session.press(&[text, "\r"]);
            thread::sleep(Duration::from_micros(random.u64(..4000)));
        }
        // Now and then the kill comes after the write, however slow the machine is.
        while round % 10 == 9 && kept_moves(home.path()).len() < played + 3 {
            thread::sleep(Duration::from_millis(1));
        }
        session.kill();

        let kept = kept_moves(home.path());
        assert!(kept.len() >= played && script.starts_with(&kept), "{kept:?}");
        played = kept.len();
    }
}
