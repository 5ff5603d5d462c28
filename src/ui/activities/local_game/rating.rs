//! What a game against the rated opponent does to the person's rating.

use arbiter::bot::Rating;

use crate::{
    files::stored::StoreError,
    play::{Help, Match, OwnRating},
    profile::own_rating,
    ui::{
        activity::{Context, Request},
        job::{Job, newest},
        notice::Notice,
        services::saver::{Save, Subject, warning_of},
    },
};

const RATING: Subject = Subject("your rating");

#[derive(Default)]
pub struct RatingChange {
    loading: Option<Job<Result<Option<OwnRating>, StoreError>>>,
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
        self.was_rated = state.is_rated();
        if let Some(folders) = cx.user.folders.clone()
            && state.rated_opponent().is_some()
            && cx.user.rating.is_none()
        {
            self.loading = Some(cx.jobs.start(move |_| own_rating::load(&folders)));
        }
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub fn update(&mut self, state: &mut Match, cx: &mut Context) {
        match newest(&mut self.loading) {
            Some(Ok(rating)) => cx.user.rating = rating,
            Some(Err(error)) => cx.notify(Notice::bad("Warning", error)),
            None => {}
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
        let record = move |folders: &_, _| warning_of(own_rating::record(folders, opponent, score));
        cx.services.saver.save(RATING, Save::change(record));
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
