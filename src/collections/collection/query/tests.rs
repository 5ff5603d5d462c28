use super::{Query, SLOTS};

const ROWS: [[&str; SLOTS]; 4] = [
    [
        "Tal, M",
        "Ann",
        "1-0",
        "2013.01.01",
        "League 2019-2020",
        "",
        "",
        "B20",
        "Sicilian Defense",
        "",
    ],
    ["Bo", "Ann", "0-1", "2013-1-5", "Club", "", "", "B90", "Sicilian Defense: Najdorf", ""],
    ["M Talbot", "Cy", "1/2-1/2", "2013.10.06", "Club", "", "", "C65", "Ruy Lopez", ""],
    ["Cy", "Bo", "*", "2013.??.??", "Club", "", "", "", "", ""],
];

#[test]
fn values_match_in_every_usual_spelling() {
    for (words, expected) in [
        ("date:2013.01.01-2013.01.05", "12"),
        ("date:2013-01-02-2013-10-06", "23"),
        ("date:2013/1/2..2013/12", "23"),
        ("2013.01.01-2013.01.05", "12"),
        ("2013-10-06", "3"),
        ("date:2013.1", "12"),
        ("date:2013-01", "12"),
        ("date:2012-2013", "1234"),
        ("date:201", "1234"),
        ("date:2013.02+", "3"),
        ("date:2013.02-", "3"),
        ("date:-2013.01.04", "1"),
        ("date:>2013.01.01", "23"),
        ("date:<2013.01.05", "1"),
        ("date:2014", ""),
        ("2019-2020", "1"),
        ("result:1–0", "1"),
        ("result:1/2", "3"),
        ("0:1", "2"),
        ("eco:b3-c", "23"),
        ("eco:b9", "2"),
        ("B20-B90", "12"),
        ("defense: najdorf", "2"),
        ("white: tal", "13"),
        ("white:\"tal, m\"", "1"),
        ("\"ruy lopez\" cy", "3"),
        ("#2", "2"),
        ("#2-3", "23"),
    ] {
        let query = Query::parse(words).expect(words);
        let rows =
            (0..ROWS.len()).filter(|&it| query.accepts_values(it, ROWS[it], &mut String::new()));
        assert_eq!(String::from_iter(rows.map(|it| (it + 1).to_string())), expected, "{words}");
    }
}

#[test]
fn a_value_that_can_match_nothing_is_refused() {
    let refused = "date:2014-2013 date:2013.13 date:05.01.2013 date:may result:white result:2-0 \
                   eco:z9 eco:b99-b20 b99-b20 eco:b20,b30 #0 #5-3 site:lichess whit:tal turn:black";
    for word in refused.split(' ') {
        assert!(Query::for_games(word).is_err(), "{word}");
    }
    assert!(Query::parse("turn:black").is_ok() && Query::parse("turn:red").is_err());
}
