//! How loud a taunt is. Built-in taunts and owners' are levelled alike, so none is a safer choice.
// Sound never enters the simulation.
#![allow(clippy::float_arithmetic, clippy::disallowed_types)]

/// What [`loudness`] gives for a levelled taunt: -17 dB of full scale.
pub const TAUNT_LOUDNESS: f32 = 0.14;
/// Ears and small speakers make little of what is below this.
const BASS_HERTZ: f32 = 200.0;
const BLOCKS_PER_SECOND: u32 = 20;
/// A block with less than this share of the loudest one's power is a pause.
const PAUSE: f32 = 0.05;
/// Peaks above this are rounded off.
const KNEE: f32 = 0.6;
const CEILING: f32 = 0.95;

/// The root mean square of a sound, leaving out its deep bass and its pauses.
pub fn loudness(samples: &[f32], rate: u32) -> f32 {
    let (mut bass, follow) = (0.0, 1.0 - (-std::f32::consts::TAU * BASS_HERTZ / rate as f32).exp());
    let length = (rate / BLOCKS_PER_SECOND).max(1) as usize;
    let power = |block: &[f32]| {
        let squares = block.iter().map(|sample| {
            bass += (sample - bass) * follow;
            (sample - bass).powi(2)
        });
        squares.sum::<f32>() / length as f32
    };
    let mut powers: Vec<f32> = samples.chunks(length).map(power).collect();
    let loudest = powers.iter().copied().fold(0.0, f32::max);
    powers.retain(|power| *power >= loudest * PAUSE);
    (powers.iter().sum::<f32>() / powers.len().max(1) as f32).sqrt()
}

/// Brings a sound to [`TAUNT_LOUDNESS`], with its peaks under full scale.
pub fn level(samples: &mut [f32], rate: u32) {
    // Rounding off the peaks takes some loudness away, which the second pass puts back.
    for _ in 0..2 {
        let gain = TAUNT_LOUDNESS / loudness(samples, rate).max(1e-6);
        samples.iter_mut().for_each(|sample| *sample = rounded_off(*sample * gain));
    }
}

fn rounded_off(sample: f32) -> f32 {
    let (over, room) = (sample.abs() - KNEE, CEILING - KNEE);
    if over > 0.0 { (KNEE + room * (over / room).tanh()).copysign(sample) } else { sample }
}
