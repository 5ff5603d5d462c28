//! Lines that each hold one of a few values, or a text.

use crossterm::event::KeyCode;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::{
    frame::frame,
    line_field::{LineField, TooLong},
    selection::moved_selection,
};
use crate::ui::{
    canvas::{Canvas, below, cut, right_of, wrap},
    commands::Action,
    input::{key::Key, mouse::Target},
};

const LABEL: u16 = 11;
const VALUE: u16 = 18;
const TEXT: u16 = 26;
const ABOUT_ROWS: u16 = 2;

/// A line of a form, until it is added to one. `V` is what it can hold.
pub struct Field<V> {
    line: FormLine,
    values: V,
}

/// What reads a field's value from its form.
pub struct Handle<V> {
    line: usize,
    values: V,
}

pub type Choice<T> = Handle<Vec<T>>;

pub struct Text;

#[derive(Debug, Clone, Default)]
pub struct FormLine {
    pub label: &'static str,
    options: Vec<String>,
    chosen: usize,
    /// What it does, shown while it is selected.
    about: String,
    /// The same for each option, where they differ.
    abouts: Vec<String>,
    /// What has been typed to find an option, in a line that takes that.
    sought: Option<String>,
    /// It is shown only while an earlier line has one of these options.
    condition: Option<(usize, Vec<bool>)>,
    /// In the place of options.
    pub text: Option<LineField>,
    is_secret: bool,
}

#[derive(Debug, Clone)]
pub struct Form {
    pub title: &'static str,
    /// What Enter does, in a word.
    pub verb: &'static str,
    pub fields: Vec<FormLine>,
    pub selected: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum BadValue {
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error("{0} can be: {options}.", options = .1.join(", "))]
    NoSuchOption(&'static str, Vec<String>),
}

impl<T: PartialEq> Field<Vec<T>> {
    pub fn choice(
        label: &'static str,
        values: impl Into<Vec<T>>,
        now: &T,
        name: impl Fn(&T) -> String,
    ) -> Self {
        let values = values.into();
        let chosen = values.iter().position(|value| value == now).unwrap_or(0);
        let options = values.iter().map(name).collect();
        Field { line: FormLine { label, options, chosen, ..FormLine::default() }, values }
    }

    /// Letters choose among its options.
    pub fn searched(mut self) -> Self {
        self.line.sought = Some(String::new());
        self
    }

    pub fn each_about(mut self, about: impl Fn(&T) -> String) -> Self {
        self.line.abouts = self.values.iter().map(about).collect();
        self
    }
}

impl Field<Vec<bool>> {
    pub fn switch(label: &'static str, on: bool) -> Self {
        Field::choice(label, [false, true], &on, |&on| if on { "on" } else { "off" }.to_owned())
    }
}

impl Field<Text> {
    pub fn text(label: &'static str, now: &str, longest: usize) -> Self {
        let (mut text, options) = (LineField::new(longest), vec![String::new()]);
        text.set(now);
        Field {
            line: FormLine { label, options, text: Some(text), ..FormLine::default() },
            values: Text,
        }
    }

    /// Its text is never shown.
    pub fn secret(mut self) -> Self {
        self.line.is_secret = true;
        self
    }
}

impl<V> Field<V> {
    pub fn only_if<T>(mut self, other: &Choice<T>, holds: impl Fn(&T) -> bool) -> Self {
        self.line.condition = Some((other.line, other.values.iter().map(holds).collect()));
        self
    }

    pub fn about(mut self, about: impl Into<String>) -> Self {
        self.line.about = about.into();
        self
    }
}

impl<T: Clone> Choice<T> {
    pub fn get(&self, form: &Form) -> T {
        self.values[form.fields[self.line].chosen].clone()
    }

    pub fn if_shown(&self, form: &Form) -> Option<T> {
        form.shows(self.line).then(|| self.get(form))
    }
}

impl Handle<Text> {
    pub fn get<'a>(&self, form: &'a Form) -> &'a str {
        form.fields[self.line].value()
    }
}

impl FormLine {
    pub fn value(&self) -> &str {
        self.text.as_ref().map_or(&self.options[self.chosen], |it| it.text().trim())
    }

    /// Its value as it may be shown.
    pub fn shown_value(&self) -> String {
        if self.is_secret {
            "•".repeat(self.value().len().min(20))
        } else {
            self.value().to_owned()
        }
    }

    pub fn takes_text(&self) -> bool {
        self.text.is_some() || self.sought.is_some()
    }

    /// What is said of the option that is chosen.
    pub fn about_option(&self) -> Option<&str> {
        self.abouts.get(self.chosen).map(String::as_str)
    }

    /// A letter that fits no option starts a new search.
    fn seek(&mut self, key: Key) {
        let mut sought = self.sought.take().unwrap_or_default();
        match key.character() {
            Some(letter) => {
                sought.push(letter);
                if self.set(&sought).is_err() {
                    sought = letter.to_string();
                    self.set(&sought).ok();
                }
            }
            None => (sought, self.chosen) = (String::new(), 0),
        }
        self.sought = Some(sought);
    }

    /// Takes a typed value.
    pub fn set(&mut self, value: &str) -> Result<(), BadValue> {
        if let Some(text) = &mut self.text {
            text.set("");
            return Ok(text.paste(value)?);
        }
        let fitting = |fits: &dyn Fn(&str) -> bool| {
            self.options.iter().position(|it| fits(&it.to_lowercase()))
        };
        let value = value.to_lowercase();
        let found = fitting(&|it| it == value)
            .or_else(|| fitting(&|it| !value.is_empty() && it.starts_with(&value)));
        self.chosen =
            found.ok_or_else(|| BadValue::NoSuchOption(self.label, self.options.clone()))?;
        Ok(())
    }
}

impl Form {
    pub fn new(title: &'static str, verb: &'static str) -> Form {
        Form { title, verb, fields: Vec::new(), selected: 0 }
    }

    pub fn add<V>(&mut self, Field { line, values }: Field<V>) -> Handle<V> {
        self.fields.push(line);
        Handle { line: self.fields.len() - 1, values }
    }

    /// The lines that are shown.
    pub fn shown(&self) -> Vec<usize> {
        (0..self.fields.len()).filter(|&line| self.shows(line)).collect()
    }

    fn shows(&self, line: usize) -> bool {
        let condition = self.fields[line].condition.as_ref();
        condition.is_none_or(|(other, options)| {
            self.shows(*other) && options[self.fields[*other].chosen]
        })
    }

    /// Selects a line, and gives it its next or previous value.
    pub fn turn(&mut self, line: usize, forward: bool) {
        self.selected = line;
        let field = &mut self.fields[line];
        let step = if forward { 1 } else { field.options.len() - 1 };
        field.chosen = (field.chosen + step) % field.options.len();
    }

    pub fn key(&mut self, key: Key, action: Option<Action>) {
        let changes_line =
            matches!(key.code, KeyCode::Up | KeyCode::Down | KeyCode::Tab | KeyCode::BackTab);
        if let Some(text) = self.fields[self.selected].text.as_mut().filter(|_| !changes_line) {
            text.key(key);
            return;
        }
        let field = &mut self.fields[self.selected];
        if field.sought.is_some() && (key.character().is_some() || key.code == KeyCode::Backspace) {
            return field.seek(key);
        }
        field.sought.iter_mut().for_each(String::clear);
        match (key.code, action) {
            (KeyCode::Left, _) | (_, Some(Action::Left)) => self.turn(self.selected, false),
            (KeyCode::Right, _) | (_, Some(Action::Right | Action::Choose)) => {
                self.turn(self.selected, true)
            }
            _ => {
                let shown = self.shown();
                let at = shown.iter().position(|&line| line == self.selected).unwrap_or(0);
                self.selected = shown[moved_selection(at, shown.len(), key, action).unwrap_or(at)];
            }
        }
    }

    /// Draws it where it leaves the board in view. A problem takes the place of what a line is about.
    pub fn draw(&self, canvas: &mut Canvas, panel: Rect, problem: Option<&str>) {
        let (screen, palette) = (canvas.area(), &canvas.look.palette);
        let rows = self.shown().len() as u16;
        let has_about = self.fields.iter().any(|it| !it.about.is_empty() || !it.abouts.is_empty());
        let is_wide =
            self.fields.iter().any(FormLine::takes_text) && panel.width >= LABEL + TEXT + 3;
        let width = LABEL + if is_wide { TEXT } else { VALUE };
        let selected = &self.fields[self.selected];
        let about = match problem {
            Some(problem) => Line::styled(problem, palette.bad),
            None => Line::styled(selected.about_option().unwrap_or(&selected.about), palette.muted),
        };
        let about_rows =
            if problem.is_some() { wrap(&about, width).len() as u16 } else { 0 }.max(ABOUT_ROWS);
        let size = (width, rows + if has_about { 1 + about_rows } else { 0 });
        let beside = panel.width >= size.0 + 3;
        let over = if beside {
            Rect { x: panel.x + 1, ..panel }
        } else {
            Rect { y: screen.bottom(), ..screen }
        };
        if beside {
            canvas.clear(panel);
        }
        let change = if self.fields[self.selected].text.is_some() {
            ("↑↓", "line")
        } else {
            ("←→", "change")
        };
        let hints = [change, ("Enter", self.verb)];
        let inside = frame(canvas, over, size, self.title, &hints);
        let gap = u16::from(inside.height > rows + about_rows);
        canvas.lines(below(inside, rows + gap), wrap(&about, inside.width));
        for (area, index) in inside.rows().zip(self.shown()) {
            let field = &self.fields[index];
            let is_selected = index == self.selected;
            let label = if is_selected { Style::new().bold() } else { Style::new() };
            canvas.line(area, Span::styled(field.label, label));
            let place = right_of(area, LABEL);
            if let Some(text) = &field.text {
                let mut shown = text.clone();
                if field.is_secret {
                    shown.set(&field.shown_value());
                }
                match is_selected {
                    true => shown.draw(canvas, place, " ", ""),
                    false => canvas
                        .line(right_of(place, 1), cut(shown.text(), place.width.saturating_sub(1))),
                }
                canvas.restyle(right_of(place, 1), Style::new().underlined());
                canvas.target(area, Target::Item(index));
                continue;
            }
            let value = cut(field.value(), place.width.saturating_sub(4));
            canvas.line(place, Line::raw(value).centered());
            canvas.put(place.x + 1, place.y, "‹", palette.muted);
            canvas.put(place.right().saturating_sub(2), place.y, "›", palette.muted);
            if is_selected {
                canvas.restyle(place, palette.chosen());
            }
            canvas.target(area, Target::Item(index));
            canvas.target(Rect { width: 3, ..place }, Target::Earlier(index));
        }
    }
}
