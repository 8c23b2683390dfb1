//! Pictures into an MP4, through the user's ffmpeg.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use ph_view::Picture;

pub(super) const FRAME_RATE: u32 = 30;

pub(super) fn write(
    [width, height]: [u32; 2],
    mut pictures: impl Iterator<Item = Result<Picture>>,
    to: &Path,
) -> Result<()> {
    // Without this, ffmpeg would read a path with a colon, or a leading dash, as something else.
    let mut file = OsString::from("file:");
    file.push(to);
    let mut ffmpeg = Command::new("ffmpeg")
        .args(["-loglevel", "error", "-y", "-f", "rawvideo", "-pixel_format", "rgba"])
        .args(["-video_size", &format!("{width}x{height}")])
        .args(["-framerate", &FRAME_RATE.to_string(), "-i", "-"])
        // What phones and chat programs will play, and start playing before all of it has come.
        .args(["-pix_fmt", "yuv420p", "-movflags", "+faststart", "-f", "mp4"])
        .arg(file)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .context("ffmpeg cannot be started; install it, or export a .gif, which needs nothing")?;

    let mut pipe = ffmpeg.stdin.take().context("ffmpeg takes no input")?;
    let sent = pictures.try_for_each(|picture| {
        pipe.write_all(&picture?.pixels).ok().context("ffmpeg stopped early")
    });
    drop(pipe);
    let status = ffmpeg.wait()?;
    sent?;
    ensure!(status.success(), "ffmpeg failed: {status}");
    Ok(())
}
