//! How text can reach the clipboard from this terminal.

use std::{
    env,
    io::{self, Write},
    process::{Command, Stdio},
};

/// A program and its arguments. It reads the text on standard input.
pub type Tool = &'static [&'static str];

/// The second is for tmux before 3.2, which can only fill its own buffer.
const TMUX: [Tool; 2] = [&["tmux", "load-buffer", "-w", "-"], &["tmux", "load-buffer", "-"]];
const WAYLAND: Tool = &["wl-copy"];
const X11: [Tool; 2] = [&["xclip", "-selection", "clipboard"], &["xsel", "--clipboard", "--input"]];
const MACOS: Tool = &["pbcopy"];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Clipboard {
    /// The terminal takes OSC 52, as far as is known.
    #[default]
    Terminal,
    /// It drops OSC 52, so these are tried. Of those with one name, only the first that works.
    Tools(Vec<Tool>),
}

impl Clipboard {
    pub fn detect() -> Clipboard {
        Clipboard::of(|name| env::var(name).unwrap_or_default())
    }

    fn of(variable: impl Fn(&str) -> String) -> Clipboard {
        let is_set = |name| !variable(name).is_empty();
        let drops_the_request = ["TMUX", "STY", "VTE_VERSION"].into_iter().any(is_set)
            || variable("TERM") == "linux"
            || variable("TERM_PROGRAM") == "Apple_Terminal";
        if !drops_the_request {
            return Clipboard::Terminal;
        }
        let mut tools = Vec::new();
        if is_set("WAYLAND_DISPLAY") {
            tools.push(WAYLAND);
        }
        if is_set("DISPLAY") {
            tools.extend(X11);
        }
        if cfg!(target_os = "macos") && !is_set("SSH_CONNECTION") {
            tools.push(MACOS);
        }
        if is_set("TMUX") {
            tools.extend(TMUX);
        }
        Clipboard::Tools(tools)
    }
}

/// Gives the text to the tools, and the names of those that took it. It waits for them.
pub fn give(tools: &[Tool], text: &str) -> Vec<&'static str> {
    let mut took = Vec::new();
    for tool in tools {
        if !took.contains(&tool[0]) && run(tool, text).is_ok_and(|worked| worked) {
            took.push(tool[0]);
        }
    }
    took
}

fn run(tool: Tool, text: &str) -> io::Result<bool> {
    let mut command = Command::new(tool[0]);
    command.args(&tool[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn()?;
    let written = child.stdin.take().map(|mut input| input.write_all(text.as_bytes()));
    Ok(child.wait()?.success() && matches!(written, Some(Ok(()))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_terminal_that_drops_the_request_gets_tools() {
        let with =
            |set: &str| Clipboard::of(|name| if name == set { "x".into() } else { String::new() });
        assert_eq!(with("DISPLAY"), Clipboard::Terminal);
        assert!(matches!(with("TMUX"), Clipboard::Tools(tools) if tools.ends_with(&TMUX)));
    }
}
