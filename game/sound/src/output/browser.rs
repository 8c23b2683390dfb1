//! The page's `AudioContext`, which the browser itself moves from one device to the next.
//!
//! The client's `page.js` resumes it at a click or a key, since Safari allows that at no other time.

use kira::backend::cpal::CpalBackend;

use super::{Output, manager, no_sound};

/// The error is what to tell the player.
pub(crate) fn open() -> Result<Box<dyn Output>, String> {
    Ok(Box::new(manager::<CpalBackend>().map_err(no_sound)?))
}
