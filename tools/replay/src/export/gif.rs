//! Pictures into a GIF. One palette for all frames keeps still things still, and lets each frame hold
//! only the pixels that have changed.

use std::borrow::Cow;
use std::io::{BufWriter, Write};

use anyhow::Result;
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Extension, Frame, Repeat};
use ph_view::Picture;

pub(super) const FRAME_RATE: u32 = 20;
/// The palette's last place, which means "as before".
const UNCHANGED: u8 = 255;
/// The palette learns from one pixel in so many.
const SAMPLING: i32 = 5;
/// Added to a pixel by its place in a tile of 2 by 2, to break up bands.
const DITHER: [u8; 4] = [0, 4, 6, 2];

/// There must be at least one of `samples`, of the pictures' size.
pub(super) fn write(
    samples: &[Picture],
    pictures: impl Iterator<Item = Result<Picture>>,
    to: impl Write,
) -> Result<()> {
    let mut palette = Palette::learnt_from(samples);
    let [width, height] = samples[0].size.map(|side| side as u16);
    let mut encoder =
        Encoder::new(BufWriter::new(to), width, height, &palette.colours.color_map_rgb())?;
    encoder.set_repeat(Repeat::Infinite)?;
    encoder.write_raw_extension(Extension::Comment.into(), &[ph_content::MAKER.as_bytes()])?;

    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for picture in pictures {
        let picture = picture?;
        let mut changes = Vec::with_capacity(shown.len());
        for (at, (pixel, shown)) in picture.pixels.as_chunks().0.iter().zip(&mut shown).enumerate()
        {
            let colour = palette.nearest(*pixel, DITHER[at % 2 + at / usize::from(width) % 2 * 2]);
            changes.push(if colour == *shown { UNCHANGED } else { colour });
            *shown = colour;
        }
        encoder.write_frame(&Frame {
            width,
            height,
            delay: (100 / FRAME_RATE) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: Cow::Owned(changes),
            ..Frame::default()
        })?;
    }
    Ok(encoder.into_inner()?.flush()?)
}

struct Palette {
    colours: NeuQuant,
    /// Searching is slow, so each answer is kept, to six bits a part.
    known: Vec<Option<u8>>,
}

impl Palette {
    fn learnt_from(samples: &[Picture]) -> Self {
        let pixels: Vec<u8> = samples.iter().flat_map(|picture| &picture.pixels).copied().collect();
        let colours = NeuQuant::new(SAMPLING, UNCHANGED.into(), &pixels);
        Self { colours, known: vec![None; 1 << 18] }
    }

    fn nearest(&mut self, [parts @ .., _]: [u8; 4], nudge: u8) -> u8 {
        let parts = parts.map(|part| part.saturating_add(nudge).saturating_sub(3) >> 2);
        let key = parts.iter().fold(0, |key, part| key << 6 | usize::from(*part));
        *self.known[key].get_or_insert_with(|| {
            let [red, green, blue] = parts.map(|part| part << 2 | 2);
            self.colours.index_of(&[red, green, blue, 255]) as u8
        })
    }
}
