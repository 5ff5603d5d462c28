//! A game's review: going through its mistakes, and trying them again.

use arbiter::{
    engine::{Color, Move},
    game::{Game, NodeId},
    notation::san,
};

use super::keys::RETRY;
use crate::{
    coach::{
        advice::{Advice, Judgement, Topic},
        chances::Grade,
        review::{Judged, Review},
    },
    play::Match,
    ui::{
        activity::{Context, Request},
        narration,
        notice::{Notice, Tone, capitalized},
    },
};

#[derive(Default)]
pub struct Reviewing {
    /// The end of the main line that it is about.
    end: Option<NodeId>,
    phase: ReviewPhase,
}

#[derive(Default)]
enum ReviewPhase {
    #[default]
    Off,
    /// So many of so many positions are done.
    Running(usize, usize),
    Done {
        review: Review,
        /// Whether it was read from the game's notes, and not made just now.
        is_read: bool,
        retry: Option<Retry>,
    },
}

#[derive(Debug, Clone, Copy)]
struct Retry {
    /// The mistake, among the review's moves.
    index: usize,
    /// The position before it, while a better move is looked for.
    from: Option<NodeId>,
    trying: Option<Move>,
}

/// How many moves lead to the current place.
fn depth(game: &Game) -> usize {
    std::iter::successors(game[game.current()].parent(), |&id| game[id].parent()).count()
}

impl Reviewing {
    pub fn done(&self) -> Option<&Review> {
        if let ReviewPhase::Done { review, .. } = &self.phase { Some(review) } else { None }
    }

    /// How much is done, from 0 to 1, while it runs.
    pub fn progress(&self) -> Option<f32> {
        let ReviewPhase::Running(done, all) = self.phase else { return None };
        Some(done as f32 / all.max(1) as f32)
    }

    pub fn is_retrying(&self) -> bool {
        matches!(self.phase, ReviewPhase::Done { retry: Some(Retry { from: Some(_), .. }), .. })
    }

    /// What the coach is to work on for it.
    pub fn topic(&self) -> Option<(NodeId, Topic)> {
        match self.phase {
            ReviewPhase::Off => None,
            ReviewPhase::Running(..) => Some((self.end?, Topic::Review)),
            ReviewPhase::Done { retry, .. } => retry?.from.zip(retry?.trying.map(Topic::Judgement)),
        }
    }

    /// Starts a review, cancels one, or hides one that was just made.
    pub fn switch(&mut self, game: &Game) {
        match self.phase {
            ReviewPhase::Off | ReviewPhase::Done { is_read: true, .. } => {
                self.phase = ReviewPhase::Running(0, 1)
            }
            ReviewPhase::Running(..) => self.cancel(game),
            ReviewPhase::Done { .. } => self.phase = ReviewPhase::Off,
        }
    }

    /// Stops a review that is not done.
    pub fn cancel(&mut self, game: &Game) {
        if self.progress().is_some() {
            self.read(game);
        }
    }

    /// Asks no more of an engine that has failed.
    pub fn give_up(&mut self, game: &Game) {
        self.cancel(game);
        if let ReviewPhase::Done { retry: Some(retry), .. } = &mut self.phase {
            retry.trying = None;
        }
    }

    /// A review holds only as long as the main line does, and a retry as long as its position.
    pub fn follow(&mut self, game: &Game) {
        if self.end.replace(game.main_end()) != Some(game.main_end()) {
            match self.phase {
                ReviewPhase::Running(..) if game.main_end() != NodeId::START => {
                    self.phase = ReviewPhase::Running(0, 1)
                }
                _ => self.read(game),
            }
        }
        if let ReviewPhase::Done { retry: Some(retry), .. } = &mut self.phase {
            retry.from.take_if(|from| *from != game.current());
        }
    }

    fn read(&mut self, game: &Game) {
        self.phase = match Review::read(game) {
            Some(review) => ReviewPhase::Done { review, is_read: true, retry: None },
            None => ReviewPhase::Off,
        };
    }

    /// Takes an answer to its [`topic`](Reviewing::topic).
    pub fn take_advice(&mut self, advice: Advice, state: &mut Match, cx: &mut Context) {
        match advice {
            Advice::Reviewed(done, all) => self.phase = ReviewPhase::Running(done, all),
            Advice::Review(review) => {
                state.change_line(|game| review.annotate(game));
                cx.request(Request::Autosave);
                cx.notify(summary(&review));
                self.phase = ReviewPhase::Done { review, is_read: false, retry: None };
            }
            Advice::Judgement(judgement) => self.judge_retry(judgement, state, cx),
            _ => {}
        }
    }

    /// Goes to the next or the previous graded move, round the ends of the game.
    pub fn go_to_mistake(&self, forward: bool, state: &mut Match, cx: &mut Context) {
        let Some(review) = self.done() else { return };
        let (count, here) = (review.moves.len() + 1, depth(state.game()).min(review.moves.len()));
        let plies =
            (1..=count).map(|step| (here + if forward { step } else { count - step }) % count);
        let mut moves = plies.filter_map(|ply| review.moves.get(ply.checked_sub(1)?));
        match moves.find(|it| it.grade.is_some()) {
            Some(judged) => state.go_to(judged.node),
            None => cx.notify(Notice::plain("The review found no mistake.")),
        }
    }

    /// Sets up the position before the person's next mistake: theirs is the side at the bottom.
    pub fn retry_next(&mut self, state: &mut Match, cx: &mut Context) {
        let ReviewPhase::Done { review, retry, .. } = &mut self.phase else { return };
        let bottom = if cx.hand.flipped { Color::Black } else { Color::White };
        let side = state.lone_person().unwrap_or(bottom);
        let is_mine = |it: &Judged| it.mover == side && it.grade >= Some(Grade::Mistake);
        let first = retry.map_or(0, |retry| retry.index + 1);
        let next = review.moves.iter().enumerate().skip(first).find(|(_, it)| is_mine(it));
        *retry = next.map(|(index, it)| Retry {
            index,
            from: state.game()[it.node].parent(),
            trying: None,
        });
        match retry.and_then(|retry| retry.from) {
            Some(from) => state.go_to(from),
            None if first > 0 => cx.notify(Notice::new(
                Tone::Good,
                "Retry",
                format!("That was the last of {side}'s mistakes."),
            )),
            None => cx.notify(Notice::plain(format!("{side} made no mistake to retry."))),
        }
    }

    /// Takes a move as a try and says so, if one is being looked for.
    pub fn try_move(&mut self, mv: Move) -> bool {
        let ReviewPhase::Done { retry: Some(retry @ Retry { from: Some(_), .. }), .. } =
            &mut self.phase
        else {
            return false;
        };
        retry.trying = Some(mv);
        true
    }

    fn judge_retry(
        &mut self,
        Judgement { lost, why }: Judgement,
        state: &mut Match,
        cx: &mut Context,
    ) {
        let ReviewPhase::Done { review, retry: Some(retry), .. } = &mut self.phase else { return };
        let Some(mv) = retry.trying.take() else { return };
        let (judged, name) = (&review.moves[retry.index], san::write(state.game().position(), mv));
        // The review looked deeper, so its word on the two moves that it knows stands.
        let is_old = state.game()[judged.node].last_move() == Some(mv);
        if judged.best.moves.first() == Some(&mv) || !is_old && Grade::of(lost).is_none() {
            state.change_line(|game| game.play(mv).ok());
            cx.request(Request::Autosave);
            let text =
                format!("{name} is a good move. {} goes to the next mistake.", cx.key_for(RETRY));
            cx.notify(Notice::new(Tone::Good, "Yes", text));
        } else {
            let why = match &judged.explanation {
                Some(known) if is_old => known,
                _ => &why,
            };
            cx.notify(Notice::bad("Try again", format!("{name}: {}", why.text)));
        }
    }

    pub fn status(&self, game: &Game) -> Option<Notice> {
        let ReviewPhase::Done { review, retry, .. } = &self.phase else { return None };
        if let Some(retry) = retry.filter(|retry| retry.from.is_some()) {
            let judged = &review.moves[retry.index];
            let text = match retry.trying {
                Some(_) => "Checking…".to_owned(),
                None => format!(
                    "{} played {} here. Find a better move.",
                    judged.mover,
                    narration::move_name(game, judged.node)
                ),
            };
            return Some(Notice::new(Tone::Plain, "Retry", text));
        }
        let judged = review.moves.iter().find(|it| it.node == game.current())?;
        let (grade, why) = judged.grade.zip(judged.explanation.as_ref())?;
        let before = game[game[judged.node].parent()?].position();
        let better = judged
            .best
            .moves
            .first()
            .map(|&mv| san::write(before, mv))
            .filter(|it| !why.text.contains(it));
        let better = better.map(|it| format!(" Better was {it}.")).unwrap_or_default();
        let name = narration::numbered_move(game, judged.node)?;
        let tone = if grade == Grade::Inaccuracy { Tone::Plain } else { Tone::Bad };
        let text = format!("{name} {}{better}", capitalized(&why.text));
        Some(Notice::new(tone, grade.name(), text).blaming(why.squares))
    }
}

fn summary(review: &Review) -> Notice {
    let mut sentences = Vec::new();
    for side in Color::ALL {
        let Some(accuracy) = review.accuracy[side as usize] else { continue };
        let mut parts = vec![format!("{side}: {accuracy:.0}% accuracy")];
        for grade in Grade::ALL.into_iter().rev() {
            let name = grade.name().to_lowercase();
            match review
                .moves
                .iter()
                .filter(|it| it.mover == side && it.grade == Some(grade))
                .count()
            {
                0 => {}
                1 => parts.push(format!("1 {name}")),
                count => parts.push(format!("{count} {}s", name.replace('y', "ie"))),
            }
        }
        sentences.push(parts.join(", ") + ".");
    }
    Notice::new(Tone::Good, "Review", sentences.join(" "))
}
