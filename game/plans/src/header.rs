//! The map's name, settings and weather.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use ph_content::{Environment, MAX_ID_LETTERS, Override, Settings, is_id};
use ph_math::{Angle, Fx};

use crate::Builder;
use crate::finish::colour;
use crate::words::{Words, amount, number, unknown};

const MAX_TEXT_LETTERS: usize = 1000;
const KEYS: [&str; 4] = ["round_seconds", "hide_seconds", "players_per_hunter", "kill_y"];

#[derive(Default)]
pub(crate) struct Header {
    pub id: String,
    pub name: String,
    pub author: String,
    pub blurb: String,
    pub numbers: BTreeMap<String, Fx>,
    pub environment: Environment,
}

pub(crate) fn map(builder: &mut Builder, words: &mut Words) -> Result<()> {
    ensure!(builder.header.id.is_empty(), "a plan has only one `map` line");
    let id = words.word()?;
    ensure!(is_id(id), "an id is 1 to {MAX_ID_LETTERS} of a-z, 0-9 and _, not {id:?}");
    builder.header.id = id.into();
    if !words.is_empty() {
        builder.header.name = text(words)?;
    }
    Ok(())
}

pub(crate) fn author(builder: &mut Builder, words: &mut Words) -> Result<()> {
    builder.header.author = text(words)?;
    Ok(())
}

pub(crate) fn blurb(builder: &mut Builder, words: &mut Words) -> Result<()> {
    builder.header.blurb = text(words)?;
    Ok(())
}

pub(crate) fn set(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let key = words.word()?;
    if !KEYS.contains(&key) {
        return Err(unknown("setting of a map", key, KEYS));
    }
    let value = words.number()?;
    if key != "kill_y" && value != Fx::ZERO {
        Settings::with([Override::new(key, value)])?;
    }
    builder.header.numbers.insert(key.into(), value);
    Ok(())
}

pub(crate) fn sky(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let sky = &mut builder.header.environment;
    change(&mut sky.sky_top, words.option("top", colour)?);
    change(&mut sky.sky_horizon, words.option("horizon", colour)?);
    change(&mut sky.ground, words.option("ground", colour)?);
    change(&mut sky.ambient, words.option("ambient", colour)?);
    change(&mut sky.ambient_energy, words.option("energy", amount)?);
    change(&mut sky.fog, words.option("fog", amount)?);
    Ok(())
}

pub(crate) fn sun(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let sky = &mut builder.header.environment;
    change(&mut sky.sun_pitch, words.option("pitch", number)?.map(Angle::from_degrees));
    change(&mut sky.sun_yaw, words.option("yaw", number)?.map(Angle::from_degrees));
    change(&mut sky.sun_colour, words.option("colour", colour)?);
    change(&mut sky.sun_energy, words.option("energy", amount)?);
    Ok(())
}

pub(crate) fn change<T>(value: &mut T, given: Option<T>) {
    if let Some(given) = given {
        *value = given;
    }
}

/// The rest of the line, so that forgetting the quotes does no harm.
fn text(words: &mut Words) -> Result<String> {
    let text = words.all(Words::word)?.join(" ");
    let is_short = text.chars().count() <= MAX_TEXT_LETTERS;
    ensure!(is_short, "the text is longer than the limit of {MAX_TEXT_LETTERS} letters");
    Ok(text)
}
