//! Samples in, packets out.

use opus_pure::{Application, OpusEncoder, RateControl};

use crate::{FRAME, FRAME_BYTES, PACKET_BYTES, RATE, tamed};

pub struct Mouth {
    encoder: OpusEncoder,
    waiting: Vec<f32>,
    number: u8,
}

impl Default for Mouth {
    fn default() -> Self {
        let mut encoder =
            OpusEncoder::new(RATE as i32, 1, Application::Voip).expect("Opus takes this rate");
        encoder.bitrate_bps = (8 * FRAME_BYTES * RATE as usize / FRAME) as i32;
        encoder.rate_control = RateControl::Cbr;
        encoder.complexity = 5;
        Self { encoder, waiting: Vec::new(), number: 0 }
    }
}

impl Mouth {
    /// A packet for each frame that these samples complete.
    pub fn say(&mut self, samples: &[f32]) -> Vec<Vec<u8>> {
        self.waiting.extend(samples.iter().copied().map(tamed));
        let whole: Vec<f32> = self.waiting.drain(..self.waiting.len() / FRAME * FRAME).collect();
        let pack = |frame: &[f32]| {
            self.number = self.number.wrapping_add(1);
            let mut packet = vec![self.number; PACKET_BYTES];
            let length = self.encoder.encode(frame, FRAME, &mut packet[1..]).ok()?;
            packet.truncate(1 + length);
            Some(packet)
        };
        whole.chunks(FRAME).filter_map(pack).collect()
    }

    /// The last packets, with what the encoder was still holding.
    pub fn stop(&mut self) -> Vec<Vec<u8>> {
        let held = self.waiting.len() + self.encoder.lookahead();
        self.say(&vec![0.0; held.next_multiple_of(FRAME) - self.waiting.len()])
    }
}
