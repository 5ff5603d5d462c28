//! A class's results as rows for a spreadsheet.

use std::{collections::HashMap, slice};

use crate::{files::csv_text::csv_line, training::homework::Class};

const COLUMNS: [&str; 7] =
    ["pupil", "assignment", "size", "tried", "first_try", "with_help", "minutes"];

/// Each assignment's title. Two of one title are told apart by the start of their ids.
pub fn titles(classes: &[Class]) -> Vec<String> {
    let title = |class: &Class| {
        let (title, id) = (&class.assignment.title, &class.assignment.id);
        let is_shared =
            classes.iter().any(|it| it.assignment.title == *title && it.assignment.id != *id);
        if is_shared { format!("{title} ({})", &id[..4]) } else { title.clone() }
    };
    classes.iter().map(title).collect()
}

/// A line for each pupil and assignment, with two columns for each theme.
pub fn csv(classes: &[Class]) -> Vec<String> {
    let (mut head, mut columns, mut rows) =
        (Vec::from(COLUMNS.map(str::to_owned)), HashMap::new(), Vec::new());
    for theme in classes.iter().flat_map(|it| it.assignment.themes()) {
        columns.entry(theme).or_insert_with(|| {
            head.extend([format!("first_try: {theme}"), format!("tried: {theme}")]);
            head.len() - 2
        });
    }
    for (class, title) in classes.iter().zip(titles(classes)) {
        let themes = class.assignment.themes();
        for (pupil, label) in class.pupils.iter().map(slice::from_ref).zip(class.labels()) {
            let all = class.tally(pupil, None);
            let counts =
                [all.size, all.tried, all.first_try, all.with_help, all.minutes() as usize];
            let mut row = Vec::from_iter(
                [label, title.clone()].into_iter().chain(counts.map(|it| it.to_string())),
            );
            row.resize(head.len(), String::new());
            for &theme in &themes {
                let (tally, at) = (class.tally(pupil, Some(theme)), columns[theme]);
                (row[at], row[at + 1]) = (tally.first_try.to_string(), tally.tried.to_string());
            }
            rows.push(csv_line(row));
        }
    }
    [csv_line(head)].into_iter().chain(rows).collect()
}
