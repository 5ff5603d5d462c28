//! A form as a dialog.

use std::error::Error;

use crossterm::event::KeyCode;

use crate::ui::{
    activity::{Command, Context, Dialog, Question, Reply},
    canvas::Canvas,
    commands::Action,
    input::{key::Key, mouse::Target},
    layout::Layout,
    notice::capitalized,
    widgets::form::Form,
};

/// What Enter does, or why it cannot yet.
type Submit = dyn Fn(&Form) -> Result<Command, Box<dyn Error>>;
type Preview = dyn Fn(Option<&Form>, &mut Context);

pub struct FormDialog {
    pub form: Form,
    submit: Box<Submit>,
    /// Shows the effect of the values while the form is open, and takes it back when that closes.
    pub preview: Box<Preview>,
    problem: Option<String>,
}

impl FormDialog {
    pub fn new(
        form: Form,
        submit: impl Fn(&Form) -> Result<Command, Box<dyn Error>> + 'static,
    ) -> FormDialog {
        FormDialog { form, submit: Box::new(submit), preview: Box::new(|_, _| ()), problem: None }
    }
}

impl Dialog for FormDialog {
    fn key(&mut self, key: Key, action: Option<Action>, cx: &mut Context) -> Reply {
        self.problem = None;
        match (key.code, action) {
            (KeyCode::Enter, _) => return self.answer(0),
            _ if self.takes_text() => self.form.key(key, action),
            (_, Some(Action::Cancel)) => return Reply::Close,
            (_, Some(Action::Quit)) => {
                return Reply::Done(Command::act(Action::Quit));
            }
            _ => self.form.key(key, action),
        }
        (self.preview)(Some(&self.form), cx);
        Reply::Stay
    }

    fn click(&mut self, target: Target, cx: &mut Context) -> Reply {
        match target {
            Target::Item(line) => self.form.turn(line, true),
            Target::Earlier(line) => self.form.turn(line, false),
            _ => {}
        }
        (self.preview)(Some(&self.form), cx);
        Reply::Stay
    }

    fn takes_text(&self) -> bool {
        self.form.fields[self.form.selected].takes_text()
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> bool {
        let Some(field) = &mut self.form.fields[self.form.selected].text else { return false };
        self.problem = field.paste(text.trim()).err().map(|it| it.to_string());
        true
    }

    fn close(self: Box<Self>, cx: &mut Context) {
        (self.preview)(None, cx);
    }

    fn remarks(&self) -> Vec<String> {
        let fields =
            Vec::from_iter(self.form.shown().into_iter().map(|line| &self.form.fields[line]));
        let values = fields.iter().map(|it| match it.shown_value() {
            value if value.is_empty() => format!("{}: empty.", it.label),
            value => {
                let about = it.about_option().map(|it| format!(" {it}")).unwrap_or_default();
                format!("{}: {value}.{about}", it.label)
            }
        });
        let example = fields.first().map(|it| it.label.to_lowercase()).unwrap_or_default();
        let how = format!("To change one, type its name and a value, like \"{example} ...\".");
        [Vec::from_iter(values).join(" "), how].into_iter().chain(self.problem.clone()).collect()
    }

    fn hear(&mut self, line: &str) -> bool {
        let named = |at: usize| {
            let label = self.form.fields[at].label;
            let (start, rest) = line.split_at_checked(label.len())?;
            let is_it = start.eq_ignore_ascii_case(label)
                && (rest.is_empty() || rest.starts_with([' ', ':']));
            is_it.then(|| (at, rest.trim_start_matches(':').trim()))
        };
        let Some((at, value)) = self.form.shown().into_iter().find_map(named) else { return false };
        self.problem = self.form.fields[at].set(value).err().map(|it| it.to_string());
        true
    }

    fn question(&self) -> Option<Question> {
        let accept =
            format!("{} a {}", capitalized(self.form.verb), self.form.title.to_lowercase());
        let answers = vec![(accept, vec!["yes".to_owned(), "y".to_owned()])];
        Some(Question { title: self.form.title.to_owned(), answers })
    }

    fn answer(&mut self, _: usize) -> Reply {
        match (self.submit)(&self.form) {
            Ok(command) => Reply::Done(command),
            Err(problem) => {
                self.problem = Some(problem.to_string());
                Reply::Stay
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, _: &Context) {
        self.form.draw(canvas, layout.panel, self.problem.as_deref());
    }
}
