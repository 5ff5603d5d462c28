//! Writing a few sentences.

use crossterm::event::KeyCode;

use crate::letters::Letters;
use crate::ui::{
    activity::{Command, Context, Dialog, Reply},
    canvas::Canvas,
    commands::Action,
    input::key::Key,
    layout::Layout,
    widgets::{
        frame::{draw_problem, frame},
        line_field::TooLong,
        text_area::TextArea,
    },
};

pub struct TextDialog {
    title: String,
    text: TextArea,
    /// So that reading a text does not rewrite it.
    before: String,
    longest: Option<usize>,
    problem: Option<TooLong>,
    keep: Box<dyn Fn(String) -> Command>,
}

impl TextDialog {
    pub fn new(
        title: String,
        before: String,
        letters: Letters,
        keep: impl Fn(String) -> Command + 'static,
    ) -> TextDialog {
        let before = letters.shown(&before).into_owned();
        let keep = move |text: String| keep(letters.stored(&text).into_owned());
        let text = TextArea::new(before.clone());
        TextDialog { title, text, before, longest: None, problem: None, keep: Box::new(keep) }
    }

    /// For a single paragraph of up to so many characters.
    pub fn at_most(self, longest: usize) -> TextDialog {
        TextDialog { longest: Some(longest), ..self }
    }
}

impl Dialog for TextDialog {
    fn key(&mut self, key: Key, _: Option<Action>, _: &mut Context) -> Reply {
        self.problem = None;
        if key.code != KeyCode::Enter {
            self.text.key(key);
            return Reply::Stay;
        }
        if self.text.text() == self.before {
            return Reply::Close;
        }
        let text = self.text.text().trim();
        self.problem = self.longest.filter(|&it| text.chars().count() > it).map(TooLong);
        if self.problem.is_some() {
            return Reply::Stay;
        }
        Reply::Done((self.keep)(text.to_owned()))
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> bool {
        self.problem = self.text.paste(text).err();
        true
    }

    fn draw(&self, canvas: &mut Canvas, _: &Layout, _: &Context) {
        let screen = canvas.area();
        let width = screen.width.min(70) - 4;
        let height = self.text.height(width).clamp(3, (screen.height - 2).into()) as u16;
        let mut hints = vec![("Enter", "keep"), ("Esc", "close")];
        if self.longest.is_none() {
            hints.insert(1, ("Ctrl-N", "paragraph"));
        }
        let inside = frame(canvas, screen, (width, height), &self.title, &hints);
        let room = draw_problem(canvas, inside, self.problem.map(|it| it.to_string()));
        self.text.draw(canvas, room);
    }
}
