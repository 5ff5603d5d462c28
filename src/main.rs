//! The `arbiter` program.

mod cli;
#[allow(dead_code, reason = "part of it serves only the board")]
mod store;

fn main() -> std::process::ExitCode {
    cli::main()
}
