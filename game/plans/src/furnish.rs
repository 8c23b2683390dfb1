//! Placing furniture and groups.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use ph_content::PropKind;
use ph_math::{Angle, Fx, Rng, Rotation, Vec3};

use crate::draft::rounded;
use crate::site::{Rect, Side, Site};
use crate::statements::Line;
use crate::words::{Words, amount, number, unknown};
use crate::{Builder, mm};

const PREFIXES: [&str; 3] = ["", "furniture_", "nature_"];
const MAX_GROUP_DEPTH: usize = 8;
/// A floor is looked for from this far above the storey, so that a low platform counts as one.
pub(crate) const FLOOR_SEARCH: Fx = mm(500);
/// Clears skirting, frames and sills.
const WALL_GAP: Fx = mm(50);
const TABLE_GAP: Fx = mm(40);

/// Something that other things are placed on, beside or around.
#[derive(Clone, Copy)]
pub(crate) struct Host {
    /// The middle of its base.
    pub at: Vec3,
    pub yaw: Angle,
    pub size: Vec3,
}

impl Host {
    fn locate(&self, local: Vec3) -> Vec3 {
        self.at + Rotation::from_yaw(self.yaw).apply(local)
    }
}

#[derive(Clone)]
enum Thing<'a> {
    Prop(&'a PropKind),
    Group(String, Rc<[Line]>),
    /// A `-` in a list, which leaves its place empty.
    Nothing,
}

#[derive(Clone, Copy)]
enum Height {
    OnTheFloor,
    /// On whatever is first below this height.
    Dropped(Fx),
    Exactly(Fx),
}

/// Where one thing goes.
struct Spot {
    at: Vec3,
    yaw: Angle,
    height: Height,
    /// The point is where its back goes, and not its middle.
    is_by_its_back: bool,
}

pub(crate) fn put(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let (things, at) = (words.word()?, words.spot()?);
    builder.place_at(things, vec![at], words)
}

pub(crate) fn row(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let things = words.word()?;
    let from = words.spot()?;
    let to = words.spot()?;
    let count = words.count()?;
    builder.place_at(things, shares(count).map(|share| from.lerp(to, share)).collect(), words)
}

pub(crate) fn grid(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let (things, rect) = (words.word()?, Rect::between(words.spot()?, words.spot()?));
    let (across, down) = (words.count()?, words.count()?);
    let points = shares(down).flat_map(|z| shares(across).map(move |x| rect.share(x, z)));
    builder.place_at(things, points.collect(), words)
}

pub(crate) fn against(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let side = words.side()?;
    let things = words.word()?;
    let site = builder.site;
    let (gap, height) = (words.number_or("gap", WALL_GAP)?, builder.height(words)?);
    let walls = if site.depth == 0 {
        builder.room()?.inside()
    } else {
        ensure!(side == Side::North, "a group has one wall: north, which is where its z is 0");
        Rect::between(Vec3::milli(-100_000, 0, 0), Vec3::milli(100_000, 0, 1000))
    };
    let [from, to] = walls.extent(side);
    let spots = words.all(|words| {
        let at = words.number()?;
        let [least, most] = [from, to].map(|end| mm(end.to_milli()));
        ensure!((from..=to).contains(&at), "that wall runs from {least} to {most}, not to {at}");
        let at = site.locate(walls.on_side(side, at) - side.outwards() * gap);
        Ok(Spot { at, yaw: site.yaw + side.opposite().yaw(), height, is_by_its_back: true })
    })?;
    builder.hosts = builder.place(things, spots, words)?;
    Ok(())
}

pub(crate) fn on(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let things = words.word()?;
    let offset = if words.is_empty() { Vec3::ZERO } else { words.spot()? };
    builder.place_by_hosts(things, &[(offset, words.facing()?)], true, words)
}

pub(crate) fn beside(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let (things, offset) = (words.word()?, words.spot()?);
    builder.place_by_hosts(things, &[(offset, words.facing()?)], false, words)
}

pub(crate) fn around(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let (things, count) = (words.word()?, words.count()? as i32);
    let (table, gap) = (builder.last_hosts()?[0].size, words.number_or("gap", TABLE_GAP)?);
    let depth_of =
        |thing: &Thing| if let Thing::Prop(kind) = thing { kind.size.z } else { Fx::ZERO };
    let depth = builder.things(things)?.iter().map(depth_of).fold(Fx::ZERO, Fx::max);
    let reach = table.map(|side| (side + depth).half() + gap);
    let seat = |nth: i32| {
        if table.x < table.z * mm(1300) {
            let bearing = Angle::degrees(90 + nth * 360 / count);
            let (sin, cos) = bearing.sin_cos();
            return (Vec3::new(reach.x * sin, Fx::ZERO, reach.z * cos), bearing + Angle::HALF);
        }
        // Along the two long sides, as at a dining table.
        let (side, each) = ([Side::North, Side::South][nth as usize % 2], (count + 1) / 2);
        let along = table.x * (Fx::ratio(nth / 2 * 2 + 1, each * 2) - Fx::HALF);
        (Vec3::X * along + side.outwards() * reach.z, side.opposite().yaw())
    };
    builder.place_by_hosts(things, &(0..count).map(seat).collect::<Vec<_>>(), false, words)
}

/// From 0 to 1 in even steps. One alone is in the middle.
fn shares(count: u32) -> impl Iterator<Item = Fx> {
    let last = count as i32 - 1;
    (0..=last).map(move |nth| if last == 0 { Fx::HALF } else { Fx::ratio(nth, last) })
}

impl<'a> Builder<'a> {
    /// A prop by its id, which may be without `furniture_` or `nature_`.
    pub(crate) fn kind_named(&self, name: &str) -> Option<&'a PropKind> {
        PREFIXES.iter().find_map(|prefix| self.library.prop(&format!("{prefix}{name}")))
    }

    pub(crate) fn prop_names(&self) -> impl Iterator<Item = &str> {
        let ids = self.library.props().map(|kind| &kind.id);
        ids.flat_map(|id| PREFIXES.iter().filter_map(move |prefix| id.strip_prefix(prefix)))
    }

    fn things(&self, list: &str) -> Result<Vec<Thing<'a>>> {
        let thing = |name: &str| match (self.groups.get(name), self.kind_named(name)) {
            (Some(lines), _) => Ok(Thing::Group(name.into(), lines.clone())),
            (_, Some(kind)) => Ok(Thing::Prop(kind)),
            _ if name == "-" => Ok(Thing::Nothing),
            _ => {
                let groups = self.groups.keys().map(String::as_str);
                Err(unknown("prop or group", name, groups.chain(self.prop_names())))
            }
        };
        list.split(',').map(thing).collect()
    }

    fn height(&self, words: &Words) -> Result<Height> {
        let floor = self.site.origin.y;
        match (words.option("y", number)?, words.option("from", number)?) {
            (Some(_), Some(_)) => anyhow::bail!("give y= or from=, and not both"),
            (Some(y), _) => Ok(Height::Exactly(floor + y)),
            (_, Some(from)) => Ok(Height::Dropped(floor + from)),
            _ => Ok(Height::OnTheFloor),
        }
    }

    fn last_hosts(&self) -> Result<&[Host]> {
        ensure!(!self.hosts.is_empty(), "this must follow a line that places a prop or a box");
        Ok(&self.hosts)
    }

    fn place_at(&mut self, things: &str, points: Vec<Vec3>, words: &mut Words) -> Result<()> {
        let (site, height) = (self.site, self.height(words)?);
        let yaw = site.yaw + words.facing()?;
        let spot = |at| Spot { at: site.locate(at), yaw, height, is_by_its_back: false };
        self.hosts = self.place(things, points.into_iter().map(spot).collect(), words)?;
        Ok(())
    }

    fn place_by_hosts(
        &mut self,
        things: &str,
        offsets: &[(Vec3, Angle)],
        is_on_top: bool,
        words: &Words,
    ) -> Result<()> {
        self.spend(self.hosts.len() * offsets.len())?;
        let spots = self.last_hosts()?.iter().flat_map(|host| {
            let top = Height::Dropped(host.at.y + host.size.y + mm(20));
            offsets.iter().map(move |&(offset, yaw)| Spot {
                at: host.locate(offset),
                yaw: host.yaw + yaw,
                height: if is_on_top { top } else { Height::OnTheFloor },
                is_by_its_back: false,
            })
        });
        self.place(things, spots.collect(), words)?;
        Ok(())
    }

    /// Puts the things of a list in the spots, in turn, and returns the props among them.
    fn place(&mut self, things: &str, spots: Vec<Spot>, words: &Words) -> Result<Vec<Host>> {
        self.spend(spots.len())?;
        let (things, mut hosts) = (self.things(things)?, Vec::new());
        let paints = words.option("paint", |word| self.finishes(word))?.unwrap_or_default();
        let askew = words.option("askew", amount)?.unwrap_or_default();
        for (index, (spot, thing)) in spots.iter().zip(things.iter().cycle()).enumerate() {
            let yaw = spot.yaw + Angle::from_degrees(chance_at(spot.at).between(-askew, askew));
            match thing {
                Thing::Nothing => {}
                Thing::Prop(kind) => {
                    let forwards = kind.size.z.half() * i32::from(spot.is_by_its_back);
                    let middle = spot.at + Rotation::from_yaw(spot.yaw).apply(Vec3::Z * forwards);
                    let at = self.rest(middle, spot.height)?;
                    self.draft.add_piece(kind, at, yaw)?;
                    hosts.push(Host { at, yaw, size: kind.size });
                }
                Thing::Group(name, lines) => {
                    let paint = paints.iter().cycle().nth(index).copied().or(self.site.paint);
                    // A group's origin may well be in a wall, or in another group's box.
                    let origin = self.rest(spot.at, spot.height).unwrap_or(spot.at);
                    let depth = self.site.depth + 1;
                    self.run_group(lines, Site { origin, yaw, paint, depth, ..self.site })
                        .with_context(|| format!("in the group {name:?}"))?;
                }
            }
        }
        Ok(hosts)
    }

    fn run_group(&mut self, lines: &[Line], site: Site) -> Result<()> {
        ensure!(
            site.depth <= MAX_GROUP_DEPTH,
            "groups are over the limit of {MAX_GROUP_DEPTH} deep"
        );
        let outer = (std::mem::replace(&mut self.site, site), std::mem::take(&mut self.hosts));
        lines.iter().try_for_each(|line| self.run(line))?;
        (self.site, self.hosts) = outer;
        Ok(())
    }

    fn rest(&self, at: Vec3, height: Height) -> Result<Vec3> {
        let (from, rest) = match height {
            Height::Exactly(y) => return Ok(Vec3 { y, ..at }),
            Height::Dropped(y) => (y, self.draft.anything_below(Vec3 { y, ..at })),
            Height::OnTheFloor => {
                let y = at.y + FLOOR_SEARCH;
                (y, self.draft.floor_below(Vec3 { y, ..at }))
            }
        };
        let Vec3 { x, z, .. } = rounded(at);
        let y = rest.with_context(|| format!("there is nothing to stand on at {x} {z}"))?.height;
        ensure!(y < from, "{x} {z} is inside something solid; move it, or give from= or y=");
        Ok(Vec3 { y, ..at })
    }
}

/// Chance that depends on the place alone, so that editing one line changes no other.
pub(crate) fn chance_at(at: Vec3) -> Rng {
    Rng::from_number(((at.x.to_milli() as u64) << 32) ^ at.z.to_milli() as u64)
}
