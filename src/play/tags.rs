//! Changing a game's tags and its result, from text as a person types it.

use arbiter::{
    engine::Color,
    game::{Game, Outcome},
};

/// In the order of the form.
pub const USUAL_TAGS: [&str; 9] =
    ["White", "WhiteElo", "Black", "BlackElo", "Result", "Event", "Site", "Date", "Round"];
/// They are written from the game itself.
const DERIVED: [&str; 3] = ["FEN", "SetUp", "Variant"];
pub const RESULTS: [&str; 4] = ["*", "1-0", "1/2-1/2", "0-1"];

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TagError {
    #[error("\"{0}\" is no date. Write one like 2024-01-31, or just 2024.")]
    Date(String),
    #[error("\"{0}\" is no rating. Write a number like 1850.")]
    Rating(String),
    #[error("\"{0}\" is no result. Write 1-0, 0-1, draw, or * for none.")]
    Result(String),
    #[error("The board decides the result of this game. {0}.")]
    Decided(Outcome),
    #[error("{0} follows from the game, and cannot be set.")]
    Derived(String),
    #[error("\"{0}\" cannot name a tag. Use letters, like Annotator.")]
    Name(String),
}

/// The usual tags and the game's others, with their values. One that is not known has none.
pub fn tags(game: &Game) -> Vec<(String, String)> {
    let is_other =
        |name: &&str| !USUAL_TAGS.iter().chain(&DERIVED).any(|it| it.eq_ignore_ascii_case(name));
    let value = |name| match name {
        "Result" => game.result().map_or("*", Outcome::score),
        _ => game.tag(name).filter(|it| !it.trim_matches(['?', '.']).is_empty()).unwrap_or(""),
    };
    let names = USUAL_TAGS.into_iter().chain(game.tags().map(|it| it.0).filter(is_other));
    names.map(|name| (name.to_owned(), value(name).to_owned())).collect()
}

/// An empty value removes the tag.
pub fn set_tag(game: &mut Game, name: &str, value: &str) -> Result<(), TagError> {
    let mut known = USUAL_TAGS.into_iter().chain(DERIVED).chain(["ECO"]);
    let (name, value) =
        (known.find(|it| it.eq_ignore_ascii_case(name)).unwrap_or(name), value.trim());
    match name {
        _ if DERIVED.contains(&name) => return Err(TagError::Derived(name.to_owned())),
        "Result" => set_result(game, value)?,
        _ if value.is_empty() => game.remove_tag(name),
        "Date" => game.set_tag(name, date(value).ok_or(TagError::Date(value.to_owned()))?),
        "WhiteElo" | "BlackElo" if !value.parse().is_ok_and(|it: u16| it < 4000) => {
            return Err(TagError::Rating(value.to_owned()));
        }
        _ if game.tag(name).is_none()
            && !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') =>
        {
            return Err(TagError::Name(name.to_owned()));
        }
        _ => game.set_tag(name, value),
    }
    Ok(())
}

fn set_result(game: &mut Game, value: &str) -> Result<(), TagError> {
    let wanted = match &*value.to_lowercase() {
        "" | "*" => None,
        "1-0" => Some(Outcome::unstated(Some(Color::White))),
        "0-1" => Some(Outcome::unstated(Some(Color::Black))),
        "1/2-1/2" | "1/2" | "½-½" | "=" | "draw" => Some(Outcome::unstated(None)),
        _ => return Err(TagError::Result(value.to_owned())),
    };
    let (before, score) = (game.result(), wanted.map(Outcome::score));
    if before.map(Outcome::score) == score {
        return Ok(());
    }
    game.set_result(None);
    if let Some(by_rule) = game.result().filter(|it| Some(it.score()) != score) {
        game.set_result(before);
        return Err(TagError::Decided(by_rule));
    }
    game.set_result(wanted);
    game.remove_tag("Termination");
    Ok(())
}

/// As PGN writes it. The year comes first, since 01/02 is read two ways.
fn date(text: &str) -> Option<String> {
    let parts = text.split(['.', '-', '/']).take_while(|it| !it.starts_with('?'));
    let numbers: Vec<i16> = parts.map(|it| it.trim().parse().ok()).collect::<Option<_>>()?;
    let small = |at: usize| i8::try_from(numbers.get(at).copied().unwrap_or(1)).ok();
    let year = *numbers.first().filter(|&&it| it >= 1000 && numbers.len() <= 3)?;
    jiff::civil::Date::new(year, small(1)?, small(2)?).ok()?;
    let part = |at: usize| numbers.get(at).map_or("??".to_owned(), |it| format!("{it:02}"));
    Some(format!("{year}.{}.{}", part(1), part(2)))
}
