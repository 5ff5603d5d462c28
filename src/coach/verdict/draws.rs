//! Reasons that have to do with drawing, and with having to move.

use arbiter::{
    bot::{Line, Score, Situation},
    engine::{Color, Position, Role},
    game::Claim,
};

use crate::coach::{
    analyst::{Analyst, GLANCE},
    danger::{officers, passed},
    endings::king_and_pawn::lone_pawn,
    played_line::PlayedLine,
    reason::Reason,
    searcher::SearchError,
    sentence::{named, sentence, this, variation},
    strategy::Point,
    theme::Theme,
};

/// In centipawns: the least that wins, and the most that is a dead draw.
const WINNING: i32 = 250;
const LEVEL: i32 = 25;
/// What having to move must cost.
const ZUGZWANG: i32 = 150;

pub fn is_level(score: Score) -> bool {
    score.value().abs() <= LEVEL
}

/// How the side that starts a line holds the draw, as the object of "allows" or "misses".
pub fn resource(start: &Position, line: &Line) -> Option<Reason> {
    let played = PlayedLine::new(start, &line.moves);
    let (length, side) = (played.moves.len(), start.turn());
    if !is_level(line.score) || length == 0 {
        return None;
    }
    let checks = (0..length).step_by(2).take_while(|&it| played.is_check(it)).count();
    let is_repeated = |at: usize| {
        played.positions[..at].iter().any(|it| it.board() == played.positions[at].board())
    };
    let is_endless = line.score == Score::Centipawns(0)
        && (checks >= 4 || checks >= 2 && (1..=length.min(2 * checks)).any(is_repeated));
    let (theme, name, plies, king) =
        if played.end().is_stalemate() && played.end().turn() == side && length <= 8 {
            (Theme::Stalemate, "a stalemate trick", length, side)
        } else if is_endless {
            (Theme::PerpetualCheck, "perpetual check", length.min(5), !side)
        } else {
            return None;
        };
    let text = sentence![name, ": ", variation(start, &played.moves[..plies])];
    let reason = Reason::new(theme, text).about(played.moves[0].to(), start.king(king));
    Some(Reason { line: played.moves[..plies].to_vec(), ..reason })
}

/// The draw that a level line lets a player claim: with its first move, or with the reply.
pub fn by_claim(situation: &Situation, line: &Line) -> Option<Reason> {
    let mut situation = situation.clone();
    let first = *line.moves.first().filter(|_| is_level(line.score))?;
    situation.play(first).ok()?;
    let after = *situation.position();
    let after_reply = |mv| {
        let mut next = situation.clone();
        next.play(mv).ok()?;
        Some((next.claim()?, Some(mv)))
    };
    // The search may not give the reply, since it scores a repetition without looking further.
    let (claim, reply) = match (situation.claim(), line.moves.get(1)) {
        (Some(claim), _) => (claim, None),
        (None, Some(&reply)) => after_reply(reply)?,
        (None, None) => after.legal_moves().into_iter().find_map(after_reply)?,
    };
    let (theme, how) = match claim {
        Claim::ThreefoldRepetition => {
            (Theme::Repetition, "brings the same position for the third time")
        }
        Claim::FiftyMoves => {
            (Theme::FiftyMoves, "completes fifty moves with no capture or pawn move")
        }
    };
    let text = match reply {
        Some(reply) => {
            let deed = format!("{how}: a draw by {claim}");
            this(sentence!["allows ", named(&after, reply), ", which ", deed])
        }
        None => this(format!("{how}, so it is a draw by {claim}")),
    };
    Some(Reason { line: Vec::from_iter(reply), ..Reason::new(theme, text) })
}

/// "turns a win into a draw", where few enough men are left to be sure.
pub fn change_of_result(
    after: &Position,
    best: Score,
    played: Score,
) -> Option<(Theme, &'static str)> {
    let men = |side| officers(after, side).len() + after.pieces(side, Role::Pawn).len();
    let is_sure =
        |score| score == Score::Centipawns(0) && men(Color::White) + men(Color::Black) <= 4;
    let is_exact = lone_pawn(after).is_some() || after.is_insufficient_material();
    let wins = |score: Score| score.value() >= if is_exact { WINNING } else { 2 * WINNING };
    match (is_sure(played), is_sure(best)) {
        (true, _) if wins(best) => Some((Theme::WinToDraw, "turns a win into a draw")),
        (_, true) if wins(-played) => Some((Theme::DrawToLoss, "turns a draw into a loss")),
        _ => None,
    }
}

/// Whether a line soon leaves the other side where it would be far better off not to move.
pub fn zugzwang(analyst: &mut Analyst, line: &PlayedLine) -> Result<Option<Point>, SearchError> {
    let victim = !line.attacker();
    for plies in [1, 3, 5, 7].into_iter().filter(|&it| it <= line.moves.len()) {
        let position = &line.positions[plies];
        let is_sparse = officers(position, victim).len() <= 1 && position.legal_moves().len() <= 15;
        let Some(waited) = passed(position).filter(|_| is_sparse) else { continue };
        let mut value = |position| {
            Ok::<_, SearchError>(
                analyst.line(&Situation::new(position), GLANCE / 2)?.score.value().clamp(-700, 700),
            )
        };
        let moving = value(*position)?;
        if moving < -ZUGZWANG && -value(waited)? - moving >= ZUGZWANG {
            let text = match plies {
                1 => format!("puts {victim} in zugzwang: any move makes things worse").into(),
                _ => {
                    let last = named(&line.positions[plies - 1], line.moves[plies - 1]);
                    let before = variation(&line.positions[1], &line.moves[1..plies - 1]);
                    let result = format!(", any move makes things worse for {victim}");
                    sentence!["leads to zugzwang: after ", before, " and ", last, result]
                }
            };
            return Ok(Some(Point {
                theme: Theme::Zugzwang,
                weight: 140,
                text,
                squares: position.king(victim).into(),
            }));
        }
    }
    Ok(None)
}
