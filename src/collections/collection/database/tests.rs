use std::{collections::BTreeMap, fs, io::Cursor, path::Path, sync::Arc};

use arbiter::{
    engine::Position,
    game::{Game, NodeId},
    notation::{fen, pgn, san},
};

use super::{Chosen, Database, LazyDatabase, again_if_damaged, build::build, segment::MOST_GAMES};
use crate::{
    collections::{collection::Query, error::OpenError, source::Source},
    files::decoding::LegacyEncoding,
};

fn of_text(text: &str, piece: usize) -> Database {
    let mut store = Cursor::new(Vec::new());
    let directory = build(text.as_bytes(), piece, &mut store, &|| {}).unwrap();
    Database::new(String::new(), directory, store, None)
}

fn after(moves: &str) -> Position {
    let play =
        |position: Position, text| position.play(san::parse(&position, text).unwrap()).unwrap();
    moves.split_whitespace().fold(Position::start(), play)
}

/// `e4 2 1/0/0`: the move, its games, and the results.
fn tree(database: &Database, position: &Position, filter: &str) -> Vec<String> {
    let chosen = database.choose(&Query::parse(filter).unwrap()).unwrap();
    let branches = database.tree(position, &chosen).unwrap().branches;
    let line = |it: super::Branch| {
        let [white, draws, black] = it.tally.results();
        format!("{} {} {white}/{draws}/{black}", it.san, it.tally.games)
    };
    branches.into_iter().map(line).collect()
}

/// Counted from 1.
fn rows(database: &Database, words: &str) -> Vec<usize> {
    let Chosen(chosen) = database.choose(&Query::parse(words).unwrap()).unwrap();
    (1..).zip(chosen.unwrap()).filter(|it| it.1).map(|it| it.0).collect()
}

/// Short random games with few choices, so that they share positions and repeat them.
fn random_games(count: usize, random: &mut fastrand::Rng) -> String {
    let game = |number: usize| {
        let mut game = Game::default();
        for _ in 0..random.usize(..30) {
            let mut moves = game.position().legal_moves().to_vec();
            moves.sort_by_key(|it| (it.role() as u8 != 1, it.code()));
            if let Some(&mv) = random.choice(&moves[..moves.len().min(3)]) {
                game.play(mv).ok();
            }
        }
        game.set_tag("White", format!("Player {number}"));
        // This looks like a place to cut the text, and is none.
        let quote = if number.is_multiple_of(7) { "{As in\n\n[Event \"Old\"]\n} " } else { "" };
        pgn::write(&game).replacen("1. ", &format!("{quote}1. "), 1)
    };
    (0..count).map(game).collect()
}

#[test]
fn the_counts_are_those_of_one_reader_wherever_the_text_is_cut() {
    let text = random_games(900, &mut fastrand::Rng::with_seed(3));
    let mut expected: BTreeMap<String, (Position, BTreeMap<String, u64>)> = BTreeMap::new();
    for game in pgn::Reader::new(text.as_bytes()).map(|it| it.unwrap().game) {
        let mut seen = Vec::new();
        for node in game.main_line().map(|id| &game[id]) {
            let before = *game[node.parent().unwrap_or(NodeId::START)].position();
            let name = fen::write(&before).rsplitn(3, ' ').last().unwrap().to_owned();
            if !seen.contains(&name) {
                let moves =
                    &mut expected.entry(name.clone()).or_insert((before, BTreeMap::new())).1;
                *moves.entry(san::write(&before, node.last_move().unwrap())).or_default() += 1;
                seen.push(name);
            }
        }
    }
    for piece in [1, 9_000, 1 << 20] {
        let database = of_text(&text, piece);
        assert_eq!(database.len(), 900);
        assert_eq!(database.parts[0].directory.segments.len() > 2, piece < 1 << 20);
        for (position, moves) in expected.values().step_by(5) {
            let found = database.tree(position, &Chosen::default()).unwrap().branches;
            assert_eq!(
                &BTreeMap::from_iter(found.into_iter().map(|it| (it.san, it.tally.games))),
                moves
            );
        }
        assert_eq!(database.by_moves(&Query::default(), None).unwrap().len(), 900);
        assert_eq!(rows(&database, "white:899"), [900]);
        assert_eq!(rows(&database, "player #451"), [451]);
    }
}

const GAMES: &str = r#"
[White "Ann"] [WhiteElo "1500"] [BlackElo "1700"] [Date "2023.05.??"] 1. e4 e6 2. d4 d5 3. e5 1-0

[White "Bo"] [WhiteElo "2100"] [BlackElo "2000"] [Date "2024.01.31"] 1. d4 e6 2. e4 d5 (2... c5) 3. Nc3 1/2-1/2

[White "Cy"] 1. Nf3 Nf6 2. Ng1 Ng8 3. e4 e6 4. d4 d5 5. e5 *

[White "Di"] [FEN "4k2r/8/8/8/8/8/1p5P/R3K3 b - - 0 1"] 1... bxa1=R+ 2. Ke2 0-1

[White "Ed"] [Result "0-1"] 1. e4 e6 2. Ke3 d5 0-1

[White "Fy"] [Variant "Atomic"] 1. e4 1-0
"#;

#[test]
fn a_game_counts_once_for_its_first_move_and_transpositions_count() {
    let database = of_text(GAMES, 1 << 20);
    assert_eq!(tree(&database, &after(""), ""), ["e4 2 1/0/1", "Nf3 1 0/0/0", "d4 1 0/1/0"]);
    assert_eq!(tree(&database, &after("e4 e6 d4 d5"), ""), ["e5 2 1/0/0", "Nc3 1 0/1/0"]);
    assert_eq!(tree(&database, &after("e4 e6 d4"), ""), ["d5 3 1/1/0"]);
    let ended = database.tree(&after("e4 e6 d4 d5 e5"), &Chosen::default()).unwrap();
    assert_eq!((ended.all.games, ended.branches.len()), (2, 0));
    let all = database.tree(&after("e4 e6 d4"), &Chosen::default()).unwrap().all;
    assert_eq!((all.rating(), all.last_played().as_deref()), (Some(1850), Some("2024.01.31")));
    assert!(database.faults().unwrap().starts_with("2 games have faults, from game 5 on"));
}

#[test]
fn a_variation_left_open_does_not_reach_into_the_next_game() {
    let database = of_text("[Event \"A\"]\n1. e4 (1. c4\n\n[Event \"B\"]\n1. d4 *", 1 << 20);
    assert_eq!(tree(&database, &after(""), ""), ["d4 1 0/0/0", "e4 1 0/0/0"]);
}

#[test]
fn castling_rights_and_a_legal_capture_en_passant_tell_positions_apart() {
    let database =
        of_text("1. e4 a6 2. e5 d5 3. a3 *\n\n1. e4 e5 2. Ke2 Ke7 3. Ke1 Ke8 4. h3 *", 1 << 20);
    assert_eq!(tree(&database, &after("e4 a6 e5 d5"), "").len(), 1);
    assert_eq!(tree(&database, &after("e4 d5 e5 a6"), ""), [""; 0]);
    assert_eq!(tree(&database, &after("e4 e5"), ""), ["Ke2 1 0/0/0"]);
}

#[test]
fn a_filter_chooses_by_tags_by_the_opening_of_the_moves_and_by_material() {
    let database = of_text(GAMES, 1 << 20);
    for (words, expected) in [
        ("rating:1600+", &[2][..]),
        ("rating:-1700", &[1]),
        ("blackelo:1700-1800", &[1]),
        ("date:2020-2023", &[1]),
        ("french advance", &[1, 3]),
        ("eco:C00-C19 draw", &[2]),
        ("KRP-KRP", &[4]),
        ("KRRvKP", &[4]),
        ("black:KRR-KP", &[4]),
        ("white:KRR-KP", &[]),
        ("KRP-KRP ann", &[]),
    ] {
        assert_eq!(rows(&database, words), expected, "{words}");
    }
    for words in ["rating:high", "rating:2000-1000", "material:RP", "sort:length", &"a ".repeat(40)]
    {
        assert!(Query::parse(words).is_err(), "{words}");
    }
}

#[test]
fn a_cache_is_used_notices_change_and_survives_damage_and_deletion() {
    let folder = tempfile::tempdir().unwrap();
    let (path, cache) = (folder.path().join("games.pgn"), folder.path().join("cache"));
    let write = |first: &str| {
        fs::write(&path, format!("1. {first} {{{}}} *\n\n", "x".repeat(1 << 20))).unwrap()
    };
    let was_read = std::cell::Cell::new(false);
    let open = |cache: &Path| {
        was_read.set(false);
        Database::open(
            &Source::File(path.clone()),
            LegacyEncoding::Guess,
            Some(cache),
            &Arc::default(),
            &|_| was_read.set(true),
        )
        .unwrap()
    };
    let first_move = |cache: &Path| (tree(&open(cache), &after(""), "").concat(), was_read.get());
    write("e4");
    assert_eq!(first_move(&cache), ("e4 1 0/0/0".into(), true));
    assert_eq!(first_move(&cache), ("e4 1 0/0/0".into(), false));
    fs::remove_file(&path).unwrap();
    write("Nf3");
    assert_eq!(first_move(&cache), ("Nf3 1 0/0/0".into(), true));

    let file = open(&cache).parts[0].cache_file.clone().unwrap();
    let whole = fs::read(&file).unwrap();
    for damaged in [&whole[..whole.len() / 2], &[], &[&whole[..100], b"?", &whole[101..]].concat()]
    {
        fs::write(&file, damaged).unwrap();
        assert_eq!(first_move(&cache), ("Nf3 1 0/0/0".into(), true));
    }
    fs::write(&file, [&[0; 24], &whole[24..]].concat()).unwrap();
    assert!(matches!(
        open(&cache).tree(&after(""), &Chosen::default()),
        Err(OpenError::DamagedIndex(_))
    ));
    assert_eq!(first_move(&cache), ("Nf3 1 0/0/0".into(), true));
    fs::remove_dir_all(&cache).unwrap();
    assert_eq!(first_move(&cache), ("Nf3 1 0/0/0".into(), true));
    assert_eq!(first_move(&path), ("Nf3 1 0/0/0".into(), true), "no cache can be made in a file");
}

#[test]
fn more_games_than_an_entry_can_number_go_to_the_next_segment() {
    let database =
        of_text(&("1. e4 *\n".repeat(MOST_GAMES + 1) + "[White \"Ann\"] 1. d4 1-0"), 1 << 20);
    let e4 = format!("e4 {} 0/0/0", MOST_GAMES + 1);
    assert_eq!(tree(&database, &after(""), ""), [&e4, "d4 1 1/0/0"]);
    assert_eq!(rows(&database, "ann"), [MOST_GAMES + 2]);
}

#[test]
fn only_a_filter_reads_the_tags_and_damage_anywhere_is_repaired() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    let text =
        format!("[White \"Ann\"] 1. e4 1-0\n\n[White \"Bo\"] 1. d4 {{{}}} *", "x".repeat(1 << 20));
    fs::write(&path, text).unwrap();
    let lazy = || {
        LazyDatabase::new(
            Source::File(path.clone()),
            LegacyEncoding::Guess,
            Some(folder.path().into()),
        )
    };
    let was_read = std::cell::Cell::new(false);
    let ask = |words: &str| {
        let (lazy, query) = (lazy(), Query::parse(words).unwrap());
        was_read.set(false);
        let tree = again_if_damaged(|| {
            let database = lazy.get(&Arc::default(), &|_| was_read.set(true))?;
            database.tree(&after(""), &database.choose(&query)?)
        });
        (tree.unwrap(), was_read.get())
    };
    let (all, anns) = (ask("").0, ask("ann").0);
    assert_eq!((all.all.games, anns.all.games), (2, 1));
    let file = lazy().get(&Arc::default(), &|_| {}).unwrap().parts[0].cache_file.clone().unwrap();
    let whole = fs::read(&file).unwrap();
    let damage = |at: usize| {
        let mut bytes = whole.clone();
        bytes[at] ^= 1 << (at % 8);
        fs::write(&file, bytes).unwrap();
    };

    let name = memchr::memmem::find(&whole, b"Ann").unwrap();
    damage(name);
    assert_eq!(ask(""), (all, false));
    assert_eq!(ask("ann"), (anns.clone(), true));
    assert_eq!(ask("ann"), (anns.clone(), false));
    for at in (0..name + 20).step_by(3).chain(whole.len() - 16..whole.len()) {
        damage(at);
        assert_eq!(ask("ann").0, anns, "{at}");
    }
}
