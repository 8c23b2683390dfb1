//! What is painted over the scene: highlights, silhouettes and the tops of cut walls.

use std::collections::BTreeMap;

use glam::{Affine3A, Mat3A, Vec3, Vec4};
use ph_models::Detail;
use ph_rules::{PieceId, What};

use super::{Cast, Sight, Stage, dress};
use crate::building::Block;
use crate::instance::Model;
use crate::light::Glow;
use crate::meshes::{Gear, MeshId};
use crate::{Frame, Highlight, Subject, people};

const DECOY_SECONDS: f32 = 0.3;
const ALLOWED: Vec3 = Vec3::new(1.0, 0.92, 0.45);
const REFUSED: Vec3 = Vec3::new(0.95, 0.22, 0.18);
const CUT_WALL: Vec4 = Vec4::new(0.27, 0.24, 0.23, 1.0);

impl Stage {
    pub(super) fn add_marks(&self, frame: &Frame, sight: &Sight, cast: &mut Cast) {
        for (piece, colour) in coats(frame) {
            let thing = self.furniture.get(usize::from(piece.0));
            cast.glowing.extend(thing.and_then(|thing| sight.coat(thing, colour)));
        }
        for (subject, colour) in &frame.silhouettes {
            let models = self.silhouette(subject, frame).into_iter();
            cast.silhouettes.extend(models.map(|model| model.in_colour(colour.extend(0.45))));
        }
        if let Some(cut) = frame.camera.cut_above {
            cast.glowing.extend(self.blocks.all.iter().filter_map(|block| cut_face(block, cut)));
        }
    }

    fn silhouette(&self, subject: &Subject, frame: &Frame) -> Vec<Model> {
        if let Some(placed) = subject.sighting.figure.placed(&self.arena) {
            return vec![self.thing(&placed, true).model];
        }
        let (parts, _) = people::person(subject, self.is_airborne(subject, frame), frame.seconds);
        dress(&parts, Detail::Far, &Glow::FULL).collect()
    }
}

/// The colours of the piece that is looked at, and of those that have just been shot.
fn coats(frame: &Frame) -> impl Iterator<Item = (PieceId, Vec4)> {
    let highlight = frame.highlight.map(|Highlight { piece, is_allowed }| {
        let colour = if is_allowed { ALLOWED } else { REFUSED };
        (piece, colour.extend(0.36 + 0.08 * (frame.seconds * 6.0).sin()))
    });
    // Of a burst at one piece only the latest counts.
    let mut decoys = BTreeMap::new();
    for effect in frame.effects.iter().filter(|effect| effect.age < DECOY_SECONDS) {
        if let What::Decoy { piece, .. } = effect.event.what {
            decoys.insert(piece, REFUSED.extend(0.6 * (1.0 - effect.age / DECOY_SECONDS)));
        }
    }
    highlight.into_iter().chain(decoys)
}

/// A wall is inked in, as on a plan, and a hill or a block of houses keeps its colour.
fn cut_face(block: &Block, cut: f32) -> Option<Model> {
    if !block.is_opaque() || !(block.extent.min.y..block.extent.max.y).contains(&cut) {
        return None;
    }
    let pose = Affine3A {
        matrix3: block.axes * Mat3A::from_diagonal(block.half.into()),
        translation: block.centre.with_y(cut),
    };
    let is_a_wall = block.half.x.min(block.half.z) < 0.4;
    let colour =
        if is_a_wall { CUT_WALL } else { (block.finish.colour.map(f32::sqrt) * 0.7).extend(1.0) };
    Some(Model::flat(MeshId::gear(Gear::Square, Detail::Near), pose, colour))
}
