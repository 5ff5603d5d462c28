//! Refusing a command line whose output would go into one of its inputs.
//!
//! It goes by the paths among the arguments, so it holds for every command without their help.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use clap::ArgMatches;
use same_file::Handle;

use super::Error;

/// The id of `-o` in every command that has it.
const OUTPUT: &str = "output";

pub fn check(mut arguments: &ArgMatches) -> Result<(), Error> {
    while let Some((_, inner)) = arguments.subcommand() {
        arguments = inner;
    }
    let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
    for id in arguments.ids() {
        let paths = arguments.try_get_many::<PathBuf>(id.as_str()).ok().flatten();
        let list = if id == OUTPUT { &mut outputs } else { &mut inputs };
        list.extend(paths.into_iter().flatten().map(PathBuf::as_path));
    }
    let streams = [("standard output", Handle::stdout()), ("standard error", Handle::stderr())];
    for (name, stream) in streams {
        let Some(stream) = plain_file(stream) else { continue };
        // Commands and moves may come from standard input without any argument that says so.
        let mut all = inputs.iter().chain(&outputs).copied().chain([Path::new("-")]);
        if let Some(path) = all.find(|it| open(it).as_ref() == Some(&stream)) {
            return Err(refusal(path, name));
        }
    }
    for output in outputs.into_iter().filter_map(open) {
        if let Some(path) = inputs.iter().find(|it| open(it).as_ref() == Some(&output)) {
            return Err(refusal(path, "-o"));
        }
    }
    Ok(())
}

fn open(path: &Path) -> Option<Handle> {
    if path == Path::new("-") {
        return plain_file(Handle::stdin());
    }
    // Opening a pipe would wait for its writer.
    fs::metadata(path).ok().filter(|it| it.is_file())?;
    Handle::from_path(path).ok()
}

/// A terminal is both read and written, and that does no harm.
fn plain_file(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()))
}

fn refusal(path: &Path, output: &str) -> Error {
    let name =
        if path == Path::new("-") { "standard input".into() } else { path.to_string_lossy() };
    Error::new(format!(
        "{name}: This is also the file that {output} goes to. An input cannot be the output: write \
         to another file."
    ))
}
