//! The solids that a query sees.

use ph_math::{Fx, Vec3};
use smallvec::SmallVec;

use crate::grid::Grid;
use crate::sweep::Nearby;
use crate::{Bounds, Footing, Hull, Ray, RayHit, SKIN, Solid};

/// The solids that never move, each with a tag that tells the game what it is part of.
pub struct World<T> {
    solids: Vec<(Solid, T)>,
    grid: Grid,
}

impl<T> World<T> {
    /// Indexes the solids.
    pub fn new(solids: Vec<(Solid, T)>) -> Self {
        let bounds: Vec<Bounds> = solids.iter().map(|(solid, _)| solid.bounds).collect();
        Self { grid: Grid::new(&bounds), solids }
    }

    /// Every solid, in the order given.
    pub fn solids(&self) -> &[(Solid, T)] {
        &self.solids
    }

    /// The bounds that hold every solid.
    pub fn bounds(&self) -> Bounds {
        self.grid.bounds
    }

    /// The space of the solids whose tags pass `keep`. This is how a solid is switched off.
    pub fn only<F: Fn(&T) -> bool>(&self, keep: F) -> Space<'_, T, F> {
        Space { world: self, keep, loose: &[] }
    }
}

/// Part of a [`World`], and any loose solids beside it.
#[derive(Clone, Copy)]
pub struct Space<'a, T, F> {
    world: &'a World<T>,
    keep: F,
    loose: &'a [(Solid, T)],
}

impl<'a, T, F: Fn(&T) -> bool> Space<'a, T, F> {
    /// This space with solids that are not in the index. Each query tries all of them.
    pub fn with_loose(self, loose: &'a [(Solid, T)]) -> Self {
        Self { loose, ..self }
    }

    /// Calls `visit` once for each solid that may touch `region`, in a repeatable order.
    #[inline]
    pub fn visit(&self, region: &Bounds, mut visit: impl FnMut(&'a Solid, &'a T)) {
        self.visit_fixed(region, &mut visit);
        for (solid, tag) in self.loose.iter().filter(|(solid, _)| solid.bounds.touches(region)) {
            visit(solid, tag);
        }
    }

    /// The first solid on a ray.
    pub fn cast(&self, ray: &Ray) -> Option<RayHit<&'a T>> {
        let mut first: Option<RayHit<&T>> = None;
        let consider = |first: &mut Option<RayHit<&'a T>>, solid: &Solid, tag: &'a T| {
            let is_nearer = |distance: &Fx| first.is_none_or(|first| *distance < first.distance);
            if let Some(distance) = ray.meets(solid).filter(is_nearer) {
                *first = Some(RayHit { distance, tag });
            }
        };
        for (solid, tag) in self.loose {
            consider(&mut first, solid, tag);
        }
        for (far, region) in self.world.grid.stretches(ray) {
            self.visit_fixed(&region, |solid, tag| consider(&mut first, solid, tag));
            if first.is_some_and(|first| first.distance <= far) {
                break;
            }
        }
        first
    }

    /// Whether a hull standing at `feet` is clear of every solid.
    pub fn fits(&self, hull: &Hull, feet: Vec3) -> bool {
        self.within(hull.bounds(feet)).fits(hull, feet)
    }

    /// The share of a straight move by `delta` that a hull can make, from 0 to 1.
    pub fn sweep(&self, hull: &Hull, feet: Vec3, delta: Vec3) -> Fx {
        let nearby = self.within(hull.bounds(feet).swept(delta));
        nearby.sweep(hull, feet, delta, Fx::ONE).map_or(Fx::ONE, |hit| hit.after)
    }

    /// Where one stride of `delta` takes a standing hull, as it would under [`drive`](crate::drive).
    pub fn stride(&self, hull: &Hull, from: Footing, delta: Vec3) -> Footing {
        let floor = from.floor.unwrap_or(from.feet.y);
        self.within_move(hull, from.feet, delta).walk(hull, from.feet, floor, delta, Vec3::ZERO).to
    }

    /// Where a hull stands after dropping straight down by at most `most`, if it can stand there.
    pub fn land(&self, hull: &Hull, feet: Vec3, most: Fx) -> Option<Footing> {
        let nearby = self.within(hull.bounds(feet).swept(Vec3::up(-most - SKIN)));
        Some(nearby.settle(hull, feet, feet.y, most)).filter(|footing| footing.floor.is_some())
    }

    #[inline]
    fn visit_fixed(&self, region: &Bounds, mut visit: impl FnMut(&'a Solid, &'a T)) {
        self.world.grid.visit(region, |index| {
            let (solid, tag) = &self.world.solids[index];
            if (self.keep)(tag) {
                visit(solid, tag);
            }
        });
    }

    /// All that a move by `delta` could touch, whichever way it is turned aside, up or down.
    #[inline]
    pub(crate) fn within_move(&self, hull: &Hull, feet: Vec3, delta: Vec3) -> Nearby<'a> {
        let length = delta.x.abs() + delta.y.abs() + delta.z.abs() + SKIN * 2;
        // A hull on a rim hangs up to a radius below its floor, and steps up from there.
        let mut region = hull.bounds(feet).grown(Vec3::new(length, length * 2 + hull.step, length));
        region.max.y += hull.radius;
        self.within(region)
    }

    #[inline]
    pub(crate) fn within(&self, region: Bounds) -> Nearby<'a> {
        let mut solids = SmallVec::new();
        self.visit(&region, |solid, _| solids.push(solid));
        Nearby { solids }
    }
}
