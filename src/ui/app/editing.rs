//! The position editor's keys and clicks.

use std::{borrow::Cow, mem};

use arbiter::{
    engine::{Piece, Square},
    game::Game,
};

use super::{App, hand::Grip};
use crate::ui::{
    dialog::{Command, Dialog, Menu},
    keymap::{Action, Keymap, Tool},
    message::{Gesture, Target},
    notice::{Notice, capitalized},
    screen::{Editor, Play, Screen, editor},
};

impl App {
    pub fn editor(&self) -> Option<&Editor> {
        match &self.screen {
            Screen::Editor(editor) => Some(editor),
            _ => None,
        }
    }

    /// The keys in force on this screen.
    pub fn keys(&self) -> Cow<'_, Keymap> {
        match self.editor() {
            Some(_) => Cow::Owned(self.keymap.for_editor()),
            None => Cow::Borrowed(&self.keymap),
        }
    }

    pub(super) fn open_editor(&mut self) {
        self.pause_clock();
        self.keep();
        let previous = mem::replace(&mut self.screen, Screen::Play(Box::default()));
        self.screen = Screen::Editor(Box::new(Editor::new(previous)));
        self.hand.held = None;
    }

    fn close_editor(&mut self) {
        self.screen = match mem::replace(&mut self.screen, Screen::Play(Box::default())) {
            Screen::Editor(editor) => *editor.previous,
            other => other,
        };
        self.hand.held = None;
    }

    /// Does an action that means something else in the editor, and says whether it was one.
    pub(super) fn edit(&mut self, action: Action) -> bool {
        let Screen::Editor(editor) = &mut self.screen else { return false };
        let cursor = self.hand.cursor;
        match (action, self.hand.held) {
            (Action::Tool(tool), _) => self.use_tool(tool),
            (Action::Cancel, None) if editor.brush.is_some() => editor.brush = None,
            (Action::Cancel, None) => self.close_editor(),
            (Action::Choose, Some(from)) => self.put_down(from, Some(cursor)),
            (Action::Choose, None) => {
                self.hand.held = self.screen.rules().piece_at(cursor).map(|_| cursor);
            }
            _ => return false,
        }
        true
    }

    fn use_tool(&mut self, tool: Tool) {
        let Screen::Editor(editor) = &mut self.screen else { return };
        let (cursor, held) = (self.hand.cursor, self.hand.held.take());
        match tool {
            Tool::Place(role) => editor.set(cursor, Some(editor::piece(editor.side, role))),
            Tool::Remove => editor.set(held.unwrap_or(cursor), None),
            Tool::NextSide | Tool::PreviousSide => {
                let now = editor::SIDES.iter().position(|&it| it == editor.side).unwrap_or(0);
                editor.side = editor::SIDES[(now + if tool == Tool::NextSide { 1 } else { 2 }) % 3];
            }
            Tool::Turn => editor.switch_turn(),
            Tool::Castling(color, wing) => self.notice = Some(editor.switch_castling(color, wing)),
            Tool::Clear => editor.clear(),
            Tool::Reset => editor.reset(),
            Tool::Stray => {
                let why = "Letters place pieces here, so the arrow keys move the cursor.";
                self.notice = Some(Notice::plain(why));
            }
            Tool::Done => {
                let uses = [
                    editor.position().ok().map(|_| ("Play it as a game", Tool::AsGame)),
                    editor.exercise().map(|_| ("Use it as an exercise board", Tool::AsExercise)),
                ];
                let title = if uses[0].is_some() { "Done" } else { "Not legal for a game" };
                let choice =
                    |(label, tool)| (String::from(label), Command::Act(Action::Tool(tool)));
                let choices = uses.into_iter().flatten().map(choice).collect();
                self.dialogs.push(Dialog::Menu(Menu::new(title, choices, "Go on editing")));
            }
            Tool::AsGame => {
                let game = editor.position().ok().map(Game::new);
                self.finish(
                    game.map(|game| Screen::Play(Box::new(Play::titled(game, "Edited position")))),
                );
            }
            Tool::AsExercise => {
                let exercise = editor.exercise();
                self.finish(exercise.map(|it| Screen::Exercise(Box::new(it))));
            }
        }
    }

    fn finish(&mut self, screen: Option<Screen>) {
        let (Some(screen), labels, cursor) = (screen, self.labels, self.hand.cursor) else {
            return;
        };
        self.close_editor();
        self.show_new(screen);
        (self.labels, self.hand.cursor) = (labels, cursor);
    }

    /// A piece that is put down off the board is gone.
    fn put_down(&mut self, from: Square, to: Option<Square>) {
        let Screen::Editor(editor) = &mut self.screen else { return };
        match to {
            Some(to) => editor.carry(from, to),
            None => editor.set(from, None),
        }
        (self.hand.held, self.hand.cursor) = (None, to.unwrap_or(from));
    }

    /// Places the palette's piece, or takes it away if it stands there already.
    fn stamp(&mut self, square: Square, piece: Piece) {
        let is_there = self.screen.rules().piece_at(square) == Some(piece);
        if let Screen::Editor(editor) = &mut self.screen {
            editor.set(square, Some(piece).filter(|_| !is_there));
        }
        (self.hand.held, self.hand.cursor) = (None, square);
    }

    pub(super) fn edit_by_mouse(&mut self, gesture: Gesture, target: Target) {
        let Screen::Editor(editor) = &mut self.screen else { return };
        let brush = editor.brush.map(|role| editor::piece(editor.side, role));
        let grip = self.hand.grip;
        if matches!(gesture, Gesture::Press | Gesture::RightPress) {
            self.notice = None;
        }
        if matches!(gesture, Gesture::Press | Gesture::RightPress | Gesture::Release) {
            self.hand.grip = Grip::None;
        }
        let square = if let Target::Square(square) = target { Some(square) } else { None };
        match (gesture, target, self.hand.held) {
            (Gesture::Press, Target::Key(key), _) => self.key(key),
            (Gesture::Press, Target::Item(row), _) => editor.side = editor::SIDES[row % 3],
            (Gesture::Press, Target::Piece(piece), _) => {
                (editor.side, editor.brush) = (piece.color(), Some(piece.role()));
                let grip = if brush == Some(piece) { Grip::Again } else { Grip::Fresh };
                (self.hand.held, self.hand.grip) = (None, grip);
            }
            (Gesture::Press, Target::Square(to), Some(from)) => self.put_down(from, Some(to)),
            (Gesture::Press, Target::Square(square), None) => {
                self.hand.cursor = square;
                if self.screen.rules().piece_at(square).is_some() {
                    (self.hand.held, self.hand.grip) = (Some(square), Grip::Fresh);
                } else if let Some(piece) = brush {
                    self.stamp(square, piece);
                }
            }
            (Gesture::RightPress, Target::Square(square), _) => self.put_down(square, None),
            (Gesture::Press | Gesture::RightPress, ..) => {
                (editor.brush, self.hand.held) = (None, None);
            }
            _ if grip == Grip::None => {}
            (Gesture::Drag, Target::Square(square), _) => self.hand.cursor = square,
            (Gesture::Release, _, Some(from)) if square == Some(from) => {
                self.hand.cursor = from;
                brush.into_iter().for_each(|piece| self.stamp(from, piece));
            }
            (Gesture::Release, _, Some(from)) => self.put_down(from, square),
            // With nothing in hand, the press was on the palette.
            (Gesture::Release, Target::Square(square), None) => {
                editor.set(square, brush);
                (editor.brush, self.hand.cursor) = (None, square);
            }
            (Gesture::Release, _, None) if grip == Grip::Again => editor.brush = None,
            _ => {}
        }
    }

    /// A piece in hand goes anywhere in the editor, so it has no destinations to list.
    pub(super) fn editing_status(&self) -> Option<Notice> {
        let from = self.editor().and(self.hand.held)?;
        let piece = capitalized(&self.screen.rules().piece_at(from)?.to_string());
        let from = self.labels.label(from);
        Some(Notice::plain(format!("{piece} on {from}: put it down on any square, or remove it.")))
    }
}
