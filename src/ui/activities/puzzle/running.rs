//! A streak or a timed run on the board.

use std::time::Duration;

use super::{start::start_as, state::PuzzleActivity};
use crate::{
    counted::counted,
    training::{
        practice::PuzzleSource,
        puzzle::{FirstTry, Run},
    },
    ui::{
        activities::progress::save_progress,
        activity::{Command, Context},
        dialogs::menu::Menu,
        notice::{Notice, Tone},
    },
};

/// "2:05"
pub fn clock(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl PuzzleActivity {
    /// Goes on as soon as a puzzle's first try is decided, or the time is up.
    pub(super) fn advance_run(&mut self, cx: &mut Context) {
        let Some(mut run) = self.run.take() else { return };
        let first_try = self.attempt.first_try();
        match first_try {
            Some(FirstTry::Solved) => run.solved += 1,
            Some(_) => run.misses.push(self.attempt.puzzle.clone()),
            None => {}
        }
        if first_try == Some(FirstTry::Solved)
            && run.solved > cx.user.progress.best(&run.kind.code())
        {
            cx.user.progress.streaks.insert(run.kind.code(), run.solved);
            save_progress(cx);
        }
        if run.is_over() {
            return self.end_run(run, cx);
        }
        if let Some(first_try) = first_try {
            let Some(puzzle) =
                self.supply.as_mut().and_then(|it| it.near(run.aim(), &self.record, &mut cx.rng))
            else {
                return self.end_run(run, cx);
            };
            self.put_up(puzzle, PuzzleSource::Run, cx);
            let text = format!("{} so far.", run.solved);
            cx.announce(match first_try {
                FirstTry::Solved => Notice::new(Tone::Good, "Solved", text),
                _ => Notice::bad("Missed", text),
            });
        }
        self.run = Some(run);
    }

    fn end_run(&mut self, Run { kind, solved, misses, .. }: Run, cx: &mut Context) {
        let best = cx.user.progress.best(&kind.code());
        let standing =
            if solved > self.best { "a new best".to_owned() } else { format!("best {best}") };
        let mut menu =
            Menu::new(format!("{}: {solved} solved, {standing}", kind.title()), "Stay here");
        if !misses.is_empty() {
            let label = format!("Go through {}", counted(misses.len(), "missed puzzle"));
            menu.add(label, Command::on(|solving: &mut PuzzleActivity, cx| solving.next(cx)));
        }
        if let Some(supply) = &self.supply {
            let selection = supply.selection.clone();
            menu.add("Another run", Command::new(move |cx| start_as(selection, Some(kind), cx)));
            self.title = supply.title();
        }
        self.to_go_through = misses.into();
        (cx.prompt, cx.hand.held) = (None, None);
        cx.open(menu);
    }
}
