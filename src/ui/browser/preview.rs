//! A small board for the line that is chosen in a list.

use arbiter::engine::Board;
use ratatui::{layout::Rect, text::Line};

use crate::{
    collections::{document::Document, error::OpenError},
    counted::counted,
    printable::printable,
    ui::{
        activities::{exercise::Exercise, for_document, lesson::LessonActivity},
        activity::Activity,
        board::{
            draw::{draw_board, tiles},
            grid::Grid,
            marks::Marks,
        },
        canvas::{Canvas, below, wrap},
        job::{Job, newest},
        narration,
        rules::Rules,
    },
};

#[derive(Default)]
pub enum Preview {
    #[default]
    None,
    /// With a few words about it.
    Board(Box<Board>, String),
    Problem(String),
}

impl Preview {
    pub fn of(activity: &dyn Activity) -> Preview {
        let caption = match (activity.downcast(), activity.downcast(), activity.rules()) {
            (Some(exercise), ..) => Exercise::caption(exercise),
            (_, Some(lesson), _) => LessonActivity::caption(lesson),
            (.., Rules::Game(game)) => narration::turn(game),
            _ => String::new(),
        };
        Preview::Board(Box::new(activity.rules().board()), caption)
    }

    pub fn of_document(document: Result<Document, OpenError>) -> Preview {
        match document {
            Ok(Document::Assignment(it)) => {
                let board = it.questions().next().map(|it| it.1.question.stage().board());
                Preview::Board(
                    Box::new(board.unwrap_or_default()),
                    format!("Homework of {}", counted(it.size(), "exercise")),
                )
            }
            Ok(document) => {
                for_document(document, "").map_or(Preview::None, |it| Preview::of(&*it))
            }
            Err(error) => Preview::problem(error),
        }
    }

    pub fn problem(error: impl ToString) -> Preview {
        Preview::Problem(printable(&error.to_string()).into_owned())
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, grid: Grid) {
        let muted = canvas.look.palette.muted;
        match self {
            Preview::None => {}
            Preview::Problem(problem) => {
                canvas.lines(area, wrap(&Line::styled(problem, muted), area.width))
            }
            Preview::Board(board, caption) => {
                let grid =
                    grid.at(area.x + area.width.saturating_sub(grid.area().width) / 2, area.y);
                draw_board(
                    canvas,
                    grid,
                    &tiles(board, &Marks::default(), grid, canvas.look),
                    &[],
                    &[],
                );
                let caption = wrap(&Line::styled(caption, muted), area.width);
                canvas.lines(
                    below(area, grid.area().height),
                    caption.into_iter().map(Line::centered),
                );
            }
        }
    }
}

/// Keeps a preview in step with a choice. The last one stays until the next is ready.
pub struct Previewer<Choice> {
    pub preview: Preview,
    choice: Option<Choice>,
    job: Option<Job<Preview>>,
}

impl<Choice> Default for Previewer<Choice> {
    fn default() -> Self {
        Previewer { preview: Preview::None, choice: None, job: None }
    }
}

impl<Choice: PartialEq + Clone> Previewer<Choice> {
    /// `start` begins the preview of a new choice, if it has one.
    pub fn show(
        &mut self,
        choice: Option<Choice>,
        start: impl FnOnce(Choice) -> Option<Job<Preview>>,
    ) {
        if self.choice != choice {
            self.choice = choice.clone();
            self.job = choice.and_then(start);
            if self.job.is_none() {
                self.preview = Preview::None;
            }
        }
        if let Some(preview) = newest(&mut self.job) {
            self.preview = preview;
        }
    }
}
