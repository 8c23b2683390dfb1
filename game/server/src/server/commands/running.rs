//! The commands that run the server and the match.

use ph_content::{Settings, plain};
use ph_rules::{Act, Decree, Phase, Player};
use serde_json::{Value, json};

use super::find::{first_word, in_lines};
use super::{Caller, Outcome};
use crate::config::{ConfigError, Edit, KEYS, nearest_key};
use crate::server::matches::Next;
use crate::setup::listed_maps;
use crate::{Chore, Limits, Server};

/// The socket is open, and the secret is drawn.
const AT_THE_NEXT_START: [&str; 5] = ["port", "bind", "transport", "public_address", "seed"];
/// These would take `off` for their text.
const FREE_TEXT: [&str; 3] = ["password", "motd", "public_address"];
const WITH_COMMANDS_OF_THEIR_OWN: [&str; 6] =
    ["admins", "observers", "allowlist", "banned", "rules", "format"];

pub(super) fn status(server: &mut Server, _: Caller, _: &str) -> Outcome {
    let playing = match server.host().map(|host| host.state()) {
        None => "no match yet".into(),
        Some(state) => format!(
            "{}, round {} of {}",
            server.content.map.id, state.round, server.content.settings.rounds_per_map
        ),
    };
    let (minutes, (recordings, bytes)) = (server.now.as_secs() / 60, server.replays);
    let [sent, received] = server.listener.bytes_carried().map(megabytes);
    Ok(format!(
        "Up for {}h {}m: {playing}, {} of {} players\n{}\n{sent} sent and {received} received\n{recordings} recordings take {}",
        minutes / 60,
        minutes % 60,
        server.present().count(),
        server.config.max_players,
        server.tick_times,
        megabytes(bytes),
    ))
}

fn megabytes(bytes: u64) -> String {
    format!("{}.{:02} MB", bytes / 1_000_000, bytes / 10_000 % 100)
}

pub(super) fn net(server: &mut Server, _: Caller, _: &str) -> Outcome {
    let lines = server.present().collect::<Vec<_>>().into_iter().filter_map(|present| {
        let traffic = server.listener.link(present.address)?.traffic();
        let lost = 100 * traffic.datagrams_expected.saturating_sub(traffic.datagrams_received)
            / traffic.datagrams_expected.max(1);
        Some(format!(
            "{} ({}): {lost}% lost, {} sent, {} received",
            present.name,
            present.key,
            megabytes(traffic.bytes_sent),
            megabytes(traffic.bytes_received)
        ))
    });
    Ok(lines.reduce(|all, line| all + "\n" + &line).unwrap_or("Nobody is on".into()))
}

pub(super) fn maps(server: &mut Server, _: Caller, _: &str) -> Outcome {
    let others = in_lines(
        server.stock.maps.keys().filter(|id| server.rotation.maps().all(|listed| listed != *id)),
    );
    let others = (!others.is_empty()).then(|| format!("Not in the rotation: {others}"));
    let refused = server.stock.refused.iter().map(|why| format!("Refused: {why}"));
    Ok(others
        .into_iter()
        .chain(refused)
        .fold(format!("Next: {}", in_lines(server.rotation.maps())), |all, line| {
            all + "\n" + &line
        }))
}

pub(super) fn taunts(server: &mut Server, _: Caller, _: &str) -> Outcome {
    Ok(in_lines(server.stock.library.taunts().iter().map(|taunt| plain(&taunt.title))))
}

pub(super) fn map(server: &mut Server, _: Caller, words: &str) -> Outcome {
    let map = server.stock.find(words)?.clone();
    let id = map.id.clone();
    let content = server.stock.library.content(map, &server.config.rules());
    content.map_err(|why| format!("{id} cannot be played: {why}"))?;
    server.begin(Next::Map(id.clone()));
    Ok(format!("The map is now {id}"))
}

pub(super) fn restart(server: &mut Server, _: Caller, _: &str) -> Outcome {
    server.begin(Next::Map(server.content.map.id.clone()));
    Ok("The match starts again".into())
}

pub(super) fn reload(server: &mut Server, _: Caller, _: &str) -> Outcome {
    server.chores.push(Chore::Reload);
    Ok("Reading the maps, props and taunts".into())
}

pub(super) fn save(server: &mut Server, _: Caller, _: &str) -> Outcome {
    server.chores.push(Chore::Save);
    Ok("Saving".into())
}

pub(super) fn backup(server: &mut Server, _: Caller, _: &str) -> Outcome {
    server.chores.push(Chore::BackUp);
    Ok("Backing up".into())
}

pub(super) fn say(server: &mut Server, _: Caller, words: &str) -> Outcome {
    server.announce(words);
    Ok(format!("Said: {words}"))
}

/// As with the flag, `=` may stand between the two.
pub(super) fn key_and_value(words: &str) -> (String, &str) {
    let (key, text) = words
        .split_once('=')
        .filter(|(key, _)| !key.trim().contains(' '))
        .unwrap_or(first_word(words));
    (key.trim().to_lowercase(), text.trim())
}

pub(super) fn set(server: &mut Server, caller: Caller, words: &str) -> Outcome {
    let (key, text) = key_and_value(words);
    let is_a_rule = Settings::list().iter().any(|rule| rule.key == key);
    match KEYS.iter().find(|(known, _)| *known == key) {
        _ if WITH_COMMANDS_OF_THEIR_OWN.contains(&key.as_str()) => {
            Err(format!("{key} is not changed with set; see /help"))
        }
        _ if is_a_rule && text.is_empty() => super::everybody::rules(server, caller, &key),
        _ if is_a_rule => set_rule(server, &key, text),
        Some((_, allowed)) if text.is_empty() => {
            Ok(format!("{key} is {}. It takes {allowed}", server.config.without_secrets()[&key]))
        }
        Some(_) if FREE_TEXT.contains(&key.as_str()) && text.eq_ignore_ascii_case("off") => {
            Err(format!("to have no {key}, set it to none; for the word itself, put it in quotes"))
        }
        Some(_) => set_key(server, &key, text),
        None => Err(ConfigError::Unknown { nearest: nearest_key(&key).into(), key }.to_string()),
    }
}

fn set_rule(server: &mut Server, key: &str, text: &str) -> Outcome {
    let mut config = server.config.clone();
    config
        .set_rule(key, serde_json::from_str(text).unwrap_or(text.into()))
        .map_err(|why| why.to_string())?;
    let settings = server
        .stock
        .library
        .content(server.content.map.clone(), &config.rules())
        .map_err(|why| why.to_string())?
        .settings;
    let value = json!(settings)[key].take();
    let edit = if key == "preset" { Edit::Set } else { Edit::SetRule };
    server.chores.push(Chore::Edit(edit(key.into(), value.clone())));
    (server.config, server.have_rules_changed) = (config, settings != server.content.settings);
    Ok(format!("{key} is {value} from the next round on"))
}

fn set_key(server: &mut Server, key: &str, text: &str) -> Outcome {
    // What is typed may be meant as JSON, as plain text, or as a list with commas.
    let list = || text.split([',', ' ']).filter(|item| !item.is_empty()).collect();
    let is_a_clearing =
        text.eq_ignore_ascii_case("none") || (key == "maps" && text.eq_ignore_ascii_case("all"));
    let clears = is_a_clearing.then_some([Value::Null, "".into()]);
    let readings = serde_json::from_str::<Value>(text)
        .ok()
        .into_iter()
        .chain(clears.into_iter().flatten())
        .chain([text.into(), list()]);
    let mut config = server.config.clone();
    let mut faults = Vec::new();
    readings
        .into_iter()
        .find(|value| {
            config.set(key, value.clone()).map_err(|why| faults.push(why.to_string())).is_ok()
        })
        .ok_or_else(|| faults.remove(0))?;
    if key == "maps" {
        config.maps.iter().flatten().try_for_each(|id| server.stock.find(id).map(drop))?;
        listed_maps(&config, &server.stock)?;
    }
    server.chores.extend([
        Chore::Edit(Edit::Set(key.into(), json!(config)[key].take())),
        Chore::Limit(Limits::of(&config)),
    ]);
    server.config = config;
    if key == "voice" {
        server.say_who_may_talk();
    }
    if key.ends_with("maps") {
        server.list_the_maps_again();
    }
    let when = if AT_THE_NEXT_START.contains(&key) { " from the next start" } else { "" };
    Ok(format!("{key} is {}{when}", server.config.without_secrets()[key]))
}

/// `decide` gives what to do to the player and its words, or why it cannot be done.
fn decree(
    server: &mut Server,
    words: &str,
    decide: impl Fn(&Player, Phase) -> Result<(Decree, &'static str), &'static str>,
) -> Outcome {
    let player @ &Player { id, name, .. } = server.find_player(words)?;
    let phase = server.host().map(|host| host.state().phase).unwrap_or_default();
    let (decree, done) = decide(player, phase)?;
    server.act(Act::Decree(id, decree));
    Ok(format!("{name} {done}"))
}

pub(super) fn slay(server: &mut Server, _: Caller, words: &str) -> Outcome {
    decree(server, words, |player, phase| {
        (phase.is_in_play() && player.body.is_some())
            .then_some((Decree::Slay, "is out"))
            .ok_or("they are not in a round")
    })
}

pub(super) fn freeze(server: &mut Server, _: Caller, words: &str) -> Outcome {
    decree(server, words, |player, _| {
        Ok((
            Decree::Freeze(!player.is_frozen),
            if player.is_frozen { "can move again" } else { "is frozen" },
        ))
    })
}

pub(super) fn respawn(server: &mut Server, _: Caller, words: &str) -> Outcome {
    decree(server, words, |_, phase| {
        (phase.is_in_play() || phase == Phase::WarmUp)
            .then_some((Decree::Respawn, "has a new body"))
            .ok_or("the round is over")
    })
}

pub(super) fn beacon(server: &mut Server, _: Caller, _: &str) -> Outcome {
    let host = server
        .host
        .as_mut()
        .filter(|host| host.state().phase == Phase::Seek)
        .ok_or("there is a beacon only in the seek")?;
    host.act(Act::LightTheBeacon);
    Ok("The beacon is lit".into())
}
