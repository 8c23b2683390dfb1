//! Telling numbers that are new from those that have come before.

/// It remembers 128, back from the highest. Any that is older counts as seen.
#[derive(Default)]
pub(crate) struct Window {
    /// One more than the highest.
    pub count: u64,
    seen: u128,
}

impl Window {
    pub(crate) fn is_new(&mut self, number: u32) -> bool {
        let count = u64::from(number) + 1;
        if count > self.count {
            self.seen = self.seen.unbounded_shl((count - self.count).min(128) as u32);
            self.count = count;
        }
        let bit = 1u128.unbounded_shl((self.count - count) as u32);
        let is_new = bit != 0 && self.seen & bit == 0;
        self.seen |= bit;
        is_new
    }
}
