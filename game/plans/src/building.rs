//! The ground, floors and walls, as they are cut to fit each other.
//!
//! A room's corners are on the middle lines of its walls. Each room has its own half of every wall,
//! floor and ceiling, and cladding makes up the other half where no room adjoins.

use anyhow::Result;
use ph_content::{Colour, Light, Material};
use ph_math::{Fx, Vec3};
use ph_physics::Bounds;

use crate::blocks::{Blocks, overlap};
use crate::draft::{Body, Draft};
use crate::finish::Finish;
use crate::mm;
use crate::rooms::{Room, Style};
use crate::site::{Rect, Side};

/// Half of a wall or a floor.
pub(crate) const LEAF: Fx = mm(100);
const SKIRTING_HEIGHT: Fx = mm(140);
/// Thin enough that the game does not count it as something to hide behind.
const SKIRTING_THICKNESS: Fx = mm(14);
const LIGHT_SPACING: Fx = mm(6500);
const FITTING: Vec3 = Vec3::milli(560, 60, 560);
const FITTING_GLOW: i32 = 2;
/// Far enough down to light the ceiling as well.
const LIGHT_DROP: Fx = mm(600);

#[derive(Default)]
pub(crate) struct Building {
    pub style: Style,
    pub rooms: Vec<Room>,
    pub ground: Blocks,
    /// Floors, ceilings and decks.
    pub slabs: Blocks,
    /// What doors and windows take out of the walls.
    pub holes: Vec<Bounds>,
    /// What stairs take out of the slabs.
    pub wells: Vec<Bounds>,
    /// Frames, panes, steps and rails, which nothing cuts.
    pub fittings: Vec<(Bounds, Finish, Body)>,
    /// Rails for the edges of wells, which are wanted only if there is a floor to fall from.
    pub well_rails: Vec<(usize, Bounds, Finish)>,
    /// Doorways and landings, which `scatter` leaves free.
    pub clearways: Vec<Bounds>,
}

impl Building {
    pub(crate) fn raise(&mut self, draft: &mut Draft) -> Result<()> {
        let (mut walls, mut skirting) = (self.cladding()?, Blocks::default());
        for room in &self.rooms {
            let (floor, ceiling) = (room.floor, room.ceiling());
            if self.ground.iter().any(|(ground, _)| overlap(&ground, &room.volume())) {
                self.ground.cut(&room.rect.between_heights(floor - Fx::int(2000), ceiling))?;
            }
            for side in Side::ALL {
                let leaf = room.rect.strip(side, Fx::ZERO, LEAF);
                walls.put(&leaf.between_heights(floor, ceiling), room.style.wall)?;
                let board = room.inside().strip(side, Fx::ZERO, SKIRTING_THICKNESS);
                let board = board.between_heights(floor, floor + SKIRTING_HEIGHT);
                if let Some(trim) = room.style.trim {
                    skirting.put(&board, trim)?;
                }
            }
        }
        walls.merge();
        for hole in &self.holes {
            walls.cut(hole)?;
            skirting.cut(hole)?;
        }
        for (index, well) in self.wells.iter().enumerate() {
            if self.slabs.cut(well)? {
                let rails = self.well_rails.iter().filter(|(of, ..)| *of == index);
                self.fittings.extend(rails.map(|&(_, rail, finish)| (rail, finish, Body::Solid)));
            }
        }

        let solid = [&mut self.ground, &mut self.slabs, &mut walls].map(|all| (all, Body::Solid));
        for (blocks, body) in solid.into_iter().chain([(&mut skirting, Body::Ghost)]) {
            blocks.merge();
            blocks.iter().try_for_each(|(bounds, finish)| draft.fill(&bounds, finish, body))?;
        }
        for (bounds, finish, body) in &self.fittings {
            draft.fill(bounds, *finish, *body)?;
        }
        self.rooms.iter().try_for_each(|room| self.light(room, draft))
    }

    fn cladding(&self) -> Result<Blocks> {
        let mut cladding = Blocks::default();
        for room in &self.rooms {
            let Bounds { min, max } = room.volume();
            for side in Side::ALL {
                let leaf = room.rect.grown(LEAF).strip(side, Fx::ZERO, LEAF);
                cladding.put(&leaf.between_heights(min.y, max.y), room.style.outside)?;
            }
        }
        let ground = self.ground.iter().map(|(bounds, _)| bounds);
        for taken in self.rooms.iter().map(Room::volume).chain(ground) {
            cladding.cut(&taken)?;
        }
        Ok(cladding)
    }

    /// Hangs lights evenly, except where a stair has taken the ceiling away.
    fn light(&self, room: &Room, draft: &mut Draft) -> Result<()> {
        let Some(colour) = room.style.light else { return Ok(()) };
        let size = room.rect.size();
        let [across, down] = [size.x, size.z].map(|side| (side / LIGHT_SPACING).ceil());
        let tint = Colour(colour.0.map(|part| part * FITTING_GLOW));
        let range = mm(((size.x / across).max(size.z / down) + room.style.height).to_milli());
        for (x, z) in (0..down).flat_map(|z| (0..across).map(move |x| (x, z))) {
            let share = |nth: i32, count: i32| Fx::ratio(2 * nth + 1, 2 * count);
            let spot = room.rect.share(share(x, across), share(z, down));
            let plate = Rect::between(spot, spot).grown(FITTING.x.half());
            let fitting = plate.between_heights(room.ceiling() - FITTING.y, room.ceiling());
            if self.wells.iter().all(|well| !overlap(well, &fitting)) {
                draft.fill(&fitting, Finish { material: Material::Flat, tint }, Body::Ghost)?;
                draft.add_light(Light {
                    at: spot + Vec3::up(room.ceiling() - LIGHT_DROP),
                    range: range.clamp(Fx::int(7), Fx::int(12)),
                    energy: Fx::ONE,
                    colour,
                })?;
            }
        }
        Ok(())
    }
}
