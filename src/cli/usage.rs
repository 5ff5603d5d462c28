//! clap's errors, made safe for a terminal and clearer about a mistyped command.

use std::{env, path::Path};

use clap::{CommandFactory, Parser, error::ErrorKind};

use super::Cli;
use crate::store::printable::printable;

/// clap quotes arguments as they came, so the error shown is the one that cleaned arguments give.
/// If those parse, the fault was invalid UTF-8, which clap does not quote.
pub fn clearer(error: clap::Error) -> clap::Error {
    let cleaned: Vec<String> =
        env::args_os().map(|arg| printable(&arg.to_string_lossy()).into_owned()).collect();
    let error = Cli::try_parse_from(&cleaned).err().unwrap_or(error);
    cleaned.get(1).filter(|_| error.use_stderr()).and_then(|word| mistyped(word)).unwrap_or(error)
}

/// clap takes an unknown first word for FILE, and then blames the words after it.
fn mistyped(word: &str) -> Option<clap::Error> {
    let mut cli = Cli::command();
    cli.build();
    if word.starts_with('-') || cli.find_subcommand(word).is_some() || Path::new(word).exists() {
        return None;
    }
    let names = cli.get_subcommands().map(clap::Command::get_name);
    let nearest = names.map(|name| (strsim::osa_distance(&word.to_lowercase(), name), name)).min();
    let hint = match nearest {
        Some((0..=2, name)) => format!(" Did you mean \"{name}\"?"),
        _ => String::new(),
    };
    let message = format!("\"{word}\" is neither a command nor a file.{hint}");
    Some(cli.error(ErrorKind::InvalidSubcommand, message))
}
