//! Recording a game against the computer, and what one against the rated opponent does to the rating.

use arbiter::bot::Rating;

use crate::{
    play::{Help, Match},
    profile::practice,
    training::practice::{OwnRating, Work},
    ui::{
        activity::{Context, Request},
        job::{Job, newest},
        notice::Notice,
        practice::{note, warning},
    },
};

#[derive(Default)]
pub struct RatingChange {
    loading: Option<Job<(Option<OwnRating>, Option<Notice>)>>,
    /// Whether its end is yet to be recorded.
    is_open: bool,
    /// Whether the game counted when it was last looked at.
    was_rated: bool,
    outcome: Option<Counted>,
}

#[derive(Clone, Copy)]
enum Counted {
    No,
    Yes { before: Option<OwnRating>, after: OwnRating },
}

impl RatingChange {
    pub fn enter(&mut self, state: &Match, cx: &mut Context) {
        (self.was_rated, self.is_open) = (state.is_rated(), state.game().result().is_none());
        if let Some(folders) = cx.user.folders.clone()
            && state.rated_opponent().is_some()
            && cx.user.rating.is_none()
        {
            let experience = cx.settings().experience;
            self.loading = Some(cx.jobs.start(move |_| {
                let (record, errors) = practice::load(Some(&folders), experience);
                (record.rating, warning(&errors))
            }));
        }
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub fn update(&mut self, state: &mut Match, cx: &mut Context) {
        if let Some((rating, warning)) = newest(&mut self.loading) {
            cx.user.rating = rating;
            cx.notice = warning.or(cx.notice.take());
        }
        // The tree outlasts a game, so it may be showing from the first move.
        if cx.services.explorer.is_shown() {
            state.note_help(Help::Tree);
        }
        if !self.is_loading()
            && let Some((opponent, score)) = state.take_rated_result()
        {
            self.count(opponent, score, cx);
        }
        if let (Some(result), Some(side)) = (state.game().result(), state.lone_person())
            && self.is_open
            && !self.is_loading()
        {
            self.is_open = false;
            let score = result.winner().map_or(0.5, |it| f64::from(u8::from(it == side)));
            note(Work::Game { opponent: None, score }, cx);
        }
        if self.was_rated && !state.is_rated() {
            self.was_rated = false;
            self.outcome.get_or_insert(Counted::No);
            cx.request(Request::Autosave);
        }
    }

    fn count(&mut self, opponent: Rating, score: f64, cx: &mut Context) {
        let before = cx.user.rating;
        let after = OwnRating::after(before, opponent, score);
        (cx.user.rating, self.outcome) = (Some(after), Some(Counted::Yes { before, after }));
        self.is_open = false;
        note(Work::Game { opponent: Some(opponent.number()), score }, cx);
    }

    /// The opponent that suits the rating that this game gave.
    pub fn suggestion(&self) -> Option<Rating> {
        match self.outcome? {
            Counted::No => None,
            Counted::Yes { after, .. } => Some(after.suggestion()),
        }
    }

    /// For the end of the game.
    pub fn sentence(&self) -> Option<String> {
        Some(match self.outcome? {
            Counted::No => "This game is not rated.".to_owned(),
            Counted::Yes { before: None, after } => format!("Your rating is {after}."),
            Counted::Yes { before: Some(before), after } => {
                let change = i32::from(after.number) - i32::from(before.number);
                format!("Your rating is {after} ({change:+}).")
            }
        })
    }
}
