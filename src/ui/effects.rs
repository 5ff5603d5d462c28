//! The effects that need no terminal.

use std::thread;

use arbiter::bot::uci::Program;

use super::{
    advice::Advice,
    message::{Effect, Message, Post},
    thinker::{Coach, Players},
    worker::Worker,
};
use crate::{
    files::{places, save},
    library::document::Source,
    play::seat::LastChoice,
    profile::{
        folders::Folders,
        saved_games::{Keeper, Report, Shelf},
        settings,
    },
};

pub struct Services {
    folders: Option<Folders>,
    post: Post,
    /// Started by the first thing to keep.
    keeper: Option<Keeper>,
    players: Worker<Players>,
    coach: Worker<Coach>,
}

impl Services {
    pub fn new(folders: Option<Folders>, post: Post) -> Services {
        Services {
            folders,
            post,
            keeper: None,
            players: Worker::default(),
            coach: Worker::default(),
        }
    }

    /// Waits until all that is to be kept is written.
    pub fn flush(&self) {
        self.keeper.iter().for_each(Keeper::flush);
    }

    /// Does the last effects, and waits until all is written.
    pub fn finish(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            self.perform(effect);
        }
        self.keeper = None;
        (self.players, self.coach) = Default::default();
    }

    /// Does an effect, and gives its result if it has one.
    pub fn perform(&mut self, effect: Effect) -> Option<Message> {
        match effect {
            Effect::Open(source) => {
                let document = source.open_without_waiting();
                Some(Message::Opened(source, document))
            }
            Effect::OpenPasted(text, places) => {
                self.perform(Effect::Open(Source::from_paste(text, &places)))
            }
            Effect::List(folder) => {
                let entries = places::list(&folder);
                Some(Message::Listed(folder, entries))
            }
            Effect::Preview(source) => source.preview().map(|it| Message::Previewed(source, it)),
            Effect::Index(collection) => {
                let post = self.post.clone();
                thread::spawn(collection.indexing(move || post(Message::Indexed))?);
                None
            }
            Effect::Fetch(collection, row, purpose) => {
                Some(Message::Fetched(row, purpose, collection.read(row)))
            }
            Effect::Save(saving) => {
                let result = save::save(&saving);
                Some(Message::Saved(saving, result))
            }
            Effect::Keep(order) => {
                let Some(folders) = &self.folders else {
                    return Some(Message::Keeping(Report::Failed(
                        "There is no home folder.".into(),
                    )));
                };
                let post = self.post.clone();
                let start =
                    || Keeper::start(Shelf::new(folders), move |it| post(Message::Keeping(it)));
                self.keeper.get_or_insert_with(start).keep(*order);
                None
            }
            Effect::Think(question) => {
                let post = self.post.clone();
                self.players.run(question.stop.clone(), move |players| {
                    post(Message::Answered(question.ticket, players.answer(&question)))
                });
                None
            }
            Effect::FindEngines => Some(Message::Engines(Program::installed())),
            Effect::Consult(asked) => {
                let (post, ticket) = (self.post.clone(), asked.ticket);
                let tell = move |advice| post(Message::Advised(ticket, Box::new(advice)));
                self.coach.run(asked.stop.clone(), move |coach| {
                    tell(coach.advise(&asked, &tell).unwrap_or_else(Advice::Failed))
                });
                None
            }
            Effect::DismissPlayers => {
                self.players.reset();
                None
            }
            Effect::GatherChoices => Some(Message::Choices(
                self.folders.as_ref().and_then(LastChoice::load),
                Program::installed(),
            )),
            Effect::Remember(choice) => {
                // If the folder cannot be written, keeping the game says so.
                choice.save(self.folders.as_ref()?).ok();
                None
            }
            Effect::SyncProgress(mut progress) => {
                let problem = progress.sync(self.folders.as_ref());
                Some(Message::Progress(progress, problem))
            }
            Effect::Puzzles(errand) => {
                let (post, message) = (self.post.clone(), |news| Message::Puzzles(Box::new(news)));
                errand.run(self.folders.as_ref(), move |news| post(message(news))).map(message)
            }
            Effect::ListKept => {
                self.flush();
                let (all, problems) =
                    self.folders.as_ref().map(|it| Shelf::new(it).all()).unwrap_or_default();
                Some(Message::ListedKept(all, problems))
            }
            Effect::SaveSettings(chosen) => match &self.folders {
                Some(folders) => settings::save(folders, &chosen)
                    .err()
                    .map(|it| Message::NotSaved(it.to_string())),
                None => {
                    Some(Message::NotSaved("There is no home folder to keep settings in.".into()))
                }
            },
            Effect::Copy(_) | Effect::Suspend | Effect::Quit => None,
        }
    }
}
