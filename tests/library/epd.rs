//! Lists of positions.

use std::{fs, path::Path};

use arbiter::notation::{epd, fen, uci};

const FIELDS: &str = "4k3/8/8/8/8/8/4P3/R3K3 w - -";

#[test]
fn standard_and_loose_lines_read_alike() {
    for rest in
        [" bm Ra8+ e4; id \"No. 1\";", " ; bm Ra8 + , e4 ; id No. 1 ", " 0 1;id No. 1;bm Ra8 e4"]
    {
        let epd = epd::parse(&format!("{FIELDS}{rest}")).unwrap();
        assert_eq!(fen::write(&epd.position), format!("{FIELDS} 0 1"));
        assert_eq!(epd.id(), Some("No. 1"));
        let best: Vec<String> = epd.best_moves().unwrap().into_iter().map(uci::write).collect();
        assert_eq!(best, ["a1a8", "e2e4"]);
    }
}

#[test]
fn counters_may_be_operations_and_quotes_hide_semicolons() {
    let epd = epd::parse(&format!("{FIELDS} c0 \"a; b\"; hmvc 7; fmvn 30; bm Ra9;")).unwrap();
    assert_eq!(fen::write(&epd.position), format!("{FIELDS} 7 30"));
    assert_eq!(epd.operands("c0").unwrap(), ["a; b"]);
    assert!(epd.best_moves().is_err());
}

#[test]
fn a_short_line_is_refused_for_what_it_lacks() {
    let error = epd::parse("4k3/8/8/8/8/8/8/4K3 w; id x").unwrap_err();
    assert!(error.to_string().ends_with("and has 2."), "{error}");
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_line_of_the_real_files_opens() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let mut count = 0;
    for folder in ["epd", "perft", "openings"] {
        for file in fs::read_dir(data.join(folder)).expect("../shared/data is missing") {
            let text = fs::read_to_string(file.unwrap().path()).unwrap();
            for line in text.lines().filter(|line| !line.trim().is_empty()) {
                let epd = epd::parse(line).unwrap_or_else(|error| panic!("{line}: {error}"));
                let best = epd.best_moves().unwrap_or_else(|error| panic!("{line}: {error}"));
                assert!(folder != "epd" || epd.id().is_some() && !best.is_empty(), "{line}");
                count += 1;
            }
        }
    }
    assert!(count > 1000);
}
