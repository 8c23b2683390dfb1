//! The beacon, which keeps the end of a round from dragging.

use crate::step::Turn;
use crate::{Phase, Side, What, ticks};

impl Turn<'_> {
    pub(crate) fn run_beacon(&mut self) {
        if self.state.phase != Phase::Seek {
            return;
        }
        let (now, props) = (self.state.tick, self.state.alive(Side::Props));
        self.state.most_props = self.state.most_props.max(props);
        let is_late = self.state.phase_ends.since(now) <= ticks(self.settings.beacon_seconds_left);
        // A round that starts with so few has no beacon for it, or a duel would be over at once.
        let are_few = (props..self.state.most_props).contains(&self.settings.beacon_props_left);
        if is_late || are_few {
            self.light_the_beacon();
        }
        if self.state.next_beacon.is_none_or(|next| now < next) {
            return;
        }
        self.state.next_beacon = Some(now + ticks(self.settings.beacon_period));
        for seat in self.seats() {
            if let Some(body) = self.body(seat).filter(|body| body.side() == Side::Props) {
                let at = body.motion.position;
                self.tell(seat, What::Beacon { at });
            }
        }
    }
}
