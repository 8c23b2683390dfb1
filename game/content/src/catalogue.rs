//! The props that maps can place and players can wear.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ph_math::{Fx, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Colour, metres};

/// One kind of furniture. Its origin is the middle of its base, and its front faces +z.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PropKind {
    pub id: String,
    pub title: String,
    #[serde(with = "metres::size")]
    pub size: Vec3,
    pub wearable: bool,
    pub solids: Vec<Part>,
}

/// One solid box of a prop, between two corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    #[serde(with = "metres::point")]
    pub min: Vec3,
    #[serde(with = "metres::point")]
    pub max: Vec3,
    pub colour: Colour,
}

impl PropKind {
    pub fn volume(&self) -> Fx {
        self.size.x * self.size.y * self.size.z
    }
}

/// The built-in props, by id.
pub fn catalogue() -> &'static BTreeMap<String, PropKind> {
    static CATALOGUE: LazyLock<BTreeMap<String, PropKind>> = LazyLock::new(|| {
        let source: Source = serde_json::from_str(include_str!("../assets/catalogue.json"))
            .expect("the catalogue is tested");
        source.props.iter().map(|entry| (entry.id.clone(), source.build(entry))).collect()
    });
    &CATALOGUE
}

/// `assets/catalogue.json`. Props that are built alike share a form, which is stretched to size.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    palette: BTreeMap<String, Colour>,
    forms: BTreeMap<String, Vec<FormBox>>,
    props: Vec<Entry>,
}

/// A box from and to so many percent of the prop's size on each axis.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FormBox {
    x: [i32; 2],
    y: [i32; 2],
    z: [i32; 2],
    /// The axes, of `x` and `z`, across which it is repeated.
    #[serde(default)]
    mirror: String,
    /// A key of the prop's `paints`, or else of the palette.
    paint: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    id: String,
    title: String,
    #[serde(with = "metres::size")]
    size: Vec3,
    wearable: Option<bool>,
    form: String,
    #[serde(default)]
    paints: BTreeMap<String, String>,
}

impl Source {
    fn build(&self, entry: &Entry) -> PropKind {
        let corner = |percent: [i32; 3]| {
            let from_origin = Vec3::from(percent.map(Fx::int)) - Vec3::milli(50_000, 0, 50_000);
            from_origin.zip(entry.size, |percent, side| metres::to_millimetre(side * percent / 100))
        };
        let mut solids = Vec::new();
        for FormBox { x, y, z, mirror, paint } in &self.forms[&entry.form] {
            let colour = self.palette[entry.paints.get(paint).unwrap_or(paint)];
            let copies = |&[from, to]: &[i32; 2], axis: char| {
                [[from, to], [100 - to, 100 - from]]
                    .into_iter()
                    .take(1 + usize::from(mirror.contains(axis)))
            };
            for (x, z) in copies(x, 'x').flat_map(|x| copies(z, 'z').map(move |z| (x, z))) {
                let [min, max] = [0, 1].map(|end| corner([x[end], y[end], z[end]]));
                solids.push(Part { min, max, colour });
            }
        }
        let (id, title) = (entry.id.clone(), entry.title.clone());
        PropKind { id, title, size: entry.size, wearable: entry.wearable.unwrap_or(true), solids }
    }
}
