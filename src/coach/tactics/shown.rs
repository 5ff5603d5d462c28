//! The tactics that a line plays out to the point where they pay.

use arbiter::engine::{Bitboard, Move, Position, Role, attack_queries};

use super::{Finding, find};
use crate::coach::{danger, played_line::PlayedLine, theme::Theme};

/// `line` ends with the move that collects. `last` is the move before it, with its position.
pub fn shown(line: &PlayedLine, last: Option<(&Position, Move)>) -> Vec<Theme> {
    let findings = find(line, last);
    let is_shown = |it: &&Finding| is_shown(it, &findings, line);
    let mut themes = Vec::from_iter(findings.iter().filter(is_shown).map(|it| it.theme));
    if themes.contains(&Theme::DiscoveredCheck) {
        themes.push(Theme::DiscoveredAttack);
    }
    if line.positions.iter().skip(1).step_by(2).any(is_block_pinned) {
        themes.push(Theme::Pin);
    }
    themes
}

fn is_shown(finding: &Finding, all: &[Finding], line: &PlayedLine) -> bool {
    let is_also = |theme| all.iter().any(|it| it.ply == finding.ply && it.theme == theme);
    let collects = finding.payoff.is_some_and(|it| it > finding.ply && line.material_won(it) > 0);
    let is_mate = line.mate().is_some();
    match finding.theme {
        // A piece that hangs only after other moves, or a pawn, is not what the name stands for.
        Theme::HangingPiece => finding.ply == 0 && line.material_won(0) > 100,
        Theme::Fork => {
            finding.payoff.is_some() || is_mate || line.material_won(finding.ply + 2) > 0
        }
        Theme::CapturingDefender => {
            (collects || is_mate && finding.payoff > Some(finding.ply))
                && !(is_also(Theme::DiscoveredAttack) && line.is_check(finding.ply) && !is_mate)
        }
        // A king that is chased into mate defends nothing.
        Theme::Deflection => collects || line.moves[finding.ply + 1].role() != Role::King,
        Theme::BackRankMate => is_wall_needed(line.end()),
        _ => true,
    }
}

/// Whether the king could flee to each square in front of it, if its own piece were not there.
fn is_wall_needed(mate: &Position) -> bool {
    let king = mate.king(mate.turn());
    let mut ahead =
        attack_queries::attacks(mate, king).into_iter().filter(|it| it.rank() != king.rank());
    ahead.all(|it| attack_queries::attackers(mate, it, !mate.turn()).is_empty())
}

/// Whether a check could be blocked, but for a pin.
fn is_block_pinned(position: &Position) -> bool {
    let (side, king) = (position.turn(), position.king(position.turn()));
    let path = position.checkers().into_iter().map(|it| attack_queries::between(it, king));
    let path = path.fold(Bitboard::EMPTY, |all, it| all | it);
    danger::pins(position, side).any(|it| {
        it.behind == king
            && danger::role_on(position, it.front) != Some(Role::Pawn)
            && !(attack_queries::attacks(position, it.front) & path).is_empty()
    })
}
