//! An activity with no board, which starts another and gets its result.

use super::driver::Driver;
use crate::{
    training::lesson::Stage,
    ui::{
        activities::editor::Editor,
        activity::{Activity, BoardView, Command, Context, Event, Offer},
        canvas::Canvas,
        commands::Action,
        layout::Layout,
        notice::Notice,
        rules::Rules,
    },
};
use arbiter::engine::Board;
use ratatui::layout::Rect;

/// Counts the pieces that are set up in the editor.
struct Counter(usize);

impl Activity for Counter {
    fn title(&self) -> Option<&str> {
        None
    }

    fn offers(&self, _: Action, _: &Context) -> Offer {
        Offer::Yes
    }

    fn footer(&self) -> Vec<Action> {
        vec![Action::Type, Action::Flip, Action::Open]
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        if action == Action::Choose {
            cx.start(Editor::for_step(Rules::Exercise(Board::new())), |stage| {
                Command::on(move |counter: &mut Counter, _| {
                    if let Stage::Board(board) = stage {
                        counter.0 += board.pieces().count();
                    }
                })
            });
        }
        action == Action::Choose
    }

    fn handle(&mut self, _: Event, _: &mut Context) -> bool {
        false
    }

    fn board(&self) -> Option<BoardView<'_>> {
        None
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, _: &Context) {
        canvas.line(layout.panel, format!("{} pieces", self.0));
    }

    fn status(&self, _: Option<Rect>, _: &Context) -> Option<Notice> {
        None
    }

    fn speech(&self, _: &Context) -> Vec<String> {
        Vec::new()
    }
}

#[test]
fn it_has_the_whole_screen_and_gets_a_result_unless_that_is_called_off() {
    let mut driver = Driver::new();
    driver.show(Counter(0), None);
    let screen = driver.after(0.0).text();
    assert_eq!(
        screen.split_whitespace().collect::<Vec<_>>().join(" "),
        "0 pieces o open 0 home ? help q quit"
    );
    assert!(screen.lines().any(|it| it == " 0 pieces"), "{screen}");
    driver.press("Enter r Up n d Enter").shows("2 pieces");
    driver.press("Enter r Esc").shows("2 pieces");
}
