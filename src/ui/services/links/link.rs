//! The way to one game that is kept elsewhere, and all that has been heard of it.

use std::{
    collections::VecDeque,
    mem,
    sync::{
        Arc,
        atomic::AtomicBool,
        mpsc::{self, Receiver, Sender},
    },
    time::{Duration, Instant},
};

use arbiter::{
    engine::{Color, Move},
    notation::uci,
};

use crate::{
    files::stored::StoreError,
    online::{
        game::{GameUpdate, Heading, PlayerAction},
        offers::{OfferKind, OfferRefusal},
        pacing::Allowance,
    },
    play::{Id, Remote, Standing, Venue},
    profile::saved_games::SavedGame,
    ui::{
        job::{Job, Jobs},
        notice::{Notice, Tone},
    },
};

const MOST_CHAT: usize = 200;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Health {
    Connecting,
    Up,
    /// With the reason.
    Down(String),
    Closed(Option<String>),
}

/// How its game stands to the board.
pub enum Place {
    /// It goes on the board as soon as it is known.
    Wanted,
    Loading(Job<Result<Option<SavedGame>, StoreError>>),
    /// The shell has been asked to put it there.
    Offered,
    OnBoard,
    Aside,
}

/// The opponent is not connected.
#[derive(Debug, Clone, Copy)]
pub struct Gone {
    /// When a win may be claimed, and how far off that was at first.
    pub claim: Option<(Instant, Duration)>,
}

pub struct Link {
    pub venue: Venue,
    /// On the local network, it is known once the game is.
    pub id: Option<Id>,
    pub heading: Option<Arc<Heading>>,
    pub health: Health,
    pub place: Place,
    pub gone: Option<Gone>,
    /// Who said what.
    pub chat: VecDeque<(String, String)>,
    /// What a guest types to come in.
    pub join_lines: Vec<String>,
    pub offers_draw_with_move: bool,
    /// The server's last word. Its clocks are those of the moment `heard`.
    standing: Standing,
    heard: Instant,
    /// The person's move that follows it, until the server shows or refuses that.
    pending: Option<Move>,
    first_move_due: Option<Instant>,
    /// The half-moves that had been played when the person last offered a draw.
    last_draw_offer: Option<usize>,
    has_changed: bool,
    is_unanswered: bool,
    chat_allowance: Allowance,
    actions: Sender<PlayerAction>,
    job: Job<Option<GameUpdate>>,
}

/// What the person may want to be told.
pub enum Happening {
    Chat(Notice),
    Trouble(Notice),
    /// The person's turn has come.
    Turn,
}

impl Link {
    pub fn start(
        venue: Venue,
        id: Option<Id>,
        (jobs, now): (&mut Jobs, Instant),
        run: impl FnOnce(Receiver<PlayerAction>, &AtomicBool, &(dyn Fn(GameUpdate) + Sync))
        + Send
        + 'static,
    ) -> Link {
        let (actions, taken) = mpsc::channel();
        let job = jobs.start(move |worker| {
            run(taken, &worker.stop, &|news| worker.report(Some(news)));
            None
        });
        Link {
            venue,
            id,
            heading: None,
            health: Health::Connecting,
            place: Place::Wanted,
            gone: None,
            chat: VecDeque::new(),
            join_lines: Vec::new(),
            offers_draw_with_move: false,
            standing: Standing::default(),
            heard: now,
            pending: None,
            first_move_due: None,
            last_draw_offer: None,
            has_changed: false,
            is_unanswered: false,
            chat_allowance: Allowance::new(Duration::from_secs(1), 10),
            actions,
            job,
        }
    }

    pub fn leads_to(&self, remote: &Remote) -> bool {
        self.venue == remote.venue && self.id.as_ref() == Some(&remote.id)
    }

    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    pub fn is_over(&self) -> bool {
        self.standing.end.is_some()
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.health, Health::Closed(_))
    }

    pub fn is_live(&self) -> bool {
        self.heading.is_some() && !self.is_over() && !self.is_closed()
    }

    /// Whether it is a Lichess game in which a clock runs while the person is away.
    pub fn is_real_time(&self) -> bool {
        self.venue == Venue::Lichess && self.heading.as_ref().is_some_and(|it| it.control.is_some())
    }

    pub fn is_awaiting(&self) -> bool {
        self.is_unanswered && self.health == Health::Up || matches!(self.place, Place::Loading(_))
    }

    /// Whether it is a Lichess game on its way to the board.
    pub fn is_coming(&self) -> bool {
        self.venue == Venue::Lichess && matches!(self.place, Place::Wanted | Place::Loading(_))
    }

    pub fn want_board(&mut self) {
        if matches!(self.place, Place::Aside | Place::Offered) {
            self.place = Place::Wanted;
        }
    }

    pub fn may_claim(&self, now: Instant) -> bool {
        self.gone.and_then(|it| it.claim).is_some_and(|(at, _)| at <= now)
    }

    pub fn opponent(&self) -> &str {
        self.heading.as_ref().map_or("Your opponent", |it| it.opponent())
    }

    /// Whether there is a new standing since this was last asked.
    pub fn take_change(&mut self) -> bool {
        mem::take(&mut self.has_changed)
    }

    /// With the person's own last move, and with the time that has passed.
    pub fn standing_at(&self, now: Instant) -> Standing {
        let mut standing = Standing { clocks: self.clocks_at(now), ..self.standing.clone() };
        standing.moves.extend(self.pending);
        standing
    }

    pub fn clocks_at(&self, now: Instant) -> Option<[Duration; 2]> {
        let mut clocks = self.standing.clocks?;
        if let Some(side) = self.turn().filter(|_| self.standing.is_ticking) {
            clocks[side as usize] =
                clocks[side as usize].saturating_sub(now.saturating_duration_since(self.heard));
        }
        Some(clocks)
    }

    /// What is left of the time for the person's first move, while it is their turn.
    pub fn time_for_first_move(&self, now: Instant) -> Option<Duration> {
        let due = self.first_move_due.filter(|_| self.is_own_turn())?;
        Some(due.saturating_duration_since(now))
    }

    /// Why Lichess would drop a new offer now.
    pub fn offer_refusal(&self, kind: OfferKind) -> Option<OfferRefusal> {
        let plies = self.standing.moves.len() + usize::from(self.pending.is_some());
        self.heading.as_ref()?.offer_rules?.refusal(kind, plies, self.last_draw_offer)
    }

    pub fn is_own_turn(&self) -> bool {
        self.is_live() && self.turn() == self.heading.as_ref().map(|it| it.side)
    }

    fn turn(&self) -> Option<Color> {
        Some(
            self.heading
                .as_ref()?
                .turn_after(self.standing.moves.len() + usize::from(self.pending.is_some())),
        )
    }

    pub fn send(&mut self, action: PlayerAction) {
        let expects_answer = !matches!(action, PlayerAction::Confirm(_));
        self.is_unanswered |= self.actions.send(action).is_ok() && expects_answer;
    }

    pub fn play(&mut self, mv: Move, now: Instant) {
        (self.standing.clocks, self.heard) = (self.clocks_at(now), now);
        (self.pending, self.has_changed) = (Some(mv), true);
        // Castling as the king taking its rook is understood in every kind of game.
        let (after, uci) = (self.standing.moves.len(), uci::write_chess960(mv));
        let offers_draw = mem::take(&mut self.offers_draw_with_move);
        self.send(PlayerAction::Move { after, uci, offers_draw });
    }

    /// Takes all that has come.
    pub fn update(&mut self, now: Instant, hears_chat: bool) -> Vec<Happening> {
        let mut happenings = Vec::new();
        while let Some(news) = self.job.take() {
            let was_own_turn = self.is_own_turn();
            happenings.extend(news.and_then(|it| self.take(it, now, hears_chat)));
            if !was_own_turn && self.is_own_turn() {
                happenings.push(Happening::Turn);
            }
        }
        happenings
    }

    fn take(&mut self, news: GameUpdate, now: Instant, hears_chat: bool) -> Option<Happening> {
        match news {
            GameUpdate::Game(heading, standing) => self.take_game(heading, standing, now),
            GameUpdate::Ended(end) => {
                (self.standing.end, self.standing.is_ticking) = (Some(end), false);
                (self.pending, self.has_changed) = (None, true);
            }
            GameUpdate::Chat { name, text } => return self.take_chat(name, text, now, hears_chat),
            GameUpdate::Gone(wait) => {
                self.gone = Some(Gone { claim: wait.map(|it| (now + it, it)) })
            }
            GameUpdate::Back => self.gone = None,
            GameUpdate::Done => self.is_unanswered = false,
            GameUpdate::Refused { is_move, why } => {
                self.is_unanswered = false;
                // A move that was sent twice is refused once, and played all the same.
                if is_move {
                    self.pending.take()?;
                    self.has_changed = true;
                }
                return Some(Happening::Trouble(Notice::bad(
                    if is_move { "Not played" } else { "Not done" },
                    why,
                )));
            }
            GameUpdate::Warning(text) => {
                return Some(Happening::Trouble(Notice::bad("Warning", text)));
            }
            GameUpdate::Down(why) => self.health = Health::Down(why),
            GameUpdate::Closed(why) => {
                self.has_changed |= self.pending.take().is_some();
                self.health = Health::Closed(why);
            }
        }
        None
    }

    fn take_game(&mut self, heading: Arc<Heading>, standing: Standing, now: Instant) {
        if self.id.replace(heading.remote.id.clone()).is_some_and(|old| old != heading.remote.id) {
            (self.place, self.pending) = (Place::Wanted, None);
        }
        if standing.moves != self.standing.moves || standing.end.is_some() {
            self.pending = None;
        }
        // Lichess says again that someone is gone, and never that they came back meanwhile.
        if self.health != Health::Up && self.venue == Venue::Lichess {
            self.gone = None;
        }
        if standing.draw_offer == Some(heading.side)
            && self.standing.draw_offer != standing.draw_offer
        {
            self.last_draw_offer = Some(standing.moves.len());
        }
        self.first_move_due = standing.first_move_within.map(|it| now + it);
        self.is_unanswered &= self.pending.is_some();
        (self.heading, self.standing, self.heard) = (Some(heading), standing, now);
        (self.health, self.has_changed) = (Health::Up, true);
    }

    fn take_chat(
        &mut self,
        name: String,
        text: String,
        now: Instant,
        hears_chat: bool,
    ) -> Option<Happening> {
        let is_own = self.heading.as_ref().is_some_and(|it| it.names[it.side as usize] == name)
            && name != self.opponent();
        self.is_unanswered &= self.pending.is_some();
        if !is_own && (!hears_chat || !self.chat_allowance.take(now)) {
            return None;
        }
        let notice = Notice::new(Tone::Plain, "Chat", format!("{name}: {text}"));
        if self.chat.len() == MOST_CHAT {
            self.chat.pop_front();
        }
        self.chat.push_back((name, text));
        (!is_own).then_some(Happening::Chat(notice))
    }
}
