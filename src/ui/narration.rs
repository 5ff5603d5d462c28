//! The board in words: what the marks show, said in sentences.

use std::iter;

use arbiter::{
    engine::{Color, Coords, Move, Position, Role, Square, Wing},
    game::{Game, NodeId, Notes, Shape},
    notation::san,
};

use super::{
    notice::{Notice, Tone, capitalized},
    rules::Rules,
};
use crate::{coach::openings, printable::printable, training::lesson::Ply, ui::notice::Topic};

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

pub fn hint(rules: Rules, ply: Ply, labels: Coords) -> Notice {
    let (from, to) = ply.squares();
    let role = rules.piece_at(from).map_or("piece", |it| it.role().name());
    let promotion = ply.in_game().and_then(|it| it.promotion());
    let choice = promotion.map(|it| format!(", and make it a {it}")).unwrap_or_default();
    let [from, to] = [from, to].map(|it| labels.label(it));
    Notice::new(Tone::Plain, "Hint", format!("Move the {role} from {from} to {to}{choice}."))
}

/// `White's knight goes from g1 to f3.`
pub fn played(before: &Position, mv: Move, labels: Coords) -> String {
    let (side, from, to) = (before.turn(), labels.label(mv.from()), labels.label(mv.to()));
    if let Some(wing) = mv.wing() {
        let wing = if wing == Wing::King { "kingside" } else { "queenside" };
        return format!("{side} castles {wing}.");
    }
    let action = match before.captured_by(mv) {
        Some(_) if mv.is_en_passant() => format!("on {from} takes en passant on {to}"),
        Some(role) => format!("on {from} takes the {role} on {to}"),
        None => format!("goes from {from} to {to}"),
    };
    let promotion = mv.promotion().map(|role| format!(" and becomes a {role}"));
    format!("{side}'s {} {action}{}.", mv.role(), promotion.unwrap_or_default())
}

/// The result, or else the last move, a check and a draw that may be claimed.
pub fn standing(game: &Game, labels: Coords) -> Option<Notice> {
    if let Some(outcome) = game.outcome() {
        let why = no_mate(game, labels).unwrap_or(Notice::plain(""));
        let text = format!("{outcome}. {}", why.text);
        return Some(Notice::new(Tone::Good, outcome.score(), text.trim_end()).blaming(why.blame));
    }
    let (position, last) = (game.position(), move_sentence(game, game.current(), labels));
    let claim = game.claims().first().map(|claim| format!("A draw may be claimed by {claim}."));
    let sentences: Vec<String> =
        [last, check(position, labels), claim].into_iter().flatten().collect();
    let (tone, heading) =
        if position.is_check() { (Tone::Bad, "Check") } else { (Tone::Plain, "") };
    let topic = if position.is_check() { Topic::Check } else { Topic::Other };
    (!sentences.is_empty())
        .then(|| Notice { topic, ..Notice::new(tone, heading, sentences.join(" ")) })
}

/// Why the game is drawn, if that is for want of a mate.
pub fn no_mate(game: &Game, labels: Coords) -> Option<Notice> {
    let why = game.why_no_mate()?;
    Some(Notice::plain(why.message(labels)).blaming(why.squares()))
}

fn check(position: &Position, labels: Coords) -> Option<String> {
    let name = |square| {
        Some(format!("the {} on {}", position.piece_at(square)?.role(), labels.label(square)))
    };
    let checkers: Vec<String> = position.checkers().in_reading_order().filter_map(name).collect();
    (!checkers.is_empty())
        .then(|| format!("{} is in check from {}.", position.turn(), checkers.join(" and ")))
}

/// The name of a game's opening, after its code unless the reader is a beginner.
pub fn opening(game: &Game, is_beginner: bool) -> Option<String> {
    let it = openings::name(game)?;
    Some(if is_beginner { it.name.to_owned() } else { format!("{} {}", it.eco, it.name) })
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
    let judgement = |nag: u8| JUDGEMENTS.get(usize::from(nag).checked_sub(1)?);
    name + game[id].notes().shown_nags().find_map(judgement).map_or("", |(sign, _)| sign)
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

/// How a position stands, as books mark it.
pub struct Assessment {
    pub nag: u8,
    pub sign: &'static str,
    pub ascii: &'static str,
    pub words: &'static str,
}

pub const ASSESSMENTS: [Assessment; 8] = [
    Assessment { nag: 18, sign: "+−", ascii: "+-", words: "White is winning" },
    Assessment { nag: 16, sign: "±", ascii: "+/-", words: "White is better" },
    Assessment { nag: 14, sign: "⩲", ascii: "+=", words: "White is slightly better" },
    Assessment { nag: 10, sign: "=", ascii: "=", words: "equal" },
    Assessment { nag: 13, sign: "∞", ascii: "~", words: "unclear" },
    Assessment { nag: 15, sign: "⩱", ascii: "=+", words: "Black is slightly better" },
    Assessment { nag: 17, sign: "∓", ascii: "-/+", words: "Black is better" },
    Assessment { nag: 19, sign: "−+", ascii: "-+", words: "Black is winning" },
];

fn assessment_of(nag: u8) -> Option<&'static Assessment> {
    let plain = match nag {
        11 | 12 => 10,
        20 | 21 => nag - 2,
        _ => nag,
    };
    ASSESSMENTS.iter().find(|it| it.nag == plain)
}

/// The sign for how the position after a move stands, if it has one.
pub fn assessment(notes: &Notes, has_unicode: bool) -> Option<&'static str> {
    let found = notes.nags.iter().find_map(|&nag| assessment_of(nag))?;
    Some(if has_unicode { found.sign } else { found.ascii })
}

/// A move's evaluation, assessments and arrows, in words.
pub fn signs(notes: &Notes) -> Option<String> {
    let assessment = |&nag: &u8| {
        let words = match nag {
            0..=6 => return None,
            7 | 8 => "only move",
            10..=21 => assessment_of(nag)?.words,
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
    let shapes = notes.shapes.iter().take(64).map(|Shape { from, to, .. }| {
        if from == to { from.to_string() } else { format!("{from}→{to}") }
    });
    let evaluation = notes.shown_eval().into_iter().map(|it| it.to_string());
    let words: Vec<String> =
        evaluation.chain(notes.nags.iter().take(16).filter_map(assessment)).chain(shapes).collect();
    (!words.is_empty()).then(|| words.join(", "))
}

/// People's comments on a move and then the review's, as one paragraph of about so many characters.
pub fn comment(notes: &Notes, most: usize) -> Option<String> {
    match (people_comment(notes, most), review_comment(notes)) {
        (Some(people), Some(review)) => Some(format!("{people} (Review: {review})")),
        (people, review) => people.or(review),
    }
}

pub fn people_comment(notes: &Notes, most: usize) -> Option<String> {
    paragraph(notes.comments(), most)
}

/// `Blunder. This allows mate in 1: Qh4#.`, and on the last move what decided the game.
pub fn review_comment(notes: &Notes) -> Option<String> {
    let note = notes.review.as_ref()?;
    let heading = note.grade.map(|it| format!("{}.", it.name())).unwrap_or_default();
    paragraph([&*heading, &note.text, &note.summary].into_iter(), LONGEST_REVIEW_COMMENT)
}

/// In characters. Only a forged note is longer.
const LONGEST_REVIEW_COMMENT: usize = 1000;

fn paragraph<'a>(parts: impl Iterator<Item = &'a str>, most: usize) -> Option<String> {
    let text: String = parts.flat_map(|part| part.chars().chain([' '])).take(most).collect();
    let words: Vec<&str> = text.split_whitespace().collect();
    (!words.is_empty()).then(|| printable(&words.join(" ")).into_owned())
}

/// `1. Nf3: White's knight goes from g1 to f3.`
pub fn move_sentence(game: &Game, id: NodeId, labels: Coords) -> Option<String> {
    let (before, mv) = (game[game[id].parent()?].position(), game[id].last_move()?);
    let sentence = played(before, mv, labels);
    Some(format!("{} {}: {sentence}", san::number(before), san::write(before, mv)))
}

/// A sentence for each move up to the current place.
pub fn history(game: &Game, labels: Coords) -> Vec<String> {
    let back = iter::successors(Some(game.current()), |&id| game[id].parent());
    let mut lines: Vec<String> = back.filter_map(|id| move_sentence(game, id, labels)).collect();
    lines.reverse();
    lines
}

/// `1. Nf3!`
pub fn numbered_move(game: &Game, id: NodeId) -> Option<String> {
    Some(format!("{} {}", san::number(game[game[id].parent()?].position()), move_name(game, id)))
}

/// The first of so many problems, and that there are more.
pub fn first_of(first: &str, count: usize) -> String {
    if count > 1 {
        format!("{first} ({} more after this one.)", count - 1)
    } else {
        first.to_owned()
    }
}

/// A line for each side: `White: king on e1; rooks on a1 and h1.`
pub fn pieces(
    rules: Rules,
    labels: Coords,
    color: Option<Color>,
    role: Option<Role>,
) -> Vec<String> {
    let board = rules.board();
    let group = |side: Option<Color>, role: Role| {
        let fits = |&square: &Square| {
            board.piece_at(square).is_some_and(|it| it.color() == side && it.role() == role)
        };
        let mut squares: Vec<Square> = Square::all().filter(fits).collect();
        squares.sort_by_key(|square| (square.file(), square.rank()));
        let names: Vec<String> = squares.into_iter().map(|it| labels.label(it)).collect();
        Some(match names.split_last()? {
            (only, []) => format!("{role} on {only}"),
            (last, others) => format!("{role}s on {} and {last}", others.join(", ")),
        })
    };
    let line = |side: Option<Color>| {
        let roles = Role::ALL.into_iter().rev().filter(|&it| role.is_none_or(|role| role == it));
        let groups: Vec<String> = roles.filter_map(|role| group(side, role)).collect();
        let name = side.map_or("No colour".to_owned(), |side| side.to_string());
        (!groups.is_empty()).then(|| format!("{name}: {}.", groups.join("; ")))
    };
    let sides = [Some(Color::White), Some(Color::Black), None].into_iter();
    let lines: Vec<String> =
        sides.filter(|&side| color.is_none() || side == color).filter_map(line).collect();
    if lines.is_empty() {
        let color = color.map(|color| format!("{} ", color.name())).unwrap_or_default();
        return vec![format!("There are no {color}{}s.", role.map_or("piece", Role::name))];
    }
    lines
}
