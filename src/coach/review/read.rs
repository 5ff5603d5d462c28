//! A review read back from the notes of its game.

use arbiter::{
    bot::Score,
    engine::Color,
    game::{Evaluation, Game, NodeId, Notes, ReviewGrade, ReviewNote},
    notation::san,
};

use super::{Grade, Judged, Quality, Reason, Review, note, winning};

/// A glyph on a move that loses less is an opinion, and no grade.
const LEAST_GRADED_LOSS: f32 = 2.5;

impl Review {
    /// The review that a game holds for its whole main line: ours, or else another program's.
    pub fn read(game: &Game) -> Option<Review> {
        Review::read_own(game).or_else(|| Review::read_glyphs(game))
    }

    /// Only ours has reasons.
    pub fn read_own(game: &Game) -> Option<Review> {
        let (start, mut moves) = ungraded(game, |notes| notes.review.as_ref()?.eval)?;
        for judged in &mut moves {
            judged.take_note(game, game[judged.node].notes().review.as_deref()?);
        }
        Some(Review::new(game, start, moves))
    }

    /// From an evaluation on every move and a glyph on each bad one, as Lichess writes them.
    fn read_glyphs(game: &Game) -> Option<Review> {
        let (start, mut moves) = ungraded(game, |notes| notes.eval)?;
        for (ply, judged) in moves.iter_mut().enumerate() {
            if judged.lost >= LEAST_GRADED_LOSS || ply == 0 && start.is_none() {
                judged.take_glyph(game);
            }
        }
        // Evaluations alone, as an engine match records them, would pass for a faultless game.
        let is_graded = moves.iter().any(|it| it.grade().is_some());
        let must_be_graded = if is_graded { Grade::Blunder } else { Grade::Mistake };
        let is_overlooked =
            |it: &Judged| it.grade().is_none() && Grade::of(it.lost) >= Some(must_be_graded);
        // A mate needs no evaluation, so a game of that one move would always pass.
        let is_bare = game.main_line().all(|id| game[id].notes().eval.is_none());
        (!is_bare && !moves.iter().any(is_overlooked)).then(|| Review::new(game, start, moves))
    }
}

/// The score of the start and each move of the main line, if every move has an evaluation.
fn ungraded(
    game: &Game,
    eval: fn(&Notes) -> Option<Evaluation>,
) -> Option<(Option<Score>, Vec<Judged>)> {
    let for_white = |node: NodeId| {
        let position = game[node].position();
        Some(match eval(game[node].notes()) {
            _ if position.is_checkmate() => Score::Mate(i32::from(position.turn() == Color::Black)),
            Some(Evaluation::Centipawns(value)) => Score::Centipawns(value),
            Some(Evaluation::Mate(moves)) => Score::Mate(moves),
            None => return None,
        })
    };
    game.main_line().next()?;
    for_white(game.main_end())?;
    let (start, mut moves) = (for_white(NodeId::START), Vec::<Judged>::new());
    for node in game.main_line() {
        let score = for_white(node)?;
        let mut judged = Judged {
            node,
            mover: !game[node].position().turn(),
            chances: winning(score),
            score,
            lost: 0.0,
            quality: Quality::Good,
            best: Vec::new(),
            reason: None,
            findable: None,
        };
        let before = moves.last().map(|it| it.chances).or(start.map(winning));
        judged.lost = judged.drop_from(before).max(0.0);
        moves.push(judged);
    }
    Some((start, moves))
}

impl Judged {
    fn take_note(&mut self, game: &Game, note: &ReviewNote) {
        let Some(parent) = game[self.node].parent() else { return };
        self.findable = note.findable.map(|percent| f32::from(percent) / 100.0);
        self.quality = match note.grade {
            Some(ReviewGrade::Brilliant) => Quality::Brilliant,
            Some(ReviewGrade::Great) => Quality::Great,
            Some(ReviewGrade::Inaccuracy) => Quality::Bad(Grade::Inaccuracy),
            Some(ReviewGrade::Mistake) => Quality::Bad(Grade::Mistake),
            Some(ReviewGrade::Blunder) => Quality::Bad(Grade::Blunder),
            None if self.is_well_found() => Quality::Good,
            None => return,
        };
        self.best.extend(note.better);
        let (before, after) = (game[parent].position(), game[self.node].position());
        let drawn = note.reason.as_ref().and_then(|it| note::read(it, before, after));
        self.reason = Some(Reason { text: note.text.as_str().into(), ..drawn.unwrap_or_default() });
    }

    /// The better move is the only alternative, if there is just one.
    fn take_glyph(&mut self, game: &Game) {
        let nags = &game[self.node].notes().nags;
        let grade = Grade::ALL.into_iter().rfind(|it| nags.contains(&it.nag()));
        let (Some(grade), Some(parent)) = (grade, game[self.node].parent()) else { return };
        self.quality = Quality::Bad(grade);
        if let [_, only] = game[parent].children()
            && let Some(better) = game[*only].last_move()
        {
            let text = format!("Better was {}.", san::write(game[parent].position(), better));
            self.best.push(better);
            self.reason = Some(Reason { text: text.into(), ..Reason::default() });
        }
    }
}
