//! Knowing a download again. It must stay byte for byte as it came, so it cannot hold a seal.
//!
//! A receipt is an empty file in the cache folder, named by the download's size and checksum.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use flate2::CrcReader;

use super::atomic;

pub fn keep(download: &Path, cache: &Path) -> io::Result<()> {
    atomic::write(&folder(download, cache)?.join(checksum(download)?), "")
}

pub fn exists(download: &Path, cache: &Path) -> io::Result<bool> {
    let folder = folder(download, cache)?;
    Ok(folder.is_dir() && folder.join(checksum(download)?).is_file())
}

/// One for each size, so that a file of another size need not be read.
fn folder(download: &Path, cache: &Path) -> io::Result<PathBuf> {
    Ok(cache.join("downloads").join(download.metadata()?.len().to_string()))
}

fn checksum(download: &Path) -> io::Result<String> {
    let mut bytes = CrcReader::new(File::open(download)?);
    io::copy(&mut bytes, &mut io::sink())?;
    Ok(format!("{:08x}", bytes.crc().sum()))
}
