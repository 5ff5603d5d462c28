//! The setup files that are built into the program.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sample {
    pub text: &'static str,
}

impl Sample {
    /// Every sample starts with its title.
    pub fn title(self) -> &'static str {
        self.text.lines().next().unwrap_or_default()
    }
}

pub const SAMPLES: [Sample; 7] = [
    Sample { text: include_str!("../../assets/setups/six-pieces.txt") },
    Sample { text: include_str!("../../assets/setups/complete-set.txt") },
    Sample { text: include_str!("../../assets/setups/king-safety.txt") },
    Sample { text: include_str!("../../assets/setups/opera-game.txt") },
    Sample { text: include_str!("../../assets/setups/immortal-game.txt") },
    Sample { text: include_str!("../../assets/setups/reti-study.txt") },
    Sample { text: include_str!("../../assets/setups/saavedra.txt") },
];
