use super::{Evaluator, Network, evaluate};
use crate::{engine::Position, notation::fen};

#[test]
fn updated_views_give_the_score_of_fresh_ones() {
    let (network, mut rng) = (Network::trained(), fastrand::Rng::with_seed(1));
    for _ in 0..12 {
        let mut line = vec![Position::chess960(rng.u16(..960)).unwrap()];
        let mut evaluator = Evaluator::new(network, &line[0]);
        for _ in 0..400 {
            line.truncate(line.len() - rng.usize(..24).saturating_sub(20).min(line.len() - 1));
            let now = line[line.len() - 1];
            let moves = now.legal_moves();
            let castling = moves.iter().find(|it| it.wing().is_some());
            let Some(&mv) = castling.or(rng.choice(moves.iter())) else { break };
            let passes = !now.is_check() && rng.u8(..20) == 0;
            let next = if passes { now.with_turn_passed() } else { now.after(mv) };
            evaluator.enter(&now, (!passes).then_some(mv), &next, line.len() - 1);
            if rng.bool() {
                let updated = evaluator.evaluate(&next, line.len());
                assert_eq!(updated, evaluate(&next, network), "{}", fen::write(&next));
            }
            line.push(next);
        }
    }
}

#[test]
fn more_material_scores_more() {
    let scores =
        ["rnbqkbnr/pppppppp", "rnbqkbnr/pp1ppppp", "r1bqkbnr/pppppppp", "rnb1kbnr/pppppppp"]
            .map(|black| fen::parse(&format!("{black}/8/8/8/8/PPPPPPPP/RNBQKBNR w - -")).unwrap())
            .map(|position| evaluate(&position, Network::trained()));
    assert!(scores[0].abs() < 60, "{scores:?}");
    assert!(scores.windows(2).all(|pair| pair[1] > pair[0] + 30), "{scores:?}");
}
