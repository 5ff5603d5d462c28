//! TLS and proxies. Only on Linux can a variable name the system's root certificates.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    sync::Arc,
    thread,
};

use rustls::{
    ServerConfig, ServerConnection, StreamOwned,
    pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject},
};

use super::conversation::Computer;
use crate::support::Ran;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/tls");
/// The certificate has this name, which only the tests' proxies know, and 127.0.0.1.
const NAME: &str = "lichess.invalid";

fn listen(handle: impl Fn(TcpStream) -> io::Result<()> + Send + 'static) -> SocketAddr {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || listener.incoming().flatten().for_each(|it| _ = handle(it)));
    address
}

fn read_head(stream: impl Read) -> io::Result<Vec<String>> {
    BufReader::new(stream)
        .lines()
        .take_while(|it| !it.as_ref().is_ok_and(String::is_empty))
        .collect()
}

/// Answers one request over TLS, with one game.
fn answer(stream: TcpStream) -> io::Result<()> {
    #[allow(deprecated, reason = "it is the provider that the program has")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let certificate = CertificateDer::from_pem_file(format!("{FIXTURES}/site.pem")).unwrap();
    let key = PrivateKeyDer::from_pem_file(format!("{FIXTURES}/site-key.pem")).unwrap();
    let config =
        ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let config = config.unwrap().with_no_client_auth().with_single_cert(vec![certificate], key);
    let mut stream =
        StreamOwned::new(ServerConnection::new(Arc::new(config.unwrap())).unwrap(), stream);
    read_head(&mut stream)?;
    let game = r#"{"createdAt":1700000000000,"status":"resign","pgn":"1. e4 1-0"}"#;
    write!(stream, "HTTP/1.1 200 -\r\nContent-Length: {}\r\n\r\n{game}", game.len())?;
    stream.flush()
}

fn fetch(host: &str, roots: &str, variables: &[(&str, &str)]) -> Ran {
    let computer = Computer::new(&format!("https://{host}"));
    let mut command = computer.command("fetch lichess Ann -o a.pgn".split(' '));
    command.env("SSL_CERT_FILE", format!("{FIXTURES}/{roots}")).envs(variables.iter().copied());
    Ran::of(&mut command.into())
}

#[track_caller]
fn assert_fetched(ran: Ran) {
    assert_eq!(ran.exits(0).out, "Added 1 game to a.pgn.\n");
}

#[test]
fn a_site_is_trusted_only_by_the_systems_roots_and_under_its_own_name() {
    let site = listen(answer);
    assert_fetched(fetch(&site.to_string(), "root.pem", &[]));
    for (host, roots) in [
        (site.to_string(), "other-root.pem"),
        (site.to_string(), "missing.pem"),
        (format!("localhost:{}", site.port()), "root.pem"),
    ] {
        fetch(&host, roots, &[]).fails_with("does not trust the certificate of Lichess");
    }
}

#[test]
fn a_socks_proxy_is_used() {
    let proxy = listen(|mut stream| {
        let mut bytes = [0; 255];
        stream.read_exact(&mut bytes[..2])?;
        let methods = bytes[1].into();
        stream.read_exact(&mut bytes[..methods])?;
        stream.write_all(&[5, 0])?;
        let wanted =
            [&[5, 1, 0, 3, NAME.len() as u8], NAME.as_bytes(), &443_u16.to_be_bytes()].concat();
        stream.read_exact(&mut bytes[..wanted.len()])?;
        assert_eq!(bytes[..wanted.len()], wanted);
        stream.write_all(&[5, 0, 0, 1, 127, 0, 0, 1, 0, 0])?;
        answer(stream)
    });
    assert_fetched(fetch(NAME, "root.pem", &[("ALL_PROXY", &format!("socks5h://{proxy}"))]));
}

#[test]
fn an_http_proxy_is_used() {
    let proxy = listen(|mut stream| {
        assert_eq!(read_head(&stream)?[0], format!("CONNECT {NAME}:443 HTTP/1.1"));
        stream.write_all(b"HTTP/1.1 200 -\r\n\r\n")?;
        answer(stream)
    });
    assert_fetched(fetch(NAME, "root.pem", &[("https_proxy", &format!("http://{proxy}"))]));
}

#[test]
fn a_proxy_that_cannot_be_read_is_not_bypassed() {
    fetch(NAME, "root.pem", &[("ALL_PROXY", "sock://127.0.0.1:1")])
        .fails_with("ALL_PROXY must be a proxy's address");
}
