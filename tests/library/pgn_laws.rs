//! What holds for any bytes read as PGN. The fuzzer checks the same laws.

use arbiter::{
    game::{Game, NodeId},
    notation::pgn::{self, Checker, Reader, Record, Skimmer},
};

/// Reading, checking and skimming agree, and every game reads back from its export.
pub fn check(text: &[u8]) -> Vec<Record> {
    let records: Vec<Record> = Reader::new(text).map(Result::unwrap).collect();
    let (mut checker, mut skimmer) = (Checker::new(text), Skimmer::new(text));
    let mut player = Skimmer::new(text);
    for record in &records {
        let checked = checker.next().unwrap().unwrap();
        let end = record.game.main_line().last().unwrap_or(NodeId::START);
        assert_eq!((checked.line, &checked.fault), (record.line, &record.fault));
        assert_eq!(checked.plies, record.game.main_line().count());
        assert_eq!(checked.position, *record.game[end].position());

        let summary = skimmer.next_game().unwrap().unwrap();
        assert_eq!(summary.line, record.line);
        assert_eq!(summary.tag("White").as_deref(), record.game.tag("White"));
        let rest = &text[summary.offset as usize..];
        let again = Reader::starting_at(rest, record.number, record.line).next().unwrap().unwrap();
        assert_eq!(again.fault, record.fault);
        assert_same(&again.game, &record.game);

        let played = player.next_with_moves().unwrap().unwrap();
        assert_eq!((played.offset, played.length), (summary.offset, summary.length));
        if checked.plies > 0 || record.fault.is_none() {
            let nodes = [NodeId::START].into_iter().chain(record.game.main_line());
            let keys = nodes.map(|id| record.game[id].position().key());
            assert!(keys.eq(played.main_line.positions.iter().map(|it| it.0)));
        }

        round_trip(&record.game);
    }
    assert!(checker.next().is_none() && skimmer.next_game().unwrap().is_none());
    records
}

/// Writes a game, and gives what is read back, which has the same tree and result.
pub fn round_trip(game: &Game) -> Game {
    let text = pgn::write(game);
    assert!(pgn::looks_like(text.as_bytes()));
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text}");
    let records: Vec<Record> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
    let Ok([record]) = <[Record; 1]>::try_from(records) else { panic!("not one game: {text}") };
    assert_eq!(record.fault, None, "{text}");
    assert_same(&record.game, game);
    assert_eq!(pgn::write(&record.game), text);
    record.game
}

fn assert_same(one: &Game, other: &Game) {
    assert_eq!((one.result(), one.is_chess960()), (other.result(), other.is_chess960()));
    let mut pairs = vec![(NodeId::START, NodeId::START)];
    while let Some((a, b)) = pairs.pop() {
        let (a, b) = (&one[a], &other[b]);
        assert_eq!((a.position(), a.last_move()), (b.position(), b.last_move()));
        assert_eq!((a.notes(), a.children().len()), (b.notes(), b.children().len()));
        pairs.extend(a.children().iter().copied().zip(b.children().iter().copied()));
    }
}
