//! Real PGN files.

use std::{fs, path::Path};

use crate::support::records;

#[test]
#[ignore = "needs ../shared/data"]
fn the_real_files_have_their_expected_games_faults_and_plies() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/pgn");
    let table = fs::read_to_string(folder.join("expected.tsv")).expect("../shared/data is missing");
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let records = records(fs::read(folder.join(cells[0])).unwrap());
        let faulty = records.iter().filter(|record| record.fault.is_some()).count();
        let plies = records.iter().map(|record| record.game.main_line().count()).sum();
        assert_eq!([records.len(), faulty, plies].map(|n| n.to_string()), cells[1..4], "{row}");
    }
}
