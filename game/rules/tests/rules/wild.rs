//! Any inputs at all, in a cramped and crooked room.

use ph_math::Rng;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::yard::*;

const KINDS: [&str; 6] = [CHAIR, BOOKS, SOFA, RUG, "furniture_table", "furniture_kitchen_fridge"];
const PLAYERS: u32 = 8;

/// A room of 2 cm panes, 10 m across and turned by 20°, with a stair, a low shelf and furniture.
fn room(settings: &str) -> Yard {
    let turn = ph_math::Rotation::from_yaw(Angle::degrees(20));
    let pane = |x, z, size: [f64; 3]| json!({"at": turn.apply(v(x, 2.0, z)).to_array(), "size": size, "yaw": 20, "mat": "glass"});
    let mut boxes = vec![
        pane(5.0, 0.0, [0.02, 4.0, 10.0]),
        pane(-5.0, 0.0, [0.02, 4.0, 10.0]),
        pane(0.0, 5.0, [10.0, 4.0, 0.02]),
        pane(0.0, -5.0, [10.0, 4.0, 0.02]),
    ];
    boxes.push(json!({"at": [0, 3.5, 0], "size": [20, 0.02, 20]}));
    boxes.push(json!({"at": [-3, 1.05, 2], "size": [2, 0.02, 2], "yaw": 50}));
    boxes.extend((0..8).map(|n| json!({"at": [2.0 + 0.28 * f64::from(n), 0.1 + 0.2 * f64::from(n), 2], "size": [0.28, 0.2, 1.5]})));

    let mut content = arena(&KINDS, &boxes, settings).content().clone();
    for (n, placed) in (0..).zip(&mut content.map.props) {
        placed.at = v(f64::from(n % 3) * 2.6 - 2.6, 0.0, f64::from(n / 3) * 2.0 - 3.4);
        (placed.yaw, placed.roll) =
            (Angle::degrees(n * 50), Angle::degrees(if n % 3 == 2 { 25 } else { 0 }));
    }
    content.map.spawns.props[0].at = v(0.0, 0.0, 1.0);
    content.map.spawns.hunters[0].at = v(0.0, 0.0, 3.0);
    Yard::warm_up(Arena::new(content).into(), &[Wish::Any; PLAYERS as usize])
}

fn wild_controls(rng: &mut Rng) -> Controls {
    let way = if rng.chance(Fx::HALF) { Way::More } else { Way::Less };
    let actions = [
        Action::Become(PieceId(rng.below(7) as u16)),
        Action::Become(PieceId(rng.below(7) as u16)),
        Action::ToggleFace,
        Action::ToggleLock,
        Action::Tilt(way),
        Action::Lean(way),
        Action::Upright,
        Action::Taunt(Some(TauntId(rng.bits() as u8))),
        Action::Reload,
        Action::Clone,
        Action::Hold(*rng.pick(Weapon::ALL).unwrap()),
    ];
    let [yaw, pitch] = [(); 2].map(|()| Angle::from_steps(rng.bits() as i32));
    let [jump, crouch, walk, fire, rests] = [(); 5].map(|()| rng.below(4) == 0);
    let [forward, right] = [(); 2].map(|()| if rests { 0 } else { rng.bits() as i8 });
    Controls {
        forward,
        right,
        aim: Aim { yaw, pitch },
        jump,
        crouch,
        walk,
        fire,
        lag: Lag(rng.bits() as u16),
        action: rng.pick(&actions).copied(),
    }
}

fn wild_act(rng: &mut Rng) -> Act {
    let player = PlayerId(rng.below(PLAYERS + 2));
    // Mostly arrivals, so that the room stays full.
    match rng.below(15) {
        10 => Act::Decree(player, Decree::Slay),
        11 => Act::Decree(player, Decree::Respawn),
        12 | 13 => Act::Decree(player, Decree::Freeze(rng.below(3) == 0)),
        14 => Act::LightTheBeacon,
        0 => Act::Drop(player),
        1 => Act::Leave(player),
        2..6 => Act::Return(player),
        _ => joining(player, Wish::Any),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_inputs_put_a_hull_in_a_solid_or_through_a_pane_or_heal_anybody_or_defy_prediction(seed: u64, speed in prop::sample::select(vec![6.5, 30.0]), preset in prop::sample::select(vec!["classic", "party furniture_shuffle=0.5"])) {
        let mut yard = room(&format!("preset={preset} run_speed={speed} hide_seconds=5 round_seconds=10 rounds_per_map=99"));
        let mut rng = Rng::from_number(seed);
        let mut input = TickInput { acts: vec![], controls: (0..PLAYERS + 2).map(|id| (PlayerId(id), Controls::default())).collect() };
        for _ in 0..2500 {
            for (_, controls) in &mut input.controls {
                *controls = if rng.below(12) == 0 { wild_controls(&mut rng) } else { Controls { action: None, ..*controls } };
            }
            input.acts = vec![Act::StartRound([rng.bits() as u8; 32])];
            input.acts.extend((rng.below(40) == 0).then(|| wild_act(&mut rng)));
            let before = yard.state.clone();
            yard.step(&input);

            for player in &yard.state.players {
                let Some(body) = player.body else { continue };
                let (hull, feet) = (body.hull(&yard.arena), body.motion.position);
                let arena = yard.arena.under(yard.state.shuffle);
                let mut solids = arena.world().solids().iter().filter(|(_, surface)| !matches!(surface, Surface::Piece(id) if !arena.is_there(*id)));
                prop_assert!(solids.all(|(solid, _)| hull.gap(feet, solid) > Fx::ZERO), "{body:?}");
                let in_the_room = ph_math::Rotation::from_yaw(Angle::degrees(20)).undo(feet);
                prop_assert!(in_the_room.to_array().iter().all(|part| part.abs() < Fx::int(5)) && feet.y < Fx::milli(3500), "{body:?}");

                let was = before.player(player.id).and_then(|player| player.body).filter(|_| before.round == yard.state.round && !input.acts.contains(&Act::Decree(player.id, Decree::Respawn)));
                let was = was.filter(|was| was.side() == body.side());
                let has_found = yard.events.iter().any(|event| matches!(event.what, What::Out { cause: Cause::Found, by, .. } if by == Some(player.id)));
                prop_assert!(was.is_none_or(|was| body.health <= was.health) || (has_found && preset != "classic"));

                // A player's own view is all that they need to predict their body.
                if let Some(mut predicted) = was.filter(|was| was.handle == body.handle && player.dropped_until.is_none()) {
                    let view = View::new(&yard.arena, &before, &[], Viewer::Player(player.id));
                    let surroundings = Surroundings::of(&yard.arena, &view, &predicted);
                    predicted.predict(&yard.arena, &input.controls[player.id.0 as usize].1, &surroundings);
                    prop_assert_eq!((predicted.motion, predicted.shape()), (body.motion, body.shape()));
                }
            }
            let is_undecided = yard.state.alive(Side::Props) > 0 && yard.state.alive(Side::Hunters) > 0;
            prop_assert!(is_undecided || !yard.state.phase.is_in_play());
        }
        let disguises = yard.count(|what| matches!(what, What::Disguised { .. }));
 prop_assert!(yard.state.round >= 2 && disguises > 20);
    }
}
