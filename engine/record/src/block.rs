//! The frame round every piece of a file: a checked head, then a checked payload.

use std::io::{self, Read, Write};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use ph_lockstep::Tick;

/// Starts every head, so that a reader can find its place again after damage.
pub(crate) const MARKER: [u8; 3] = *b"\xb1ok";
pub(crate) const HEAD_BYTES: usize = 22;
/// No payload, and nothing inflated from one, may be larger.
pub(crate) const MAX_BYTES: u32 = 64 << 20;

/// A fuzzer could never get past a checksum or into a deflated part, so its build has no sums and
/// stores parts as they are.
const IS_PLAIN: bool = cfg!(fuzzing);

/// The bits of a head's `flags`.
pub(crate) mod flag {
    pub(crate) const HEADER: u8 = 1;
    pub(crate) const END: u8 = 2;
    pub(crate) const KEYFRAME: u8 = 4;
    pub(crate) const LANDMARKS: u8 = 8;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Head {
    pub flags: u8,
    /// The tick before the block's first input.
    pub start: Tick,
    pub ticks: u16,
    pub payload_bytes: u32,
    pub payload_checksum: u32,
}

impl Head {
    pub(crate) fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub(crate) fn parse(bytes: &[u8; HEAD_BYTES]) -> Option<Self> {
        let word = |at: usize| u32::from_le_bytes(std::array::from_fn(|i| bytes[at + i]));
        let is_sound = bytes.starts_with(&MARKER) && word(18) == checksum(&bytes[..18]);
        let head = Self {
            flags: bytes[3],
            start: Tick(word(4)),
            ticks: u16::from_le_bytes([bytes[8], bytes[9]]),
            payload_bytes: word(10),
            payload_checksum: word(14),
        };
        (is_sound && head.payload_bytes <= MAX_BYTES).then_some(head)
    }

    /// Reads this head's payload. `None` if it is cut short or fails its checksum.
    pub(crate) fn read_payload(&self, from: impl Read) -> io::Result<Option<Vec<u8>>> {
        let mut payload = Vec::with_capacity(self.payload_bytes.min(1 << 16) as usize);
        from.take(self.payload_bytes.into()).read_to_end(&mut payload)?;
        Ok(Some(payload).filter(|payload| checksum(payload) == self.payload_checksum))
    }
}

fn checksum(bytes: &[u8]) -> u32 {
    if IS_PLAIN { 0 } else { crc32fast::hash(bytes) }
}

/// A whole block, ready for one write.
pub(crate) fn frame(flags: u8, start: Tick, ticks: u16, payload: &[u8]) -> Vec<u8> {
    let mut block = Vec::with_capacity(HEAD_BYTES + payload.len());
    block.extend(MARKER);
    block.push(flags);
    block.extend(start.0.to_le_bytes());
    block.extend(ticks.to_le_bytes());
    block.extend((payload.len() as u32).to_le_bytes());
    block.extend(checksum(payload).to_le_bytes());
    block.extend(checksum(&block).to_le_bytes());
    block.extend(payload);
    block
}

/// Compresses `bytes`, unless they are more than a reader would accept.
pub(crate) fn deflate(bytes: &[u8], limit: u32) -> io::Result<Vec<u8>> {
    if bytes.len() > limit as usize {
        return Err(io::Error::other(format!("a part of the recording is over {limit} bytes")));
    }
    let level = if IS_PLAIN { Compression::none() } else { Compression::default() };
    let mut encoder = DeflateEncoder::new(Vec::new(), level);
    encoder.write_all(bytes)?;
    encoder.finish()
}

/// `None` if the bytes are not deflated, or inflate past `limit`.
pub(crate) fn inflate(bytes: &[u8], limit: u32) -> Option<Vec<u8>> {
    let mut inflated = Vec::new();
    DeflateDecoder::new(bytes).take(u64::from(limit) + 1).read_to_end(&mut inflated).ok()?;
    (inflated.len() <= limit as usize).then_some(inflated)
}
