//! The `set` command.

use serde_json::{Value, json};

use super::{Caller, Outcome};
use crate::config::{Edit, Setting, is_a_rule, known_key};
use crate::{Chore, Server};

const WITH_COMMANDS_OF_THEIR_OWN: [&str; 6] =
    ["admins", "observers", "allowlist", "banned", "rules", "format"];

/// As with the flag, `=` may stand between the two.
pub(super) fn key_and_value(words: &str) -> (String, &str) {
    let end = words.find(|letter: char| letter == '=' || letter.is_whitespace());
    let (key, text) = words.split_at(end.unwrap_or(words.len()));
    // With no space after it, a sign that follows a space starts the value.
    let value = text.strip_prefix('=').or(text.trim_start().strip_prefix("= ")).unwrap_or(text);
    (key.to_lowercase(), value.trim())
}

pub(super) fn set(server: &mut Server, caller: Caller, words: &str) -> Outcome {
    let (key, text) = key_and_value(words);
    match known_key(&key) {
        _ if WITH_COMMANDS_OF_THEIR_OWN.contains(&key.as_str()) => {
            Err(format!("{key} is not changed with set; see /help"))
        }
        _ if is_a_rule(&key) && text.is_empty() => super::everybody::rules(server, caller, &key),
        _ if is_a_rule(&key) => set_rule(server, &key, text.trim_prefix('=')),
        Some((key, allowed)) if text.is_empty() => {
            Ok(format!("{key} is {}. It takes {allowed}", server.config.shown(key)))
        }
        _ => set_key(server, &Setting::new(&key, text).map_err(|why| why.to_string())?),
    }
}

fn set_rule(server: &mut Server, key: &str, text: &str) -> Outcome {
    let mut config = server.config.clone();
    let typed: Value = serde_json::from_str(text).unwrap_or(text.into());
    config.set_rule(key, typed).map_err(|why| why.to_string())?;
    let content = server.stock.library.content(server.content.map.clone(), &config.rules());
    let value = json!(content.map_err(|why| why.to_string())?.settings)[key].take();
    let edit = if key == "preset" { Edit::Set } else { Edit::SetRule };
    server.chores.push(Chore::Edit(edit(key.into(), value.clone())));
    server.config = config;
    Ok(format!("{key} is {value}{}", server.put_in_force("rules")))
}

fn set_key(server: &mut Server, setting: &Setting) -> Outcome {
    let (key, mut config) = (setting.key(), server.config.clone());
    setting.apply(&mut config).map_err(|why| why.to_string())?;
    let mut listed = config.maps.iter().flatten().filter(|_| key == "maps");
    listed.try_for_each(|id| server.stock.find_for_the_owner(id).map(drop))?;
    server.chores.push(Chore::Edit(Edit::Set(key.into(), config.get(key))));
    server.config = config;
    let when = server.put_in_force(key);
    Ok(format!("{key} is {}{when}", server.config.shown(key)))
}
