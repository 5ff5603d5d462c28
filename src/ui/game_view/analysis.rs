//! What analysis has found, in words.

use arbiter::{
    bot::{
        Report, Score,
        tablebase::{Verdict, Wdl},
        uci::Program,
    },
    engine::{Color, Position},
};

use crate::{
    coach::{review::evaluation, sentence::numbered},
    ui::{
        activity::Context,
        notice::{Notice, Tone},
    },
};

/// In half-moves.
const SPOKEN_LINE: usize = 6;

/// Short enough to stand beside a line.
pub fn score(position: &Position, score: Score) -> String {
    match if position.turn() == Color::White { score } else { -score } {
        Score::TABLE_WIN => "1-0".to_owned(),
        for_white if -for_white == Score::TABLE_WIN => "0-1".to_owned(),
        for_white => evaluation(for_white).to_string(),
    }
}

/// The engine that analyses, and how far it has come.
pub fn heading(report: &Report, cx: &Context) -> String {
    let name = match &*cx.settings().coach {
        "" => "Arbiter".to_owned(),
        path => Program::new(path.to_owned(), Vec::new()).label(),
    };
    if report.depth == 0 { name } else { format!("{name}, depth {}", report.depth) }
}

fn exact_result(position: &Position, verdict: Verdict) -> String {
    match verdict.winner(position.turn()) {
        Some((winner, Some(moves))) => {
            format!("{winner} wins in {moves}, counting to a capture, pawn move or mate.")
        }
        Some((winner, None)) => format!("{winner} wins, unless the fifty moves run out."),
        None if verdict.wdl == Wdl::Draw => "It is a draw with best play.".to_owned(),
        None => {
            let side = if verdict.wdl > Wdl::Draw { position.turn() } else { !position.turn() };
            format!("It is a draw by the fifty-move rule: {side} needs too long to win.")
        }
    }
}

/// For the status line, since the panel has the lines.
pub fn shown(position: &Position, verdict: Verdict) -> Notice {
    Notice::new(Tone::Plain, "Tablebases", exact_result(position, verdict))
}

/// For plain mode.
pub fn spoken(position: &Position, verdict: Option<Verdict>, report: &Report) -> Option<Notice> {
    let best = report.lines.first()?;
    let leader = if best.score.value() > 0 { position.turn() } else { !position.turn() };
    let standing = match (best.score, verdict) {
        (Score::Mate(moves), _) => format!("{leader} mates in {}.", moves.abs()),
        (_, Some(verdict)) => exact_result(position, verdict),
        (score, None) if [score, -score].contains(&Score::TABLE_WIN) => {
            format!("{leader} wins, by reaching an ending of the tablebases.")
        }
        (Score::Centipawns(0), None) => "It is level.".to_owned(),
        (Score::Centipawns(lead), None) => {
            format!("{leader} leads by {:.2} pawns.", f64::from(lead).abs() / 100.0)
        }
    };
    let line = numbered(position, &best.moves[..best.moves.len().min(SPOKEN_LINE)]);
    Some(Notice::new(Tone::Plain, "Analysis", format!("{standing} The best line is {line}.")))
}
