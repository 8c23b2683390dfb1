//! A part line's shape, and the options that belong to it.

use glam::{Vec2, Vec3};

use super::line::Options;
use super::measure;
use crate::shapes::{Lathe, Outline, Profile, Shape, Top};

/// A shape that fills a box.
pub(super) fn boxed(name: &str, seed: u32, options: &mut Options) -> Result<Shape, String> {
    match name {
        "cyl" => lathe(Profile::Points(vec![Vec2::X, Vec2::ONE]), options),
        "ball" => lathe(Profile::Ball, options),
        "tube" => {
            let wall = options.hundredths("wall")?.ok_or("a tube needs `wall=`")?;
            lathe(Profile::Tube { wall }, options)
        }
        "lathe" => {
            let stops = options.value("profile").ok_or("a lathe needs `profile=`")?;
            lathe(profile(stops)?, options)
        }
        "box" => Ok(Shape::Box { bevel: options.hundredths("bevel")? }),
        "solid" => Ok(Shape::Box { bevel: Some(0.0) }),
        "soft" => Ok(Shape::Soft),
        "pillow" => Ok(Shape::Pillow),
        "spot" => Ok(Shape::Patch(outline(options)?)),
        "patch" => {
            let corner_radius = options.hundredths("corner")?.unwrap_or(0.0);
            Ok(Shape::Patch(Outline::Rectangle { corner_radius }))
        }
        "rock" => {
            let seed = options.number("seed")?.map_or(seed, |seed| seed as u32);
            let cuts = options.value("cuts").map_or(Ok(0), |word| measure::count(word, 0))?;
            Ok(Shape::Rock { seed, cuts, sunk: options.hundredths("sunk")?.unwrap_or(0.0) })
        }
        _ => Err(format!("`{name}` is not a shape")),
    }
}

/// A rod or a leaf, and a size that stands for it: its width by its length.
pub(super) fn swept(
    name: &str,
    path: Vec<Vec3>,
    options: &mut Options,
) -> Result<(Shape, Vec3), String> {
    let width = options.hundredths("width")?.ok_or_else(|| format!("a {name} needs `width=`"))?;
    let length = path.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let shape = match (name, &path[..]) {
        ("leaf", &[stalk, middle, tip]) => Shape::Leaf { spine: [stalk, middle, tip], width },
        ("rod", [_, _, ..]) => {
            let bend = options.hundredths("bend")?.unwrap_or(0.0);
            Shape::Rod { path, width, bend, sides: sides(options)? }
        }
        _ => return Err("a rod needs two points or more, and a leaf three".into()),
    };
    Ok((shape, Vec3::new(width, length, 0.0)))
}

/// `taper` and `lean`, each `BOTH` or `WIDTH,DEPTH`.
pub(super) fn top(options: &mut Options) -> Result<Top, String> {
    let mut shares = |name, usual| {
        let word = options.value(name).unwrap_or(usual);
        let (width, depth) = word.split_once(',').unwrap_or((word, word));
        Ok::<_, String>(Vec2::new(measure::number(width)?, measure::number(depth)?) / 100.0)
    };
    Ok(Top { taper: shares("taper", "100")?, lean: shares("lean", "0")? })
}

fn lathe(profile: Profile, options: &mut Options) -> Result<Shape, String> {
    Ok(Shape::Lathe(Lathe { outline: outline(options)?, profile }))
}

fn sides(options: &mut Options) -> Result<Option<usize>, String> {
    options.value("sides").map(|word| measure::count(word, 3)).transpose()
}

fn outline(options: &mut Options) -> Result<Outline, String> {
    if options.flag("quarter") {
        Ok(Outline::Quarter)
    } else if let Some(corner_radius) = options.hundredths("corner")? {
        Ok(Outline::Rectangle { corner_radius })
    } else {
        Ok(Outline::Round {
            sides: sides(options)?,
            ribs: options.hundredths("ribs")?.unwrap_or(0.0),
        })
    }
}

fn profile(word: &str) -> Result<Profile, String> {
    let stop = |stop: &str| {
        let (width, height) = stop.split_once(':').ok_or("expected `profile=WIDTH:HEIGHT,...`")?;
        Ok(Vec2::new(measure::number(width)?, measure::number(height)?) / 100.0)
    };
    let stops = word.split(',').map(stop).collect::<Result<Vec<_>, String>>()?;
    if stops.len() < 2 {
        return Err("a profile needs two stops or more".into());
    }
    Ok(Profile::Points(stops))
}
