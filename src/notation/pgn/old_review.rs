//! The migration of reviews from before the `[%review]` command, which were mixed into people's
//! notes. This is the only place that looks for a review's English in a comment.

use std::{collections::HashSet, iter};

use super::review::{is_reason, remove_glyph, take_reason};
use crate::{
    engine::{Color, Move},
    game::{Checksum, Evaluation, Game, NodeId, ReviewGrade, ReviewNote},
    notation::san,
};

/// On the last move, where nothing else showed a review.
const REVIEWED: &str = "reviewed";
const SUMMARY: &str = "The game turned on ";
/// How a review's sentences started. None followed the one that names the better move.
const OPENINGS: [&str; 6] = ["This ", "It ", "The ", "After ", "Stronger still ", ADVICE];
const ADVICE: &str = "Better was ";
/// The half-moves of a better line that did not mate.
const LINE_LENGTH: usize = 8;
/// In centipawns. With no reason, a grade on a move that loses less was left by an earlier review.
const LEAST_LOSS: i64 = 20;

/// Moves an old review's part of the main line's notes into [`ReviewNote`]s.
pub(super) fn migrate(game: &mut Game) {
    let is_marked =
        |id: NodeId| game[id].notes().commands.iter().any(|it| is_reason(it) || it == REVIEWED);
    let nodes = || iter::once(NodeId::START).chain(game.main_line());
    if !game.main_line().any(is_marked) || nodes().any(|id| game[id].notes().review.is_some()) {
        return;
    }
    let moves = Vec::from_iter(game.main_line());
    // Backwards, since a move's loss takes the evaluation before it.
    for &id in moves.iter().rev() {
        migrate_move(game, id);
    }
    if game[moves[0]].notes().review.as_ref().is_some_and(|it| it.grade.is_some_and(is_bad))
        && let eval @ Some(_) = take_eval(game, NodeId::START)
    {
        let reason = take_reason(game.notes_mut(NodeId::START));
        let note = ReviewNote { eval, reason, ..ReviewNote::default() };
        game.notes_mut(NodeId::START).review = Some(Box::new(note));
    }
}

fn is_bad(grade: ReviewGrade) -> bool {
    !matches!(grade, ReviewGrade::Brilliant | ReviewGrade::Great)
}

fn migrate_move(game: &mut Game, id: NodeId) {
    let loses = loss(game, id).is_none_or(|it| it >= LEAST_LOSS);
    let mut note = ReviewNote { eval: take_eval(game, id), ..ReviewNote::default() };
    let notes = game.notes_mut(id);
    let was_marked = notes.commands.extract_if(.., |it| it == REVIEWED).count() > 0;
    note.reason = take_reason(notes);
    if let Some(at) = notes.comment.rfind(SUMMARY)
        && notes.comment[at + SUMMARY.len()..].starts_with(|c: char| c.is_ascii_digit())
    {
        let end = at + sentence_length(&notes.comment[at..]);
        note.summary = cut(&mut notes.comment, at, end);
    }
    if let Some((grade, at, start)) = last_grade(&notes.comment)
        && (note.reason.is_some() || is_bad(grade) && loses)
    {
        let end = start + text_length(&notes.comment[start..]);
        note.text = cut(&mut notes.comment, at, end).split_off(start - at);
        note.grade = Some(grade);
        remove_glyph(notes, grade);
    }
    if note.grade.is_some_and(is_bad)
        && let Some(first) = better(game, id, &note.text)
    {
        note.better = game[first].last_move();
        note.added_line = added_line(game, first).map(|moves| Checksum::of_moves(&moves));
    }
    if was_marked || note != ReviewNote::default() || game[id].position().is_checkmate() {
        game.notes_mut(id).review = Some(Box::new(note));
    }
}

/// A review wrote no depth.
fn take_eval(game: &mut Game, id: NodeId) -> Option<Evaluation> {
    let notes = game.notes_mut(id);
    notes.eval.take_if(|_| notes.depth.is_none())
}

/// For the mover, in centipawns.
fn loss(game: &Game, id: NodeId) -> Option<i64> {
    let for_white = |id: NodeId| match game[id].notes().eval? {
        Evaluation::Centipawns(value) => Some(i64::from(value)),
        Evaluation::Mate(moves) => Some(i64::from(moves.signum()) << 32),
    };
    let change = for_white(id)? - for_white(game[id].parent()?)?;
    Some(if game[id].position().turn() == Color::White { change } else { -change })
}

/// The last grade that heads a review's words: where it stands, and where those start.
fn last_grade(comment: &str) -> Option<(ReviewGrade, usize, usize)> {
    let find = |grade: ReviewGrade| {
        let heading = format!("{}. ", grade.name());
        let at = comment.rfind(&heading)?;
        Some((grade, at, at + heading.len())).filter(|it| opens_sentence(&comment[it.2..]))
    };
    ReviewGrade::ALL.into_iter().filter_map(find).max_by_key(|&(_, at, _)| at)
}

fn opens_sentence(text: &str) -> bool {
    OPENINGS.iter().any(|it| text.starts_with(it))
}

/// Of the review's sentences at the start of a text, to which a person may have added.
fn text_length(text: &str) -> usize {
    let mut start = 0;
    loop {
        let end = start + sentence_length(&text[start..]);
        let goes_on = text[end..].strip_prefix(' ').is_some_and(opens_sentence);
        if !goes_on || text[start..].starts_with(ADVICE) {
            return end;
        }
        start = end + 1;
    }
}

/// Up to the first full stop that ends a word other than a move number.
fn sentence_length(text: &str) -> usize {
    let mut end = 0;
    for word in text.split_inclusive([' ', '\n']) {
        let bare = word.trim_ascii_end();
        let is_number = bare.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit());
        if bare.ends_with('.') && !is_number || word.ends_with('\n') {
            return end + bare.len();
        }
        end += word.len();
    }
    end
}

/// Takes a part out of a comment, with the space that set it off.
fn cut(comment: &mut String, start: usize, end: usize) -> String {
    let part = comment[start..end].to_owned();
    let (before, after) = (comment[..start].trim_ascii_end(), &comment[end..]);
    *comment = format!("{before}{after}").trim_ascii().to_owned();
    part
}

/// The only alternative to a move, or else the one that the sentence names.
fn better(game: &Game, id: NodeId, sentence: &str) -> Option<NodeId> {
    let parent = &game[game[id].parent()?];
    let words = HashSet::<&str>::from_iter(sentence.split([' ', ',', '.', ':']));
    let is_named = |id: &NodeId| {
        game[*id].last_move().is_some_and(|mv| words.contains(&*san::write(parent.position(), mv)))
    };
    match &parent.children()[1..] {
        [only] => Some(*only),
        others => others.iter().copied().find(is_named),
    }
}

/// A line that does not look like a review's may be a person's.
fn added_line(game: &Game, first: NodeId) -> Option<Vec<Move>> {
    let last = iter::successors(Some(first), |&id| game[id].children().first().copied()).last()?;
    let moves = game.bare_line(first)?;
    (moves.len() == LINE_LENGTH || game[last].position().is_checkmate()).then_some(moves)
}
