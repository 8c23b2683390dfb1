//! The props that maps can place and players can wear.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ph_math::{Fx, Vec3};
use serde::{Deserialize, Serialize};

use crate::metres;

/// One kind of furniture. Its origin is the middle of its base, and its front faces +z.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PropKind {
    pub id: String,
    pub title: String,
    #[serde(with = "metres::size")]
    pub size: Vec3,
    pub wearable: bool,
    pub solids: Vec<Part>,
    /// An owner's mesh, as [`ph_models::Mesh::pack`] gives it. A built-in one is found by the id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
}

/// One solid box of a prop, between two corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    #[serde(with = "metres::point")]
    pub min: Vec3,
    #[serde(with = "metres::point")]
    pub max: Vec3,
}

impl PropKind {
    pub fn volume(&self) -> Fx {
        self.size.x * self.size.y * self.size.z
    }

    /// From a model's measurements, which are rounded to the millimetre here and never again.
    #[allow(clippy::disallowed_types)]
    pub fn measured(
        id: &str,
        title: &str,
        size: [f32; 3],
        solids: impl Iterator<Item = [[f32; 3]; 2]>,
    ) -> Self {
        let point =
            |metres: [f32; 3]| {
                Vec3::from(metres.map(|part| {
                    metres::to_millimetre(Fx::from_f64(part.into()).unwrap_or_default())
                }))
            };
        let solids = solids.map(|[min, max]| Part { min: point(min), max: point(max) }).collect();
        Self {
            id: id.into(),
            title: title.into(),
            size: point(size),
            wearable: true,
            solids,
            model: None,
        }
    }
}

/// The built-in props, by id. Their solids come from their models, so the two cannot drift apart.
pub fn catalogue() -> &'static BTreeMap<String, PropKind> {
    static CATALOGUE: LazyLock<BTreeMap<String, PropKind>> = LazyLock::new(|| {
        let kind = |model: &ph_models::Model| {
            let solids = model.solids().into_iter().map(|corners| corners.map(Into::into));
            let kind = PropKind::measured(&model.id, &model.title, model.size.into(), solids);
            (model.id.clone(), PropKind { wearable: model.is_wearable, ..kind })
        };
        ph_models::props().iter().map(kind).collect()
    });
    &CATALOGUE
}
