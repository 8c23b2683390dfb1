//! Sliding along walls, climbing steps and keeping to the ground.

use ph_math::{Fx, Vec3};

use crate::contact::{Contact, WALKABLE};
use crate::sweep::{Hit, Nearby};
use crate::{Hull, SKIN};

const MAX_SLIDES: usize = 4;
/// A slide leaves its wall by this much, or rounding would have it meet the same wall again.
const PART_FROM_WALL: Fx = Fx::from_bits(1 << 8);
/// Normals within about 2° of each other are one wall, met on two sides of a seam.
const SAME_WALL: Fx = Fx::ratio(9995, 10_000);
/// A round foot holds on a rim until it has all but left it. So a jump catches a ledge that is
/// almost a radius above the feet, which gets a person out of a swimming pool.
const ON_A_RIM: Fx = Fx::milli(50);

/// Where a hull stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footing {
    /// Where the feet are.
    pub feet: Vec3,
    /// The height of what holds it up, or `None` in the air. On a rim that is above the feet.
    pub floor: Option<Fx>,
}

/// A move that has been made, and what is left of its velocity.
#[derive(Clone, Copy)]
pub(crate) struct Moved {
    pub to: Footing,
    pub velocity: Vec3,
}

impl Contact {
    fn holds(&self) -> bool {
        self.normal.y >= WALKABLE || (self.on_top && self.normal.y >= ON_A_RIM)
    }
}

impl Nearby<'_> {
    /// Moves a standing hull along the ground by `delta`. It may end in the air, past a ledge.
    pub(crate) fn walk(
        &self,
        hull: &Hull,
        feet: Vec3,
        floor: Fx,
        delta: Vec3,
        velocity: Vec3,
    ) -> Moved {
        let stride = |from: Vec3, drop: Fx| {
            let slide = self.slide_level(hull, from, delta, velocity, floor + hull.step);
            let to = self.settle(hull, slide.feet, floor, drop);
            (Moved { to, velocity: slide.velocity }, slide.ledge)
        };
        let (level, ledge) = stride(feet, hull.step);
        let Some(ledge) = ledge else { return level };

        // Rise only as far as the ledge needs, or the head would catch on a lintel.
        let rise = self.headroom(hull, feet, ledge - feet.y);
        let (stepped, _) = stride(feet + Vec3::up(rise), hull.step + rise);
        let progress = |moved: &Moved| (moved.to.feet - feet).dot(delta);
        let is_better = stepped.to.floor.is_some() && progress(&stepped) > progress(&level);
        if is_better { stepped } else { level }
    }

    /// Lowers a hull by up to `drop` onto something within a step of the height `floor`.
    pub(crate) fn settle(&self, hull: &Hull, feet: Vec3, floor: Fx, drop: Fx) -> Footing {
        let hit = self.sweep(hull, feet, -Vec3::Y, drop + SKIN).filter(|hit| {
            let is_a_step = (hit.contact.height - floor).abs() <= hull.step + SKIN;
            hit.contact.normal.y >= WALKABLE || (is_a_step && hit.contact.holds())
        });
        let Some(Hit { after, contact }) = hit else { return Footing { feet, floor: None } };
        let mut feet = feet - Vec3::up(after);
        // Coming over a rim can leave the feet a hair below a level floor. Put them exactly on it.
        if contact.normal == Vec3::Y && feet.y != contact.height {
            let rise = contact.height - feet.y;
            feet.y += if rise > Fx::ZERO { self.headroom(hull, feet, rise) } else { rise };
        }
        Footing { feet, floor: Some(contact.height) }
    }

    /// Slides over the ground: up what is walkable, and along the rest as if it were a wall.
    fn slide_level(
        &self,
        hull: &Hull,
        feet: Vec3,
        mut delta: Vec3,
        velocity: Vec3,
        highest_ledge: Fx,
    ) -> LevelSlide {
        let mut slide = LevelSlide { feet, velocity, ledge: None };
        let mut walls = Walls::against(delta);
        for _ in 0..MAX_SLIDES {
            let Some(contact) = self.advance(hull, &mut slide.feet, &mut delta) else { break };
            let normal = contact.normal;
            if normal.y >= WALKABLE {
                delta.y = PART_FROM_WALL - delta.flat().dot(normal) / normal.y;
                continue;
            }
            if contact.height <= highest_ledge + SKIN {
                slide.ledge = slide.ledge.max(Some(contact.height));
            }
            let wall = if normal.y == Fx::ZERO { normal } else { normal.flat().normalized() };
            (delta, slide.velocity) = walls.deflect(wall, delta.flat(), slide.velocity);
        }
        slide
    }

    /// Moves a hull through the air by `delta`, sliding along what it meets until it lands.
    pub(crate) fn fly(
        &self,
        hull: &Hull,
        from: Vec3,
        mut delta: Vec3,
        mut velocity: Vec3,
    ) -> Moved {
        let fall = -delta.y;
        let mut to = Footing { feet: from, floor: None };
        let mut walls = Walls::against(delta);
        for _ in 0..MAX_SLIDES {
            let Some(contact) = self.advance(hull, &mut to.feet, &mut delta) else { break };
            if contact.normal.y >= WALKABLE || (fall > Fx::ZERO && contact.holds()) {
                return self.walk(hull, to.feet, contact.height, delta.flat(), velocity.flat());
            }
            (delta, velocity) = walls.deflect(contact.normal, delta, velocity);
        }
        // Wedged between steep sides. That must count as standing, or it could never jump out.
        if walls.count >= 2 && fall > SKIN && from.y - to.feet.y < fall / 8 {
            to.floor = Some(to.feet.y);
            velocity.y = Fx::ZERO;
        }
        Moved { to, velocity }
    }

    /// Moves `feet` as far along `delta` as they get, and leaves the rest in `delta`.
    #[inline]
    fn advance(&self, hull: &Hull, feet: &mut Vec3, delta: &mut Vec3) -> Option<Contact> {
        if *delta == Vec3::ZERO {
            return None;
        }
        let hit = self.sweep(hull, *feet, *delta, Fx::ONE);
        let made = hit.map_or(*delta, |hit| *delta * hit.after);
        *feet += made;
        *delta -= made;
        hit.map(|hit| hit.contact)
    }
}

struct LevelSlide {
    feet: Vec3,
    velocity: Vec3,
    /// The highest thing in the way that could be stepped onto.
    ledge: Option<Fx>,
}

/// The planes that one slide has met.
struct Walls {
    /// The move before anything turned it aside.
    wanted: Vec3,
    normals: [Vec3; MAX_SLIDES],
    count: usize,
}

impl Walls {
    fn against(wanted: Vec3) -> Self {
        Self { wanted, normals: Default::default(), count: 0 }
    }

    /// Takes from a move and its velocity what would go into the new wall or an earlier one.
    fn deflect(&mut self, wall: Vec3, delta: Vec3, velocity: Vec3) -> (Vec3, Vec3) {
        let along_wall = |v: Vec3| v - wall * v.dot(wall).min(Fx::ZERO);
        let (earlier, slid) = (&self.normals[..self.count], along_wall(delta));
        let enters = |v: Vec3, normal: &Vec3| v.dot(*normal) < -PART_FROM_WALL;
        // Going by the wanted move too keeps a hull from rocking to and fro in a wide corner.
        let corners =
            |normal: &&Vec3| enters(slid, normal) || enters(along_wall(self.wanted), normal);
        let is_another = |normal: &&Vec3| normal.dot(wall) < SAME_WALL;
        let deflected = match earlier.iter().filter(is_another).find(corners) {
            None => (slid + wall * PART_FROM_WALL, along_wall(velocity)),
            Some(&other) => {
                let crease = wall.cross(other).normalized();
                let slid = crease * delta.dot(crease);
                if slid == Vec3::ZERO || earlier.iter().any(|normal| enters(slid, normal)) {
                    (Vec3::ZERO, Vec3::ZERO)
                } else {
                    (slid + (wall + other) * PART_FROM_WALL, crease * velocity.dot(crease))
                }
            }
        };
        self.normals[self.count] = wall;
        self.count += 1;
        deflected
    }
}
