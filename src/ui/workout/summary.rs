//! The end of a workout: what was done, and what comes tomorrow.

use ratatui::{
    style::Style,
    text::{Line, Span},
};

use super::start;
use crate::{
    counted::counted,
    profile::workout::{Wanted, gather_facts},
    training::workout::{plan, what_was_done},
    ui::{
        activity::{Command, Context, Dialog, Question, Reply},
        canvas::{Canvas, below, wrap},
        commands::Action,
        dialogs::waiting::{after_saving, wait_for},
        input::{key::Key, mouse::Target},
        layout::Layout,
        practice::forget_place,
        widgets::{frame::frame, selection::moved_selection},
    },
};

const CHOICES: [&str; 3] = ["Home", "My progress", "Practise some more"];
const WIDTH: u16 = 36;

struct Summary {
    title: &'static str,
    /// All of the day's practice, in the workout or not.
    done: Vec<(&'static str, String)>,
    tomorrow: String,
    selected: usize,
}

pub fn open(is_daily: bool, cx: &mut Context) {
    let (folders, settings, today) = (cx.user.folders.clone(), cx.settings().clone(), cx.today);
    let make = move |_: &_| {
        let next = today.tomorrow().unwrap_or(today);
        let facts = gather_facts(folders.as_ref(), &settings, next, None).facts;
        let mut done = what_was_done(&facts.record, today);
        done.extend(
            facts.record.days.get(&today).map(|it| ("Time today", counted(it.minutes(), "minute"))),
        );
        let days = facts.record.days_running(today);
        done.extend((days > 1).then(|| ("Days running", days.to_string())));
        let tomorrow = format!("Tomorrow: {}.", plan(&facts, next, settings.minutes.0).contents());
        let title = match is_daily {
            _ if done.is_empty() => "All of it was skipped",
            true => "Today is done",
            false => "That practice is done",
        };
        Summary { title, done, tomorrow, selected: 0 }
    };
    let show = move |summary: Summary| {
        Command::new(move |cx| {
            if is_daily && summary.done.is_empty() {
                forget_place(cx);
            }
            cx.services.today.running = None;
            cx.open(summary);
        })
    };
    after_saving(
        cx,
        None,
        Command::new(move |cx| wait_for(cx, "Reading your progress", make, show)),
    );
}

impl Dialog for Summary {
    fn key(&mut self, key: Key, action: Option<Action>, _: &mut Context) -> Reply {
        self.selected =
            moved_selection(self.selected, CHOICES.len(), key, action).unwrap_or(self.selected);
        match action {
            Some(Action::Choose) => self.answer(self.selected),
            Some(action @ (Action::Home | Action::Quit)) => Reply::Done(Command::act(action)),
            _ => Reply::Stay,
        }
    }

    fn click(&mut self, target: Target, _: &mut Context) -> Reply {
        if let Target::Item(index) = target { self.answer(index) } else { Reply::Stay }
    }

    fn remarks(&self) -> Vec<String> {
        let done = self.done.iter().map(|(name, result)| format!("{name}: {result}."));
        done.chain([self.tomorrow.clone()]).collect()
    }

    fn question(&self) -> Option<Question> {
        let answers = CHOICES.map(|it| (it.to_owned(), vec![it.to_lowercase()])).into();
        Some(Question { title: self.title.to_owned(), answers })
    }

    fn answer(&mut self, index: usize) -> Reply {
        Reply::Done(match index {
            0 => Command::act(Action::Home),
            1 => Command::act(Action::Progress),
            _ => Command::new(|cx| start(Wanted::Another, cx)),
        })
    }

    fn draw(&self, canvas: &mut Canvas, _: &Layout, _: &Context) {
        let palette = &canvas.look.palette;
        let result = |(name, result): &(&str, String)| {
            Line::from_iter([
                Span::styled(format!("{name:<17}"), palette.muted),
                result.clone().into(),
            ])
        };
        let mut lines = Vec::from_iter(self.done.iter().map(result));
        lines.extend((!lines.is_empty()).then(Line::default));
        lines.extend(wrap(&Line::raw(&self.tomorrow), WIDTH));
        let size = (WIDTH, (lines.len() + 1 + CHOICES.len()) as u16);
        let inside = frame(
            canvas,
            canvas.area(),
            size,
            self.title,
            &[("Enter", "choose"), ("Esc", "close")],
        );
        let choices = below(inside, inside.height.saturating_sub(CHOICES.len() as u16));
        canvas.lines(inside, lines.into_iter().take((inside.height - choices.height).into()));
        for (area, (index, label)) in choices.rows().zip(CHOICES.iter().enumerate()) {
            let style = if index == self.selected { palette.chosen() } else { Style::new() };
            canvas.line(area, Line::styled(format!(" {label}"), style));
            canvas.target(area, Target::Item(index));
        }
    }
}
