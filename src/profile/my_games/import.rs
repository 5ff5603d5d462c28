//! Taking one player's games from files into My games.

use std::io::{self, BufRead};

use arbiter::{
    engine::Color,
    notation::pgn::{Fault, Reader, Skimmer, Summary},
};

use super::adding::{Adding, NewGame};
use crate::{
    collections::players::{PlayerError, PlayerSearch},
    counted::counted,
    files::{input::describe, stored::StoreError},
    play::fair_play::FairPlayLimit,
    profile::folders::Folders,
};

/// Nothing is written until the player is certain, so the games wait in memory.
const MOST_GAMES: usize = 200_000;
const MOST_BYTES: usize = 1 << 30;

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("{}", describe(.0))]
    Read(#[from] io::Error),
    #[error(transparent)]
    Player(#[from] PlayerError),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("One import takes up to {MOST_GAMES} games and 1 GiB, and that name fits more.")]
    TooMany,
    #[error("There is no home folder to keep My games in.")]
    NoHome,
}

enum Found {
    Sound(NewGame),
    Faulty(FaultyGame),
    /// It goes on at Lichess, or did when it was saved.
    Unfinished,
    /// It has no move.
    Empty,
}

pub struct FaultyGame {
    /// The name of its text, and its number there.
    pub file: String,
    pub number: u64,
    pub fault: Fault,
}

pub struct Import {
    search: PlayerSearch<Found>,
    games: usize,
    bytes: usize,
}

#[derive(Default)]
pub struct Imports {
    /// As the games spell it.
    pub player: String,
    pub added: usize,
    /// They were there already.
    pub known: usize,
    pub unfinished: usize,
    /// They have no move.
    pub empty: usize,
    pub faulty: Vec<FaultyGame>,
    /// How many My games are now.
    pub games: usize,
}

impl Import {
    /// Some of a name's words will do, if only one player has them.
    pub fn of(player: &str) -> Import {
        Import { search: PlayerSearch::new(player), games: 0, bytes: 0 }
    }

    /// `first` is the number of the text's first game. Gives how many games it has, by anyone.
    pub fn read(&mut self, file: &str, text: impl BufRead, first: u64) -> Result<u64, ImportError> {
        let (mut skimmer, mut number) = (Skimmer::new(text), first);
        loop {
            let is_wanted = |game: &Summary| {
                game.tags(["White", "Black"]).iter().flatten().any(|it| self.search.fits(it))
            };
            if skimmer.next_with_moves_if(is_wanted)?.is_none() {
                return Ok(number - first);
            }
            let (game, text) = skimmer.current();
            for (side, name) in Color::ALL.into_iter().zip(game.tags(["White", "Black"])) {
                let Some(name) = name else { continue };
                let found =
                    self.search.fits(&name).then(|| judge(file, number, (game, text), side));
                if let Some((games, found)) = self.search.meet(&name).zip(found) {
                    games.push(found);
                    (self.games, self.bytes) = (self.games + 1, self.bytes + text.len());
                    // A game against oneself is one game.
                    if game.tags(["White"]) == game.tags(["Black"]) {
                        break;
                    }
                }
            }
            if self.games > MOST_GAMES || self.bytes > MOST_BYTES {
                return Err(ImportError::TooMany);
            }
            number += 1;
        }
    }

    /// Adds all the games, or none. `own_name` is as for [`MyGames::load`](super::MyGames::load).
    pub fn finish(self, folders: Option<&Folders>, own_name: &str) -> Result<Imports, ImportError> {
        let (player, games) = self.search.finish()?;
        let mut adding = Adding::open(folders.ok_or(ImportError::NoHome)?, own_name)?;
        let (mut done, mut sound) = (Imports { player, ..Imports::default() }, 0);
        for found in games {
            match found {
                Found::Sound(game) => {
                    adding.offer(game);
                    sound += 1;
                }
                Found::Faulty(game) => done.faulty.push(game),
                Found::Unfinished => done.unfinished += 1,
                Found::Empty => done.empty += 1,
            }
        }
        adding.write()?;
        Ok(Imports {
            added: adding.added,
            known: sound - adding.added,
            games: adding.count(),
            ..done
        })
    }
}

fn judge(file: &str, number: u64, (game, text): (&Summary, &[u8]), side: Color) -> Found {
    let line = &game.main_line;
    if (line.is_faulty || line.points.is_none())
        && let Some(record) = Reader::starting_at(text, number, game.line).flatten().next()
    {
        if let Some(fault) = record.fault {
            return Found::Faulty(FaultyGame { file: file.to_owned(), number, fault });
        }
        if FairPlayLimit::of(&record.game).is_some() {
            return Found::Unfinished;
        }
    }
    if line.positions.len() > 1 {
        Found::Sound(NewGame::new((game, text), side))
    } else {
        Found::Empty
    }
}

impl Imports {
    pub fn in_words(&self) -> String {
        let mut text = match self.added {
            0 => format!("There are no new games of {} for My games.", self.player),
            count => format!("Added {} of {} to My games.", counted(count, "game"), self.player),
        };
        match self.known {
            0 => {}
            1 => text += " 1 was there already.",
            count => text += &format!(" {count} were there already."),
        }
        if self.unfinished > 0 {
            text +=
                &format!(" Left out {} from Lichess.", counted(self.unfinished, "unfinished game"));
        }
        if self.empty > 0 {
            text += &format!(" Left out {} with no move.", counted(self.empty, "game"));
        }
        if !self.faulty.is_empty() {
            text +=
                &format!(" Left out {} that cannot be read.", counted(self.faulty.len(), "game"));
        }
        text
    }
}
