//! Settings from anywhere in their ranges. A new setting is drawn with no change here.

use ph_content::{Override, SettingInfo, Settings};
use ph_math::{Fx, Rng};

use super::Draw;

pub(super) fn draw(rng: &mut Rng) -> Vec<Override> {
    let rarity = rng.one_of(&[3, 10, 40]);
    let mut drawn: Vec<Override> = Settings::list()
        .iter()
        .filter_map(|setting| rng.one_in(rarity).then(|| any_value(rng, setting)).flatten())
        .collect();
    // These come last and so win, since a soak should see many rounds.
    let bounded: [(&str, &[u32]); 7] = [
        ("warmup_seconds", &[0, 1, 5]),
        ("hide_seconds", &[0, 3, 10, 20]),
        ("round_seconds", &[1, 15, 45, 90]),
        ("intermission_seconds", &[0, 1, 4]),
        ("reconnect_seconds", &[0, 3, 20]),
        ("rounds_per_map", &[1, 4, 12, 100]),
        ("minimum_players", if rng.one_in(100) { &[16, 64] } else { &[0, 2, 3, 4, 6] }),
    ];
    drawn.extend(bounded.map(|(key, values)| Override::new(key, rng.one_of(values))));
    drawn.extend(rng.one_in(3).then(|| Override::new("preset", "party")));
    drawn
}

/// An end of its range, one of its choices, or something between its default and an end.
fn any_value(rng: &mut Rng, setting: &SettingInfo) -> Option<Override> {
    let edge = rng.pick(&setting.edges)?;
    let between = match (setting.default.parse::<Fx>(), edge.parse()) {
        (Ok(default), Ok(edge)) if rng.one_in(2) => rng.between(default, edge),
        _ => return Some(Override::new(setting.key, edge)),
    };
    // Only the setting knows whether it takes a fraction.
    let as_drawn = format!("{}={between}", setting.key).parse();
    Some(as_drawn.unwrap_or_else(|_| Override::new(setting.key, between.round())))
}
