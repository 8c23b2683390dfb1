//! The container, and checked reading of the numbers in it.

use glam::Vec4;
use gltf::json::accessor::{ComponentType, GenericComponentType};
use gltf::json::validation::Checked;
use gltf::json::{self, Index, Root};

use super::{GLB_BYTES_MAX, GlbError, JSON_BYTES_MAX, broken};

/// Extensions that a file may require, as its shape comes out right without them.
const HARMLESS_EXTENSIONS: [&str; 2] = ["KHR_materials_unlit", "KHR_mesh_quantization"];

pub(super) struct File<'a> {
    pub root: Root,
    binary: &'a [u8],
}

/// An accessor whose every element is known to lie inside the file.
pub(super) struct Column<'a> {
    bytes: &'a [u8],
    pub count: usize,
    stride: usize,
    width: usize,
    component: ComponentType,
    is_normalised: bool,
}

fn word(bytes: &[u8]) -> Option<u32> {
    bytes.first_chunk().copied().map(u32::from_le_bytes)
}

/// The chunk at the start of `bytes`, if it is of that kind, and what follows it.
fn chunk<'a>(bytes: &'a [u8], kind: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
    bytes.get(4..)?.strip_prefix(kind)?.split_at_checked(word(bytes)? as usize)
}

fn length(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

/// Refuses a file that points at another, naming as much of it as is worth showing.
pub(super) fn external(uri: &str) -> GlbError {
    GlbError::External(uri.chars().take(60).collect())
}

pub(super) fn item<'a, T>(list: &'a [T], index: Index<T>, kind: &str) -> Result<&'a T, GlbError> {
    list.get(index.value()).ok_or_else(|| GlbError::Broken(format!("it has no {kind} {index}")))
}

impl<'a> File<'a> {
    pub(super) fn read(bytes: &'a [u8]) -> Result<Self, GlbError> {
        if bytes.len() > GLB_BYTES_MAX {
            return Err(GlbError::TooLarge);
        }
        let rest = bytes.strip_prefix(b"glTF\x02\0\0\0").ok_or(GlbError::NotGlb)?;
        let chunks = word(rest).and_then(|length| bytes.get(12..length as usize));
        let (text, rest) = chunks
            .and_then(|chunks| chunk(chunks, b"JSON"))
            .ok_or_else(|| broken("it is cut short"))?;
        if text.len() > JSON_BYTES_MAX {
            return Err(GlbError::TooMuchJson);
        }
        let root = Root::from_slice(text).map_err(|error| GlbError::Broken(error.to_string()))?;
        if let Some(uri) = root.buffers.iter().find_map(|buffer| buffer.uri.as_ref()) {
            return Err(external(uri));
        }
        let mut required = root.extensions_required.iter();
        if let Some(name) = required.find(|name| !HARMLESS_EXTENSIONS.contains(&name.as_str())) {
            return Err(GlbError::Unsupported(
                format!("the extension {name:.60}").escape_debug().collect(),
            ));
        }
        Ok(Self { root, binary: chunk(rest, b"BIN\0").map_or(&[], |(binary, _)| binary) })
    }

    /// A buffer view's bytes, and its stride if it has one.
    pub(super) fn view(
        &self,
        index: Index<json::buffer::View>,
    ) -> Result<(&'a [u8], Option<usize>), GlbError> {
        let view = item(&self.root.buffer_views, index, "buffer view")?;
        let rest = self.binary.get(view.byte_offset.map_or(0, |offset| length(offset.0))..);
        let bytes = rest.and_then(|rest| rest.get(..length(view.byte_length.0)));
        let bytes = bytes.ok_or_else(|| broken("a buffer view runs past the end"))?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0)))
    }

    pub(super) fn column(&self, index: Index<json::Accessor>) -> Result<Column<'a>, GlbError> {
        let accessor = item(&self.root.accessors, index, "accessor")?;
        let (Some(view), None) = (accessor.buffer_view, &accessor.sparse) else {
            return Err(GlbError::Unsupported("a sparse accessor".into()));
        };
        let (Checked::Valid(GenericComponentType(component)), Checked::Valid(kind)) =
            (accessor.component_type, accessor.type_)
        else {
            return Err(broken("an accessor is of no known type"));
        };
        let (bytes, stride) = self.view(view)?;
        let (count, width) = (length(accessor.count.0), kind.multiplicity());
        let element = width * component.size();
        let stride = stride.unwrap_or(0).max(element);
        let needed = count
            .checked_sub(1)
            .map_or(0, |last| last.saturating_mul(stride).saturating_add(element));
        let rest = bytes.get(accessor.byte_offset.map_or(0, |offset| length(offset.0))..);
        let bytes = rest.and_then(|rest| rest.get(..needed));
        let bytes = bytes.ok_or_else(|| broken("an accessor runs past its buffer view"))?;
        Ok(Column { bytes, count, stride, width, component, is_normalised: accessor.normalized })
    }
}

impl Column<'_> {
    /// An element's first four numbers; those that it lacks are 1. Whole numbers are exact up to
    /// 2^24, which is more vertices than a file has room for.
    pub(super) fn get(&self, index: usize) -> Result<Vec4, GlbError> {
        if index >= self.count {
            return Err(broken("a triangle names a vertex that is not there"));
        }
        let mut element = Vec4::ONE;
        for lane in 0..self.width.min(4) {
            let at = &self.bytes[index * self.stride + lane * self.component.size()..];
            let (number, full) = match self.component {
                ComponentType::I8 => (f32::from(at[0] as i8), 127.0),
                ComponentType::U8 => (f32::from(at[0]), 255.0),
                ComponentType::I16 => (f32::from(i16::from_le_bytes([at[0], at[1]])), 32767.0),
                ComponentType::U16 => (f32::from(u16::from_le_bytes([at[0], at[1]])), 65535.0),
                ComponentType::U32 => {
                    (u32::from_le_bytes([at[0], at[1], at[2], at[3]]) as f32, 1.0)
                }
                ComponentType::F32 => (f32::from_le_bytes([at[0], at[1], at[2], at[3]]), 1.0),
            };
            element[lane] = if self.is_normalised { number / full } else { number };
        }
        Ok(element)
    }
}
