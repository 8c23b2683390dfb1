//! `taunts/taunts.json`, which gives files their titles, and removes and renames taunts.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::parse_to_ast;
use ph_content::{Library, hint, plain, read_text};

use crate::fault::Fault;
use crate::shelf::left_out;
use crate::taunts::checked_title;

const NAME: &str = "taunts.json";
const MEGABYTES_MAX: u64 = 1;
const KEYS: [&str; 3] = ["add", "remove", "rename"];

/// Each entry starts with its line.
#[derive(Default)]
pub(crate) struct TauntList {
    path: PathBuf,
    /// A file's name, and its title.
    added: Vec<(usize, String, String)>,
    removed: Vec<(usize, String)>,
    renamed: Vec<(usize, String, String)>,
    faults: Vec<(usize, String)>,
}

impl TauntList {
    /// An empty list if there is no file, and a warning if it cannot be read at all.
    pub(crate) fn read(shelf: &Path) -> Result<Self, String> {
        let mut list = Self { path: shelf.join(NAME), ..Self::default() };
        if list.path.exists() {
            list.parse().map_err(|fault| left_out(&list.path, &fault))?;
        }
        Ok(list)
    }

    pub(crate) fn title_of(&self, file: &Path) -> Option<&str> {
        let name = file.file_name()?;
        self.added.iter().find(|(_, own, _)| is_same(name, own)).map(|(.., title)| title.as_str())
    }

    /// Removes and then renames, so that a title can be used again. Gives the list's warnings.
    pub(crate) fn apply(mut self, files: &[PathBuf], library: &mut Library) -> Vec<String> {
        let files: Vec<&OsStr> = files.iter().filter_map(|file| file.file_name()).collect();
        for (line, name, _) in &self.added {
            if !files.iter().any(|file| is_same(file, name)) {
                let hint = hint(name, files.iter().filter_map(|file| file.to_str()));
                self.faults.push((*line, format!("there is no file {name:?} here{hint}")));
            }
        }
        for (line, title) in &self.removed {
            if let Err(why) = library.remove_taunt(title) {
                self.faults.push((*line, why.to_string()));
            }
        }
        for (line, old, new) in &self.renamed {
            if let Err(why) = library.rename_taunt(old, new) {
                self.faults.push((*line, why.to_string()));
            }
        }
        self.faults.sort();
        let path = self.path.to_string_lossy();
        self.faults
            .iter()
            .map(|(line, why)| plain(&format!("{path}: line {line}: {why}")))
            .collect()
    }

    fn parse(&mut self) -> Result<(), Fault> {
        // Opening a pipe would wait for ever.
        if !self.path.is_file() {
            return Err(Fault::NotAFile);
        }
        let text = read_text(&self.path, MEGABYTES_MAX)?.replace("\r\n", "\n").replace('\r', "\n");
        // Text that is pasted from a page often has spaces that do not break.
        let text = text.replace('\u{a0}', " ");
        let ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line_at = |at: usize| ends.partition_point(|end| *end < at) + 1;
        let sections = match parse_to_ast(&text, &Default::default(), &Default::default())?.value {
            Some(Value::Object(object)) => object.properties,
            Some(_) => return Err(Fault::NotAnObject),
            None => Vec::new(),
        };
        for ObjectProp { name, value } in &sections {
            let (key, line) = (name.as_str(), line_at(name.start()));
            match (key.to_lowercase().as_str(), value) {
                ("add", Value::Object(pairs)) => {
                    let added = self.titles(&pairs.properties, line_at);
                    self.added.extend(added);
                }
                ("rename", Value::Object(pairs)) => {
                    let renamed = self.titles(&pairs.properties, line_at);
                    self.renamed.extend(renamed);
                }
                ("remove", Value::Array(titles)) => {
                    for title in &titles.elements {
                        let line = line_at(title.start());
                        match text_of(title) {
                            Ok(title) => self.removed.push((line, title.into())),
                            Err(fault) => self.faults.push((line, fault.to_string())),
                        }
                    }
                }
                (note, _) if note.starts_with('_') => {}
                _ => self.faults.push((line, advice_on(key))),
            }
        }
        Ok(())
    }

    /// The sound ones of some pairs of a name and a title.
    fn titles(
        &mut self,
        pairs: &[ObjectProp],
        line_at: impl Fn(usize) -> usize,
    ) -> Vec<(usize, String, String)> {
        let (mut sound, mut seen) = (Vec::new(), BTreeSet::new());
        for ObjectProp { name, value } in pairs {
            let (name, line) = (name.as_str().trim(), line_at(name.start()));
            match text_of(value).and_then(|title| checked_title(title.into())) {
                Ok(title) if seen.insert(name.to_lowercase()) => {
                    sound.push((line, name.into(), title))
                }
                Ok(_) => self.faults.push((line, format!("{name:?} is given twice; keep one"))),
                Err(fault) => self.faults.push((line, format!("{name:?}: {fault}"))),
            }
        }
        sound
    }
}

/// For a section that is not what it should be.
fn advice_on(key: &str) -> String {
    match key.to_lowercase().as_str() {
        "add" => r#""add" is written as {"FILE": "TITLE"}"#.into(),
        "remove" => r#""remove" is written as ["TITLE"]"#.into(),
        "rename" => r#""rename" is written as {"TITLE": "NEW TITLE"}"#.into(),
        _ => format!("there is no key {key:?}{}", hint(key, KEYS)),
    }
}

fn text_of<'a>(value: &'a Value) -> Result<&'a str, Fault> {
    value.as_string_lit().map(|text| text.value.trim()).ok_or(Fault::NotText)
}

/// In any letter case, so that one list serves on every system.
fn is_same(file: &OsStr, name: &str) -> bool {
    file.to_string_lossy().to_lowercase() == name.to_lowercase()
}
