//! Comparing two values field by field.

use std::fmt;

use serde::Serialize;
use serde_json::Value;

/// One field in which two values differ. A side that lacks the field has `null`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// The way to the field, such as `runners[2].position.x`.
    pub path: String,
    /// The field in the first value.
    pub a: Value,
    /// The field in the second value.
    pub b: Value,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} against {}", self.path, self.a, self.b)
    }
}

/// Every field in which the JSON forms of two values differ.
///
/// # Panics
/// If a value has no JSON form, such as a map whose keys are structs.
pub fn differences(a: &impl Serialize, b: &impl Serialize) -> Vec<Difference> {
    let mut found = Vec::new();
    compare(String::new(), &serde_json::json!(a), &serde_json::json!(b), &mut found);
    found
}

fn compare(path: String, a: &Value, b: &Value, found: &mut Vec<Difference>) {
    match (a, b) {
        _ if a == b => {}
        (Value::Object(in_a), Value::Object(in_b)) => {
            let dot = if path.is_empty() { "" } else { "." };
            for key in in_a.keys().chain(in_b.keys().filter(|key| !in_a.contains_key(*key))) {
                compare(format!("{path}{dot}{}", key.escape_debug()), &a[key], &b[key], found);
            }
        }
        (Value::Array(in_a), Value::Array(in_b)) => {
            for index in 0..in_a.len().max(in_b.len()) {
                compare(format!("{path}[{index}]"), &a[index], &b[index], found);
            }
        }
        _ => found.push(Difference { path, a: a.clone(), b: b.clone() }),
    }
}
