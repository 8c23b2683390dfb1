//! A key or a rule with its value, as it is typed after `--set` or `/set`.

use std::str::FromStr;

use ph_content::{Override, SettingError};
use serde_json::Value;

use super::{Config, ConfigError, is_a_rule, known_key, nearest_key};

/// What is typed for these is taken letter for letter.
const FREE_TEXT: [&str; 4] = ["server_name", "password", "motd", "public_address"];

#[derive(Clone, Debug)]
pub enum Setting {
    Rule(Override),
    Key(&'static str, Value),
}

impl Setting {
    pub(crate) fn new(key: &str, text: &str) -> Result<Self, ConfigError> {
        let key = key.trim().to_lowercase();
        if is_a_rule(&key) {
            return Ok(Self::Rule(format!("{key}={text}").parse()?));
        }
        let Some((key, _)) = known_key(&key) else {
            let hint = nearest_key(&key).map_or_default(|near| format!("; the nearest is {near}"));
            return Err(ConfigError::Unknown { key, hint });
        };
        if FREE_TEXT.contains(&key) && key != "server_name" && text.eq_ignore_ascii_case("off") {
            return Err(ConfigError::Off(key));
        }
        if text.contains(char::is_control) {
            return Err(ConfigError::Control(key));
        }
        let (mut config, readings) = (Config::default(), readings(key, text));
        let taken = readings.iter().find(|value| config.set(key, (*value).clone()).is_ok());
        // If none is taken, the first says why.
        config.set(key, taken.unwrap_or(&readings[0]).clone())?;
        Ok(Self::Key(key, config.get(key)))
    }

    pub fn key(&self) -> &str {
        match self {
            Self::Rule(rule) => rule.key(),
            Self::Key(key, _) => key,
        }
    }

    pub(crate) fn apply(&self, config: &mut Config) -> Result<(), ConfigError> {
        match self {
            Self::Rule(rule) => config.set_rule(rule.key(), rule.value().into()),
            Self::Key(key, value) => config.set(key, value.clone()),
        }
    }
}

impl FromStr for Setting {
    type Err = ConfigError;

    fn from_str(text: &str) -> Result<Self, ConfigError> {
        let (key, value) = text.split_once('=').ok_or(SettingError::NoValue(text.into()))?;
        Self::new(key, value)
    }
}

/// What is typed may be meant as nothing, as JSON, as plain text, or as a list with commas.
fn readings(key: &str, text: &str) -> Vec<Value> {
    let is = |word: &str| text.eq_ignore_ascii_case(word);
    let clears = is("none") || is("null") || (key == "maps" && is("all"));
    let mut readings = Vec::new();
    if clears {
        readings.extend([Value::Null, "".into(), Value::Array(Vec::new())]);
    }
    if FREE_TEXT.contains(&key) {
        readings.push(text.strip_circumfix('"', '"').unwrap_or(text).into());
    } else {
        let items = text.split([',', ' ']).filter(|item| !item.is_empty());
        readings
            .extend(serde_json::from_str(text).into_iter().chain([text.into(), items.collect()]));
    }
    readings
}
