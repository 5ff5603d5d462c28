//! Homework in words.

use std::path::Path;

use arbiter::engine::Coords;

use super::state::{HomeworkActivity, Phase};
use crate::{
    training::homework::{Attempted, Question, theme_title},
    ui::{
        activity::Context,
        commands::Action,
        narration,
        notice::{Notice, Tone},
        rules::Rules,
    },
};

/// "Question 3 of 12".
pub fn place(it: &HomeworkActivity) -> String {
    let assignment = &it.homework.assignment;
    match it.exercise().is_text() {
        true => format!("{} of {} done", assignment.size() - it.left(), assignment.size()),
        false => format!("Question {} of {}", assignment.number(it.at), assignment.size()),
    }
}

/// A puzzle's theme would give it away.
pub fn theme(it: &HomeworkActivity) -> Option<String> {
    let is_secret = it.is_sealed() || matches!(it.question(), Question::Puzzle(_)) && !it.is_over();
    (!is_secret).then(|| theme_title(&it.exercise().theme))
}

pub fn score(it: &HomeworkActivity) -> String {
    let assignment = &it.homework.assignment;
    let right = assignment.questions().filter(|at| it.is_first_try(at.0) == Some(true)).count();
    format!("You got {right} of {} at the first try, with no help.", assignment.size())
}

pub fn key_to_hand_in(cx: &Context) -> String {
    cx.key_for(if cx.is_spoken { Action::HandIn } else { Action::Save })
}

pub fn give_to_teacher(path: &Path) -> String {
    format!("Give your teacher the file {}", path.display())
}

pub fn where_handed_in(it: &HomeworkActivity, cx: &Context) -> String {
    match &it.hand_in {
        Some(path) => give_to_teacher(path),
        None => format!("To write the file for your teacher, use {}.", key_to_hand_in(cx)),
    }
}

pub fn status(it: &HomeworkActivity, cx: &Context) -> Notice {
    let question = it.question();
    match &it.phase {
        Phase::Finished => Notice::new(Tone::Good, "Finished", score(it)),
        _ if it.exercise().is_text() => Notice::plain(&it.exercise().text),
        Phase::Trying => Notice::plain(question.task()),
        Phase::Hinted(ply) => narration::hint(it.rules(), *ply, cx.labels),
        Phase::Missed(why) => Notice::new(Tone::Bad, "Try again", why),
        Phase::Beside(why) => Notice::new(Tone::Plain, "Once more", why),
        Phase::Taken => Notice::plain("Your answer is kept. You will see the results at the end."),
        Phase::Solved => match question {
            Question::Step(step) if it.trial.is_as_written(step) => {
                Notice::new(Tone::Good, "Well done", &step.praise)
            }
            Question::Step(_) | Question::Puzzle(_) => Notice::new(Tone::Good, "Well done", ""),
            _ => Notice { tone: Tone::Good, heading: "Right", ..answer(question, cx.labels) },
        },
        Phase::Answered if it.is_first_try(it.at) == Some(true) => {
            Notice { tone: Tone::Good, heading: "You were right", ..answer(question, cx.labels) }
        }
        Phase::Answered => {
            Notice { tone: Tone::Plain, heading: "Answer", ..answer(question, cx.labels) }
        }
    }
}

fn answer(question: &Question, labels: Coords) -> Notice {
    match question {
        Question::Attempted(Attempted { refusal: Some(refusal), .. }) => {
            Notice::refusal(refusal, labels)
        }
        _ => Notice::plain(question.answer()),
    }
}

/// A new question is told with its board, and with how to answer it.
pub fn lines(it: &HomeworkActivity, cx: &Context) -> Vec<String> {
    let (status, rules) = (status(it, cx).spoken(), it.rules());
    if it.phase == Phase::Finished {
        return vec![
            status,
            where_handed_in(it, cx),
            "Type \"next\" to go through the answers.".to_owned(),
        ];
    }
    let is_new = matches!(it.phase, Phase::Trying | Phase::Answered) && it.trial.played.is_empty();
    let mut lines = Vec::new();
    if is_new {
        lines.push(format!("{}.", place(it)));
        if rules.board().pieces().next().is_some() {
            lines.extend(narration::pieces(rules, cx.labels, None, None));
        }
        lines.extend(
            Some(it.exercise().text.clone()).filter(|text| !text.is_empty() && *text != status),
        );
    }
    if let (Phase::Trying, Rules::Game(game)) = (&it.phase, rules)
        && it.last_move().is_some()
    {
        lines.extend(narration::standing(game, cx.labels).map(|it| it.spoken()));
    }
    lines.push(status);
    if !it.trial.targets.is_empty() && !it.is_over() {
        let marked =
            Vec::from_iter(it.trial.targets.in_reading_order().map(|it| cx.labels.label(it)));
        lines.push(format!("Marked: {}.", marked.join(", ")));
    }
    match it.question() {
        _ if it.is_over() => lines.push("Type \"next\" to go on.".to_owned()),
        Question::Reach(..) => {
            lines.push("Type every square, like \"c3 d4\", or \"none\".".to_owned())
        }
        Question::Attempted(asked) => {
            lines.extend((1..).zip(asked.choices()).map(|(n, it)| format!("{n}: {}.", it.1)))
        }
        Question::Step(_) | Question::Puzzle(_) => {}
    }
    lines
}
