use std::fs;

use tempfile::TempDir;

use super::*;

fn home(bytes: impl AsRef<[u8]>) -> (TempDir, Folders) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::all_in(home.path());
    fs::write(path(&folders), bytes).unwrap();
    (home, folders)
}

fn text(folders: &Folders) -> String {
    fs::read_to_string(path(folders)).unwrap()
}

#[test]
fn the_first_format_is_read_in_every_encoding() {
    let text = format!("# café\n{}", include_str!("version-1.toml"))
        .lines()
        .collect::<Vec<_>>()
        .join("\r\n");
    let marked = format!("\u{FEFF}{text}");
    for bytes in [
        text.clone().into_bytes(),
        text.chars().map(|c| c as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
    ] {
        let (it, mistakes) = load(&home(bytes).1);
        assert_eq!(mistakes, []);
        assert_eq!((&*it.theme, it.mouse, it.destinations), ("high-contrast", false, false));
        assert_eq!(
            (it.pieces, it.colors, it.characters),
            (Pieces::Letters, Colors::Ansi256, Characters::Ascii)
        );
        let keys: Vec<_> = it.keys.rebindings.iter().map(|it| it.keys.join(" ")).collect();
        assert_eq!(keys, ["u z", "Ctrl-F", ""]);
    }
}

#[test]
fn a_mistake_is_named_costs_one_value_and_protects_the_file() {
    for (line, expected) in [
        ("theme = 'wallnut'", "\"wallnut\" is not a theme. Did you mean \"walnut\"?"),
        ("colours = '16'", "\"colours\" is not a setting. Did you mean \"colors\"?"),
        ("characters = 'big'", "The choices are auto, unicode, ascii."),
        ("destinations = 'no'", "takes true or false"),
        ("theme = \"\\u001b[2J\"", "\"\u{FFFD}[2J\" is not a theme"),
        ("theme = slate", "This line cannot be read"),
        ("theme = \"slate", "This line cannot be read"),
        ("theme = [\"slate\",", "This line cannot be read"),
        ("mouse = true", "duplicate key"),
        ("version = '1'", "takes the number 1"),
        ("keys = 3", "is a table"),
        ("keys.flip = 3", "takes a key in quotes"),
        ("keys.theme = 'slate'", "move it above [keys]"),
    ] {
        let written = format!("mouse = false\n{line}\n\npieces = 'hidden'\n");
        let (_home, folders) = home(&written);
        let (settings, mistakes) = load(&folders);
        let [mistake] = &mistakes[..] else { panic!("{line}: {mistakes:?}") };
        let said = mistake.to_string();
        assert!(said.contains("settings.toml:2: ") && said.contains(expected), "{said}");
        assert_eq!(
            settings,
            Settings { mouse: false, pieces: Pieces::Hidden, ..Settings::default() }
        );
        assert!(matches!(save(&folders, &Settings::default()), Err(SaveError::Mistake(_))));
        assert_eq!(text(&folders), written);
    }
}

#[test]
fn a_file_that_is_not_toml_at_all_is_one_more_mistake() {
    for bytes in [vec![0; 100], b"Dear diary\n".repeat(500), vec![b' '; 2 << 20]] {
        let (_home, folders) = home(&bytes);
        let (settings, mistakes) = load(&folders);
        assert_eq!((settings, mistakes.len()), (Settings::default(), 1));
        assert!(save(&folders, &Settings { mouse: false, ..Settings::default() }).is_err());
        assert!(fs::read(path(&folders)).unwrap() == bytes);
    }
}

#[test]
fn a_newer_file_is_used_and_never_written() {
    let (_home, folders) = home("version = 2\nmouse = false\n");
    let (settings, mistakes) = load(&folders);
    assert!(!settings.mouse && mistakes[0].message.contains("newer"));
    assert!(matches!(save(&folders, &Settings::default()), Err(SaveError::Newer)));
}

#[test]
fn saving_changes_only_what_changed() {
    let before = "# Mine\nversion = 1\n# Calm\ntheme   = 'moss' # for now\ncolors = 256\nvolume = 3\n\n[keys]\nflip = 'x'\n";
    let after = before.replace("'moss'", "\"slate\"").replace("= 3\n", "= 3\nmouse = false\n");
    for end in ["\n", "\r\n"] {
        let (_home, folders) = home(before.replace('\n', end));
        let (settings, mistakes) = load(&folders);
        assert_eq!(mistakes[0].message, "\"volume\" is not a setting, and is ignored.");
        save(&folders, &Settings { theme: "slate".into(), mouse: false, ..settings }).unwrap();
        assert_eq!(text(&folders), after.replace('\n', end));
    }
}

#[test]
fn every_choice_is_read_back() {
    let (home, mut folders) = home("");
    folders.config = home.path().join("not/yet");
    let default = Settings::default;
    save(&folders, &default()).unwrap();
    assert!(!folders.config.exists());
    let all = (Pieces::ALL.map(|pieces| Settings { pieces, ..default() }).into_iter())
        .chain(Colors::ALL.map(|colors| Settings { colors, ..default() }))
        .chain(Characters::ALL.map(|characters| Settings { characters, ..default() }));
    for settings in all {
        save(&folders, &settings).unwrap();
        assert_eq!(load(&folders), (settings, Vec::new()));
    }
    assert!(text(&folders).starts_with("version = 1\n"));
}
