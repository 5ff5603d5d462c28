//! The settings dialog. The board shows its choices while it is open.

use arbiter::bot::uci::Program;

use super::{
    Command, Reply,
    form::{Field, Form},
};
use crate::{
    profile::settings::{Characters, Colors, Pieces, Settings},
    ui::{key::Key, keymap::Action, preferences::Preferences},
};

#[derive(Debug)]
pub struct SettingsForm {
    pub form: Form,
    before: Settings,
    /// The values that `coach` can take.
    coaches: Vec<String>,
}

impl SettingsForm {
    pub fn new(preferences: &Preferences, engines: &[Program]) -> SettingsForm {
        let now = &preferences.settings;
        let mut coaches = vec![String::new()];
        coaches.extend(engines.iter().map(|engine| engine.path.to_string_lossy().into_owned()));
        coaches.extend((!coaches.contains(&now.coach)).then(|| now.coach.clone()));
        let coach_name = |path: &String| match path.as_str() {
            "" => "built in".to_owned(),
            path => Program { path: path.into(), args: Vec::new() }.label(),
        };
        let fields = vec![
            Field::new("Theme", &preferences.themes, &now.theme, String::clone),
            Field::new("Pieces", &Pieces::ALL, &now.pieces, |it| it.name().to_owned()),
            Field::new("Colours", &Colors::ALL, &now.colors, |it| it.name().to_owned()),
            Field::new("Characters", &Characters::ALL, &now.characters, |it| it.name().to_owned()),
            Field::switch("Show moves", now.destinations),
            Field::switch("Mouse", now.mouse),
            Field::switch("Guard", now.guard),
            Field::new("Coach", &coaches, &now.coach, coach_name),
        ];
        let form = Form { title: "Settings", verb: "save", fields, selected: 0 };
        SettingsForm { form, before: now.clone(), coaches }
    }

    pub fn settings(&self) -> Settings {
        read(&self.form, &self.before, &self.coaches)
    }

    pub(super) fn key(&mut self, key: Key, action: Option<Action>) -> Reply {
        let settings = self.settings();
        self.form.key(key, action, Command::SaveSettings(settings))
    }
}

fn read(form: &Form, before: &Settings, coaches: &[String]) -> Settings {
    let [theme, pieces, colors, characters, destinations, mouse, guard, coach] = &form.fields[..]
    else {
        return before.clone();
    };
    Settings {
        theme: theme.options[theme.chosen].clone(),
        pieces: Pieces::ALL[pieces.chosen],
        colors: Colors::ALL[colors.chosen],
        characters: Characters::ALL[characters.chosen],
        destinations: destinations.chosen == 1,
        mouse: mouse.chosen == 1,
        guard: guard.chosen == 1,
        coach: coaches[coach.chosen].clone(),
        ..before.clone()
    }
}
