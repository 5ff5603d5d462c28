//! The coach during a game: its one job, and what it knows of the position on the board.

use std::mem;

use arbiter::{
    bot::{
        Report,
        tablebase::Verdict,
        uci::{Options, Program},
    },
    engine::{Bitboard, Color, Move, Square},
    game::{Game, NodeId},
    notation::san,
};

use super::{analysis, engine::SharedEngine, remark::Remark};
use crate::{
    coach::{
        advice::{Advice, AdviceRequest, Topic, advise},
        danger, hint,
        reason::Reason,
        searcher::{SearchError, Searcher},
        sentence::{Voice, named},
        verdict::as_good,
    },
    ui::{
        activity::Context,
        commands::Action,
        job::{Job, Jobs},
        notice::{Notice, Tone},
    },
};

/// How much of a hint is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum HintStep {
    Idea,
    Piece,
    Move,
}

struct Hint {
    step: HintStep,
    found: Option<hint::Hint>,
}

/// What is known of one position. It is forgotten on leaving that.
#[derive(Default)]
struct Findings {
    node: Option<NodeId>,
    hint: Option<Hint>,
    threat: Option<Option<Reason>>,
    /// Once it has been asked why the move to here was good or bad.
    why: Option<Option<Remark>>,
    /// Whether a review has found nothing wrong with that move.
    is_cleared: bool,
    exact: Option<Verdict>,
    lines: Option<Report>,
    is_analysed: bool,
}

struct Asked {
    node: NodeId,
    topic: Topic,
    /// The name of the engine, while it is loading.
    starting: Option<String>,
    job: Job<Result<Advice, SearchError>>,
}

#[derive(Default)]
pub struct Coach {
    shows_threats: bool,
    shows_analysis: bool,
    /// Whether the best line is wanted, shown or not.
    pub wants_line: bool,
    here: Findings,
    /// With the setting that named it.
    engine: Option<(String, SharedEngine)>,
    asked: Option<Asked>,
}

impl Coach {
    /// The lines found so far, while analysis is on.
    pub fn analysis(&self) -> Option<Option<&Report>> {
        self.shows_analysis.then_some(self.here.lines.as_ref())
    }

    /// The best lines, once they are this deep or will get no deeper.
    pub fn settled_lines(&self, depth: u8) -> Option<&Report> {
        self.here.lines.as_ref().filter(|it| it.depth >= depth || self.here.is_analysed)
    }

    /// The pieces that hang and those that are pinned, while threats are shown.
    pub fn dangers(&self, game: &Game) -> Option<(Vec<Square>, Vec<Square>)> {
        let is_shown = self.shows_threats && !game.is_over_on_board();
        is_shown.then(|| (danger::hanging(game.position()), danger::pinned(game.position())))
    }

    /// The other side's threat, while threats are shown.
    pub fn threat(&self) -> Option<Move> {
        self.here.threat.as_ref().filter(|_| self.shows_threats)?.as_ref()?.line.first().copied()
    }

    /// What the hint points at: a piece, and later its destination.
    pub fn hinted(&self) -> Option<(Square, Square)> {
        let Hint { step, found } = self.here.hint.as_ref()?;
        let mv = found.as_ref()?.mv;
        match step {
            HintStep::Idea => None,
            HintStep::Piece => Some((mv.from(), mv.from())),
            HintStep::Move => Some((mv.from(), mv.to())),
        }
    }

    /// Whether an answer is on its way that someone is waiting for.
    pub fn is_working(&self) -> bool {
        self.asked.as_ref().is_some_and(|asked| asked.topic != Topic::Analysis)
    }

    pub fn switch_threats(&mut self) {
        (self.here.hint, self.shows_threats) = (None, !self.shows_threats);
    }

    pub fn switch_analysis(&mut self) {
        self.shows_analysis ^= true;
    }

    /// `known` is what a review has said of the move.
    pub fn ask_why(&mut self, known: Option<Remark>, is_cleared: bool) {
        self.here.is_cleared = is_cleared;
        (self.here.hint, self.here.why) = (None, Some(known));
    }

    pub fn remark(&self) -> Option<&Remark> {
        self.here.why.as_ref()?.as_ref()
    }

    pub fn next_hint(&mut self) {
        self.here.why = None;
        match &mut self.here.hint {
            None => self.here.hint = Some(Hint { step: HintStep::Idea, found: None }),
            Some(hint) if hint.step == HintStep::Idea => hint.step = HintStep::Piece,
            Some(hint) => hint.step = HintStep::Move,
        }
    }

    /// Ends the hint, and whatever waits for an engine to load.
    pub fn cancel(&mut self) {
        if self.asked.take_if(|asked| asked.starting.is_some()).is_some() {
            (self.shows_threats, self.shows_analysis) = (false, false);
        }
        (self.here.hint, self.here.why) = (None, None);
    }

    /// Switches everything off, and ends the engine.
    pub fn close(&mut self, jobs: &mut Jobs) {
        if let Some((_, engine)) = mem::take(self).engine {
            engine.close(jobs);
        }
    }

    /// Keeps the answers about the position, and gives any other.
    pub fn take_advice(&mut self) -> Option<Result<Advice, SearchError>> {
        loop {
            let asked = self.asked.as_mut()?;
            let advice = asked.job.take()?;
            if let Ok(Advice::Starting(name)) = advice {
                asked.starting = name;
                continue;
            }
            self.asked.take_if(|asked| asked.job.is_done());
            let here = &mut self.here;
            match advice {
                Ok(Advice::Hint(found)) => {
                    if let Some(hint) = &mut here.hint {
                        hint.found = Some(found);
                    }
                }
                Ok(Advice::Why(verdict)) => {
                    let is_cleared = here.is_cleared;
                    here.why = here.node.map(|it| match verdict.quality.grade() {
                        Some(_) if is_cleared => Some(Remark::of_cleared(it, &verdict)),
                        _ => Some(Remark::of_verdict(it, &verdict)),
                    })
                }
                Ok(Advice::Threat(threat)) => here.threat = Some(threat),
                Ok(Advice::Exact(verdict)) => here.exact = Some(verdict),
                Ok(Advice::Lines { report, is_final }) => {
                    (here.lines, here.is_analysed) = (Some(report), is_final)
                }
                other => return Some(other),
            }
        }
    }

    /// Brings the job in line with what is wanted now. `urgent` comes before the coach's own topics.
    pub fn ask(
        &mut self,
        game: &Game,
        ratings: [Option<u16>; 2],
        urgent: Option<(NodeId, Topic)>,
        cx: &mut Context,
    ) {
        if self.here.node != Some(game.current()) {
            self.here = Findings { node: Some(game.current()), ..Findings::default() };
        }
        let last = &game[game.current()];
        let why = last
            .parent()
            .zip(last.last_move().map(Topic::Why))
            .filter(|_| matches!(self.here.why, Some(None)));
        let line = self.wants_line.then_some((game.current(), Topic::Analysis));
        let wanted =
            urgent.or(why).or(line).or_else(|| Some((game.current(), self.topic(game, cx)?)));
        self.asked.take_if(|asked| Some((asked.node, asked.topic)) != wanted);
        let (Some((node, topic)), None) = (wanted, &self.asked) else { return };
        let name = cx.settings().coach.clone();
        if let Some((_, engine)) = self.engine.take_if(|(started_for, _)| *started_for != name) {
            engine.close(&mut cx.jobs);
        }
        let engine =
            self.engine.get_or_insert_with(|| (name.clone(), SharedEngine::default())).1.clone();
        let engines = cx.settings().engines.clone();
        let tablebases = cx.user.tablebases.clone();
        let request = AdviceRequest { topic, game: game.clone(), node, ratings, tablebases };
        let job = cx.jobs.start(move |worker| {
            let stop = &*worker.stop;
            let program = (!name.is_empty()).then(|| Program::new(name, Vec::new()));
            let tell = |advice| worker.report(Ok(advice));
            let start = || {
                let tables = request.tablebases.as_ref();
                let Some(program) = &program else {
                    return Searcher::built_in().with_tablebases(tables, &Options::default(), stop);
                };
                let options = engines.options(program).at_full_strength();
                tell(Advice::Starting(Some(program.label())));
                let started = Searcher::external(program, &options, stop)
                    .and_then(|it| it.with_tablebases(tables, &options, stop));
                tell(Advice::Starting(None));
                started
            };
            engine.ask(stop, start, |it| advise(it, &request, stop, &tell))
        });
        self.asked = Some(Asked { node, topic, starting: None, job });
    }

    fn topic(&self, game: &Game, cx: &Context) -> Option<Topic> {
        let topic = if self.here.hint.as_ref().is_some_and(|hint| hint.found.is_none()) {
            Topic::Hint
        } else if self.shows_threats && self.here.threat.is_none() {
            Topic::Threat
        } else if self.shows_analysis && !self.here.is_analysed {
            if cx.is_spoken { Topic::BriefAnalysis } else { Topic::Analysis }
        } else {
            return None;
        };
        (!game.is_over_on_board()).then_some(topic)
    }

    /// `review` is what the review says here. The threats follow it.
    pub fn status(
        &self,
        game: &Game,
        voice: Voice,
        review: Option<Notice>,
        cx: &Context,
    ) -> Option<Notice> {
        let loading = self.asked.as_ref().and_then(|asked| asked.starting.as_ref()).map(|name| {
            let key = cx.key_for(Action::Cancel);
            Notice::plain(format!("Waiting for {name} to get ready. {key} cancels."))
        });
        let why = self.here.why.as_ref().and_then(|why| match why {
            Some(remark) => remark.notice(game, voice),
            None => Some(Notice::new(Tone::Plain, "Why?", "Thinking…")),
        });
        let standing = || match (review, self.threat_status(game, voice, cx)) {
            (Some(review), Some(threats)) => {
                Some(Notice { text: format!("{} {}", review.text, threats.spoken()), ..review })
            }
            (review, threats) => review.or(threats),
        };
        loading.or(why).or_else(|| self.hint_status(game, cx)).or_else(standing)
    }

    pub fn analysis_status(&self, game: &Game, cx: &Context) -> Option<Notice> {
        let (position, report) = (game.position(), self.analysis()?);
        match cx.is_spoken {
            true => analysis::spoken(position, self.here.exact, report?),
            false => Some(analysis::shown(position, self.here.exact?)),
        }
    }

    fn hint_status(&self, game: &Game, cx: &Context) -> Option<Notice> {
        let Hint { step, found } = self.here.hint.as_ref()?;
        if game.is_over_on_board() {
            return None;
        }
        let key = cx.key_for(Action::Hint);
        let text = match (found, step) {
            (None, _) => "Thinking…".to_owned(),
            (Some(hint::Hint { idea, .. }), HintStep::Idea) => {
                format!("{idea} {key} again names the piece.")
            }
            (Some(hint::Hint { mv, .. }), HintStep::Piece) => {
                format!(
                    "Move the {} on {}. {key} again names the move.",
                    mv.role(),
                    cx.labels.label(mv.from())
                )
            }
            (Some(hint::Hint { mv, best, .. }), HintStep::Move) => {
                let other = best.map(|it| format!(" {}", as_good(named(game.position(), it))));
                format!("Play {}.{}", san::write(game.position(), *mv), other.unwrap_or_default())
            }
        };
        Some(Notice::new(Tone::Plain, "Hint", text))
    }

    fn threat_status(&self, game: &Game, voice: Voice, cx: &Context) -> Option<Notice> {
        let (hanging, pinned) = self.dangers(game)?;
        let position = game.position();
        let list = |title: &str, squares: &[Square]| {
            let name = |&at: &Square| {
                Some(format!("{} on {}", position.piece_at(at)?, cx.labels.label(at)))
            };
            let names: Vec<String> = squares.iter().filter_map(name).collect();
            (!names.is_empty()).then(|| format!("{title}: {}.", names.join(", ")))
        };
        let other: Color = !position.turn();
        let (threat, blame) = match &self.here.threat {
            _ if position.is_check() => {
                (Some(format!("{} is in check.", position.turn())), position.checkers())
            }
            Some(Some(threat)) => (Some(threat.text.said(voice)), Bitboard::EMPTY),
            Some(None) => (Some(format!("{other} threatens nothing at once.")), Bitboard::EMPTY),
            None => (None, Bitboard::EMPTY),
        };
        let sentences: Vec<String> = [threat, list("Hanging", &hanging), list("Pinned", &pinned)]
            .into_iter()
            .flatten()
            .collect();
        Some(Notice::new(Tone::Plain, "Threats", sentences.join(" ")).blaming(blame))
    }
}
