//! What the terminal can show, as far as the environment tells.

use super::graphics::Abilities;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    None,
    Ansi16,
    Ansi256,
    TrueColor,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Environment {
    pub depth: Depth,
    pub unicode: bool,
    /// The Linux console, whose fonts have lines but no chess pieces and few blocks.
    pub is_console: bool,
    /// Whether it is safe and of use to ask it about pictures. A multiplexer answers for itself, and
    /// not for the terminal that is seen.
    pub may_be_asked: bool,
    /// Nothing, until it has answered.
    pub abilities: Abilities,
}

/// Known by name, since `COLORTERM` does not pass through ssh or sudo.
const TRUE_COLOR_TERMINALS: [&str; 7] =
    ["direct", "truecolor", "kitty", "alacritty", "foot", "ghostty", "wezterm"];

impl Environment {
    #[cfg(test)]
    pub fn new(depth: Depth, unicode: bool) -> Environment {
        Environment {
            depth,
            unicode,
            is_console: false,
            may_be_asked: false,
            abilities: Abilities::default(),
        }
    }

    pub fn detect() -> Environment {
        let variable = |name: &str| std::env::var_os(name).unwrap_or_default();
        Environment::of(|name| variable(name).to_string_lossy().into_owned(), cfg!(windows))
    }

    /// An unset variable is an empty one.
    fn of(variable: impl Fn(&str) -> String, is_windows: bool) -> Environment {
        let is_set = |name| !variable(name).is_empty();
        let term = variable("TERM").to_lowercase();
        let family = term.split(['-', '.']).next().unwrap_or_default();
        let has = |part: &str| term.split('-').any(|it| it == part);
        // GNU Screen passes on the variables of the terminal around it, but not its colours.
        let promises_true_color = (family != "screen" || is_set("TMUX"))
            && (matches!(&*variable("COLORTERM").to_lowercase(), "truecolor" | "24bit")
                || is_set("WT_SESSION"));
        let depth = match family {
            _ if is_set("NO_COLOR") || has("mono") || has("m") => Depth::None,
            "dumb" | "vt52" | "vt100" | "vt102" | "vt220" | "vt320" => Depth::None,
            "linux" => Depth::Ansi16,
            _ if variable("TERM_PROGRAM") == "Apple_Terminal" => Depth::Ansi256,
            _ if promises_true_color || TRUE_COLOR_TERMINALS.into_iter().any(has) => {
                Depth::TrueColor
            }
            "" if is_windows => Depth::TrueColor,
            _ if has("256color") => Depth::Ansi256,
            _ => Depth::Ansi16,
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find(|name| is_set(name));
        let is_utf8 = |name| variable(name).to_lowercase().replace('-', "").contains("utf8");
        Environment {
            depth,
            unicode: locale.map_or(is_windows, is_utf8),
            is_console: family == "linux",
            may_be_asked: !is_windows
                && !["", "dumb", "linux", "screen", "tmux"].contains(&family)
                && !["TMUX", "STY", "ZELLIJ"].into_iter().any(is_set)
                && variable("TERM_PROGRAM") != "Apple_Terminal",
            abilities: Abilities::default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(variables: &str, is_windows: bool) -> Environment {
        let pairs = || variables.split(' ').filter_map(|pair| pair.split_once('='));
        let value = |name: &str| pairs().find(|pair| pair.0 == name).unwrap_or_default().1.into();
        Environment::of(value, is_windows)
    }

    #[test]
    fn depth_follows_the_variables() {
        for (variables, depth) in [
            ("TERM=xterm-256color COLORTERM=truecolor", Depth::TrueColor),
            ("TERM=xterm COLORTERM=24bit NO_COLOR=", Depth::TrueColor),
            ("TERM=xterm-direct", Depth::TrueColor),
            ("TERM=xterm-kitty", Depth::TrueColor),
            ("TERM=xterm-256color WT_SESSION=1", Depth::TrueColor),
            ("TERM=screen COLORTERM=truecolor TMUX=1", Depth::TrueColor),
            ("TERM=screen.xterm-256color COLORTERM=truecolor", Depth::Ansi256),
            ("TERM=tmux-256color", Depth::Ansi256),
            ("TERM=xterm COLORTERM=truecolor TERM_PROGRAM=Apple_Terminal", Depth::Ansi256),
            ("TERM=xterm", Depth::Ansi16),
            ("TERM=linux COLORTERM=truecolor", Depth::Ansi16),
            ("", Depth::Ansi16),
            ("TERM=dumb COLORTERM=truecolor", Depth::None),
            ("TERM=vt100", Depth::None),
            ("TERM=xterm-direct NO_COLOR=0", Depth::None),
        ] {
            assert_eq!(detect(variables, false).depth, depth, "{variables}");
        }
        assert_eq!(detect("", true), Environment::new(Depth::TrueColor, true));
        assert_eq!(detect("NO_COLOR=1", true).depth, Depth::None);
        assert!(detect("TERM=linux-16color", false).is_console);
    }

    #[test]
    fn a_multiplexer_is_not_asked_about_pictures() {
        assert!(detect("TERM=xterm-256color SSH_TTY=/dev/pts/1", false).may_be_asked);
        for variables in
            ["TERM=tmux-256color", "TERM=xterm-kitty TMUX=1", "TERM=screen", "TERM=linux"]
        {
            assert!(!detect(variables, false).may_be_asked, "{variables}");
        }
    }

    #[test]
    fn the_weightiest_locale_variable_decides_on_unicode() {
        for (variables, unicode) in [
            ("LANG=en_GB.UTF-8", true),
            ("LC_ALL= LC_CTYPE=C.utf8 LANG=C", true),
            ("LC_ALL=C LANG=en_GB.UTF-8", false),
            ("LANG=de_DE.ISO-8859-1", false),
            ("", false),
        ] {
            assert_eq!(detect(variables, false).unicode, unicode, "{variables}");
        }
    }
}
