//! A form as a dialog.

use crossterm::event::KeyCode;

use crate::ui::{
    activity::{Command, Context, Dialog, Question, Reply, Request},
    canvas::Canvas,
    input::{key::Key, keymap::Action, mouse::Target},
    layout::Layout,
    notice::capitalized,
    widgets::form::Form,
};

/// What the values of a form mean.
pub trait Choices: 'static {
    /// What Enter does.
    fn command(&self, form: &Form) -> Command;

    /// Shows the effect of the values while the form is open, and takes it back when that closes.
    fn preview(&self, _form: Option<&Form>, _cx: &mut Context) {}
}

pub struct FormDialog {
    pub form: Form,
    choices: Box<dyn Choices>,
}

impl FormDialog {
    pub fn new(form: Form, choices: impl Choices) -> FormDialog {
        FormDialog { form, choices: Box::new(choices) }
    }
}

impl Dialog for FormDialog {
    fn key(&mut self, key: Key, action: Option<Action>, cx: &mut Context) -> Reply {
        match (key.code, action) {
            (KeyCode::Enter, _) => return self.answer(0),
            (_, Some(Action::Cancel)) => return Reply::Close,
            (_, Some(Action::Quit)) => {
                return Reply::Done(Command::request(Request::Act(Action::Quit)));
            }
            _ => self.form.key(key, action),
        }
        self.choices.preview(Some(&self.form), cx);
        Reply::Stay
    }

    fn click(&mut self, target: Target, cx: &mut Context) -> Reply {
        match target {
            Target::Item(line) => self.form.turn(line, true),
            Target::Earlier(line) => self.form.turn(line, false),
            _ => {}
        }
        self.choices.preview(Some(&self.form), cx);
        Reply::Stay
    }

    fn close(&mut self, cx: &mut Context) {
        self.choices.preview(None, cx);
    }

    /// In plain mode a form is taken as it stands, or left.
    fn question(&self) -> Option<Question> {
        let accept =
            format!("{} a {}", capitalized(self.form.verb), self.form.title.to_lowercase());
        let answers = [(accept, ["yes", "y"]), ("Stay here".to_owned(), ["no", "n"])];
        let answers = answers.map(|(label, words)| (label, words.map(str::to_owned).into())).into();
        Some(Question { title: self.form.title.to_owned(), answers })
    }

    fn answer(&mut self, index: usize) -> Reply {
        if index == 0 { Reply::Done(self.choices.command(&self.form)) } else { Reply::Close }
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, _: &Context) {
        self.form.draw(canvas, layout.panel);
    }
}
