#![no_main]

use arbiter::notation::{epd, fen, loose_fen, pgn, san, text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let line = text::decode(bytes);
    if let Ok(epd) = epd::parse(&line) {
        for mv in epd.best_moves().unwrap_or_default() {
            assert!(epd.position.legal_moves().contains(&mv));
        }
    }
    loose_fen::looks_like(&line);
    loose_fen::read_epd(&line).ok();
    let forgiven = loose_fen::read(&line, loose_fen::Rules::Chess960).map(|it| it.epd.position);
    let position = match fen::parse(&line) {
        Ok(position) => position,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    assert_eq!(forgiven, Ok(position));
    assert!(!pgn::looks_like(bytes));
    assert_eq!(fen::parse(&fen::write_shredder(&position)), Ok(position));
    assert_eq!(fen::parse(&fen::write(&position)), Ok(position));
    for mv in &position.legal_moves() {
        assert_eq!(san::parse(&position, &san::write(&position, mv)), Ok(mv));
        let after = position.play(mv).unwrap();
        assert_eq!(fen::parse(&fen::write(&after)), Ok(after));
    }
});
