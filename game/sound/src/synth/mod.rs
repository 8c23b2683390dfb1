//! The recipes for every built-in sound, and what they are made with.
//!
//! A recipe lays layers on a [`Take`]. A layer is a function from the seconds since it began to a
//! sample. Frequencies are in hertz and times in seconds.

mod contour;
mod creatures;
mod filter;
mod foley;
mod instruments;
mod signals;
mod source;
mod take;
mod toys;

pub(crate) use source::Noise;
pub(crate) use take::Take;

use crate::Effect;

/// Samples in a second.
pub(crate) const RATE: u32 = 32_000;

/// In the order of the content's built-in taunts, which also gives each its length.
pub(crate) const TAUNTS: [fn(Take) -> Take; 16] = [
    creatures::wolf_whistle,
    creatures::quack,
    creatures::giggle,
    toys::boing,
    toys::honk,
    creatures::meow,
    creatures::raspberry,
    instruments::sad_trombone,
    toys::doorbell,
    creatures::hiccup,
    creatures::snore,
    instruments::kazoo_fanfare,
    toys::creak,
    toys::rubber_chicken,
    instruments::slide_whistle,
    instruments::drum_roll,
];

pub(crate) fn effect(effect: Effect) -> Take {
    match effect {
        Effect::Footstep => foley::footstep(),
        Effect::Jump => foley::jump(),
        Effect::Landing => foley::landing(),
        Effect::Smg => foley::smg(),
        Effect::Shotgun => foley::shotgun(),
        Effect::Hatchet => foley::hatchet(),
        Effect::Impact => foley::impact(),
        Effect::Thwack => foley::thwack(),
        Effect::MagazineOut => foley::magazine_out(),
        Effect::MagazineIn => foley::magazine_in(),
        Effect::WeaponSwitch => foley::weapon_switch(),
        Effect::Hurt => foley::hurt(),
        Effect::Puff => foley::puff(),
        Effect::Pop => foley::pop(),
        Effect::Burst => foley::burst(),
        Effect::HitMark => signals::hit_mark(),
        Effect::DecoyBuzz => signals::decoy_buzz(),
        Effect::Refusal => signals::refusal(),
        Effect::Find => signals::find(),
        Effect::RoundStart => signals::round_start(),
        Effect::SeekStart => signals::seek_start(),
        Effect::Countdown => signals::countdown(),
        Effect::Win => signals::win(),
        Effect::Lose => signals::lose(),
        Effect::Draw => signals::draw(),
        Effect::BeaconLit => signals::beacon_lit(),
        Effect::Beacon => signals::beacon(),
        Effect::Bookmark => signals::bookmark(),
        Effect::Click => signals::click(),
    }
}
