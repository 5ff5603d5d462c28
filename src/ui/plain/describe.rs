//! Answers to questions about the board, in lines that read well aloud.

use arbiter::{
    engine::{Coords, Role, Square},
    notation::fen,
};

use super::words::Query;
use crate::{
    collections::samples::SAMPLES,
    ui::{
        activities::exercise::Exercise,
        commands::{SECTIONS, Scope},
        narration,
        notice::capitalized,
        rules::Rules,
        shell::app::App,
    },
};

pub fn answer(app: &App, query: Query) -> Vec<String> {
    let (rules, labels) = (app.activity.rules(), app.cx.labels);
    match query {
        Query::Board => narration::pieces(rules, labels, None, None),
        Query::Pieces(color, role) => narration::pieces(rules, labels, color, role),
        Query::Rank(rank) => {
            vec![along(rules, labels, &format!("Rank {}", rank + 1), |it| it.rank() == rank)]
        }
        Query::File(file) => {
            let name = format!("File {}", char::from(b'a' + file));
            vec![along(rules, labels, &name, |it| it.file() == file)]
        }
        Query::What(square) => vec![narration::square(rules, square, labels) + "."],
        Query::Moves(_)
            if app.activity.scope() == Scope::Puzzle && !app.activity.follows_rules() =>
        {
            vec!["That would give the answer away.".into()]
        }
        Query::Moves(Some(from)) => vec![destinations(rules, labels, from)],
        Query::Moves(None) if rules.movable().is_empty() => vec!["There are no moves.".into()],
        Query::Moves(None) => {
            rules.movable().into_iter().map(|from| destinations(rules, labels, from)).collect()
        }
        Query::History => match history(app) {
            lines if lines.is_empty() => vec!["No moves yet.".into()],
            lines => lines,
        },
        Query::Fen => vec![match rules {
            Rules::Game(game) => fen::write(game.position()),
            Rules::Exercise(_) => "An exercise board has no turns, so it has no FEN.".into(),
        }],
        Query::Status => app.activity.speech(&app.cx),
        Query::Samples => {
            let listed = (1..).zip(SAMPLES).map(|(n, sample)| format!("{n}: {}.", sample.title()));
            listed.chain(["Type \"sample\" and a number to open one.".into()]).collect()
        }
        Query::Help => help(app),
    }
}

fn history(app: &App) -> Vec<String> {
    match (app.activity.downcast::<Exercise>(), app.activity.rules()) {
        (Some(exercise), _) => exercise.history(app.cx.labels),
        (_, Rules::Game(game)) => narration::history(game, app.cx.labels),
        _ => Vec::new(),
    }
}

/// A line for each group of commands.
fn help(app: &App) -> Vec<String> {
    let mut lines = vec!["To move, type it: e4, Nf3, e2e4 or O-O.".to_owned()];
    for sections in SECTIONS.chunk_by(|one, other| one.group == other.group) {
        let here = sections
            .iter()
            .filter(|it| !it.scope.has_fixed_keys() || it.scope == app.activity.scope());
        let said = here.flat_map(|it| it.specs).filter_map(|it| {
            let argument = it.argument.map(|it| format!(" {it}")).unwrap_or_default();
            Some(format!(" {}{argument}: {}.", it.word?, it.title.trim_end_matches('?')))
        });
        let said = Some(said.collect::<String>()).filter(|it| !it.is_empty());
        lines.extend(said.map(|it| format!("{}.{it}", sections[0].group.title())));
    }
    lines
}

fn along(rules: Rules, labels: Coords, name: &str, is_on: impl Fn(&Square) -> bool) -> String {
    let piece = |square| Some(format!("{} on {}", rules.piece_at(square)?, labels.label(square)));
    match &Square::all().filter(is_on).filter_map(piece).collect::<Vec<_>>()[..] {
        [] => format!("{name} is empty."),
        pieces => format!("{name}: {}.", pieces.join(", ")),
    }
}

/// Like the status line's list, with captures in words.
fn destinations(rules: Rules, labels: Coords, from: Square) -> String {
    let (Some(piece), None) = (rules.piece_at(from), rules.why_no_moves(from)) else {
        return narration::destinations(rules, from, labels).text;
    };
    let is_castling = |to: Square| {
        matches!(rules, Rules::Game(_))
            && piece.role() == Role::King
            && (from.file().abs_diff(to.file()) > 1
                || rules.piece_at(to).is_some_and(|other| other.color() == piece.color()))
    };
    let squares: Vec<String> = (rules.destinations(from).iter())
        .map(|it| match (labels.label(it.to), it.captures, rules.piece_at(it.to)) {
            (to, true, Some(prey)) => format!("{to} taking the {}", prey.role()),
            (to, true, None) => format!("{to} taking en passant"),
            (to, ..) if is_castling(it.to) => format!("{to} castling"),
            (to, ..) => to,
        })
        .collect();
    let name = capitalized(piece.role().name());
    format!("{name} on {}: {}.", labels.label(from), squares.join(", "))
}
