//! What is on the board, as a file.

use arbiter::{
    engine::{Coords, Position},
    notation::{
        fen, pgn,
        setup::{Reader, Spot, Statement},
    },
};

use super::{Exercise, Play, Screen};
use crate::{
    files::save::{Format, dated},
    profile::saved_games::{KeptExercise, KeptGame, Snapshot},
    ui::rules::Rules,
};

impl Screen {
    /// The text of a file in a format, if that format can hold it.
    pub fn text(&self, format: Format) -> Option<String> {
        match (format, self, self.rules()) {
            (Format::Lesson, Screen::Lesson(class), _) => Some(class.lesson.source.clone()),
            (Format::Lesson, ..) | (_, Screen::Lesson(_), _) => None,
            (Format::Setup, Screen::Exercise(exercise), _) => Some(exercise.text()),
            (Format::Setup, _, Rules::Game(game)) => Some(setup_of(game.position())),
            (Format::Fen, _, Rules::Game(game)) => Some(fen::write(game.position()) + "\n"),
            (Format::Pgn, _, Rules::Game(game)) => {
                let mut game = game.clone();
                dated(&mut game);
                Some(pgn::write(&game))
            }
            (_, _, Rules::Exercise(_)) => None,
        }
    }

    /// All that is needed to resume it.
    pub fn snapshot(&self, flipped: bool) -> Option<Snapshot> {
        match self {
            Screen::Lesson(_) | Screen::Drill(_) => None,
            Screen::Editor(editor) => editor.previous.snapshot(flipped),
            Screen::Puzzle(_) => None,
            Screen::Play(play) => {
                let (game, title, clock) = (play.game.clone(), play.title.clone(), play.clock);
                Some(Snapshot::Game(Box::new(KeptGame {
                    game,
                    title,
                    clock,
                    flipped,
                    players: play.players.clone(),
                })))
            }
            Screen::Exercise(exercise) => Some(Snapshot::Exercise(KeptExercise {
                title: exercise.title.clone(),
                text: exercise.text(),
                moves_done: exercise.moves_done(),
            })),
        }
    }

    /// The screen of a kept game, and whether its board was flipped. Its clock waits.
    pub fn resumed(snapshot: Snapshot) -> (Screen, bool) {
        match snapshot {
            Snapshot::Game(kept) => {
                let KeptGame { game, title, clock, flipped, players } = *kept;
                let is_paused = clock.is_some() && game.main_line().next().is_some();
                (Screen::Play(Box::new(Play { game, title, clock, is_paused, players })), flipped)
            }
            Snapshot::Exercise(KeptExercise { title, text, moves_done }) => {
                let mut exercise = Exercise::new(Reader::new(text.chars()).collect(), &title);
                exercise.go_to_moves_done(moves_done);
                (Screen::Exercise(Box::new(exercise)), false)
            }
        }
    }
}

fn setup_of(position: &Position) -> String {
    let board = position.board();
    let placements = board.pieces().map(|(square, piece)| Statement::Place {
        piece,
        at: Spot::new(square, Coords::Names),
        moved: board.has_moved(square),
    });
    placements.chain([Statement::Turn(position.turn())]).map(|it| format!("{it}\n")).collect()
}
