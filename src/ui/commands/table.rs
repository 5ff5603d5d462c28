//! The table, in the order of the help and of the menus.

use arbiter::engine::{
    Color::{Black, White},
    Role, Wing,
};

use super::{
    Action::{self, *},
    Group, InHelp, Scope, Section, Spec,
};
use crate::play::Help::{self as HelpKind, Coach, Practice, Tree};

#[rustfmt::skip]
pub const SECTIONS: &[Section] = &[
    Section { group: Group::Tools, scope: Scope::Editor, specs: &[
        row(Place(Role::King), "king", "k K", "", "Place a piece"),
        row(Place(Role::Queen), "queen", "q Q", "", "Place a queen").shared(),
        row(Place(Role::Rook), "rook", "r R", "", "Place a rook").shared(),
        row(Place(Role::Bishop), "bishop", "b B", "", "Place a bishop").shared(),
        row(Place(Role::Knight), "knight", "n N", "", "Place a knight").shared(),
        row(Place(Role::Pawn), "pawn", "p P", "", "Place a pawn").shared(),
        row(NextSide, "next-side", "Tab", "", "Choose its colour"),
        row(PreviousSide, "previous-side", "Shift-Tab", "", "The colour before").hidden(),
        row(Remove, "remove", "Delete x Backspace", "remove", "Remove a piece"),
        row(Turn, "turn", "t", "", "Switch the turn"),
        row(Castle(White, Wing::King), "white-short", "1", "", "Allow White O-O"),
        row(Castle(White, Wing::Queen), "white-long", "2", "", "Allow White O-O-O"),
        row(Castle(Black, Wing::King), "black-short", "3", "", "Allow Black O-O"),
        row(Castle(Black, Wing::Queen), "black-long", "4", "", "Allow Black O-O-O"),
        row(Clear, "clear", "C", "", "Clear the board"),
        row(Reset, "reset", "Home", "", "Starting position"),
        row(Done, "done", "d e", "done", "Use the position"),
        row(CursorLetter, "cursor-letter", "h j l", "", "").hidden(),
    ]},
    Section { group: Group::Tools, scope: Scope::Builder, specs: &[
        row(StepText, "text", "t", "text", "Write the step's text").word("text").with("TEXT"),
        row(Praise, "praise", "w", "praise", "Write its praise").word("praise").with("TEXT"),
        row(Title, "title", "T", "title", "Name the lesson").word("title").with("TEXT"),
        row(AddStep, "add-step", "+ a", "add step", "Add the next step").word("add"),
        row(RemoveStep, "remove-step", "D", "remove", "Remove this step").word("remove"),
        line("position", "Set the step's position").with("FEN"),
    ]},
    Section { group: Group::Puzzle, scope: Scope::Puzzle, specs: &[
        row(Solution, "solution", "V", "solution", "View the solution").word("solution").gives(Practice),
        row(NextPuzzle, "next-puzzle", "N", "next puzzle", "Next puzzle").word("puzzle").gives(Practice),
        row(ChoosePuzzles, "choose-puzzles", "F", "themes", "Theme, streak, timed").word("themes").search("difficulty rush storm").gives(Practice),
    ]},
    Section { group: Group::Repertoire, scope: Scope::Repertoire, specs: &[
        row(Gaps, "gaps", "X", "gaps", "Unanswered replies").word("gaps").gives(Practice),
        row(Departures, "departures", "H", "my games", "Where I left it").word("left").gives(Practice),
    ]},
    Section { group: Group::Tools, scope: Scope::Class, specs: &[
        row(FollowUp, "follow-up", "+", "follow-up", "Make the follow-up").word("follow up").gives(Practice),
    ]},
    Section { group: Group::Board, scope: Scope::Any, specs: &[
        row(Up, "up", "Up k", "cursor", "Move the cursor"),
        row(Down, "down", "Down j", "cursor", "").hidden(),
        row(Left, "left", "Left h", "cursor", "").hidden(),
        row(Right, "right", "Right l", "cursor", "").hidden(),
        row(Choose, "choose", "Enter Space", "move", "Pick up, put down"),
        row(Cancel, "cancel", "Esc", "cancel", "Cancel, close"),
        row(Next, "next", "Tab", "next", "Next piece or square"),
        row(Previous, "previous", "Shift-Tab", "back", "").hidden(),
        row(Type, "type", "/", "type", "Type moves").search("enter notation"),
        row(TakeBack, "take-back", "u", "undo", "Undo").text("Undo, redo").word("undo"),
        row(Redo, "redo", "U", "redo", "Redo").shared().word("redo"),
        row(StepBack, "step-back", ",", "back", "Step back").text("Step back, forward").word("back"),
        row(StepForward, "step-forward", ".", "next", "Step forward").shared().word("next"),
        row(ToStart, "to-start", "Home", "start", "Go to the start").text("Go to the start, end").word("start"),
        row(ToEnd, "to-end", "End", "end", "Go to the end").shared().word("end"),
        row(Flip, "flip", "f", "flip", "Flip the board").search("rotate turn"),
        row(Labels, "labels", "c", "labels", "Switch coordinates").word("labels"),
        line("board", "Where every piece stands"),
        line("white", "Where those stand, as do black, knights, black pawns and so on"),
        line("rank", "What stands there").with("4"),
        line("file", "What stands there").with("e"),
        line("what", "What stands there").with("e4"),
        line("moves", "Where that piece can go, or with no square every move").with("g1"),
        line("status", "The last move, and whose turn it is"),
        line("history", "The moves so far, or the steps of a setup file"),
        line("fen", "The position as a FEN"),
    ]},
    Section { group: Group::Game, scope: Scope::Game, specs: &[
        row(Pause, "pause", "P", "pause", "Pause, go on").word("pause").search("clock"),
        row(Draw, "draw", "d", "draw", "Claim or agree a draw").word("draw").search("offer"),
        row(Resign, "resign", "R", "resign", "Resign").word("resign").search("give up"),
        row(Rematch, "rematch", "=", "rematch", "Rematch").word("rematch").search("again"),
        row(NextLevel, "next-level", "+", "new opponent", "Change the opponent")
            .word("continue").search("next level rating easier harder"),
        row(Chat, "chat", "'", "chat", "Chat").word("say").with("TEXT"),
        row(Boards, "boards", "b", "games", "A broadcast's games").word("boards"),
        line("chat", "Hear what was said, which mute and unmute switch"),
        line("takeback", "Ask your opponent for one"),
        line("accept", "Answer an offer, as does decline"),
        line("abort", "Call off a game that has hardly begun"),
        line("claim", "Win against someone who has left"),
    ]},
    Section { group: Group::Coach, scope: Scope::Any, specs: &[
        row(Hint, "hint", "i", "hint", "Hint, in steps").word("hint").advises(),
        row(Lesson, "lesson", "J", "lesson", "The lesson on this").word("lesson").gives(Practice).search("teach reason"),
    ]},
    Section { group: Group::Coach, scope: Scope::Game, specs: &[
        row(Plan, "plan", "K", "plans", "Explain the position").word("plan").advises().search("plans structure strategy"),
        row(Threats, "threats", "t", "threats", "Show threats").word("threats").advises().search("hanging pinned"),
        row(Analysis, "analysis", "a", "analyse", "Show the best lines")
            .word("analyse").advises().search("engine analyze evaluation"),
        row(Why, "why", "w", "why", "Why this move?").word("why").advises().search("explain"),
        line("why not", "What the coach makes of that move, which is not played").with("Nf3"),
        row(Show, "show", "W", "show", "Play the point out").word("show").gives(Coach),
        row(Review, "review", "v", "review", "Review the game").word("review").advises().search("accuracy blunders"),
        row(PreviousMistake, "previous-mistake", "<", "mistake", "Previous mistake")
            .text("Step through mistakes").gives(Coach),
        row(NextMistake, "next-mistake", ">", "next mistake", "Next mistake").shared().word("mistake").gives(Coach),
        row(Retry, "retry", "x", "retry", "Retry my mistakes").word("retry").gives(Coach),
    ]},
    Section { group: Group::Start, scope: Scope::Any, specs: &[
        row(Home, "home", "0", "home", "Home").word("home").search("menu start"),
        row(Today, "today", "1", "today", "Today's workout").word("today").practice().search("daily due"),
        row(Homework, "homework", "4", "homework", "My homework").word("homework").practice().search("assignment"),
    ]},
    Section { group: Group::Play, scope: Scope::Any, specs: &[
        row(NewGame, "new-game", "n", "new", "New game")
            .about("Against the computer, or two at this board").word("new").search("play computer level"),
        row(Lichess, "lichess", "", "", "Play at Lichess")
            .about("A friend, or anyone in the world").word("lichess").leaves().search("people seek challenge login"),
        row(Host, "host", "", "", "Host a game")
            .about("For someone on your local network").word("host").leaves().search("people local network"),
        row(Join, "join", "", "", "Join a game")
            .about("With the code that its host gives you").word("join").leaves().search("people local network"),
        row(Guess, "guess", "", "", "Guess the move")
            .about("Take a master's side in a classic game").word("guess").practice().search("master classic games"),
        row(Engines, "engines", "", "", "Use Stockfish")
            .word("engines").leaves().search("another engine uci opponent coach"),
    ]},
    Section { group: Group::Learn, scope: Scope::Any, specs: &[
        row(Train, "train", "p", "learn", "Learn").text("Lessons and drills").word("learn").practice(),
        row(Lessons, "lessons", "", "", "Lessons, from the rules on")
            .about("A course that leads to club strength").word("lessons").practice().search("beginner course"),
        row(Placement, "placement", "", "", "Placement test").word("placement").practice().search("course skip level"),
        row(LessonPuzzles, "lesson-puzzles", "", "", "Practise this lesson").hidden().practice(),
        row(Puzzles, "puzzles", "z", "puzzles", "Solve puzzles")
            .about("Tactics at your level").word("puzzle").practice().search("tactics"),
        row(Endgames, "endgames", "", "", "Endgames")
            .about("Win or hold the basic endings").word("endgames").practice().search("endings"),
        row(DrillReach, "drill-reach", "", "", "Drill: where can it go?")
            .about("Find every square that a piece reaches").word("drill reach").practice(),
        row(DrillLegal, "drill-legal", "", "", "Drill: is it legal?")
            .about("Pins, checks, castling and en passant").word("drill legal").practice().search("rules"),
        row(Repertoire, "repertoire", "B", "openings", "Openings")
            .about("Build a repertoire, drill it, spar").word("repertoire").practice().search("repertoire drill build check"),
        row(Spar, "spar", "", "", "Spar from my repertoire").word("spar").practice().search("openings"),
        row(Prepare, "prepare", "", "", "Prepare for an opponent").word("prepare").practice().search("openings"),
    ]},
    Section { group: Group::Study, scope: Scope::Any, specs: &[
        row(MyGames, "my-games", "2", "my games", "My games")
            .about("All that you have played or brought in").word("saved").leaves().search("saved history"),
        row(Fetch, "fetch", "3", "fetch", "Bring in new games")
            .about("Yours, from Lichess or Chess.com").word("fetch").leaves().search("download chess.com"),
        row(Import, "import", "", "", "Add this file to My games").word("import").leaves(),
        row(Accounts, "accounts", "", "", "My names at the sites").word("accounts").leaves().search("chess.com lichess"),
        row(Report, "report", "I", "report", "Report on my games")
            .about("The habits that cost you most").word("report").practice().search("weaknesses statistics"),
        row(Progress, "progress", "", "", "My progress")
            .about("Your ratings and habits over time").word("progress").search("improving rating history"),
        row(Open, "open", "o", "open", "Open a file")
            .about("Games, a position, puzzles or a lesson").word("open").with("PATH").leaves().search("load import pgn"),
    ]},
    Section { group: Group::Study, scope: Scope::Game, specs: &[
        row(Explore, "explore", "E", "explore", "Explore the openings")
            .about("The tree of moves from this position").word("explore").gives(Tree).search("tree book database"),
        row(Reaching, "reaching", "G", "games", "Games that get here")
            .word("reaching").gives(Tree).search("position search"),
        row(Keep, "keep", "*", "keep", "Add to my repertoire").word("keep").gives(Coach).search("openings"),
    ]},
    Section { group: Group::Teach, scope: Scope::Any, specs: &[
        row(Build, "build", "", "", "Build a lesson")
            .about("Step by step, on the board").word("build").practice().search("teach write"),
        row(Assign, "assign", "", "", "Assign homework")
            .about("One file for your pupils to open").word("assign").practice().search("teach test"),
        row(Worksheet, "worksheet", "", "", "Make a worksheet")
            .about("Puzzles to print, with their answers").word("worksheet").practice().search("print homework"),
        row(HandIn, "hand-in", "", "", "Hand in my homework")
            .about("A file for your teacher").word("hand in").leaves(),
        row(Collect, "collect", "", "", "How the class is doing")
            .about("Hand-ins, mistakes and progress").word("collect").practice().search("pupils homework"),
        row(Profile, "profile", "@", "profile", "Change who is playing")
            .about("A profile for each pupil").word("profile").leaves().search("pupil"),
        row(Class, "class", "", "", "Everyone's progress").word("class").leaves().search("pupils profiles class"),
    ]},
    Section { group: Group::Online, scope: Scope::Any, specs: &[
        row(Online, "online", "O", "online", "Play or watch online").word("online").leaves().search("return reconnect"),
        row(Tv, "tv", "", "", "Watch Lichess TV").about("The best game being played now").leaves(),
        row(Broadcasts, "broadcasts", "", "", "Watch a broadcast")
            .about("A tournament, move by move").leaves().search("tournament"),
        row(Address, "address", "", "", "Open a Lichess address")
            .about("A game, a study or a puzzle").leaves().search("url study link"),
        row(DailyPuzzle, "daily-puzzle", "", "", "The daily puzzle").about("Lichess's choice").leaves(),
        row(AllPuzzles, "all-puzzles", "", "", "All of Lichess's puzzles")
            .about("Millions, in one large download").leaves().search("download"),
    ]},
    Section { group: Group::Notes, scope: Scope::Game, specs: &[
        row(PreviousVariation, "previous-variation", "[", "variation", "Previous variation").text("Switch variation"),
        row(NextVariation, "next-variation", "]", "variation", "Next variation").shared(),
        row(Annotate, "annotate", "m", "annotate", "Mark, replace, delete").search("promote glyph"),
        row(Comment, "comment", "C", "comment", "Comment on the move").word("comment").with("TEXT"),
        row(Arrow, "arrow", "A", "arrow", "Draw an arrow, circle"),
        row(Tags, "tags", "T", "players", "Players and result").word("tags").search("names event date"),
        row(AllLines, "all-lines", "M", "all lines", "Show all variations").word("lines"),
        row(Fold, "fold", "Z", "fold", "Fold the variations"),
        row(AddLine, "add-line", "L", "add line", "Add the engine's line").word("line").advises(),
        row(Revert, "revert", "D", "revert", "Drop my edits").word("revert"),
        line("tag", "Change a tag").with("White Ann"),
        line("replace", "Play that in place of the last move").with("Nf3"),
        line("sign", "Mark the move, or with +- and the like the position").with("!"),
    ]},
    Section { group: Group::Files, scope: Scope::Any, specs: &[
        row(Reload, "reload", "r", "reload", "Reload the file").word("reload"),
        row(Games, "games", "g", "list", "Back to the list").word("list").with("WORDS"),
        row(Save, "save", "s", "save", "Save to a file").word("save").with("PATH").search("export diagram"),
        row(Copy, "copy", "y", "copy", "Copy the position").search("fen clipboard"),
        row(Edit, "edit", "e", "edit", "Edit the position").search("set up"),
        line("game", "Open a game of the list").with("1"),
        line("export", "Save the games that were listed").with("PATH"),
        line("delete", "Take a game out of the file").with("3"),
        line("undelete", "Put it back"),
        line("samples", "List the samples"),
        line("sample", "Open a sample").with("1"),
    ]},
    Section { group: Group::Files, scope: Scope::Game, specs: &[
        row(CopyGame, "copy-game", "Y", "copy", "Copy the game as PGN").search("clipboard"),
    ]},
    Section { group: Group::Program, scope: Scope::Any, specs: &[
        row(Settings, "settings", "S", "settings", "Settings").search("theme options sound"),
        row(Commands, "commands", ": Ctrl-P", "commands", "Find any command"),
        row(Help, "help", "? F1", "help", "Help with the keys"),
        row(Suspend, "suspend", "Ctrl-Z", "suspend", "Suspend").leaves(),
        row(Quit, "quit", "q Ctrl-C", "quit", "Quit").word("quit").search("exit"),
    ]},
];

type Text = &'static str;

const fn row(action: Action, id: Text, keys: Text, hint: Text, title: Text) -> Spec {
    let (in_help, word, argument, search) = (InHelp::Title, None, None, "");
    Spec {
        action,
        id,
        keys,
        hint,
        title,
        about: "",
        in_help,
        word,
        argument,
        search,
        help: None,
        is_advice: false,
        leaves: false,
    }
}

/// One that only plain mode has.
const fn line(word: Text, title: Text) -> Spec {
    row(Line, "", "", "", title).word(word)
}

#[rustfmt::skip]
impl Spec {
    const fn text(self, text: Text) -> Spec { Spec { in_help: InHelp::Text(text), ..self } }
    const fn about(self, about: Text) -> Spec { Spec { about, ..self } }
    const fn shared(self) -> Spec { Spec { in_help: InHelp::Shared, ..self } }
    const fn hidden(self) -> Spec { Spec { in_help: InHelp::Hidden, ..self } }
    const fn word(self, word: Text) -> Spec { Spec { word: Some(word), ..self } }
    const fn with(self, argument: Text) -> Spec { Spec { argument: Some(argument), ..self } }
    const fn search(self, search: Text) -> Spec { Spec { search, ..self } }
    const fn gives(self, help: HelpKind) -> Spec { Spec { help: Some(help), ..self } }
    const fn advises(self) -> Spec { Spec { is_advice: true, ..self.gives(Coach) } }
    const fn leaves(self) -> Spec { Spec { leaves: true, ..self } }
    const fn practice(self) -> Spec { self.gives(Practice).leaves() }
}
