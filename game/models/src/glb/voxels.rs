//! Boxes that fill a mesh, found on a grid.

use glam::{IVec3, Vec3};

use crate::Mesh;
use crate::bounds::Bounds;

/// Cells along each side. A coarser grid is tried when a finer one gives too many boxes to merge.
const RESOLUTIONS: [i32; 4] = [24, 16, 10, 6];
const BOXES_MAX: usize = 220;

pub(super) fn boxes(mesh: &Mesh) -> Vec<Bounds> {
    let mut boxes = Vec::new();
    for side in RESOLUTIONS {
        let mut grid = Grid::new(mesh.bounds(), side);
        mesh.corners().for_each(|corners| grid.draw(corners));
        grid.fill_hollows();
        boxes = grid.into_boxes();
        if boxes.len() <= BOXES_MAX {
            break;
        }
    }
    boxes
}

struct Grid {
    origin: Vec3,
    cell_size: Vec3,
    side: i32,
    /// What each cell holds of the model, so that a thin leg stays thinner than its cells.
    cells: Vec<Option<Bounds>>,
}

/// Every cell from `first` to `last`, both included.
fn block(first: IVec3, last: IVec3) -> impl Iterator<Item = IVec3> {
    (first.y..=last.y).rev().flat_map(move |y| {
        (first.z..=last.z).flat_map(move |z| (first.x..=last.x).map(move |x| IVec3::new(x, y, z)))
    })
}

impl Grid {
    fn new(bounds: Bounds, side: i32) -> Self {
        let cells = vec![None; side.pow(3) as usize];
        Self { origin: bounds.min, cell_size: bounds.size() / side as f32, side, cells }
    }

    fn all(&self) -> impl Iterator<Item = IVec3> + use<> {
        block(IVec3::ZERO, IVec3::splat(self.side - 1))
    }

    fn index(&self, cell: IVec3) -> Option<usize> {
        let is_inside = cell.min_element() >= 0 && cell.max_element() < self.side;
        is_inside.then(|| ((cell.y * self.side + cell.z) * self.side + cell.x) as usize)
    }

    fn empty_index(&self, cell: IVec3) -> Option<usize> {
        self.index(cell).filter(|index| self.cells[*index].is_none())
    }

    fn content(&self, cell: IVec3) -> Option<Bounds> {
        self.cells[self.index(cell)?]
    }

    /// Marks points of the triangle that are at most half a cell apart.
    fn draw(&mut self, [a, b, c]: [Vec3; 3]) {
        let longest = [b - a, c - b, a - c].map(|edge| (edge / self.cell_size).abs().max_element());
        let steps =
            ((Vec3::from(longest).max_element() * 2.0).ceil() as i32).clamp(1, 2 * self.side);
        let (along, across) = ((b - a) / steps as f32, (c - a) / steps as f32);
        for (u, v) in (0..=steps).flat_map(|u| (0..=steps - u).map(move |v| (u, v))) {
            let point = a + along * u as f32 + across * v as f32;
            let cell = ((point - self.origin) / self.cell_size).as_ivec3();
            if let Some(index) = self.index(cell.clamp(IVec3::ZERO, IVec3::splat(self.side - 1))) {
                self.cells[index] = Some(self.cells[index].unwrap_or(Bounds::EMPTY).with(point));
            }
        }
    }

    /// Fills the cells that the outside air cannot reach.
    fn fill_hollows(&mut self) {
        let mut is_aired = vec![false; self.cells.len()];
        let on_edge = |cell: &IVec3| cell.min_element() == 0 || cell.max_element() == self.side - 1;
        let mut waiting: Vec<IVec3> = self.all().filter(on_edge).collect();
        while let Some(cell) = waiting.pop() {
            if let Some(index) = self.empty_index(cell)
                && !is_aired[index]
            {
                is_aired[index] = true;
                waiting.extend(IVec3::AXES.into_iter().flat_map(|step| [cell + step, cell - step]));
            }
        }
        for cell in self.all() {
            if let Some(index) = self.empty_index(cell)
                && !is_aired[index]
            {
                let min = self.origin + cell.as_vec3() * self.cell_size;
                self.cells[index] = Some(Bounds { min, max: min + self.cell_size });
            }
        }
    }

    /// From the top down, grows each cell that is left into as large a block as is full.
    fn into_boxes(mut self) -> Vec<Bounds> {
        let mut boxes = Vec::new();
        for start in self.all() {
            if self.content(start).is_none() {
                continue;
            }
            let (mut first, mut last) = (start, start);
            let is_full = |first, last| block(first, last).all(|cell| self.content(cell).is_some());
            while is_full(first.with_x(last.x + 1), last + IVec3::X) {
                last.x += 1;
            }
            while is_full(first.with_z(last.z + 1), last + IVec3::Z) {
                last.z += 1;
            }
            while is_full(first - IVec3::Y, last.with_y(first.y - 1)) {
                first.y -= 1;
            }
            let taken = block(first, last).filter_map(|cell| {
                let index = self.index(cell)?;
                self.cells[index].take()
            });
            boxes.push(taken.fold(Bounds::EMPTY, Bounds::union));
        }
        boxes
    }
}
