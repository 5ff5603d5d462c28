//! A match on the board, with the coach that works on it.

use std::collections::VecDeque;

use arbiter::{
    engine::{Color, Move, Position, Role, Square},
    game::{Game, NodeId, Shape, ShapeColor},
};

use super::{
    against_repertoire::AgainstRepertoire, coach::Coach, in_file::InFile, outline::Outline,
    pen::Pen, remark::Remark, review::Reviewing,
};
use crate::{
    coach::{
        advice::{Advice, Topic},
        findable::tagged_rating,
        sentence::Voice,
        verdict::Verdict,
    },
    play::{Edit, Help, Match, MatchError, Seat},
    profile::saved_games::{GameSnapshot, Snapshot},
    ui::{
        activity::{Command, Context, Event, Request},
        commands::Action,
        notice::Notice,
    },
};

pub type Message = Option<Box<dyn FnOnce(&mut GameView, &mut Context)>>;

#[derive(Default)]
pub struct GameView {
    pub state: Match,
    pub coach: Coach,
    pub review: Reviewing,
    pub against_repertoire: AgainstRepertoire,
    pub pen: Pen,
    pub in_file: InFile,
    pub outline: Outline,
    pub premoves: Premoves,
    /// A move that was clicked in the panel, until it is played.
    pub clicked: Option<Move>,
    /// The move whose place the next one takes.
    pub replacing: Option<NodeId>,
    /// Where the engine's line is to be added.
    pub wants_line: Option<NodeId>,
    /// The side to turn the board to, if it is not to stay as it is.
    pub bottom: Option<Color>,
    /// The person's side in one of My games that was played elsewhere.
    pub played_as: Option<Color>,
}

/// What an activity has to show and say, besides what its view does.
#[derive(Default)]
pub struct Additions {
    pub status: Option<Notice>,
    /// A limit on the move that no clock shows.
    pub time_to_move: Option<String>,
    /// Who said what, the latest last.
    pub chat: Vec<(String, String)>,
    /// Once the game is over: a sentence for its card, and where to go on.
    pub rating: Option<String>,
    pub next: Vec<(Action, String)>,
}

#[derive(Default)]
pub struct Premoves {
    pub queue: VecDeque<Premove>,
    /// The move whose reply is being waited for.
    pub after: Option<NodeId>,
}

/// A move chosen on the other side's turn, to be tried after its reply.
#[derive(Debug, Clone)]
pub enum Premove {
    /// With what a pawn is to become.
    ByHand(Square, Square, Option<Role>),
    Typed(String),
}

/// The coach's answer about a move that an activity has asked it to judge.
pub enum Judgement {
    Given(Box<Verdict>),
    Failed,
}

impl GameView {
    pub fn new(state: Match) -> GameView {
        let mut view = GameView { state, ..GameView::default() };
        view.review.sync(view.state.game());
        view
    }

    pub fn resumed(
        GameSnapshot { game, title, clock, flipped, seats, is_rated, in_file }: GameSnapshot,
    ) -> GameView {
        let bottom = Some(if flipped { Color::Black } else { Color::White });
        let view = GameView::new(Match::new(game, title, seats, clock).rated_if(is_rated));
        GameView { bottom, in_file: InFile::new(in_file), ..view }
    }

    pub fn snapshot(&self, flipped: bool) -> Snapshot {
        let state = &self.state;
        Snapshot::Game(Box::new(GameSnapshot {
            game: state.game().clone(),
            title: state.title.clone(),
            clock: state.clock(),
            flipped,
            seats: state.seats().clone(),
            is_rated: state.is_rated(),
            in_file: self.in_file.place.clone(),
        }))
    }

    /// For the view on the board, whichever activity it is part of.
    pub fn command(run: impl FnOnce(&mut GameView, &mut Context) + 'static) -> Command {
        let mut message: Message = Some(Box::new(run));
        Command::on_board(move |activity, cx| _ = activity.handle(Event::Message(&mut message), cx))
    }

    pub fn game(&self) -> &Game {
        self.state.game()
    }

    /// Whoever has not said how well they play is judged by the opponent that they chose.
    pub fn is_for_beginner(&self, cx: &Context) -> bool {
        match cx.settings().experience.rating() {
            Some(_) => cx.user.is_beginner(),
            None => {
                self.state.has_person() && self.state.seats().iter().any(Seat::is_for_beginners)
            }
        }
    }

    /// If one side alone is, or was, the person's.
    pub fn own_side(&self) -> Option<Color> {
        self.state.lone_person().or(self.played_as)
    }

    /// Whom the coach judges each side's moves for: the person, wherever they sit.
    pub fn ratings(&self, cx: &Context) -> [Option<u16>; 2] {
        let own = cx.user.known_rating();
        Color::ALL.map(|side| {
            let is_opponent = self.own_side() == Some(!side);
            own.or_else(|| tagged_rating(self.game(), side)).filter(|_| !is_opponent)
        })
    }

    pub fn voice(&self, cx: &Context) -> Voice {
        cx.voice(self.is_for_beginner(cx))
    }

    /// What the coach is saying about the move on the board.
    pub fn remark(&self) -> Option<Remark> {
        self.coach.remark().cloned().or_else(|| self.review.remark(self.game(), false))
    }

    /// Changes the match and has it saved, or says why that cannot be done.
    pub fn change(
        &mut self,
        cx: &mut Context,
        change: impl FnOnce(&mut Match) -> Result<(), MatchError>,
    ) {
        cx.hand.held = None;
        match change(&mut self.state) {
            Ok(()) => cx.request(Request::Autosave),
            Err(error) => cx.notify(Notice::plain(error.to_string())),
        }
    }

    /// Whether this is the board that the program opens on, with nothing done yet.
    pub fn is_untouched(&self) -> bool {
        let (state, game) = (&self.state, self.game());
        game[NodeId::START].children().is_empty()
            && game.result().is_none()
            && *game.position() == Position::start()
            && state.title.is_none()
            && state.clock().is_none()
            && state.seats().iter().all(Seat::is_person)
    }

    /// Whether home stands in the panel, since there is nothing else to show there.
    pub fn shows_home(&self, cx: &Context) -> bool {
        self.is_untouched()
            && !cx.services.explorer.is_shown()
            && self.coach.analysis().is_none()
            && self.game()[NodeId::START].notes().comment.is_empty()
    }

    /// Ends the arrow that is being drawn.
    pub fn lift_pen(&mut self, to: Option<Square>, color: Option<ShapeColor>, cx: &mut Context) {
        if let Some((node, shape)) = self.pen.lift(to) {
            let shape = Shape { color: color.unwrap_or(shape.color), ..shape };
            self.change(cx, |state| state.edit(node, Edit::Draw(shape)));
        }
    }

    /// The other moves that could stand in the place of the current one, with it among them.
    pub fn siblings(&self) -> &[NodeId] {
        let game = self.game();
        game[game.current()].parent().map_or(&[], |parent| game[parent].children())
    }

    pub fn switch_variation(&mut self, forward: bool) {
        let siblings = self.siblings();
        let Some(at) = siblings.iter().position(|&id| id == self.game().current()) else { return };
        let next = siblings[(at + if forward { 1 } else { siblings.len() - 1 }) % siblings.len()];
        self.state.go_to(next);
    }

    pub fn may_coach(&self, cx: &Context) -> bool {
        self.state.check_help(Help::Coach, cx.fair_play_limit()).is_ok()
    }

    /// Takes what the coach has found. A move that is `to_judge` comes before its other work.
    pub fn hear_coach(
        &mut self,
        to_judge: Option<(NodeId, Move)>,
        cx: &mut Context,
    ) -> Option<Judgement> {
        if !self.may_coach(cx) {
            self.coach.close(&mut cx.jobs);
            (self.review, self.wants_line) = (Reviewing::default(), None);
        }
        if self.state.check_help(Help::Tree, cx.fair_play_limit()).is_err() {
            cx.services.explorer.hide();
        }
        // A job that the last event made pointless is dropped before its answer is looked at.
        self.ask_coach(to_judge, cx);
        while let Some(advice) = self.coach.take_advice() {
            match advice {
                Ok(Advice::Judgement(verdict)) if to_judge.is_some() => {
                    return Some(Judgement::Given(verdict));
                }
                Ok(advice) => {
                    let (voice, is_review) = (self.voice(cx), matches!(advice, Advice::Review(_)));
                    self.review.take_advice(advice, &mut self.state, voice, cx);
                    // Someone who has begun to look through the moves is left where they are.
                    if is_review && self.is_for_beginner(cx) && self.game().at_main_end() {
                        self.review.go_to_turning_point(&mut self.state, voice, cx);
                    }
                }
                Err(why) => {
                    self.wants_line = None;
                    self.coach.close(&mut cx.jobs);
                    self.review.give_up(self.state.game());
                    cx.notify(Notice::bad("Engine failed", why));
                    return Some(Judgement::Failed);
                }
            }
        }
        None
    }

    /// Starts the jobs that are needed now, once the coach has been heard.
    pub fn update(&mut self, to_judge: Option<(NodeId, Move)>, cx: &mut Context) {
        self.update_editing(cx);
        self.ask_coach(to_judge, cx);
        self.pen.lift_unless_at(self.state.game().current());
        self.in_file.update();
        cx.services.explorer.look_at(self.state.game(), &cx.user, &mut cx.jobs);
        let has_sparred = self.state.is_sparring() && self.game().result().is_some();
        let side = self
            .own_side()
            .filter(|_| (has_sparred || self.review.done().is_some()) && self.may_coach(cx));
        let voice = has_sparred.then(|| self.voice(cx));
        self.against_repertoire.update(self.state.game(), side, voice, cx);
    }

    fn ask_coach(&mut self, to_judge: Option<(NodeId, Move)>, cx: &mut Context) {
        if !self.may_coach(cx) {
            return;
        }
        self.review.sync(self.state.game());
        self.coach.wants_line = self.wants_line == Some(self.game().current());
        let urgent = to_judge.map(|(node, mv)| (node, Topic::Judgement(mv)));
        self.coach.ask(self.state.game(), self.ratings(cx), urgent.or(self.review.topic()), cx);
    }
}
