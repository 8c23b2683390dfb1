//! Pictures into a GIF. One palette for all frames keeps still things still, and lets each frame hold
//! only the pixels that have changed.

use std::borrow::Cow;
use std::io::{BufWriter, Write};

use anyhow::Result;
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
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
    let pixels: Vec<u8> = samples.iter().flat_map(|picture| &picture.pixels).copied().collect();
    let palette = NeuQuant::new(SAMPLING, UNCHANGED.into(), &pixels);
    let [width, height] = samples[0].size.map(|side| side as u16);
    let mut encoder = Encoder::new(BufWriter::new(to), width, height, &palette.color_map_rgb())?;
    encoder.set_repeat(Repeat::Infinite)?;

    // Searching the palette is slow, so each answer is kept, to six bits a part.
    let mut nearest = vec![UNCHANGED; 1 << 18];
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for picture in pictures {
        let picture = picture?;
        let changes = (picture.pixels.as_chunks().0.iter().zip(&mut shown).enumerate()).map(
            |(at, (&[red, green, blue, _], shown))| {
                let nudge = DITHER[at % 2 + at / usize::from(width) % 2 * 2];
                let parts = [red, green, blue]
                    .map(|part| part.saturating_add(nudge).saturating_sub(3) >> 2);
                let known =
                    &mut nearest[parts.iter().fold(0, |key, part| key << 6 | usize::from(*part))];
                if *known == UNCHANGED {
                    let [red, green, blue] = parts.map(|part| part << 2 | 2);
                    *known = palette.index_of(&[red, green, blue, 255]) as u8;
                }
                if std::mem::replace(shown, *known) == *known { UNCHANGED } else { *known }
            },
        );
        encoder.write_frame(&Frame {
            width,
            height,
            delay: (100 / FRAME_RATE) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: Cow::Owned(changes.collect()),
            ..Frame::default()
        })?;
    }
    Ok(encoder.into_inner()?.flush()?)
}
