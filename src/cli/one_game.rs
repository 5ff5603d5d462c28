//! One game or position of a file, by its number.

use std::sync::atomic::AtomicBool;

use super::{Error, Exit, Output};
use crate::{
    collections::{document::Document, source::Source},
    files::decoding::LegacyEncoding,
};

/// `number` counts from 1. A faulty game is reported, and given as far as it could be read.
pub fn read(
    source: &Source,
    encoding: LegacyEncoding,
    number: usize,
    out: &mut Output,
) -> Result<(Document, Exit), Error> {
    let lacks = |count| {
        Error::new(format!("{}: there is no game {number}. The last is {count}.", source.name()))
    };
    let document = match Document::open(source, encoding)? {
        Document::Collection(mut collection, indexer) => {
            if let Some(indexer) = indexer.filter(|_| number > collection.index.len()) {
                collection.index = indexer.run(&AtomicBool::new(false), |_| {});
            }
            if number > collection.index.len() {
                return Err(lacks(collection.index.len()));
            }
            Document::of_row(&collection, number - 1)?
        }
        _ if number > 1 => return Err(lacks(1)),
        single => single,
    };
    let fault = document.fault();
    for note in fault.iter().chain(document.warnings()) {
        out.note(&format!("{}: {note}", source.name()))?;
    }
    Ok((document, if fault.is_some() { Exit::No } else { Exit::Done }))
}
