//! `arbiter me`: who you are.

use serde_json::json;

use super::{Error, Exit, Output, options};
use crate::{
    printable::printable,
    profile::{folders::Folders, name::LONGEST_NAME, settings},
    training::experience::Experience,
};

#[derive(clap::Args)]
pub struct Args {
    /// Your name, as your games have it
    #[arg(long, value_parser = name)]
    name: Option<String>,
    /// Your rating on Lichess's scale. Without one, "new" to chess or knowing the "rules"
    #[arg(long, value_name = "N", value_parser = experience)]
    rating: Option<Experience>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

fn name(text: &str) -> Result<String, String> {
    let is_fit = text.chars().count() <= LONGEST_NAME && printable(text) == text;
    let why = || format!("A name has up to {LONGEST_NAME} characters, and no control characters.");
    is_fit.then(|| text.trim().to_owned()).ok_or_else(why)
}

fn experience(text: &str) -> Result<Experience, String> {
    let (low, high) = Experience::RATINGS.into_inner();
    match text {
        "new" => Ok(Experience::New),
        "rules" => Ok(Experience::KnowsRules),
        _ => options::rating(text)
            .ok()
            .map(Experience::Rated)
            .ok_or(format!("Expected a rating from {low} to {high}, or \"new\" or \"rules\".")),
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<Exit, Error> {
    let folders = Folders::from_environment()
        .ok_or(Error::new("There is no home folder, so nothing is stored."))?;
    let (mut settings, mistakes) = settings::load(&folders);
    if args.name.is_some() || args.rating.is_some() {
        settings.name = args.name.unwrap_or(settings.name);
        if let Some(experience) = args.rating {
            settings = settings.with_experience(experience);
        }
        folders.register().map_err(|it| Error::new(it.to_string()))?;
        settings::save(&folders, &settings).map_err(|it| Error::new(it.to_string()))?;
    }
    let name = Some(settings.name).filter(|it| !it.is_empty());
    let (rating, code) = match settings.experience {
        Experience::Rated(rating) => (Some(rating), Some("rated")),
        Experience::New => (None, Some("new")),
        Experience::KnowsRules => (None, Some("rules")),
        Experience::Unasked | Experience::Unknown => (None, None),
    };
    if args.json {
        out.json(&json!({"name": name, "rating": rating, "experience": code}))?;
    } else {
        out.line(&format!("Name: {}", name.as_deref().unwrap_or("not given")))?;
        out.line(&format!("Experience: {}", settings.experience))?;
    }
    mistakes.iter().try_for_each(|it| out.note(&it.to_string()))?;
    Ok(if mistakes.is_empty() { Exit::Done } else { Exit::No })
}
