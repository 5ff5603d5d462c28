//! What the teacher is looking at.

use std::{path::PathBuf, slice, sync::Arc};

use crate::{
    collections::class_table::titles,
    training::homework::{Class, Explained, Pupil, Trouble},
};

pub struct ClassActivity {
    /// Never empty.
    pub classes: Arc<[Class]>,
    pub titles: Vec<String>,
    /// The files that could not be counted, each with why.
    pub problems: Vec<String>,
    /// Where a follow-up or a spreadsheet is written.
    pub folder: PathBuf,
    pub at: usize,
    /// Of that class's pupils.
    pub labels: Vec<String>,
    /// The first row is the whole class.
    pub row: usize,
    /// The first theme in view.
    pub column: usize,
    pub mistake: Option<Mistake>,
}

/// An exercise that went wrong, on the board.
pub struct Mistake {
    /// Among those of the row.
    pub at: usize,
    pub count: usize,
    pub trouble: Trouble,
    pub explained: Explained,
    pub shows_answer: bool,
}

impl ClassActivity {
    pub fn new(classes: Vec<Class>, problems: Vec<String>, folder: PathBuf) -> ClassActivity {
        let (titles, labels) = (titles(&classes), classes[0].labels());
        ClassActivity {
            classes: classes.into(),
            titles,
            problems,
            folder,
            at: 0,
            labels,
            row: 0,
            column: 0,
            mistake: None,
        }
    }

    pub fn class(&self) -> &Class {
        &self.classes[self.at]
    }

    pub fn go_to(&mut self, class: usize) {
        (self.at, self.row, self.column) = (class, 0, 0);
        self.labels = self.class().labels();
    }

    /// Nothing for the whole class.
    pub fn name(&self, row: usize) -> Option<&str> {
        Some(&self.labels[row.checked_sub(1)?])
    }
}

pub fn pupils(class: &Class, row: usize) -> &[Pupil] {
    row.checked_sub(1).map_or(&class.pupils, |at| slice::from_ref(&class.pupils[at]))
}
