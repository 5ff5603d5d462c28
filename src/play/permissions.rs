//! What the people in a match may do besides move.

/// It displays as the reason for refusing it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Permission {
    /// To take back, delete or replace moves of the main line.
    #[error("Moves cannot be taken back in this game.")]
    TakeBack,
    #[error("This game cannot be paused.")]
    Pause,
    #[error("The coach does not help in this game.")]
    Coach,
}

/// By default, everything is allowed.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Permissions {
    pub denied: Vec<Permission>,
}

impl Permissions {
    pub fn check(&self, permission: Permission) -> Result<(), Permission> {
        if self.denied.contains(&permission) { Err(permission) } else { Ok(()) }
    }
}
