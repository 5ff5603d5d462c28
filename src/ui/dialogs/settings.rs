//! The settings dialog. The board shows its choices while it is open.

use std::rc::Rc;

use arbiter::bot::uci::Program;

use super::{form::FormDialog, waiting::wait_for};
use crate::{
    counted::counted,
    letters::Letters,
    profile::{
        folders::Folders,
        settings::{self, Characters, Colors, Minutes, Pictures, Pieces, Settings, Wording},
    },
    training::experience::Experience,
    ui::{
        activity::{Command, Context},
        preferences::Preferences,
        services::saver::{Save, Subject},
        widgets::form::{Field, Form},
    },
};

const SETTINGS: Subject = Subject("the settings");

pub const ABOUT_GUARD: &str = "After a blunder, says why and lets you take it back.";

pub fn open_settings(cx: &mut Context) {
    let find_engines = cx.user.find_engines;
    wait_for(
        cx,
        "Looking for engines",
        move |_| find_engines(),
        |engines| Command::new(move |cx| cx.open(dialog(&cx.user.preferences, &engines))),
    );
}

/// Puts settings in force, and has them saved.
pub fn adopt(chosen: Settings, cx: &mut Context) {
    cx.look = cx.user.preferences.look(&chosen);
    cx.user.preferences.settings = chosen.clone();
    let write = move |folders: &Folders, _| Ok(settings::save(folders, &chosen).map(|()| None)?);
    cx.services.saver.save(SETTINGS, Save::state(0, write));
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
    let mut form = Form::new("Settings", "save");
    let theme = form.add(
        Field::choice("Theme", preferences.themes.clone(), &now.theme, String::clone)
            .about("The colours of the board."),
    );
    let pieces = form.add(
        Field::choice("Pieces", Pieces::ALL, &now.pieces, |it| it.name().to_owned())
            .about("How they are drawn. Hidden is for blindfold play."),
    );
    let colors = form.add(
        Field::choice("Colours", Colors::ALL, &now.colors, |it| it.name().to_owned())
            .about("How many the terminal has, if auto guesses wrong."),
    );
    let characters = form.add(
        Field::choice("Characters", Characters::ALL, &now.characters, |it| it.name().to_owned())
            .about("Choose ascii if the board looks broken."),
    );
    let destinations = form.add(
        Field::switch("Show moves", now.destinations)
            .about("Marks where the piece in hand can go."),
    );
    let mouse = form.add(
        Field::switch("Mouse", now.mouse).about("Off lets the terminal select text as usual."),
    );
    let guard = form.add(Field::switch("Guard", now.guard).about(ABOUT_GUARD));
    let coach = form.add(
        Field::choice("Coach", coaches, &now.coach, coach_name)
            .about("The engine for hints, analysis and review."),
    );
    let wording = form.add(
        Field::choice("Coach says", Wording::ALL, &now.wording, |it| it.name().to_owned())
            .about("Moves in words, or as Nf3. Auto has words for beginners."),
    );
    let pictures = form.add(
        Field::choice("Pictures", Pictures::ALL, &now.pictures, |it| it.name().to_owned())
            .about("A real picture of the board, if the terminal can show one."),
    );
    let sound = form
        .add(Field::switch("Sound", now.sound).about("For a move, check, the end and low time."));
    let mut experiences = vec![Experience::New, Experience::KnowsRules];
    experiences.extend((600..=2600).step_by(100).map(Experience::Rated));
    if !experiences.contains(&now.experience) {
        experiences.insert(0, now.experience);
    }
    let experience = form.add(
        Field::choice("Experience", experiences, &now.experience, Experience::to_string)
            .about("Where your puzzles, lessons and opponents start."),
    );
    let mut lengths = Vec::from([5, 10, 15, 20, 30, 45, 60, now.minutes.0]);
    lengths.sort_unstable();
    lengths.dedup();
    let minutes = form.add(
        Field::choice("Workout", lengths, &now.minutes.0, |&it| counted(it, "minute"))
            .about("How long today's workout is."),
    );
    let letters = form.add(
        Field::choice("Letters", Letters::ALL, &now.letters, |it| it.name().to_owned())
            .each_about(|it| format!("King, queen, rook, bishop and knight are {}.", it.all())),
    );
    let before = now.clone();
    let read = Rc::new(move |form: &Form| Settings {
        theme: theme.get(form),
        pieces: pieces.get(form),
        colors: colors.get(form),
        characters: characters.get(form),
        destinations: destinations.get(form),
        mouse: mouse.get(form),
        guard: guard.get(form),
        coach: coach.get(form),
        wording: wording.get(form),
        letters: letters.get(form),
        pictures: pictures.get(form),
        sound: sound.get(form),
        minutes: Minutes(minutes.get(form)),
        ..before.clone()
    });
    let chosen = read.clone();
    let mut dialog = FormDialog::new(form, move |form| {
        let chosen = chosen(form).with_experience(experience.get(form));
        Ok(Command::new(move |cx| adopt(chosen, cx)))
    });
    dialog.preview = Box::new(move |form, cx| {
        let mut shown = form.map_or_else(|| cx.settings().clone(), |it| read(it));
        // A terminal may print a protocol that it does not know, so passing over one does not try it.
        if !matches!(shown.pictures, Pictures::Auto | Pictures::Off) {
            shown.pictures = cx.settings().pictures;
        }
        cx.look = cx.user.preferences.look(&shown);
    });
    dialog
}
