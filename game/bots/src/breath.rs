//! Tiring. The rules let anybody run for ever, and a chase between two such bots would never end.

use ph_rules::TICK_RATE;

const WINDED_TICKS: u32 = 5 * TICK_RATE / 2;

/// A long chase slows a bot to a walk for a while, which is the other side's chance.
#[derive(Default)]
pub(crate) struct Breath {
    run_ticks: u32,
    winded_ticks: u32,
}

impl Breath {
    /// Passes a tick, and says whether it is out of breath.
    pub(crate) fn draw(&mut self, is_running: bool, stamina_ticks: impl FnOnce() -> u32) -> bool {
        if self.winded_ticks > 0 {
            self.winded_ticks -= 1;
        } else if !is_running {
            self.run_ticks = self.run_ticks.saturating_sub(1);
        } else if self.run_ticks < stamina_ticks() {
            self.run_ticks += 1;
        } else {
            (self.run_ticks, self.winded_ticks) = (0, WINDED_TICKS);
        }
        self.winded_ticks > 0
    }
}
