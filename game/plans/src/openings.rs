//! Doors and windows. Each goes through both halves of its wall, and a frame lines it.

use anyhow::{Result, bail, ensure};
use ph_content::{Material, Problem};
use ph_math::{Angle, Fx, Rotation, Vec3};
use ph_physics::{Bounds, Solid};
use ph_rules::PERSON;

use crate::blocks::overlap;
use crate::building::LEAF;
use crate::draft::{Body, Draft, MAX_BOXES, rounded};
use crate::finish::Finish;
use crate::overlap::depth;
use crate::site::{Rect, Side};
use crate::words::{Words, amount};
use crate::{Builder, check_limit, mm};

const FRAME: Fx = mm(80);
/// How far each part reaches from the middle of the wall.
const FRAME_REACH: Fx = mm(124);
const SILL_REACH: Fx = mm(146);
const PANE_REACH: Fx = mm(12);
const BAR_REACH: Fx = mm(26);
const CLEARWAY_REACH: Fx = mm(1500);
const WIDEST_PANE: Fx = mm(1500);
const CURTAIN_WIDTH: Fx = mm(400);

/// The clear space of a door or a window.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    line: usize,
    is_a_way: bool,
    /// The middle of its lower edge.
    foot: Vec3,
    side: Side,
    half: Fx,
    height: Fx,
    trim: Option<Finish>,
}

impl Gap {
    /// A box measured from the foot: along the wall, upwards, and outwards through it.
    fn part(&self, along: [Fx; 2], up: [Fx; 2], out: [Fx; 2]) -> Bounds {
        let [a, b] = [0, 1]
            .map(|i| self.foot + self.side.along() * along[i] + self.side.outwards() * out[i]);
        Rect::between(a, b).between_heights(self.foot.y + up[0], self.foot.y + up[1])
    }

    fn clear(&self) -> Bounds {
        self.part(either_way(self.half), [Fx::ZERO, self.height], either_way(LEAF))
    }

    fn noun(&self) -> &'static str {
        if self.is_a_way { "door" } else { "window" }
    }

    /// Two rooms may each ask for the one between them.
    fn is_twin_of(&self, other: &Self) -> bool {
        self.side == other.side.opposite()
            && (self.is_a_way, self.half, self.height) == (other.is_a_way, other.half, other.height)
            && self.foot.is_within(mm(1), other.foot)
    }

    /// A warning, if a box leaves no room to step through its middle, or a wall none to look through.
    pub(crate) fn blockage(&self, draft: &Draft) -> Option<Problem> {
        let (up, out) = if self.is_a_way {
            ([PERSON.step, PERSON.height].map(|y| y.min(self.height)), LEAF + PERSON.radius * 2)
        } else {
            ([self.height.half(), self.height], LEAF * 3)
        };
        let Bounds { min, max } =
            self.part(either_way(self.half.min(PERSON.radius)), up, either_way(out));
        let space = Solid::new(min.lerp(max, Fx::HALF), max - min, Rotation::from_yaw(Angle::ZERO));
        // A window has its own pane and bars in it.
        let is_glazing = |solid: &Solid| {
            !self.is_a_way && (solid.centre() - self.foot).dot(self.side.outwards()).abs() < mm(10)
        };
        let is_blocked = draft.boxes.iter().any(|(each, solid)| {
            each.solid
                && each.visible
                && solid.bounds().touches(&space.bounds())
                && depth(solid, &space) > mm(5)
                && !is_glazing(solid)
        });
        let Vec3 { x, z, .. } = rounded(self.foot);
        is_blocked.then(|| Problem {
            place: format!("line {}", self.line),
            cause: format!(
                "the {} at {x} {z} opens onto something solid; \
                 if that is the next room's wall, give the two rooms one line",
                self.noun()
            ),
        })
    }
}

fn either_way(reach: Fx) -> [Fx; 2] {
    [-reach, reach]
}

pub(crate) fn door(builder: &mut Builder, words: &mut Words) -> Result<()> {
    builder.doorways(words, mm(1500), mm(2400))
}

pub(crate) fn opening(builder: &mut Builder, words: &mut Words) -> Result<()> {
    builder.doorways(words, mm(3000), mm(2600))
}

pub(crate) fn window(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let sill = words.option("sill", amount)?.unwrap_or(mm(1100)).max(FRAME);
    let curtains = builder.finish_option(words, "curtains")?;
    for gap in builder.gaps(words, mm(1800), mm(1400), sill)? {
        let half = gap.half;
        let height = gap.height;
        let upright = [Fx::ZERO, gap.height];
        builder.pierce(&gap, FRAME);
        let mut fit = |bounds, finish, body| builder.building.fittings.push((bounds, finish, body));
        let pane = gap.part(either_way(half), upright, either_way(PANE_REACH));
        fit(pane, Finish::plain(Material::Glass), Body::Solid);
        if let Some(trim) = gap.trim {
            let (wide, deep) = (either_way(half + FRAME), either_way(SILL_REACH));
            fit(gap.part(wide, [-FRAME, Fx::ZERO], deep), trim, Body::Solid);
            let panes = (half * 2 / WIDEST_PANE).ceil();
            for at in (1..panes).map(|bar| half * 2 * bar / panes - half) {
                let bar =
                    gap.part([at - BAR_REACH, at + BAR_REACH], upright, either_way(BAR_REACH));
                fit(bar, trim, Body::Solid);
            }
        }
        for (cloth, sign) in curtains.into_iter().flat_map(|cloth| [(cloth, -1), (cloth, 1)]) {
            let along = [half - FRAME, half - FRAME + CURTAIN_WIDTH].map(|at| at * sign);
            let (up, out) = ([-sill.min(mm(300)), height + FRAME * 2], [-LEAF, -mm(160)]);
            fit(gap.part(along, up, out), cloth, Body::Ghost);
        }
    }
    Ok(())
}

impl Builder<'_> {
    fn doorways(&mut self, words: &mut Words, width: Fx, height: Fx) -> Result<()> {
        for gap in self.gaps(words, width, height, Fx::ZERO)? {
            self.pierce(&gap, Fx::ZERO);
            let way =
                gap.part(either_way(gap.half), [Fx::ZERO, gap.height], either_way(CLEARWAY_REACH));
            self.building.clearways.push(way);
        }
        Ok(())
    }

    /// Only a window has a sill.
    fn gaps(&mut self, words: &mut Words, width: Fx, height: Fx, sill: Fx) -> Result<Vec<Gap>> {
        let room = self.room()?;
        let side = words.side()?;
        let line = words.line.number;
        let half = words.length_or("width", width)?.half();
        let height = words.length_or("height", height)?;
        check_limit(self.building.fittings.len() + self.building.holes.len(), MAX_BOXES, "boxes")?;
        ensure!(
            sill + height + FRAME <= room.style.height + mm(1),
            "with its frame it is taller than the room, which is {} m; give a lower height=",
            room.style.height
        );
        let [from, to] = room.rect.extent(side);
        let gaps = words.all(|words| {
            let (at, margin) = (words.number()?, half + FRAME + LEAF - mm(1));
            ensure!(
                from + margin <= at && at <= to - margin,
                "at {at} it does not fit in that wall of {:?}, which runs from {from} to {to}",
                room.name
            );
            let foot = room.rect.on_side(side, at) + Vec3::up(room.floor + sill);
            Ok(Gap {
                line,
                is_a_way: sill == Fx::ZERO,
                foot,
                side,
                half,
                height,
                trim: room.style.trim,
            })
        })?;
        for gap in &gaps {
            let clear = gap.clear();
            let clashes = |other: &&Gap| overlap(&other.clear(), &clear) && !gap.is_twin_of(other);
            if let Some(other) = self.gaps.iter().find(clashes) {
                let at = rounded(gap.foot).dot(side.along());
                bail!("at {at} it overlaps the {} of line {}", other.noun(), other.line);
            }
            self.gaps.push(*gap);
        }
        Ok(gaps)
    }

    /// Cuts the hole, with `below` to spare for a sill, and frames its sides and top.
    fn pierce(&mut self, gap: &Gap, below: Fx) {
        let half = gap.half;
        let top = gap.height;
        let deep = either_way(FRAME_REACH);
        let Some(trim) = gap.trim else {
            return self.building.holes.push(gap.part(either_way(half), [Fx::ZERO, top], deep));
        };
        let wide = either_way(half + FRAME);
        self.building.holes.push(gap.part(wide, [-below, top + FRAME], deep));
        let jambs =
            [-1, 1].map(|sign| gap.part([half * sign, wide[1] * sign], [Fx::ZERO, top], deep));
        for part in jambs.into_iter().chain([gap.part(wide, [top, top + FRAME], deep)]) {
            self.building.fittings.push((part, trim, Body::Solid));
        }
    }
}
