//! A mesh as text, so that it can travel inside a match's content.
//!
//! It is base64 of: the number of vertices (u16), the length of one step (f32), the vertices, and
//! then three vertex numbers (u16) for each triangle. All are little-endian. A vertex is its
//! position in steps (3 × i16), its normal (3 × i8), its colour and its finish.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::Vec3;

use crate::glb::{SIDE_MAX, TRIANGLES_MAX};
use crate::{Finish, Mesh, Vertex};

const HEAD_BYTES: usize = 6;
const VERTEX_BYTES: usize = 13;
const TRIANGLE_BYTES: usize = 6;
const BYTES_MAX: usize = HEAD_BYTES + TRIANGLES_MAX * (3 * VERTEX_BYTES + TRIANGLE_BYTES);
/// A size is checked after rounding, so a model may reach a little further than the limit.
const STEP_MAX: f32 = (SIDE_MAX + 1.0) / i16::MAX as f32;
const FINISHES: [Finish; 3] = [Finish::Matte, Finish::Glow, Finish::Glass];

impl Mesh {
    /// Positions are kept to 1/65,534 of the furthest. A mesh that is beyond the limits of
    /// [`measure_glb`](crate::measure_glb) gives a text that [`unpack`](Self::unpack) refuses.
    pub fn pack(&self) -> String {
        let Ok(count) = u16::try_from(self.vertices.len()) else { return String::new() };
        let reaches = self.vertices.iter().map(|vertex| vertex.position.abs().max_element());
        let step = reaches.fold(0.001, f32::max) / f32::from(i16::MAX);
        let mut bytes = [&count.to_le_bytes()[..], &step.to_le_bytes()].concat();
        for vertex in &self.vertices {
            let steps = (vertex.position / step).round().to_array();
            bytes.extend(steps.into_iter().flat_map(|part| (part as i16).to_le_bytes()));
            bytes.extend((vertex.normal * 127.0).round().to_array().map(|part| part as i8 as u8));
            bytes.extend(vertex.colour);
            bytes.push(vertex.finish as u8);
        }
        let numbers = self.triangles.as_flattened().iter();
        bytes.extend(numbers.flat_map(|&n| u16::try_from(n).unwrap_or(u16::MAX).to_le_bytes()));
        STANDARD.encode(bytes)
    }

    /// Reads what [`pack`](Self::pack) wrote, and trusts none of it.
    pub fn unpack(text: &str) -> Option<Self> {
        if text.len() > BYTES_MAX.div_ceil(3) * 4 {
            return None;
        }
        let bytes = STANDARD.decode(text).ok()?;
        let (&[low, high, step @ ..], rest) = bytes.split_first_chunk::<HEAD_BYTES>()?;
        let (count, step) = (u16::from_le_bytes([low, high]), f32::from_le_bytes(step));
        let (vertices, triangles) = rest.split_at_checked(usize::from(count) * VERTEX_BYTES)?;
        let (triangles, []) = triangles.as_chunks::<TRIANGLE_BYTES>() else { return None };
        if !(0.0..=STEP_MAX).contains(&step) || !(1..=TRIANGLES_MAX).contains(&triangles.len()) {
            return None;
        }
        let vertices = vertices.as_chunks().0.iter().map(|bytes| vertex(bytes, step));
        let triangle = |bytes: &[u8; TRIANGLE_BYTES]| {
            let numbers = three_words(bytes);
            numbers.iter().all(|number| *number < count).then(|| numbers.map(u32::from))
        };
        Some(Self {
            vertices: vertices.collect::<Option<_>>()?,
            triangles: triangles.iter().map(triangle).collect::<Option<_>>()?,
        })
    }
}

fn vertex(bytes: &[u8; VERTEX_BYTES], step: f32) -> Option<Vertex> {
    let [position @ .., x, y, z, red, green, blue, finish] = *bytes;
    Some(Vertex {
        position: Vec3::from(three_words(&position).map(|part| f32::from(part as i16))) * step,
        normal: Vec3::from([x, y, z].map(|part| f32::from(part as i8))).normalize_or(Vec3::Y),
        colour: [red, green, blue],
        finish: *FINISHES.get(usize::from(finish))?,
    })
}

fn three_words(bytes: &[u8; 6]) -> [u16; 3] {
    [0, 2, 4].map(|at| u16::from_le_bytes([bytes[at], bytes[at + 1]]))
}
