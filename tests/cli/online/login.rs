//! Logging in and out.

use std::{
    collections::HashMap,
    fs,
    io::{Read, Write},
    net::TcpStream,
};

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use ring::digest::{SHA256, digest};
use url::Url;

use super::{
    conversation::{Computer, Conversation},
    stand_in::{Fault, StandIn},
};

const STORED: &str = ".local/share/arbiter/lichess.json";

fn logged_out(site: &StandIn) -> Computer {
    let mut computer = Computer::new(&site.address);
    computer.token = None;
    computer
}

/// The fields of the page that the person is sent to.
pub fn page(person: &mut Conversation) -> (Url, HashMap<String, String>) {
    let page = Url::parse(&person.line_with("/oauth?")).unwrap();
    (page.clone(), page.query_pairs().into_owned().collect())
}

/// As a browser would.
pub fn visit(address: &str) -> String {
    let url = Url::parse(address).unwrap();
    assert_eq!(url.host_str(), Some("127.0.0.1"));
    let (mut stream, mut answer) = (TcpStream::connect(url.authority()).unwrap(), String::new());
    write!(
        stream,
        "GET {}?{} HTTP/1.1\r\nConnection: close\r\n\r\n",
        url.path(),
        url.query().unwrap()
    )
    .unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn the_browser_logs_in_and_logout_revokes() {
    let site = StandIn::new();
    let computer = logged_out(&site);
    computer.run("lichess --plain").fails_with("arbiter lichess login");
    site.state().fault("/api/token", Fault::Answer(200, r#"{"access_token":"lip_test"}"#.into()));
    let mut person = computer.start("lichess login");
    let (_, asked) = page(&mut person);
    assert!(visit(&format!("{}?code=forged&state=other", asked["redirect_uri"])).contains("400"));
    assert!(
        visit(&format!("{}?code=granted&state={}", asked["redirect_uri"], asked["state"]))
            .contains("200")
    );
    person.hears("Logged in as Tester.");
    assert!(person.finish() == 0 && !person.has_said("lip_test"));
    let sent = site.gets("/api/token").fields;
    assert_eq!(
        URL_SAFE_NO_PAD.encode(digest(&SHA256, sent["code_verifier"].as_bytes())),
        asked["code_challenge"]
    );
    assert_eq!((&*sent["code"], &sent["redirect_uri"]), ("granted", &asked["redirect_uri"]));
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&fs::metadata(computer.path(STORED)).unwrap()) & 0o777,
        0o600
    );
    computer.start("lichess --plain").hears("Lichess lobby: Tester");

    site.state().fault("/api/token", Fault::Answer(502, String::new()));
    computer.run("lichess logout").fails_with("not revoked");
    computer.run("lichess logout").exits(0);
    assert!(site.gets("/api/token").method == "DELETE" && !computer.path(STORED).exists());
}

#[test]
fn a_login_that_is_denied_says_so() {
    let site = StandIn::new();
    let computer = logged_out(&site);
    let mut person = computer.start("lichess login");
    let (_, asked) = page(&mut person);
    visit(&format!("{}?error=access_denied&state={}", asked["redirect_uri"], asked["state"]));
    assert_eq!(person.hears("not allowed: access_denied").finish(), 2);
}

#[test]
fn a_token_can_be_pasted_and_is_kept_only_if_it_works() {
    let site = StandIn::new();
    let computer = logged_out(&site);
    for (token, message) in [("lip_wrong", "does not accept"), ("lip wrong", "not a Lichess token")]
    {
        let mut person = computer.start("lichess login");
        assert_eq!(person.say(token).hears(message).finish(), 2);
        assert!(!person.has_said("wrong") && !computer.path(STORED).exists());
    }
    let mut person = computer.start("--plain");
    person
        .say("online")
        .choose("Play at Lichess")
        .choose("Paste a token")
        .say("token lip_test")
        .say("yes");
    assert!(!person.hears("Lichess lobby: Tester").has_said("lip_test"));
    assert!(fs::read_to_string(computer.path(STORED)).unwrap().contains("lip_test"));
}

fn paste_token(person: &mut Conversation) {
    person.choose("Paste a token").say("token lip_test").say("yes");
    person.hears("logged in until you quit").hears("Lichess lobby: Tester");
}

#[test]
fn a_named_profile_is_logged_in_only_until_the_program_or_the_profile_ends() {
    let site = StandIn::new();
    let computer = logged_out(&site);
    let mut person = computer.start("--profile Ann lichess --plain");
    paste_token(&mut person);
    person.say("no").say("https://lichess.org/abcd1234");
    assert!(site.gets("/export/").headers.contains_key("authorization"));
    person.say("profile").choose("default").hears("The profile is now default");
    person.say("profile").choose("Ann").hears("The profile is now Ann");
    paste_token(person.say("online").choose("Play at Lichess"));
    person.finish();
    let mut person = computer.start("--profile Ann lichess --plain");
    paste_token(&mut person);
    person.choose("Log out").hears("the token is revoked");
    assert_eq!(site.gets("/api/token").method, "DELETE");
    person.say("online").choose("Play at Lichess").hears("Log in to Lichess");
}

#[test]
fn a_named_profile_stores_its_login_when_it_is_asked_to() {
    let site = StandIn::new();
    let computer = logged_out(&site);
    let mut person = computer.start("--profile Ann lichess login --plain");
    paste_token(&mut person);
    person.choose("Stay logged in").hears("You stay logged in").finish();
    computer.start("--profile Ann lichess --plain").hears("Lichess lobby: Tester");

    computer.run("--profile Bo lichess login").fails_with("--remember");
    let mut person = computer.start("--profile Bo lichess login --remember");
    assert_eq!(person.say("lip_test").hears("Logged in as Tester.").finish(), 0);
    computer.start("--profile Bo lichess --plain").hears("Lichess lobby: Tester");
}

#[test]
fn the_token_follows_no_redirect() {
    let other = StandIn::new();
    let redirect = format!(
        "HTTP/1.1 302 -\r\nLocation: {}/api/account\r\nContent-Length: 0\r\n\r\n",
        other.address
    );
    let site =
        super::server::serve(move |_, mut caller| caller.0.write_all(redirect.as_bytes()).unwrap());
    Computer::new(&site).run("lichess --plain").exits(2);
    assert!(!other.gets("/api/account").headers.contains_key("authorization"));
}
