//! The copies that props leave of themselves.

use serde::{Deserialize, Serialize};

use crate::step::{SeatControls, Turn};
use crate::{Action, Body, Figure, Handle, Phase, Refusal, What};

/// It is seen, and blocks hunters, exactly as a disguise at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Double {
    /// No body has the same.
    pub handle: Handle,
    pub figure: Figure,
}

impl Body {
    /// Why this prop could not leave a clone now, if it could not.
    pub fn may_clone(&self, clones_per_round: u32) -> Result<(), Refusal> {
        match self.hider() {
            Some(hider) if u32::from(hider.clones_left_behind) >= clones_per_round => {
                Err(Refusal::NoClones)
            }
            _ if self.worn().is_none() || self.motion.floor.is_none() => {
                Err(Refusal::NothingToClone)
            }
            _ => Ok(()),
        }
    }
}

impl Turn<'_> {
    pub(crate) fn leave_clones(&mut self, controls: &SeatControls) {
        if !(self.state.phase.is_in_play() || self.state.phase == Phase::WarmUp) {
            return;
        }
        let asks = |(_, controls): &(usize, &Option<&crate::Controls>)| {
            controls.is_some_and(|controls| controls.action == Some(Action::Clone))
        };
        for (seat, _) in controls.iter().enumerate().filter(asks) {
            let Some(body) = self.body(seat).copied().filter(|body| body.hider().is_some()) else {
                continue;
            };
            let has_room =
                if self.state.clones.is_full() { Err(Refusal::NoClones) } else { Ok(()) };
            if let Err(reason) = body.may_clone(self.settings.clones_per_round).and(has_room) {
                self.tell(seat, What::Refused { reason });
                continue;
            }
            let handle = self.draw_handle();
            let place = self.state.clones.partition_point(|other| other.handle < handle);
            self.state.clones.insert(place, Double { handle, figure: body.figure() });
            if let Some(hider) = self.body(seat).and_then(Body::hider_mut) {
                hider.clones_left_behind += 1;
            }
            self.tell(seat, What::Cloned { at: body.motion.position });
        }
    }
}
