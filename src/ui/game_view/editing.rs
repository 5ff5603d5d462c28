//! Replacing a move, adding the engine's line, and the words for editing in plain mode.

use arbiter::{
    bot::Report,
    engine::{Color, Move},
    game::{Game, NodeId, Outcome, Undone},
    notation::san,
};

use super::{offers, state::GameView, tag_form};
use crate::{
    coach::{review::evaluation, sentence::numbered},
    play::{Edit, Permission, Seat, Stranded, Why, replace},
    ui::{
        activity::{Context, Offer},
        commands::Action,
        narration::{self, ASSESSMENTS, JUDGEMENTS},
        notice::{Notice, Tone},
    },
};

/// A line is added once the search is this deep, and is cut to this many half-moves.
const LINE_DEPTH: u8 = 12;
const LINE_LENGTH: usize = 10;

impl GameView {
    pub fn take_back(&mut self, cx: &mut Context) {
        let (name, mut undone) =
            (narration::numbered_move(self.game(), self.game().current()), None);
        self.change(cx, |state| state.take_back().map(|it| undone = Some(it)));
        match (undone, name) {
            (Some(Undone::Edit), _) => {
                self.review.read_again(self.state.game());
                let key = cx.key_for(Action::Redo);
                cx.notify(Notice::plain(format!("The last edit is undone. {key} redoes it.")));
            }
            (Some(Undone::Step), Some(name)) => {
                let how = (!cx.is_spoken)
                    .then(|| format!(" {} on it can delete it.", cx.key_for(Action::Annotate)));
                let how = how.unwrap_or_default();
                cx.notify(Notice::plain(format!(
                    "Back to before {name}, which stays in the game.{how}"
                )));
            }
            _ => {}
        }
    }

    pub fn redo(&mut self, cx: &mut Context) {
        let mut redone = None;
        self.change(cx, |state| state.redo().map(|it| redone = Some(it)));
        if redone == Some(Undone::Edit) {
            self.review.read_again(self.state.game());
            cx.notify(Notice::plain("The edit is made again."));
        }
    }

    /// Takes the result at the end of typed moves.
    pub fn record_result(&mut self, outcome: Outcome, cx: &mut Context) {
        let score = outcome.score();
        let refusal = if !self.state.seats().iter().all(Seat::is_person) {
            Some(format!("This game is being played. {} resigns.", cx.key_for(Action::Resign)))
        } else if !self.game().at_main_end() {
            Some("Only the main line has a result, at its end.".to_owned())
        } else {
            tag_form::change(self, "Result", score, cx).err().map(|it| it.to_string())
        };
        if let Some(why) = refusal {
            cx.notify(Notice::bad("Not recorded", format!("{score}: {why}")));
        }
    }

    /// Steps back to before a move. The next move that is played there takes its place.
    pub fn begin_replacing(&mut self, id: NodeId) {
        if let Some(parent) = self.game()[id].parent() {
            self.state.go_to(parent);
            self.replacing = Some(id);
        }
    }

    pub fn replacing_status(&self, cx: &Context) -> Option<Notice> {
        let name = narration::numbered_move(self.game(), self.replacing?)?;
        let text = format!(
            "Play the move that goes in place of {name}. {} cancels.",
            cx.key_for(Action::Cancel)
        );
        Some(Notice::new(Tone::Plain, "Replace", text))
    }

    pub fn replace(&mut self, old: NodeId, mv: Move, cx: &mut Context) {
        let mut stranded = None;
        self.change(cx, |state| {
            state.permissions.check(Permission::TakeBack)?;
            stranded = state.change_line(|game| replace(game, old, mv));
            Ok(())
        });
        cx.prompt = None;
        match stranded {
            Some(Stranded { name, why, after }) => {
                self.state.go_to(after);
                let why = match why {
                    Why::Refused(error) => Notice::move_error(&error, cx.labels),
                    other => Notice::plain(other.to_string()),
                };
                let text = format!(
                    "{name} no longer plays. {} The old line is kept as a variation.",
                    why.text
                );
                cx.notify(Notice { tone: Tone::Bad, heading: "Replaced", text, ..why });
            }
            None if cx.notice.is_some() => {}
            None if self.game().current() == old => {
                cx.notify(Notice::plain("That is the same move."))
            }
            None => cx.notify(Notice::new(Tone::Good, "Replaced", "Every later move still plays.")),
        }
    }

    /// Forgets what was asked for at another place, and adds the engine's line once it is found.
    pub fn update_editing(&mut self, cx: &mut Context) {
        let game = self.state.game();
        self.replacing.take_if(|old| game[*old].parent() != Some(game.current()));
        self.wants_line.take_if(|at| *at != game.current());
        let Some(at) = self.wants_line else { return };
        let Some(report) = self.coach.settled_lines(LINE_DEPTH).cloned() else { return };
        self.wants_line = None;
        let mut text = String::new();
        self.change(cx, |state| {
            text = state.change_line(|game| add_line(game, at, &report)).unwrap_or_default();
            Ok(())
        });
        cx.notify(Notice::new(Tone::Good, "Added", text));
    }

    /// Takes a line of plain mode that edits the game, and says so.
    pub fn hear_edit(&mut self, line: &str, cx: &mut Context) -> bool {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (rest, id) = (rest.trim(), self.game().current());
        match (&*word.to_lowercase(), self.game()[id].parent()) {
            ("tag", _) => match offers::offer(self, Action::Tags, None, cx) {
                Offer::Because(why) => cx.notify(Notice::plain(why)),
                _ => tag_form::hear(self, rest, cx),
            },
            ("comment", _) if rest.is_empty() => {
                cx.notify(Notice::plain("Add the text, or - to remove the comment."))
            }
            ("comment", _) => {
                let text = if rest == "-" { String::new() } else { rest.to_owned() };
                self.change(cx, |state| state.edit(id, Edit::Comment(text)));
            }
            ("replace" | "sign", None) => cx.notify(Notice::plain("There is no move here.")),
            ("replace", _) if rest.is_empty() => {
                cx.notify(Notice::plain("Name the right move, like \"replace Nf3\"."))
            }
            ("replace", Some(parent)) => match san::parse(self.game()[parent].position(), rest) {
                Ok(mv) => self.replace(id, mv, cx),
                Err(error) => cx.notify(Notice::move_error(&error, cx.labels)),
            },
            ("sign", _) => match sign_named(rest) {
                Some((edit, meaning)) => {
                    let (Edit::Judge(nag) | Edit::Assess(nag)) = edit else { return false };
                    self.change(cx, |state| state.edit(id, edit));
                    let verb = if self.game()[id].notes().nags.contains(&nag) {
                        "Marked"
                    } else {
                        "No longer marked"
                    };
                    cx.notify(Notice::plain(format!("{verb}: {meaning}.")));
                }
                None => cx.notify(Notice::plain(
                    "Name a sign: ! ? !! ?? !? ?! = ~ += =+ +/- -/+ +- or -+.",
                )),
            },
            _ => return false,
        }
        true
    }
}

fn sign_named(text: &str) -> Option<(Edit, &'static str)> {
    let judgement = (1..)
        .zip(JUDGEMENTS)
        .find(|(_, it)| it.0 == text)
        .map(|(nag, it)| (Edit::Judge(nag), it.1));
    let assessment = ASSESSMENTS.iter().find(|it| [it.sign, it.ascii].contains(&text));
    judgement.or(assessment.map(|it| (Edit::Assess(it.nag), it.words)))
}

/// Gives the line as text. It stays at its start.
fn add_line(game: &mut Game, at: NodeId, report: &Report) -> Option<String> {
    let (line, start) = (report.lines.first()?, *game[at].position());
    let moves = &line.moves[..line.moves.len().min(LINE_LENGTH)];
    // A line that only follows the game to its end must not play on in it.
    let is_in_game = |game: &Game| game.at_main_end() && game.current() != at;
    let was_at_end = game.at_main_end();
    let played = moves
        .iter()
        .take_while(|&&mv| (was_at_end || !is_in_game(game)) && game.analyse(mv).is_ok())
        .count();
    let score = evaluation(if start.turn() == Color::White { line.score } else { -line.score });
    let notes = game.notes_mut(game.current());
    if notes.eval.is_none() {
        (notes.eval, notes.depth) = (Some(score), Some(report.depth.into()));
    }
    game.go_to(at);
    Some(format!("{} ({score})", numbered(&start, &moves[..played])))
}
