//! From a WAV or Ogg Vorbis file to one channel of samples.

use std::io::{Cursor, ErrorKind};
use std::ops::RangeInclusive;

use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};

use crate::fault::Fault;

pub(crate) const RATES: RangeInclusive<u32> = 1000..=768_000;
/// With its silence. Decoding stops here, so that a whole song is refused at once.
pub(crate) const SECONDS_MAX: u32 = 30;
/// Floating-point files may pass full scale, but not so far that sums of squares overflow.
const SAMPLE_MAX: f32 = 1e6;

pub(crate) struct Mono {
    pub samples: Vec<f32>,
    pub rate: u32,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Undecodable(error.to_string())
    }
}

pub(crate) fn decode(bytes: Vec<u8>) -> Result<Mono, Fault> {
    // The decoders are not ours, and a fault in one must not stop a server.
    std::panic::catch_unwind(|| mix_down(bytes))
        .unwrap_or_else(|_| Err(broken("the decoder gave up")))
}

fn broken(cause: &str) -> Fault {
    Fault::Undecodable(cause.into())
}

fn mix_down(bytes: Vec<u8>) -> Result<Mono, Fault> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let (hint, format_options, tag_options) = Default::default();
    let mut file = get_probe().probe(&hint, source, format_options, tag_options)?;
    let no_sound = || broken("it has no sound track");
    let track = file.default_track(TrackType::Audio).ok_or_else(no_sound)?;
    let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or_else(no_sound)?;
    let (track, has_length) = (track.id, track.num_frames.is_some());
    let rate = codec.sample_rate.unwrap_or_default();
    if !RATES.contains(&rate) {
        return Err(Fault::Rate(rate));
    }
    let mut decoder = get_codecs().make_audio_decoder(codec, &Default::default())?;

    let (mut samples, mut interleaved) = (Vec::new(), Vec::<f32>::new());
    loop {
        let packet = match file.next_packet() {
            Ok(Some(packet)) if packet.track_id == track => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            // A file that was written to a pipe does not say where it ends.
            Err(Error::IoError(end)) if end.kind() == ErrorKind::UnexpectedEof && !has_length => {
                break;
            }
            Err(error) => return Err(error.into()),
        };
        let decoded = decoder.decode(&packet)?;
        decoded.copy_to_vec_interleaved(&mut interleaved);
        let frames = interleaved.chunks(decoded.num_planes().max(1));
        samples.extend(frames.map(|frame| frame.iter().sum::<f32>() / frame.len() as f32));
        if samples.len() > (SECONDS_MAX * rate) as usize {
            return Err(Fault::TooLongInAll);
        }
    }
    if !samples.iter().all(|sample| sample.abs() <= SAMPLE_MAX) {
        return Err(broken("a sample is out of range"));
    }
    Ok(Mono { samples, rate })
}
