//! A straight flight. It is solid underneath, and opens whatever floor it rises through.

use anyhow::{Result, ensure};
use ph_math::Fx;

use crate::building::LEAF;
use crate::draft::{Body, MAX_BOXES};
use crate::finish::Finish;
use crate::site::{Rect, Side};
use crate::words::Words;
use crate::{Builder, check_limit, mm};

const HIGHEST_RISER: Fx = mm(230);
const SHORTEST_TREAD: Fx = mm(240);
const LEAST_WIDTH: Fx = mm(900);
const RAIL_HEIGHT: Fx = Fx::ONE;
const RAIL_THICKNESS: Fx = mm(80);
const STEPS_PER_PANEL: i32 = 2;
const LANDING: Fx = mm(1500);

pub(crate) fn stairs(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let finish = builder.finish(words.word()?)?;
    let mut rect = words.rect()?;
    let up = words.side()?;
    let mut style = builder.building.style;
    let floor = builder.site.origin.y;
    if let Ok(room) = builder.room() {
        // So that a flight can be given by the same lines as the walls that it runs along.
        rect.min = rect.min.zip(room.inside().min, Fx::max);
        rect.max = rect.max.zip(room.inside().max, Fx::min);
        style = room.style;
    }
    let rise = words.length_or("rise", style.height + LEAF * 2)?;
    let is_wide =
        rect.size().x.min(rect.size().z) > Fx::ZERO && rect.size().dot(up.along()) >= LEAST_WIDTH;
    ensure!(
        is_wide,
        "stairs are at least {LEAST_WIDTH} m wide, inside their room if they have one"
    );
    let steps = (rise / HIGHEST_RISER).ceil();
    let least = mm(SHORTEST_TREAD.to_milli() * steps);
    ensure!(rect.span(up) + mm(1) >= least, "to rise that far, stairs must be {least} m long");

    let sides = |word: &str| word.split(',').map(Side::named).collect::<Result<Vec<_>>>();
    let rails = words.option("rails", sides)?.unwrap_or_default();
    let is_beside = |side: &Side| side.along() != up.along();
    ensure!(rails.iter().all(is_beside), "rails go along the flight, not across its ends");
    let rail = builder.finish_option(words, "rail")?.or(style.trim).unwrap_or(finish);
    Flight { rect, up, floor, rise, steps }.build(builder, finish, &rails, rail)
}

struct Flight {
    rect: Rect,
    up: Side,
    floor: Fx,
    rise: Fx,
    steps: i32,
}

impl Flight {
    fn build(
        &self,
        builder: &mut Builder,
        tread: Finish,
        rails: &[Side],
        rail: Finish,
    ) -> Result<()> {
        let (building, foot) = (&mut builder.building, self.up.opposite());
        check_limit(building.fittings.len() + self.steps as usize, MAX_BOXES, "boxes")?;
        let run = |steps: i32| self.rect.span(foot) * steps / self.steps;
        let height = |steps: i32| self.floor + self.rise * steps / self.steps;
        for step in 0..self.steps {
            let block = self.rect.strip(foot, run(step), run(step + 1));
            let block = block.between_heights(self.floor, height(step + 1));
            building.fittings.push((block, tread, Body::Solid));
        }
        for first in (0..self.steps).step_by(STEPS_PER_PANEL as usize) {
            let last = (first + STEPS_PER_PANEL).min(self.steps);
            for side in rails {
                let panel = self.rect.strip(foot, run(first), run(last));
                let panel = panel.strip(*side, -mm(20), RAIL_THICKNESS - mm(20));
                let panel = panel.between_heights(self.floor, height(last) + RAIL_HEIGHT - mm(200));
                building.fittings.push((panel, rail, Body::Solid));
            }
        }

        let top = height(self.steps);
        for side in rails.iter().chain([&foot]) {
            let edge = self.rect.strip(*side, -RAIL_THICKNESS, Fx::ZERO);
            let edge = edge.between_heights(top, top + RAIL_HEIGHT);
            building.well_rails.push((building.wells.len(), edge, rail));
        }
        building.wells.push(self.rect.between_heights(self.floor, top));
        let with_landings = self.rect.strip(foot, -LANDING, run(self.steps) + LANDING);
        building.clearways.push(with_landings.between_heights(self.floor, top + RAIL_HEIGHT));
        Ok(())
    }
}
