//! The program without a terminal or threads. Jobs run here, one at a time, when a test lets them.

use std::{
    fs, mem,
    ops::{Deref, DerefMut},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use arbiter::{engine::Square, game::Game, notation::fen};
use fastrand::Rng;
use ratatui::{buffer::Buffer, layout::Rect};
use tempfile::TempDir;

use crate::{
    coach::searcher::tests::MOST_NODES,
    files::places::Places,
    play::{Plan, StartPosition},
    profile::folders::Folders,
    ui::{
        activities::local_game::LocalGame,
        activity::{Activity, Context, Now},
        dialogs::form::FormDialog,
        game_view::{GameView, ShowsGame},
        input::mouse::Gesture,
        job::Task,
        look::{Depth, Environment},
        program::start::Start,
        rules::Rules,
        services::saver::{SaveFailure, Subject},
        shell::{
            app::{App, Effect, Message},
            surroundings::Surroundings,
            view,
        },
    },
};

pub struct Driver {
    pub app: App,
    pub size: (u16, u16),
    /// The effects that only a terminal could carry out: their names, or the text copied.
    pub outside: Vec<String>,
    /// The jobs that have been started and not run.
    pub tasks: Vec<Task>,
    /// Whether a tick has followed the last job, as one soon does in the program.
    pub has_heard_all: bool,
    /// Whether jobs wait to be run by the test.
    holds_jobs: bool,
    folder: Arc<TempDir>,
}

impl Deref for Driver {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.app.cx
    }
}

impl DerefMut for Driver {
    fn deref_mut(&mut self) -> &mut Context {
        &mut self.app.cx
    }
}

fn launch(start: Start, home: &Path) -> App {
    let folders = Folders::new(home.join("config"), home.join("data"), home.join("cache"));
    let places = Places { current: home.into(), home: Some(home.into()), ..Places::default() };
    let environment = Environment::new(Depth::TrueColor, true);
    let mut found = Surroundings::load(Some(folders), start.resumes(), environment, places);
    // What is installed differs from machine to machine.
    (found.user.find_engines, found.rng) = (Vec::new, Rng::with_seed(1));
    start.within(found, false, Now::read())
}

impl Driver {
    pub fn new() -> Driver {
        Driver::starting(Start::AsLeft)
    }

    pub fn at(position: &str) -> Driver {
        let start = StartPosition::Position(fen::parse(position).unwrap());
        Driver::starting(Start::NewGame(Box::new(Plan { start, ..Plan::default() })))
    }

    /// With a setup file opened through the dialog.
    pub fn on_file(text: &str) -> Driver {
        let mut driver = Driver::new();
        driver.write("file.txt", text);
        driver.press("o").type_text("file.txt").press("Enter");
        driver
    }

    pub fn starting(start: Start) -> Driver {
        MOST_NODES.set(Some(30_000));
        Driver::within(Arc::new(tempfile::tempdir().unwrap()), start)
    }

    /// A second copy of the program, with the same home folder.
    pub fn second_copy(&mut self) -> Driver {
        Driver::within(self.folder.clone(), Start::AsLeft)
    }

    fn within(folder: Arc<TempDir>, start: Start) -> Driver {
        let (app, outside, tasks) = (launch(start, folder.path()), Vec::new(), Vec::new());
        let mut driver = Driver {
            app,
            size: (80, 24),
            outside,
            tasks,
            holds_jobs: false,
            has_heard_all: true,
            folder,
        };
        driver.run_effects();
        driver
    }

    /// The files under My games.
    pub fn saved(&self) -> Vec<PathBuf> {
        fs::read_dir(self.path("data/games"))
            .into_iter()
            .flatten()
            .map(|it| it.unwrap().path())
            .collect()
    }

    /// Ends the program as the loop does, and gives what could not be saved.
    pub fn end(&mut self) -> Vec<(Subject, SaveFailure)> {
        self.app.leave(Now(self.now, self.today));
        let holds_jobs = mem::replace(&mut self.holds_jobs, true);
        self.run_effects().holds_jobs = holds_jobs;
        for task in self.tasks.drain(..).filter(Task::is_wanted) {
            task.run(Arc::new(|| ()));
        }
        self.services.saver.finish()
    }

    /// Quits, and starts again with the same home folder.
    pub fn restart(&mut self) -> &mut Driver {
        self.end();
        self.app = launch(Start::AsLeft, self.folder.path());
        self.run_effects()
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
        self.app.update(message, Now(self.now, self.today));
        self.run_effects()
    }

    fn run_effects(&mut self) -> &mut Driver {
        for effect in self.app.take_effects() {
            match effect {
                Effect::Run(task) => self.tasks.push(task),
                Effect::Copy(text) => self.outside.push(text),
                Effect::Sound(sound) => self.outside.push(format!("{sound:?}")),
                Effect::Suspend => self.outside.push("Suspend".to_owned()),
                Effect::Quit => self.outside.push("Quit".to_owned()),
            }
        }
        if !self.holds_jobs && !self.tasks.is_empty() {
            self.run_job(0).after(0.0);
        }
        self
    }

    /// From now on, jobs take as long as the test likes.
    pub fn hold_jobs(&mut self) -> &mut Driver {
        self.holds_jobs = true;
        self
    }

    /// Runs the jobs that were held, and those to come.
    pub fn release_jobs(&mut self) -> &mut Driver {
        self.holds_jobs = false;
        self.run_effects()
    }

    /// Runs one job, cancelled or not. The program hears of it with its next event.
    pub fn run_job(&mut self, index: usize) -> &mut Driver {
        self.has_heard_all = false;
        self.tasks.remove(index).run(Arc::new(|| ()));
        self
    }

    /// Lets time pass, without waiting for it.
    pub fn after(&mut self, seconds: f64) -> &mut Driver {
        self.has_heard_all = true;
        self.app
            .update(Message::Tick, Now(self.now + Duration::from_secs_f64(seconds), self.today));
        self.run_effects()
    }

    #[track_caller]
    pub fn waits_for(&mut self, text: &str) -> &mut Driver {
        self.waits_until(|driver| driver.has(text))
    }

    /// Time jumps ahead whenever the program waits for it.
    #[track_caller]
    pub fn waits_until(&mut self, holds: impl Fn(&Driver) -> bool) -> &mut Driver {
        for _ in 0..1000 {
            match self.app.next_tick() {
                _ if holds(self) => return self,
                Some(tick) => {
                    self.after(tick.saturating_duration_since(self.now).as_secs_f64() + 0.001)
                }
                None => break,
            };
        }
        panic!("it never came:\n{}", self.text())
    }

    /// What is on the board, if it is of this type.
    pub fn activity<A: Activity>(&self) -> Option<&A> {
        self.app.activity.downcast()
    }

    pub fn view(&self) -> &GameView {
        self.activity::<LocalGame>().unwrap().view()
    }

    pub fn game(&self) -> &Game {
        let Rules::Game(game) = self.app.activity.rules() else {
            panic!("no game is on the board")
        };
        game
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

    /// Fills in the new-game dialog with the arrow keys, and starts. It is for two, unless an
    /// opponent is named.
    pub fn start_game(&mut self, choices: &[(&str, &str)]) -> &mut Driver {
        self.press("n");
        let is_for_two = choices.iter().all(|(label, _)| *label != "Opponent");
        for &(label, value) in
            [("Opponent", "a person")].iter().filter(|_| is_for_two).chain(choices)
        {
            for presses in 0.. {
                assert!(presses < 50, "{label} cannot be {value}:\n{}", self.text());
                let form = &self.app.dialog::<FormDialog>().unwrap().form;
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
            let (right, up) = if self.hand.flipped { ("h ", "j ") } else { ("l ", "k ") };
            let corner = if self.hand.flipped { "l k " } else { "h j " };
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
        let y = text
            .lines()
            .position(|line| line.trim_start().starts_with(rank) && line.find(rank) < x);
        (x.unwrap() as u16, y.unwrap() as u16)
    }

    pub fn paste(&mut self, text: &str) -> &mut Driver {
        self.send(Message::Paste(text.to_owned()))
    }

    pub fn buffer(&self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        view::draw(&self.app, &mut None, &mut buffer);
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
        self.app.activity.rules().piece_at(square).map_or("empty".into(), |piece| piece.to_string())
    }

    pub fn fen(&self) -> String {
        fen::write(self.game().position())
    }
}
