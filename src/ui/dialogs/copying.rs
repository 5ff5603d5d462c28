//! Copying text, and saying only what is known to have happened.

use arbiter::{engine::Position, notation::fen};

use super::waiting::wait_for;
use crate::ui::{
    activity::{Command, Context, Request},
    clipboard::{Clipboard, Tool, give},
    commands::Action,
    notice::{Notice, Tone},
};

/// `shown` stands for the text in the status line. Keys wait until it is copied.
pub fn copy(text: String, shown: String, cx: &mut Context) {
    if let Some(tools) = ask_terminal(&text, &shown, cx) {
        wait_for(cx, "Copying", move |_| give(&tools, &text), |took| tell(took, shown));
    }
}

/// Not every terminal lets a program set the clipboard, so the FEN is shown as well.
pub fn copy_position(position: &Position, cx: &mut Context) {
    copy(fen::write(position), fen::write(position), cx);
}

pub fn copy_setup(text: String, cx: &mut Context) {
    copy(text, "The board, as a setup file.".to_owned(), cx);
}

/// Like [`copy`] with no box of its own, for when a dialog opens at the same time.
pub fn copy_in_background(text: String, shown: String, cx: &mut Context) {
    if let Some(tools) = ask_terminal(&text, &shown, cx) {
        let mut job = cx.jobs.start(move |_| give(&tools, &text));
        cx.request(Request::Later(Box::new(move |_| Some(tell(job.take()?, shown.clone())))));
    }
}

/// Gives the tools that are needed too, if the terminal is known to ignore that.
fn ask_terminal(text: &str, shown: &str, cx: &mut Context) -> Option<Vec<Tool>> {
    cx.request(Request::Copy(text.to_owned()));
    let Clipboard::Tools(tools) = cx.user.clipboard.clone() else {
        cx.notify(Notice::new(Tone::Good, "Copied", shown));
        return None;
    };
    Some(tools)
}

fn tell(took: Vec<&'static str>, shown: String) -> Command {
    Command::new(move |cx| {
        let save = cx.key_for(Action::Save);
        cx.notify(match took[..] {
            [] => Notice::bad(
                "No clipboard",
                format!("This terminal has none, but {save} saves to a file. {shown}"),
            ),
            ["tmux"] => Notice::new(Tone::Good, "Copied to tmux", shown),
            _ => Notice::new(Tone::Good, "Copied", shown),
        });
    })
}
