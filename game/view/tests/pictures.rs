//! What is really drawn. These need a graphics driver, which `.ci/run` installs.

use std::sync::Arc;

use glam::Vec3;
use ph_content::{Content, Map, load_map, parse_map};
use ph_math::{Angle, Fx};
use ph_rules::{Arena, Figure, Handle, KindId, Shape, Side, Sighting};
use ph_view::{Camera, Frame, Offscreen, Picture, Quality, Reel, Subject, to_glam, viewpoints};

const SIZE: [u32; 2] = [320, 180];
const QUALITIES: [Quality; 2] = [Quality::Low, Quality::High];

fn content(map: Map) -> Content {
    Content::new(map, &[]).unwrap()
}

fn studio(content: Content, quality: Quality) -> Offscreen {
    Offscreen::new(Arc::new(Arena::new(content)), quality).unwrap()
}

fn looking(eye: Vec3, at: Vec3) -> Frame {
    Reel::default().frame(Camera::looking_at(eye, at, Camera::USUAL_FIELD_OF_VIEW))
}

fn body(shape: Shape, feet: ph_math::Vec3, yaw: Angle) -> Subject {
    let figure = Figure { shape, feet, yaw };
    Sighting { handle: Handle(0), side: Side::Props, figure, is_at_rest: true, identity: None }
        .into()
}

fn pixels_apart(a: &Picture, b: &Picture) -> usize {
    a.pixels.chunks(4).zip(b.pixels.chunks(4)).filter(|(a, b)| a != b).count()
}

/// From 0 to 255.
fn brightness(picture: &Picture) -> impl Iterator<Item = u8> {
    picture.pixels.chunks(4).map(|pixel| pixel[1])
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_disguise_is_the_real_piece_pixel_for_pixel_shadows_included_at_both_qualities() {
    let mut real = content(load_map("ph_home".as_ref()).unwrap().map);
    // Shadows cover where the map is played, which must not shrink with the pieces that are taken out.
    let corners = [(-40, -1), (40, 9)]
        .map(|(across, up)| ph_math::Vec3::from([across, up, across].map(Fx::int)));
    real.map.spawns.hunters.extend(corners.map(|at| ph_content::Spawn { at, yaw: Angle::ZERO }));
    // Some of every sort: in the sun and under lamps, on floors and on tables, with glass and with glow.
    let is_swapped = |place: usize| place % 9 == 4;
    let mut bare = real.clone();
    let mut places = 0..;
    let swapped: Vec<_> =
        bare.map.props.extract_if(.., |_| is_swapped(places.next().unwrap())).collect();
    let disguises = swapped.iter().map(|piece| {
        let kind = KindId(real.kind_index(&piece.id).unwrap() as u16);
        body(Shape::Prop { kind, tilt: piece.pitch, lean: piece.roll }, piece.at, piece.yaw)
    });
    let disguises: Vec<Subject> = disguises.collect();
    let close_ups = swapped
        .iter()
        .map(|piece| looking(to_glam(piece.at) + Vec3::new(0.9, 1.5, 1.2), to_glam(piece.at)));
    let rooms = viewpoints(&Arena::new(real.clone()), 6)
        .into_iter()
        .map(|camera| Reel::default().frame(camera));
    let frames: Vec<Frame> = close_ups.chain(rooms).collect();

    for quality in QUALITIES {
        let mut with_pieces = studio(real.clone(), quality);
        let mut with_players = studio(bare.clone(), quality);
        let mut told_from_nothing = 0;
        for frame in &frames {
            let expected = with_pieces.draw(frame, SIZE).unwrap();
            told_from_nothing += usize::from(with_players.draw(frame, SIZE).unwrap() != expected);
            let disguised =
                Frame { subjects: disguises.clone(), ..Reel::default().frame(frame.camera) };
            assert_eq!(
                pixels_apart(&with_players.draw(&disguised, SIZE).unwrap(), &expected),
                0,
                "{quality:?}, {:?}",
                frame.camera
            );
        }
        assert!(
            told_from_nothing > frames.len() * 3 / 4,
            "few of the pictures show a swapped piece"
        );
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn what_a_shuffle_takes_is_gone_with_its_shadow_and_comes_back_for_the_next_round() {
    let yard = load_map(concat!(env!("CARGO_MANIFEST_DIR"), "/../../golden/yard.json").as_ref())
        .unwrap()
        .map;
    let whole = Content::new(yard, &[ph_content::Override::new("furniture_shuffle", 1)]).unwrap();
    let mut bare = whole.clone();
    let arena = Arena::new(whole.clone()).under(ph_rules::Shuffle(1));
    let mut ids = arena.pieces().map(|(id, _)| id);
    bare.map.props.retain(|_| arena.is_there(ids.next().unwrap()));

    let mut shuffled = studio(whole, Quality::Low);
    let at_the_chair = || looking(Vec3::new(3.0, 2.5, 3.0), Vec3::X * 2.0);
    let [before, during, after] = [0, 1, 0].map(|number| {
        shuffled
            .draw(&Frame { shuffle: ph_rules::Shuffle(number), ..at_the_chair() }, SIZE)
            .unwrap()
    });
    let without = studio(bare, Quality::Low).draw(&at_the_chair(), SIZE).unwrap();
    assert!(
        pixels_apart(&during, &without) == 0
            && pixels_apart(&before, &during) > 200
            && before == after
    );
}

/// Two sealed rooms side by side on one floor, under one roof, with this `extra` in the map.
fn two_rooms(extra: &str) -> Content {
    let boxes = [
        ([0.0, -0.5, 0.0], [60.0, 1.0, 60.0]),
        ([0.0, 3.1, 0.0], [12.2, 0.2, 6.2]),
        ([0.0, 1.5, -3.0], [12.2, 3.0, 0.2]),
        ([0.0, 1.5, 3.0], [12.2, 3.0, 0.2]),
        ([-6.0, 1.5, 0.0], [0.2, 3.0, 6.0]),
        ([0.0, 1.5, 0.0], [0.1, 3.0, 6.0]),
        ([6.0, 1.5, 0.0], [0.2, 3.0, 6.0]),
    ];
    let boxes = boxes.map(|(at, size)| format!(r#"{{"at": {at:?}, "size": {size:?}}}"#)).join(",");
    let spawns = r#""spawns": {"props": [{"at": [-3, 0, 0]}], "hunters": [{"at": [3, 0, 8]}]}"#;
    let text = format!(
        r#"{{"format": 1, "kind": "prophunt_map", "id": "rooms", "boxes": [{boxes}], {spawns}, {extra}}}"#
    );
    content(parse_map(&text).unwrap().map)
}

#[test]
#[ignore = "needs a graphics driver"]
fn neither_the_sun_nor_a_lamp_leaks_through_a_wall() {
    let content = two_rooms(
        r#""environment": {"ambient_energy": 0, "sun_pitch": -25},
        "lights": [{"at": [1, 2, 0], "range": 12, "energy": 3}]"#,
    );
    for quality in QUALITIES {
        let mut studio = studio(content.clone(), quality);
        for (x, z) in [(3.0, 3.0), (3.0, -3.0), (-3.0, 3.0), (-3.0, -3.0)] {
            let mut corner_of = |middle: f32| {
                studio
                    .draw(
                        &looking(Vec3::new(middle, 1.5, 0.0), Vec3::new(middle + x, 1.5, z)),
                        SIZE,
                    )
                    .unwrap()
            };
            // All that the dark room has is what the ground is taken to throw back.
            assert!(brightness(&corner_of(-3.0)).max().unwrap() < 90, "{quality:?}, {x}, {z}");
            assert!(brightness(&corner_of(3.0)).min().unwrap() > 100, "{quality:?}, {x}, {z}");
        }
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn every_one_of_a_hundred_lamps_shines() {
    let place =
        |nth: u8| Vec3::new(f32::from(nth % 10) * 2.0 - 9.0, 0.5, f32::from(nth / 10) * 2.0 + 6.0);
    let lamps: Vec<String> =
        (0..100).map(|nth| format!(r#"{{"at": {}, "range": 1.1}}"#, place(nth))).collect();
    let night = r#""environment": {"ambient_energy": 0, "sun_energy": 0}"#;
    let mut studio =
        studio(two_rooms(&format!(r#"{night}, "lights": [{}]"#, lamps.join(","))), Quality::Low);
    let frame = looking(Vec3::new(0.0, 16.0, 15.1), Vec3::new(0.0, 0.0, 15.0));
    let picture = studio.draw(&frame, [400, 400]).unwrap();
    let at = |point: Vec3| {
        let pixel = (frame.camera.project(point.with_y(0.0), 1.0).unwrap() * 400.0).as_uvec2();
        brightness(&picture).nth((pixel.y * 400 + pixel.x) as usize).unwrap()
    };
    for nth in 0..100 {
        assert!(at(place(nth)) > 100 && at(place(nth) + Vec3::ONE) < 40, "lamp {nth}");
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_person_casts_a_shadow_that_goes_with_them_and_leaves_nothing_behind() {
    let content = two_rooms(r#""environment": {"sun_pitch": -20, "sun_yaw": 90}"#);
    let standing = |x| {
        vec![body(
            Shape::Person { is_crouched: false },
            ph_math::Vec3::new(Fx::int(x), Fx::ZERO, Fx::int(8)),
            Angle::ZERO,
        )]
    };
    // It looks straight down, a few metres downsun of the person, who is out of the picture.
    let frame = |subjects| Frame {
        subjects,
        ..looking(Vec3::new(0.0, 1.0, 8.01), Vec3::new(0.0, 0.0, 8.0))
    };
    for quality in QUALITIES {
        let mut used = studio(content.clone(), quality);
        let empty = used.draw(&frame(Vec::new()), SIZE).unwrap();
        assert!(pixels_apart(&used.draw(&frame(standing(3)), SIZE).unwrap(), &empty) > 5000);
        let moved = used.draw(&frame(standing(4)), SIZE).unwrap();
        assert!(moved == studio(content.clone(), quality).draw(&frame(standing(4)), SIZE).unwrap());
        assert!(used.draw(&frame(Vec::new()), SIZE).unwrap() == empty);
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn of_two_faces_in_one_plane_the_later_is_seen_whole_and_a_painted_line_holds_from_afar() {
    let mut content = two_rooms(r#""name": "Paint""#);
    let floor = content.map.boxes[0].clone();
    for (x, rise) in [(-10, 0), (10, 3)] {
        let at = ph_math::Vec3::milli(x * 1000, rise - 5, 15_000);
        let size = ph_math::Vec3::milli(16_000, 10, 16_000);
        let tint = ph_content::Colour([Fx::ONE, Fx::ZERO, Fx::ZERO]);
        content.map.boxes.push(ph_content::MapBox {
            at,
            size,
            tint,
            solid: false,
            ..floor.clone()
        });
    }
    let mut studio = studio(content, Quality::Low);
    for (x, distance) in [(-10.0, 5.0), (10.0, 5.0), (-10.0, 150.0), (10.0, 150.0)] {
        let middle = Vec3::new(x, 0.0, 15.0);
        let mut frame = looking(middle + Vec3::new(0.1, 0.6, 0.8) * distance, middle);
        frame.camera.field_of_view = 3.0 / distance;
        assert!(
            brightness(&studio.draw(&frame, SIZE).unwrap()).all(|green| green < 20),
            "{x}, {distance}"
        );
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_sun_below_the_horizon_gives_no_light() {
    let frame = looking(Vec3::new(9.0, 1.5, 9.0), Vec3::new(0.0, 1.5, 0.0));
    let [below, off, above] = [(30, 1), (30, 0), (-30, 1)].map(|(pitch, energy)| {
        let sky = format!(r#""environment": {{"sun_pitch": {pitch}, "sun_energy": {energy}}}"#);
        studio(two_rooms(&sky), Quality::Low).draw(&frame, SIZE).unwrap()
    });
    assert_eq!(pixels_apart(&below, &off), 0);
    assert!(pixels_apart(&above, &off) > 10_000);
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_hunter_who_stands_on_a_disguise_looks_as_on_the_real_piece() {
    let real = two_rooms(r#""props": [{"id": "furniture_table", "at": [0, 0, 6]}]"#);
    let mut bare = real.clone();
    let table = bare.map.props.remove(0);
    let top = table.at + ph_math::Vec3::up(real.props[0].size.y + ph_physics::SKIN);
    let mut hunter = body(Shape::Person { is_crouched: false }, top, Angle::ZERO);
    (hunter.sighting.side, hunter.sighting.handle) = (Side::Hunters, Handle(1));
    let disguise = body(
        Shape::Prop { kind: KindId(0), tilt: Angle::ZERO, lean: Angle::ZERO },
        table.at,
        table.yaw,
    );
    let [on_a_piece, on_a_player] =
        [(real, vec![hunter]), (bare, vec![hunter, disguise])].map(|(content, subjects)| {
            let frame = Frame { subjects, ..looking(Vec3::new(2.5, 1.6, 7.5), to_glam(top)) };
            studio(content, Quality::Low).draw(&frame, SIZE).unwrap()
        });
    assert_eq!(pixels_apart(&on_a_piece, &on_a_player), 0);
}
