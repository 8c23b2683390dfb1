//! Pictures into an MP4, through the user's ffmpeg.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use ph_view::Picture;

pub(super) const FRAME_RATE: u32 = 30;
/// Left alone, ffmpeg converts as BT.601 and says nothing, and players take a clip of this size for
/// BT.709. Newer versions read the tags from the frames, and older ones from the options.
const TO_BT709: &str = "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,\
                        setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv";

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
        .args(["-vf", TO_BT709, "-color_range", "tv", "-colorspace", "bt709"])
        .args(["-color_primaries", "bt709", "-color_trc", "bt709"])
        .args(["-metadata", &format!("comment={}", ph_content::MAKER)])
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

#[cfg(test)]
mod tests {
    use super::*;

    fn output_of(program: &str, line: &str, clip: &Path) -> Vec<u8> {
        let mut command = Command::new(program);
        command.args(["-v", "error", "-i"]).arg(clip).args(line.split(' '));
        command.output().unwrap().stdout
    }

    #[test]
    #[ignore = "needs ffmpeg"]
    fn colours_are_converted_as_bt709_and_tagged_so() {
        let folder = tempfile::tempdir().unwrap();
        let (clip, size, area) = (folder.path().join("clip.mp4"), [64, 64], 64 * 64);
        // Y, Cb and Cr by BT.709. By BT.601, red's Y would be 81 and green's 145.
        for (colour, expected) in [
            ([255, 0, 0, 255], [63, 102, 240]),
            ([0, 255, 0, 255], [173, 42, 26]),
            ([0, 0, 255, 255], [32, 240, 118]),
        ] {
            let picture = Picture { size, pixels: colour.repeat(area) };
            write(size, std::iter::once(Ok(picture)), &clip).unwrap();
            let planes = output_of("ffmpeg", "-f rawvideo -", &clip);
            let found = [0, area, area + area / 4].map(|start| planes[start]);
            let is_near = found.iter().zip(expected).all(|(it, wanted)| it.abs_diff(wanted) <= 2);
            assert!(is_near, "{colour:?} became {found:?}, not {expected:?}");
        }
        let line =
            "-show_entries stream=color_range,color_space,color_transfer,color_primaries -of csv";
        let tags = String::from_utf8(output_of("ffprobe", line, &clip)).unwrap();
        assert_eq!(tags.trim(), "stream,tv,bt709,bt709,bt709");
    }
}
