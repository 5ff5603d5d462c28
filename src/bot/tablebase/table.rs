//! One file: its head, and the value that it stores for a position.
//!
//! A file has a part for each side to move that it stores, and with pawns, that for each of the
//! four files on which the leading pawn can be.

use std::path::Path;

use super::{
    blocks::{Blocks, Section},
    checksum::{CHECKSUM_BYTES, verify},
    fault::Cause,
    material::{Kind, Man, Material, TableName},
    numbering::{MIRROR_RANKS, Numbering, Squares, distance_from_edge},
    source::{Budget, Cursor, Source},
    wdl::{FIFTY_MOVES, Wdl},
};
use crate::engine::{Color, Position, Role};

/// A file up to this size is verified before its first answer, which takes some hundredths of a second.
const LARGEST_VERIFIED_AT_ONCE: u64 = 32 << 20;

// The flags of a part. All but the last are for distances.
const BLACK_TO_MOVE: u8 = 1;
const HAS_MAPS: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const HAS_WIDE_MAPS: u8 = 16;
const IS_CONSTANT: u8 = 128;

/// The order of a part's maps.
const MAPPED: [Wdl; 4] = [Wdl::Win, Wdl::Loss, Wdl::CursedWin, Wdl::BlessedLoss];

/// A whole file is a multiple of 64 bytes, and then its checksum.
pub(super) fn is_whole_length(length: u64) -> bool {
    length % 64 == CHECKSUM_BYTES
}

enum Values {
    Constant(u16),
    Compressed(Blocks),
}

struct Part {
    numbering: Numbering,
    flags: u8,
    values: Values,
    /// For each result, the distance that each value stands for. With none, a value is a distance.
    maps: Vec<Vec<u16>>,
}

pub(super) struct SyzygyTable {
    /// Whether it was held against its checksum when it was opened.
    pub is_verified: bool,
    source: Source,
    /// With the colours that the file gives the men.
    material: Material,
    /// By the leading pawn's file, and then by the side to move.
    parts: Vec<Part>,
    sides: usize,
}

impl SyzygyTable {
    pub fn open(path: &Path, name: TableName, budget: &Budget) -> Result<SyzygyTable, Cause> {
        let source = Source::open(path, budget)?;
        let cursor = &mut Cursor { source: &source, at: 0 };
        check_signature(cursor, name.kind)?;
        let sides =
            if name.kind == Kind::Results && !name.material().is_symmetric() { 2 } else { 1 };
        let (material, numberings) = read_numberings(cursor, name.material(), sides)?;
        let parts = numberings.into_iter().map(|it| Part::read(cursor, it, name.kind));
        let mut parts = parts.collect::<Result<Vec<Part>, Cause>>()?;
        if name.kind == Kind::Distances {
            parts.iter_mut().try_for_each(|part| part.read_maps(cursor))?;
            cursor.align(2);
        }
        for section in Section::ALL {
            for part in &mut parts {
                if let Values::Compressed(blocks) = &mut part.values {
                    blocks.find(section, cursor);
                }
            }
        }
        cursor.align(64);
        if source.length < cursor.at + CHECKSUM_BYTES {
            return Err(Cause::Cut);
        }
        if !is_whole_length(source.length) {
            return Err(Cause::Damaged);
        }
        let is_verified = source.length <= LARGEST_VERIFIED_AT_ONCE;
        if is_verified {
            verify(&source, || true)?;
        }
        Ok(SyzygyTable { source, material, parts, sides, is_verified })
    }

    /// Where a capture does as well, this may be any worse result.
    pub fn result(&self, position: &Position) -> Result<Wdl, Cause> {
        let view = View::new(position, self.material);
        let value = self.value(self.part(&view), &view)?;
        Wdl::ALL.get(usize::from(value)).copied().ok_or(Cause::Damaged)
    }

    /// In half-moves, for a position with this result. Nothing if the other side to move is stored.
    pub fn distance(&self, position: &Position, result: Wdl) -> Result<Option<u32>, Cause> {
        let view = View::new(position, self.material);
        let part = self.part(&view);
        let stored_side = if part.flags & BLACK_TO_MOVE == 0 { Color::White } else { Color::Black };
        if view.turn() != stored_side && !self.material.is_symmetric() {
            return Ok(None);
        }
        let mut value = self.value(part, &view)?;
        if let Some((map, _)) = part.maps.iter().zip(MAPPED).find(|(_, it)| *it == result) {
            value = *map.get(usize::from(value)).ok_or(Cause::Damaged)?;
        }
        // A count of whole moves leaves open who makes the last. It is taken to be the winner.
        let value = u32::from(value);
        Ok(Some(match result {
            Wdl::Win if part.flags & WINS_IN_PLIES != 0 => value + 1,
            Wdl::Loss if part.flags & LOSSES_IN_PLIES != 0 => value + 1,
            Wdl::Win => 2 * value + 1,
            Wdl::Loss => 2 * value + 2,
            Wdl::CursedWin | Wdl::BlessedLoss => FIFTY_MOVES + 2 * value + 1,
            Wdl::Draw => 0,
        }))
    }

    fn part(&self, view: &View) -> &Part {
        let leader = self.parts[0].numbering.men[0];
        let file = match leader.role {
            Role::Pawn => view.squares(leader).map(distance_from_edge).min().unwrap_or(0),
            _ => 0,
        };
        &self.parts[usize::from(file) * self.sides + view.turn() as usize % self.sides]
    }

    fn value(&self, part: &Part, view: &View) -> Result<u16, Cause> {
        let blocks = match &part.values {
            Values::Constant(value) => return Ok(*value),
            Values::Compressed(blocks) => blocks,
        };
        let men = &part.numbering.men;
        let square = |(at, &man): (usize, &Man)| {
            view.squares(man).nth(men[..at].iter().filter(|&&it| it == man).count())
        };
        let squares: Option<Squares> = men.iter().enumerate().map(square).collect();
        let number = squares.and_then(|it| part.numbering.number(it)).ok_or(Cause::Damaged)?;
        blocks.value(&self.source, number)
    }
}

/// A position with the colours that a table gives its men.
struct View<'a> {
    position: &'a Position,
    is_swapped: bool,
}

impl View<'_> {
    fn new(position: &Position, stored: Material) -> View<'_> {
        let is_swapped = match stored.is_symmetric() {
            true => position.turn == Color::Black,
            false => Material::of(position) != stored,
        };
        View { position, is_swapped }
    }

    fn turn(&self) -> Color {
        if self.is_swapped { !self.position.turn } else { self.position.turn }
    }

    fn squares(&self, Man { color, role }: Man) -> impl Iterator<Item = u8> + use<> {
        let (color, mirror) = if self.is_swapped { (!color, MIRROR_RANKS) } else { (color, 0) };
        self.position.pieces(color, role).into_iter().map(move |it| it.index() as u8 ^ mirror)
    }
}

fn check_signature(cursor: &mut Cursor, kind: Kind) -> Result<(), Cause> {
    let signature = match kind {
        Kind::Results => [0x71, 0xE8, 0x23, 0x5D],
        Kind::Distances => [0xD7, 0x66, 0x0C, 0xA5],
    };
    match &*cursor.bytes(cursor.source.length.min(4) as usize)? {
        [] => Err(Cause::Empty),
        start if signature.starts_with(start) => Ok(()),
        _ => Err(Cause::Foreign),
    }
}

/// Each byte here serves both sides to move: White has its low half, and Black its high half.
fn read_numberings(
    cursor: &mut Cursor,
    named: Material,
    sides: usize,
) -> Result<(Material, Vec<Numbering>), Cause> {
    // This byte only repeats what the name says.
    cursor.u8()?;
    let (mut stored, mut numberings) = (None, Vec::<Numbering>::new());
    for file in 0..if named.sides_with_pawns() == 0 { 1 } else { 4 } {
        let places = cursor.bytes(named.sides_with_pawns().max(1))?;
        let codes = cursor.bytes(named.men())?;
        for side in 0..sides {
            let half = |byte: &u8| byte >> (4 * side) & 15;
            let men: Option<Vec<Man>> = codes.iter().map(half).map(man_of_code).collect();
            let men = men.ok_or(Cause::OtherEnding)?;
            let material = Material::of_men(&men).filter(|it| it.stronger_first() == named);
            let material = material.ok_or(Cause::OtherEnding)?;
            if *stored.get_or_insert(material) != material {
                return Err(Cause::Damaged);
            }
            // The leading pawn chooses the part, so all must agree on its colour.
            if men[0].role == Role::Pawn && numberings.iter().any(|it| it.men[0] != men[0]) {
                return Err(Cause::Damaged);
            }
            let places = Vec::from_iter(places.iter().map(half));
            numberings.push(Numbering::new(men, material, file, &places)?);
        }
    }
    cursor.align(2);
    Ok((stored.unwrap_or(named), numberings))
}

fn man_of_code(code: u8) -> Option<Man> {
    let role = *Role::ALL.get(usize::from(code % 8).checked_sub(1)?)?;
    Some(Man { color: if code < 8 { Color::White } else { Color::Black }, role })
}

impl Part {
    fn read(cursor: &mut Cursor, numbering: Numbering, kind: Kind) -> Result<Part, Cause> {
        let flags = cursor.u8()?;
        let values = if flags & IS_CONSTANT == 0 {
            Values::Compressed(Blocks::read(cursor, numbering.size)?)
        } else {
            let value = cursor.u8()?;
            Values::Constant(if kind == Kind::Results { value.into() } else { 0 })
        };
        Ok(Part { numbering, flags, values, maps: Vec::new() })
    }

    fn read_maps(&mut self, cursor: &mut Cursor) -> Result<(), Cause> {
        if self.flags & HAS_MAPS == 0 {
            return Ok(());
        }
        for _ in MAPPED {
            self.maps.push(if self.flags & HAS_WIDE_MAPS == 0 {
                let count = cursor.u8()?;
                cursor.bytes(count.into())?.iter().map(|&it| it.into()).collect()
            } else {
                cursor.align(2);
                let count = cursor.u16()?;
                cursor.u16s(count.into())?
            });
        }
        Ok(())
    }
}
