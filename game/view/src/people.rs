//! People, and what hunters hold. A pose follows from the subject and the time alone.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Mat3, Quat, Vec3};
use ph_content::Weapon;
use ph_rules::{Outfit, Shape, Side, Sighting};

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
    fn in_hand(subject: &Subject) -> Option<Self> {
        subject.sighting.identity?.weapon.map(Self::of)
    }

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
    let hair = colour(outfit.hair);
    let sign = if side == Side::Hunters { Gear::Cap } else { Gear::Mask };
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

/// How a person is moving, in their own frame. The model faces +z, so a `way` of -1 is its right.
struct Gait {
    is_airborne: bool,
    is_crouched: bool,
    /// From 0 at rest to 1 at a run.
    pace: f32,
    /// Which way the steps go, and as long as the pace.
    stride: Vec3,
    /// Each body keeps its own, so that no two are in step.
    seconds: f32,
}

impl Gait {
    fn of(subject: &Subject, facing: Quat, is_airborne: bool, seconds: f32) -> Self {
        let going =
            (facing.inverse() * subject.velocity.with_y(0.0) / RUNNING_SPEED).clamp_length_max(1.0);
        let pace = if is_airborne { 0.0 } else { going.length().sqrt() };
        Self {
            is_airborne,
            is_crouched: subject.sighting.figure.shape == Shape::Person { is_crouched: true },
            pace,
            stride: going.normalize_or_zero() * pace,
            seconds: seconds + f32::from(subject.sighting.handle.0),
        }
    }

    fn phase(&self) -> f32 {
        self.seconds * STRIDES_A_SECOND * TAU
    }

    /// How far forward one side's leg is, and how far up, each from -1 to 1.
    fn swing(&self, way: f32) -> (f32, f32) {
        (self.phase() + way * PI / 2.0).sin_cos()
    }

    /// It stands on the hips.
    fn torso(&self) -> Affine3A {
        let (pace, phase) = (self.pace, self.phase());
        let bob = 0.006 * (self.seconds * 2.0).sin() - pace * (0.07 + 0.03 * (2.0 * phase).cos());
        let (hips, lean, squash) = if self.is_crouched {
            (Vec3::new(0.0, 0.26, -0.17), 0.55, 0.68)
        } else {
            (Vec3::Y * (0.82 + bob), 0.16 * self.stride.z, 1.0)
        };
        let turn = Quat::from_rotation_x(lean) * Quat::from_rotation_y(0.12 * pace * phase.sin());
        Affine3A::from_scale_rotation_translation(Vec3::new(1.0, squash, 1.0), turn, hips)
    }

    fn leg(&self, hips: Vec3, way: f32) -> [Affine3A; 2] {
        let (swing, lift) = self.swing(way);
        let (reach, apart, bone) =
            if self.is_crouched { (0.25, 0.17, LEG_BONE * 0.8) } else { (0.42, 0.105, LEG_BONE) };
        let step = self.stride * swing * reach + Vec3::Y * self.pace * 0.24 * lift.max(0.0);
        let tuck = if self.is_airborne && !self.is_crouched {
            Vec3::new(0.0, 0.2 + 0.07 * way, 0.18 * way)
        } else {
            Vec3::ZERO
        };
        let foot = Vec3::X * way * apart + step + tuck;
        limb(hips + Vec3::X * way * 0.105, foot, Vec3::new(0.2 * way, 0.3, 1.0), bone, LEG_MODEL)
    }

    /// `hold` is where the hand is on a weapon, if it is on one.
    fn arm(&self, torso: Affine3A, way: f32, hold: Option<Vec3>) -> [Affine3A; 2] {
        let shoulder = torso.transform_point3(Vec3::new(0.265 * way, 0.59, 0.0));
        let free = if self.is_airborne {
            Vec3::new(0.32 * way, -0.12, 0.12)
        } else if self.is_crouched {
            Vec3::new(0.0, -0.32, 0.25)
        } else {
            let (swing, _) = self.swing(way);
            Vec3::new(0.04 * way, 0.2 * self.pace - 0.57, 0.05) - self.stride * swing * 0.3
        };
        let hand = hold.unwrap_or(shoulder + free);
        limb(shoulder, hand, Vec3::new(0.4 * way, -0.5, -1.0), ARM_BONE, ARM_MODEL)
    }
}

/// A whole person, and where their muzzle is. `seconds` is the match's time.
pub(crate) fn person(
    subject: &Subject,
    is_airborne: bool,
    seconds: f32,
) -> (Vec<Part>, Option<Vec3>) {
    let Sighting { figure, side, .. } = subject.sighting;
    let facing = Quat::from_rotation_y(figure.yaw.to_degrees().to_f32().to_radians());
    let gait = Gait::of(subject, facing, is_airborne, seconds);
    let torso = gait.torso();
    let neck = torso.transform_point3(Vec3::Y * 0.64);
    let nodding = |share: f32, below_the_neck: f32| {
        let nod = Quat::from_rotation_x(-share * subject.look.pitch);
        Affine3A::from_rotation_translation(nod, neck - Vec3::Y * below_the_neck)
    };
    let (skull, aiming) = (nodding(0.5, 0.01), nodding(1.0, 0.08));
    let held = Handling::in_hand(subject)
        .map(|handling| (aiming * handling.pose(Vec3::new(-0.14, -0.2, 0.32), subject), handling));

    let shirt = shirt(subject.outfit);
    let mut parts: Vec<Part> =
        head(subject.outfit, side).map(|(gear, tint)| (gear, skull, tint)).collect();
    parts.push((Gear::Torso, torso, shirt));
    parts.extend((side == Side::Hunters).then_some((Gear::Vest, torso, Vec3::ONE)));
    parts.extend(held.as_ref().map(|(pose, handling)| (handling.gear, *pose, Vec3::ONE)));
    for way in [-1.0, 1.0] {
        let hold = held.as_ref().and_then(|(pose, handling)| {
            let hand = if way < 0.0 { handling.grip } else { handling.other_hand? };
            Some(pose.transform_point3(hand))
        });
        let [thigh, shin] = gait.leg(torso.translation.into(), way);
        let [upper, lower] = gait.arm(torso, way, hold);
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
    let Some(handling) = Handling::in_hand(subject) else {
        return Default::default();
    };
    let pace = (subject.velocity.with_y(0.0).length() / RUNNING_SPEED).min(1.0);
    let phase = seconds * STRIDES_A_SECOND * TAU;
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
    for (_, pose, _) in &mut parts {
        *pose = frame * *pose;
    }
    let muzzle =
        held.and_then(|(pose, handling)| Some((frame * pose).transform_point3(handling.muzzle?)));
    (parts, muzzle)
}
