//! Exercises for paper: a diagram, a question and its answer.

mod homework;
mod lesson;
pub mod page;

use arbiter::{
    bot::{Bot, Limits, Score, Situation},
    engine::{Bitboard, Board, Color, Coords, Move, Position, Setup, Square},
    game::{Shape, ShapeColor},
    notation::{puzzle::Puzzle, san},
};

use super::{
    homework::Attempted,
    puzzle::{in_words, mate},
};
use crate::coach::sentence::{capitalized, listed, numbered};

const NODES: u64 = 200_000;
/// In half-moves.
const LONGEST_LINE: usize = 5;
/// The themes that sort puzzles, and say nothing of the idea. So does any that starts with `mate`.
const NO_IDEA: [&str; 13] = [
    "advantage",
    "crushing",
    "equality",
    "oneMove",
    "short",
    "long",
    "veryLong",
    "opening",
    "middlegame",
    "endgame",
    "master",
    "masterVsMaster",
    "superGM",
];

#[derive(Debug, Clone)]
pub struct Exercise {
    pub title: String,
    pub board: Board,
    /// An exercise board has none.
    pub turn: Option<Color>,
    /// The pieces, squares or move that the question is about.
    pub shapes: Vec<Shape>,
    /// What a lesson says before its question.
    pub text: String,
    /// Empty, like the answer, if there is only the text to read.
    pub question: String,
    pub answer: String,
    /// The squares to mark, if that is the question.
    pub squares: Option<Bitboard>,
}

fn shape(from: Square, to: Square) -> Shape {
    Shape { from, to, color: ShapeColor::Blue }
}

/// What a diagram does not show is said in the question.
fn with_en_passant(question: String, position: &Position) -> String {
    match position.legal_moves().iter().find(|it| it.is_en_passant()) {
        Some(mv) => format!("{question} A pawn has just passed {}.", mv.to()),
        None => question,
    }
}

impl Exercise {
    fn new(board: Board, turn: Option<Color>, question: String, answer: String) -> Exercise {
        let (title, text, shapes) = Default::default();
        Exercise { title, board, turn, shapes, text, question, answer, squares: None }
    }

    fn of_line(position: &Position, question: &str, line: &[Move]) -> Exercise {
        let end = line.iter().try_fold(*position, |at, &mv| at.play(mv).ok());
        let question = match end.filter(|it| it.is_checkmate() && it.turn() != position.turn()) {
            Some(_) => format!("Mate in {}.", line.len().div_ceil(2)),
            None => question.to_owned(),
        };
        let question = with_en_passant(question, position);
        Exercise::new(position.board(), Some(position.turn()), question, numbered(position, line))
    }

    pub fn of_puzzle(puzzle: &Puzzle) -> Exercise {
        // A game's move numbers mean nothing on a sheet.
        let mut setup = Setup::from(puzzle.position());
        setup.move_number = 1;
        let position = &setup.validate().unwrap_or(*puzzle.position());
        let mut exercise = Exercise::of_line(position, "Find the best move.", puzzle.solution());
        let others = [puzzle.alternatives(), &mate::other_first_moves(puzzle)].concat();
        let others = others.into_iter().map(|mv| san::write(position, mv));
        let others =
            Vec::from_iter(others.chain(puzzle.variations.iter().map(|it| numbered(position, it))));
        if !others.is_empty() {
            exercise.answer += &format!(". Also right: {}", others.join("; "));
        }
        exercise.answer.push('.');
        let ideas = puzzle
            .themes
            .iter()
            .filter(|it| !NO_IDEA.contains(&it.as_str()) && !it.starts_with("mate"));
        let ideas = Vec::from_iter(ideas.map(|it| in_words(it))).join(", ");
        if !ideas.is_empty() {
            exercise.answer += &format!(" {}.", capitalized(&ideas));
        }
        // A comment may give the answer away, so all of them go with it.
        exercise.answer.extend(puzzle.comments.iter().map(|(_, text)| format!(" {text}")));
        Exercise { title: puzzle.title.clone(), ..exercise }
    }

    /// For a position that comes with no answer. It searches.
    pub fn of_position(position: &Position) -> Exercise {
        let report = Bot::new(4).choose(&Situation::new(*position), &Limits::nodes(NODES));
        let Some(line) = report.lines.first().filter(|it| !it.moves.is_empty()) else {
            let answer = if position.is_check() { "Checkmate." } else { "Stalemate." };
            let question = "Checkmate, or stalemate?".to_owned();
            return Exercise::new(
                position.board(),
                Some(position.turn()),
                question,
                answer.to_owned(),
            );
        };
        let most = if matches!(line.score, Score::Mate(1..=5)) { usize::MAX } else { LONGEST_LINE };
        let mut exercise = Exercise::of_line(
            position,
            "Find the best move.",
            &line.moves[..line.moves.len().min(most)],
        );
        exercise.answer += ", by Arbiter's search.";
        exercise
    }

    /// For a place in a game, with the moves that followed.
    pub fn of_game(position: &Position, played: &[Move]) -> Exercise {
        if played.is_empty() {
            return Exercise::of_position(position);
        }
        let mut exercise = Exercise::of_line(
            position,
            "What would you play?",
            &played[..played.len().min(LONGEST_LINE)],
        );
        exercise.answer = format!("The game went {}.", exercise.answer);
        exercise
    }

    pub fn of_attempt(asked: &Attempted) -> Exercise {
        let question = format!("Is {} allowed? If not, why?", asked.name);
        let refusal = asked.refusal.as_ref().map(|it| format!("No. {}", it.message(Coords::Names)));
        Exercise {
            shapes: Vec::from_iter(asked.squares.map(|(from, to)| shape(from, to))),
            ..Exercise::new(
                asked.stage.board(),
                asked.stage.turn(),
                question,
                refusal.unwrap_or("Yes.".to_owned()),
            )
        }
    }

    /// Where one piece of an exercise board can go.
    pub fn of_piece(board: Board, from: Square) -> Option<Exercise> {
        Exercise::of_reach(board, None, from, board.destinations(from))
    }

    /// The same in a game. Castling and en passant depend on what a diagram does not show.
    pub fn of_piece_in_game(position: &Position, from: Square) -> Option<Exercise> {
        let moves = position.moves_from(from);
        let is_fair = moves.iter().all(|it| !it.is_en_passant() && it.wing().is_none());
        let squares = moves.iter().map(|it| it.to()).collect();
        Exercise::of_reach(position.board(), Some(position.turn()), from, squares)
            .filter(|_| is_fair)
    }

    /// The same, about the piece with the most to find.
    pub fn of_busiest_piece(position: &Position) -> Option<Exercise> {
        let own = Square::all().filter(|&it| {
            position.piece_at(it).is_some_and(|it| it.color() == Some(position.turn()))
        });
        own.filter_map(|from| Exercise::of_piece_in_game(position, from))
            .max_by_key(|it| it.squares.map(Bitboard::len))
    }

    /// The same on an exercise board.
    pub fn of_busiest_white_piece(board: Board) -> Option<Exercise> {
        let own = board.pieces().filter(|it| it.1.color() == Some(Color::White));
        own.filter_map(|(from, _)| Exercise::of_piece(board, from))
            .max_by_key(|it| it.squares.map(Bitboard::len))
    }

    fn of_reach(
        board: Board,
        turn: Option<Color>,
        from: Square,
        squares: Bitboard,
    ) -> Option<Exercise> {
        let question = format!(
            "Mark every square that the {} on {from} can go to.",
            board.piece_at(from)?.role()
        );
        let names = listed(squares.in_reading_order().map(|it| it.to_string()));
        let answer = if squares.is_empty() { "It has no move.".to_owned() } else { names + "." };
        Some(Exercise {
            shapes: vec![shape(from, from)],
            squares: Some(squares),
            ..Exercise::new(board, turn, question, answer)
        })
    }
}
