//! The commands that say who may do what.

use ph_host::Level;
use ph_net::Fingerprint;
use ph_protocol::{Denial, tidy_words};
use ph_rules::{Act, Decree, Name};

use super::length::length_and_reason;
use super::{Caller, Outcome};
use crate::config::{Ban, Edit, List};
use crate::door::is_the_secret;
use crate::{Chore, Server};

/// None can be taken for another.
const CODE_LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";

impl Server {
    /// Joining first never makes an admin, since a stranger could.
    pub(in crate::server) fn offer_a_claim(&mut self) {
        let mut bytes = [0_u8; 10];
        let is_needed = self.owner.is_none()
            && self.config.admins.is_empty()
            && getrandom::fill(&mut bytes).is_ok();
        self.claim_code = is_needed.then(|| {
            bytes.iter().map(|byte| char::from(CODE_LETTERS[usize::from(byte % 32)])).collect()
        });
        if let Some(code) = &self.claim_code {
            self.log.info(format!(
                "This server has no admin. To be the first, join and say: /claim {code}"
            ));
        }
    }

    fn enlist(&mut self, list: List, key: Fingerprint) -> Outcome {
        let name = list.key();
        if list.of(&self.config).contains(&key) {
            return Err(format!("{} is in {name} already", self.name_of(key)));
        }
        list.of_mut(&mut self.config).push(key);
        self.chores.push(Chore::Edit(Edit::Add(list, key)));
        self.put_in_force(name);
        Ok(format!("{} is now in {name}", self.label_of(key)))
    }

    fn strike_off(&mut self, list: List, words: &str) -> Outcome {
        let (name, (key, _)) = (list.key(), self.find_person(words, false)?);
        if list.of_mut(&mut self.config).extract_if(.., |known| *known == key).count() == 0 {
            return Err(format!("{} is not in {name}", self.name_of(key)));
        }
        self.chores.push(Chore::Edit(Edit::Remove(list, key)));
        self.put_in_force(name);
        Ok(format!("{} is no longer in {name}", self.label_of(key)))
    }

    /// False if there was none.
    fn lift_ban(&mut self, key: Fingerprint) -> bool {
        self.config.banned.extract_if(.., |ban| ban.id == key).count() > 0
    }
}

pub(super) fn claim(server: &mut Server, caller: Caller, code: &str) -> Outcome {
    let (me, wanted) =
        (caller.player()?, server.claim_code.as_ref().ok_or("this server has an admin already")?);
    if !is_the_secret(wanted, &code.to_lowercase()) {
        return Err("that is not the code in the server's log".into());
    }
    server.enlist(List::Admins, me.key)?;
    server.log.add(Level::Admin, format!("{} claimed the server", server.label_of(me.key)));
    Ok("You are an admin. /help lists what you can do".into())
}

pub(super) fn kick(server: &mut Server, _: Caller, words: &str) -> Outcome {
    let (key, reason) = server.find_person(words, true)?;
    let present =
        server.present_as(key).ok_or_else(|| format!("{} is not on", server.name_of(key)))?;
    server.expel(present.address, Denial::Kicked { reason: reason.into() });
    Ok(format!("{} is kicked. {reason}", server.label_of(key)).trim_end().into())
}

pub(super) fn ban(server: &mut Server, _: Caller, words: &str) -> Outcome {
    let (key, rest) = server.find_person(words, true)?;
    if server.is_admin(key) {
        return Err(format!("{} is an admin; unadmin them first", server.name_of(key)));
    }
    let (length, reason) = length_and_reason(rest)?;
    let end = |length| server.time_of_day().checked_add(length)?.round(jiff::Unit::Second);
    let until = length.map(end).transpose().map_err(|_| "that is too long")?;
    let ban = Ban { id: key, name: server.name_of(key), until, reason };
    let answer = format!("{} is banned {}. {}", server.label_of(key), ban.length(), ban.reason);
    server.lift_ban(key);
    server.config.banned.push(ban.clone());
    server.chores.push(Chore::Edit(Edit::Ban(ban)));
    server.put_in_force("banned");
    Ok(answer.trim_end().into())
}

pub(super) fn bans(server: &mut Server, _: Caller, _: &str) -> Outcome {
    const MOST_LISTED: usize = 20;
    let now = server.time_of_day();
    let all: Vec<&Ban> = server.config.banned.iter().filter(|ban| ban.holds_at(now)).collect();
    let line = |ban: &Ban| {
        let Ban { name, id, reason, .. } = ban;
        tidy_words(&format!("{name} ({id}) {}. {reason}", ban.length()))
    };
    let heading = match all.len() {
        0 => "Nobody is banned".into(),
        count @ ..=MOST_LISTED => format!("{count} banned:"),
        count => format!("{count} banned. The latest:"),
    };
    Ok(all.iter().rev().take(MOST_LISTED).fold(heading, |text, ban| text + "\n" + &line(ban)))
}

pub(super) fn unban(server: &mut Server, _: Caller, words: &str) -> Outcome {
    let (key, _) = server.find_person(words, false)?;
    if server.lift_ban(key) {
        server.chores.push(Chore::Edit(Edit::Unban(key)));
        Ok(format!("{} is no longer banned", server.label_of(key)))
    } else {
        Err(format!("{} is not banned", server.name_of(key)))
    }
}

pub(super) fn allow(server: &mut Server, _: Caller, words: &str) -> Outcome {
    let answer = server.enlist(List::Allowlist, server.find_person(words, false)?.0)?;
    Ok(if server.config.allowlist.len() == 1 {
        answer + ". From now on only admins and those on it can join"
    } else {
        answer
    })
}

pub(super) fn unallow(server: &mut Server, _: Caller, words: &str) -> Outcome {
    let answer = server.strike_off(List::Allowlist, words)?;
    Ok(if server.config.allowlist.is_empty() {
        answer + ". It is empty, so anybody can join"
    } else {
        answer
    })
}

pub(super) fn observer(server: &mut Server, _: Caller, words: &str) -> Outcome {
    server.enlist(List::Observers, server.find_person(words, false)?.0)
}

pub(super) fn unobserver(server: &mut Server, _: Caller, words: &str) -> Outcome {
    server.strike_off(List::Observers, words)
}

pub(super) fn admin(server: &mut Server, _: Caller, words: &str) -> Outcome {
    server.enlist(List::Admins, server.find_person(words, false)?.0)
}

pub(super) fn unadmin(server: &mut Server, _: Caller, words: &str) -> Outcome {
    server.strike_off(List::Admins, words)
}

pub(super) fn mute(server: &mut Server, words: &str, is_muted: bool) -> Outcome {
    let (key, _) = server.find_person(words, false)?;
    server.change_details(key, |details| details.is_muted = is_muted);
    server.say_who_may_talk();
    Ok(format!(
        "{} is {}",
        server.label_of(key),
        if is_muted { "muted" } else { "no longer muted" }
    ))
}

pub(super) fn rename(server: &mut Server, _: Caller, words: &str) -> Outcome {
    let (key, rest) = server.find_person(words, true)?;
    let name = rest.trim_matches('"').parse::<Name>().map_err(|why| why.to_string())?;
    let before = server.label_of(key);
    if !server.people.is_free_for(&name, key) {
        return Err(format!("{name} is somebody else's name"));
    }
    server.change_details(key, |details| {
        details.take_name(name);
        details.is_renamed = true;
    });
    let seats =
        server.peers.values_mut().filter(|peer| peer.key == key).filter_map(|peer| peer.seat_mut());
    seats.for_each(|(join, _)| join.name = name);
    if let Some((player, host)) = server.ids.get(&key).zip(server.host.as_mut()) {
        host.act(Act::Decree(*player, Decree::Rename(name)));
    }
    Ok(format!("{before} is now {name}"))
}

pub(super) fn release_name(server: &mut Server, _: Caller, words: &str) -> Outcome {
    let name = words.trim_matches('"');
    let owner =
        server.people.owner_of(name).ok_or_else(|| format!("nobody has the name {name:?}"))?;
    server.change_details(owner, |details| {
        details.release_name(name);
        details.is_renamed &= details.name.is_some_and(|own| details.reserved_names.contains(&own));
    });
    Ok(format!("{name} is no longer kept for {owner}"))
}

pub(super) fn forget(server: &mut Server, _: Caller, words: &str) -> Outcome {
    let (key, _) = server.find_person(words, false)?;
    let label = server.label_of(key);
    if server.present_as(key).is_some() {
        return Err(format!("{label} is on; kick them first"));
    }
    server.give_up_the_body_of(key);
    server.ids.remove(&key);
    server.refused.retain(|(known, _)| *known != key);
    server.people.forget(key);
    let ignoring = server.people.iter().filter(|(_, other)| other.details.ignores.contains(&key));
    for other in ignoring.map(|(other, _)| other).collect::<Vec<_>>() {
        server.change_details(other, |details| details.ignores.retain(|known| *known != key));
    }
    server.chores.push(Chore::Forget(key));

    // Forgetting somebody must not lift their ban, or empty the allowlist.
    let lists = List::ALL.into_iter().filter(|list| list.of(&server.config).contains(&key));
    let banned = server.config.banned.iter().any(|ban| ban.id == key).then_some("banned");
    let still: String = lists
        .map(List::key)
        .chain(banned)
        .map(|list| format!(". They are still in {list}"))
        .collect();
    Ok(format!("{label} is forgotten, but for older backups and their name in recordings{still}"))
}
