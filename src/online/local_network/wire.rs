//! The encrypted link.
//!
//! Each side opens with `ARBITER`, a version, one byte that says what the link is keyed by, and its
//! half of a SPAKE2 exchange. So a listener learns nothing of the code, and a caller gets one guess
//! for each call. Frames follow: a length of two bytes, and JSON sealed with ChaCha20-Poly1305.

use std::{
    fmt,
    io::{self, ErrorKind, Read, Write},
    net::{Shutdown, TcpStream},
    str::FromStr,
    time::{Duration, Instant},
};

use ring::{
    aead::{Aad, CHACHA20_POLY1305, LessSafeKey, NONCE_LEN, Nonce},
    hkdf::{HKDF_SHA256, Salt},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use crate::online::{error::BadData, token::random_bytes};

const MAGIC: &[u8; 7] = b"ARBITER";
const VERSION: u8 = 1;
const SHARE: usize = 33;
/// Each side sends something every two seconds.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
const TO_SEND: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DeskError {
    #[error("\"{0}\" is not an address with a port, like 192.168.1.7:7464.")]
    BadAddress(String),
    #[error(
        "Nobody answers at {0}: {1}. Check the address, and that both computers are on one network."
    )]
    Unreachable(String, String),
    #[error("Cannot wait for a guest at {0}: {1}.")]
    CannotListen(String, String),
    #[error("The link was cut.")]
    Cut,
    #[error("The other computer has gone silent.")]
    Silent,
    #[error("What answers there is not Arbiter.")]
    NotArbiter,
    #[error(
        "The other Arbiter speaks version {0} of the protocol, and this one {VERSION}. Update the older one."
    )]
    Version(u8),
    #[error("That is not the host's code.")]
    WrongCode,
    #[error("The invitation has ended, after too many wrong codes. Ask the host for a new one.")]
    Ended,
    #[error("That game has both its players.")]
    Full,
    #[error("A message was changed on its way.")]
    Tampered,
    #[error("The other computer sent something that cannot be used: {0}.")]
    Unusable(#[from] BadData),
}

impl From<io::Error> for DeskError {
    fn from(error: io::Error) -> DeskError {
        match error.kind() {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => DeskError::Silent,
            _ => DeskError::Cut,
        }
    }
}

/// What the host shows and the guest types. Spaces and dashes in it do not matter.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Code(String);

#[derive(Debug, Clone, thiserror::Error)]
#[error("The code is the six digits that the host shows, like 482-913.")]
pub struct BadCode;

impl Code {
    pub fn random() -> Code {
        let number =
            random_bytes().iter().fold(0, |sum, &it| (sum * 256 + u32::from(it)) % 1_000_000);
        Code(format!("{number:06}"))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Code {
    type Err = BadCode;

    fn from_str(text: &str) -> Result<Code, BadCode> {
        let code: String = text.chars().filter(char::is_ascii_alphanumeric).collect();
        if (1..=32).contains(&code.len()) { Ok(Code(code)) } else { Err(BadCode) }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, second) = self.0.split_at_checked(3).unwrap_or((&self.0, ""));
        write!(f, "{first}-{second}")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keyed {
    Code,
    /// By the long secret that the guest left on first joining, which cannot be guessed.
    Secret,
    /// The host's answer when it takes no more codes.
    Nothing,
}

pub struct Sender(Half);
pub struct Receiver(Half);

struct Half {
    stream: TcpStream,
    key: LessSafeKey,
    /// A frame's number is its nonce, so none can be dropped, repeated or moved unseen.
    frames: u64,
}

impl Half {
    fn next_nonce(&mut self) -> Nonce {
        let mut nonce = [0; NONCE_LEN];
        nonce[4..].copy_from_slice(&self.frames.to_be_bytes());
        self.frames += 1;
        Nonce::assume_unique_for_key(nonce)
    }
}

impl Sender {
    pub fn send(&mut self, message: &impl Serialize) -> Result<(), DeskError> {
        let too_long = || DeskError::Unusable(BadData::LongMessage);
        let (mut bytes, nonce) =
            (serde_json::to_vec(message).map_err(|_| too_long())?, self.0.next_nonce());
        self.0
            .key
            .seal_in_place_append_tag(nonce, Aad::empty(), &mut bytes)
            .map_err(|_| too_long())?;
        let length = u16::try_from(bytes.len()).map_err(|_| too_long())?;
        Ok(self.0.stream.write_all(&[&length.to_be_bytes()[..], &bytes].concat())?)
    }

    /// It also ends the wait of the receiver.
    pub fn hang_up(&self) {
        self.0.stream.shutdown(Shutdown::Both).ok();
    }
}

impl Receiver {
    /// A first frame that cannot be opened means that the two sides have different codes.
    pub fn receive<T: DeserializeOwned>(&mut self) -> Result<T, DeskError> {
        let (mut length, deadline) = ([0; 2], Instant::now() + LONGEST_SILENCE);
        read_by(&self.0.stream, &mut length, deadline)?;
        let mut bytes = vec![0; u16::from_be_bytes(length).into()];
        read_by(&self.0.stream, &mut bytes, deadline)?;
        let unopened = if self.0.frames == 0 { DeskError::WrongCode } else { DeskError::Tampered };
        let nonce = self.0.next_nonce();
        let text =
            self.0.key.open_in_place(nonce, Aad::empty(), &mut bytes).map_err(|_| unopened)?;
        serde_json::from_slice(text).map_err(|error| BadData::malformed(error).into())
    }
}

/// One deadline covers the whole read, so that a trickle of bytes cannot hold the reader.
fn read_by(
    mut stream: &TcpStream,
    mut bytes: &mut [u8],
    deadline: Instant,
) -> Result<(), DeskError> {
    while !bytes.is_empty() {
        let left = deadline.checked_duration_since(Instant::now()).filter(|it| !it.is_zero());
        stream.set_read_timeout(Some(left.ok_or(DeskError::Silent)?))?;
        match stream.read(bytes) {
            Ok(0) => return Err(DeskError::Cut),
            Ok(length) => bytes = &mut bytes[length..],
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

fn send_opening(mut stream: &TcpStream, keyed: Keyed, share: &[u8]) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(TO_SEND))?;
    stream.write_all(&[&MAGIC[..], &[VERSION, keyed as u8], share].concat())
}

fn read_opening(stream: &TcpStream) -> Result<(Keyed, [u8; SHARE]), DeskError> {
    let deadline = Instant::now() + LONGEST_SILENCE / 2;
    let (mut head, mut share) = ([0; MAGIC.len() + 2], [0; SHARE]);
    read_by(stream, &mut head, deadline)?;
    let [magic @ .., version, keyed] = head;
    if magic != *MAGIC {
        return Err(DeskError::NotArbiter);
    }
    if version != VERSION {
        return Err(DeskError::Version(version));
    }
    read_by(stream, &mut share, deadline)?;
    let keyed = [Keyed::Code, Keyed::Secret, Keyed::Nothing].get(usize::from(keyed)).copied();
    Ok((keyed.ok_or(DeskError::NotArbiter)?, share))
}

const GUEST: &[u8] = b"Arbiter guest";
const HOST: &[u8] = b"Arbiter host";

/// `names` are this side's and the other's. Each direction has a key of its own.
fn link(
    stream: TcpStream,
    exchange: Spake2<Ed25519Group>,
    share: &[u8],
    names: [&[u8]; 2],
) -> Result<(Sender, Receiver), DeskError> {
    let shared = exchange.finish(share).map_err(|_| DeskError::NotArbiter)?;
    let secret = Salt::new(HKDF_SHA256, &[VERSION]).extract(&shared);
    let half = |stream, name| {
        let name = [name];
        let key = secret.expand(&name, &CHACHA20_POLY1305).expect("one key is not too long");
        Half { stream, key: LessSafeKey::new(key.into()), frames: 0 }
    };
    Ok((Sender(half(stream.try_clone()?, names[0])), Receiver(half(stream, names[1]))))
}

pub fn call(
    stream: TcpStream,
    keyed: Keyed,
    password: &str,
) -> Result<(Sender, Receiver), DeskError> {
    let (exchange, own) =
        Spake2::start_a(&Password::new(password), &Identity::new(GUEST), &Identity::new(HOST));
    send_opening(&stream, keyed, &own)?;
    match read_opening(&stream)? {
        (Keyed::Nothing, _) if keyed == Keyed::Code => Err(DeskError::Ended),
        (Keyed::Nothing, _) => Err(DeskError::WrongCode),
        (_, share) => link(stream, exchange, &share, [GUEST, HOST]),
    }
}

pub fn answer(
    stream: TcpStream,
    password: impl FnOnce(Keyed) -> Option<String>,
) -> Result<(Keyed, Sender, Receiver), DeskError> {
    let turn_away = |error| {
        send_opening(&stream, Keyed::Nothing, &[0; SHARE]).ok();
        error
    };
    let (keyed, share) = read_opening(&stream).map_err(|error| match error {
        DeskError::Version(_) => turn_away(error),
        other => other,
    })?;
    let password = Password::new(password(keyed).ok_or_else(|| turn_away(DeskError::Ended))?);
    let (exchange, own) = Spake2::start_b(&password, &Identity::new(GUEST), &Identity::new(HOST));
    send_opening(&stream, keyed, &own)?;
    let (sender, receiver) = link(stream, exchange, &share, [HOST, GUEST])?;
    Ok((keyed, sender, receiver))
}
