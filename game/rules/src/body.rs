//! A player's body: all that exists of them only while they are in.

use ph_lockstep::Tick;
use ph_math::{Angle, Fx, Vec3};
use ph_physics::{Hull, Motion};
use serde::{Deserialize, Serialize};

use crate::reveal::Reveal;
use crate::{Aim, Arena, Arms, Controls, Disguise, Figure, Health, Phase, Shape, Side, TauntClock};

/// The hull of a person who stands.
pub const PERSON: Hull =
    Hull { radius: Fx::milli(350), height: Fx::milli(1800), step: Fx::milli(400) };
pub(crate) const CROUCHED: Hull = Hull { height: Fx::milli(950), ..PERSON };
const PERSON_HEALTH: u32 = 100;
const EYE_BELOW_CROWN: Fx = Fx::milli(200);

/// A body's number for one round. It is drawn at random, so it says nothing of who it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Handle(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    pub handle: Handle,
    pub motion: Motion,
    pub aim: Aim,
    pub stance: Stance,
    pub health: Health,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    Standing,
    Crouching,
    /// Would stand, but has no room.
    Stooping,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Prop(Hider),
    Hunter(Arms),
}

/// What only a prop has. Its clocks are outside the disguise, so a change of shape resets none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hider {
    /// The last disguise put on. It is remembered while the face is shown.
    pub disguise: Option<Disguise>,
    pub shows_face: bool,
    pub reveal: Reveal,
    pub taunts: TauntClock,
    pub clones_left_behind: u8,
    /// The last prop's, if the settings give it any.
    pub arms: Option<Arms>,
}

impl Body {
    pub fn side(&self) -> Side {
        match self.role {
            Role::Prop(_) => Side::Props,
            Role::Hunter(_) => Side::Hunters,
        }
    }

    pub fn hider(&self) -> Option<&Hider> {
        if let Role::Prop(hider) = &self.role { Some(hider) } else { None }
    }

    pub(crate) fn hider_mut(&mut self) -> Option<&mut Hider> {
        if let Role::Prop(hider) = &mut self.role { Some(hider) } else { None }
    }

    pub fn arms(&self) -> Option<&Arms> {
        match &self.role {
            Role::Hunter(arms) => Some(arms),
            Role::Prop(hider) => hider.arms.as_ref(),
        }
    }

    /// Works this body's weapon as the step of `tick` does, and says whether it fires.
    pub fn work_weapon(
        &mut self,
        arena: &Arena,
        tick: Tick,
        phase: Phase,
        controls: &Controls,
    ) -> bool {
        let (arms, carried) = match &mut self.role {
            Role::Hunter(arms) => (Some(arms), arena.settings().hunter_weapons.as_slice()),
            Role::Prop(hider) => (hider.arms.as_mut(), [].as_slice()),
        };
        arms.is_some_and(|arms| arms.operate(carried, tick, controls, phase == Phase::Seek))
    }

    /// The disguise that is being worn now.
    pub fn worn(&self) -> Option<&Disguise> {
        self.hider().filter(|hider| !hider.shows_face)?.disguise.as_ref()
    }

    pub fn shape(&self) -> Shape {
        self.worn()
            .map_or(Shape::Person { is_crouched: self.stance != Stance::Standing }, Disguise::shape)
    }

    /// What others see of this body, and what their shots meet.
    pub fn figure(&self) -> Figure {
        // A model's front is +z and a look is along -z, so half a turn faces it the player's way.
        let facing = self.aim.yaw + Angle::HALF;
        let yaw = self.worn().and_then(|disguise| disguise.locked_yaw).unwrap_or(facing);
        Figure { shape: self.shape(), feet: self.motion.position, yaw }
    }

    pub fn hull(&self, arena: &Arena) -> Hull {
        self.shape().hull(arena)
    }

    pub fn eye(&self, arena: &Arena) -> Vec3 {
        self.motion.position + Vec3::up(self.shape().eye_height(arena))
    }

    pub fn max_health(&self, arena: &Arena) -> u32 {
        match self.role {
            Role::Prop(_) => self.shape().health(arena),
            Role::Hunter(_) => arena.settings().hunter_health,
        }
    }
}

impl Shape {
    pub fn hull(self, arena: &Arena) -> Hull {
        match self {
            Self::Person { is_crouched: false } => PERSON,
            Self::Person { is_crouched: true } => CROUCHED,
            Self::Prop { kind, .. } => arena.kind(kind).hull,
        }
    }

    pub fn eye_height(self, arena: &Arena) -> Fx {
        let height = self.hull(arena).height;
        height - EYE_BELOW_CROWN.min(height / 3)
    }

    /// The full health of a prop of this shape.
    pub(crate) fn health(self, arena: &Arena) -> u32 {
        match self {
            Self::Person { .. } => PERSON_HEALTH,
            Self::Prop { kind, .. } => arena.kind(kind).health,
        }
    }
}
