//! Whether the evaluation bears a reason out, where two lines lead.

use arbiter::{
    bot::features::{Weights, features, terms::*},
    engine::{Color, Position},
};

use super::Comparison;
use crate::coach::theme::Theme;

/// The half-moves after which two lines are compared.
const DEPTH: usize = 6;

/// The centipawns by which the better line leads in the terms that a theme is about.
pub fn evidence(theme: Theme, lines: &Comparison) -> i32 {
    let terms: &[Term] = match theme {
        Theme::KingSafety
        | Theme::KingAttack
        | Theme::PawnStorm
        | Theme::Castling
        | Theme::MateThreat => &[
            SHELTER,
            STORM,
            CASTLING_RIGHTS,
            SAFE_CHECK,
            UNSAFE_CHECK,
            WEAK_RING,
            RING_ATTACK,
            ASSAULT,
        ],
        Theme::PassedPawn | Theme::OutsidePassedPawn | Theme::Blockade | Theme::Promotion => &[
            PASSED,
            PASSED_BLOCKED,
            PASSED_SAFE_STEP,
            PASSED_CLEAR_RUN,
            PASSED_OWN_KING,
            PASSED_OTHER_KING,
            PASSED_UNSTOPPABLE,
            PASSED_ROOK_BEHIND,
        ],
        Theme::DoubledPawns | Theme::IsolatedPawn | Theme::BackwardPawn => {
            &[ISOLATED, BACKWARD, DOUBLED, PAWN_BESIDE, PAWN_GUARDED]
        }
        Theme::Development
        | Theme::Activity
        | Theme::ShutIn
        | Theme::Centre
        | Theme::PieceRoute
        | Theme::OpenDiagonal
        | Theme::BadBishop => &[
            KNIGHT_SQUARE,
            BISHOP_SQUARE,
            KNIGHT_MOBILITY,
            BISHOP_MOBILITY,
            ROOK_MOBILITY,
            RESTRICTED,
        ],
        Theme::WeakSquare | Theme::Outpost => &[OUTPOST, KNIGHT_SQUARE],
        Theme::OpenFile | Theme::SeventhRank => &[ROOK_FILE, ROOK_SQUARE, ROOK_MOBILITY],
        Theme::BishopPair => &[BISHOP_PAIR],
        Theme::KingActivity => &[KING_SQUARE],
        _ => return 0,
    };
    let [played, best] = [lines.played, lines.best].map(|line| sum(line.calm_after(DEPTH), terms));
    let for_white = best.zip(played).map_or(0.0, |(best, played)| best - played) as i32;
    if lines.played.attacker() == Color::White { for_white } else { -for_white }
}

fn sum(position: &Position, terms: &[Term]) -> Option<f32> {
    let weights = Weights::fitted();
    let features = features(position, weights)?;
    let mut total = 0.0;
    for (index, count) in features.counts {
        let index = usize::from(index);
        if terms.iter().any(|term| (term.start..term.start + term.len).contains(&index)) {
            let [middle, end] = weights.get(index).map(f32::from);
            total += f32::from(count) * (middle * features.shares[0] + end * features.shares[1]);
        }
    }
    Some(total)
}
