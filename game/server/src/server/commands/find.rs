//! From the words of a command to the one player whom they name.

use std::collections::BTreeMap;

use ph_net::Fingerprint;
use ph_rules::{Name, PlayerId};

use crate::Server;

const LONGEST_LINE: usize = 150;

/// With commas between, in lines that fit the chat.
pub(super) fn in_lines(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    items.into_iter().fold(String::new(), |text, item| {
        let (line, item) = (text.rsplit('\n').next().map_or(0, str::len), item.as_ref());
        let gap = if text.is_empty() {
            ""
        } else if line + item.len() > LONGEST_LINE {
            ",\n"
        } else {
            ", "
        };
        text + gap + item
    })
}

/// The ways to part the words into a name and the rest, the longest name first, since a name may have
/// spaces. Quotes settle it.
fn partings(words: &str) -> Vec<(&str, &str)> {
    if let Some((name, rest)) = words.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
        return vec![(name, rest.trim_start())];
    }
    let gaps = words.rmatch_indices(' ').map(|(at, _)| (&words[..at], &words[at + 1..]));
    [(words, "")].into_iter().chain(gaps).collect()
}

/// Finds a whole name among the `exact` ones, or else the start of one among the `near`. `takes_more`
/// is whether other words may follow it.
fn find<'a, T: Ord + Copy>(
    words: &'a str,
    takes_more: bool,
    exact: impl Fn(&str) -> BTreeMap<T, String>,
    near: &[(T, Name)],
) -> Result<(T, &'a str), String> {
    let partings: Vec<_> = partings(words)
        .into_iter()
        .filter(|(name, rest)| !name.is_empty() && (takes_more || rest.is_empty()))
        .collect();
    let whole = partings.iter().flat_map(|(name, rest)| {
        exact(&name.to_lowercase()).into_iter().map(move |(who, label)| (who, (label, *rest)))
    });
    let mut found: BTreeMap<T, (String, &str)> = whole.rev().collect();
    // A mere start is never taken from the front of other words: "Big Dave" must not come to "Big Al".
    let (start, rest) = partings.first().copied().unwrap_or((words, ""));
    if found.is_empty() && !partings.is_empty() && rest.is_empty() {
        let starting = near
            .iter()
            .filter(|(_, name)| name.as_str().to_lowercase().starts_with(&start.to_lowercase()));
        found.extend(starting.map(|(who, name)| (*who, (name.to_string(), rest))));
    }
    match (found.pop_first(), found.is_empty()) {
        (None, _) if partings.len() > 1 => {
            Err(format!("{start:?} does not begin with any player's whole name"))
        }
        (None, _) => Err(format!("no player is called {start:?}")),
        (Some((who, (_, rest))), true) => Ok((who, rest)),
        (Some((_, (first, _))), false) => {
            let names: Vec<String> =
                [first].into_iter().chain(found.into_values().map(|(label, _)| label)).collect();
            Err(format!(
                "that could be {}; give a whole name in quotes, or an id",
                names.join(" or ")
            ))
        }
    }
}

impl Server {
    /// A person by id, by a name that is theirs here or that they were just refused under, or by the
    /// start of their name if they are on.
    pub(super) fn find_person<'a>(
        &self,
        words: &'a str,
        takes_more: bool,
    ) -> Result<(Fingerprint, &'a str), String> {
        let present: Vec<(Fingerprint, Name)> =
            self.present().map(|present| (present.key, present.name)).collect();
        let exact = |name: &str| {
            let is_it = |own: &Name| own.as_str().to_lowercase() == name;
            let known = present
                .iter()
                .find(|(_, own)| is_it(own))
                .map(|(key, _)| *key)
                .or(self.people.owner_of(name));
            // Anybody can knock under any name, so a refusal never hides the name's owner.
            let refused = self
                .refused
                .iter()
                .filter(|(_, own)| known.is_none() && own.as_ref().is_some_and(is_it))
                .map(|(key, _)| *key);
            let banned = self
                .config
                .banned
                .iter()
                .filter(|ban| known.is_none() && ban.name.to_lowercase() == name)
                .map(|ban| ban.id);
            name.parse()
                .ok()
                .into_iter()
                .chain(known)
                .chain(refused)
                .chain(banned)
                .map(|key| (key, self.label_of(key)))
                .collect()
        };
        find(words, takes_more, exact, &present)
    }

    /// Anybody in the match, bots too.
    pub(super) fn find_player(&self, words: &str) -> Result<&ph_rules::Player, String> {
        let state = self.host().map(|host| host.state()).ok_or("there is no match")?;
        let all: Vec<(PlayerId, Name)> =
            state.players.iter().map(|player| (player.id, player.name)).collect();
        let exact = |name: &str| {
            let by_id = name.parse().ok().and_then(|key: Fingerprint| self.ids.get(&key));
            let named = all
                .iter()
                .filter(|(id, own)| own.as_str().to_lowercase() == name || Some(id) == by_id);
            named.map(|(id, own)| (*id, own.to_string())).collect()
        };
        state.player(find(words, false, exact, &all)?.0).ok_or("they have left".into())
    }

    pub(super) fn name_of(&self, key: Fingerprint) -> String {
        let refused = || self.refused.iter().find(|(known, _)| *known == key)?.1;
        let name = self.people.get(key).and_then(|person| person.details.name).or_else(refused);
        name.map_or("Somebody".into(), |name| name.to_string())
    }

    pub(super) fn label_of(&self, key: Fingerprint) -> String {
        format!("{} ({key})", self.name_of(key))
    }
}
