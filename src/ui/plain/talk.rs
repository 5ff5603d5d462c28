//! The conversation: what each line does, and what is said back once that is done.

use std::{any::Any, mem};

use arbiter::{engine::Board, notation::san::MoveError};

use super::{
    describe,
    words::{self, Misheard, Phrase},
};
use crate::{
    collections::source::Source,
    files::places::unquote,
    ui::{
        activity::{Context, Event, Now, Offer, Question, Reply},
        browser::{
            game_list::{self, GameList},
            opening::open,
        },
        commands::{Action, Scope},
        dialogs::save::SaveAs,
        notice::{Notice, Tone},
        online::reading::open_address,
        rules::Rules,
        shell::{app::App, move_line, moving},
    },
};

/// What is to be said when the jobs that a line started are done.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Owed {
    /// The reply to the line if it has one, and else how things stand.
    Reply,
    /// The same, after going back to an earlier move.
    Back,
    /// What the coach says, without repeating the position.
    Advice,
    /// Whatever is on the board, with its title.
    Everything,
    /// The same, unless the game that was chosen from the list cannot be opened.
    Game,
}

pub struct Talk {
    lines: Vec<String>,
    owed: Option<Owed>,
    /// How things stood when they were last told.
    told: Told,
}

#[derive(Default, PartialEq)]
struct Told {
    switches: u64,
    board: Option<Board>,
    is_over: bool,
    notice: Option<Notice>,
    advice: Option<Notice>,
    question: Option<(Question, Vec<String>)>,
}

impl Told {
    fn of(app: &App) -> Told {
        let activity = &app.activity;
        Told {
            switches: app.cx.switches(),
            board: Some(activity.rules().board()),
            is_over: is_over(app),
            notice: app.cx.notice.clone(),
            advice: if is_working(app) { None } else { activity.advice(&app.cx) },
            question: question(app).map(|it| (it, remarks(app))),
        }
    }
}

impl Talk {
    pub fn new() -> Talk {
        let lines = vec!["Arbiter. Type a move like e4, or \"help\".".to_owned()];
        Talk { lines, owed: Some(Owed::Everything), told: Told::default() }
    }

    pub fn say(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    /// Whether all has been said, and no reply of the computer or the coach is still to come.
    pub fn is_ready(&self, app: &App) -> bool {
        self.owed.is_none()
            && !app.is_waiting()
            && !game_list::closed(&app.cx).is_some_and(GameList::is_reading)
            && !app.cx.services.links.is_awaiting()
            && !is_working(app)
            && app.cx.services.saver.is_settled(None)
    }

    pub fn hear(&mut self, line: &str, app: &mut App) {
        let phrase = words::parse(line, app);
        if let Some(question) = question(app) {
            return self.hear_answer(line, phrase.ok(), &question, app);
        }
        match phrase {
            Ok(Phrase::Ask(query)) => self.lines.extend(describe::answer(app, query)),
            Ok(Phrase::Act(action)) => self.act(action, app),
            Ok(Phrase::Address(address)) => {
                self.run(Owed::Reply, app, |app| open_address(address, &mut app.cx))
            }
            Ok(Phrase::Open(path)) => {
                self.open(Source::File(app.cx.user.places.resolve(unquote(&path))), app)
            }
            Ok(Phrase::Sample(sample)) => self.open(Source::Sample(sample), app),
            Ok(Phrase::Save(_)) if app.offers(Action::Save) != Offer::Yes => {
                self.act(Action::Save, app)
            }
            Ok(Phrase::Save(name)) => {
                self.run(Owed::Reply, app, |app| match SaveAs::new(&*app.activity, &app.cx) {
                    Some(save) => save.command(unquote(&name)).run(&mut *app.activity, &mut app.cx),
                    None => app.act(Action::Save),
                })
            }
            Ok(Phrase::List(words)) => {
                self.run(Owed::Reply, app, |app| in_list(None, app, |list, _| list.search(&words)))
            }
            Ok(Phrase::Game(number)) => self.run(Owed::Game, app, |app| {
                in_list(Some(number), app, |list, cx| list.open_row(number - 1, cx))
            }),
            Ok(Phrase::Delete(number)) => self.run(Owed::Game, app, |app| {
                in_list(Some(number), app, |list, cx| list.delete_row(number - 1, cx))
            }),
            Ok(Phrase::Undelete) => {
                self.run(Owed::Game, app, |app| in_list(None, app, GameList::undelete))
            }
            Ok(Phrase::Export(name)) => self.run(Owed::Reply, app, |app| {
                in_list(None, app, |list, cx| list.export(Some(unquote(&name).to_owned()), cx));
                app.take_reply(Reply::Close);
            }),
            other => self.run(Owed::Reply, app, |app| play(line, other, app)),
        }
    }

    /// All that there is to say now.
    pub fn speak(&mut self, app: &mut App) -> Vec<String> {
        self.lines.extend(app.cx.user.take_tablebase_warning().map(|it| it.spoken()));
        self.lines.extend(app.cx.take_announcements());
        let is_thinking = self.owed == Some(Owed::Advice) && is_working(app);
        if !app.is_waiting() && !is_thinking {
            match self.owed.take() {
                Some(owed) => self.tell(owed, app),
                None => self.tell_changes(app),
            }
            self.told = Told::of(app);
        }
        mem::take(&mut self.lines)
    }

    /// One may look at the board before answering.
    fn hear_answer(
        &mut self,
        line: &str,
        phrase: Option<Phrase>,
        question: &Question,
        app: &mut App,
    ) {
        let word = line.to_lowercase();
        let mut answers = (1..).zip(&question.answers);
        let chosen = answers
            .position(|(number, (_, words))| word.parse() == Ok(number) || words.contains(&word));
        let is_heard = chosen.is_none() && app.dialogs.last_mut().is_some_and(|it| it.hear(line));
        let reply = match (chosen.zip(app.dialogs.last_mut()), phrase) {
            (Some((index, dialog)), _) => dialog.answer(index),
            _ if is_heard => Reply::Stay,
            _ if ["cancel", "no", "n"].contains(&&*word) => Reply::Close,
            (_, Some(Phrase::Act(Action::Quit))) => return self.act(Action::Quit, app),
            (_, phrase) => {
                match phrase {
                    Some(Phrase::Ask(query)) => self.lines.extend(describe::answer(app, query)),
                    _ => self.say("There is a question to answer first."),
                }
                return self.ask(question, app);
            }
        };
        self.run(Owed::Reply, app, |app| {
            if matches!(reply, Reply::Close) {
                app.cx.notify(Notice::plain("Cancelled."));
            }
            app.take_reply(reply);
        });
    }

    fn act(&mut self, action: Action, app: &mut App) {
        let is_advice = action.spec().is_advice
            && app.activity.scope() == Scope::Game
            && app.offers(action) == Offer::Yes;
        let owed = match action {
            Action::TakeBack | Action::StepBack => Owed::Back,
            _ if is_advice => Owed::Advice,
            _ => Owed::Reply,
        };
        self.run(owed, app, |app| app.act(action));
    }

    fn open(&mut self, source: Source, app: &mut App) {
        self.run(Owed::Reply, app, |app| open(source, &mut app.cx));
    }

    fn run(&mut self, owed: Owed, app: &mut App, change: impl FnOnce(&mut App)) {
        app.run(Now::read(), change);
        self.owed = Some(owed);
    }

    fn tell(&mut self, owed: Owed, app: &mut App) {
        let reply = app.cx.notice.clone();
        if let Some(list) = app.dialog::<GameList>() {
            match (owed, list.message()) {
                (Owed::Game, Some(problem)) => self.say(problem),
                _ => self.lines.extend(list.speech()),
            }
            return app.take_reply(Reply::Close);
        }
        let is_new = owed == Owed::Everything || app.cx.switches() != self.told.switches;
        if let Some(question) = question(app) {
            self.lines.extend(reply.map(|it| it.spoken()));
            return self.ask(&question, app);
        }
        let is_same_board = Some(app.activity.rules().board()) == self.told.board;
        // An opponent or the clock can end the game while the reply is awaited.
        let has_ended = is_over(app) && !self.told.is_over;
        match reply {
            // "Reloaded" repeats the status, which follows.
            Some(reply) if is_new && reply.tone == Tone::Good => {}
            Some(reply) if is_new => self.say(reply.spoken()),
            Some(reply) => {
                self.say(reply.spoken());
                if !has_ended && (is_same_board || owed == Owed::Advice) {
                    return;
                }
            }
            None if owed == Owed::Advice && !has_ended => {
                let advice = app.activity.advice(&app.cx);
                return self.say(advice.map_or("That is off now.".to_owned(), |it| it.spoken()));
            }
            None if owed == Owed::Back && app.status(None).is_none() => {
                self.say("Back to the start.")
            }
            // Else the move before would sound like a new one. Online, nothing has gone back yet.
            None if owed == Owed::Back && !is_same_board => self.say("Back to:"),
            None => {}
        }
        if is_new && let Some(title) = app.activity.title() {
            self.say(format!("Opened: {title}"));
        }
        self.lines.extend(app.activity.speech(&app.cx));
    }

    /// Tells what has happened by itself: a reply, a warning, a clock that ran out.
    fn tell_changes(&mut self, app: &mut App) {
        let (now, told) = (Told::of(app), &self.told);
        if now.switches != told.switches || now.question.is_some() && now.question != told.question
        {
            app.cx.notice.take_if(|it| Some(&*it) == told.notice.as_ref());
            return self.tell(Owed::Reply, app);
        }
        if now.notice != told.notice {
            self.lines.extend(now.notice.as_ref().map(Notice::spoken));
        }
        if (now.board, now.is_over) != (told.board, told.is_over) {
            self.lines.extend(app.activity.speech(&app.cx));
        } else if now.advice != told.advice && now.notice.is_none() {
            self.lines.extend(now.advice.map(|it| it.spoken()));
        }
    }

    fn ask(&mut self, question: &Question, app: &App) {
        self.lines.extend(remarks(app));
        let stop = if question.title.ends_with('?') { "" } else { "." };
        self.say(format!("{}{stop} Type a number, or \"cancel\".", question.title));
        for (number, (label, _)) in (1..).zip(&question.answers) {
            self.say(format!("{number}: {label}."));
        }
    }
}

fn is_over(app: &App) -> bool {
    matches!(app.activity.rules(), Rules::Game(game) if game.result().is_some())
}

fn is_working(app: &App) -> bool {
    app.activity.pending(app.cx.now).is_working
}

fn question(app: &App) -> Option<Question> {
    app.dialogs.last()?.question()
}

fn remarks(app: &App) -> Vec<String> {
    app.dialogs.last().map(|it| it.remarks()).unwrap_or_default()
}

/// Does something in the list, about the game with a number if there is one.
fn in_list(number: Option<usize>, app: &mut App, act: impl FnOnce(&mut GameList, &mut Context)) {
    app.act(Action::Games);
    app.settle();
    let Some(list) = app
        .dialogs
        .last_mut()
        .and_then(|it| (&mut **it as &mut dyn Any).downcast_mut::<GameList>())
    else {
        return;
    };
    if number.is_none_or(|it| (1..=list.len()).contains(&it)) {
        return act(list, &mut app.cx);
    }
    app.cx.notify(Notice::plain(match list.len() {
        0 => "Type \"list\" first, to hear the games with their numbers.".to_owned(),
        count => format!("Name a number from 1 to {count}."),
    }));
    app.take_reply(Reply::Close);
}

fn is_moves(text: &str, app: &App) -> bool {
    move_line::is_line(&*app.activity, text)
        || !matches!(app.activity.rules().attempt_typed(text), Err(MoveError::Unreadable(_)))
        || moving::in_other_language(&*app.activity, text, &app.cx).is_some()
}

/// A line that is no command is the activity's, or else a move.
fn play(line: &str, phrase: Result<Phrase, Misheard>, app: &mut App) {
    let letters = app.cx.look.letters;
    let expected = match phrase {
        Ok(Phrase::Move(_))
            if app.activity.handle(Event::Line(&letters.stored(line)), &mut app.cx) =>
        {
            return;
        }
        Ok(Phrase::Move(text)) if is_moves(&letters.typed(&text), app) => {
            return move_line::play_line(&mut *app.activity, &letters.typed(&text), &mut app.cx);
        }
        Ok(_) => words::unknown(line, app),
        Err(expected) => expected.to_string(),
    };
    app.cx.notify(Notice::plain(expected));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::tests::driver::Driver;

    #[test]
    fn a_game_that_ends_while_a_reply_is_awaited_is_told_too() {
        for (owed, reply) in [(Owed::Reply, Some("Sent.")), (Owed::Advice, None)] {
            let (mut driver, mut talk) = (Driver::new(), Talk::new());
            driver.start_game(&[("Clock", "1+0")]).play("e4 e5 Nf3");
            talk.speak(&mut driver.app);
            talk.owed = Some(owed);
            driver.after(61.0).app.cx.notice = reply.map(Notice::plain);
            let said = talk.speak(&mut driver.app).join("\n");
            assert!(said.starts_with(reply.unwrap_or("")), "{said}");
            assert!(said.contains("White wins on time"), "{said}");
        }
    }
}
