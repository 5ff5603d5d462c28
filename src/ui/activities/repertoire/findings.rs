//! Listing a repertoire's gaps, its losing moves and the games that left it, and opening one on the board.

use std::sync::{Arc, atomic::AtomicBool};

use crate::{
    coach::{analyst::Analyst, searcher::Searcher},
    collections::{
        collection::{Query, database::again_if_damaged},
        players::games_of,
        repertoire::RepertoireFile,
        source::Source,
    },
    counted::counted,
    profile::{my_games::MY_GAMES, repertoires::title},
    training::repertoire::{compare::Gap, game_of},
    ui::{
        activities::analysis::Analysis,
        activity::{Command, Context, Provenance},
        commands::Action,
        dialogs::{
            menu::Menu,
            progress::with_progress_bar,
            waiting::{or_tell, wait_for},
        },
        job::Worker,
        notice::{Notice, Tone},
        services::explorer::{ExploreError, Games},
    },
};

const MOST_LISTED: usize = 20;
/// In characters. The start of a longer line is left out on the screen.
const LONGEST_LINE: usize = 32;

/// The open file, unless that is the repertoire itself.
fn other_games(file: &RepertoireFile, cx: &Context) -> Option<Games> {
    let is_own = |source: &Source| match (source, file.in_file.first()) {
        (Source::File(path), Some(Some(own))) => own.is_in(path),
        _ => *source == file.source,
    };
    cx.services.explorer.file.clone().filter(|it| !is_own(&it.database.source))
}

/// A line and a few words on it, as a row of a menu.
pub fn line_label(line: &str, words: &str, cx: &Context) -> String {
    let mut starts = line
        .match_indices(' ')
        .map(|(at, _)| &line[at + 1..])
        .filter(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    match starts.find(|it| it.len() + 2 <= LONGEST_LINE) {
        _ if cx.is_spoken => format!("{line}: {words}"),
        Some(end) if line.len() > LONGEST_LINE => {
            format!("{:<LONGEST_LINE$}  {words}", format!("… {end}"))
        }
        _ => format!("{line:<LONGEST_LINE$}  {words}"),
    }
}

pub fn list_gaps(file: Arc<RepertoireFile>, cx: &mut Context) {
    let games = other_games(&file, cx).unwrap_or_else(|| cx.services.explorer.mine(&cx.user));
    let held = file.clone();
    let find = move |worker: &Worker<_>| -> Result<_, ExploreError> {
        let query = Query::parse(&games.words)?;
        let gaps = again_if_damaged(|| {
            let database = games.database.get(&worker.stop, &|_| {})?;
            held.gaps(&database, &query, MOST_LISTED, &worker.stop)
        })?;
        Ok((games.title(), gaps))
    };
    wait_for(cx, "Looking for gaps", find, |found| {
        Command::new(move |cx| match found {
            Err(error) => cx.notify(Notice::bad("Cannot look for gaps", error)),
            Ok((title, gaps)) if gaps.is_empty() => {
                let advice =
                    if title == MY_GAMES { " Open a file of games to look there." } else { "" };
                cx.notify(Notice::plain(format!(
                    "No reply in {title} is without an answer.{advice}"
                )))
            }
            Ok((title, gaps)) => {
                let mut menu = Menu::new(format!("Gaps, by {title}"), "Close");
                for gap in gaps {
                    let file = file.clone();
                    menu.add(
                        line_label(&gap.line, &gap.in_words(), cx),
                        Command::new(move |cx| open_gap(&file, &gap, cx)),
                    );
                }
                cx.open(menu);
            }
        })
    });
}

/// Opens the repertoire's own game with the reply added, ready for an answer.
fn open_gap(file: &RepertoireFile, gap: &Gap, cx: &mut Context) {
    let mut game = file.repertoire.games[gap.place.game].clone();
    game.go_to(gap.place.node);
    game.play(gap.mv).ok();
    let title = format!("{}, game {}", file.source.name(), gap.place.game + 1);
    let mut play =
        Analysis::new(game, &title, file.in_file[gap.place.game].clone()).facing(gap.side);
    play.0.outline.is_shown = true;
    if other_games(file, cx).is_some() && !cx.is_spoken {
        cx.services.explorer.show_file();
    }
    let save = cx.key_for(Action::Save);
    show(play, format!("Play your answer. {save} then puts it in the file."), cx);
}

/// Over the games of the open file that have the person's name, or else over My games.
pub fn list_departures(file: Arc<RepertoireFile>, cx: &mut Context) {
    let (games, name) = (other_games(&file, cx), cx.settings().name.clone());
    let (mine, words) = (cx.user.my_games(), cx.services.explorer.mine(&cx.user).words);
    let (encoding, sides) = (cx.user.places.encoding, file.repertoire.sides);
    let find = move |worker: &Worker<_>| -> Result<_, ExploreError> {
        let source = games.map(|it| it.database.source).filter(|it| matches!(it, Source::File(_)));
        let input =
            source.filter(|_| !name.is_empty()).and_then(|it| it.input_without_waiting().ok());
        let text = input.map(|it| it.bounded(worker.stop.clone(), u64::MAX).games(encoding).0);
        if let Some(filed) = text.and_then(|it| games_of(it, &name).ok()) {
            return Ok(file.repertoire.departures(filed.into_iter().map(|it| (it.game, it.side))));
        }
        let mine = mine().matching(&Query::parse(&words)?)?.into_iter();
        let mine = mine.filter(|it| sides.has(it.side)).take_while(|_| !worker.is_stopped());
        Ok(file.repertoire.departures(mine.filter_map(|it| Some((it.load().ok()?, it.side)))))
    };
    wait_for(cx, "Looking through your games", find, move |departures| {
        or_tell("Cannot look through your games", departures, move |departures, cx| {
            if departures.is_empty() {
                return cx.notify(Notice::plain(format!(
                    "None of your games as {sides} has left this repertoire."
                )));
            }
            let mut menu = Menu::new("Where my games left it", "Close");
            for departure in departures.into_iter().take(MOST_LISTED) {
                let (words, line) = (departure.in_words(), departure.line);
                let play =
                    Analysis::new(departure.example, "A game that left the repertoire", None)
                        .facing(departure.side);
                menu.add(
                    line_label(&line, &words, cx),
                    Command::new(move |cx| show(play, format!("{line}: {words}."), cx)),
                );
            }
            cx.open(menu);
        })
    });
}

pub fn check(file: RepertoireFile, cx: &mut Context) {
    let repertoire = file.repertoire.clone();
    let find = move |stop: &Arc<AtomicBool>, progress: &dyn Fn(f32)| {
        repertoire.losing_moves(&mut Analyst::new(&mut Searcher::for_the_coach(), stop), progress)
    };
    with_progress_bar(cx, "Repertoire", "Checking each of your moves…", find, |found| {
        or_tell("Warning", found, move |found, cx| {
            if found.is_empty() {
                let moves = counted(file.repertoire.questions(), "move");
                return cx.notify(Notice::new(
                    Tone::Good,
                    "Sound",
                    format!("None of your {moves} loses."),
                ));
            }
            let mut menu = Menu::new("Your moves that lose", "Close");
            for losing in found {
                let (name, reason) = (losing.verdict.quality.name(), losing.verdict.whole());
                let said = Notice::bad(name, reason.text.said(cx.voice(false)))
                    .pointing_at(&reason, true, None);
                let side = !losing.line.position().turn();
                let play =
                    Analysis::new(game_of(&losing.line), &title(&file.source), None).facing(side);
                let then = Some(Command::new(|cx| cx.notify(said)));
                let open = Command::new(|cx| cx.switch(Box::new(play), Provenance::Shown, then));
                menu.add(line_label(&losing.moves(), name, cx), open);
            }
            cx.open(menu);
        })
    });
}

fn show(play: Analysis, said: String, cx: &mut Context) {
    let then = Some(Command::new(|cx| cx.notify(Notice::plain(said))));
    cx.switch(Box::new(play), Provenance::Shown, then);
}
