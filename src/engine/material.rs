//! What the pieces are worth, and whether those left are enough to mate with.

use super::{Bitboard, Color, Position, Role};

/// The textbook values, in centipawns. A king cannot be traded.
#[inline]
pub fn worth(role: Role) -> i32 {
    [100, 300, 300, 500, 900, 10_000][role as usize]
}

/// The material by which a side is ahead, in pawns.
pub fn lead(position: &Position, side: Color) -> i32 {
    let count = |side, role| position.pieces(side, role).len() as i32;
    let ahead = |role| worth(role) * (count(side, role) - count(!side, role));
    Role::ALL.into_iter().map(ahead).sum::<i32>() / worth(Role::Pawn)
}

impl Position {
    /// How many pawns, knights, bishops, rooks and queens White has, and then Black.
    #[inline]
    pub fn material(&self) -> [[u8; 5]; 2] {
        let roles = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
        Color::ALL.map(|color| roles.map(|role| self.pieces(color, role).len() as u8))
    }

    /// Whether a side has the material to mate, given the worst possible defence.
    ///
    /// Only the kinds of piece and the bishops' square colours count, not where they stand.
    pub fn has_mating_material(&self, color: Color) -> bool {
        let role = |role| self.placement.role(role);
        let ours = self.placement.color(color) & !role(Role::King);
        let theirs = self.placement.color(!color) & !role(Role::King);
        if ours.is_empty() {
            false
        } else if ours == ours & role(Role::Bishop) {
            // Bishops of one colour need a defender to fill a flight square of the other colour.
            let bishops = role(Role::Bishop);
            let both_colors =
                (bishops & Bitboard::LIGHT).any() && (bishops & !Bitboard::LIGHT).any();
            both_colors || (role(Role::Pawn) | role(Role::Knight)).any()
        } else if ours == ours & role(Role::Knight) && !ours.many() {
            // A queen that hems in her king can always take the checking knight.
            (theirs & !role(Role::Queen)).any()
        } else {
            true
        }
    }

    /// Whether neither side has the material to mate.
    pub fn is_insufficient_material(&self) -> bool {
        !Color::ALL.into_iter().any(|color| self.has_mating_material(color))
    }
}
