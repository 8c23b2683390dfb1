//! What every shader is told of a frame.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};

use crate::stage::Stage;
use crate::{Camera, Frame, rgb};

/// `Scene` in the shader, which names each fourth number.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct SceneUniform {
    clip_from_world: Mat4,
    direction_from_clip: Mat4,
    shadow_from_world: Mat4,
    eye: Vec4,
    to_sun: Vec4,
    sun: Vec4,
    sky_top: Vec4,
    sky_horizon: Vec4,
    ground: Vec4,
}

impl SceneUniform {
    pub(super) fn new(frame: &Frame, aspect: f32, stage: &Stage, shadow_map_side: u32) -> Self {
        let camera = &frame.camera;
        let sun = &stage.sun;
        let sky = &stage.arena.content().map.environment;
        // An overview is taken from afar, and is for seeing everything.
        let fog = if camera.cut_above.is_some() { 0.0 } else { sky.fog.to_f32() };
        let texel = 1.0 / shadow_map_side as f32;
        Self {
            clip_from_world: camera.clip_from_world(aspect),
            direction_from_clip: Camera { eye: Vec3::ZERO, ..*camera }
                .clip_from_world(aspect)
                .inverse(),
            shadow_from_world: sun.map_from_world.into(),
            eye: camera.eye.extend(fog),
            to_sun: sun.direction.extend(frame.seconds),
            sun: sun.colour.extend(camera.cut_above.unwrap_or(1e6)),
            sky_top: rgb(sky.sky_top).extend(texel),
            sky_horizon: rgb(sky.sky_horizon).extend(texel * sun.metres_across),
            ground: rgb(sky.ground).extend(0.012 / sun.metres_deep),
        }
    }
}
