//! The new-game dialog, and clocks.

use std::time::Duration;

use super::driver::Driver;

#[test]
fn no_clock_runs_unless_asked_for_or_before_the_first_move() {
    let mut driver = Driver::new();
    assert_eq!(driver.play("e4").app.next_tick(), None);
    assert_eq!(
        driver.start_game(&[("Clock", "1+0")]).after(90.0).shows("1:00").app.next_tick(),
        None
    );
}

#[test]
fn a_clock_runs_gains_its_increment_and_pauses() {
    let mut driver = Driver::new();
    driver.start_game(&[("Clock", "3+2")]).play("e4").after(10.25).shows("2:50");
    assert_eq!(driver.app.next_tick(), Some(driver.app.cx.now + Duration::from_millis(750)));
    driver.play("e5").shows("2:52").press("P").after(100.0).shows("3:02").shows("paused");
    assert_eq!(driver.app.next_tick(), None);
    driver.press("P Home").after(175.5).shows("0:06.5");
}

#[test]
fn a_custom_clock_has_its_own_lines() {
    let mut driver = Driver::new();
    driver.press("n").lacks("Minutes").press("Esc");
    driver.start_game(&[("Clock", "custom"), ("Minutes", "90"), ("Increment", "20 s")]).play("e4");
    driver.shows("1:30:20").press("n").shows("90+20");
}

#[test]
fn running_out_of_time_loses_unless_the_other_side_cannot_mate() {
    for (man, result) in [('p', "White wins on time"), ('q', "Draw")] {
        let mut driver = Driver::at(&format!("6k1/7{man}/8/8/8/8/8/1N2K3 w - - 0 1"));
        driver.start_game(&[("Start", "this position"), ("Clock", "1+0")]).play("Nc3");
        driver.after(59.9).shows("Black to move").after(0.1).shows(result).shows("0:00.0");
        driver.play("Kf8").shows("The result stays").press("u").shows(result);
        driver.press("u").shows("Black to move").shows("1:00");
    }
}

#[test]
fn chess960_starts_shuffled_and_is_kept_as_chess960() {
    let mut driver = Driver::new();
    let position = driver.start_game(&[("Start", "Chess960")]).shows("Chess960, position").fen();
    assert!(!position.starts_with("rnbqkbnr"));
    assert_eq!(driver.restart().fen(), position);
}
