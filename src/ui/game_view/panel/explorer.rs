//! The opening tree: each move of the position, with its games and how they ended.

use arbiter::{
    bot::book::Players,
    engine::{Color, Position},
};
use ratatui::{
    layout::Rect,
    style::{Color as Ink, Style},
    text::{Line, Span},
};

use super::graph::shades;
use crate::{
    collections::collection::database::{Tally, Tree},
    counted::counted,
    printable::printable,
    profile::my_games::MY_GAMES,
    ui::{
        activity::Context,
        canvas::{Canvas, below, cut, right_of, row, wrap},
        commands::Action,
        game_view::exploring::masters_in_words,
        input::mouse::Target,
        services::explorer::Answer,
        widgets::hints::button,
    },
};

const MOVE: u16 = 6;
const NARROWEST_BAR: u16 = 6;
const RATING: u16 = 5;
/// The title, two moves and the count of games.
const FEWEST_ROWS: u16 = 4;

pub fn draw(canvas: &mut Canvas, area: Rect, position: &Position, cx: &Context) {
    let (palette, explorer) = (&canvas.look.palette, &cx.services.explorer);
    if explorer.shows_built_in() {
        return draw_built_in(canvas, area, position, cx);
    }
    let title = explorer.games().map_or(MY_GAMES.to_owned(), |it| it.title());
    let title = explorer.shown_book().map_or(title, |it| it.title().to_owned());
    canvas.line(area, Span::styled(cut(&title, area.width), Style::new().bold()));
    let area = match explorer.answer(position).and_then(|it| it.0.faults()) {
        Some(faults) => draw_faults(canvas, area, &faults),
        None => area,
    };
    let (text, style) =
        match explorer.answer(position).map(|(it, is_current)| (&it.tree, is_current)) {
            None => (
                explorer
                    .progress
                    .map_or("Reading the games…".into(), |it| format!("Indexing, {it}%")),
                palette.muted,
            ),
            Some((Err(error), _)) => (printable(&error.to_string()).into_owned(), palette.bad),
            Some((Ok(tree), _)) if tree.all.games == 0 => {
                ("No game reaches this position.".into(), palette.muted)
            }
            Some((Ok(tree), is_current)) => {
                return draw_tree(canvas, below(area, 1), tree, is_current, cx);
            }
        };
    canvas.lines(below(area, 1), wrap(&Line::styled(text, style), area.width));
}

/// The masters have a tree of their own where there is room, and else a line or two.
fn draw_built_in(canvas: &mut Canvas, area: Rect, position: &Position, cx: &Context) {
    let Some((Answer { tree: Ok(tree), built_in: Some((players, masters)), .. }, is_current)) =
        cx.services.explorer.answer(position)
    else {
        return;
    };
    let (muted, has_masters) = (canvas.look.palette.muted, masters.all.games > 0);
    let mut draw = |area: Rect, players: Players, tree: &Tree| {
        canvas.line(area, Span::styled(cut(&players.to_string(), area.width), Style::new().bold()));
        draw_tree(canvas, below(area, 1), tree, is_current, cx);
    };
    if has_masters && area.height >= 16 {
        let height = area.height * 3 / 5;
        draw(Rect { height: height - 1, ..area }, *players, tree);
        return draw(below(area, height), Players::Masters, masters);
    }
    let mut lines = wrap(&Line::styled(masters_in_words(masters), muted), area.width);
    lines.truncate(if has_masters {
        area.height.saturating_sub(FEWEST_ROWS + 1).into()
    } else {
        0
    });
    let height = area.height - lines.len() as u16;
    draw(Rect { height, ..area }, *players, tree);
    canvas.lines(below(area, height), lines);
}

/// At the foot, and cut to one line where room is short. Gives the area that is left.
fn draw_faults(canvas: &mut Canvas, area: Rect, faults: &str) -> Rect {
    let (style, room) = (canvas.look.palette.muted, area.height.saturating_sub(FEWEST_ROWS));
    let mut lines = wrap(&Line::styled(faults, style), area.width);
    if lines.len() > usize::from(room / 2) {
        lines = vec![Line::styled(cut(faults, area.width).to_string(), style)];
    }
    let height = area.height - room.min(lines.len() as u16);
    canvas.lines(below(area, height), lines);
    Rect { height, ..area }
}

/// The last position's tree stands until the next comes, and takes no clicks meanwhile.
fn draw_tree(canvas: &mut Canvas, area: Rect, tree: &Tree, is_current: bool, cx: &Context) {
    let muted = canvas.look.palette.muted;
    let games = tree.all.games.to_string().len().max(if area.width >= 40 { 5 } else { 1 }) as u16;
    // The built-in tree has no ratings or dates.
    let is_built_in = cx.services.explorer.shows_built_in();
    let spare =
        if is_built_in { 0 } else { area.width.saturating_sub(MOVE + games + 1 + NARROWEST_BAR) };
    let rating = if spare >= RATING { RATING } else { 0 };
    let date = [(11, 26), (8, 16), (5, 5)]
        .into_iter()
        .find(|it| spare - rating >= it.1)
        .map_or(0, |it| it.0);
    let bar = area.width.saturating_sub(MOVE + games + 1 + rating + date);
    let text =
        |canvas: &mut Canvas, area: Rect, [name, count, rated, last]: [&str; 4], style: Style| {
            let [games, rating, date] = [games, rating, date].map(usize::from);
            canvas
                .line(area, Span::styled(format!("{name:<0$}{count:>games$}", MOVE.into()), style));
            let last: String = last.chars().take(date.saturating_sub(1)).collect();
            let rest = format!("{:>rating$} {last}", if rating > 0 { rated } else { "" });
            canvas.line(
                right_of(area, area.width.saturating_sub((rating + date) as u16)),
                Span::styled(rest, muted),
            );
        };
    let bar_in = |area: Rect| Rect { width: bar, ..right_of(area, MOVE + games + 1) };
    let mut rest = area;
    if area.height > 6 && area.width >= 40 {
        text(canvas, rest, ["Move", "Games", "Elo", "Last"], muted);
        let legend = if tree.is_estimate() {
            ""
        } else if bar >= 18 {
            "White, draw, Black"
        } else {
            "Results"
        };
        canvas.line(bar_in(rest), Line::styled(legend, muted).centered());
        rest = below(rest, 1);
    }
    let shown = tree.branches.len().min(rest.height.saturating_sub(1).into());
    for (area, branch) in rest.rows().zip(&tree.branches[..shown]) {
        let tally = &branch.tally;
        let rating = tally.rating().map(|it| it.to_string()).unwrap_or_default();
        let last = tally.last_played().unwrap_or_default();
        text(
            canvas,
            area,
            [&cut(&branch.san, MOVE), &tally.games.to_string(), &rating, &last],
            Style::new(),
        );
        match branch.estimate {
            Some(share) => {
                canvas.line(bar_in(area), Span::styled(format!(" about {share}%"), muted))
            }
            None => draw_results(canvas, bar_in(area), tally),
        }
        if is_current {
            canvas.target(area, Target::Branch(branch.mv));
        }
    }
    let (foot, all) = (row(rest, shown as u16), counted(tree.all.games, "game"));
    let more = counted(tree.branches.len() - shown, "more move");
    let label =
        if foot.width as usize >= all.len() + 7 { format!("list {all}") } else { all.clone() };
    if tree.is_estimate() {
        return canvas
            .line(foot, Span::styled(cut(&format!("An estimate: only {all}"), foot.width), muted));
    }
    match is_built_in || cx.services.explorer.shown_book().is_some() {
        true => canvas.line(foot, Span::styled(&all, muted)),
        false => button(canvas, foot, &cx.keymap, Action::Reaching, &label),
    }
    if shown < tree.branches.len() && label.len() + more.len() + 4 <= foot.width.into() {
        canvas.line(right_of(foot, foot.width - more.len() as u16), Span::styled(more, muted));
    }
}

/// White's wins, the draws and Black's wins, each with its share where that fits.
fn draw_results(canvas: &mut Canvas, area: Rect, tally: &Tally) {
    let (Some(widths), Some(shares)) = (tally.shares(area.width.into()), tally.shares(100)) else {
        return;
    };
    let (dark, has_color) = (shades(canvas, Color::Black), canvas.look.palette.has_color());
    let light = shades(canvas, Color::White);
    let grey = match dark.bg {
        Some(Ink::Indexed(_)) => light.bg(Ink::Indexed(245)),
        _ => light.bg(Ink::Cyan),
    };
    let mut rest = area;
    for ((width, share), (style, sign)) in
        widths.into_iter().zip(shares).zip([(light, "+"), (grey, "="), (dark, "-")])
    {
        let (part, label) = (Rect { width: width as u16, ..rest }, format!("{share}%"));
        let style = if has_color { style } else { Style::new() };
        canvas.fill(part, if has_color { " " } else { sign }, style);
        if label.len() < width as usize {
            canvas.line(
                right_of(part, (part.width - label.len() as u16) / 2),
                Span::styled(label, style),
            );
        }
        rest = right_of(rest, part.width);
    }
}
