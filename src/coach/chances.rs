//! Scores as winning chances, and moves graded by the chances they lose.

use arbiter::bot::Score;

/// The centipawns that multiply the odds by e. Fitted so that our scores give about the chances
/// that Stockfish's do on Lichess's curve, which allows for people throwing leads away.
const SCALE: f32 = 220.0;

/// From 0 to 100, for the side to move.
pub fn winning(score: Score) -> f32 {
    match score {
        Score::Centipawns(value) => 100.0 / (1.0 + (-(value as f32) / SCALE).exp()),
        Score::Mate(1..) => 100.0,
        Score::Mate(_) => 0.0,
    }
}

/// From 0 to 100, given the chances that each of a side's moves lost.
pub fn accuracy(losses: impl Iterator<Item = f32>) -> Option<f32> {
    let marks: Vec<f32> = losses.map(|lost| 100.0 * (-lost / 22.0).exp()).collect();
    let count = marks.len() as f32;
    // The plain mean alone would let many easy moves hide the one that lost the game.
    let plain = marks.iter().sum::<f32>() / count;
    let harmonic = count / marks.iter().map(|mark| mark.max(10.0).recip()).sum::<f32>();
    (!marks.is_empty()).then(|| f32::midpoint(plain, harmonic).min(100.0))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    pub const ALL: [Grade; 3] = [Grade::Inaccuracy, Grade::Mistake, Grade::Blunder];

    /// For a move that lost so many points of winning chances.
    pub fn of(lost: f32) -> Option<Grade> {
        Grade::ALL.into_iter().rfind(|&grade| lost >= Grade::range(Some(grade)).0)
    }

    /// The least and the most that a move loses with this grade, or with none.
    pub fn range(grade: Option<Grade>) -> (f32, f32) {
        match grade {
            None => (0.0, 5.0),
            Some(Grade::Inaccuracy) => (5.0, 10.0),
            Some(Grade::Mistake) => (10.0, 20.0),
            Some(Grade::Blunder) => (20.0, 100.0),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Grade::Inaccuracy => "Inaccuracy",
            Grade::Mistake => "Mistake",
            Grade::Blunder => "Blunder",
        }
    }

    pub fn nag(self) -> u8 {
        match self {
            Grade::Inaccuracy => 6,
            Grade::Mistake => 2,
            Grade::Blunder => 4,
        }
    }
}
