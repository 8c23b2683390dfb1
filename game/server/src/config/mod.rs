//! A server's settings, as `server.json` has them. `docs/server.md` is the manual.

mod ban;
mod difference;
mod edit;
mod file;
mod history;
mod keys;
mod parse;
mod typed;

use ph_content::{Override, SettingError, Settings, nearest};
use serde_json::{Value, json};

pub use ban::Ban;
pub use edit::Edit;
pub use file::ConfigFile;
pub(crate) use history::History;
pub use keys::{Config, KEYS, List, Transport, Voice};
pub(crate) use parse::Document;
pub use typed::Setting;

const SECRETS: [&str; 2] = ["password", "seed"];

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("there is no key {key:?}{hint}")]
    Unknown { key: String, hint: String },
    #[error("{key} cannot be {value:.80}: it takes {allowed}")]
    Value { key: &'static str, value: String, allowed: &'static str },
    #[error("to have no {0}, set it to none; for the word itself, put it in quotes")]
    Off(&'static str),
    #[error("{0} cannot have a tab, or any other letter that cannot be seen")]
    Control(&'static str),
    #[error(transparent)]
    Rule(#[from] SettingError),
}

impl Config {
    /// The one way that the file, a flag or a command changes a key. Any letter case will do, in the
    /// key and in a choice.
    pub fn set(&mut self, key: &str, value: Value) -> Result<(), ConfigError> {
        let (key, allowed) = known_key(key).ok_or_else(|| unknown(key))?;
        if let ("rules", Value::Object(rules)) = (key, &value) {
            return rules.iter().try_for_each(|(key, value)| self.set_rule(key, value.clone()));
        }
        let lower = value.as_str().map(|text| Value::from(text.to_lowercase()));
        if self.put(key, &value) || lower.is_some_and(|lower| self.put(key, &lower)) {
            return Ok(());
        }
        let value = if key == "password" { "that".into() } else { value.to_string() };
        Err(ConfigError::Value { key, value, allowed })
    }

    pub(crate) fn set_rule(&mut self, key: &str, value: Value) -> Result<(), ConfigError> {
        let rule: Override = format!("{key}={}", text_of(&value)).parse()?;
        if rule.key() == "preset" {
            return self.set("preset", value);
        }
        self.rules.insert(rule.key().into(), value);
        Ok(())
    }

    /// Gives every rule its value in `settings`.
    pub(crate) fn set_rules(&mut self, settings: &Settings) {
        self.preset = settings.preset;
        self.rules = json!(settings).as_object().cloned().unwrap_or_default();
        self.rules.remove("preset");
    }

    pub fn rules(&self) -> Vec<Override> {
        self.rules
            .iter()
            .map(|(key, value)| Override::new(key, text_of(value)))
            .chain([Override::new("preset", self.preset)])
            .collect()
    }

    pub(crate) fn password(&self) -> Option<&str> {
        self.password.as_deref().filter(|password| !password.is_empty())
    }

    /// A key's value, unless it is a secret.
    pub(crate) fn shown(&self, key: &str) -> Value {
        let value = self.get(key);
        match SECRETS.contains(&key) {
            true if value.is_null() || value == "" => Value::Null,
            true => "(set)".into(),
            false => value,
        }
    }

    /// As JSON, but for the secrets.
    pub fn without_secrets(&self) -> Value {
        KEYS.iter().map(|(key, _)| (*key, self.shown(key))).collect()
    }
}

/// The key that was meant, and what it takes.
pub(crate) fn known_key(typed: &str) -> Option<(&'static str, &'static str)> {
    KEYS.iter().copied().find(|(known, _)| known.eq_ignore_ascii_case(typed))
}

pub(crate) fn is_a_rule(key: &str) -> bool {
    Settings::list().iter().any(|rule| rule.key == key)
}

/// Or rule.
fn nearest_key(typed: &str) -> Option<&'static str> {
    let rules = Settings::list().into_iter().map(|rule| rule.key);
    nearest(typed, KEYS.iter().map(|(key, _)| *key).chain(rules))
}

fn unknown(key: &str) -> ConfigError {
    let hint = nearest_key(key).map_or_default(|near| match known_key(near) {
        Some(_) => format!("; the nearest is {near}"),
        None => format!("; the nearest is {near}, which goes inside \"rules\""),
    });
    ConfigError::Unknown { key: key.into(), hint }
}

/// A rule's value as `--set` would give it.
pub(crate) fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}
