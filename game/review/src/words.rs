//! Events in words.

use ph_content::{Winner, plain};
use ph_rules::{Arena, Cause, Event, KindId, PlayerId, What};

/// A sentence that is safe to print, unless the event is as common as a shot.
pub fn narrate<'a>(
    event: &Event,
    arena: &Arena,
    name_of: impl Fn(PlayerId) -> Option<&'a str>,
) -> Option<String> {
    let who = |player: Option<PlayerId>| player.and_then(&name_of).unwrap_or("Somebody");
    let thing = |kind: KindId| plain(&arena.kind(kind).prop.title.to_lowercase());
    let name = who(event.player);
    Some(match event.what {
        What::Joined { name, .. } => format!("{name} joined"),
        What::Dropped => format!("{name} lost the connection"),
        What::Returned => format!("{name} came back"),
        What::Left => format!("{name} left"),
        What::RoundStarted { round } => format!("Round {round} started"),
        What::SeekStarted => "The hunters set out".into(),
        What::RoundEnded { round, winner: Winner::Draw } => format!("Round {round} was a draw"),
        What::RoundEnded { round, winner } => format!("The {winner} won round {round}"),
        What::MatchEnded => "The match ended".into(),
        What::Disguised { kind, .. } => format!("{name} became the {}", thing(kind)),
        What::Decoy { piece, .. } => {
            format!("{name} hit the real {}", thing(arena.piece(piece)?.placed.kind))
        }
        What::Out { cause: Cause::Found, by, .. } => format!("{} found {name}", who(by)),
        What::Out { cause: Cause::Decoy, .. } => format!("{name} lost to the furniture"),
        What::Out { cause: Cause::Fell, .. } => format!("{name} fell off the map"),
        What::Out { cause: Cause::Left, .. } => format!("{name} left the round"),
        What::Out { cause: Cause::Slain, .. } => format!("An admin put {name} out"),
        What::Out { cause: Cause::Shot, by, .. } => {
            format!("{} fought back, and got {name}", who(by))
        }
        What::Cloned { .. } => format!("{name} left a clone"),
        What::Popped { .. } => format!("{name} popped a clone"),
        What::Armed { weapon } => format!("{name} is the last prop, and has the {weapon}"),
        What::Frozen { is_frozen: true } => format!("An admin froze {name}"),
        What::Frozen { is_frozen: false } => format!("An admin let {name} go"),
        What::Renamed { name } => format!("An admin renamed a player {name}"),
        What::Taunted { is_forced: true, .. } => format!("{name} had to taunt"),
        What::Taunted { is_forced: false, .. } => format!("{name} taunted"),
        What::BeaconLit => "The beacon is giving the props away".into(),
        What::Bookmark => format!("{name} set a bookmark"),
        _ => return None,
    })
}
