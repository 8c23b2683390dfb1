//! Props who turn on the rest: the found who hunt, and the last who fights back.

use crate::step::Turn;
use crate::{Arms, Body, Phase, Side, What};

impl Turn<'_> {
    /// This comes after all of a tick's shots, so that the last find still ends the round.
    pub(crate) fn turn_the_found(&mut self) {
        if !self.settings.found_props_hunt {
            return;
        }
        let goes_on = self.state.alive(Side::Props) > 0;
        for seat in self.seats() {
            let player = &mut self.state.players[seat];
            if player.is_turned && player.side == Some(Side::Props) {
                player.is_turned = goes_on;
                if goes_on {
                    self.spawn(seat, Side::Hunters, seat as u32);
                }
            }
        }
    }

    /// As with the beacon, a prop who has been alone from the start is not the last.
    pub(crate) fn arm_the_last_prop(&mut self) {
        let Some(weapon) = self.settings.last_prop_weapon else { return };
        if self.state.phase != Phase::Seek
            || self.state.most_props < 2
            || self.state.alive(Side::Props) != 1
        {
            return;
        }
        for seat in self.seats() {
            if let Some(hider) =
                self.body(seat).and_then(Body::hider_mut).filter(|hider| hider.arms.is_none())
            {
                hider.arms = Some(Arms::holding(weapon));
                self.tell(seat, What::Armed { weapon });
            }
        }
    }
}
