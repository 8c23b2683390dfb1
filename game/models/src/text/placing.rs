//! The options that point, turn and copy a part or a form.

use glam::{Affine3A, Mat3, Vec3};

use super::line::Options;
use super::measure;
use crate::bounds::Bounds;
use crate::trigonometry::rotation;

/// Where one line's shape or form goes, within its frame.
pub(super) struct Placing {
    /// Its size along its own axes.
    pub size: Vec3,
    /// One for each copy.
    pub places: Vec<Affine3A>,
}

impl Placing {
    /// `axis` is where its top points unless the line says otherwise.
    pub(super) fn read(
        region: Bounds,
        axis: &str,
        frame: Vec3,
        options: &mut Options,
    ) -> Result<Self, String> {
        let upright = pointing(options.value("axis").unwrap_or(axis))?
            * facing(options.value("facing").unwrap_or("z"))?;
        let turn = options.value("turn").map_or(Ok(Mat3::IDENTITY), turning)?;
        let mut places = vec![Affine3A::from_mat3_translation(turn * upright, region.centre())];
        while let Some(word) = options.value("repeat") {
            let (count, step) = word.split_once('@').ok_or("expected `repeat=COUNT@X,Y,Z`")?;
            let step = measure::offset(step, frame)?;
            places = copies(&places, measure::count(count, 1)?, |copy| {
                Affine3A::from_translation(step * copy)
            });
        }
        if let Some(word) = options.value("ring") {
            let (count, start) = word.split_once('@').unwrap_or((word, "0"));
            let (count, start) = (measure::count(count, 1)?, measure::number(start)?);
            // Turned as if the frame were square, so that a ring fills an oblong one.
            let squash = Mat3::from_diagonal(Vec3::new(frame.x / frame.z, 1.0, 1.0));
            places = copies(&places, count, |copy| {
                let turn = rotation(1, start + copy * 360.0 / count as f32);
                Affine3A::from_mat3(squash * turn * squash.inverse())
            });
        }
        for letter in options.value("mirror").unwrap_or("").chars() {
            let across = Vec3::AXES[axis_named(letter)?];
            places = copies(&places, 2, |copy| Affine3A::from_scale(1.0 - across * 2.0 * copy));
        }
        Ok(Self { size: (upright.transpose() * region.size()).abs(), places })
    }
}

fn copies(places: &[Affine3A], count: usize, change: impl Fn(f32) -> Affine3A) -> Vec<Affine3A> {
    let changes = (0..count).map(|copy| change(copy as f32));
    changes.flat_map(|change| places.iter().map(move |place| change * *place)).collect()
}

fn axis_named(letter: char) -> Result<usize, String> {
    "xyz".find(letter).ok_or_else(|| format!("`{letter}` is not x, y or z"))
}

fn pointing(axis: &str) -> Result<Mat3, String> {
    Ok(match axis {
        "y" => Mat3::IDENTITY,
        "-y" => rotation(2, 180.0),
        "x" => rotation(2, -90.0),
        "-x" => rotation(2, 90.0),
        "z" => rotation(0, 90.0),
        "-z" => rotation(0, -90.0),
        _ => return Err(format!("`{axis}` is not an axis like x or -z")),
    })
}

fn facing(side: &str) -> Result<Mat3, String> {
    let quarters = ["z", "x", "-z", "-x"].iter().position(|name| *name == side);
    let quarters = quarters.ok_or_else(|| format!("`{side}` is not z, x, -z or -x"))?;
    Ok(rotation(1, 90.0 * quarters as f32))
}

/// `x20,y-30`, in the order written.
fn turning(word: &str) -> Result<Mat3, String> {
    word.split(',').try_fold(Mat3::IDENTITY, |so_far, turn| {
        let mut letters = turn.chars();
        let axis = axis_named(letters.next().unwrap_or(' '))?;
        Ok(rotation(axis, measure::number(letters.as_str())?) * so_far)
    })
}
