//! The page of progress: the ratings over time, the days practised, the habits and the themes.

mod chart;
mod view;
mod wording;

use super::{
    activity::{Command, Context, Dialog, Reply},
    canvas::Canvas,
    commands::Action,
    dialogs::waiting::{after_saving, wait_for},
    input::key::Key,
    job::Worker,
    layout::Layout,
    notice::Notice,
    practice::warning,
    widgets::selection::moved_selection,
};
use crate::{
    coach::report::Analysis,
    profile::{
        improvement::Improvement,
        recent_games::{CatchUp, WHILE_WAITING},
    },
};

struct ProgressPage {
    improvement: Improvement,
    /// The first line in view, where they do not all fit.
    top: usize,
    /// The furthest that the last frame could be scrolled.
    most: std::cell::Cell<usize>,
}

pub fn open(cx: &mut Context) {
    let (folders, settings) = (cx.user.folders.clone(), cx.settings().clone());
    let (tablebases, may_analyse) = (cx.user.tablebases.clone(), cx.fair_play_limit().is_none());
    let load = move |worker: &Worker<_>| {
        let analysis = Analysis { tablebases: tablebases.as_ref(), ..Analysis::new(&worker.stop) };
        Improvement::of(
            folders.as_ref(),
            &settings,
            may_analyse.then_some(CatchUp { analysis: &analysis, most: WHILE_WAITING }),
        )
    };
    let show = |improvement: Improvement| {
        Command::new(move |cx| {
            cx.notice = warning(&improvement.problems);
            if !cx.is_spoken {
                return cx.open(ProgressPage { improvement, top: 0, most: 0.into() });
            }
            let mut lines = wording::sentences(&improvement, cx.today);
            cx.notice = cx.notice.take().or_else(|| lines.pop().map(Notice::plain));
            lines.into_iter().for_each(|it| cx.announce(Notice::plain(it)));
        })
    };
    after_saving(
        cx,
        None,
        Command::new(move |cx| wait_for(cx, "Going through your latest games", load, show)),
    );
}

impl Dialog for ProgressPage {
    fn key(&mut self, key: Key, action: Option<Action>, _: &mut Context) -> Reply {
        let most = self.most.get();
        self.top = moved_selection(self.top.min(most), most + 1, key, action).unwrap_or(self.top);
        match action {
            Some(Action::Choose) => Reply::Close,
            Some(action @ (Action::Home | Action::Today | Action::Report | Action::Quit)) => {
                Reply::Done(Command::act(action))
            }
            _ => Reply::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Layout, cx: &Context) {
        self.most.set(view::draw(canvas, &self.improvement, self.top, cx));
    }
}
