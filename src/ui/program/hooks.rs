//! The commands that lead to another activity, and the services' share of each event.

use super::{class, engines, new_game::ask_for_new_game, openings, preparing, teaching, worksheet};
use crate::{
    collections::{puzzles::Selection, source::Source},
    online::lichess::address::Address,
    play::Plan,
    ui::{
        activities::{
            self, analysis, builder, drill, editor, guess, homework,
            lesson::{self, LessonActivity},
            local_game::LocalGame,
            puzzle, repertoire_builder,
        },
        activity::{Activity, Command, Context, Request},
        browser::{game_list, importing, my_games, opening, picker::Picker, report},
        commands::{Action, Group},
        dialogs::{game_fields::position_here, menu::Menu, waiting::after_saving},
        experience::ask_once,
        game_view::GameView,
        home, improvement,
        lobby::{access::address_in, lichess, local_network},
        online::{fetching, following, menu, reading},
        rules::Rules,
        shell::{app::Hooks, autosave::GAME},
        workout,
    },
};

pub static HOOKS: Hooks = Hooks {
    activity: |saved| {
        saved.map_or_else(|| Box::new(LocalGame::default()) as _, activities::for_snapshot)
    },
    objection,
    act,
    paste: |text, cx| match address_in(&text, cx) {
        Some(address) => reading::open_address(address, cx),
        None => opening::open_pasted(text, cx),
    },
    update: |cx| {
        following::update_links(cx);
        game_list::update_closed(cx);
        let switches = cx.switches();
        cx.services.today.pass_time(cx.now, switches);
        report::update_service(cx);
    },
    warning: |cx| {
        let is_on_clock =
            cx.services.links.games.iter().any(|it| it.is_real_time() && it.is_live());
        is_on_clock.then_some("The game goes on, and so does your clock")
    },
    farewell: following::farewell,
};

fn objection(action: Action, cx: &Context) -> Option<&'static str> {
    match action {
        Action::Reload if cx.services.file.source.is_none() => Some("No file is open."),
        // Plain mode's "list" searches My games too.
        Action::Games if game_list::closed(cx).is_none() && !cx.is_spoken => {
            Some("No file of several games is open.")
        }
        Action::Import if !importing::has_file(cx) => Some("Open a file of games first."),
        Action::Profile if cx.services.links.is_playing() => Some("Finish your game online first."),
        _ => None,
    }
}

fn act(action: Action, activity: &mut dyn Activity, cx: &mut Context) {
    let (rules, source) = (activity.rules(), cx.services.file.source.clone());
    match action {
        Action::NewGame => ask_for_new_game(rules, cx),
        Action::Edit => editor::start(rules, cx),
        Action::Train => cx.open(Menu::of_group(Group::Learn)),
        Action::Lessons => lesson::list_lessons(cx),
        Action::Placement => lesson::place(cx),
        Action::Lesson => {
            if let Some(theme) = activity.status(None, cx).and_then(|it| it.theme) {
                lesson::visit(theme, cx);
            }
        }
        Action::LessonPuzzles => {
            let lesson = activity.downcast::<LessonActivity>().and_then(LessonActivity::built_in);
            lesson.into_iter().for_each(|it| workout::practise_lesson(it, cx));
        }
        Action::Endgames => lesson::list_endgames(cx),
        Action::Guess => {
            let analysed = activity.downcast::<analysis::Analysis>().map(|it| it.0.game());
            guess::list_games(analysed.filter(|it| it.main_line().count() > 1).cloned(), cx);
        }
        Action::Home => home::open(rules, cx),
        Action::Today => workout::go_on(cx),
        Action::Progress => improvement::open(cx),
        Action::Puzzles => ask_once(cx, |cx| puzzle::start(Selection::default(), cx)),
        Action::DrillReach => drill::start(drill::DrillKind::Reach, cx),
        Action::DrillLegal => drill::start(drill::DrillKind::Legality, cx),
        Action::Build => builder::start(cx),
        Action::Prepare => preparing::ask(cx),
        Action::Keep => cx.request(Request::Run(GameView::command(|view, cx| {
            repertoire_builder::keep(view, cx)
        }))),
        Action::Repertoire | Action::Spar => {
            let listed = cx.services.explorer.file.as_ref().map(|it| it.database.source.clone());
            let of_game = activity.in_file().map(|it| Source::File(it.path.clone()));
            let open = [of_game.or(source), listed];
            if action == Action::Spar {
                openings::spar(open, cx)
            } else {
                openings::open_menu(open, cx)
            }
        }
        Action::Worksheet => worksheet::ask(cx),
        Action::Assign => teaching::ask_to_assign(cx),
        Action::Collect => teaching::ask_to_collect(cx),
        Action::Homework => homework::choose(activity, cx),
        Action::HandIn => homework::choose_to_hand_in(cx),
        Action::Class => class::open(cx),
        Action::Engines => engines::ask(cx),
        Action::Report => {
            let open = Command::new(|cx| report::open(workout::practise, cx));
            after_saving(cx, Some(GAME), open);
        }
        Action::Online => menu::open(cx),
        Action::Lichess => lichess::go(lichess::Purpose::Lobby, cx),
        Action::Host => cx.open(local_network::host_form(&Plan::default(), position_here(rules))),
        Action::Join => local_network::ask_to_join(cx),
        Action::Fetch => fetching::fetch_new(cx),
        Action::Accounts => fetching::ask_for_accounts(cx),
        Action::Tv => reading::open_address(Address::Tv, cx),
        Action::Broadcasts => reading::ask_for_round(cx),
        Action::Address => reading::ask_for_address(cx),
        Action::DailyPuzzle => reading::open_address(Address::Puzzle(None), cx),
        Action::AllPuzzles => reading::ask_for_puzzles(cx),
        Action::Open => {
            let picker = Picker::new(cx);
            cx.open(picker);
        }
        Action::Reload => source.into_iter().for_each(|it| opening::reload(it, cx)),
        Action::Revert => {
            if let Some(place) = activity.in_file() {
                let title = activity.title().map_or_else(|| place.file_name(), str::to_owned);
                analysis::revert(place.clone(), title, cx);
            }
        }
        Action::MyGames => my_games::list_or_ask(cx),
        Action::Import => importing::ask(cx),
        Action::Games => game_list::reopen(None, cx),
        Action::Reaching => {
            if let Rules::Game(game) = rules {
                game_list::list_reaching(*game.position(), cx);
            }
        }
        _ => {}
    }
}
