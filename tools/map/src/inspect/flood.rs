//! Everywhere that a hull can get to, by walking, jumping, leaping and falling.
//!
//! The ground plan is cut into cells, with a spot for each height at which the hull can stand in
//! the middle of one. Cells are surveyed as they are reached, so far scenery costs nothing.

use std::collections::HashMap;
use std::ops::Range;

use ph_math::{Fx, Vec3};
use ph_physics::{Bounds, Footing, Hull};
use ph_rules::Arena;

/// Narrower than the smallest hull, so that no step from cell to cell misses a wall.
const CELLS_PER_METRE: i32 = 4;
const MAX_CELLS: usize = 400_000;
pub(super) const MAX_SQUARE_METRES: usize =
    MAX_CELLS / (CELLS_PER_METRE * CELLS_PER_METRE) as usize;
const NEIGHBOURS: [Cell; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const LEAP_CELLS: i32 = 12;
const SAME_HEIGHT: Fx = Fx::milli(20);
const CLEARANCE: Fx = Fx::milli(5);

pub(super) type Cell = (i32, i32);

struct Spot {
    feet: Vec3,
    /// What holds it up, which on a rim is above the feet.
    floor: Fx,
    is_reached: bool,
}

pub(super) struct Flood<'a> {
    arena: &'a Arena,
    hull: Hull,
    spots: Vec<Spot>,
    columns: HashMap<Cell, Range<usize>>,
    /// In the order reached. Those from `explored` on are still to be moved from.
    reached: Vec<usize>,
    explored: usize,
}

impl<'a> Flood<'a> {
    pub(super) fn new(arena: &'a Arena, hull: Hull) -> Self {
        let (spots, columns, reached) = Default::default();
        Self { arena, hull, spots, columns, reached, explored: 0 }
    }

    /// Floods on from wherever these feet can step to.
    pub(super) fn spread_from(&mut self, starts: impl IntoIterator<Item = Footing>) {
        for Footing { feet, floor } in starts {
            let ((x, z), floor) = (cell_of(feet), floor.unwrap_or(feet.y));
            for (east, south) in [(0, 0)].into_iter().chain(NEIGHBOURS) {
                self.step(feet, floor, (x + east, z + south));
            }
        }
        while self.explored < self.reached.len() && !self.is_cut_short() {
            let Spot { feet, floor, .. } = self.spots[self.reached[self.explored]];
            self.explored += 1;
            let (x, z) = cell_of(feet);
            for (east, south) in NEIGHBOURS {
                if !self.step(feet, floor, (x + east, z + south)) {
                    self.leap(feet, (east, south));
                }
            }
        }
    }

    pub(super) fn is_cut_short(&self) -> bool {
        self.columns.len() >= MAX_CELLS
    }

    pub(super) fn all(&self) -> impl Iterator<Item = Vec3> {
        self.reached.iter().map(|index| self.spots[*index].feet)
    }

    pub(super) fn in_cell(&self, cell: Cell) -> impl Iterator<Item = Vec3> {
        let spots = &self.spots[self.columns.get(&cell).cloned().unwrap_or_default()];
        spots.iter().filter(|spot| spot.is_reached).map(|spot| spot.feet)
    }

    pub(super) fn has_reached(&self, feet: Vec3) -> bool {
        self.in_cell(cell_of(feet)).any(|reached| reached == feet)
    }

    /// Reaches what it can of a cell, and says whether the floor carries on there.
    fn step(&mut self, feet: Vec3, floor: Fx, cell: Cell) -> bool {
        // A jump catches a rim with its round foot, and so gets onto more than its own height.
        let highest =
            feet.y + self.arena.settings().jump_height + self.hull.radius * Fx::milli(850);
        let mut carries_on = false;
        for index in self.column(cell) {
            let to = &self.spots[index];
            carries_on |= (to.floor - floor).abs() <= self.hull.step;
            if !to.is_reached && to.floor <= highest {
                let over = Vec3 { y: floor.max(to.floor) + CLEARANCE, ..feet };
                if self.is_clear(&[feet, over, Vec3 { y: over.y, ..to.feet }, to.feet]) {
                    self.reach(index);
                }
            }
        }
        carries_on
    }

    /// A running jump off an edge, taken as level at its full height.
    fn leap(&mut self, feet: Vec3, (east, south): Cell) {
        let (space, (x, z)) = (self.arena.for_bodies(), cell_of(feet));
        let stride = centre_of((x + east, z + south)) - feet.flat();
        if !self.is_clear(&[feet, feet + stride]) {
            return;
        }
        let jump = Vec3::up(self.arena.settings().jump_height);
        let top = feet + jump * space.sweep(&self.hull, feet, jump) - Vec3::up(CLEARANCE);
        let cells = space.sweep(&self.hull, top, stride * Fx::int(LEAP_CELLS)) * LEAP_CELLS;
        for far in 2..=cells.floor() {
            for index in self.column((x + east * far, z + south * far)) {
                let to = &self.spots[index];
                let is_wanted = !to.is_reached && to.feet.y <= top.y;
                if is_wanted && self.is_clear(&[Vec3 { y: top.y, ..to.feet }, to.feet]) {
                    self.reach(index);
                }
            }
        }
    }

    fn reach(&mut self, index: usize) {
        self.spots[index].is_reached = true;
        self.reached.push(index);
    }

    fn is_clear(&self, way: &[Vec3]) -> bool {
        way.windows(2).all(|leg| {
            let delta = leg[1] - leg[0];
            let length = delta.x.abs() + delta.y.abs() + delta.z.abs();
            let short = || Fx::ONE - self.arena.for_bodies().sweep(&self.hull, leg[0], delta);
            length <= CLEARANCE * 2 || short() * length <= CLEARANCE * 2
        })
    }

    fn column(&mut self, cell: Cell) -> Range<usize> {
        if let Some(known) = self.columns.get(&cell) {
            return known.clone();
        }
        let space = self.arena.for_bodies();
        let hull = self.hull;
        let centre = centre_of(cell);
        let shaft = Bounds::around(centre, Vec3::new(hull.radius, Fx::int(4000), hull.radius));
        let mut tops = Vec::new();
        space.visit(&shaft, |solid, _| tops.push(solid.bounds().max.y));
        tops.retain(|top| *top > self.arena.content().map.kill_y);
        tops.sort_unstable();
        tops.dedup();

        let first = self.spots.len();
        for above in tops.into_iter().map(|top| centre + Vec3::up(top)) {
            let landed = space.fits(&hull, above).then(|| space.land(&hull, above, hull.radius));
            let Some(Footing { feet, floor: Some(floor) }) = landed.flatten() else { continue };
            if self.spots[first..].iter().all(|spot| (spot.feet.y - feet.y).abs() > SAME_HEIGHT) {
                self.spots.push(Spot { feet, floor, is_reached: false });
            }
        }
        self.columns.insert(cell, first..self.spots.len());
        first..self.spots.len()
    }
}

pub(super) fn cell_of(point: Vec3) -> Cell {
    ((point.x * CELLS_PER_METRE).floor(), (point.z * CELLS_PER_METRE).floor())
}

fn centre_of((x, z): Cell) -> Vec3 {
    let middle = |cell: i32| (Fx::int(cell) + Fx::HALF) / CELLS_PER_METRE;
    Vec3::new(middle(x), Fx::ZERO, middle(z))
}
