//! `server.json` as its owner typed it: read with a line for every fault, and edited in place.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use jsonc_parser::ast::{self, Object};
use jsonc_parser::common::Ranged;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use jsonc_parser::{ParseOptions, parse_to_ast};
use ph_content::{Settings, TextError, plain, read_text};
use ph_net::Fingerprint;
use ph_store::write_whole;
use serde_json::Value;

use super::Config;

const MAX_MEGABYTES: u64 = 8;

/// One change, which leaves the rest of the file as it is.
#[derive(Clone, Debug)]
pub enum Edit {
    Set(String, Value),
    SetRule(String, Value),
    /// To the list with this key.
    Add(&'static str, Value),
    Remove(&'static str, Fingerprint),
}

#[derive(Clone, Debug)]
pub struct ConfigFile(pub PathBuf);

impl ConfigFile {
    /// `None` if there is no such file.
    pub fn read(&self) -> Result<Option<Config>> {
        self.text()?.map(|text| parse(&text).with_context(|| self.name())).transpose()
    }

    pub(crate) fn name(&self) -> String {
        plain(&self.0.to_string_lossy())
    }

    pub(crate) fn text(&self) -> Result<Option<String>> {
        match read_text(&self.0, MAX_MEGABYTES) {
            Err(TextError::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(None),
            text => text.map(Some).with_context(|| self.name()),
        }
    }

    /// Makes the edits on the file as it is now, or on the defaults if there is none. A file that its
    /// owner has since broken is left alone. Gives why any edit was left out, as one that would break it is.
    pub(crate) fn edit(&self, edits: &[Edit]) -> Result<Vec<anyhow::Error>> {
        let mut text = match self.text()? {
            Some(text) => text,
            None => serde_json::to_string_pretty(&Config::default())? + "\n",
        };
        parse(&text).with_context(|| self.name())?;
        let mut refusals = Vec::new();
        for edit in edits {
            let root = CstRootNode::parse(&text, &ParseOptions::default())?;
            apply(&root.object_value_or_set(), edit);
            match parse(&root.to_string()) {
                Ok(_) => text = root.to_string(),
                Err(why) => refusals.push(why),
            }
        }
        Ok(write_whole(&self.0, text.as_bytes()).map(|()| refusals)?)
    }
}

fn parse(text: &str) -> Result<Config> {
    let Some(ast::Value::Object(object)) =
        parse_to_ast(text, &Default::default(), &ParseOptions::default())?.value
    else {
        bail!(
            "line 1: it must be one object, between {{ and }}; delete the file to get the defaults"
        )
    };
    let mut config = Config::default();
    each_key(text, object, |key, value| match value {
        ast::Value::Object(rules) if key.eq_ignore_ascii_case("rules") => {
            each_key(text, rules, |key, value| {
                ensure!(
                    !key.eq_ignore_ascii_case("preset"),
                    "preset goes beside \"rules\", not inside it"
                );
                Ok(config.set_rule(key, value.into())?)
            })?;
            Ok(Settings::with(config.rules()).map(drop)?)
        }
        ast::Value::Array(list) => {
            let whole = config.set(key, ast::Value::Array(list.clone()).into());
            // In a long list, the one entry that is wrong is named.
            let alone = |entry: ast::Value| {
                let line = Line::at(text, entry.start());
                Config::default().set(key, [Value::from(entry)].into()).context(line)
            };
            list.elements.into_iter().filter(|_| whole.is_err()).try_for_each(alone)?;
            Ok(whole?)
        }
        value => Ok(config.set(key, value.into())?),
    })?;
    Ok(config)
}

/// Says on which line a fault is.
#[derive(Debug, thiserror::Error)]
#[error("line {0}")]
struct Line(usize);

impl Line {
    fn at(text: &str, place: usize) -> Self {
        Self(text[..place].matches('\n').count() + 1)
    }
}

/// All but the notes.
fn each_key<'a>(
    text: &str,
    object: Object<'a>,
    mut take: impl FnMut(&str, ast::Value<'a>) -> Result<()>,
) -> Result<()> {
    let mut seen = BTreeSet::new();
    for ast::ObjectProp { name, value } in
        object.properties.into_iter().filter(|each| !each.name.as_str().starts_with('_'))
    {
        let taken = match seen.insert(name.as_str().to_lowercase()) {
            true => take(name.as_str(), value),
            false => Err(anyhow!("{:?} is given twice; keep one", name.as_str())),
        };
        let line = || Line::at(text, name.start());
        taken.map_err(|fault| if fault.is::<Line>() { fault } else { fault.context(line()) })?;
    }
    Ok(())
}

fn apply(root: &CstObject, edit: &Edit) {
    let set =
        |object: &CstObject, key: &str, value: &Value| match object.get(&as_typed(object, key)) {
            Some(known) => known.set_value(input(value)),
            None => drop(object.append(key, input(value))),
        };
    match edit {
        Edit::Set(key, value) => set(root, key, value),
        Edit::SetRule(key, value) => {
            set(&root.object_value_or_set(&as_typed(root, "rules")), key, value)
        }
        Edit::Add(key, value) => {
            drop(root.array_value_or_set(&as_typed(root, key)).append(input(value)))
        }
        Edit::Remove(key, id) => {
            for element in
                root.array_value(&as_typed(root, key)).iter().flat_map(|list| list.elements())
            {
                let value = element.to_serde_value().unwrap_or_default();
                if value
                    .as_str()
                    .or(value["id"].as_str())
                    .is_some_and(|own| own.eq_ignore_ascii_case(&id.to_string()))
                {
                    element.remove();
                }
            }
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
