//! One player's state and input, field by field.

use ph_content::plain;
use ph_lockstep::Tick;
use ph_rules::PlayerId;
use serde_json::{Value, json};

use crate::Tape;
use crate::tape::Details;

impl Tape {
    /// Names and values that are safe to print, for a tick that has been loaded.
    pub fn inspect(&self, tick: Tick, id: PlayerId) -> Vec<(String, String)> {
        let mut lines = Vec::new();
        match self.moment(tick).map(|moment| &moment.details) {
            Some(Details::Played { players, controls, .. }) => {
                let controls = controls.iter().find(|(player, _)| *player == id);
                list("input", &json!(controls.map(|(_, controls)| controls)), &mut lines);
                if let Some(player) = players.iter().find(|player| player.id == id) {
                    list("body", &json!(player.body), &mut lines);
                    list("points", &json!(player.points), &mut lines);
                }
            }
            Some(Details::Tracked(samples)) => {
                let rows = samples.iter().filter(|(actor, _)| *actor == id.0);
                for (name, value) in rows.flat_map(|(_, values)| self.track.named(values)) {
                    lines.push((format!("track.{}", plain(name)), value.to_string()));
                }
            }
            None => {}
        }
        lines
    }
}

fn list(path: &str, value: &Value, lines: &mut Vec<(String, String)>) {
    match value {
        Value::Object(fields) if !fields.values().all(Value::is_number) => {
            // The last two steps of a path say what it is, and fit beside the picture.
            let parent = path.rsplit('.').next().unwrap_or(path);
            for (key, field) in fields {
                list(&format!("{parent}.{key}"), field, lines);
            }
        }
        _ => lines.push((path.into(), brief(value))),
    }
}

fn brief(value: &Value) -> String {
    match value {
        Value::Object(numbers) => numbers.values().map(brief).collect::<Vec<_>>().join(", "),
        Value::Number(number) if number.is_f64() => {
            format!("{:.3}", number.as_f64().unwrap_or(0.0))
        }
        Value::String(text) => plain(text),
        Value::Null => "none".into(),
        other => other.to_string(),
    }
}
