//! Any value as a row of numbers, and the difference between two rows.
//!
//! postcard writes a value as a run of variable-length integers. Cutting its bytes after each one
//! gives, near enough, a number for each field, so every serde type gets a field-by-field delta
//! with no table of fields to keep up.

use serde::{Serialize, de::DeserializeOwned};

use crate::datagram::encode;

const MORE: u8 = 0x80;
const MAX_WORD_BYTES: usize = 8;
const MAX_WORDS: usize = 1024;

/// A value, cut into words. A word is a 1 and then seven bits for each of its bytes, negated if it
/// was cut short.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row(Vec<i64>);

impl Row {
    /// The row of a value.
    pub fn of(value: &impl Serialize) -> Self {
        let bytes = encode(value);
        let words = bytes
            .split_inclusive(|byte| byte & MORE == 0)
            .flat_map(|integer| integer.chunks(MAX_WORD_BYTES));
        let number = |word: &[u8]| {
            let bits = word.iter().rev().fold(1, |bits, byte| bits << 7 | i64::from(byte & !MORE));
            if word[word.len() - 1] & MORE == 0 { bits } else { -bits }
        };
        let mut row = Vec::with_capacity(bytes.len());
        row.extend(words.map(number));
        Self(row)
    }

    /// The value again, if this is a row of that type.
    pub fn value<T: DeserializeOwned>(&self) -> Option<T> {
        let mut bytes = Vec::with_capacity(self.0.len() * 2);
        for word in &self.0 {
            let mut bits = word.unsigned_abs();
            while bits >= 1 << 7 {
                let is_last = bits < 1 << 14 && *word > 0;
                bytes.push(bits as u8 & !MORE | if is_last { 0 } else { MORE });
                bits >>= 7;
            }
        }
        postcard::from_bytes(&bytes).ok()
    }

    fn word(&self, place: usize) -> i64 {
        // Where there is no word yet, the likeliest is a zero byte.
        self.0.get(place).copied().unwrap_or(1 << 7)
    }

    /// Writes what turns `base` into this row: a mask of what changed, the length first, and by how much.
    pub(crate) fn write_delta(&self, base: &Self, out: &mut Vec<u8>) {
        let growth = self.0.len() as i64 - base.0.len() as i64;
        let changes = || {
            std::iter::once(growth)
                .chain(self.0.iter().enumerate().map(|(place, word)| word - base.word(place)))
        };
        let mask = out.len();
        out.push(0);
        for (place, _) in changes().enumerate().filter(|(_, change)| *change != 0) {
            while out.len() <= mask + place / 7 {
                *out.last_mut().expect("the mask has begun") |= MORE;
                out.push(0);
            }
            out[mask + place / 7] |= 1 << (place % 7);
        }
        changes().filter(|change| *change != 0).for_each(|change| write(&change, out));
    }

    /// Undoes [`write_delta`](Self::write_delta), and moves `bytes` past it.
    pub(crate) fn read_delta(base: &Self, bytes: &mut &[u8]) -> Option<Self> {
        let mask;
        (mask, *bytes) = bytes.split_at(bytes.iter().position(|byte| byte & MORE == 0)? + 1);
        let mut change = |place: usize| match mask
            .get(place / 7)
            .is_some_and(|byte| byte >> (place % 7) & 1 == 1)
        {
            true => read::<i64>(bytes),
            false => Some(0),
        };
        let length = base
            .0
            .len()
            .checked_add_signed(change(0)?.try_into().ok()?)
            .filter(|length| *length <= MAX_WORDS)?;
        (0..length)
            .map(|place| Some(base.word(place).wrapping_add(change(place + 1)?)))
            .collect::<Option<_>>()
            .map(Self)
    }
}

pub(crate) fn write(value: &impl Serialize, out: &mut Vec<u8>) {
    *out =
        postcard::to_extend(value, std::mem::take(out)).expect("what is sent must suit postcard");
}

pub(crate) fn read<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let value;
    (value, *bytes) = postcard::take_from_bytes(bytes).ok()?;
    Some(value)
}
