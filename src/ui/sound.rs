//! The sounds, which are made here and played by a program of the system.

use std::{
    f32::consts::TAU,
    io::{Seek, Write},
    process::{Command, Stdio},
    sync::atomic::{AtomicUsize, Ordering::SeqCst},
    thread,
};

const RATE: u32 = 44_100;
const PLAYERS: [&str; 4] = ["pw-play", "paplay", "aplay", "afplay"];
/// A held key would otherwise start a crowd of players.
const MOST_AT_ONCE: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sound {
    Move,
    Capture,
    Check,
    End,
    LowTime,
}

/// A struck note: when it starts, its pitch, the time in which it fades to a third, and its loudness.
type Note = (f32, f32, f32, f32);

/// Wood on wood: a few pitches that are no chord, and fade at once.
fn knock(start: f32, pitch: f32, loudness: f32) -> Vec<Note> {
    let parts = [(1.0, 0.022, 1.0), (2.3, 0.012, 0.6), (4.1, 0.006, 0.4), (7.9, 0.003, 0.3)];
    parts.map(|(ratio, fade, share)| (start, pitch * ratio, fade, loudness * share)).into()
}

fn notes(sound: Sound) -> Vec<Note> {
    match sound {
        Sound::Move => knock(0.0, 230.0, 0.3),
        Sound::Capture => [knock(0.0, 390.0, 0.3), knock(0.055, 210.0, 0.35)].concat(),
        Sound::Check => [knock(0.0, 230.0, 0.3), vec![(0.03, 988.0, 0.09, 0.2)]].concat(),
        Sound::End => {
            vec![(0.0, 392.0, 0.2, 0.2), (0.13, 494.0, 0.2, 0.2), (0.26, 587.0, 0.3, 0.2)]
        }
        Sound::LowTime => vec![(0.0, 1175.0, 0.04, 0.3), (0.16, 1175.0, 0.04, 0.3)],
    }
}

fn write_wav(sound: Sound, file: impl Write + Seek) -> hound::Result<()> {
    let notes = notes(sound);
    let length = notes.iter().map(|(start, _, fade, _)| start + 6.0 * fade).fold(0.0, f32::max);
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::new(file, format)?;
    for sample in 0..(length * RATE as f32) as u32 {
        let level = |&(start, pitch, fade, loudness): &Note| {
            let time = (sample as f32 / RATE as f32 - start).max(0.0);
            loudness * (TAU * pitch * time).sin() * (-time / fade).exp()
        };
        wav.write_sample((notes.iter().map(level).sum::<f32>() * f32::from(i16::MAX)) as i16)?;
    }
    wav.finalize()
}

/// Whether some player took it.
fn play_to_the_end(sound: Sound) -> hound::Result<bool> {
    let mut file = tempfile::Builder::new().prefix("arbiter").suffix(".wav").tempfile()?;
    write_wav(sound, std::io::BufWriter::new(file.as_file_mut()))?;
    Ok(PLAYERS.into_iter().any(|player| {
        let mut command = Command::new(player);
        command.arg(file.path()).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command.status().is_ok_and(|it| it.success())
    }))
}

/// Returns at once. With no player, `ring` stands in for what is more than a move.
pub fn play(sound: Sound, ring: fn()) {
    static PLAYING: AtomicUsize = AtomicUsize::new(0);
    if PLAYING.fetch_update(SeqCst, SeqCst, |it| (it < MOST_AT_ONCE).then_some(it + 1)).is_err() {
        return;
    }
    thread::spawn(move || {
        if !play_to_the_end(sound).unwrap_or(false)
            && !matches!(sound, Sound::Move | Sound::Capture)
        {
            ring();
        }
        PLAYING.fetch_sub(1, SeqCst);
    });
}

#[cfg(test)]
mod tests {
    use std::{collections::HashSet, io::Cursor};

    use super::*;

    #[test]
    fn each_sound_is_its_own_and_is_audible_unclipped_and_ends_in_silence() {
        let mut heard = HashSet::new();
        for sound in [Sound::Move, Sound::Capture, Sound::Check, Sound::End, Sound::LowTime] {
            let mut file = Cursor::new(Vec::new());
            write_wav(sound, &mut file).unwrap();
            file.rewind().unwrap();
            let samples = hound::WavReader::new(file).unwrap().into_samples::<i16>();
            let levels = Vec::from_iter(samples.map(|it| it.unwrap().unsigned_abs()));
            assert!((5_000..32_000).contains(levels.iter().max().unwrap()), "{sound:?}");
            assert!(levels.iter().rev().take(50).all(|&it| it < 100), "{sound:?}");
            assert!(heard.insert(levels));
        }
    }
}
