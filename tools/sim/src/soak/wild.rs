//! A player who presses anything, and just often enough means it.

use ph_content::Weapon;
use ph_math::{Angle, Fx, Rng, Vec3};
use ph_rules::{Action, Aim, Arena, Body, Controls, Lag, PieceId, TauntId, View, Way};

use super::Draw;

const PIECES_LOOKED_AT: usize = 24;

pub(super) struct Wild {
    rng: Rng,
    held: Controls,
    /// The mean number of ticks that it holds its keys for.
    patience: u32,
}

impl Wild {
    pub(super) fn new(rng: &mut Rng) -> Self {
        let patience = rng.one_of(&[2, 12, 12, 30, 200]);
        Self { rng: Rng::from_number(rng.bits()), held: Controls::default(), patience }
    }

    pub(super) fn controls(&mut self, arena: &Arena, view: &View) -> Controls {
        self.held.action = None;
        if self.rng.one_in(self.patience) {
            self.held = any_controls(&mut self.rng);
            if let Some(body) = view.body.as_ref().filter(|_| !self.rng.one_in(4)) {
                self.mean_it(arena, view, body);
            }
        }
        self.held
    }

    /// Chance alone would hardly ever reach a piece or hit a player.
    fn mean_it(&mut self, arena: &Arena, view: &View, body: &Body) {
        let (rng, eye) = (&mut self.rng, body.eye(arena));
        if let Some(Action::Become(piece)) = &mut self.held.action {
            let some = [(); PIECES_LOOKED_AT].map(|()| rng.below(arena.pieces().len() as u32));
            let distance = |id: &PieceId| Some((arena.piece(*id)?.placed.origin - eye).length());
            *piece = some
                .map(|id| PieceId(id as u16))
                .into_iter()
                .min_by_key(distance)
                .unwrap_or(*piece);
        }
        if let Some(foe) = rng.pick(&view.sightings).filter(|other| other.side != body.side()) {
            self.held.aim = Aim::along(foe.figure.feet + Vec3::up(Fx::milli(200)) - eye);
            (self.held.forward, self.held.fire) = (Controls::FULL, true);
        }
    }
}

/// Any bits that a client could send.
fn any_controls(rng: &mut Rng) -> Controls {
    let (way, piece) = (rng.one_of(&[Way::More, Way::Less]), PieceId(rng.bits() as u16));
    let actions = [
        Action::Become(piece),
        Action::Become(piece),
        Action::Become(piece),
        Action::ToggleFace,
        Action::ToggleLock,
        Action::Tilt(way),
        Action::Lean(way),
        Action::Upright,
        Action::Taunt(rng.one_in(2).then(|| TauntId(rng.bits() as u8))),
        Action::Reload,
        Action::Hold(rng.one_of(Weapon::ALL)),
        Action::Bookmark,
        Action::Clone,
    ];
    let [yaw, pitch] = [(); 2].map(|()| Angle::from_steps(rng.bits() as i32));
    let [jump, crouch, walk, fire, rests] = [(); 5].map(|()| rng.one_in(4));
    let [forward, right] = [(); 2].map(|()| if rests { 0 } else { rng.bits() as i8 });
    let (lag, action) = (Lag(rng.bits() as u16), Some(rng.one_of(&actions)));
    Controls { forward, right, aim: Aim { yaw, pitch }, jump, crouch, walk, fire, lag, action }
}
