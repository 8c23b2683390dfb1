// Boxes and the sky. Nothing here can tell a disguise from a real piece.

struct Scene {
    clip_from_world: mat4x4f,
    direction_from_clip: mat4x4f,
    eye_and_fog: vec4f,
    to_sun: vec4f,
    sun: vec4f,
    ambient: vec4f,
    sky_top: vec4f,
    sky_horizon: vec4f,
    ground: vec4f,
}

@group(0) @binding(0) var<uniform> scene: Scene;

const JOINT_WIDTH = 0.012;
const EDGE_WIDTH = 0.012;

// `DrawnBox` and `Pattern` say what these are.
struct Box {
    @location(0) centre: vec3f,
    @location(1) x: vec3f,
    @location(2) y: vec3f,
    @location(3) z: vec3f,
    @location(4) colour: vec4f,
    @location(5) cell_stagger_joint: vec4f,
    @location(6) mottle_check_edge_glow: vec4f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    // Metres across the face: in world space for patterns, and from its middle for edges.
    @location(0) world_and_local: vec4f,
    @location(1) depth: f32,
    @location(2) @interpolate(flat, either) colour: vec4f,
    @location(3) @interpolate(flat, either) cell_stagger_joint: vec4f,
    @location(4) @interpolate(flat, either) mottle_check_edge: vec3f,
    @location(5) @interpolate(flat, either) half_size: vec2f,
}

fn light(normal: vec3f) -> vec3f {
    // The floor throws light back up, and walls that face different ways never quite match.
    let bounce = 0.38 + 0.045 * normal.x - 0.03 * normal.z + 0.15 * max(-normal.y, 0.0);
    let sun = dot(normal, scene.to_sun.xyz) * 0.5 + 0.5;
    return scene.ambient.rgb * 0.8 + bounce + scene.sun.rgb * sun * sun * 0.34;
}

@vertex
fn box_vertex(@builtin(vertex_index) index: u32, box: Box) -> Surface {
    let face = index / 4u;
    let outward = f32(face & 1u) * 2.0 - 1.0;
    var out = box.x;
    var across = box.y;
    var up = box.z;
    if face / 2u == 1u {
        out = box.y;
        across = box.z;
        up = box.x;
    } else if face / 2u == 2u {
        out = box.z;
        across = box.x;
        up = box.y;
    }
    let corner = vec2f(f32(index & 1u), f32((index >> 1u) & 1u)) * 2.0 - 1.0;
    let position = box.centre + (out + across * corner.x) * outward + up * corner.y;
    let normal = normalize(out) * outward;

    var world = position.xz;
    if abs(normal.y) < 0.7 {
        world = vec2f(dot(position.xz, vec2f(normal.z, -normal.x)), position.y);
    }
    var surface: Surface;
    surface.clip = scene.clip_from_world * vec4f(position, 1.0);
    surface.half_size = vec2f(length(across), length(up));
    surface.world_and_local = vec4f(world, corner * surface.half_size);
    surface.depth = surface.clip.w;
    let lit = mix(light(normal), vec3f(1.0), box.mottle_check_edge_glow.w);
    surface.colour = vec4f(box.colour.rgb * lit, box.colour.a);
    surface.cell_stagger_joint = box.cell_stagger_joint;
    surface.mottle_check_edge = box.mottle_check_edge_glow.xyz;
    return surface;
}

// From -0.5 to 0.5, and the same for all of one cell.
fn noise(cell: vec2f) -> f32 {
    let scattered = fract(cell * vec2f(0.3183, 0.3679) + 0.13) * 37.0;
    return fract(scattered.x * scattered.y * (scattered.x + scattered.y)) - 0.5;
}

// How much of a pixel a line covers, at so many metres from its middle.
fn line_cover(distance: vec2f, width: f32, pixel: vec2f) -> f32 {
    let cover = saturate((width - distance) / pixel + 0.5) * saturate(width * 1.5 / pixel);
    return max(cover.x, cover.y);
}

@fragment
fn box_fragment(surface: Surface) -> @location(0) vec4f {
    let pixel = fwidth(surface.world_and_local) + 1e-6;
    let size = surface.cell_stagger_joint.xy;
    var place = surface.world_and_local.xy / size;
    place.x += floor(place.y) * surface.cell_stagger_joint.z;
    let cell = floor(place);

    // Cells that shrink to a pixel fade out, or they would shimmer.
    let cells_in_a_pixel = pixel.xy / size;
    let clarity = saturate(1.3 - 2.0 * max(cells_in_a_pixel.x, cells_in_a_pixel.y));
    let check = fract((cell.x + cell.y) * 0.5) * 2.0 - 0.5;
    let joint = line_cover((0.5 - abs(fract(place) - 0.5)) * size, JOINT_WIDTH * 0.5, pixel.xy);
    let pattern = noise(cell) * surface.mottle_check_edge.x - check * surface.mottle_check_edge.y
        - joint * surface.cell_stagger_joint.w;
    let edge = line_cover(surface.half_size - abs(surface.world_and_local.zw), EDGE_WIDTH, pixel.zw);
    let shade = 1.0 + pattern * clarity - surface.mottle_check_edge.y * 0.5 - edge * surface.mottle_check_edge.z;

    let haze = 1.0 - 1.0 / (1.0 + surface.depth * scene.eye_and_fog.w);
    return vec4f(mix(surface.colour.rgb * shade, scene.sky_horizon.rgb, haze), surface.colour.a);
}

struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) direction: vec3f,
}

@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> Sky {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    let near = scene.direction_from_clip * vec4f(corner, 1.0, 1.0);
    return Sky(vec4f(corner, 0.0, 1.0), near.xyz / near.w);
}

@fragment
fn sky_fragment(sky: Sky) -> @location(0) vec4f {
    let rise = normalize(sky.direction).y;
    let above = mix(scene.sky_horizon.rgb, scene.sky_top.rgb, sqrt(saturate(rise)));
    return vec4f(mix(above, scene.ground.rgb, saturate(rise * -12.0)), 1.0);
}
