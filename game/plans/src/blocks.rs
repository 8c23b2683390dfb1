//! Square boxes that never overlap, because each new one is cut out of those before it.

use anyhow::Result;
use ph_math::{Fx, Vec3};
use ph_physics::Bounds;

use crate::draft::MAX_BOXES;
use crate::finish::Finish;
use crate::{check_limit, mm};

/// Heights first, so that a wall with many windows keeps one band above them and one below.
const CUT_ORDER: [usize; 3] = [1, 2, 0];

/// Corners are whole even millimetres. Centres are then whole ones, and rounding opens no gap.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Block {
    min: [i32; 3],
    max: [i32; 3],
}

impl Block {
    fn snapped(bounds: &Bounds) -> Self {
        let snap = |corner: Vec3| corner.to_array().map(|part| part.to_milli().div_euclid(2) * 2);
        Self { min: snap(bounds.min), max: snap(bounds.max) }
    }

    fn overlaps(&self, other: &Self) -> bool {
        (0..3).all(|i| self.min[i].max(other.min[i]) < self.max[i].min(other.max[i]))
    }

    /// The one block that the two make up, if they do.
    fn joined(&self, other: &Self) -> Option<Self> {
        let mut differing =
            (0..3).filter(|&i| (self.min[i], self.max[i]) != (other.min[i], other.max[i]));
        let (Some(i), None) = (differing.next(), differing.next()) else { return None };
        let mut both = *self;
        (both.min[i], both.max[i]) = (self.min[i].min(other.min[i]), self.max[i].max(other.max[i]));
        (self.max[i] == other.min[i] || other.max[i] == self.min[i]).then_some(both)
    }
}

pub(crate) fn overlap(a: &Bounds, b: &Bounds) -> bool {
    Block::snapped(a).overlaps(&Block::snapped(b))
}

#[derive(Default)]
pub(crate) struct Blocks(Vec<(Block, Finish)>);

impl Blocks {
    pub(crate) fn put(&mut self, bounds: &Bounds, finish: Finish) -> Result<()> {
        self.cut(bounds)?;
        let block = Block::snapped(bounds);
        if block.overlaps(&block) {
            self.0.push((block, finish));
        }
        Ok(())
    }

    /// Says whether there was anything to cut.
    pub(crate) fn cut(&mut self, hole: &Bounds) -> Result<bool> {
        let hole = Block::snapped(hole);
        let hit: Vec<_> = self.0.extract_if(.., |(block, _)| block.overlaps(&hole)).collect();
        for &(mut rest, finish) in &hit {
            for i in CUT_ORDER {
                let (mut before, mut after) = (rest, rest);
                (before.max[i], after.min[i]) = (hole.min[i], hole.max[i]);
                let left = [before, after].into_iter().filter(|part| part.min[i] < part.max[i]);
                self.0.extend(left.map(|part| (part, finish)));
                rest.min[i] = rest.min[i].max(hole.min[i]);
                rest.max[i] = rest.max[i].min(hole.max[i]);
            }
        }
        check_limit(self.0.len(), MAX_BOXES, "boxes")?;
        Ok(!hit.is_empty())
    }

    /// Joins neighbours that look alike.
    pub(crate) fn merge(&mut self) {
        for (mut block, finish) in std::mem::take(&mut self.0) {
            while let Some((index, both)) = self.0.iter().enumerate().find_map(|(index, other)| {
                Some((index, block.joined(&other.0).filter(|_| other.1 == finish)?))
            }) {
                self.0.remove(index);
                block = both;
            }
            self.0.push((block, finish));
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Bounds, Finish)> {
        let corner = |parts: [i32; 3]| Vec3::from(parts.map::<_, Fx>(mm));
        self.0.iter().map(move |(block, finish)| {
            (Bounds { min: corner(block.min), max: corner(block.max) }, *finish)
        })
    }
}
