//! The settings joined with the themes and the terminal, which give the look and the keys.

use super::{
    input::key::{Key, UnknownKey},
    look::{Environment, Look, Theme},
};
use crate::{
    files::toml_file::{Mistake, TomlFile},
    profile::{
        folders::Folders,
        settings::{self, Rebinding, Settings},
        themes,
    },
    ui::commands::{
        Action,
        keymap::{Keymap, rebindable},
    },
};

#[derive(Debug, Clone)]
pub struct Preferences {
    pub settings: Settings,
    /// The names of all themes.
    pub themes: Vec<String>,
    pub environment: Environment,
    pub keymap: Keymap,
    own_themes: Vec<(String, Theme)>,
}

impl Preferences {
    /// Reads the user's files. Also gives what is wrong in them, as sentences safe to print.
    pub fn load(folders: Option<&Folders>, environment: Environment) -> (Preferences, Vec<String>) {
        let mut keymap = Keymap::default();
        let (mut settings, mut mistakes) = folders.map(settings::load).unwrap_or_default();
        let file = folders.map(settings::path).unwrap_or_default();
        settings.keys.mistakes =
            rebind(&mut keymap, settings.keys.rebindings(), &file.to_string_lossy());
        mistakes.extend_from_slice(&settings.keys.mistakes);
        mistakes.sort_by_key(|mistake| mistake.line);

        let mut own_themes = Vec::new();
        for (name, path) in folders.map(themes::own).unwrap_or_default() {
            let base = Theme::built_in(&name).unwrap_or_default();
            let (theme, found) = base.with(&TomlFile::open(&path));
            own_themes.push((name, theme));
            mistakes.extend(found);
        }
        let preferences = Preferences {
            settings,
            themes: themes::names(folders),
            environment,
            keymap,
            own_themes,
        };
        (preferences, mistakes.iter().map(Mistake::to_string).collect())
    }

    pub fn look(&self, settings: &Settings) -> Look {
        let name = &settings.theme;
        let own = self.own_themes.iter().find(|(own, _)| own == name).map(|(_, it)| it.clone());
        let theme = own.or_else(|| Theme::built_in(name)).unwrap_or_default();
        Look::chosen(settings, &theme, self.environment)
    }
}

#[derive(Debug, thiserror::Error)]
enum KeyMistake {
    #[error(transparent)]
    Unknown(#[from] UnknownKey),
    #[error("{0} always quits, so no other action can have it.")]
    AlwaysQuits(Key),
    #[error("Terminals send {0} as {1}, so it cannot be used.")]
    ArrivesAs(Key, Key),
    #[error("Terminals send {0} as the start of another key, so it cannot be used.")]
    StartsASequence(Key),
    #[error("\"{key}\" is already the key for \"{action}\", on line {line}.")]
    Taken { key: Key, action: String, line: usize },
}

/// Makes the user's changes to the keys. A line with a mistake changes nothing.
fn rebind(keymap: &mut Keymap, rebindings: &[Rebinding], file: &str) -> Vec<Mistake> {
    let (actions, names): (Vec<_>, Vec<_>) = rebindable().map(|it| (it.action, it.id)).unzip();
    let (mut mistakes, mut taken) = (Vec::new(), Vec::new());
    for rebinding @ Rebinding { action: name, line, .. } in rebindings {
        let Some(index) = names.iter().position(|known| known == name) else {
            mistakes.push(Mistake::unknown(file, *line, name, "an action", &names));
            continue;
        };
        let action = actions[index];
        match keys_for(action, &rebinding.keys, &taken) {
            Ok(keys) => {
                keymap.rebind(action, &keys);
                taken.extend(keys.into_iter().map(|key| (key, rebinding)));
            }
            Err(mistake) => mistakes.push(Mistake::new(file, Some(*line), mistake.to_string())),
        }
    }
    mistakes
}

fn keys_for(
    action: Action,
    names: &[String],
    taken: &[(Key, &Rebinding)],
) -> Result<Vec<Key>, KeyMistake> {
    let mut keys = Vec::new();
    for name in names {
        let key = name.parse::<Key>()?;
        if key == Key::INTERRUPT && action != Action::Quit {
            return Err(KeyMistake::AlwaysQuits(key));
        }
        if let Some(other) = key.arrives_as() {
            return Err(KeyMistake::ArrivesAs(key, other));
        }
        if key.starts_a_sequence() {
            return Err(KeyMistake::StartsASequence(key));
        }
        if let Some((_, Rebinding { action, line, .. })) = taken.iter().find(|it| it.0 == key) {
            return Err(KeyMistake::Taken { key, action: action.clone(), line: *line });
        }
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    if action == Action::Quit && !keys.contains(&Key::INTERRUPT) {
        keys.push(Key::INTERRUPT);
    }
    Ok(keys)
}

#[cfg(test)]
mod tests {
    use ratatui::style::Color;
    use tempfile::TempDir;

    use super::*;
    use crate::{
        files::atomic,
        ui::look::{Depth, Wash},
    };

    fn load(files: &[(&str, &str)]) -> (Preferences, Vec<String>, Folders, TempDir) {
        let home = tempfile::tempdir().unwrap();
        let folders = Folders::all_in(home.path());
        for (name, text) in files {
            atomic::write(&folders.config.join(name), text).unwrap();
        }
        let (preferences, problems) =
            Preferences::load(Some(&folders), Environment::new(Depth::TrueColor, true));
        (preferences, problems, folders, home)
    }

    #[test]
    fn a_rebound_key_leaves_its_default_action() {
        let text = "[keys]\ntake-back = ['f', 'z']\nquit = 'Q'\nresign = []";
        let (preferences, problems, ..) = load(&[("settings.toml", text)]);
        assert_eq!(problems, [""; 0]);
        let keymap = preferences.keymap;
        assert_eq!(keymap.labels(Action::TakeBack), ["f", "z"]);
        assert_eq!(keymap.labels(Action::Quit), ["Q", "Ctrl-C"]);
        assert_eq!(keymap.keys(Action::Flip).chain(keymap.keys(Action::Resign)).count(), 0);
    }

    #[test]
    fn a_wrong_rebinding_is_named_and_protects_the_file() {
        for (line, expected) in [
            ("flip = 'z'", "\"z\" is already the key for \"redo\", on line 2."),
            ("flip = 'ctrl-c'", "Ctrl-C always quits, so no other action can have it."),
            ("flip = ['x', 'Entr']", "\"Entr\" is not a key. Did you mean \"Enter\"?"),
            ("flip = 'Ctrl+X'", "\"Ctrl+X\" is not a key. Did you mean \"Ctrl-X\"?"),
            ("flip = 'Ctrl-I'", "Terminals send Ctrl-I as Tab, so it cannot be used."),
            ("flip = 'Ctrl-1'", "Terminals send Ctrl-1 as 1, so it cannot be used."),
            ("flip = 'Ctrl-Enter'", "Terminals send Ctrl-Enter as Enter, so it cannot be used."),
            (
                "flip = 'Alt-['",
                "Terminals send Alt-[ as the start of another key, so it cannot be used.",
            ),
            ("take_back = 'x'", "\"take_back\" is not an action. Did you mean \"take-back\"?"),
        ] {
            let (mut preferences, problems, folders, _home) =
                load(&[("settings.toml", &format!("[keys]\nredo = 'z'\n{line}"))]);
            assert_eq!(problems, [format!("{}:3: {expected}", settings::path(&folders).display())]);
            assert_eq!(preferences.keymap.labels(Action::Flip), ["f"]);
            assert_eq!(preferences.keymap.labels(Action::Redo), ["z"]);
            preferences.settings.mouse = false;
            assert!(settings::save(&folders, &preferences.settings).is_err(), "{line}");
        }
    }

    #[test]
    fn an_own_theme_inherits_what_it_leaves_out_or_gets_wrong() {
        let theme = "light = '#a09080'\ndark = 'brown'\ncursr = '#000000'";
        let (preferences, problems, ..) =
            load(&[("settings.toml", "theme = 'mine'"), ("themes/mine.toml", theme)]);
        assert_eq!(preferences.themes.last().unwrap(), "mine");
        assert!(problems[0].contains("mine.toml:2: \"brown\" is not a colour"), "{problems:?}");
        assert!(problems[1].contains("mine.toml:3: ") && problems[1].ends_with("\"cursor\"?"));
        let (mine, default) =
            (preferences.look(&preferences.settings).palette, Look::new(true, true).palette);
        assert_eq!(mine.square(Wash::Plain, true), Color::Rgb(0xa0, 0x90, 0x80));
        assert_eq!(mine.square(Wash::Plain, false), default.square(Wash::Plain, false));
    }

    #[test]
    fn a_stored_theme_opens_with_every_key() {
        let theme = include_str!("../../tests/fixtures/stored/themes/club.toml");
        let (preferences, problems, ..) =
            load(&[("settings.toml", "theme = 'club'"), ("themes/club.toml", theme)]);
        assert_eq!(problems, [""; 0]);
        let palette = preferences.look(&preferences.settings).palette;
        assert_eq!(palette.square(Wash::Plain, false), Color::Rgb(0x7a, 0x5c, 0x50));
    }

    /// Settings files name these, so none may change.
    #[test]
    fn the_manual_names_only_real_actions() {
        let manual = include_str!("../../docs/settings.md");
        let list = manual.split("| For | Actions |").nth(1).unwrap().split('#').next().unwrap();
        let names: Vec<&str> = list.split('`').skip(1).step_by(2).collect();
        assert_eq!(names.len(), rebindable().count());
        for name in names {
            assert!(rebindable().any(|it| it.id == name), "{name}");
        }
    }
}
