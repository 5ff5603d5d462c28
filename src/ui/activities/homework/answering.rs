//! Taking the pupil's answers, and keeping them.

use std::time::Duration;

use arbiter::engine::{Bitboard, Color, Coords, Square};

use super::{
    handing_in,
    speech::key_to_hand_in,
    state::{HomeworkActivity, Phase},
};
use crate::{
    counted::counted,
    training::{
        homework::{Error, Question, State},
        lesson::{Ply, TryResult},
        practice::{Exercise, LessonStep, PuzzleSource},
        puzzle,
    },
    ui::{
        activities::{
            drill::DrillKind,
            typed_answer::{CHOICE_EXPECTED, SQUARES_EXPECTED, choice, squares},
        },
        activity::{Command, Context, Request},
        commands::Action,
        dialogs::waiting::wait_for,
        notice::{Notice, Tone},
        practice::{count_step, note_attempt},
        rules::Legal,
    },
};

/// Of a longer pause, only this much counts.
const LONGEST_PAUSE: Duration = Duration::from_secs(180);

impl HomeworkActivity {
    pub(super) fn count_time(&mut self, cx: &Context) {
        let since = *self.counted_until.get_or_insert(cx.now);
        let passed = cx.now.saturating_duration_since(since).as_secs();
        self.counted_until = Some(since + Duration::from_secs(passed));
        if passed > 0 && self.phase != Phase::Finished && self.answer().state != State::Done {
            let seconds = &mut self.homework.work.answer_mut(self.at).seconds;
            *seconds = seconds.saturating_add(passed.min(LONGEST_PAUSE.as_secs()) as u32);
        }
    }

    /// Turns the board to the pupil. The cursor gives nothing away.
    pub(super) fn enter(&mut self, cx: &mut Context) {
        let (side, board) = (self.side(), self.rules().board());
        cx.hand.face(side == Color::Black);
        cx.hand.held = None;
        let own = board.pieces().find(|it| it.1.color() == Some(side)).map(|it| it.0);
        let asked = if let Question::Reach(_, from) = self.question() { Some(*from) } else { None };
        cx.hand.cursor = asked.or(own).unwrap_or(cx.hand.cursor);
        self.judge.tablebases = cx.user.tablebases.clone();
    }

    pub(super) fn show(&mut self, index: usize, cx: &mut Context) {
        self.go_to(index);
        self.enter(cx);
    }

    /// To the next exercise that is open. Once all are done, through them all and then to the end.
    pub(super) fn go_on(&mut self, cx: &mut Context) {
        if self.exercise().is_text() {
            self.homework.work.answer_mut(self.at).state = State::Done;
            handing_in::save(&self.homework, cx);
        }
        let is_last = self.at + 1 == self.homework.assignment.exercises.len();
        let is_part_over = cx.workout_step().is_some_and(|it| it.part().left() == 0);
        match self.first_open(self.at + 1).filter(|_| self.left() > 0) {
            _ if self.phase == Phase::Finished && cx.workout_step().is_some() => {
                cx.request(Request::Act(Action::Today))
            }
            _ if self.phase == Phase::Finished => self.show(0, cx),
            Some(_) if is_part_over => cx.request(Request::Act(Action::Today)),
            Some(next) if next == self.at => {
                let (give_up, hand_in) = (cx.key_for(Action::Solution), key_to_hand_in(cx));
                cx.notify(Notice::plain(format!(
                    "This is the last one left. {give_up} gives it up, and {hand_in} hands in what you have."
                )))
            }
            Some(next) => self.show(next, cx),
            None if !is_last && self.phase != Phase::Solved && self.phase != Phase::Taken => {
                self.show(self.at + 1, cx)
            }
            None => self.phase = Phase::Finished,
        }
    }

    /// Ends a try. Only the first is kept.
    fn end_try(&mut self, moves: String, is_right: bool, is_last: bool, cx: &mut Context) {
        let is_test = self.homework.assignment.is_test;
        let answer = self.homework.work.answer_mut(self.at);
        let (is_first, hints) = (answer.state == State::Begun, answer.hints);
        if is_first {
            answer.moves = moves;
        }
        let is_done = is_right || is_last || is_test;
        answer.state = if is_done { State::Done } else { State::Tried };
        // A missed puzzle comes back with its solution, which a test must not give away.
        if is_first && !is_test {
            note_attempt(self.in_record(), puzzle::Answer::new(is_right, None, hints), cx);
        }
        handing_in::save(&self.homework, cx);
        if is_done {
            (cx.prompt, self.phase) = (None, if is_test { Phase::Taken } else { Phase::Solved });
            count_step(cx);
        }
        if self.left() == 0 {
            handing_in::hand_in(self.homework.clone(), cx);
        }
    }

    fn in_record(&self) -> Exercise {
        let assignment = &self.homework.assignment;
        match self.question() {
            Question::Puzzle(it) => {
                Exercise::puzzle(it, PuzzleSource::File(assignment.title.clone()))
            }
            Question::Step(_) => {
                Exercise::Lesson(LessonStep { name: assignment.id.clone(), step: self.at })
            }
            Question::Reach(..) => Exercise::Drill(DrillKind::Reach.name().to_owned()),
            Question::Attempted(_) => Exercise::Drill(DrillKind::Legality.name().to_owned()),
        }
    }

    /// The other side's answer may take a search.
    pub(super) fn play(&mut self, legal: Legal, cx: &mut Context) {
        let ply = match legal {
            Legal::Game(mv) => Ply::Game(mv),
            Legal::Exercise { from, to } => Ply::Board(from, to),
        };
        let (mut trial, question, judge) =
            (self.trial.clone(), self.question().clone(), self.judge.clone());
        let play = move |_: &_| (question.play(&mut trial, ply, &judge), trial);
        wait_for(cx, "Thinking", play, |(result, trial)| {
            Command::on(move |it: &mut HomeworkActivity, cx| {
                it.trial = trial;
                it.take(result, cx)
            })
        });
    }

    fn take(&mut self, result: TryResult, cx: &mut Context) {
        let moves = self.trial.moves_text();
        match result {
            TryResult::Reached => return self.end_try(moves, true, true, cx),
            TryResult::Missed(why) => return self.miss(moves, why, cx),
            TryResult::Slipped(slip) => return self.miss(moves, slip.text, cx),
            TryResult::Beside(why) => self.start_again(Phase::Beside(why)),
            TryResult::Open => self.phase = Phase::Trying,
        }
        if self.answer().state == State::Begun {
            self.homework.work.answer_mut(self.at).moves = self.trial.moves_text();
            handing_in::save(&self.homework, cx);
        }
    }

    fn miss(&mut self, moves: String, why: String, cx: &mut Context) {
        self.end_try(moves, false, false, cx);
        if !self.homework.assignment.is_test {
            self.start_again(Phase::Missed(why));
        }
    }

    /// Starting again ends the first try.
    pub(super) fn restart(&mut self, cx: &mut Context) {
        self.end_try(self.trial.moves_text(), false, false, cx);
        self.start_again(Phase::Trying);
    }

    /// Hands in the marked squares, or the choice.
    pub(super) fn check(&mut self, cx: &mut Context) {
        let text = match self.question() {
            Question::Attempted(it) => it.choices()[self.chosen].0.to_owned(),
            _ if self.marked.is_empty() => "none".to_owned(),
            _ => Vec::from_iter(self.marked.in_reading_order().map(|it| it.to_string())).join(" "),
        };
        let Ok(Some(errors)) = self.question().mark(&text) else {
            return self.end_try(text, true, true, cx);
        };
        let why = match (self.question(), errors.first()) {
            (Question::Reach(stage, from), Some(&Error::Square(first))) => {
                let wrong = self.marked & !stage.destinations(*from);
                let to = wrong.in_reading_order().next().unwrap_or(first);
                match stage.refusal(*from, to) {
                    Some(refusal) => format!("Not {to}: {}", refusal.message(Coords::Names)),
                    None => format!("It can go to {}.", counted(errors.len(), "more square")),
                }
            }
            _ => "Look again.".to_owned(),
        };
        let marked = self.marked;
        self.miss(text, why, cx);
        self.marked = marked;
    }

    /// Marks a square or clears its mark. Choosing the piece itself hands the answer in.
    pub(super) fn choose_square(&mut self, square: Square, from: Square, cx: &mut Context) {
        if square == from {
            return self.check(cx);
        }
        (self.marked, self.phase) = (self.marked ^ Bitboard::from(square), Phase::Trying);
    }

    /// A line of plain mode, for a question whose answer is no move.
    pub(super) fn hear(&mut self, line: &str, cx: &mut Context) -> bool {
        let line = line.to_lowercase();
        let expected = match self.question() {
            _ if self.is_over() => "Type \"next\" to go on.",
            Question::Reach(..) => match squares(&line) {
                Some(squares) => {
                    self.marked = squares;
                    self.check(cx);
                    return true;
                }
                None => SQUARES_EXPECTED,
            },
            Question::Attempted(it) => match choice(&line, it.choices().len()) {
                Some(index) => {
                    self.chosen = index;
                    self.check(cx);
                    return true;
                }
                None => CHOICE_EXPECTED,
            },
            Question::Step(_) | Question::Puzzle(_) => return false,
        };
        cx.notify(Notice::plain(expected));
        true
    }

    fn count_help(&mut self) {
        let hints = &mut self.homework.work.answer_mut(self.at).hints;
        *hints = hints.saturating_add(1);
    }

    pub(super) fn hint(&mut self, cx: &mut Context) {
        self.count_help();
        handing_in::save(&self.homework, cx);
        if let Question::Reach(stage, from) = self.question() {
            let squares = counted(stage.destinations(*from).len(), "square");
            return cx.notify(Notice::new(Tone::Plain, "Hint", format!("It can go to {squares}.")));
        }
        let (trial, question, judge) =
            (self.trial.clone(), self.question().clone(), self.judge.clone());
        wait_for(
            cx,
            "Thinking",
            move |_| question.hint(&trial, &judge),
            |ply| {
                Command::on(move |it: &mut HomeworkActivity, cx| match ply {
                    Some(ply) => it.phase = Phase::Hinted(ply),
                    None => {
                        let text = format!(
                            "This way leads nowhere. {} starts again.",
                            cx.key_for(Action::TakeBack)
                        );
                        cx.notify(Notice::new(Tone::Plain, "Hint", text))
                    }
                })
            },
        );
    }

    /// In a test that shows nothing, so it is no help.
    pub(super) fn give_up(&mut self, cx: &mut Context) {
        let is_test = self.homework.assignment.is_test;
        if !is_test {
            self.count_help();
        }
        self.end_try(self.trial.moves_text(), false, true, cx);
        if !is_test {
            self.start_again(Phase::Answered);
        }
    }
}
