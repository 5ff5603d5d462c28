//! What follows from a change on the board, in any activity: a piece slides, and a sound is due.

use std::time::{Duration, Instant};

use arbiter::{
    engine::{Board, Position, Square},
    game::Game,
};

use crate::ui::{board::picture::Slide, rules::Rules, sound::Sound};

const SLIDE_TIME: Duration = Duration::from_millis(130);
const FRAME_TIME: Duration = Duration::from_millis(16);

#[derive(Default)]
pub struct Motion {
    board: Option<Board>,
    /// With whether the game had ended there.
    position: Option<(Position, bool)>,
    /// Each piece's way.
    ways: Vec<(Square, Square)>,
    started: Option<Instant>,
}

impl Motion {
    /// With `may_slide`, the pieces that have moved since the last look slide to their squares.
    pub fn note_board(&mut self, board: Board, may_slide: bool, now: Instant) {
        self.started.take_if(|started| now >= *started + SLIDE_TIME);
        if let Some(earlier) = self.board.replace(board).filter(|it| *it != board) {
            self.ways = ways(&earlier, &board);
            self.started = (may_slide && !self.ways.is_empty()).then_some(now);
        }
    }

    /// The sound of what has happened since the last look: one move, or the end of the game.
    pub fn sound_for(&mut self, rules: Rules) -> Option<Sound> {
        let Rules::Game(game) = rules else { return self.position.take().and(None) };
        let is_over = game.outcome().is_some();
        let (earlier, was_over) = self.position.replace((*game.position(), is_over))?;
        let before = game[game.current()].parent().map(|it| game[it].position());
        match before == Some(&earlier) {
            true if !is_over => sound_of_move(game, &earlier),
            has_moved => (is_over && !was_over && (has_moved || earlier == *game.position()))
                .then_some(Sound::End),
        }
    }

    pub fn slides(&self, now: Instant) -> Vec<Slide> {
        let Some(started) = self.started else { return Vec::new() };
        // Quick at first, so that the move is seen at once.
        let time = (now.saturating_duration_since(started) + FRAME_TIME)
            .div_duration_f32(SLIDE_TIME + FRAME_TIME);
        let left = (1.0 - time).max(0.0).powi(2);
        self.ways.iter().map(|&(from, to)| Slide { from, to, left }).collect()
    }

    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        self.started.map(|_| now + FRAME_TIME)
    }
}

fn sound_of_move(game: &Game, before: &Position) -> Option<Sound> {
    Some(match before.captured_by(game[game.current()].last_move()?) {
        _ if game.position().is_check() => Sound::Check,
        Some(_) => Sound::Capture,
        None => Sound::Move,
    })
}

/// Nothing, if more has changed than one move or its taking back can change.
fn ways(old: &Board, new: &Board) -> Vec<(Square, Square)> {
    let changed = Vec::from_iter(Square::all().filter(|&it| old.piece_at(it) != new.piece_at(it)));
    let way = |&to: &Square| {
        let piece = new.piece_at(to)?;
        Some((*changed.iter().find(|&&from| old.piece_at(from) == Some(piece))?, to))
    };
    if changed.len() > 4 { Vec::new() } else { changed.iter().filter_map(way).collect() }
}
