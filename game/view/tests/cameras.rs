//! Cameras and the crosshair, in the practice house.

use std::path::Path;

use ph_content::{Content, DEFAULT_MAP, load_map};
use ph_math::{Angle, Fx, Rng, Vec3};
use ph_physics::{Motion, Ray};
use ph_rules::{Arena, Body, Figure, Handle, Health, Hider, PieceId, Role, Shape, Stance, Surface};
use ph_view::{Camera, Look, aimed_piece, piece_to_become, to_fixed, to_glam};

fn house() -> Arena {
    Arena::new(Content::new(load_map(Path::new(DEFAULT_MAP)).unwrap().map, &[]).unwrap())
}

/// At z = 30, with nothing else near.
fn lone_chair() -> Arena {
    let mut content = house().content().clone();
    content.map.props.retain(|placed| placed.id == "furniture_chair");
    content.map.props.truncate(1);
    (content.map.props[0].at, content.map.props[0].yaw) = (Vec3::milli(0, 0, 30_000), Angle::ZERO);
    Arena::new(content)
}

/// Every shape, anywhere in the house that it fits, in the air too, looking any way.
fn poses(arena: &Arena) -> impl Iterator<Item = (Figure, Look)> {
    let mut rng = Rng::from_number(1);
    let kinds = arena.pieces().map(|(_, piece)| Shape::Prop {
        kind: piece.placed.kind,
        tilt: Angle::ZERO,
        lean: Angle::ZERO,
    });
    let shapes: Vec<Shape> = kinds.chain([Shape::Person { is_crouched: false }; 40]).collect();
    (0..20_000).filter_map(move |_| {
        let shape = *rng.pick(&shapes)?;
        let mut between = |low, high| rng.between(Fx::int(low), Fx::int(high));
        let feet = Vec3::new(between(-11, 11), between(0, 5), between(-8, 8));
        let look = Look { yaw: between(0, 7).to_f32(), pitch: between(-15, 15).to_f32() / 10.0 };
        arena
            .for_bodies()
            .fits(&shape.hull(arena), feet)
            .then_some((Figure { shape, feet, yaw: Angle::ZERO }, look))
    })
}

/// Those that the camera is inside, and so does not draw.
fn pieces_around(arena: &Arena, camera: &Camera) -> Vec<Surface> {
    let (eye, solids) = (to_fixed(camera.eye), arena.world().solids().iter());
    let around =
        solids.filter(|(solid, _)| solid.nearest_point(eye).is_within(Fx::ratio(1, 100_000), eye));
    around
        .map(|(_, surface)| *surface)
        .filter(|surface| matches!(surface, Surface::Piece(_)))
        .collect()
}

#[test]
fn a_chase_camera_is_never_in_or_near_a_ceiling_or_a_wall() {
    let arena = house();
    let mut pulled_in = 0;
    for (figure, look) in poses(&arena) {
        let eye = to_fixed(Camera::chase(&arena, &figure, look).eye);
        let near = ph_physics::Bounds::around(eye, Vec3::splat(Fx::HALF));
        arena.world().only(Surface::is_wall).visit(&near, |solid, _| {
            let gap = (solid.nearest_point(eye) - eye).length();
            assert!(gap > Fx::milli(110), "{figure:?} looking {look:?}");
            pulled_in += u32::from(gap < Fx::milli(130));
        });
    }
    assert!(pulled_in > 1000);
}

#[test]
fn furniture_never_moves_a_hunters_chase_camera_and_never_swallows_a_disguises() {
    let furnished = house();
    let mut content = house().content().clone();
    content.map.props.clear();
    let bare = Arena::new(content);
    let mut in_furniture = 0;
    for (figure, look) in poses(&furnished) {
        let camera = Camera::chase(&furnished, &figure, look);
        if matches!(figure.shape, Shape::Prop { .. }) {
            assert_eq!(pieces_around(&furnished, &camera), []);
            continue;
        }
        assert_eq!(camera, Camera::chase(&bare, &figure, look), "{figure:?}");
        in_furniture += pieces_around(&furnished, &camera).len();
    }
    assert!(in_furniture > 0, "no person's camera came to any furniture");
}

#[test]
fn a_chase_camera_stays_on_its_players_floor() {
    let arena = house();
    // The kitchen, away from the stairs and the doors.
    for (figure, look) in poses(&arena).filter(|(figure, _)| {
        figure.feet.y < Fx::int(2)
            && figure.feet.flat().is_within(Fx::ONE, Vec3::milli(6000, 0, -2500))
    }) {
        let height = Camera::chase(&arena, &figure, look).eye.y;
        assert!((0.0..3.0).contains(&height), "{figure:?} looking {look:?}");
    }
}

#[test]
fn in_third_person_the_piece_picked_is_the_one_drawn_under_the_crosshair() {
    let arena = house();
    let (mut picks, mut unlike_the_eyes) = (0, 0);
    for (figure, look) in poses(&arena) {
        let camera = Camera::chase(&arena, &figure, look);
        let ray = Ray {
            origin: to_fixed(camera.eye),
            direction: to_fixed(look.direction()),
            length: Fx::int(8),
        };
        let unseen = pieces_around(&arena, &camera);
        let seen = arena
            .world()
            .solids()
            .iter()
            .filter(|(_, surface)| surface.stops_sight() && !unseen.contains(surface));
        let nearest = seen
            .filter_map(|(solid, surface)| Some((ray.meets(solid)?, *surface)))
            .min_by_key(|(distance, _)| *distance);
        let Some((distance, Surface::Piece(piece))) = nearest else { continue };

        // The piece may be against the lens, so the point is taken a little further along.
        let on_screen = camera.project(to_glam(ray.at(distance + Fx::HALF)), 16.0 / 9.0).unwrap();
        assert!(on_screen.distance(glam::Vec2::splat(0.5)) < 1e-3);
        assert_eq!(aimed_piece(&arena, &camera), Some(piece));
        picks += 1;
        unlike_the_eyes += u32::from(
            aimed_piece(&arena, &Camera::first_person(&arena, &figure, look)) != Some(piece),
        );
    }
    assert!(picks > 500 && unlike_the_eyes > 100, "{picks} {unlike_the_eyes}");
}

#[test]
fn the_gap_between_a_chairs_legs_still_picks_the_chair() {
    let arena = lone_chair();
    for (x, picked) in [(0.0, Some(PieceId(0))), (0.3, None)] {
        let camera = Camera::new(glam::Vec3::new(x, 0.15, 32.0), Look::default());
        assert_eq!(aimed_piece(&arena, &camera), picked);
    }
}

#[test]
fn a_hunter_in_third_person_shoots_what_is_under_the_crosshair() {
    let arena = house();
    let hunter = Figure {
        shape: Shape::Person { is_crouched: false },
        feet: Vec3::milli(0, 0, 30_000),
        yaw: Angle::ZERO,
    };
    let eye = hunter.feet + Vec3::milli(0, 1600, 0);
    for pitch in [-0.1, -0.3, -0.8] {
        let camera = Camera::chase(&arena, &hunter, Look { yaw: 2.0, pitch });
        let on_the_ground =
            |origin: Vec3, direction: Vec3| origin - direction * (origin.y / direction.y);
        let aim = ph_view::aim_at_crosshair(
            &arena,
            &ph_view::Reel::default().frame(camera),
            eye,
            ph_rules::Side::Hunters,
        );
        let seen = on_the_ground(to_fixed(camera.eye), to_fixed(camera.look.direction()));
        assert!(on_the_ground(eye, aim.direction()).is_within(Fx::milli(30), seen), "{pitch}");
    }
}

#[test]
fn a_piece_that_a_player_has_walked_up_to_is_meant_though_the_crosshair_is_over_it() {
    let arena = lone_chair();
    for (z, meant) in [(31_000, Some(PieceId(0))), (35_000, None), (29_000, None)] {
        let body = Body {
            handle: Handle(0),
            motion: Motion { position: Vec3::milli(0, 0, z), ..Motion::default() },
            aim: Default::default(),
            stance: Stance::Standing,
            health: Health::FULL,
            role: Role::Prop(Hider::default()),
        };
        let camera = Camera::chase(&arena, &body.figure(), Look::default());
        assert_eq!(aimed_piece(&arena, &camera), None);
        assert_eq!(piece_to_become(&arena, &camera, &body), meant, "{z}");
    }
}
