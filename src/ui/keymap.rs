//! The one table of keys, which drives key handling, the footer and the help.

use arbiter::engine::{Color, Role, Wing};

use super::key::Key;

/// What a key can ask for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Choose,
    Cancel,
    Next,
    Previous,
    Type,
    TakeBack,
    Redo,
    StepBack,
    StepForward,
    ToStart,
    ToEnd,
    NextVariation,
    PreviousVariation,
    Annotate,
    Comment,
    Hint,
    Threats,
    Analysis,
    Review,
    PreviousMistake,
    NextMistake,
    Retry,
    Pause,
    Draw,
    Resign,
    NewGame,
    Train,
    Solution,
    NextPuzzle,
    ChoosePuzzles,
    Open,
    Reload,
    Games,
    Save,
    Copy,
    Edit,
    CopyGame,
    Settings,
    Flip,
    Labels,
    Help,
    Suspend,
    Quit,
    Tool(Tool),
}

/// What only the position editor does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tool {
    Place(Role),
    NextSide,
    PreviousSide,
    Remove,
    Turn,
    Castling(Color, Wing),
    Clear,
    Reset,
    Done,
    AsGame,
    AsExercise,
    /// A letter that moves the cursor on other screens.
    Stray,
}

pub struct Binding {
    pub action: Action,
    pub keys: &'static [&'static str],
    /// A word or two for the footer.
    pub hint: &'static str,
    /// A line for the help. Without one, it shares the line before.
    pub help: &'static str,
}

const fn bind(
    action: Action,
    keys: &'static [&'static str],
    hint: &'static str,
    help: &'static str,
) -> Binding {
    Binding { action, keys, hint, help }
}

#[rustfmt::skip]
pub const BINDINGS: &[Binding] = &[
    bind(Action::Up,          &["Up", "k"],        "cursor",  "move the cursor"),
    bind(Action::Down,        &["Down", "j"],      "cursor",  ""),
    bind(Action::Left,        &["Left", "h"],      "cursor",  ""),
    bind(Action::Right,       &["Right", "l"],     "cursor",  ""),
    bind(Action::Choose,      &["Enter", "Space"], "move",    "pick up, put down"),
    bind(Action::Cancel,      &["Esc"],            "cancel",  "cancel, close"),
    bind(Action::Next,        &["Tab"],            "next",    "next square or piece"),
    bind(Action::Previous,    &["Shift-Tab"],      "back",    "previous one"),
    bind(Action::Type,        &["/"],              "type",    "type moves"),
    bind(Action::TakeBack,    &["u"],              "undo",    "take back, redo"),
    bind(Action::Redo,        &["U"],              "redo",    ""),
    bind(Action::StepBack,    &[","],              "back",    "step back, forward"),
    bind(Action::StepForward, &["."],              "next",    ""),
    bind(Action::ToStart,     &["Home"],           "start",   "go to the start, end"),
    bind(Action::ToEnd,       &["End"],            "end",     ""),
    bind(Action::PreviousVariation, &["["],        "variation", "switch variation"),
    bind(Action::NextVariation, &["]"],            "variation", ""),
    bind(Action::Annotate,    &["m"],              "annotate", "judge, promote, delete"),
    bind(Action::Comment,     &["C"],              "comment", "comment on the move"),
    bind(Action::Hint,        &["i"],              "hint",    "hint, in steps"),
    bind(Action::Threats,     &["t"],              "threats", "show threats"),
    bind(Action::Analysis,    &["a"],              "analyse", "show the best lines"),
    bind(Action::Review,      &["v"],              "review",  "review the game"),
    bind(Action::PreviousMistake, &["<"],          "mistake", "previous, next mistake"),
    bind(Action::NextMistake, &[">"],              "next mistake", ""),
    bind(Action::Retry,       &["x"],              "retry",   "retry my mistakes"),
    bind(Action::Pause,       &["P"],              "pause",   "pause, go on"),
    bind(Action::Draw,        &["d"],              "draw",    "claim or agree a draw"),
    bind(Action::Resign,      &["R"],              "resign",  "resign"),
    bind(Action::NewGame,     &["n"],              "new",     "new game"),
    bind(Action::Train,       &["p"],              "learn",   "puzzles and lessons"),
    bind(Action::Solution,    &["V"],              "solution", "view the solution"),
    bind(Action::NextPuzzle,  &["N"],              "next puzzle", "next puzzle"),
    bind(Action::ChoosePuzzles, &["F"],            "themes",  "theme and difficulty"),
    bind(Action::Open,        &["o"],              "open",    "open a file"),
    bind(Action::Reload,      &["r"],              "reload",  "reload it"),
    bind(Action::Games,       &["g"],              "list",    "back to the file's list"),
    bind(Action::Save,        &["s"],              "save",    "save to a file"),
    bind(Action::Copy,        &["y"],              "copy",    "copy the position"),
    bind(Action::Edit,        &["e"],              "edit",    "edit the position"),
    bind(Action::CopyGame,    &["Y"],              "copy",    "copy the game as PGN"),
    bind(Action::Settings,    &["S"],              "settings", "settings"),
    bind(Action::Flip,        &["f"],              "flip",    "flip the board"),
    bind(Action::Labels,      &["c"],              "labels",  "switch coordinates"),
    bind(Action::Help,        &["?", "F1"],        "help",    "help"),
    bind(Action::Suspend,     &["Ctrl-Z"],         "suspend", "suspend"),
    bind(Action::Quit,        &["q", "Ctrl-C"],    "quit",    "quit"),
];

/// The editor's keys, which there take the place of any others. They cannot be rebound.
#[rustfmt::skip]
pub const TOOLS: &[Binding] = {
    use {Action::Tool as tool, Color::*, Role::*, Tool::*};
    &[
        bind(tool(Place(King)),   &["k", "K"],    "", "place a piece"),
        bind(tool(Place(Queen)),  &["q", "Q"],    "", ""),
        bind(tool(Place(Rook)),   &["r", "R"],    "", ""),
        bind(tool(Place(Bishop)), &["b", "B"],    "", ""),
        bind(tool(Place(Knight)), &["n", "N"],    "", ""),
        bind(tool(Place(Pawn)),   &["p", "P"],    "", ""),
        bind(tool(NextSide),      &["Tab"],       "", "choose its colour"),
        bind(tool(PreviousSide),  &["Shift-Tab"], "", ""),
        bind(tool(Remove),        &["Delete", "x", "Backspace"], "remove", "remove a piece"),
        bind(tool(Turn),          &["t"],         "", "switch the turn"),
        bind(tool(Castling(White, Wing::King)),  &["1"], "", "allow White O-O"),
        bind(tool(Castling(White, Wing::Queen)), &["2"], "", "allow White O-O-O"),
        bind(tool(Castling(Black, Wing::King)),  &["3"], "", "allow Black O-O"),
        bind(tool(Castling(Black, Wing::Queen)), &["4"], "", "allow Black O-O-O"),
        bind(tool(Clear),         &["C"],         "", "clear the board"),
        bind(tool(Reset),         &["Home"],      "", "starting position"),
        bind(tool(Done),          &["d", "e"],    "done", "done: use the position"),
        bind(tool(AsGame),        &[],            "", ""),
        bind(tool(AsExercise),    &[],            "", ""),
        bind(tool(Stray),         &["h", "j", "l"], "", ""),
    ]
};

impl Action {
    pub const CURSOR: [Action; 4] = [Action::Left, Action::Down, Action::Up, Action::Right];

    /// Whether only a game can offer it.
    pub fn needs_game(self) -> bool {
        use Action::*;
        matches!(
            self,
            Draw | Resign
                | Hint
                | Pause
                | Annotate
                | Comment
                | NextVariation
                | PreviousVariation
                | CopyGame
        )
    }

    pub fn binding(self) -> &'static Binding {
        TOOLS.iter().chain(BINDINGS).find(|it| it.action == self).expect("every action is listed")
    }
}

/// The keys in force.
#[derive(Debug, Clone)]
pub struct Keymap(Vec<(Key, Action)>);

impl Default for Keymap {
    fn default() -> Keymap {
        let pairs = BINDINGS.iter().flat_map(|binding| {
            binding.keys.iter().map(|key| (key.parse().expect("a key's name"), binding.action))
        });
        Keymap(pairs.collect())
    }
}

impl Keymap {
    pub fn action(&self, key: Key) -> Option<Action> {
        self.0.iter().find(|(bound, _)| *bound == key).map(|&(_, action)| action)
    }

    /// Gives an action these keys in place of its own, taking them from any other action.
    pub fn rebind(&mut self, action: Action, keys: &[Key]) {
        self.0.retain(|(key, bound)| *bound != action && !keys.contains(key));
        self.0.extend(keys.iter().map(|&key| (key, action)));
    }

    pub fn for_editor(&self) -> Keymap {
        let mut keymap = self.clone();
        for tool in TOOLS {
            let keys: Vec<Key> = tool.keys.iter().filter_map(|key| key.parse().ok()).collect();
            keymap.rebind(tool.action, &keys);
        }
        keymap
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> + '_ {
        self.0.iter().filter(move |(_, bound)| *bound == action).map(|&(key, _)| key)
    }

    /// The name of an action's first key. That of `Up` stands for all four cursor keys.
    pub fn label(&self, action: Action) -> String {
        self.labels(action).into_iter().next().unwrap_or_default()
    }

    /// The keys of an action's line in the help.
    pub fn help_label(&self, action: Action) -> String {
        let later = BINDINGS.iter().skip_while(|binding| binding.action != action).skip(1);
        let sharing = later.take_while(|binding| binding.help.is_empty() && action != Action::Up);
        let actions = [action].into_iter().chain(sharing.map(|binding| binding.action));
        actions.flat_map(|action| self.labels(action)).collect::<Vec<_>>().join(" ")
    }

    /// The names of all its keys.
    pub fn labels(&self, action: Action) -> Vec<String> {
        match action {
            Action::Tool(Tool::Place(_)) => return vec!["k q r b n p".to_owned()],
            // The third would not fit the help's column.
            Action::Tool(Tool::Remove) => return vec!["Delete".to_owned(), "x".to_owned()],
            _ => {}
        }
        if action != Action::Up {
            return self.keys(action).map(|key| key.to_string()).collect();
        }
        let set = |nth: usize| {
            let names = Action::CURSOR.map(|way| Some(self.keys(way).nth(nth)?.to_string()));
            let names = names.into_iter().collect::<Option<Vec<String>>>()?.concat();
            Some(if names == "LeftDownUpRight" { "Arrows".to_owned() } else { names })
        };
        (0..).map_while(set).collect()
    }
}
