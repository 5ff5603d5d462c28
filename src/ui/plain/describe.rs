//! Answers to questions about the board, in lines that read well aloud.

use arbiter::{
    engine::{Color, Coords, Role, Square},
    game::{Game, NodeId},
    notation::{
        fen, san,
        setup::{Statement, Verdict},
    },
};

use super::words::{HELP, Query};
use crate::{
    library::samples::SAMPLES,
    ui::{
        app::App,
        narration,
        notice::{self, Notice, capitalized},
        rules::Rules,
        screen::{Activity, Class, Phase, Screen, Step, clock_text},
    },
};

pub fn answer(app: &App, query: Query) -> Vec<String> {
    let (rules, labels) = (app.screen.rules(), app.labels);
    match query {
        Query::Board => pieces(rules, labels, None, None),
        Query::Pieces(color, role) => pieces(rules, labels, color, role),
        Query::Rank(rank) => {
            vec![along(rules, labels, &format!("Rank {}", rank + 1), |it| it.rank() == rank)]
        }
        Query::File(file) => {
            let name = format!("File {}", char::from(b'a' + file));
            vec![along(rules, labels, &name, |it| it.file() == file)]
        }
        Query::What(square) => vec![narration::square(rules, square, labels) + "."],
        Query::Moves(Some(from)) => vec![destinations(rules, labels, from)],
        Query::Moves(None) if rules.movable().is_empty() => vec!["There are no moves.".into()],
        Query::Moves(None) => {
            rules.movable().into_iter().map(|from| destinations(rules, labels, from)).collect()
        }
        Query::History => history(app),
        Query::Fen => vec![match rules {
            Rules::Game(game) => fen::write(game.position()),
            Rules::Exercise(_) => "An exercise board has no turns, so it has no FEN.".into(),
        }],
        Query::Status => standing(app, true),
        Query::Samples => {
            let listed = (1..).zip(SAMPLES).map(|(n, sample)| format!("{n}: {}.", sample.title()));
            listed.chain(["Type \"sample\" and a number to open one.".into()]).collect()
        }
        Query::Help => HELP.iter().map(ToString::to_string).collect(),
    }
}

pub fn notice(notice: &Notice) -> String {
    match notice.heading {
        // The text names the check after the move that gave it.
        "" | "Check" => notice.text.clone(),
        heading if notice.text.is_empty() => format!("{heading}."),
        heading if heading.ends_with('?') => format!("{heading} {}", notice.text),
        heading => format!("{heading}: {}", notice.text),
    }
}

/// The last move or step, and what comes next. The screen's status line leaves out the move that
/// ended a game, since the board shows it.
pub fn standing(app: &App, with_final_move: bool) -> Vec<String> {
    if let Some(class) = app.class() {
        return lesson(class, app.labels);
    }
    let game = match app.screen.rules() {
        Rules::Game(game) => Some(game),
        Rules::Exercise(_) => None,
    };
    let (running, over) = match game {
        Some(game) if game.outcome().is_some() => (None, Some(game)),
        running => (running, None),
    };
    let final_move =
        over.filter(|_| with_final_move).and_then(|game| played(game, game.current(), app.labels));
    let step = match &app.screen {
        Screen::Exercise(it) if it.reached() > 0 => {
            Some(format!("Step {} of {}.", it.reached(), it.rows().len()))
        }
        _ => None,
    };
    let status = app.screen.standing(app.labels).as_ref().map(notice);
    let turn = match app.solving() {
        Some(solving) => Some(solving.spoken(app.practice.progress.rating)),
        None => running.map(|game| narration::turn(game) + "."),
    };
    let play = app.screen.play_ref();
    let comment = game.and_then(|game| narration::comment(game[game.current()].notes()));
    let clocks = play.and_then(|play| {
        let [white, black] = Color::ALL.map(|side| play.shown_time(side).map(clock_text));
        Some(format!(
            "White {}, Black {}{}.",
            white?,
            black?,
            if play.is_paused { ", paused" } else { "" }
        ))
    });
    let advice = app.coaching_status().filter(|_| !app.awaits_advice()).as_ref().map(notice);
    let comment = advice.or(comment);
    [final_move, status, comment, step, clocks, turn].into_iter().flatten().collect()
}

/// A new step is told with its board, and the marked squares are named.
fn lesson(class: &Class, labels: Coords) -> Vec<String> {
    let mut lines = Vec::from_iter(class.standing(labels).as_ref().map(notice));
    if class.is_untouched() {
        let (title, count) = (&class.lesson.title, class.solved.len());
        lines.insert(0, format!("{title}, step {} of {count}.", class.at + 1));
        lines.extend(pieces(class.rules(), labels, None, None));
        lines.push(class.task());
    }
    let marked: Vec<String> =
        class.targets().in_reading_order().map(|it| labels.label(it)).collect();
    lines.extend((!marked.is_empty()).then(|| format!("Marked: {}.", marked.join(", "))));
    lines.extend((class.phase == Phase::Solved).then(|| "Type \"next\" to go on.".to_owned()));
    lines
}

pub fn title(screen: &Screen) -> Option<String> {
    let title = match screen {
        Screen::Play(play) => play.title.as_ref()?,
        Screen::Editor(_) | Screen::Drill(_) => return None,
        Screen::Lesson(class) => &class.lesson.title,
        Screen::Puzzle(solving) => &solving.title,
        Screen::Exercise(exercise) => &exercise.title,
    };
    Some(format!("Opened: {title}"))
}

/// A line for each side: `White: king on e1; rooks on a1 and h1.`
fn pieces(rules: Rules, labels: Coords, color: Option<Color>, role: Option<Role>) -> Vec<String> {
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

fn history(app: &App) -> Vec<String> {
    let lines: Vec<String> = match &app.screen {
        Screen::Play(_) | Screen::Puzzle(_) => {
            let Rules::Game(game) = app.screen.rules() else { return Vec::new() };
            let mut ids: Vec<NodeId> =
                std::iter::successors(Some(game.current()), |&id| game[id].parent()).collect();
            ids.reverse();
            ids.into_iter().filter_map(|id| played(game, id, app.labels)).collect()
        }
        Screen::Editor(_) | Screen::Lesson(_) | Screen::Drill(_) => Vec::new(),
        Screen::Exercise(exercise) => {
            let line = |(n, row)| format!("Step {n}: {}.", step(row, app.labels));
            (1..).zip(exercise.rows()).map(line).collect()
        }
    };
    if lines.is_empty() { vec!["No moves yet.".into()] } else { lines }
}

fn played(game: &Game, id: NodeId, labels: Coords) -> Option<String> {
    let (before, mv) = (game[game[id].parent()?].position(), game[id].last_move()?);
    let sentence = narration::played(before, mv, labels);
    Some(format!("{} {}: {sentence}", san::number(before), san::write(before, mv)))
}

fn step(step: &Step, labels: Coords) -> String {
    let spots: Vec<String> = step.spots().iter().map(|spot| spot.label(labels)).collect();
    let piece = step.piece.map_or("move".to_owned(), |piece| piece.to_string());
    let attempt = match &step.statement {
        Statement::Place { .. } => format!("{piece} on {}", spots.concat()),
        Statement::Move { .. } => format!("{piece} {}", spots.join(" to ")),
        Statement::Turn(color) => format!("turn {}", color.name()),
        _ => format!("line {}", step.line.unwrap_or_default()),
    };
    let verdict = match &step.verdict {
        Verdict::Refused(refusal, _) => notice::kind(refusal),
        Verdict::BadPosition(..) => "bad position",
        Verdict::Unreadable(_) => "unreadable",
        Verdict::Placed => "placed",
        Verdict::Moved => "moved",
        _ => "the game starts",
    };
    format!("{attempt}, {}", verdict.to_lowercase())
}
