//! Reading a file's games on every core.
//!
//! The text is cut where a game seems to start. A piece counts only if the piece before it did end
//! there, so the games are always those that one reader would find.

use std::{
    io::{self, Read, Seek, Write},
    panic,
    sync::{Mutex, PoisonError},
    thread,
};

use arbiter::notation::pgn::{Skimmer, Summary};
use memchr::memmem;
use serde::{Deserialize, Serialize};

use super::{
    columns::{Columns, ColumnsBuilder},
    segment::{MOST_GAMES, Segment, SegmentBuilder},
};
use crate::collections::collection::{index::Field, scan::columns_of};

/// The bytes of text for one core at a time.
pub const PIECE: usize = 3 << 20;
/// More than the PGN reader looks past the end of a game.
const MARGIN: usize = 32 << 10;
/// More than twice the reader's limit for a game.
const LARGEST_BLOCK: usize = 48 << 20;
const MOST_CORES: usize = 8;

/// What the tree counts of a game.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Facts {
    /// As 20240131, with zeros for what is not known.
    pub date: u32,
    /// 0 if it is not known.
    pub ratings: [u16; 2],
    /// White's, doubled.
    pub points: Option<u8>,
}

/// What stays in memory.
#[derive(Default, Serialize, Deserialize)]
pub struct Directory {
    pub facts: Vec<Facts>,
    pub segments: Vec<Segment>,
    pub columns: Vec<Columns>,
    /// How many games have a fault, and the row of the first.
    pub faults: Option<(usize, usize)>,
    pub encoding_warning: Option<String>,
    /// Why the rest of the text could not be read.
    pub stopped: Option<String>,
}

struct Piece {
    /// Where the game after its last one starts.
    end: usize,
    facts: Vec<Facts>,
    faulty: Vec<usize>,
    segment: Segment,
    columns: Columns,
}

/// Those of one core.
type Builders = (SegmentBuilder, ColumnsBuilder);

/// Writes the pieces to `store`. An error is the store's; one of the text ends the index early.
pub fn build(
    mut text: impl Read,
    piece: usize,
    store: &mut (impl Write + Seek + Send),
    progress: &dyn Fn(),
) -> io::Result<Directory> {
    let cores = thread::available_parallelism().map_or(1, usize::from).clamp(2, MOST_CORES);
    let mut builders = Vec::from_iter((0..cores).map(|_| Builders::default()));
    let (store, mut directory) = (Mutex::new(store), Directory::default());
    let (mut block, mut size) = (Vec::new(), cores * piece + 2 * MARGIN);
    directory.stopped = loop {
        let wanted = size.saturating_sub(block.len());
        block.reserve_exact(wanted);
        let read = text.by_ref().take(wanted as u64).read_to_end(&mut block);
        let is_last = match read {
            Ok(length) => length < wanted,
            Err(error) => break Some(crate::files::input::describe(&error)),
        };
        let starts = starts(&block, cores);
        let mut done = 0;
        for (piece, start) in
            read_pieces(&block, &starts, is_last, &mut builders, &store).zip(&starts)
        {
            if *start == done {
                done = directory.add(piece?);
            }
        }
        block.drain(..done);
        progress();
        match done {
            _ if is_last && block.is_empty() => break None,
            0 if size >= LARGEST_BLOCK => {
                let number = directory.facts.len() + 1;
                break Some(format!("Game {number} is too large to read."));
            }
            0 => size *= 2,
            _ => {}
        }
    };
    Ok(directory)
}

impl Directory {
    /// Gives the end of the piece.
    fn add(&mut self, Piece { end, facts, faulty, mut segment, columns }: Piece) -> usize {
        segment.first_row = self.facts.len();
        for game in faulty {
            self.faults.get_or_insert((0, segment.first_row + game)).0 += 1;
        }
        if !facts.is_empty() {
            self.facts.extend(facts);
            self.segments.push(segment);
            self.columns.push(columns);
        }
        end
    }
}

/// Where the pieces of a block start: at a tag after an empty line.
fn starts(block: &[u8], count: usize) -> Vec<usize> {
    let after = |at: usize| {
        let is_start =
            |tag: &usize| [&b"\n"[..], b"\n\r"].iter().any(|it| block[..*tag].ends_with(it));
        memmem::find_iter(&block[at..], b"\n[").map(|it| at + it).find(is_start).map(|it| it + 1)
    };
    let mut starts = vec![0];
    starts.extend((1..count).map_while(|index| after(index * block.len() / count)));
    starts.dedup();
    starts
}

fn read_pieces(
    block: &[u8],
    starts: &[usize],
    is_last: bool,
    builders: &mut [Builders],
    store: &Mutex<&mut (impl Write + Seek + Send)>,
) -> impl Iterator<Item = io::Result<Piece>> {
    let pieces: Vec<_> = thread::scope(|scope| {
        let ends = starts[1..].iter().copied().chain([block.len()]);
        let work = starts.iter().zip(ends).zip(builders).map(|((&start, end), builder)| {
            scope.spawn(move || read_piece(block, (start, end), is_last, builder, store))
        });
        let finish = |it: thread::ScopedJoinHandle<_>| {
            it.join().unwrap_or_else(|it| panic::resume_unwind(it))
        };
        Vec::from_iter(work).into_iter().map(finish).collect()
    });
    pieces.into_iter()
}

/// Takes the games that start within a range. The last of them may end past it.
fn read_piece(
    block: &[u8],
    (start, limit): (usize, usize),
    is_last: bool,
    (segment, columns): &mut Builders,
    store: &Mutex<&mut (impl Write + Seek)>,
) -> io::Result<Piece> {
    let mut skimmer = Skimmer::new(&block[start..]);
    let (mut facts, mut faulty) = (Vec::new(), Vec::new());
    let mut taken = start;
    let end = loop {
        let Some(game) = skimmer.next_with_moves()? else {
            break if is_last { block.len() } else { taken };
        };
        let offset = start + game.offset as usize;
        taken = offset + game.length as usize;
        let may_be_cut = !is_last && taken + MARGIN > block.len();
        if offset >= limit || may_be_cut || facts.len() == MOST_GAMES {
            break offset;
        }
        if game.main_line.is_faulty {
            faulty.push(facts.len());
        }
        segment.add(facts.len(), &game.main_line);
        let values = columns_of(game);
        let values = values.each_ref().map(|it| &**it);
        facts.push(facts_of(game, &values));
        columns.add(values);
    };
    let mut store = store.lock().unwrap_or_else(PoisonError::into_inner);
    let (segment, columns) = (segment.write(*store)?, columns.write(*store)?);
    Ok(Piece { end, facts, faulty, segment, columns })
}

fn facts_of(game: &Summary, columns: &[&str]) -> Facts {
    let rating = |field: Field| columns[field.slot()].trim().parse().unwrap_or(0);
    let mut parts = columns[Field::Date.slot()].split(['.', '-', '/']);
    let mut part = |range: std::ops::Range<u32>| {
        parts.next().and_then(|it| it.trim().parse().ok()).filter(|it| range.contains(it))
    };
    let (year, month, day) = (part(1000..10_000), part(1..13), part(1..32));
    Facts {
        date: year.map_or(0, |it| it * 10_000 + month.map_or(0, |it| it * 100 + day.unwrap_or(0))),
        ratings: [Field::WhiteElo, Field::BlackElo].map(rating),
        points: game.main_line.points,
    }
}
