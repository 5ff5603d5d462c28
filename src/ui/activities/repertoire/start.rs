//! Reading a repertoire, and starting to drill it or to spar from it.

use super::state::RepertoireActivity;
use crate::{
    collections::{error::OpenError, repertoire::RepertoireFile, source::Source},
    profile::{repertoire_progress::RepertoireProgress, repertoires::follow_games},
    training::{
        practice::Record,
        repertoire::{Cards, Session, Sides},
        schedule::day_of,
    },
    ui::{
        activities::local_game,
        activity::{Command, Context},
        dialogs::waiting::wait_for,
        job::Worker,
        notice::Notice,
        practice::{warning, with_record},
        services::saver::{Save, Subject, warning_of},
    },
};

const FILES: Subject = Subject("the list of your repertoires");

pub fn read(
    source: Source,
    sides: Sides,
    cx: &mut Context,
    then: impl FnOnce(Result<RepertoireFile, OpenError>, &mut Context) + 'static,
) {
    let encoding = cx.user.places.encoding;
    let read = move |worker: &Worker<_>| {
        RepertoireFile::read(source, encoding, sides.only(), worker.stop.clone())
    };
    wait_for(cx, "Reading the repertoire", read, |file| Command::new(|cx| then(file, cx)));
}

pub fn start(file: RepertoireFile, cx: &mut Context) {
    start_some(file, None, None, cx);
}

/// With a `limit`, only so many moves are asked.
pub fn start_some(
    file: RepertoireFile,
    limit: Option<usize>,
    then: Option<Command>,
    cx: &mut Context,
) {
    let (today, cards) = (day_of(cx.today), cards(cx));
    let begin = move |record: Record, _: &_| {
        let mut session = Session::new(file.repertoire.clone(), cards(&file, record), today);
        limit.into_iter().for_each(|it| session.limit(it));
        RepertoireActivity::new(file, session)
    };
    with_record(cx, "Reading your progress", begin, |drill, damage, cx| {
        remember(&drill.file, cx);
        let warning = damage.or(warning(&drill.file.faults));
        let arrive = Command::on_board(|activity, cx| {
            cx.notice = warning;
            then.into_iter().for_each(|it| it.run(activity, cx));
        });
        cx.show(drill, Some(arrive));
    });
}

/// The work of finding what is due in a file, with what the latest games show.
fn cards(cx: &Context) -> impl Fn(&RepertoireFile, Record) -> Cards + Send + use<> {
    let (folders, mine, today) = (cx.user.folders.clone(), cx.user.my_games(), cx.today);
    move |file, mut record| {
        follow_games(folders.as_ref(), &[file], &mine(), &mut record, today);
        record.moves
    }
}

fn remember(file: &RepertoireFile, cx: &mut Context) {
    if let (Source::File(path), sides) = (file.source.clone(), file.repertoire.sides) {
        let note = move |folders: &_, _| {
            warning_of(RepertoireProgress::update(folders, |it| it.note_file(&path, sides)))
        };
        cx.services.saver.save(FILES, Save::change(note));
    }
}

pub fn spar(file: RepertoireFile, cx: &mut Context) {
    spar_at(file, None, cx);
}

/// Against an opponent of the person's rating, unless another is given.
pub fn spar_at(file: RepertoireFile, rating: Option<u16>, cx: &mut Context) {
    let (today, cards, mut rng) = (day_of(cx.today), cards(cx), cx.rng.fork());
    let usual = cx.user.rating_or_usual();
    remember(&file, cx);
    let choose = move |record: Record, _: &_| {
        let rating = rating.or(record.rating.map(|it| it.number)).unwrap_or(usual);
        (file.repertoire.sparring(&cards(&file, record), today, rating, &mut rng), rating)
    };
    with_record(cx, "Choosing a line", choose, |(sparring, rating), _, cx| match sparring {
        Some(sparring) => local_game::spar(sparring, rating, cx),
        None => cx.notify(Notice::plain("This repertoire has no line to play.")),
    });
}
