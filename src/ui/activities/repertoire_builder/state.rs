//! What the builder shows, and going from one position to the next.

use std::{
    collections::HashMap,
    io,
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool},
};

use arbiter::{bot::Situation, engine::Move, game::Game};

use crate::{
    coach::{
        analyst::Analyst,
        searcher::{SearchError, Searcher},
        sentence::Sentence,
    },
    files::stored::StoreError,
    profile::repertoires,
    training::repertoire::{
        Edit, Sides,
        building::{Building, Choices, Page},
        game_of, purpose_of,
    },
    ui::{
        activity::{Command, Context},
        dialogs::waiting::{or_tell, wait_for},
        job::{Job, Worker},
        services::saver::{Save, Subject},
    },
};

pub const REPERTOIRE: Subject = Subject("your repertoire");
/// With fewer games, the person has no usual moves.
const FEWEST_GAMES: usize = 2;

/// The file that is built, and the sides that it is read for.
#[derive(Clone)]
pub struct File {
    pub path: PathBuf,
    pub sides: Sides,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Row {
    Move(Move),
    /// Frees the cursor, to play a move that is not listed.
    Board,
    Remove(Move),
    FromGames,
    Suggest,
}

pub struct RepertoireBuilder {
    pub(super) file: File,
    pub(super) title: String,
    pub(super) building: Building,
    pub(super) page: Page,
    /// The line that leads to the page.
    pub(super) game: Game,
    pub(super) rows: Vec<Row>,
    /// None while the arrow keys move the cursor.
    pub(super) selected: Option<usize>,
    pub(super) purposes: HashMap<Move, Sentence>,
    explaining: Option<Job<Option<(Move, Sentence)>>>,
    /// What the last change was.
    pub(super) done: Option<String>,
    /// For each change, what takes it back and where it was made.
    pub(super) undo: Vec<(Vec<Edit>, Situation)>,
}

/// A change, and the position to show after it.
#[derive(Default)]
pub struct Step {
    pub edits: Vec<Edit>,
    pub done: Option<String>,
    pub is_undo: bool,
    /// Without one, the likeliest that has no answer.
    pub to: Option<Situation>,
}

/// For the built-in engine's short searches.
pub fn with_analyst<T>(stop: &AtomicBool, work: impl FnOnce(Analyst) -> T) -> T {
    work(Analyst::new(&mut Searcher::for_the_coach(), stop))
}

pub fn save(file: &File, edits: Vec<Edit>, cx: &mut Context) {
    let (File { path, sides }, encoding) = (file.clone(), cx.user.places.encoding);
    let write =
        move |folders: &_, _| match repertoires::edit(folders, &path, sides, &edits, encoding) {
            Ok(()) => Ok(None),
            Err(error) => Err(StoreError::Io(path.clone(), io::Error::other(error)).into()),
        };
    cx.services.saver.save(REPERTOIRE, Save::change(write));
}

fn rows(page: &Page, building: &Building) -> Vec<Row> {
    let choices = match &page.choices {
        Choices::Own(choices) => choices,
        Choices::Theirs(replies) => {
            return replies.iter().map(|it| Row::Move(it.mv)).chain([Row::Board]).collect();
        }
    };
    let is_empty = building.repertoire.questions_as(building.side) == 0;
    let has_games = building.own_games.games(building.side) >= FEWEST_GAMES;
    let moves = choices.iter().map(|it| Row::Move(it.candidate.mv));
    let known = choices.iter().filter(|it| it.is_known).map(|it| Row::Remove(it.candidate.mv));
    let from_games = (is_empty && has_games).then_some(Row::FromGames);
    moves.chain([Row::Board]).chain(known).chain(from_games).chain([Row::Suggest]).collect()
}

impl RepertoireBuilder {
    pub(super) fn new(
        file: File,
        title: String,
        building: Building,
        page: Page,
    ) -> RepertoireBuilder {
        let (purposes, explaining, done, undo) = Default::default();
        let (game, rows, selected) = (game_of(&page.situation), rows(&page, &building), Some(0));
        RepertoireBuilder {
            file,
            title,
            building,
            page,
            game,
            rows,
            selected,
            purposes,
            explaining,
            done,
            undo,
        }
    }

    pub(super) fn selected_row(&self) -> Option<Row> {
        Some(self.rows[self.selected?])
    }

    pub(super) fn select(&mut self, row: usize, cx: &mut Context) {
        (self.selected, cx.notice, cx.hand.held) = (Some(row), None, None);
    }

    /// Nothing changes until the next page is ready, so calling the wait off calls the edits off.
    pub(super) fn go(&self, Step { edits, done, is_undo, to }: Step, cx: &mut Context) {
        let mut building = self.building.clone();
        let make = move |worker: &Worker<_>| -> Result<_, SearchError> {
            let edited = building.repertoire.edited(&edits);
            building.repertoire = Arc::new(edited.repertoire);
            let page = with_analyst(&worker.stop, |mut it| building.page(to, &mut it))?;
            Ok((building, page, edits, edited.undo))
        };
        wait_for(cx, "Thinking", make, move |made| match made {
            Ok((building, page, edits, undo)) => {
                Command::on(move |it: &mut RepertoireBuilder, cx| {
                    if is_undo {
                        it.undo.pop();
                    } else if !undo.is_empty() {
                        it.undo.push((undo, it.page.situation.clone()));
                    }
                    if !edits.is_empty() {
                        save(&it.file, edits, cx);
                    }
                    let next =
                        RepertoireBuilder::new(it.file.clone(), it.title.clone(), building, page);
                    *it = RepertoireBuilder { done, undo: std::mem::take(&mut it.undo), ..next };
                    cx.hand.held = None;
                    it.explain(cx);
                })
            }
            failed => or_tell("Warning", failed, |_, _| {}),
        });
    }

    /// Finds out what each choice is for, while the person reads the list.
    pub(super) fn explain(&mut self, cx: &mut Context) {
        let Choices::Own(choices) = &self.page.choices else { return };
        let lines = Vec::from_iter(choices.iter().map(|it| it.candidate.line.clone()));
        let situation = self.page.situation.clone();
        let find = move |worker: &Worker<_>| {
            with_analyst(&worker.stop, |mut analyst| {
                for line in lines {
                    let purpose = purpose_of(&mut analyst, &situation, &line).ok()?;
                    worker.report(Some((line.moves[0], purpose)));
                }
                None
            })
        };
        self.explaining = Some(cx.jobs.start(find));
    }

    pub(super) fn take_purposes(&mut self) {
        while let Some(found) = self.explaining.as_mut().and_then(Job::take) {
            self.purposes.extend(found);
        }
        self.explaining.take_if(|it| it.is_done());
    }

    pub(super) fn is_explaining(&self) -> bool {
        self.explaining.is_some()
    }
}
