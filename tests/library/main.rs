//! The library, used as a caller would use it.

mod bot;
mod dead_positions;
mod editing;
mod endings;
#[cfg(unix)]
mod engines;
mod engines_installed;
mod epd;
mod fen;
mod history;
mod human;
mod parsers;
mod perft;
mod pgn_corpus;
mod pgn_faults;
mod pgn_laws;
mod pgn_notes;
mod pgn_reading;
mod pgn_real_files;
mod pgn_review;
mod pgn_round_trip;
mod puzzle_csv;
mod random_play;
mod refusals;
mod rule_cases;
mod samples;
mod setup_grammar;
mod setup_table;
mod support;
mod tablebases;
mod typed_moves;
