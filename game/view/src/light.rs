//! The light of the sky and of a map's lamps. Walls stop a lamp's light, and furniture does not, so
//! that nothing is lit differently for being a player.

use glam::{Mat3A, Vec3A, Vec4};
use ph_content::Map;

use crate::building::{Block, Blocks, Extent, Patch, Tree};
use crate::ration::Ration;
use crate::sun::Sun;
use crate::{linear, rgb, to_glam};

/// These bring a map's energies to the picture's scale, on which 1 shows a surface's own colour.
const AMBIENT_GAIN: f32 = 1.35;
const LAMP_GAIN: f32 = 1.3;
/// This share of a lamp's light reaches a surface whichever way that faces, as if it had bounced.
const BOUNCE: f32 = 0.34;
/// At any one spot only the strongest lamps count, and each is stopped by only its nearest blocks.
const MOST_LAMPS: usize = 24;
const MOST_SHADES: usize = 512;
/// For finding the blocks round all of a map's lamps.
const FINDING_STEPS: usize = 40_000_000;
/// To shine a lamp on one sample.
const STEPS_FOR_A_LAMP: usize = 4;
/// A model looks for each lamp at these places round it, so that it walks into the light gradually.
const LAMP_SPREAD: [[f32; 2]; 5] = [[0.0, 0.0], [0.5, 0.2], [-0.2, 0.5], [-0.5, -0.2], [0.2, -0.5]];

/// Light that varies with the way that a surface faces.
#[derive(Clone, Copy)]
pub(crate) struct Glow {
    mean: Vec3A,
    /// Times a normal, this is what to add to the mean.
    slope: Mat3A,
}

impl Glow {
    pub(crate) const FULL: Self = Self { mean: Vec3A::ONE, slope: Mat3A::ZERO };

    fn from(direction: Vec3A, colour: Vec3A, mean: f32) -> Self {
        Self {
            mean: colour * mean,
            slope: Mat3A::from_cols(
                colour * direction.x,
                colour * direction.y,
                colour * direction.z,
            ),
        }
    }

    fn plus(self, other: Self, share: f32) -> Self {
        Self { mean: self.mean + other.mean * share, slope: self.slope + other.slope * share }
    }

    pub(crate) fn on(&self, normal: Vec3A) -> Vec3A {
        self.mean + self.slope * normal
    }

    /// For the shader: each of red, green and blue is a row times the normal and 1.
    pub(crate) fn rows(&self) -> [Vec4; 3] {
        [0, 1, 2].map(|part| self.slope.row(part).extend(self.mean[part]))
    }
}

struct Lamp {
    at: Vec3A,
    range: f32,
    colour: Vec3A,
    /// The blocks that could stop its light, nearest first.
    shades: Vec<usize>,
}

impl Lamp {
    fn strength_at(&self, distance: f32) -> f32 {
        let window = (1.0 - (distance / self.range).powi(2)).max(0.0);
        window * window / (1.0 + 0.07 * distance * distance)
    }

    fn shades_within<'a>(
        &'a self,
        region: Extent,
        blocks: &'a Blocks,
        ration: &mut Ration,
    ) -> impl Iterator<Item = &'a Block> + use<'a> {
        let region = region.with(self.at);
        self.shades[..ration.afford(self.shades.len(), 1)]
            .iter()
            .map(|place| &blocks.all[*place])
            .filter(move |block| block.extent.touches(&region))
    }
}

/// A lamp, with the few blocks that could come between it and one patch.
pub(crate) struct Beam<'a> {
    lamp: &'a Lamp,
    shades: Vec<&'a Block>,
}

impl Beam<'_> {
    pub(crate) fn shine_on(&mut self, point: Vec3A, normal: Vec3A) -> Vec3A {
        let (way, distance) = (self.lamp.at - point).normalize_and_length();
        if distance >= self.lamp.range {
            return Vec3A::ZERO;
        }
        if let Some(stopper) =
            self.shades.iter().position(|block| block.is_between(point, self.lamp.at))
        {
            // It will most likely stop the next ray too.
            self.shades.swap(0, stopper);
            return Vec3A::ZERO;
        }
        self.lamp.colour
            * self.lamp.strength_at(distance)
            * (BOUNCE + (1.0 - BOUNCE) * way.dot(normal).max(0.0))
    }
}

/// What to multiply lamplight by, as an eye would, so that a room of many lamps is not washed out.
pub(crate) fn dimming(lamplight: Vec3A) -> f32 {
    1.0 / (1.0 + 0.55 * lamplight.max_element())
}

pub(crate) struct Lighting {
    pub ambient: Glow,
    lamps: Vec<Lamp>,
    /// Of how far each lamp reaches.
    index: Tree,
}

impl Lighting {
    pub(crate) fn new(map: &Map, blocks: &Blocks, sun: &Sun) -> Self {
        let sky = &map.environment;
        let colour =
            Vec3A::from(linear(rgb(sky.ambient))) * sky.ambient_energy.to_f32() * AMBIENT_GAIN;
        // Most comes from above and from the sun's side, so no two faces of a box match, and the
        // ground throws a little warm light back up.
        let ambient = Glow::from(
            Vec3A::Y * 0.2 + sun.direction.with_y(0.0).normalize_or_zero() * 0.14,
            colour,
            1.0,
        )
        .plus(Glow::from(Vec3A::NEG_Y, sun.colour, 1.0), 0.045);

        let lit =
            map.lights.iter().filter(|light| light.range.min(light.energy) > ph_math::Fx::ZERO);
        let mut ration = Ration::new(FINDING_STEPS, map.lights.len());
        let lamps = lit.map(|light| {
            ration.begin(1);
            let (at, range) = (to_glam(light.at).into(), light.range.to_f32().min(4000.0));
            let near = blocks.near(Extent::around(at, Vec3A::splat(range)), &mut ration);
            let mut shades: Vec<(u32, usize)> = near
                .filter(|(_, block)| block.shades_lamps())
                .map(|(place, block)| (block.distance_to(at), place))
                // The box that a lamp is inside is its fitting.
                .filter(|(distance, _)| (0.001..range).contains(distance))
                .map(|(distance, place)| (distance.to_bits(), place))
                .collect();
            shades.sort_unstable();
            let shades = shades.iter().take(MOST_SHADES).map(|(_, place)| *place).collect();
            let colour = Vec3A::from(linear(rgb(light.colour))) * light.energy.to_f32() * LAMP_GAIN;
            Lamp { at, range, colour, shades }
        });
        let lamps: Vec<Lamp> = lamps.collect();
        let index = Tree::new(lamps.iter().map(|lamp| Extent::at(lamp.at).grown(lamp.range)));
        Self { ambient, lamps, index }
    }

    pub(crate) fn reaches(&self, patch: &Patch, ration: &mut Ration) -> bool {
        let extent = patch.extent();
        self.near(extent, ration).any(|lamp| {
            lamp.at.dot(patch.normal) > patch.depth && extent.distance_to(lamp.at) < lamp.range
        })
    }

    /// The lamps that may light a patch, or its plane within `margin` of it. The ration pays for
    /// shining them on so many `samples`.
    pub(crate) fn lamps_on<'a>(
        &'a self,
        patch: &Patch,
        margin: f32,
        samples: usize,
        blocks: &'a Blocks,
        ration: &mut Ration,
    ) -> Vec<Beam<'a>> {
        let region = patch.extent().grown(margin);
        let corners = patch.rect.corners().map(|at| patch.point(at, 0.0));
        let mut facing = self.strongest(region, ration);
        facing.retain(|lamp| lamp.at.dot(patch.normal) > patch.depth);
        let most = ration.afford(facing.len().min(MOST_LAMPS), samples * STEPS_FOR_A_LAMP);
        let beams = facing.into_iter().filter_map(|lamp| {
            let mut shades: Vec<&Block> = lamp
                .shades_within(region, blocks, ration)
                .filter(|block| patch.span_of(block)[1] > 0.01)
                .collect();
            let hides_all = |block: &&Block| {
                patch.span_of(block)[0] > 0.01
                    && corners.iter().all(|corner| block.is_between(*corner, lamp.at))
            };
            ration.spend(shades.len());
            (!shades.iter().any(hides_all)).then(|| {
                shades.truncate(ration.afford(shades.len(), samples));
                Beam { lamp, shades }
            })
        });
        beams.take(most).collect()
    }

    /// The light on a model whose middle is at this point.
    pub(crate) fn around(&self, point: Vec3A, blocks: &Blocks, ration: &mut Ration) -> Glow {
        let spot = Extent::at(point);
        let mut lamplight = Glow::from(Vec3A::ZERO, Vec3A::ZERO, 0.0);
        for lamp in self.strongest(spot, ration).into_iter().take(2 * MOST_LAMPS) {
            let mut shades: Vec<&Block> = lamp
                .shades_within(spot.with(lamp.at).grown(0.5), blocks, ration)
                .filter(|block| block.distance_to(point) > 0.0)
                .collect();
            shades.truncate(ration.afford(shades.len(), LAMP_SPREAD.len()));
            let is_seen = |[x, z]: &[f32; 2]| {
                !shades
                    .iter()
                    .any(|block| block.is_between(point, lamp.at + Vec3A::new(*x, 0.0, *z)))
            };
            let seen =
                LAMP_SPREAD.into_iter().filter(is_seen).count() as f32 / LAMP_SPREAD.len() as f32;
            let (way, distance) = (lamp.at - point).normalize_and_length();
            lamplight = lamplight
                .plus(Glow::from(way * 0.5, lamp.colour, 0.52), seen * lamp.strength_at(distance));
        }
        self.ambient.plus(lamplight, dimming(lamplight.mean * 1.4))
    }

    fn near<'a>(
        &'a self,
        region: Extent,
        ration: &mut Ration,
    ) -> impl Iterator<Item = &'a Lamp> + use<'a> {
        self.index.near(region, ration).into_iter().map(|place| &self.lamps[place])
    }

    fn strongest(&self, region: Extent, ration: &mut Ration) -> Vec<&Lamp> {
        let strengths = self.near(region, ration).map(|lamp| {
            (lamp.strength_at(region.distance_to(lamp.at)) * lamp.colour.max_element(), lamp)
        });
        let mut reaching: Vec<(f32, &Lamp)> =
            strengths.filter(|(strength, _)| *strength > 0.0).collect();
        reaching.sort_by(|a, b| b.0.total_cmp(&a.0));
        reaching.into_iter().map(|(_, lamp)| lamp).collect()
    }
}
