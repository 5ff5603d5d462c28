//! Logging in through the browser, by OAuth with PKCE. The answer comes to a port of this computer.

use std::{
    collections::HashMap,
    io::{self, BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    thread,
    time::{Duration, Instant},
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use ring::digest::{SHA256, digest};
use serde::Deserialize;
use url::Url;

use super::{Lichess, NAME, Session};
use crate::{
    files::input::describe,
    online::{
        error::{BadData, NetError, clause},
        pacing::GLANCE,
        site::Network,
        token::{Token, random_text},
    },
};

const CLIENT: &str = "arbiter";
/// To play, and to read private studies and broadcasts.
const SCOPES: [&str; 2] = ["board:play", "study:read"];
const PATIENCE: Duration = Duration::from_secs(600);
/// A browser may open a connection that it never uses.
const TO_ASK: Duration = Duration::from_secs(2);
const LONGEST_REQUEST: u64 = 16 << 10;

#[derive(Debug, thiserror::Error)]
pub enum LoginError {
    #[error(transparent)]
    Net(#[from] NetError),
    #[error("There is no way for the browser to answer. {}", describe(.0))]
    Listen(#[from] io::Error),
    #[error("The login was not allowed: {0}.")]
    Denied(String),
    #[error("No answer came from the browser in ten minutes.")]
    TooLate,
}

pub struct Login {
    /// Where the person goes.
    pub page: Url,
    network: Network,
    listener: TcpListener,
    redirect: String,
    verifier: String,
    state: String,
}

/// Where a token can be made by hand, on any device.
pub fn token_page(network: &Network) -> Result<Url, NetError> {
    let scopes = SCOPES.map(|it| format!("scopes[]={it}")).join("&");
    network.lichess.url(&format!("/account/oauth/token/create?{scopes}&description=Arbiter"))
}

impl Login {
    pub fn begin(network: Network) -> Result<Login, LoginError> {
        // The browser would only show an error, and this would wait in vain.
        if let Err(
            error @ (NetError::Unreachable(..)
            | NetError::Untrusted(..)
            | NetError::BadProxy(_)
            | NetError::Limited(..)),
        ) = network.lichess.get("/api/account").text()
        {
            return Err(error.into());
        }
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let redirect = format!("http://{}/", listener.local_addr()?);
        let (verifier, state) = (random_text(), random_text());
        let mut page = network.lichess.url("/oauth")?;
        page.query_pairs_mut().extend_pairs([
            ("response_type", "code"),
            ("client_id", CLIENT),
            ("redirect_uri", &redirect),
            ("code_challenge_method", "S256"),
            ("code_challenge", &URL_SAFE_NO_PAD.encode(digest(&SHA256, verifier.as_bytes()))),
            ("scope", &SCOPES.join(" ")),
            ("state", &state),
        ]);
        Ok(Login { page, network, listener, redirect, verifier, state })
    }

    /// Where there is no browser, the person has been shown the address.
    pub fn open_browser(&self) {
        let page = self.page.to_string();
        thread::spawn(move || webbrowser::open(&page).ok());
    }

    pub fn finish(self, is_stopped: impl Fn() -> bool) -> Result<Session, LoginError> {
        #[derive(Deserialize)]
        struct Granted {
            access_token: String,
        }
        let code = self.wait_for_code(is_stopped)?;
        let call =
            self.network.lichess.post("/api/token").field("grant_type", "authorization_code");
        let call = call.field("code", code).field("code_verifier", &self.verifier);
        let granted: Granted =
            call.field("redirect_uri", &self.redirect).field("client_id", CLIENT).json()?;
        let token = Token::new(&granted.access_token);
        let token = token.map_err(|_| NetError::Unusable(NAME, BadData::Token))?;
        Ok(Lichess { network: self.network, token: Some(token) }.sign_in()?)
    }

    fn wait_for_code(&self, is_stopped: impl Fn() -> bool) -> Result<String, LoginError> {
        let began = Instant::now();
        while began.elapsed() < PATIENCE {
            if is_stopped() {
                return Err(NetError::Stopped.into());
            }
            let Ok((mut browser, _)) = self.listener.accept() else {
                thread::sleep(GLANCE);
                continue;
            };
            // Anything on this computer can call, and only Lichess's answer has the state.
            let query = read_query(&browser).filter(|it| it.get("state") == Some(&self.state));
            let Some(mut query) = query else {
                respond(
                    &mut browser,
                    "400 Bad Request",
                    "This is not the login that Arbiter waits for.",
                );
                continue;
            };
            respond(&mut browser, "200 OK", "You can close this page, and go back to Arbiter.");
            let why = ["error_description", "error"].iter().find_map(|&it| query.get(it));
            let denied = LoginError::Denied(why.map_or("no reason was given".to_owned(), clause));
            return query.remove("code").ok_or(denied);
        }
        Err(LoginError::TooLate)
    }
}

fn read_query(browser: &TcpStream) -> Option<HashMap<String, String>> {
    browser.set_nonblocking(false).ok()?;
    browser.set_read_timeout(Some(TO_ASK)).ok()?;
    let lines = BufReader::new(browser.take(LONGEST_REQUEST)).lines().map_while(Result::ok);
    let head = Vec::from_iter(lines.take_while(|it| !it.is_empty()));
    let (_, query) = head.first()?.split(' ').nth(1)?.split_once('?')?;
    Some(url::form_urlencoded::parse(query.as_bytes()).into_owned().collect())
}

fn respond(browser: &mut TcpStream, status: &str, text: &str) {
    let head =
        format!("Content-Type: text/plain\r\nContent-Length: {}\r\nConnection: close", text.len());
    browser.write_all(format!("HTTP/1.1 {status}\r\n{head}\r\n\r\n{text}").as_bytes()).ok();
}
