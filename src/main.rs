//! The `arbiter` program.

mod cli;
mod coach;
mod collections;
mod counted;
mod debug_log;
mod files;
mod game_text;
mod letters;
mod online;
mod picture;
mod play;
mod printable;
mod profile;
mod training;
mod ui;

fn main() -> std::process::ExitCode {
    cli::main()
}
