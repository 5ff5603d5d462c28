//! The person's repertoires: the one that is built here, the files that they drill, and what their
//! games show about those.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use arbiter::{
    bot::Situation,
    engine::{Color, Move, Position},
    game::{Game, NodeId},
    notation::{pgn, san},
};
use jiff::{ZonedDateTime, civil::Date};

use super::{
    folders::Folders,
    my_games::{MyGame, MyGames},
    practice,
    recent_games::LATEST,
    repertoire_progress::RepertoireProgress,
};
use crate::{
    coach::{report::USUAL_GAMES, sentence::numbered},
    collections::{
        repertoire::{EditError, RepertoireFile},
        source::Source,
    },
    files::{decoding::LegacyEncoding, stored::StoredFile},
    training::{
        practice::{Entry, Record, Work},
        repertoire::{Cause, Edit, Exit, MoveName, PlayerTree, Repertoire, Sides, new_chapter},
        schedule::day_of,
        workout::NewReply,
    },
};

pub const MY_REPERTOIRE: &str = "My repertoire";
const OWN_FILE: &str = "my-repertoire.pgn";
/// A later reply is not worth preparing for.
const LAST_PREPARED_MOVE: u32 = 10;

pub fn own_path(folders: &Folders) -> PathBuf {
    folders.data.join(OWN_FILE)
}

/// Safe to print.
pub fn title(source: &Source) -> String {
    Some(source.name()).filter(|it| it != OWN_FILE).unwrap_or(MY_REPERTOIRE.into()).into_owned()
}

fn empty_chapters() -> Vec<Game> {
    Color::ALL.map(|side| new_chapter(side, Game::default())).into()
}

fn read(path: &Path, sides: Sides, encoding: LegacyEncoding) -> Result<RepertoireFile, EditError> {
    Ok(RepertoireFile::read_even_if_empty(
        Source::File(path.into()),
        encoding,
        sides.only(),
        Arc::default(),
    )?)
}

/// One that can be changed with nothing lost. The person's own is empty until its first move.
pub fn open_to_edit(
    folders: &Folders,
    path: &Path,
    sides: Sides,
    encoding: LegacyEncoding,
) -> Result<Arc<Repertoire>, EditError> {
    if path == own_path(folders) && !path.exists() {
        return Ok(Arc::new(Repertoire::new(empty_chapters(), None)));
    }
    let file = read(path, sides, encoding)?;
    file.places()?;
    Ok(file.repertoire)
}

/// Changes the file as it is now, so that nothing that was added meanwhile is lost.
pub fn edit(
    folders: &Folders,
    path: &Path,
    sides: Sides,
    edits: &[Edit],
    encoding: LegacyEncoding,
) -> Result<(), EditError> {
    let own = StoredFile::new(&folders.data, OWN_FILE, "repertoire.lock");
    let locked = own.lock()?;
    if path == own_path(folders) && !path.exists() {
        locked.write(empty_chapters().iter().map(pgn::write).collect::<String>().as_bytes())?;
    }
    read(path, sides, encoding)?.write(edits, encoding)
}

/// The files that were drilled, the latest first, and the person's own. One that cannot be read is
/// left out: drilling it by hand says why.
pub fn known(folders: &Folders) -> Vec<RepertoireFile> {
    let (progress, own) =
        (RepertoireProgress::load(folders).unwrap_or_default(), own_path(folders));
    let mut found: Vec<RepertoireFile> = Vec::new();
    for (path, sides) in progress.files().chain([(&*own, Sides::Both)]) {
        let sides = if path == own { Sides::Both } else { sides };
        // The sides of a file that was drilled for both are in that already.
        let overlaps = |it: &RepertoireFile| {
            let is_shared = |side| it.repertoire.sides.has(side) && sides.has(side);
            it.path() == Some(path) && Color::ALL.into_iter().any(is_shared)
        };
        if path.is_file() && !found.iter().any(overlaps) {
            let file = read(path, sides, LegacyEncoding::Guess).ok();
            found.extend(file.filter(|it| it.repertoire.questions() > 0));
        }
    }
    found
}

/// Of the repertoire that a game followed the furthest. `side` is the person's.
pub fn exit<'a>(
    files: &[&'a RepertoireFile],
    game: &Game,
    side: Color,
) -> Option<(&'a RepertoireFile, Exit)> {
    let exits =
        files.iter().rev().filter_map(|&file| Some((file, file.repertoire.exit(game, side)?)));
    exits.max_by_key(|it| it.1.plies)
}

/// The openings of the person's latest games.
pub fn own_games(mine: &MyGames) -> PlayerTree {
    let mut tree = PlayerTree::default();
    for it in mine.iter().take(USUAL_GAMES) {
        it.load().into_iter().for_each(|game| tree.add(&game, it.side));
    }
    tree
}

/// What the latest games show, the latest first.
#[derive(Default)]
pub struct Shown {
    /// The moves that are due for not having been played, like `3. Bb5`, each with its file.
    pub forgotten: Vec<(PathBuf, String)>,
    /// Those that have not been offered yet.
    pub replies: Vec<NewReply>,
}

/// A move that was forgotten in a game becomes due, in the record and where that is stored.
pub fn follow_games(
    folders: Option<&Folders>,
    files: &[&RepertoireFile],
    mine: &MyGames,
    record: &mut Record,
    today: Date,
) -> Shown {
    let mut shown = Shown::default();
    for played in
        mine.iter().filter(|it| it.result.is_some()).take(if files.is_empty() { 0 } else { LATEST })
    {
        let Ok(game) = played.load() else { continue };
        let Some((file, exit)) = exit(files, &game, played.side) else { continue };
        let Some(path) = file.path() else { continue };
        if let Cause::Forgot(moves) = &exit.cause {
            let forgotten =
                make_due(folders, path, &played, game[exit.last].position(), moves, record, today);
            shown.forgotten.extend(forgotten.map(|it| (path.to_owned(), it)));
        }
        let line = exit.unanswered(&game, played.side).map(|node| Situation::of(&game, node));
        let is_new = |line: &Situation| {
            let name = line.last().map(|(before, mv)| MoveName::new(before, mv));
            *line.start() == Position::start()
                && line.position().move_number() <= LAST_PREPARED_MOVE
                && name.is_some_and(|it| !record.replies.contains(&it))
        };
        let reply = line.filter(is_new).map(|line| NewReply {
            path: path.to_owned(),
            sides: file.repertoire.sides,
            moves: names(&game, line.moves().len()),
        });
        let reply = reply.filter(|it| !shown.replies.contains(it));
        shown.replies.extend(reply);
    }
    shown
}

fn names(game: &Game, plies: usize) -> Vec<String> {
    let name =
        |id: NodeId| Some(san::write(game[game[id].parent()?].position(), game[id].last_move()?));
    game.main_line().take(plies).filter_map(name).collect()
}

/// Gives the move if it is due because of this game. A game from before the move was last asked, or
/// before a new move was in the file, says nothing of what the person knows.
fn make_due(
    folders: Option<&Folders>,
    path: &Path,
    played: &MyGame,
    position: &Position,
    moves: &[Move],
    record: &mut Record,
    today: Date,
) -> Option<String> {
    let card = |record: &Record, mv| record.moves.get(&MoveName::new(position, mv), day_of(today));
    let mv = moves.iter().copied().rev().max_by_key(|&mv| card(record, mv).map(|it| it.asked))?;
    let (game, date) = (played.key.to_string(), played.date.unwrap_or(today).min(today));
    let since = card(record, mv).map(|it| it.asked).or_else(|| last_changed(path).map(day_of))?;
    if since <= day_of(date) && !record.forgot_in.contains(&game) {
        let work = Work::Forgot { game: game.clone(), name: MoveName::new(position, mv) };
        let entry = Entry { date, seconds: 0, work };
        record.add(&entry);
        // If it cannot be stored, it is found again the next time.
        folders.map(|it| practice::add(it, &entry));
    }
    let is_due = record.forgot_in.contains(&game) && card(record, mv)?.due <= day_of(date);
    is_due.then(|| numbered(position, &[mv]))
}

fn last_changed(path: &Path) -> Option<Date> {
    Some(ZonedDateTime::try_from(fs::metadata(path).ok()?.modified().ok()?).ok()?.date())
}
