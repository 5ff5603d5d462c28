//! A game's review: going through its mistakes, and trying them again.

use arbiter::{
    engine::{Color, Move},
    game::{Game, NodeId},
    notation::san,
};

use super::remark::Remark;
use crate::{
    coach::{
        advice::{Advice, Topic},
        chances::Grade,
        review::{Judged, Review},
        sentence::{Voice, named, sentence},
        verdict::{Quality, Verdict},
    },
    play::Match,
    ui::{
        activity::{Context, Request},
        commands::Action,
        narration,
        notice::{Notice, Tone},
    },
};

/// In winning chances, out of 100.
const FAIR_CHANCE: f32 = 40.0;

#[derive(Default)]
pub struct Reviewing {
    /// The end of the main line that it is about.
    end: Option<NodeId>,
    phase: ReviewPhase,
    /// The place at which it has just said what decided the game.
    summed_up_at: Option<NodeId>,
}

#[derive(Default)]
enum ReviewPhase {
    #[default]
    Off,
    /// How much is done, from 0 to 1.
    Running(f32),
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

/// The person's side against the computer, and else the one at the bottom.
fn own_side(state: &Match, cx: &Context) -> Color {
    state.lone_person().unwrap_or(if cx.hand.flipped { Color::Black } else { Color::White })
}

impl Reviewing {
    pub fn done(&self) -> Option<&Review> {
        if let ReviewPhase::Done { review, .. } = &self.phase { Some(review) } else { None }
    }

    /// How much is done, from 0 to 1, while it runs.
    pub fn progress(&self) -> Option<f32> {
        if let ReviewPhase::Running(share) = self.phase { Some(share) } else { None }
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
                self.phase = ReviewPhase::Running(0.0)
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
    pub fn sync(&mut self, game: &Game) {
        if self.end.replace(game.main_end()) != Some(game.main_end()) {
            match self.phase {
                ReviewPhase::Running(..) if game.main_end() != NodeId::START => {
                    self.phase = ReviewPhase::Running(0.0)
                }
                _ => self.read(game),
            }
        }
        if let ReviewPhase::Done { retry: Some(retry), .. } = &mut self.phase {
            retry.from.take_if(|from| *from != game.current());
        }
    }

    /// After an undo or redo, which may have taken a review's notes away or brought them back.
    pub fn read_again(&mut self, game: &Game) {
        if self.progress().is_none() {
            self.read(game);
        }
    }

    fn read(&mut self, game: &Game) {
        self.phase = match Review::read(game) {
            Some(review) => ReviewPhase::Done { review, is_read: true, retry: None },
            None => ReviewPhase::Off,
        };
    }

    /// Takes an answer to its [`topic`](Reviewing::topic).
    pub fn take_advice(
        &mut self,
        advice: Advice,
        state: &mut Match,
        voice: Voice,
        cx: &mut Context,
    ) {
        match advice {
            Advice::Reviewed(share) => self.phase = ReviewPhase::Running(share),
            Advice::Review(review) => {
                state.change_line(|game| review.annotate(game));
                cx.request(Request::Autosave);
                cx.notify(summary(&review, own_side(state, cx), cx));
                self.phase = ReviewPhase::Done { review, is_read: false, retry: None };
            }
            Advice::Judgement(judgement) => self.judge_retry(&judgement, state, voice, cx),
            _ => {}
        }
    }

    /// Goes to the mistake that lost the game for good, or else to the person's worst, and explains it.
    pub fn go_to_turning_point(&self, state: &mut Match, voice: Voice, cx: &mut Context) {
        let Some(review) = self.done() else { return };
        let loser = state.game().result().and_then(|it| it.winner()).map(|it| !it);
        let (judged, opening) = match loser.and_then(|it| losing_move(review, it)) {
            Some(judged) => (Some(judged), "This move decided the game."),
            None => (worst(&review.moves, own_side(state, cx)), "This move cost the most."),
        };
        let Some((judged, remark)) = judged.and_then(|it| Some((it, Remark::of_judged(it)?)))
        else {
            return;
        };
        let who = match state.lone_person() {
            Some(side) if side == judged.mover => "You".to_owned(),
            Some(_) => "Your opponent".to_owned(),
            None => judged.mover.to_string(),
        };
        let Some(notice) = remark.told_of(&who, state.game(), voice) else { return };
        let text =
            format!("{opening} {} {} goes on.", notice.text, cx.key_for(Action::NextMistake));
        state.go_to(judged.node);
        cx.notify(Notice { text, ..notice });
    }

    /// Goes through the person's own graded moves, and then the other side's. After the last of each,
    /// it says what decided the game.
    pub fn go_to_mistake(&mut self, forward: bool, state: &mut Match, cx: &mut Context) {
        let was_summed_up = std::mem::take(&mut self.summed_up_at) == Some(state.game().current());
        let Some(review) = self.done() else { return };
        let (own, here, current) =
            (own_side(state, cx), depth(state.game()), state.game().current());
        let ply = |node| review.moves.iter().take_while(|it| it.node != node).count() + 1;
        let lessons = [own, !own].into_iter().flat_map(|side| review.lessons(side));
        let tour = Vec::from_iter(lessons.map(|it| (ply(it.node), it)));
        if tour.is_empty() {
            return cx.notify(Notice::plain("The review found no mistake."));
        }
        let is_own = |it: &Judged| it.mover == tour[0].1.mover;
        let at = tour.iter().position(|(_, it)| it.node == current);
        let ends_side = at
            .is_some_and(|at| tour.get(at + 1).is_none_or(|next| next.1.mover != tour[at].1.mover));
        if let Some(sentence) =
            review.turning_points(state.game()).filter(|_| forward && ends_side && !was_summed_up)
        {
            cx.notify(Notice::new(Tone::Plain, "In the end", sentence.to_string()));
            return self.summed_up_at = Some(current);
        }
        let next = match (at, forward) {
            (Some(at), true) => (at + 1) % tour.len(),
            (Some(at), false) => (at + tour.len() - 1) % tour.len(),
            (None, _) if review.is_ranked(tour[0].1.mover) => 0,
            (None, true) => {
                tour.iter().position(|&(ply, it)| is_own(it) && ply > here).unwrap_or(0)
            }
            (None, false) => tour
                .iter()
                .rposition(|&(ply, it)| is_own(it) && ply <= here)
                .unwrap_or(tour.len() - 1),
        };
        state.go_to(tour[next].1.node);
    }

    /// What it says of the move on the board. An ordinary move is left out, unless `is_asked`.
    pub fn remark(&self, game: &Game, is_asked: bool) -> Option<Remark> {
        let judged = self.done()?.moves.iter().find(|it| it.node == game.current())?;
        let is_notable =
            !matches!(judged.quality, Quality::Best | Quality::Good) || judged.is_well_found();
        // A review that was read from an older game has only its sentence, and is not the whole answer.
        let is_whole = judged.reason.as_ref().is_some_and(|it| it.theme.is_some());
        Remark::of_judged(judged)
            .filter(|_| !self.is_retrying() && is_notable && (is_whole || !is_asked))
    }

    /// Whether it finds nothing wrong with the move on the board.
    pub fn clears(&self, game: &Game) -> bool {
        let mut moves = self.done().into_iter().flat_map(|it| &it.moves);
        moves.any(|it| it.node == game.current() && it.grade().is_none())
    }

    /// Sets up the position before the person's next mistake: theirs is the side at the bottom.
    pub fn retry_next(&mut self, state: &mut Match, cx: &mut Context) {
        let ReviewPhase::Done { review, retry, .. } = &mut self.phase else { return };
        let side = own_side(state, cx);
        let mut mistakes = review.lessons(side).into_iter().filter(|it| it.is_mistake());
        let last = retry.map(|it| review.moves[it.index].node);
        let was_under_way = mistakes.clone().any(|it| Some(it.node) == last);
        let next = match was_under_way {
            true => mistakes.skip_while(|it| Some(it.node) != last).nth(1),
            false => mistakes.next(),
        };
        *retry = next.and_then(|next| {
            let index = review.moves.iter().position(|it| it.node == next.node)?;
            Some(Retry { index, from: state.game()[next.node].parent(), trying: None })
        });
        match retry.and_then(|retry| retry.from) {
            Some(from) => state.go_to(from),
            None if was_under_way => cx.notify(Notice::new(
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
        verdict: &Verdict,
        state: &mut Match,
        voice: Voice,
        cx: &mut Context,
    ) {
        let ReviewPhase::Done { review, retry: Some(retry), .. } = &mut self.phase else { return };
        let Some(mv) = retry.trying.take() else { return };
        let (judged, name) = (&review.moves[retry.index], san::write(state.game().position(), mv));
        // The review may be another engine's, and its word on the two moves that it knows stands.
        let is_old = state.game()[judged.node].last_move() == Some(mv);
        if judged.best.first() == Some(&mv) || !is_old && verdict.quality.grade().is_none() {
            let position = *state.game().position();
            let is_explained = verdict.quality.grade().is_none() && verdict.reason.theme.is_some();
            let why = is_explained.then(|| verdict.reason.text.clone().with_subject("It"));
            let praise = match judged.best.first().filter(|&&it| it != mv) {
                Some(&other) => {
                    sentence![name, " is a good move, as is ", named(&position, other), "."]
                }
                None => sentence![name, " is a good move."],
            };
            state.change_line(|game| game.play(mv).ok());
            cx.request(Request::Autosave);
            let text = format!(
                "{} {} goes to the next mistake.",
                praise.and(why.unwrap_or_default()).said(voice),
                cx.key_for(Action::Retry)
            );
            cx.notify(Notice::new(Tone::Good, "Yes", text));
        } else {
            // The better move is not to be given away.
            let why = verdict.refutation.as_ref().or(Some(&verdict.reason)
                .filter(|it| !it.is_missed && verdict.quality.grade().is_some()));
            let why = why.map_or("There is a better move.".to_owned(), |it| it.text.said(voice));
            cx.notify(Notice::bad("Try again", format!("{name}: {why}")));
        }
    }

    pub fn status(&self, game: &Game, voice: Voice) -> Option<Notice> {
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
        self.remark(game, false)?.notice(game, voice)
    }
}

fn worst(moves: &[Judged], side: Color) -> Option<&Judged> {
    let mistakes = moves.iter().filter(|it| it.mover == side && it.grade() >= Some(Grade::Mistake));
    mistakes.max_by(|one, other| one.lost.total_cmp(&other.lost))
}

/// The loser's worst mistake since they last had a fair chance.
fn losing_move(review: &Review, loser: Color) -> Option<&Judged> {
    let chances = |it: &Judged| if loser == Color::White { it.chances } else { 100.0 - it.chances };
    let last_chance = review.moves.iter().rposition(|it| chances(it) >= FAIR_CHANCE);
    worst(&review.moves[last_chance.map_or(0, |at| at + 1)..], loser)
}

fn summary(review: &Review, own: Color, cx: &Context) -> Notice {
    let mut sentences = Vec::new();
    for side in [own, !own] {
        let Some(accuracy) = review.accuracy[side as usize] else { continue };
        let mut parts = vec![format!("{side}: {accuracy:.0}% accuracy")];
        for grade in Grade::ALL.into_iter().rev() {
            let name = grade.name().to_lowercase();
            match review
                .moves
                .iter()
                .filter(|it| it.mover == side && it.grade() == Some(grade))
                .count()
            {
                0 => {}
                1 => parts.push(format!("1 {name}")),
                count => parts.push(format!("{count} {}s", name.replace('y', "ie"))),
            }
        }
        let found = review.moves.iter().filter(|it| it.mover == side && it.is_well_found());
        parts.extend(Some(found.count()).filter(|&it| it > 0).map(|it| format!("{it} well found")));
        sentences.push(parts.join(", ") + ".");
    }
    if review.moves.iter().any(|it| it.grade().is_some()) {
        let is_ranked = review.is_ranked(own) && review.lessons(own).len() > 1;
        let order = if is_ranked { ", the most avoidable first" } else { "" };
        sentences.push(format!("{} goes through them{order}.", cx.key_for(Action::NextMistake)));
    }
    Notice::new(Tone::Good, "Review", sentences.join(" "))
}
