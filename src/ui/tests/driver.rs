//! The program without a terminal.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc,
        mpsc::{self, Receiver},
    },
    time::Duration,
};

use arbiter::{engine::Square, notation::fen};
use ratatui::{buffer::Buffer, layout::Rect};
use tempfile::TempDir;

use crate::{
    files::{places::Places, save::Saving},
    library::document::Source,
    profile::folders::Folders,
    ui::{
        app::{App, Start, Surroundings},
        effects::Services,
        look::{Depth, Environment},
        message::{Effect, Gesture, Message},
        rules::Rules,
        screen::{Opening, Plan},
        view,
    },
};

pub struct Driver {
    pub app: App,
    pub size: (u16, u16),
    /// The effects that only a terminal could carry out: their names, or the text copied.
    pub outside: Vec<String>,
    services: Services,
    posted: Receiver<Message>,
    folder: Arc<TempDir>,
}

fn launch(start: Start, home: &Path) -> (App, Services, Receiver<Message>) {
    let folders = Folders { config: home.join("config"), data: home.join("data") };
    let places = Places { current: home.into(), home: Some(home.into()) };
    let found = Surroundings::load(
        Some(&folders),
        &start,
        Environment::new(Depth::TrueColor, true),
        places,
    );
    let app = App::new(start, Surroundings { seed: 1, ..found });
    let (sender, posted) = mpsc::channel();
    (app, Services::new(Some(folders), Arc::new(move |message| _ = sender.send(message))), posted)
}

impl Driver {
    pub fn new() -> Driver {
        Driver::starting(Start::AsLeft)
    }

    pub fn at(position: &str) -> Driver {
        let opening = Opening::Position(fen::parse(position).unwrap());
        Driver::starting(Start::NewGame(Box::new(Plan { opening, ..Plan::default() })))
    }

    /// With a setup file opened through the dialog.
    pub fn on_file(text: &str) -> Driver {
        let mut driver = Driver::new();
        driver.write("file.txt", text);
        driver.press("o").type_text("file.txt").press("Enter");
        driver
    }

    pub fn starting(start: Start) -> Driver {
        let folder = Arc::new(tempfile::tempdir().unwrap());
        let (app, services, posted) = launch(start, folder.path());
        Driver { app, services, posted, size: (80, 24), outside: Vec::new(), folder }
    }

    /// A second copy of the program, with the same home folder.
    pub fn second_copy(&mut self) -> Driver {
        self.services.flush();
        let (app, services, posted) = launch(Start::AsLeft, self.folder.path());
        Driver {
            app,
            services,
            posted,
            size: self.size,
            outside: Vec::new(),
            folder: self.folder.clone(),
        }
    }

    /// The kept files, once all is written.
    pub fn kept(&mut self) -> Vec<PathBuf> {
        self.services.flush();
        fs::read_dir(self.path("data/games"))
            .into_iter()
            .flatten()
            .map(|it| it.unwrap().path())
            .collect()
    }

    /// Quits, and starts again with the same home folder.
    pub fn restart(&mut self) -> &mut Driver {
        self.services.finish(self.app.leave(self.app.now));
        (self.app, self.services, self.posted) = launch(Start::AsLeft, self.folder.path());
        self
    }

    /// A path in the program's home folder, which is also its current one.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    pub fn send(&mut self, message: Message) -> &mut Driver {
        let effects = self.app.update(message, self.app.now);
        self.perform(effects)
    }

    fn perform(&mut self, effects: Vec<Effect>) -> &mut Driver {
        for effect in effects {
            match effect {
                Effect::Copy(_) | Effect::Suspend | Effect::Quit => {
                    self.outside.push(outside(effect))
                }
                // What is installed differs from machine to machine.
                Effect::GatherChoices => {
                    if let Some(Message::Choices(last, _)) = self.services.perform(effect) {
                        self.send(Message::Choices(last, Vec::new()));
                    }
                }
                _ if self.strays(&effect) => {}
                _ => _ = self.services.perform(effect).map(|result| self.send(result)),
            }
        }
        self
    }

    /// Lets time pass, without waiting for it.
    pub fn after(&mut self, seconds: f64) -> &mut Driver {
        let effects =
            self.app.update(Message::Tick, self.app.now + Duration::from_secs_f64(seconds));
        self.perform(effects)
    }

    /// Takes the workers' messages until the text is on the screen.
    #[track_caller]
    pub fn waits_for(&mut self, text: &str) -> &mut Driver {
        self.waits_until(|driver| driver.has(text))
    }

    /// Time jumps ahead whenever the program only waits for it.
    #[track_caller]
    pub fn waits_until(&mut self, holds: impl Fn(&Driver) -> bool) -> &mut Driver {
        while !holds(self) {
            let wait =
                self.app.next_tick().map(|tick| tick.saturating_duration_since(self.app.now));
            match wait.ok_or_else(|| self.posted.recv_timeout(Duration::from_secs(60))) {
                Ok(wait) => self.after(wait.as_secs_f64() + 0.001),
                Err(Ok(message)) => self.send(message),
                Err(Err(_)) => panic!("it never came:\n{}", self.text()),
            };
        }
        self
    }

    /// Random keys must not wander through the machine's files.
    fn strays(&self, effect: &Effect) -> bool {
        let (Effect::List(path)
        | Effect::Open(Source::File(path))
        | Effect::Preview(Source::File(path))
        | Effect::Save(Saving { path, .. })) = effect
        else {
            return false;
        };
        !path.starts_with(self.folder.path()) || path.iter().any(|part| part == "..")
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

    /// Fills in the new-game dialog with the arrow keys, and starts.
    pub fn start_game(&mut self, choices: &[(&str, &str)]) -> &mut Driver {
        self.press("n");
        for &(label, value) in choices {
            for presses in 0.. {
                assert!(presses < 50, "{label} cannot be {value}:\n{}", self.text());
                let form = self.app.dialogs.last_mut().unwrap().form().unwrap();
                match &form.fields[form.selected] {
                    field if field.label != label => self.press("Down"),
                    field if field.value() != value => self.press("Right"),
                    _ => break,
                };
            }
        }
        self.press("Enter")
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

    /// Does something with the mouse at a cell.
    pub fn mouse(&mut self, gesture: Gesture, cell: (u16, u16)) -> &mut Driver {
        let target =
            view::target_at(&self.app, Rect::new(0, 0, self.size.0, self.size.1), cell.into());
        self.send(Message::Mouse(gesture, target))
    }

    pub fn click(&mut self, cell: (u16, u16)) -> &mut Driver {
        self.mouse(Gesture::Press, cell).mouse(Gesture::Release, cell)
    }

    /// Clicks the first place where a text is drawn.
    #[track_caller]
    pub fn click_on(&mut self, text: &str) -> &mut Driver {
        let screen = self.text();
        let found = (0..)
            .zip(screen.lines())
            .find_map(|(y, line)| Some((line[..line.find(text)?].chars().count() as u16, y)));
        self.click(found.unwrap_or_else(|| panic!("{text:?} is not on the screen:\n{screen}")))
    }

    /// The cell of a square, read off the labels as a person would.
    pub fn cell(&self, square: &str) -> (u16, u16) {
        let text = self.text();
        let [file, rank] = [0, 1].map(|at| square.chars().nth(at).unwrap());
        let is_files = |line: &&str| {
            ["abcdefgh", "hgfedcba"].iter().any(|it| line.replace(' ', "").starts_with(it))
        };
        let x = text.lines().find(is_files).and_then(|line| line.find(file));
        let y = text.lines().position(|line| line.trim_start().starts_with(rank));
        (x.unwrap() as u16, y.unwrap() as u16)
    }

    pub fn paste(&mut self, text: &str) -> &mut Driver {
        self.send(Message::Paste(text.to_owned()))
    }

    pub fn buffer(&self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        view::draw(&self.app, &mut buffer);
        buffer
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

fn outside(effect: Effect) -> String {
    if let Effect::Copy(text) = effect { text } else { format!("{effect:?}") }
}
