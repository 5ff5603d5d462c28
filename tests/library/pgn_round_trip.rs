//! Random game trees with hostile text, written and read back.

use std::{fs, process::Command, time::Duration};

use arbiter::{
    engine::{Color, Position, Square},
    game::{Claim, Evaluation, Game, NodeId, Shape, ShapeColor},
    notation::pgn,
};
use fastrand::Rng;

use crate::{
    pgn_laws::round_trip,
    support::{START, game, read, records},
};

#[rustfmt::skip]
const HOSTILE: [&str; 46] = [
    "}", "{", "\"", "\\", "]", "[", "\"]", "(", ")", ";", "%", " ", "  ", "\n", "\n\n", "\r", "\t",
    "\0", "\x1b[2J", "\u{202E}", "\u{A0}", "\u{FEFF}", "&#125;", "&#", "&", "[%clk 0:00:01]", "[%",
    "clk 0:00:01", "\n\n[Event \"x\"]", "1-0", "*", "$1", "e4", "é", "国♞", "several plain words",
    "[%before]", "before", "---", "0.", "[%review]", "review eval=1", "[%review grade=blunder]", "[%why a]",
    "Blunder. This is it.", "[%reviewed]",
];

fn text(random: &mut Rng) -> String {
    let length = if random.bool() { random.usize(..3) } else { random.usize(..30) };
    (0..length).map(|_| HOSTILE[random.usize(..HOSTILE.len())]).collect()
}

fn annotate(game: &mut Game, id: NodeId, random: &mut Rng) {
    let notes = game.notes_mut(id);
    let square = |random: &mut Rng| Square::all().nth(random.usize(..3) * 31).unwrap();
    match random.u8(..12) {
        0 | 1 => notes.comment = text(random),
        2 if id != NodeId::START => notes.before = text(random),
        3 => notes.nags.push(random.u8(..)),
        4 => notes.clock = Some(Duration::from_millis(random.u64(..99_000_000))),
        5 => notes.eval = Some(Evaluation::Centipawns(random.i32(..) >> random.u8(..32))),
        6 => (notes.eval, notes.depth) = (Some(Evaluation::Mate(random.i32(-9..9))), Some(30)),
        7 | 8 => {
            let colors = [ShapeColor::Green, ShapeColor::Red, ShapeColor::Yellow, ShapeColor::Blue];
            let color = colors[random.usize(..4)];
            notes.shapes.push(Shape { from: square(random), to: square(random), color });
        }
        9 => notes.commands.push(text(random)),
        _ => {}
    }
}

fn random_game(seed: u64) -> Game {
    let random = &mut Rng::with_seed(seed);
    let number = if random.bool() { 518 } else { random.u16(..960) };
    let mut game = Game::new(Position::chess960(number).unwrap());
    for name in ["Event", "White", "Annotator"] {
        game.set_tag(name, text(random));
    }
    let mut nodes = vec![NodeId::START];
    for _ in 0..random.usize(..200) {
        let somewhere = nodes[random.usize(..nodes.len())];
        match random.u8(..16) {
            0 => game.go_to(somewhere),
            1 => drop(game.promote(somewhere)),
            _ => annotate(&mut game, somewhere, random),
        }
        let moves = game.position().legal_moves();
        if random.choice(moves.iter()).is_some_and(|&mv| game.play(mv).is_ok()) {
            nodes.push(game.current());
        }
    }
    let side = if random.bool() { Color::White } else { Color::Black };
    let _already_over = match random.u8(..4) {
        0 => game.resign(side),
        1 => game.agree_draw(),
        2 => game.run_out_of_time(side),
        _ => Ok(()),
    };
    game
}

#[test]
fn random_trees_read_back_equal() {
    let mut file = String::new();
    for seed in 0..300 {
        let game = random_game(seed);
        let again = round_trip(&game);
        assert!(game.tags().all(|(name, value)| again.tag(name) == Some(value)), "seed {seed}");
        file += &pgn::write(&game);
    }
    assert_eq!(records(file).len(), 300);
}

#[test]
fn damaged_text_keeps_the_laws() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let mut bytes = pgn::write(&random_game(seed)).into_bytes();
        for _ in 0..4 {
            let at = random.usize(..bytes.len());
            bytes.splice(at..=at, text(random).into_bytes());
        }
        assert!(!records(bytes).is_empty());
    }
}

#[test]
fn claims_read_back() {
    let mut repeated = game(START, &"Nf3 Nf6 Ng1 Ng8 ".repeat(2));
    assert!(repeated.claim(Claim::ThreefoldRepetition));
    assert_eq!(round_trip(&repeated).result().unwrap().to_string(), "Draw by threefold repetition");
    let mut idle = game("7k/8/8/8/8/8/8/KR6 w - - 100 90", "");
    assert!(idle.claim(Claim::FiftyMoves));
    assert_eq!(round_trip(&idle).result().unwrap().to_string(), "Draw by the fifty-move rule");
}

#[test]
fn a_result_that_is_taken_back_leaves_no_tag_behind() {
    let mut game = read("[Result \"1-0\"][Termination \"Time forfeit\"] e4 1-0");
    assert!(game.take_back());
    assert_eq!(round_trip(&game).tag("Termination"), None);
    game.resign(Color::Black).unwrap();
    assert_eq!(round_trip(&game).tag("Termination"), None);
}

#[test]
#[ignore = "needs pgn-extract"]
fn pgn_extract_accepts_the_export() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("export.pgn");
    let games: Vec<Game> = (0..300).map(random_game).collect();
    fs::write(&path, games.iter().map(pgn::write).collect::<String>()).unwrap();
    let ran = Command::new("pgn-extract").args(["-s", "-w100000"]).arg(&path).output();
    let ran = ran.expect("pgn-extract is not on the PATH");
    assert_eq!(String::from_utf8_lossy(&ran.stderr), "");
    let theirs: Vec<_> = pgn::Reader::new(&ran.stdout[..]).map(Result::unwrap).collect();
    assert_eq!(theirs.len(), games.len());
    let moves = |game: &Game| game.main_line().map(|id| game[id].last_move()).collect::<Vec<_>>();
    for (record, game) in theirs.iter().zip(&games) {
        assert_eq!(moves(&record.game), moves(game));
    }
}
