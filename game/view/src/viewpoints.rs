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
/// Half the size of a space just ahead, in which furniture would spoil the picture.
const ELBOW_ROOM: ph_math::Vec3 = ph_math::Vec3::milli(650, 450, 650);

struct Viewpoint {
    camera: Camera,
    /// The pieces that it shows, by their places, and how much each is worth there.
    seen: Vec<(usize, f32)>,
}

/// The first `count` of the views that each show the most furniture that those before it have not.
/// There may be fewer, but there is always one.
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

    let heads = spots.take(MOST_SPOTS).map(|feet| to_glam(feet) + Vec3::Y * EYE_HEIGHT);
    let views: Vec<Viewpoint> = heads.flat_map(|head| all_round(arena, head, &pieces)).collect();

    let mut is_shown = vec![false; pieces.len()];
    let mut best = Vec::new();
    for _ in 0..count {
        let worth = |view: &Viewpoint| -> f32 {
            view.seen.iter().filter(|(place, _)| !is_shown[*place]).map(|(_, worth)| worth).sum()
        };
        let Some(view) = views.iter().max_by(|a, b| worth(a).total_cmp(&worth(b))) else { break };
        if worth(view) == 0.0 && !best.is_empty() {
            break;
        }
        for (place, _) in &view.seen {
            is_shown[*place] = true;
        }
        best.push(view.camera);
    }
    best
}

/// A view each way from about one spot.
fn all_round(arena: &Arena, head: Vec3, pieces: &[Vec3]) -> Vec<Viewpoint> {
    let is_furniture = |surface: &Surface| matches!(surface, Surface::Piece(_));
    let here = Camera { field_of_view: 1.05, ..Camera::new(head, Look::default()) };
    // Walls matter far more than the last step back does, so each spot asks once what they hide.
    let is_in_sight = |at: &Vec3| at.distance(head) < FURTHEST && here.has_line_to(arena, *at);
    let near: Vec<(usize, Vec3)> =
        pieces.iter().copied().enumerate().filter(|(_, at)| is_in_sight(at)).collect();

    let view = |way: u8| {
        let look = Look { yaw: TAU * (f32::from(way) + 0.5) / f32::from(WAYS), pitch: -0.2 };
        let back = -look.direction().with_y(0.0).normalize();
        // A ball that is too large for a window or a door keeps the camera in the room.
        let building = arena.world().only(|surface| !is_furniture(surface));
        let ball = to_fixed(head) - ph_math::Vec3::up(BALL.radius);
        let room = building.sweep(&BALL, ball, to_fixed(back * STEP_BACK));
        let camera = Camera { eye: head + back * STEP_BACK * room.to_f32(), look, ..here };

        let ahead = Bounds::around(to_fixed(camera.eye - back * 0.7), ELBOW_ROOM);
        let mut is_crowded = false;
        arena.world().only(is_furniture).visit(&ahead, |_, _| is_crowded = true);
        let frustum = camera.frustum(1.4);
        let seen = near
            .iter()
            .filter(|(_, at)| !is_crowded && frustum.may_see(*at, 0.0))
            .map(|(place, at)| (*place, 1.0 / (4.0 + at.distance(camera.eye))));
        Viewpoint { camera, seen: seen.collect() }
    };
    (0..WAYS).map(view).collect()
}
