//! The commands that any player has.

use std::cmp::Reverse;

use ph_content::{Settings, hint};
use ph_recording::{ACHIEVEMENTS, Statistic};
use ph_rules::{Act, Wish};
use serde_json::json;

use super::find::in_lines;
use super::{Caller, Outcome};
use crate::Server;
use crate::config::text_of;

const TOP: usize = 5;
const MOST_IGNORED: usize = 100;

pub(super) fn players(server: &mut Server, _: Caller, _: &str) -> Outcome {
    let people = server.present().map(|present| {
        format!("{}{}", present.name, if server.is_admin(present.key) { " (admin)" } else { "" })
    });
    let bots = server
        .host()
        .into_iter()
        .flat_map(|host| &host.state().players)
        .filter(|player| player.is_bot)
        .map(|bot| format!("{} (bot)", bot.name));
    Ok(format!(
        "{} of {}: {}",
        server.present().count(),
        server.config.max_players,
        in_lines(people.chain(bots))
    ))
}

pub(super) fn rules(server: &mut Server, _: Caller, key: &str) -> Outcome {
    let (now, usual) = (json!(server.content.settings), json!(Settings::default()));
    if key.is_empty() {
        let changed =
            now.as_object().into_iter().flatten().filter(|(key, value)| **value != usual[key]);
        let lines = in_lines(changed.map(|(key, value)| format!("{key}={}", text_of(value))));
        return Ok(if lines.is_empty() { "The usual rules".into() } else { lines });
    }
    let all = Settings::list();
    let rule = all.iter().find(|rule| rule.key.eq_ignore_ascii_case(key));
    let rule = rule.ok_or_else(|| {
        format!("there is no rule {key:?}{}", hint(key, all.iter().map(|rule| rule.key)))
    })?;
    Ok(format!("{}={}. {} It takes {}", rule.key, text_of(&now[rule.key]), rule.help, rule.allowed))
}

pub(super) fn wish(server: &mut Server, caller: Caller, wish: Wish) -> Outcome {
    let me = caller.player()?;
    if !server.content.settings.allow_side_choice {
        return Err("sides are only drawn here".into());
    }
    if let Some((join, _)) = server.peers.get_mut(&me.address).and_then(|peer| peer.seat_mut()) {
        join.wish = wish;
    }
    server.act(Act::Wish(me.player, wish));
    Ok(match wish {
        Wish::Hunter => "You will hunt whenever the draw allows",
        Wish::Prop => "You will hide whenever the draw allows",
        Wish::Any => "You will play either side",
    }
    .into())
}

pub(super) fn rock_the_vote(server: &mut Server, caller: Caller, _: &str) -> Outcome {
    let me = caller.player()?;
    if server.rotation.maps().all(|id| *id == server.content.map.id) {
        return Err("there is no other map".into());
    }
    if !server.rotation.restless.insert(me.key) {
        return Err("you have asked already".into());
    }
    let (asked, needed) = (server.rotation.restless.len(), server.present().count() / 2 + 1);
    server.announce(&format!(
        "{} wants another map: {asked} of the {needed} needed have said /rtv",
        me.name
    ));
    Ok(String::new())
}

pub(super) fn nominate(server: &mut Server, caller: Caller, words: &str) -> Outcome {
    if words.is_empty() {
        return Ok(in_lines(server.rotation.maps()));
    }
    let (me, id) = (caller.player()?, server.stock.find(words)?.id.clone());
    if id == server.content.map.id {
        return Err("that is the map being played".into());
    }
    if server.rotation.maps().all(|listed| *listed != id) {
        return Err("that map is not in the rotation".into());
    }
    if server.rotation.poll.is_some() {
        return Err("the vote is open already".into());
    }
    server.rotation.nominations.retain(|(who, _)| *who != me.key);
    server.rotation.nominations.push((me.key, id.clone()));
    Ok(format!("{id} will be on the next vote"))
}

pub(super) fn vote(server: &mut Server, caller: Caller, words: &str) -> Outcome {
    let (me, named) = (caller.player()?, server.stock.find(words).map(|map| map.id.clone()));
    let poll = server.rotation.poll.as_mut().ok_or("no vote is open; /rtv asks for one")?;
    let by_number = words
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1))
        .filter(|place| *place < poll.choices.len());
    let choice = by_number.or(poll.choices.iter().position(|id| named.as_ref() == Ok(id)));
    let choices =
        || in_lines((1..).zip(&poll.choices).map(|(number, id)| format!("{number} {id}")));
    let choice = choice.ok_or_else(|| format!("the choices are {}", choices()))?;
    poll.votes.insert(me.key, choice);
    let answer = format!("You voted for {}", poll.choices[choice]);
    server.send_the_poll();
    Ok(answer)
}

pub(super) fn stats(server: &mut Server, caller: Caller, words: &str) -> Outcome {
    let key =
        if words.is_empty() { caller.player()?.key } else { server.find_person(words, false)?.0 };
    let statistics =
        server.people.get(key).map(|person| person.statistics.clone()).unwrap_or_default();
    let counts = in_lines(
        Statistic::ALL
            .iter()
            .map(|which| format!("{} {}", which.title().to_lowercase(), statistics.get(*which))),
    );
    Ok(format!(
        "{} has {} of {} achievements:\n{counts}",
        server.name_of(key),
        statistics.achievements().count(),
        ACHIEVEMENTS.len()
    ))
}

pub(super) fn top(server: &mut Server, _: Caller, words: &str) -> Outcome {
    let wanted = if words.is_empty() { Statistic::Won.key() } else { words };
    let which = Statistic::ALL.iter().find(|which| which.key().eq_ignore_ascii_case(wanted));
    let which = *which.ok_or_else(|| {
        format!(
            "a statistic is one of {}",
            in_lines(Statistic::ALL.iter().map(|which| which.key()))
        )
    })?;
    let mut best = Vec::with_capacity(TOP + 1);
    for entry in server
        .people
        .iter()
        .map(|(key, person)| (Reverse(person.statistics.get(which)), key))
        .filter(|(count, _)| count.0 > 0)
    {
        best.insert(best.partition_point(|better| *better < entry), entry);
        best.truncate(TOP);
    }
    let lines = in_lines(
        (1..)
            .zip(best)
            .map(|(place, (count, key))| format!("{place}. {} {}", server.name_of(key), count.0)),
    );
    Ok(format!(
        "{}: {}",
        which.title(),
        if lines.is_empty() { "nobody has any yet" } else { &lines }
    ))
}

pub(super) fn ignore(server: &mut Server, caller: Caller, words: &str) -> Outcome {
    let (me, (other, _)) = (caller.player()?, server.find_person(words, false)?);
    if other == me.key {
        return Err("that is you".into());
    }
    let mut was_ignored = false;
    server.change_details(me.key, |details| {
        was_ignored = details.ignores.extract_if(.., |known| *known == other).count() > 0;
        details.ignores.extend((!was_ignored).then_some(other));
        details.ignores.drain(..details.ignores.len().saturating_sub(MOST_IGNORED));
    });
    Ok(format!(
        "You {} what {} says",
        if was_ignored { "see" } else { "no longer see" },
        server.name_of(other)
    ))
}
