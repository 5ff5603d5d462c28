//! Bringing a player's games home.

use crate::{
    collections::source::Source,
    files::places::unquote,
    online::fetch::{FetchError, Order, Provider, Tally, fetch},
    printable::printable,
    ui::{
        activity::{Command, Context},
        browser::{opening::open, report},
        dialogs::{
            form::FormDialog,
            menu::Menu,
            progress::{Progress, Wait},
        },
        job::{Job, newest},
        lobby::access::with_lichess,
        notice::Notice,
        widgets::{
            form::{Field, Form},
            line_field::LONGEST_PATH,
        },
    },
};

const PROVIDERS: [Provider; 2] = [Provider::Lichess, Provider::Chesscom];

pub fn ask(cx: &mut Context) {
    let name = cx.services.links.lobby.as_ref().map_or("", |it| &it.session.account.username.0);
    let (mut form, places) = (Form::new("Player's games", "fetch"), cx.user.places.clone());
    let name =
        form.add(Field::text("Name", name, 50).about("Your name at the site. No login is needed."));
    let site =
        form.add(Field::choice("Site", PROVIDERS, &Provider::Lichess, |it| it.name().to_owned()));
    let file = form.add(
        Field::text("File", "", LONGEST_PATH)
            .about("New games are added to it. If empty: NAME-SITE.pgn."),
    );
    cx.open(FormDialog::new(form, move |form| {
        let (player, provider) = (name.get(form).parse()?, site.get(form));
        let usual = format!("{player}-{}.pgn", provider.name().replace('.', "")).to_lowercase();
        let typed = Some(unquote(file.get(form))).filter(|it| !it.is_empty());
        let order = Order {
            provider,
            player,
            path: places.resolve(typed.unwrap_or(&usual)),
            encoding: places.encoding,
        };
        Ok(Command::new(|cx| start(order, cx)))
    }));
}

/// With how it ended, once it has.
type Report = (Tally, Option<Result<(), FetchError>>);

fn start(order: Order, cx: &mut Context) {
    with_lichess(cx, |lichess, cx| {
        let (own, cache) = (order.clone(), cx.user.folders.as_ref().map(|it| it.cache.clone()));
        let job = cx.jobs.start(move |worker| {
            let progress = |tally: &Tally| worker.report((tally.clone(), None));
            let (tally, ending) =
                fetch(&own, &lichess, cache.as_deref(), &|| worker.is_stopped(), &progress);
            (tally, Some(ending))
        });
        cx.open(Progress::new(
            "Fetching games",
            Fetch { order, job: Some(job), tally: Tally::default() },
        ));
    });
}

struct Fetch {
    order: Order,
    job: Option<Job<Report>>,
    tally: Tally,
}

impl Wait for Fetch {
    fn poll(&mut self, _: &mut Context) -> Option<Command> {
        let (tally, ending) = newest(&mut self.job)?;
        self.tally = tally;
        let (source, player) =
            (Source::File(self.order.path.clone()), self.order.player.to_string());
        let summary = self.tally.in_words(&source.name());
        let notice = match ending? {
            Ok(()) => Notice::plain(summary),
            Err(error) if self.tally.added == 0 => Notice::bad("Not fetched", error),
            Err(error) => {
                Notice::bad("Stopped", format!("{error} {summary} Fetching again adds the rest."))
            }
        };
        let has_games = self.tally.added + self.tally.held > 0;
        Some(Command::new(move |cx| {
            cx.notify(notice);
            if has_games {
                cx.open(next_steps(source, player));
            }
        }))
    }

    fn lines(&self, _: &Context) -> Vec<String> {
        vec![format!(
            "Fetching the games of {} from {}…",
            self.order.player,
            self.order.provider.name()
        )]
    }

    fn progress(&self) -> Option<(String, Option<f64>)> {
        Some((self.tally.progress(), self.tally.months.map(|(done, all)| done as f64 / all as f64)))
    }

    fn cancel(&mut self, cx: &mut Context) {
        cx.notify(Notice::plain("Stopped. What came is kept, and fetching again adds the rest."));
    }
}

fn next_steps(source: Source, player: String) -> Menu {
    let mut menu = Menu::new(printable(&source.name()), "Close");
    let own = source.clone();
    let report = Command::new(|cx| match cx.fair_play_limit() {
        Some(why) => cx.notify(Notice::plain(why.to_string())),
        None => report::start(Some((own, player)), cx),
    });
    menu.add("Report on my weaknesses", report);
    menu.add("List the games", Command::new(|cx| open(source, cx)));
    menu
}
