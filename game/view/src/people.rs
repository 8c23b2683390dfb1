//! People, and what hunters hold.

use glam::Vec3;
use ph_content::Weapon;
use ph_rules::{Arena, Limb};

use crate::boxes::DrawnBox;
use crate::{Camera, Subject, side_colour, to_glam};

const SKIN: Vec3 = Vec3::new(0.93, 0.76, 0.62);
const TROUSERS: Vec3 = Vec3::new(0.22, 0.26, 0.36);
const DARK: Vec3 = Vec3::new(0.17, 0.18, 0.21);
const STEEL: Vec3 = Vec3::new(0.62, 0.66, 0.70);
const WOOD: Vec3 = Vec3::new(0.55, 0.36, 0.20);

pub(crate) fn person(subject: &Subject, boxes: &mut Vec<DrawnBox>) {
    for (limb, solid) in subject.sighting.figure.limbs() {
        let shirt = side_colour(subject.sighting.side);
        let drawn = DrawnBox::of(
            &solid,
            match limb {
                Limb::Leg => TROUSERS,
                Limb::Torso => shirt,
                Limb::Arm => shirt * 0.85,
                Limb::Head => SKIN,
            },
        );
        boxes.push(drawn);
        if limb == Limb::Head {
            let [right, up, front] = drawn.axes;
            let part = |at: Vec3, scale: Vec3, colour| DrawnBox {
                centre: drawn.centre + right * at.x + up * at.y + front * at.z,
                axes: [right * scale.x, up * scale.y, front * scale.z],
                colour,
                ..drawn
            };
            boxes.extend(
                [-0.42, 0.42]
                    .map(|x| part(Vec3::new(x, 0.05, 1.0), Vec3::new(0.13, 0.17, 0.03), DARK)),
            );
            boxes.push(part(Vec3::new(0.0, 0.78, -0.05), Vec3::new(1.04, 0.26, 1.08), WOOD * 0.7));
        }
    }
}

/// The weapon in a hunter's hand. In first person it is a small copy near the lens, within the
/// hull, so that it looks the same and never pokes into a wall.
pub(crate) fn weapon(
    arena: &Arena,
    subject: &Subject,
    camera: Option<&Camera>,
    boxes: &mut Vec<DrawnBox>,
) {
    let Some(weapon) = subject.sighting.identity.and_then(|who| who.weapon) else { return };
    let figure = &subject.sighting.figure;
    let (eye, look, scale) = match camera {
        Some(camera) => (camera.eye, camera.look, 0.25),
        None => (
            to_glam(figure.feet) + Vec3::Y * (figure.shape.eye_height(arena).to_f32() - 0.1),
            subject.look,
            1.0,
        ),
    };
    let rotation = look.rotation();
    let hand = Vec3::new(0.25, -0.25, if camera.is_some() { -0.55 } else { -0.25 });
    let parts: &[([f32; 3], [f32; 3], Vec3)] = match weapon {
        Weapon::Smg => &[
            ([0.0, 0.02, -0.08], [0.06, 0.08, 0.32], DARK),
            ([0.0, 0.035, -0.31], [0.026, 0.026, 0.16], STEEL),
            ([0.0, -0.09, -0.14], [0.036, 0.16, 0.05], STEEL),
            ([0.0, -0.06, 0.02], [0.045, 0.12, 0.055], WOOD),
        ],
        Weapon::Shotgun => &[
            ([0.0, 0.035, -0.24], [0.055, 0.032, 0.56], STEEL),
            ([0.0, -0.005, -0.26], [0.065, 0.05, 0.22], WOOD),
            ([0.0, -0.005, 0.08], [0.06, 0.09, 0.26], WOOD),
        ],
        Weapon::Hatchet => &[
            ([0.0, 0.02, -0.1], [0.032, 0.42, 0.036], WOOD),
            ([0.0, 0.18, -0.15], [0.04, 0.08, 0.17], DARK),
            ([0.0, 0.17, -0.25], [0.02, 0.13, 0.05], STEEL),
        ],
    };
    boxes.extend(parts.iter().map(|&(at, size, colour)| {
        DrawnBox::new(
            eye + rotation * (hand + Vec3::from(at)) * scale,
            Vec3::from(size) * scale,
            rotation,
            colour,
        )
    }));
}
