//! The coach during a game: hints, threats, analysis and the guard.

use arbiter::{
    bot::{Report, uci::Program},
    engine::{Bitboard, Color, Move, Square},
    game::NodeId,
    notation::san,
};

use super::{App, reviewing::Reviewing};
use crate::{
    coach::{chances::Grade, danger, explain::Explanation},
    ui::{
        advice::{Advice, Consultation, Need, Verdict},
        keymap::Action,
        message::Effect,
        notice::{Notice, Tone},
        screen::Play,
        worker::Leash,
    },
};

/// How much of a hint is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Idea,
    Piece,
    Move,
}

#[derive(Debug)]
struct Hint {
    step: Step,
    found: Option<(Move, String)>,
}

/// What is known of the position on the board. It is forgotten on leaving that.
#[derive(Debug, Default)]
struct Here {
    node: Option<NodeId>,
    hint: Option<Hint>,
    threat: Option<Option<Explanation>>,
    lines: Option<Report>,
    is_analysed: bool,
}

#[derive(Debug, Default)]
pub(super) struct Coaching {
    shows_threats: bool,
    shows_analysis: bool,
    here: Here,
    /// The person's last move that the guard has seen.
    guarded: Option<NodeId>,
    pub review: Option<Reviewing>,
    asked: Option<(u64, NodeId, Need, Leash)>,
}

impl App {
    /// The lines found so far, while analysis is on.
    pub fn analysis(&self) -> Option<Option<&Report>> {
        (self.coaching.shows_analysis && self.screen.play_ref().is_some())
            .then_some(self.coaching.here.lines.as_ref())
    }

    /// The pieces that hang and those that are pinned, while threats are shown.
    pub fn dangers(&self) -> Option<(Vec<Square>, Vec<Square>)> {
        let position = self.running_game().filter(|_| self.coaching.shows_threats)?.game.position();
        Some((danger::hanging(position), danger::pinned(position)))
    }

    /// What the hint points at: a piece, and later its destination.
    pub fn hinted(&self) -> Option<(Square, Square)> {
        let Hint { step, found } = self.coaching.here.hint.as_ref()?;
        let mv = found.as_ref().filter(|_| *step > Step::Idea)?.0;
        Some((mv.from(), if *step == Step::Move { mv.to() } else { mv.from() }))
    }

    /// Whether an answer is on its way that someone is waiting for.
    pub fn awaits_advice(&self) -> bool {
        self.coaching.asked.as_ref().is_some_and(|(_, _, need, _)| *need != Need::Analysis)
    }

    fn running_game(&self) -> Option<&Play> {
        self.screen.play_ref().filter(|play| play.game.outcome().is_none())
    }

    pub(super) fn coach(&mut self, action: Action) {
        self.follow_position();
        let coaching = &mut self.coaching;
        match (action, &mut coaching.here.hint) {
            (Action::Threats, hint) => {
                (*hint, coaching.shows_threats) = (None, !coaching.shows_threats)
            }
            (Action::Analysis, _) => coaching.shows_analysis ^= true,
            (_, None) => coaching.here.hint = Some(Hint { step: Step::Idea, found: None }),
            (_, Some(hint)) => {
                hint.step = if hint.step == Step::Idea { Step::Piece } else { Step::Move }
            }
        }
        self.hand.held = None;
    }

    /// Esc ends a hint, and a review that is not done.
    pub(super) fn cancel_advice(&mut self) {
        self.coaching.here.hint = None;
        self.coaching.review.take_if(|review| review.done().is_none());
    }

    /// The person's last move, while the guard has yet to let it pass. The computer waits for that.
    pub(super) fn unguarded_move(&self) -> Option<(NodeId, Move)> {
        let play = self.screen.play_ref().filter(|_| self.preferences.settings.guard)?;
        let end = play.lone_person().and(play.computer_to_move()).map(|_| play.main_end())?;
        play.game[end]
            .parent()
            .zip(play.game[end].last_move())
            .filter(|_| self.coaching.guarded != Some(end))
    }

    fn need(&self) -> Option<(NodeId, Need)> {
        let (coaching, here) = (&self.coaching, &self.coaching.here);
        let node = here.node.filter(|_| self.running_game().is_some());
        let at_node = |is_needed: bool, need| Some((node.filter(|_| is_needed)?, need));
        (self.unguarded_move().map(|(node, mv)| (node, Need::Verdict(mv))))
            .or_else(|| coaching.review.as_ref()?.need())
            .or_else(|| {
                at_node(here.hint.as_ref().is_some_and(|it| it.found.is_none()), Need::Hint)
            })
            .or_else(|| at_node(coaching.shows_threats && here.threat.is_none(), Need::Threat))
            .or_else(|| at_node(coaching.shows_analysis && !here.is_analysed, Need::Analysis))
    }

    fn follow_position(&mut self) {
        let node = self.screen.play_ref().map(|play| play.game.current());
        if self.coaching.here.node != node {
            self.coaching.here = Here { node, ..Here::default() };
        }
    }

    /// Brings the coach's one job in line with what is wanted now.
    pub(super) fn tend_coach(&mut self) {
        self.follow_position();
        self.tend_review();
        let need = self.need();
        self.coaching.asked.take_if(|(_, node, asked, _)| Some((*node, *asked)) != need);
        let Some(((node, need), play)) =
            need.zip(self.screen.play_ref()).filter(|_| self.coaching.asked.is_none())
        else {
            return;
        };
        let (ticket, leash, name) =
            (self.lots.u64(..), Leash::default(), &self.preferences.settings.coach);
        let engine = (!name.is_empty()).then(|| Program { path: name.into(), args: Vec::new() });
        let asked = Consultation {
            ticket,
            need,
            game: play.game.clone(),
            node,
            engine,
            stop: leash.0.clone(),
        };
        self.effects.push(Effect::Consult(Box::new(asked)));
        self.coaching.asked = Some((ticket, node, need, leash));
    }

    pub(super) fn advised(&mut self, ticket: u64, advice: Advice) {
        if self.coaching.asked.as_ref().is_none_or(|asked| asked.0 != ticket) {
            return;
        }
        let is_guarding = self.unguarded_move().is_some();
        let here = &mut self.coaching.here;
        match advice {
            Advice::Hint(mv, idea) => {
                here.hint.iter_mut().for_each(|it| it.found = Some((mv, idea.clone())))
            }
            Advice::Threat(threat) => here.threat = Some(threat),
            Advice::Lines { report, is_final } => {
                (here.lines, here.is_analysed) = (Some(report), is_final)
            }
            Advice::Verdict(verdict) if is_guarding => self.guard(verdict),
            Advice::Failed(why) => {
                let guarded = self.screen.play_ref().map(Play::main_end);
                self.coaching = Coaching { guarded, ..Coaching::default() };
                self.notice = Some(Notice::new(Tone::Bad, "Engine failed", why));
            }
            advice => self.advised_on_review(advice),
        }
    }

    fn guard(&mut self, Verdict { lost, why }: Verdict) {
        self.coaching.guarded = self.screen.play_ref().map(Play::main_end);
        if Grade::of(lost) == Some(Grade::Blunder) {
            self.change_game(|play| play.is_paused = true);
            self.opponent.premoves.clear();
            self.prompt = None;
            let [back, on] = [Action::TakeBack, Action::Pause].map(|it| self.key_for(it));
            let text = format!("{} {back} takes it back, and {on} plays on.", why.text);
            self.notice = Some(Notice::new(Tone::Bad, "Blunder", text).blaming(why.squares));
        }
    }

    pub fn coaching_status(&self) -> Option<Notice> {
        self.hint_status().or_else(|| self.threat_status()).or_else(|| self.review_status())
    }

    fn hint_status(&self) -> Option<Notice> {
        let (Hint { step, found }, play) =
            self.coaching.here.hint.as_ref().zip(self.running_game())?;
        let key = self.key_for(Action::Hint);
        let text = match (found, step) {
            (None, _) => "Thinking…".to_owned(),
            (Some((_, idea)), Step::Idea) => format!("{idea} {key} again names the piece."),
            (Some((mv, _)), Step::Piece) => {
                format!(
                    "Move the {} on {}. {key} again names the move.",
                    mv.role(),
                    self.labels.label(mv.from())
                )
            }
            (Some((mv, _)), Step::Move) => {
                format!("Play {}.", san::write(play.game.position(), *mv))
            }
        };
        Some(Notice::new(Tone::Plain, "Hint", text))
    }

    fn threat_status(&self) -> Option<Notice> {
        let ((hanging, pinned), play) = self.dangers().zip(self.running_game())?;
        let position = play.game.position();
        let list = |title: &str, squares: &[Square]| {
            let name = |&at: &Square| {
                Some(format!("{} on {}", position.piece_at(at)?, self.labels.label(at)))
            };
            let names: Vec<String> = squares.iter().filter_map(name).collect();
            (!names.is_empty()).then(|| format!("{title}: {}.", names.join(", ")))
        };
        let other: Color = !position.turn();
        let (threat, blame) = match &self.coaching.here.threat {
            _ if position.is_check() => {
                (Some(format!("{} is in check.", position.turn())), position.checkers())
            }
            Some(Some(threat)) => (Some(threat.text.clone()), Bitboard::EMPTY),
            Some(None) => (Some(format!("{other} threatens nothing at once.")), Bitboard::EMPTY),
            None => (None, Bitboard::EMPTY),
        };
        let sentences: Vec<String> = [threat, list("Hanging", &hanging), list("Pinned", &pinned)]
            .into_iter()
            .flatten()
            .collect();
        Some(Notice::new(Tone::Plain, "Threats", sentences.join(" ")).blaming(blame))
    }
}
