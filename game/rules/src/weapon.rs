//! What hunters carry, and when it can fire.

use ph_content::{Settings, Weapon};
use ph_lockstep::Tick;
use ph_math::Fx;
use serde::{Deserialize, Serialize};

use crate::{Action, Controls};

const SWITCH_TICKS: u32 = 15;

pub struct WeaponSpec {
    /// For each pellet.
    pub damage: u32,
    /// Where each pellet goes, right of and above the crosshair, in millimetres for each metre. The
    /// pattern is fixed, so what a shooter sees is all that decides a shot.
    pub pellets: &'static [(i32, i32)],
    pub range: Fx,
    pub ticks_between_shots: u32,
    /// Zero for a weapon that needs no ammunition.
    pub magazine: u8,
    pub reload_ticks: u32,
}

impl WeaponSpec {
    pub fn of(weapon: Weapon) -> &'static Self {
        const STRAIGHT: &[(i32, i32)] = &[(0, 0)];
        const SPREAD: &[(i32, i32)] =
            &[(0, 0), (0, 55), (43, 34), (54, -12), (24, -50), (-24, -50), (-54, -12), (-43, 34)];
        const SMG: WeaponSpec = WeaponSpec {
            damage: 10,
            pellets: STRAIGHT,
            range: Fx::int(200),
            ticks_between_shots: 6,
            magazine: 30,
            reload_ticks: 96,
        };
        const SHOTGUN: WeaponSpec = WeaponSpec {
            damage: 9,
            pellets: SPREAD,
            range: Fx::int(60),
            ticks_between_shots: 54,
            magazine: 6,
            reload_ticks: 132,
        };
        const HATCHET: WeaponSpec = WeaponSpec {
            damage: 45,
            pellets: STRAIGHT,
            range: Fx::int(2),
            ticks_between_shots: 36,
            magazine: 0,
            reload_ticks: 0,
        };
        match weapon {
            Weapon::Smg => &SMG,
            Weapon::Shotgun => &SHOTGUN,
            Weapon::Hatchet => &HATCHET,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arms {
    pub held: Weapon,
    /// What has been fired from each weapon's magazine.
    fired: [u8; Weapon::ALL.len()],
    /// One clock for all weapons, so that switching never brings a shot sooner.
    pub ready_at: Tick,
    pub reloaded_at: Option<Tick>,
}

impl Arms {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self::holding(settings.hunter_weapons.first().copied().unwrap_or(Weapon::Smg))
    }

    /// With every magazine full.
    pub fn holding(held: Weapon) -> Self {
        Self { held, fired: Default::default(), ready_at: Tick(0), reloaded_at: None }
    }

    /// What is left in the held weapon's magazine, if it has one.
    pub fn loaded(&self) -> Option<u8> {
        let magazine = WeaponSpec::of(self.held).magazine;
        (magazine > 0).then(|| magazine.saturating_sub(self.fired[self.held as usize]))
    }

    /// Switches and reloads, and says whether the held weapon fires.
    pub(crate) fn operate(
        &mut self,
        carried: &[Weapon],
        now: Tick,
        controls: &Controls,
        may_fire: bool,
    ) -> bool {
        if self.reloaded_at.take_if(|done| now >= *done).is_some() {
            self.fired[self.held as usize] = 0;
        }
        if let Some(Action::Hold(weapon)) = controls.action
            && weapon != self.held
            && carried.contains(&weapon)
        {
            (self.held, self.reloaded_at) = (weapon, None);
            self.ready_at = self.ready_at.max(now + SWITCH_TICKS);
        }

        let spec = WeaponSpec::of(self.held);
        let is_asked =
            controls.action == Some(Action::Reload) && self.fired[self.held as usize] > 0;
        if is_asked || self.loaded() == Some(0) {
            self.reloaded_at.get_or_insert(now + spec.reload_ticks);
        }
        let fires = controls.fire && may_fire && now >= self.ready_at && self.reloaded_at.is_none();
        if fires {
            self.fired[self.held as usize] += u8::from(spec.magazine > 0);
            self.ready_at = now + spec.ticks_between_shots;
        }
        fires
    }
}
