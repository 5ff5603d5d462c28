//! What a good move is for.

use arbiter::{
    bot::{Line, Score, Situation, exchange, lead, worth},
    engine::{Bitboard, Move, Position},
};

use super::{Quality, draws, telling};
use crate::coach::{
    analyst::{Analyst, Prize, Win},
    chances::winning,
    danger::material_won,
    endings,
    played_line::PlayedLine,
    reason::Reason,
    searcher::SearchError,
    sentence::{Sentence, named, sentence, takes, the, this, variation},
    strategy::{merits, method},
    theme::Theme,
};

/// The points of winning chances that any other move must lose, for one to be the only move.
const ONLY: f32 = 18.0;
const SHOWN: usize = 5;
/// The weight from which a merit is told in place of a simple threat; and of a pawn won or saved.
const WORTH_TELLING: i32 = 35;
const WEIGHTY: i32 = 40;

/// The point of a line's first move.
pub enum Purpose {
    Wins(Win),
    /// The other side's threat.
    Stops(Win),
    Threatens(Win),
    /// Its text has the move as its subject.
    Other(Reason),
    Unknown,
}

pub fn purpose(
    analyst: &mut Analyst,
    situation: &Situation,
    line: &Line,
    effort: u64,
) -> Result<Purpose, SearchError> {
    let (before, played) =
        (situation.position(), PlayedLine::new(situation.position(), &line.moves));
    let (Some(&mv), Some(after)) = (played.moves.first(), played.positions.get(1)) else {
        return Ok(Purpose::Unknown);
    };
    let other = |theme, text: Sentence, squares: Bitboard| {
        Purpose::Other(Reason::new(theme, text).about(mv.to(), squares & !Bitboard::from(mv.to())))
    };
    let owed = situation
        .last()
        .filter(|(_, last)| last.to() == mv.to())
        .map_or(0, |(position, last)| material_won(position, last));
    let is_mate = matches!(line.score, Score::Mate(1..));
    if owed > 0 && !is_mate && played.net(before) * 100 <= owed {
        return Ok(other(
            Theme::Recapture,
            takes(format!("back {}", the(before, mv.to()))),
            Bitboard::EMPTY,
        ));
    }
    let ending = endings::merit(before, mv);
    if let Some(point) =
        ending.clone().filter(|_| endings::king_and_pawn::lone_pawn(after).is_some())
    {
        return Ok(other(point.theme, point.text, point.squares));
    }
    let textbook = method(&played, 0).or_else(|| {
        endings::into_pawn_ending(&played, line.score).filter(|_| line.score.value() > -100)
    });
    if let Some(point) = textbook.filter(|_| !matches!(line.score, Score::Mate(1..=4))) {
        return Ok(other(point.theme, point.text, point.squares));
    }
    let mut merit = merits(&played, 0).into_iter().next();
    // A small gain or threat does not hide what a move is really for.
    let plan = merit.as_ref().filter(|it| it.theme.is_positional()).map_or(0, |it| it.weight);
    let is_told = |win: &Win| match win.point() {
        _ if is_mate || win.worth() > 1 => true,
        Some(point) if point.ply > 0 && matches!(win.prize, Prize::Pressure(_)) => false,
        _ => win.is_direct() && (played.capture(0).is_some() || !is_small(win) || plan < WEIGHTY),
    };
    if let Some(win) = analyst.win(situation, line, before)?.filter(is_told) {
        return Ok(Purpose::Wins(win));
    }
    if let Some(draw) = draws::resource(before, line).filter(|_| lead(before, before.turn()) < 0) {
        return Ok(Purpose::Other(Reason { text: sentence!["draws by ", draw.text], ..draw }));
    }
    if let Some(threat) = analyst.threat(before, effort)? {
        let remains =
            matches!(line.score, Score::Mate(..=0)) || -played.net(before) >= threat.worth();
        // Taking what would have taken its like is a trade more than a defence.
        let first = threat.line.moves[0];
        let is_mutual = mv.from() == first.to() && worth(mv.role()) == worth(first.role());
        let is_even = played.profit(0) == 0 || exchange(before, mv) == 0;
        let is_trade = mv.to() == first.from() && (threat.worth() == 1 || is_mutual && is_even);
        if !remains && !is_trade {
            let Some(merit) = merit.as_mut().filter(|_| is_small(&threat) && plan >= WEIGHTY)
            else {
                return Ok(Purpose::Stops(threat));
            };
            let threat = named(&threat.line.positions[0], first);
            merit.text = sentence![merit.text.clone(), ", and meets the threat of ", threat];
        }
    }
    if let Some(point) = draws::zugzwang(analyst, &played.cut(1))?.or(ending) {
        return Ok(other(point.theme, point.text, point.squares));
    }
    if played.capture(0).is_none()
        && let Some(threat) = analyst.threat(after, effort)?
    {
        // An attack on a piece that can simply take the attacker is no threat.
        let first = threat.line.moves[0];
        let is_offer = after
            .find_move(first.to(), first.from(), None)
            .is_ok_and(|it| worth(it.role()) == worth(first.role()) && exchange(after, it) >= 0);
        let is_simple = threat.point().is_none_or(|it| it.is_plain())
            && !matches!(threat.prize, Prize::Mate(_));
        match merit.as_mut().filter(|_| is_simple && plan >= WORTH_TELLING) {
            _ if is_offer => {}
            Some(merit) if merit.squares.contains(first.to()) => {}
            Some(merit) => {
                let threat = telling::in_brief(&threat);
                merit.text = sentence![merit.text.clone(), ". It also threatens ", threat];
            }
            None => return Ok(Purpose::Threatens(threat)),
        }
    }
    if before.legal_moves().len() == 1 {
        return Ok(other(Theme::OnlyMove, "is the only legal move".into(), Bitboard::EMPTY));
    }
    Ok(match merit {
        Some(point) if !before.is_check() => other(point.theme, point.text, point.squares),
        Some(point) if point.theme != Theme::KingSafety => {
            other(point.theme, sentence!["gets out of check and ", point.text], point.squares)
        }
        _ if before.is_check() => {
            other(Theme::Defence, "gets out of check".into(), Bitboard::EMPTY)
        }
        _ => Purpose::Unknown,
    })
}

/// A pawn, with no tactic to name.
fn is_small(win: &Win) -> bool {
    win.worth() == 1 && win.point().is_none_or(|it| it.is_plain())
}

/// What a threat is, as the object of a verb: "Qxf7#", "Rxe5, which takes the undefended knight on e5".
pub fn threat_words(threat: &Win) -> Sentence {
    match threat.prize {
        Prize::Mate(1) => named(&threat.line.positions[0], threat.line.moves[0]),
        _ => telling::object(threat),
    }
}

impl Purpose {
    /// Its line starts with the move.
    pub fn reason(&self, before: &Position, line: &[Move]) -> Reason {
        let moves = Vec::from_iter(line.iter().take(SHOWN).copied());
        let of_threat = |threat: &Win, theme, text| {
            let told = telling::reason(threat, &threat.line.positions[0], Sentence::default());
            let reason = Reason::new(theme, text).about(told.actors, told.victims);
            Reason { line: moves.clone(), claims: told.claims, ..reason }
        };
        match self {
            Purpose::Wins(win) => telling::reason(win, before, this(telling::deed(win))),
            Purpose::Stops(threat) => of_threat(
                threat,
                Theme::Defence,
                this(sentence!["meets the threat of ", threat_words(threat)]),
            ),
            Purpose::Threatens(threat) => {
                let theme = if matches!(threat.prize, Prize::Mate(_)) {
                    Theme::MateThreat
                } else {
                    Theme::Tempo
                };
                of_threat(threat, theme, this(sentence!["threatens ", threat_words(threat)]))
            }
            Purpose::Other(reason) => {
                Reason { text: this(reason.text.clone()), line: moves, ..reason.clone() }
            }
            Purpose::Unknown => Reason {
                text: sentence![
                    "No one idea stands out here. Play may go ",
                    variation(before, &moves),
                    "."
                ],
                line: moves,
                ..Reason::default()
            },
        }
    }
}

/// For a move that loses next to nothing. The reason's line starts after it.
pub(super) fn praise(
    analyst: &mut Analyst,
    situation: &Situation,
    best: &Line,
    played: &Line,
    effort: u64,
) -> Result<(Quality, Reason), SearchError> {
    let (before, mv) = (situation.position(), played.moves[0]);
    let purpose = purpose(analyst, situation, played, effort)?;
    let mut reason = purpose.reason(before, &played.moves);
    let is_best = best.moves.first() == Some(&mv);
    let mut quality = if is_best { Quality::Best } else { Quality::Good };
    let mut lead_in = |theme, deed: &str| {
        reason.text = this(deed).and(reason.text.clone().with_subject("It"));
        reason.theme = reason.theme.or(Some(theme));
        reason.add_themes([theme]);
    };
    let is_obvious = matches!(&purpose, Purpose::Other(it) if it.theme == Some(Theme::Recapture))
        || exchange(before, mv) > 0
        || material_won(before, mv) > 100 && exchange(before, mv) == 0
        || played.score == Score::Mate(1);
    if is_best && is_sacrifice(before, mv, played) {
        quality = Quality::Brilliant;
        lead_in(Theme::Sacrifice, "is a sound sacrifice");
    } else if is_best
        && !is_obvious
        && let Some(keeps) = only_move(analyst, situation, mv, effort)?
    {
        quality = Quality::Great;
        lead_in(Theme::OnlyMove, &format!("is the only move that {keeps}"));
    } else if matches!(&purpose, Purpose::Wins(win) if win.worth() > 1)
        && was_new(analyst, situation, played, effort)?
    {
        lead_in(Theme::Punishment, "punishes the last move");
    }
    reason.line.drain(..reason.line.len().min(1));
    Ok((quality, reason))
}

/// It gives up a piece on the spot, and does not get it straight back, in a game that is not yet won.
fn is_sacrifice(before: &Position, mv: Move, line: &Line) -> bool {
    let played = PlayedLine::new(before, &line.moves);
    let side = before.turn();
    let is_down = |plies: usize| {
        played.positions.get(plies).is_some_and(|it| lead(it, side) < lead(before, side))
    };
    let is_accepted = played.moves.get(1).is_some_and(|it| it.to() == mv.to());
    exchange(before, mv) <= -200
        && mv.promotion().is_none()
        && winning(line.score) >= 50.0
        && lead(before, side) < 4
        && (!is_accepted || is_down(3))
}

/// What only this move does, if every other is much worse.
fn only_move(
    analyst: &mut Analyst,
    situation: &Situation,
    mv: Move,
    effort: u64,
) -> Result<Option<&'static str>, SearchError> {
    let mut keeps = None;
    // The first, shorter look rules out nearly all.
    for effort in [effort, 5 * effort] {
        let lines = analyst.lines(situation, effort, 2)?;
        let [first, second] = &lines[..] else { return Ok(None) };
        let [own, other] = [first, second].map(|it| winning(it.score));
        keeps = match own {
            _ if first.moves.first() != Some(&mv) || own - other < ONLY || other > 65.0 => {
                return Ok(None);
            }
            65.0.. => Some("keeps the advantage"),
            _ => Some("holds"),
        };
    }
    Ok(keeps)
}

/// Whether the other side stood far better before its last move.
fn was_new(
    analyst: &mut Analyst,
    situation: &Situation,
    played: &Line,
    effort: u64,
) -> Result<bool, SearchError> {
    let Some((earlier, _)) = situation.last() else { return Ok(false) };
    let theirs = analyst.line(&Situation::new(*earlier), effort)?;
    Ok(winning(played.score) + winning(theirs.score) - 100.0 >= ONLY)
}
