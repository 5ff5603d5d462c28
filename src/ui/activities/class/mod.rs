//! A class's homework: the table of pupils, their mistakes on the board, and the follow-up.

mod state;

#[cfg(test)]
mod tests;
mod view;

use std::{error::Error, path::PathBuf};

use arbiter::{engine::Color, game::ShapeColor};
use ratatui::layout::Rect;

use self::state::{ClassActivity, Mistake, pupils};
use crate::{
    collections::{
        assignment::{follow_up, text_of},
        class_table,
        hand_in::Collection,
    },
    counted::counted,
    files::{atomic::write_new, places::plain_name},
    training::homework::{self, Explained},
    ui::{
        activity::{Activity, BoardView, Command, Context, Event, Layer, Offer},
        board::marks::Marks,
        canvas::Canvas,
        commands::{Action, Scope},
        dialogs::waiting::{wait_for, write_and_tell},
        input::mouse::{Gesture, Target},
        job::Worker,
        layout::Layout,
        narration::{self, first_of},
        notice::{Notice, Tone},
        rules::Rules,
    },
};

/// `folder` takes the files that are made from it.
pub fn show(collection: Collection, others: Vec<String>, folder: PathBuf) -> Command {
    let (classes, problems) = collection.finish();
    let problems = Vec::from_iter(problems.iter().map(ToString::to_string).chain(others));
    Command::new(move |cx| match (classes.is_empty(), problems.first()) {
        (false, _) => cx.show(ClassActivity::new(classes, problems, folder), None),
        (true, Some(first)) => {
            cx.notify(Notice::bad("No hand-ins", first_of(first, problems.len())))
        }
        (true, None) => cx.notify(Notice::plain("There is no homework there yet.")),
    })
}

impl ClassActivity {
    /// The row's mistakes come with the most missed first. After the last, the table is back.
    fn show_mistake(&mut self, at: usize, cx: &mut Context) {
        let mut troubles = self.class().troubles(pupils(self.class(), self.row));
        let count = troubles.len();
        if at >= count {
            self.mistake = None;
            return cx.notice = (count == 0).then(|| Notice::plain("Nothing went wrong."));
        }
        let (trouble, assignment) = (troubles.swap_remove(at), self.class().assignment.clone());
        let explain = move |worker: &Worker<_>| {
            let error = trouble.commonest.as_ref().map(|it| &it.0);
            let explained =
                assignment.exercises[trouble.index].question.explain(error, &worker.stop);
            Mistake { at, count, trouble, explained, shows_answer: false }
        };
        wait_for(cx, "Thinking", explain, |mistake| {
            Command::on(|it: &mut ClassActivity, cx| {
                cx.hand.face(mistake.explained.stage.turn() == Some(Color::Black));
                it.mistake = Some(mistake);
            })
        });
    }

    fn write_follow_up(&self, cx: &mut Context) {
        let (classes, at, row, rng) = (self.classes.clone(), self.at, self.row, cx.rng.fork());
        let (name, folder) = (self.name(row).map(str::to_owned), self.folder.clone());
        write(cx, move || {
            let made = follow_up(&classes[at], pupils(&classes[at], row), name.as_deref(), rng)?;
            let path = write_new(&folder, &plain_name(&made.title), "toml", text_of(&made))?;
            Ok(format!(
                "The follow-up has {}: {}",
                counted(made.size(), "exercise"),
                path.display()
            ))
        });
    }

    fn write_csv(&self, cx: &mut Context) {
        let (classes, folder) = (self.classes.clone(), self.folder.clone());
        write(cx, move || {
            let text = class_table::csv(&classes).join("\n") + "\n";
            Ok(format!(
                "For a spreadsheet: {}",
                write_new(&folder, "class", "csv", text)?.display()
            ))
        });
    }

    fn act_in_table(&mut self, action: Action, cx: &mut Context) -> bool {
        let (rows, themes) = (self.labels.len() + 1, self.class().assignment.themes().len());
        match action {
            Action::Up | Action::Previous => self.row = (self.row + rows - 1) % rows,
            Action::Down | Action::Next => self.row = (self.row + 1) % rows,
            Action::ToStart => self.row = 0,
            Action::ToEnd => self.row = rows - 1,
            Action::Left => self.column = self.column.saturating_sub(1),
            Action::Right => self.column = (self.column + 1).min(themes - 1),
            Action::Choose => self.show_mistake(0, cx),
            Action::StepForward => self.go_to((self.at + 1) % self.classes.len()),
            Action::StepBack => self.go_to((self.at + self.classes.len() - 1) % self.classes.len()),
            _ => return false,
        }
        true
    }
}

fn write(cx: &mut Context, work: impl FnOnce() -> Result<String, Box<dyn Error>> + Send + 'static) {
    write_and_tell(cx, "Saving", || {
        work().map_or_else(Notice::not_saved, |it| Notice::new(Tone::Good, "Saved", it))
    });
}

impl Activity for ClassActivity {
    fn title(&self) -> Option<&str> {
        Some(&self.titles[self.at])
    }

    fn scope(&self) -> Scope {
        Scope::Class
    }

    fn offers(&self, action: Action, _: &Context) -> Offer {
        use Action::*;
        match action {
            StepForward | StepBack if self.mistake.is_none() => {
                Offer::only_if(self.classes.len() > 1, "These hand-ins are all for one assignment.")
            }
            Hint | Type | TakeBack | Redo => Offer::No,
            _ => Offer::Yes,
        }
    }

    fn footer(&self) -> Vec<Action> {
        use Action::*;
        match self.mistake {
            Some(_) => vec![StepForward, StepBack, Cancel, FollowUp],
            None => vec![StepForward, Open],
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> bool {
        match (action, &mut self.mistake) {
            (Action::FollowUp, _) => self.write_follow_up(cx),
            (Action::Save, _) => self.write_csv(cx),
            (_, None) => return self.act_in_table(action, cx),
            (Action::Choose, Some(it)) if !it.shows_answer => it.shows_answer = true,
            (Action::Choose | Action::StepForward | Action::Right, Some(Mistake { at, .. })) => {
                let next = *at + 1;
                self.show_mistake(next, cx)
            }
            (Action::StepBack | Action::Left, Some(Mistake { at, .. })) => {
                let before = at.checked_sub(1).unwrap_or(usize::MAX);
                self.show_mistake(before, cx)
            }
            (Action::Cancel, _) => self.mistake = None,
            _ => return false,
        }
        true
    }

    fn handle(&mut self, event: Event, cx: &mut Context) -> bool {
        match event {
            Event::Mouse(Gesture::Press, Target::Item(row)) if row == self.row => {
                self.show_mistake(0, cx)
            }
            Event::Mouse(Gesture::Press, Target::Item(row)) => self.row = row,
            Event::Mouse(Gesture::WheelUp, _) if self.mistake.is_none() => {
                self.row = self.row.saturating_sub(1)
            }
            Event::Mouse(Gesture::WheelDown, _) if self.mistake.is_none() => {
                self.row = (self.row + 1).min(self.labels.len())
            }
            Event::Line(line) => {
                let Some(row) = line.parse().ok().filter(|&it| it <= self.labels.len()) else {
                    return false;
                };
                self.row = row;
                self.show_mistake(0, cx);
            }
            Event::Intent(_) => {}
            _ => return false,
        }
        true
    }

    fn board(&self) -> Option<BoardView<'_>> {
        Some(BoardView::of(Rules::of(&self.mistake.as_ref()?.explained.stage)))
    }

    fn mark(&self, marks: &mut Marks, layer: Layer) {
        marks.cursor = None;
        let Some(mistake) = self.mistake.as_ref().filter(|_| layer == Layer::Over) else { return };
        let Explained { arrow, right, .. } = mistake.explained;
        let (shown, color) = match mistake.trouble.commonest {
            _ if mistake.shows_answer && right.is_some() => (right, ShapeColor::Green),
            Some((homework::Error::Move(_), _)) => (arrow, ShapeColor::Red),
            _ => (arrow, ShapeColor::Blue),
        };
        shown.into_iter().for_each(|(from, to)| marks.arrow(from, to, color));
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context) {
        match &self.mistake {
            Some(mistake) => view::draw_mistake(canvas, layout.panel, self, mistake, cx),
            None => view::draw_table(canvas, layout.panel, self, cx),
        }
    }

    fn status(&self, _: Option<Rect>, _: &Context) -> Option<Notice> {
        Some(match (&self.mistake, &self.problems[..]) {
            (Some(mistake), _) => {
                Notice { theme: mistake.explained.theme, ..Notice::plain(&mistake.explained.why) }
            }
            (None, []) => {
                Notice::plain("A theme shows how many were right at the first try, of those tried.")
            }
            // Each row of the table names another.
            (None, all) => {
                Notice::bad("Not counted", first_of(&all[self.row % all.len()], all.len()))
            }
        })
    }

    fn speech(&self, cx: &Context) -> Vec<String> {
        let Some(mistake) = &self.mistake else { return view::sentences(self) };
        let question = &self.class().assignment.exercises[mistake.trouble.index].question;
        let mut lines = vec![format!("{}. {}", view::place(self, mistake), question.task())];
        lines.extend(narration::pieces(Rules::of(&mistake.explained.stage), cx.labels, None, None));
        lines.extend([
            format!("{} {}", view::deed(self, mistake), mistake.explained.why),
            question.answer(),
        ]);
        lines.push("Type \"next\" to go on.".to_owned());
        lines
    }
}
