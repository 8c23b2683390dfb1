//! What makes a map wrong, beyond its syntax.

use ph_math::{Fx, Rotation};

use super::Map;
use crate::metres::MAX_REACH;
use crate::text::MAX_ID_LETTERS;
use crate::{Problem, Settings, is_id};

const FORMAT: Fx = Fx::ONE;
const KIND: &str = "prophunt_map";
const MAX_TEXT_LETTERS: usize = 1000;
const MAX_BOXES: usize = 60_000;
const MAX_PROPS: usize = 20_000;
const MAX_LIGHTS: usize = 1024;
const MAX_SPAWNS: usize = 1024;

fn require(
    holds: bool,
    place: impl std::fmt::Display,
    cause: std::fmt::Arguments,
) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(Problem::new(place, cause)) }
}

pub(super) fn format_and_kind(format: Fx, kind: &str) -> Result<(), Problem> {
    require(kind == KIND, "kind", format_args!("a map's kind is {KIND:?}, and this is {kind:?}"))?;
    let advice = if format > FORMAT { "; update the game to play it" } else { "" };
    require(
        format == FORMAT,
        "format",
        format_args!("this map has format {format}, and this build reads format {FORMAT}{advice}"),
    )
}

pub(super) fn counts(boxes: usize, props: usize, lights: usize) -> Result<(), Problem> {
    [("boxes", boxes, MAX_BOXES), ("props", props, MAX_PROPS), ("lights", lights, MAX_LIGHTS)]
        .into_iter()
        .try_for_each(|(key, count, most)| {
            require(count <= most, key, format_args!("there are {count}, and the limit is {most}"))
        })
}

impl Map {
    pub(crate) fn check(&self) -> Result<(), Problem> {
        format_and_kind(self.format, &self.kind)?;
        counts(self.boxes.len(), self.props.len(), self.lights.len())?;
        self.check_words()?;
        self.check_numbers()?;
        self.check_spawns()?;
        require(
            self.boxes.iter().any(|each| each.solid),
            "boxes",
            format_args!("there is no solid box to stand on"),
        )?;
        self.boxes.iter().enumerate().try_for_each(|(index, each)| {
            let furthest =
                each.at.map(Fx::abs) + Rotation::from_yaw(each.yaw).reach(each.size.map(Fx::half));
            let holds = furthest.to_array().iter().all(|reach| *reach <= MAX_REACH);
            require(
                holds,
                format_args!("boxes[{index}]"),
                format_args!("it reaches more than {MAX_REACH} m from the origin"),
            )
        })
    }

    fn check_words(&self) -> Result<(), Problem> {
        let holds = is_id(&self.id);
        require(holds, "id", format_args!("an id is 1 to {MAX_ID_LETTERS} of a-z, 0-9 and _"))?;
        [("name", &self.name), ("author", &self.author), ("blurb", &self.blurb)]
            .into_iter()
            .try_for_each(|(key, text)| {
                require(
                    text.chars().count() <= MAX_TEXT_LETTERS,
                    key,
                    format_args!("it is longer than {MAX_TEXT_LETTERS} letters"),
                )
            })
    }

    fn check_numbers(&self) -> Result<(), Problem> {
        for (key, value) in self.overrides() {
            Settings::with([value]).map_err(|error| Problem::new(key, error))?;
        }
        let not_negative = |place: std::fmt::Arguments, value: Fx| {
            require(value >= Fx::ZERO, place, format_args!("{value} is below 0"))
        };
        let sky = &self.environment;
        for (key, value) in [
            ("sun_energy", sky.sun_energy),
            ("ambient_energy", sky.ambient_energy),
            ("fog", sky.fog),
        ] {
            not_negative(format_args!("environment.{key}"), value)?;
        }
        self.lights.iter().enumerate().try_for_each(|(index, light)| {
            not_negative(format_args!("lights[{index}].range"), light.range)?;
            not_negative(format_args!("lights[{index}].energy"), light.energy)
        })
    }

    fn check_spawns(&self) -> Result<(), Problem> {
        for (side, spawns) in [("props", &self.spawns.props), ("hunters", &self.spawns.hunters)] {
            let holds = (1..=MAX_SPAWNS).contains(&spawns.len());
            require(
                holds,
                format_args!("spawns.{side}"),
                format_args!("each side needs 1 to {MAX_SPAWNS} spawns"),
            )?;
            for (index, spawn) in spawns.iter().enumerate() {
                let place = format_args!("spawns.{side}[{index}]");
                require(
                    spawn.at.y >= self.kill_y,
                    place,
                    format_args!("it is below kill_y, {}", self.kill_y),
                )?;
            }
        }
        Ok(())
    }
}
