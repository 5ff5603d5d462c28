//! The bytes of the three protocols for pictures.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::Rect;

use crate::picture::{indexed::Indexed, pixels::Pixels};

/// In every command to kitty, `q=2` asks for no answer.
pub const KITTY_DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";
const KITTY_CHUNK: usize = 4096;

pub fn kitty_send(id: u32, pixels: &Pixels, out: &mut Vec<u8>) -> io::Result<()> {
    let text = BASE64_STANDARD.encode(pixels.png());
    for start in (0..text.len()).step_by(KITTY_CHUNK) {
        let end = text.len().min(start + KITTY_CHUNK);
        let head = if start == 0 { format!("a=t,f=100,i={id},") } else { String::new() };
        write!(
            out,
            "\x1b_G{head}q=2,m={};{}\x1b\\",
            u8::from(end < text.len()),
            &text[start..end]
        )?;
    }
    Ok(())
}

pub fn kitty_place(id: u32, placement: u32, cells: Rect, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, "\x1b_Ga=p,i={id},p={placement},c={},r={},C=1,q=2\x1b\\", cells.width, cells.height)
}

pub fn kitty_remove(id: u32, placement: u32, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, "\x1b_Ga=d,d=i,i={id},p={placement},q=2\x1b\\")
}

pub fn kitty_forget(id: u32, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, "\x1b_Ga=d,d=I,i={id},q=2\x1b\\")
}

pub fn iterm2(pixels: &Pixels, cells: Rect, out: &mut Vec<u8>) -> io::Result<()> {
    let png = pixels.png();
    write!(
        out,
        "\x1b]1337;File=inline=1;size={};width={};height={};preserveAspectRatio=0:{}\x07",
        png.len(),
        cells.width,
        cells.height,
        BASE64_STANDARD.encode(&png)
    )
}

/// Sixel goes in bands of six rows. What the last band leaves unset stays as it was.
pub fn sixel(pixels: &Pixels, (width, height): (u32, u32), out: &mut Vec<u8>) -> io::Result<()> {
    let Indexed { palette, indices } = Indexed::of(pixels);
    write!(out, "\x1bP0;1q\"1;1;{width};{height}")?;
    for (index, color) in palette.iter().enumerate() {
        let [red, green, blue] = color.map(|it| (u32::from(it) * 100 + 127) / 255);
        write!(out, "#{index};2;{red};{green};{blue}")?;
    }
    let width = width as usize;
    for (number, band) in indices.chunks(6 * width).enumerate() {
        if number > 0 {
            out.push(b'-');
        }
        // For each colour, the dots that it has in each column up to its last.
        let mut passes: Vec<Vec<u8>> = vec![Vec::new(); palette.len()];
        for (row, line) in band.chunks(width).enumerate() {
            for (column, &index) in line.iter().enumerate() {
                let pass = &mut passes[usize::from(index)];
                pass.resize(pass.len().max(column + 1), 0);
                pass[column] |= 1 << row;
            }
        }
        for (index, pass) in passes.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            write!(out, "#{index}")?;
            for run in pass.chunk_by(|one, other| one == other) {
                match run.len() {
                    ..=3 => out.extend(run.iter().map(|dots| b'?' + dots)),
                    length => write!(out, "!{length}{}", char::from(b'?' + run[0]))?,
                }
            }
            out.push(b'$');
        }
    }
    out.write_all(b"\x1b\\")
}
