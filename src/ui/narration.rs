//! The board in words: what the marks show, said in sentences.

use arbiter::{
    engine::{Coords, Move, Position, Square, Wing},
    game::{Game, NodeId, Notes, Shape},
    notation::san,
};

use super::{
    notice::{Notice, Tone, capitalized},
    rules::Rules,
};
use crate::printable::printable;

/// `Knight on f3: g5, xe5, d4`, or why there is no move.
pub fn destinations(rules: Rules, from: Square, labels: Coords) -> Notice {
    if let Some(refusal) = rules.why_no_moves(from) {
        return Notice { tone: Tone::Plain, heading: "", ..Notice::refusal(&refusal, labels) };
    }
    let name = rules.piece_at(from).map_or("piece", |piece| piece.role().name());
    let squares: Vec<String> = rules
        .destinations(from)
        .iter()
        .map(|to| format!("{}{}", if to.captures { "x" } else { "" }, labels.label(to.to)))
        .collect();
    Notice::plain(format!(
        "{} on {}: {}",
        capitalized(name),
        labels.label(from),
        squares.join(", ")
    ))
}

/// `e2: white pawn`.
pub fn square(rules: Rules, square: Square, labels: Coords) -> String {
    let content = rules.piece_at(square).map_or("empty".to_owned(), |piece| piece.to_string());
    format!("{}: {content}", labels.label(square))
}

/// `White's knight goes from g1 to f3.`
pub fn played(before: &Position, mv: Move, labels: Coords) -> String {
    let (side, from, to) = (before.turn(), labels.label(mv.from()), labels.label(mv.to()));
    if let Some(wing) = mv.wing() {
        let wing = if wing == Wing::King { "kingside" } else { "queenside" };
        return format!("{side} castles {wing}.");
    }
    let deed = match before.captured_by(mv) {
        Some(_) if mv.is_en_passant() => format!("on {from} takes en passant on {to}"),
        Some(role) => format!("on {from} takes the {role} on {to}"),
        None => format!("goes from {from} to {to}"),
    };
    let promotion = mv.promotion().map(|role| format!(" and becomes a {role}"));
    format!("{side}'s {} {deed}{}.", mv.role(), promotion.unwrap_or_default())
}

/// The result, or else the last move, a check and a draw that may be claimed.
pub fn standing(game: &Game, labels: Coords) -> Option<Notice> {
    if let Some(outcome) = game.outcome() {
        return Some(Notice::new(Tone::Good, outcome.score(), format!("{outcome}.")));
    }
    let (node, position) = (&game[game.current()], game.position());
    let last = node.parent().zip(node.last_move()).map(|(parent, mv)| {
        let before = game[parent].position();
        format!(
            "{} {}: {}",
            san::number(before),
            san::write(before, mv),
            played(before, mv, labels)
        )
    });
    let claim = game.claims().first().map(|claim| format!("A draw may be claimed by {claim}."));
    let sentences: Vec<String> =
        [last, check(position, labels), claim].into_iter().flatten().collect();
    let (tone, heading) =
        if position.is_check() { (Tone::Bad, "Check") } else { (Tone::Plain, "") };
    (!sentences.is_empty()).then(|| Notice::new(tone, heading, sentences.join(" ")))
}

fn check(position: &Position, labels: Coords) -> Option<String> {
    let name = |square| {
        Some(format!("the {} on {}", position.piece_at(square)?.role(), labels.label(square)))
    };
    let checkers: Vec<String> = position.checkers().in_reading_order().filter_map(name).collect();
    (!checkers.is_empty())
        .then(|| format!("{} is in check from {}.", position.turn(), checkers.join(" and ")))
}

/// `White to move`, or the result.
pub fn turn(game: &Game) -> String {
    match game.outcome() {
        Some(outcome) => outcome.to_string(),
        None => format!("{} to move", game.position().turn()),
    }
}

/// The move that led to a node, with its judgement: `Nf3!`.
pub fn move_name(game: &Game, id: NodeId) -> String {
    let played = game[id].parent().zip(game[id].last_move());
    let name =
        played.map_or("--".to_owned(), |(parent, mv)| san::write(game[parent].position(), mv));
    let judgement = |&nag: &u8| JUDGEMENTS.get(usize::from(nag).checked_sub(1)?);
    name + game[id].notes().nags.iter().find_map(judgement).map_or("", |(sign, _)| sign)
}

/// The judgements of a move, in the order of their numbers in PGN from `$1`.
pub const JUDGEMENTS: [(&str, &str); 6] = [
    ("!", "good"),
    ("?", "mistake"),
    ("!!", "brilliant"),
    ("??", "blunder"),
    ("!?", "interesting"),
    ("?!", "dubious"),
];

/// A move's evaluation, assessments and arrows, in words.
pub fn signs(notes: &Notes) -> Option<String> {
    let assessment = |&nag: &u8| {
        let words = match nag {
            0..=6 => return None,
            7 | 8 => "only move",
            10..=12 => "equal",
            13 => "unclear",
            14 => "White is slightly better",
            15 => "Black is slightly better",
            16 => "White is better",
            17 => "Black is better",
            18 | 20 => "White is winning",
            19 | 21 => "Black is winning",
            22 | 23 => "zugzwang",
            36 | 37 => "with the initiative",
            40 | 41 => "with an attack",
            44 | 45 => "with compensation",
            132 | 133 => "with counterplay",
            146 => "a novelty",
            _ => return Some(format!("${nag}")),
        };
        Some(words.to_owned())
    };
    let shapes = notes.shapes.iter().map(|Shape { from, to, .. }| {
        if from == to { from.to_string() } else { format!("{from}→{to}") }
    });
    let evaluation = notes.eval.iter().map(ToString::to_string);
    let words: Vec<String> =
        evaluation.chain(notes.nags.iter().filter_map(assessment)).chain(shapes).collect();
    (!words.is_empty()).then(|| words.join(", "))
}

/// A move's comments as one paragraph.
pub fn comment(notes: &Notes) -> Option<String> {
    let words: Vec<&str> =
        notes.before.split_whitespace().chain(notes.comment.split_whitespace()).collect();
    (!words.is_empty()).then(|| printable(&words.join(" ")).into_owned())
}
