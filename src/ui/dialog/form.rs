//! Lines that each hold one of a few values.

use crossterm::event::KeyCode;

use super::{Command, Reply, moved_selection};
use crate::ui::{key::Key, keymap::Action};

#[derive(Debug, Clone)]
pub struct Field {
    pub label: &'static str,
    pub options: Vec<String>,
    pub chosen: usize,
    /// It is shown only while the field with this label has this value.
    condition: Option<(&'static str, &'static str)>,
}

#[derive(Debug, Clone)]
pub struct Form {
    pub title: &'static str,
    /// What Enter does, in a word.
    pub verb: &'static str,
    pub fields: Vec<Field>,
    pub selected: usize,
}

impl Field {
    pub fn new<T: PartialEq>(
        label: &'static str,
        values: &[T],
        now: &T,
        name: impl Fn(&T) -> String,
    ) -> Field {
        let chosen = values.iter().position(|value| value == now).unwrap_or(0);
        Field { label, options: values.iter().map(name).collect(), chosen, condition: None }
    }

    pub fn only_if(self, label: &'static str, value: &'static str) -> Field {
        Field { condition: Some((label, value)), ..self }
    }

    pub fn value(&self) -> &str {
        &self.options[self.chosen]
    }

    /// A field whose second option means yes.
    pub fn switch(label: &'static str, on: bool) -> Field {
        Field::new(label, &[false, true], &on, |&on| if on { "on" } else { "off" }.to_owned())
    }
}

impl Form {
    pub fn field(&self, label: &str) -> &Field {
        self.fields.iter().find(|field| field.label == label).expect("a form knows its own fields")
    }

    /// The lines that are shown.
    pub fn shown(&self) -> Vec<usize> {
        let holds = |(label, value)| self.field(label).value() == value;
        (0..self.fields.len())
            .filter(|&line| self.fields[line].condition.is_none_or(holds))
            .collect()
    }

    /// Selects a line, and gives it its next or previous value.
    pub fn turn(&mut self, line: usize, forward: bool) {
        self.selected = line;
        let field = &mut self.fields[line];
        let step = if forward { 1 } else { field.options.len() - 1 };
        field.chosen = (field.chosen + step) % field.options.len();
    }

    pub(super) fn key(&mut self, key: Key, action: Option<Action>, done: Command) -> Reply {
        match (key.code, action) {
            (KeyCode::Enter, _) => return Reply::Done(done),
            (KeyCode::Left, _) | (_, Some(Action::Left)) => self.turn(self.selected, false),
            (KeyCode::Right, _) | (_, Some(Action::Right | Action::Choose)) => {
                self.turn(self.selected, true)
            }
            (_, Some(Action::Cancel)) => return Reply::Close,
            (_, Some(Action::Quit)) => return Reply::Done(Command::Act(Action::Quit)),
            _ => {
                let shown = self.shown();
                let at = shown.iter().position(|&line| line == self.selected).unwrap_or(0);
                self.selected = shown[moved_selection(at, shown.len(), key, action).unwrap_or(at)];
            }
        }
        Reply::STAY
    }
}
