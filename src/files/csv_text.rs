//! A line of CSV whose cells stay text in a spreadsheet.

use crate::printable::printable;

/// A spreadsheet runs a cell that starts with a sign, unless an apostrophe comes first. Some split
/// at a semicolon too, even within quotes, so what follows one gets the same.
fn harmless(cell: &str) -> String {
    let is_sign = |c| matches!(c, '=' | '+' | '-' | '@' | '＝' | '＋' | '－' | '＠');
    let guard = |part: &str| match part
        .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
        .starts_with(is_sign)
    {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    Vec::from_iter(printable(cell).split(';').map(guard)).join(";")
}

pub fn csv_line(row: Vec<String>) -> String {
    const IN_MEMORY: &str = "writing to memory cannot fail";
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(row.iter().map(|it| harmless(it))).expect(IN_MEMORY);
    String::from_utf8_lossy(&writer.into_inner().expect(IN_MEMORY))
        .trim_end_matches('\n')
        .to_owned()
}
