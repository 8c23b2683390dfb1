//! Moving a hull in a straight line until it meets something.

use ph_math::{Fx, Vec3};
use smallvec::SmallVec;

use crate::{Hull, SKIN, Solid, contact::Contact};

/// A hull this close to its skin has arrived.
const ARRIVED: Fx = Fx::from_bits(1 << 14);
const MAX_ADVANCES: u32 = 12;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// How many times the swept vector the hull moved before it hit.
    pub after: Fx,
    pub contact: Contact,
}

/// The solids within reach of one move, gathered once for all of its sweeps.
pub(crate) struct Nearby<'a> {
    pub solids: SmallVec<&'a Solid, 128>,
}

impl Nearby<'_> {
    /// The first thing met while moving by `along`, up to `times` times over.
    #[inline]
    pub(crate) fn sweep(&self, hull: &Hull, feet: Vec3, along: Vec3, times: Fx) -> Option<Hit> {
        let reach = hull.bounds(feet).swept(along * times);
        let mut first: Option<Hit> = None;
        for solid in self.solids.iter().filter(|solid| solid.bounds.touches(&reach)) {
            let Some(hit) = sweep_one(hull, feet, along, times, solid) else { continue };
            // Of two things met at once, the flatter is the one to stand on.
            let order = |hit: &Hit| (hit.after, -hit.contact.normal.y);
            if first.is_none_or(|first| order(&hit) < order(&first)) {
                first = Some(hit);
            }
        }
        first
    }

    /// How far the hull can rise, up to `most`.
    pub(crate) fn headroom(&self, hull: &Hull, feet: Vec3, most: Fx) -> Fx {
        self.sweep(hull, feet, Vec3::Y, most).map_or(most, |hit| hit.after)
    }

    pub(crate) fn fits(&self, hull: &Hull, feet: Vec3) -> bool {
        !self.solids.iter().any(|solid| hull.overlaps(feet, solid))
    }
}

/// Conservative advancement. The plane through the nearest points has the whole box behind it, so
/// moving up to that plane can never enter the box, however thin it is or fast the move.
#[inline]
fn sweep_one(hull: &Hull, feet: Vec3, along: Vec3, times: Fx, solid: &Solid) -> Option<Hit> {
    let mut after = Fx::ZERO;
    let mut advances = 0;
    loop {
        let contact = Contact::between(hull, feet + along * after, solid);
        let closing = -along.dot(contact.normal);
        // Edges keep a hull less far off than faces do, so it passes the seam between two boxes.
        let room = contact.gap - if contact.is_on_a_face { SKIN } else { SKIN.half() };
        if closing <= Fx::ZERO || closing * (times - after) < room {
            return None;
        }
        if room <= ARRIVED || advances == MAX_ADVANCES {
            return Some(Hit { after, contact });
        }
        after = (after + room / closing).min(times);
        advances += 1;
    }
}
