//! The `arbiter` program.

mod cli;
mod store;
mod ui;

fn main() -> std::process::ExitCode {
    cli::main()
}
