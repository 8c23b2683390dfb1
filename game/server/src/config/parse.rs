//! `server.json` as its owner typed it, read with a line for every fault.

use std::collections::BTreeSet;
use std::fmt::Display;

use jsonc_parser::ast::{self, Object, ObjectProp};
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseError;
use jsonc_parser::{ParseOptions, parse_to_ast};
use ph_content::Settings;
use serde_json::Value;

use super::{Ban, Config, List};

/// The note in which the server numbers its changes. See [`History`](super::History).
pub(super) const REVISION: &str = "_revision";
const MOST_FAULTS_LISTED: usize = 50;
const ON_BACKSLASHES: &str = r"in JSON a backslash is written twice, as \\";

/// The text of a settings file that has no fault, and what it says.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub text: String,
    pub config: Config,
    pub revision: Option<u64>,
}

impl Default for Document {
    fn default() -> Self {
        let config = Config::default();
        Self { text: format!("{:#}\n", serde_json::json!(config)), config, revision: None }
    }
}

impl Document {
    /// The error has each fault with its line.
    pub(crate) fn parse(text: String) -> Result<Self, Vec<String>> {
        let object = root_of(&text).map_err(|fault| vec![fault])?;
        let revision = object.get_number(REVISION).and_then(|number| number.value.parse().ok());
        let mut reader = Reader { text: &text, config: Config::default(), faults: Vec::new() };
        for property in reader.properties(object) {
            reader.read(property);
        }
        reader.finish().map(|config| Self { text, config, revision })
    }
}

pub(super) fn root_of(text: &str) -> Result<Object<'_>, String> {
    let parsed = parse_to_ast(text, &Default::default(), &ParseOptions::default());
    match parsed.map_err(|error| explain(text, &error))?.value {
        Some(ast::Value::Object(object)) => Ok(object),
        _ => Err("line 1: it must be one object, between { and }".into()),
    }
}

/// The parser names the token that it stumbled on, which is seldom the cause.
fn explain(text: &str, error: &ParseError) -> String {
    let number = error.line_display();
    let line = text.lines().nth(number - 1).unwrap_or_default();
    let cause = if line.contains(['“', '”', '„', '‘', '’']) {
        r#"; this line has curly quotes, and JSON needs straight ones, as in "text""#.into()
    } else if line.contains('\\') {
        format!("; {ON_BACKSLASHES}")
    } else {
        String::new()
    };
    format!("line {number}: {}{cause}", error.kind())
}

struct Reader<'a> {
    text: &'a str,
    config: Config,
    /// Each with its place in the text.
    faults: Vec<(usize, String)>,
}

impl<'a> Reader<'a> {
    fn note(&mut self, place: usize, outcome: Result<(), impl Display>) {
        self.faults.extend(outcome.err().map(|fault| (place, fault.to_string())));
    }

    /// All but the notes. The same holds in an object at any depth.
    fn properties(&mut self, object: Object<'a>) -> Vec<ObjectProp<'a>> {
        let (mut seen, mut properties) = (BTreeSet::new(), object.properties);
        properties.retain(|ObjectProp { name, value }| {
            if name.as_str().starts_with('_') {
                return false;
            }
            let fault = if !seen.insert(name.as_str().to_lowercase()) {
                format!("{:?} is given twice; keep one", name.as_str())
            } else if self.loses_a_backslash(&name.as_str().to_lowercase(), value) {
                format!("{} would lose a backslash; {ON_BACKSLASHES}", name.as_str())
            } else {
                return true;
            };
            self.faults.push((name.start(), fault));
            false
        });
        properties
    }

    /// A quote and a letter's code are escaped on purpose. So are a line break in the greeting, and by some
    /// programs the slashes of an address.
    fn loses_a_backslash(&self, key: &str, value: &ast::Value) -> bool {
        let typed = match value {
            ast::Value::StringLit(text) => &self.text[text.start()..text.end()],
            ast::Value::Array(list) => {
                return list.elements.iter().any(|each| self.loses_a_backslash(key, each));
            }
            _ => return false,
        };
        let own = match key {
            "motd" => "n",
            "public_address" => "/",
            _ => "u",
        };
        let mut escapes = typed.split(r"\\").flat_map(|part| part.split('\\').skip(1));
        escapes.any(|rest| ![&typed[..1], "u", own].iter().any(|meant| rest.starts_with(meant)))
    }

    fn read(&mut self, ObjectProp { name, value }: ObjectProp<'a>) {
        let key = name.as_str().to_lowercase();
        let list = List::ALL.into_iter().find(|list| list.key() == key);
        match value {
            ast::Value::Object(rules) if key == "rules" => self.read_rules(name.start(), rules),
            ast::Value::Array(bans) if key == "banned" => {
                bans.elements.into_iter().for_each(|ban| self.read_ban(ban))
            }
            ast::Value::Array(ids) if let Some(list) = list => {
                ids.elements.into_iter().for_each(|id| self.read_id(list, id))
            }
            value => {
                let outcome = self.config.set(name.as_str(), value.into());
                self.note(name.start(), outcome);
            }
        }
    }

    fn read_rules(&mut self, place: usize, rules: Object<'a>) {
        for ObjectProp { name, value } in self.properties(rules) {
            if name.as_str().eq_ignore_ascii_case("preset") {
                self.note(name.start(), Err("preset goes beside \"rules\", not inside it"));
            } else {
                let outcome = self.config.set_rule(name.as_str(), value.into());
                self.note(name.start(), outcome);
            }
        }
        self.note(place, Settings::with(self.config.rules()).map(drop));
    }

    fn read_ban(&mut self, written: ast::Value<'a>) {
        let place = written.start();
        let written: Value = match written {
            ast::Value::Object(ban) => {
                let fields = self.properties(ban).into_iter();
                fields.map(|each| (each.name.into_string(), Value::from(each.value))).collect()
            }
            id => id.into(),
        };
        match Ban::read(&written) {
            Ok(ban) => self.config.banned.push(ban),
            Err(faults) => self.faults.extend(faults.into_iter().map(|fault| (place, fault))),
        }
    }

    fn read_id(&mut self, list: List, id: ast::Value) {
        let (place, mut alone) = (id.start(), Config::default());
        self.note(place, alone.set(list.key(), [Value::from(id)].into()));
        list.of_mut(&mut self.config).extend(list.of(&alone));
    }

    fn finish(mut self) -> Result<Config, Vec<String>> {
        self.faults.sort_by_key(|(place, _)| *place);
        let unlisted = self.faults.len().saturating_sub(MOST_FAULTS_LISTED);
        let listed = self.faults.iter().take(MOST_FAULTS_LISTED).map(|(place, fault)| {
            format!("line {}: {fault}", self.text[..*place].matches('\n').count() + 1)
        });
        let more = (unlisted > 0).then(|| format!("and {unlisted} more faults"));
        self.faults.is_empty().ok_or_else(|| listed.chain(more).collect()).map(|()| self.config)
    }
}
