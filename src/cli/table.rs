//! Rows of text in columns.

use unicode_width::UnicodeWidthStr;

/// The first column is set to the left, and the others to the right. The rows have one length.
pub fn table(rows: &[impl AsRef<[String]>]) -> Vec<String> {
    let count = rows.first().map_or(0, |it| it.as_ref().len());
    let widths = Vec::from_iter(
        (0..count).map(|at| rows.iter().map(|row| row.as_ref()[at].width()).max().unwrap_or(0)),
    );
    let line = |row: &[String]| {
        let padded = row.iter().zip(&widths).enumerate().map(|(at, (cell, width))| {
            let gap = " ".repeat(width - cell.width());
            if at == 0 { format!("{cell}{gap}") } else { format!("  {gap}{cell}") }
        });
        String::from_iter(padded).trim_end().to_owned()
    };
    rows.iter().map(|it| line(it.as_ref())).collect()
}
