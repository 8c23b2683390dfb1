//! A map's boxes, as lit rectangles.

mod blocks;
mod lightmap;
mod patch;
mod tree;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3A, Vec4};

pub(crate) use blocks::{Block, Blocks, Extent};
pub(crate) use lightmap::Lightmap;
pub(crate) use patch::{Patch, Rect};
pub(crate) use tree::Tree;

use crate::light::Lighting;
use crate::materials::Pattern;
use crate::ration::Ration;
use crate::sun::Sun;
use crate::{Camera, Quality};

/// A longer patch is halved if anything is near it, so that texels, culling and shadows are local.
const LONGEST_PATCH: f32 = 8.0;
/// Past this many, patches are left as large as they come.
const MOST_HALVED: usize = 100_000;
/// For asking which patches have something near them, and again for which the sun never reaches.
const SURVEY_STEPS: usize = 60_000_000;
/// Patches overlap by this much, or the rasteriser would leave pinholes where their corners differ.
const OVERLAP: f32 = 0.0005;

/// A patch's corner, as the shader reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Corner {
    /// The fourth number is the glow.
    position: [f32; 4],
    /// The fourth is how many of the lightmap's rows go to a metre of height.
    normal: [f32; 4],
    /// Metres across and up its plane, and its place in the lightmap.
    places: [f32; 4],
    /// The fourth is the opacity.
    colour: [f32; 4],
    pattern: Pattern,
}

/// Which shader draws a patch. A software rasteriser pays for every feature at every pixel, so each
/// patch gets only those that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shading {
    Opaque { has_pattern: bool, has_sun: bool },
    SeeThrough,
}

struct Outline {
    extent: Extent,
    normal: Vec3A,
    depth: f32,
    shading: Shading,
    /// Where it is in the shadow map, if it casts a shadow.
    shadow: Option<Rect>,
}

pub(crate) struct Building {
    outlines: Vec<Outline>,
}

impl Building {
    /// Also gives what the graphics card needs: four corners for each patch, and the lightmap.
    pub(crate) fn new(
        blocks: &Blocks,
        lighting: &Lighting,
        sun: &Sun,
        quality: Quality,
    ) -> (Self, Vec<Corner>, Lightmap) {
        let patches = survey(blocks, lighting, sun);
        let lightmap = Lightmap::bake(&patches, blocks, lighting);

        let (mut corners, mut outlines) = (Vec::new(), Vec::new());
        let texel = Vec2::from(lightmap.size.map(|side| side as f32)).recip();
        let mut ration = Ration::new(SURVEY_STEPS, patches.len());
        for ((patch, _), chart) in patches.iter().zip(&lightmap.charts) {
            ration.begin(1);
            let finish = blocks.all[patch.block].finish;
            let overlap = if finish.opacity < 1.0 { 0.0 } else { OVERLAP };
            corners.extend(patch.rect.grown(overlap).corners().map(|at| {
                let in_the_lightmap = chart.place_of(at.clamp(patch.rect.min, patch.rect.max));
                Corner {
                    position: patch.point(at, 0.0).extend(finish.glow).into(),
                    normal: patch.normal.extend(patch.up.y * texel.y / chart.step).into(),
                    places: Vec4::from((at, in_the_lightmap * texel)).into(),
                    colour: finish.colour.extend(finish.opacity).into(),
                    pattern: finish.pattern,
                }
            }));
            let faces_the_sun = patch.normal.dot(sun.direction) > 0.0;
            let has_pattern = quality == Quality::High || !finish.pattern.is_faint();
            let shading = if finish.opacity < 1.0 {
                Shading::SeeThrough
            } else {
                Shading::Opaque {
                    has_pattern,
                    has_sun: faces_the_sun && !sun.never_reaches(patch, blocks, &mut ration),
                }
            };
            let (extent, casts) = (patch.extent(), faces_the_sun && shading != Shading::SeeThrough);
            let shadow = sun.place_of(extent).filter(|_| casts);
            outlines.push(Outline {
                extent,
                normal: patch.normal,
                depth: patch.depth,
                shading,
                shadow,
            });
        }
        (Self { outlines }, corners, lightmap)
    }

    /// Adds the indices of what the camera may see, and says which are for which shader. Near things
    /// first spare the shading of what they hide, but glass has to go from far to near.
    pub(crate) fn list_seen(
        &self,
        camera: &Camera,
        aspect: f32,
        indices: &mut Vec<u32>,
    ) -> Vec<(Shading, Range<u32>)> {
        let eye = Vec3A::from(camera.eye);
        let frustum = camera.frustum(aspect);
        let cut = camera.cut_above.unwrap_or(f32::MAX);
        let seen =
            self.outlines.iter().zip(0..).filter(|(Outline { extent, normal, depth, .. }, _)| {
                normal.dot(eye) > *depth
                    && extent.min.y < cut
                    && frustum
                        .may_see(extent.middle().into(), extent.min.distance(extent.max) / 2.0)
            });
        let mut order: Vec<(i32, Shading, u32)> = seen
            .map(|(outline, place)| {
                let distance = outline.extent.distance_to(eye);
                // Opaque patches go in a few rings, so that the shader changes only a few times.
                let rank = if outline.shading == Shading::SeeThrough {
                    i32::MAX - (distance * 100.0) as i32
                } else {
                    (distance + 2.0).log(1.5) as i32
                };
                (rank, outline.shading, place)
            })
            .collect();
        order.sort_unstable();
        let runs = order.chunk_by(|a, b| a.1 == b.1).map(|run| {
            let first = indices.len() as u32;
            indices.extend(run.iter().flat_map(|(.., place)| indices_of(*place)));
            (run[0].1, first..indices.len() as u32)
        });
        runs.collect()
    }

    /// Adds the indices of the patches whose shadows are wanted.
    pub(crate) fn list_casters(
        &self,
        is_wanted: impl Fn(&Rect) -> bool,
        indices: &mut Vec<u32>,
    ) -> Range<u32> {
        let (first, all) = (indices.len() as u32, self.outlines.iter().zip(0..));
        let casters = all.filter(|(outline, _)| outline.shadow.as_ref().is_some_and(&is_wanted));
        indices.extend(casters.flat_map(|(_, place)| indices_of(place)));
        first..indices.len() as u32
    }
}

/// The patches to draw, each with whether anything is near enough to it to need fine texels.
fn survey(blocks: &Blocks, lighting: &Lighting, sun: &Sun) -> Vec<(Patch, bool)> {
    let mut waiting: Vec<Patch> = patch::visible_patches(blocks).collect();
    let lowest = blocks.all.iter().map(|block| block.extent.max.y).fold(f32::MAX, f32::min);
    // Nothing is below the lowest top of all, to look up from.
    waiting.retain(|patch| patch.normal.y > -0.5 || -patch.depth > lowest);
    let mut ration = Ration::new(SURVEY_STEPS, waiting.len() + 2 * MOST_HALVED);
    let mut patches = Vec::new();
    while let Some(patch) = waiting.pop() {
        ration.begin(1);
        let is_fine = lighting.reaches(&patch, &mut ration)
            || lightmap::neighbours(&patch, blocks, 0.0, &mut ration).next().is_some();
        let is_long =
            patch.rect.size().max_element() > LONGEST_PATCH && patches.len() < MOST_HALVED;
        if is_long && (is_fine || sun.place_of(patch.extent()).is_some()) {
            waiting.extend(patch.halves());
        } else {
            patches.push((patch, is_fine));
        }
    }
    patches
}

fn indices_of(patch: u32) -> [u32; 6] {
    [0, 1, 2, 2, 1, 3].map(|corner| patch * 4 + corner)
}
