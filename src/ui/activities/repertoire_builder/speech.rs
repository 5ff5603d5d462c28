//! The builder in words.

use arbiter::{engine::Move, notation::san};

use super::{
    choosing::SUGGESTED,
    state::{RepertoireBuilder, Row},
};
use crate::{
    coach::{openings, sentence::numbered},
    counted::counted,
    training::repertoire::{
        MOVES_COUNTED,
        building::{Choice, Choices, Reply},
    },
    ui::{
        activity::Context,
        commands::Action,
        notice::{Notice, Tone},
    },
};

pub fn label(it: &RepertoireBuilder, row: Row) -> String {
    match row {
        Row::Move(mv) => san::write(it.game.position(), mv),
        Row::Board => "Another move".to_owned(),
        Row::Remove(mv) => format!("Take {} out", san::write(it.game.position(), mv)),
        Row::FromGames => "Start from my games".to_owned(),
        Row::Suggest => format!("Choose {SUGGESTED} moves for me"),
    }
}

/// How common the position is.
pub fn how_often(it: &RepertoireBuilder) -> Option<String> {
    let met = it.building.own_games.get(it.building.side, it.game.position());
    let met = met.map(|it| format!(", and in {} of yours", it.games)).unwrap_or_default();
    match 1.0 / it.page.reach {
        ..1.01 => None,
        ..1.7 => Some(format!("In most games{met}")),
        games @ ..1000.0 => Some(format!("In 1 game of {games:.0}{met}")),
        _ => Some(format!("In very few games{met}")),
    }
}

pub fn covered(it: &RepertoireBuilder) -> String {
    let moves = it.building.repertoire.questions_as(it.building.side);
    format!("{:.0}% covered, by {}", 100.0 * it.page.covered, counted(moves, "move"))
}

fn of_choice(it: &RepertoireBuilder, choice: &Choice, cx: &Context) -> String {
    let (candidate, mut after) = (&choice.candidate, it.game.clone());
    after.play(candidate.mv).ok();
    let name = openings::name(&after).filter(|&new| Some(new) != openings::name(&it.game));
    let purpose = it.purposes.get(&candidate.mv).map(|it| it.said(cx.voice(false)));
    let masters = candidate.masters.map(|share| match share {
        0.005.. => format!("{:.0}% of masters play it.", 100.0 * share),
        _ => "Masters avoid it.".to_owned(),
    });
    let own = (choice.own_games > 0)
        .then(|| format!("You did in {}.", counted(choice.own_games, "game")));
    let doubt = (!candidate.is_sound()).then(|| "The engine doubts it.".to_owned());
    let parts = [name.map(|it| format!("{}.", it.name)), purpose, doubt, masters, own];
    Vec::from_iter(parts.into_iter().flatten()).join(" ")
}

fn of_reply(reply: &Reply) -> String {
    let share = 100.0 * reply.chance;
    let answer = if reply.is_answered { "You have an answer." } else { "You have no answer yet." };
    match reply.games {
        0 => format!("By an estimate, {share:.0}% play it. {answer}"),
        games => format!("{share:.0}% play it, going by its {}. {answer}", counted(games, "game")),
    }
}

fn of_move(it: &RepertoireBuilder, mv: Move, cx: &Context) -> Option<String> {
    match &it.page.choices {
        Choices::Own(all) => Some(of_choice(it, all.iter().find(|it| it.candidate.mv == mv)?, cx)),
        Choices::Theirs(all) => all.iter().find(|it| it.mv == mv).map(of_reply),
    }
}

pub fn status(it: &RepertoireBuilder, cx: &Context) -> Notice {
    let text = match it.selected_row() {
        None => format!(
            "Play your move on the board. {} goes back to the list.",
            cx.key_for(Action::Cancel)
        ),
        Some(Row::Move(mv)) => format!(
            "{}: {}",
            numbered(it.game.position(), &[mv]),
            of_move(it, mv, cx).unwrap_or_default()
        ),
        Some(Row::Board) => "Play any move on the board.".to_owned(),
        Some(Row::Remove(_)) => "What follows it goes too.".to_owned(),
        Some(Row::FromGames) => {
            "Takes the moves that you usually play, if they are sound.".to_owned()
        }
        Some(Row::Suggest) => "Answers the likeliest replies with sound, usual moves.".to_owned(),
    };
    Notice::new(Tone::Plain, "", text)
}

pub fn lines(it: &RepertoireBuilder, cx: &Context) -> Vec<String> {
    let situation = &it.page.situation;
    let mut lines = Vec::from_iter(it.done.iter().map(|it| format!("{it}.")));
    lines.push(format!("Of the other side's first {MOVES_COUNTED} moves, {}.", covered(it)));
    let often = how_often(it).map(|it| format!(" {it}.")).unwrap_or_default();
    lines.push(match situation.last() {
        None => "The start.".to_owned(),
        Some(_) => format!("After {}.{often}", numbered(situation.start(), situation.moves())),
    });
    for (number, &row) in (1..).zip(it.rows.iter().filter(|it| **it != Row::Board)) {
        let mut text = format!("{number}: {}.", label(it, row));
        if let (Row::Move(mv), Choices::Own(all)) = (row, &it.page.choices)
            && let Some(choice) = all.iter().find(|it| it.candidate.mv == mv)
        {
            let games = counted(choice.candidate.played.games(), "game");
            text.extend(choice.is_known.then_some(" It is in your repertoire."));
            text.extend(
                choice
                    .candidate
                    .score(situation)
                    .map(|it| format!(" It scores {it:.0}% in {games}.")),
            );
            text += &format!(" About {} to learn after it.", counted(choice.to_learn, "move"));
        }
        if let Row::Move(mv) = row {
            text.extend(of_move(it, mv, cx).map(|it| format!(" {it}")));
        }
        lines.push(text);
    }
    lines.push(format!(
        "Type a number or any move. {} skips this position.",
        cx.key_for(Action::StepForward)
    ));
    lines
}
