//! The keys of a drill, and the mouse in drills and lessons.

use super::App;
use crate::{
    training::drill::Ruling,
    ui::{
        keymap::Action,
        message::{Gesture, Target},
        screen::{Drill, DrillKind, Phase, Screen, Task},
    },
};

impl App {
    pub(super) fn start_drill(&mut self, kind: DrillKind) {
        let drill = Drill::new(kind, self.lots.fork());
        let piece = drill.piece();
        self.show(Screen::Drill(Box::new(drill)));
        (self.hand.flipped, self.hand.cursor) = (false, piece);
    }

    /// Does an action that means something else in a drill, and says whether it was one.
    pub(super) fn drill(&mut self, action: Action) -> bool {
        use Action::*;
        let Screen::Drill(drill) = &mut self.screen else { return false };
        let (was_answered, count) = (drill.is_answered, Ruling::ALL.len());
        match (action, &mut drill.task) {
            (Choose, _) => drill.choose(self.hand.cursor),
            (StepForward, _) => drill.go_on(),
            (Up | Down | Left | Right, Task::Legality { .. }) if was_answered => {}
            (Up | Left, Task::Legality { chosen, .. }) => *chosen = (*chosen + count - 1) % count,
            (Down | Right, Task::Legality { chosen, .. }) => *chosen = (*chosen + 1) % count,
            (Up | Down | Left | Right, Task::Reach { .. }) => {
                let across = i8::from(action == Right) - i8::from(action == Left);
                self.hand.step(across, i8::from(action == Up) - i8::from(action == Down));
                self.notice = drill.reason(self.hand.cursor, self.labels);
            }
            _ => return false,
        }
        if was_answered != drill.is_answered {
            self.hand.cursor = drill.piece();
        }
        true
    }

    /// Takes a gesture that means something else in a drill or a lesson, and says if it was one.
    pub(super) fn learn_by_mouse(&mut self, gesture: Gesture, target: Target) -> bool {
        match (gesture, target, &mut self.screen) {
            // A slip of the wheel must not throw a try away.
            (Gesture::WheelUp | Gesture::WheelDown, _, Screen::Lesson(_) | Screen::Drill(_)) => {}
            (Gesture::Press, Target::Square(_), Screen::Lesson(it))
                if it.phase == Phase::Solved =>
            {
                self.act(Action::StepForward);
            }
            (Gesture::Press, Target::Item(item), Screen::Drill(drill)) => {
                if let (Task::Legality { chosen, .. }, false) = (&mut drill.task, drill.is_answered)
                {
                    *chosen = item;
                }
                self.act(Action::StepForward);
            }
            (Gesture::Press, Target::Square(square), Screen::Drill(drill)) => {
                self.notice = drill.reason(square, self.labels);
                if drill.kind == DrillKind::Reach {
                    self.hand.cursor = square;
                    if self.notice.is_none() {
                        self.act(Action::Choose);
                    }
                }
            }
            _ => return false,
        }
        true
    }
}
