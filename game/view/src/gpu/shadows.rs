//! Keeping the shadow map up to date.
//!
//! Furniture and players share one map, so that a disguise casts exactly the shadow of the real piece.
//! It is drawn whole once. After that only the places where a body has changed are wiped and drawn again.

use std::ops::Range;

use glam::{Affine3A, Quat, Vec3, Vec4};
use ph_models::Detail;

use super::memory::{Batch, batches};
use crate::building::{Building, Rect};
use crate::instance::{Instance, Model};
use crate::meshes::{Gear, MeshId};
use crate::stage::{Caster, Stage};

/// What to draw into the map this frame.
pub(super) struct Repair {
    /// `None` if all of it is to be cleared.
    pub wipes: Option<Vec<Batch>>,
    pub patches: Range<u32>,
    pub models: Vec<Batch>,
}

/// The bodies that the map has in it, once it has been drawn.
#[derive(Default)]
pub(super) struct Shadows(Option<Vec<Caster>>);

impl Shadows {
    /// `None` if the map is right as it is.
    pub(super) fn repair(
        &mut self,
        now: Vec<Caster>,
        stage: &Stage,
        building: &Building,
        indices: &mut Vec<u32>,
        instances: &mut Vec<Instance>,
    ) -> Option<Repair> {
        let stale: Option<Vec<Rect>> = self.0.as_ref().map(|before| {
            let gone = before.iter().filter(|each| !now.contains(each));
            let come = now.iter().filter(|each| !before.contains(each));
            gone.chain(come).map(|each| each.place).collect()
        });
        let now = self.0.insert(now);
        if stale.as_ref().is_some_and(Vec::is_empty) {
            return None;
        }
        // Drawing a caster again where it has not been wiped changes nothing.
        let is_wanted = |place: &Rect| {
            stale.as_ref().is_none_or(|stale| stale.iter().any(|each| each.overlaps(place)))
        };
        let bodies = now
            .iter()
            .filter(|body| is_wanted(&body.place))
            .flat_map(|body| body.models.iter().copied());
        let mut models: Vec<Model> = stage.casters(is_wanted).chain(bodies).collect();
        models.sort_unstable_by_key(|model| model.mesh);
        Some(Repair {
            wipes: stale
                .as_ref()
                .map(|stale| batches(&stale.iter().map(wipe).collect::<Vec<_>>(), instances)),
            patches: building.list_casters(is_wanted, indices),
            models: batches(&models, instances),
        })
    }
}

fn wipe(place: &Rect) -> Model {
    let (middle, half) = (place.min.midpoint(place.max), place.size() / 2.0);
    let pose = Affine3A::from_scale_rotation_translation(
        Vec3::new(half.x, 1.0, half.y),
        Quat::IDENTITY,
        Vec3::new(middle.x, 0.0, -middle.y),
    );
    Model::flat(MeshId::gear(Gear::Square, Detail::Near), pose, Vec4::ONE)
}
