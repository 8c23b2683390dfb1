//! Advice that comes when it is of use, and stops once it has been taken or read.

use std::collections::{BTreeMap, BTreeSet};

use ph_math::Fx;
use ph_rules::{Arena, Body, Phase, Side, TICK_RATE, What, ticks};
use ph_view::Reel;
use serde::{Deserialize, Serialize};

use crate::bindings::{Bindings, Command};

/// A hint that has been up for this long in all has been read.
const READ_AFTER_SECONDS: f32 = 12.0;
/// One about something that has happened stays this long.
const LATELY_SECONDS: f32 = 5.0;
/// The phase's own banner comes first.
const BANNER_TICKS: u32 = 4 * TICK_RATE;

/// The most urgent first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Lesson {
    FightBack,
    Run,
    Decoys,
    Become,
    Taunt,
    Beacon,
    Listen,
    Lock,
    Blend,
    Clone,
    Weapons,
}

struct Need {
    /// The player has just shown that they know it.
    is_known: bool,
    is_of_use: bool,
}

#[derive(Default)]
pub(super) struct Hints {
    seconds_shown: BTreeMap<Lesson, f32>,
}

impl Hints {
    /// The one to show in a frame that lasts `seconds`.
    pub(super) fn next(
        &mut self,
        arena: &Arena,
        reel: &Reel,
        seconds: f32,
        learnt: &mut BTreeSet<Lesson>,
    ) -> Option<Lesson> {
        let body = reel.view().body?;
        let mut first = None;
        for &lesson in <Lesson as strum::VariantArray>::VARIANTS {
            let need = lesson.need(arena, reel, &body);
            if need.is_known {
                learnt.insert(lesson);
            } else if need.is_of_use && !learnt.contains(&lesson) {
                first = first.or(Some(lesson));
            }
        }
        let lesson = first.filter(|_| reel.view().phase.is_in_play())?;
        let shown = self.seconds_shown.entry(lesson).or_default();
        *shown += seconds;
        // Nobody can play without knowing how to become a thing.
        if *shown > READ_AFTER_SECONDS && lesson != Lesson::Become {
            learnt.insert(lesson);
        }
        Some(lesson)
    }
}

impl Lesson {
    fn need(self, arena: &Arena, reel: &Reel, body: &Body) -> Need {
        let (view, settings, is_prop) = (reel.view(), arena.settings(), body.side() == Side::Props);
        let lately = |is_mine: bool, is_it: fn(&What) -> bool| {
            reel.events().any(|(age, event)| {
                age < LATELY_SECONDS && (event.player == view.me) == is_mine && is_it(&event.what)
            })
        };
        let is_seek = view.phase == Phase::Seek;
        let is_locked = body.worn().is_some_and(|worn| worn.locked_yaw.is_some());
        let ticks_in = ticks(if is_seek { settings.round_seconds } else { settings.hide_seconds })
            .saturating_sub(view.phase_ends.since(view.tick));
        let is_settled = body.worn().is_some() && body.motion.is_at_rest();
        let (is_known, is_of_use) = match self {
            Self::FightBack => (
                is_prop && lately(true, |what| matches!(what, What::Fired { .. })),
                is_prop && body.arms().is_some(),
            ),
            Self::Run => (false, is_prop && lately(true, |what| matches!(what, What::Hurt { .. }))),
            Self::Decoys => (false, lately(true, |what| matches!(what, What::Decoy { .. }))),
            Self::Become => (body.worn().is_some(), is_prop && ticks_in > BANNER_TICKS),
            Self::Taunt => (
                lately(true, |what| matches!(what, What::Taunted { is_forced: false, .. })),
                body.hider().is_some_and(|hider| hider.taunts.meter(settings) > Fx::milli(700)),
            ),
            Self::Beacon => (false, is_prop && view.is_beacon_lit),
            Self::Listen => (
                false,
                !is_prop
                    && lately(false, |what| {
                        matches!(what, What::Taunted { .. } | What::Beacon { .. })
                    }),
            ),
            Self::Lock => (is_locked, is_settled),
            Self::Blend => (false, body.worn().is_some() && !is_seek && !is_settled),
            Self::Clone => (
                lately(true, |what| matches!(what, What::Cloned { .. })),
                body.may_clone(settings.clones_per_round).is_ok(),
            ),
            Self::Weapons => (
                !is_prop
                    && body
                        .arms()
                        .is_some_and(|arms| Some(&arms.held) != settings.hunter_weapons.first()),
                !is_prop
                    && is_seek
                    && settings.hunter_weapons.len() > 1
                    && ticks_in > 5 * BANNER_TICKS,
            ),
        };
        Need { is_known, is_of_use }
    }

    pub(super) fn words(self, keys: &Bindings) -> String {
        let key = |command| keys.name_of(command);
        match self {
            Self::FightBack => {
                format!("You are the last prop, and you are armed. {} to fire!", key(Command::Fire))
            }
            Self::Run => format!(
                "You are hit! Run, and once out of sight press {} to be something else.",
                key(Command::Become)
            ),
            Self::Decoys => {
                "That was real. One shot is enough to ask: a prop gives a gold hit mark.".into()
            }
            Self::Become => format!(
                "Walk up to a piece of furniture, look at it, and press {}.",
                key(Command::Become)
            ),
            Self::Taunt => format!(
                "You will soon be made to taunt. Move on, or press {} now and score for it.",
                key(Command::Taunt)
            ),
            Self::Beacon => {
                "The beacon shows the hunters where you are. Keep moving between its pulses.".into()
            }
            Self::Listen => {
                "That sound came from a prop. Turn until it is ahead of you, and go there.".into()
            }
            Self::Lock => format!(
                "{} locks your turn, so that you can look round and keep still.",
                key(Command::Lock)
            ),
            Self::Blend => {
                "Go where such a thing would stand: beside its like, or against a wall.".into()
            }
            Self::Clone => format!(
                "{} leaves a copy of you, which costs the hunter who shoots it.",
                key(Command::Clone)
            ),
            Self::Weapons => format!(
                "{} takes your next weapon. The harder it hits, the more a wrong guess costs.",
                key(Command::Weapon(1))
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use ph_content::{Content, Override, load_map};
    use ph_host::{Host, Secret};
    use ph_rules::{Action, Controls, PieceId, Wish};

    use super::*;

    #[test]
    fn a_new_prop_is_taught_one_thing_at_a_time_and_nothing_twice() {
        let map = load_map(concat!(env!("CARGO_MANIFEST_DIR"), "/../../golden/yard.json").as_ref())
            .unwrap()
            .map;
        let rules = [("warmup_seconds", 0), ("hide_seconds", 600), ("minimum_players", 2)]
            .map(|(key, value)| Override::new(key, value));
        let mut host = Host::new(Content::new(map, &rules).unwrap(), Secret::from_number(1));
        let me = host.join("Ann".parse().unwrap(), Wish::Prop);
        let mut hints = Hints::default();
        let mut reel = Reel::default();
        let mut learnt = BTreeSet::new();
        let mut after = |seconds: u32, mut action: Option<Action>, right: i8| {
            let frames = (0..seconds * TICK_RATE).map(|tick| {
                host.control(
                    me,
                    Controls {
                        action: action.take(),
                        right: if tick % 40 < 20 { right } else { -right },
                        ..Controls::default()
                    },
                );
                host.tick();
                reel.push(host.view(me));
                hints.next(host.arena(), &reel, 1.0 / TICK_RATE as f32, &mut learnt)
            });
            frames.fold(None, |_, latest| latest)
        };
        assert_eq!([after(2, None, 0), after(30, None, 0)], [None, Some(Lesson::Become)]);
        assert_eq!(after(1, Some(Action::Become(PieceId(0))), 0), Some(Lesson::Lock));
        assert_eq!(
            [after(1, Some(Action::ToggleLock), 0), after(1, Some(Action::ToggleLock), 0)],
            [None, None]
        );
        assert_eq!([after(1, None, 30), after(13, None, 30)], [Some(Lesson::Blend), None]);
        assert_eq!(after(1, Some(Action::ToggleFace), 0), None);
    }

    #[test]
    fn a_hint_names_the_players_own_key() {
        let keys =
            Bindings::try_from(BTreeMap::from([("lock".to_owned(), "Mouse4".to_owned())])).unwrap();
        assert!(Lesson::Lock.words(&keys).starts_with("Mouse4 locks"));
    }
}
