//! The library, used as a caller would use it.

mod endings;
mod fen;
mod history;
mod parsers;
mod perft;
mod random_play;
mod refusals;
mod rule_cases;
mod samples;
mod setup_grammar;
mod setup_table;
mod support;
mod typed_moves;
