//! A drill in words.

use arbiter::engine::{Bitboard, Color, Coords, Square};

use super::state::{Drill, Problem};
use crate::{
    training::drill::{Reach, Ruling},
    ui::{
        activity::Context,
        narration,
        notice::{Notice, Tone},
        rules::Rules,
    },
};

fn question(drill: &Drill, labels: Coords) -> Option<Notice> {
    let role = drill.game.position().piece_at(drill.piece())?.role();
    let piece = format!("{role} on {}", labels.label(drill.piece()));
    Some(Notice::plain(match drill.problem {
        Problem::Reach { .. } => format!(
            "Mark every square that the {piece} can move to. Then choose the {role} to check."
        ),
        Problem::Legality { case, .. } => {
            format!("May {}'s {piece} go to {}?", Color::White, labels.label(case.to))
        }
    }))
}

fn correction(reach: Reach, marked: Bitboard, labels: Coords) -> Notice {
    let list = |squares: Bitboard| {
        squares.in_reading_order().map(|it| labels.label(it)).collect::<Vec<_>>().join(", ")
    };
    let (missed, wrong) = (reach.squares() & !marked, marked & !reach.squares());
    let refusal = wrong.in_reading_order().find_map(|to| Some((to, reach.refusal(to)?)));
    let mut sentences = Vec::new();
    if !missed.is_empty() {
        sentences.push(format!("You missed {}.", list(missed)));
    }
    if let Some((to, refusal)) = &refusal {
        sentences.push(format!("Not {}: {}", labels.label(*to), refusal.message(labels)));
    }
    if wrong.len() > 1 {
        sentences.push("Put the cursor on another cross for its reason.".into());
    }
    let blame = refusal.map_or(Bitboard::EMPTY, |(_, refusal)| refusal.squares());
    Notice::new(Tone::Bad, "Not quite", sentences.join(" ")).blaming(blame)
}

/// Why the piece can or cannot go to a square, once the answer is in.
pub fn reason(drill: &Drill, to: Square, labels: Coords) -> Option<Notice> {
    let Problem::Reach { reach, marked } = drill.problem else { return None };
    if !drill.is_answered || marked.contains(to) == reach.squares().contains(to) {
        return None;
    }
    let moves = reach.position.moves_from(reach.from);
    Some(match moves.iter().find(|mv| mv.to() == to) {
        Some(&mv) => {
            Notice::new(Tone::Plain, "Missed", narration::played(&reach.position, mv, labels))
        }
        None => Notice::refusal(&reach.refusal(to)?, labels),
    })
}

pub fn status(drill: &Drill, labels: Coords) -> Option<Notice> {
    if !drill.is_answered {
        return question(drill, labels);
    }
    let (tone, heading) =
        if drill.is_right() { (Tone::Good, "Right") } else { (Tone::Bad, "Not quite") };
    let said = match drill.problem {
        Problem::Reach { .. } if drill.is_right() => {
            narration::destinations(Rules::Game(&drill.game), drill.piece(), labels)
        }
        Problem::Reach { reach, marked } => correction(reach, marked, labels),
        Problem::Legality { case, .. } => match case.attempt() {
            Ok(mv) => Notice::plain(format!(
                "It is legal. {}",
                narration::played(&case.position, mv, labels)
            )),
            Err(refusal) => Notice::refusal(&refusal, labels),
        },
    };
    Some(Notice { tone, heading, ..said })
}

/// A question is told with its board, and with how to answer it.
pub fn lines(drill: &Drill, cx: &Context) -> Vec<String> {
    let (rules, labels) = (Rules::Game(&drill.game), cx.labels);
    if drill.is_answered {
        return verdict(drill, cx);
    }
    let mut lines = narration::pieces(rules, labels, None, None);
    match drill.problem {
        Problem::Reach { reach, .. } => {
            let name = rules.piece_at(reach.from).map_or("piece", |piece| piece.role().name());
            let from = labels.label(reach.from);
            lines.push(format!("Where can White's {name} on {from} go? Type every square, like \"c3 d4\", or \"none\"."));
        }
        Problem::Legality { .. } => {
            lines.extend(question(drill, labels).map(|it| it.text + " Type a number."));
            lines.extend((1..).zip(Ruling::ALL).map(|(n, it)| format!("{n}: {}.", it.words()[1])));
        }
    }
    lines
}

/// There is no cursor to put on a wrong square, so each is given its reason.
fn verdict(drill: &Drill, cx: &Context) -> Vec<String> {
    let mut lines = Vec::new();
    match drill.problem {
        Problem::Reach { reach, marked } if !drill.is_right() => {
            lines.push("Not quite.".to_owned());
            for to in (marked ^ reach.squares()).in_reading_order() {
                let why = reason(drill, to, cx.labels).map(|it| it.spoken());
                lines.extend(why.map(|why| format!("{}. {why}", cx.labels.label(to))));
            }
        }
        _ => lines.extend(status(drill, cx.labels).map(|it| it.spoken())),
    }
    let best = cx.user.progress.best(drill.kind.name());
    lines.push(format!("Streak {}, best {best}. Type \"next\" to go on.", drill.streak));
    lines
}
