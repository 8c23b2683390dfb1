//! What a surface looks like: `brick`, `paint:e8d9b0`, `flat:ffe0a0*2`, or a name from `look`.

use anyhow::{Context, Result, ensure};
use ph_content::{Colour, Material};
use ph_math::Fx;

use crate::Builder;
use crate::words::{Words, amount, unknown};

const MATERIALS: &str = "wood_floor parquet gym tile tile_check tile_small carpet paint plaster \
    ceiling brick stone concrete sidewalk asphalt grass dirt sand rubber roof wood metal locker \
    chalkboard whiteboard glass water line hedge fabric flat";
/// Inside a group, the finish that it was given with `paint=`.
const GIVEN: &str = "given";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Finish {
    pub material: Material,
    pub tint: Colour,
}

impl Finish {
    pub(crate) const fn plain(material: Material) -> Self {
        Self { material, tint: Colour::WHITE }
    }
}

pub(crate) fn look(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let name = words.name()?;
    let is_taken = material(name).is_ok() || [GIVEN, "none"].contains(&name);
    ensure!(!is_taken && !builder.looks.contains_key(name), "the name {name:?} is taken");
    let finish = builder.finish(words.word()?)?;
    builder.looks.insert(name.into(), finish);
    Ok(())
}

impl Builder<'_> {
    pub(crate) fn finish(&self, word: &str) -> Result<Finish> {
        if word == GIVEN {
            return self.site.paint.context("`given` needs a group that is put with paint=");
        }
        if let Some((name, tint)) = word.split_once(':') {
            return Ok(Finish { material: material(name)?, tint: colour(tint)? });
        }
        let known = MATERIALS.split(' ').chain(self.looks.keys().map(String::as_str));
        let found = self.looks.get(word).copied().or(material(word).ok().map(Finish::plain));
        found.ok_or_else(|| unknown("material or look", word, known))
    }

    /// Several with commas between, to be used in turn.
    pub(crate) fn finishes(&self, word: &str) -> Result<Vec<Finish>> {
        word.split(',').map(|each| self.finish(each)).collect()
    }

    pub(crate) fn finish_option(&self, words: &Words, key: &str) -> Result<Option<Finish>> {
        words.option(key, |word| self.finish(word))
    }
}

pub(crate) fn material(name: &str) -> Result<Material> {
    if !MATERIALS.split(' ').any(|known| known == name) {
        return Err(unknown("material", name, MATERIALS.split(' ')));
    }
    Ok(serde_json::from_value(name.into())?)
}

/// `rrggbb`, with an optional `*` and a number to multiply it by.
pub(crate) fn colour(word: &str) -> Result<Colour> {
    let (digits, gain) = word.split_once('*').unwrap_or((word, "1"));
    let hex = format!("#{}", digits.strip_prefix('#').unwrap_or(digits));
    let colour: Colour = serde_json::from_value(hex.into())
        .ok()
        .with_context(|| format!("{digits:?} is not a colour, which is six hex digits: rrggbb"))?;
    let gain = amount(gain)?;
    Ok(Colour(colour.0.map(|part| Fx::milli((part * gain).to_milli()))))
}
