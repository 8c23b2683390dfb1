//! Numbers as people read and write them. Binary formats get the raw bits, and text formats get
//! decimals. Both come back exactly for any number within ±4,096.
#![allow(clippy::disallowed_types)]

use std::fmt;

use fixed::types::I32F32;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Angle, Fx, Vec3};

impl Fx {
    /// The nearest number, or `None` if it is out of range.
    pub fn from_f64(value: f64) -> Option<Self> {
        I32F32::checked_from_num(value).map(Self)
    }

    /// For showing.
    pub fn to_f64(self) -> f64 {
        self.0.to_num()
    }

    /// For drawing.
    pub fn to_f32(self) -> f32 {
        self.0.to_num()
    }
}

impl Vec3 {
    /// For drawing.
    pub fn to_f32(self) -> [f32; 3] {
        self.to_array().map(Fx::to_f32)
    }
}

/// The shortest decimal that reads back as the same number.
impl fmt::Display for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::str::FromStr for Fx {
    type Err = fixed::ParseFixedError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

impl fmt::Debug for Fx {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Fx {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return serializer.serialize_i64(self.to_bits());
        }
        if *self == Self::int(self.floor()) {
            return serializer.serialize_i32(self.floor());
        }
        // By way of the shortest decimal, so that 0.2 is not shown as 0.19999999995343387.
        serializer.serialize_f64(self.to_string().parse().map_err(serde::ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for Fx {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_f64(Decimal)
        } else {
            i64::deserialize(deserializer).map(Self::from_bits)
        }
    }
}

struct Decimal;

impl de::Visitor<'_> for Decimal {
    type Value = Fx;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Fx, E> {
        Fx::from_f64(value).ok_or_else(|| E::custom(format_args!("{value:e} is too large")))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Fx, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Fx, E> {
        self.visit_f64(value as f64)
    }
}

impl Serialize for Angle {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.to_degrees().serialize(serializer)
        } else {
            serializer.serialize_i16(self.steps() as i16)
        }
    }
}

impl<'de> Deserialize<'de> for Angle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            Fx::deserialize(deserializer).map(Self::from_degrees)
        } else {
            i16::deserialize(deserializer).map(|steps| Self::from_steps(steps.into()))
        }
    }
}
