//! A run as text: paragraphs with a blank line between them.

use arbiter::{
    engine::{Bitboard, Role},
    notation::setup::{Entry, Statement, Table, Verdict},
};

use super::{View, located};
use crate::cli::{Error, Output, refusal::RefusalOutput, text_board};

pub struct Text<'a> {
    name: &'a str,
    final_only: bool,
    out: &'a mut Output,
    /// The piece that the current move tries to lift.
    mover: Option<Role>,
    /// Pieces were placed since the board was last drawn.
    undrawn: bool,
    started: bool,
}

impl<'a> Text<'a> {
    pub fn new(name: &'a str, final_only: bool, out: &'a mut Output) -> Text<'a> {
        Text { name, final_only, out, mover: None, undrawn: false, started: false }
    }

    fn paragraph(&mut self) -> Result<(), Error> {
        if std::mem::replace(&mut self.started, true) { self.out.line("") } else { Ok(()) }
    }

    fn board(&mut self, table: &Table) -> Result<(), Error> {
        self.undrawn = false;
        text_board::draw(self.out, &table.board(), Bitboard::EMPTY, table.coords())
    }

    /// Starts a paragraph with `PAWN: (7,0) (7,2)`, and gives back the squares as it wrote them.
    fn heading(&mut self, statement: &Statement) -> Result<String, Error> {
        let (role, squares) = match statement {
            Statement::Place { piece, at, .. } => (Some(piece.role()), at.label(at.coords())),
            Statement::Move { from, to, .. } => {
                (self.mover, format!("{} {}", from.label(from.coords()), to.label(from.coords())))
            }
            _ => (None, String::new()),
        };
        self.paragraph()?;
        self.out.line(&format!("{}: {squares}", role.map_or("move", Role::name).to_uppercase()))?;
        Ok(squares)
    }
}

impl View for Text<'_> {
    fn before(&mut self, entry: &Entry, table: &Table) -> Result<(), Error> {
        let Statement::Move { from, .. } = &entry.statement else { return Ok(()) };
        let piece = from.square().ok().and_then(|from| table.board().piece_at(from));
        self.mover = piece.map(|piece| piece.role());
        if self.undrawn && !self.final_only {
            self.paragraph()?;
            self.board(table)?;
        }
        Ok(())
    }

    fn verdict(&mut self, entry: &Entry, verdict: &Verdict, table: &Table) -> Result<(), Error> {
        match verdict {
            Verdict::Placed => self.undrawn = true,
            Verdict::Moved => {
                let squares = self.heading(&entry.statement)?;
                self.out.line(&format!("Moved! {squares}"))?;
                if !self.final_only {
                    self.board(table)?;
                }
                if let Some(outcome) = table.game().and_then(|game| game.outcome()) {
                    self.out.line(&format!("{outcome} ({}).", outcome.score()))?;
                }
            }
            Verdict::Refused(refusal, coords) => {
                self.heading(&entry.statement)?;
                self.out.line(&RefusalOutput::of(refusal, *coords).to_string())?;
            }
            Verdict::Title(title) => {
                self.started = true;
                self.out.line(&format!("Title: {title}"))?;
            }
            _ if verdict.is_fault() => self.out.note(&located(self.name, entry, verdict))?,
            _ => {}
        }
        Ok(())
    }

    fn end(&mut self, table: &Table) -> Result<(), Error> {
        if self.undrawn || self.final_only {
            self.paragraph()?;
            self.board(table)?;
        }
        Ok(())
    }
}
