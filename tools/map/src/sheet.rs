//! A contact sheet of props, drawn by the game's own renderer.

use std::io::BufWriter;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use ph_cli::{Kind, Output, name_of};
use ph_client::Studio;
use ph_math::{Angle, Vec3};
use ph_rules::{Arena, Figure, Handle, KindId, Shape, Side, Sighting};
use ph_view::{Camera, Frame, Look, Picture, Quality, Reel};

const TILE: usize = 256;
const COLUMNS: usize = 12;
const PIXEL_BYTES: usize = 4;

pub(crate) fn write(arena: &Arc<Arena>, path: &Path) -> Result<()> {
    let mut output = Output::new(path, Kind::marked("png"), &[])?;
    let props = &arena.content().props;
    let size = [COLUMNS, props.len().div_ceil(COLUMNS)].map(|tiles| tiles * TILE);
    let mut sheet = Picture {
        size: size.map(|side| side as u32),
        pixels: vec![255; size[0] * size[1] * PIXEL_BYTES],
    };
    let mut studio = Studio::new(arena.clone(), [TILE as u32; 2], Quality::High)?;
    for (place, prop) in props.iter().enumerate() {
        let caption = prop.id.trim_start_matches("furniture_").trim_start_matches("nature_");
        let tile = studio.captioned(&portrait(arena, KindId(place as u16)), caption)?;
        for (row, pixels) in tile.pixels.chunks(TILE * PIXEL_BYTES).enumerate() {
            let start =
                ((place / COLUMNS * TILE + row) * size[0] + place % COLUMNS * TILE) * PIXEL_BYTES;
            sheet.pixels[start..][..pixels.len()].copy_from_slice(pixels);
        }
    }
    sheet.write_png(BufWriter::new(&mut output.draft)).with_context(|| name_of(path))?;
    output.keep().map(drop)
}

/// From the front, a little to one side and above.
fn portrait(arena: &Arena, kind: KindId) -> Frame {
    let (reach, height) = (arena.kind(kind).reach.to_f32(), arena.kind(kind).prop.size.y.to_f32());
    let (look, field_of_view) = (Look { yaw: 0.55, pitch: -0.42 }, 0.5_f32);
    let eye = glam::Vec3::Y * (height / 2.0 - 0.08 * reach)
        - look.direction() * 1.1 * reach / (field_of_view / 2.0).tan();
    let figure = Figure {
        shape: Shape::Prop { kind, tilt: Angle::ZERO, lean: Angle::ZERO },
        feet: Vec3::ZERO,
        yaw: Angle::ZERO,
    };
    let sighting =
        Sighting { handle: Handle(0), side: Side::Props, figure, is_at_rest: true, identity: None };
    Frame {
        subjects: vec![sighting.into()],
        ..Reel::default().frame(Camera { eye, look, cut_above: None, field_of_view })
    }
}
