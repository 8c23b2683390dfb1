//! Reading one line of a scene.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use ph_content::Override;
use ph_math::{Angle, Fx, Vec3};
use ph_recording::Time;
use ph_rules::{Action, Decree, Lag, Name, TICK_RATE, TauntId, Way, Wish};
use serde::de::DeserializeOwned;

use super::pattern::Pattern;

pub(super) enum Line {
    Blank,
    Map(String),
    Set(Vec<Override>),
    Seed(u64),
    Step(Step),
}

pub(super) enum Step {
    Wait { ticks: u32 },
    WaitFor(Pattern),
    Expect(Pattern),
    ExpectNo(Pattern),
    LightTheBeacon,
    Player(Name, Deed),
}

pub(super) enum Deed {
    Join {
        wish: Wish,
        is_bot: bool,
    },
    Drop,
    Return,
    Leave,
    Wish(Wish),
    Suffer(Decree),
    /// Goes in a straight line. Unless `waits`, the scene carries on meanwhile.
    Go {
        to: Vec3,
        walks: bool,
        waits: bool,
    },
    Jump,
    Crouch(bool),
    Look(Angle),
    Become(String),
    Press(Action),
    Shoot {
        target: String,
        times: u32,
        lag: Lag,
    },
    HasHealth(u32),
    HasPoints(u32),
    IsAt(Vec3),
}

pub(super) fn parse(text: &str) -> Result<Line> {
    let text = text.split('#').next().unwrap_or_default().trim();
    let lower = text.to_lowercase();
    let words: Vec<&str> = lower.split_whitespace().collect();
    Ok(Line::Step(match words[..] {
        [] => return Ok(Line::Blank),
        ["map", _, ..] => return Ok(Line::Map(text["map".len()..].trim().into())),
        ["set", ref pairs @ ..] => {
            return Ok(Line::Set(pairs.iter().map(|pair| pair.parse()).collect::<Result<_, _>>()?));
        }
        ["seed", seed] => return Ok(Line::Seed(value(seed)?)),
        ["wait", "for", ref pattern @ ..] => Step::WaitFor(Pattern::new(pattern)?),
        ["light", "the", "beacon"] => Step::LightTheBeacon,
        ["wait", time] => Step::Wait { ticks: value::<Time>(time)?.0.0 },
        ["expect", "no", ref pattern @ ..] => Step::ExpectNo(Pattern::new(pattern)?),
        ["expect", ref pattern @ ..] => Step::Expect(Pattern::new(pattern)?),
        [name, ref deed @ ..] => {
            let deed = Deed::new(deed)?
                .with_context(|| format!("{text:?} is not something that a scene can say"))?;
            Step::Player(value(name)?, deed)
        }
    }))
}

pub(super) fn value<T: FromStr<Err: fmt::Display>>(word: &str) -> Result<T> {
    word.parse().map_err(|error| anyhow!("{word:?}: {error}"))
}

fn choice<T: DeserializeOwned>(word: &str) -> Result<T> {
    Ok(serde_json::from_value(word.into())?)
}

impl Deed {
    fn new(words: &[&str]) -> Result<Option<Self>> {
        let go = |x, z, walks, waits| {
            anyhow::Ok(Self::Go { to: Vec3::new(value(x)?, Fx::ZERO, value(z)?), walks, waits })
        };
        let shoot = |target: &str, times, lag| Self::Shoot { target: target.into(), times, lag };
        Ok(Some(match *words {
            ["joins"] => Self::Join { wish: Wish::Any, is_bot: false },
            ["joins", "as", "bot"] => Self::Join { wish: Wish::Any, is_bot: true },
            ["joins", "as", wish] => Self::Join { wish: choice(wish)?, is_bot: false },
            ["drops"] => Self::Drop,
            ["returns"] => Self::Return,
            ["leaves"] => Self::Leave,
            ["wishes", wish] => Self::Wish(choice(wish)?),
            ["is", "slain"] => Self::Suffer(Decree::Slay),
            ["is", "frozen"] => Self::Suffer(Decree::Freeze(true)),
            ["is", "thawed"] => Self::Suffer(Decree::Freeze(false)),
            ["is", "respawned"] => Self::Suffer(Decree::Respawn),
            ["is", "renamed", name] => Self::Suffer(Decree::Rename(value(name)?)),
            ["runs", "to", x, z] => go(x, z, false, true)?,
            ["walks", "to", x, z] => go(x, z, true, true)?,
            ["heads", "for", x, z] => go(x, z, false, false)?,
            ["jumps"] => Self::Jump,
            ["crouches"] => Self::Crouch(true),
            ["stands"] => Self::Crouch(false),
            ["turns", "to", yaw] => Self::Look(Angle::from_degrees(value(yaw)?)),
            ["becomes", id] => Self::Become(id.into()),
            ["shows" | "hides", "face"] => Self::Press(Action::ToggleFace),
            ["locks" | "unlocks"] => Self::Press(Action::ToggleLock),
            ["tilts"] => Self::Press(Action::Tilt(Way::More)),
            ["leans"] => Self::Press(Action::Lean(Way::Less)),
            ["straightens"] => Self::Press(Action::Upright),
            ["taunts"] => Self::Press(Action::Taunt(None)),
            ["taunts", number] => Self::Press(Action::Taunt(Some(TauntId(value(number)?)))),
            ["holds", weapon] => Self::Press(Action::Hold(choice(weapon)?)),
            ["reloads"] => Self::Press(Action::Reload),
            ["clones"] => Self::Press(Action::Clone),
            ["bookmarks"] => Self::Press(Action::Bookmark),
            ["shoots", target] => shoot(target, 1, Lag(0)),
            ["shoots", target, times, "times"] => shoot(target, value(times)?, Lag(0)),
            ["shoots", target, "as", "seen", seconds, "ago"] => {
                shoot(target, 1, Lag::from_ticks(value::<Fx>(seconds)? * TICK_RATE as i32))
            }
            ["has", health, "health"] => Self::HasHealth(value(health)?),
            ["has", points, "points"] => Self::HasPoints(value(points)?),
            ["is", "at", x, y, z] => Self::IsAt(Vec3::new(value(x)?, value(y)?, value(z)?)),
            _ => return Ok(None),
        }))
    }
}
