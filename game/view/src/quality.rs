//! How much work goes into a picture.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    /// The same light and the same shadows, with harder edges, plainer surfaces and simpler models.
    Low,
    High,
}

impl Quality {
    pub fn suited_to(adapter: &wgpu::AdapterInfo) -> Self {
        if adapter.device_type == wgpu::DeviceType::Cpu { Self::Low } else { Self::High }
    }

    pub(crate) fn samples(self) -> u32 {
        self.pick(1, 4)
    }

    pub(crate) fn shadow_map_side(self) -> u32 {
        self.pick(2048, 4096)
    }

    /// A model is drawn in full while its reach is over this share of the picture's height.
    pub(crate) fn least_share_for_detail(self) -> f32 {
        self.pick(0.05, 0.006)
    }

    fn pick<T>(self, low: T, high: T) -> T {
        if self == Self::Low { low } else { high }
    }
}
