//! The `arbiter` program.

mod cli;
mod coach;
mod store;
mod ui;

fn main() -> std::process::ExitCode {
    cli::main()
}
