//! A fair sample of a file's puzzles at every rating, in bounded memory.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashSet},
    io::Read,
    path::Path,
    sync::LazyLock,
    time::{Duration, Instant},
};

use arbiter::notation::puzzle::{Puzzle, PuzzleError};

use super::reader::{Entry, Reader};
use crate::{
    collections::{error::OpenError, lesson_file::short_digest, source::Source},
    files::{
        decoding::LegacyEncoding,
        input::{Input, ReadError, describe},
    },
    training::puzzle::{Filter, key, note_themes},
};

const BUILT_IN: &str = include_str!("../../../assets/puzzles.csv");
/// The name of Lichess's puzzles, once they are downloaded.
pub const LICHESS_FILE: &str = "lichess_db_puzzle.csv.zst";
/// So many batches of them give a workout plenty to choose from.
const BATCHES_FOR_A_STEP: usize = 25;
/// The entries that are read before the first puzzle is shown, and between looks at the time.
const BATCH: usize = 2000;
/// A solution that has to be searched for takes a while.
const LONGEST_BATCH: Duration = Duration::from_secs(1);
const BETWEEN_REPORTS: Duration = Duration::from_secs(2);
/// Ratings are sampled in bands, so that the rare ones are not crowded out.
const BAND: u16 = 100;
const BANDS: usize = 32;
const MOST_IN_A_BAND: usize = 300;
const ID_BYTES: usize = 128 << 10;
const MOST_UNRATED: usize = 10_000;

pub fn built_in() -> Result<Input, ReadError> {
    Input::from_text("Built-in puzzles", BUILT_IN)
}

/// The header, and the rows that fit. No field of that file needs quoting.
pub fn built_in_rows(filter: &Filter) -> impl Iterator<Item = &'static str> {
    let fits = |row: &&str| {
        let fields = Vec::from_iter(row.split(','));
        let [_, _, _, rating, _, _, _, themes, ..] = fields[..] else { return false };
        filter.fits(rating.parse().ok(), themes.split(' '))
    };
    BUILT_IN.lines().take(1).chain(BUILT_IN.lines().skip(1).filter(fits))
}

/// The puzzles that are wanted. With no source, they are the usual ones: Lichess's if they have been
/// downloaded, and else those that are built in.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Selection {
    pub source: Option<Source>,
    pub filter: Filter,
}

#[derive(Debug, Clone, Default)]
pub struct Pool {
    /// A file's is from its content.
    pub id: String,
    /// The file's name, safe to print.
    pub name: String,
    /// Each with its [`key`].
    pub puzzles: Vec<(u32, Puzzle)>,
    /// Those of the whole file, whatever the filter.
    pub themes: BTreeSet<String>,
    /// The first entry that was skipped, with its place and the reason.
    pub fault: Option<String>,
    pub skipped: u64,
    /// Why the end of the file was not reached, or not kept.
    pub cut_short: Option<String>,
    pub is_whole: bool,
    pub is_built_in: bool,
}

impl Pool {
    /// Every built-in puzzle. They are read once, when they are first wanted.
    pub fn of_built_in() -> Option<&'static Pool> {
        static POOL: LazyLock<Option<Pool>> = LazyLock::new(|| {
            let mut reader =
                PoolReader::start(&Selection::default(), LegacyEncoding::Guess).ok()?;
            while !reader.is_done() {
                reader.read_more();
            }
            Some(reader.pool())
        });
        POOL.as_ref()
    }

    /// Enough of the usual puzzles to choose one from. `downloaded` is where Lichess's would be.
    pub fn of_usual(filter: Filter, downloaded: Option<&Path>) -> Option<Cow<'static, Pool>> {
        let sample = downloaded.filter(|it| it.is_file()).and_then(|path| {
            let selection = Selection { source: Some(Source::File(path.to_owned())), filter };
            let mut reader = PoolReader::start(&selection, LegacyEncoding::Guess).ok()?;
            for _ in 0..BATCHES_FOR_A_STEP {
                if !reader.is_done() {
                    reader.read_more();
                }
            }
            (!reader.is_empty()).then(|| reader.pool())
        });
        sample.map(Cow::Owned).or_else(|| Pool::of_built_in().map(Cow::Borrowed))
    }

    /// How many different puzzles pass the filter, where the sample is sure to have them all.
    pub fn size(&self) -> Option<usize> {
        let is_all = self.is_whole && self.puzzles.len() < MOST_IN_A_BAND;
        is_all.then(|| self.puzzles.iter().map(|it| it.0).collect::<HashSet<_>>().len())
    }

    /// What the person should know about the file.
    pub fn warning(&self) -> Option<String> {
        let skipped = self.fault.as_ref().map(|fault| match self.skipped {
            1 => format!("{fault} It is skipped."),
            count => format!("{fault} It is skipped, with {} more.", count - 1),
        });
        skipped.into_iter().chain(self.cut_short.clone()).reduce(|one, other| one + " " + &other)
    }

    /// Why there is nothing to solve, once that is certain.
    pub fn lack(&self, filter: &Filter) -> Option<String> {
        if !self.is_whole || !self.puzzles.is_empty() {
            return None;
        }
        let lack = format!("{}: {}", self.name, filter.lack(&self.themes));
        Some(Vec::from_iter([lack].into_iter().chain(self.warning())).join(" "))
    }
}

/// From the start of a file, whatever its spaces and line ends. It is stored, so it must not change.
fn id_of(source: &Source) -> Result<String, OpenError> {
    let text = source
        .input_without_waiting()?
        .bytes()
        .take(4 * ID_BYTES as u64)
        .bytes()
        .map_while(Result::ok);
    Ok(short_digest(&Vec::from_iter(text.filter(|it| !it.is_ascii_whitespace()).take(ID_BYTES))))
}

#[derive(Default)]
struct Band {
    puzzles: Vec<(u32, Puzzle)>,
    offered: u64,
}

pub struct PoolReader {
    reader: Reader,
    sampler: Sampler,
    reported: Instant,
}

struct Sampler {
    filter: Filter,
    /// The last holds the puzzles with no rating.
    bands: Vec<Band>,
    /// All but the puzzles.
    found: Pool,
    rng: fastrand::Rng,
}

impl PoolReader {
    /// [`PoolReader::start`], with the file at `downloaded`, if there is one, for the usual puzzles.
    pub fn start_with(
        selection: &Selection,
        downloaded: Option<&Path>,
        encoding: LegacyEncoding,
    ) -> Result<PoolReader, OpenError> {
        let Some(path) = downloaded.filter(|it| selection.source.is_none() && it.is_file()) else {
            return PoolReader::start(selection, encoding);
        };
        let source = Some(Source::File(path.to_owned()));
        PoolReader::start(&Selection { source, ..selection.clone() }, encoding).or_else(|error| {
            let mut reader = PoolReader::start(selection, encoding)?;
            reader.sampler.found.cut_short =
                Some(format!("{error} The built-in puzzles are used."));
            Ok(reader)
        })
    }

    pub fn is_built_in(&self) -> bool {
        self.sampler.found.is_built_in
    }

    /// Opens the source, or the built-in puzzles, and reads its start.
    pub fn start(selection: &Selection, encoding: LegacyEncoding) -> Result<PoolReader, OpenError> {
        let input = match &selection.source {
            Some(source) => source.input_without_waiting()?,
            None => built_in()?,
        };
        let name = selection.source.as_ref().map_or(input.name.clone(), |it| it.name().into());
        let reader =
            Reader::new(input, encoding).map_err(|_| OpenError::NotPuzzles(name.clone()))?;
        let sampler = Sampler {
            filter: selection.filter.clone(),
            bands: (0..=BANDS).map(|_| Band::default()).collect(),
            found: Pool {
                id: selection.source.as_ref().map(id_of).transpose()?.unwrap_or_default(),
                name,
                is_built_in: selection.source.is_none(),
                ..Pool::default()
            },
            rng: fastrand::Rng::new(),
        };
        let mut pool_reader = PoolReader { reader, sampler, reported: Instant::now() };
        pool_reader.read_more();
        Ok(pool_reader)
    }

    pub fn is_done(&self) -> bool {
        self.sampler.found.is_whole
    }

    pub fn is_empty(&self) -> bool {
        self.sampler.bands.iter().all(|band| band.puzzles.is_empty())
    }

    /// Reads some more, and says whether there is something worth telling.
    pub fn read_more(&mut self) -> bool {
        let was_empty = self.is_empty();
        let started = Instant::now();
        for _ in 0..BATCH {
            if started.elapsed() > LONGEST_BATCH {
                break;
            }
            match self.reader.next() {
                Ok(Some((place, entry))) => {
                    let fault = match entry {
                        Entry::Faulty(why) => Some(why),
                        entry => self.sampler.take(entry).err().map(Into::into),
                    };
                    if let Some(why) = fault {
                        let Pool { name, fault, skipped, .. } = &mut self.sampler.found;
                        fault.get_or_insert_with(|| format!("{}: {why}", place.in_file(name)));
                        *skipped += 1;
                    }
                }
                end => {
                    let found = &mut self.sampler.found;
                    let failure = end.err().map(|it| format!("{}: {}", found.name, describe(&it)));
                    (found.is_whole, found.cut_short) = (true, failure.or(found.cut_short.take()));
                    return true;
                }
            }
        }
        let is_due = !self.is_empty() && (was_empty || self.reported.elapsed() >= BETWEEN_REPORTS);
        if is_due {
            self.reported = Instant::now();
        }
        is_due
    }

    pub fn pool(&self) -> Pool {
        let puzzles = self.sampler.bands.iter().flat_map(|band| &band.puzzles).cloned().collect();
        Pool { puzzles, ..self.sampler.found.clone() }
    }
}

impl Sampler {
    fn take(&mut self, entry: Entry) -> Result<(), PuzzleError> {
        match entry {
            Entry::Blank | Entry::Faulty(_) => Ok(()),
            Entry::Puzzle(puzzle) if self.filter.admits(&puzzle) => {
                self.offer(puzzle.rating, || Ok(*puzzle))
            }
            Entry::Puzzle(_) => Ok(()),
            Entry::Row(row) => row.rating().and_then(|rating| {
                note_themes(&mut self.found.themes, row.themes());
                let fits = self.filter.fits(rating, row.themes());
                if fits { self.offer(rating, || row.puzzle()) } else { Ok(()) }
            }),
        }
    }

    /// A full band takes a newcomer by lot, so that every row has the same chance.
    fn offer(
        &mut self,
        rating: Option<u16>,
        read: impl FnOnce() -> Result<Puzzle, PuzzleError>,
    ) -> Result<(), PuzzleError> {
        let keyed = || read().map(|puzzle| (key(&puzzle), puzzle));
        let index = rating.map_or(BANDS, |rating| usize::from(rating / BAND).min(BANDS - 1));
        let band = &mut self.bands[index];
        band.offered += 1;
        let room = if rating.is_some() { MOST_IN_A_BAND } else { MOST_UNRATED };
        if band.puzzles.len() < room || self.found.is_built_in {
            band.puzzles.push(keyed()?);
        } else if rating.is_none() {
            let why = || format!("Only the first {MOST_UNRATED} puzzles with no rating are used.");
            self.found.cut_short.get_or_insert_with(why);
        } else if let Some(place) = band.puzzles.get_mut(self.rng.u64(..band.offered) as usize) {
            *place = keyed()?;
        }
        Ok(())
    }
}
