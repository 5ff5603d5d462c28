//! Building a lesson on the board.

mod state;

#[cfg(test)]
mod tests;
mod view;

use arbiter::{engine::Color, game::Game, notation::loose_fen};
use ratatui::layout::Rect;

use self::state::{Builder, DRAFT, Part};
use super::editor::Editor;
use crate::{
    collections::{
        lesson_draft::{Draft, DraftStep},
        lessons::LONGEST_TEXT,
    },
    files::{kind::names_the_start, save::Format},
    printable::printable,
    profile::lesson_draft,
    training::lesson::{Ply, Stage},
    ui::{
        activity::{Activity, BoardView, Command, Context, Event, Layer, Offer},
        board::marks::Marks,
        canvas::{Canvas, cut},
        commands::{Action, Scope},
        dialogs::{
            game_fields::position_here,
            menu::Menu,
            text::TextDialog,
            waiting::{after_saving, wait_for},
        },
        export::Export,
        layout::Layout,
        notice::Notice,
        rules::{Legal, Rules, last_move},
        widgets::line_field::TooLong,
    },
};

const MOST_STEPS: usize = 50;
/// In half-moves.
const LONGEST_SOLUTION: usize = 40;

/// Offers the draft that was kept, if there is one.
pub fn start(cx: &mut Context) {
    let then = Command::on_board(|activity, cx| {
        let (fresh, folders) =
            (Draft::new(position_here(activity.rules())), cx.user.folders.clone());
        let load = move |_: &_| folders.as_ref().map_or(Ok(None), lesson_draft::load);
        wait_for(cx, "Reading the draft", load, |kept| match kept {
            Ok(Some(kept)) => {
                let title = Some(cut(&printable(&kept.title), 30)).filter(|it| !it.is_empty());
                let mut menu = Menu::new("Build a lesson", "Not now");
                menu.add(
                    format!("Go on with {}", title.unwrap_or("the last one".to_owned())),
                    show(kept, None),
                );
                menu.add("Start a new one in its place", show(fresh, None));
                Command::new(|cx| cx.open(menu))
            }
            other => show(fresh, other.err().map(|it| Notice::bad("Warning", it))),
        });
    });
    after_saving(cx, Some(DRAFT), then);
}

fn show(draft: Draft, warning: Option<Notice>) -> Command {
    Command::new(|cx| {
        cx.show(Builder::new(draft, usize::MAX), Some(Command::new(|cx| cx.notice = warning)))
    })
}

fn set_start(start: Stage) -> Command {
    Command::on(move |builder: &mut Builder, cx| {
        builder.change_step(cx, |step| step.set_start(&start))
    })
}

fn rules_of(stage: &Stage) -> Rules<'_> {
    match stage {
        Stage::Board(board) => Rules::Exercise(*board),
        Stage::Game(game) => Rules::Game(game),
    }
}

impl Builder {
    fn ask_for(&self, part: Part, title: &str, cx: &mut Context) {
        let keep = move |text: String| {
            Command::on(move |builder: &mut Builder, cx| builder.write(part, &text, cx))
        };
        cx.open(
            TextDialog::new(title.to_owned(), self.part(part).to_owned(), cx.look.letters, keep)
                .at_most(LONGEST_TEXT),
        );
    }

    fn hear(&mut self, line: &str, cx: &mut Context) -> bool {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let part = match &*word.to_lowercase() {
            "title" => Part::Title,
            "text" => Part::Text,
            "praise" => Part::Praise,
            "position" if names_the_start(rest) => {
                set_start(Stage::Game(Box::default())).run(self, cx);
                return true;
            }
            "position" => {
                match loose_fen::read(rest, loose_fen::Rules::Unstated) {
                    Ok(read) => {
                        set_start(Stage::Game(Box::new(Game::for_exercise(read.epd.position))))
                            .run(self, cx)
                    }
                    Err(error) => cx.notify(Notice::bad("", error)),
                }
                return true;
            }
            _ => return false,
        };
        match rest.trim().chars().nth(LONGEST_TEXT) {
            None => self.write(part, rest, cx),
            Some(_) => cx.notify(Notice::bad("", TooLong(LONGEST_TEXT))),
        }
        true
    }

    fn play(&mut self, legal: Legal, cx: &mut Context) {
        let (stage, from) = (self.stage.clone(), legal.squares().0);
        let ply = match legal {
            _ if self.step().solution().len() == LONGEST_SOLUTION => {
                return cx.notify(Notice::plain(
                    "This solution is as long as one can be. Add the next step.",
                ));
            }
            Legal::Game(mv) => Ply::Game(mv),
            Legal::Exercise { .. }
                if rules_of(&stage).piece_at(from).and_then(|it| it.color())
                    == Some(Color::Black) =>
            {
                return cx.notify(Notice::plain(
                    "On a board with no turns, only the learner's white pieces move.",
                ));
            }
            Legal::Exercise { from, to } => Ply::Board(from, to),
        };
        self.change_step(cx, |step| step.add_move(&stage, ply));
    }
}

impl Activity for Builder {
    fn title(&self) -> Option<&str> {
        Some("Building a lesson")
    }

    fn scope(&self) -> Scope {
        Scope::Builder
    }

    fn offers(&self, action: Action, _: &Context) -> Offer {
        match (action, &self.lesson) {
            (Action::Save, Err(lack)) => Offer::Because(lack.to_string().into()),
            (Action::TakeBack, _) => {
                Offer::only_if(!self.step().solution().is_empty(), "There is no move to take back.")
            }
            (Action::StepBack, _) => Offer::only_if(self.at > 0, "This is the first step."),
            (Action::StepForward, _) => {
                Offer::only_if(self.at + 1 < self.draft.steps.len(), "This is the last step.")
            }
            (Action::AddStep, _) => Offer::only_if(
                self.draft.steps.len() < MOST_STEPS,
                format!("A lesson here has up to {MOST_STEPS} steps."),
            ),
            (Action::Hint | Action::Redo | Action::ToStart | Action::ToEnd, _) => Offer::No,
            _ => Offer::Yes,
        }
    }

    fn footer(&self) -> Vec<Action> {
        use Action::*;
        vec![Edit, StepText, AddStep, Save, TakeBack, StepBack, StepForward, RemoveStep]
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        let at = self.at;
        match action {
            Action::StepText => self.ask_for(Part::Text, "What the learner reads", cx),
            Action::Praise => self.ask_for(Part::Praise, "What is said once it is solved", cx),
            Action::Title => self.ask_for(Part::Title, "The lesson's title", cx),
            Action::AddStep => {
                let next = DraftStep::new(&self.stage);
                self.change(at + 1, cx, |draft| {
                    // The other side's last move only leads to the new step.
                    if draft.steps[at].ends_with_reply() {
                        draft.steps[at].remove_move();
                    }
                    draft.steps.insert(at + 1, next);
                });
            }
            Action::RemoveStep => {
                let mut menu = Menu::new(format!("Step {}", at + 1), "Keep it");
                let remove = move |builder: &mut Builder, cx: &mut Context| {
                    builder.change(at, cx, |it| _ = it.steps.remove(at))
                };
                menu.add("Remove it", Command::on(remove));
                menu.select_decline();
                cx.open(menu);
            }
            Action::Edit => {
                cx.start(Editor::for_step(rules_of(&self.step().stages()[0])), set_start);
            }
            Action::TakeBack => self.change_step(cx, |step| _ = step.remove_move()),
            Action::StepBack => self.go_to(at - 1, cx),
            Action::StepForward => self.go_to(at + 1, cx),
            _ => return false,
        }
        cx.hand.held = None;
        true
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> bool {
        match event {
            Event::Enter => cx.hand.face(self.learner == Color::Black),
            Event::Line(line) => return self.hear(line, cx),
            Event::Move(legal) => self.play(legal, cx),
            _ => return false,
        }
        true
    }

    fn board(&self) -> Option<BoardView<'_>> {
        Some(BoardView { always_shows_pieces: true, ..BoardView::of(rules_of(&self.stage)) })
    }

    fn mark(&self, marks: &mut Marks, layer: Layer) {
        if layer != Layer::Under {
            return;
        }
        if let Stage::Game(game) = &self.stage {
            marks.last_move(last_move(game));
        }
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context) {
        view::draw(canvas, layout.panel, self, cx);
    }

    fn status(&self, _: Option<Rect>, cx: &Context) -> Option<Notice> {
        Some(Notice::plain(view::advice(self, cx)))
    }

    fn speech(&self, cx: &Context) -> Vec<String> {
        view::speech(self, cx)
    }

    fn export(&self, format: Format) -> Option<Export> {
        self.lesson.clone().ok().filter(|_| format == Format::Lesson).map(Export::Text)
    }
}
