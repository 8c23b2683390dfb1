//! The player's own voice. The device is open only while a [`Microphone`] exists.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "thread.rs")]
mod device;
#[cfg(not(target_family = "wasm"))]
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod system;

use ph_voice::RATE;

/// Mono samples and their rate.
type Batch = (Vec<f32>, u32);
/// The error says why there are none for now.
type Taken = Result<Batch, String>;

pub struct Microphone {
    device: device::Device,
    /// The device's last sample, and how far the next of ours is past it.
    last: f32,
    share: f64,
}

impl Microphone {
    /// It does not wait for the device, so it may be a moment before the first samples come.
    pub fn open() -> Self {
        Self { device: device::Device::open(), last: 0.0, share: 0.0 }
    }

    /// What has been said since the last call, at [`RATE`], or a sentence on why nothing can be.
    /// Outside a browser, a device that is missing or lost goes on being looked for.
    pub fn take(&mut self) -> Result<Vec<f32>, String> {
        let (samples, rate) =
            self.device.take().map_err(|cause| format!("You can listen but not talk: {cause}."))?;
        let mut ours = Vec::with_capacity(samples.len());
        for sample in samples {
            while self.share < 1.0 {
                ours.push(self.last + (sample - self.last) * self.share as f32);
                self.share += f64::from(rate.max(1000)) / f64::from(RATE);
            }
            (self.last, self.share) = (sample, self.share - 1.0);
        }
        Ok(ours)
    }
}
