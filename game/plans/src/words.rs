//! Reading the words of one statement.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ph_content::nearest;
use ph_math::{Angle, Fx, Vec3};

use crate::mm;
use crate::site::{Rect, Side};
use crate::statements::Line;

const MAX_NUMBER: Fx = Fx::int(2000);
const MAX_COUNT: u32 = 1000;

pub(crate) struct Words<'a> {
    pub line: &'a Line,
    rest: &'a [String],
}

impl<'a> Words<'a> {
    pub(crate) fn of(line: &'a Line) -> Self {
        Self { line, rest: &line.words }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub(crate) fn finish(&self) -> Result<()> {
        match self.rest.first() {
            Some(word) => bail!("{word:?} is not expected here; write: {}", self.usage()),
            None => Ok(()),
        }
    }

    pub(crate) fn word(&mut self) -> Result<&'a str> {
        let word = self.rest.split_off_first();
        word.map(String::as_str).with_context(|| format!("too few words; write: {}", self.usage()))
    }

    /// A name for something new, which has to be safe in a list or a finish.
    pub(crate) fn name(&mut self) -> Result<&'a str> {
        let name = self.word()?;
        let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        ensure!(is_plain && !name.is_empty(), "a name is letters, digits and _, not {name:?}");
        Ok(name)
    }

    /// Takes `flag` if it is the line's last word.
    pub(crate) fn flag(&mut self, flag: &str) -> bool {
        self.rest.last().is_some_and(|last| last == flag) && self.rest.split_off_last().is_some()
    }

    pub(crate) fn number(&mut self) -> Result<Fx> {
        self.next(number)
    }

    pub(crate) fn length(&mut self) -> Result<Fx> {
        self.next(length)
    }

    pub(crate) fn count(&mut self) -> Result<u32> {
        self.next(count)
    }

    /// X and Z.
    pub(crate) fn spot(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.number()?, Fx::ZERO, self.number()?))
    }

    pub(crate) fn point(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.number()?, self.number()?, self.number()?))
    }

    /// Any two opposite corners.
    pub(crate) fn rect(&mut self) -> Result<Rect> {
        let rect = Rect::between(self.spot()?, self.spot()?);
        let has_area = rect.size().x.min(rect.size().z) >= mm(10);
        ensure!(has_area, "X1 Z1 X2 Z2 are opposite corners, and these have no area between them");
        Ok(rect)
    }

    pub(crate) fn side(&mut self) -> Result<Side> {
        Side::named(self.word()?)
    }

    /// South, if the line ends first.
    pub(crate) fn facing(&mut self) -> Result<Angle> {
        match self.rest.split_off_first() {
            None => Ok(Angle::ZERO),
            Some(word) if word.starts_with(char::is_alphabetic) => Ok(Side::named(word)?.yaw()),
            Some(word) => number(word).map(Angle::from_degrees),
        }
    }

    /// One or more, to the end of the line.
    pub(crate) fn all<T>(&mut self, read: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut all = vec![read(self)?];
        while !self.is_empty() {
            all.push(read(self)?);
        }
        Ok(all)
    }

    pub(crate) fn option<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a str) -> Result<T>,
    ) -> Result<Option<T>> {
        let given = self.line.options.iter().find(|(given, _)| given == key);
        given.map(|(_, value)| read(value).with_context(|| format!("{key}="))).transpose()
    }

    pub(crate) fn number_or(&self, key: &str, default: Fx) -> Result<Fx> {
        Ok(self.option(key, number)?.unwrap_or(default))
    }

    pub(crate) fn length_or(&self, key: &str, default: Fx) -> Result<Fx> {
        Ok(self.option(key, length)?.unwrap_or(default))
    }

    fn next<T>(&mut self, read: fn(&str) -> Result<T>) -> Result<T> {
        read(self.word()?).map_err(|error| anyhow!("{error}; write: {}", self.usage()))
    }

    fn usage(&self) -> String {
        format!("{} {}", self.line.statement.name, self.line.statement.usage).trim_end().into()
    }
}

pub(crate) fn number(word: &str) -> Result<Fx> {
    within(word, -MAX_NUMBER..=MAX_NUMBER)
}

pub(crate) fn length(word: &str) -> Result<Fx> {
    within(word, mm(2)..=MAX_NUMBER)
}

pub(crate) fn amount(word: &str) -> Result<Fx> {
    within(word, Fx::ZERO..=MAX_NUMBER)
}

pub(crate) fn count(word: &str) -> Result<u32> {
    let count = word.parse().ok().filter(|count| (1..=MAX_COUNT).contains(count));
    count.with_context(|| format!("{word:?} is not a whole number from 1 to {MAX_COUNT}"))
}

fn within(word: &str, range: RangeInclusive<Fx>) -> Result<Fx> {
    let float = word.parse::<f64>().ok().filter(|float| !float.is_nan());
    let float = float.with_context(|| format!("{word:?} is not a number"))?;
    let number = word.parse().ok().or(Fx::from_f64(float)).filter(|number| range.contains(number));
    number.with_context(|| format!("{word} is not from {} to {}", range.start(), range.end()))
}

pub(crate) fn unknown<'a>(
    what: &str,
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> anyhow::Error {
    match nearest(word, known) {
        None => anyhow!("{word:?} is no known {what}"),
        Some(near) => anyhow!("{word:?} is no known {what}; did you mean {near:?}?"),
    }
}
