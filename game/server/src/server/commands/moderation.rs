//! The commands that say who may do what.

use std::time::Duration;

use ph_host::Level;
use ph_net::Fingerprint;
use ph_protocol::{Denial, tidy_words};
use ph_rules::{Act, Decree, Name};
use serde_json::json;

use super::find::first_word;
use super::{Caller, Outcome};
use crate::config::{Ban, Edit};
use crate::door::is_the_secret;
use crate::{Chore, Config, Server};

/// None can be taken for another.
const CODE_LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";

/// One of the lists of ids in `server.json`.
#[derive(Clone, Copy)]
struct List(&'static str, fn(&mut Config) -> &mut Vec<Fingerprint>);

const ADMINS: List = List("admins", |config| &mut config.admins);
const OBSERVERS: List = List("observers", |config| &mut config.observers);
const ALLOWLIST: List = List("allowlist", |config| &mut config.allowlist);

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

    fn enlist(&mut self, List(name, list): List, key: Fingerprint) -> Outcome {
        if list(&mut self.config).contains(&key) {
            return Err(format!("{} is in {name} already", self.name_of(key)));
        }
        list(&mut self.config).push(key);
        self.chores.push(Chore::Edit(Edit::Add(name, json!(key))));
        Ok(format!("{} is now in {name}", self.label_of(key)))
    }

    fn strike_off(&mut self, List(name, list): List, words: &str) -> Outcome {
        let (key, _) = self.find_person(words, false)?;
        if list(&mut self.config).extract_if(.., |known| *known == key).count() == 0 {
            return Err(format!("{} is not in {name}", self.name_of(key)));
        }
        self.chores.push(Chore::Edit(Edit::Remove(name, key)));
        if !self.may_follow(key) {
            self.stop_following(key, Denial::NotAnObserver);
        }
        Ok(format!("{} is no longer in {name}", self.label_of(key)))
    }

    /// False if there was none.
    fn lift_ban(&mut self, key: Fingerprint) -> bool {
        let was_banned = self.config.banned.extract_if(.., |ban| ban.id == key).count() > 0;
        self.chores.extend(was_banned.then_some(Chore::Edit(Edit::Remove("banned", key))));
        was_banned
    }
}

pub(super) fn claim(server: &mut Server, caller: Caller, code: &str) -> Outcome {
    let (me, wanted) =
        (caller.player()?, server.claim_code.as_ref().ok_or("this server has an admin already")?);
    if !is_the_secret(wanted, &code.to_lowercase()) {
        return Err("that is not the code in the server's log".into());
    }
    server.enlist(ADMINS, me.key)?;
    server.claim_code = None;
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
    let (until, reason) = match first_word(rest) {
        (length, reason) if length.starts_with(|letter: char| letter.is_ascii_digit()) => {
            let until = parse_length(length)
                .and_then(|length| server.time_of_day().checked_add(length).ok());
            let until = until.and_then(|until| until.round(jiff::Unit::Second).ok());
            (
                Some(until.ok_or("a length is a number with m, h, d or w, such as 30m or 7d")?),
                reason,
            )
        }
        _ if rest.rsplit(' ').next().and_then(parse_length).is_some() => {
            return Err("the length goes before the reason".into());
        }
        _ => (None, rest),
    };
    let ban = Ban { id: key, name: server.name_of(key), until, reason: reason.into() };
    server.lift_ban(key);
    server.chores.push(Chore::Edit(Edit::Add("banned", json!(ban))));
    server.stop_following(key, ban.denial());
    match (server.present_as(key), server.ids.get(&key).zip(server.host.as_mut())) {
        (Some(present), _) => server.expel(present.address, ban.denial()),
        // The body of one who has dropped does not wait for them.
        (None, Some((player, host))) => host.act(Act::Leave(*player)),
        (None, None) => {}
    }
    let answer = format!("{} is banned {}. {reason}", server.label_of(key), ban.length());
    server.config.banned.push(ban);
    Ok(answer.trim_end().into())
}

fn parse_length(text: &str) -> Option<Duration> {
    let units = [('m', 1), ('h', 60), ('d', 24 * 60), ('w', 7 * 24 * 60)];
    let minutes = units.into_iter().find_map(|(unit, minutes)| {
        text.to_lowercase().strip_suffix(unit)?.parse::<u32>().ok()?.checked_mul(minutes)
    });
    minutes.filter(|minutes| *minutes > 0).map(|minutes| Duration::from_mins(minutes.into()))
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
        Ok(format!("{} is no longer banned", server.label_of(key)))
    } else {
        Err(format!("{} is not banned", server.name_of(key)))
    }
}

pub(super) fn allow(server: &mut Server, _: Caller, words: &str) -> Outcome {
    let answer = server.enlist(ALLOWLIST, server.find_person(words, false)?.0)?;
    Ok(if server.config.allowlist.len() == 1 {
        answer + ". From now on only admins and those on it can join"
    } else {
        answer
    })
}

pub(super) fn unallow(server: &mut Server, _: Caller, words: &str) -> Outcome {
    let answer = server.strike_off(ALLOWLIST, words)?;
    Ok(if server.config.allowlist.is_empty() {
        answer + ". It is empty, so anybody can join"
    } else {
        answer
    })
}

pub(super) fn observer(server: &mut Server, _: Caller, words: &str) -> Outcome {
    server.enlist(OBSERVERS, server.find_person(words, false)?.0)
}

pub(super) fn unobserver(server: &mut Server, _: Caller, words: &str) -> Outcome {
    server.strike_off(OBSERVERS, words)
}

pub(super) fn admin(server: &mut Server, _: Caller, words: &str) -> Outcome {
    server.enlist(ADMINS, server.find_person(words, false)?.0).inspect(|_| server.claim_code = None)
}

pub(super) fn unadmin(server: &mut Server, _: Caller, words: &str) -> Outcome {
    server.strike_off(ADMINS, words).inspect(|_| server.offer_a_claim())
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
