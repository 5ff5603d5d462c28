//! A review read back from the notes of its game.

use arbiter::{
    bot::Score,
    engine::Color,
    game::{Evaluation, Game, NodeId},
    notation::san,
};

use super::{Grade, Judged, Quality, Reason, Review, Sentence, note, winning};

/// In bytes. A grade is looked for only this near to the end of a comment.
const LONGEST_SENTENCE: usize = 1000;
/// A grade on a move that loses less is left over from an earlier review.
const LEAST_GRADED_LOSS: f32 = 2.5;

impl Review {
    /// The review that a game holds, if every move of its main line has an evaluation.
    pub fn read(game: &Game) -> Option<Review> {
        score(game, game.main_end())?;
        let start = score(game, NodeId::START);
        let mut moves: Vec<Judged> = Vec::new();
        for node in game.main_line() {
            moves.push(judged(
                game,
                node,
                moves.last().map(|it| it.chances).or(start.map(winning)),
            )?);
        }
        // Evaluations alone, as an engine match records them, would pass for a faultless game.
        let is_graded = moves.iter().any(|it| it.grade().is_some());
        let needs_grades = moves.iter().any(|it| Grade::of(it.lost) >= Some(Grade::Mistake));
        let is_ours = game[game.main_end()].notes().commands.iter().any(|it| it == note::REVIEWED);
        // A mate needs no evaluation, so a game of that one move would always pass.
        let is_bare = game.main_line().all(|id| game[id].notes().eval.is_none());
        if is_bare && !is_ours || needs_grades && !is_graded && !is_ours {
            return None;
        }
        Some(Review::new(game, start, moves))
    }
}

/// For White.
fn score(game: &Game, node: NodeId) -> Option<Score> {
    let position = game[node].position();
    Some(match game[node].notes().eval {
        _ if position.is_checkmate() => Score::Mate(i32::from(position.turn() == Color::Black)),
        Some(Evaluation::Centipawns(value)) => Score::Centipawns(value),
        Some(Evaluation::Mate(moves)) => Score::Mate(moves),
        None => return None,
    })
}

fn judged(game: &Game, node: NodeId, chances_before: Option<f32>) -> Option<Judged> {
    let score = score(game, node)?;
    let mover = !game[node].position().turn();
    let (quality, best) = (Quality::Good, Vec::new());
    let mut judged = Judged {
        node,
        mover,
        chances: winning(score),
        score,
        lost: 0.0,
        quality,
        best,
        reason: None,
    };
    judged.lost = judged.drop_from(chances_before).max(0.0);
    let (notes, before) = (game[node].notes(), game[game[node].parent()?].position());
    let kept = note::read(notes, before, game[node].position());
    if let Some((quality, text)) = last_grade(&notes.comment)
        && (kept.is_some()
            || quality.grade().is_some()
                && (chances_before.is_none() || judged.lost >= LEAST_GRADED_LOSS))
    {
        judged.quality = quality;
        judged.best.extend(better(game, node, text).and_then(|id| game[id].last_move()));
        judged.reason =
            Some(Reason { text: Sentence(text.to_owned()), ..kept.unwrap_or_default() });
    }
    Some(judged)
}

/// The grade that a comment gives last, and the words after it.
fn last_grade(comment: &str) -> Option<(Quality, &str)> {
    let start = comment.len().saturating_sub(LONGEST_SENTENCE);
    let end = (start..comment.len()).find_map(|start| comment.get(start..))?;
    let qualities =
        Grade::ALL.map(Quality::Bad).into_iter().chain([Quality::Great, Quality::Brilliant]);
    let place = |quality: Quality| Some((end.rfind(&format!("{}. ", quality.name()))?, quality));
    let (at, quality) = qualities.filter_map(place).max_by_key(|(at, _)| *at)?;
    let text = &end[at + quality.name().len() + 1..];
    Some((quality, text.split(note::TURNING_POINTS).next()?.trim()))
}

/// The only alternative to a move, or else the one that the sentence names.
fn better(game: &Game, node: NodeId, sentence: &str) -> Option<NodeId> {
    let parent = &game[game[node].parent()?];
    let is_named = |id: &NodeId| {
        let name = game[*id].last_move().map(|mv| san::write(parent.position(), mv));
        sentence.split([' ', ',', '.']).any(|word| Some(word) == name.as_deref())
    };
    match &parent.children()[1..] {
        [only] => Some(*only),
        others => others.iter().copied().find(is_named),
    }
}
