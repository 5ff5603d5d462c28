//! Copying text, and saying only what is known to have happened.

use super::waiting::wait_for;
use crate::ui::{
    activity::{Command, Context, Request},
    clipboard::{Clipboard, give},
    input::keymap::Action,
    notice::{Notice, Tone},
};

/// `shown` stands for the text in the status line.
pub fn copy(text: String, shown: String, cx: &mut Context) {
    cx.request(Request::Copy(text.clone()));
    let Clipboard::Tools(tools) = cx.person.clipboard.clone() else {
        return cx.notify(Notice::new(Tone::Good, "Copied", shown));
    };
    let tell = |took: Vec<&'static str>| {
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
    };
    wait_for(cx, "Copying", move |_| give(&tools, &text), tell);
}
