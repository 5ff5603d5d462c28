//! The one question about the person, asked when its answer first matters.

use crate::{
    training::experience::Experience,
    ui::{
        activity::{Command, Context},
        dialogs::{menu::Menu, settings::adopt},
    },
};

const ANSWERS: [(Experience, &str); 7] = [
    (Experience::New, "I am new to chess"),
    (Experience::KnowsRules, "I know the rules"),
    (Experience::Rated(1000), "About 1000: I play now and then"),
    (Experience::Rated(1300), "About 1300: I play often"),
    (Experience::Rated(1600), "About 1600: I play at a club"),
    (Experience::Rated(1900), "About 1900: a strong club player"),
    (Experience::Rated(2200), "2200 or more, as rated at Lichess"),
];

/// Goes on at once if it has been asked before, whether or not it was answered.
pub fn ask_once(cx: &mut Context, then: impl Fn(&mut Context) + Copy + 'static) {
    if cx.settings().experience != Experience::Unasked {
        return then(cx);
    }
    adopt(cx.settings().clone().with_experience(Experience::Unknown), cx);
    let mut menu = Menu::new("How well do you play?", "Not now");
    let in_games = cx.services.today.outlook.as_ref().and_then(|it| it.rating_in_games);
    let in_games = in_games.filter(|it| Experience::RATINGS.contains(it));
    let in_games =
        in_games.map(|it| (Experience::Rated(it), format!("{it}, as in my latest game")));
    for (experience, label) in in_games.into_iter().chain(ANSWERS.map(|it| (it.0, it.1.to_owned())))
    {
        let answer = move |cx: &mut Context| {
            adopt(cx.settings().clone().with_experience(experience), cx);
            then(cx);
        };
        menu.add(label, Command::new(answer));
    }
    cx.open(menu);
}
