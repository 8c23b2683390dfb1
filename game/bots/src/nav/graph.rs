//! The places where a person can stand, and the ways between them, found as they are asked for.
//!
//! The ground plan is cut into cells, with a node for each floor of a cell. A node is wherever the
//! motor ended up when it walked into the cell, so a door that misses the cells' centres is found.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use ph_math::{Fx, Vec3};
use ph_physics::{Bounds, Footing, Hull};
use ph_rules::{Arena, PERSON};

/// Narrower than a person, so that one cell never holds both sides of a wall.
pub(super) const CELLS_PER_METRE: i32 = 2;
const NEIGHBOURS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const COMPASS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
/// The smallest hull of a prop, which shows the way out of a tight spot.
const MOUSE: Hull = Hull { radius: Fx::milli(130), height: Fx::milli(280), step: Fx::ZERO };
const MOUSE_LIFT: Vec3 = Vec3::milli(0, 15, 0);
/// Short enough to take the stairs one at a time.
const STRIDE: Fx = Fx::milli(251);
const MAX_STRIDES: u32 = 4;
const SAME_FLOOR: Fx = Fx::milli(600);
const SAME_SPOT: Fx = Fx::milli(80);
const MAX_DROP: Fx = Fx::int(4);

/// What a move costs beyond its one cell.
const SQUEEZE_COST: u8 = 1;
const LEDGE_COST: u8 = 10;
const JUMP_COST: u8 = 40;

/// A call on the motor is about this many times the work of a visit to known ground.
const MOTOR_WORK: u32 = 4;

/// Cells are filed in square blocks of this side, since a tree of single cells is slow to search.
const BLOCK: i32 = 16;

type Cell = (i32, i32);
type Block = [[Option<NodeId>; BLOCK as usize]; BLOCK as usize];

/// Nodes are numbered from 1, so that an absent one takes no more room.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NodeId(pub NonZeroU32);

impl NodeId {
    pub(super) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: NodeId,
    pub cost: u8,
}

/// One cache line, since a server wakes to cold caches and a search is mostly waiting for these.
#[repr(align(64))]
struct Node {
    feet: Vec3,
    is_explored: bool,
    edges: [Option<Edge>; 4],
    /// Grows each time that a bot fails to get here, since a plan is not always what a body can do.
    setbacks: u8,
    /// Another node of the same cell.
    next_in_cell: Option<NodeId>,
}

const _: () = assert!(size_of::<Node>() == 64);

pub(super) struct Graph {
    nodes: Vec<Node>,
    /// What each node stands on, which only exploring needs.
    floors: Vec<Option<Fx>>,
    blocks: BTreeMap<Cell, Box<Block>>,
    /// The calls on the motor since they were last counted.
    effort: u32,
    jump_height: Fx,
}

impl Graph {
    pub(super) fn new(arena: &Arena) -> Self {
        // A jump catches a rim with its round foot, and so gets onto more than its own height.
        let jump_height = arena.settings().jump_height + PERSON.radius * Fx::milli(850);
        let (nodes, floors, blocks) = Default::default();
        Self { nodes, floors, blocks, effort: 0, jump_height }
    }

    pub(super) fn feet(&self, node: NodeId) -> Vec3 {
        self.nodes[node.index()].feet
    }

    pub(super) fn setbacks(&self, node: NodeId) -> u8 {
        self.nodes[node.index()].setbacks
    }

    pub(super) fn add_setback(&mut self, arena: &Arena, feet: Vec3) {
        let node = self.node_at(arena, Footing { feet, floor: Some(feet.y) });
        let setbacks = &mut self.nodes[node.index()].setbacks;
        *setbacks = setbacks.saturating_add(1);
    }

    /// What exploring has cost since this was last asked, in visits to known ground.
    pub(super) fn take_work(&mut self) -> u32 {
        std::mem::take(&mut self.effort) * MOTOR_WORK
    }

    /// A node at or beside `feet`, which may be those of a small prop where no person fits.
    pub(super) fn node_near(&mut self, arena: &Arena, feet: Vec3) -> Option<NodeId> {
        let space = arena.for_bodies();
        let ring = |far| COMPASS.map(|(x, z)| Vec3::milli(x * far, 0, z * far));
        let aside = std::iter::once(Vec3::ZERO).chain([400, 800, 1300].into_iter().flat_map(ring));
        let spots = aside.flat_map(|offset| [feet + offset, feet + offset + Vec3::up(PERSON.step)]);
        let stand =
            |spot| space.fits(&PERSON, spot).then(|| space.land(&PERSON, spot, MAX_DROP))?;
        let is_open = |spot: &Vec3| space.sweep(&MOUSE, feet + MOUSE_LIFT, *spot - feet) == Fx::ONE;
        let footing = spots.clone().filter(is_open).chain(spots).find_map(stand)?;
        Some(self.node_at(arena, footing))
    }

    pub(super) fn edges(&mut self, arena: &Arena, node: NodeId) -> [Option<Edge>; 4] {
        let index = node.index();
        if !std::mem::replace(&mut self.nodes[index].is_explored, true) {
            let footing = Footing { feet: self.feet(node), floor: self.floors[index] };
            self.nodes[index].edges = self.explore_round(arena, footing);
        }
        self.nodes[index].edges
    }

    fn explore_round(&mut self, arena: &Arena, footing: Footing) -> [Option<Edge>; 4] {
        let (x, z) = cell_of(footing.feet);
        let cells = NEIGHBOURS.map(|(across, down)| (x + across, z + down));
        self.effort += 1;
        if !is_open_ground(arena, footing) {
            return cells.map(|cell| self.explore(arena, footing, cell));
        }
        cells.map(|cell| {
            let feet = centre_of(cell) + Vec3::up(footing.feet.y);
            Some(Edge { to: self.node_at(arena, Footing { feet, ..footing }), cost: 1 })
        })
    }

    fn explore(&mut self, arena: &Arena, from: Footing, cell: Cell) -> Option<Edge> {
        let (to, extra) = match walk_into(arena, from, cell, &mut self.effort) {
            Some(to) => (to, 0),
            None => (self.jump_into(arena, from, cell)?, JUMP_COST),
        };
        if to.feet.y < arena.content().map.kill_y {
            return None;
        }
        let is_squeezed = !to.feet.flat().is_within(Fx::milli(50), centre_of(cell));
        let hangs_on_a_rim = to.floor.is_some_and(|floor| floor - to.feet.y > Fx::milli(150));
        let is_a_ledge = hangs_on_a_rim || from.feet.y - to.feet.y > PERSON.step * 2;
        let cost =
            1 + extra + SQUEEZE_COST * u8::from(is_squeezed) + LEDGE_COST * u8::from(is_a_ledge);
        Some(Edge { to: self.node_at(arena, to), cost })
    }

    fn jump_into(&self, arena: &Arena, from: Footing, cell: Cell) -> Option<Footing> {
        let space = arena.for_bodies();
        let rise = self.jump_height * space.sweep(&PERSON, from.feet, Vec3::up(self.jump_height));
        let top = from.feet + Vec3::up(rise);
        let across = (centre_of(cell) - top).flat();
        if space.sweep(&PERSON, top, across) < Fx::ONE {
            return None;
        }
        space.land(&PERSON, top + across, rise)
    }

    fn first_in(&mut self, (x, z): Cell) -> &mut Option<NodeId> {
        let block = self.blocks.entry((x.div_euclid(BLOCK), z.div_euclid(BLOCK))).or_default();
        &mut block[x.rem_euclid(BLOCK) as usize][z.rem_euclid(BLOCK) as usize]
    }

    fn node_at(&mut self, arena: &Arena, footing: Footing) -> NodeId {
        let cell = cell_of(footing.feet);
        let first = *self.first_in(cell);
        let mut in_cell =
            std::iter::successors(first, |node| self.nodes[node.index()].next_in_cell);
        // One cell can hold both sides of a gap that is just too narrow, and those are two nodes.
        let is_the_same = |node: &NodeId| {
            let way = self.feet(*node) - footing.feet;
            let from = footing.feet + Vec3::up(way.y.max(Fx::ZERO));
            way.y.abs() < SAME_FLOOR
                && (way.flat().is_within(SAME_SPOT, Vec3::ZERO)
                    || arena.for_bodies().sweep(&PERSON, from, way.flat()) == Fx::ONE)
        };
        in_cell.find(is_the_same).unwrap_or_else(|| {
            let node = NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32));
            let (feet, edges) = (footing.feet, [None; 4]);
            self.nodes.push(Node {
                feet,
                is_explored: false,
                edges,
                setbacks: 0,
                next_in_cell: first,
            });
            self.floors.push(footing.floor);
            *self.first_in(cell) = Some(node);
            node
        })
    }
}

/// Whether one slab lies under all the neighbouring cells with nothing on it, which spares the motor.
fn is_open_ground(arena: &Arena, Footing { feet, floor }: Footing) -> bool {
    let Some(floor) = floor.filter(|_| feet.flat() == centre_of(cell_of(feet))) else {
        return false;
    };
    let cell = Fx::ONE / CELLS_PER_METRE;
    let reach = cell + PERSON.radius + SAME_SPOT;
    let region =
        Bounds::around(feet, Vec3::new(reach, SAME_SPOT, reach)).swept(Vec3::up(PERSON.height));
    let (mut is_clear, mut has_slab) = (true, false);
    arena.for_bodies().visit(&region, |solid, _| {
        let top = solid.bounds().max.y;
        is_clear &= top <= floor;
        let is_under = |&(x, z): &(i32, i32)| {
            let point = Vec3::new(feet.x + cell * x, floor, feet.z + cell * z);
            solid.nearest_point(point).is_within(Fx::milli(1), point)
        };
        has_slab = has_slab || (is_clear && top == floor && NEIGHBOURS.iter().all(is_under));
    });
    is_clear && has_slab
}

fn walk_into(arena: &Arena, from: Footing, cell: Cell, effort: &mut u32) -> Option<Footing> {
    let (space, mut at) = (arena.for_bodies(), from);
    *effort += 1;
    // Most ground is level and open, and one long stride shows that.
    let across = space.stride(&PERSON, from, (centre_of(cell) - from.feet).flat());
    if across.floor == from.floor && across.feet.flat() == centre_of(cell) {
        return Some(across);
    }
    for _ in 0..MAX_STRIDES {
        *effort += 3;
        let (before, left) = (at.feet, (centre_of(cell) - at.feet).flat());
        at = space.stride(&PERSON, at, left.at_most(STRIDE));
        if at.floor.is_none() {
            at = space.land(&PERSON, at.feet, MAX_DROP)?;
        }
        let is_near = |point: Vec3| at.feet.flat().is_within(Fx::milli(10), point.flat());
        if is_near(centre_of(cell)) || is_near(before) {
            break;
        }
    }
    (cell_of(at.feet) == cell).then_some(at)
}

fn cell_of(point: Vec3) -> Cell {
    ((point.x * CELLS_PER_METRE).floor(), (point.z * CELLS_PER_METRE).floor())
}

fn centre_of((x, z): Cell) -> Vec3 {
    let middle = |cell: i32| (Fx::int(cell) + Fx::HALF) / CELLS_PER_METRE;
    Vec3::new(middle(x), Fx::ZERO, middle(z))
}
