//! `arbiter hand-in`: what this person did on an assignment, as a file for the teacher.

use std::path::PathBuf;

use super::{
    Error, Exit, Output,
    destination::{Destination, Force, Proof},
    online::{Own, failed},
};
use crate::{
    collections::{
        assignment,
        hand_in::{HandIn, LONGEST_NAME, tidy_name},
    },
    files::input::Input,
    profile::homework::Homework,
};

#[derive(clap::Args)]
pub struct Args {
    /// The assignment
    file: PathBuf,
    /// The hand-in to write
    #[arg(short, long, value_name = "OUT.json")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    /// Whose work it is [default: your name]
    #[arg(long)]
    name: Option<String>,
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit, Error> {
    let (own, input) = (Own::load(), Input::open(&args.file)?);
    if !assignment::looks_like(&input) {
        return Err(Error::new(format!("{}: This is not an assignment.", input.name)));
    }
    let assignment = assignment::read(input)?;
    let name = tidy_name(args.name.as_ref().unwrap_or(&own.settings.name)).ok_or_else(|| {
        Error::new(format!(
            "A hand-in needs your name, of up to {LONGEST_NAME} characters. Give it once with \"arbiter me --name NAME\"."
        ))
    })?;
    let file = std::path::absolute(&args.file).ok();
    let (homework, damage) = Homework::of(own.folders.as_ref(), assignment, file.as_deref());
    if let Some(error) = damage {
        return Err(failed(error));
    }
    let Homework { assignment, work, .. } = &homework;
    let hand_in = HandIn::new(name, work.clone(), assignment);
    let destination = Destination::claim(&args.output, Proof::HandIn(&hand_in), args.force)?;
    // The work's id must be the same the next time.
    own.folders.as_ref().map(|it| homework.save(it)).transpose().map_err(failed)?;
    destination.write(hand_in.to_bytes())?;
    let (size, left) = (assignment.size(), work.left(assignment));
    out.note(&format!(
        "{} of {size} are done. Give your teacher {}.",
        size - left,
        args.output.display()
    ))?;
    Ok(Exit::Done)
}
