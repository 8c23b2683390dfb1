//! Differences in words. `verify`, `diff` and the golden test all print these.

use ph_content::plain;
use ph_lockstep::{Difference, Tick};
use ph_record::{Error, FieldsAt, Parting, Recording};
use ph_recording::{Summary, Time, Track};
use ph_rules::State;

const LINES_SHOWN: usize = 16;

/// A fault that this build found in a recording, with all that is known of it.
pub(crate) fn describe(recording: &Recording, fault: &Error) -> String {
    let mut text = plain(&fault.to_string());
    if let Error::Diverged { tick, keyframe, .. } = fault {
        text += &format!(" (at {})", time_of(recording, *tick));
        text += &list("the track there", &track_at(recording, *tick).unwrap_or_default());
        if let Some(FieldsAt { tick, fields }) = keyframe {
            text += &list(
                &format!("at the keyframe of tick {tick}, the recording against this build"),
                fields,
            );
        }
    }
    text
}

/// A line or a list for each way in which two recordings part. `sides` names them, as "A against B".
pub(crate) fn describe_parting(first: &Recording, parting: &Parting, sides: &str) -> Vec<String> {
    let at = |tick: Tick| format!("tick {tick} ({})", time_of(first, tick));
    let mut lines = Vec::new();
    for (part, title) in
        [("map", "maps"), ("settings", "settings"), ("props", "props"), ("taunts", "taunts")]
    {
        let is_of_it = |field: &&Difference| field.path.split(['.', '[']).next() == Some(part);
        let fields: Vec<Difference> = parting.content.iter().filter(is_of_it).cloned().collect();
        if !fields.is_empty() {
            lines.push(format!("the {title} differ{}", list(sides, &fields)));
        }
    }
    if let Some(FieldsAt { tick, fields }) = &parting.input {
        lines.push(format!("the inputs first differ at {}{}", at(*tick), list(sides, fields)));
    }
    match (parting.state_tick, &parting.state) {
        (Some(first), Some(FieldsAt { tick, fields })) if first == *tick => {
            lines.push(format!("the states first differ at {}{}", at(first), list(sides, fields)));
        }
        (Some(first), keyframe) => {
            let fields = keyframe.as_ref().map(|FieldsAt { tick, fields }| {
                list(&format!("at the keyframe of tick {tick}, {sides}"), fields)
            });
            lines.push(format!(
                "the states first differ at {}, on the same inputs, so two builds disagree{}",
                at(first),
                fields.unwrap_or_default()
            ));
        }
        (None, _) if parting.input.is_some() => lines.push("the states never differ".into()),
        (None, _) => {}
    }
    lines
}

/// The events of a tick, and then each body's pose.
pub(crate) fn track_at(recording: &Recording, tick: Tick) -> Result<Vec<String>, Error> {
    let entry = recording.chunk_at(tick)?;
    let track = Track::new(recording)?;
    let summary = Summary::read(recording)?;
    let mut state = State::new(track.arena.settings());
    track.restore(&summary, tick, &recording.track(entry)?[entry.position(tick)], &mut state);

    let notes = recording.notes(entry)?.into_iter().filter(|note| note.tick == tick);
    let poses = state.players.iter().enumerate().filter_map(|(seat, player)| {
        let body = player.body?;
        let [x, y, z] = body.motion.position.to_f32();
        let shape = match body.worn() {
            Some(disguise) => &track.arena.kind(disguise.kind).prop.id,
            None if body.arms().is_some() => "a hunter",
            None => "undisguised",
        };
        Some(format!("players[{seat}], {}: {shape}, at {x:.2} {y:.2} {z:.2}", player.name))
    });
    Ok(notes.map(|note| note.event.to_string()).chain(poses).collect())
}

/// An indented list under a heading, or nothing if it is empty.
pub(crate) fn list(heading: &str, lines: &[impl ToString]) -> String {
    const LONGEST_LINE: usize = 200;
    let line = |line: String| format!("\n    {:.LONGEST_LINE$}", plain(&line));
    let more =
        lines.len().checked_sub(LINES_SHOWN + 1).map(|more| format!("and {} more", more + 1));
    let shown: String =
        lines.iter().take(LINES_SHOWN).map(ToString::to_string).chain(more).map(line).collect();
    if shown.is_empty() { shown } else { format!("\n  {heading}:{shown}") }
}

fn time_of(recording: &Recording, tick: Tick) -> Time {
    Time(Tick(tick.since(recording.first_tick())))
}
