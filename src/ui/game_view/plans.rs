//! The plans of a position in the panel, with the chosen one drawn on the board.

use arbiter::{
    bot::Situation,
    engine::Position,
    game::{Game, ShapeColor},
};
use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};

use crate::{
    coach::{
        analyst::Analyst,
        plans::{Explanation, Plan, explain},
        searcher::Searcher,
        sentence::{Voice, capitalized},
    },
    ui::{
        activity::{Command, Context, Dialog, Reply},
        board::marks::Marks,
        canvas::{Canvas, below, cut, row, wrap},
        commands::Action,
        dialogs::waiting::{or_tell, wait_for},
        input::{key::Key, mouse::Target},
        job::Worker,
        layout::Layout,
        notice::Notice,
        rules::Rules,
        widgets::{hints::draw_hints, selection::moved_selection},
    },
};

struct PlanPage {
    /// The game may go on beneath it.
    position: Position,
    found: Explanation,
    voice: Voice,
    /// The overview comes before the plans.
    selected: usize,
}

pub fn open(game: &Game, voice: Voice, cx: &mut Context) {
    let (situation, asked) = (Situation::of(game, game.current()), game.clone());
    let (position, tablebases) = (*game.position(), cx.user.tablebases.clone());
    let find = move |worker: &Worker<_>| {
        let mut searcher = Searcher::for_the_coach_with(tablebases.as_ref());
        explain(&mut Analyst::for_game(&asked, &mut searcher, &worker.stop), &situation)
    };
    wait_for(cx, "Thinking", find, move |found| {
        or_tell("Warning", found, move |found, cx| match cx.is_spoken {
            true => cx.notify(Notice::plain(found.sentences(voice).join(" "))),
            false => cx.open(PlanPage { position, found, voice, selected: 0 }),
        })
    });
}

impl PlanPage {
    fn plan(&self) -> Option<&Plan> {
        self.found.plans.get(self.selected.checked_sub(1)?)
    }
}

impl Dialog for PlanPage {
    fn key(&mut self, key: Key, action: Option<Action>, _: &mut Context) -> Reply {
        let moved = moved_selection(self.selected, 1 + self.found.plans.len(), key, action);
        self.selected = moved.unwrap_or(self.selected);
        match action {
            _ if moved.is_some() => Reply::Stay,
            Some(Action::Choose | Action::Plan) => Reply::Close,
            Some(action) => Reply::Done(Command::act(action)),
            None => Reply::Stay,
        }
    }

    fn click(&mut self, target: Target, _: &mut Context) -> Reply {
        if let Target::Item(index) = target {
            self.selected = index;
        }
        Reply::Stay
    }

    /// The overview has each side's first plan.
    fn mark(&self, marks: &mut Marks, rules: Rules) {
        marks.cursor = None;
        let plans = &self.found.plans;
        let firsts = [self.position.turn(), !self.position.turn()]
            .map(|side| plans.iter().find(|it| it.side == side));
        let shown = if self.selected == 0 { firsts } else { [self.plan(), None] };
        for plan in shown.into_iter().flatten().filter(|_| rules.board() == self.position.board()) {
            let color = if plan.side == self.position.turn() {
                ShapeColor::Green
            } else {
                ShapeColor::Blue
            };
            plan.moves.iter().for_each(|(_, mv)| marks.arrow(mv.from(), mv.to(), color));
            for &square in plan.squares.iter().skip(1).filter(|_| self.selected > 0) {
                marks.arrow(square, square, ShapeColor::Red);
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, layout: &Layout, _: &Context) {
        let (area, palette) = (layout.panel, &canvas.look.palette);
        canvas.target(canvas.area(), Target::OutsideDialog);
        for area in [area, layout.footer] {
            canvas.clear(area);
            canvas.target(area, Target::Nothing);
        }
        let name =
            self.found.structure.map_or("The position".to_owned(), |it| capitalized(&it.name));
        let titles =
            Vec::from_iter([name].into_iter().chain(self.found.plans.iter().map(Plan::title)));
        // A low panel has room for only the chosen title.
        let shown =
            if area.height >= 15 { 0..titles.len() } else { self.selected..self.selected + 1 };
        for (line, index) in area.rows().zip(shown.clone()) {
            let (pointer, style) = if index == self.selected {
                ("›", palette.chosen())
            } else {
                (" ", Style::new())
            };
            canvas.fill(line, " ", style);
            canvas.line(
                line,
                Span::styled(cut(&format!("{pointer} {}", titles[index]), area.width), style),
            );
            canvas.target(line, Target::Item(index));
        }
        canvas.rule(row(area, shown.len() as u16));
        let body = below(area, shown.len() as u16 + 1);
        draw_paragraphs(
            canvas,
            body,
            &self.plan().map_or(self.found.overview.clone(), |it| vec![it.message(self.voice)]),
        );
        let arrows = if canvas.look.unicode { "↑↓" } else { "Arrows" };
        draw_hints(
            canvas,
            layout.footer,
            &[(arrows.to_owned(), "each plan"), ("Esc".to_owned(), "back to the board")],
            1,
        );
    }
}

/// As many whole ones as fit, with gaps between them if there is room.
fn draw_paragraphs(canvas: &mut Canvas, mut area: Rect, paragraphs: &[String]) {
    let wrapped = Vec::from_iter(paragraphs.iter().map(|it| wrap(&Line::raw(it), area.width)));
    let gap = u16::from(
        wrapped.iter().map(|it| it.len() + 1).sum::<usize>() <= usize::from(area.height) + 1,
    );
    for (index, lines) in wrapped.into_iter().enumerate() {
        let height = lines.len() as u16;
        if index == 0 || height <= area.height {
            canvas.lines(area, lines);
            area = below(area, height + gap);
        }
    }
}
