//! Becoming furniture, turning it, and taking it off.

use ph_content::{PropKind, Settings};
use ph_math::{Angle, Fx};
use ph_physics::Ray;
use serde::{Deserialize, Serialize};

use crate::{Action, Arena, Body, KindId, PieceId, Shape, Stance, Surface, Way, What};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Disguise {
    pub kind: KindId,
    /// In degrees, so that six steps of 15 are exactly a quarter turn.
    pub tilt: Fx,
    pub lean: Fx,
    /// Without this, the model turns with the player's view.
    pub locked_yaw: Option<Angle>,
}

/// Why a change of shape was refused, in words for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("Get closer to a piece of furniture, and look at it")]
    OutOfReach,
    #[error("That is too small to be")]
    TooSmall,
    #[error("That is too big to be")]
    TooBig,
    #[error("That cannot be worn")]
    NotWearable,
    #[error("That is banned in this match")]
    Banned,
    #[error("There is no room here")]
    NoRoom,
    #[error("You have no clones left")]
    NoClones,
    #[error("To leave a clone, stand on something in a disguise")]
    NothingToClone,
}

pub(crate) fn refusal_of(prop: &PropKind, settings: &Settings) -> Option<Refusal> {
    let longest_side = prop.size.x.max(prop.size.y).max(prop.size.z);
    [
        (!prop.wearable, Refusal::NotWearable),
        (settings.banned_props.contains(&prop.id), Refusal::Banned),
        (longest_side < settings.prop_min_dimension, Refusal::TooSmall),
        (prop.volume() > settings.prop_max_volume, Refusal::TooBig),
    ]
    .into_iter()
    .find_map(|(applies, refusal)| applies.then_some(refusal))
}

impl Disguise {
    pub(crate) fn shape(&self) -> Shape {
        Shape::Prop {
            kind: self.kind,
            tilt: Angle::from_degrees(self.tilt),
            lean: Angle::from_degrees(self.lean),
        }
    }
}

impl Body {
    /// The kind that this body would get from a piece, room allowing. The highlight goes by this too.
    pub fn may_become(&self, arena: &Arena, id: PieceId) -> Result<KindId, Refusal> {
        let piece = arena.piece(id).filter(|_| arena.is_there(id)).ok_or(Refusal::OutOfReach)?;
        let (eye, walls) = (self.eye(arena), arena.world().only(Surface::is_wall));
        let is_in_reach = arena.solids_of(piece).any(|solid| {
            let nearest = solid.nearest_point(eye);
            // The floor that a piece stands on is not a wall between.
            let is_open = |point| {
                let ray = Ray::between(eye, point);
                walls.cast(&ray).is_none_or(|hit| hit.distance > ray.length - Fx::milli(1))
            };
            nearest.is_within(arena.settings().disguise_reach, eye)
                && [nearest, solid.centre()].into_iter().any(is_open)
        });
        if !is_in_reach {
            return Err(Refusal::OutOfReach);
        }
        arena.kind(piece.placed.kind).refusal.map_or(Ok(piece.placed.kind), Err)
    }

    pub(crate) fn change_disguise(
        &mut self,
        arena: &Arena,
        action: Action,
        is_crouching: bool,
    ) -> Option<What> {
        let hider = *self.hider()?;
        let changed = match action {
            Action::Become(piece) => self.may_become(arena, piece).and_then(|kind| {
                self.wear(
                    arena,
                    Disguise { kind, tilt: Fx::ZERO, lean: Fx::ZERO, locked_yaw: None },
                )
            }),
            Action::ToggleFace if hider.shows_face => self.wear(arena, hider.disguise?),
            Action::ToggleFace if hider.disguise.is_some() => self.show_face(arena, is_crouching),
            _ => {
                self.turn_disguise(arena.settings(), action);
                return None;
            }
        };
        Some(changed.unwrap_or_else(|reason| What::Refused { reason }))
    }

    fn wear(&mut self, arena: &Arena, disguise: Disguise) -> Result<What, Refusal> {
        self.make_room(arena, &self.hull(arena), &disguise.shape().hull(arena), &[])?;
        if let Some(hider) = self.hider_mut() {
            (hider.disguise, hider.shows_face) = (Some(disguise), false);
        }
        Ok(What::Disguised { kind: disguise.kind, at: self.motion.position })
    }

    fn show_face(&mut self, arena: &Arena, is_crouched: bool) -> Result<What, Refusal> {
        self.make_room(arena, &self.hull(arena), &Shape::Person { is_crouched }.hull(arena), &[])?;
        self.stance = if is_crouched { Stance::Crouching } else { Stance::Standing };
        if let Some(hider) = self.hider_mut() {
            hider.shows_face = true;
        }
        Ok(What::ShowedFace { at: self.motion.position })
    }

    fn turn_disguise(&mut self, settings: &Settings, action: Action) {
        let yaw = self.figure().yaw;
        let worn = self
            .hider_mut()
            .filter(|hider| !hider.shows_face)
            .and_then(|hider| hider.disguise.as_mut());
        let Some(disguise) = worn else { return };
        let stepped = |degrees: Fx, way: Way| match way {
            Way::More => (degrees + settings.tilt_step).min(settings.max_tilt),
            Way::Less => (degrees - settings.tilt_step).max(-settings.max_tilt),
        };
        match action {
            Action::ToggleLock => disguise.locked_yaw = disguise.locked_yaw.xor(Some(yaw)),
            Action::Tilt(way) => disguise.tilt = stepped(disguise.tilt, way),
            Action::Lean(way) => disguise.lean = stepped(disguise.lean, way),
            Action::Upright => (disguise.tilt, disguise.lean) = (Fx::ZERO, Fx::ZERO),
            _ => {}
        }
    }
}
