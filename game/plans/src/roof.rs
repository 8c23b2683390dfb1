//! Roofs, tents and awnings. A box turns only about the vertical, so they rise in steps.

use anyhow::{Result, ensure};
use ph_math::{Angle, Fx, Vec3};

use crate::draft::Body;
use crate::site::{Rect, Side};
use crate::words::{Words, count, unknown};
use crate::{Builder, mm};

const RIDGES: [&str; 7] = ["x", "z", "hip", "north", "east", "south", "west"];
/// How far each step of a hollow roof reaches under the next.
const LAP: Fx = mm(60);
const GABLE_SETBACK: Fx = mm(300);

pub(crate) fn roof(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let is_hollow = words.flag("hollow");
    let (finishes, rect) = (builder.finishes(words.word()?)?, words.rect()?);
    let usual = if rect.size().x >= rect.size().z { "x" } else { "z" };
    let slopes = words.option("ridge", slopes_of)?.map_or_else(|| slopes_of(usual), Ok)?;
    let narrowest = slopes.iter().map(|side| rect.span(*side)).fold(Fx::MAX, Fx::min);
    let run = if slopes.len() == 1 { narrowest } else { narrowest.half() };
    let steps = words.option("steps", count)?.unwrap_or(6) as i32;
    let (tread, riser) = (run / steps, words.length_or("rise", run.half())? / steps);
    let (eaves, gable) = (words.number_or("y", Fx::ZERO)?, builder.finish_option(words, "gable")?);
    ensure!(gable.is_none() || slopes.len() < 4, "a hip roof has no gable");

    for (step, finish) in (0..steps).zip(finishes.into_iter().cycle()) {
        let mut lay = |part: Rect, finish| {
            let base = part.centre() + Vec3::up(eaves + riser * step);
            builder.stand_box(base, part.size() + Vec3::up(riser), Angle::ZERO, finish, Body::Solid)
        };
        let layer = inset(rect, &slopes, tread * step);
        if step + 1 == steps || !(is_hollow || gable.is_some()) {
            lay(layer, finish)?;
            continue;
        }
        for side in &slopes {
            lay(layer.strip(*side, Fx::ZERO, tread + LAP), finish)?;
        }
        if let Some(gable) = gable {
            let ends: Vec<_> =
                Side::ALL.into_iter().filter(|end| end.along() != slopes[0].along()).collect();
            lay(inset(inset(layer, &slopes, tread + LAP), &ends, GABLE_SETBACK), gable)?;
        }
    }
    Ok(())
}

/// The sides that a roof slopes down to.
fn slopes_of(ridge: &str) -> Result<Vec<Side>> {
    Ok(match ridge {
        "x" => vec![Side::North, Side::South],
        "z" => vec![Side::East, Side::West],
        "hip" => Side::ALL.into(),
        _ => vec![Side::named(ridge).map_err(|_| unknown("ridge", ridge, RIDGES))?.opposite()],
    })
}

fn inset(rect: Rect, sides: &[Side], by: Fx) -> Rect {
    sides.iter().fold(rect, |rect, side| rect.strip(*side, by, rect.span(*side)))
}
