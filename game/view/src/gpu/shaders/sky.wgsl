// The sky, behind everything.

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
    let way = normalize(sky.direction);
    let sun = min(sqrt(scene.sun), vec3f(1.0));
    let from_sun = 1.0 - dot(way, scene.to_sun);
    var colour = mix(scene.sky_horizon, scene.sky_top, sqrt(saturate(way.y)));
    colour = mix(colour, sun, 0.55 / (1.0 + from_sun * 90.0)) + sun * saturate((0.0009 - from_sun) * 6000.0);

    let place = way.xz / (abs(way.y) + 0.16) * 1.3 + scene.seconds * vec2f(0.008, 0.003);
    let cloud = blotches(place) + 0.45 * blotches(place * 2.9) - 0.16;
    let white = mix(scene.sky_horizon, sun, 0.65) * (1.04 - 0.3 * saturate(cloud));
    colour = mix(colour, white, smoothstep(0.0, 0.16, cloud) * saturate(way.y * 7.0) * 0.85);
    return vec4f(mix(colour, scene.ground, saturate(way.y * -5.0)), 1.0);
}
