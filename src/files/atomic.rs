//! Writing a file whole or not at all.

use std::{
    ffi::OsStr,
    fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use atomic_write_file::AtomicWriteFile;

const MOST_LINKS: usize = 40;
/// No write that is still going on began this long ago.
const STALE_AFTER: Duration = Duration::from_secs(600);

/// Replaces a file's content, and creates its folders. A symbolic link stays a link.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let mut file = begin(path)?;
    file.write_all(bytes.as_ref())?;
    file.commit()
}

/// The next content of a file, which takes its place only when it is committed.
pub fn begin(path: &Path) -> io::Result<AtomicWriteFile> {
    let path = follow_links(path)?;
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

/// Removes the temporary files that killed writes left in a folder: `.NAME.Ab3xYz`. In a folder that
/// is not the program's own, `only_for` is the name being saved, and `.NAME.backup` is spared.
pub fn remove_leftovers(folder: &Path, only_for: Option<&OsStr>) {
    let is_leftover = |name: &str| {
        let Some((target, mark)) = name.strip_prefix('.').and_then(|it| it.rsplit_once('.')) else {
            return false;
        };
        let is_mark = mark.len() == 6 && mark.chars().all(|c| c.is_ascii_alphanumeric());
        let is_random =
            || mark[1..].contains(char::is_uppercase) && mark.contains(char::is_lowercase);
        is_mark && only_for.is_none_or(|saved| saved == target && is_random())
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_str().is_some_and(is_leftover) && age() > Some(STALE_AFTER) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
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
