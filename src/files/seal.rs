//! A comment inside a picture or a page, by which the command that wrote it knows it again.
//!
//! The comment holds a checksum of the rest, so a file that someone has edited is no longer sealed.

use std::{fs, io, path::Path};

use flate2::Crc;

/// In bytes. No file that gets a seal is as large, so a larger one is not read.
const LARGEST_FILE: u64 = 256 << 20;
/// The length of the chunk that ends every PNG, and of the byte that ends every GIF.
const PNG_END: usize = 12;
const GIF_END: usize = 1;

/// The formats that can hold a seal.
#[derive(Debug, Clone, Copy)]
pub enum Syntax {
    /// SVG and HTML.
    Markup,
    Png,
    Gif,
}

#[derive(Debug, Clone, Copy)]
pub struct Seal {
    pub command: &'static str,
    pub syntax: Syntax,
}

impl Seal {
    /// Takes a whole file of the seal's syntax.
    pub fn put_on(self, bytes: &[u8]) -> Vec<u8> {
        let (before, after) = bytes.split_at(self.place(bytes, 0));
        [before, &self.comment(checksum(&[bytes])), after].concat()
    }

    pub fn is_on(self, path: &Path) -> io::Result<bool> {
        if fs::metadata(path)?.len() > LARGEST_FILE {
            return Ok(false);
        }
        let (bytes, length) = (fs::read(path)?, self.comment(0).len());
        let (before, rest) = bytes.split_at(self.place(&bytes, length));
        let is_right = |(comment, after)| comment == self.comment(checksum(&[before, after]));
        Ok(rest.split_at_checked(length).is_some_and(is_right))
    }

    /// Where the comment starts, in a file that has one of this length: after the first line of
    /// markup, or before the end of a picture.
    fn place(self, bytes: &[u8], length: usize) -> usize {
        match self.syntax {
            Syntax::Markup => memchr::memchr(b'\n', bytes).map_or(0, |it| it + 1),
            Syntax::Png => bytes.len().saturating_sub(length + PNG_END),
            Syntax::Gif => bytes.len().saturating_sub(length + GIF_END),
        }
    }

    /// Its length does not depend on the checksum.
    fn comment(self, sum: u32) -> Vec<u8> {
        let text = format!("Written by arbiter {}, checksum {sum:08x}", self.command);
        match self.syntax {
            Syntax::Markup => format!("<!-- {text} -->\n").into(),
            Syntax::Png => {
                let data = format!("Comment\0{text}").into_bytes();
                let [length, sum] =
                    [data.len() as u32, checksum(&[b"tEXt", &data])].map(u32::to_be_bytes);
                [&length, b"tEXt", &data[..], &sum].concat()
            }
            Syntax::Gif => [&[0x21, 0xFE, text.len() as u8], text.as_bytes(), &[0]].concat(),
        }
    }
}

fn checksum(parts: &[&[u8]]) -> u32 {
    let mut checksum = Crc::new();
    parts.iter().for_each(|part| checksum.update(part));
    checksum.sum()
}
