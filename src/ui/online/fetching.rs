//! Bringing the person's new games from each of their accounts into My games.

use crate::{
    online::{
        fetch::{Fetched, Limits, Order, Provider, Tally},
        lichess::terms::Name,
    },
    profile::{
        accounts::{self, Accounts},
        folders::Folders,
        my_games::{Extent, MY_GAMES, fetch_mine},
    },
    ui::{
        activity::{Command, Context},
        commands::Action,
        dialogs::{
            form::FormDialog,
            progress::{Progress, Wait},
            waiting::{or_tell, wait_for},
        },
        job::{Job, Worker, newest},
        lobby::access::with_lichess,
        notice::Notice,
        widgets::form::{Field, Form},
    },
};

/// Enough for a report, and ten seconds' work for Lichess.
const FIRST_GAMES: usize = 200;

#[derive(Clone)]
struct Wanted {
    provider: Provider,
    player: Name,
    limits: Limits,
    extent: Extent,
}

/// It asks only if no account is known.
pub fn fetch_new(cx: &mut Context) {
    with_accounts(cx, |accounts, folders, cx| {
        if accounts.is_empty() {
            return show_form(accounts, folders, cx);
        }
        let wanted = accounts.into_iter().map(|(provider, account)| Wanted {
            provider,
            player: account.name,
            limits: Limits::default(),
            extent: Extent::New,
        });
        start(wanted.collect(), folders, Vec::new(), cx);
    });
}

pub fn ask_for_accounts(cx: &mut Context) {
    with_accounts(cx, show_form);
}

fn with_accounts(cx: &mut Context, then: fn(Accounts, Folders, &mut Context)) {
    let Some(folders) = cx.user.folders.clone() else {
        return cx.notify(Notice::bad("Not fetched", "There is no home folder to keep games in."));
    };
    let load = move |_: &_| accounts::load(&folders).map(|it| (it, folders));
    wait_for(cx, "Reading your accounts", load, move |loaded| {
        or_tell("Not fetched", loaded, move |(accounts, folders), cx| then(accounts, folders, cx))
    });
}

fn show_form(accounts: Accounts, folders: Folders, cx: &mut Context) {
    let mut form = Form::new("Download of my games", "start");
    let logged_in =
        cx.services.links.lobby.as_ref().map(|it| it.session.account.username.0.clone());
    let names = Provider::ALL.map(|site| {
        let name = accounts.get(&site).map(|it| it.name.to_string());
        let name = name.or(logged_in.clone().filter(|_| site == Provider::Lichess));
        let field = Field::text(site.name(), &name.unwrap_or_default(), 50);
        (site, form.add(field.about("Your name there, or nothing. No login is needed.")))
    });
    let in_words =
        |last: &Option<usize>| last.map_or("all".to_owned(), |it| format!("latest {it}"));
    let last = Field::choice("Games", [Some(FIRST_GAMES), None], &Some(FIRST_GAMES), in_words);
    let last = form.add(last.about("Later fetches bring what is new."));
    cx.open(FormDialog::new(form, move |form| {
        let (mut wanted, mut forgotten) = (Vec::new(), Vec::new());
        for (provider, name) in names.iter().map(|(site, it)| (*site, it.get(form).trim())) {
            if name.is_empty() {
                forgotten.extend(accounts.contains_key(&provider).then_some(provider));
                continue;
            }
            let (player, last) = (name.parse()?, last.get(form));
            let is_known = accounts.get(&provider).is_some_and(|it| it.is_of(&player));
            let limits = Limits { last: last.filter(|_| !is_known), since: None };
            let extent = if last.is_some() { Extent::New } else { Extent::All };
            wanted.push(Wanted { provider, player, limits, extent });
        }
        if wanted.is_empty() && forgotten.is_empty() {
            return Err("Type your name at one of the sites.".into());
        }
        let folders = folders.clone();
        Ok(Command::new(|cx| forget_and_start(forgotten, wanted, folders, cx)))
    }));
}

fn forget_and_start(sites: Vec<Provider>, wanted: Vec<Wanted>, folders: Folders, cx: &mut Context) {
    let forget = move |_: &_| {
        let damage =
            sites.into_iter().filter_map(|it| accounts::set(&folders, it, None).transpose());
        let warnings: Result<Vec<_>, _> = damage.map(|it| it.map(|it| it.to_string())).collect();
        warnings.map(|it| (folders, it))
    };
    wait_for(cx, "Saving your accounts", forget, |saved| {
        or_tell("Not saved", saved, |(folders, warnings), cx| match wanted.is_empty() {
            true if !warnings.is_empty() => cx.notify(Notice::bad("Warning", warnings.join(" "))),
            true => cx.notify(Notice::plain("No account is remembered now. Your games stay.")),
            false => start(wanted, folders, warnings, cx),
        })
    });
}

enum Report {
    /// Which of the accounts it has come to.
    Progress(usize, Tally),
    Done(Vec<Fetched>),
}

/// One site's failure does not keep the other's games away.
fn start(wanted: Vec<Wanted>, folders: Folders, warnings: Vec<String>, cx: &mut Context) {
    with_lichess(cx, |lichess, cx| {
        let (accounts, own_name) = (wanted.clone(), cx.settings().name.clone());
        let job = cx.jobs.start(move |worker: &Worker<Report>| {
            let fetch = |(at, Wanted { provider, player, limits, extent }): (usize, Wanted)| {
                let progress = &|tally: &Tally| worker.report(Report::Progress(at, tally.clone()));
                progress(&Tally::default());
                let (player, lichess, is_stopped) = (&player, &lichess, &|| worker.is_stopped());
                let order = Order { provider, player, limits, lichess, is_stopped, progress };
                fetch_mine(order, extent, &folders, &own_name)
            };
            let accounts = accounts.into_iter().enumerate().take_while(|_| !worker.is_stopped());
            Report::Done(accounts.map(fetch).collect())
        });
        let fetch = Fetch { wanted, job: Some(job), at: 0, tally: Tally::default(), warnings };
        cx.open(Progress::new("Fetching games", fetch));
    });
}

struct Fetch {
    wanted: Vec<Wanted>,
    job: Option<Job<Report>>,
    at: usize,
    tally: Tally,
    /// From saving the accounts.
    warnings: Vec<String>,
}

impl Wait for Fetch {
    fn poll(&mut self, cx: &mut Context) -> Option<Command> {
        let fetched = match newest(&mut self.job)? {
            Report::Progress(at, tally) => {
                (self.at, self.tally) = (at, tally);
                return None;
            }
            Report::Done(fetched) => fetched,
        };
        let (mut all, mut errors) = (Tally::default(), Vec::new());
        all.warnings = self.warnings.clone();
        for (tally, ending) in fetched {
            all.add(tally);
            errors.extend(ending.err().map(|it| it.to_string()));
        }
        let (summary, why) = (all.in_words(MY_GAMES), errors.join(" "));
        let [list, report] = [Action::MyGames, Action::Report].map(|it| cx.key_for(it));
        let notice = match (errors.is_empty(), all.added) {
            (true, 0) => Notice::plain(summary),
            (true, _) => Notice::plain(format!(
                "{summary} {list} lists them, and {report} finds your weaknesses."
            )),
            (false, 0) => Notice::bad("Not fetched", why),
            (false, _) => {
                Notice::bad("Stopped", format!("{why} {summary} Fetching again adds the rest."))
            }
        };
        cx.services.explorer.forget_mine();
        Some(Command::new(|cx| cx.notify(notice)))
    }

    fn lines(&self, _: &Context) -> Vec<String> {
        let Wanted { player, provider, .. } = &self.wanted[self.at];
        vec![format!("Fetching the games of {player} from {}…", provider.name())]
    }

    fn progress(&self) -> Option<(String, Option<f64>)> {
        Some((self.tally.progress(), self.tally.months.map(|(done, all)| done as f64 / all as f64)))
    }

    fn cancel(&mut self, cx: &mut Context) {
        cx.notify(Notice::plain("Stopped. What came is kept, and fetching again adds the rest."));
    }
}
