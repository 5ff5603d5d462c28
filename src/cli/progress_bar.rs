//! The look that every progress bar shares.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// It is drawn only if standard error is a terminal, and is cleared when it is dropped.
pub fn bar(template: &'static str, length: Option<u64>) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::with_draw_target(length, ProgressDrawTarget::stderr())
        .with_style(style.progress_chars("=> "))
        .with_finish(ProgressFinish::AndClear)
}

/// A bar for work that says how much of it is done, from 0 to 1.
pub struct Share(ProgressBar);

const STEPS: f32 = 100.0;

pub fn of_share(message: impl Into<String>) -> Share {
    Share(
        bar("{msg} [{wide_bar}] {percent}%, {eta} left", Some(STEPS as u64))
            .with_message(message.into()),
    )
}

impl Share {
    pub fn set(&self, share: f32) {
        self.0.set_position((share * STEPS) as u64);
    }
}
