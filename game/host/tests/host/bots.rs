use std::collections::BTreeSet;

use ph_content::{Winner, parse_map};
use ph_math::{Angle, Fx};
use ph_rules::{Phase, Side, What};
use serde_json::json;

use super::*;

#[test]
fn bots_finish_a_match_in_the_practice_house_and_each_side_wins_some() {
    let mut host = host(practice_house(), 1, "rounds_per_map=12");
    let (mut winners, mut floors) = (Vec::new(), BTreeSet::new());
    play(&mut host, |host| {
        let bodies = || host.state().players.iter().filter_map(|player| player.body);
        floors.extend(
            bodies()
                .map(|body| (body.side() == Side::Hunters, body.motion.position.y > Fx::int(3))),
        );
        for event in host.runner().events() {
            match event.what {
                What::RoundEnded { winner, .. } => winners.push(winner),
                What::SeekStarted => assert!(
                    bodies().all(|body| body.side() == Side::Hunters || body.worn().is_some())
                ),
                _ => {}
            }
        }
    });
    assert!(winners.contains(&Winner::Props) && winners.contains(&Winner::Hunters), "{winners:?}");
    assert_eq!(floors.len(), 4, "both sides use both floors");
}

#[test]
fn a_hunter_finds_its_way_through_a_narrow_door_and_up_a_stair_at_any_angle() {
    for yaw in [0, 17, 45, 71] {
        let turn = ph_math::Rotation::from_yaw(Angle::degrees(yaw));
        let at = |point: [f64; 3]| {
            turn.apply(point.map(|part| Fx::from_f64(part).unwrap()).into()).to_array()
        };
        let block = |centre, size: [f64; 3]| json!({"at": at(centre), "size": size, "yaw": yaw});
        // A wall with a 0.9 m door, then a stair that turns back on itself to a walled deck.
        let mut boxes = vec![
            block([0.0, -0.5, 0.0], [40.0, 1.0, 40.0]),
            block([-7.0, 1.5, 4.0], [26.0, 3.0, 0.2]),
            block([13.45, 1.5, 4.0], [13.1, 3.0, 0.2]),
        ];
        boxes.extend(
            (0..18)
                .map(f64::from)
                .map(|n| block([-3.0 - 0.28 * n, 0.09 + 0.18 * n, -6.0], [0.28, 0.18, 1.2])),
        );
        boxes.extend([
            block([-10.4, 3.12, -3.0], [5.0, 0.24, 8.0]),
            block([-7.9, 4.7, -2.0], [0.2, 3.0, 6.0]),
            block([-10.4, 4.7, 1.0], [5.0, 3.0, 0.2]),
        ]);
        boxes.push(block([-9.6, 4.7, -3.0], [3.4, 3.0, 0.2]));
        let spawns = json!({"props": [{"at": at([-9.0, 3.24, 0.0])}], "hunters": [{"at": at([-8.0, 0.0, 10.0])}]});
        let map = json!({"format": 1, "kind": "prophunt_map", "id": "maze", "boxes": boxes, "spawns": spawns});
        let settings = "minimum_players=2 warmup_seconds=0 hide_seconds=0 round_seconds=40 beacon_seconds_left=40 rounds_per_map=1";
        let mut host = host(parse_map(&map.to_string()).unwrap().map, 1, settings);
        host.join("Ann".parse().unwrap(), ph_rules::Wish::Prop);
        let mut was_upstairs = false;
        while !matches!(host.state().phase, Phase::Result(_)) {
            host.tick();
            was_upstairs |=
                host.state().players.iter().filter_map(|player| player.body).any(|body| {
                    body.side() == Side::Hunters && body.motion.position.y > Fx::int(3)
                });
        }
        assert!(was_upstairs && host.state().phase == Phase::Result(Winner::Hunters), "at {yaw}°");
    }
}

#[test]
fn a_hunter_goes_round_a_gap_that_is_just_too_narrow() {
    for shift in [0.0, 0.13, 0.26, 0.39] {
        let block = |x: f64, z: f64, size: [f64; 3]| json!({"at": [x + shift, 1, z], "size": size});
        // Two walls whose corners are 0.66 m apart on the slant, with the way round 12 m off.
        let boxes = [
            json!({"at": [0, -0.5, 0], "size": [60, 1, 60]}),
            block(-6.0, 2.0, [12.0, 4.0, 0.2]),
            block(6.5, 2.63, [12.0, 4.0, 0.2]),
        ];
        let spawns = json!({"props": [{"at": [-2, 0, 6]}], "hunters": [{"at": [2, 0, -2]}]});
        let map = json!({"format": 1, "kind": "prophunt_map", "id": "pinch", "boxes": boxes, "spawns": spawns});
        let settings = "minimum_players=2 warmup_seconds=0 hide_seconds=0 round_seconds=12 beacon_seconds_left=12 rounds_per_map=1 hunter_weapons=hatchet";
        let mut host = host(parse_map(&map.to_string()).unwrap().map, 1, settings);
        host.join("Ann".parse().unwrap(), ph_rules::Wish::Prop);
        // On the near side, in the gap too, a person gets no further than z = 2.3.
        let (far_side, mut got_round) = (Fx::milli(2450), false);
        play(&mut host, |host| {
            got_round |= host
                .state()
                .players
                .iter()
                .filter_map(|player| player.body)
                .any(|body| body.side() == Side::Hunters && body.motion.position.z > far_side)
        });
        assert!(got_round, "shifted by {shift}");
    }
}

#[test]
fn a_hunter_guesses_wrong_only_while_healthy_and_so_never_dies_of_it() {
    let mut host = host(
        practice_house(),
        2,
        "minimum_players=6 hunter_health=20 rounds_per_map=3 hunter_weapons=smg",
    );
    let (mut decoys, mut was_cautious) = (0, false);
    let mut before = host.state().clone();
    play(&mut host, |host| {
        for event in host.runner().events() {
            let health =
                event.player.and_then(|id| before.player(id)?.body).map(|body| body.health.0);
            let is_cautious = health.is_some_and(|health| health < Fx::milli(400));
            match event.what {
                What::Decoy { .. } => {
                    assert!(!is_cautious, "at tick {}", before.tick);
                    decoys += 1;
                }
                What::Hit { .. } => was_cautious |= is_cautious,
                _ => {}
            }
        }
        before = host.state().clone();
    });
    assert!(decoys >= 20 && was_cautious, "a cautious hunter still shoots what it is sure of");
}

#[test]
fn aim_moves_like_a_hand_and_never_snaps() {
    let mut host = host(practice_house(), 3, "minimum_players=6 round_seconds=60 rounds_per_map=1");
    let mut yaws = vec![Vec::new(); 6];
    play(&mut host, |host| {
        for (player, yaws) in
            host.state().players.iter().zip(&mut yaws).filter(|_| host.state().phase.is_in_play())
        {
            yaws.extend(player.body.map(|body| body.aim.yaw));
        }
    });
    let speeds = |yaws: &[Angle]| yaws.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>();
    let fastest = yaws
        .iter()
        .flat_map(|yaws| speeds(yaws))
        .map(|speed| speed.to_degrees().abs())
        .max()
        .unwrap();
    assert!(Fx::int(5) < fastest && fastest < Fx::int(12), "{fastest}° in a tick");
}
