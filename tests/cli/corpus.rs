//! Real setup files, against the verdict expected for each line.

use std::{collections::BTreeMap, fs, path::Path};

use crate::support::with_args;

#[test]
#[ignore = "needs ../shared/data"]
fn every_line_of_the_real_files_has_its_expected_verdict() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/setup");
    let table = fs::read_to_string(folder.join("expected.tsv")).expect("../shared/data is missing");
    let mut expected: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for row in table.lines().skip(1) {
        let (file, line_and_verdict) = row.split_once('\t').unwrap();
        expected.entry(file).or_default().push(line_and_verdict.to_owned());
    }
    assert!(!expected.is_empty());

    for (file, rows) in expected {
        let faulty =
            rows.iter().any(|row| row.ends_with("unreadable") || row.ends_with("position"));
        let path = folder.join(file);
        let ran = with_args(&["run", "--json", path.to_str().unwrap()]).exits(faulty.into());
        let found: Vec<String> = (ran.json().iter())
            .filter_map(|object| {
                Some(format!("{}\t{}", object["line"], object["verdict"].as_str()?))
            })
            .collect();
        assert_eq!(found, rows, "{file}");
    }
}
