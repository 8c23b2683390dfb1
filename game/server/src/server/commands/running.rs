//! The commands that run the server and the match.

use ph_content::plain;
use ph_rules::{Act, Decree, Phase, Player};

use super::find::in_lines;
use super::{Caller, Outcome};
use crate::server::matches::Next;
use crate::{Chore, Server};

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
    let map = server.stock.find_for_the_owner(words)?.clone();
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

pub(super) fn stop(server: &mut Server, caller: Caller, _: &str) -> Outcome {
    // Whoever is far away could not start it again.
    if caller.player().is_ok() {
        return Err("only the server's console can stop it".into());
    }
    server.is_told_to_stop = true;
    Ok("Stopping".into())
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
