//! What the coach has to say about one move, from a review or asked for on its own.

use arbiter::{
    engine::Move,
    game::{Game, NodeId},
    notation::san,
};

use super::demonstration::Demonstration;
use crate::{
    coach::{
        chances::Grade,
        reason::Reason,
        review::Judged,
        sentence::{Sentence, Voice, named, sentence},
        verdict::{Quality, Verdict, giveaway::Giveaway},
    },
    ui::{
        narration,
        notice::{Notice, Tone},
    },
};

#[derive(Debug, Clone)]
pub struct Remark {
    /// The place after the move.
    pub node: NodeId,
    quality: Quality,
    better: Option<Move>,
    reason: Reason,
}

impl Remark {
    pub fn of_verdict(node: NodeId, verdict: &Verdict) -> Remark {
        Remark {
            node,
            quality: verdict.quality,
            better: verdict.best.moves.first().copied(),
            reason: verdict.whole(),
        }
    }

    /// For a move that a review has passed and a longer search has not. The review's grade stands.
    pub fn of_cleared(node: NodeId, verdict: &Verdict) -> Remark {
        let mut remark = Remark::of_verdict(node, verdict);
        let caveat = Sentence::from("The review passed this move, but a longer search has doubts.");
        remark.reason.text = caveat.and(remark.reason.text);
        Remark { quality: Quality::Good, ..remark }
    }

    pub fn of_judged(judged: &Judged) -> Option<Remark> {
        let (node, quality, better) = (judged.node, judged.quality, judged.best.first().copied());
        Some(Remark { node, quality, better, reason: judged.reason.clone()? })
    }

    pub fn has_line(&self) -> bool {
        !self.reason.line.is_empty()
    }

    pub fn notice(&self, game: &Game, voice: Voice) -> Option<Notice> {
        self.after(format!("{}:", narration::numbered_move(game, self.node)?), game, voice)
    }

    /// The same, starting with who played the move.
    pub fn told_of(&self, who: &str, game: &Game, voice: Voice) -> Option<Notice> {
        let node = &game[self.node];
        let played = named(game[node.parent()?].position(), node.last_move()?);
        self.after(sentence![who, " played ", played, "."].said(voice), game, voice)
    }

    fn after(&self, start: String, game: &Game, voice: Voice) -> Option<Notice> {
        let (before, grade) = (game[game[self.node].parent()?].position(), self.quality.grade());
        let mut text = format!("{start} {}", self.reason.text.said(voice));
        // A review from an earlier release may not name it.
        let is_unnamed = |&mv: &Move| grade.is_some() && !text.contains(&san::write(before, mv));
        if let Some(better) = self.better.filter(is_unnamed) {
            text += &sentence![" Better was ", named(before, better), "."].said(voice);
        }
        let tone = match grade {
            None => Tone::Good,
            Some(Grade::Inaccuracy) => Tone::Plain,
            Some(_) => Tone::Bad,
        };
        // It costs few points in a decided game, but nobody calls it an inaccuracy.
        let given_away = game[self.node]
            .last_move()
            .filter(|_| grade == Some(Grade::Inaccuracy))
            .and_then(|mv| Giveaway::told_by(before, mv, &self.reason));
        let (tone, heading) =
            given_away.map_or((tone, self.quality.name()), |it| (Tone::Bad, it.title()));
        Some(Notice::new(tone, heading, text).pointing_at(
            &self.reason,
            grade.is_some(),
            self.better,
        ))
    }

    pub fn demonstration(&self, game: &Game, voice: Voice) -> Option<Demonstration> {
        let node = &game[self.node];
        let played = node.last_move().filter(|_| !self.reason.is_missed);
        let moves = Vec::from_iter(played.into_iter().chain(self.reason.line.iter().copied()));
        Some(Demonstration::new(
            *game[node.parent()?].position(),
            &moves,
            self.reason.text.said(voice),
        ))
    }
}
