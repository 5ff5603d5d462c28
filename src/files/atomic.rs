//! Writing a file whole or not at all.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use super::input::{ReadError, fault};

const MOST_LINKS: usize = 40;

/// Replaces a file's content, and creates its folders. A symbolic link stays a link.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let written = begin(path).and_then(|mut file| {
        file.write_all(bytes.as_ref())?;
        file.commit()
    });
    log::info!("write {}: {written:?}", path.display());
    written
}

/// Under a name that is free: `stem.ending`, or else `stem-2.ending` and so on.
pub fn write_new(
    folder: &Path,
    stem: &str,
    ending: &str,
    bytes: impl AsRef<[u8]>,
) -> Result<PathBuf, ReadError> {
    let (mut path, mut number) = (folder.join(format!("{stem}.{ending}")), 1);
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{stem}-{number}.{ending}"));
    }
    write(&path, bytes).map_err(|error| fault(&path.to_string_lossy(), error))?;
    Ok(path)
}

/// The next content of a file, which takes its place only when it is committed.
pub fn begin(path: &Path) -> io::Result<AtomicWriteFile> {
    let path = resolve_links(path)?;
    // Renaming over these would succeed, though writing to them is not wanted.
    match fs::metadata(&path) {
        Ok(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => {
            return Err(io::Error::other("This is a device or a pipe, not a file"));
        }
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "This file is read-only"));
        }
        _ => {}
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    AtomicWriteFile::open(&path)
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn resolve_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("This link leads back to itself"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folders_are_created_and_a_read_only_file_is_kept() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("a/b/file");
        write(&path, "one").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_eq!(write(&path, "two").unwrap_err().kind(), ErrorKind::PermissionDenied);
        assert_eq!(fs::read_to_string(&path).unwrap(), "one");
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link() {
        let home = tempfile::tempdir().unwrap();
        let link = home.path().join("link");
        std::os::unix::fs::symlink("dotfiles/file", &link).unwrap();
        for text in ["new", "replaced"] {
            write(&link, text).unwrap();
            assert!(link.is_symlink());
            assert_eq!(fs::read_to_string(home.path().join("dotfiles/file")).unwrap(), text);
        }
    }
}
