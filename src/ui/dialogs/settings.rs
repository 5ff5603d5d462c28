//! The settings dialog. The board shows its choices while it is open.

use arbiter::bot::uci::Program;

use super::{
    form::{Choices, FormDialog},
    waiting::wait_for,
};
use crate::{
    profile::{
        folders::Folders,
        settings::{self, Characters, Colors, Pieces, Settings, Wording},
    },
    ui::{
        activity::{Command, Context},
        preferences::Preferences,
        saver::{Save, Subject},
        widgets::form::{Field, Form},
    },
};

const SETTINGS: Subject = Subject("the settings");

struct SettingsChoices {
    before: Settings,
    /// The values that `coach` can take.
    coaches: Vec<String>,
}

pub fn open_settings(cx: &mut Context) {
    let find_engines = cx.person.find_engines;
    wait_for(
        cx,
        "Looking for engines",
        move |_| find_engines(),
        |engines| Command::new(move |cx| cx.open(dialog(&cx.person.preferences, &engines))),
    );
}

/// Puts settings in force, and has them saved.
pub fn adopt(chosen: Settings, cx: &mut Context) {
    cx.look = cx.person.preferences.look(&chosen);
    cx.person.preferences.settings = chosen.clone();
    let write = move |folders: &Folders, _| Ok(settings::save(folders, &chosen).map(|()| None)?);
    cx.saver.save(SETTINGS, Save::state(0, write));
}

fn dialog(preferences: &Preferences, engines: &[Program]) -> FormDialog {
    let now = &preferences.settings;
    let mut coaches = vec![String::new()];
    coaches.extend(engines.iter().map(|engine| engine.path.to_string_lossy().into_owned()));
    if !coaches.contains(&now.coach) {
        coaches.push(now.coach.clone());
    }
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
        Field::new("Coach says", &Wording::ALL, &now.wording, |it| it.name().to_owned()),
    ];
    let form = Form { title: "Settings", verb: "save", fields, selected: 0 };
    FormDialog::new(form, SettingsChoices { before: now.clone(), coaches })
}

impl Choices for SettingsChoices {
    fn command(&self, form: &Form) -> Command {
        let chosen = read(form, &self.before, &self.coaches);
        Command::new(move |cx| adopt(chosen, cx))
    }

    fn preview(&self, form: Option<&Form>, cx: &mut Context) {
        let shown = form.map(|form| read(form, &self.before, &self.coaches));
        cx.look = cx.person.preferences.look(shown.as_ref().unwrap_or(&self.before));
    }
}

fn read(form: &Form, before: &Settings, coaches: &[String]) -> Settings {
    let [theme, pieces, colors, characters, destinations, mouse, guard, coach, wording] =
        &form.fields[..]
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
        wording: Wording::ALL[wording.chosen],
        ..before.clone()
    }
}
