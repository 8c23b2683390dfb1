//! From keys and mouse, frame by frame, to controls, tick by tick.

use std::collections::VecDeque;

use ph_math::Fx;
use ph_rules::{Action, Aim, Arena, Controls, Handle, Lag, PieceId, TauntId, View};
use ph_view::{Highlight, Look, Reel};

use crate::bindings::Command;
use crate::keys::Keys;

/// Asking for this is refused as out of reach, so that the key never does nothing in silence.
const NO_PIECE: PieceId = PieceId(u16::MAX);

#[derive(Default)]
pub(super) struct Hands {
    pub look: Look,
    /// Where to aim instead of along the look, when the camera is not at the eyes.
    pub converged: Option<Aim>,
    /// The taunt that the player has picked, or else a random one.
    pub taunt: Option<TauntId>,
    /// One goes out each tick, so none is lost however many fall in one frame.
    actions: VecDeque<Action>,
    /// A tap that is over before the next tick still counts.
    tapped: Vec<Command>,
    /// The moment of the last picture, in ticks.
    seen: f64,
    life: Option<(u32, Handle)>,
}

impl Hands {
    pub(super) fn press(&mut self, command: Command, arena: &Arena, highlight: Option<Highlight>) {
        self.tapped.push(command);
        self.actions.extend(match command {
            Command::Become => {
                Some(Action::Become(highlight.map_or(NO_PIECE, |highlight| highlight.piece)))
            }
            Command::Face => Some(Action::ToggleFace),
            Command::Lock => Some(Action::ToggleLock),
            Command::Tilt(way) => Some(Action::Tilt(way)),
            Command::Lean(way) => Some(Action::Lean(way)),
            Command::Upright => Some(Action::Upright),
            Command::Clone => (arena.settings().clones_per_round > 0).then_some(Action::Clone),
            Command::Taunt => Some(Action::Taunt(self.taunt)),
            Command::Reload => Some(Action::Reload),
            Command::Weapon(place) => {
                arena.settings().hunter_weapons.get(place).copied().map(Action::Hold)
            }
            Command::Bookmark => Some(Action::Bookmark),
            Command::NextTaunt => {
                let next = self.taunt.map_or(Some(0), |taunt| taunt.0.checked_add(1));
                self.taunt = next
                    .filter(|next| usize::from(*next) < arena.content().taunts.len())
                    .map(TauntId);
                None
            }
            _ => None,
        });
    }

    /// Remembers which moment is on the screen, so that shots are judged against it.
    pub(super) fn note_picture(&mut self, reel: &Reel) {
        self.seen = f64::from(reel.view().tick.0) - 1.0 + f64::from(reel.share);
    }

    /// Faces the way that a new body does. True if there is a new one.
    pub(super) fn follow_life(&mut self, view: &View) -> bool {
        let Some(body) = view.body else { return false };
        let is_new =
            self.life.replace((view.round, body.handle)) != Some((view.round, body.handle));
        if is_new {
            (self.look, self.converged) = (body.aim.into(), None);
        }
        is_new
    }

    /// The controls for the tick after `view`.
    pub(super) fn controls(&mut self, view: &View, keys: &Keys) -> Option<Controls> {
        self.follow_life(view);
        let (action, tapped) = (self.actions.pop_front(), std::mem::take(&mut self.tapped));
        if view.body.is_none() {
            return action.map(|action| Controls { action: Some(action), ..Controls::default() });
        }
        let is_down = |command| keys.is_held(command) || tapped.contains(&command);
        let push =
            |less, more| (i8::from(is_down(more)) - i8::from(is_down(less))) * Controls::FULL;
        let fire = is_down(Command::Fire);
        let lag =
            Fx::from_f64(f64::from(view.tick.0) - self.seen).filter(|_| fire).map(Lag::from_ticks);
        Some(Controls {
            forward: push(Command::Back, Command::Forward),
            right: push(Command::Left, Command::Right),
            aim: self.converged.unwrap_or(self.look.aim()),
            jump: is_down(Command::Jump),
            crouch: is_down(Command::Crouch),
            walk: is_down(Command::Walk),
            fire,
            lag: lag.unwrap_or_default(),
            action,
        })
    }
}
