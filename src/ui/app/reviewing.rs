//! A game's review: going through its mistakes, and trying them again.

use arbiter::{
    engine::{Color, Move},
    game::{Game, NodeId},
    notation::san,
};

use super::App;
use crate::{
    coach::{
        chances::Grade,
        review::{Judged, Review},
    },
    ui::{
        advice::{Advice, Need, Verdict},
        keymap::Action,
        narration::move_name,
        notice::{Notice, Tone, capitalized},
        screen::Screen,
    },
};

#[derive(Debug)]
pub struct Reviewing {
    /// The end of the main line that it is about.
    end: NodeId,
    state: State,
}

#[derive(Debug)]
enum State {
    /// So many of so many positions are done.
    Running(usize, usize),
    Done {
        review: Review,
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

impl Reviewing {
    pub fn done(&self) -> Option<&Review> {
        if let State::Done { review, .. } = &self.state { Some(review) } else { None }
    }

    /// How much is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if let State::Running(done, all) = self.state {
            done as f32 / all.max(1) as f32
        } else {
            1.0
        }
    }

    pub fn is_retrying(&self) -> bool {
        matches!(self.state, State::Done { retry: Some(Retry { from: Some(_), .. }), .. })
    }

    pub(super) fn need(&self) -> Option<(NodeId, Need)> {
        match self.state {
            State::Running(..) => Some((self.end, Need::Review)),
            State::Done { retry, .. } => retry?.from.zip(retry?.trying.map(Need::Verdict)),
        }
    }

    fn retry(&mut self) -> Option<&mut Retry> {
        if let State::Done { retry, .. } = &mut self.state { retry.as_mut() } else { None }
    }
}

/// How many moves lead to the current place.
fn depth(game: &Game) -> usize {
    std::iter::successors(game[game.current()].parent(), |&id| game[id].parent()).count()
}

impl App {
    pub fn reviewing(&self) -> Option<&Reviewing> {
        self.coaching.review.as_ref().filter(|_| self.screen.play_ref().is_some())
    }

    pub(super) fn has_review(&self) -> bool {
        self.reviewing().is_some_and(|it| it.done().is_some())
    }

    pub(super) fn switch_review(&mut self) {
        let Some(end) = self.screen.play_ref().map(|play| play.main_end()) else { return };
        if end == NodeId::START {
            self.notice = Some(Notice::plain("There is no move to review yet."));
        } else if self.coaching.review.take().is_none() {
            self.pause_clock();
            self.coaching.review = Some(Reviewing { end, state: State::Running(0, 1) });
        }
    }

    /// A review holds only as long as the main line does, and a retry as long as its position.
    pub(super) fn tend_review(&mut self) {
        let Some(play) = self.screen.play_ref().filter(|_| self.coaching.review.is_some()) else {
            return;
        };
        self.coaching.review.take_if(|review| review.end != play.main_end());
        if let Some(retry) = self.coaching.review.as_mut().and_then(Reviewing::retry) {
            retry.from.take_if(|from| *from != play.game.current());
        }
    }

    pub(super) fn advised_on_review(&mut self, advice: Advice) {
        let Some(reviewing) = &mut self.coaching.review else { return };
        match advice {
            Advice::Progress(done, all) => reviewing.state = State::Running(done, all),
            Advice::Review(review) => {
                reviewing.state = State::Done { review: review.clone(), retry: None };
                self.change_game(|play| {
                    let place = play.game.current();
                    review.annotate(&mut play.game);
                    play.game.go_to(place);
                });
                self.notice = Some(self.summary(&review));
            }
            Advice::Verdict(verdict) => self.judge_retry(verdict),
            _ => {}
        }
    }

    fn summary(&self, review: &Review) -> Notice {
        let side = |side: Color| {
            let counts =
                [Grade::Blunder, Grade::Mistake, Grade::Inaccuracy].into_iter().filter_map(
                    |grade| match review
                        .moves
                        .iter()
                        .filter(|it| it.mover == side && it.grade == Some(grade))
                        .count()
                    {
                        0 => None,
                        1 => Some(format!(", 1 {}", grade.name().to_lowercase())),
                        count => Some(format!(
                            ", {count} {}s",
                            grade.name().to_lowercase().replace('y', "ie")
                        )),
                    },
                );
            Some(format!(
                "{side}: {:.0}% accuracy{}.",
                review.accuracy[side as usize]?,
                counts.collect::<String>()
            ))
        };
        Notice::new(
            Tone::Good,
            "Review",
            Color::ALL.into_iter().filter_map(side).collect::<Vec<_>>().join(" "),
        )
    }

    /// Goes to the next or the previous graded move, round the ends of the game.
    pub(super) fn jump_to_mistake(&mut self, forward: bool) {
        let (Some(review), Screen::Play(play)) =
            (self.coaching.review.as_ref().and_then(Reviewing::done), &mut self.screen)
        else {
            return;
        };
        let (count, here) = (review.moves.len() + 1, depth(&play.game).min(review.moves.len()));
        let plies =
            (1..=count).map(|step| (here + if forward { step } else { count - step }) % count);
        match plies
            .filter_map(|ply| review.moves.get(ply.checked_sub(1)?))
            .find(|it| it.grade.is_some())
        {
            Some(judged) => play.game.go_to(judged.node),
            None => self.notice = Some(Notice::plain("The review found no mistake.")),
        }
        self.hand.held = None;
    }

    /// Sets up the position before the person's next mistake: theirs is the side at the bottom.
    pub(super) fn retry_next(&mut self) {
        let (Some(Reviewing { state: State::Done { review, retry }, .. }), Screen::Play(play)) =
            (&mut self.coaching.review, &mut self.screen)
        else {
            return;
        };
        let side = play.lone_person().unwrap_or(if self.hand.flipped {
            Color::Black
        } else {
            Color::White
        });
        let is_mine = |it: &Judged| {
            it.mover == side && it.grade.is_some_and(|grade| grade != Grade::Inaccuracy)
        };
        let first = retry.map_or(0, |retry| retry.index + 1);
        let next = review.moves.iter().enumerate().skip(first).find(|(_, it)| is_mine(it));
        *retry = next.map(|(index, it)| Retry {
            index,
            from: play.game[it.node].parent(),
            trying: None,
        });
        match retry.and_then(|retry| retry.from) {
            Some(from) => play.game.go_to(from),
            None if first > 0 => {
                self.notice = Some(Notice::new(
                    Tone::Good,
                    "Retry",
                    format!("That was the last of {side}'s mistakes."),
                ))
            }
            None => self.notice = Some(Notice::plain(format!("{side} made no mistake to retry."))),
        }
        self.hand.held = None;
    }

    /// Takes a move as a try, if one is being looked for.
    pub(super) fn try_instead(&mut self, mv: Move) -> bool {
        let retry =
            self.coaching.review.as_mut().and_then(Reviewing::retry).filter(|it| it.from.is_some());
        retry.map(|retry| retry.trying = Some(mv)).is_some()
    }

    fn judge_retry(&mut self, Verdict { lost, why }: Verdict) {
        let Some(Reviewing { state: State::Done { review, retry: Some(retry) }, .. }) =
            &mut self.coaching.review
        else {
            return;
        };
        let Some((mv, play)) = retry.trying.take().zip(self.screen.play_ref()) else { return };
        let (judged, name) = (&review.moves[retry.index], san::write(play.game.position(), mv));
        // The review looked deeper, so its word on the two moves that it knows stands.
        let is_old = play.game[judged.node].last_move() == Some(mv);
        if judged.best.moves.first() == Some(&mv) || !is_old && Grade::of(lost).is_none() {
            self.change_game(|play| _ = play.game.play(mv));
            let text = format!(
                "{name} is a good move. {} goes to the next mistake.",
                self.key_for(Action::Retry)
            );
            self.notice = Some(Notice::new(Tone::Good, "Yes", text));
        } else {
            let why = judged.explanation.clone().filter(|_| is_old).unwrap_or(why);
            self.notice =
                Some(Notice::new(Tone::Bad, "Try again", format!("{name}: {}", why.text)));
        }
    }

    pub(super) fn review_status(&self) -> Option<Notice> {
        let (State::Done { review, retry }, game) =
            (&self.reviewing()?.state, &self.screen.play_ref()?.game)
        else {
            return None;
        };
        if let Some(retry) = retry.filter(|retry| retry.from.is_some()) {
            let judged = &review.moves[retry.index];
            let text = match retry.trying {
                Some(_) => "Checking…".to_owned(),
                None => format!(
                    "{} played {} here. Find a better move.",
                    judged.mover,
                    move_name(game, judged.node)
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
        let heading = match grade {
            Grade::Inaccuracy => "Inaccuracy",
            Grade::Mistake => "Mistake",
            Grade::Blunder => "Blunder",
        };
        let text = format!(
            "{} {} {}{better}",
            san::number(before),
            move_name(game, judged.node),
            capitalized(&why.text)
        );
        Some(
            Notice::new(
                if grade == Grade::Inaccuracy { Tone::Plain } else { Tone::Bad },
                heading,
                text,
            )
            .blaming(why.squares),
        )
    }
}
