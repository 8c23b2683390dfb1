//! The lamps' and the sky's light on the building, worked out once when a map is loaded.

use glam::{UVec2, Vec2, Vec3A, Vec4};

use super::blocks::{Block, Blocks};
use super::patch::Patch;
use crate::light::{Lighting, dimming};
use crate::ration::Ration;

/// WebGL2 promises no larger texture.
const SIDE: u32 = 2048;
/// Metres between texels, unless the map is too large for that.
const FINEST_STEP: f32 = 0.33;
const TEXELS_AIMED_AT: f32 = 600_000.0;
/// Open ground has so many times the step.
const COARSENING: f32 = 8.0;
/// Light is taken this far off a surface.
const LIFT: f32 = 0.015;
/// A corner is shaded by how much nearer than so many metres something comes, and by so much.
const CONTACTS: [(f32, f32); 2] = [(0.22, 0.2), (0.6, 0.26)];
/// No more blocks than this shade one patch's corners.
const MOST_NEIGHBOURS: usize = 64;
/// At each sample.
const STEPS_FOR_A_NEIGHBOUR: usize = 6;
/// For the whole lightmap. Where the ration fails, fewer lamps shine and fewer blocks give shade.
const BAKING_STEPS: usize = 500_000_000;
/// The most light that a texel holds. The shader has this too.
const BRIGHTEST: f32 = 2.5;

/// Red, green and blue are the square root of the light, and alpha is how open the spot is.
pub(crate) struct Lightmap {
    pub size: [u32; 2],
    pub texels: Vec<[u8; 4]>,
    /// One for each patch.
    pub charts: Vec<Chart>,
}

/// Where a patch is in the lightmap. Its texels lie on a lattice that is the whole plane's, so the
/// light carries on from patch to patch without a seam.
#[derive(Clone, Copy, Default)]
pub(crate) struct Chart {
    corner: UVec2,
    size: UVec2,
    /// The place in the plane of its first texel.
    origin: Vec2,
    pub step: f32,
}

impl Chart {
    fn new(patch: &Patch, step: f32) -> Self {
        let (first, last) = ((patch.rect.min / step).floor(), (patch.rect.max / step).ceil());
        Self {
            corner: UVec2::ZERO,
            size: (last - first).as_uvec2() + 1,
            origin: first * step,
            step,
        }
    }

    /// Light is taken at each texel, and at one more all round.
    fn samples(&self) -> usize {
        (self.size + 2).element_product() as usize
    }

    /// Turns the steps of a shadow's edge into a soft fringe. The openness stays sharp.
    fn blur(&self, samples: &[Vec4], texel: UVec2) -> Vec4 {
        let width = self.size.x + 2;
        let at =
            |across: u32, up: u32| samples[((texel.y + up) * width + texel.x + across) as usize];
        let [below, level, above] = [0, 1, 2].map(|up| at(0, up) + at(1, up) * 2.0 + at(2, up));
        ((below + level * 2.0 + above) / 16.0).with_w(at(1, 1).w)
    }

    /// In texels, from the lightmap's corner.
    pub(crate) fn place_of(&self, at: Vec2) -> Vec2 {
        self.corner.as_vec2() + 0.5 + (at - self.origin) / self.step
    }
}

impl Lightmap {
    /// Each patch comes with whether anything is near enough to it to need fine texels.
    pub(crate) fn bake(patches: &[(Patch, bool)], blocks: &Blocks, lighting: &Lighting) -> Self {
        let fine = patches.iter().filter(|(_, is_fine)| *is_fine);
        let area: f32 = fine.map(|(patch, _)| patch.rect.size().element_product()).sum();
        let step = FINEST_STEP.max((area / TEXELS_AIMED_AT).sqrt());
        let chart = |(patch, is_fine): &(Patch, bool)| {
            let step = if *is_fine { step } else { step * COARSENING };
            Chart::new(patch, step.max(patch.rect.size().max_element() / 64.0))
        };
        let mut charts: Vec<Chart> = patches.iter().map(chart).collect();
        let height = pack(&mut charts);

        let mut texels = vec![[0; 4]; (SIDE * height) as usize];
        texels[0] = encode(lighting.ambient.on(Vec3A::X).extend(1.0));
        let mut ration = Ration::new(BAKING_STEPS, charts.iter().map(Chart::samples).sum());
        for ((patch, _), chart) in
            patches.iter().zip(&charts).filter(|(_, chart)| chart.size != UVec2::ZERO)
        {
            let samples = sample(patch, chart, blocks, lighting, &mut ration);
            for texel in lattice(chart.size) {
                let at = chart.corner + texel;
                texels[(at.y * SIDE + at.x) as usize] = encode(chart.blur(&samples, texel));
            }
        }
        Self { size: [SIDE, height], texels, charts }
    }
}

/// Row by row.
fn lattice(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |row| (0..size.x).map(move |column| UVec2::new(column, row)))
}

fn encode(light: Vec4) -> [u8; 4] {
    let shaded = (light.truncate() * light.w / BRIGHTEST).map(f32::sqrt).extend(light.w);
    shaded.to_array().map(|part| (part * 255.0 + 0.5) as u8)
}

/// Puts the charts on shelves, tallest first, and gives the height that they take. Any that do not fit
/// are left with no texels of their own, and share the first, which has plain light.
fn pack(charts: &mut [Chart]) -> u32 {
    let mut order: Vec<&mut Chart> = charts.iter_mut().collect();
    order.sort_by_key(|chart| std::cmp::Reverse(chart.size.y));
    let (mut next, mut height) = (UVec2::X, 1);
    for chart in order {
        if next.x + chart.size.x > SIDE {
            next = UVec2::new(0, height);
        }
        if next.y + chart.size.y > SIDE {
            *chart = Chart { step: f32::INFINITY, ..Chart::default() };
            continue;
        }
        (chart.corner, height) = (next, height.max(next.y + chart.size.y));
        next.x += chart.size.x;
    }
    height
}

/// The blocks that stand out from a patch, near enough to shade it.
pub(crate) fn neighbours<'a>(
    patch: &'a Patch,
    blocks: &'a Blocks,
    margin: f32,
    ration: &mut Ration,
) -> impl Iterator<Item = &'a Block> + use<'a> {
    let near = blocks.near(patch.extent().grown(margin + 2.0 * CONTACTS[1].0), ration);
    near.map(|(_, block)| block)
        .filter(|block| block.is_opaque() && patch.span_of(block)[1] > 2.0 * LIFT)
}

/// The light and the openness at each of a chart's samples.
fn sample(
    patch: &Patch,
    chart: &Chart,
    blocks: &Blocks,
    lighting: &Lighting,
    ration: &mut Ration,
) -> Vec<Vec4> {
    let (margin, count) = (2.0 * chart.step, chart.samples());
    ration.begin(count);
    let mut lamps = lighting.lamps_on(patch, margin, count, blocks, ration);
    let mut near: Vec<&Block> =
        neighbours(patch, blocks, margin, ration).take(MOST_NEIGHBOURS).collect();
    near.truncate(ration.afford(near.len(), count * STEPS_FOR_A_NEIGHBOUR));
    let inside = patch.rect.grown(-0.25 * patch.rect.size().min_element().min(0.1));
    let (size, ambient) = (chart.size + 2, lighting.ambient.on(patch.normal));

    let samples = lattice(size).map(|texel| {
        let at = chart.origin + (texel.as_vec2() - 1.0) * chart.step;
        let [free, kept] = [at, at.clamp(inside.min, inside.max)].map(|at| patch.point(at, LIFT));
        // A texel beyond the patch's edge must not look into or through a wall.
        let is_walled_off = free != kept && near.iter().any(|block| block.is_between(kept, free));
        let point = if is_walled_off { kept } else { free };

        let shade = CONTACTS.map(|(reach, most)| {
            let probe = point + patch.normal * reach;
            let gap = near.iter().fold(reach, |gap, block| gap.min(block.distance_to(probe)));
            most * (1.0 - gap / reach)
        });
        let lamplight: Vec3A =
            lamps.iter_mut().map(|lamp| lamp.shine_on(point, patch.normal)).sum();
        (ambient + lamplight * dimming(lamplight)).extend(1.0 - shade[0] - shade[1])
    });
    samples.collect()
}
