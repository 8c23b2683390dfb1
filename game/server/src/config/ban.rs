//! A player who is kept out.

use jiff::Timestamp;
use ph_content::hint;
use ph_net::Fingerprint;
use ph_protocol::Denial;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct Ban {
    pub id: Fingerprint,
    /// Only for the owner to know them by.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// With none, it is for good.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<Timestamp>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub reason: String,
}

const KEYS: [(&str, &str); 4] = [
    ("id", "a player id, of 32 letters and digits"),
    ("name", "text"),
    ("until", r#"a time such as "2030-01-31T18:00:00Z", or null"#),
    ("reason", "text"),
];

impl TryFrom<Value> for Ban {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        Self::read(&written).map_err(|faults| faults.join(". "))
    }
}

impl Ban {
    /// From an id alone, or an object whose keys are in any letter case and may be notes. The error has
    /// every fault.
    pub(super) fn read(written: &Value) -> Result<Self, Vec<String>> {
        let fields: Vec<(String, &Value)> = match written {
            Value::Object(fields) => {
                fields.iter().map(|(key, value)| (key.to_lowercase(), value)).collect()
            }
            id => vec![("id".into(), id)],
        };
        let mut ban = Self {
            id: Fingerprint::NOBODY,
            name: String::new(),
            until: None,
            reason: String::new(),
        };
        let told = fields.iter().filter(|(key, _)| !key.starts_with('_'));
        let mut faults: Vec<_> =
            told.filter_map(|(key, value)| ban.set(key, value).err()).collect();
        if fields.iter().all(|(key, _)| key != "id") {
            faults.push("a ban needs an id".into());
        }
        faults.is_empty().ok_or(faults).map(|()| ban)
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), String> {
        let Some((_, allowed)) = KEYS.iter().find(|(known, _)| *known == key) else {
            return Err(format!("a ban has no key {key:?}{}", hint(key, KEYS.map(|(key, _)| key))));
        };
        let text = || Option::deserialize(value).map(Option::unwrap_or_default);
        let taken = match key {
            "id" => Deserialize::deserialize(value).map(|id| self.id = id),
            "until" => Deserialize::deserialize(value).map(|until| self.until = until),
            "name" => text().map(|name| self.name = name),
            _ => text().map(|reason| self.reason = reason),
        };
        taken.map_err(|_| {
            format!("a ban's {key} cannot be {:.80}: it takes {allowed}", value.to_string())
        })
    }

    pub(crate) fn holds_at(&self, now: Timestamp) -> bool {
        self.until.is_none_or(|until| now < until)
    }

    pub(crate) fn length(&self) -> String {
        self.until.map_or("for good".into(), |until| {
            until.strftime("until %Y-%m-%d %H:%M UTC").to_string()
        })
    }

    pub(crate) fn denial(&self) -> Denial {
        Denial::Banned { length: self.length(), reason: self.reason.clone() }
    }
}
