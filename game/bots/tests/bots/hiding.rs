use ph_rules::{Aim, Controls};

use super::*;

/// A duel in the hall, at the start of the seek, with a hunter who stands still and faces a wall.
fn hidden(arena: &Arena, seed: u64) -> (Round<'_>, Navigator) {
    let teams = Teams { props: Skill::Hard, ..normal(2) };
    let (mut round, mut navigator) = (Round::new(arena, teams, seed), Navigator::new(arena));
    round.still(Side::Hunters);
    round.play_the_hide(&mut navigator);
    let far_side = round.body(Side::Props).motion.position.z * -1;
    round.put(Side::Hunters, Vec3::Z * (far_side * Fx::milli(800)));
    round.body(Side::Hunters).aim = Aim::along(Vec3::Z * far_side);
    (round, navigator)
}

fn aim_at_the_prop(round: &mut Round) -> Aim {
    let arena = round.arena;
    let target = round.body(Side::Props).motion.position + Vec3::up(Fx::milli(450));
    Aim::along(target - round.body(Side::Hunters).eye(arena))
}

#[test]
fn a_prop_locks_square_with_its_back_to_a_wall() {
    let arena = hall(&[], "hide_seconds=10");
    for seed in 0..8 {
        let (mut round, _) = hidden(&arena, seed);
        let body = *round.body(Side::Props);
        let placed = body.figure().placed(&arena).unwrap();
        let behind = placed.origin - placed.rotation.axes[2] * Fx::HALF;
        let front = placed.rotation.axes[2];
        assert!(body.worn().unwrap().locked_yaw.is_some() && body.motion.is_at_rest());
        assert!(behind.x.abs().max(behind.z.abs()) > Fx::int(8), "seed {seed}: {placed:?}");
        assert!(front.x.abs().min(front.z.abs()) < Fx::milli(40), "seed {seed}: {placed:?}");
    }
}

#[test]
fn a_prop_moves_on_before_the_forced_taunt_unless_it_is_watched() {
    let arena = hall(&[], "hide_seconds=10 auto_taunt_seconds=15");
    for is_watched in [false, true] {
        let (mut round, mut navigator) = hidden(&arena, 1);
        if is_watched {
            round.body(Side::Hunters).aim = aim_at_the_prop(&mut round);
        }
        let spot = round.body(Side::Props).figure();
        let mut has_moved = false;
        let mut has_taunted = false;
        for _ in 0..20 * TICK_RATE {
            round.tick(&mut navigator);
            has_moved |= round.body(Side::Props).figure() != spot;
            has_taunted |= round.has(|what| matches!(what, What::Taunted { .. }));
        }
        assert_eq!((has_moved, has_taunted), (!is_watched, is_watched));
    }
}

#[test]
fn a_prop_that_is_hit_runs_and_hides_again() {
    let arena = hall(&[], "hide_seconds=10");
    let (mut round, mut navigator) = hidden(&arena, 2);
    let spot = round.body(Side::Props).motion.position;
    let hunter = round.state.players.iter().find(|it| it.side == Some(Side::Hunters)).unwrap().id;
    let away = round.body(Side::Hunters).aim;
    let shot = Controls { fire: true, ..Controls::idle(aim_at_the_prop(&mut round)) };
    round.input.controls = vec![(hunter, shot)];
    round.step();
    assert!(round.has(|what| matches!(what, What::Hurt { .. })));
    round.body(Side::Hunters).aim = away;
    for _ in 0..4 * TICK_RATE {
        round.tick(&mut navigator);
    }
    assert!(!round.body(Side::Props).motion.position.is_within(Fx::int(5), spot));
    let is_hidden = |_| {
        round.tick(&mut navigator);
        round.body(Side::Props).worn().is_some_and(|worn| worn.locked_yaw.is_some())
    };
    assert!((0..10 * TICK_RATE).any(is_hidden));
}

#[test]
fn clever_spots_last_twice_as_long_as_random_ones() {
    let arena = practice_house(&format!("auto_taunt_seconds=0 {NO_BEACON}"));
    let [clever, random] = [Spots::Clever, Spots::Random]
        .map(|spots| tournament(&arena, normal(8), spots, 4).ticks_survived);
    assert!(clever >= 2 * random, "{clever} against {random}");
}
