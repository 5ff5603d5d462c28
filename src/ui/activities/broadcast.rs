//! Following other people's game as it is played.

use arbiter::game::{Game, NodeId};

use crate::{
    online::{error::NetError, lichess::watching::BroadcastUpdate},
    play::Match,
    ui::{
        activity::{Command, Context, Event, Offer, Provenance},
        commands::Action,
        dialogs::menu::Menu,
        game_view::{Additions, GameView, ShowsGame, speech::tag},
        job::Job,
        notice::Notice,
    },
};

const MOST_GAMES: usize = 200;
const WATCHING: &str = "You are only watching this game.";

pub struct Watching {
    title: &'static str,
    job: Job<BroadcastUpdate>,
    /// Each with its key.
    games: Vec<(String, Box<Game>)>,
    shown: usize,
    /// The end of the key of a game to turn to when it comes.
    wanted: Option<String>,
    /// Why nothing is coming.
    pub trouble: Option<NetError>,
}

impl Watching {
    pub fn new(title: &'static str, job: Job<BroadcastUpdate>, wanted: Option<String>) -> Watching {
        Watching { title, job, games: Vec::new(), shown: 0, wanted, trouble: None }
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// Why it has nothing to show.
    pub fn failure(&self) -> Option<NetError> {
        self.trouble.clone().filter(|_| self.games.is_empty())
    }

    pub fn status(&self) -> Option<Notice> {
        let error = self.trouble.as_ref()?;
        let next = if error.is_passing() { " Arbiter is reconnecting…" } else { "" };
        Some(Notice::bad("Offline", format!("{error}{next}")))
    }

    /// Takes all that has come, and says whether the game to show has changed.
    pub fn update(&mut self, cx: &mut Context) -> bool {
        let mut has_changed = false;
        while let Some(update) = self.job.take() {
            match update {
                BroadcastUpdate::Game(key, game) => {
                    let at =
                        self.games.iter().position(|it| it.0 == key).unwrap_or(self.games.len());
                    if at < MOST_GAMES {
                        if self.wanted.take_if(|it| key.ends_with(&**it)).is_some() {
                            self.shown = at;
                        }
                        self.games.splice(at..self.games.len().min(at + 1), [(key, game)]);
                    }
                    (self.trouble, has_changed) = (None, has_changed || at == self.shown);
                }
                BroadcastUpdate::Warning(error) => cx.announce(Notice::bad("Warning", error)),
                BroadcastUpdate::Down(_)
                    if self.count() > 0 && self.games.iter().all(|it| it.1.result().is_some()) => {}
                BroadcastUpdate::Down(error) | BroadcastUpdate::Closed(error) => {
                    if self.trouble.replace(error).is_none() && cx.is_spoken && self.count() > 0 {
                        self.status().into_iter().for_each(|it| cx.announce(it));
                    }
                }
            }
        }
        has_changed
    }

    /// Puts the game to show on the board, once there is one.
    pub fn show(self, cx: &mut Context) {
        let Some((_, game)) = self.games.get(self.shown) else { return };
        let mut game = (**game).clone();
        game.go_to(game.main_end());
        let view = GameView::new(Match::for_two(game, self.title));
        cx.switch(Box::new(Broadcast { view, watching: Some(self) }), Provenance::Shown, None);
    }

    pub fn menu(&self) -> Menu {
        let mut menu = Menu::new("The games of this round", "Stay here");
        for (at, (_, game)) in self.games.iter().enumerate() {
            let [white, black] =
                ["White", "Black"].map(|it| tag(game, it).unwrap_or(it.to_owned()));
            let standing = match game.result() {
                Some(result) => result.score().to_owned(),
                None => format!("move {}", game[game.main_end()].position().move_number()),
            };
            let turn_to = Command::on(move |play: &mut Broadcast, cx| {
                if let Some(watching) = play.watching.take() {
                    Watching { shown: at, ..watching }.show(cx);
                }
            });
            menu.add(format!("{white} – {black}, {standing}"), turn_to);
        }
        menu.select(self.shown);
        menu
    }
}

struct Broadcast {
    view: GameView,
    /// Until it is handed on to another of its games.
    watching: Option<Watching>,
}

impl ShowsGame for Broadcast {
    fn view(&self) -> &GameView {
        &self.view
    }

    fn view_mut(&mut self) -> &mut GameView {
        &mut self.view
    }

    fn own_offer(&self, action: Action, _: &Context) -> Option<Offer> {
        use Action::*;
        match action {
            Boards if self.watching.as_ref()?.count() > 1 => Some(Offer::Yes),
            Draw | Resign | TakeBack | Redo => Some(Offer::Because(WATCHING.into())),
            AddLine if self.is_at_live_end() => Some(Offer::Because(WATCHING.into())),
            _ => None,
        }
    }

    fn own_footer(&self) -> Option<Vec<Action>> {
        use Action::*;
        self.is_at_live_end().then(|| vec![Boards, Analysis, Why, StepBack, Flip, Online])
    }

    fn own_act(&mut self, action: Action, cx: &mut Context) -> bool {
        self.watching
            .as_ref()
            .filter(|_| action == Action::Boards)
            .map(|it| cx.open(it.menu()))
            .is_some()
    }

    fn own_event(&mut self, event: &Event, cx: &mut Context) -> bool {
        let refusal = match event {
            Event::Move(_) if self.is_at_live_end() => {
                Notice::plain("You are only watching. Step back to try a move of your own.")
            }
            Event::Result(_) => Notice::bad("Not recorded", WATCHING),
            Event::Update => {
                self.sync(cx);
                return false;
            }
            _ => return false,
        };
        cx.notify(refusal);
        true
    }

    fn additions(&self, _: &Context) -> Additions {
        Additions {
            status: self.watching.as_ref().and_then(Watching::status),
            ..Additions::default()
        }
    }
}

impl Broadcast {
    fn sync(&mut self, cx: &mut Context) {
        let Some(watching) = &mut self.watching else { return };
        let had_one = watching.count() == 1;
        let has_changed = watching.update(cx);
        if had_one && watching.count() > 1 {
            cx.announce(Notice::plain(format!(
                "{} lists the other games of this round.",
                cx.key_for(Action::Boards)
            )));
        }
        let Some((_, record)) = watching.games.get(watching.shown).filter(|_| has_changed) else {
            return;
        };
        let identity =
            |it: &Game| (*it[NodeId::START].position(), tag(it, "White"), tag(it, "Black"));
        let is_same = identity(record) == identity(self.view.state.game());
        if !is_same || self.view.state.take_record(record).is_err() {
            self.watching.take().into_iter().for_each(|it| it.show(cx));
        }
    }

    /// Whether the next move here is the players' own to make.
    fn is_at_live_end(&self) -> bool {
        self.view.game().at_main_end() && self.view.game().result().is_none()
    }
}
