use super::*;

fn kazoo(mut stage: Stage, from: Vec3) -> Frames {
    stage.listen(&[taunt(KAZOO, from)], 120)
}

/// How much of it is treble, in decibels.
fn brightness(frames: &[[f32; 2]]) -> f32 {
    decibels(frames.windows(2).map(|pair| pair[1][0] - pair[0][0])) - each_ear(frames)[0]
}

#[test]
fn a_taunt_is_louder_in_the_ear_on_its_side() {
    let leftness = [at(-10, 0), at(-5, -9), at(0, -10), at(5, -9), at(10, 0)].map(|from| {
        let [left, right] = each_ear(&kazoo(Stage::new(), from));
        left - right
    });
    println!("left over right, from the left round to the right: {leftness:.1?} dB");
    assert!(leftness[0] > 10.0 && leftness[1] > 3.0 && leftness[2].abs() < 0.01);
    assert!(leftness[4] < -10.0 && leftness[3] < -3.0);
}

#[test]
fn a_taunt_reaches_the_nearer_ear_first() {
    let frames = kazoo(Stage::new(), at(-10, 0));
    let [left, right] = [0, 1].map(|side| frames.iter().position(|frame| frame[side].abs() > 1e-6));
    assert!((24..36).contains(&(right.unwrap() - left.unwrap())), "{left:?} {right:?}");
}

#[test]
fn a_taunt_fades_with_distance_and_ends_at_its_range() {
    let levels = [2, 5, 10, 20, 40, 55].map(|metres| level(&kazoo(Stage::new(), at(0, -metres))));
    println!("at 2, 5, 10, 20, 40 and 55 m: {levels:.1?} dB");
    assert!(levels.is_sorted_by(|near, far| near - far > 3.0) && levels[5] > -48.0);
    assert_eq!(peak(&kazoo(Stage::new(), at(0, -61))), 0.0);
}

#[test]
fn a_taunt_is_duller_from_behind_and_through_each_wall() {
    let wall = |z| [[0.0, 1.5, z], [20.0, 3.0, 0.2]];
    let through = |walls: &[_]| kazoo(Stage::of(content(walls)), at(0, -10));
    let (open, behind) = (through(&[wall(-11.0)]), kazoo(Stage::new(), at(0, 10)));
    let (one, two) = (through(&[wall(-3.0)]), through(&[wall(-3.0), wall(-7.0)]));
    assert!(open == through(&[]));
    for (name, clear, dull) in
        [("behind", &open, &behind), ("one wall", &open, &one), ("two", &one, &two)]
    {
        let (quieter, duller) = (level(clear) - level(dull), brightness(clear) - brightness(dull));
        println!("{name}: {quieter:.1} dB quieter, {duller:.1} dB duller");
        assert!((2.5..9.0).contains(&quieter) && duller > 0.5, "{name}");
    }
}

#[test]
fn a_taunt_stays_where_it_is_as_the_ears_turn_and_move() {
    let mut stage = Stage::new();
    let [left, right] = each_ear(&stage.listen(&[taunt(KAZOO, at(0, -10))], 30));
    assert_eq!(left, right);
    stage.ears.yaw = std::f32::consts::FRAC_PI_2;
    let [left, right] = each_ear(&stage.listen(&[], 30)[4000..]);
    assert!(right - left > 10.0, "having turned left, it is on the right");
    stage.ears.position.z = -20.0;
    let [left, right] = each_ear(&stage.listen(&[], 30)[4000..]);
    assert!(left - right > 10.0, "having passed it, it is on the left");
}

#[test]
fn ears_that_are_nowhere_or_at_the_source_spoil_nothing() {
    let mut stage = Stage::new();
    stage.ears.position = glam::Vec3::NAN;
    assert_eq!(peak(&stage.listen(&[taunt(KAZOO, Vec3::ZERO)], 5)), 0.0);
    stage.ears.position = glam::Vec3::Y * 0.25;
    assert!(peak(&stage.listen(&[], 20)) > 0.1);
}
