//! Every command, in one table. It drives the keys, the footer, the help, the list of commands,
//! the menus and plain mode's words.

pub mod keymap;
mod table;

use arbiter::engine::{Color, Role, Wing};

pub use self::table::SECTIONS;
use crate::play::Help;

/// What a person can ask for.
#[rustfmt::skip]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub enum Action {
    Up, Down, Left, Right, Choose, Cancel, Next, Previous, Type, Flip, Labels,
    TakeBack, Redo, StepBack, StepForward, ToStart, ToEnd,
    NewGame, Pause, Draw, Resign, Rematch, NextLevel, Chat, Boards,
    Hint, Plan, Threats, Analysis, Why, Show, Review, PreviousMistake, NextMistake, Retry, Explore, Reaching, Keep,
    PreviousVariation, NextVariation, Annotate, Comment, Arrow, Tags, AllLines, Fold, AddLine, Revert, CopyGame,
    Solution, NextPuzzle, ChoosePuzzles, Gaps, Departures,
    Home, Today, Progress,
    Train, Lessons, Lesson, LessonPuzzles, Placement, Puzzles, DrillReach, DrillLegal, Endgames, Guess, Repertoire, Spar, Prepare,
    MyGames, Import, Accounts, Report, Engines, Build, Worksheet, Class,
    Assign, Homework, HandIn, Collect, FollowUp,
    Online, Lichess, Host, Join, Fetch, Tv, Broadcasts, Address, DailyPuzzle, AllPuzzles,
    Open, Reload, Games, Save, Copy, Edit,
    Settings, Profile, Commands, Help, Suspend, Quit,
    Place(Role), NextSide, PreviousSide, Remove, Turn, Castle(Color, Wing), Clear, Reset, Done,
    /// A letter that moves the cursor outside the editor.
    CursorLetter,
    StepText, Praise, Title, AddStep, RemoveStep,
    /// A line that plain mode, or an activity in it, reads for itself.
    Line,
}

/// Which commands an activity has, besides those that any may offer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Any,
    Game,
    Setup,
    Puzzle,
    Repertoire,
    Class,
    Editor,
    Builder,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    /// No command belongs to it. The help and the list of commands put the likely ones there.
    Here,
    Tools,
    Puzzle,
    Repertoire,
    Board,
    Game,
    Coach,
    Start,
    Play,
    Learn,
    Study,
    Teach,
    Online,
    Notes,
    Files,
    Program,
}

pub struct Section {
    pub group: Group,
    pub scope: Scope,
    pub specs: &'static [Spec],
}

/// All that is said and known of one command.
#[derive(Debug)]
pub struct Spec {
    pub action: Action,
    /// Its name in the settings file.
    pub id: &'static str,
    /// With spaces between them.
    pub keys: &'static str,
    /// A word or two for the footer.
    pub hint: &'static str,
    pub title: &'static str,
    /// A line about it in its group's menu, which has no command without one.
    pub about: &'static str,
    pub in_help: InHelp,
    /// What is typed for it in plain mode, and an example of what must follow that.
    pub word: Option<&'static str>,
    pub argument: Option<&'static str>,
    /// More words that find it in the list of commands.
    pub search: &'static str,
    /// The help that it gives, which fair play may forbid.
    pub help: Option<Help>,
    /// Whether the coach's words are its whole answer, so that plain mode does not repeat the position.
    pub is_advice: bool,
    /// Whether it turns to something else, so that a clock is paused.
    pub leaves: bool,
}

/// A command as the help and the list of commands have it now.
#[derive(Clone, Copy)]
pub struct Listed {
    pub group: Group,
    pub spec: &'static Spec,
    pub works: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InHelp {
    Title,
    /// Other words, which also cover the commands that share the line.
    Text(&'static str),
    /// Its keys join the line before.
    Shared,
    Hidden,
}

impl Action {
    pub const CURSOR: [Action; 4] = [Action::Left, Action::Down, Action::Up, Action::Right];

    pub fn spec(self) -> &'static Spec {
        self.entry().1
    }

    pub fn scope(self) -> Scope {
        self.entry().0.scope
    }

    fn entry(self) -> (&'static Section, &'static Spec) {
        entries().find(|it| it.1.action == self).expect("a test finds every action in the table")
    }
}

pub fn entries() -> impl Iterator<Item = (&'static Section, &'static Spec)> {
    SECTIONS.iter().flat_map(|section| section.specs.iter().map(move |it| (section, it)))
}

impl Scope {
    /// Whether its keys take the place of any others, and cannot be rebound.
    pub fn has_fixed_keys(self) -> bool {
        matches!(self, Scope::Editor | Scope::Builder | Scope::Class)
    }

    /// Whether it can do without judging moves, as fair play may demand.
    pub fn can_withhold_help(self) -> bool {
        matches!(self, Scope::Game | Scope::Setup)
    }

    /// What is said when one of its commands does nothing.
    pub fn why_not(self) -> &'static str {
        match self {
            Scope::Game => "That needs a game on the board.",
            Scope::Puzzle => "No puzzle is being solved.",
            Scope::Repertoire => "No repertoire is being drilled.",
            _ => "That does nothing here.",
        }
    }
}

impl Group {
    pub fn title(self) -> &'static str {
        match self {
            Group::Here => "Here",
            Group::Tools => "Tools",
            Group::Puzzle => "Puzzle",
            Group::Repertoire => "Repertoire",
            Group::Board => "Board",
            Group::Game => "Game",
            Group::Coach => "Coach",
            Group::Start => "Start",
            Group::Play => "Play",
            Group::Learn => "Learn",
            Group::Study => "Study",
            Group::Teach => "Teach",
            Group::Online => "Online",
            Group::Notes => "Notes",
            Group::Files => "Files",
            Group::Program => "Program",
        }
    }

    /// Whether its commands turn to something else than what is on the board.
    pub fn leads_away(self) -> bool {
        use Group::*;
        matches!(self, Start | Play | Learn | Study | Teach | Online)
    }

    /// The rows of its menu.
    pub fn menu(self) -> impl Iterator<Item = &'static Spec> {
        entries().filter(move |it| it.0.group == self && !it.1.about.is_empty()).map(|it| it.1)
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantNames;

    use super::*;

    #[test]
    fn every_action_has_a_row() {
        let rows = Vec::from_iter(entries().map(|it| format!("{:?}", it.1.action)));
        for &name in Action::VARIANTS {
            assert!(rows.iter().any(|it| it.split('(').next() == Some(name)), "{name}");
        }
        let castles = Color::ALL.map(|it| [Wing::King, Wing::Queen].map(|wing| (it, wing)));
        let castles = castles.concat().into_iter().map(|(side, wing)| Action::Castle(side, wing));
        for action in castles.chain(Role::ALL.map(Action::Place)) {
            assert!(rows.contains(&format!("{action:?}")), "{action:?}");
        }
    }

    #[test]
    fn no_action_name_or_key_stands_twice() {
        let all = Vec::from_iter(entries().filter(|it| it.1.action != Action::Line));
        for (at, (section, spec)) in all.iter().enumerate() {
            for (other_section, other) in &all[..at] {
                assert!(spec.action != other.action && spec.id != other.id, "{}", spec.id);
                let [one, two] = [section, other_section].map(|it| it.scope.has_fixed_keys());
                let meet = section.scope == other_section.scope || !one && !two;
                let is_taken = |key| other.keys.split(' ').any(|it| it == key);
                assert!(!meet || !spec.keys.split_whitespace().any(is_taken), "{}", spec.id);
            }
        }
    }
}
