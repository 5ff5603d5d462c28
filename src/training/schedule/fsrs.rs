//! The FSRS-5 model of forgetting, with its published default weights, for the two grades that a
//! drill gives: "good" for a right answer and "again" for a wrong one.

/// Numbered as in the model's description. Those after these are for other grades and same-day steps.
const W: [f64; 15] = [
    0.4072, 1.1829, 3.1262, 15.4722, 7.2102, 0.5316, 1.0651, 0.0234, 1.616, 0.1544, 1.0824, 1.9813,
    0.0953, 0.2975, 2.2042,
];
const AGAIN: f64 = 1.0;
const GOOD: f64 = 3.0;
const EASY: f64 = 4.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Strength {
    /// The days until the chance of recall has fallen to 90%.
    pub stability: f64,
    /// From 1 to 10.
    pub difficulty: f64,
}

fn first_difficulty(grade: f64) -> f64 {
    W[4] - (W[5] * (grade - 1.0)).exp() + 1.0
}

impl Strength {
    pub fn first(is_right: bool) -> Strength {
        let (stability, grade) = if is_right { (W[2], GOOD) } else { (W[0], AGAIN) };
        Strength { stability, difficulty: first_difficulty(grade) }
    }

    /// After an answer that is given so many days after the last.
    pub fn next(self, days: f64, is_right: bool) -> Strength {
        let Strength { stability, difficulty } = self;
        let forgotten = 1.0 - (1.0 + 19.0 / 81.0 * days / stability).powf(-0.5);
        let (stability, grade) = if is_right {
            let ease = W[8].exp() * (11.0 - difficulty) * stability.powf(-W[9]);
            (stability * (1.0 + ease * (W[10] * forgotten).exp_m1()), GOOD)
        } else {
            let left = W[11] * difficulty.powf(-W[12]) * ((stability + 1.0).powf(W[13]) - 1.0);
            (stability.min(left * (W[14] * forgotten).exp()), AGAIN)
        };
        let moved = difficulty - W[6] * (grade - GOOD);
        let difficulty = W[7] * first_difficulty(EASY) + (1.0 - W[7]) * moved;
        Strength { stability, difficulty: difficulty.clamp(1.0, 10.0) }
    }
}
