//! Changing who is at the keyboard.

use std::mem;

use super::{app::App, autosave::Autosave, surroundings::Surroundings};
use crate::{
    profile::{
        name::{LONGEST_NAME, Profile},
        saved_games::SavedGame,
    },
    ui::{
        activity::{Command, Context, Request},
        dialogs::{form::FormDialog, menu::Menu, waiting::wait_for},
        narration::first_of,
        notice::Notice,
        services::Services,
        user::User,
        widgets::form::{Field, Form},
    },
};

pub fn ask_who(cx: &mut Context) {
    let Some(folders) = cx.user.folders.clone() else {
        return cx.notify(Notice::plain("There is no home folder to keep profiles in."));
    };
    let list = move |_: &_| (folders.profiles(), folders.profile);
    wait_for(cx, "Listing the profiles", list, |((profiles, errors), own)| {
        let mut menu = Menu::new("Who is playing?", "Stay as I am");
        for profile in &profiles {
            menu.add(profile.to_string(), Command::request(Request::Profile(profile.clone())));
        }
        menu.select(profiles.iter().position(|it| *it == own).unwrap_or(0));
        menu.add("Add a person", Command::new(ask_for_name));
        Command::new(move |cx| {
            cx.notice = errors
                .first()
                .map(|it| Notice::bad("Warning", first_of(&it.to_string(), errors.len())));
            cx.open(menu);
        })
    });
}

fn ask_for_name(cx: &mut Context) {
    let mut form = Form::new("Profile", "add");
    let about = "Each has their own games, progress and settings.";
    let name = form.add(Field::text("Name", "", LONGEST_NAME).about(about));
    cx.open(FormDialog::new(form, move |form| {
        Ok(Command::request(Request::Profile(name.get(form).parse()?)))
    }));
}

/// Reads another person's files, once this one's are written.
pub fn load(profile: Profile, cx: &mut Context) {
    let User { folders, places, preferences, .. } = &cx.user;
    let (folders, places) = (folders.as_ref().map(|it| it.of(profile)), places.clone());
    let environment = preferences.environment;
    let load = move |_: &_| Surroundings::load(folders, true, environment, places);
    wait_for(
        cx,
        "Reading the profile",
        load,
        |Surroundings { user, problems, unfinished, .. }| {
            Command::request(Request::Become(Box::new((user, unfinished, problems))))
        },
    );
}

impl App {
    /// Nothing of the last person's is left: no list, no login and no game.
    pub(super) fn become_user(
        &mut self,
        user: User,
        unfinished: Option<SavedGame>,
        problems: &[String],
    ) {
        self.autosave = Autosave::default();
        self.take_off_board();
        let cx = &mut self.cx;
        let User { clipboard, find_engines, network, .. } = mem::replace(&mut cx.user, user);
        (cx.user.clipboard, cx.user.find_engines) = (clipboard, find_engines);
        cx.user.network = network.map(|_| cx.user.own_network());
        (cx.services, cx.hand) = (Services::new(cx.user.folders.clone()), Default::default());
        cx.look = cx.user.preferences.look(cx.settings());
        let (snapshot, origin) = unfinished.map(|it| (it.snapshot, it.origin)).unzip();
        self.put_on_board((self.hooks.activity)(snapshot), origin);
        let name =
            self.cx.user.folders.as_ref().map(|it| it.profile.to_string()).unwrap_or_default();
        self.cx.notify(match problems.first() {
            Some(first) => Notice::bad("Warning", first_of(first, problems.len())),
            None => Notice::plain(format!("The profile is now {name}.")),
        });
    }
}
