//! Lengths as files give them: metres, rounded to the millimetre once, on loading.

use ph_math::{Fx, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// Nothing may be further from the origin than this along any axis.
pub(crate) const MAX_REACH: Fx = Fx::int(2000);

pub(crate) fn to_millimetre(metres: Fx) -> Fx {
    Fx::milli(metres.to_milli())
}

fn within_reach<E: Error>(metres: Fx) -> Result<Fx, E> {
    if metres.abs() > MAX_REACH {
        return Err(E::custom(format_args!("{metres} is more than {MAX_REACH} m from the origin")));
    }
    Ok(to_millimetre(metres))
}

fn triple<'de, D: Deserializer<'de>>(from: D) -> Result<[Fx; 3], D::Error> {
    let numbers = Vec::<Fx>::deserialize(from)?;
    let count = numbers.len();
    numbers.try_into().map_err(|_| D::Error::invalid_length(count, &"three numbers"))
}

pub(crate) fn height<'de, D: Deserializer<'de>>(from: D) -> Result<Fx, D::Error> {
    within_reach(Fx::deserialize(from)?)
}

pub(crate) mod point {
    use super::*;

    pub(crate) fn serialize<S: Serializer>(point: &Vec3, to: S) -> Result<S::Ok, S::Error> {
        point.to_array().serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec3, D::Error> {
        let [x, y, z] = triple(from)?.map(within_reach);
        Ok(Vec3::new(x?, y?, z?))
    }
}

pub(crate) mod size {
    pub(crate) use super::point::serialize;
    use super::*;

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec3, D::Error> {
        let (sides, most) = (triple(from)?, MAX_REACH * 2);
        if let Some(side) = sides.iter().find(|side| **side <= Fx::ZERO || **side > most) {
            return Err(D::Error::custom(format_args!(
                "a side must be over 0 and at most {most} m, not {side}"
            )));
        }
        Ok(Vec3::from(sides).map(|side| to_millimetre(side).max(Fx::milli(1))))
    }
}
