//! Talking to the opponent.

use crossterm::event::KeyCode;

use crate::{
    online::game::{LONGEST_CHAT, PlayerAction},
    play::Remote,
    profile::settings::Settings,
    ui::{
        activity::{Context, Dialog, Reply},
        canvas::{Canvas, below},
        commands::Action,
        dialogs::settings::adopt,
        game_view::chat_lines,
        input::key::Key,
        layout::Layout,
        services::links::link::Link,
        widgets::{frame::frame, line_field::LineField},
    },
};

const MOST_SPOKEN: usize = 10;

/// Gives a sentence that says so.
pub fn set_muted(is_muted: bool, cx: &mut Context) -> &'static str {
    adopt(Settings { chat: !is_muted, ..cx.settings().clone() }, cx);
    if is_muted { "The chat is muted." } else { "The chat is on." }
}

pub fn spoken(link: Option<&Link>) -> String {
    let last =
        link.iter().flat_map(|it| it.chat.iter().skip(it.chat.len().saturating_sub(MOST_SPOKEN)));
    let lines = last.map(|(name, text)| format!("{name}: {text}"));
    lines
        .reduce(|one, other| one + " / " + &other)
        .unwrap_or("Nothing has been said. \"say TEXT\" does.".to_owned())
}

pub struct Chat {
    remote: Remote,
    field: LineField,
}

impl Chat {
    pub fn new(remote: Remote) -> Chat {
        Chat { remote, field: LineField::new(LONGEST_CHAT) }
    }
}

impl Dialog for Chat {
    fn key(&mut self, key: Key, _: Option<Action>, cx: &mut Context) -> Reply {
        match (key.code, self.field.text().trim()) {
            (KeyCode::Enter, text) => {
                if let Some(link) =
                    cx.services.links.of_mut(&self.remote).filter(|_| !text.is_empty())
                {
                    link.send(PlayerAction::Say(text.to_owned()));
                }
                return Reply::Close;
            }
            (KeyCode::Tab, _) => _ = set_muted(cx.settings().chat, cx),
            _ => _ = self.field.key(key),
        }
        Reply::Stay
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str, _: &mut Context) -> bool {
        self.field.paste(text.trim()).ok();
        true
    }

    /// Between the two clocks, with the board in view.
    fn draw(&self, canvas: &mut Canvas, layout: &Layout, cx: &Context) {
        let size = (
            layout.panel.width.saturating_sub(6).max(30),
            layout.panel.height.saturating_sub(8).clamp(3, 14),
        );
        let (title, switch) =
            if cx.settings().chat { ("Chat", "mute") } else { ("Chat, muted", "unmute") };
        let inside =
            frame(canvas, layout.panel, size, title, &[("Enter", "send"), ("Tab", switch)]);
        let rows = inside.height.saturating_sub(1);
        let lines = cx
            .services
            .links
            .of(&self.remote)
            .map(|it| {
                chat_lines(&Vec::from_iter(it.chat.clone()), canvas.look, (inside.width, rows))
            })
            .unwrap_or_default();
        canvas.lines(below(inside, rows - lines.len() as u16), lines);
        self.field.draw(canvas, below(inside, rows), "› ", "Say something");
    }
}
