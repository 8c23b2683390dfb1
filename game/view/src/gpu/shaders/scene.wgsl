// What every shader shares: the camera, the sun and the air.

struct Scene {
    clip_from_world: mat4x4f,
    direction_from_clip: mat4x4f,
    shadow_from_world: mat4x4f,
    eye: vec3f,
    fog: f32,
    to_sun: vec3f,
    seconds: f32,
    sun: vec3f,
    cut_above: f32,
    // These three are as a screen shows them.
    sky_top: vec3f,
    // A texel of the shadow map: as a share of its side, in metres, and in its own depth.
    shadow_texel: f32,
    sky_horizon: vec3f,
    shadow_metres: f32,
    ground: vec3f,
    shadow_depth: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;
@group(1) @binding(2) var lightmap: texture_2d<f32>;
@group(1) @binding(3) var lightmap_sampler: sampler;

// Where to look in the shadow map: a little off the surface, so that it does not shade itself.
fn place_in_shadow(position: vec3f, normal: vec3f) -> vec3f {
    let slant = length(cross(normal, scene.to_sun));
    let lifted = position + normal * scene.shadow_metres * (0.3 + slant * select(1.1, 1.9, IS_FINE));
    let place = (scene.shadow_from_world * vec4f(lifted, 1.0)).xyz;
    return vec3f(place.xy * vec2f(0.5, -0.5) + 0.5, place.z - scene.shadow_depth);
}

fn sunshine(place: vec3f) -> f32 {
    var lit = 0.0;
    if IS_FINE {
        for (var tap = 0; tap < 4; tap++) {
            let offset = (vec2f(f32(tap & 1), f32(tap >> 1u)) - 0.5) * 1.2 * scene.shadow_texel;
            lit += 0.25 * textureSampleCompareLevel(shadow_map, shadow_sampler, place.xy + offset, place.z);
        }
    } else {
        lit = textureSampleCompareLevel(shadow_map, shadow_sampler, place.xy, place.z);
    }
    // Shadows fade out towards the map's edge.
    let inside = 0.5 - abs(place.xy - 0.5);
    return mix(1.0, lit, saturate(min(inside.x, inside.y) * 60.0) * step(place.z, 1.0));
}

// From light to a screen's colour. Bright light rolls off gently, and keeps its hue.
fn develop(light: vec3f, distance: f32) -> vec3f {
    let peak = max(light.r, max(light.g, light.b));
    let level = mix(light, vec3f(peak), 0.65);
    let shown = sqrt(light * inverseSqrt(0.8 + level * level * 0.85));
    // A room is not hazy from one side to the other.
    let depth = max(distance - 8.0, 0.0) * scene.fog;
    return mix(scene.sky_horizon, shown, 1.0 / (1.0 + depth + depth * depth));
}

// From -0.5 to 0.5, and the same for all of one cell.
fn scatter(cell: vec2f) -> f32 {
    let scattered = fract(cell * vec2f(0.3183, 0.3679) + 0.13) * 37.0;
    return fract(scattered.x * scattered.y * (scattered.x + scattered.y)) - 0.5;
}

fn blotches(place: vec2f) -> f32 {
    let cell = floor(place);
    let within = place - cell;
    let ease = within * within * (3.0 - 2.0 * within);
    let below = mix(scatter(cell), scatter(cell + vec2f(1.0, 0.0)), ease.x);
    let above = mix(scatter(cell + vec2f(0.0, 1.0)), scatter(cell + 1.0), ease.x);
    return mix(below, above, ease.y);
}
