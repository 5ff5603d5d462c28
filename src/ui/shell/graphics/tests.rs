use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::Rect;

use crate::ui::{
    look::{Abilities, TerminalName},
    shell::{app::Message, painter::Painter, view},
    tests::driver::Driver,
};

const KITTY: Abilities =
    Abilities { has_kitty: true, has_sixel: false, name: None, cell: Some((9, 18)) };
const SIXEL: Abilities = Abilities { has_kitty: false, has_sixel: true, ..KITTY };
const WEZTERM: Abilities = Abilities { name: Some(TerminalName::WezTerm), ..KITTY };

struct Terminal {
    driver: Driver,
    painter: Painter,
}

impl Terminal {
    fn new(abilities: Abilities) -> Terminal {
        let mut driver = Driver::new();
        driver.send(Message::Abilities(abilities));
        Terminal { driver, painter: Painter::default() }
    }

    /// What is sent after some keys.
    fn after(&mut self, keys: &str) -> String {
        let app = &self.driver.press(keys).app;
        let frame = self
            .painter
            .frame(Rect::new(0, 0, 80, 24), |buffer| view::draw(app, &mut None, buffer));
        String::from_utf8(frame.unwrap()).unwrap()
    }
}

fn kitty_counts(bytes: &str) -> [usize; 3] {
    ["a=t,", "a=p,", "a=d,"].map(|it| bytes.matches(it).count())
}

#[test]
fn kitty_gets_each_tile_once_and_then_only_where_to_put_it() {
    let mut terminal = Terminal::new(KITTY);
    // Twenty kinds of piece on a square, two kinds of empty square, and the cursor.
    assert_eq!(kitty_counts(&terminal.after("")), [23, 64, 0]);
    assert_eq!(kitty_counts(&terminal.after("Up")), [1, 2, 2]);
    assert_eq!(kitty_counts(&terminal.after("Down")), [0, 2, 2]);
    assert_eq!(kitty_counts(&terminal.after("")), [0, 0, 0]);
}

#[test]
fn a_dialog_takes_the_pictures_under_it_away_and_gives_them_back() {
    let mut terminal = Terminal::new(KITTY);
    terminal.after("");
    let [_, placed, removed] = kitty_counts(&terminal.after("?"));
    assert!(removed - placed >= 40, "{placed} {removed}");
    assert_eq!(kitty_counts(&terminal.after("Esc"))[1..], [removed, placed]);
}

#[test]
fn no_picture_outlives_a_new_size_or_the_setting() {
    let mut terminal = Terminal::new(KITTY);
    terminal.after("");
    terminal.painter.forget();
    let again = terminal.after("");
    assert_eq!(again[..again.find("\x1b[2J").unwrap()].matches("d=I").count(), 23);
    let text = terminal.after("S Up Up Up Up Up Right");
    assert!(kitty_counts(&text) == [0, 0, 23] && text.contains('♞'));
}

#[test]
fn a_sixel_fills_its_square_exactly_in_the_squares_own_colour() {
    let mut terminal = Terminal::new(SIXEL);
    assert_eq!(terminal.after("").matches("\x1bP0;1q\"1;1;36;36#0;2;").count(), 64);
    terminal.after("Up");
    let step = terminal.after("Up");
    assert_eq!(step.matches("\x1bP").count(), 2);
    assert!(step.contains(&format!("#0;2;72;55;39{}\x1b\\", ["#0!36~$"; 6].join("-"))), "{step:?}");
}

#[test]
fn wezterm_gets_a_png_of_the_size_that_is_announced() {
    let frame = Terminal::new(WEZTERM).after("");
    let files = Vec::from_iter(frame.split("\x1b]1337;File=").skip(1));
    assert_eq!(files.len(), 64);
    for file in files {
        let (head, data) = file.split_once('\x07').unwrap().0.split_once(':').unwrap();
        let png = BASE64_STANDARD.decode(data).unwrap();
        assert_eq!(
            head,
            format!("inline=1;size={};width=4;height=2;preserveAspectRatio=0", png.len())
        );
        assert_eq!(tiny_skia::Pixmap::decode_png(&png).unwrap().width(), 36);
    }
}

#[test]
fn a_piece_slides_for_a_moment_and_then_nothing_wakes() {
    let mut terminal = Terminal::new(KITTY);
    let mut frames = vec![terminal.after("Enter Up Up Enter")];
    while terminal.driver.app.next_tick().is_some() {
        assert!(frames.len() < 12);
        terminal.driver.after(0.016);
        frames.push(terminal.after(""));
    }
    assert!(frames.iter().filter(|it| it.contains("a=p,")).count() > 4);
    assert_eq!(Driver::new().press("Enter Up Up Enter").app.next_tick(), None);
}

#[test]
fn a_terminal_without_pictures_gets_none() {
    for abilities in [Abilities::default(), Abilities { cell: None, ..SIXEL }] {
        let frame = Terminal::new(abilities).after("");
        assert!(frame.contains('♞') && !frame.contains("\x1bP") && !frame.contains("\x1b_"));
    }
}
