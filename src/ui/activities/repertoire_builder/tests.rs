use std::fs;

use crate::{
    profile::workout::gather_facts,
    training::{experience::Experience, workout::plan},
    ui::tests::driver::Driver,
};

const FILE: &str = "data/my-repertoire.pgn";

fn rated() -> Driver {
    let mut driver = Driver::new();
    driver.user.preferences.settings.experience = Experience::Rated(1400);
    driver
}

fn with_lines(lines: &str) -> Driver {
    let driver = rated();
    driver.write(
        FILE,
        format!("[Orientation \"white\"]\n\n{lines} *\n\n[Orientation \"black\"]\n\n*\n"),
    );
    driver
}

fn add_games(driver: &Driver, games: &[&str]) {
    let game =
        |(round, moves)| format!("[Round \"{round}\"]\n[ArbiterSide \"white\"]\n\n{moves} 0-1\n\n");
    driver.write("data/my-games.pgn", games.iter().enumerate().map(game).collect::<String>());
}

fn saved(driver: &Driver) -> String {
    fs::read_to_string(driver.path(FILE)).unwrap().replace('\n', " ")
}

fn reasons(driver: &Driver) -> String {
    let facts =
        gather_facts(driver.user.folders.as_ref(), driver.settings(), driver.today, None).facts;
    plan(&facts, driver.today, 15).parts.into_iter().map(|it| it.why).collect()
}

#[test]
fn one_key_adds_a_move_and_leads_to_the_likeliest_reply_and_the_result_is_drilled() {
    let mut driver = rated();
    driver.press("B w").shows("The first move").shows("0% covered").play("e4");
    driver.shows("1. e4 is added").shows("1. e4 e5").shows("In 1 game of 2").shows("Nf3");
    driver.press("Enter").shows("2. Nf3 Nc6").shows("by 2 moves").lacks(" 0% covered");
    assert!(saved(&driver).contains("2. Nf3 {This"), "{}", saved(&driver));
    driver.press("B b").shows("1. e4").press("Enter").shows("1. e4 e5 2. Nf3");
    assert!(driver.hand.flipped);
    driver.restart().press("B").shows("Drill My repertoire").press("Enter").shows("3 new");
}

#[test]
fn a_change_can_be_undone_and_a_position_skipped() {
    let mut driver = with_lines("1. e4 e5 2. Nf3 {Mine.} Nc6 3. Bb5");
    driver
        .press("B w")
        .shows("1. e4 c5")
        .press(".")
        .lacks("1. e4 c5")
        .press("Home Enter")
        .shows("✓ e5");
    driver.press("Enter").shows("✓ Nf3").press("/").type_text("Nc3").press("Enter");
    driver.shows("As well as 2. Nf3").press("Enter Esc");
    assert!(saved(&driver).contains("2. Nc3") && !saved(&driver).contains("Bb5"));
    driver
        .press("u")
        .shows("✓ Nf3")
        .click_on("Take Nf3 out")
        .press("Enter")
        .lacks("✓ Nf3")
        .press("u");
    assert!(
        saved(&driver).contains("1. e4 e5 2. Nf3 {Mine.} 2... Nc6 3. Bb5 *"),
        "{}",
        saved(&driver)
    );
}

#[test]
fn a_bad_move_is_added_only_on_request_and_the_check_finds_it() {
    let mut driver = with_lines("1. e4");
    driver.press("B w /").type_text("Ba6").press("Enter").shows("Blunder");
    driver.press("Enter").shows("by 1 move");
    driver.type_text("Ba6").press("Enter Up Enter Esc").shows("by 2 moves");
    driver.press("B c").shows("Your moves that lose").press("Enter").shows("xa6");
}

#[test]
fn a_file_that_cannot_be_read_whole_is_left_alone() {
    let mut driver = with_lines("1. e4 e5 2. Ke3 Nc6");
    let before = saved(&driver);
    driver
        .press("B w")
        .shows("Cannot build")
        .shows("line 3")
        .play("d4")
        .press("*")
        .shows("Not added");
    assert_eq!(saved(&driver), before);
}

#[test]
fn two_copies_add_to_the_same_repertoire() {
    let mut one = with_lines("1. e4");
    let mut other = one.second_copy();
    one.press("B w");
    other
        .play("e4 c5 c3")
        .press("*")
        .shows("now has 2 moves for White")
        .press("*")
        .shows("already");
    one.play("Nf3");
    assert!(saved(&one).contains("2. c3") && saved(&one).contains("2. Nf3"), "{}", saved(&one));
}

#[test]
fn it_starts_from_the_sound_moves_of_my_games_or_chooses_for_me() {
    let mut driver = rated();
    add_games(
        &driver,
        &[
            "1. d4 d5 2. Bf4 Nf6 3. e3",
            "1. d4 d5 2. Bf4 c5",
            "1. d4 e6 2. Bh6",
            "1. d4 e6 2. Bh6 gxh6",
            "1. e4",
        ],
    );
    driver
        .press("B w")
        .shows("You did in 4 games")
        .click_on("Start from my games")
        .press("Enter")
        .shows("2 moves added");
    assert!(saved(&driver).contains("2. Bf4") && !saved(&driver).contains("Bh6"));
    driver.click_on("Choose 20").press("Enter").shows("by 22 moves").press("u").shows("by 2 moves");
}

#[test]
fn sparring_follows_a_line_from_the_first_move_and_sums_it_up() {
    let mut driver = with_lines("1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. cxd5 exd5 5. Bg5 c6 6. e3");
    driver.press("B s");
    for (own, reply) in
        [("d4", "d5"), ("c4", "e6"), ("Nc3", "Nf6"), ("cxd5", "exd5"), ("Bg5", "c6")]
    {
        driver.play(own).waits_for(&format!("{own} {reply}"));
    }
    driver.play("e3").waits_until(|it| it.game().main_line().count() == 12);
    assert_eq!(
        (driver.game().tag("BlackElo"), driver.view().state.is_rated()),
        (Some("1400"), false)
    );
    driver
        .press("R Enter")
        .shows("Your repertoire ended with 6. e3. You stood")
        .shows("Carlsbad")
        .shows("Your plan");
    driver.press("*").shows("My repertoire, as White").shows("To learn");
}

#[test]
fn a_review_says_where_a_game_left_the_repertoire() {
    let mut driver = with_lines("1. e4 e5 2. Nf3");
    add_games(&driver, &["1. e4 e5 2. Bc4 Nf6"]);
    driver.press("2 Enter v").shows("You left your repertoire with 2. Bc4, where it has 2. Nf3.");
}

#[test]
fn today_has_the_move_that_was_forgotten_and_the_reply_that_was_new_once() {
    let mut driver = with_lines("1. e4 e5 2. Nf3");
    driver.press("B Enter").play("e4 Nf3");
    assert!(!reasons(&driver).contains("repertoire"));
    add_games(&driver, &["1. e4 e5 2. Bc4 Nf6", "1. e4 c5 2. Nf3 d6"]);
    let why = reasons(&driver);
    assert!(why.contains("You missed 2. Nf3") && why.contains("you met 1... c5"), "{why}");
    driver.press("1").shows("1 to review").play("Nf3").waits_for("Done").press("Enter");
    driver.shows("1. e4 c5").press("Enter");
    assert!(saved(&driver).contains("1... c5 2."), "{}", saved(&driver));
    let why = reasons(&driver);
    assert!(!why.contains("You missed") && !why.contains("1... c5"), "{why}");
}

#[test]
fn an_opponent_is_prepared_for_from_the_open_file_and_sparred_against() {
    let game = |it| {
        format!(
            "[White \"P{it}\"]\n[Black \"Ann\"]\n[BlackElo \"1710\"]\n\n1. e4 a6 2. d4 h6 1-0\n\n"
        )
    };
    let mut driver = with_lines("1. e4 e5 2. Nf3");
    driver.write("club.pgn", (0..3).map(game).collect::<String>());
    driver.press("o").type_text("club.pgn").press("Enter Esc B p").type_text("ann").press("Enter");
    driver
        .shows("Ann, rated 1710: 0 games as White and 3 as Black")
        .shows("3 games; you have no answer");
    driver.press("Down Enter").shows("leads back").press("B o w").play("e4").waits_for("e4 a6");
    assert_eq!(driver.play("d4").waits_for("d4 h6").game().tag("BlackElo"), Some("1700"));
}
