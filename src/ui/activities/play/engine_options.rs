//! The lines of the new-game dialog that set an engine's options.

use arbiter::bot::uci::Options;

use crate::ui::widgets::form::{Field, Form};

/// The value that leaves an option to the engine.
const ITS_OWN: &str = "its own";
const RATING: &str = "UCI_Elo";

/// The label, the option, and the values that are offered.
const LINES: [(&str, &str, &[u32]); 3] = [
    ("Strength", RATING, &[1400, 1600, 1800, 2000, 2200, 2400, 2600, 2800]),
    ("Threads", "Threads", &[1, 2, 4, 8, 16, 32]),
    ("Hash, MB", "Hash", &[16, 64, 256, 1024, 4096]),
];

pub fn fields(options: &Options) -> [Field; 3] {
    LINES.map(|(label, name, offered)| {
        let now = options.get(name).unwrap_or(ITS_OWN).to_owned();
        let mut values = vec![ITS_OWN.to_owned()];
        values.extend(offered.iter().map(u32::to_string));
        if !values.contains(&now) {
            values.push(now.clone());
        }
        Field::new(label, &values, &now, String::clone)
    })
}

/// The options with the values of the lines that are shown.
pub fn chosen(form: &Form, mut options: Options) -> Options {
    for (label, name, _) in LINES {
        let Some(field) = form.shown_field(label) else { continue };
        let value = if field.value() == ITS_OWN { "" } else { field.value() };
        if name == RATING && options.get(name).unwrap_or_default() != value {
            options.set("UCI_LimitStrength", if value.is_empty() { "" } else { "true" });
        }
        options.set(name, value);
    }
    options
}
