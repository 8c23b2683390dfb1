//! The latest changes that commands have made to `server.json`.
//!
//! Each has a number, and the file says in `_revision` how many it has had. So when an editor saves a copy
//! that it opened earlier, the changes since are known, and are made again. One that the owner saw and
//! undid is not.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Document, Edit};

const MOST_KEPT: usize = 1000;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct History {
    /// The latest change's number.
    pub revision: u64,
    /// The changes after this one have never been in the file.
    pub saved: u64,
    /// The settings as they were last in force, edits by hand included, in case the file is lost.
    pub text: Option<String>,
    changes: VecDeque<Change>,
}

#[derive(Serialize, Deserialize)]
struct Change {
    revision: u64,
    edit: Edit,
    /// What the key was before, if it sets one.
    replaced: Option<Value>,
}

impl History {
    /// Makes an edit, and remembers it. The error is what would be wrong with the file after it.
    pub(crate) fn edit(&mut self, document: &mut Document, edit: Edit) -> Result<(), Vec<String>> {
        let replaced = edit.key_in(&document.config).map(|(_, value)| value);
        *document = document.edited(&edit)?;
        self.revision += 1;
        document.stamp(self.revision);
        self.changes.push_back(Change { revision: self.revision, edit, replaced });
        self.changes.retain_back(MOST_KEPT);
        Ok(())
    }

    /// Takes a document as it is, so that no earlier change is made to it again.
    pub(crate) fn accept(&mut self, document: &mut Document) {
        self.revision = self.revision.max(document.revision.unwrap_or(0));
        document.stamp(self.revision);
    }

    /// Makes the changes that a document lacks. `assumed` stands for a revision that it does not give.
    /// Gives what to tell the owner.
    pub(crate) fn catch_up(&mut self, document: &mut Document, assumed: u64) -> Vec<String> {
        let since = document.revision.unwrap_or(assumed);
        self.revision = self.revision.max(since);
        if since == self.revision {
            return Vec::new();
        }
        let (typed, mut overruled) = (document.config.clone(), BTreeSet::new());
        for change in self.changes.iter().filter(|change| change.revision > since) {
            let key = change.edit.key_in(&document.config);
            // Where the owner has typed a third value since, theirs is the later word.
            let is_overruled = |(_, now): &(&str, Value)| {
                change.revision <= self.saved && *now != change.replaced.clone().unwrap_or_default()
            };
            match (key.clone().filter(is_overruled), document.edited(&change.edit)) {
                (Some(_), Ok(edited)) if edited.config == document.config => {}
                (None, Ok(edited)) => *document = edited,
                _ => overruled.extend(key.map(|(key, _)| key.to_owned())),
            }
        }
        self.accept(document);
        let again = document.config.keys_changed_from(&typed).join(", ");
        let again = (!again.is_empty()).then(|| {
            format!("it lacked later changes by commands to {again}, which are made again")
        });
        let overruled = overruled.into_iter();
        let overruled = overruled
            .map(|key| format!("it and a command both changed {key}, and its value holds"));
        again.into_iter().chain(overruled).collect()
    }
}
