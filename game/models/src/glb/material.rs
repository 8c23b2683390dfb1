//! Materials and their textures, reduced to a colour and a finish at each vertex.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::Cursor;
use std::rc::Rc;

use glam::{Vec2, Vec3};
use gltf::json::material::AlphaMode;
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

use super::file::{File, external, item};
use super::{GlbError, PIXELS_MAX, broken};
use crate::Finish;

pub(super) struct Material {
    /// In linear light.
    pub factor: Vec3,
    pub finish: Finish,
    /// With the set of coordinates that it is laid by.
    pub texture: Option<(Rc<Texture>, u32)>,
}

pub(super) struct Texture {
    width: usize,
    height: usize,
    channels: usize,
    bytes: Vec<u8>,
}

/// A file's materials. Each image is decoded once, however many use it.
#[derive(Default)]
pub(super) struct Materials {
    textures: BTreeMap<usize, Rc<Texture>>,
    pixels: usize,
}

impl Materials {
    pub(super) fn get(
        &mut self,
        file: &File,
        index: Option<Index<json::Material>>,
    ) -> Result<Material, GlbError> {
        let Some(index) = index else {
            return Ok(Material { factor: Vec3::ONE, finish: Finish::Matte, texture: None });
        };
        let material = item(&file.root.materials, index, "material")?;
        let surface = &material.pbr_metallic_roughness;
        // With a texture, the emissive factor is only a multiplier and most of it is likely dark.
        let glows = material.emissive_factor.0.iter().any(|level| *level > 0.0)
            && material.emissive_texture.is_none();
        let finish = match material.alpha_mode {
            Checked::Valid(AlphaMode::Blend) => Finish::Glass,
            _ if glows => Finish::Glow,
            _ => Finish::Matte,
        };
        let texture = match &surface.base_color_texture {
            Some(info) => Some((self.texture(file, info.index)?, info.tex_coord)),
            None => None,
        };
        Ok(Material { factor: Vec3::from_slice(&surface.base_color_factor.0), finish, texture })
    }

    fn texture(
        &mut self,
        file: &File,
        index: Index<json::Texture>,
    ) -> Result<Rc<Texture>, GlbError> {
        let source = item(&file.root.textures, index, "texture")?.source;
        let slot = match self.textures.entry(source.value()) {
            Entry::Occupied(known) => return Ok(known.get().clone()),
            Entry::Vacant(slot) => slot,
        };
        let image = item(&file.root.images, source, "image")?;
        let view = image
            .buffer_view
            .ok_or_else(|| external(image.uri.as_deref().unwrap_or("an image")))?;
        let texture = Texture::decode(file.view(view)?.0, PIXELS_MAX - self.pixels)?;
        self.pixels += texture.width * texture.height;
        Ok(slot.insert(Rc::new(texture)).clone())
    }
}

impl Texture {
    fn decode(bytes: &[u8], pixels_max: usize) -> Result<Self, GlbError> {
        if !bytes.starts_with(b"\x89PNG") {
            return Err(GlbError::Unsupported("a texture that is not a PNG".into()));
        }
        let unreadable = |error| GlbError::Broken(format!("a texture cannot be read: {error}"));
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(unreadable)?.size();
        if u64::from(width) * u64::from(height) > pixels_max as u64 {
            return Err(GlbError::TooManyPixels);
        }
        let mut reader = decoder.read_info().map_err(unreadable)?;
        let mut bytes = vec![0; reader.output_buffer_size().ok_or(GlbError::TooManyPixels)?];
        let frame = reader.next_frame(&mut bytes).map_err(unreadable)?;
        if (frame.width, frame.height) != (width, height) || bytes.is_empty() {
            return Err(broken("a texture does not fill its own size"));
        }
        let channels = frame.color_type.samples();
        Ok(Self { width: width as usize, height: height as usize, channels, bytes })
    }

    /// The nearest pixel, in linear light. The texture repeats.
    pub(super) fn sample(&self, at: Vec2) -> Vec3 {
        let pixel =
            |at: f32, side: usize| ((at.rem_euclid(1.0) * side as f32) as usize).min(side - 1);
        let start =
            (pixel(at.y, self.height) * self.width + pixel(at.x, self.width)) * self.channels;
        let lanes = if self.channels < 3 { [0; 3] } else { [0, 1, 2] };
        Vec3::from(lanes.map(|lane| to_linear(self.bytes[start + lane])))
    }
}

fn to_linear(level: u8) -> f32 {
    let level = f32::from(level) / 255.0;
    if level <= 0.04045 { level / 12.92 } else { ((level + 0.055) / 1.055).powf(2.4) }
}

pub(super) fn to_srgb(light: f32) -> u8 {
    let level =
        if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    (level * 255.0).round() as u8
}
