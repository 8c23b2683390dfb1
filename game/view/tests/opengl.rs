//! wgpu's OpenGL back end, which draws where there is no Vulkan.
#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::{env, fs};

use ph_content::{Content, load_map};
use ph_rules::{Arena, Figure, Handle, Shape, Side, Sighting};
use ph_view::{Camera, Offscreen, Quality, Reel, Subject, side_colour, to_glam, viewpoints};

/// Names the file to which the second process writes its pictures.
const PICTURES: &str = "PH_VIEW_PICTURES";
const SIZE: [u32; 2] = [320, 180];

/// Some rooms and a hunter in silhouette, at both qualities.
fn pictures(driver: &str) -> Vec<u8> {
    let content = Content::new(load_map("ph_home".as_ref()).unwrap().map, &[]).unwrap();
    let spawn = &content.map.spawns.hunters[0];
    let shape = Shape::Person { is_crouched: false };
    let figure = Figure { shape, feet: spawn.at, yaw: spawn.yaw };
    let side = Side::Hunters;
    let hunter: Subject =
        Sighting { handle: Handle(0), side, figure, is_at_rest: true, identity: None }.into();
    let feet = to_glam(spawn.at);
    let close_up = Camera::looking_at(feet + 1.5, feet, Camera::USUAL_FIELD_OF_VIEW);

    let arena = Arc::new(Arena::new(content));
    let mut pixels = Vec::new();
    for quality in [Quality::Low, Quality::High] {
        let mut studio = Offscreen::new(arena.clone(), quality).unwrap();
        let found = studio.device().adapter_info();
        assert!(found.driver_info.contains(driver), "{found:?}");
        for camera in viewpoints(&arena, 4).into_iter().chain([close_up]) {
            let mut frame = Reel::default().frame(camera);
            frame.subjects.push(hunter);
            frame.silhouettes.push((hunter, side_colour(side)));
            pixels.extend(studio.draw(&frame, SIZE).unwrap().pixels);
        }
    }
    pixels
}

/// Asks the Khronos compiler about each shader that Mesa captured, since Mesa's own is lenient.
fn check_shaders(folder: &Path) {
    let mut checked = 0;
    for entry in fs::read_dir(folder).unwrap().collect::<Vec<_>>() {
        let path = entry.unwrap().path();
        if path.extension() != Some("shader_test".as_ref()) {
            continue;
        }
        let program = fs::read_to_string(&path).unwrap();
        let (_, stages) = program.split_once("[vertex shader]\n").unwrap();
        let (vertex, fragment) = stages.split_once("[fragment shader]\n").unwrap();
        for (extension, source) in [("vert", vertex), ("frag", fragment)] {
            let file = path.with_extension(extension);
            fs::write(&file, source).unwrap();
            let run = Command::new("glslangValidator").arg(file).output();
            let run = run.expect("glslang-tools is installed");
            assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stdout));
        }
        checked += 1;
    }
    assert!(checked >= 10, "Mesa captured only {checked} programs");
}

#[test]
#[ignore = "needs Mesa's EGL and glslang"]
fn opengl_es_gets_valid_shaders_and_draws_what_the_usual_driver_draws() {
    if let Some(path) = env::var_os(PICTURES) {
        return fs::write(path, pictures("OpenGL ES 3.0")).unwrap();
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("opengl-es");
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    let path = folder.join("pictures.rgba");
    // The driver is chosen by the environment, so this test runs again in a new process.
    let run = Command::new(env::current_exe().unwrap())
        .args(["--ignored", "--exact", std::thread::current().name().unwrap()])
        .envs([(PICTURES, &path), ("MESA_SHADER_CAPTURE_PATH", &folder)])
        .envs([("WGPU_BACKEND", "gl"), ("LIBGL_ALWAYS_SOFTWARE", "1")])
        // wgpu turns to OpenGL ES only if the driver lacks OpenGL 3.3.
        .envs([("MESA_GL_VERSION_OVERRIDE", "2.1"), ("MESA_GLES_VERSION_OVERRIDE", "3.0")])
        .output()
        .unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stdout));
    check_shaders(&folder);

    let (drawn, expected) = (fs::read(path).unwrap(), pictures(""));
    assert_eq!(drawn.len(), expected.len());
    let differs = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8);
    let apart = drawn.chunks(4).zip(expected.chunks(4)).filter(differs).count();
    let share = apart as f32 / (drawn.len() / 4) as f32;
    // Drivers round edges differently.
    assert!(share < 0.02, "{apart} pixels differ");
}
