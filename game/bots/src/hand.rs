//! Aim that moves like a hand: it speeds up, slows down, and is never quite on the mark.

use ph_math::{Angle, Fx, Rng, Vec3};
use ph_rules::Aim;

/// A spring and a damper, for each tick. A flick takes about a third of a second.
const PULL: Fx = Fx::milli(70);
const DRAG: Fx = Fx::milli(450);
/// The ticks by which this spring trails a steadily moving target.
pub(crate) const TRAILS_BY_TICKS: i32 = 6;
const MAX_TURN_PER_TICK: Angle = Angle::degrees(11);
const MAX_ERROR: Angle = Angle::from_degrees(Fx::milli(700));
const TICKS_PER_ERROR: u32 = 24;

#[derive(Default)]
pub(crate) struct Hand {
    /// Yaw and pitch, in steps of an angle for each tick.
    speed: [Fx; 2],
    error: [Angle; 2],
    ticks_to_next_error: u32,
}

impl Hand {
    /// Moves one tick towards `look`, or else comes to rest.
    pub(crate) fn turn(
        &mut self,
        aim: Aim,
        look: Option<Vec3>,
        hurried_error: Option<Angle>,
        rng: &mut Rng,
    ) -> Aim {
        if self.ticks_to_next_error == 0 {
            let most = hurried_error.unwrap_or(MAX_ERROR).steps();
            self.error =
                [(); 2].map(|()| Angle::from_steps(rng.below(2 * most as u32) as i32 - most));
            self.ticks_to_next_error = TICKS_PER_ERROR;
        }
        self.ticks_to_next_error -= 1;

        let off = look.map(Aim::along).map_or([Angle::ZERO; 2], |wanted| {
            [wanted.yaw + self.error[0] - aim.yaw, wanted.pitch + self.error[1] - aim.pitch]
        });
        let fastest = Fx::int(MAX_TURN_PER_TICK.steps());
        let [yaw, pitch] = [0, 1].map(|axis| {
            let speed = &mut self.speed[axis];
            *speed = (*speed + PULL * off[axis].steps() - DRAG * *speed).clamp(-fastest, fastest);
            Angle::from_steps(speed.round())
        });
        Aim { yaw: aim.yaw + yaw, pitch: aim.pitch + pitch }.limited()
    }
}
