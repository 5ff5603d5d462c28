//! The signs by which a line tells what kind of file it is in.

/// Whether a line is neither blank nor a comment.
pub fn is_content(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#') && !line.starts_with("//")
}

/// A FEN with a mistake still counts, so that the mistake is named. A date does not.
pub fn looks_like_fen(line: &str) -> bool {
    let board = line.split_whitespace().next().unwrap_or_default();
    let is_rank =
        |rank: &&str| !rank.is_empty() && rank.chars().all(|c| "12345678pnbrqkPNBRQK".contains(c));
    board.split('/').filter(is_rank).count() >= 4
}
