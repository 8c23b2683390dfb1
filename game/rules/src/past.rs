//! Where the props have just been, so that a shot meets what its shooter saw.

use arrayvec::ArrayVec;
use ph_content::Settings;
use ph_lockstep::Tick;
use ph_math::Fx;
use serde::{Deserialize, Serialize};

use crate::{Figure, Handle, Lag, MAX_PLAYERS, Phase, Side, State};

const TICKS_KEPT: usize = Lag::MAX_TICKS as usize + 1;

type Figures = ArrayVec<(Handle, Figure), MAX_PLAYERS>;

/// The figures of whoever can be shot, over the last 400 ms of the seek.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Past {
    /// A ring, in which a tick's place is its number.
    ticks: Box<[Figures; TICKS_KEPT]>,
}

impl Past {
    pub(crate) fn forget(&mut self) {
        self.ticks.iter_mut().for_each(ArrayVec::clear);
    }

    pub(crate) fn remember(&mut self, state: &State, settings: &Settings) {
        let figures = &mut self.ticks[state.tick.0 as usize % TICKS_KEPT];
        figures.clear();
        if state.phase == Phase::Seek {
            figures.extend(
                state
                    .bodies()
                    .filter(|body| {
                        body.side() == Side::Props || settings.last_prop_weapon.is_some()
                    })
                    .map(|body| (body.handle, body.figure())),
            );
        }
    }

    /// The props as a screen showed them that was `lag` behind the tick `latest`.
    pub(crate) fn seen(&self, latest: Tick, lag: Lag) -> impl Iterator<Item = (Handle, Figure)> {
        let back = lag.ticks().ceil();
        let share = Fx::int(back) - lag.ticks();
        let [earlier, later] =
            [0, 1].map(|after| &self.ticks[(latest - back as u32 + after).0 as usize % TICKS_KEPT]);
        earlier.iter().enumerate().map(move |(place, (handle, figure))| {
            // A prop nearly always has the same place in both lists.
            let mut candidates = later.get(place).into_iter().chain(later);
            match (share > Fx::ZERO)
                .then(|| candidates.find(|(other, _)| other == handle))
                .flatten()
            {
                Some((_, next)) => (*handle, figure.towards(next, share)),
                None => (*handle, *figure),
            }
        })
    }
}
