//! A puzzle in words.

use arbiter::{engine::Square, notation::san};

use super::{running::clock, state::PuzzleActivity};
use crate::{
    collections::courses::BuiltIn,
    printable::printable,
    training::{
        practice::PuzzleSource,
        puzzle::{FirstTry, Stage, in_words, is_telling},
    },
    ui::{
        activity::Context,
        commands::Action,
        narration,
        notice::{Notice, Tone, capitalized},
    },
};

/// In characters.
const LONGEST_REMARK: usize = 1000;

/// The task, or how it went.
pub fn task(solving: &PuzzleActivity) -> (Tone, String) {
    match (solving.attempt.stage(), solving.attempt.first_try()) {
        (Stage::Solving, _) if solving.is_turned() && !solving.attempt.has_begun() => {
            let (own, other) = (!solving.side(), solving.side());
            (Tone::Plain, format!("What does {own}'s last move allow? Play {other}'s answer"))
        }
        (Stage::Solving, _) => (Tone::Plain, format!("Find the best move for {}", solving.side())),
        (Stage::Checking, _) => (Tone::Plain, "Checking that move".to_owned()),
        (Stage::Wrong(_), _) => (Tone::Bad, "Not that one".to_owned()),
        (Stage::Shown, _) => (Tone::Plain, "The solution".to_owned()),
        (_, Some(FirstTry::Solved)) => (Tone::Good, "Solved".to_owned()),
        (_, Some(FirstTry::SolvedWithHints)) => (Tone::Good, "Solved with a hint".to_owned()),
        (Stage::Solved, _) => (Tone::Good, "Solved in the end".to_owned()),
    }
}

/// The rating and the themes, which would give the puzzle away until it is over.
pub fn details(solving: &PuzzleActivity, cx: &Context) -> Vec<String> {
    if !solving.attempt.is_over() {
        return Vec::new();
    }
    let puzzle = &solving.attempt.puzzle;
    let telling = puzzle.themes.iter().filter(|it| is_telling(it));
    let themes = telling.map(|theme| in_words(theme)).collect::<Vec<_>>().join(", ");
    // A file's names help to find a puzzle in it again. The built-in ones are mere checksums.
    let is_named = matches!(solving.source, PuzzleSource::File(_)) && !cx.user.is_beginner();
    let id = (is_named && !puzzle.id.is_empty()).then(|| format!("puzzle {}", puzzle.id));
    let rating = puzzle.rating.map(|rating| format!("rated {rating}"));
    let name = id.into_iter().chain(rating).collect::<Vec<_>>().join(", ");
    let advice = lesson_advice(solving, cx).unwrap_or_default();
    let lines = [themes, name, advice].into_iter().filter(|it| !it.is_empty());
    lines.map(|line| capitalized(&printable(&line))).collect()
}

/// After a miss in a theme that has had several.
fn lesson_advice(solving: &PuzzleActivity, cx: &Context) -> Option<String> {
    let theme = solving.point.as_ref()?.theme?;
    let lesson = BuiltIn::teaching(theme);
    let misses = solving.record.often_missed(lesson.puzzle_theme()?)?;
    let key = cx.key_for(Action::Lesson);
    (solving.attempt.first_try() != Some(FirstTry::Solved))
        .then(|| format!("You have missed {misses} like this: {key} opens \"{}\"", lesson.title()))
}

/// The teacher's title and comment, and the coach's word on the solution.
pub fn remarks(solving: &PuzzleActivity, cx: &Context) -> Vec<String> {
    let attempt = &solving.attempt;
    let title = Some(attempt.puzzle.title.as_str()).filter(|it| {
        !it.is_empty() && (!cx.is_spoken || attempt.is_at_front() && !attempt.has_begun())
    });
    let written = title
        .into_iter()
        .chain(attempt.comment())
        .map(|it| it.chars().take(LONGEST_REMARK).collect::<String>());
    let point = solving.point.as_ref().map(|it| it.text.said(solving.voice(cx)));
    written.map(|it| printable(&it.replace('\n', " ")).into_owned()).chain(point).collect()
}

pub fn solution(solving: &PuzzleActivity) -> String {
    let puzzle = &solving.attempt.puzzle;
    let names = puzzle.solution().iter().scan(*puzzle.position(), |position, &mv| {
        let name = san::write(position, mv);
        *position = position.play(mv).ok()?;
        Some(name)
    });
    names.collect::<Vec<_>>().join(" ")
}

pub fn hint_notice(text: String, squares: &[Square]) -> Notice {
    Notice { line: squares.iter().copied().collect(), ..Notice::new(Tone::Plain, "Hint", text) }
}

pub fn status(solving: &PuzzleActivity, cx: &Context) -> Option<Notice> {
    let theme = solving.point.as_ref().and_then(|it| it.theme);
    Some(Notice { theme, ..standing(solving, cx)? })
}

fn standing(solving: &PuzzleActivity, cx: &Context) -> Option<Notice> {
    let game = &solving.attempt.game;
    let last = narration::standing(game, cx.labels);
    let (tone, heading) = match solving.attempt.stage() {
        Stage::Wrong(why) => {
            return Some(Notice::bad(
                "Not that",
                why.as_ref().map(|it| it.said(solving.voice(cx))).unwrap_or_default(),
            ));
        }
        Stage::Solving if solving.attempt.is_at_front() && solving.attempt.has_begun() => {
            (Tone::Good, "Right")
        }
        Stage::Solved if game.current() == solving.attempt.front() => (Tone::Good, "Solved"),
        _ => return last,
    };
    last.map(|last| Notice { tone, heading, ..last })
}

pub fn lines(solving: &PuzzleActivity, cx: &Context) -> Vec<String> {
    let (game, mut lines) = (&solving.attempt.game, Vec::new());
    if game.outcome().is_some() {
        lines.extend(narration::move_sentence(game, game.current(), cx.labels));
    }
    lines.extend(status(solving, cx).map(|it| it.spoken()));
    lines.extend(remarks(solving, cx));
    let left = solving.run.as_ref().and_then(|it| it.time_left());
    lines.extend(left.map(|it| format!("Time left: {}.", clock(it))));
    lines.push(match solving.attempt.stage() {
        Stage::Solving | Stage::Checking => task(solving).1 + ".",
        Stage::Wrong(_) => "Try another move, or type \"hint\" or \"solution\".".to_owned(),
        Stage::Solved | Stage::Shown => {
            let details: String = details(solving, cx).into_iter().map(|it| it + ". ").collect();
            format!(
                "{details}Your rating is {}. Type \"puzzle\" for the next.",
                solving.record.puzzle_rating.number
            )
        }
    });
    lines
}
