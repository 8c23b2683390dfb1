//! What differs between two versions of the settings.

use std::collections::BTreeSet;

use super::{Ban, Config, List};

const MOST_NAMED: usize = 10;

impl Config {
    /// Makes here the changes that led from `before` to `after`, and no others. So a flag still holds
    /// for a key that was not edited, and a ban that is on its way to the file stays.
    pub(crate) fn follow(&mut self, before: &Self, after: &Self) {
        for key in after.keys_changed_from(before) {
            match (key, List::ALL.into_iter().find(|list| list.key() == key)) {
                (_, Some(list)) => follow_list(list.of_mut(self), list.of(before), list.of(after)),
                ("banned", _) => follow_list(&mut self.banned, &before.banned, &after.banned),
                ("rules", _) => {
                    let is_edited = |key: &String| before.rules.get(key) != after.rules.get(key);
                    self.rules.retain(|key, _| !is_edited(key));
                    self.rules
                        .extend(after.rules.clone().into_iter().filter(|(key, _)| is_edited(key)));
                }
                _ => _ = self.put(key, &after.get(key)),
            }
        }
    }

    /// A line for each change since `before` to who gets in, and to what they may do.
    pub(crate) fn access_changed_from(&self, before: &Self) -> Vec<String> {
        let password = match (before.password(), self.password()) {
            (before, now) if before == now => None,
            (_, None) => Some("There is no password any more"),
            (None, _) => Some("There is a password now"),
            _ => Some("The password is another one now"),
        };
        let mut lines = Vec::from_iter(password.map(String::from));
        for list in List::ALL {
            let (key, before, now) = (list.key(), list.of(before), list.of(self));
            lines.extend(naming(
                &format!("Now in {key}"),
                only_in(now, before),
                ToString::to_string,
            ));
            lines.extend(naming(
                &format!("No longer in {key}"),
                only_in(before, now),
                ToString::to_string,
            ));
        }
        if self.allowlist.is_empty() && !before.allowlist.is_empty() {
            lines.push("The allowlist is empty, so it keeps nobody out".into());
        }
        let label =
            |ban: &Ban| format!("{} ({}) {}", ban.name, ban.id, ban.length()).trim().to_owned();
        lines.extend(naming("Bans lifted", only_in(&before.banned, &self.banned), label));
        lines.extend(naming("Bans added", only_in(&self.banned, &before.banned), label));
        lines
    }
}

fn only_in<'a, T: Ord>(these: &'a [T], others: &[T]) -> Vec<&'a T> {
    let others = BTreeSet::from_iter(others);
    these.iter().filter(|each| !others.contains(each)).collect()
}

fn follow_list<T: Ord + Clone>(own: &mut Vec<T>, before: &[T], after: &[T]) {
    let gone = BTreeSet::from_iter(only_in(before, after));
    own.retain(|each| !gone.contains(each));
    let come: Vec<T> = only_in(after, before).into_iter().cloned().collect();
    own.extend(only_in(&come, own).into_iter().cloned());
}

fn naming<T>(heading: &str, all: Vec<&T>, label: impl Fn(&T) -> String) -> Option<String> {
    let mut labels: Vec<String> = all.iter().take(MOST_NAMED).map(|each| label(each)).collect();
    labels.extend((all.len() > MOST_NAMED).then(|| format!("and {} more", all.len() - MOST_NAMED)));
    (!all.is_empty()).then(|| format!("{heading}: {}", labels.join(", ")))
}
