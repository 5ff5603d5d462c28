//! The conversation: what each line does, and what is said back.

use std::{collections::VecDeque, mem, time::Instant};

use arbiter::notation::san::MoveError;

use super::{
    describe, games,
    words::{self, Phrase},
};
use crate::{
    library::document::Source,
    ui::{
        app::{App, Question, Request},
        dialog::{Command, Dialog},
        effects::Services,
        keymap::Action,
        message::{Effect, Message},
        notice::Tone,
    },
};

const NO_LIST: &str = "No file of several games is open.";

pub struct Talk {
    app: App,
    services: Services,
    lines: Vec<String>,
    is_over: bool,
}

impl Talk {
    pub fn new(mut app: App, services: Services) -> Talk {
        app.use_words(words::for_actions());
        let mut lines = vec!["Arbiter. Type a move like e4, or \"help\".".to_owned()];
        lines.extend(app.reply().map(describe::notice));
        lines.extend(describe::title(&app.screen));
        lines.extend(describe::standing(&app, true));
        let mut talk = Talk { app, services, lines, is_over: false };
        if talk.app.awaits_puzzles() {
            talk.lines.truncate(1);
        } else if talk.app.games.is_some() {
            talk.lines.truncate(1);
            talk.list(String::new());
        }
        talk
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.app.next_tick()
    }

    pub fn finish(mut self) {
        self.services.finish(self.app.leave(Instant::now()));
    }

    pub fn awaits_reply(&self) -> bool {
        self.app.awaits_puzzles()
            || self.app.awaits_advice()
            || self.app.is_thinking()
                && self.app.screen.play_ref().is_some_and(|play| play.lone_person().is_some())
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn say(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    pub fn take_lines(&mut self) -> Vec<String> {
        mem::take(&mut self.lines)
    }

    pub fn line(&mut self, line: &str) {
        let phrase = words::parse(line, self.app.labels);
        if let Some(question) = self.app.question() {
            // One may look at the board before answering.
            match (chosen(&question, line), phrase) {
                (Some(command), _) => self.answer(command),
                (None, Ok(Phrase::Act(Action::Quit))) => self.act(Action::Quit),
                (None, Ok(Phrase::Ask(query))) => {
                    self.lines.extend(describe::answer(&self.app, query));
                    self.ask(&question);
                }
                (None, _) => {
                    self.say("There is a question to answer first.");
                    self.ask(&question);
                }
            }
            return;
        }
        match phrase {
            Err(expected) => self.say(expected),
            Ok(Phrase::Ask(query)) => self.lines.extend(describe::answer(&self.app, query)),
            Ok(Phrase::Act(action)) => self.act(action),
            Ok(Phrase::Open(path)) => self.open(Request::Open(self.app.file_named(&path))),
            Ok(Phrase::Save(path)) => {
                self.request(Request::Save(path));
                self.report(false);
            }
            Ok(Phrase::Lessons) => {
                // The menu on the way is what fetches the stored progress.
                self.request(Request::Act(Action::Train));
                self.lines.extend(self.app.reply().map(describe::notice));
                self.answer(Some(Command::Lessons));
            }
            Ok(Phrase::Puzzle) => {
                let first = Request::Answer(Some(Command::Solve(Default::default())));
                let next = self.app.solving().map(|_| Request::Act(Action::NextPuzzle));
                self.request(next.unwrap_or(first));
                self.set_puzzle();
            }
            Ok(Phrase::MyGames) => {
                self.request(Request::ListKept);
                self.report(false);
            }
            Ok(Phrase::Sample(sample)) => self.open(Request::Open(Source::Sample(sample))),
            Ok(Phrase::List(words)) => self.list(words),
            Ok(Phrase::Game(number)) => match self.app.games.as_ref().map(|it| it.filter.seen()) {
                Some(count) if (1..=count).contains(&number) => self.open(Request::Row(number - 1)),
                Some(count) => self.say(format!("Name a number from 1 to {count}.")),
                None => self.say(NO_LIST),
            },
            Ok(Phrase::Move(text)) => match self.app.screen.rules().attempt_typed(&text) {
                Err(MoveError::Unreadable(_)) => self.say(words::unknown(line)),
                _ => {
                    self.request(Request::Move(text));
                    self.report(true);
                }
            },
        }
    }

    /// A worker's message is spoken only if it changes what there is to say.
    pub fn message(&mut self, message: Message) {
        let (before, is_advice) = (self.app.status(), matches!(message, Message::Advised(..)));
        let was_waiting = self.app.awaits_puzzles();
        let effects = self.app.update(message, Instant::now());
        self.perform(effects);
        match self.app.status() != before {
            _ if was_waiting && !self.app.awaits_puzzles() => self.set_puzzle(),
            true if is_advice => self.pass_on_advice(),
            true => self.report(true),
            false => {}
        }
    }

    fn set_puzzle(&mut self) {
        self.lines.extend(self.app.reply().map(describe::notice));
        self.lines.extend(describe::standing(&self.app, false));
    }

    /// The coach speaks once it has its answer, and does not repeat the position.
    fn pass_on_advice(&mut self) {
        if !self.app.awaits_advice() {
            let advice = self.app.reply().cloned().or_else(|| self.app.coaching_status());
            self.say(advice.as_ref().map_or("That is off now.".to_owned(), describe::notice));
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Reload if !self.app.offers(action) => self.say("No file is open."),
            Action::Solution if !self.app.offers(action) => self.say("No puzzle is being solved."),
            _ if !self.app.offers(action) => self.say("That needs a game in progress."),
            Action::Reload => self.open(Request::Act(action)),
            Action::Quit => self.request(Request::Act(action)),
            Action::Hint | Action::Threats | Action::Review
                if self.app.screen.play_ref().is_some() =>
            {
                self.request(Request::Act(action));
                self.pass_on_advice();
            }
            _ => {
                self.request(Request::Act(action));
                // Else the move before would sound like a new one.
                if matches!(action, Action::TakeBack | Action::StepBack)
                    && self.app.reply().is_none()
                {
                    let at_start = self.app.screen.standing(self.app.labels).is_none();
                    self.say(if at_start { "Back to the start." } else { "Back to:" });
                }
                self.report(true);
            }
        }
    }

    fn answer(&mut self, command: Option<Command>) {
        let is_move = matches!(command, Some(Command::Play(_)));
        let is_cancelled = command.is_none();
        self.request(Request::Answer(command));
        if is_cancelled { self.say("Cancelled.") } else { self.report(is_move) }
    }

    fn open(&mut self, request: Request) {
        self.request(request);
        match self.app.reply() {
            _ if matches!(self.app.dialogs.last(), Some(Dialog::Games)) => self.list(String::new()),
            Some(reply) if reply.tone == Tone::Bad => self.say(describe::notice(reply)),
            _ => {
                self.lines.extend(describe::title(&self.app.screen));
                self.lines.extend(describe::standing(&self.app, true));
            }
        }
    }

    fn list(&mut self, words: String) {
        self.request(Request::List(words));
        self.lines.extend(self.app.games.as_ref().map_or(vec![NO_LIST.to_owned()], games::list));
    }

    fn request(&mut self, request: Request) {
        let effects = self.app.hear(request, Instant::now());
        self.perform(effects);
    }

    fn perform(&mut self, effects: Vec<Effect>) {
        let mut pending = VecDeque::from(effects);
        while let Some(effect) = pending.pop_front() {
            self.is_over |= matches!(effect, Effect::Quit);
            // What is said cannot be brought up to date, so a list is made whole first.
            if let Effect::Index(collection) = &effect {
                collection.indexing(|| ()).into_iter().for_each(|work| work());
                pending.extend(self.app.update(Message::Indexed, Instant::now()));
            } else if let Some(message) = self.services.perform(effect) {
                pending.extend(self.app.update(message, Instant::now()));
            }
        }
    }

    fn report(&mut self, with_final_move: bool) {
        match (self.app.question(), self.app.reply()) {
            (Some(question), _) => self.ask(&question),
            (None, Some(reply)) => self.say(describe::notice(reply)),
            (None, None) => self.lines.extend(describe::standing(&self.app, with_final_move)),
        }
    }

    fn ask(&mut self, question: &Question) {
        self.say(format!("{}. Type a number, or \"cancel\".", question.title));
        for (number, answer) in (1..).zip(&question.answers) {
            let done = answer.label.strip_prefix("✓ ").map(|label| format!("{label}, done"));
            self.say(format!("{number}: {}.", done.as_deref().unwrap_or(answer.label.trim())));
        }
    }
}

/// The command of the answer that a line picks, if it picks one.
fn chosen(question: &Question, line: &str) -> Option<Option<Command>> {
    let word = line.to_lowercase();
    let mut answers = (1..).zip(&question.answers);
    let found =
        answers.find(|(number, it)| word.parse() == Ok(*number) || it.words.contains(&word));
    found.map(|(_, answer)| answer.command.clone()).or((word == "cancel").then_some(None))
}
