//! `arbiter completions SHELL`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Error, Exit, Output};

const EXAMPLES: &str = "\
Examples:
  arbiter completions bash > ~/.local/share/bash-completion/completions/arbiter
  arbiter completions fish > ~/.config/fish/completions/arbiter.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to write them for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit, Error> {
    // clap_complete panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "arbiter", &mut script);
    out.generated(&script)?;
    Ok(Exit::Done)
}
