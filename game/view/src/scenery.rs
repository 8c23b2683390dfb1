//! From a frame to the list of boxes to draw.

use std::sync::Arc;

use glam::Vec3;
use ph_math::Rotation;
use ph_physics::Solid;
use ph_rules::Arena;

use crate::boxes::{self, DrawnBox};
use crate::materials::{self, Pattern};
use crate::{Frame, Highlight, effects, people};

/// A map's boxes and furniture, which are the same in every frame.
pub(crate) struct Scenery {
    pub arena: Arc<Arena>,
    fixed: Vec<DrawnBox>,
}

impl Scenery {
    pub(crate) fn new(arena: Arc<Arena>) -> Self {
        let building = arena.content().map.boxes.iter().filter(|each| each.visible).map(|each| {
            let ((colour, opacity, pattern), tint) =
                (materials::look_of(each.mat), boxes::rgb(each.tint));
            let pattern = if tint.max_element() > 1.2 { Pattern::GLOWING } else { pattern };
            DrawnBox {
                opacity,
                pattern,
                ..DrawnBox::of(
                    &Solid::new(each.at, each.size, Rotation::from_yaw(each.yaw)),
                    colour * tint,
                )
            }
        });
        let furniture =
            arena.pieces().flat_map(|(_, piece)| boxes::furniture(&arena, &piece.placed));
        let fixed = building.chain(furniture).collect();
        Self { arena, fixed }
    }

    /// Fills `list` with what the camera may see, in the order to draw it, and says how many of
    /// those come first because they are opaque.
    pub(crate) fn list(&self, frame: &Frame, aspect: f32, list: &mut Vec<DrawnBox>) -> usize {
        let (camera, may_see) = (&frame.camera, frame.camera.sight_test(aspect));
        list.clear();
        list.extend(self.fixed.iter().filter(|each| may_see(each.centre, each.radius())));
        self.add_bodies(frame, list);
        if let Some(height) = camera.cut_above {
            list.retain_mut(|each| each.cut_above(height).map(|cut| *each = cut).is_some());
        }
        self.add_marks(frame, list);
        frame.effects.iter().for_each(|(age, what)| effects::draw(*age, what, list));

        // Near things first spare the shading of what they hide. Glass has to go far to near.
        list.sort_by_cached_key(|each| {
            let distance = (each.centre.distance(camera.eye) * 100.0) as i32;
            if each.opacity < 1.0 { (true, -distance) } else { (false, distance) }
        });
        list.partition_point(|each| each.opacity >= 1.0)
    }

    fn add_bodies(&self, frame: &Frame, list: &mut Vec<DrawnBox>) {
        for subject in &frame.subjects {
            let is_the_camera = frame.seen_from == Some(subject.sighting.handle);
            people::weapon(&self.arena, subject, is_the_camera.then_some(&frame.camera), list);
            match subject.sighting.figure.placed(&self.arena) {
                _ if is_the_camera => {}
                Some(placed) => list.extend(boxes::furniture(&self.arena, &placed)),
                None => people::person(subject, list),
            }
        }
    }

    fn add_marks(&self, frame: &Frame, list: &mut Vec<DrawnBox>) {
        if let Some(Highlight { piece, is_allowed }) = frame.highlight
            && let Some(piece) = self.arena.piece(piece)
        {
            let colour =
                if is_allowed { Vec3::new(1.0, 0.95, 0.55) } else { Vec3::new(0.9, 0.25, 0.2) };
            list.extend(boxes::furniture(&self.arena, &piece.placed).map(|part| {
                let axes = part.axes.map(|axis| axis + axis.normalize_or_zero() * 0.008);
                DrawnBox { axes, colour, ..part }.glowing(0.35)
            }));
        }
    }

    pub(crate) fn add_silhouettes(&self, frame: &Frame, list: &mut Vec<DrawnBox>) {
        for (subject, colour) in &frame.silhouettes {
            subject.sighting.figure.for_each_solid(&self.arena, |solid| {
                list.push(DrawnBox::of(&solid, *colour).glowing(0.4))
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use ph_content::{Content, DEFAULT_MAP, load_map};
    use ph_math::Angle;
    use ph_rules::{Figure, Handle, Shape, Side, Sighting};

    use super::*;
    use crate::{Camera, Reel, Subject};

    #[test]
    fn a_disguise_is_drawn_with_exactly_the_boxes_of_the_real_piece() {
        let content = Content::new(load_map(DEFAULT_MAP.as_ref()).unwrap().map, &[]).unwrap();
        let real = Scenery::new(Arc::new(Arena::new(content.clone())));
        let mut frame = Reel::default().frame(Camera {
            cut_above: None,
            ..Camera::overview(&ph_content::Layout::of(&content), 0, 1.0)
        });
        frame.camera.eye.y *= 4.0;
        frame.camera.look.pitch = -1.5;
        let listed = |scenery: &Scenery, frame: &Frame| {
            let mut list = Vec::new();
            scenery.list(frame, 1.0, &mut list);
            list.sort_by(|a, b| bytemuck::bytes_of(a).cmp(bytemuck::bytes_of(b)));
            list
        };
        let expected = listed(&real, &frame);

        let mut bare = content.clone();
        bare.map.props.clear();
        frame.subjects.extend(content.map.props.iter().zip(real.arena.pieces()).map(
            |(each, (_, piece))| {
                let shape =
                    Shape::Prop { kind: piece.placed.kind, tilt: Angle::ZERO, lean: Angle::ZERO };
                let figure = Figure { shape, feet: each.at, yaw: each.yaw };
                let sighting = Sighting {
                    handle: Handle(0),
                    side: Side::Props,
                    figure,
                    is_at_rest: true,
                    identity: None,
                };
                Subject { sighting, look: Default::default() }
            },
        ));
        assert!(listed(&Scenery::new(Arc::new(Arena::new(bare))), &frame) == expected);
    }
}
