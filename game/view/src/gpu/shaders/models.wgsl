// Furniture, people and effects. `Vertex` and `Instance` say what these numbers are.

// A piece is this much darker at its base, and fully lit from this height.
const BASE_SHADE = 0.3;
const BASE_HEIGHT = 0.4;

struct Point {
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    @location(2) colour: vec4f,
    @location(3) x: vec4f,
    @location(4) y: vec4f,
    @location(5) z: vec4f,
    @location(6) red: vec4f,
    @location(7) green: vec4f,
    @location(8) blue: vec4f,
    @location(9) tint: vec4f,
}

fn placed(point: Point, own: vec4f) -> vec3f {
    return vec3f(dot(point.x, own), dot(point.y, own), dot(point.z, own));
}

struct Lit {
    // A coat of colour has to land on exactly the same depths.
    @builtin(position) @invariant clip: vec4f,
    @location(0) shadow_distance: vec4f,
    @location(1) light_height: vec4f,
    @location(2) sun: vec3f,
}

// OpenGL ES allows no invariant input, so the fragment shaders take `Lit` and `Flat` without `clip`.
struct LitPixel {
    @location(0) shadow_distance: vec4f,
    @location(1) light_height: vec4f,
    @location(2) sun: vec3f,
}

@vertex
fn lit_vertex(point: Point) -> Lit {
    let position = placed(point, vec4f(point.position, 1.0));
    let normal = vec4f(normalize(placed(point, vec4f(point.normal.xyz, 0.0))), 1.0);
    let shown = point.colour.rgb * mix(vec3f(1.0), point.tint.rgb, point.normal.w);
    let falling = max(vec3f(dot(point.red, normal), dot(point.green, normal), dot(point.blue, normal)), vec3f(0.0));
    let glow = point.colour.a;

    var lit: Lit;
    lit.clip = scene.clip_from_world * vec4f(position, 1.0);
    lit.shadow_distance = vec4f(place_in_shadow(position, normal.xyz), lit.clip.w);
    let height = mix(1.0, point.position.y / BASE_HEIGHT, point.tint.a * (1.0 - glow));
    lit.light_height = vec4f(shown * shown * mix(falling, vec3f(1.7), glow), height);
    lit.sun = shown * shown * scene.sun * saturate(dot(normal.xyz, scene.to_sun)) * (1.0 - glow);
    return lit;
}

fn lit_colour(lit: LitPixel) -> vec3f {
    let openness = 1.0 - BASE_SHADE * saturate(1.0 - lit.light_height.w);
    return develop(lit.light_height.rgb * openness + lit.sun * sunshine(lit.shadow_distance.xyz), lit.shadow_distance.w);
}

@fragment
fn lit_fragment(lit: LitPixel) -> @location(0) vec4f {
    return vec4f(lit_colour(lit), 1.0);
}

@fragment
fn glass_fragment(lit: LitPixel) -> @location(0) vec4f {
    return vec4f(lit_colour(lit), 0.4);
}

struct Flat {
    @builtin(position) @invariant clip: vec4f,
    @location(0) colour: vec4f,
    @location(1) across: vec2f,
}

struct FlatPixel {
    @location(0) colour: vec4f,
    @location(1) across: vec2f,
}

@vertex
fn flat_vertex(point: Point) -> Flat {
    let position = placed(point, vec4f(point.position, 1.0));
    // Just enough shading to show a shape.
    let rise = normalize(placed(point, vec4f(point.normal.xyz, 0.0))).y;
    let colour = vec4f(point.tint.rgb * (0.88 + 0.12 * rise), point.tint.a);
    return Flat(scene.clip_from_world * vec4f(position, 1.0), colour, point.position.xz);
}

@fragment
fn flat_fragment(flat: FlatPixel) -> @location(0) vec4f {
    return flat.colour;
}

// The shade under a thing. Its colour says how soon it is at full strength along x and z.
@fragment
fn contact_fragment(flat: FlatPixel) -> @location(0) vec4f {
    let outside = saturate(1.0 - (1.0 - abs(flat.across)) * flat.colour.xy);
    return vec4f(0.03, 0.02, 0.04, flat.colour.a * (1.0 - smoothstep(0.0, 1.0, length(outside))));
}

@vertex
fn shadow_vertex(point: Point) -> @builtin(position) vec4f {
    return scene.shadow_from_world * vec4f(placed(point, vec4f(point.position, 1.0)), 1.0);
}

// Wipes a rectangle of the shadow map. Its pose is on the map, and not in the world.
@vertex
fn wipe_vertex(point: Point) -> @builtin(position) vec4f {
    return vec4f(placed(point, vec4f(point.position, 1.0)).xz * vec2f(1.0, -1.0), 1.0, 1.0);
}
