//! One shape of a model, painted and placed.

use glam::{Affine3A, Vec3};

use crate::Finish;
use crate::shapes::{Shape, Top};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Paint {
    pub colour: [u8; 3],
    pub finish: Finish,
}

/// Which faces of a part take its second paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Accent {
    Ends,
    Stripes,
    Top,
}

/// The details at which a part is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shown {
    /// Near, and far as well unless it is tiny.
    BySize,
    Always,
    Near,
    Far,
    Never,
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub shape: Shape,
    /// The shape is built at this size about the origin, with y up.
    pub size: Vec3,
    pub top: Top,
    /// From there into the model's frame.
    pub place: Affine3A,
    pub paint: Paint,
    pub accent: Option<(Accent, Paint)>,
    pub is_faceted: bool,
    pub is_solid: bool,
    pub shown: Shown,
}
