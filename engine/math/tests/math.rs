//! The maths against the standard library's floats, and at its edges.

use ph_math::{Angle, Fx, Rng, Rotation, Vec3};

fn fx(value: f64) -> Fx {
    Fx::from_f64(value).unwrap()
}

#[test]
fn arithmetic_saturates_and_never_panics() {
    assert_eq!(Fx::MAX + Fx::ONE, Fx::MAX);
    assert_eq!(Fx::MIN - Fx::ONE, Fx::MIN);
    assert_eq!(Fx::MAX * Fx::int(-2), Fx::MIN);
    assert_eq!(-Fx::MIN, Fx::MAX);
    assert_eq!(Fx::MIN / -1, Fx::MAX);
    assert_eq!(Fx::ONE / Fx::ZERO, Fx::MAX);
    assert_eq!(-Fx::ONE / 0, Fx::MIN);
    assert_eq!(Fx::ZERO / Fx::ZERO, Fx::ZERO);
    assert_eq!(Fx::int(-4).sqrt(), Fx::ZERO);
    assert_eq!(Fx::MAX.pow(Fx::MAX), Fx::MAX);
    assert_eq!(Fx::HALF.pow(Fx::MAX), Fx::ZERO);
    assert_eq!(Vec3::splat(Fx::MIN).length(), Fx::MAX);
    assert_eq!(Vec3::ZERO.normalized(), Vec3::ZERO);
}

#[test]
fn sine_and_cosine_are_close_at_every_angle_and_exact_at_quarter_turns() {
    for steps in 0..65_536 {
        let (sin, cos) = Angle::from_steps(steps).sin_cos();
        let radians = f64::from(steps) * std::f64::consts::TAU / 65_536.0;
        assert!((sin.to_f64() - radians.sin()).abs() < 1e-9, "sine at {steps}");
        assert!((cos.to_f64() - radians.cos()).abs() < 1e-9, "cosine at {steps}");
    }
    assert_eq!(Angle::QUARTER.sin_cos(), (Fx::ONE, Fx::ZERO));
    assert_eq!(Angle::HALF.sin_cos(), (Fx::ZERO, -Fx::ONE));
}

#[test]
fn atan2_undoes_sine_and_cosine_at_every_angle() {
    for steps in 0..65_536 {
        let angle = Angle::from_steps(steps);
        let (sin, cos) = angle.sin_cos();
        assert_eq!(Angle::atan2(sin * 7, cos * 7), angle);
    }
}

#[test]
fn degrees_wrap_round() {
    assert_eq!(Angle::degrees(450), Angle::QUARTER);
    assert_eq!(Angle::degrees(-270), Angle::QUARTER);
    assert_eq!(Angle::degrees(170).lerp(Angle::degrees(-170), Fx::HALF), Angle::HALF);
}

#[test]
fn roots_and_powers_are_good_to_seven_digits() {
    for base in [0.004, 0.2287, 1.0, 2.0, 7.9, 1234.5].map(fx) {
        assert!((base.sqrt().to_f64() - base.to_f64().sqrt()).abs() < 1e-9);
        for exponent in [-1.5, 0.0, 0.45, 1.0, 2.0] {
            let expected = base.to_f64().powf(exponent);
            let error = (base.pow(fx(exponent)).to_f64() - expected).abs();
            assert!(error < expected * 1e-7 + 1e-9, "{base} to the {exponent}");
        }
    }
}

#[test]
fn a_rotation_rolls_then_pitches_then_yaws() {
    let quarter = Angle::QUARTER;
    assert_eq!(Rotation::from_yaw(quarter).apply(Vec3::Z), Vec3::X);
    // Roll takes x to y, pitch takes y to z, and yaw takes z to x.
    assert_eq!(Rotation::new(quarter, quarter, quarter).apply(Vec3::X), Vec3::X);
    assert_eq!(Rotation::new(Angle::ZERO, quarter, quarter).apply(Vec3::X), Vec3::Z);

    let rotation = Rotation::new(Angle::degrees(31), Angle::degrees(-50), Angle::degrees(12));
    let point = Vec3::milli(1000, -2000, 3500);
    assert!((rotation.undo(rotation.apply(point)) - point).length() < fx(1e-7));
}

#[test]
fn a_look_and_its_angles_agree() {
    assert_eq!(Vec3::looking(Angle::ZERO, Angle::ZERO), -Vec3::Z);
    let (yaw, pitch) = (Angle::degrees(-123), Angle::degrees(40));
    let look = Vec3::looking(yaw, pitch);
    assert_eq!((look.yaw(), look.pitch()), (yaw, pitch));
}

#[test]
fn the_generator_gives_the_published_sequence() {
    let mut seed = [0; 32];
    for (word, value) in [1, 2, 3, 4].into_iter().enumerate() {
        seed[word * 8] = value;
    }
    let mut rng = Rng::new(seed);
    let first = [41_943_041, 58_720_359, 3_588_806_011_781_223, 3_591_011_842_654_386];
    assert_eq!(first.map(|_| rng.bits()), first);
    assert_ne!(Rng::new([0; 32]).bits(), 0);
}

#[test]
fn a_shuffle_is_even() {
    let mut rng = Rng::from_number(1);
    let mut firsts = [0; 4];
    for _ in 0..4000 {
        let mut items = [0, 1, 2, 3];
        rng.shuffle(&mut items);
        firsts[items[0]] += 1;
    }
    assert!(firsts.iter().all(|count| (900..1100).contains(count)), "{firsts:?}");
}

#[test]
fn text_has_decimals_and_both_encodings_come_back_exactly() {
    assert_eq!(serde_json::to_string(&(fx(0.2), Angle::QUARTER)).unwrap(), "[0.2,90]");
    let mut rng = Rng::from_number(2);
    for _ in 0..20_000 {
        let value =
            (rng.between(Fx::int(-4000), Fx::int(4000)), Angle::from_steps(rng.bits() as i32));
        let text = serde_json::to_string(&value).unwrap();
        assert_eq!(serde_json::from_str::<(Fx, Angle)>(&text).unwrap(), value);
        let bytes = postcard::to_allocvec(&value).unwrap();
        assert_eq!(postcard::from_bytes::<(Fx, Angle)>(&bytes).unwrap(), value);
    }
}
