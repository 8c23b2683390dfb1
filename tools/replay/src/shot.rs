//! `ph-replay shot`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ph_client::{Review, Vantage};
use ph_record::Error;
use ph_recording::Time;
use ph_view::{Offscreen, Picture};

use crate::Verdict;
use crate::opened::{Opened, name_of};

const SIZE: [u32; 2] = [1280, 720];

#[derive(clap::Args)]
pub(crate) struct Args {
    file: PathBuf,
    /// The moment, as m:ss or seconds
    #[arg(long, value_name = "TIME")]
    at: Time,
    /// `overview`, or the name of a player to see what they saw
    #[arg(long, value_name = "overview|NAME", default_value = "overview")]
    camera: String,
    #[arg(short, long, value_name = "OUT.png")]
    out: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<Verdict> {
    let opened = Opened::new(&args.file)?;
    let is_a_recording =
        args.out.is_file() && !matches!(ph_recording::open(&args.out), Err(Error::NotARecording));
    ensure!(
        !is_a_recording,
        "{}: this file is a recording, so it is left as it is; choose another name",
        name_of(&args.out)
    );

    let review = opened.review_at(Some(args.at.0))?;
    let frame = review.frame(vantage(args, &review)?, SIZE[0] as f32 / SIZE[1] as f32);
    let picture = Offscreen::new(review.arena().clone())?.draw(&frame, SIZE)?;
    std::fs::write(&args.out, encode(&picture)?).with_context(|| name_of(&args.out))?;
    Ok(Verdict::Fine)
}

fn vantage(args: &Args, review: &Review) -> Result<Vantage> {
    let wanted = args.camera.to_lowercase();
    if wanted == "overview" {
        return Ok(Vantage::Overview);
    }
    let playing = || review.view().standings.iter().filter(|standing| standing.is_in);
    let player = playing()
        .find(|standing| standing.name.as_str().to_lowercase() == wanted)
        .with_context(|| {
            let names: String = playing().map(|standing| format!(", {}", standing.name)).collect();
            format!(
                "{:?} is not in play at {}; the cameras are overview{names}",
                args.camera, args.at
            )
        })?;
    Ok(Vantage::Player { id: player.id, is_swapped: false })
}

fn encode(Picture { size: [width, height], pixels }: &Picture) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, *width, *height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}
