//! The report's dialog: its lines, and behind each the list of its examples.

use std::{mem, time::Instant};

use crossterm::event::KeyCode;

use super::{
    Practise,
    page::{Page, Topic},
    speech, view,
};
use crate::{
    coach::{habit::Habit, report::Example, theme::Theme},
    printable::printable,
    profile::my_games::MY_GAMES,
    ui::{
        activities::{analysis::Analysis, lesson},
        activity::{Command, Context, Dialog, Provenance, Question, Reply},
        canvas::Canvas,
        commands::Action,
        input::{key::Key, mouse::Target},
        layout::Layout,
        notice::Notice,
        services::reporter::{Progress, ReportError, Subject},
        widgets::selection::moved_selection,
    },
};

/// Plain mode speaks once so many games are in. The rest are reviewed while the person reads.
const GAMES_TO_SPEAK: usize = 30;

pub struct ReportDialog {
    pub(super) title: String,
    pub(super) is_mine: bool,
    pub(super) page: Page,
    /// Nothing until the person chooses, so that it follows the costliest habit.
    chosen: Option<Topic>,
    pub(super) list: Option<ExampleList>,
    pub(super) problem: Option<String>,
    /// Whether there is nothing to show or say yet.
    pub(super) is_waiting: bool,
    /// What plain mode has not told, since a question must not change while it is being answered.
    untold: Option<Progress>,
    practise: Practise,
}

/// As they were when the list was opened, so that none moves under the cursor.
pub(super) struct ExampleList {
    pub topic: Topic,
    pub examples: Vec<Example>,
    pub selected: usize,
}

impl ReportDialog {
    pub fn new(subject: &Subject, practise: Practise) -> ReportDialog {
        let whose = subject.player.as_ref().map_or(MY_GAMES, |(_, name)| name);
        let title = match (subject.words.trim(), &subject.rows) {
            ("", None) => whose.to_owned(),
            ("", Some(_)) => format!("{whose}, as listed"),
            (words, _) => format!("{whose}, \"{words}\""),
        };
        ReportDialog {
            title: printable(&title).into_owned(),
            is_mine: subject.player.is_none(),
            page: Page::default(),
            chosen: None,
            list: None,
            problem: None,
            is_waiting: true,
            untold: None,
            practise,
        }
    }

    pub(super) fn selected(&self) -> usize {
        let first = self.page.weakness.or(self.page.costliest).map(Topic::Habit);
        let wanted = self.chosen.or(first);
        self.page.rows.iter().position(|it| Some(it.topic) == wanted).unwrap_or(0)
    }

    /// A line of the report, or an example.
    fn choose(&mut self, index: usize) -> Reply {
        if let Some(list) = &mut self.list {
            list.selected = index;
            return self.open_example();
        }
        if let Some(topic) = self.page.rows.get(index).map(|it| it.topic) {
            let examples = topic.examples(&self.page.report);
            (self.chosen, self.list) =
                (Some(topic), Some(ExampleList { topic, examples, selected: 0 }));
        }
        Reply::Stay
    }

    fn open_example(&mut self) -> Reply {
        let Some(example) = self.list.as_ref().and_then(|it| it.examples.get(it.selected)) else {
            return Reply::Stay;
        };
        let mut game = (*example.game).clone();
        game.go_to(example.node);
        let title = format!("{}, game {}", self.title, example.number);
        let analysis = Analysis::new(game, &title, None).facing(example.before().turn());
        let left = mem::replace(self, ReportDialog::new(&Subject::default(), self.practise));
        let remember = Command::new(|cx| {
            cx.services.reporter.left_at = Some((cx.switches(), Box::new(left)));
            cx.announce(Notice::plain(format!(
                "{} goes back to the report.",
                cx.key_for(Action::Report)
            )));
        });
        Reply::Done(Command::new(|cx| {
            cx.switch(Box::new(analysis), Provenance::Shown, Some(remember))
        }))
    }

    /// The habit and the examples of the line that is selected or open.
    pub(super) fn to_practise(&self) -> Option<(Habit, Vec<Example>)> {
        let topic = self.page.rows.get(self.selected())?.topic;
        let examples = topic.examples(&self.page.report);
        Some((topic.habit(&examples)?, examples))
    }

    fn start_practice(&self) -> Reply {
        let (Some((habit, examples)), practise) = (self.to_practise(), self.practise) else {
            return Reply::Stay;
        };
        Reply::Done(Command::new(move |cx| practise(habit, examples, cx)))
    }

    /// The reason of the example that is selected, or else the commonest on the line.
    pub(super) fn theme(&self) -> Option<Theme> {
        if let Some(list) = &self.list {
            return list.examples.get(list.selected)?.theme;
        }
        let themes = Vec::from_iter(self.to_practise()?.1.iter().filter_map(|it| it.theme));
        themes.iter().copied().max_by_key(|theme| themes.iter().filter(|it| *it == theme).count())
    }

    fn open_lesson(&self) -> Reply {
        let open = |theme| Reply::Done(Command::new(move |cx| lesson::visit(theme, cx)));
        self.theme().map_or(Reply::Stay, open)
    }

    fn move_selection(&mut self, key: Key, action: Option<Action>) {
        if let Some(ExampleList { examples, selected, .. }) = &mut self.list {
            *selected =
                moved_selection(*selected, examples.len(), key, action).unwrap_or(*selected);
        } else if let Some(index) =
            moved_selection(self.selected(), self.page.rows.len(), key, action)
        {
            self.chosen = self.page.rows.get(index).map(|it| it.topic);
        }
    }

    fn take(&mut self, progress: Progress, is_spoken: bool) {
        let report = &progress.report;
        if is_spoken && !self.is_waiting {
            self.untold = Some(progress);
        } else {
            self.is_waiting = is_spoken && report.waiting > 0 && report.games() < GAMES_TO_SPEAK;
            self.page = Page::new(progress);
        }
    }
}

impl Dialog for ReportDialog {
    fn key(&mut self, key: Key, action: Option<Action>, _: &mut Context) -> Reply {
        match (key.code, action) {
            (KeyCode::Char('x'), _) => return self.start_practice(),
            (_, Some(Action::Lesson)) => return self.open_lesson(),
            (_, Some(Action::Choose)) => {
                return self.choose(self.list.as_ref().map_or(self.selected(), |it| it.selected));
            }
            (_, Some(Action::Quit)) => return Reply::Done(Command::act(Action::Quit)),
            _ => self.move_selection(key, action),
        }
        Reply::Stay
    }

    fn steps_back(&mut self) -> bool {
        self.list.take().is_some()
    }

    fn click(&mut self, target: Target, _: &mut Context) -> Reply {
        if let Target::Item(index) = target { self.choose(index) } else { Reply::Stay }
    }

    fn update(&mut self, cx: &mut Context) -> Reply {
        if cx.fair_play_limit().is_some() {
            return Reply::Close;
        }
        match cx.services.reporter.take_news() {
            Some(Ok(progress)) => self.take(progress, cx.is_spoken),
            Some(Err(error @ (ReportError::NoGames | ReportError::NoMatch))) => {
                let notice = Notice::plain(error.to_string());
                return Reply::Done(Command::new(|cx| cx.notify(notice)));
            }
            Some(Err(error)) if cx.is_spoken => {
                let notice = Notice::bad("No report", error);
                return Reply::Done(Command::new(|cx| cx.notify(notice)));
            }
            Some(Err(error)) => (self.problem, self.is_waiting) = (Some(error.to_string()), false),
            None => {}
        }
        Reply::Stay
    }

    /// What a key means depends on the lines, which come with the first game.
    fn defers(&self, key: Option<Key>, _: Instant) -> bool {
        let is_empty = self.is_waiting || self.page.rows.is_empty() && self.page.report.waiting > 0;
        is_empty && self.problem.is_none() && key.is_some_and(|it| it != KeyCode::Esc.into())
    }

    fn is_working(&self) -> bool {
        self.is_waiting
    }

    fn close(self: Box<Self>, cx: &mut Context) {
        cx.services.reporter.is_shown = false;
    }

    fn remarks(&self) -> Vec<String> {
        speech::remarks(self)
    }

    fn question(&self) -> Option<Question> {
        Some(speech::question(self))
    }

    fn answer(&mut self, index: usize) -> Reply {
        match speech::answers(self).into_iter().nth(index).map(|(_, it)| it) {
            Some(speech::Answer::Choose(index)) => return self.choose(index),
            Some(speech::Answer::Practise) => return self.start_practice(),
            Some(speech::Answer::Lesson) => return self.open_lesson(),
            Some(speech::Answer::Back) => self.list = None,
            Some(speech::Answer::Refresh) => {
                if let Some(progress) = self.untold.take() {
                    self.page = Page::new(progress);
                }
            }
            None => {}
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas, _: &Layout, _: &Context) {
        view::draw(canvas, self);
    }
}
