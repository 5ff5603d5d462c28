//! Which offers Lichess forwards to the opponent. It answers "ok" even to those that it drops.

/// In half-moves.
const BETWEEN_DRAW_OFFERS: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OfferKind {
    Draw,
    Takeback,
}

/// It displays as the reason.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum OfferRefusal {
    #[error("The Lichess AI takes no draw offers.")]
    DrawAgainstAi,
    #[error("Lichess allows that only once both sides have moved.")]
    TooEarly,
    #[error("Lichess allows another draw offer only more than ten moves after your last.")]
    DrawTooSoon,
    #[error("Lichess allows no takeback in a tournament.")]
    TakebackInTournament,
    #[error("Lichess has not passed on the draw offer. It may allow none at this point.")]
    DrawIgnored,
    #[error("Lichess has not passed on the takeback. Either player's preferences can forbid it.")]
    TakebackIgnored,
}

/// What is known of a Lichess game that bears on offers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OfferRules {
    pub is_against_ai: bool,
    pub is_tournament: bool,
}

impl OfferRules {
    /// For a new offer after so many half-moves. Accepting one and claiming a draw are always allowed.
    pub fn refusal(
        self,
        kind: OfferKind,
        plies: usize,
        last_draw_offer: Option<usize>,
    ) -> Option<OfferRefusal> {
        match kind {
            OfferKind::Draw if self.is_against_ai => Some(OfferRefusal::DrawAgainstAi),
            OfferKind::Takeback if self.is_tournament => Some(OfferRefusal::TakebackInTournament),
            // The AI gives back even a first move that it has not answered.
            OfferKind::Takeback if self.is_against_ai && plies > 0 => None,
            _ if plies < 2 => Some(OfferRefusal::TooEarly),
            OfferKind::Draw => last_draw_offer
                .filter(|last| plies <= last + BETWEEN_DRAW_OFFERS)
                .map(|_| OfferRefusal::DrawTooSoon),
            OfferKind::Takeback => None,
        }
    }
}
