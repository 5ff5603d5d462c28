//! Who wins a position: by the tablebases, else by tables solved in memory, else by a search.

use std::{
    fmt,
    sync::{Arc, Mutex, PoisonError},
};

use arbiter::{
    bot::{
        Bot, Limits, Report, Score, Situation,
        tablebase::{Tablebases, Verdict, Wdl},
    },
    engine::{Color, Move, Position, Role, Setup},
};

use crate::coach::endings::tables::{Covered, Tables};

const NODES: u64 = 150_000;
/// In centipawns. Between the two, a search is not trusted either way.
const SURELY_WINS: i32 = 450;
const SURELY_NOT: i32 = 60;

/// For one side, with the best play by both.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outlook {
    Wins,
    CannotWin,
    Unclear,
}

/// Its copies share their tables, which are freed with the last. Any question may take seconds.
#[derive(Clone, Default)]
pub struct Judge {
    solved: Arc<Mutex<Tables>>,
    pub tablebases: Option<Arc<Tablebases>>,
}

impl fmt::Debug for Judge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Judge")
    }
}

impl Judge {
    /// The same without the tables that it has solved.
    pub fn afresh(&self) -> Judge {
        Judge { solved: Arc::default(), tablebases: self.tablebases.clone() }
    }

    /// Solves the tables that a game from here will need.
    pub fn prepare(&self, position: &Position, side: Color) {
        if self.looked_up(position).is_none()
            && let Some(covered) = Covered::new(position)
        {
            self.mate_in(&covered, side);
        }
    }

    /// Each move with its distance, if the tablebases have those. A slow move is no slip, so the
    /// moves already made towards the fifty are not counted.
    pub(super) fn looked_up(&self, position: &Position) -> Option<Vec<(Move, Verdict)>> {
        let (tables, mut setup) = (self.tablebases.as_ref()?, Setup::from(position));
        setup.halfmove_clock = 0;
        let moves = tables.moves(&Situation::new(setup.validate().ok()?))?;
        moves.iter().all(|(_, it)| it.plies.is_some()).then_some(moves)
    }

    pub(super) fn mate_in(&self, position: &Covered, side: Color) -> Option<u8> {
        self.solved.lock().unwrap_or_else(PoisonError::into_inner).mate_in(position, side)
    }

    pub(super) fn outlook(&self, position: &Position, side: Color) -> Outlook {
        let wins = |it| if it { Outlook::Wins } else { Outlook::CannotWin };
        if position.legal_moves().is_empty() || !position.has_mating_material(side) {
            return wins(position.is_checkmate() && position.turn() != side);
        }
        if let Some(wdl) = self.tablebases.as_ref().and_then(|it| it.wdl(position)) {
            return wins(wdl == if position.turn() == side { Wdl::Win } else { Wdl::Loss });
        }
        if let Some(covered) = Covered::new(position) {
            return wins(self.mate_in(&covered, side).is_some());
        }
        let score = self.search(&Situation::new(*position), Vec::new()).score();
        match score.map(|it| if position.turn() == side { it.value() } else { -it.value() }) {
            Some(SURELY_WINS..) => Outlook::Wins,
            Some(..=SURELY_NOT) => Outlook::CannotWin,
            _ => Outlook::Unclear,
        }
    }

    /// The outlook in a game that began at `start`. An ending that was set up as rook and minor piece
    /// against rook is likely one of its rare wins, but one that arises in play is taken for the
    /// draw that it nearly always is.
    pub(super) fn outlook_since(
        &self,
        start: &Position,
        position: &Position,
        side: Color,
    ) -> Outlook {
        let is_in_tables = || self.tablebases.as_ref().is_some_and(|it| it.wdl(position).is_some());
        let has_arisen =
            is_minor_piece_up_with_rooks(position) && !is_minor_piece_up_with_rooks(start);
        if has_arisen && !position.legal_moves().is_empty() && !is_in_tables() {
            return self.by_force(position, side);
        }
        self.outlook(position, side)
    }

    /// A search overrates the extra piece, so its line must mate or lead to an ending that is won.
    fn by_force(&self, position: &Position, side: Color) -> Outlook {
        let Some(line) = self.search(&Situation::new(*position), Vec::new()).lines.pop() else {
            return Outlook::Unclear;
        };
        if let Score::Mate(moves) = line.score {
            let wins = (moves > 0) == (position.turn() == side);
            return if wins { Outlook::Wins } else { Outlook::CannotWin };
        }
        let mut positions = line.moves.iter().scan(*position, |at, &mv| {
            *at = at.play(mv).ok()?;
            Some(*at)
        });
        match positions.find(|it| !is_minor_piece_up_with_rooks(it)) {
            Some(after_capture) => self.outlook(&after_capture, side),
            None => Outlook::CannotWin,
        }
    }

    /// Among these moves, or among all. A new engine each time gives the same answer each time.
    pub(super) fn search(&self, situation: &Situation, only: Vec<Move>) -> Report {
        // Among moves that are known to be as good as each other, a glance picks a natural one.
        let nodes = if only.is_empty() { NODES } else { NODES / 20 };
        let mut bot = Bot::new(4);
        bot.tablebases = self.tablebases.clone();
        bot.choose(situation, &Limits { only, ..Limits::nodes(nodes) })
    }
}

/// Whether each side has a rook, and one of them a knight or a bishop too, and that is all.
fn is_minor_piece_up_with_rooks(position: &Position) -> bool {
    let count = |role| Color::ALL.map(|side| position.pieces(side, role).len());
    let total = |roles: [Role; 2]| roles.into_iter().flat_map(count).sum::<usize>();
    count(Role::Rook) == [1, 1]
        && total([Role::Knight, Role::Bishop]) == 1
        && total([Role::Pawn, Role::Queen]) == 0
}
