//! Cutting boxes' faces into the rectangles that can be seen.
//!
//! What a neighbour covers is cut out. So no patch runs under a wall from one room's light into
//! another's, and where two faces lie in one plane only one is left, and nothing flickers.

use glam::{Vec2, Vec3A};

use super::blocks::{Block, Blocks, Extent};
use crate::ration::Ration;

/// Faces this near each other touch, or lie in one plane. Maps are given to the millimetre.
const TOUCHING: f32 = 0.0012;
/// A face that is in this many pieces is cut no further.
const MOST_PIECES: usize = 200;
/// For cutting all of a map's faces. A face that the ration fails is left with its covered parts.
const CUTTING_STEPS: usize = 60_000_000;
/// A new piece is dear, since it has to be lit and drawn.
const STEPS_FOR_A_PIECE: usize = 200;

/// Between two corners in a plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub(crate) fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// In the order of a triangle strip.
    pub(crate) fn corners(&self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max.with_x(self.min.x), self.max]
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// What is left beside, below and above a hole.
    fn without(self, hole: Self) -> impl Iterator<Item = Self> {
        let (min, max) = (hole.min.clamp(self.min, self.max), hole.max.clamp(self.min, self.max));
        let pieces = [
            Self { max: self.max.with_x(min.x), ..self },
            Self { min: self.min.with_x(max.x), ..self },
            Self { min: min.with_y(self.min.y), max: max.with_y(min.y) },
            Self { min: min.with_y(max.y), max: max.with_y(self.max.y) },
        ];
        pieces.into_iter().filter(|piece| piece.size().min_element() > TOUCHING)
    }
}

/// A rectangle of a block's face. Its coordinates are the world's, along `across` and `up`, so they
/// carry on from one patch of a plane to the next.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub block: usize,
    pub normal: Vec3A,
    pub across: Vec3A,
    pub up: Vec3A,
    /// How far its plane is from the origin, along the normal.
    pub depth: f32,
    pub rect: Rect,
}

impl Patch {
    fn face(place: usize, block: &Block, normal: Vec3A) -> Self {
        let (across, up) = if normal.y.abs() > 0.5 {
            // Boards and bricks lie the same way on boxes that are turned by whole quarters.
            let level =
                [block.axes.x_axis, -block.axes.x_axis, block.axes.z_axis, -block.axes.z_axis];
            let across = level.into_iter().max_by(|a, b| a.x.total_cmp(&b.x)).unwrap_or(Vec3A::X);
            (across, normal.cross(across))
        } else {
            (Vec3A::Y.cross(normal), Vec3A::Y)
        };
        let depth = block.centre.dot(normal) + block.reach(normal);
        let rect = Rect { min: Vec2::ZERO, max: Vec2::ZERO };
        let plane = Self { block: place, normal, across, up, depth, rect };
        Self { rect: plane.outline_of(block), ..plane }
    }

    /// A point of its plane, or so far in front of it.
    pub(crate) fn point(&self, at: Vec2, ahead: f32) -> Vec3A {
        self.across * at.x + self.up * at.y + self.normal * (self.depth + ahead)
    }

    pub(crate) fn extent(&self) -> Extent {
        let corners = self.rect.corners().map(|corner| self.point(corner, 0.0));
        corners.into_iter().fold(Extent::at(corners[0]), Extent::with)
    }

    /// How far a block's back and front are in front of its plane.
    pub(crate) fn span_of(&self, block: &Block) -> [f32; 2] {
        let middle = block.centre.dot(self.normal) - self.depth;
        let reach = block.reach(self.normal);
        [middle - reach, middle + reach]
    }

    /// Cut across its longer side.
    pub(crate) fn halves(self) -> [Self; 2] {
        let Rect { min, max } = self.rect;
        let size = self.rect.size();
        let half = if size.x > size.y { size.with_y(0.0) } else { size.with_x(0.0) } / 2.0;
        [Rect { min, max: max - half }, Rect { min: min + half, max }]
            .map(|rect| Self { rect, ..self })
    }

    fn outline_of(&self, block: &Block) -> Rect {
        let middle = Vec2::new(block.centre.dot(self.across), block.centre.dot(self.up));
        let half = Vec2::new(block.reach(self.across), block.reach(self.up));
        Rect { min: middle - half, max: middle + half }
    }

    /// Of two faces in one plane, the later box's is the one that is seen.
    fn is_covered_by(&self, own: &Block, place: usize, other: &Block) -> bool {
        let [back, front] = self.span_of(other);
        let is_square_on =
            !(0.0002..0.9999999).contains(&other.axes.x_axis.dot(own.axes.x_axis).abs());
        let is_in_the_way =
            back < TOUCHING && (front > TOUCHING || (front > -TOUCHING && place > self.block));
        place != self.block
            && is_square_on
            && is_in_the_way
            && (other.is_opaque() || !own.is_opaque())
    }
}

pub(crate) fn visible_patches(blocks: &Blocks) -> impl Iterator<Item = Patch> {
    let faces = blocks.all.iter().enumerate().flat_map(|(place, block)| {
        let [x, y, z] = [0, 1, 2].map(|axis| block.axes.col(axis));
        [x, -x, y, -y, z, -z].map(|normal| Patch::face(place, block, normal))
    });
    let mut ration = Ration::new(CUTTING_STEPS, 6 * blocks.all.len());
    faces.flat_map(move |face| {
        ration.begin(1);
        let mut pieces = vec![face.rect];
        for (place, other) in blocks.near(face.extent().grown(TOUCHING), &mut ration) {
            let count = pieces.len();
            if !(1..MOST_PIECES).contains(&count) || ration.most() < count {
                break;
            }
            if face.is_covered_by(&blocks.all[face.block], place, other) {
                let hole = face.outline_of(other);
                let cut: Vec<Rect> =
                    pieces.extract_if(.., |piece| piece.overlaps(&hole.grown(-TOUCHING))).collect();
                pieces.extend(cut.into_iter().flat_map(|piece| piece.without(hole)));
                ration.spend(count + STEPS_FOR_A_PIECE * pieces.len().saturating_sub(count));
            }
        }
        pieces.into_iter().map(move |rect| Patch { rect, ..face })
    })
}
