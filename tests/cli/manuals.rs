//! Shell completions and the man page.

use crate::support::arbiter;

/// The commands that the help lists.
fn commands() -> Vec<String> {
    let help = arbiter("--help").exits(0).out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<String> =
        names.filter(|it| !["", "help"].contains(it)).map(Into::into).collect();
    assert!(names.len() >= 6, "{help}");
    names
}

#[test]
fn completions_cover_every_command_in_every_shell() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = arbiter(&format!("completions {shell}")).exits(0).out;
        for word in commands().iter().map(String::as_str).chain(["plain", "divide"]) {
            assert!(script.contains(word), "no {word} for {shell}");
        }
    }
    arbiter("completions csh").fails_with("bash");
}

#[test]
fn the_man_page_has_a_section_for_every_command() {
    let page = arbiter("man").exits(0).out;
    assert_eq!(page.matches("\n.TH ARBITER 1").count(), 1);
    for command in commands() {
        assert!(page.contains(&format!(".SS \"arbiter {command}\"")), "no {command} in {page}");
    }
    assert!(page.contains(r"\-\-plain") && page.contains(r"\-\-divide"), "{page}");
}
