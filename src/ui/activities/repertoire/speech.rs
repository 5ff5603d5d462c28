//! A repertoire's drill in words.

use std::iter;

use arbiter::{game::NodeId, notation::san};

use super::state::RepertoireActivity;
use crate::{
    coach::sentence::numbered,
    counted::counted,
    training::repertoire::{Phase, Session, Sides},
    ui::{
        activity::Context,
        commands::Action,
        narration,
        notice::{Notice, Tone},
        rules::Rules,
    },
};

/// In characters.
const LONGEST_COMMENT: usize = 1000;

/// What the file says of the person's last move.
pub fn last_comment(session: &Session) -> Option<String> {
    narration::comment(session.last_notes()?, LONGEST_COMMENT)
}

/// The file's moves in the position, with their comments.
fn answers(session: &Session) -> String {
    let position = session.game.position();
    let names = Vec::from_iter(session.answers().map(|(mv, _)| numbered(position, &[mv])));
    let comment = |(mv, notes)| {
        let text = narration::comment(notes, LONGEST_COMMENT)?;
        Some(if names.len() > 1 {
            format!(" {}: {text}", san::write(position, mv))
        } else {
            format!(" {text}")
        })
    };
    format!(
        "The file has {}.{}",
        names.join(" or "),
        session.answers().filter_map(comment).collect::<String>()
    )
}

pub fn left(session: &Session) -> String {
    match session.left() {
        (0, 0) => "Nothing left today".to_owned(),
        (0, new) => format!("{new} new"),
        (due, 0) => format!("{due} to review"),
        (due, new) => format!("{due} to review, {new} new"),
    }
}

pub fn status(drill: &RepertoireActivity, cx: &Context) -> Notice {
    let session = &drill.session;
    let go_on = cx.key_for(Action::Choose);
    match session.phase {
        Phase::Asking => {
            let last = narration::standing(&session.game, cx.labels);
            let text = format!("{} Your move.", last.as_ref().map_or("", |it| &it.text));
            Notice { text: text.trim_start().to_owned(), ..last.unwrap_or(Notice::plain("")) }
        }
        Phase::Shown(Some(wrong)) => {
            let name = san::write(session.game.position(), wrong);
            let why = match session.warning(wrong).map(|it| narration::comment(it, LONGEST_COMMENT))
            {
                None => format!("{name} is not in your repertoire."),
                Some(None) => format!("{name} is marked as bad."),
                Some(Some(comment)) => format!("{name} is marked as bad: {comment}"),
            };
            Notice::bad("Wrong", format!("{why} {}", answers(session)))
        }
        Phase::Shown(None) => Notice::new(Tone::Plain, "Hint", answers(session)),
        Phase::LineDone if drill.next_line_at.is_some() || cx.is_spoken => {
            Notice::new(Tone::Good, "Right", "That line is done.")
        }
        Phase::LineDone => {
            Notice::new(Tone::Good, "Right", format!("That line is done. {go_on} starts the next."))
        }
        Phase::AllDone => {
            let score = match (session.right, session.missed()) {
                (0, 0) => "Nothing is due today.".to_owned(),
                (right, missed) => format!(
                    "{right} of {} right at the first try.",
                    counted(right + missed, "move")
                ),
            };
            let next = match drill.days_until_due {
                Some(days @ 2..) => format!(" The next move is due in {days} days."),
                Some(1) => " The next move is due tomorrow.".to_owned(),
                _ => String::new(),
            };
            let text = match cx.workout_step() {
                Some(_) => format!("{score} {go_on} goes on."),
                None => format!("{score}{next} {go_on} goes through every line anyway."),
            };
            Notice::new(Tone::Good, "Done", text)
        }
    }
}

pub fn lines(drill: &RepertoireActivity, cx: &Context) -> Vec<String> {
    let (session, mut lines) = (&drill.session, Vec::from_iter(drill.line_before.clone()));
    let game = &session.game;
    match (session.phase, session.last_notes()) {
        (Phase::Asking, None) => {
            let way_back = iter::successors(Some(game.current()), |&id| game[id].parent());
            let mut moves = Vec::from_iter(way_back.filter_map(|id| game[id].last_move()));
            moves.reverse();
            lines.push(format!("{}.", left(session)));
            if session.repertoire.sides == Sides::Both {
                lines.push(format!("You have {}.", session.side()));
            }
            if *game[NodeId::START].position() != Default::default() {
                lines.extend(narration::pieces(Rules::Game(game), cx.labels, None, None));
            } else if moves.len() > 1 {
                lines.push(format!(
                    "The line starts {}.",
                    numbered(game[NodeId::START].position(), &moves)
                ));
            }
        }
        (Phase::Asking, Some(_)) => lines.push(
            format!("Right. {}", last_comment(session).unwrap_or_default()).trim_end().to_owned(),
        ),
        _ => {}
    }
    lines.push(status(drill, cx).spoken());
    lines
}
