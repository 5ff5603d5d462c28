//! `arbiter man`: one page for the program and all its commands.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::Man;

use super::{Cli, Error, Exit, Output};

const EXAMPLES: &str = "\
Examples:
  arbiter man | man -l -
  arbiter man > ~/.local/share/man/man1/arbiter.1";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {}

pub fn run(_: Args, out: &mut Output) -> Result<Exit, Error> {
    out.generated(&page().map_err(Error::Write)?)?;
    Ok(Exit::Done)
}

fn page() -> io::Result<Vec<u8>> {
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    let (man, mut page) = (Man::new(cli.clone()).title("ARBITER"), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    examples(&cli, &mut page)?;
    writeln!(page, ".SH COMMANDS")?;
    commands(&cli, &mut page)?;
    Ok(page)
}

/// clap_mangen would refer to a separate page for each.
fn commands(parent: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let man = Man::new(command.clone());
        writeln!(page, ".SS \"{}\"", command.get_bin_name().unwrap_or(command.get_name()))?;
        for section in [
            Man::render_synopsis_section,
            Man::render_description_section,
            Man::render_options_section,
        ] {
            paragraph(page, |text| section(&man, text))?;
        }
        examples(command, page)?;
        commands(command, page)?;
    }
    Ok(())
}

fn examples(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    writeln!(page, ".nf")?;
    paragraph(page, |text| Man::new(command.clone()).render_extra_section(text))?;
    writeln!(page, ".fi")
}

/// Adds a section without its heading.
fn paragraph(
    page: &mut Vec<u8>,
    render: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut text = Vec::new();
    render(&mut text)?;
    for line in String::from_utf8_lossy(&text).lines() {
        writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    Ok(())
}
