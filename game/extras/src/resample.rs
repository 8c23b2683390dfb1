//! From one sample rate to another, through a windowed sinc.

use std::f32::consts::PI;

/// On each side of the kernel's middle.
const LOBES: usize = 12;
const STEPS_PER_LOBE: usize = 512;
/// The share of the lower rate's band that is kept. The rest is the filter's slope.
const BAND: f64 = 0.9;

pub(crate) fn resample(samples: &[f32], from: u32, to: u32) -> Vec<f32> {
    let kernel: Vec<f32> = (0..LOBES * STEPS_PER_LOBE).map(kernel_at).collect();
    let stride = f64::from(from) / f64::from(to);
    let lobe = stride.max(1.0) / BAND;
    let (reach, steps_per_sample) = (lobe * LOBES as f64, STEPS_PER_LOBE as f64 / lobe);
    let sample_at = |middle: f64| {
        let near = (middle - reach) as usize..((middle + reach) as usize + 1).min(samples.len());
        let weighted = near.filter_map(|nth| {
            let step = (nth as f64 - middle).abs() * steps_per_sample;
            Some(samples[nth] * kernel.get((step + 0.5) as usize)?)
        });
        weighted.sum::<f32>() / lobe as f32
    };
    let count = samples.len() as u64 * u64::from(to) / u64::from(from);
    (0..count).map(|nth| sample_at(nth as f64 * stride)).collect()
}

fn kernel_at(step: usize) -> f32 {
    let angle = PI * step as f32 / STEPS_PER_LOBE as f32;
    let window = 0.5 + 0.5 * (angle / LOBES as f32).cos();
    if step == 0 { 1.0 } else { window * angle.sin() / angle }
}
