//! Bringing a player's games home.

use super::access::with_lichess;
use crate::{
    files::places::{Places, unquote},
    library::source::Source,
    online::fetch::{FetchError, Order, Provider, Tally, fetch},
    printable::printable,
    ui::{
        activity::{Command, Context},
        browser::{opening::open, report},
        dialogs::{
            form::{Choices, FormDialog},
            menu::Menu,
            progress::{Progress, Wait},
        },
        job::{Job, newest},
        notice::Notice,
        widgets::{
            form::{Field, Form},
            line_field::LONGEST_PATH,
        },
    },
};

const PROVIDERS: [Provider; 2] = [Provider::Lichess, Provider::Chesscom];

pub fn ask(cx: &mut Context) {
    let name = cx.links.lobby.as_ref().map_or("", |it| &it.session.account.username.0);
    let fields = vec![
        Field::text("Name", name, 50).about("Your name at the site. No login is needed."),
        Field::new("Site", &PROVIDERS, &Provider::Lichess, |it| it.name().to_owned()),
        Field::text("File", "", LONGEST_PATH)
            .about("New games are added to it. If empty: NAME-SITE.pgn."),
    ];
    let choices = Fetching(cx.person.places.clone());
    cx.open(FormDialog::new(
        Form { title: "Player's games", verb: "fetch", fields, selected: 0 },
        choices,
    ));
}

struct Fetching(Places);

impl Fetching {
    /// The error is a sentence.
    fn order(&self, form: &Form) -> Result<Order, String> {
        let player = form.field("Name").value().parse().map_err(|it| format!("{it}"))?;
        let provider = PROVIDERS[form.field("Site").chosen];
        let usual = format!("{player}-{}.pgn", provider.name().replace('.', "")).to_lowercase();
        let typed = Some(unquote(form.field("File").value())).filter(|it| !it.is_empty());
        Ok(Order {
            provider,
            player,
            path: self.0.resolve(typed.unwrap_or(&usual)),
            encoding: self.0.encoding,
        })
    }
}

impl Choices for Fetching {
    fn problem(&self, form: &Form) -> Option<String> {
        self.order(form).err()
    }

    fn command(&self, form: &Form) -> Command {
        let order = self.order(form).ok();
        Command::new(|cx| order.into_iter().for_each(|it| start(it, cx)))
    }
}

/// With how it ended, once it has.
type Report = (Tally, Option<Result<(), FetchError>>);

fn start(order: Order, cx: &mut Context) {
    with_lichess(cx, |lichess, cx| {
        let (own, cache) = (order.clone(), cx.person.folders.as_ref().map(|it| it.cache.clone()));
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
    let report = Command::new(|cx| match cx.links.restraint() {
        Some(why) => cx.notify(Notice::plain(why.to_string())),
        None => report::start(Some((own, player)), cx),
    });
    menu.add("Report on my weaknesses", report);
    menu.add("List the games", Command::new(|cx| open(source, cx)));
    menu
}
