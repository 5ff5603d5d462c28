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
        sentence::Voice,
        verdict::{Quality, Verdict},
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

    pub fn of_judged(judged: &Judged) -> Option<Remark> {
        let (node, quality, better) = (judged.node, judged.quality, judged.best.first().copied());
        Some(Remark { node, quality, better, reason: judged.reason.clone()? })
    }

    pub fn has_line(&self) -> bool {
        !self.reason.line.is_empty()
    }

    pub fn notice(&self, game: &Game, voice: Voice) -> Option<Notice> {
        let (before, grade) = (game[game[self.node].parent()?].position(), self.quality.grade());
        let mut text = format!(
            "{}: {}",
            narration::numbered_move(game, self.node)?,
            self.reason.text.said(voice)
        );
        // A review from an earlier release may not name it.
        if let Some(better) = self
            .better
            .map(|mv| san::write(before, mv))
            .filter(|it| grade.is_some() && !text.contains(it))
        {
            text += &format!(" Better was {better}.");
        }
        let tone = match grade {
            None => Tone::Good,
            Some(Grade::Inaccuracy) => Tone::Plain,
            Some(_) => Tone::Bad,
        };
        Some(Notice::new(tone, self.quality.name(), text).pointing_at(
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
