//! A worksheet as one HTML page that needs nothing beside it.

use arbiter::engine::{Bitboard, Color};

use super::Exercise;
use crate::{
    letters::Letters,
    picture::{
        diagram::Diagram,
        file::{escaped, printed},
    },
    printable::printable,
};

const STYLE: &str = include_str!("../../../assets/worksheet.css");
/// As many as fit both A4 and Letter.
const ON_A_SHEET: usize = 6;
/// A lesson's text needs the whole width beside its diagram.
const ON_A_LESSON_SHEET: usize = 3;
/// In characters. More would not fit beside a diagram.
const LONGEST_TITLE: usize = 70;
const LONGEST_TEXT: usize = 2000;

fn text(text: &str, longest: usize) -> String {
    let is_cut = text.chars().nth(longest).is_some();
    let kept: String = text.chars().take(longest).chain(is_cut.then_some('…')).collect();
    escaped(&printable(&kept))
}

/// Pupils see the side that they are to move at the bottom.
fn svg(exercise: &Exercise, dots: Bitboard) -> String {
    let diagram = Diagram { shapes: exercise.shapes.clone(), ..Diagram::of_board(exercise.board) };
    printed(&diagram, exercise.turn == Some(Color::Black), dots)
}

fn question((number, exercise): (usize, &Exercise)) -> String {
    let turn = exercise
        .turn
        .map(|it| format!("<p class=\"turn\"><i class=\"{}\"></i>{it} to move</p>", it.name()));
    let title = Some(&exercise.title)
        .filter(|it| !it.is_empty())
        .map(|it| format!("<p class=\"title\">{}</p>", text(it, LONGEST_TITLE)));
    let words = [&exercise.text, &exercise.question].into_iter().filter(|it| !it.is_empty());
    let words: String = words.map(|it| format!("<p>{}</p>", text(it, LONGEST_TEXT))).collect();
    let has_diagram = exercise.board.pieces().next().is_some() || !exercise.shapes.is_empty();
    let diagram = (has_diagram || exercise.text.is_empty()).then(|| svg(exercise, Bitboard::EMPTY));
    let room = if exercise.question.is_empty() { "" } else { "<div class=\"room\"><hr><hr></div>" };
    format!(
        "<figure>\n{}<figcaption><h2>{number}</h2>{}{}{words}</figcaption>\n{room}</figure>\n",
        diagram.unwrap_or_default(),
        turn.unwrap_or_default(),
        title.unwrap_or_default(),
    )
}

fn answer((number, exercise): (usize, &Exercise)) -> String {
    let marked = exercise.squares.map(|it| svg(exercise, it)).unwrap_or_default();
    format!("<li><b>{number}</b>{marked}<p>{}</p></li>\n", text(&exercise.answer, LONGEST_TEXT))
}

pub fn html(title: &str, exercises: &[Exercise], letters: Letters) -> String {
    let with_letters = |it: &Exercise| {
        let [text, answer] = [&it.text, &it.answer].map(|it| letters.shown(it).into_owned());
        Exercise { text, answer, ..it.clone() }
    };
    let exercises = &Vec::from_iter(exercises.iter().map(with_letters));
    let (title, numbered) = (text(title, LONGEST_TITLE), Vec::from_iter((1..).zip(exercises)));
    let (class, on_a_sheet) = match exercises.iter().any(|it| !it.text.is_empty()) {
        true => ("sheet lesson", ON_A_LESSON_SHEET),
        false => ("sheet", ON_A_SHEET),
    };
    let sheet = |exercises: &[_]| {
        let questions: String = exercises.iter().copied().map(question).collect();
        format!(
            "<section class=\"{class}\">\n<header><h1>{title}</h1><span>Name</span></header>\n{questions}</section>\n"
        )
    };
    let sheets: String = numbered.chunks(on_a_sheet).map(sheet).collect();
    let answers: String =
        numbered.iter().copied().filter(|it| !it.1.answer.is_empty()).map(answer).collect();
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
         <style>\n{STYLE}</style>\n</head>\n<body>\n{sheets}<section class=\"answers\">\n\
         <header><h1>Answers: {title}</h1></header>\n<ul>\n{answers}</ul>\n</section>\n</body>\n</html>\n"
    )
}
