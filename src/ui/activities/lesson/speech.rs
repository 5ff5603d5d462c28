//! A lesson in words.

use arbiter::{engine::Coords, notation::san};

use super::state::{LessonActivity, Phase};
use crate::{
    training::lesson::{Goal, Ply, Stage},
    ui::{
        narration,
        notice::{Notice, Tone},
    },
};

pub fn status(lesson: &LessonActivity, labels: Coords) -> Option<Notice> {
    let praise = match lesson.trial.is_as_written(lesson.step()) {
        true => &lesson.step().praise,
        false => "You found another way.",
    };
    Some(match (&lesson.phase, &lesson.trial.stage) {
        (Phase::Solved, Stage::Game(game)) if matches!(lesson.step().goal, Goal::Ending(_)) => {
            let outcome = game.outcome().map(|it| format!("{it}. ")).unwrap_or_default();
            Notice::new(Tone::Good, "Well done", (outcome + praise).trim_end())
        }
        (Phase::Solved, _) => Notice::new(Tone::Good, "Well done", praise),
        (Phase::Missed(why), _) => Notice::new(Tone::Bad, "Try again", why),
        (Phase::Beside(why), _) => Notice::new(Tone::Plain, "Once more", why),
        (Phase::Failed(why), stage) => {
            let answer = lesson.step().solution.first().map(|&ply| match (ply, stage) {
                (Ply::Game(mv), Stage::Game(game)) => san::write(game.position(), mv),
                (ply, _) => {
                    [ply.squares().0, ply.squares().1].map(|it| labels.label(it)).join(" to ")
                }
            });
            let text = format!("{why} The answer starts with {}.", answer.unwrap_or_default());
            Notice::new(Tone::Bad, "Not that", text)
        }
        (Phase::Slipped(slip), _) => {
            Notice { reply: slip.reply, ..Notice::new(Tone::Bad, "Slip", &slip.text) }
        }
        (Phase::Hinted(ply), _) => narration::hint(lesson.rules(), *ply, labels),
        _ if lesson.is_untouched() => Notice::plain(&lesson.step().text),
        (_, Stage::Game(game)) => narration::standing(game, labels)?,
        (_, Stage::Board(_)) => Notice::plain(lesson.step().task()),
    })
}

/// A new step is told with its board, and the marked squares are named.
pub fn lines(lesson: &LessonActivity, labels: Coords) -> Vec<String> {
    let mut lines = Vec::from_iter(status(lesson, labels).map(|it| it.spoken()));
    if lesson.is_untouched() {
        let (title, count) = (&lesson.lesson.title, lesson.solved.len());
        lines.insert(0, format!("{title}, step {} of {count}.", lesson.at + 1));
        if lesson.rules().board().pieces().next().is_some() {
            lines.extend(narration::pieces(lesson.rules(), labels, None, None));
        }
        match lesson.step().goal {
            Goal::Read => {}
            Goal::Ending(_) => {
                lines.push(format!("You are {}. {}", lesson.learner(), lesson.step().task()))
            }
            _ => lines.push(lesson.step().task()),
        }
    }
    if !lesson.targets().is_empty() {
        let marked = Vec::from_iter(lesson.targets().in_reading_order().map(|it| labels.label(it)));
        lines.push(format!("Marked: {}.", marked.join(", ")));
    }
    if lesson.leads_on() {
        lines.push("Type \"next\" to go on.".to_owned());
    } else if lesson.has_slipped() {
        lines.push("Type \"undo\" to take it back.".to_owned());
    }
    lines
}
