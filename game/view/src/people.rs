//! People, and what hunters hold. A pose follows from the subject and the time alone.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Mat3, Quat, Vec3};
use ph_content::Weapon;
use ph_rules::{Outfit, Shape, Side};

use crate::meshes::Gear;
use crate::{Camera, Subject, to_glam};

const LEG_BONE: f32 = 0.41;
const ARM_BONE: f32 = 0.29;
/// The heights of the models of a limb's parts, which hang from their tops.
const LEG_MODEL: f32 = 0.42;
const ARM_MODEL: f32 = 0.32;
const RUNNING_SPEED: f32 = 6.5;
const STRIDES_A_SECOND: f32 = 2.3;
const SWING_SECONDS: f32 = 0.45;
/// The weapon of the body that the camera is in is a small copy near the lens, within the hull, so
/// that it looks the same and never pokes into a wall.
const FIRST_PERSON_SCALE: f32 = 0.25;

/// A piece of gear, its pose, and the colour that its greys take.
pub(crate) type Part = (Gear, Affine3A, Vec3);

/// Points on a weapon, in its own frame.
struct Handling {
    gear: Gear,
    grip: Vec3,
    other_hand: Option<Vec3>,
    muzzle: Option<Vec3>,
    /// How far a shot throws it back, in metres.
    kick: f32,
}

impl Handling {
    fn of(weapon: Weapon) -> Self {
        let at = |y, z| Vec3::new(0.0, y, z);
        match weapon {
            Weapon::Smg => Self {
                gear: Gear::Smg,
                grip: at(0.1, -0.12),
                other_hand: Some(at(0.06, 0.03)),
                muzzle: Some(at(0.185, 0.3)),
                kick: 0.035,
            },
            Weapon::Shotgun => Self {
                gear: Gear::Shotgun,
                grip: at(0.07, -0.19),
                other_hand: Some(at(0.06, 0.1)),
                muzzle: Some(at(0.134, 0.47)),
                kick: 0.14,
            },
            Weapon::Hatchet => Self {
                gear: Gear::Hatchet,
                grip: at(0.08, -0.06),
                other_hand: None,
                muzzle: None,
                kick: 0.0,
            },
        }
    }

    /// The weapon's pose, with its grip near `hand` in a frame that looks along +z.
    fn pose(&self, hand: Vec3, subject: &Subject) -> Affine3A {
        let age = subject.seconds_since_firing.unwrap_or(f32::MAX);
        let (shift, turn) = if self.muzzle.is_some() {
            let kick = self.kick * (-age * 0.9 / self.kick.sqrt() * 3.0).exp();
            let dip = subject.reloaded.map_or(0.0, |done| (done * PI).sin().sqrt());
            (
                Vec3::new(0.0, -0.1 * dip, -kick),
                Quat::from_rotation_x(0.6 * dip - 1.6 * kick) * Quat::from_rotation_z(0.5 * dip),
            )
        } else {
            // It comes down at once, since the blow has landed, and is raised again slowly.
            let done = (age / SWING_SECONDS).min(1.0);
            let chop = (done.sqrt() * PI).sin();
            (
                Vec3::new(0.16, -0.05, 0.2) * chop,
                Quat::from_rotation_y(0.35 * chop) * Quat::from_rotation_x(0.15 + 1.25 * chop),
            )
        };
        Affine3A::from_rotation_translation(turn, hand + shift)
            * Affine3A::from_translation(-self.grip)
    }
}

fn colour([red, green, blue]: [u8; 3]) -> Vec3 {
    Vec3::new(red.into(), green.into(), blue.into()) / 255.0
}

/// The parts of a head, each in the head's own frame. The side shows in a cap or a mask, and not by
/// colour alone.
pub(crate) fn head(outfit: Outfit, side: Side) -> impl Iterator<Item = (Gear, Vec3)> {
    let (hair, sign) =
        (colour(outfit.hair), if side == Side::Hunters { Gear::Cap } else { Gear::Mask });
    let beard = outfit.has_beard.then_some((Gear::Beard, hair));
    [(Gear::Head, Vec3::ONE), (Gear::Hair, hair), (sign, Vec3::ONE)].into_iter().chain(beard)
}

pub(crate) fn shirt(outfit: Outfit) -> Vec3 {
    colour(outfit.shirt)
}

/// The poses of a limb's two parts, from `root` as far towards `tip` as it reaches, bent towards `bend`.
fn limb(root: Vec3, tip: Vec3, bend: Vec3, bone: f32, model: f32) -> [Affine3A; 2] {
    let (way, distance) = (tip - root).normalize_and_length();
    let half = (distance / 2.0).min(bone * 1.15);
    let joint = root
        + way * half
        + bend.reject_from_normalized(way).normalize_or_zero()
            * (bone * bone - half * half).max(0.0).sqrt();
    [(root, joint), (joint, root + way * 2.0 * half)].map(|(top, bottom)| {
        let (up, length) = (top - bottom).normalize_and_length();
        let across = Vec3::X.reject_from_normalized(up).normalize_or(Vec3::Z);
        // A little longer than the bone, so that no gap opens at the joint.
        Affine3A::from_mat3_translation(
            Mat3::from_cols(across, up * (length + 0.03) / model, across.cross(up)),
            bottom,
        )
    })
}

/// A whole person, and where their muzzle is. `seconds` is the match's time.
pub(crate) fn person(
    subject: &Subject,
    is_airborne: bool,
    seconds: f32,
) -> (Vec<Part>, Option<Vec3>) {
    let (figure, side) = (subject.sighting.figure, subject.sighting.side);
    let facing = Quat::from_rotation_y(figure.yaw.to_degrees().to_f32().to_radians());
    let is_crouched = figure.shape == Shape::Person { is_crouched: true };
    let going =
        (facing.inverse() * subject.velocity.with_y(0.0) / RUNNING_SPEED).clamp_length_max(1.0);
    let (pace, time) = (
        if is_airborne { 0.0 } else { going.length().sqrt() },
        seconds + f32::from(subject.sighting.handle.0),
    );
    let (stride, phase) = (going.normalize_or_zero() * pace, time * STRIDES_A_SECOND * TAU);

    let bob = 0.006 * (time * 2.0).sin() - pace * (0.07 + 0.03 * (2.0 * phase).cos());
    let (hips, lean, squash) = if is_crouched {
        (Vec3::new(0.0, 0.26, -0.17), 0.55, 0.68)
    } else {
        (Vec3::Y * (0.82 + bob), 0.16 * stride.z, 1.0)
    };
    let twist = Quat::from_rotation_y(0.12 * pace * phase.sin());
    let torso = Affine3A::from_scale_rotation_translation(
        Vec3::new(1.0, squash, 1.0),
        Quat::from_rotation_x(lean) * twist,
        hips,
    );
    let neck = torso.transform_point3(Vec3::Y * 0.64);
    let skull = Affine3A::from_rotation_translation(
        Quat::from_rotation_x(-0.5 * subject.look.pitch),
        neck - Vec3::Y * 0.01,
    );

    let (shirt, handling) = (
        shirt(subject.outfit),
        subject.sighting.identity.and_then(|who| who.weapon).map(Handling::of),
    );
    let mut parts: Vec<Part> =
        head(subject.outfit, side).map(|(gear, tint)| (gear, skull, tint)).collect();
    parts.push((Gear::Torso, torso, shirt));
    parts.extend((side == Side::Hunters).then_some((Gear::Vest, torso, Vec3::ONE)));
    let aiming = Affine3A::from_rotation_translation(
        Quat::from_rotation_x(-subject.look.pitch),
        neck - Vec3::Y * 0.08,
    );
    let held = handling
        .map(|handling| (aiming * handling.pose(Vec3::new(-0.14, -0.2, 0.32), subject), handling));
    parts.extend(held.as_ref().map(|(pose, handling)| (handling.gear, *pose, Vec3::ONE)));

    // The model faces +z, so its right is -x.
    for way in [-1.0_f32, 1.0] {
        let (swing, lift) = (phase + way * PI / 2.0).sin_cos();
        let step = stride * swing * if is_crouched { 0.25 } else { 0.42 }
            + Vec3::Y * pace * 0.24 * lift.max(0.0);
        let tuck = if is_airborne && !is_crouched {
            Vec3::new(0.0, 0.2 + 0.07 * way, 0.18 * way)
        } else {
            Vec3::ZERO
        };
        let foot = Vec3::X * way * if is_crouched { 0.17 } else { 0.105 } + step + tuck;
        let [thigh, shin] = limb(
            hips + Vec3::X * way * 0.105,
            foot,
            Vec3::new(0.2 * way, 0.3, 1.0),
            LEG_BONE * squash.max(0.8),
            LEG_MODEL,
        );

        let shoulder = torso.transform_point3(Vec3::new(0.265 * way, 0.59, 0.0));
        let hold = held.as_ref().and_then(|(pose, handling)| {
            Some(pose.transform_point3(if way < 0.0 {
                handling.grip
            } else {
                handling.other_hand?
            }))
        });
        let free = match (is_airborne, is_crouched) {
            (true, _) => Vec3::new(0.32 * way, -0.12, 0.12),
            (_, true) => Vec3::new(0.0, -0.32, 0.25),
            _ => Vec3::new(0.04 * way, 0.2 * pace - 0.57, 0.05) - stride * swing * 0.3,
        };
        let [upper, lower] = limb(
            shoulder,
            hold.unwrap_or(shoulder + free),
            Vec3::new(0.4 * way, -0.5, -1.0),
            ARM_BONE,
            ARM_MODEL,
        );
        parts.extend([
            (Gear::Thigh, thigh, Vec3::ONE),
            (Gear::Shin, shin, Vec3::ONE),
            (Gear::UpperArm, upper, shirt),
            (Gear::Forearm, lower, shirt),
        ]);
    }
    in_the_world(Affine3A::from_rotation_translation(facing, to_glam(figure.feet)), parts, held)
}

/// The weapon and hands of the hunter whom the camera is in, and where the muzzle is.
pub(crate) fn own_weapon(
    subject: &Subject,
    camera: &Camera,
    seconds: f32,
) -> (Vec<Part>, Option<Vec3>) {
    let Some(handling) = subject.sighting.identity.and_then(|who| who.weapon).map(Handling::of)
    else {
        return Default::default();
    };
    let (pace, phase) = (
        (subject.velocity.with_y(0.0).length() / RUNNING_SPEED).min(1.0),
        seconds * STRIDES_A_SECOND * TAU,
    );
    let sway = Vec3::new(phase.sin(), -phase.cos().abs(), 0.0) * 0.012 * pace
        + Vec3::Y * 0.002 * (seconds * 2.0).sin();
    let pose = handling.pose(Vec3::new(-0.27, -0.33, 0.56) + sway, subject);

    let mut parts = vec![(handling.gear, pose, Vec3::ONE)];
    for (hand, elbow) in [
        (Some(handling.grip), Vec3::new(-0.42, -0.62, 0.2)),
        (handling.other_hand, Vec3::new(0.02, -0.7, 0.4)),
    ] {
        let Some(hand) = hand.map(|hand| pose.transform_point3(hand)) else { continue };
        let way = (elbow - hand).normalize();
        let [upper, lower] =
            limb(hand + way * 2.0 * ARM_BONE, hand - way * 0.04, Vec3::NEG_Y, ARM_BONE, ARM_MODEL);
        parts.extend([
            (Gear::UpperArm, upper, shirt(subject.outfit)),
            (Gear::Forearm, lower, shirt(subject.outfit)),
        ]);
    }
    // It keeps its place on the screen whatever the field of view.
    let widening = (camera.field_of_view / 2.0).tan() / (Camera::USUAL_FIELD_OF_VIEW / 2.0).tan();
    let scale = Vec3::new(widening, widening, 1.0) * FIRST_PERSON_SCALE;
    let lens = Affine3A::from_scale_rotation_translation(
        scale,
        camera.look.rotation() * Quat::from_rotation_y(PI),
        camera.eye,
    );
    in_the_world(lens, parts, Some((pose, handling)))
}

fn in_the_world(
    frame: Affine3A,
    mut parts: Vec<Part>,
    held: Option<(Affine3A, Handling)>,
) -> (Vec<Part>, Option<Vec3>) {
    parts.iter_mut().for_each(|(_, pose, _)| *pose = frame * *pose);
    (
        parts,
        held.and_then(|(pose, handling)| Some((frame * pose).transform_point3(handling.muzzle?))),
    )
}
