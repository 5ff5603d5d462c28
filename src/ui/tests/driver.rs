//! The program without a terminal.

use std::{fs, path::PathBuf};

use arbiter::{engine::Square, notation::fen};
use ratatui::{Terminal, backend::TestBackend, buffer::Buffer};
use tempfile::TempDir;

use crate::{
    store::folder::Places,
    ui::{
        app::{App, Start},
        effects,
        look::Look,
        message::{Effect, Message},
        rules::Rules,
        view,
    },
};

pub struct Driver {
    pub app: App,
    pub size: (u16, u16),
    /// The effects that only a terminal could carry out.
    pub outside: Vec<Effect>,
    folder: TempDir,
}

impl Driver {
    pub fn new() -> Driver {
        Driver::starting(Start::NewGame)
    }

    pub fn at(position: &str) -> Driver {
        Driver::starting(Start::Position(fen::parse(position).unwrap()))
    }

    /// With a setup file opened through the dialog.
    pub fn on_file(text: &str) -> Driver {
        let mut driver = Driver::new();
        driver.write("file.txt", text);
        driver.press("o").type_text("file.txt").press("Enter");
        driver
    }

    fn starting(start: Start) -> Driver {
        let folder = tempfile::tempdir().unwrap();
        let places = Places { current: folder.path().into(), home: Some(folder.path().into()) };
        let app = App::new(start, Look::new(true, true), places);
        Driver { app, size: (80, 24), outside: Vec::new(), folder }
    }

    /// Writes a file in the program's current folder.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn send(&mut self, message: Message) -> &mut Driver {
        for effect in self.app.update(message) {
            match effects::perform(effect.clone()) {
                Some(result) => drop(self.send(result)),
                None => self.outside.push(effect),
            }
        }
        self
    }

    /// Presses keys by name: `"Enter Up Up Enter"`.
    pub fn press(&mut self, keys: &str) -> &mut Driver {
        for key in keys.split_whitespace() {
            self.send(Message::Key(key.parse().unwrap()));
        }
        self
    }

    pub fn type_text(&mut self, text: &str) -> &mut Driver {
        for c in text.chars() {
            self.send(Message::Key(c.to_string().parse().unwrap()));
        }
        self
    }

    /// Types moves on the move line, and closes it.
    pub fn play(&mut self, moves: &str) -> &mut Driver {
        self.press("/");
        for text in moves.split_whitespace() {
            self.type_text(text).press("Enter");
        }
        self.press("Esc")
    }

    /// Walks the cursor to each square in turn, and presses Enter there.
    pub fn choose(&mut self, squares: &str) -> &mut Driver {
        for square in squares.split_whitespace().map(|name| name.parse::<Square>().unwrap()) {
            let (right, up) = if self.app.hand.flipped { ("h ", "j ") } else { ("l ", "k ") };
            let corner = if self.app.hand.flipped { "l k " } else { "h j " };
            self.press(&corner.repeat(7));
            self.press(&(right.repeat(square.file().into()) + &up.repeat(square.rank().into())));
            self.press("Enter");
        }
        self
    }

    pub fn buffer(&self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal.draw(|frame| view::draw(&self.app, frame)).unwrap().buffer.clone()
    }

    pub fn text(&self) -> String {
        let buffer = self.buffer();
        let rows = buffer.content.chunks(self.size.0.max(1).into());
        let rows = rows.map(|cells| cells.iter().map(|cell| cell.symbol()).collect::<String>());
        rows.map(|row| row.replace('\u{FE0E}', "").trim_end().to_owned() + "\n").collect()
    }

    /// Whether the text is on the screen, on one line or wrapped over whole lines.
    pub fn has(&self, text: &str) -> bool {
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        words(&self.text()).contains(&words(text))
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Driver {
        assert!(self.has(text), "{text:?} is not on the screen:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Driver {
        assert!(!self.has(text), "{text:?} is on the screen:\n{}", self.text());
        self
    }

    /// The name of the piece on a square, or `empty`.
    pub fn piece(&self, square: Square) -> String {
        self.app.screen.rules().piece_at(square).map_or("empty".into(), |piece| piece.to_string())
    }

    pub fn fen(&self) -> String {
        match self.app.screen.rules() {
            Rules::Game(game) => fen::write(game.position()),
            Rules::Exercise(_) => panic!("no game is on the board"),
        }
    }
}
