//! Watching a recorded match, apart from any screen.
//!
//! A [`Review`] is a place in a recording, with what the viewer has chosen to see. The window, the
//! terminal and exported pictures all draw one, and the first two share its [`KEYS`]. It holds only
//! the last few seconds in memory, and links no graphics.

mod awards;
mod controls;
mod inspect;
mod marks;
mod plan;
mod reveal;
mod review;
mod tape;
mod words;

pub use awards::Award;
pub use controls::{Control, KEYS, KeyLine, Layer, Way};
pub use marks::{Mark, MarkKind, Marks};
pub use plan::{FloorPlan, Outline, OutlineKind, footprint};
pub use reveal::{Exhibit, Reveal};
pub use review::{Lens, Review, ReviewError};
pub use tape::{Source, Tape};
pub use words::narrate;
