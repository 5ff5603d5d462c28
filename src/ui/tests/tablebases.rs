//! The tablebases on the screen.

use std::sync::Arc;

use arbiter::bot::tablebase::Tablebases;

use super::driver::Driver;

pub fn public_tables() -> Option<Arc<Tablebases>> {
    let tables =
        Tablebases::new(vec![concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/syzygy").into()]);
    assert_eq!(tables.most_men(), 4);
    Some(Arc::new(tables))
}

#[test]
fn a_wrong_folder_is_not_read_at_the_start_and_is_told_of_once() {
    let mut driver = Driver::new();
    driver.write("config/settings.toml", "tablebases = '~/nowhere'");
    driver.restart().size = (200, 24);
    driver.lacks("nowhere").press("a").shows("nowhere cannot be read: it does not exist.");
    driver.shows("Arbiter, depth").play("e4").shows("Arbiter, depth").lacks("nowhere");
}

#[test]
#[ignore = "reads the tables in ../shared/data"]
fn analysis_says_the_exact_result() {
    for (position, said, score) in [
        ("8/8/8/4K3/8/8/8/kr6 b - - 0 1", "Black wins in 15, counting to", "0-1"),
        ("8/8/8/4k3/8/8/8/KR6 w - - 80 90", "draw by the fifty-move rule: White", "0.00"),
        ("8/8/2n5/4k3/8/8/8/KR6 w - - 0 1", "It is a draw with best play.", "0.00"),
    ] {
        let mut driver = Driver::at(position);
        driver.user.tablebases = public_tables();
        driver.press("a").shows(said).shows(score).press("a").lacks(said);
    }
}
