//! The command line, driven through the real program.

mod check;
mod coach;
mod corpus;
mod diagram;
mod faults;
mod import;
mod manuals;
mod moves;
mod online;
mod outputs;
mod perft;
mod pgn;
mod plain;
mod portable;
mod program;
mod puzzles;
mod review;
mod run;
mod study;
mod support;
mod tablebases;
mod teaching;
mod today;
mod training;
mod uci;
mod untidy;
