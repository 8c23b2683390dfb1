//! The sounds other than taunts, and how loud each is.

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Effect {
    Footstep,
    Jump,
    Landing,

    Smg,
    Shotgun,
    Hatchet,
    /// A shot meets anything.
    Impact,
    /// A shot meets a prop.
    Thwack,
    MagazineOut,
    MagazineIn,
    WeaponSwitch,

    HitMark,
    Hurt,
    DecoyBuzz,
    Puff,
    Refusal,
    /// A prop is out.
    Pop,
    Find,
    /// A hunter has hit one decoy too many.
    Burst,

    RoundStart,
    SeekStart,
    Countdown,
    Win,
    Lose,
    Draw,
    BeaconLit,
    Beacon,
    Bookmark,

    Click,
}

impl Effect {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Its peak, from near by.
    pub(crate) fn gain(self) -> f32 {
        match self {
            Self::Shotgun | Self::Burst => 1.0,
            Self::Smg | Self::Pop | Self::Hurt | Self::Thwack => 0.6,
            Self::Landing | Self::Beacon | Self::SeekStart | Self::Win | Self::Lose => 0.5,
            Self::Footstep | Self::Hatchet | Self::Puff | Self::Find => 0.4,
            Self::RoundStart | Self::Draw | Self::MagazineOut | Self::MagazineIn => 0.4,
            Self::Impact | Self::HitMark | Self::WeaponSwitch | Self::DecoyBuzz => 0.3,
            Self::Countdown | Self::Bookmark => 0.3,
            Self::BeaconLit | Self::Jump | Self::Refusal | Self::Click => 0.2,
        }
    }

    /// How many metres it carries, where it has a place.
    pub(crate) fn range(self) -> f32 {
        match self {
            Self::Smg | Self::Shotgun | Self::Burst | Self::Beacon => 150.0,
            Self::Pop => 60.0,
            Self::Impact | Self::Thwack => 30.0,
            Self::Footstep | Self::Landing => 22.0,
            _ => 14.0,
        }
    }

    /// How far its pitch strays, so that a run of them is not a machine's. Signals stay in tune.
    pub(crate) fn variety(self) -> f32 {
        match self {
            Self::Footstep | Self::Impact => 0.16,
            Self::Jump | Self::Landing | Self::Thwack | Self::Puff | Self::Hurt => 0.08,
            Self::Smg | Self::Shotgun | Self::Hatchet => 0.04,
            _ => 0.0,
        }
    }
}
