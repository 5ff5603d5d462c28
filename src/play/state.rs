//! The state of a match, and every way to change it.
//!
//! The clock belongs to the main line, wherever the person is looking. Whatever changes that line
//! goes through [`Match::change_line`], which sets the clock to suit, and can be undone.

use std::{collections::HashMap, time::Duration};

use arbiter::{
    bot::human::manners::Manner,
    engine::{Color, Move, Refusal},
    game::{Claim, Clock, Game, History, NodeId, Shape, Undone},
};

use super::{
    Answer, dated,
    fair_play::FairPlayLimit,
    permissions::{Permission, Permissions},
    seat::Seat,
};

const SPARRING: &str = "Sparring";

#[derive(Debug, Clone, Default)]
pub struct Match {
    /// Where the game came from, if from a file.
    pub title: Option<String>,
    pub permissions: Permissions,
    /// What the computer plays in these positions, by their keys. It is not saved.
    pub(super) opening: HashMap<u64, Move>,
    pub(super) is_rated: bool,
    pub(super) game: Game,
    pub(super) history: History,
    pub(super) seats: [Seat; 2],
    pub(super) clock: Option<Clock>,
    /// Stops the clock and the computer.
    pub(super) is_paused: bool,
    /// The side whose offer of a draw waits for an answer.
    draw_offer: Option<Color>,
    /// The move with which the computer offered a draw. The next one declines it.
    offered_with: Option<NodeId>,
}

/// A change to one move.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Edit {
    Promote,
    Delete,
    Comment(String),
    /// Gives it one of the glyphs `$1` to `$6`, or takes that away if it has it.
    Judge(u8),
    /// The same for the glyphs `$10` to `$21`, which say how the position stands.
    Assess(u8),
    /// Draws an arrow or a circle, or takes it away if it is there in that colour.
    Draw(Shape),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum MatchError {
    #[error(transparent)]
    Denied(#[from] Permission),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Unfair(#[from] FairPlayLimit),
    #[error("There is no move to take back.")]
    NothingToTakeBack,
    #[error("There is nothing to redo.")]
    NothingToRedo,
    #[error("The game has gone on, and that draw can no longer be claimed.")]
    NoClaim,
}

impl Match {
    /// The clock of a game that is under way waits.
    pub fn new(game: Game, title: Option<String>, seats: [Seat; 2], clock: Option<Clock>) -> Match {
        let is_paused = clock.is_some() && game.main_end() != NodeId::START;
        // Only a game that is still being played here has moves to take back.
        let is_record =
            game.result().is_some() || title.is_some() && seats.iter().all(Seat::is_person);
        let history = if is_record { History::keeping(&game) } else { History::default() };
        let mut state = Match { game, history, title, seats, clock, is_paused, ..Match::default() };
        if let Some(remote) = state.live_remote() {
            let coach = (!remote.allows_coach).then_some(Permission::Coach);
            let denied = [Permission::TakeBack, Permission::Pause].into_iter().chain(coach);
            (state.permissions.denied, state.is_paused) = (denied.collect(), true);
        }
        state
    }

    pub fn for_two(game: Game, title: &str) -> Match {
        Match::new(game, Some(title.to_owned()), Default::default(), None)
    }

    /// For a new game, in which the computer is to play these moves.
    pub fn sparring(mut self, opening: HashMap<u64, Move>) -> Match {
        self.game.set_tag("Event", SPARRING);
        Match { opening, is_rated: false, ..self }
    }

    pub fn is_sparring(&self) -> bool {
        self.game.tag("Event") == Some(SPARRING)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn seats(&self) -> &[Seat; 2] {
        &self.seats
    }

    pub fn seat(&self, side: Color) -> &Seat {
        &self.seats[side as usize]
    }

    pub fn clock(&self) -> Option<Clock> {
        self.clock
    }

    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub fn draw_offer(&self) -> Option<Color> {
        self.draw_offer
    }

    /// The person's side, if the other is not a person's.
    pub fn lone_person(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&it| self.seat(it).is_person() && !self.seat(!it).is_person())
    }

    /// Whether the computer's offer of a draw stands.
    pub fn is_draw_offered(&self) -> bool {
        self.offered_with == Some(self.game.main_end()) && self.game.result().is_none()
    }

    /// The draws that can be claimed where the person is looking.
    pub fn claims(&self) -> Vec<Claim> {
        if self.game.at_main_end() { self.game.claims() } else { Vec::new() }
    }

    pub fn has_person(&self) -> bool {
        self.seats.iter().any(Seat::is_person)
    }

    /// The computer's side, if the game goes on with a move of its own.
    pub fn computer_to_move(&self) -> Option<Color> {
        self.other_to_move().filter(|_| self.remote().is_none())
    }

    /// The same for any seat that is not at this keyboard.
    pub fn other_to_move(&self) -> Option<Color> {
        let side = self.turn();
        let is_other = match self.seat(side) {
            Seat::Person => false,
            Seat::Remote(remote) => !remote.is_over,
            _ => true,
        };
        (is_other && self.game.result().is_none()).then_some(side)
    }

    /// Whether the position on the board is one in which such a seat is to move.
    pub fn is_others_turn(&self) -> bool {
        self.game.at_main_end() && self.other_to_move().is_some()
    }

    /// The side whose time is passing. No one's does before the first move.
    pub fn running_clock(&self) -> Option<Color> {
        let runs = self.clock.is_some() && !self.is_paused && self.game.main_end() != NodeId::START;
        (runs && self.game.result().is_none()).then(|| self.turn())
    }

    pub fn is_on_main_line(&self, id: NodeId) -> bool {
        id == NodeId::START
            || id == self.game.main_end()
            || self.game.main_line().any(|it| it == id)
    }

    /// Looks at another place in the game.
    pub fn go_to(&mut self, id: NodeId) {
        self.game.go_to(id);
    }

    /// Says whether that ended the game. In a remote game, only its server can say so.
    pub fn pass_time(&mut self, time: Duration) -> bool {
        let Some((side, clock)) = self.running_clock().zip(self.clock.as_mut()) else {
            return false;
        };
        !clock.spend(side, time)
            && self.live_remote().is_none()
            && self.game.run_out_of_time(side).is_ok()
    }

    pub fn set_paused(&mut self, is_paused: bool) -> Result<(), MatchError> {
        if is_paused {
            self.permissions.check(Permission::Pause)?;
        }
        self.is_paused = is_paused;
        Ok(())
    }

    /// Plays a person's move where they are looking. At an earlier place, or after the result, it
    /// starts a variation. Against the computer, one at an earlier place goes on as the game.
    pub fn play(&mut self, mv: Move) -> Result<(), MatchError> {
        let game = &self.game;
        if game.at_main_end() && game.result().is_none() {
            self.game.play(mv)?;
            self.press_clock();
            return Ok(());
        }
        let known =
            game[game.current()].children().iter().find(|&&it| game[it].last_move() == Some(mv));
        let goes_on = self.lone_person() == Some(game.position().turn())
            && self.remote().is_none()
            && game.result().is_none()
            && known.is_none_or(|&it| game[it].children().is_empty())
            && self.permissions.check(Permission::TakeBack).is_ok();
        if goes_on {
            self.change_line(|game| game.play(mv).map(|()| while game.promote(game.current()) {}))?;
        } else if game.at_main_end() {
            // It may add two nodes, which are undone together.
            self.change_line(|game| game.analyse(mv))?;
        } else {
            self.game.play(mv)?;
        }
        Ok(())
    }

    /// Does what the computer has answered, and says whether that was anything.
    pub fn take_answer(&mut self, Answer { report, manner, .. }: &Answer) -> bool {
        match (manner, report.best_move()) {
            (Manner::Resign, _) => _ = self.game.resign(self.turn()),
            (_, None) => return false,
            (_, Some(mv)) => self.play_reply(mv, report.score().is_some_and(|it| it.value() > 0)),
        }
        if *manner == Manner::OfferDraw {
            self.offered_with = self.lone_person().map(|_| self.game.main_end());
        }
        true
    }

    /// Plays the computer's move, and leaves a person who is looking at an earlier one there. It
    /// claims a draw unless it thinks that it stands better.
    pub(super) fn play_reply(&mut self, mv: Move, is_hopeful: bool) {
        let (looking_at, end) = (self.game.current(), self.game.main_end());
        self.game.go_to(end);
        let claim = |game: &mut Game| {
            !is_hopeful && game.claims().first().is_some_and(|&it| game.claim(it))
        };
        if !claim(&mut self.game) && self.game.play(mv).is_ok() {
            self.press_clock();
            claim(&mut self.game);
        }
        if looking_at != end {
            self.game.go_to(looking_at);
        }
    }

    /// Undoes the last edit, or else takes back the move that is shown.
    pub fn take_back(&mut self) -> Result<Undone, MatchError> {
        self.for_both_sides(History::undo, MatchError::NothingToTakeBack)
    }

    pub fn redo(&mut self) -> Result<Undone, MatchError> {
        self.for_both_sides(History::redo, MatchError::NothingToRedo)
    }

    pub fn edit(&mut self, id: NodeId, edit: Edit) -> Result<(), MatchError> {
        if matches!(edit, Edit::Promote | Edit::Delete) {
            self.permissions.check(Permission::TakeBack)?;
        }
        self.change_line(|game| match edit {
            Edit::Promote => _ = game.promote(id),
            Edit::Delete => _ = game.delete(id),
            Edit::Comment(text) => game.notes_mut(id).comment = text,
            Edit::Draw(shape) => {
                let shapes = &mut game.notes_mut(id).shapes;
                let had = shapes.contains(&shape);
                shapes.retain(|it| (it.from, it.to) != (shape.from, shape.to));
                if !had {
                    shapes.push(shape);
                }
            }
            Edit::Judge(number) | Edit::Assess(number) => {
                let rivals = if number <= 6 { 1..=6 } else { 10..=21 };
                let nags = &mut game.notes_mut(id).nags;
                let had = nags.contains(&number);
                nags.retain(|nag| !rivals.contains(nag));
                if !had {
                    nags.insert(if number <= 6 { 0 } else { nags.len() }, number);
                }
            }
        });
        Ok(())
    }

    /// Changes the game in any way, as one edit to undo.
    pub fn change_line<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        self.with_clock_to_suit(|history, game| history.edit(game, change))
    }

    /// Dates a game that has no date, as saving it does. That is no edit of the person's.
    pub fn add_date(&mut self, today: jiff::civil::Date) {
        dated(&mut self.game, today);
    }

    /// If the main line ends otherwise after a change, the clock shows what it did after the last
    /// move of that line.
    fn with_clock_to_suit<T>(&mut self, change: impl FnOnce(&mut History, &mut Game) -> T) -> T {
        let before = (self.game.main_end(), self.game.result());
        let value = change(&mut self.history, &mut self.game);
        if (self.game.main_end(), self.game.result()) != before {
            (self.draw_offer, self.offered_with, self.is_rated) = (None, None, false);
            self.rewind_clock();
        }
        value
    }

    pub fn resign(&mut self, side: Color) -> Result<(), MatchError> {
        Ok(self.game.resign(side)?)
    }

    pub fn claim(&mut self, claim: Claim) -> Result<(), MatchError> {
        if self.game.claim(claim) { Ok(()) } else { Err(MatchError::NoClaim) }
    }

    /// Two people at one keyboard have agreed already, as has a computer that offered. Any other
    /// seat is asked.
    pub fn offer_draw(&mut self) -> Result<(), MatchError> {
        self.draw_offer = self.lone_person().filter(|_| !self.is_draw_offered());
        if self.draw_offer.is_none() {
            self.game.agree_draw()?;
        }
        Ok(())
    }

    pub fn answer_draw_offer(&mut self, accepts: bool) -> Result<(), MatchError> {
        if self.draw_offer.take().is_some() && accepts {
            self.game.agree_draw()?;
        }
        Ok(())
    }

    /// The side to move at the end of the main line.
    fn turn(&self) -> Color {
        self.game[self.game.main_end()].position().turn()
    }

    /// Goes on undoing or redoing while that leaves the computer to move, so that both moves go.
    fn for_both_sides(
        &mut self,
        step: fn(&mut History, &mut Game) -> Option<Undone>,
        nothing: MatchError,
    ) -> Result<Undone, MatchError> {
        self.permissions.check(Permission::TakeBack)?;
        let end = self.game.main_end();
        let first = self.with_clock_to_suit(step).ok_or(nothing)?;
        let has_moved = first == Undone::Move || self.game.main_end() != end;
        while has_moved
            && self.lone_person().is_some()
            && self.game.at_main_end()
            && self.computer_to_move().is_some()
            && self.with_clock_to_suit(step).is_some()
        {}
        Ok(first)
    }

    /// Follows a move that made the main line longer.
    fn press_clock(&mut self) {
        self.is_paused = false;
        let mover = !self.turn();
        let Some(clock) = &mut self.clock else { return };
        clock.press(mover);
        self.note_clock();
    }

    /// Records the time that the last move left its maker.
    pub(super) fn note_clock(&mut self) {
        let Some(clock) = self.clock.filter(|_| self.game.main_end() != NodeId::START) else {
            return;
        };
        let tenths = clock.left(!self.turn()).as_millis().div_ceil(100) as u64;
        self.game.notes_mut(self.game.main_end()).clock = Some(Duration::from_millis(tenths * 100));
    }

    fn rewind_clock(&mut self) {
        let Some(clock) = &mut self.clock else { return };
        *clock = Clock::new(clock.control);
        for node in self.game.main_line().map(|id| &self.game[id]) {
            if let Some(left) = node.notes().clock {
                clock.set(!node.position().turn(), left);
            }
        }
    }
}
