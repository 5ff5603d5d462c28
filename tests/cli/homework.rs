//! Assigning homework, doing it, handing it in, and marking a class.

use std::{fs, path::Path};

use assert_cmd::Command;
use serde_json::json;
use tempfile::TempDir;

use crate::support::{CONFIG, Ran, at_home};

const WEEK_1: &str = include_str!("../fixtures/homework/week1.toml");
const ALL_RIGHT: &str = "next\nRa8\nnext\nNc7+\nNxa8\nnext\nb3 c2\nnext\n4\nnext\n4\n";

/// An underscore stands for a space within an argument.
fn run(home: &Path, line: &str, input: &str) -> Ran {
    let args = line.split(' ').map(|it| it.replace('_', " "));
    Ran::of(Command::from_std(at_home(home)).args(args).write_stdin(input))
}

fn with_week_1() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("week1.toml"), WEEK_1).unwrap();
    home
}

fn hand_in(home: &Path, name: &str, input: &str) -> String {
    run(home, &format!("me --name {name}"), "").exits(0);
    run(home, "week1.toml --plain", input).exits(0);
    run(home, "hand-in week1.toml -o own.json", "").exits(0);
    fs::read_to_string(home.join("own.json")).unwrap()
}

fn folder_of(files: &[(&str, &[u8])]) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = home.path().join("in").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    home
}

#[test]
fn homework_goes_out_comes_back_and_is_followed_up() {
    let (ann, bo) = (with_week_1(), with_week_1());
    let ann = hand_in(ann.path(), "Ann", ALL_RIGHT);
    let bo = hand_in(bo.path(), "Bo", "next\nhint\nRa8\nnext\nNb6\nNc7\nNxa8\nnext\nmoves a1\n");
    let teacher = folder_of(&[
        ("a.json", ann.as_bytes()),
        ("Bo/b.txt", bo.as_bytes()),
        ("week1.toml", WEEK_1.as_bytes()),
    ]);
    let rows = run(teacher.path(), "class in --json", "").exits(0).json();
    let counts = |at: usize| {
        ["pupil", "assignment", "size", "tried", "first_try", "with_help"]
            .map(|it| rows[at][it].clone())
    };
    assert_eq!(
        json!([counts(0), counts(1)]),
        json!([["Ann", "Week 1", 5, 5, 5, 0], ["Bo", "Week 1", 5, 2, 0, 1]])
    );
    assert_eq!(
        json!(["theme", "tried", "first_try"].map(|it| &rows[1]["themes"][1][it])),
        json!(["fork", 1, 0])
    );
    let mistakes = run(teacher.path(), "class in --mistakes", "").exits(0).out;
    assert!(mistakes.contains("1 played Nb6.") && mistakes.contains("Nc7+"), "{mistakes}");
    run(teacher.path(), "class in --follow-up --pupil ann -o next.toml", "")
        .fails_with("Nothing went wrong");
    run(teacher.path(), "class in --follow-up -o next.toml", "").exits(0);
    assert!(run(teacher.path(), "next.toml --plain", "").out.contains("Week 1: follow-up"));
}

#[test]
fn the_later_hand_in_wins_namesakes_stay_two_and_bad_files_are_named() {
    let (ann, namesake) = (with_week_1(), with_week_1());
    let early = hand_in(ann.path(), "Ann", "next\nRa8\n");
    let late = hand_in(ann.path(), "Ann", "Nc7\nNxa8\n");
    let other = hand_in(namesake.path(), "Ann", "next\nRa7\n");
    let mailed = format!("\u{feff}{}", late.replace('\n', "\r\n"));
    let (cheat, newer) =
        (other.replace("a1a7", "a1h8"), other.replacen("\"format\": 1", "\"format\": 9", 1));
    let teacher = folder_of(&[
        ("1.json", mailed.as_bytes()),
        ("2.json", late.as_bytes()),
        ("3.json", early.as_bytes()),
        ("4.json", other.as_bytes()),
        ("cheat.json", cheat.as_bytes()),
        ("cut.json", &late.as_bytes()[..200]),
        ("huge.json", &vec![b' '; 4 << 20]),
        ("newer.json", newer.as_bytes()),
        ("other.json", b"{\"format\": 1}"),
    ]);
    let ran = run(teacher.path(), "class in --json", "").exits(1);
    let mut first_tries =
        Vec::from_iter(ran.json().iter().map(|it| it["first_try"].as_u64().unwrap()));
    first_tries.sort();
    assert_eq!(first_tries, [0, 2]);
    let named = Vec::from_iter(ran.err.lines().map(|it| it[3..].split(':').next().unwrap()));
    assert_eq!(named, ["cheat.json", "cut.json", "huge.json", "newer.json", "other.json"]);
}

#[test]
fn a_name_stays_text_and_two_assignments_of_one_title_stay_two() {
    let home = with_week_1();
    let one = hand_in(home.path(), "Ann", "next\nRa8\n").replace("\"Ann\"", "\"=1+1\\u001b[2J\"");
    let other = one.replace("Mate in one.", "Mate.");
    let teacher = folder_of(&[("1.json", one.as_bytes()), ("2.json", other.as_bytes())]);
    let (csv, text) = (
        run(teacher.path(), "class in --csv", "").exits(0),
        run(teacher.path(), "class in", "").exits(0),
    );
    assert!(
        csv.lines().len() == 3
            && csv.lines()[1].starts_with("'=1+1")
            && csv.out.contains("Week 1 ("),
        "{csv:?}"
    );
    assert!(!csv.out.contains('\x1b') && !text.out.contains('\x1b'));
    run(teacher.path(), "class in --follow-up -o next.toml", "").fails_with("--assignment");
}

#[test]
fn an_assignment_is_written_once_and_printed_and_a_hand_in_replaces_only_itself() {
    let home = with_week_1();
    let assign = "assign week1.toml --theme fork,pin --rating 900 --count 4 --lesson rook --test --title Week_2 -o w.toml";
    assert!(run(home.path(), assign, "").exits(0).err.contains("exercises"));
    run(home.path(), assign, "").fails_with("--force");
    run(home.path(), "assign --theme frok -o x.toml", "").fails_with("frok");
    run(home.path(), "assign --unit 99 -o x.toml", "").fails_with("unit");
    run(home.path(), "worksheet w.toml --letters german -o w.html", "").exits(0);
    let page = fs::read_to_string(home.path().join("w.html")).unwrap();
    assert!(
        ["Week 2", "1. Sc7+ Kd7 2. Sxa8", "Is e2 to c3 allowed?", "knight on a1"]
            .iter()
            .all(|it| page.contains(it))
    );
    run(home.path(), "hand-in w.toml -o a.json", "").fails_with("arbiter me --name");
    for _ in 0..2 {
        run(home.path(), "--profile Ann hand-in w.toml -o a.json", "").exits(0);
    }
    run(home.path(), "--profile Ann hand-in week1.toml -o a.json", "").exits(0);
    run(home.path(), "--profile Bo hand-in w.toml -o a.json", "").fails_with("--force");
}

#[test]
fn the_table_covers_the_profiles_of_one_computer() {
    let home = with_week_1();
    let said = run(home.path(), "--profile Ann week1.toml --plain", ALL_RIGHT).exits(0).out;
    assert!(said.contains("Give your teacher the file") && said.contains("week-1-ann-"), "{said}");
    run(home.path(), "--profile Bo week1.toml --plain", "next\nRa7\n").exits(0);
    let rows = run(home.path(), "class --json", "").exits(0).json();
    assert_eq!(
        json!([[&rows[0]["pupil"], &rows[0]["first_try"]], [&rows[1]["pupil"], &rows[1]["tried"]]]),
        json!([["Ann", 5], ["Bo", 1]])
    );
}

#[test]
fn lessons_and_sets_of_puzzles_are_known_by_their_content() {
    let home = tempfile::tempdir().unwrap();
    let lesson = |title, rook| {
        format!(
            "format = 1\nlesson = \"{title}\"\n[[step]]\ntext = \"Mate.\"\nfen = \"6k1/5ppp/8/8/8/8/8/{rook}K1 w - - 0 1\"\ngoal = \"mate\"\nsolution = \"R{}8\"\n",
            if rook == "R5" { 'a' } else { 'b' }
        )
    };
    let puzzles = |rook, mate| {
        format!(
            "6k1/5ppp/8/8/8/8/8/{rook}K1 w - - bm {mate};\n6k1/5ppp/8/8/8/8/8/{rook}K1 w - - bm {mate};\n"
        )
    };
    let work = |who: &str, name: &str, text: String, mate: &str| {
        fs::write(home.path().join(name), text).unwrap();
        let command = if name.ends_with("epd") { "puzzles " } else { "" };
        run(home.path(), &format!("--profile {who} {command}{name} --plain"), &format!("{mate}\n"))
            .exits(0);
    };
    work("Ann", "l.toml", lesson("Week 1", "R5"), "Ra8");
    work("Ann", "l.toml", lesson("Week 1", "1R4"), "Rb8");
    work("Bo", "l.toml", lesson("Week 1", "1R4"), "Rb8");
    work("Ann", "a.epd", puzzles("R5", "Ra8"), "Ra8");
    work("Bo", "b.epd", puzzles("R5", "Ra8").replace('\n', "\r\n"), "Ra8");
    let all = run(home.path(), "progress --all --json", "").exits(0).json();
    let of = |name| all.iter().find(|it| it["profile"] == name).unwrap();
    let lessons = of("Ann")["own_lessons"].as_array().unwrap();
    assert!(lessons.len() == 2 && lessons.contains(&of("Bo")["own_lessons"][0]), "{all:?}");
    assert!(
        of("Ann")["puzzle_sets"] == of("Bo")["puzzle_sets"]
            && of("Bo")["puzzle_sets"][0]["solved"] == 1,
        "{all:?}"
    );
}

#[test]
fn plain_mode_has_the_chosen_letters_and_commands_name_another_language() {
    let home = tempfile::tempdir().unwrap();
    assert!(run(home.path(), "--plain", "Sf3\n").out.contains("S is the knight in German"));
    assert!(run(home.path(), "check Cf3", "").exits(1).out.contains("C is the knight in Spanish"));
    fs::create_dir_all(home.path().join(CONFIG)).unwrap();
    fs::write(home.path().join(CONFIG).join("settings.toml"), "letters = \"german\"").unwrap();
    let said = run(home.path(), "--plain", "Sf3 Sf6\nhistory\n").out;
    assert!(said.contains("Sf6") && !said.contains("Nf"), "{said}");
}
