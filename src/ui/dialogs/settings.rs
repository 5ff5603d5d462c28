//! The settings dialog. The board shows its choices while it is open.

use arbiter::bot::uci::Program;

use super::{
    form::{Choices, FormDialog},
    waiting::wait_for,
};
use crate::{
    profile::{
        folders::Folders,
        settings::{self, Characters, Colors, Pictures, Pieces, Settings, Wording},
    },
    ui::{
        activity::{Command, Context},
        preferences::Preferences,
        saver::{Save, Subject},
        widgets::form::{Field, Form},
    },
};

const SETTINGS: Subject = Subject("the settings");

pub const ABOUT_GUARD: &str = "After a blunder, says why and lets you take it back.";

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
        Field::new("Theme", &preferences.themes, &now.theme, String::clone)
            .about("The colours of the board."),
        Field::new("Pieces", &Pieces::ALL, &now.pieces, |it| it.name().to_owned())
            .about("How they are drawn. Hidden is for blindfold play."),
        Field::new("Colours", &Colors::ALL, &now.colors, |it| it.name().to_owned())
            .about("How many the terminal has, if auto guesses wrong."),
        Field::new("Characters", &Characters::ALL, &now.characters, |it| it.name().to_owned())
            .about("Choose ascii if the board looks broken."),
        Field::switch("Show moves", now.destinations)
            .about("Marks where the piece in hand can go."),
        Field::switch("Mouse", now.mouse).about("Off lets the terminal select text as usual."),
        Field::switch("Guard", now.guard).about(ABOUT_GUARD),
        Field::new("Coach", &coaches, &now.coach, coach_name)
            .about("The engine for hints, analysis and review."),
        Field::new("Coach says", &Wording::ALL, &now.wording, |it| it.name().to_owned())
            .about("Moves in words, or as Nf3. Auto has words for beginners."),
        Field::new("Pictures", &Pictures::ALL, &now.pictures, |it| it.name().to_owned())
            .about("A real picture of the board, if the terminal can show one."),
        Field::switch("Sound", now.sound).about("For a move, check, the end and low time."),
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
        let mut shown = shown.unwrap_or_else(|| self.before.clone());
        // A terminal may print a protocol that it does not know, so passing over one does not try it.
        if !matches!(shown.pictures, Pictures::Auto | Pictures::Off) {
            shown.pictures = self.before.pictures;
        }
        cx.look = cx.person.preferences.look(&shown);
    }
}

fn read(form: &Form, before: &Settings, coaches: &[String]) -> Settings {
    let [
        theme,
        pieces,
        colors,
        characters,
        destinations,
        mouse,
        guard,
        coach,
        wording,
        pictures,
        sound,
    ] = &form.fields[..]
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
        pictures: Pictures::ALL[pictures.chosen],
        sound: sound.chosen == 1,
        ..before.clone()
    }
}
