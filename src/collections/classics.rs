//! The master games that are built in, each with notes and the lesson that it illustrates.

use arbiter::{game::Game, notation::pgn::Reader};

use super::courses::BuiltIn;

const GAMES: &str = include_str!("../../assets/classics.pgn");

#[derive(Debug, Clone)]
pub struct Classic(pub Game);

pub fn classics() -> Vec<Classic> {
    Reader::new(GAMES.as_bytes()).flatten().map(|record| Classic(record.game)).collect()
}

impl Classic {
    /// It also names the game in the person's progress.
    pub fn title(&self) -> &str {
        self.0.tag("Event").unwrap_or_default()
    }

    pub fn lesson(&self) -> Option<BuiltIn> {
        BuiltIn::named(self.0.tag("Lesson")?)
    }
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, fs::File, io::BufReader, path::Path};

    use arbiter::engine::Move;

    use super::*;

    fn moves(game: &Game) -> Vec<Move> {
        game.main_line().filter_map(|it| game[it].last_move()).collect()
    }

    #[test]
    fn each_is_read_whole_and_has_its_own_title_a_lesson_and_notes() {
        assert!(Reader::new(GAMES.as_bytes()).all(|it| it.unwrap().fault.is_none()));
        let all = classics();
        assert_eq!(HashSet::<&str>::from_iter(all.iter().map(Classic::title)).len(), 30);
        for classic @ Classic(game) in &all {
            let notes = game.main_line().filter(|&it| game[it].notes().comments().count() > 0);
            assert!(classic.lesson().is_some() && notes.count() >= 3, "{}", classic.title());
        }
    }

    #[test]
    #[ignore = "needs ../shared/data"]
    fn each_is_among_the_masters_games_move_for_move() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/masters");
        let year = |game: &Game| game.tag("Date").and_then(|it| it.get(..4)).map(str::to_owned);
        let mut missing = classics();
        for name in ["before-1975.pgn.zst", "rated-2550.pgn.zst"] {
            let text = zstd::Decoder::new(File::open(folder.join(name)).unwrap()).unwrap();
            let mut records = Reader::new(BufReader::new(text)).flatten();
            while let Some(game) = records.next().filter(|_| !missing.is_empty()).map(|it| it.game)
            {
                missing.retain(|Classic(it)| {
                    year(it) != year(&game)
                        || it.tag("Result") != game.tag("Result")
                        || moves(it) != moves(&game)
                });
            }
        }
        assert_eq!(Vec::from_iter(missing.iter().map(Classic::title)), [""; 0]);
    }
}
