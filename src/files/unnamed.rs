//! A file that takes long to make. It has no name until it is whole, so a program that is killed
//! meanwhile leaves nothing behind.

use std::{
    fs::{self, File},
    io::{self, Seek},
    path::Path,
};

use super::atomic;

pub struct Unnamed(pub File);

impl Unnamed {
    /// In the folder of the path that it is to have.
    pub fn beside(path: &Path) -> io::Result<Unnamed> {
        let folder = path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
        #[cfg(target_os = "linux")]
        {
            use rustix::fs::{Mode, OFlags, open};
            let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
            if let Ok(file) = open(folder, flags, Mode::RUSR | Mode::WUSR) {
                return Ok(Unnamed(file.into()));
            }
        }
        tempfile::tempfile_in(folder).map(Unnamed)
    }

    /// Takes the place of a file whole or not at all.
    pub fn replace(mut self, path: &Path) -> io::Result<()> {
        let mut next = atomic::begin(path)?;
        self.0.rewind()?;
        io::copy(&mut self.0, next.as_file_mut())?;
        next.commit()
    }

    /// Quicker, for a cache: nothing waits for the disk, so a reader must check what it finds.
    pub fn keep_as(&mut self, path: &Path) -> io::Result<()> {
        fs::remove_file(path).ok();
        #[cfg(target_os = "linux")]
        {
            use std::os::fd::AsRawFd;

            use rustix::fs::{AtFlags, CWD, linkat};
            let own = format!("/proc/self/fd/{}", self.0.as_raw_fd());
            if linkat(CWD, own, CWD, path, AtFlags::SYMLINK_FOLLOW).is_ok() {
                return Ok(());
            }
        }
        self.0.rewind()?;
        let copied = io::copy(&mut self.0, &mut File::create_new(path)?);
        copied.map(drop).inspect_err(|_| _ = fs::remove_file(path))
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn nothing_is_in_the_folder_until_it_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("index");
        let mut file = Unnamed::beside(&path).unwrap();
        file.0.write_all(b"whole").unwrap();
        // Windows lists it for as long as it is open.
        assert!(cfg!(windows) || fs::read_dir(&folder).unwrap().next().is_none());
        file.keep_as(&path).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"whole");
    }
}
