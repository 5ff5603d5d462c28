//! A guessed game in words.

use arbiter::{engine::Color, game::NodeId};

use super::GuessActivity;
use crate::{
    coach::sentence::{Sentence, named},
    counted::counted,
    printable::printable,
    training::{
        guess::{Guess, MOST_POINTS, Marked},
        mistake::name_of,
    },
    ui::{
        activity::Context,
        commands::Action,
        narration,
        notice::{Notice, Tone},
        rules::Rules,
    },
};

/// In characters.
const LONGEST_NOTE: usize = 600;

fn said(sentence: &Sentence, cx: &Context) -> String {
    sentence.said(cx.voice(false))
}

/// The family name, as in "Tal, Mikhail" or "Mikhail Tal".
fn player(it: &GuessActivity, side: Color) -> String {
    let Some(name) = name_of(&it.guessing.source, side) else { return side.to_string() };
    let family = name.split_once(',').map_or(name.split_whitespace().last(), |it| Some(it.0));
    printable(family.unwrap_or(&name)).into_owned()
}

/// "Tal v Smyslov, 1959"
pub fn origin(it: &GuessActivity) -> String {
    let year = it.guessing.source.tag("Date").and_then(|date| date.get(..4)?.parse::<u16>().ok());
    let year = year.map(|year| format!(", {year}")).unwrap_or_default();
    format!("{} v {}{year}", player(it, Color::White), player(it, Color::Black))
}

pub fn score(it: &GuessActivity) -> String {
    format!("{} of {} points", it.guessing.points, it.guessing.most_points())
}

fn note(it: &GuessActivity, node: NodeId) -> Option<String> {
    narration::people_comment(it.guessing.source[node].notes(), LONGEST_NOTE)
}

/// The question, or the move that was played.
pub fn task(it: &GuessActivity, cx: &Context) -> String {
    let (name, source) = (player(it, it.guessing.side), &it.guessing.source);
    let played = it.shown().and_then(|marked| {
        let before = source[source[marked.node].parent()?].position();
        Some(named(before, source[marked.node].last_move()?).said_within(cx.voice(false)))
    });
    match played {
        Some(played) => format!("{name} played {played}."),
        None if it.asks_for_a_move() => format!("What did {name} play?"),
        None => "The game ends here.".to_owned(),
    }
}

/// The game's own notes, and the coach's word on its move. A note on the move that is wanted stays hidden.
pub fn remarks(it: &GuessActivity, cx: &Context) -> Vec<String> {
    let Some(Marked { node, of_played, .. }) = it.shown() else {
        let opening = (it.guessing.guesses == 0).then_some(NodeId::START);
        let last = Some(it.guessing.at()).filter(|&at| at != NodeId::START);
        return opening.into_iter().chain(last).filter_map(|node| note(it, node)).collect();
    };
    let note = note(it, *node);
    let coach = match of_played.quality.grade() {
        // A short search is no match for a sacrifice that someone has thought worth a note.
        Some(_) if note.is_some() => None,
        Some(_) => Some(format!("The coach doubts it. {}", said(&of_played.whole().text, cx))),
        None => of_played.reason.theme.map(|_| said(&of_played.reason.text, cx)),
    };
    note.into_iter().chain(coach).collect()
}

pub fn status(it: &GuessActivity, cx: &Context) -> Option<Notice> {
    let Some(marked) = it.shown() else { return narration::standing(&it.guessing.game, cx.labels) };
    let (source, points) = (&it.guessing.source, counted(marked.points as usize, "point"));
    let theme = marked.of_played.reason.theme;
    Some(match &marked.guess {
        Guess::Same => Notice { theme, ..Notice::new(Tone::Good, "Right", points + ".") },
        Guess::Passed => Notice { theme, ..Notice::plain("No points for this move.") },
        Guess::Other(mv, verdict) => {
            let name = named(source[source[marked.node].parent()?].position(), *mv)
                .said_within(cx.voice(false));
            let text = format!("{points} for {name}.");
            match verdict.quality.grade() {
                Some(grade) => {
                    let text = format!("{text} {}", said(&verdict.reason.text, cx));
                    Notice { theme: verdict.reason.theme, ..Notice::bad(grade.name(), text) }
                }
                None => {
                    let heading = if marked.points == MOST_POINTS { "As good" } else { "Sound" };
                    Notice { theme, ..Notice::new(Tone::Good, heading, text) }
                }
            }
        }
    })
}

pub fn hint(it: &GuessActivity, cx: &Context) -> Option<Notice> {
    let mv = it.guessing.wanted()?;
    let text =
        format!("Move the {} on {}. That costs a point.", mv.role(), cx.labels.label(mv.from()));
    Some(Notice { line: mv.from().into(), ..Notice::new(Tone::Plain, "Hint", text) })
}

pub fn lines(it: &GuessActivity, cx: &Context) -> Vec<String> {
    let (game, mut lines) = (&it.guessing.game, Vec::new());
    let is_usual_start = it.guessing.source.tag("FEN").is_none();
    if it.guessing.guesses == 0 {
        lines.push(origin(it) + ".");
    }
    if it.guessing.guesses == 0 && !is_usual_start {
        lines.extend(narration::pieces(Rules::Game(game), cx.labels, None, None));
    }
    lines.extend(status(it, cx).map(|it| it.spoken()));
    if it.asks_for_a_move() {
        lines.extend(remarks(it, cx));
        lines.push(task(it, cx));
    } else {
        lines.push(task(it, cx));
        lines.extend(remarks(it, cx));
        lines.push(format!(
            "You have {}. Type {} to go on.",
            score(it),
            cx.key_for(Action::Choose)
        ));
    }
    lines
}
