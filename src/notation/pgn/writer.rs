//! Writing a game in the export format.

use super::{
    comment,
    escape::{tag_name, write_prose, write_tag},
    header::usual_start,
    result::{ENDING_TAG, ending_tags},
    review,
    score::Score,
};
use crate::{
    engine::{Color, Position},
    game::{Game, NodeId, Notes, Outcome, Variant},
    notation::{fen, san},
};

const WIDTH: usize = 79;
const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

/// Writes a game with all its tags, variations and annotations, and a blank line after it.
///
/// The seven standard tags come first. `Result`, `FEN`, `SetUp`, `Variant` and `PlyCount` are made
/// to agree with the game. Any text reads back the same, and no control character is written but
/// line ends.
pub fn write(game: &Game) -> String {
    let result = game.result();
    let mut lines = Lines::default();
    write_tags(&mut lines.text, game, result);
    lines.text.push('\n');
    write_moves(&mut lines, game);
    lines.word(score(result).standard().text());
    lines.flush();
    lines.text + "\n\n"
}

fn score(result: Option<Outcome>) -> Score {
    result.map_or(Score::Unfinished, Score::of_outcome)
}

fn write_tags(out: &mut String, game: &Game, result: Option<Outcome>) {
    let start = game[NodeId::START].position();
    let fen = (game.is_chess960() || *start != usual_start()).then(|| fen::write(start));
    let variant = match game.tag("Variant") {
        _ if game.is_chess960() => Some("Chess960"),
        Some(name) if Variant::from_name(name).is_some() => Some(name),
        // The moves are those of chess, whatever the tag came from.
        _ => None,
    };
    let [termination, ending] = ending_tags(game, result);
    let roster = ROSTER.map(|name| match name {
        "Result" => (name, Some(score(result).text())),
        "Date" => (name, game.tag(name).or(Some("????.??.??"))),
        _ => (name, game.tag(name).or(Some("?"))),
    });
    let derived = [
        ("Termination", termination),
        (ENDING_TAG, ending),
        ("Variant", variant),
        ("SetUp", fen.as_ref().map(|_| "1")),
        ("FEN", fen.as_deref()),
    ];
    let is_free = |name: &str| {
        !roster.iter().chain(&derived).any(|(taken, _)| taken.eq_ignore_ascii_case(name))
    };
    let others = game.tags().filter(|(name, _)| is_free(name));
    let plies = game.main_line().count().to_string();
    let others = others.map(|(name, value)| {
        let counts_plies = name.eq_ignore_ascii_case("PlyCount") && value.parse::<u32>().is_ok();
        (name, Some(if counts_plies { &*plies } else { value }))
    });
    for (name, value) in roster.into_iter().chain(others).chain(derived) {
        let Some(value) = value else { continue };
        out.extend(["[", &tag_name(name), " \""]);
        write_tag(out, value);
        out.push_str("\"]\n");
    }
}

enum Task {
    /// The main continuation of a node, with its alternatives and all that follows.
    After(NodeId),
    Variation(NodeId),
    Close,
    /// The comment on a node that follows its alternatives.
    AfterVariations(NodeId),
}

fn write_moves(lines: &mut Lines, game: &Game) {
    // Other programs take a glyph only after a move.
    let opening = game[NodeId::START].notes();
    let nags = opening.nags.iter().map(|nag| format!("[%nag {nag}]")).collect();
    write_comments(lines, nags, opening, None);
    lines.comment(&[], &comment::quote(&opening.after_variations));
    let mut needs_number = true;
    let mut tasks = vec![Task::After(NodeId::START)];
    while let Some(task) = tasks.pop() {
        match task {
            Task::After(id) => {
                let [main, others @ ..] = game[id].children() else { continue };
                needs_number = write_move(lines, game, *main, needs_number, false);
                tasks.extend([Task::After(*main), Task::AfterVariations(*main)]);
                tasks.extend(others.iter().rev().map(|&id| Task::Variation(id)));
            }
            Task::Variation(id) => {
                lines.open('(');
                needs_number = write_move(lines, game, id, true, true);
                tasks.extend([Task::Close, Task::After(id), Task::AfterVariations(id)]);
            }
            Task::AfterVariations(id) => {
                let prose = comment::quote(&game[id].notes().after_variations);
                needs_number |= lines.comment(&[], &prose);
            }
            Task::Close => {
                lines.close(')');
                needs_number = true;
            }
        }
    }
}

/// Says whether a comment came last, after which Black's move needs its number.
fn write_move(lines: &mut Lines, game: &Game, id: NodeId, numbered: bool, opens: bool) -> bool {
    let node = &game[id];
    let before = game[node.parent().unwrap_or(id)].position();
    let introduction = write_prose(&node.notes().before, |rest| rest.starts_with(comment::BEFORE));
    let marker = (!opens && !introduction.is_empty()).then(|| comment::BEFORE.to_owned());
    let introduced = lines.comment(marker.as_slice(), &introduction);
    if numbered || introduced || before.turn() == Color::White {
        lines.word(&san::number(before));
    }
    lines.word(&node.last_move().map_or_else(|| "--".to_owned(), |mv| san::write(before, mv)));
    for nag in node.notes().shown_nags() {
        lines.word(&format!("${nag}"));
    }
    write_comments(lines, Vec::new(), node.notes(), Some(before))
}

/// People's comment, and then the review's. Says whether there was either.
fn write_comments(
    lines: &mut Lines,
    mut commands: Vec<String>,
    notes: &Notes,
    before: Option<&Position>,
) -> bool {
    commands.extend(comment::commands(notes, before));
    let has_own = lines.comment(&commands, &comment::quote(&notes.comment));
    let review = review::write(notes, before);
    review.is_some_and(|(commands, prose)| lines.comment(&commands, &prose)) || has_own
}

/// Words, filled into lines. Brackets stay with the word next to them.
#[derive(Default)]
struct Lines {
    text: String,
    column: usize,
    /// The last word, which a closing bracket may yet join.
    held: String,
    opening: bool,
}

impl Lines {
    fn word(&mut self, word: &str) {
        if !self.opening {
            self.flush();
        }
        self.opening = false;
        self.held.push_str(word);
    }

    fn open(&mut self, bracket: char) {
        self.word(bracket.encode_utf8(&mut [0; 4]));
        self.opening = true;
    }

    fn close(&mut self, bracket: char) {
        if self.held.len() >= WIDTH && bracket == ')' {
            self.flush();
        }
        self.held.push(bracket);
    }

    /// Says whether there was anything to write.
    fn comment(&mut self, commands: &[String], prose: &str) -> bool {
        if commands.is_empty() && prose.is_empty() {
            return false;
        }
        self.open('{');
        for command in commands {
            self.word(command);
        }
        for (index, paragraph) in prose.split_terminator("\n\n").enumerate() {
            if index > 0 {
                self.flush();
                self.text.push_str("\n\n");
                self.column = 0;
            }
            for word in paragraph.split(' ') {
                self.word(word);
            }
        }
        self.close('}');
        true
    }

    fn flush(&mut self) {
        if self.held.is_empty() {
            return;
        }
        if self.column > 0 && self.column + 1 + self.held.len() > WIDTH {
            self.text.push('\n');
            self.column = 0;
        }
        // At the start of a line, these would be taken for an escape or a tag.
        let misleads = self.held.starts_with(['%', '[']) && !self.held.starts_with("[%");
        if self.column > 0 || misleads {
            self.text.push(' ');
            self.column += 1;
        }
        self.text.push_str(&self.held);
        self.column += self.held.len();
        self.held.clear();
    }
}
