//! What the day holds. It is worked out in the background, and only while home shows.

use jiff::civil::Date;

use crate::{
    counted::counted,
    profile::{
        accounts,
        folders::Folders,
        settings::Settings,
        workout::{self, Gathered, gather_facts},
    },
    training::workout::plan,
    ui::{
        activity::{Command, Context, Request},
        commands::Action,
        dialogs::waiting::{after_saving, wait_for},
        job::{Worker, newest},
        notice::{Notice, Tone, capitalized},
        practice::warning,
        services::today::Outlook,
    },
};

fn look(folders: Option<&Folders>, settings: &Settings, today: Date) -> Outlook {
    let Gathered { facts, new_games, mut problems } = gather_facts(folders, settings, today, None);
    let begun = folders.map(|it| workout::load(it, today)).transpose();
    let begun = begun.map_err(|it| problems.push(it.to_string())).ok().flatten().flatten();
    let is_done = begun.as_ref().is_some_and(|it| it.next_part().is_none());
    let tomorrow = today.tomorrow().ok().filter(|_| is_done).map(|date| {
        plan(&gather_facts(folders, settings, date, None).facts, date, settings.minutes.0)
    });
    Outlook {
        new_games: if begun.is_some() { 0 } else { new_games },
        workout: begun.unwrap_or_else(|| plan(&facts, today, settings.minutes.0)),
        tomorrow,
        puzzle_rating: facts.record.earned_puzzle_rating(),
        days_running: facts.record.days_running(today),
        has_practised: !facts.record.days.is_empty()
            || facts.record.earned_puzzle_rating().is_some(),
        has_accounts: folders
            .and_then(|it| accounts::load(it).ok())
            .is_some_and(|it| !it.is_empty()),
        rating_in_games: facts.games.rating,
        homework: facts.homework,
        problems,
    }
}

fn looking(cx: &Context) -> impl FnOnce(&Worker<Outlook>) -> Outlook + Send + use<> {
    let (folders, settings, today) = (cx.user.folders.clone(), cx.settings().clone(), cx.today);
    move |_| look(folders.as_ref(), &settings, today)
}

/// Takes the outlook when it comes, and asks for a new one if anything may have changed it.
pub fn refresh(cx: &mut Context) {
    if cx.is_spoken {
        return;
    }
    if let Some(outlook) = newest(&mut cx.services.today.looking) {
        let known = cx.services.today.outlook.as_ref().map(|it| &it.problems);
        if let Some(warning) =
            warning(&outlook.problems).filter(|_| known != Some(&outlook.problems))
        {
            cx.notify(warning);
        }
        cx.services.today.outlook = Some(outlook);
    }
    let state = Some((cx.switches(), cx.closed_dialogs(), cx.today));
    let today = &cx.services.today;
    if today.looked_at != state && today.looking.is_none() && cx.services.saver.is_settled(None) {
        let work = looking(cx);
        (cx.services.today.looking, cx.services.today.looked_at) =
            (Some(cx.jobs.start(work)), state);
    }
}

/// For a start on an unfinished game, which hides home. It says nothing once the person has begun.
pub fn remind(cx: &mut Context) {
    if cx.is_spoken {
        return;
    }
    let work = looking(cx);
    let (mut job, state) = (cx.jobs.start(work), (cx.switches(), cx.closed_dialogs()));
    cx.request(Request::Later(Box::new(move |_| {
        let outlook = job.take()?;
        Some(Command::new(move |cx| {
            let is_idle = (cx.switches(), cx.closed_dialogs()) == state && cx.hand.held.is_none();
            let is_owed = (outlook.has_practised || !outlook.homework.is_empty())
                && outlook.tomorrow.is_none()
                && cx.fair_play_limit().is_none();
            if let Some(warning) = warning(&outlook.problems) {
                cx.notify(warning);
            } else if is_idle && is_owed && cx.notice.is_none() {
                let (length, contents) = headline(&outlook);
                let text =
                    format!("{contents}: {length}. Press {} for that.", cx.key_for(Action::Today));
                cx.notify(Notice::new(Tone::Plain, "Today", text));
            }
        }))
    })));
}

/// Says what the day holds, and goes on.
pub fn say(cx: &mut Context, then: Command) {
    let work = looking(cx);
    let tell = |outlook: Outlook| {
        Command::on_board(move |activity, cx| {
            let (length, contents) = headline(&outlook);
            let said = Notice::plain(format!("Today, {length}. {contents}."));
            warning(&outlook.problems).into_iter().chain([said]).for_each(|it| cx.announce(it));
            then.run(activity, cx);
        })
    };
    after_saving(
        cx,
        None,
        Command::new(move |cx| wait_for(cx, "Reading your progress", work, tell)),
    );
}

/// How long it is, and what is in it.
pub fn headline(outlook: &Outlook) -> (String, String) {
    let Outlook { workout, new_games, tomorrow, .. } = outlook;
    let contents = capitalized(&workout.contents());
    match tomorrow {
        Some(next) => ("done".to_owned(), format!("Tomorrow: {}", next.contents())),
        None if workout.is_begun() => {
            (counted(workout.minutes_left(), "minute") + " left", contents)
        }
        None if *new_games > 0 => (
            counted(workout.minutes, "minute"),
            format!("{}, {}", counted(*new_games, "new game"), workout.contents()),
        ),
        None => (counted(workout.minutes, "minute"), contents),
    }
}
