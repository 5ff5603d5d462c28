//! Requests to the sites: one at a time, with limits, and none to an endpoint that has asked for a pause.

use std::{
    collections::HashMap,
    env,
    fmt::Display,
    io::Read,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
    time::{Duration, Instant},
};

use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::{
    Agent, Body,
    http::{Method, Request, Response},
};
use url::{Host, Url, form_urlencoded};

pub use super::stream::Stream;
use super::{
    connection::{self, TO_ANSWER},
    error::{NetError, clause},
    stream::parse,
    token::Token,
};
use crate::play::fair_play::LICHESS;

const TO_FINISH: Duration = Duration::from_secs(120);
/// Lichess sends an empty line every seven seconds.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(15);
/// In seconds, after a 429.
const PAUSE: std::ops::RangeInclusive<u64> = 60..=3600;
/// In bytes. A busy month of games at Chess.com fits.
const LARGEST_ANSWER: u64 = 64 << 20;
const LARGEST_REFUSAL: u64 = 64 << 10;
pub const TOO_MANY_REQUESTS: u16 = 429;

#[derive(Clone)]
pub struct Network {
    pub lichess: Site,
    pub explorer: Site,
    pub database: Site,
    pub chesscom: Site,
}

impl Network {
    /// It connects to nothing. `contact` is for the User-Agent, and may be empty.
    pub fn from_environment(contact: &str) -> Network {
        let contact: String = contact.trim().chars().filter(|it| matches!(it, ' '..='~')).collect();
        let mut user_agent = format!("Arbiter/{}", env!("CARGO_PKG_VERSION"));
        if !contact.is_empty() {
            user_agent += &format!(" ({contact})");
        }
        let site = |name, variable, usual: &str| {
            let named = env::var(variable).ok().filter(|it| !it.is_empty());
            Site(Arc::new(Shared {
                name,
                variable,
                address: named.unwrap_or(usual.to_owned()).trim_end_matches('/').to_owned(),
                user_agent: user_agent.clone(),
                agent: OnceLock::new(),
                turn: Mutex::new(()),
                paused_until: Mutex::default(),
            }))
        };
        let lichess = |usual| site("Lichess", "ARBITER_LICHESS_URL", usual);
        Network {
            lichess: lichess(LICHESS),
            explorer: lichess("https://explorer.lichess.org"),
            database: lichess("https://database.lichess.org"),
            chesscom: site("Chess.com", "ARBITER_CHESSCOM_URL", "https://api.chess.com"),
        }
    }
}

#[derive(Clone)]
pub struct Site(Arc<Shared>);

struct Shared {
    name: &'static str,
    variable: &'static str,
    address: String,
    user_agent: String,
    /// It keeps its connection, so that a move needs no new handshake.
    agent: OnceLock<Result<Agent, NetError>>,
    turn: Mutex<()>,
    /// Lichess limits each endpoint by itself.
    paused_until: Mutex<HashMap<Endpoint, Instant>>,
}

/// A path with `{}` for each part that varies.
pub type Endpoint = &'static str;

/// A request, to be finished by one of the methods that send it.
pub struct Call<'a> {
    site: &'a Site,
    method: Method,
    endpoint: Endpoint,
    path: String,
    query: Vec<(&'a str, String)>,
    form: Vec<(&'a str, String)>,
    accept: &'a str,
    token: Option<&'a Token>,
    is_public: bool,
    is_urgent: bool,
}

impl Site {
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    pub fn url(&self, path: &str) -> Result<Url, NetError> {
        let url = Url::parse(&format!("{}{path}", self.0.address)).ok();
        url.filter(|it| it.scheme() == "https" || it.scheme() == "http" && is_local(it))
            .ok_or(NetError::BadAddress(self.0.variable))
    }

    pub fn get(&self, endpoint: Endpoint) -> Call<'_> {
        self.call(Method::GET, endpoint)
    }

    pub fn post(&self, endpoint: Endpoint) -> Call<'_> {
        self.call(Method::POST, endpoint)
    }

    pub fn delete(&self, endpoint: Endpoint) -> Call<'_> {
        self.call(Method::DELETE, endpoint)
    }

    fn call(&self, method: Method, endpoint: Endpoint) -> Call<'_> {
        Call {
            site: self,
            method,
            endpoint,
            path: endpoint.to_owned(),
            query: Vec::new(),
            form: Vec::new(),
            accept: "application/json",
            token: None,
            is_public: false,
            is_urgent: false,
        }
    }

    fn new_agent(
        &self,
        silence: Option<Duration>,
        whole: Option<Duration>,
    ) -> Result<Agent, NetError> {
        let proxy = if is_local(&self.url("")?) { None } else { connection::proxy()? };
        Ok(connection::agent(&self.0.user_agent, proxy, silence, whole))
    }

    fn paused_until(&self) -> MutexGuard<'_, HashMap<Endpoint, Instant>> {
        self.0.paused_until.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn failure(&self, error: ureq::Error) -> NetError {
        let failure = connection::failure(self.name(), error);
        log::warn!("{failure}");
        failure
    }
}

fn is_local(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

impl<'a> Call<'a> {
    /// Fills the endpoint's next `{}`.
    pub fn at(self, part: impl Display) -> Call<'a> {
        Call { path: self.path.replacen("{}", &part.to_string(), 1), ..self }
    }

    pub fn query(mut self, name: &'a str, value: impl ToString) -> Call<'a> {
        self.query.push((name, value.to_string()));
        self
    }

    pub fn field(mut self, name: &'a str, value: impl ToString) -> Call<'a> {
        self.form.push((name, value.to_string()));
        self
    }

    pub fn accept(self, accept: &'a str) -> Call<'a> {
        Call { accept, ..self }
    }

    pub fn token(self, token: Option<&'a Token>) -> Call<'a> {
        Call { token, ..self }
    }

    /// It may need no login, so it is sent again without one that is not accepted.
    pub fn public(self) -> Call<'a> {
        Call { is_public: true, ..self }
    }

    /// A clock is running, so it waits for no other request and is never paused.
    pub fn urgent(self) -> Call<'a> {
        Call { is_urgent: true, ..self }
    }

    pub fn text(self) -> Result<String, NetError> {
        let site = self.site;
        let _turn = (!self.is_urgent).then(|| site.0.turn.lock());
        let agent = site.0.agent.get_or_init(|| site.new_agent(Some(TO_ANSWER), Some(TO_FINISH)));
        let agent = agent.as_ref().map_err(NetError::clone)?;
        let body = self.send(agent)?.into_with_config().limit(LARGEST_ANSWER).read_to_vec();
        Ok(String::from_utf8_lossy(&body.map_err(|error| site.failure(error))?).into_owned())
    }

    pub fn json<T: DeserializeOwned>(self) -> Result<T, NetError> {
        parse(self.site.name(), &self.text()?)
    }

    pub fn stream(self, longest_silence: Duration) -> Result<Stream, NetError> {
        let (name, agent) = (self.site.name(), self.site.new_agent(None, None)?);
        let body = self.send(&agent)?.into_reader();
        Ok(Stream::new(name, agent, body, longest_silence))
    }

    /// The bytes, and how many there are said to be.
    pub fn download(self) -> Result<(impl Read + use<>, Option<u64>), NetError> {
        let agent = self.site.new_agent(Some(LONGEST_SILENCE), None)?;
        let body = self.send(&agent)?;
        let length = body.content_length();
        Ok((body.into_reader(), length))
    }

    fn send(self, agent: &Agent) -> Result<Body, NetError> {
        let paused_until = self.site.paused_until().get(self.endpoint).copied();
        if let Some(left) = paused_until.and_then(|it| it.checked_duration_since(Instant::now())) {
            return Err(NetError::Limited(self.site.name(), left));
        }
        let is_denied = |it: &Response<Body>| matches!(it.status().as_u16(), 401 | 403);
        let mut response = self.request(agent, self.token)?;
        if self.is_public && self.token.is_some() && is_denied(&response) {
            let anonymous = self.request(agent, None)?;
            // If it does need a login, the first answer says what is wrong with that.
            if !is_denied(&anonymous) {
                response = anonymous;
            }
        }
        self.check(response)
    }

    fn request(&self, agent: &Agent, token: Option<&Token>) -> Result<Response<Body>, NetError> {
        let site = self.site;
        let mut url = site.url(&self.path)?;
        if !self.query.is_empty() {
            url.query_pairs_mut().extend_pairs(&self.query);
        }
        let mut request =
            Request::builder().method(&self.method).uri(url.as_str()).header("Accept", self.accept);
        if let Some(token) = token {
            request = request.header("Authorization", format!("Bearer {}", token.reveal()));
        }
        let bad_address = |_| NetError::BadAddress(site.0.variable);
        let response = if self.method == Method::POST {
            let form =
                form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.form).finish();
            let request = request.header("Content-Type", "application/x-www-form-urlencoded");
            agent.run(request.body(form).map_err(bad_address)?)
        } else {
            agent.run(request.body(()).map_err(bad_address)?)
        };
        // The query and the form may hold secrets.
        let status = response.as_ref().map_or("no answer".to_owned(), |it| it.status().to_string());
        log::info!("{} {} {}: {status}", site.name(), self.method, self.path);
        response.map_err(|error| site.failure(error))
    }

    fn check(&self, response: Response<Body>) -> Result<Body, NetError> {
        let (name, status) = (self.site.name(), response.status().as_u16());
        Err(match status {
            200..300 => return Ok(response.into_body()),
            401 if self.token.is_some() => NetError::LoginRefused,
            404 | 410 => NetError::NotFound(name, "page"),
            TOO_MANY_REQUESTS if self.is_urgent => NetError::Trouble(name, status),
            TOO_MANY_REQUESTS => {
                let asked = response.headers().get("Retry-After");
                let seconds = asked.and_then(|it| it.to_str().ok()?.parse().ok()).unwrap_or(0_u64);
                let pause = Duration::from_secs(seconds.clamp(*PAUSE.start(), *PAUSE.end()));
                self.site.paused_until().insert(self.endpoint, Instant::now() + pause);
                NetError::Limited(name, pause)
            }
            500.. => NetError::Trouble(name, status),
            _ => {
                let body =
                    response.into_body().into_with_config().limit(LARGEST_REFUSAL).read_to_vec();
                let json: Value =
                    serde_json::from_slice(&body.unwrap_or_default()).unwrap_or_default();
                let why = ["error_description", "error", "message"]
                    .iter()
                    .find_map(|it| first_text(&json[it]));
                let why = why.map_or(format!("error {status}"), str::to_owned);
                NetError::Refused(
                    name,
                    clause(self.token.map_or(why.clone(), |it| it.hide_in(&why))),
                )
            }
        })
    }
}

/// A refused form has its reason within an object of lists.
fn first_text(value: &Value) -> Option<&str> {
    match value {
        Value::Array(items) => items.iter().find_map(first_text),
        Value::Object(fields) => fields.values().find_map(first_text),
        other => other.as_str(),
    }
}
