//! The form for a game's players, result and other tags.

use arbiter::{engine::Color, game::Game};
use crossterm::event::KeyCode;
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use super::state::GameView;
use crate::{
    play::tags::{RESULTS, TagError, set_tag, tags},
    printable::printable,
    profile::settings::Settings,
    ui::{
        activity::{Context, Dialog, Reply},
        canvas::{Canvas, cut, right_of, window},
        commands::Action,
        dialogs::settings::adopt,
        input::{key::Key, mouse::Target},
        layout::Layout,
        notice::Notice,
        widgets::{
            frame::{draw_problem, frame},
            line_field::LineField,
        },
    },
};

/// In characters, as the PGN standard has it.
const LONGEST_VALUE: usize = 255;
const LABEL: u16 = 13;
const SIDES: [Option<Color>; 3] = [None, Some(Color::White), Some(Color::Black)];

struct Entry {
    name: String,
    field: LineField,
    /// So that a tag that is only looked at is not rewritten.
    before: String,
}

pub struct TagForm {
    game: Game,
    entries: Vec<Entry>,
    /// One past the entries is the line that says which side the person played.
    selected: usize,
    own_side: Option<Color>,
    /// The name that is remembered.
    own_name: String,
    /// Whether the name on that side is to be remembered from now on.
    remembers: bool,
    problem: Option<String>,
}

impl TagForm {
    pub fn new(view: &GameView, cx: &Context) -> TagForm {
        let entry = |(name, value): (String, String)| {
            let mut field = LineField::new(LONGEST_VALUE);
            field.set(&value.chars().take(LONGEST_VALUE).collect::<String>());
            Entry { name, before: field.text().to_owned(), field }
        };
        let (game, own_name) = (view.game().clone(), cx.settings().name.clone());
        let entries = tags(&game).into_iter().map(entry).collect();
        let mut form = TagForm {
            game,
            entries,
            selected: 0,
            own_side: None,
            remembers: false,
            own_name,
            problem: None,
        };
        let names = Color::ALL.map(|side| form.player(side).text().to_owned());
        let bottom = if cx.hand.flipped { Color::Black } else { Color::White };
        let is_new = view.in_file.place.is_none() && names.iter().all(String::is_empty);
        match Color::ALL
            .into_iter()
            .find(|&it| !form.own_name.is_empty() && names[it as usize] == form.own_name)
        {
            Some(side) => form.own_side = Some(side),
            None => form.choose_side(view.state.lone_person().or(is_new.then_some(bottom))),
        }
        form.remembers = form.own_name.is_empty();
        form
    }

    fn player(&mut self, side: Color) -> &mut LineField {
        let at = self.entries.iter().position(|it| it.name == side.to_string()).unwrap_or(0);
        &mut self.entries[at].field
    }

    /// The remembered name moves to that side, unless another stands there.
    fn choose_side(&mut self, side: Option<Color>) {
        let name = self.own_name.clone();
        if let Some(old) = self.own_side.filter(|&it| self.player(it).text() == name) {
            self.player(old).set("");
        }
        if let Some(new) = side.filter(|&it| ["", "You"].contains(&self.player(it).text())) {
            self.player(new).set(&name);
        }
        (self.own_side, self.remembers) = (side, true);
    }

    /// Gives the selected line its next or previous value and says so, if it is a choice.
    fn turn(&mut self, forward: bool) -> bool {
        let step = |at: Option<usize>, len: usize| {
            (at.unwrap_or(0) + if forward { 1 } else { len - 1 }) % len
        };
        match self.entries.get_mut(self.selected) {
            None => self.choose_side(
                SIDES[step(SIDES.iter().position(|&it| it == self.own_side), SIDES.len())],
            ),
            Some(Entry { name, field, .. }) if name == "Result" => field.set(
                RESULTS[step(RESULTS.iter().position(|&it| it == field.text()), RESULTS.len())],
            ),
            Some(_) => return false,
        }
        true
    }

    fn keep(&mut self) -> Reply {
        let changed =
            self.entries.iter().enumerate().filter(|(_, it)| it.field.text() != it.before);
        let (mut changes, mut trial) = (Vec::new(), self.game.clone());
        for (line, Entry { name, field, .. }) in changed {
            if let Err(error) = set_tag(&mut trial, name, field.text()) {
                (self.selected, self.problem) = (line, Some(error.to_string()));
                return Reply::Stay;
            }
            changes.push((name.clone(), field.text().to_owned()));
        }
        let own_name = self
            .own_side
            .filter(|_| self.remembers)
            .map(|it| self.player(it).text().trim().to_owned());
        Reply::Done(GameView::command(move |view, cx| {
            remember(own_name.unwrap_or_default(), cx);
            // The game may have ended beneath the form, so only what was typed is changed.
            for (name, value) in changes {
                if let Err(error) = change(view, &name, &value, cx) {
                    cx.notify(Notice::bad("Not changed", error));
                }
            }
        }))
    }
}

pub fn change(
    view: &mut GameView,
    name: &str,
    value: &str,
    cx: &mut Context,
) -> Result<(), TagError> {
    view.state.change_line(|game| set_tag(game, name, value))?;
    view.change(cx, |_| Ok(()));
    Ok(())
}

fn remember(name: String, cx: &mut Context) {
    if !name.is_empty() && name != cx.settings().name {
        adopt(Settings { name, ..cx.settings().clone() }, cx);
    }
}

pub fn spoken(game: &Game) -> Notice {
    let known = tags(game).into_iter().filter(|(_, value)| !value.is_empty());
    let said: String = known
        .map(|(name, value)| format!("{name}: {}. ", cut(&value, LONGEST_VALUE as u16)))
        .collect();
    Notice::plain(said + "To change one, type like \"tag White Ann\" or \"tag result 1-0\".")
}

/// `White Ann`. `me Ann` names the person, and `White me` uses that name.
pub fn hear(view: &mut GameView, words: &str, cx: &mut Context) {
    let (name, value) = words.split_once(char::is_whitespace).unwrap_or((words, ""));
    let own_name = cx.settings().name.clone();
    let notice = match (name, value.trim()) {
        (_, "") => Notice::plain(
            "Name a tag and its value, like \"tag White Ann\". The value - removes it.",
        ),
        ("me", value) => {
            remember(value.to_owned(), cx);
            Notice::plain(format!("Your name is {value}. \"tag White me\" fills it in."))
        }
        (_, "me") if own_name.is_empty() => {
            Notice::plain("Give your name first, like \"tag me Ann\".")
        }
        (name, value) => {
            let value = match value {
                "me" => &own_name,
                "-" => "",
                value => value,
            };
            match change(view, name, value, cx) {
                Ok(()) if value.is_empty() => Notice::plain(format!("{name} is removed.")),
                Ok(()) => Notice::plain(format!("{name}: {value}.")),
                Err(error) => Notice::bad("Not changed", error),
            }
        }
    };
    cx.notify(notice);
}

impl Dialog for TagForm {
    fn key(&mut self, key: Key, _: Option<Action>, _: &mut Context) -> Reply {
        let lines = self.entries.len() + 1;
        self.problem = None;
        match key.code {
            KeyCode::Enter => return self.keep(),
            KeyCode::Down | KeyCode::Tab => self.selected = (self.selected + 1) % lines,
            KeyCode::Up | KeyCode::BackTab => self.selected = (self.selected + lines - 1) % lines,
            KeyCode::Left | KeyCode::Right | KeyCode::Char(' ')
                if self.turn(key.code != KeyCode::Left) => {}
            _ => {
                if let Some(Entry { name, field, .. }) = self.entries.get_mut(self.selected) {
                    // A result is typed afresh.
                    if name == "Result"
                        && key.character().is_some()
                        && RESULTS.contains(&field.text())
                    {
                        field.set("");
                    }
                    field.key(key);
                }
            }
        }
        Reply::Stay
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> bool {
        let field = self.entries.get_mut(self.selected).map(|it| &mut it.field);
        self.problem = field.and_then(|it| it.paste(text.trim()).err()).map(|it| it.to_string());
        true
    }

    fn click(&mut self, target: Target, _: &mut Context) -> Reply {
        if let Target::Item(line) | Target::Earlier(line) = target {
            self.selected = line;
            self.turn(target == Target::Item(line));
        }
        Reply::Stay
    }

    fn draw(&self, canvas: &mut Canvas, _: &Layout, _: &Context) {
        let (screen, palette, lines) =
            (canvas.area(), &canvas.look.palette, self.entries.len() + 1);
        let size = (screen.width.min(64) - 4, (lines as u16 + 2).min(screen.height - 2));
        let hints = [("Enter", "keep"), ("Tab", "next"), ("Esc", "close")];
        let inside = frame(canvas, screen, size, "Players and result", &hints);
        let inside = draw_problem(canvas, inside, self.problem.clone());
        for (area, line) in inside.rows().zip(window(lines, self.selected, inside.height)) {
            let (entry, is_selected, place) =
                (self.entries.get(line), line == self.selected, right_of(area, LABEL));
            let label =
                entry.map_or("I played".into(), |it| printable(&it.name).replace("Elo", " Elo"));
            let style = if is_selected { palette.accent.bold() } else { palette.muted };
            canvas.line(area, Span::styled(cut(&label, LABEL - 1), style));
            canvas.target(area, Target::Item(line));
            let choice = match entry {
                None => Some(self.own_side.map_or("neither side".to_owned(), |it| it.to_string())),
                Some(it) if it.name == "Result" => Some(it.field.text().replace('*', "unfinished")),
                Some(_) => None,
            };
            match (choice, entry) {
                (Some(choice), _) => {
                    let style = if is_selected { palette.chosen() } else { Style::new() };
                    canvas.line(place, Span::styled(format!("‹ {choice} ›"), style));
                    canvas
                        .target(Rect { width: place.width.min(2), ..place }, Target::Earlier(line));
                }
                (_, Some(it)) if is_selected => it.field.draw(canvas, place, "", example(&it.name)),
                (_, Some(it)) => canvas.line(place, Line::raw(cut(it.field.text(), place.width))),
                _ => {}
            }
        }
    }
}

fn example(tag: &str) -> &'static str {
    match tag {
        "White" | "Black" => "Surname, first name",
        "WhiteElo" | "BlackElo" => "1850",
        "Date" => "2024-01-31",
        _ => "",
    }
}
