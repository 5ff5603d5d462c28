//! The `arbiter` program.

mod cli;
#[allow(dead_code)]
mod coach;
mod store;
mod ui;

fn main() -> std::process::ExitCode {
    cli::main()
}
