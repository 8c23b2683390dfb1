//! Colours.

use std::fmt;

use ph_math::Fx;
use serde::{Deserialize, Deserializer, Serialize, de};

/// Red, green and blue as a screen shows them, 1 being full. A tint above 1 glows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Colour(pub [Fx; 3]);

impl Colour {
    pub const WHITE: Self = Self([Fx::ONE; 3]);

    pub(crate) fn percent(parts: [i32; 3]) -> Self {
        Self(parts.map(|part| Fx::milli(part * 10)))
    }
}

impl<'de> Deserialize<'de> for Colour {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(ListOrHex)
    }
}

struct ListOrHex;

impl<'de> de::Visitor<'de> for ListOrHex {
    type Value = Colour;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a colour: [r, g, b] with none below 0, or \"#rrggbb\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Colour, E> {
        let is_hex = |digits: &&str| {
            digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        };
        let value = text
            .strip_prefix('#')
            .filter(is_hex)
            .and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, parts @ ..] =
            value.ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))?.to_be_bytes();
        Ok(Colour(parts.map(|part| Fx::milli(Fx::ratio(part.into(), 255).to_milli()))))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<Colour, A::Error> {
        let parts = Vec::<Fx>::deserialize(de::value::SeqAccessDeserializer::new(list))?;
        match parts[..] {
            [r, g, b] if r.min(g).min(b) >= Fx::ZERO => Ok(Colour([r, g, b])),
            _ => Err(de::Error::invalid_value(de::Unexpected::Other(&format!("{parts:?}")), &self)),
        }
    }
}
