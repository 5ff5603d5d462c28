//! Putting a workout's next step on the board.

use arbiter::{bot::Rating, engine::Color};

use super::summary;
use crate::{
    collections::{courses::BuiltIn, source::Source},
    play::{Plan, Seat},
    profile::new_game,
    training::{
        lesson::Goal,
        mistake::MistakeAttempt,
        practice::{LessonStep, Record, Work},
        workout::{NewReply, Part, Task, Workout},
    },
    ui::{
        activities::{
            homework::{self, HomeworkActivity},
            lesson::{self, LessonActivity},
            local_game,
            mistake::MistakeActivity,
            puzzle, repertoire,
            repertoire_builder::{self, Target},
        },
        activity::{Command, Context, Request},
        browser::my_games,
        commands::Action,
        dialogs::waiting::wait_for,
        job::Worker,
        notice::{Notice, Tone},
        practice::{self, finish_step, save_place, with_record},
        services::today::Running,
    },
};

/// A step that is about to be shown.
struct Step {
    running: Running,
    /// The part of the step before it.
    last_part: Option<usize>,
    warning: Option<Notice>,
}

/// After the last step comes the summary.
pub fn show(
    workout: Workout,
    is_daily: bool,
    last_part: Option<usize>,
    warning: Option<Notice>,
    cx: &mut Context,
) {
    let Some(part) = workout.next_part() else { return end(&workout, is_daily, cx) };
    let Part { task, done, habit, .. } = workout.parts[part].clone();
    let running = Running { workout, is_daily, part, step: done, switches: 0 };
    let step = Step { running, last_part, warning };
    match task {
        Task::Repertoire { path, sides, .. } => {
            let (source, count) = (Source::File(path), step.running.part().left());
            repertoire::read(source, sides, cx, move |file, cx| match file {
                Ok(file) => repertoire::start_some(file, Some(count), Some(step.arrival()), cx),
                Err(error) => step.pass_over(count, Some(error.to_string()), cx),
            })
        }
        Task::Homework { id, count } => homework::load(id, cx, move |loaded, cx| match loaded {
            Ok(it) if it.work.left(&it.assignment) > 0 && !it.is_put_aside => {
                cx.show(HomeworkActivity::new(it), Some(step.arrival()))
            }
            other => step.pass_over(count - done, other.err().map(|it| it.to_string()), cx),
        }),
        Task::Replies(replies) => {
            let NewReply { path, sides, .. } = replies[done].clone();
            let Some(line) = replies[done].line() else { return step.pass_over(1, None, cx) };
            let target = Target::new(path, sides, line.position().turn(), Some(line));
            repertoire_builder::open(target, cx, |opened, cx| match opened {
                Ok(builder) => cx.show(builder, Some(step.arrival())),
                Err(error) => step.pass_over(1, Some(error.to_string()), cx),
            })
        }
        Task::Mistakes(mut mistakes) => {
            let mistake = mistakes.swap_remove(done);
            let (key, rating) = (mistake.key, cx.settings().experience.rating());
            let judge =
                move |worker: &Worker<_>| MistakeAttempt::new(mistake, rating, &worker.stop);
            wait_for(cx, "Thinking", judge, move |attempt| {
                Command::new(move |cx| match attempt {
                    Ok(Some(attempt)) => {
                        cx.show(MistakeActivity::new(attempt), Some(step.arrival()))
                    }
                    Ok(None) => {
                        practice::note(Work::FalseAlarm { key }, cx);
                        step.pass_over(1, None, cx)
                    }
                    Err(error) => step.pass_over(1, Some(error.to_string()), cx),
                })
            })
        }
        Task::Lessons(lessons) => match BuiltIn::named(&lessons[done].name) {
            Some(it) => cx.show(LessonActivity::of(it), Some(step.arrival())),
            None => step.pass_over(1, None, cx),
        },
        Task::LessonPuzzles { lesson, .. } => {
            match BuiltIn::named(&lesson.name).and_then(|it| Some((it.puzzle_theme()?, it.title())))
            {
                Some((theme, title)) => puzzle::start_of_theme(theme, title, step.arrival(), cx),
                None => step.pass_over(1, None, cx),
            }
        }
        Task::MissedPuzzles(puzzles) => match puzzles[done].puzzle() {
            Ok(missed) => puzzle::start_missed(missed, step.arrival(), cx),
            Err(error) => step.pass_over(1, Some(error.to_string()), cx),
        },
        Task::NewPuzzles(_) => puzzle::start_new(habit, step.arrival(), cx),
        Task::Endgame { lesson, step: at } => match BuiltIn::named(&lesson.name) {
            Some(built_in) => show_endgame(built_in, at, step.arrival(), cx),
            None => step.pass_over(1, None, cx),
        },
        Task::Review { game } => match game.try_into() {
            Ok(key) => {
                // If the game has gone, the next try goes on without it.
                step.save_as_done(1, cx);
                let arrival = step.arrival();
                let review = Command::new(|cx| {
                    cx.request(Request::Act(Action::Review));
                    cx.request(Request::Run(arrival));
                });
                my_games::open(key, Some(review), cx)
            }
            Err(_) => step.pass_over(1, None, cx),
        },
        Task::Game => show_game(step.arrival(), cx),
    }
}

/// The puzzles of a lesson lead back into the course.
fn end(workout: &Workout, is_daily: bool, cx: &mut Context) {
    let practised = match workout.parts.first().map(|it| &it.task) {
        Some(Task::LessonPuzzles { lesson, .. }) if !is_daily => BuiltIn::named(&lesson.name),
        _ => None,
    };
    let Some(built_in) = practised else { return summary::open(is_daily, cx) };
    cx.services.today.running = None;
    cx.open(lesson::way_on("Practice finished", built_in));
}

impl Step {
    /// What is done once the step is on the board.
    fn arrival(self) -> Command {
        Command::new(move |cx| {
            let Step { running, last_part, warning } = self;
            let (place, steps) = running.place();
            let why = Some(running.part().why.as_str()).filter(|_| last_part != Some(running.part));
            let text = match why {
                // The screen has the place above the panel.
                _ if cx.is_spoken => {
                    Some(format!("{place} of {steps}. {}", why.unwrap_or_default()))
                }
                why => why.map(str::to_owned),
            };
            let notice = text.map(|it| Notice::new(Tone::Plain, running.title(), it.trim_end()));
            cx.notice = warning.or(cx.notice.take()).or(notice);
            cx.services.today.running = Some(Running { switches: cx.switches(), ..running });
        })
    }

    /// Gives the workout with so many more steps done, and has that saved.
    fn save_as_done(&self, steps: usize, cx: &mut Context) -> Workout {
        let mut running = self.running.clone();
        running.workout.parts[running.part].done += steps;
        if running.is_daily {
            save_place(&running.workout, cx);
        }
        running.workout
    }

    /// Goes on without steps that cannot be shown.
    fn pass_over(self, steps: usize, why: Option<String>, cx: &mut Context) {
        let workout = self.save_as_done(steps, cx);
        let warning = why.map(|it| Notice::bad("Skipped", it)).or(self.warning);
        show(workout, self.running.is_daily, self.last_part, warning, cx);
    }
}

/// The theme counts as done once each of its positions has been solved, on whatever days.
fn show_endgame(built_in: BuiltIn, at: usize, arrival: Command, cx: &mut Context) {
    let prepare = move |record: Record, _: &_| {
        let mut lesson = LessonActivity::of(built_in);
        let is_text = Vec::from_iter(lesson.lesson.steps.iter().map(|it| it.goal == Goal::Read));
        let is_solved =
            |step| record.has_solved_endgame(LessonStep { name: built_in.name.to_owned(), step });
        for (step, solved) in lesson.solved.iter_mut().enumerate() {
            *solved = step != at && (is_text[step] || is_solved(step));
        }
        // The text that leads up to a position comes with it.
        let texts = is_text.iter().take(at).rev().take_while(|&&it| it).count();
        lesson.go_to(at - texts);
        lesson
    };
    with_record(cx, "Reading your progress", prepare, |lesson, _, cx| {
        cx.show(lesson, Some(arrival))
    });
}

fn show_game(arrival: Command, cx: &mut Context) {
    let folders = cx.user.folders.clone();
    let choose = move |record: Record, _: &_| {
        let last = folders.as_ref().and_then(new_game::load).map(|it| it.opponent);
        let side = record.experience.is_beginner().then_some(Color::White);
        Plan { opponent: opponent(&record, last), side, ..Plan::default() }
    };
    with_record(cx, "Reading your progress", choose, |plan, _, cx| {
        // The game is saved and resumed as any other, so starting it is the whole step.
        let begun = Command::on_board(|activity, cx| {
            arrival.run(activity, cx);
            finish_step(cx);
        });
        local_game::show_then(plan, Some(begun), cx);
    });
}

fn opponent(record: &Record, last: Option<Seat>) -> Seat {
    match (record.rating, last, record.experience) {
        (Some(own), ..) => Seat::Rated(own.suggestion()),
        (None, Some(seat @ Seat::Level(_)), experience) if experience.is_beginner() => seat,
        (None, _, experience) => Seat::suited_to(experience)
            .unwrap_or_else(|| Seat::Rated(Rating::near(record.puzzle_rating.number))),
    }
}
