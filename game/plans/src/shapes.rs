//! Boxes, lights, and the things that follow a line: walls, hedges, fences and paths.

use anyhow::{Result, ensure};
use ph_content::{Colour, Light, Material};
use ph_math::{Angle, Fx, Vec3};

use crate::draft::Body;
use crate::finish::{Finish, colour};
use crate::furnish::Host;
use crate::site::Side;
use crate::words::{Words, amount};
use crate::{Builder, mm};

const POST: Fx = mm(120);
const POST_SPACING: Fx = mm(2600);
const PATH_THICKNESS: Fx = mm(6);
const BOUNDARY_HEIGHT: Fx = Fx::int(60);
const BOUNDARY_DEPTH: Fx = Fx::int(10);

pub(crate) fn raw_box(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let body = match (words.flag("ghost"), words.flag("hidden")) {
        (true, false) => Body::Ghost,
        (false, true) => Body::Hidden,
        (false, false) => Body::Solid,
        (true, true) => anyhow::bail!("a box that is both ghost and hidden is nothing"),
    };
    let (finish, base) = (builder.finish(words.word()?)?, words.point()?);
    let size = Vec3::new(words.length()?, words.length()?, words.length()?);
    let yaw = words.facing()?;
    builder.hosts = vec![Host { at: builder.site.locate(base), yaw: builder.site.yaw + yaw, size }];
    builder.stand_box(base, size, yaw, finish, body)
}

pub(crate) fn wall(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let finish = builder.finish(words.word()?)?;
    builder.solid_line(words, finish, mm(1000), mm(300))
}

pub(crate) fn hedge(builder: &mut Builder, words: &mut Words) -> Result<()> {
    builder.solid_line(words, Finish::plain(Material::Hedge), mm(1600), mm(900))
}

pub(crate) fn path(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let (finish, width) = (builder.finish(words.word()?)?, words.length_or("width", mm(1600))?);
    let section = Section { width, bottom: Fx::ZERO, top: PATH_THICKNESS };
    builder.follow(&corners(words)?, &section, finish, Body::Ghost)
}

pub(crate) fn fence(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let (finish, height) = (builder.finish(words.word()?)?, words.length_or("height", mm(1050))?);
    let corners = corners(words)?;
    let rail = |top, width| Section { width, bottom: top - mm(90), top };
    builder.follow(&corners, &rail(height, mm(80)), finish, Body::Solid)?;
    match builder.finish_option(words, "panel")? {
        Some(panel) => {
            let section = Section { bottom: Fx::ZERO, ..rail(height - mm(90), mm(40)) };
            builder.follow(&corners, &section, panel, Body::Solid)?;
        }
        None => builder.follow(&corners, &rail(height.half(), mm(50)), finish, Body::Solid)?,
    }
    let post = Vec3::new(POST, height + mm(60), POST);
    let is_closed = corners.first() == corners.last();
    for (index, ends) in corners.windows(2).enumerate() {
        let way = ends[1] - ends[0];
        let bays = (way.length() / POST_SPACING).ceil();
        for bay in i32::from(index > 0 || is_closed)..=bays {
            let base = ends[0] + way * Fx::ratio(bay, bays);
            builder.stand_box(base, post, way.yaw(), finish, Body::Solid)?;
        }
    }
    Ok(())
}

pub(crate) fn boundary(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let outside = words.rect()?.grown(Fx::ONE);
    for side in Side::ALL {
        let strip = outside.strip(side, Fx::ZERO, Fx::ONE);
        let base = strip.centre() - Vec3::up(BOUNDARY_DEPTH);
        let size = strip.size() + Vec3::up(BOUNDARY_HEIGHT);
        builder.stand_box(base, size, Angle::ZERO, Finish::plain(Material::Flat), Body::Hidden)?;
    }
    Ok(())
}

pub(crate) fn light(builder: &mut Builder, words: &mut Words) -> Result<()> {
    builder.draft.add_light(Light {
        at: builder.site.locate(words.point()?),
        range: words.length_or("range", Fx::int(8))?,
        energy: words.option("energy", amount)?.unwrap_or(Fx::ONE),
        colour: words.option("colour", colour)?.unwrap_or(Colour([1000, 880, 700].map(mm))),
    })
}

/// The shape of something that follows a line, seen end on.
struct Section {
    width: Fx,
    bottom: Fx,
    top: Fx,
}

impl Builder<'_> {
    /// Adds a box by the middle of its base, in the site's terms.
    pub(crate) fn stand_box(
        &mut self,
        base: Vec3,
        size: Vec3,
        yaw: Angle,
        finish: Finish,
        body: Body,
    ) -> Result<()> {
        let centre = self.site.locate(base + Vec3::up(size.y.half()));
        self.draft.add_box(centre, size, self.site.yaw + yaw, finish, body)
    }

    fn solid_line(
        &mut self,
        words: &mut Words,
        finish: Finish,
        height: Fx,
        thick: Fx,
    ) -> Result<()> {
        let (top, width) = (words.length_or("height", height)?, words.length_or("thick", thick)?);
        let section = Section { width, bottom: Fx::ZERO, top };
        self.follow(&corners(words)?, &section, finish, Body::Solid)
    }

    fn follow(
        &mut self,
        corners: &[Vec3],
        section: &Section,
        finish: Finish,
        body: Body,
    ) -> Result<()> {
        let ways: Vec<_> =
            corners.windows(2).map(|ends| (ends[1] - ends[0]).normalized()).collect();
        let is_closed = corners.first() == corners.last();
        // How far a stretch goes on past a corner, so that the outside of the bend is filled.
        let mitre = |corner: usize| {
            if !is_closed && (corner == 0 || corner == ways.len()) {
                return Fx::ZERO;
            }
            let [before, after] = [corner + ways.len() - 1, corner].map(|at| ways[at % ways.len()]);
            let tangent = (after - before).length() / (after + before).length();
            section.width.half() * tangent.min(Fx::ONE)
        };
        for (index, (ends, &onward)) in corners.windows(2).zip(&ways).enumerate() {
            let (from, to) = (ends[0] - onward * mitre(index), ends[1] + onward * mitre(index + 1));
            let size = Vec3::new(section.width, section.top - section.bottom, (to - from).length());
            let base = from.lerp(to, Fx::HALF) + Vec3::up(section.bottom);
            self.stand_box(base, size, onward.yaw(), finish, body)?;
        }
        Ok(())
    }
}

fn corners(words: &mut Words) -> Result<Vec<Vec3>> {
    let lift = Vec3::up(words.number_or("y", Fx::ZERO)?);
    let corners = words.all(|words| Ok(words.spot()? + lift))?;
    let moves_on = corners.windows(2).all(|ends| !ends[0].is_within(mm(10), ends[1]));
    ensure!(corners.len() > 1 && moves_on, "give two or more points, each apart from the last");
    Ok(corners)
}
