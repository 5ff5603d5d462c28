//! The command line, driven through the real program.

mod check;
mod corpus;
mod moves;
mod perft;
mod program;
mod run;
mod support;
mod untidy;
