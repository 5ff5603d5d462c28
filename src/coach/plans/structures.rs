//! The classic pawn structures, and the plans that belong to each.
//!
//! `assets/structures.toml` describes them with White as the first side. For Black they are mirrored.

use std::sync::LazyLock;

use arbiter::engine::{Bitboard, Color, Position, Role, Square};
use toml_edit::{DocumentMut, Table};

use super::{
    Aim, Candidate,
    route::{Route, mirrored},
};
use crate::coach::{
    danger::officers,
    strategy::facts::{pawns, rank_for, ring},
};

/// With fewer pieces than this on the board, a structure's middlegame plans no longer apply.
const FEWEST_OFFICERS: usize = 6;
/// A plan that takes longer is no guide to the next move.
const LONGEST: usize = 5;

pub(super) static STRUCTURES: LazyLock<Vec<Structure>> = LazyLock::new(|| {
    read(include_str!("../../../assets/structures.toml")).expect("a test reads the structures")
});

#[derive(Debug)]
pub struct Structure {
    /// It never changes.
    pub code: String,
    pub name: String,
    about: String,
    /// The first side's, and the other's.
    pawns: [Vec<Condition>; 2],
    plans: [Vec<Template>; 2],
}

#[derive(Debug)]
enum Condition {
    /// A pawn stands on one of these.
    On(Vec<Square>),
    NoneOnFile(u8),
}

#[derive(Debug)]
struct Template {
    aim: Aim,
    steps: Vec<Step>,
    /// Each is tried before the steps, if those are not sound at once.
    preparations: Vec<Step>,
    /// The other side's pieces that its words speak of.
    against: Vec<Step>,
    targets: Vec<Square>,
    idea: String,
}

#[derive(Debug, Clone, Copy)]
struct Step(Role, Square);

fn read(text: &str) -> Option<Vec<Structure>> {
    let document: DocumentMut = text.parse().ok()?;
    document.get("structure")?.as_array_of_tables()?.iter().map(read_structure).collect()
}

fn words<T>(table: &Table, key: &str, read: impl Fn(&str) -> Option<T>) -> Option<Vec<T>> {
    table.get(key).map_or(Some(""), |it| it.as_str())?.split_whitespace().map(read).collect()
}

fn text(table: &Table, key: &str) -> Option<String> {
    Some(Vec::from_iter(table.get(key)?.as_str()?.split_whitespace()).join(" "))
}

fn read_structure(table: &Table) -> Option<Structure> {
    let condition = |word: &str| match word.as_bytes() {
        [b'-', file @ b'a'..=b'h'] => Some(Condition::NoneOnFile(file - b'a')),
        _ => word.split('|').map(|it| it.parse().ok()).collect::<Option<_>>().map(Condition::On),
    };
    let plans = |key| {
        table.get(key)?.as_array_of_tables()?.iter().map(read_template).collect::<Option<_>>()
    };
    Some(Structure {
        code: text(table, "code")?,
        name: text(table, "name")?,
        about: text(table, "about")?,
        pawns: [words(table, "white_pawns", condition)?, words(table, "black_pawns", condition)?],
        plans: [plans("white")?, plans("black")?],
    })
}

fn read_template(table: &Table) -> Option<Template> {
    use Aim::*;
    let step = |word: &str| {
        let role = match word.get(..1)? {
            "N" => Role::Knight,
            "B" => Role::Bishop,
            "R" => Role::Rook,
            "K" => Role::King,
            _ => Role::Pawn,
        };
        Some(Step(role, word[usize::from(role != Role::Pawn)..].parse().ok()?))
    };
    let code = text(table, "aim")?;
    let aims = [
        MinorityAttack,
        PawnStorm,
        PawnChain,
        PawnBreak,
        Space,
        PassedPawn,
        PawnMajority,
        Outpost,
        Blockade,
        PieceRoute,
        OpenFile,
    ];
    Some(Template {
        aim: aims.into_iter().find(|it| it.names().0 == code)?,
        steps: words(table, "moves", step)?,
        preparations: words(table, "after", step)?,
        against: words(table, "against", step)?,
        targets: words(table, "targets", |it| it.parse().ok())?,
        idea: text(table, "idea")?,
    })
}

/// The first that fits, with the colour of its first side.
pub(super) fn find(position: &Position) -> Option<(&'static Structure, Color)> {
    let fits = |structure: &Structure, first: Color| {
        let holds = |side: Color, condition: &Condition| match condition {
            Condition::On(squares) => squares
                .iter()
                .any(|&it| position.pieces(side, Role::Pawn).contains(mirrored(first, it))),
            Condition::NoneOnFile(file) => pawns(position, side).all(|it| it.file() != *file),
        };
        [first, !first]
            .into_iter()
            .zip(&structure.pawns)
            .all(|(side, all)| all.iter().all(|it| holds(side, it)))
    };
    // A few pawns that happen to be left make no structure.
    let has_enough =
        Color::ALL.into_iter().all(|side| position.pieces(side, Role::Pawn).len() >= 4);
    let mut all =
        STRUCTURES.iter().filter(|_| has_enough).flat_map(|it| Color::ALL.map(|side| (it, side)));
    all.find(|&(structure, side)| fits(structure, side))
}

/// Puts in the squares of `{d4}`, and the sides of `{White}` and `{Black}`.
fn filled(text: &str, first: Color) -> String {
    let part = |(index, part): (usize, &str)| match (index % 2, part) {
        (0, _) => part.to_owned(),
        (_, "White") => first.to_string(),
        (_, "Black") => (!first).to_string(),
        _ => part.parse().map_or(format!("{{{part}}}"), |it| mirrored(first, it).to_string()),
    };
    text.split(['{', '}']).enumerate().map(part).collect()
}

impl Structure {
    pub(super) fn in_words(&self, first: Color) -> String {
        filled(&self.about, first)
    }

    #[cfg(test)]
    pub(super) fn texts(&self, first: Color) -> Vec<String> {
        self.plans
            .iter()
            .flatten()
            .map(|it| &it.idea)
            .chain([&self.about])
            .map(|it| filled(it, first))
            .collect()
    }
}

/// For the side to move.
pub(super) fn candidates(position: &Position) -> Vec<Candidate> {
    let pieces: usize = Color::ALL.into_iter().map(|side| officers(position, side).len()).sum();
    let Some((structure, first)) = find(position) else { return Vec::new() };
    let candidate = |template: &Template| {
        let on_board = |steps: &[Step]| {
            Vec::from_iter(steps.iter().map(|it| Step(it.0, mirrored(first, it.1))))
        };
        let steps = on_board(&template.steps);
        let is_there = |it: &Step| position.pieces(!position.turn(), it.0).contains(it.1);
        let direct =
            route(position, &steps).filter(|_| on_board(&template.against).iter().all(is_there))?;
        let prepared = on_board(&template.preparations).into_iter().filter_map(|step| {
            let start = route(position, &[step]).filter(|it| it.0.len() == 1)?;
            let rest = route(&start.end(position)?, &steps)?;
            Some(start.then(rest))
        });
        let routes = [direct.clone()].into_iter().chain(prepared).collect();
        let targets: Bitboard = template.targets.iter().map(|&it| mirrored(first, it)).collect();
        Some(Candidate {
            aim: template.aim,
            routes,
            targets,
            idea: filled(&template.idea, first),
            is_textbook: true,
        })
    };
    let applies = |it: &&Template| {
        pieces >= FEWEST_OFFICERS
            || !matches!(it.aim, Aim::PawnStorm | Aim::Outpost | Aim::PieceRoute)
    };
    structure.plans[usize::from(position.turn() != first)]
        .iter()
        .filter(applies)
        .filter_map(candidate)
        .collect()
}

/// Leaves out the steps that have been made. Gives nothing if the last has, or if one cannot be.
fn route(start: &Position, steps: &[Step]) -> Option<Route> {
    let side = start.turn();
    let is_made = |&Step(role, to): &Step| match role {
        Role::Pawn => pawns(start, side)
            .any(|it| it.file() == to.file() && rank_for(side, it) >= rank_for(side, to)),
        Role::Rook => start.pieces(side, role).into_iter().any(|it| it.file() == to.file()),
        _ => start.pieces(side, role).contains(to),
    };
    if is_made(steps.last()?) {
        return None;
    }
    let mut route = Route::default();
    for &Step(role, to) in steps.iter().filter(|it| !is_made(it)) {
        let position = route.end(start)?;
        let most = if role == Role::Knight { 3 } else { 1 };
        route = route.then(match role {
            Role::Pawn => with_its_way_cleared(&position, to)?,
            _ => Route::of_role(&position, role, most, |it| it == to).into_iter().next()?,
        });
    }
    Some(route).filter(|it| it.0.len() <= LONGEST)
}

/// A knight that stands before the pawn steps aside first, as in the King's Indian.
fn with_its_way_cleared(start: &Position, to: Square) -> Option<Route> {
    Route::of_pawn(start, to).or_else(|| {
        let side = start.turn();
        let is_in_the_way =
            |it: &Square| it.file() == to.file() && rank_for(side, *it) <= rank_for(side, to);
        let knight = start.pieces(side, Role::Knight).into_iter().find(is_in_the_way)?;
        let mut asides = Route::all_from(start, knight, 1);
        // One that goes forward only gets in the way of something else.
        asides.sort_by_key(|it| {
            it.goal().map(|to| (rank_for(side, to) > rank_for(side, knight), ring(to)))
        });
        asides.into_iter().find_map(|aside| {
            let push = Route::of_pawn(&aside.end(start)?, to)?;
            Some(aside.then(push))
        })
    })
}
