//! Changing one thing in `server.json`, and leaving its layout and comments as they are.

use std::ops::Range;

use jiff::Timestamp;
use jsonc_parser::common::Ranged;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use jsonc_parser::tokens::Token;
use jsonc_parser::{ParseOptions, Scanner, ast};
use ph_net::Fingerprint;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::parse::{REVISION, root_of};
use super::{Ban, Config, Document, List};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Set(String, Value),
    SetRule(String, Value),
    Add(List, Fingerprint),
    Remove(List, Fingerprint),
    /// It takes the place of any that the player has.
    Ban(Ban),
    Unban(Fingerprint),
    /// Removes the bans that have ended by then.
    Expire(Timestamp),
}

impl Edit {
    /// The key in which it replaces a value, if it does, and that value in `config`.
    pub(super) fn key_in(&self, config: &Config) -> Option<(&str, Value)> {
        match self {
            Self::Set(key, _) => Some((key, config.get(key))),
            Self::SetRule(key, _) => {
                Some((key, config.rules.get(key).cloned().unwrap_or_default()))
            }
            Self::Ban(Ban { id, .. }) | Self::Unban(id) => {
                Some(("banned", json!(config.banned.iter().find(|ban| ban.id == *id))))
            }
            _ => None,
        }
    }
}

impl Document {
    /// The error is what would be wrong with the file after that.
    pub(crate) fn edited(&self, edit: &Edit) -> Result<Self, Vec<String>> {
        let bans = |is_gone: &dyn Fn(&Ban) -> bool| {
            without(&self.text, "banned", self.config.banned.iter().map(is_gone))
        };
        Self::parse(match edit {
            Edit::Set(key, value) => change(&self.text, |root| set(root, key, value)),
            Edit::SetRule(key, value) => change(&self.text, |root| {
                set(&root.object_value_or_set(&as_typed(root, "rules")), key, value)
            }),
            Edit::Add(list, id) if list.of(&self.config).contains(id) => return Ok(self.clone()),
            Edit::Add(list, id) => appended(&self.text, list.key(), &json!(id)),
            Edit::Remove(list, id) => {
                without(&self.text, list.key(), list.of(&self.config).iter().map(|own| own == id))
            }
            Edit::Ban(ban) => appended(&bans(&|old| old.id == ban.id), "banned", &json!(ban)),
            Edit::Unban(id) => bans(&|ban| ban.id == *id),
            Edit::Expire(now) => bans(&|ban| !ban.holds_at(*now)),
        })
    }

    pub(super) fn stamp(&mut self, revision: u64) {
        if self.revision.replace(revision) != Some(revision) {
            self.text = change(&self.text, |root| set(root, REVISION, &revision.into()));
        }
    }
}

fn change(text: &str, change: impl FnOnce(&CstObject)) -> String {
    let Ok(root) = CstRootNode::parse(text, &ParseOptions::default()) else { return text.into() };
    change(&root.object_value_or_set());
    root.to_string()
}

fn set(object: &CstObject, key: &str, value: &Value) {
    match object.get(&as_typed(object, key)) {
        Some(known) => known.set_value(input(value)),
        None => drop(object.append(key, input(value))),
    }
}

fn appended(text: &str, key: &str, value: &Value) -> String {
    change(text, |root| drop(root.array_value_or_set(&as_typed(root, key)).append(input(value))))
}

/// The text without the entries of a list for which `are_gone` says so. It is one pass, where the
/// parser's own `remove` walks the whole list for each entry.
fn without(text: &str, key: &str, are_gone: impl Iterator<Item = bool>) -> String {
    let properties = root_of(text).map_or_default(|root| root.properties);
    let list = properties.into_iter().find(|each| each.name.as_str().eq_ignore_ascii_case(key));
    let Some(ast::Value::Array(list)) = list.map(|list| list.value) else { return text.into() };

    let (mut cuts, mut last_kept_comma, mut has_a_last_comma) = (Vec::new(), None, true);
    let mut after_the_last = list.start();
    for (entry, is_gone) in list.elements.iter().zip(are_gone) {
        let comma = comma_after(text, entry.end());
        has_a_last_comma = comma.is_some();
        if is_gone {
            let blank = text[..entry.start()].trim_end();
            // A line break that ends a comment has to stay.
            let is_a_comment = text[after_the_last..entry.start()].contains("//");
            cuts.push(if is_a_comment { entry.start() } else { blank.len() }..entry.end());
            cuts.extend(comma);
        } else {
            last_kept_comma = comma;
        }
        after_the_last = entry.end();
    }
    cuts.extend(last_kept_comma.filter(|_| !has_a_last_comma));
    cuts.sort_by_key(|cut| cut.start);
    let (mut kept, mut from) = (String::with_capacity(text.len()), 0);
    for cut in cuts {
        kept += &text[from..cut.start];
        from = cut.end;
    }
    kept + &text[from..]
}

fn comma_after(text: &str, place: usize) -> Option<Range<usize>> {
    let mut scanner = Scanner::new(&text[place..], &Default::default());
    loop {
        match scanner.scan().ok()?? {
            Token::CommentLine(_) | Token::CommentBlock(_) => {}
            Token::Comma => {
                return Some(place + scanner.token_start()..place + scanner.token_end());
            }
            _ => return None,
        }
    }
}

/// A key in the letter case that the file has it in.
fn as_typed(object: &CstObject, key: &str) -> String {
    let mut names = object.properties().into_iter().filter_map(|each| each.decoded_name());
    names.find(|name| name.eq_ignore_ascii_case(key)).unwrap_or(key.into())
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(is_so) => CstInputValue::Bool(*is_so),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(fields) => CstInputValue::Object(
            fields.iter().map(|(key, value)| (key.clone(), input(value))).collect(),
        ),
    }
}

#[test]
fn entries_leave_a_list_with_their_commas_and_its_comments_stay() {
    let cut = |list: &str, are_gone: [bool; 3]| {
        let text = without(&format!("{{\"A\": {list}}}"), "a", are_gone.into_iter());
        text["{\"A\": ".len()..text.len() - 1].to_owned()
    };
    assert_eq!(cut("[1, 2, 3]", [false, true, true]), "[1]");
    assert_eq!(cut("[1, 2, 3,]", [false, false, true]), "[1, 2,]");
    assert_eq!(cut("[\n 1,\n 2 /* b */,\n 3\n]", [true, true, false]), "[ /* b */\n 3\n]");
    assert_eq!(cut("[1, // a\n 2, 3]", [false, true, false]), "[1, // a\n  3]");
}
