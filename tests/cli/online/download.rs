//! `arbiter lichess puzzles -o`.

use std::fs;

use super::{conversation::Computer, server::serve};

#[test]
fn a_download_replaces_only_an_earlier_download_unless_forced() {
    let pack = |id: &str| {
        let row = format!("{id},6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1,g8h8 a1a8,600,0,0,0,mate,,\n");
        zstd::encode_all(row.as_bytes(), 0).unwrap()
    };
    let computer = Computer::new(&serve(move |_, caller| caller.answer(200, pack("a"))));
    let path = computer.path("mine");
    for theirs in [b"1. e4 *\n".to_vec(), pack("b")] {
        fs::write(&path, &theirs).unwrap();
        computer.run("lichess puzzles -o mine").fails_with("--force");
        assert_eq!(fs::read(&path).unwrap(), theirs);
        computer.run("lichess puzzles -o mine --force").exits(0);
        computer.run("lichess puzzles -o mine").exits(0);
        assert_eq!(fs::read(&path).unwrap(), pack("a"));
    }
}
