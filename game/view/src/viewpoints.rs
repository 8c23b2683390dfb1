//! Good places to look at a map from.

use std::f32::consts::TAU;

use glam::Vec3;
use ph_math::Fx;
use ph_physics::{Bounds, Hull};
use ph_rules::{Arena, PERSON, Surface};

use crate::{Camera, Look, to_fixed, to_glam};

const EYE_HEIGHT: f32 = 1.75;
const WAYS: u8 = 12;
/// As a photographer would, it backs away from a spot by up to so many metres.
const STEP_BACK: f32 = 3.0;
const BALL: Hull = Hull { radius: Fx::milli(700), height: Fx::milli(1400), step: Fx::ZERO };
const FURTHEST: f32 = 11.0;
/// These bound the work on any map.
const MOST_SPOTS: usize = 48;
const MOST_PIECES: usize = 1000;

/// The first `count` of the views that each show the most furniture that those before it have not.
pub fn viewpoints(arena: &Arena, count: usize) -> Vec<Camera> {
    let (map, space) = (&arena.content().map, arena.world().only(Surface::is_wall));
    let under_lamps = map.lights.iter().filter_map(|light| {
        space.land(&PERSON, light.at - ph_math::Vec3::up(Fx::int(2)), Fx::int(5))
    });
    let spots = map
        .spawns
        .props
        .iter()
        .map(|spawn| spawn.at)
        .chain(under_lamps.map(|footing| footing.feet));
    let pieces: Vec<Vec3> = arena
        .pieces()
        .take(MOST_PIECES)
        .map(|(_, piece)| to_glam(piece.placed.origin) + Vec3::Y * 0.3)
        .collect();

    let mut views: Vec<(Camera, Vec<(usize, f32)>)> = Vec::new();
    for head in spots.take(MOST_SPOTS).map(|feet| to_glam(feet) + Vec3::Y * EYE_HEIGHT) {
        let here =
            Camera { eye: head, look: Look::default(), cut_above: None, field_of_view: 1.05 };
        // Walls matter far more than the last step back does, so each spot asks once what they hide.
        let is_in_sight = |at: &Vec3| at.distance(head) < FURTHEST && here.has_line_to(arena, *at);
        let near: Vec<(usize, Vec3)> =
            pieces.iter().copied().enumerate().filter(|(_, at)| is_in_sight(at)).collect();
        for way in 0..WAYS {
            let look = Look { yaw: TAU * (f32::from(way) + 0.5) / f32::from(WAYS), pitch: -0.2 };
            let back = -look.direction().with_y(0.0).normalize();
            // A ball that is too large for a window or a door keeps the camera in the room.
            let room = arena.world().only(|surface| !matches!(surface, Surface::Piece(_))).sweep(
                &BALL,
                to_fixed(head) - ph_math::Vec3::up(BALL.radius),
                to_fixed(back * STEP_BACK),
            );
            let camera = Camera { eye: head + back * STEP_BACK * room.to_f32(), look, ..here };
            let mut is_crowded = false;
            let ahead = Bounds::around(
                to_fixed(camera.eye - back * 0.7),
                ph_math::Vec3::milli(650, 450, 650),
            );
            arena
                .world()
                .only(|surface| matches!(surface, Surface::Piece(_)))
                .visit(&ahead, |_, _| is_crowded = true);
            let may_see = camera.sight_test(1.4);
            let seen = near
                .iter()
                .filter(|(_, at)| !is_crowded && may_see(*at, 0.0))
                .map(|(place, at)| (*place, 1.0 / (4.0 + at.distance(camera.eye))));
            views.push((camera, seen.collect()));
        }
    }

    let mut is_shown = vec![false; pieces.len()];
    let best = std::iter::from_fn(|| {
        let worth = |seen: &[(usize, f32)]| {
            seen.iter().filter(|(place, _)| !is_shown[*place]).map(|(_, worth)| worth).sum::<f32>()
        };
        let (camera, seen) = views.iter().max_by(|a, b| worth(&a.1).total_cmp(&worth(&b.1)))?;
        seen.iter().for_each(|(place, _)| is_shown[*place] = true);
        Some(*camera)
    });
    best.take(count).collect()
}
