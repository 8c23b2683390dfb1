//! Opening a window, and saying why not if it cannot be done.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use eframe::egui::{Context, ViewportBuilder, ViewportCommand};
use ph_view::GpuError;

use crate::canvas::Gpu;
use crate::theme;

/// Longer than a server takes to say goodbye.
const TIME_TO_CLOSE: Duration = Duration::from_secs(12);
/// A terminal that closes sends two, one from its shell and one from the system.
const SAME_SIGNAL: Duration = Duration::from_millis(500);
const WITHOUT_A_WINDOW: &str = "Without one, `ph-replay view --terminal` can still show a match";

static MUST_CLOSE: AtomicBool = AtomicBool::new(false);

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "no window could be opened: there is no display. Run this on a desktop, or set DISPLAY or \
         WAYLAND_DISPLAY. {WITHOUT_A_WINDOW}"
    )]
    NoDisplay,
    #[error(
        "no window could be opened: {0}. Check that DISPLAY or WAYLAND_DISPLAY names a display that \
         is running. On Debian and Ubuntu, a window also needs `apt install \
         libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0`. {WITHOUT_A_WINDOW}"
    )]
    Failed(String),
    #[error("{0}. {WITHOUT_A_WINDOW}")]
    Graphics(GpuError),
}

/// Shows the app that `make` gives until its window is closed.
pub(crate) fn run<A: eframe::App + 'static>(
    title: &str,
    make: impl FnOnce(Gpu) -> A,
) -> Result<(), WindowError> {
    ph_cli::let_go_of_own_console();
    let options = eframe::NativeOptions {
        viewport: ViewportBuilder::default()
            .with_inner_size([1280.0, 720.0])
            .with_min_inner_size([640.0, 400.0]),
        // Ctrl is crouch, so none of its shortcuts may be taken from the game.
        clipboard_shortcuts: false,
        dithering: false,
        ..Default::default()
    };
    let result = eframe::run_native(
        title,
        options,
        Box::new(|context| {
            theme::apply(&context.egui_ctx);
            close_on_a_signal(context.egui_ctx.clone());
            let gpu = context.wgpu_render_state.clone().ok_or(GpuError::NoDriver)?;
            Ok(Box::new(make(gpu)))
        }),
    );
    result.map_err(|error| match error {
        eframe::Error::Wgpu(eframe::egui_wgpu::WgpuError::RequestDeviceError(error)) => {
            WindowError::Graphics(GpuError::Failed(error.to_string()))
        }
        eframe::Error::Wgpu(_) => WindowError::Graphics(GpuError::NoDriver),
        _ if lacks_a_display() => WindowError::NoDisplay,
        // winit starts its messages with the place in its own source that they come from.
        other => WindowError::Failed(
            other
                .to_string()
                .split(".rs:")
                .last()
                .unwrap_or_default()
                .trim_start_matches(|c: char| !c.is_alphabetic())
                .into(),
        ),
    })
}

/// So Ctrl+C finishes a recording, and tells a host's guests. A second one does not wait for that.
fn close_on_a_signal(context: Context) {
    let mut first_asked: Option<Instant> = None;
    let on_a_signal = move || {
        if first_asked.get_or_insert_with(Instant::now).elapsed() > SAME_SIGNAL {
            std::process::exit(ph_cli::INTERRUPTED);
        }
        close(&context);
        std::thread::spawn(|| {
            std::thread::sleep(TIME_TO_CLOSE);
            std::process::exit(ph_cli::INTERRUPTED)
        });
    };
    // A program that has a handler of its own keeps it.
    ph_cli::on_stop(on_a_signal).ok();
}

/// Whether it is plain, before trying, that no window can be opened.
pub fn lacks_a_display() -> bool {
    let is_unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    cfg!(target_os = "linux")
        && ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().all(is_unset)
}

pub(crate) fn fill_the_screen(context: &Context, fills: bool) {
    context.send_viewport_cmd(ViewportCommand::Fullscreen(fills));
}

/// Only a browser takes it back unasked.
pub(crate) fn has_lost_the_screen() -> bool {
    false
}

/// One that has been dropped on the window in this frame.
pub(crate) fn take_recording(context: &Context) -> Option<anyhow::Result<ph_record::Recording>> {
    let path = context.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()))?;
    Some(match path.is_dir() {
        true => Err(anyhow::anyhow!("it is a folder; drop one of the files in it")),
        false => ph_recording::open(&path).map_err(Into::into),
    })
}

/// Whether the window's own button has just been pressed. Nothing holds up a signal.
pub(crate) fn is_asked_to_close(context: &Context) -> bool {
    context.input(|input| input.viewport().close_requested()) && !MUST_CLOSE.load(Ordering::Relaxed)
}

/// Closes the window, without asking the player again.
pub(crate) fn close(context: &Context) {
    MUST_CLOSE.store(true, Ordering::Relaxed);
    context.send_viewport_cmd(ViewportCommand::Close);
    context.request_repaint();
}

/// Only a browser makes a game wait for that.
pub(crate) fn may_make_sound() -> bool {
    true
}
