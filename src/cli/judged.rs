//! A judged move as a JSON object.

use arbiter::{
    engine::{Bitboard, Move, Position},
    notation::{fen, san},
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::coach::{
    habit::Habit,
    reason::{Claim, Reason, Won},
    verdict::Quality,
};

#[derive(Serialize)]
pub struct JudgedOutput {
    san: String,
    grade: String,
    lost: f64,
    findable: Option<f64>,
    best: Option<String>,
    line: Vec<String>,
    reason: Option<&'static str>,
    missed: bool,
    habit: Option<Habit>,
    themes: Vec<String>,
    squares: Vec<String>,
    message: String,
    attackers: Vec<String>,
    victims: Vec<String>,
    claims: Vec<Value>,
    fen: String,
}

impl JudgedOutput {
    /// The reason's text is the whole message. A null move is `None`.
    pub fn new(
        before: &Position,
        played: Option<Move>,
        quality: Quality,
        lost: f32,
        findable: Option<f32>,
        best: Option<Move>,
        reason: &Reason,
    ) -> JudgedOutput {
        let names =
            |squares: Bitboard| Vec::from_iter(squares.in_reading_order().map(|it| it.to_string()));
        let start = played
            .filter(|_| !reason.is_missed)
            .and_then(|mv| before.play(mv).ok())
            .unwrap_or(*before);
        let mut themes = Vec::from_iter(reason.themes.iter().map(|it| it.code().to_owned()));
        themes.extend(reason.mate_in.map(|moves| format!("mate-in-{moves}")));
        JudgedOutput {
            san: played.map_or("--".to_owned(), |mv| san::write(before, mv)),
            grade: quality.name().to_lowercase(),
            lost: (f64::from(lost) * 10.0).floor() / 10.0,
            findable: findable.map(|it| (f64::from(it) * 1000.0).round() / 1000.0),
            best: best.map(|mv| san::write(before, mv)),
            line: in_san(start, &reason.line),
            reason: reason.theme.map(|it| it.code()),
            missed: reason.is_missed,
            habit: quality.grade().and(played).map(|mv| Habit::of(before, mv, reason)),
            themes,
            squares: [names(reason.actors), names(reason.victims)].concat(),
            message: reason.text.to_string(),
            attackers: names(reason.actors),
            victims: names(reason.victims),
            claims: reason.claims.iter().map(claim).collect(),
            fen: fen::write(before),
        }
    }
}

fn in_san(start: Position, moves: &[Move]) -> Vec<String> {
    let names = moves.iter().scan(start, |position, &mv| {
        let name = san::write(position, mv);
        *position = position.play(mv).ok()?;
        Some(name)
    });
    names.collect()
}

fn claim(Claim { start, line, won }: &Claim) -> Value {
    let (fen, line) = (fen::write(start), in_san(*start, line));
    match won {
        Won::Mate(moves) => json!({"mate": moves, "fen": fen, "line": line}),
        Won::Material(pawns) => json!({"material": pawns, "fen": fen, "line": line}),
    }
}
