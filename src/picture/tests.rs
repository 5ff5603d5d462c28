use std::collections::HashSet;

use arbiter::{
    engine::{Color, Piece, Role},
    game::{Game, ShapeColor},
    notation::pgn::Reader,
};

use super::{
    colors::Squares,
    diagram::{Diagram, Style},
    figure::{Figure, Placed, SIDE},
    file::{self, Animation},
    indexed::Indexed,
    pixels::{Pixels, View},
};

const SQUARE: View = View { square: (40, 40), corner: (0, 0), size: (40, 40) };
const BOARD: View = View { size: (320, 320), ..SQUARE };

fn game(text: &str) -> Game {
    Reader::new(text.as_bytes()).next().unwrap().unwrap().game
}

fn on_light(figure: Figure) -> Vec<[u8; 3]> {
    let ground = Figure::Ground(Squares::default().of(true));
    Pixels::of(&[ground.at((0, 0)), figure.at((0, 0))], SQUARE).colors().collect()
}

#[test]
fn every_piece_and_sign_is_drawn_and_differs_from_the_others() {
    let pieces = Color::ALL
        .into_iter()
        .flat_map(|side| Role::ALL.map(|it| Figure::Piece(Piece::new(side, it))));
    let labels = "abcdefgh12345678".chars().map(|it| Figure::Label(it, [0, 0, 0, 255]));
    let badges = "!?×| ".chars().map(|it| Figure::Badge(it, [0, 0, 0, 255]));
    let marks = [
        Figure::Glow,
        Figure::Shadow,
        Figure::Dot,
        Figure::Corners,
        Figure::Diamond,
        Figure::Star,
        Figure::Ground([0; 4]),
    ];
    let figures = Vec::from_iter(pieces.chain(labels).chain(badges).chain(marks));
    assert_eq!(
        HashSet::<_>::from_iter(figures.iter().map(|&it| on_light(it))).len(),
        figures.len()
    );
}

#[test]
fn a_white_piece_has_a_dark_outline() {
    for role in Role::ALL {
        let colors = on_light(Figure::Piece(Piece::new(Color::White, role)));
        assert!(colors.iter().filter(|it| it[0] < 100).count() > 50, "{role}");
    }
}

#[test]
fn an_arrow_is_known_to_every_square_that_it_touches() {
    for (right, down) in (0..8).flat_map(|x| (0..8).map(move |y| (x * SIDE, y * SIDE))).skip(1) {
        let arrow = Figure::Arrow { right, down, color: ShapeColor::Red }.at((0, 0));
        let inked = (0..)
            .zip(Pixels::of(&[arrow], BOARD).colors().collect::<Vec<_>>())
            .filter(|(_, it)| it[0] > 0);
        let squares = HashSet::<(i32, i32)>::from_iter(
            inked.map(|(at, _)| (at % 320 / 40 * SIDE, at / 320 / 40 * SIDE)),
        );
        assert!(squares.contains(&(right, down)));
        assert!(squares.iter().all(|&it| Placed::seen_from(arrow, it).is_some()), "{right} {down}");
    }
}

#[test]
fn few_colours_keep_the_squares_exact() {
    let game = game("1. e4 {[%cal Ga1h8,Rb1c3] [%csl Yd4]} *");
    let pixels =
        Pixels::of(&Diagram::of_game(&game, game.main_end()).figures(Style::default()), BOARD);
    let Indexed { palette, indices } = Indexed::of(&pixels);
    for (color, index) in pixels.colors().zip(indices) {
        let is_square = [true, false].iter().any(|&it| Squares::default().of(it)[..3] == color);
        let error = color.iter().zip(palette[usize::from(index)]).map(|(a, b)| a.abs_diff(b)).max();
        assert!(error.unwrap() <= if is_square { 0 } else { 40 }, "{color:?}");
    }
}

#[test]
fn the_frames_of_a_gif_add_up_to_each_position() {
    let (game, style) = (
        game("1. e4 {[%cal Ga1h8]} e5 2. Nf3 -- 3. Bc4 -- 4. O-O *"),
        Style { side: 40, ..Style::default() },
    );
    let bytes = file::gif(&Animation::of_game(&game).unwrap(), style);
    let (mut decoder, mut shown) = (gif::Decoder::new(&bytes[..]).unwrap(), vec![0_u8; 320 * 320]);
    for id in [arbiter::game::NodeId::START].into_iter().chain(game.main_line()) {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &index) in frame.buffer.iter().enumerate() {
            shown[(top + at / width) * 320 + left + at % width] =
                frame.palette.as_ref().unwrap()[3 * usize::from(index) + 2];
        }
        let wanted = Pixels::of(&Diagram::of_game(&game, id).figures(style), BOARD);
        let wrong =
            wanted.colors().zip(&shown).filter(|(color, blue)| color[2].abs_diff(**blue) > 40);
        assert!(wrong.count() < 20);
    }
    assert!(decoder.read_next_frame().unwrap().is_none());
}

#[test]
fn a_name_stays_text_in_an_svg() {
    let mut game = game("1. e4 *");
    game.set_tag("White", "</title><script>a&b\u{1}");
    let svg = file::svg(&Diagram::of_game(&game, game.main_end()), Style::default());
    assert!(svg.contains("<title>&lt;/title&gt;&lt;script&gt;a&amp;b") && !svg.contains(['\u{1}']));
}
