//! A streamed response, read line by line. Dropping it hangs up.

use std::{
    io::{BufRead, BufReader, Read},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread,
    time::{Duration, SystemTime},
};

use serde::de::DeserializeOwned;
use ureq::Agent;

use super::{
    error::{BadData, NetError},
    pacing::{Allowance, GLANCE},
};

/// In bytes. The longest possible game fits.
const LONGEST_LINE: u64 = 1 << 20;
/// How much of a line that is too long is kept, to identify it.
const KEPT_START: usize = 100;

pub struct Stream {
    site: &'static str,
    agent: Agent,
    lines: Receiver<Result<String, NetError>>,
    /// By the wall clock, which also counts the time that the computer slept.
    heard: SystemTime,
    longest_silence: Duration,
    allowance: Option<Allowance>,
}

impl Stream {
    pub(super) fn new(
        site: &'static str,
        agent: Agent,
        body: impl Read + Send + 'static,
        longest_silence: Duration,
    ) -> Stream {
        let (sender, lines) = mpsc::sync_channel(4);
        thread::spawn(move || read_lines(site, BufReader::new(body), &sender));
        let (heard, allowance) = (SystemTime::now(), Some(Allowance::for_messages()));
        Stream { site, agent, lines, heard, longest_silence, allowance }
    }

    /// For a download, which is read as fast as it comes.
    pub fn unthrottled(mut self) -> Stream {
        self.allowance = None;
        self
    }

    /// Nothing once it has ended properly. After [`NetError::Stopped`] or bad data, it can be asked again.
    pub fn line(&mut self, is_stopped: impl Fn() -> bool) -> Result<Option<String>, NetError> {
        while !is_stopped() {
            match self.lines.recv_timeout(GLANCE) {
                Ok(line) => {
                    self.allowance.iter_mut().for_each(Allowance::wait_and_take);
                    self.heard = SystemTime::now();
                    return line.map(Some);
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(_) if self.heard.elapsed().is_ok_and(|it| it > self.longest_silence) => {
                    return Err(NetError::Silent(self.site));
                }
                Err(_) => {}
            }
        }
        Err(NetError::Stopped)
    }

    /// The next line that is not empty, as JSON.
    pub fn json<T: DeserializeOwned>(
        &mut self,
        is_stopped: impl Fn() -> bool,
    ) -> Result<Option<T>, NetError> {
        while let Some(line) = self.line(&is_stopped)? {
            if !line.trim().is_empty() {
                return parse(self.site, &line).map(Some);
            }
        }
        Ok(None)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.agent.clone().shutdown();
    }
}

pub fn parse<T: DeserializeOwned>(site: &'static str, text: &str) -> Result<T, NetError> {
    serde_json::from_str(text).map_err(|error| {
        let why = if error.is_data() { BadData::malformed(error) } else { BadData::BrokenLine };
        NetError::Unusable(site, why)
    })
}

fn read_lines(
    site: &'static str,
    mut body: impl BufRead,
    lines: &SyncSender<Result<String, NetError>>,
) {
    loop {
        let mut bytes = Vec::new();
        let read = body.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let line = match read {
            Ok(0) => return,
            Ok(length) if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") => {
                if lines.send(Err(NetError::LongLine(site, text(&bytes[..KEPT_START])))).is_err() {
                    return;
                }
                match body.skip_until(b'\n') {
                    Ok(_) => continue,
                    Err(_) => Err(NetError::Cut(site)),
                }
            }
            Ok(_) => Ok(text(&bytes)),
            Err(_) => Err(NetError::Cut(site)),
        };
        let is_last = line.is_err();
        if lines.send(line).is_err() || is_last {
            return;
        }
    }
}
