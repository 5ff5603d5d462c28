//! What each choice in the builder does.

use std::sync::{Arc, atomic::AtomicBool};

use arbiter::{
    bot::Situation,
    engine::{Move, Position},
};

use super::state::{RepertoireBuilder, Row, Step, with_analyst};
use crate::{
    coach::{
        chances::Grade,
        searcher::SearchError,
        sentence::{Sentence, numbered},
        verdict::{Verdict, search_both},
    },
    counted::counted,
    training::{
        practice::Work,
        repertoire::{
            Draft, Edit, MoveName, building::Choices, fault, followed_by, line_from, purpose_of,
        },
    },
    ui::{
        activity::{Command, Context, Request},
        dialogs::{
            menu::Menu,
            progress::with_progress_bar,
            waiting::{or_tell, wait_for},
        },
        job::Worker,
        notice::Notice,
        practice::{leave_step, note},
    },
};

/// How many moves Arbiter chooses at a time, and how many it takes from the person's games.
pub const SUGGESTED: usize = 20;
const FROM_GAMES: usize = 60;
const QUICK_LOOK: u64 = 15_000;

fn command(run: impl FnOnce(&mut RepertoireBuilder, &mut Context) + 'static) -> Command {
    Command::on(run)
}

impl RepertoireBuilder {
    pub(super) fn choose(&mut self, row: Row, cx: &mut Context) {
        let is_own_turn = self.game.position().turn() == self.building.side;
        match row {
            Row::Move(mv) if is_own_turn && !self.known().contains(&mv) => self.weigh(mv, cx),
            Row::Move(mv) => {
                let to = Some(followed_by(&self.page.situation, mv));
                self.go(Step { to, ..Step::default() }, cx)
            }
            Row::Board => self.selected = None,
            Row::Remove(mv) => {
                let (done, to) = (format!("{} is out", self.name(mv)), self.page.situation.clone());
                let edits = vec![self.removal(mv)];
                self.go(Step { edits, done: Some(done), to: Some(to), is_undo: false }, cx)
            }
            Row::FromGames | Row::Suggest => self.fill(row, cx),
        }
    }

    /// Plain mode chooses a row by its number.
    pub(super) fn hear(&mut self, line: &str, cx: &mut Context) -> bool {
        let rows = self.rows.iter().filter(|it| **it != Row::Board);
        let row = (1..).zip(rows).find(|it| line.trim().parse() == Ok(it.0)).map(|it| *it.1);
        row.map(|row| self.choose(row, cx)).is_some()
    }

    fn known(&self) -> Vec<Move> {
        self.building.repertoire.moves(self.building.side, self.game.position())
    }

    fn name(&self, mv: Move) -> String {
        numbered(self.game.position(), &[mv])
    }

    fn removal(&self, mv: Move) -> Edit {
        Edit::Remove { side: self.building.side, key: self.game.position().key(), mv }
    }

    /// Finds out what a move is for, and whether one that was not offered loses something.
    fn weigh(&self, mv: Move, cx: &mut Context) {
        if let Some(purpose) = self.purposes.get(&mv) {
            return self.confirm(mv, purpose.clone(), None, cx);
        }
        let is_offered = matches!(&self.page.choices, Choices::Own(all) if all.iter().any(|it| it.candidate.mv == mv));
        let situation = self.page.situation.clone();
        let judge = move |worker: &Worker<_>| -> Result<_, SearchError> {
            with_analyst(&worker.stop, |mut analyst| {
                if !is_offered
                    && let Some(verdict) = fault(&mut analyst, &situation, mv, Grade::Inaccuracy)?
                {
                    return Ok((Sentence::default(), Some(verdict)));
                }
                let line = search_both(&mut analyst, &situation, mv, QUICK_LOOK)?.1;
                Ok((purpose_of(&mut analyst, &situation, &line)?, None))
            })
        };
        wait_for(cx, "Thinking", judge, move |judged| match judged {
            Ok((purpose, verdict)) => command(move |it, cx| it.confirm(mv, purpose, verdict, cx)),
            failed => or_tell("Warning", failed, |_, _| {}),
        });
    }

    /// It asks only about a bad move, or one for a position that has another.
    fn confirm(&self, mv: Move, purpose: Sentence, verdict: Option<Verdict>, cx: &mut Context) {
        let (known, name) = (self.known(), self.name(mv));
        let line = followed_by(&self.page.situation, mv);
        let add = Edit::add_line(self.building.side, &line, purpose.to_string());
        let done = format!("{name} is added");
        if known.is_empty() && verdict.is_none() {
            return self.add(vec![add], done, cx);
        }
        let mut menu = Menu::new(format!("Add {name}?"), "Leave it out").in_panel();
        let mut offer = |label: String, edits: Vec<Edit>| {
            let done = done.clone();
            menu.add(label, command(move |it, cx| it.add(edits, done, cx)));
        };
        let others = Vec::from_iter(known.iter().map(|&it| self.name(it))).join(" and ");
        if known.is_empty() {
            offer("Add it all the same".to_owned(), vec![add]);
        } else {
            let removals = known.iter().map(|&it| self.removal(it));
            offer(format!("In place of {others}"), removals.chain([add.clone()]).collect());
            offer(format!("As well as {others}"), vec![add]);
        }
        if let Some(verdict) = verdict {
            let reason = verdict.whole();
            cx.notify(Notice::bad(verdict.quality.name(), reason.text.said(cx.voice(false))));
            menu.select_decline();
        }
        cx.open(menu);
    }

    fn add(&self, edits: Vec<Edit>, done: String, cx: &mut Context) {
        if cx.workout_step().is_some() {
            super::state::save(&self.file, edits, cx);
            return self.end_step(cx);
        }
        self.go(Step { edits, done: Some(done), ..Step::default() }, cx);
    }

    /// In a workout, one reply is one step.
    fn end_step(&self, cx: &mut Context) {
        if let Some((before, mv)) = self.page.situation.last() {
            note(Work::Reply { name: MoveName::new(before, mv) }, cx);
        }
        cx.request(Request::Run(Command::new(leave_step)));
    }

    pub(super) fn skip(&mut self, cx: &mut Context) {
        if cx.workout_step().is_some() {
            return self.end_step(cx);
        }
        self.building.skipped.insert(self.game.position().key());
        self.go(Step::default(), cx);
    }

    pub(super) fn step_back(&self, plies: usize, cx: &mut Context) {
        let moves = self.page.situation.moves();
        let to =
            line_from(*self.page.situation.start(), &moves[..moves.len().saturating_sub(plies)]);
        self.go(Step { to: Some(to), ..Step::default() }, cx);
    }

    pub(super) fn take_back(&self, cx: &mut Context) {
        if let Some((edits, at)) = self.undo.last().cloned() {
            let done = Some("The last change is undone".to_owned());
            self.go(Step { edits, done, is_undo: true, to: Some(at) }, cx);
        }
    }

    fn fill(&self, row: Row, cx: &mut Context) {
        let building = self.building.clone();
        let choose =
            move |stop: &Arc<AtomicBool>, progress: &dyn Fn(f32)| -> Result<_, SearchError> {
                with_analyst(stop, |analyst| {
                    let mut draft =
                        Draft::new(&building.repertoire, building.side, building.rating, analyst);
                    match row {
                        Row::FromGames => {
                            draft.fill_from_games(&building.own_games, FROM_GAMES, progress)?
                        }
                        _ => draft.fill(&Situation::new(Position::start()), SUGGESTED, progress)?,
                    }
                    Ok(draft.edits)
                })
            };
        with_progress_bar(
            cx,
            "Repertoire",
            "Choosing moves, and checking each…",
            choose,
            |edits| match edits {
                Ok(edits) => command(|it, cx| {
                    let done = Some(format!("{} added", counted(edits.len(), "move")));
                    it.go(Step { edits, done, ..Step::default() }, cx)
                }),
                failed => or_tell("Warning", failed, |_, _| {}),
            },
        );
    }
}
