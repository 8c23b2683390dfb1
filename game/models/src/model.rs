//! A built-in model: from its parts to a mesh and to solids.

use glam::Vec3;

use crate::bounds::Bounds;
use crate::part::{Part, Shown};
use crate::piece::{self, Piece};
use crate::{Detail, Mesh, solids};

/// From afar, a part is left out if its broadest view is under this many square metres...
const TINY_AREA: f32 = 0.012;
/// ...and under this share of the model's, so that a small prop does not vanish.
const TINY_SHARE: f32 = 0.04;

/// Its origin is the middle of its base, y is up and its front faces +z. Lengths are in metres.
#[derive(Clone, Debug)]
pub struct Model {
    pub id: String,
    pub title: String,
    pub size: Vec3,
    pub is_wearable: bool,
    pub(crate) parts: Vec<Part>,
    /// A prop is stretched to fill its size exactly. Gear may overhang, or fall short.
    pub(crate) fills_size: bool,
}

impl Model {
    pub fn mesh(&self, detail: Detail) -> Mesh {
        let tiny_area = TINY_AREA.min(TINY_SHARE * broadest_view(self.size));
        let mut pieces = self.pieces(detail);
        pieces.retain(|piece| match (piece.part.shown, detail) {
            // Feet stay, however small, or the prop would float.
            (Shown::BySize, Detail::Far) => {
                piece.bounds.min.y < 0.001 || broadest_view(piece.part.size) >= tiny_area
            }
            (Shown::Never, _) | (Shown::Near, Detail::Far) | (Shown::Far, Detail::Near) => false,
            _ => true,
        });
        piece::assemble(pieces)
    }

    /// The least and greatest corners of the boxes that shots hit, to the millimetre.
    pub fn solids(&self) -> Vec<[Vec3; 2]> {
        let pieces = self.pieces(Detail::Near);
        let boxes = pieces.iter().filter(|piece| piece.part.is_solid).flat_map(Piece::solids);
        solids::settle(boxes, self.size)
    }

    fn pieces(&self, detail: Detail) -> Vec<Piece<'_>> {
        let build = |detail| self.parts.iter().map(move |part| Piece::new(part, detail));
        let mut pieces: Vec<Piece> = build(detail).collect();
        if self.fills_size {
            // Both details take the near stretch, so that nothing shifts when one replaces the other.
            let drawn = match detail {
                Detail::Near => drawn_bounds(&pieces),
                Detail::Far => drawn_bounds(&build(Detail::Near).collect::<Vec<_>>()),
            };
            for piece in &mut pieces {
                piece.stretch(drawn, Bounds::standing(self.size));
            }
        }
        pieces
    }
}

fn drawn_bounds(pieces: &[Piece]) -> Bounds {
    let drawn =
        pieces.iter().filter(|piece| !matches!(piece.part.shown, Shown::Never | Shown::Far));
    drawn.map(|piece| piece.bounds).fold(Bounds::EMPTY, Bounds::union)
}

fn broadest_view(size: Vec3) -> f32 {
    (size * Vec3::new(size.y, size.z, size.x)).max_element()
}
