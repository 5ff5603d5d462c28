use arbiter::notation::{fen, san};

use super::*;

const PUZZLES: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/puzzles/lichess-puzzles-10col.csv");

#[test]
#[ignore = "reads ../shared/data"]
fn nine_in_ten_of_the_themes_that_lichess_names_are_found() {
    let text = std::fs::read_to_string(PUZZLES).unwrap();
    let themes = ["fork", "pin", "skewer", "discoveredAttack", "mate"];
    let mut counts = themes.map(|theme| (theme, 0, 0, 0));
    for row in text.lines().skip(1) {
        let fields: Vec<&str> = row.split(',').collect();
        let mut positions = vec![fen::parse(fields[1]).unwrap()];
        let mut moves = Vec::new();
        for word in fields[2].split(' ') {
            let position = positions[moves.len()];
            moves.push(san::parse(&position, word).unwrap());
            positions.push(position.play(moves[moves.len() - 1]).unwrap());
        }
        let findings = find(&positions[1], &moves[1..]);
        for (theme, hits, named, unnamed) in &mut counts {
            let is_found = findings.iter().any(|it| it.theme().starts_with(*theme));
            let is_named = fields[7].split(' ').any(|it| it == *theme);
            *named += usize::from(is_named);
            *hits += usize::from(is_named && is_found);
            *unnamed += usize::from(!is_named && is_found);
            if is_named && !is_found {
                println!("no {theme} in {} {}", fields[1], fields[2]);
            }
        }
    }
    for (theme, hits, named, unnamed) in counts {
        println!("{theme}: {hits} of {named}, and {unnamed} more");
    }
    assert!(counts.iter().all(|&(_, hits, named, _)| named > 0 && hits * 10 >= named * 9));
}
