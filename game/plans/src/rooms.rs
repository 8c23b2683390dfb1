//! Storeys, the ground and rooms.

use anyhow::{Context, Result, bail, ensure};
use ph_content::{Colour, Material};
use ph_math::{Fx, Vec3};
use ph_physics::Bounds;

use crate::blocks::overlap;
use crate::building::LEAF;
use crate::finish::{Finish, colour};
use crate::header::change;
use crate::site::{Rect, Site};
use crate::words::{Words, length, unknown};
use crate::{Builder, check_limit, mm};

const MAX_ROOMS: usize = 200;
const LEAST_ROOM_SIDE: Fx = Fx::ONE;
/// How far the ground reaches below its top, or below zero if its top is higher.
const GROUND_DEPTH: Fx = Fx::int(2);

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub floor: Finish,
    pub wall: Finish,
    pub ceiling: Finish,
    pub outside: Finish,
    /// Of skirting and frames.
    pub trim: Option<Finish>,
    pub height: Fx,
    pub light: Option<Colour>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            floor: Finish::plain(Material::WoodFloor),
            wall: Finish::plain(Material::Plaster),
            ceiling: Finish::plain(Material::Paint),
            outside: Finish::plain(Material::Brick),
            trim: Some(Finish::plain(Material::Paint)),
            height: Fx::int(3),
            light: Some(Colour([1000, 920, 800].map(mm))),
        }
    }
}

pub(crate) struct Room {
    pub name: String,
    pub rect: Rect,
    pub floor: Fx,
    pub style: Style,
}

impl Room {
    pub(crate) fn ceiling(&self) -> Fx {
        self.floor + self.style.height
    }

    /// Between the walls' faces.
    pub(crate) fn inside(&self) -> Rect {
        self.rect.grown(-LEAF)
    }

    /// With its half of the walls, the floor and the ceiling.
    pub(crate) fn volume(&self) -> Bounds {
        self.rect.between_heights(self.floor - LEAF, self.ceiling() + LEAF)
    }
}

pub(crate) fn storey(builder: &mut Builder, words: &mut Words) -> Result<()> {
    builder.site = Site { origin: Vec3::up(words.number()?), ..Site::default() };
    Ok(())
}

pub(crate) fn ground(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let (finish, rect) = (builder.finish(words.word()?)?, words.rect()?);
    let top = builder.site.origin.y + words.number_or("y", Fx::ZERO)?;
    let bottom = (top - LEAF).min(-GROUND_DEPTH);
    builder.building.ground.cut(&rect.between_heights(Fx::int(-8000), Fx::int(8000)))?;
    builder.building.ground.put(&rect.between_heights(bottom, top), finish)
}

pub(crate) fn deck(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let (finish, rect) = (builder.finish(words.word()?)?, words.rect()?);
    let (top, thickness) = (builder.site.origin.y, words.length_or("thick", LEAF)?);
    builder.building.slabs.put(&rect.between_heights(top - thickness, top), finish)
}

pub(crate) fn style(builder: &mut Builder, words: &mut Words) -> Result<()> {
    builder.building.style = builder.restyled(words)?;
    Ok(())
}

pub(crate) fn room(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let name = words.name()?.to_owned();
    let rect = words.rect()?;
    let style = builder.restyled(words)?;
    let is_roomy = rect.size().x.min(rect.size().z).min(style.height) >= LEAST_ROOM_SIDE;
    ensure!(is_roomy, "a room is at least {LEAST_ROOM_SIDE} m each way");
    let room = Room { name, rect, floor: builder.site.origin.y, style };
    let building = &mut builder.building;
    check_limit(building.rooms.len() + 1, MAX_ROOMS, "rooms")?;
    for other in &building.rooms {
        ensure!(other.name != room.name, "there is a room called {:?} already", room.name);
        if overlap(&other.volume(), &room.volume()) {
            let above = mm((other.ceiling() + LEAF * 2).to_milli());
            bail!("it overlaps {:?}; a room on top of that needs `storey {above}`", other.name);
        }
    }
    let (floor, ceiling) = (room.floor, room.ceiling());
    building.slabs.put(&rect.between_heights(floor - LEAF, floor), style.floor)?;
    building.slabs.put(&rect.between_heights(ceiling, ceiling + LEAF), style.ceiling)?;
    builder.site.room = Some(building.rooms.len());
    building.rooms.push(room);
    Ok(())
}

pub(crate) fn enter(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let (name, rooms) = (words.word()?, &builder.building.rooms);
    let Some(index) = rooms.iter().position(|room| room.name == name) else {
        return Err(unknown("room", name, rooms.iter().map(|room| room.name.as_str())));
    };
    let origin = Vec3::up(rooms[index].floor);
    builder.site = Site { origin, room: Some(index), ..Site::default() };
    Ok(())
}

impl Builder<'_> {
    pub(crate) fn room(&self) -> Result<&Room> {
        let index = self.site.room.context("this needs a room: write it after `room` or `in`")?;
        Ok(&self.building.rooms[index])
    }

    fn restyled(&self, words: &Words) -> Result<Style> {
        let mut style = self.building.style;
        change(&mut style.floor, self.finish_option(words, "floor")?);
        change(&mut style.wall, self.finish_option(words, "wall")?);
        change(&mut style.ceiling, self.finish_option(words, "ceiling")?);
        change(&mut style.outside, self.finish_option(words, "outside")?);
        change(&mut style.height, words.option("height", length)?);
        let unless_none = |word| Some(word).filter(|word| *word != "none");
        let trim = |word| unless_none(word).map(|word| self.finish(word)).transpose();
        change(&mut style.trim, words.option("trim", trim)?);
        let light = |word| unless_none(word).map(colour).transpose();
        change(&mut style.light, words.option("light", light)?);
        Ok(style)
    }
}
