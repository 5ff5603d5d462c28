#![no_main]

#[path = "../../tests/library/pgn_laws.rs"]
mod laws;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    arbiter::notation::pgn::looks_like(bytes);
    for fault in laws::check(bytes).into_iter().filter_map(|record| record.fault) {
        assert!(!fault.to_string().is_empty());
    }
});
