//! Bringing something of Lichess's to the board: by its address, or from the menu.

use std::{path::PathBuf, time::Instant};

use crate::{
    collections::{puzzles::Selection, source::Source},
    online::{
        error::NetError,
        lichess::{
            Lichess,
            address::Address,
            reading::{Book, DownloadError},
            watching::Channel,
        },
    },
    ui::{
        activities::{broadcast::Watching, puzzle},
        activity::{Command, Context, Request},
        browser::opening::open,
        commands::Action,
        dialogs::{
            form::FormDialog,
            menu::Menu,
            progress::{Progress, Wait},
            waiting::{or_tell, wait_for},
        },
        job::{Job, newest},
        lobby::{
            access::{address_in, with_lichess},
            login,
        },
        notice::Notice,
        practice::downloaded_puzzles,
        widgets::form::{Field, Form},
    },
};

const OTHER_PAGE: &str =
    "That is not the address of a game, a study, a broadcast round or a puzzle at Lichess.";
const MEGABYTE: u64 = 1_000_000;

pub fn open_address(address: Address, cx: &mut Context) {
    cx.request(Request::CloseDialogs);
    match address {
        Address::Game(id) => read("Lichess game", move |it| it.game(&id), cx),
        Address::Study(id, chapter) => {
            read("Lichess study", move |it| it.study(&id, chapter.as_ref()), cx)
        }
        Address::Puzzle(id) => read("Lichess puzzle", move |it| it.puzzle(id.as_ref()), cx),
        Address::Round(id, game) => watch(Channel::Round(id), game.map(|it| it.to_string()), cx),
        Address::Tv => watch(Channel::Tv, None, cx),
        Address::Other => cx.notify(Notice::bad("Cannot open", OTHER_PAGE)),
    }
}

fn read(
    title: &'static str,
    get: impl FnOnce(&Lichess) -> Result<String, NetError> + Send + 'static,
    cx: &mut Context,
) {
    with_lichess(cx, move |lichess, cx| {
        wait_for(
            cx,
            format!("Fetching the {title}"),
            move |_| get(&lichess),
            move |text| {
                or_tell("Cannot open", text, move |text, cx| {
                    open(Source::Made(title, text.into()), cx)
                })
            },
        )
    });
}

pub fn ask_for_address(cx: &mut Context) {
    let mut form = Form::new("Lichess address", "open");
    let address = form.add(
        Field::text("Address", "", 500).about("A game, a study, a broadcast round or a puzzle."),
    );
    cx.open(FormDialog::new(form, move |form| {
        let text = address.get(form).to_owned();
        Ok(Command::new(move |cx| {
            open_address(address_in(&text, cx).unwrap_or(Address::Other), cx)
        }))
    }));
}

pub fn ask_for_round(cx: &mut Context) {
    with_lichess(cx, |lichess, cx| {
        wait_for(
            cx,
            "Listing the broadcasts",
            move |_| lichess.rounds(),
            |rounds| {
                or_tell("Lichess", rounds, |rounds, cx| {
                    if rounds.is_empty() {
                        return cx.notify(Notice::plain(
                            "Nothing is being broadcast now. Paste a round's address to open it.",
                        ));
                    }
                    let mut menu = Menu::new("Broadcasts", "Not now");
                    for (id, name) in rounds {
                        menu.add(name, Command::new(|cx| watch(Channel::Round(id), None, cx)));
                    }
                    cx.open(menu);
                })
            },
        )
    });
}

fn watch(channel: Channel, game: Option<String>, cx: &mut Context) {
    let title = if channel == Channel::Tv { "Lichess TV" } else { "Broadcast" };
    with_lichess(cx, move |lichess, cx| {
        let job = cx.jobs.start(move |worker| {
            lichess.watch(&channel, &|| worker.is_stopped(), &|it| worker.report(it))
        });
        cx.open(Progress::new(title, Tuning(Some(Watching::new(title, job, game)), cx.now)));
    });
}

/// With when it began.
struct Tuning(Option<Watching>, Instant);

impl Wait for Tuning {
    fn poll(&mut self, cx: &mut Context) -> Option<Command> {
        self.0.as_mut()?.update(cx);
        let watching = self.0.take_if(|it| it.count() > 0 || it.trouble.is_some())?;
        Some(Command::new(|cx| match watching.failure() {
            Some(why) => cx.notify(Notice::bad("Cannot watch", why)),
            None => watching.show(cx),
        }))
    }

    fn lines(&self, _: &Context) -> Vec<String> {
        vec!["Waiting for a game…".to_owned()]
    }

    /// A round may not have begun.
    fn ends_by_itself(&self, cx: &Context) -> bool {
        cx.now.duration_since(self.1).as_secs() < 10
    }
}

pub fn choose_book(book: Option<Book>, cx: &mut Context) {
    let Some(book) = book else {
        cx.services.explorer.set_book(None);
        return cx
            .notify(Notice::plain("The opening tree is that of your own games and files again."));
    };
    with_lichess(cx, move |lichess, cx| {
        let choose = move |lichess, cx: &mut Context| {
            cx.services.explorer.set_book(Some((book, lichess)));
            cx.request(Request::Act(Action::Explore));
        };
        match lichess.token {
            Some(_) => choose(lichess, cx),
            None => login::ask(move |session, cx| choose(session.lichess, cx), cx),
        }
    });
}

/// The bytes so far and of the whole, or how it ended.
enum Downloading {
    At(u64, Option<u64>),
    Done(Result<(), DownloadError>),
}

/// It asks first, since the file is large.
pub fn ask_for_puzzles(cx: &mut Context) {
    let Some(path) = downloaded_puzzles(cx) else {
        return cx.notify(Notice::bad("No puzzles", "There is no home folder to keep them in."));
    };
    let look = move |_: &_| (path.is_file(), path);
    wait_for(cx, "Looking for the puzzles", look, |(is_there, path)| {
        let mut menu = Menu::new("Lichess's puzzles", "Not now");
        if is_there {
            menu.add("Solve those that are here", Command::new(solve));
        }
        menu.add("Download them all: about 300 MB", Command::new(|cx| download(path, cx)));
        Command::new(|cx| cx.open(menu))
    });
}

fn solve(cx: &mut Context) {
    puzzle::start(Selection::default(), cx)
}

fn download(path: PathBuf, cx: &mut Context) {
    with_lichess(cx, |lichess, cx| {
        let job = cx.jobs.start(move |worker| {
            let mut shown = 0;
            let progress = |done: u64, all| {
                if std::mem::replace(&mut shown, done / MEGABYTE) != done / MEGABYTE {
                    worker.report(Downloading::At(done, all));
                }
            };
            Downloading::Done(lichess.download_puzzles(&path, || worker.is_stopped(), progress))
        });
        cx.open(Progress::new("Lichess's puzzles", Download { job: Some(job), at: (0, None) }));
    });
}

struct Download {
    job: Option<Job<Downloading>>,
    at: (u64, Option<u64>),
}

impl Wait for Download {
    fn poll(&mut self, _: &mut Context) -> Option<Command> {
        match newest(&mut self.job)? {
            Downloading::At(done, all) => {
                self.at = (done, all);
                None
            }
            Downloading::Done(done) => Some(or_tell("No puzzles", done, |(), cx| solve(cx))),
        }
    }

    fn lines(&self, _: &Context) -> Vec<String> {
        vec!["Downloading the puzzles…".to_owned()]
    }

    fn progress(&self) -> Option<(String, Option<f64>)> {
        let (done, all) = self.at;
        let of = all.map(|it| format!(" of {}", it / MEGABYTE)).unwrap_or_default();
        Some((format!("{}{of} MB", done / MEGABYTE), all.map(|it| done as f64 / it as f64)))
    }
}
