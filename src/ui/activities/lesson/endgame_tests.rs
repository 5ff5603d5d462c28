use crate::{
    library::courses::Course,
    training::{endgame::Judge, lesson::*},
};
#[test]
fn scratch_lines() {
    for b in Course::Endgames.lessons() {
        for step in b.lesson().steps {
            if step.goal == Goal::Read {
                continue;
            }
            let Stage::Game(g) = &step.start else { continue };
            let judge = Judge::default();
            let t0 = std::time::Instant::now();
            judge.prepare(g.position(), g.position().turn());
            let t1 = t0.elapsed();
            judge.prepare(g.position(), !g.position().turn());
            let t2 = t0.elapsed();
            let mut t = Trial::new(&step);
            let r = loop {
                let r = t.play(&step, t.hint(&step, &judge).unwrap(), &judge);
                if r != TryResult::Open || t.moves() > 60 {
                    break r;
                }
            };
            let mv: Vec<_> =
                t.played.iter().map(|p| if let Ply::Game(m) = p { *m } else { panic!() }).collect();
            println!(
                "{} {} [{t1:.1?} {t2:.1?} {:.1?}] {r:?}\n   {}",
                b.name,
                arbiter::notation::fen::write(g.position()),
                t0.elapsed(),
                crate::coach::sentence::numbered(g.position(), &mv)
            );
            let mut seen = 0;
            for m in &g.position().legal_moves() {
                if let TryResult::Slipped(s) = Trial::new(&step).play(&step, Ply::Game(m), &judge) {
                    seen += 1;
                    if seen % 3 == 1 && seen < 8 {
                        println!("      {}", s.text)
                    }
                }
            }
        }
    }
}
#[test]
fn scratch_measure() {
    use std::io::Write;
    let mut out = std::fs::File::create("/tmp/endg-m.tsv").unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for b in Course::Endgames.lessons() { let judge = Judge::default(); for step in b.lesson().steps {
        let Goal::Ending(aim) = step.goal else {continue};
        let mut seen = std::collections::HashSet::new();
        let big = step.start.board().pieces().count() > 4;
        for round in 0..if big {2} else {8} {
            let mut t = Trial::new(&step);
            for n in 0..60 {
                let Stage::Game(g) = &t.stage else {panic!()};
                let fen = arbiter::notation::fen::write(g.position());
                let new = seen.insert(fen.split(' ').next().unwrap().to_owned());
                let mut fine = vec![];
                for m in &g.position().legal_moves() {
                    let mut h = (**g).clone(); h.play(m).unwrap();
                    let s = aim.standing(&h, false, &judge);
                    if new { writeln!(out, "{}\t{aim:?}\t{fen}\t{}\t{s:?}", b.name, arbiter::notation::san::write(g.position(), m)).unwrap(); }
                    if s == crate::training::endgame::Standing::Open { fine.push(m) }
                }
                let ply = if round > 0 && n < 12 && !fine.is_empty() && rng.bool() { Ply::Game(fine[rng.usize(..fine.len())]) } else { t.hint(&step, &judge).unwrap() };
                let r = t.play(&step, ply, &judge);
                if r != TryResult::Open { if r != TryResult::Reached { println!("{} {fen} {r:?}", b.name) } break }
            }
        }
    }}
}
