//! Syzygy tables: reading them, bad files, and the search that uses them.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use arbiter::{
    bot::{
        Bot, Level, Limits, Score, Situation,
        tablebase::{Cause, Fault, Tablebases, Wdl, checksum_of, folders_in},
    },
    engine::{Board, Color, Piece, Position, Role, Setup, Square},
    game::Game,
    notation::{fen, san},
};
use fastrand::Rng;
use tempfile::TempDir;

use crate::support::{game, position};

const QUEEN: &str = "8/8/8/4k3/8/8/8/KQ6 w - - 0 1";
const BISHOP_AND_KNIGHT: &str = "8/8/8/4k3/8/8/8/KBN5 w - - 0 1";

fn public_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/syzygy")
}

fn public_tables() -> Arc<Tablebases> {
    let tables = Tablebases::new(vec![public_folder()]);
    assert_eq!(tables.summary(), "Found 35 WDL and 35 DTZ tables, of up to 4 pieces.");
    Arc::new(tables)
}

/// A true `KQvK.rtbw`: White to move wins, and Black loses unless it can capture or cannot move.
fn queen_table() -> Vec<u8> {
    let mut bytes = vec![0x71, 0xE8, 0x23, 0x5D, 0x31, 0, 0x66, 0x55, 0xEE, 0, 0x80, 4, 0x80, 0];
    bytes.resize(64, 0);
    bytes.extend(0x9DA7_C05F_5677_92E2_5E73_0223_FD7B_C798_u128.to_be_bytes());
    bytes
}

fn folder_with(files: &[(&str, &[u8])]) -> (TempDir, Tablebases) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let tables = Tablebases::new(vec![folder.path().into()]);
    (folder, tables)
}

/// Pads a table until its checksum is verified in the background.
fn make_large(path: &Path) {
    fs::File::options().write(true).open(path).unwrap().set_len((33 << 20) + 16).unwrap();
}

/// Gives a changed table the checksum that fits it.
fn seal(path: &Path) {
    let mut bytes = fs::read(path).unwrap();
    bytes.truncate(bytes.len() - 16);
    bytes.extend(checksum_of(path).unwrap());
    fs::write(path, bytes).unwrap();
}

fn comes_true(holds: impl Fn() -> bool) -> bool {
    (0..30_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        holds()
    })
}

fn bot_with(tables: &Arc<Tablebases>) -> Bot {
    let mut bot = Bot::new(1);
    bot.tablebases = Some(tables.clone());
    bot
}

/// Legal positions of an ending like `KRvKP`, with either colour as either side.
fn random_positions(ending: &str, count: usize, rng: &mut Rng) -> Vec<Position> {
    let (squares, (first, second)) =
        (Vec::from_iter(Square::all()), ending.split_once('v').unwrap());
    let attempt = |_| {
        let (mut board, color) = (Board::new(), Color::ALL[rng.usize(..2)]);
        for (color, letters) in [(color, first), (!color, second)] {
            for role in letters.chars().filter_map(Role::from_letter) {
                board.place_moved(Piece::new(color, role), squares[rng.usize(..64)]).ok()?;
            }
        }
        Setup::new(board, Color::ALL[rng.usize(..2)]).validate().ok()
    };
    (0..).filter_map(attempt).take(count).collect()
}

#[test]
fn a_table_serves_both_colours_and_captures_are_tried() {
    let (_folder, tables) = folder_with(&[("KQvK.rtbw", &queen_table())]);
    for (text, wdl) in [
        (QUEEN, Some(Wdl::Win)),
        ("8/8/8/4k3/8/8/8/KQ6 b - - 0 1", Some(Wdl::Loss)),
        ("8/8/8/4K3/8/8/8/kq6 w - - 0 1", Some(Wdl::Loss)),
        ("8/8/8/4k3/4Q3/8/8/K7 b - - 0 1", Some(Wdl::Draw)),
        ("7k/8/6Q1/8/8/8/8/K7 b - - 0 1", Some(Wdl::Draw)),
        ("8/8/8/4k3/8/8/8/KR6 w - - 0 1", None),
        (BISHOP_AND_KNIGHT, None),
    ] {
        assert_eq!(tables.wdl(&position(text)), wdl, "{text}");
    }
    assert_eq!(tables.take_faults(), []);
}

#[test]
fn a_missing_table_is_told_once_and_results_serve_without_distances() {
    let (_folder, tables) = folder_with(&[("KQvK.rtbw", &queen_table())]);
    for faults in [vec![Fault::Missing("KQvK.rtbz".into())], vec![]] {
        let verdict = tables.verdict(&Situation::new(position(QUEEN))).unwrap();
        assert_eq!((verdict.wdl, verdict.plies, tables.take_faults()), (Wdl::Win, None, faults));
    }
}

#[test]
fn a_bad_file_is_named_once_with_its_cause() {
    let whole = queen_table();
    let changed = |at: usize, byte| [&whole[..at], &[byte], &whole[at + 1..]].concat();
    let cuts = (1..whole.len()).map(|length| (whole[..length].to_vec(), Cause::Cut));
    let others = [
        (Vec::new(), Cause::Empty),
        (b"<html>Not found</html>".to_vec(), Cause::Foreign),
        (changed(0, 0xD7), Cause::Foreign),
        (changed(7, 0x44), Cause::OtherEnding),
        (changed(5, 0x03), Cause::Damaged),
        // This one is well formed, and says that the queen only draws.
        (changed(11, 2), Cause::Checksum),
        (changed(79, 0), Cause::Checksum),
        ([&whole[..], b"\n"].concat(), Cause::Damaged),
    ];
    for (bytes, cause) in cuts.chain(others) {
        let (folder, tables) = folder_with(&[("KQvK.rtbw", &bytes)]);
        for faults in [vec![Fault::File { path: folder.path().join("KQvK.rtbw"), cause }], vec![]] {
            assert_eq!((tables.wdl(&position(QUEEN)), tables.take_faults()), (None, faults));
        }
        assert_eq!(tables.sound_folders().count(), 0);
    }
}

#[test]
fn a_large_table_that_is_damaged_never_answers() {
    let (folder, tables) = folder_with(&[("KQvK.rtbw", &queen_table())]);
    let path = folder.path().join("KQvK.rtbw");
    make_large(&path);
    assert_eq!(tables.verdict(&Situation::new(position(QUEEN))), None);
    let fault = Fault::File { path, cause: Cause::Checksum };
    assert!(comes_true(|| {
        assert_eq!(tables.wdl(&position(QUEEN)), None);
        tables.take_faults().contains(&fault)
    }));
    assert_eq!(tables.wdl(&position(QUEEN)), None);
}

#[test]
fn a_large_table_that_is_sound_answers_once_it_is_verified() {
    let (folder, tables) = folder_with(&[("KQvK.rtbw", &queen_table())]);
    let path = folder.path().join("KQvK.rtbw");
    make_large(&path);
    seal(&path);
    assert_eq!(tables.wdl(&position(QUEEN)), None);
    assert!(comes_true(|| tables.wdl(&position(QUEEN)) == Some(Wdl::Win)));
    assert_eq!(tables.take_faults(), []);
}

#[test]
fn each_folder_of_a_list_is_used_or_told_of() {
    let (good, _) = folder_with(&[("KQvK.rtbw", &queen_table())]);
    let (other, _) = folder_with(&[("notes.txt", b""), ("KQQQQQQvK.rtbw", b""), ("QvK.rtbw", b"")]);
    let absent = other.path().join("absent");
    let list = std::env::join_paths([&absent, other.path(), Path::new(""), good.path()]).unwrap();
    let tables = Tablebases::new(folders_in(list));
    assert_eq!(tables.take_faults(), [], "nothing is read before it is needed");
    assert_eq!(tables.wdl(&position(QUEEN)), Some(Wdl::Win));
    let unread = Fault::Folder { folder: absent, why: "it does not exist".into() };
    assert_eq!(tables.take_faults(), [unread, Fault::NoTables(other.path().into())]);
}

#[test]
fn only_the_top_level_sees_a_capture_into_a_won_table() {
    let (_folder, tables) = folder_with(&[("KQvK.rtbw", &queen_table())]);
    let (tables, start) = (Arc::new(tables), position("8/8/8/4k3/8/8/8/KQ4r1 w - - 0 1"));
    for (level, is_known) in [(10, true), (9, false)] {
        let mut bot = bot_with(&tables);
        bot.level = Level::new(level).unwrap();
        let report = bot.choose(&Situation::new(start), &Limits::nodes(3000));
        assert_eq!(san::write(&start, report.best_move().unwrap()), "Qxg1");
        assert_eq!(report.score() == Some(Score::TABLE_WIN), is_known, "{level}");
    }
}

#[test]
#[ignore = "reads the tables in ../shared/data"]
fn each_value_follows_from_those_of_the_moves() {
    let (tables, rng) = (public_tables(), &mut Rng::with_seed(1));
    let names = fs::read_dir(public_folder()).unwrap().map(|it| it.unwrap().file_name());
    let mut names = Vec::from_iter(names.map(|it| it.into_string().unwrap()));
    names.sort();
    for ending in names.iter().filter_map(|name| name.strip_suffix(".rtbw")) {
        for position in random_positions(ending, 150, rng) {
            let Some(best) = tables.verdict(&Situation::new(position)) else {
                assert!(position.legal_moves().is_empty());
                continue;
            };
            let (text, plies) = (fen::write(&position), tables.distance(&position).unwrap());
            assert_eq!(tables.wdl(&position), Some(best.wdl), "{text}");
            // Some tables count whole moves.
            assert!(plies.abs_diff(best.plies.unwrap()) <= 1, "{text}: {plies} and {best:?}");
        }
    }
    assert_eq!(tables.take_faults(), []);
}

#[test]
#[ignore = "reads the tables in ../shared/data"]
fn en_passant_castling_the_fifty_moves_and_repetition_count() {
    let tables = public_tables();
    let verdict = |text, moves| {
        let game = game(text, moves);
        tables.verdict(&Situation::of(&game, game.current()))
    };
    let wdl = |text, moves| verdict(text, moves).map(|it| it.wdl);
    assert_eq!(tables.wdl(&position("7k/8/8/8/Pp6/8/8/7K b - - 0 1")), Some(Wdl::Win));
    assert_eq!(tables.wdl(&position("7k/8/8/8/Pp6/8/8/4K3 b - - 0 1")), Some(Wdl::Loss));
    assert_eq!(tables.wdl(&position("7k/8/8/8/Pp6/8/8/4K3 b - a3 0 1")), Some(Wdl::Win));
    assert_eq!(wdl("4k3/8/8/8/8/8/8/4K2R w K - 0 1", ""), None);

    // Kb6 Kb8 Rh8 mates, on the third half-move.
    let mate_in_two = "k7/8/2K5/8/8/8/8/7R w - - 97 90";
    assert_eq!(
        verdict(mate_in_two, "").unwrap().winner(Color::White),
        Some((Color::White, Some(2)))
    );
    assert_eq!(
        verdict(mate_in_two, "Kb6").unwrap().winner(Color::Black),
        Some((Color::White, Some(1)))
    );
    assert_eq!(wdl("k7/8/2K5/8/8/8/8/7R w - - 98 90", ""), Some(Wdl::CursedWin));

    assert_eq!(wdl(QUEEN, "Ka2 Ke6 Ka1"), Some(Wdl::Loss));
    assert_eq!(wdl(QUEEN, "Ka2 Ke6 Ka1 Ke5 Ka2 Ke6 Ka1"), Some(Wdl::Draw));
}

#[test]
#[ignore = "reads the tables in ../shared/data"]
fn the_shallowest_search_completes_every_win_with_no_move_to_spare() {
    let (tables, rng) = (public_tables(), &mut Rng::with_seed(2));
    for ending in ["KBNvK", "KQvKR", "KRvKN", "KPvKP", "KRvKP", "KQPvK"] {
        let starts = random_positions(ending, 40, rng).into_iter();
        let won = starts.filter(|it| tables.wdl(it) == Some(Wdl::Win));
        let longest = won.max_by_key(|it| tables.distance(it)).unwrap();
        for clock in [0, 99 - tables.distance(&longest).unwrap()] {
            let mut setup = Setup::from(&longest);
            setup.halfmove_clock = clock;
            let (mut game, mut bot) = (Game::new(setup.validate().unwrap()), bot_with(&tables));
            while game.outcome().is_none() {
                assert!(game.position().halfmove_clock() < 100, "{}", fen::write(&longest));
                let situation = Situation::of(&game, game.current());
                let mv = match game.position().turn() == longest.turn() {
                    true => bot.choose(&situation, &Limits::nodes(1)).best_move().unwrap(),
                    false => tables.moves(&situation).unwrap()[0].0,
                };
                game.play(mv).unwrap();
            }
            assert_eq!(game.outcome().unwrap().winner(), Some(longest.turn()));
        }
    }
}

#[test]
#[ignore = "reads the tables in ../shared/data"]
fn lines_have_exact_scores_and_a_mate_is_still_a_mate() {
    let tables = public_tables();
    let scores = |text, lines| {
        let limits = Limits { lines, ..Limits::nodes(20_000) };
        let report = bot_with(&tables).choose(&Situation::new(position(text)), &limits);
        Vec::from_iter(report.lines.iter().map(|line| line.score))
    };
    let (won, level) = (Score::TABLE_WIN, Score::Centipawns(0));
    // Only Kb3 wins, and only Ke8 draws.
    assert_eq!(scores("4k3/8/8/8/1P6/8/2K5/8 w - - 0 1", 3), [won, level, level]);
    assert_eq!(scores("8/4k3/4P3/3K4/8/8/8/8 b - - 0 1", 2), [level, -won]);
    assert_eq!(scores("k7/8/2K5/8/8/8/7P/6R1 w - - 0 1", 1), [Score::Mate(2)]);
    assert_eq!(scores("k7/8/2K5/8/8/8/7P/3n2R1 w - - 0 1", 1), [Score::Mate(2)]);
}

#[test]
#[ignore = "reads the tables in ../shared/data"]
fn a_large_file_that_is_cut_while_in_use_is_given_up() {
    let read = |name| fs::read(public_folder().join(name)).unwrap();
    let (results, distances) = (read("KBNvK.rtbw"), read("KBNvK.rtbz"));
    let (folder, tables) = folder_with(&[("KBNvK.rtbw", &results), ("KBNvK.rtbz", &distances)]);
    let (start, path) =
        (Situation::new(position(BISHOP_AND_KNIGHT)), folder.path().join("KBNvK.rtbz"));
    assert!(tables.verdict(&start).unwrap().plies > Some(40));
    fs::write(&path, &distances[..1000]).unwrap();
    assert_eq!(tables.verdict(&start).map(|it| (it.wdl, it.plies)), Some((Wdl::Win, None)));
    assert_eq!(tables.take_faults(), [Fault::File { path, cause: Cause::Cut }]);
}

#[test]
#[ignore = "reads the tables in ../shared/data"]
fn flipped_bits_never_stop_a_search() {
    let (rng, mut noticed) = (&mut Rng::with_seed(3), 0);
    for name in [
        "KRvK.rtbw",
        "KRvK.rtbz",
        "KPvK.rtbw",
        "KPvK.rtbz",
        "KPPvK.rtbz",
        "KRRvK.rtbw",
        "KPvKP.rtbw",
    ] {
        let whole = fs::read(public_folder().join(name)).unwrap();
        let positions = random_positions(name.split('.').next().unwrap(), 4, rng);
        for _ in 0..100 {
            let mut bytes = whole.clone();
            // The head of a file says how the rest is read.
            let reach = whole.len().min(16 << rng.usize(..12));
            for _ in 0..rng.usize(1..4) {
                bytes[rng.usize(..reach)] ^= 1 << rng.usize(..8);
            }
            let (folder, _) = folder_with(&[(name, &bytes)]);
            seal(&folder.path().join(name));
            let tables = Arc::new(Tablebases::new(vec![folder.path().into(), public_folder()]));
            let mut bot = bot_with(&tables);
            for position in &positions {
                let report = bot.choose(&Situation::new(*position), &Limits::nodes(50));
                assert_eq!(report.best_move().is_none(), position.legal_moves().is_empty());
            }
            noticed += tables.take_faults().len();
        }
    }
    assert!(noticed > 200, "{noticed}");
}
