//! Choosing puzzles by theme and difficulty.

use std::collections::BTreeSet;

use super::{
    Command, Reply,
    form::{Field, Form},
};
use crate::{
    library::puzzles::Selection,
    printable::printable,
    training::puzzle::{Filter, Ratings, in_words},
    ui::{key::Key, keymap::Action},
};

const DIFFICULTIES: [Ratings; 6] = [
    Ratings(0, 799),
    Ratings(800, 1099),
    Ratings(1100, 1399),
    Ratings(1400, 1799),
    Ratings(1800, 2199),
    Ratings(2200, u16::MAX),
];

#[derive(Debug)]
pub struct PuzzleForm {
    pub form: Form,
    now: Selection,
    themes: Vec<Option<String>>,
    ratings: Vec<Option<Ratings>>,
}

impl PuzzleForm {
    pub fn new(now: Selection, themes: &BTreeSet<String>) -> PuzzleForm {
        let is_chosen = |theme: &&String| {
            now.filter.theme.is_some() && now.filter.fits_themes([theme.as_str()].into_iter())
        };
        let theme = themes.iter().find(is_chosen).cloned();
        let themes: Vec<_> = [None].into_iter().chain(themes.iter().cloned().map(Some)).collect();
        let mut ratings: Vec<_> = [None].into_iter().chain(DIFFICULTIES.map(Some)).collect();
        ratings.extend((!ratings.contains(&now.filter.ratings)).then_some(now.filter.ratings));
        let fields = vec![
            Field::new("Theme", &themes, &theme, |theme| {
                theme.as_ref().map_or("any".to_owned(), |theme| in_words(&printable(theme)))
            }),
            Field::new("Difficulty", &ratings, &now.filter.ratings, |ratings| {
                ratings.map_or("my rating".to_owned(), |ratings| ratings.to_string())
            }),
        ];
        let form = Form { title: "Puzzles", verb: "start", fields, selected: 0 };
        PuzzleForm { form, now, themes, ratings }
    }

    pub(super) fn key(&mut self, key: Key, action: Option<Action>) -> Reply {
        let filter = Filter {
            theme: self.themes[self.form.field("Theme").chosen].clone(),
            ratings: self.ratings[self.form.field("Difficulty").chosen],
        };
        self.form.key(key, action, Command::Solve(Selection { filter, ..self.now.clone() }))
    }
}
