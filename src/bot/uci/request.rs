//! What an engine is asked, and when it has had enough.

use std::time::Duration;

use super::text::write_moves;
use crate::{
    bot::{Limits, Situation},
    engine::{Color, Position},
    notation::fen,
};

/// Time for the answer to travel.
const MARGIN: Duration = Duration::from_millis(10);

pub(super) fn position(situation: &Situation, chess960: bool) -> String {
    let start = situation.start();
    let start = match fen::write(start) {
        _ if chess960 => format!("fen {}", fen::write_shredder(start)),
        text if text == fen::write(&Position::start()) => "startpos".into(),
        text => format!("fen {text}"),
    };
    match situation.moves() {
        [] => format!("position {start}"),
        moves => format!("position {start} moves {}", write_moves(moves, chess960)),
    }
}

pub(super) fn go(limits: &Limits, turn: Color, chess960: bool) -> String {
    // Many engines take a zero to mean no limit, and keep times in 32 bits.
    let millis = |time: Duration| time.as_millis().min(i32::MAX as u128);
    let mut parts = Vec::new();
    if let Some(clock) = limits.clock {
        let [own, other] = [clock.time, clock.other].map(|time| millis(time).max(1));
        let ((white, black), gain) =
            (turn.pick((own, other), (other, own)), millis(clock.increment));
        parts.push(format!("wtime {white} btime {black} winc {gain} binc {gain}"));
        if let Some(moves) = clock.moves_to_go {
            parts.push(format!("movestogo {}", moves.max(1)));
        }
    }
    if let Some(depth) = limits.depth {
        parts.push(format!("depth {}", depth.max(1)));
    }
    if let Some(nodes) = limits.nodes {
        parts.push(format!("nodes {}", nodes.max(1)));
    }
    if let Some(moves) = limits.mate {
        parts.push(format!("mate {}", moves.max(1)));
    }
    if let Some(time) = limits.move_time {
        parts.push(format!("movetime {}", millis(time).max(1)));
    }
    if parts.is_empty() {
        parts.push("infinite".into());
    }
    if !limits.only.is_empty() {
        parts.push(format!("searchmoves {}", write_moves(&limits.only, chess960)));
    }
    format!("go {}", parts.join(" "))
}

/// After this long an engine has overrun its move time, or is about to lose on the clock.
pub(super) fn time_allowed(limits: &Limits) -> Option<Duration> {
    let by_clock = limits.clock.map(|clock| clock.time.saturating_sub(MARGIN * 2));
    by_clock.into_iter().chain(limits.move_time.map(|time| time.saturating_add(MARGIN))).min()
}
