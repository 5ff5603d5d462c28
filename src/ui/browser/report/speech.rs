//! The report in plain mode.

use super::{
    dialog::ReportDialog,
    page::{Figures, Row, heading},
};
use crate::{collections::courses::BuiltIn, counted::counted, ui::activity::Question};

const MOST_EXAMPLES: usize = 5;

pub enum Answer {
    /// A line, or an example.
    Choose(usize),
    Practise,
    Lesson,
    Back,
    Refresh,
}

pub fn remarks(dialog: &ReportDialog) -> Vec<String> {
    if dialog.list.is_some() {
        return Vec::from_iter(dialog.page.rows.get(dialog.selected()).map(|it| it.about.clone()));
    }
    let mut lines = vec![format!("Report: {}.", dialog.title)];
    lines.extend(dialog.page.summary.iter().cloned());
    let waiting = dialog.page.report.waiting;
    if waiting > 0 {
        let older = counted(waiting, "older game");
        lines.push(format!("That leaves {older}. Reviewing goes on, even if you cancel."));
    }
    lines
}

pub fn question(dialog: &ReportDialog) -> Question {
    let title = match &dialog.list {
        Some(list) => {
            format!("{}: {}", list.topic.title(), counted(list.examples.len(), "example"))
        }
        None => "Each line leads to its examples and to practice".to_owned(),
    };
    let answers = answers(dialog).into_iter().map(|(label, answer)| {
        let words: &[&str] = match answer {
            Answer::Practise => &["x", "practise", "practice"],
            Answer::Lesson => &["lesson"],
            Answer::Back => &["back"],
            Answer::Refresh => &["report"],
            Answer::Choose(_) => &[],
        };
        (label, words.iter().map(|&it| it.to_owned()).collect())
    });
    Question { title, answers: answers.collect() }
}

pub fn answers(dialog: &ReportDialog) -> Vec<(String, Answer)> {
    let labels: Vec<String> = match &dialog.list {
        Some(list) => {
            let label = |it| format!("Open {}: {}", heading(it), it.message.trim_end_matches('.'));
            list.examples.iter().take(MOST_EXAMPLES).map(label).collect()
        }
        None => dialog.page.rows.iter().map(in_words).collect(),
    };
    let mut answers = Vec::from_iter(labels.into_iter().zip((0..).map(Answer::Choose)));
    if let Some((habit, _)) = dialog.to_practise() {
        answers.push((format!("Practise: {}", habit.title().to_lowercase()), Answer::Practise));
    }
    if let Some(theme) = dialog.theme() {
        answers.push((format!("Lesson: {}", BuiltIn::teaching(theme).title()), Answer::Lesson));
    }
    if dialog.list.is_some() {
        answers.push(("Back to the report".to_owned(), Answer::Back));
    } else if dialog.page.report.waiting > 0 {
        answers.push(("Take in the games reviewed since".to_owned(), Answer::Refresh));
    }
    answers
}

fn in_words(row: &Row) -> String {
    let figures = match &row.figures {
        Figures::Habit(figures, change) => figures.in_words(*change),
        Figures::Words(words) => words.clone(),
        Figures::Games(tally) => tally.score_in_words(),
    };
    format!("{}: {figures}", row.topic.title())
}
