//! The spatial index: square columns over the ground plan, each listing the boxes that touch it.
//!
//! A query costs what is near it, however large the rest of the world is.

use std::ops::RangeInclusive;

use ph_math::{Fx, Vec3};

use crate::{Bounds, Ray};

/// The index works in whole 1,024ths of a metre, so that an entry is small and quick to compare.
const UNIT_SHIFT: u32 = 32 - 10;
/// Columns are 2 m wide, unless that would break one of the two limits below.
const FINEST_COLUMN_SHIFT: u32 = 11;
const MAX_COLUMNS: u64 = 1 << 21;
const MAX_ENTRIES: u64 = 1 << 21;

#[derive(Clone, Copy, Default)]
struct Coarse {
    min: [i32; 3],
    max: [i32; 3],
}

impl Coarse {
    #[inline]
    fn holding(bounds: &Bounds) -> Self {
        let units = |part: Fx| (part.to_bits() >> UNIT_SHIFT).clamp(-1 << 29, 1 << 29) as i32;
        Self {
            min: bounds.min.to_array().map(units),
            max: bounds.max.to_array().map(|part| units(part) + 1),
        }
    }

    #[inline]
    fn touches(&self, other: &Self) -> bool {
        // No short cuts: which axis fails is too random for branches to pay.
        (0..3).fold(true, |all, i| {
            all & (self.min[i] <= other.max[i]) & (other.min[i] <= self.max[i])
        })
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    bounds: Coarse,
    index: u32,
}

#[derive(Clone, Copy)]
struct Layout {
    extent: Coarse,
    column_shift: u32,
}

impl Layout {
    /// The number along `axis` of the column that holds `units`, or of the nearest one.
    #[inline]
    fn column(&self, axis: usize, units: i32) -> usize {
        let (min, max) = (self.extent.min[axis], self.extent.max[axis]);
        ((units.min(max).max(min) - min) >> self.column_shift) as usize
    }

    #[inline]
    fn span(&self, axis: usize, bounds: &Coarse) -> RangeInclusive<usize> {
        self.column(axis, bounds.min[axis])..=self.column(axis, bounds.max[axis])
    }

    #[inline]
    fn slot(&self, x: usize, z: usize) -> usize {
        z * (self.column(0, i32::MAX) + 1) + x
    }

    fn slots(&self, bounds: &Coarse) -> impl Iterator<Item = usize> {
        self.span(2, bounds).flat_map(move |z| self.span(0, bounds).map(move |x| self.slot(x, z)))
    }

    fn count(&self, bounds: &Coarse) -> u64 {
        self.span(0, bounds).count() as u64 * self.span(2, bounds).count() as u64
    }
}

pub(crate) struct Grid {
    pub bounds: Bounds,
    layout: Layout,
    /// Where each column's entries start, and then where the last one's end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

impl Grid {
    pub(crate) fn new(all: &[Bounds]) -> Self {
        let nothing = Bounds::around(Vec3::ZERO, Vec3::ZERO);
        let bounds = all.iter().copied().reduce(Bounds::union).unwrap_or(nothing);
        let coarse: Vec<Coarse> = all.iter().map(Coarse::holding).collect();

        let mut layout =
            Layout { extent: Coarse::holding(&bounds), column_shift: FINEST_COLUMN_SHIFT };
        let entries = |layout: &Layout| coarse.iter().map(|each| layout.count(each)).sum::<u64>();
        let max_entries = MAX_ENTRIES.max(all.len() as u64);
        while layout.count(&layout.extent) > MAX_COLUMNS || entries(&layout) > max_entries {
            layout.column_shift += 1;
        }

        // A counting sort: first where each column ends, then fill them from the back.
        let mut starts = vec![0; layout.count(&layout.extent) as usize + 1];
        coarse.iter().flat_map(|each| layout.slots(each)).for_each(|slot| starts[slot] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut entries = vec![Entry::default(); total as usize];
        for (index, bounds) in coarse.iter().enumerate().rev() {
            for slot in layout.slots(bounds) {
                starts[slot] -= 1;
                entries[starts[slot] as usize] = Entry { bounds: *bounds, index: index as u32 };
            }
        }
        Self { bounds, layout, starts, entries }
    }

    /// Calls `visit` once with the index of each box that may touch `region`.
    #[inline]
    pub(crate) fn visit(&self, region: &Bounds, mut visit: impl FnMut(usize)) {
        let (region, layout) = (Coarse::holding(region), &self.layout);
        let (across, down) = (layout.span(0, &region), layout.span(2, &region));
        for z in *down.start()..*down.end() + 1 {
            for x in *across.start()..*across.end() + 1 {
                let slot = layout.slot(x, z);
                let entries =
                    &self.entries[self.starts[slot] as usize..self.starts[slot + 1] as usize];
                for entry in entries.iter().filter(|entry| entry.bounds.touches(&region)) {
                    // A box that is in several of these columns is reported from the first.
                    let first_x = layout.column(0, entry.bounds.min[0]).max(*across.start());
                    let first_z = layout.column(2, entry.bounds.min[2]).max(*down.start());
                    if (first_x, first_z) == (x, z) {
                        visit(entry.index as usize);
                    }
                }
            }
        }
    }

    /// Cuts a ray into stretches about a column long: each one's far distance, and its bounds.
    pub(crate) fn stretches(&self, ray: &Ray) -> impl Iterator<Item = (Fx, Bounds)> {
        let width = Fx::from_bits(1 << (self.layout.column_shift + UNIT_SHIFT));
        let margin = Vec3::splat(Fx::milli(1));
        let mut rest = ray.span_within(&self.bounds.grown(margin));
        std::iter::from_fn(move || {
            let (near, leave) = rest?;
            let far = (near + width).min(leave);
            rest = (far < leave).then_some((far, leave));
            let bounds = Bounds::around(ray.at(near), margin).swept(ray.direction * (far - near));
            Some((far, bounds))
        })
    }
}
