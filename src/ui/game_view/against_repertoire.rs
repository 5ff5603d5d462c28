//! Where the game on the board left the person's repertoire. It is told with the review, and at the
//! end of a sparring game.

use std::{path::PathBuf, sync::atomic::AtomicBool};

use arbiter::{
    bot::Situation,
    engine::{Color, Position},
    game::{Game, NodeId},
};

use crate::{
    coach::{
        analyst::Analyst,
        searcher::Searcher,
        sentence::{Voice, numbered},
    },
    profile::{folders::Folders, repertoires},
    training::repertoire::{Sides, afterword},
    ui::{
        activity::Context,
        commands::Action,
        job::{Job, newest},
        notice::{Notice, Tone},
    },
};

#[derive(Default)]
pub struct AgainstRepertoire {
    /// The end of the main line that it is about.
    end: Option<NodeId>,
    job: Option<Job<Option<Found>>>,
    found: Option<Found>,
    /// Where the board stood when it was told.
    told_at: Option<NodeId>,
}

struct Found {
    /// The move that the sentence is about.
    node: NodeId,
    sentence: String,
    /// For a sparring game.
    afterword: Option<String>,
    reply: Option<Unanswered>,
}

/// A reply to choose an answer to.
pub struct Unanswered {
    pub path: PathBuf,
    pub sides: Sides,
    /// The person's.
    pub side: Color,
    pub line: Situation,
    node: NodeId,
}

/// With a `voice`, the position in which the repertoire ended is summed up.
fn find(
    folders: &Folders,
    game: &Game,
    side: Color,
    voice: Option<Voice>,
    stop: &AtomicBool,
) -> Option<Found> {
    let files = repertoires::known(folders);
    let (file, exit) = repertoires::exit(&Vec::from_iter(&files), game, side)?;
    let (path, sides) = (file.path()?.to_owned(), file.repertoire.sides);
    let node = exit.unanswered(game, side);
    let reply =
        node.map(|node| Unanswered { path, sides, side, line: Situation::of(game, node), node });
    let sum_up = |voice| {
        let (mut searcher, situation) = (Searcher::for_the_coach(), Situation::of(game, exit.last));
        afterword(&mut Analyst::new(&mut searcher, stop), &situation, side, voice).ok()
    };
    Some(Found {
        node: node.or(exit.next).unwrap_or(exit.last),
        sentence: exit.in_words(game),
        afterword: voice.filter(|_| exit.plies > 0).and_then(sum_up),
        reply: reply.filter(|it| *it.line.start() == Position::start()),
    })
}

impl AgainstRepertoire {
    pub fn is_working(&self) -> bool {
        self.job.is_some()
    }

    /// `side` is the person's, if the game is to be looked at now. A sparring game has a `voice`.
    pub fn update(
        &mut self,
        game: &Game,
        side: Option<Color>,
        voice: Option<Voice>,
        cx: &mut Context,
    ) {
        let end = side.map(|_| game.main_end());
        if self.end != end {
            *self = AgainstRepertoire { end, ..AgainstRepertoire::default() };
            if let Some((folders, side)) = cx.user.folders.clone().zip(side) {
                let game = game.clone();
                self.job = Some(
                    cx.jobs.start(move |worker| find(&folders, &game, side, voice, &worker.stop)),
                );
            }
        }
        if let Some(found) = newest(&mut self.job).flatten() {
            let mut text = self.sentences(&found, true, cx);
            if let Some(earlier) = cx.notice.take() {
                text = Notice { text: format!("{} {}", earlier.text, text.text), ..earlier };
            }
            cx.notify(text);
            (self.found, self.told_at) = (Some(found), Some(game.current()));
        }
    }

    fn sentences(&self, found: &Found, is_first: bool, cx: &Context) -> Notice {
        let offer = found.reply.as_ref().and_then(|it| it.line.last()).map(|(before, mv)| {
            let (key, reply) = (cx.key_for(Action::Keep), numbered(before, &[mv]));
            format!("{key} chooses an answer to {reply}.")
        });
        let parts =
            [Some(found.sentence.clone()), found.afterword.clone().filter(|_| is_first), offer];
        Notice::new(Tone::Plain, "Opening", Vec::from_iter(parts.into_iter().flatten()).join(" "))
    }

    /// What it says while that move is on the board.
    pub fn status(&self, game: &Game, cx: &Context) -> Option<Notice> {
        let found = self.found.as_ref().filter(|it| it.node == game.current())?;
        Some(self.sentences(found, false, cx))
    }

    /// The reply that was offered, while the board is where that was said.
    pub fn offer(&self, game: &Game) -> Option<&Unanswered> {
        let reply = self.found.as_ref()?.reply.as_ref()?;
        [Some(reply.node), self.told_at].contains(&Some(game.current())).then_some(reply)
    }
}
