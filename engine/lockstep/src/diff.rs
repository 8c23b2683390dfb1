//! Comparing two values field by field.

use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};
use serde_test::Configure;

/// One field in which two values differ. A side that lacks the field has `null`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// The way to the field, such as `runners[2].position.x`.
    pub path: String,
    /// The field in the first value.
    pub a: Value,
    /// The field in the second value.
    pub b: Value,
    /// The two as they are stored and hashed, for a number that people are shown in another form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bits: Option<[i64; 2]>,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} against {}", self.path, self.a, self.b)?;
        self.bits.iter().try_for_each(|[a, b]| write!(f, " (bits {a} against {b})"))
    }
}

/// Every field in which the JSON forms of two values differ.
///
/// # Panics
/// If a value has no JSON form, such as a map whose keys are structs.
pub fn differences<T: Serialize>(a: &T, b: &T) -> Vec<Difference> {
    // `compact` has each type write itself as it would for a binary format.
    let (shown, stored) = ([json!(a), json!(b)], [json!(a.compact()), json!(b.compact())]);
    let mut found = Vec::new();
    compare(String::new(), shown.each_ref(), stored.each_ref(), &mut found);
    found
}

fn compare(path: String, shown: [&Value; 2], stored: [&Value; 2], found: &mut Vec<Difference>) {
    match shown {
        // Far from zero, two numbers that are a bit apart have the same decimal.
        [a, b] if a == b && stored[0] == stored[1] => {}
        [Value::Object(in_a), Value::Object(in_b)] => {
            let dot = if path.is_empty() { "" } else { "." };
            for key in in_a.keys().chain(in_b.keys().filter(|key| !in_a.contains_key(*key))) {
                let path = format!("{path}{dot}{}", key.escape_debug());
                compare(path, shown.map(|side| &side[key]), stored.map(|side| &side[key]), found);
            }
        }
        [Value::Array(in_a), Value::Array(in_b)] => {
            for index in 0..in_a.len().max(in_b.len()) {
                let path = format!("{path}[{index}]");
                compare(
                    path,
                    shown.map(|side| &side[index]),
                    stored.map(|side| &side[index]),
                    found,
                );
            }
        }
        [a, b] => {
            let bits = stored[0].as_i64().zip(stored[1].as_i64()).filter(|_| stored != shown);
            found.push(Difference { path, a: a.clone(), b: b.clone(), bits: bits.map(Into::into) });
        }
    }
}
