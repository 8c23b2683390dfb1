//! From `props/*.glb` to kinds of prop.

use std::path::Path;

use ph_content::{Library, PropKind, is_id};
use ph_models::measure_glb;

use crate::fault::Fault;
use crate::shelf::{Shelf, title_of};

/// Deflated, this and the longest taunts leave a map 4 of the 16 MB that one message can carry.
pub(crate) const PACKED_BYTES_MAX: usize = 8 << 20;
const SHELF: Shelf = Shelf {
    name: "props",
    extensions: &["glb"],
    files_max: 64,
    file_megabytes_max: ph_models::GLB_BYTES_MAX as u64 >> 20,
};

pub(crate) fn load(folder: &Path, library: &mut Library) -> Vec<String> {
    let mut room = Some(PACKED_BYTES_MAX);
    let naming =
        |_: &Path, stem: &str| if is_id(stem) { Ok(stem.into()) } else { Err(Fault::BadId) };
    SHELF.read(folder, naming, |id, bytes| {
        // Measuring is slow, so none is tried after the first that does not fit.
        let left = room.ok_or(Fault::NoRoom)?;
        let measured = measure_glb(&bytes)?;
        let model = measured.mesh.pack();
        room = left.checked_sub(model.len());
        room.ok_or(Fault::NoRoom)?;
        // A new look for a ceiling fan does not make it wearable.
        let (title, wearable) = match library.prop(&id) {
            Some(built_in) => (built_in.title.clone(), built_in.wearable),
            None => (title_of(&id), true),
        };
        let solids = measured.solids.iter().map(|corners| corners.map(Into::into));
        let kind = PropKind::measured(&id, &title, measured.size.into(), solids);
        library.add_prop(PropKind { wearable, model: Some(model), ..kind });
        Ok(())
    })
}
