//! What goes into the track.

use ph_math::{Angle, Fx};
use ph_record::{Channel, Format, Samples};
use ph_rules::{
    Act, Arena, Body, Event, Figure, Phase, Player, PropHunt, Shape, Shuffle, Side, State,
    TickInput, What,
};
use serde_json::{Map, Value, json};

use crate::inputs;

/// On each of three axes, which keeps a pose within 2 cm.
const POSITION_MM: u32 = 11;
/// A third of a degree moves the end of a long sofa by under a centimetre.
const YAW_STEPS: u32 = 60;
const PITCH_STEPS: u32 = 180;
/// A channel that does not apply, such as the weapon of a prop.
pub(crate) const NONE: i32 = -1;

/// Actors from this one up are clones, not players.
pub(crate) const FIRST_CLONE: u32 = 1 << 31;

const fn exact(name: &str) -> Channel<&str> {
    Channel { name, tolerance: 0 }
}

/// Prop Hunt's part of the `.rec` format. `docs/rec-format.md` gives the meaning of each channel.
pub struct MatchFormat;

impl Format for MatchFormat {
    type Game = PropHunt;

    const CHANNELS: &[Channel<&str>] = &[
        exact("points"),
        exact("side"),
        Channel { name: "x", tolerance: POSITION_MM },
        Channel { name: "y", tolerance: POSITION_MM },
        Channel { name: "z", tolerance: POSITION_MM },
        Channel { name: "yaw", tolerance: YAW_STEPS },
        Channel { name: "pitch", tolerance: PITCH_STEPS },
        exact("crouched"),
        exact("prop"),
        exact("locked_yaw"),
        exact("tilt"),
        exact("lean"),
        exact("health"),
        exact("weapon"),
        exact("life"),
        exact("shirt"),
        exact("hair"),
        exact("beard"),
    ];

    fn load_content(source: &str) -> Result<Arena, String> {
        Arena::from_json(source).map_err(|problem| problem.to_string())
    }

    fn sample(state: &State, samples: &mut Samples) {
        state.players.iter().for_each(|player| samples.push(player.id.0, &values_of(player)));
        state.clones.iter().for_each(|clone| {
            samples.push(FIRST_CLONE + u32::from(clone.handle.0), &values_of_clone(&clone.figure))
        });
    }

    /// A flat object: the event's name, the player, and its own fields.
    fn note(event: &Event) -> Value {
        let (name, fields) = match json!(event.what) {
            Value::Object(tagged) => tagged.into_iter().next().unwrap_or_default(),
            name => (name.as_str().unwrap_or_default().into(), Value::Null),
        };
        let mut note = Map::from_iter([("event".into(), name.into())]);
        note.extend(event.player.map(|player| ("player".into(), player.0.into())));
        if let Value::Object(fields) = fields {
            note.extend(fields.into_iter().map(|(key, value)| (key, brief(value))));
        }
        note.into()
    }

    fn is_landmark(event: &Event) -> bool {
        use What::*;
        matches!(
            event.what,
            Joined { .. }
                | Left
                | RoundStarted { .. }
                | SeekStarted
                | RoundEnded { .. }
                | Renamed { .. }
                | Shuffled { .. }
                | MatchEnded
                | Out { .. }
                | Bookmark
        )
    }

    /// The landmarks that would have led to this state.
    fn opening(state: &State) -> Value {
        let joins = state.players.iter().map(|player| Event {
            player: Some(player.id),
            what: What::Joined { name: player.name, is_bot: player.is_bot },
        });
        let (round, started) = (state.round, What::RoundStarted { round: state.round });
        let phases: &[What] = match state.phase {
            Phase::WarmUp => &[],
            Phase::Hide => &[started],
            Phase::Seek => &[started, What::SeekStarted],
            Phase::Result(winner) => &[started, What::RoundEnded { round, winner }],
            Phase::Over => &[What::MatchEnded],
        };
        let shuffled = (state.shuffle != Shuffle::default())
            .then_some(What::Shuffled { shuffle: state.shuffle });
        let events = joins
            .chain(phases.iter().copied().chain(shuffled).map(|what| Event { player: None, what }));
        let events: Vec<Value> = events.map(|event| Self::note(&event)).collect();
        json!({"events": events, "phase_ends": state.phase_ends})
    }

    fn needs_keyframe(input: &TickInput) -> bool {
        input.acts.iter().any(|act| matches!(act, Act::StartRound(_)))
    }

    fn pack_inputs(inputs: &[TickInput]) -> postcard::Result<Vec<u8>> {
        inputs::pack(inputs)
    }

    fn unpack_inputs(packed: &[u8], count: usize) -> Option<Vec<TickInput>> {
        inputs::unpack(packed, count)
    }
}

fn values_of(player: &Player) -> [i32; MatchFormat::CHANNELS.len()] {
    let side = |side: Option<Side>| side.map_or(NONE, |side| (side == Side::Hunters).into());
    let colour = |[red, green, blue]: [u8; 3]| i32::from_be_bytes([0, red, green, blue]);
    let (outfit, body) = (player.outfit, player.body.as_ref());
    let mut values = [player.points as i32, side(body.map(Body::side))]
        .into_iter()
        .chain(body.map(values_of_body).unwrap_or_default())
        .chain([
            side(player.side),
            colour(outfit.shirt),
            colour(outfit.hair),
            outfit.has_beard.into(),
        ]);
    std::array::from_fn(|_| values.next().unwrap_or_default())
}

/// Those of a prop who stands locked in a disguise, and has nothing else.
fn values_of_clone(figure: &Figure) -> [i32; MatchFormat::CHANNELS.len()] {
    let ([x, y, z], (crouched, prop, tilt, lean)) =
        (figure.feet.to_array().map(Fx::to_milli), values_of_shape(figure.shape));
    let pose = [
        0,
        0,
        x,
        y,
        z,
        0,
        0,
        crouched,
        prop,
        (figure.yaw.steps() as u16).into(),
        tilt.steps(),
        lean.steps(),
    ];
    std::array::from_fn(|channel| pose.get(channel).copied().unwrap_or(NONE))
}

fn values_of_shape(shape: Shape) -> (i32, i32, Angle, Angle) {
    match shape {
        Shape::Person { is_crouched } => (is_crouched.into(), NONE, Angle::ZERO, Angle::ZERO),
        Shape::Prop { kind, tilt, lean } => (0, kind.0.into(), tilt, lean),
    }
}

fn values_of_body(body: &Body) -> [i32; 12] {
    let [x, y, z] = body.motion.position.to_array().map(Fx::to_milli);
    let (crouched, prop, tilt, lean) = values_of_shape(body.shape());
    let locked_yaw = body.worn().and_then(|disguise| disguise.locked_yaw);
    [
        x,
        y,
        z,
        body.aim.yaw.steps(),
        body.aim.pitch.steps(),
        crouched,
        prop,
        locked_yaw.map_or(NONE, |yaw| (yaw.steps() as u16).into()),
        tilt.steps(),
        lean.steps(),
        body.health.0.to_milli(),
        body.arms().map_or(NONE, |arms| arms.held as i32),
    ]
}

/// A point as `[x, y, z]`, and any decimal to three places.
fn brief(value: Value) -> Value {
    match value {
        Value::Object(point) => point.into_values().map(brief).collect(),
        Value::Number(number) if number.is_f64() => {
            json!(number.as_f64().and_then(Fx::from_f64).map(|exact| Fx::milli(exact.to_milli())))
        }
        other => other,
    }
}
