//! The lines of the new-game dialog that set an engine's options.

use arbiter::bot::uci::Options;

use crate::ui::widgets::form::Field;

const RATING: &str = "UCI_Elo";

/// The label, the option, and the values that are offered.
const LINES: [(&str, &str, &[u32]); 3] = [
    ("Strength", RATING, &[1400, 1600, 1800, 2000, 2200, 2400, 2600, 2800]),
    ("Threads", "Threads", &[1, 2, 4, 8, 16, 32]),
    ("Hash, MB", "Hash", &[16, 64, 256, 1024, 4096]),
];

/// Each with its option's name. An empty value leaves the option to the engine.
pub fn fields(options: &Options) -> [(&'static str, Field<Vec<String>>); 3] {
    LINES.map(|(label, name, offered)| {
        let now = options.get(name).unwrap_or_default().to_owned();
        let mut values = vec![String::new()];
        values.extend(offered.iter().map(u32::to_string));
        if !values.contains(&now) {
            values.push(now.clone());
        }
        let shown = |it: &String| if it.is_empty() { "its own".to_owned() } else { it.clone() };
        (name, Field::choice(label, values, &now, shown))
    })
}

pub fn set(options: &mut Options, name: &str, value: &str) {
    if name == RATING && options.get(name).unwrap_or_default() != value {
        options.set("UCI_LimitStrength", if value.is_empty() { "" } else { "true" });
    }
    options.set(name, value);
}
