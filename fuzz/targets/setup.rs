#![no_main]

use arbiter::notation::{
    setup::{Reader, Table},
    text,
};

/// Every message, and the table at the end.
fn run(file: &str) -> (Vec<Option<String>>, Table) {
    let mut table = Table::default();
    let verdicts = Reader::new(file.chars()).filter_map(|entry| table.follow(&entry));
    (verdicts.map(|verdict| verdict.message()).collect(), table)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = text::decode(bytes).replace('\r', "\n");
    let (messages, table) = run(&file);
    assert_eq!(run(&file.replace('\n', "\r\n")).0, messages);
    if let Some(game) = table.game() {
        laws::round_trip(game);
    }
});

#[allow(dead_code)]
#[path = "../../tests/library/pgn_laws.rs"]
mod laws;
