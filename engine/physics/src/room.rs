//! Finding room for a hull that changes size.

use ph_math::{Angle, Fx, Vec3};

use crate::{Footing, Hull, Space};

const COMPASS_POINTS: i32 = 8;

/// Where a hull can change from `old` to `new`: in place, or else at the eight compass points at
/// each of `distances` in turn. Such a spot counts only if it has a floor and a clear way to it.
pub fn find_room<T>(
    space: &Space<T, impl Fn(&T) -> bool>,
    old: &Hull,
    new: &Hull,
    from: Footing,
    distances: &[Fx],
) -> Option<Footing> {
    let furthest = distances.iter().copied().max().unwrap_or(Fx::ZERO);
    let margin = Vec3::new(furthest, new.step * 2, furthest);
    let nearby = space.within(new.bounds(from.feet).grown(margin));
    if nearby.fits(new, from.feet) {
        return Some(from);
    }

    // This fits inside both hulls, so where it can go, the one can turn into the other.
    let core =
        Hull { radius: old.radius.min(new.radius), height: old.height.min(new.height), ..*new };
    let floor = from.floor.unwrap_or(from.feet.y);
    // Rising a step first finds room on a stair, or on the rim of something low.
    let rises = [Fx::ZERO, nearby.headroom(&core, from.feet, new.step)];
    let try_spot = |offset: Vec3| {
        rises.into_iter().find_map(|rise| {
            let start = from.feet + Vec3::up(rise);
            let is_clear = nearby.fits(new, start + offset)
                && nearby.sweep(&core, start, offset, Fx::ONE).is_none();
            let footing =
                is_clear.then(|| nearby.settle(new, start + offset, floor, rise + new.step))?;
            footing.floor.map(|_| footing)
        })
    };
    let ring = |&distance: &Fx| {
        let yaw = |point| Angle::degrees(point * 360 / COMPASS_POINTS);
        (0..COMPASS_POINTS).map(move |point| Vec3::looking(yaw(point), Angle::ZERO) * distance)
    };
    std::iter::once(Vec3::ZERO).chain(distances.iter().flat_map(ring)).find_map(try_spot)
}
