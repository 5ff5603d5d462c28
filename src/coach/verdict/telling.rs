//! The words for a win that has been proved.

use arbiter::{
    bot::lead,
    engine::{Bitboard, Move, Position, Role},
};

use crate::coach::{
    analyst::{Prize, Win},
    cause::Slip,
    danger::en_prise,
    played_line::Winnings,
    reason::{Claim, Reason, Won},
    sentence::{Sentence, named, sentence, takes, the, this, variation},
    tactics::{Finding, counts},
    theme::Theme,
};

/// "Nc7+, which forks the king and the rook on a8 and wins a rook", or "mate in 2: ...".
pub fn object(win: &Win) -> Sentence {
    let (start, moves) = (&win.line.positions[0], &win.line.moves);
    let first = named(start, moves[0]);
    match (&win.prize, win.point()) {
        (Prize::Mate(1), _) => sentence!["mate in 1: ", first],
        (&Prize::Mate(count), _) if is_spelled_out(win, count) => {
            sentence![format!("mate in {count}: "), variation(start, moves)]
        }
        (Prize::Mate(count), _) => {
            sentence![format!("mate within {count} moves, starting with "), first]
        }
        _ => sentence![first, ", which ", deed(win)],
    }
}

/// A long mate is for the board to show.
fn is_spelled_out(win: &Win, count: usize) -> bool {
    count <= 4 && win.line.mate() == Some(count)
}

/// With no clause of its own: "mate with Qxf7#", "a fork with Nc7+", "to take the rook on e8".
pub fn in_brief(win: &Win) -> Sentence {
    let first = named(&win.line.positions[0], win.line.moves[0]);
    match (&win.prize, win.point().filter(|it| it.ply == 0).and_then(|it| it.theme.prepared())) {
        (Prize::Mate(1), _) => sentence!["mate with ", first],
        (Prize::Mate(moves), _) => sentence![format!("mate in {moves}, starting with "), first],
        (_, Some(tactic)) => sentence![tactic, " with ", first],
        _ if win.line.moves[0].promotion().is_some() => "to promote".into(),
        _ => match win.line.capture(0) {
            Some(mv) => format!("to take {}", the(&win.line.positions[0], mv.to())).into(),
            None => sentence!["to win material with ", first],
        },
    }
}

/// What its first move does, with that move as the subject.
pub fn deed(win: &Win) -> Sentence {
    let (positions, moves) = (&win.line.positions, &win.line.moves);
    let rest = |end: usize| variation(&positions[1], &moves[1..end]);
    let later = |it: &Finding| {
        let key = named(&positions[it.ply], moves[it.ply]);
        sentence![": after ", rest(it.ply), ", ", key, " ", it.deed.clone()]
    };
    match (&win.prize, win.point()) {
        (Prize::Mate(1), _) => "is checkmate".into(),
        (&Prize::Mate(count), _) if is_spelled_out(win, count) => {
            sentence![format!("mates in {count}: "), variation(&positions[0], moves)]
        }
        (Prize::Mate(count), _) => format!("mates within {count} moves").into(),
        (Prize::Material(..), Some(it)) if it.ply == 0 && it.theme == Theme::Promotion => {
            it.deed.clone()
        }
        (prize, Some(it)) if it.ply > 0 && it.theme == Theme::Promotion => {
            let won = match prize {
                Prize::Material(_, won) => format!(" and {won}"),
                _ => String::new(),
            };
            sentence![format!("gets a pawn through{won}: "), rest(it.ply + 1)]
        }
        (Prize::Material(pawns, _), Some(it))
            if it.ply == 0
                && it.theme == Theme::HangingPiece
                && win.line.material_won(0) == pawns * 100 =>
        {
            it.deed.clone()
        }
        (Prize::Material(_, won), Some(it)) if it.ply == 0 => {
            it.deed.clone().and_also(won.to_string())
        }
        (Prize::Material(_, won), Some(it)) => sentence![won.to_string(), later(it)],
        (Prize::Material(_, won), None) => match win.line.prize() {
            Some((ply, square)) if ply > 0 => {
                let last =
                    (ply..moves.len()).rfind(|&it| win.line.material_won(it) > 0).unwrap_or(ply);
                let prize = the(&positions[0], square);
                sentence![format!("goes after {prize} and {won}: "), rest(last + 1)]
            }
            Some((_, square)) => takes(the(&positions[0], square)).and_also(won.to_string()),
            None => won.to_string().into(),
        },
        (Prize::Pressure(_), Some(it)) if it.ply > 0 => {
            sentence!["prepares ", it.theme.prepared().unwrap_or("a combination"), later(it)]
        }
        (Prize::Pressure(_), Some(it)) => match it.payoff.filter(|&ply| ply > 0 && it.is_hunt()) {
            Some(ply) => sentence![it.deed.clone(), ": ", rest(ply + 1)],
            None => it.deed.clone(),
        },
        (Prize::Pressure(_), None) => match win.line.prize() {
            Some((0, square)) => takes(the(&positions[0], square)),
            Some((ply, square)) => {
                sentence![format!("goes after {}: ", the(&positions[0], square)), rest(ply + 1)]
            }
            None => Sentence::default(),
        },
    }
}

/// A reason with the win's themes, squares, line and claim. `base` is where its material is counted from.
pub fn reason(win: &Win, base: &Position, text: Sentence) -> Reason {
    let (start, first, side) = (&win.line.positions[0], win.line.moves[0], win.line.attacker());
    let (mut text, mut actors, mut victims) = (text, Bitboard::from(first.to()), Bitboard::EMPTY);
    let won = match win.prize {
        Prize::Mate(moves) => {
            victims |= start.king(!side);
            if let Some(pattern) = win.point() {
                text = text.and(pattern.deed.clone());
            }
            Some(Won::Mate(moves))
        }
        Prize::Material(pawns, _) | Prize::Pressure(pawns) => {
            match win.point() {
                Some(it) if it.ply == 0 => (actors, victims) = (it.actors, it.victims),
                Some(it) => (actors, victims) = (actors | it.actors, it.victims),
                None => victims = win.line.prize().map(|it| it.1).into_iter().collect(),
            }
            let said = match &win.prize {
                Prize::Material(_, Winnings::Unnamed) => Some(1),
                Prize::Material(..) => Some(pawns),
                _ => None,
            };
            said.map(|pawns| Won::Material(pawns - (lead(start, side) - lead(base, side))))
        }
    };
    let mut reason = Reason::new(win.theme(), text).about(actors & !victims, victims);
    reason.add_themes(win.themes());
    let claims =
        Vec::from_iter(won.map(|won| Claim { start: *start, line: win.line.moves.clone(), won }));
    Reason { line: win.line.moves.clone(), claims, mate_in: win.line.mate(), ..reason }
}

/// For a win that follows a move which was played in `before`.
pub fn allowed(win: &Win, before: &Position, played: Move, base: &Position) -> Reason {
    allowed_or_ignored(win, before, played, base, false)
}

/// The same, where a search may have shown that the win was threatened before the move.
pub fn allowed_or_ignored(
    win: &Win,
    before: &Position,
    played: Move,
    base: &Position,
    was_threatened: bool,
) -> Reason {
    let (after, first) = (&win.line.positions[0], win.line.moves[0]);
    let told = |text| reason(win, base, text);
    let victims = told(Sentence::default()).victims;
    let slip = Slip { before, played, replies: &win.line, victims };
    let cause = match win.theme() {
        _ if was_threatened => slip.left_hanging(),
        Theme::TrappedPiece => slip.took_retreat().or_else(|| slip.cause()),
        _ => slip.cause(),
    };
    let theme = win.point().filter(|it| it.ply == 0 && it.payoff == Some(0)).map(|it| it.theme);
    let is_plain = matches!(
        theme,
        Some(Theme::HangingPiece | Theme::LosingExchange | Theme::Outnumbered | Theme::Material)
    );
    let (square, reply) = (first.to(), named(after, first));
    let answer = match (&win.prize, theme) {
        (Prize::Material(..), Some(Theme::HangingPiece))
            if before.captured_by(played).is_none() =>
        {
            sentence![reply, " wins it"]
        }
        (Prize::Material(_, won), _) if is_plain => sentence![reply, format!(" {won}")],
        _ if is_plain && square == played.to() && before.captured_by(played).is_some() => {
            sentence![reply, " ", takes(format!("the {}", played.role()))]
        }
        _ if is_plain => sentence![reply, " ", takes("it")],
        _ => sentence![reply, " ", deed(win)],
    };
    if let Some(cause) = cause {
        let start = slip.in_words(cause);
        let mut reason = told(match win.prize {
            Prize::Mate(_) => sentence![start, "."].and(this(sentence!["allows ", object(win)])),
            _ if is_plain && cause.square() == square => sentence![start, ": now ", answer, "."],
            _ => sentence![start, ". Now ", named(after, first), " ", deed(win), "."],
        });
        // A named tactic says more than the guard that let it in.
        let is_nameless = is_plain
            || win.theme() == Theme::Material
            || first.to() == cause.square()
                && after.captured_by(first).is_some()
                && !matches!(win.prize, Prize::Mate(_));
        reason.theme = cause.theme().filter(|_| is_nameless).or(reason.theme);
        reason.add_themes(cause.theme());
        reason.victims |= Bitboard::from(cause.square()) & !reason.actors;
        return reason;
    }
    let piece = the(after, square);
    let odds = counts(after, square).filter(|_| theme == Some(Theme::Outnumbered));
    let odds = odds.map(|it| format!(", with {it}")).unwrap_or_default();
    let is_moved = square == played.to();
    told(match before.captured_by(played) {
        _ if !is_plain && matches!(win.prize, Prize::Mate(_)) => {
            this(sentence!["allows ", object(win)])
        }
        _ if !is_plain && was_threatened && win.point().is_some_and(|it| it.ply == 0) => {
            this(sentence!["ignores the threat of ", object(win)])
        }
        _ if !is_plain
            && !is_moved
            && victims.contains(played.to())
            && first.role() != Role::King =>
        {
            this(sentence!["walks into ", object(win)])
        }
        _ if !is_plain => this(sentence!["allows ", object(win)]),
        Some(taken) if is_moved => {
            sentence![format!("The {taken} on {square} is defended: "), answer, "."]
        }
        _ if is_moved && theme == Some(Theme::HangingPiece) => {
            this(sentence![format!("leaves {piece} undefended: "), answer])
        }
        _ if is_moved => {
            sentence![format!("The {} is not safe on {square}{odds}: ", played.role()), answer, "."]
        }
        _ if en_prise(before, before.turn()).contains(square) => {
            this(sentence![format!("ignores the threat to {piece}{odds}: "), answer])
        }
        _ if theme == Some(Theme::HangingPiece) => {
            this(sentence![format!("leaves {piece} undefended: "), answer])
        }
        _ => this(sentence![format!("exposes {piece}{odds}: "), answer]),
    })
}

/// `last` is the move before the win, whose capture it may only be taking back.
pub fn missed(win: &Win, last: Option<(&Position, Move)>) -> Reason {
    let (start, first) = (&win.line.positions[0], win.line.moves[0]);
    let owed = last.map_or(0, |(before, _)| lead(before, start.turn()) - lead(start, start.turn()));
    let takes_back = last.is_some_and(|(_, mv)| mv.to() == first.to()) && owed >= win.worth();
    let mut reason = match takes_back {
        true => {
            let deed = takes(format!("back {}", the(start, first.to())));
            let text = this(sentence!["misses ", named(start, first), ", which ", deed]);
            Reason { theme: Some(Theme::Recapture), ..reason(win, start, text) }
                .about(first.from(), first.to())
        }
        false => reason(win, start, this(sentence!["misses ", object(win)])),
    };
    reason.add_themes(reason.theme);
    Reason { is_missed: true, ..reason }
}

pub fn stronger(win: &Win) -> Sentence {
    sentence!["Stronger still was ", object(win), "."]
}
