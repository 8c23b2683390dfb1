// Patches of the building. `Corner` and `Pattern` say what these numbers are.

const JOINT_WIDTH = 0.007;
const MORTAR = vec3f(0.62, 0.58, 0.52);
const BRIGHTEST = 2.5;

struct Corner {
    @location(0) position_glow: vec4f,
    @location(1) normal_rows: vec4f,
    @location(2) places: vec4f,
    @location(3) colour: vec4f,
    @location(4) cell_stagger_joint: vec4f,
    @location(5) mottle_check_weave_gloss: vec4f,
    @location(6) grain_flow: vec4f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) places: vec4f,
    @location(1) shadow_distance: vec4f,
    @location(2) to_eye: vec3f,
    @location(3) @interpolate(flat, either) colour: vec4f,
    @location(4) @interpolate(flat, either) sun_glow: vec4f,
    @location(5) @interpolate(flat, either) normal: vec3f,
    @location(6) @interpolate(flat, either) cell_stagger_joint: vec4f,
    @location(7) @interpolate(flat, either) mottle_check_weave_gloss: vec4f,
    @location(8) @interpolate(flat, either) grain_flow: vec4f,
}

@vertex
fn building_vertex(corner: Corner) -> Surface {
    let normal = corner.normal_rows.xyz;
    // An overview takes off the top of each wall.
    let lowered = max(corner.position_glow.y - scene.cut_above, 0.0);
    let position = corner.position_glow.xyz - vec3f(0.0, lowered, 0.0);

    var surface: Surface;
    surface.clip = scene.clip_from_world * vec4f(position, 1.0);
    surface.places = corner.places - vec4f(0.0, lowered, 0.0, lowered * corner.normal_rows.w);
    surface.shadow_distance = vec4f(place_in_shadow(position, normal), surface.clip.w);
    surface.to_eye = scene.eye - position;
    surface.colour = corner.colour;
    surface.sun_glow = vec4f(scene.sun * saturate(dot(normal, scene.to_sun)), corner.position_glow.w);
    surface.normal = normal;
    surface.cell_stagger_joint = corner.cell_stagger_joint;
    surface.mottle_check_weave_gloss = corner.mottle_check_weave_gloss;
    surface.grain_flow = vec4f(1.0 / corner.grain_flow.xy, corner.grain_flow.z, corner.grain_flow.w * scene.seconds);
    return surface;
}

// What to multiply the colour by, and how much mortar covers it. Detail that shrinks to a pixel fades out, or it would shimmer.
fn pattern(surface: Surface) -> vec2f {
    let size = surface.cell_stagger_joint.xy;
    let square = floor(surface.places.xy / size.x);
    let is_turned = surface.mottle_check_weave_gloss.z * fract((square.x + square.y) * 0.5) > 0.25;
    let across = fwidth(surface.places.xy) + 1e-6;
    let metres = select(surface.places.xy, surface.places.yx, is_turned);
    let pixel = select(across, across.yx, is_turned);

    var place = metres / size;
    place.x += floor(place.y) * surface.cell_stagger_joint.z;
    let cell = floor(place);
    let own = scatter(cell);
    let cells = pixel / size;
    let check = fract((cell.x + cell.y) * 0.5) * 2.0 - 0.5;
    let cover = saturate((JOINT_WIDTH - (0.5 - abs(place - cell - 0.5)) * size) / pixel + 0.5) * saturate(JOINT_WIDTH * 2.0 / pixel);
    let clarity = saturate(1.3 - 2.0 * max(cells.x, cells.y));
    let joint = max(cover.x, cover.y) * surface.cell_stagger_joint.w * clarity;
    let tiling = (own * surface.mottle_check_weave_gloss.x - check * surface.mottle_check_weave_gloss.y) * clarity - max(joint, 0.0);

    // Each board or stone has a grain of its own.
    let shift = own * 40.0 * f32(surface.cell_stagger_joint.w != 0.0);
    let grain_place = (metres + surface.grain_flow.w) * surface.grain_flow.xy + shift;
    let grains = pixel * surface.grain_flow.xy;
    let grain_size = max(grains.x, grains.y);
    var grain = blotches(grain_place) * saturate(1.2 - 1.5 * grain_size);
    if IS_FINE {
        let finer = (metres - surface.grain_flow.w) * surface.grain_flow.xy * 2.7 + shift;
        grain = 0.85 * grain + 0.5 * blotches(finer) * saturate(1.2 - 4.0 * grain_size);
    }
    return vec2f(1.0 - surface.mottle_check_weave_gloss.y * 0.5 + tiling + grain * surface.grain_flow.z, max(-joint, 0.0));
}

fn light_on(surface: Surface, marks: vec2f, is_glossy: bool) -> vec3f {
    let shade = marks.x;
    let baked = textureSampleLevel(lightmap, lightmap_sampler, surface.places.zw, 0.0);
    var sun = vec3f(0.0);
    if HAS_SUN {
        sun = surface.sun_glow.rgb * sunshine(surface.shadow_distance.xyz) * (0.5 + 0.5 * baked.a);
    }
    let falling = baked.rgb * baked.rgb * BRIGHTEST + sun;
    var light = mix(surface.colour.rgb * shade, MORTAR, marks.y) * mix(falling, vec3f(1.0), surface.sun_glow.w);
    if is_glossy {
        let to_eye = normalize(surface.to_eye);
        let glint = pow(saturate(dot(normalize(to_eye + scene.to_sun), surface.normal)), 90.0);
        let sheen = pow(1.0 - saturate(dot(to_eye, surface.normal)), 5.0);
        light += (sun * glint * 0.7 + falling * sheen * 0.3) * surface.mottle_check_weave_gloss.w * shade * shade;
    }
    return light;
}

@fragment
fn building_fragment(surface: Surface) -> @location(0) vec4f {
    var marks = vec2f(1.0, 0.0);
    if HAS_PATTERN {
        marks = pattern(surface);
    }
    return vec4f(develop(light_on(surface, marks, IS_FINE), surface.shadow_distance.w), 1.0);
}

// Glass and water, which show more of the sky the more glancingly they are seen.
@fragment
fn see_through_fragment(surface: Surface) -> @location(0) vec4f {
    let glancing = pow(1.0 - saturate(dot(normalize(surface.to_eye), surface.normal)), 3.0);
    let own = develop(light_on(surface, pattern(surface), true), surface.shadow_distance.w);
    return vec4f(mix(own, mix(scene.sky_horizon, scene.sky_top, 0.4), glancing * 0.3), mix(surface.colour.a, 0.85, glancing * 0.6));
}

@vertex
fn building_shadow_vertex(corner: Corner) -> @builtin(position) vec4f {
    return scene.shadow_from_world * vec4f(corner.position_glow.xyz, 1.0);
}
