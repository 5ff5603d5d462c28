//! Ordinary repertoires, puzzles, lessons and filters, each with its right result.

use std::{fs, path::Path};

use assert_cmd::Command;
use tempfile::TempDir;

use crate::support::{DATA, Ran, at_home};

struct Home(TempDir);

impl Home {
    /// With a file `F`.
    fn with(text: &str) -> Home {
        let home = Home(tempfile::tempdir().unwrap());
        home.write("F", text);
        home
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// What is typed has a line for each word.
    fn run(&self, line: &str, typed: &str) -> Ran {
        let mut command = Command::from(at_home(self.0.path()));
        Ran::of(command.args(line.split(' ')).write_stdin(typed.replace(' ', "\n") + "\n"))
    }

    /// Its questions and its answers.
    fn worksheet(&self) -> (String, String) {
        self.run("worksheet F -o out.html", "").exits(0);
        let page = self.read("out.html");
        let (questions, answers) = page.split_once("<section class=\"answers\">").unwrap();
        (questions.to_owned(), answers.to_owned())
    }
}

fn sample(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/faults");
    fs::read_to_string(folder.join(name)).unwrap()
}

#[track_caller]
fn has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
}

#[test]
fn ones_own_bad_move_is_a_warning_and_no_line() {
    // The second chapter goes through the trap without marking it again.
    let unmarked = "\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 Qg5 5. Bxf7+ *\n";
    let home = Home::with(&(sample("own-blunder.pgn") + unmarked));
    let said = home.run("repertoire F --plain", "e4 Nf3 Bc4 Nxe5").out;
    has(&said, &["5 new", "Wrong", "Never this.", "The file has 4. Nxd4."]);

    home.write("games", "[White \"Ann\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5 d6 *\n");
    assert_eq!(home.run("repertoire F --gaps games", "").exits(0).out, "");
    let left = home.run("repertoire F --left games --player ann", "").out;
    has(&left, &["4. Nxe5: 1 game; you left it, and it has Nxd4"]);
}

#[test]
fn each_chapter_is_drilled_from_the_side_that_it_faces() {
    let text = sample("mixed-sides.pgn");
    for text in [text.replace("Orientation \"black", "TrainingSide \"Black"), text] {
        let home = Home::with(&text);
        let said = home.run("repertoire F --plain", "d4 c4 c6 d5").out;
        has(&said, &["4 new", "You have White.", "You have Black.", "4 of 4 moves right"]);
        has(&Home::with(&text).run("repertoire F --plain --color black", "c6 d5").out, &["2 of 2"]);

        home.write("games", "[White \"Ann\"]\n\n1. e4 *\n\n[Black \"Ann\"]\n\n1. e4 e5 *\n");
        let left = home.run("repertoire F --left games --player ann", "").out;
        has(&left, &["1. e4: 1 game; you left it, and it has d4", "1. e4 e5: 1 game; you left it"]);
    }
}

#[test]
fn in_a_drawn_line_the_solver_is_the_side_to_move() {
    let home = Home::with(&sample("draw-puzzle.pgn"));
    has(&home.run("puzzles F --plain", "Kc2 Kc1 Kb1 Kc1").out, &["for White", "Solved"]);
    let (questions, answers) = home.worksheet();
    has(&questions, &["White to move"]);
    has(&answers, &["1. Kc2 Kc4"]);
}

#[test]
fn any_mate_as_short_as_the_files_counts() {
    for text in [
        &sample("dual-mate.pgn"),
        "FEN,Moves\n6k1/8/8/8/8/8/R7/1R2K3 b - - 0 1,g8h8 a2a7 h8g8 b1b8\n",
        "7k/8/8/8/8/8/R7/1R2K3 w - - dm 2; pv Ra7 Kg8 Rb8#;\n",
        "7k/8/8/8/8/8/R7/1R2K3 w - - bm Ra7; dm 2;\n",
    ] {
        let home = Home::with(text);
        let said = home.run("puzzles F --plain", "Rb7 Ra8").out;
        assert!(said.contains("Solved") && !said.contains("Not that"), "{said}");
        assert_eq!(home.run("progress --json", "").json()[0]["puzzles_solved"], 1);
        // This mates too, a move later.
        has(&home.run("puzzles F --plain", "Rb6").out, &["Not that"]);
        has(&home.worksheet().1, &["Also right: ", "Rb7"]);
    }
}

#[test]
fn a_daily_game_has_no_time_trouble() {
    let groups = |text: &str| {
        let report = Home::with(text).run("report F --player ann --json", "").exits(0).json();
        report[0]["time_left"].as_array().unwrap().len()
    };
    let text = sample("daily-clock.pgn");
    assert_eq!([groups(&text), groups(&text.replace("1/86400", "32400"))], [0, 2]);
}

#[test]
fn a_lesson_with_other_text_around_it_is_never_a_bare_position() {
    let fenced = sample("fenced-lesson.toml");
    has(&Home::with(&fenced).run("F --plain", "Ra1").exits(0).out, &["Black mates in one."]);
    Home::with(&format!("Here is your lesson:\n{fenced}")).run("F --plain", "").fails_with("F:1: ");
    Home::with(&fenced).run("puzzles F --plain", "").fails_with("not a file of puzzles");
    let game = "[White \"Ann\"]\n\n1. e4 {A lesson has\n[[step]]\nin it.} e5 *\n";
    has(&Home::with(game).run("F --plain", "").exits(0).out, &["e5"]);
}

#[test]
fn a_worksheet_prints_a_lesson() {
    let long = "Look at every check. ".repeat(13) + "Then <choose>.";
    let lesson = format!(
        "format = 1\nlesson = \"Week one\"\n[[step]]\ntext = \"Read this first.\"\n\
         [[step]]\ntext = \"{long}\"\npraise = \"Well seen.\"\nfen = \"startpos\"\n\
         goal = \"play\"\nmoves = \"a3 h4\"\nsolution = \"a3\"\n\
         [[step]]\ntext = \"Ride.\"\npieces = \"Ra1\"\ngoal = \"visit\"\nsquares = \"h8\"\nsolution = \"Ra8 Rh8\"\n"
    );
    let (questions, answers) = Home::with(&lesson).worksheet();
    has(
        &questions,
        &["<h1>Week one", "Read this first.", "Then &lt;choose&gt;.", "Go to the marked"],
    );
    has(&answers, &["1. a3. Also right: h4. Well seen.", "a1 to a8, a8 to h8."]);
    assert!(!questions.contains("Well seen") && !answers.contains("<b>1</b>"));
}

#[test]
fn startpos_is_a_fen_everywhere() {
    let home = Home::with("1. e4 *\n");
    for line in ["--plain", "diagram -o a.svg", "moves", "check", "perft 1", "explain e4", "tree F"]
    {
        home.run(&format!("{line} --fen startpos"), "").exits(0);
    }
    has(&home.run("pgn export F --position startpos", "").out, &["1. e4"]);
}

#[test]
fn a_rating_may_be_written_as_a_spreadsheet_saves_it() {
    let found = |rating: &str| {
        let row = format!("6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1,g8h8 a1a8,\"{rating}\"");
        let home = Home::with(&format!("sep=,\nFEN,Moves,Rating\n{row}\n,,\n"));
        home.run("worksheet F --rating 1200-1200 -o a.html", "")
    };
    for rating in
        ["1,200", "1.200", "1\u{A0}200", "1'200", "1200,00", "1,200.00", "1200.0", "1.2E+03"]
    {
        found(rating).exits(0);
    }
    found("1,20").fails_with("\"1,20\" is not a number");
}

#[test]
fn a_repeated_arrow_is_drawn_once() {
    let drawn = |times| {
        let home = Home::with(&format!("1. e4 {{[%cal {}]}} *", vec!["Ga1h8"; times].join(",")));
        home.run("diagram F -o a.svg", "").exits(0);
        home.read("a.svg")
    };
    assert!(drawn(2000) == drawn(1));
}

#[test]
fn a_pupil_stays_in_the_table_whatever_becomes_of_profile_json() {
    let home = Home::with("FEN,Moves\n6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1,g8h8 a1a8\n");
    let row = || {
        let table = home.run("progress --all --json", "").json();
        assert_eq!((table.len(), &table[1]["puzzles_solved"]), (2, &1.into()));
        table[1]["profile"].as_str().unwrap().to_owned()
    };
    home.run("--profile Ann-Li puzzles F --plain", "Ra8").exits(0);
    let profiles = home.0.path().join(DATA).join("profiles");
    let folder = fs::read_dir(profiles).unwrap().next().unwrap().unwrap().path();
    fs::write(folder.join("profile.json"), "{\"format\":1,\"name\":\"Ann-Li").unwrap();
    assert_eq!([row(), row()], ["Ann-Li"; 2]);

    fs::remove_dir_all(folder.join("damaged")).unwrap();
    for damage in ["\0\0\0", "{\"format\":1,\"name\":\"Anx-Li\"}"] {
        fs::write(folder.join("profile.json"), damage).unwrap();
        assert!(row().starts_with("annli_") && row().starts_with("annli_"));
        home.run("--profile Ann-Li --plain", "").exits(0);
        assert_eq!(row(), "Ann-Li");
    }
}
